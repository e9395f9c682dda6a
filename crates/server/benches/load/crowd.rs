//! Many players at once: how quickly each is answered, and what each costs.

use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::{Semaphore, watch};
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout_at};

use crate::harness::{Client, DOWN, ESCAPE, Host, LEFT, RIGHT, UP};
use crate::{harness, percentile};

/// The game's frames come anyway, so only this key is timed: the notice that it brings can be seen.
const MUTE: &str = "m";
/// Enter begins another round when one is lost.
const SHOOTING: &[&str] = &[LEFT, " \r", RIGHT, MUTE];
/// What `/proc` counts CPU time in.
const JIFFY: f64 = 0.01;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Activity {
    Campaign,
    Idle,
    Invaders,
}

#[derive(Default)]
struct Seen {
    /// From each key to the next output.
    times: Vec<Duration>,
    /// Keys that got no frame before the next was due, as one that changes nothing does.
    unanswered: usize,
    bytes: usize,
    pieces: usize,
}

/// Reads until `end`, and returns how many pieces of output came.
pub async fn drain(client: &mut Client, end: Instant) -> usize {
    let mut pieces = 0;
    while let Ok(true) = timeout_at(end.into(), client.read()).await {
        pieces += 1;
    }
    pieces
}

pub async fn in_town(port: u16, name: &str) -> Client {
    let mut client = Client::open(port, name, "play").await;
    client.sees("Next:").await;
    client
}

async fn seated(activity: Activity, port: u16, name: &str) -> Client {
    if activity != Activity::Invaders {
        return in_town(port, name).await;
    }
    let mut client = Client::open(port, name, "arcade invaders").await;
    client.answers("\r", "Top five").await;
    client
}

/// Walks from place to place, talks to whoever is there, and looks in the journal.
fn wandering_key(screen: &str, nth: u64) -> &'static str {
    let random = (nth.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40) as usize;
    let keys: &[_] = match screen.lines().next().unwrap_or_default() {
        _ if screen.contains("Goodbye") => &[DOWN, UP, ESCAPE],
        top if top.contains("[Navigate]") => &[UP, DOWN, LEFT, RIGHT, "\r", "\r", "\r"],
        top if top.contains("[Talk]") && screen.contains("1 Talk to") => {
            &["\r", "\x1b[Z", "\x1b[Z", "j"]
        }
        top if top.contains("[Talk]") => &["\r", "\x1b[Z"],
        top if top.contains("[Quests]") => &["\t"],
        _ => &[ESCAPE, "\r"],
    };
    keys[random % keys.len()]
}

async fn play(
    mut client: Client,
    activity: Activity,
    player: u32,
    share: f64,
    (start, end): (Instant, Instant),
) -> (Seen, Client) {
    let between = Duration::from_millis(if activity == Activity::Invaders { 250 } else { 1000 });
    let (mut seen, mut due) = (Seen::default(), start + between.mul_f64(share));
    drain(&mut client, start).await;
    let before = client.bytes.len();
    for nth in (0..).take_while(|_| activity != Activity::Idle) {
        seen.pieces += drain(&mut client, due.min(end)).await;
        if due >= end {
            break;
        }
        let key = match activity {
            Activity::Invaders => SHOOTING[nth % SHOOTING.len()],
            _ => wandering_key(&client.screen(), u64::from(player) << 16 | nth as u64),
        };
        let (pressed, notice) =
            (Instant::now(), ["Sound off", "Sound on"][nth / SHOOTING.len() % 2]);
        client.press(key).await;
        due += between;
        if activity == Activity::Invaders && key != MUTE {
            continue;
        }
        let answer = async {
            while client.read().await {
                seen.pieces += 1;
                if key != MUTE || client.screen().contains(notice) {
                    break;
                }
            }
        };
        match timeout_at(due.into(), answer).await {
            Ok(()) => seen.times.push(pressed.elapsed()),
            Err(_) => seen.unanswered += 1,
        }
    }
    seen.pieces += drain(&mut client, end).await;
    seen.bytes = client.bytes.len() - before;
    (seen, client)
}

/// The sum of some of the figures in a process's file.
fn figures(process: u32, file: &str, at: &[usize]) -> Option<f64> {
    let text = std::fs::read_to_string(format!("/proc/{process}/{file}")).ok()?;
    at.iter().map(|&at| text.split(' ').nth(at)?.parse::<f64>().ok()).sum()
}

/// In seconds; `None` if it has ended.
pub fn cpu_of(process: u32) -> Option<f64> {
    Some(figures(process, "stat", &[13, 14])? * JIFFY)
}

/// The seconds of CPU that it has used, and its resident KiB.
pub fn cost_of(host: &Host) -> (f64, f64) {
    (cpu_of(host.process_id()).unwrap(), figures(host.process_id(), "statm", &[1]).unwrap() * 4.0)
}

pub async fn run(activity: Activity, players: u32, seconds: u64) {
    let (host, mut crowd) = (Host::on_sqlite(), JoinSet::new());
    harness::add_players(&host, &harness::numbered(0..players), &harness::in_town()).await;
    let (doors, (go, period)) = (Arc::new(Semaphore::new(16)), watch::channel(None));
    let (arrive, mut arrived) = tokio::sync::mpsc::unbounded_channel();
    for nth in 0..players {
        let (port, doors, mut period, arrive) =
            (host.port, doors.clone(), period.clone(), arrive.clone());
        crowd.spawn(async move {
            let door = doors.acquire().await;
            let mut client = seated(activity, port, &format!("P{nth}")).await;
            drop((door, arrive.send(()), arrive));
            while period.borrow().is_none() {
                tokio::select! { _ = period.changed() => {}, is_open = client.read() => assert!(is_open) }
            }
            if activity == Activity::Invaders {
                client.press("\r").await;
            }
            let period = period.borrow().unwrap();
            play(client, activity, nth, f64::from(nth) / f64::from(players), period).await
        });
    }
    drop(arrive);
    while arrived.recv().await.is_some() {}
    // Long enough for a round's countdown.
    let start = Instant::now() + Duration::from_secs(5);
    go.send_replace(Some((start, start + Duration::from_secs(seconds))));
    tokio::time::sleep_until(start.into()).await;
    let (cpu_before, _) = cost_of(&host);
    sleep(Duration::from_secs(seconds)).await;
    let ((cpu, memory), metrics) = (cost_of(&host), host.get("/metrics").1);
    assert!(
        metrics.contains(&format!("\nvindication_players {players}\n")),
        "some were dropped:\n{metrics}"
    );

    let all = crowd.join_all().await;
    let mut times: Vec<_> = all.iter().flat_map(|(seen, _)| seen.times.clone()).collect();
    let each_second = |total: f64| total / f64::from(players) / seconds as f64;
    let sum =
        |of: fn(&Seen) -> usize| each_second(all.iter().map(|(seen, _)| of(seen) as f64).sum());
    let [median, slow, slowest] = [50, 99, 100].map(|percent| percentile(&mut times, percent));
    println!(
        "{activity:?}, {players} players for {seconds} s: each takes {:.0} KiB and {:.2} millicores, \
         and gets {:.1} frames and {:.0} bytes a second.",
        memory / f64::from(players),
        each_second(cpu - cpu_before) * 1000.0,
        sum(|seen| seen.pieces),
        sum(|seen| seen.bytes),
    );
    if !times.is_empty() {
        let (answered, rest) =
            (times.len(), all.iter().map(|(seen, _)| seen.unanswered).sum::<usize>());
        println!(
            "  Key to frame: median {median:.1} ms, 99th percentile {slow:.1} ms, slowest {slowest:.1} ms, \
             of {answered} keys; {rest} more got no frame."
        );
    }
}
