use serde_json::json;
use vindication_core::games::{Seat, Status};
use vindication_core::replay::Recording;

use crate::*;

fn is_over(screen: &str) -> bool {
    screen.contains("Rematch")
}

/// Returns the screen of whoever is first, once the match is over or `moves` have been made.
async fn play(players: &mut [(&str, Client); 2], moves: i64) -> String {
    let mut reached = 1;
    for turn in 0_u64.. {
        let mut screens = Vec::new();
        for (_, client) in players.iter_mut() {
            let has_come = |screen: &str| {
                is_over(screen) || number_after("match, move ", screen) >= Some(reached)
            };
            screens.push(client.until("the next move", has_come).await);
        }
        reached =
            screens.iter().filter_map(|it| number_after("match, move ", it)).max().unwrap_or(0);
        if is_over(&screens[0]) || reached > moves {
            return screens.swap_remove(0);
        }
        for (_, client) in players.iter() {
            client.press(&any_move(turn.wrapping_mul(0x9E37_79B9) >> 13)).await;
        }
        reached += 1;
    }
    unreachable!()
}

async fn resign(client: &mut Client) {
    client.answers(ESCAPE, "The clock runs on").await;
    click(client, "Resign").await;
    client.sees("You lose").await;
}

#[tokio::test]
async fn a_rated_match_is_played_to_its_end_through_a_restart_and_a_crash() {
    let mut host = Host::start();
    let mut players = pair(&host, "duel").await;
    assert!(
        players[0].1.screen().contains("Your move") && !players[1].1.screen().contains("Your move")
    );
    players[1].1.answers(&format!("e{ESCAPE}"), "The clock runs on").await;
    players[1].1.press(ESCAPE).await;
    assert_eq!(host.json("/api/matches")[0]["moves"], 0, "a key out of turn moves nobody");

    let shown = number_after("match, move ", &play(&mut players, 4).await).unwrap() - 1;
    host.terminate();
    for (_, client) in &mut players {
        assert!(client.ends().await.1.contains("shutting down"));
        assert!(!client.terminal().alternate_screen() && !client.terminal().hide_cursor());
    }
    assert!(host.start_again());
    assert!(host.json("/api/matches")[0]["moves"].as_i64().unwrap() >= shown);
    for (name, client) in &mut players {
        *client = Client::open(host.port, name, "duel").await;
    }
    let shown = number_after("match, move ", &play(&mut players, 10).await).unwrap() - 1;
    host.kill();
    host.start_again();
    assert!(host.json("/api/matches")[0]["moves"].as_i64().unwrap() >= shown);

    for (name, client) in &mut players {
        *client = Client::open(host.port, name, "").await;
    }
    let mut watcher = Client::on(log_in(host.port, "", &[]).await, "watch", true).await;
    click(&mut watcher, " against ").await;
    watcher.sees("Watching. Rated match").await;
    let loser = usize::from(play(&mut players, i64::MAX).await.contains("You win"));
    let (winner, loser) = (players[1 - loser].0, players[loser].0);
    watcher.sees(&format!("{winner}: 1662 (+162)")).await;

    let listed = &host.json("/api/matches")[0];
    assert_eq!(
        (&listed["winner"], &listed["players"]),
        (&json!(winner), &json!([players[0].0, players[1].0]))
    );
    assert_eq!(
        [winner, loser].map(|name| host.json(&format!("/api/players/{name}"))["rating"].clone()),
        [1662, 1338]
    );
    let recording = Recording::parse(&host.get("/api/matches/1/recording").1, None).unwrap();
    let end = recording.run(|_, _| {}).unwrap();
    assert_eq!(json!(recording.commands()), listed["moves"]);
    assert_eq!(end.round().unwrap().status_for(Seat::One) == Status::Won, winner == players[0].0);
}

#[tokio::test]
async fn a_rematch_swaps_the_seats_and_the_profile_replays_the_first_match() {
    let host = Host::start();
    let [(first, mut one), (second, mut two)] = pair(&host, "duel our room").await;
    resign(&mut one).await;
    two.sees(&format!("{first} resigned")).await;
    // Keys that come at once after the end are taken for leftovers.
    tokio::time::sleep(Duration::from_secs(1)).await;
    click(&mut one, "Rematch").await;
    click(&mut two, "Accept the rematch").await;
    assert_eq!(first_player(&two.sees("Your move").await), second);
    resign(&mut one).await;
    one.sees("Match 0–2").await;
    two.sees("Match 2–0").await;
    tokio::time::sleep(Duration::from_secs(1)).await;
    click(&mut one, "Review the game").await;
    one.sees(&format!("% · {first} ")).await;

    let mut cy = Client::join(host.port, "Cy", "").await;
    click(&mut cy, "Online").await;
    click(&mut cy, "Ladder").await;
    click(&mut cy, &format!("1  {second}")).await;
    click(&mut cy, &format!("Beat {first}")).await;
    cy.sees("Forest Wars").await;
}

#[tokio::test]
async fn a_challenge_by_name_is_announced_and_accepted_in_the_lobby() {
    let host = Host::start();
    let [mut ann, mut bob] =
        [Client::join(host.port, "Ann", "").await, Client::join(host.port, "Bob", "").await];
    bob.sees("New game").await;
    click(&mut ann, "Online").await;
    click(&mut ann, "Challenge by name").await;
    ann.answers("bob\r", "to accept").await;
    bob.sees("Ann challenges you").await;
    click(&mut bob, "duels").await;
    click(&mut bob, "Accept Ann").await;
    ann.sees("Rated match").await;

    drop(bob);
    let screen = ann.sees("Bob has gone").await;
    assert!((30..=40).contains(&number_after("claim the win in ", &screen).unwrap()));
    ann.sees("to claim the win").await;
    assert!(ann.answers("c", "You win").await.contains("Bob left the match"));
}

#[tokio::test]
async fn the_computer_is_offered_when_nobody_comes() {
    let host = Host::start();
    let mut ann = Client::join(host.port, "Ann", "duel").await;
    click(&mut ann, "Play the computer").await;
    ann.sees("Top five").await;
    assert_eq!(host.json("/api/matches"), json!([]));
}
