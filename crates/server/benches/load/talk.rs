//! Players who walk and talk, over two nodes: how soon speech is heard, and what it costs.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use tokio::sync::{Semaphore, watch};
use tokio::task::JoinSet;
use tokio::time::{sleep_until, timeout_at};

use crate::crowd::{cost_of, cpu_of};
use crate::harness::{self, Client, DOWN, Host, LEFT, RIGHT, Town, UP, add_players, numbered};
use crate::percentile;

/// Seconds between one player's steps, and between their lines.
const BETWEEN_STEPS: u64 = 10;
const BETWEEN_LINES: u64 = 60;
/// While someone walks, their screen shows no place's talk.
const WALK_LASTS: Duration = Duration::from_millis(1500);
const PLACES: [&str; 8] = [
    "old-town",
    "blue-pike",
    "town-hall",
    "lesser-town",
    "workshop",
    "kampa",
    "castle",
    "golden-lane",
];

/// When each line was typed, and by whom.
type Said = Arc<Mutex<Vec<(Instant, u32)>>>;

#[derive(Clone, Copy)]
struct Habits {
    between_steps: Option<Duration>,
    between_lines: Option<Duration>,
}

fn step(screen: &str, random: u64) -> String {
    match screen.contains("▼ more") || screen.contains("Walk on") {
        true => "\r".into(),
        false if screen.contains("[Navigate]") => {
            [UP, DOWN, LEFT, RIGHT][(random >> 40) as usize % 4].to_owned() + "\r"
        }
        false => [LEFT, [UP, DOWN][(random >> 40) as usize % 2], "\r"].concat(),
    }
}

/// Returns how long each line that this player heard had taken.
async fn live(
    mut client: Client,
    player: u32,
    habits: Habits,
    said: Said,
    (start, end): (Instant, Instant),
) -> (Vec<Duration>, Client) {
    let random = |salt: u64| {
        (u64::from(player) << 20 | salt).wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15)
    };
    let first = |every: Option<Duration>, salt| {
        every.map_or(end, |it| start + it.mul_f64((random(salt) >> 48) as f64 / 65_536.0))
    };
    let (mut next_step, mut next_line) =
        (first(habits.between_steps, 1), first(habits.between_lines, 77_777));
    let (mut heard, mut times, mut walked, mut steps) = (HashSet::new(), Vec::new(), None, 2);
    while Instant::now() < end {
        if let Ok(is_open) =
            timeout_at(next_step.min(next_line).min(end).into(), client.read()).await
        {
            assert!(is_open, "a player was dropped");
            let (now, screen) = (Instant::now(), client.screen());
            for number in screen
                .split("Psst ")
                .filter_map(|rest| rest.split_once('!')?.0.parse::<usize>().ok())
            {
                let (sent, speaker) = said.lock().unwrap()[number];
                let was_there = walked.is_none_or(|at| sent > at + WALK_LASTS);
                times.extend(
                    (heard.insert(number) && was_there && speaker != player).then(|| now - sent),
                );
            }
        } else if next_line <= Instant::now() && next_line < end {
            let number = {
                let mut said = said.lock().unwrap();
                said.push((Instant::now(), player));
                said.len() - 1
            };
            client.press(&format!("yPsst {number}!\r")).await;
            next_line += habits.between_lines.unwrap();
        } else if next_step < end {
            steps += 1;
            let keys = step(&client.screen(), random(steps));
            client.press(&keys).await;
            (walked, next_step) = (Some(Instant::now()), next_step + habits.between_steps.unwrap());
        }
    }
    (times, client)
}

/// PostgreSQL's seconds of CPU, transactions, rows written and bytes of log so far.
async fn database_load(host: &Host) -> [f64; 4] {
    let mut db = host.database().await;
    let pids: Vec<i64> = sqlx::query_scalar("SELECT pid::bigint FROM pg_stat_activity")
        .fetch_all(&mut db)
        .await
        .unwrap();
    let sql = "SELECT xact_commit, tup_inserted + tup_updated + tup_deleted, (pg_current_wal_lsn() - '0/0')::bigint \
               FROM pg_stat_database WHERE datname = current_database()";
    let (commits, rows, log): (i64, i64, i64) =
        sqlx::query_as(sql).fetch_one(&mut db).await.unwrap();
    [
        pids.iter().filter_map(|&pid| cpu_of(pid as u32)).sum(),
        commits as f64,
        rows as f64,
        log as f64,
    ]
}

struct Measured {
    lines: usize,
    times: Vec<Duration>,
    /// Of both nodes together.
    cpu: f64,
    memory: f64,
    database: [f64; 4],
}

async fn measure(town: &Town, habits: Vec<Habits>, seconds: u64) -> Measured {
    let (ports, said): (Vec<_>, _) =
        (town.nodes().map(|node| node.port).collect(), Said::default());
    let (doors, (go, period), mut crowd) =
        (Arc::new(Semaphore::new(16)), watch::channel(None), JoinSet::new());
    let (arrive, mut arrived) = tokio::sync::mpsc::unbounded_channel::<()>();
    for (player, habits) in (0..).zip(habits) {
        let (port, doors, mut period) =
            (ports[player as usize % ports.len()], doors.clone(), period.clone());
        let (arrive, said) = (arrive.clone(), said.clone());
        crowd.spawn(async move {
            let door = doors.acquire().await;
            let mut client = crate::crowd::in_town(port, &format!("P{player}")).await;
            drop((door, arrive));
            while period.borrow().is_none() {
                tokio::select! { _ = period.changed() => {}, is_open = client.read() => assert!(is_open) }
                client.terminal();
            }
            let period = period.borrow().unwrap();
            live(client, player, habits, said, period).await
        });
    }
    drop(arrive);
    arrived.recv().await;
    let start = Instant::now() + Duration::from_secs(12);
    let end = start + Duration::from_secs(seconds);
    go.send_replace(Some((start, end)));
    let costs =
        || town.nodes().map(cost_of).fold((0.0, 0.0), |sum, it| (sum.0 + it.0, sum.1 + it.1));
    sleep_until(start.into()).await;
    let (before, database_before) = (costs(), database_load(&town.first).await);
    sleep_until(end.into()).await;
    let (after, database) = (costs(), database_load(&town.first).await);
    let times = crowd.join_all().await.into_iter().flat_map(|(times, _)| times).collect();
    let (lines, database) =
        (said.lock().unwrap().len(), std::array::from_fn(|at| database[at] - database_before[at]));
    Measured { lines, times, cpu: after.0 - before.0, memory: after.1, database }
}

async fn town_with(players: u32, place_of: impl Fn(u32) -> &'static str) -> Town {
    let town = Town::of(&numbered(0..0)).await;
    for place in PLACES {
        let (mut save, mut names) = (harness::in_town(), numbered(0..players));
        save["location"] = place.into();
        names.retain(|name| place_of(name[1..].parse().unwrap()) == place);
        add_players(&town.first, &names, &save).await;
    }
    town
}

pub async fn run(players: u32, seconds: u64) {
    let town = town_with(players, |player| PLACES[player as usize / 2 % PLACES.len()]).await;
    let [between_steps, between_lines] =
        [BETWEEN_STEPS, BETWEEN_LINES].map(|it| Some(Duration::from_secs(it)));
    let habits = vec![Habits { between_steps, between_lines }; players as usize];
    let Measured { lines, mut times, cpu, memory, database } =
        measure(&town, habits, seconds).await;
    let [median, slow, slowest] = [50, 99, 100].map(|percent| percentile(&mut times, percent));
    let [cpu, database_cpu, commits, rows, log] =
        [cpu, database[0], database[1], database[2], database[3]]
            .map(|total| total / f64::from(players) / seconds as f64);
    println!(
        "Talk, {players} players on two nodes for {seconds} s: {lines} lines were heard {} times. \
         Median {median:.1} ms, 99th percentile {slow:.1} ms, slowest {slowest:.1} ms.\n  \
         Each player takes {:.0} KiB and {:.2} millicores of the nodes, and of PostgreSQL {:.3} millicores, \
         with {commits:.2} transactions, {rows:.2} rows written and {log:.0} bytes of log a second.",
        times.len(),
        memory / f64::from(players),
        cpu * 1000.0,
        database_cpu * 1000.0,
    );
}

/// Thirty talk in one place, alone in the town and then with many elsewhere who are silent.
pub async fn cost_of_a_line(players: u32, seconds: u64) {
    for all in [30, players] {
        let town =
            town_with(
                all,
                |player| if player < 30 { PLACES[0] } else { PLACES[1 + player as usize % 7] },
            )
            .await;
        let habit = |player| Habits {
            between_steps: None,
            between_lines: (player < 30).then_some(Duration::from_secs(3)),
        };
        let Measured { lines, cpu, .. } =
            measure(&town, (0..all).map(habit).collect(), seconds).await;
        println!(
            "A line to 30, with {} elsewhere, takes {:.1} ms of the nodes' CPU.",
            all - 30,
            cpu * 1000.0 / lines as f64
        );
    }
}
