//! Seeded keys and clicks from three players at once, through the screens that only a server has.

use std::collections::BTreeSet;

use crate::*;

const NAMES: [&str; 3] = ["Ann", "Bob", "Cy"];
const KEYS_A_RUN: usize = 40;
const KEYS: [&str; 16] = [
    "\r", "\r", "\r", "\t", UP, DOWN, DOWN, LEFT, RIGHT, HOME, ESCAPE, " ", "1", "w", "字", "\x7f",
];
/// What Ann and Bob begin with, what Ann then does and Bob answers, and what Ann must come to see.
const OPENINGS: [(&str, &str, &str, &str); 8] = [
    ("play", "/trade Bob", "/accept", "Nobody has agreed"),
    ("play", "/challenge Bob", "/accept", "Nobody has agreed"),
    ("play", "/invite Bob", "/accept", "Y say"),
    ("play", "/letter Bob Greetings", "/friend Ann", "Y say"),
    ("duel", "", "", "move 1."),
    ("watch", "", "", "In play now"),
    ("case", "", "", "accuse"),
    ("", "", "", "Online"),
];

async fn caper(mut client: Client, mut seed: u64) -> BTreeSet<String> {
    let mut headings = BTreeSet::new();
    for nth in 0..KEYS_A_RUN {
        seed = seed.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(1);
        let roll = (seed >> 33) as usize;
        let click = format!("\x1b[<0;{};{}M", 1 + roll / 4 % 80, 1 + roll / 320 % 24);
        let key = if roll.is_multiple_of(4) { &click } else { KEYS[roll / 4 % KEYS.len()] };
        // P opens the town's pages.
        client.press(if nth == KEYS_A_RUN / 2 { "p" } else { key }).await;
        tokio::time::timeout(Duration::from_millis(25), client.read()).await.ok();
        headings.extend(client.screen().split_whitespace().next().map(str::to_owned));
    }
    headings
}

#[tokio::test]
async fn monkeys_who_meet_panic_no_app() {
    let rounds = std::env::var("MONKEY_EVENTS").map_or(1, |it| it.parse::<usize>().unwrap() / 1000);
    let mut headings = BTreeSet::new();
    for (run, (command, asking, answer, sign)) in (0..).zip(OPENINGS.repeat(rounds)) {
        let town = Town::of(&NAMES).await;
        let open = |name| Client::open(town.port_of(name), name, command);
        let (mut ann, mut bob) = (open("Ann").await, open("Bob").await);
        if !asking.is_empty() {
            bob.sees("Y say").await;
            ann.sees("Bob").await;
            ann.say(asking).await;
            bob.sees("Ann").await;
            bob.say(answer).await;
        }
        ann.sees(sign).await;
        let cy = open("Cy").await;
        let (ann, bob, cy) =
            tokio::join!(caper(ann, 3 * run), caper(bob, 3 * run + 1), caper(cy, 3 * run + 2));
        headings.extend([ann, bob, cy].into_iter().flatten());
        for node in town.nodes() {
            assert!(node.get("/metrics").1.contains("\nvindication_panics_total 0\n"), "run {run}");
        }
    }
    assert!(headings.len() > OPENINGS.len(), "{headings:?}");
}
