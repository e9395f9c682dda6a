//! Kills the server under load, again and again, and looks for anything shown that it has lost.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use serde_json::Value;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, glicko2};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};
use vindication_core::replay::Recording;

use crate::harness::{Client, Host, add_players, any_move, export, number_after, numbered};

const IN_PRISON: &str = include_str!("../../../core/tests/released/saves/In prison.json");
const DUELLISTS: u32 = 16;
const ADVENTURERS: u32 = 20;

/// The last that one client saw.
enum Shown {
    /// The moves made, or else whether they have won.
    Match(String, Result<i64, bool>),
    /// When each turn of the prison was first on screen.
    Turns(String, BTreeMap<i64, Instant>),
}

async fn duel(mut client: Client, name: String, mut random: u64) -> Shown {
    let (mut shown, mut moved_at) = (Ok(0), None);
    loop {
        let screen = client.screen();
        if screen.contains("You win") || screen.contains("You lose") {
            shown = Err(screen.contains("You win"));
        } else if let Some(number) = number_after("match, move ", &screen).filter(|_| shown.is_ok())
        {
            shown = Ok(number - 1);
            let is_to_move = ["Your move", "Walled apart"].iter().any(|it| screen.contains(it));
            if is_to_move && moved_at.replace(number) != Some(number) {
                random = random.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(1);
                sleep(Duration::from_millis(10)).await;
                client.press(&any_move(random >> 40)).await;
            }
        }
        if !client.read().await {
            return Shown::Match(name, shown);
        }
    }
}

/// Waits in the prison, twenty turns a second.
async fn adventure(mut client: Client, name: String) -> Shown {
    let mut turns = BTreeMap::new();
    loop {
        if let Some(turn) = number_after("Turns", &client.screen()) {
            turns.entry(turn).or_insert_with(Instant::now);
        }
        match timeout(Duration::from_millis(50), client.read()).await {
            Ok(true) => {}
            Ok(false) => return Shown::Turns(name, turns),
            Err(_) => client.press(" ").await,
        }
    }
}

/// Oldest first.
fn all_matches(host: &Host) -> Vec<Value> {
    let pages = (1..)
        .map(|page| host.json(&format!("/api/matches?page={page}")).as_array().unwrap().clone());
    let mut matches: Vec<_> = pages.take_while(|page| !page.is_empty()).flatten().collect();
    matches.reverse();
    matches
}

fn moves_in(matches: &[Value]) -> i64 {
    matches.iter().filter_map(|listed| listed["moves"].as_i64()).sum()
}

/// Each recording must replay with its number of moves, and each rating must follow from the results.
fn audit(host: &Host, matches: &[Value]) {
    let mut ratings = BTreeMap::<_, Glicko2Rating>::new();
    for listed in matches {
        let text = host.get(&format!("/api/matches/{}/recording", listed["id"])).1;
        let recording = Recording::parse(&text, None).unwrap();
        recording.run(|_, _| {}).unwrap();
        assert_eq!(listed["moves"], recording.commands());
        let Some(winner) = listed["winner"].as_str() else { continue };
        let loser =
            listed["players"][usize::from(listed["players"][0] == winner)].as_str().unwrap();
        let [won, lost] =
            [winner, loser].map(|name| ratings.get(name).copied().unwrap_or_default());
        let (won, lost) = glicko2(
            &won,
            &lost,
            &Outcomes::WIN,
            &Glicko2Config { tau: 0.75, ..Default::default() },
        );
        ratings.extend([(winner, won), (loser, lost)]);
    }
    for (name, rating) in ratings {
        assert_eq!(
            host.json(&format!("/api/players/{name}"))["rating"],
            rating.rating.round() as i64
        );
    }
}

pub async fn run(kills: u32) {
    let mut host = Host::on_sqlite();
    // This is a hiding place, where any number of turns can be waited out.
    let mut save: Value = serde_json::from_str(IN_PRISON).unwrap();
    save["bout"]["round"]["game"]["prison"]["position"]["player"]["cell"] = [4, 4].into();
    add_players(&host, &numbered(0..ADVENTURERS), &save).await;
    let duellist = |nth| format!("D{}", char::from(b'a' + nth as u8));
    for nth in 0..DUELLISTS {
        Client::join(host.port, &duellist(nth), "").await.sees("New game").await;
    }
    let (mut most_lost, mut moves) = (Duration::ZERO, 0);
    for kill in 0..kills {
        let mut clients = JoinSet::new();
        for nth in 0..DUELLISTS {
            let client =
                Client::open(host.port, &duellist(nth), &format!("duel room{}", nth / 2)).await;
            clients.spawn(duel(client, duellist(nth), (kill * DUELLISTS + nth).into()));
        }
        for name in (0..ADVENTURERS).map(|nth| format!("P{nth}")) {
            clients.spawn(adventure(Client::open(host.port, &name, "play").await, name));
        }
        sleep(Duration::from_millis(1200 + u64::from(kill) * 37 % 400)).await;
        host.kill();
        let (killed, seen) = (Instant::now(), clients.join_all().await);
        host.start_again();
        let matches = all_matches(&host);
        let before = std::mem::replace(&mut moves, moves_in(&matches));
        assert!(moves >= before + i64::from(DUELLISTS), "the duels stalled at {moves} moves");
        for shown in seen {
            match shown {
                Shown::Match(name, shown) => {
                    let is_theirs = |listed: &&Value| {
                        listed["players"].as_array().unwrap().contains(&name.as_str().into())
                    };
                    let latest = matches.iter().rfind(is_theirs).unwrap();
                    let is_kept = match shown {
                        Ok(moves) => latest["moves"].as_i64() >= Some(moves),
                        Err(has_won) => {
                            latest["winner"].as_str().map(|winner| winner == name) == Some(has_won)
                        }
                    };
                    assert!(is_kept, "{name} was shown {shown:?}, but the database has {latest}");
                }
                Shown::Turns(name, turns) => {
                    assert!(turns.len() > 1, "{name} did not play");
                    let kept =
                        export(host.port, &name).await["bout"]["round"]["game"]["prison"]["turns"]
                            .as_i64();
                    let first_lost = turns.range(kept.unwrap() + 1..).next();
                    most_lost =
                        most_lost.max(first_lost.map_or(Duration::ZERO, |(_, &at)| killed - at));
                }
            }
        }
    }
    let matches = all_matches(&host);
    audit(&host, &matches);
    let results = matches.iter().filter(|listed| listed["winner"].is_string()).count();
    assert!(results > 0, "no match was finished, so no rating was checked");
    println!(
        "{kills} kills, with {DUELLISTS} duelling and {ADVENTURERS} in the campaign: of {moves} moves and \
         {results} results none was lost or doubled, and nobody lost more than {} ms of adventure.",
        most_lost.as_millis()
    );
}
