//! A town of two nodes on PostgreSQL, or of one on SQLite.

use serde_json::json;

use super::{Client, Host, add_players, in_town};

pub struct Town {
    pub first: Host,
    pub second: Option<Host>,
}

impl Town {
    /// Each player stands in the same place, with 100 gold and three candles.
    pub async fn of(names: &[impl AsRef<str>]) -> Self {
        let (first, mut save) = (Host::start(), in_town());
        (save["gold"], save["items"]["wax-candle"]) = (json!(100), json!(3));
        add_players(&first, names, &save).await;
        Self { second: first.another_node(), first }
    }

    pub fn nodes(&self) -> impl Iterator<Item = &Host> {
        [&self.first].into_iter().chain(&self.second)
    }

    /// Ann is on the first node, and everyone else on the last.
    pub fn port_of(&self, name: &str) -> u16 {
        self.nodes().take(if name == "Ann" { 1 } else { 2 }).last().unwrap().port
    }

    pub async fn enter(&self, name: &str) -> Client {
        let mut client = Client::open(self.port_of(name), name, "play").await;
        client.sees("Y say").await;
        client
    }
}
