//! Drives the real server through SSH clients, on loopback.
#![cfg(unix)]

mod accounts;
mod arcade;
mod dealing;
mod duels;
mod harness;
mod monkey;
mod nodes;
mod operating;
mod plain;
mod playing;
mod refusals;
mod released;
mod site;
mod town;

use std::time::Duration;

use harness::*;

/// Chooses the row of a menu, with the mouse.
async fn click(client: &mut Client, text: &str) {
    client.sees(text).await;
    let rows = (1..).zip(client.terminal().rows(0, 80));
    let found =
        rows.filter_map(|(y, row)| Some((row[..row.find(text)?].chars().count() + 1, y))).last();
    let (x, y) = found.unwrap();
    client.press(&format!("\x1b[<35;{x};{y}M\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m")).await;
}

async fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    for _ in 0..PATIENCE.as_secs() * 10 {
        if holds() {
            return;
        }
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    panic!("{what} never came");
}

/// A match's heading begins with the first player's clock and name.
fn first_player(screen: &str) -> &str {
    screen.split_whitespace().nth(1).unwrap()
}

/// Two new players in a match, the one on move first.
async fn pair(host: &Host, command: &str) -> [(&'static str, Client); 2] {
    let mut ann = Client::join(host.port, "Ann", command).await;
    let mut bob = Client::join(host.port, "Bob", command).await;
    bob.sees("match, move 1.").await;
    match first_player(&ann.sees("match, move 1.").await) == "Ann" {
        true => [("Ann", ann), ("Bob", bob)],
        false => [("Bob", bob), ("Ann", ann)],
    }
}
