//! Accounts that are well into the story, put straight into the database.

use serde_json::Value;
use sqlx::{Connection, query, query_scalar};

use super::{Host, key_of};

pub fn in_town() -> Value {
    serde_json::from_str(include_str!("../../../../core/tests/released/saves/After 12 quests.json"))
        .unwrap()
}

/// P0, P1 and so on.
#[allow(dead_code, reason = "the benchmark uses it")]
pub fn numbered(numbers: std::ops::Range<u32>) -> Vec<String> {
    numbers.map(|nth| format!("P{nth}")).collect()
}

pub async fn add_players(host: &Host, names: &[impl AsRef<str>], save: &Value) {
    let (mut db, mut save) = (host.database().await, save.clone());
    let mut tx = db.begin().await.unwrap();
    for name in names.iter().map(AsRef::as_ref) {
        save["player"] = name.into();
        let account = query_scalar(
            "INSERT INTO accounts (name, is_guest, seen) VALUES ($1, 0, 0) RETURNING id",
        );
        let id: i64 = account.bind(name).fetch_one(&mut *tx).await.unwrap();
        let rows = [
            (
                "INSERT INTO keys VALUES ($2, $1, '')",
                key_of(name).fingerprint(Default::default()).to_string(),
            ),
            (
                "INSERT INTO name_forms VALUES ($2, $1)",
                unicode_security::skeleton(&name.to_lowercase()).collect(),
            ),
        ];
        for (sql, text) in rows {
            query(sql).bind(id).bind(text).execute(&mut *tx).await.unwrap();
        }
        let row = query("INSERT INTO saves VALUES ($1, $2, 0, $3)").bind(id).bind(name);
        row.bind(save.to_string()).execute(&mut *tx).await.unwrap();
    }
    tx.commit().await.unwrap();
}
