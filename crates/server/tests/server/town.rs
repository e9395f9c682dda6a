//! Meeting and talking. On PostgreSQL, Ann is on one node and the others on another.

use serde_json::json;

use crate::*;

#[tokio::test]
async fn players_see_each_other_come_speak_and_go() {
    let town = Town::of(&["Ann", "Bob", "Cy"]).await;
    let mut ann = town.enter("Ann").await;
    ann.say("Is anyone there?").await;
    ann.sees("Ann: Is anyone there?").await;
    let mut bob = town.enter("Bob").await;
    ann.sees("Bob comes in").await;
    bob.say("\x1b[200~Dobrý den 你好 \x1b]0;title\x07\u{202e}!\x1b[201~").await;
    assert!(ann.sees("你好").await.contains("Bob: Dobrý den"));
    assert!(!String::from_utf8_lossy(&ann.bytes).contains(['\x07', '\u{202e}']));

    let mut cy = town.enter("Cy").await;
    cy.sees("Ann").await;
    ann.say("/w bob a secret").await;
    bob.sees("[whisper] Ann: a secret").await;
    ann.say("/town to all").await;
    cy.sees("[town] Ann: to all").await;
    let talk = cy.answers("p\t", "Is anyone there?").await;
    assert!(!talk.contains("secret"), "{talk}");
    drop(bob);
    ann.sees("Bob leaves").await;
    click(&mut ann, "Cy").await;
    ann.sees("Invite to your party").await;
}

#[tokio::test]
async fn what_others_do_moves_no_cursor_and_waits_for_a_game_to_end() {
    let town = Town::of(&["Ann", "Bob", "Cy", "Di"]).await;
    let (mut ann, bob, mut cy) =
        (town.enter("Ann").await, town.enter("Bob").await, town.enter("Cy").await);
    ann.sees("Cy comes in").await;
    ann.answers(&format!("p{DOWN}"), "► Cy").await;
    drop(bob);
    ann.sees("gone").await;
    cy.say("/invite Ann").await;
    assert!(ann.sees("Cy invites you").await.contains("► Cy"));

    let mut di = Client::open(town.port_of("Di"), "Di", "arcade lockpick").await;
    di.answers("\r", "Attempts left").await;
    cy.say("/w Di come and see").await;
    cy.sees("[to Di]").await;
    cy.say("/w Ann after it").await;
    ann.sees("after it").await;
    assert!(!di.answers("7", "7").await.contains("come and see"));
    di.answers(ESCAPE, "come and see").await;
}

#[tokio::test]
async fn talk_is_limited_ignored_reported_muted_and_hidden() {
    let town = Town::of(&["Ann", "Bob"]).await;
    let (mut ann, mut bob) = (town.enter("Ann").await, town.enter("Bob").await);
    bob.answers(&"yrude\r".repeat(40), "Not so fast").await;
    drop(bob);
    ann.sees("Bob: rude").await;
    ann.say("/report Bob he shouts").await;
    ann.sees("has gone to the host").await;
    let report: serde_json::Value =
        serde_json::from_slice(&town.first.run(&["reports"]).stdout).unwrap();
    assert_eq!(
        [&report["player"], &report["reason"], &report["lines"][0]],
        ["Bob", "he shouts", "rude"]
    );

    ann.say("/ignore Bob").await;
    ann.sees("will not hear from Bob").await;
    let mut bob = town.enter("Bob").await;
    for line in ["unheard", "/letter Ann unread", "/invite Ann"] {
        bob.say(line).await;
    }
    ann.say("/unignore Bob").await;
    ann.sees("Done.").await;
    bob.say("sorry").await;
    let talk = ann.answers("p\t", "Bob: sorry").await;
    assert!(
        !talk.contains("unheard") && !talk.contains("(1)") && !talk.contains("invites"),
        "{talk}"
    );

    let mut newcomer = Client::join(town.first.port, "Eva", "").await;
    click(&mut newcomer, "Online").await;
    click(&mut newcomer, "The town").await;
    newcomer.sees("[People]").await;
    click(&mut newcomer, "You").await;
    click(&mut newcomer, "Talk of those").await;
    newcomer.sees("hidden ►").await;
    bob.say("/town the clock did it").await;
    assert!(!newcomer.answers("\t\t", "Bob: (hidden").await.contains("clock"));
    ann.sees("the clock did it").await;

    assert!(town.first.run(&["mute", "Bob"]).status.success());
    assert!(town.first.run(&["announce", "hush"]).status.success());
    bob.sees("hush").await;
    bob.answers("yagain\r", "has muted you").await;
}

#[tokio::test]
async fn friends_are_on_the_map_where_it_is_known_and_a_letter_waits() {
    let town = Town::of(&["Ann"]).await;
    for (name, place) in [("Bob", "workshop"), ("Cy", "lodge")] {
        let mut save = in_town();
        save["location"] = json!(place);
        save["quests"]["a-punctual-bird"] = json!("done");
        save["quests"]["four-at-supper"] = json!("done");
        add_players(&town.first, &[name], &save).await;
    }
    let mut ann = town.enter("Ann").await;
    for line in ["/friend Bob", "/friend Cy", "/letter Bob Meet me; bring 'rope'"] {
        ann.say(line).await;
    }
    let (mut bob, mut cy) = (town.enter("Bob").await, town.enter("Cy").await);
    bob.answers("p", "Letters (1)").await;
    bob.answers("\t\t\t", "Meet me; bring 'rope'").await;
    bob.say("/friend Ann").await;
    cy.say("/friend Ann").await;
    assert_eq!(town.first.json("/api/players/Cy")["place"], "lodge");
    ann.sees("You and Cy are friends").await;
    let map = ann.answers("v", "V close").await;
    assert!(map.contains("Bob") && !map.contains("Cy"), "{map}");
    let people = ann.answers("vp", "friend · Pichler").await;
    assert!(people.contains("friend · in town") && !people.contains("Lodge"), "{people}");
}
