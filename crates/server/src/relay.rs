//! Makes one town of several nodes. Each writes its bulletins as numbered rows, and reads those of
//! the others. `NOTIFY` only says when to read, and a node that has missed rows starts again from
//! the other's roster.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio::time::{sleep, timeout_at};

use crate::db::Exchange;
use crate::error::Refusal;
use crate::town::{Bulletin, NodeId, Town};

/// A node that has not renewed its lease for this long is dead, and its players have gone.
const LEASE: Duration = Duration::from_secs(15);
const BETWEEN_RENEWALS: Duration = Duration::from_secs(3);
/// `NOTIFY` takes a lock that all commits share, so bulletins are gathered for this long.
const BETWEEN_ROWS: Duration = Duration::from_millis(5);
/// Every node is read this often, whether or not it has sent word.
const BETWEEN_ROUNDS: Duration = Duration::from_secs(1);

/// Returns once this node knows the town as it stands. It relays until the tasks are dropped.
pub async fn start(exchange: Exchange, town: Arc<Town>) -> sqlx::Result<JoinSet<()>> {
    let (mut tasks, (wake, woken)) = (JoinSet::new(), mpsc::unbounded_channel());
    tasks.spawn(exchange.listen(wake).await?);
    exchange.renew(town.node, LEASE, 0, "[]").await?;
    let mut reader =
        Reader { exchange: exchange.clone(), town: Arc::clone(&town), read: BTreeMap::new() };
    reader.read_all(true).await.ok();
    tasks.spawn(reader.run(woken));
    tasks.spawn(write(exchange, town));
    Ok(tasks)
}

async fn write(exchange: Exchange, town: Arc<Town>) {
    let (mut number, mut renewal, mut has_gap) = (0, Instant::now() + BETWEEN_RENEWALS, false);
    loop {
        timeout_at(renewal.into(), town.posted.notified()).await.ok();
        let bulletins = town.take_outbox();
        if !bulletins.is_empty() {
            // A row that cannot be written leaves a gap, by which the others know to start again.
            number += 1;
            let body = serde_json::to_string(&bulletins).expect("a bulletin is plain JSON");
            has_gap = has_gap || exchange.publish(town.node, number, &body).await.is_err();
        }
        if has_gap || renewal <= Instant::now() {
            let roster = serde_json::to_string(&town.roster()).expect("a roster is plain JSON");
            has_gap = exchange.renew(town.node, LEASE, number, &roster).await.is_err();
            renewal = Instant::now() + if has_gap { Duration::ZERO } else { BETWEEN_RENEWALS };
        }
        sleep(if has_gap { BETWEEN_ROUNDS / 4 } else { BETWEEN_ROWS }).await;
    }
}

struct Reader {
    exchange: Exchange,
    town: Arc<Town>,
    /// For each other node, the number of its last row that has been applied.
    read: BTreeMap<NodeId, i64>,
}

impl Reader {
    async fn run(mut self, mut woken: mpsc::UnboundedReceiver<NodeId>) {
        let (mut round, mut failed_at) = (Instant::now(), None::<Instant>);
        loop {
            let mut nodes = Vec::new();
            timeout_at(round.into(), woken.recv_many(&mut nodes, 1000)).await.ok();
            let mut outcome = Ok(());
            for node in BTreeSet::from_iter(nodes)
                .into_iter()
                .filter(|&it| it != self.town.node)
                .collect::<Vec<_>>()
            {
                outcome = outcome.and(self.read_node(node, 0).await);
            }
            if round <= Instant::now() {
                // Nobody could renew a lease while the database was away.
                let may_bury = failed_at.is_none_or(|at| at.elapsed() > BETWEEN_RENEWALS * 2);
                outcome = outcome.and(self.read_all(may_bury).await);
                round = Instant::now() + BETWEEN_ROUNDS;
            }
            failed_at = outcome.err().map(|_| Instant::now()).or(failed_at);
        }
    }

    async fn read_all(&mut self, may_bury: bool) -> Result<(), Refusal> {
        let (living, own) = (self.exchange.living_nodes().await?, self.town.node);
        let dead: Vec<_> =
            self.read.keys().copied().filter(|it| may_bury && !living.contains_key(it)).collect();
        for node in dead {
            tracing::info!(node, "a node has gone");
            self.read.remove(&node);
            self.town.replace_roster(node, Vec::new());
            self.town.doubt_everything();
        }
        for (&node, &number) in living.iter().filter(|(node, _)| **node != own) {
            self.read_node(node, number).await?;
        }
        self.town.leads.store(self.read.keys().all(|&other| own < other), Ordering::Relaxed);
        Ok(())
    }

    /// `written` is a number that the node is known to have reached.
    async fn read_node(&mut self, node: NodeId, written: i64) -> Result<(), Refusal> {
        if self.read.contains_key(&node)
            && self.read_rows(node).await?.is_some_and(|read| read >= written)
        {
            return Ok(());
        }
        if let Some((number, roster)) = self.exchange.roster(node).await? {
            self.town.replace_roster(node, serde_json::from_str(&roster)?);
            self.town.doubt_everything();
            self.read.insert(node, number);
            self.read_rows(node).await?;
        }
        Ok(())
    }

    /// Returns the number of the last row, or `None` on meeting a gap.
    async fn read_rows(&mut self, node: NodeId) -> Result<Option<i64>, Refusal> {
        let read = self.read.entry(node).or_default();
        for (number, body) in self.exchange.bulletins_after(node, *read).await? {
            if number != *read + 1 {
                return Ok(None);
            }
            *read = number;
            let bulletins: Vec<Bulletin> = serde_json::from_str(&body)?;
            bulletins.into_iter().for_each(|bulletin| self.town.apply(bulletin));
        }
        Ok(Some(*read))
    }
}
