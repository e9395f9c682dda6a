//! Trades, stakes and a party's case.

use serde_json::{Value, json};
use vindication_core::replay::Recording;

use crate::*;

/// Has Ann propose something to Bob, and Bob come to the table.
async fn sit_down(town: &Town, command: &str) -> (Client, Client) {
    let (mut ann, mut bob) = (town.enter("Ann").await, town.enter("Bob").await);
    ann.sees("Bob comes in").await;
    ann.say(&format!("/{command} Bob")).await;
    bob.sees("see the town").await;
    bob.say("/accept").await;
    ann.sees("Nobody has agreed").await;
    bob.sees("Nobody has agreed").await;
    (ann, bob)
}

async fn agree(client: &mut Client) {
    // An agreement that comes just after a change is refused.
    tokio::time::sleep(Duration::from_millis(800)).await;
    client.press(&format!("{HOME}\r")).await;
}

async fn purse(town: &Town, name: &str) -> [Value; 2] {
    let save = export(town.port_of(name), name).await;
    [save["gold"].clone(), save["items"]["wax-candle"].clone()]
}

async fn has_gold(town: &Town, expected: [i64; 2]) {
    let gold = || {
        ["Ann", "Bob"].map(|name| town.first.json(&format!("/api/players/{name}"))["gold"].clone())
    };
    eventually("the payment", || gold() == expected).await;
}

/// Replays a player's latest recording that has this command, and gives its end.
async fn replayed(town: &Town, name: &str, command: &str) -> Value {
    export(town.port_of(name), name).await;
    let sql = "SELECT r.id, opening || COALESCE((SELECT body FROM worlds WHERE hash = world), '') \
               FROM recordings r JOIN accounts a ON a.id = account WHERE name = $1 ORDER BY began DESC";
    let mut db = town.first.database().await;
    let all: Vec<(String, String)> =
        sqlx::query_as(sql).bind(name).fetch_all(&mut db).await.unwrap();
    for (id, opening) in all {
        let sql = "SELECT body FROM recording_parts WHERE recording = $1 ORDER BY position";
        let parts: Vec<String> = sqlx::query_scalar(sql).bind(id).fetch_all(&mut db).await.unwrap();
        if parts.concat().contains(&format!(r#""do":"{command}""#)) {
            return Recording::parse(&(opening + &parts.concat()), None)
                .unwrap()
                .run(|_, _| {})
                .unwrap()
                .state();
        }
    }
    panic!("{name} has no recording with {command}");
}

#[tokio::test]
async fn a_change_clears_both_agreements_and_the_trade_is_made_once() {
    let town = Town::of(&["Ann", "Bob"]).await;
    let (mut ann, mut bob) = sit_down(&town, "trade").await;
    assert!(!ann.screen().contains("False key"), "a keepsake is not on offer");
    ann.press("12").await;
    bob.sees("12 gold").await;
    agree(&mut bob).await;
    ann.sees("Bob has agreed").await;
    ann.press("\x7f").await;
    bob.sees("Nobody has agreed").await;
    ann.press("5").await;
    click(&mut bob, "0 of 3").await;
    ann.sees("1 × Wax candle").await;
    agree(&mut ann).await;
    bob.sees("Ann has agreed").await;
    agree(&mut bob).await;
    bob.sees("The trade is made").await;
    drop(ann);
    bob.answers(ESCAPE, "115 gold").await;
    for _ in 0..2 {
        town.enter("Ann").await.sees("85 gold").await;
    }
    assert_eq!([purse(&town, "Ann").await, purse(&town, "Bob").await], [[85, 4], [115, 2]]);
    assert_eq!(replayed(&town, "Bob", "deal").await["gold"], 115);
}

#[tokio::test]
async fn a_second_login_withdraws_the_first_one_s_agreement() {
    let town = Town::of(&["Ann", "Bob"]).await;
    let (mut ann, mut bob) = sit_down(&town, "trade").await;
    ann.answers("99", "99 gold").await;
    agree(&mut ann).await;
    bob.sees("Ann has agreed").await;
    Client::open(town.port_of("Bob"), "Ann", "play").await.sees("100 gold").await;
    assert!(ann.ends().await.1.contains("opened somewhere else"));
    bob.sees("Ann has left").await;
    bob.answers("\r", "100 gold").await;
}

#[tokio::test]
async fn a_save_that_is_a_copy_gives_nothing_away() {
    let town = Town::of(&["Ann", "Bob"]).await;
    town.enter("Ann").await.answers("y/wave\r", "Ann waves").await;
    let (mut ann, _bob) = (Client::open(town.first.port, "Ann", "").await, town.enter("Bob").await);
    click(&mut ann, "Replays").await;
    click(&mut ann, " kB").await;
    click(&mut ann, "take over").await;
    ann.sees("What is your name?").await;
    ann.answers("Twin\r", "Twin ·").await;
    ann.say("/trade Bob").await;
    ann.answers("9", "9 gold").await;
    agree(&mut ann).await;
    ann.sees("can take, but not give").await;
}

#[tokio::test]
async fn the_winner_of_a_match_takes_both_stakes() {
    let town = Town::of(&["Ann", "Bob"]).await;
    let (mut ann, mut bob) = sit_down(&town, "challenge").await;
    ann.press(&format!("{DOWN}{DOWN}30")).await;
    bob.sees("takes 60").await;
    agree(&mut ann).await;
    agree(&mut bob).await;
    ann.sees("Rated match").await;
    has_gold(&town, [70, 70]).await;
    ann.answers(ESCAPE, "The clock runs on").await;
    click(&mut ann, "Resign").await;
    bob.sees("You win").await;
    bob.answers(ESCAPE, "130 gold").await;
    has_gold(&town, [70, 130]).await;
}

#[tokio::test]
async fn a_race_has_one_board_shows_the_rival_and_outlasts_a_dropped_link() {
    let town = Town::of(&["Ann", "Bob"]).await;
    let (mut ann, mut bob) = sit_down(&town, "challenge").await;
    while !ann.screen().contains("◄ Lockpick") {
        let before = ann.screen();
        ann.press(RIGHT).await;
        ann.until("another game", |screen| screen != before && !screen.contains("moment")).await;
    }
    ann.press(&format!("{DOWN}{DOWN}10")).await;
    bob.sees("takes 20").await;
    agree(&mut ann).await;
    agree(&mut bob).await;
    let left = number_after("Attempts left: ", &ann.sees("Attempts left").await).unwrap();
    bob.sees("Attempts left").await;
    ann.press("0123456\r").await;
    bob.sees(&format!("Ann: {} attempts left", left - 1)).await;

    let code = replayed(&town, "Ann", "play").await["round"]["game"]["lockpick"]["code"].clone();
    let code: String = code.as_array().unwrap().iter().map(Value::to_string).collect();
    drop(ann);
    let mut ann = town.enter("Ann").await;
    ann.answers("p", "Back to your race").await;
    ann.answers("\r", &format!("Attempts left: {}", left - 1)).await;
    bob.answers(&format!("{code}\r"), "You win the race, and 10 gold").await;
    ann.sees("Bob wins the race").await;
    has_gold(&town, [90, 110]).await;
}

async fn party_case(town: &Town) -> Value {
    let sql = "SELECT body FROM meetings WHERE kind = 'party'";
    let body: String =
        sqlx::query_scalar(sql).fetch_one(&mut town.first.database().await).await.unwrap();
    serde_json::from_str::<Value>(&body).unwrap()["case"]["investigation"]["case"].take()
}

#[tokio::test]
async fn a_party_divides_its_witnesses_agrees_and_is_paid_though_one_leaves() {
    let town = Town::of(&["Ann", "Bob", "Cy"]).await;
    let (mut ann, mut bob, mut cy) =
        (town.enter("Ann").await, town.enter("Bob").await, town.enter("Cy").await);
    ann.sees("Cy comes in").await;
    for (name, guest) in [("Bob", &mut bob), ("Cy", &mut cy)] {
        ann.say(&format!("/invite {name}")).await;
        guest.sees("invites you").await;
        guest.say("/accept").await;
        ann.sees(&format!("{name} has joined")).await;
    }
    ann.answers("p\t\t2", "Go on into the house").await;
    for guest in [&mut bob, &mut cy] {
        guest.sees("has begun a case").await;
        guest.answers("p\t\t1", "Go on into the house").await;
    }
    let case = party_case(&town).await;
    let suspect = |who: usize| {
        (
            case["suspects"][who]["name"].as_str().unwrap(),
            case["suspects"][who]["room"].as_u64().unwrap() + 1,
        )
    };
    let question = async |client: &mut Client, who| {
        client.press(&suspect(who).1.to_string()).await;
        click(client, &format!("Question {}", suspect(who).0.split(' ').next().unwrap())).await;
    };
    ann.press("\r").await;
    bob.press("\r").await;
    question(&mut ann, 1).await;
    ann.sees("will speak only to Bob").await;
    let selected = |screen: String| screen.split_once("► ").unwrap().1[..8].to_owned();
    let before = selected(ann.answers(&suspect(0).1.to_string(), "► Question").await);
    question(&mut bob, 1).await;
    assert_eq!(selected(ann.sees(&format!("Bob questions {}: ", suspect(1).0)).await), before);

    cy.answers(&format!("{ESCAPE}5"), "You have no party").await;
    ann.sees("Cy has left the party").await;
    question(&mut ann, 2).await;
    bob.sees(&format!("Ann questions {}: ", suspect(2).0)).await;

    let turns = |part: &str, first: u64| {
        RIGHT.repeat((case["night"]["answer"][part].as_u64().unwrap() - first) as usize)
    };
    let dials = [turns("culprit", 0), turns("hour", 1), turns("means", 0), "\r".into()].join(DOWN);
    ann.answers(&format!("x{dials}"), "You propose").await;
    bob.sees("Ann proposes").await;
    assert_eq!(purse(&town, "Ann").await[0], 100, "one voice accuses nobody");
    bob.press("x\r").await;
    ann.until("the ending", |screen| !screen.contains("You propose")).await;
    let paid = purse(&town, "Ann").await[0].as_i64().unwrap();
    assert!(paid > 100);
    has_gold(&town, [paid, paid]).await;
    assert_eq!(replayed(&town, "Ann", "partner").await["outcome"], json!("won"));
    assert_eq!(replayed(&town, "Bob", "partner").await["outcome"], json!("won"));

    let board = cy.answers("\t\t", "4 of 18").await;
    assert!(board.contains("Ann and Bob solved") && board.contains("you 0"), "{board}");
}

#[tokio::test]
async fn the_week_s_goal_pays_its_helpers_once() {
    let town = Town::of(&["Ann", "Bob"]).await;
    let week = (jiff::Timestamp::now().as_second() / 86_400 + 3) / 7;
    let share = sqlx::query(
        "INSERT INTO shares SELECT $1, id, 'earlier', 11 FROM accounts WHERE name = 'Bob'",
    );
    share.bind(week).execute(&mut town.first.database().await).await.unwrap();
    let mut save = in_town();
    (save["location"], save["gold"]) = (json!("workshop"), json!(0));
    save["errand"] = json!({"template": "a-forgotten-number", "giver": "pichler", "place": "workshop", "difficulty": "easy", "won": true});
    add_players(&town.first, &["Cy"], &save).await;
    let mut cy = town.enter("Cy").await;
    click(&mut cy, "Talk to Master Pichler").await;
    cy.sees("100%").await;
    has_gold(&town, [100, 125]).await;
    cy.sees("gained 25 gold").await;
    town.enter("Bob").await.sees("125 gold").await;
}
