use vindication_core::adventure::Progress;
use vindication_core::replay::Recording;

use crate::*;

#[tokio::test]
async fn a_dropped_link_loses_nothing_and_the_export_is_a_save() {
    let host = Host::start();
    let mut ann = Client::join(host.port, "Ann", "play").await;
    ann.sees("Prague").await;
    assert_eq!(host.json("/api/players/Ann")["name"], "Ann");
    while !ann.screen().contains("Attempts left: 10") {
        ann.press("\r").await;
        ann.read().await;
    }
    let code = export(host.port, "Ann").await["bout"]["round"]["game"]["lockpick"]["code"].clone();
    ann.answers(&format!("{}00\r", (code[0].as_u64().unwrap() + 1) % 10), "Attempts left: 9").await;
    assert_eq!(host.json("/api/players/Ann")["place"], "cell");
    drop(ann);
    eventually("the logout", || host.json("/api/players/Ann")["place"].is_null()).await;
    Client::open(host.port, "Ann", "play").await.sees("Attempts left: 9").await;
    let save: Progress = serde_json::from_value(export(host.port, "Ann").await).unwrap();
    assert_eq!((&*save.player, &*save.location), ("Ann", "cell"));
}

#[tokio::test]
async fn settings_belong_to_the_account_and_the_window_can_be_resized() {
    let host = Host::start();
    let mut ann = Client::join(host.port, "Ann", "").await;
    ann.sees("New game").await;
    ann.answers("m", "Sound off").await;
    ann.channel.window_change(60, 20, 0, 0).await.unwrap();
    ann.until("the small window", |screen| !screen.contains("New game")).await;
    ann.channel.window_change(80, 24, 0, 0).await.unwrap();
    ann.sees("New game").await;
    assert!(
        !String::from_utf8_lossy(&ann.bytes).contains("38;2;"),
        "this terminal has 256 colours"
    );
    Client::open(host.port, "Ann", "").await.answers("m", "Sound on").await;
    Client::join(host.port, "Bob", "").await.answers("m", "Sound off").await;
}

#[tokio::test]
async fn an_arcade_round_is_watched_live_and_ranked_with_its_recording() {
    let host = Host::start();
    let mut ann = Client::join(host.port, "Ann", "arcade invaders").await;
    let mut bob = Client::join(host.port, "Bob", "watch").await;
    ann.answers("\r", "Top five").await;
    ann.press("\r").await;
    click(&mut bob, "Space Invaders").await;
    bob.sees("Watching Ann").await;
    while number_after("Score ", &bob.screen()).unwrap_or(0) == 0 {
        ann.press(" ").await;
        assert!(ann.read().await && bob.read().await);
    }
    ann.press(ESCAPE).await;
    click(&mut ann, "Give up").await;
    eventually("the ranking", || host.json("/api/scores/invaders")[0]["name"] == "Ann").await;
    let entries = host.json("/api/scores/invaders");
    let recording =
        Recording::parse(&host.get(entries[0]["recording"].as_str().unwrap()).1, None).unwrap();
    assert_eq!(entries[0]["score"], recording.run(|_, _| {}).unwrap().round().unwrap().score());
    assert_eq!([&entries[0]["period"], &entries[1]["period"]], ["all-time", "today"]);
}

#[tokio::test]
async fn a_case_is_kept_for_the_next_login() {
    let host = Host::start();
    let mut ann = Client::join(host.port, "Ann", "case").await;
    ann.sees("Case").await;
    ann.press("\r\r\r\x03").await;
    assert_eq!(ann.ends().await.0, Some(0));
    let mut ann = Client::open(host.port, "Ann", "").await;
    click(&mut ann, "Cases").await;
    ann.sees("Continue").await;
}
