//! The plain mode over SSH.

use crate::*;

async fn piped(host: &Host, name: &str, command: &str) -> Client {
    Client::on(log_in(host.port, name, &[name]).await, command, false).await
}

/// Reads until these words have come since the last call, and gives all that came.
async fn hears(client: &mut Client, words: &str) -> String {
    let text = |client: &Client| String::from_utf8(client.bytes.clone()).unwrap();
    let reading = async { while !text(client).contains(words) && client.read().await {} };
    tokio::time::timeout(PATIENCE, reading).await.ok();
    let heard = text(client);
    assert!(heard.contains(words) && !heard.contains('\x1b'), "no {words:?} in:\n{heard}");
    client.forget_output();
    heard
}

#[tokio::test]
async fn a_newcomer_plays_a_whole_script_through_a_pipe_and_is_saved_at_its_end() {
    let host = Host::start();
    let mut ann = piped(&host, "Ann", "plain play").await;
    ann.press("Anna\nmap\njournal").await;
    ann.channel.eof().await.unwrap();
    assert_eq!(ann.ends().await.0, Some(0));
    assert!(hears(&mut ann, "Level 1").await.contains("You are at"));
    assert_eq!(export(host.port, "Ann").await["player"], "Anna");
}

#[tokio::test]
async fn the_setting_brings_the_plain_mode_to_a_terminal_with_echo() {
    let host = Host::start();
    let mut ann = piped(&host, "Ann", "plain").await;
    ann.press("\nsettings\nplain\nquit\n").await;
    assert_eq!(ann.ends().await.0, Some(0));
    let mut ann = Client::open(host.port, "Ann", "").await;
    hears(&mut ann, "Quit\r\n").await;
    ann.press("helq\x7fp\r").await;
    assert!(hears(&mut ann, "Everywhere").await.contains("helq\x08 \x08p\r\n"));
    ann.press("\x04").await;
    assert_eq!(ann.ends().await.0, Some(0));
}

#[tokio::test]
async fn talk_is_heard_and_answered() {
    let town = Town::of(&["Ann", "Bob"]).await;
    let mut bob = town.enter("Bob").await;
    let mut ann = piped(&town.first, "Ann", "plain play").await;
    bob.sees("Ann comes in").await;
    hears(&mut ann, "You are at").await;
    ann.press("say Good evening\n").await;
    bob.sees("Good evening").await;
    bob.say("And to you").await;
    assert!(hears(&mut ann, "And to you").await.contains("Bob"));
}

#[tokio::test]
async fn a_duel_is_played_and_won() {
    let host = Host::start();
    let mut ann = piped(&host, "Ann", "plain duel").await;
    ann.press("\n").await;
    let mut bob = Client::join(host.port, "Bob", "duel").await;
    if bob.sees("match, move 1.").await.contains("P1 Bob") {
        bob.press(&any_move(0)).await;
    }
    hears(&mut ann, "Type up, down").await;
    // She may stand against a fence. If the first step is made, the second comes out of turn.
    ann.press("down\nup\n").await;
    bob.until("her move", |it| it.contains("Your move") && !it.contains("move 1.")).await;
    bob.press(ESCAPE).await;
    click(&mut bob, "Resign").await;
    assert!(hears(&mut ann, "Rematch").await.contains("resign"));
}
