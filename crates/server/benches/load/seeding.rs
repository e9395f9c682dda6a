//! Accounts that are well into the story, put straight into the database.

use sqlx::{Connection, SqliteConnection, query};

use crate::harness::{Host, key_of};

pub const IN_TOWN: &str = include_str!("../../../core/tests/released/saves/After 12 quests.json");
pub const IN_PRISON: &str = include_str!("../../../core/tests/released/saves/In prison.json");

/// They are called P0, P1 and so on.
pub async fn add_players(host: &Host, count: u32, save: &str) {
    let file = host.path("data/vindication.sqlite");
    let mut db = SqliteConnection::connect(file.to_str().unwrap()).await.unwrap();
    let mut save: serde_json::Value = serde_json::from_str(save).unwrap();
    let mut tx = db.begin().await.unwrap();
    for name in (0..count).map(|nth| format!("P{nth}")) {
        save["player"] = name.clone().into();
        let key = key_of(&name).fingerprint(Default::default()).to_string();
        let account =
            query("INSERT INTO accounts (name, is_guest, seen) VALUES ($1, 0, 0)").bind(&name);
        let id = account.execute(&mut *tx).await.unwrap().last_insert_rowid();
        query("INSERT INTO keys VALUES ($1, $2, '')")
            .bind(key)
            .bind(id)
            .execute(&mut *tx)
            .await
            .unwrap();
        let row = query("INSERT INTO saves VALUES ($1, $2, 0, $3)").bind(id).bind(name);
        row.bind(save.to_string()).execute(&mut *tx).await.unwrap();
    }
    tx.commit().await.unwrap();
}
