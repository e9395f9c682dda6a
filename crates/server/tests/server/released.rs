use serde_json::json;
use sqlx::{Connection, Executor, SqliteConnection};
use vindication_core::games::GameKind;
use vindication_core::replay::Recording;
use vindication_core::save::Score;

use crate::*;

/// A server that has been started on what the first schema stored.
pub async fn first_schema() -> Host {
    let mut host = Host::on_sqlite();
    let url = format!("sqlite:{}?mode=rwc", host.path("old").display());
    let mut old = SqliteConnection::connect(&url).await.unwrap();
    old.execute("PRAGMA foreign_keys = OFF").await.unwrap();
    old.execute(include_str!("../released/schema-1.sql")).await.unwrap();
    let key = key_of("ann").fingerprint(Default::default()).to_string();
    sqlx::query("INSERT INTO keys VALUES ($1, 1, '')").bind(key).execute(&mut old).await.unwrap();
    old.close().await.unwrap();
    host.terminate();
    eventually("the close", || !host.path("data/vindication.sqlite-wal").exists()).await;
    std::fs::rename(host.path("old"), host.path("data/vindication.sqlite")).unwrap();
    assert!(host.start_again());
    host
}

#[tokio::test]
async fn a_database_of_the_first_schema_opens_whole() {
    let host = first_schema().await;
    let (matches, scores) = (host.json("/api/matches"), host.json("/api/scores/invaders"));
    assert_eq!([&matches[1]["winner"], &matches[1]["moves"]], [&json!("ann"), &json!(244)]);
    assert_eq!([&host.json("/api/players/ann")["rating"], &scores[0]["score"]], [1662, 70]);
    for path in ["/api/matches/1/recording", scores[0]["recording"].as_str().unwrap()] {
        Recording::parse(&host.get(path).1, None).unwrap().run(|_, _| {}).unwrap();
    }
    let stored = sqlx::query_scalar("SELECT merit FROM rankings WHERE score = 70");
    let merit: i64 = stored.fetch_one(&mut host.database().await).await.unwrap();
    let untimed = Score::new("ann", 70, Default::default(), None);
    assert_eq!(merit, untimed.merit(GameKind::Invaders), "it ranks as a new entry would");
    assert_eq!(export(host.port, "ann").await["location"], "cell");
    Client::open(host.port, "ann", "").await.sees("Rated match, move 4.").await;
    let mut ann = Client::open(host.port, "ann", "arcade invaders").await;
    assert!(ann.answers("\r", "Top five").await.contains(" 70 "));
}
