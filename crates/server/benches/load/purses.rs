//! Trades and stakes while links drop, logins double, nodes die and the database restarts. At the
//! end there must be exactly as much gold, and as many of each item, as at the start.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU16, AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use tokio::task::JoinSet;
use tokio::time::{sleep, timeout};

use crate::harness::{Client, DOWN, ESCAPE, HOME, RIGHT, Town, export, numbered, try_log_in};

const PAIRS: u32 = 40;
/// A step that takes longer has met a fault, and its pair starts again with new links.
const STEP_LASTS: Duration = Duration::from_secs(6);

#[derive(Default)]
struct Shared {
    ports: [AtomicU16; 2],
    trades: AtomicU32,
    stakes: AtomicU32,
    drops: AtomicU32,
    doubles: AtomicU32,
}

struct Dice(u64);

impl Dice {
    fn below(&mut self, bound: u64) -> u64 {
        self.0 = self.0.wrapping_mul(0x5851_F42D_4C95_7F2D).wrapping_add(0x1405_7B7E_F767_814F);
        (self.0 >> 33) % bound
    }
}

struct Pair {
    names: [String; 2],
    shared: Arc<Shared>,
    dice: Dice,
    has_faults: bool,
}

/// Presses keys and waits for any of some words, giving the position of those that came.
async fn step(client: &mut Client, keys: &str, awaited: &[&str]) -> Option<usize> {
    client.press(keys).await;
    let reading = async {
        loop {
            let screen = client.screen();
            if let Some(at) = awaited.iter().position(|words| screen.contains(words)) {
                return Some(at);
            }
            client.read().await.then_some(())?;
        }
    };
    timeout(STEP_LASTS, reading).await.ok()?
}

impl Pair {
    async fn connect(&mut self, side: usize, command: &str) -> Option<Client> {
        let (port, name) =
            (self.shared.ports[self.dice.below(2) as usize].load(Relaxed), &self.names[side]);
        let session = timeout(STEP_LASTS, try_log_in(port, name, &[name])).await.ok()?.ok()?;
        Client::try_on(session, command, true).await.ok()
    }

    /// Logs in, and gives up whatever match or race a fault has left unfinished.
    async fn arrive(&mut self, side: usize) -> Option<Client> {
        let mut client = self.connect(side, "").await?;
        if step(&mut client, "", &["New game", "F leap", "Rematch"]).await? > 0 {
            return resign(&mut client).await.and(None);
        }
        step(&mut client, "\r", &["Y say"]).await?;
        if client.screen().contains("Your race goes on") {
            step(&mut client, "p\r", &["a race with"]).await?;
            return give_up(&mut client).await.and(None);
        }
        Some(client)
    }

    /// Now and then, just as `keys` are sent, drops that link or logs its player in again.
    async fn risk(&mut self, client: &mut Client, side: usize, keys: &str) -> Option<()> {
        let fault = if self.has_faults { self.dice.below(120) } else { 2 };
        if fault == 1 {
            self.shared.doubles.fetch_add(1, Relaxed);
            let mut twin = self.connect(side, "play").await?;
            sleep(Duration::from_millis(self.dice.below(30))).await;
            client.press(keys).await;
            return step(&mut twin, "", &["Y say"]).await.and(None);
        }
        client.press(keys).await;
        self.shared.drops.fetch_add((fault == 0).into(), Relaxed);
        (fault != 0).then_some(())
    }

    async fn deal(&mut self, [one, two]: &mut [Client; 2]) -> Option<()> {
        let kind = self.dice.below(10);
        let verb = if kind < 2 { "challenge" } else { "trade" };
        step(one, &format!("y/{verb} {}\r", self.names[1]), &["to come"]).await?;
        let amount = 1 + self.dice.below(9);
        let item = |dice: &mut Dice| DOWN.repeat(1 + dice.below(3) as usize) + RIGHT;
        let terms = match kind {
            0 => format!("{DOWN}{DOWN}{amount}"),
            1 => format!("{RIGHT}{RIGHT}{DOWN}{DOWN}{amount}"),
            _ => format!("{amount}{}", item(&mut self.dice)),
        };
        one.press(&terms).await;
        sleep(Duration::from_millis(100)).await;
        step(two, "y/accept\r", &["Nobody has agreed"]).await?;
        if kind >= 2 {
            two.press(&format!("{}{}", 1 + self.dice.below(9), item(&mut self.dice))).await;
        }
        sleep(Duration::from_millis(900)).await;
        self.risk(one, 0, &format!("{HOME}\r")).await?;
        step(two, "", &["It is done if you do"]).await?;
        self.risk(two, 1, &format!("{HOME}\r")).await?;
        let made = ["The trade is made", "Rated match", "a race with"];
        step(one, "", &made).await?;
        step(two, "", &made).await?;
        if kind < 2 { &self.shared.stakes } else { &self.shared.trades }.fetch_add(1, Relaxed);
        if kind == 0 {
            resign(one).await?;
            step(two, "", &["Rematch"]).await?;
        } else if kind == 1 {
            give_up(one).await?;
            give_up(two).await?;
        }
        self.risk(one, 0, ESCAPE).await?;
        step(one, "", &["Inventory"]).await?;
        step(two, ESCAPE, &["Inventory"]).await.map(drop)
    }

    async fn run(mut self, goal: u32) {
        let is_done =
            |shared: &Shared| shared.trades.load(Relaxed) + shared.stakes.load(Relaxed) >= goal;
        while !is_done(&self.shared) {
            let Some((one, two)) = self.arrive(0).await.zip(self.arrive(1).await) else {
                sleep(Duration::from_millis(200)).await;
                continue;
            };
            let mut clients = [one, two];
            while !is_done(&self.shared) && self.deal(&mut clients).await.is_some() {
                clients.iter_mut().for_each(Client::forget_output);
                clients.reverse();
                self.names.reverse();
            }
        }
    }

    async fn settle(mut self) {
        while self.arrive(0).await.zip(self.arrive(1).await).is_none() {}
    }
}

async fn resign(client: &mut Client) -> Option<()> {
    step(client, ESCAPE, &["The clock runs on"]).await?;
    step(client, &format!("{DOWN}\r"), &["Rematch"]).await.map(drop)
}

async fn give_up(client: &mut Client) -> Option<()> {
    let over = ["Waiting for", "the race", "a draw"];
    if step(client, ESCAPE, &["Give up", "Inventory", "[People"]).await? == 0 {
        step(client, &format!("{DOWN}\r"), &over).await?;
    }
    Some(())
}

/// Gold and each item, summed over the saves that the players would take home.
async fn totals(port: u16) -> BTreeMap<String, i64> {
    let mut totals = BTreeMap::new();
    for name in numbered(0..2 * PAIRS) {
        let save = export(port, &name).await;
        let items = save["items"].as_object().unwrap().iter().map(|(id, count)| (&**id, count));
        for (what, count) in items.chain([("gold", &save["gold"])]) {
            *totals.entry(what.to_owned()).or_default() += count.as_i64().unwrap();
        }
    }
    totals
}

pub async fn run(goal: u32) {
    let restart = std::env::var("VINDICATION_TEST_RESTART").expect("with-postgres.sh sets this");
    let Town { first, second } = Town::of(&numbered(0..2 * PAIRS)).await;
    let (mut nodes, shared) = ([first, second.unwrap()], Arc::<Shared>::default());
    (0..2).for_each(|at| shared.ports[at].store(nodes[at].port, Relaxed));
    let pair = |nth: u32, has_faults| Pair {
        names: [2 * nth, 2 * nth + 1].map(|it| format!("P{it}")),
        shared: Arc::clone(&shared),
        dice: Dice(nth.into()),
        has_faults,
    };
    let before = totals(nodes[0].port).await;
    let mut pairs: JoinSet<_> = (0..PAIRS).map(|nth| pair(nth, true).run(goal)).collect();
    let (mut dice, mut kills, mut restarts) = (Dice(7), 0, 0);
    while timeout(Duration::from_millis(10_000 + dice.below(20_000)), async {
        while pairs.join_next().await.transpose().unwrap().is_some() {}
    })
    .await
    .is_err()
    {
        if let at @ 0..2 = dice.below(3) as usize {
            nodes[at].kill();
            nodes[at].start_again();
            shared.ports[at].store(nodes[at].port, Relaxed);
            kills += 1;
        } else {
            // Every other time it is as if it had crashed.
            let command = format!("{restart} -m {}", ["immediate", "fast"][restarts % 2]);
            let run = move || std::process::Command::new("sh").args(["-c", &command]).status();
            assert!(tokio::task::spawn_blocking(run).await.unwrap().unwrap().success());
            restarts += 1;
        }
        eprintln!("{} so far", shared.trades.load(Relaxed) + shared.stakes.load(Relaxed));
    }
    JoinSet::from_iter((0..PAIRS).map(|nth| pair(nth, false).settle())).join_all().await;
    let after = totals(nodes[0].port).await;
    assert_eq!(after, before, "something was made or lost");
    let [trades, stakes, drops, doubles] =
        [&shared.trades, &shared.stakes, &shared.drops, &shared.doubles].map(|it| it.load(Relaxed));
    println!(
        "{trades} trades and {stakes} stakes among {} players, with {drops} links dropped, {doubles} logins doubled, \
         {kills} nodes killed and {restarts} restarts of PostgreSQL: all {} gold and all {} items are there.",
        2 * PAIRS,
        after["gold"],
        after.values().sum::<i64>() - after["gold"],
    );
}
