//! What only PostgreSQL has. `tests/with-postgres.sh cargo test -- --include-ignored` runs these.

use sqlx::{AssertSqlSafe, Executor};

use crate::*;

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn when_a_node_dies_its_ghosts_go_and_its_players_go_on_elsewhere() {
    let mut town = Town::of(&["Ann", "Bob", "Cy"]).await;
    let mut ann = Client::open(town.port_of("Ann"), "Ann", "duel").await;
    let mut bob = Client::open(town.port_of("Bob"), "Bob", "duel").await;
    let _cy = town.enter("Cy").await;
    bob.sees("match, move 1.").await;
    ann.sees("match, move 1.").await;
    ann.press("e").await;
    bob.press("e").await;
    ann.until("a move", |screen| number_after("match, move ", screen) > Some(1)).await;
    let count = |host: &Host| number_after("\nvindication_town_players ", &host.get("/metrics").1);
    eventually("Cy's coming", || count(&town.first) == Some(3)).await;

    town.second.as_mut().unwrap().kill();
    let mut bob = Client::open(town.first.port, "Bob", "").await;
    bob.until("the match", |screen| number_after("match, move ", screen) > Some(1)).await;
    eventually("the ghost's going", || count(&town.first) == Some(2)).await;
    assert!(town.first.json("/api/players/Cy")["place"].is_null());
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn the_nodes_find_each_other_again_after_the_database_has_been_away() {
    let town = Town::of(&["Ann", "Bob", "Cy"]).await;
    let (mut ann, mut bob, cy) =
        (town.enter("Ann").await, town.enter("Bob").await, town.enter("Cy").await);
    ann.sees("Cy comes in").await;
    let (name, mut admin) = (town.first.database_name(), connect(&postgres().unwrap()).await);
    let shut = format!("ALTER DATABASE {name} ALLOW_CONNECTIONS false");
    let cut =
        format!("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'");
    for sql in [shut, cut] {
        admin.execute(AssertSqlSafe(sql)).await.unwrap();
    }
    drop(cy);
    bob.sees("Cy leaves").await;
    eventually("the fault", || town.first.get("/healthz").0 == 503).await;
    admin
        .execute(AssertSqlSafe(format!("ALTER DATABASE {name} ALLOW_CONNECTIONS true")))
        .await
        .unwrap();
    ann.sees("Cy leaves").await;
    bob.say("still here").await;
    ann.sees("Bob: still here").await;
    eventually("the recovery", || town.first.get("/healthz").0 == 200).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_round_is_watched_from_another_node_which_has_the_same_host_key() {
    let town = Town::of(&["Ann", "Bob"]).await;
    assert_eq!(town.first.host_key, town.second.as_ref().unwrap().host_key);
    let mut ann = Client::open(town.port_of("Ann"), "Ann", "arcade lockpick").await;
    let left = number_after("Attempts left: ", &ann.answers("\r", "Attempts left").await).unwrap();
    let mut bob = Client::open(town.port_of("Bob"), "Bob", "watch").await;
    click(&mut bob, "Lockpick").await;
    bob.sees("Watching Ann").await;
    ann.press("0123456\r").await;
    bob.sees(&format!("Attempts left: {}", left - 1)).await;
}

#[tokio::test]
#[ignore = "needs PostgreSQL"]
async fn a_town_moves_from_sqlite_whole_and_only_into_an_empty_database() {
    let (old, mut new) = (released::first_schema().await, Host::start());
    let moved = old.run(&["move-to", &new.url]);
    assert!(moved.status.success(), "{}", String::from_utf8_lossy(&moved.stderr));
    assert!(
        String::from_utf8_lossy(&old.run(&["move-to", &new.url]).stderr)
            .contains("has players already")
    );
    new.terminate();
    assert!(new.start_again());
    assert_eq!(new.host_key, old.host_key);
    for path in
        ["/api/matches", "/api/players/ann", "/api/scores/invaders", "/api/matches/1/recording"]
    {
        assert_eq!(new.get(path), old.get(path));
    }
    assert_eq!(export(new.port, "ann").await, export(old.port, "ann").await);
    Client::open(new.port, "ann", "").await.sees("Rated match, move 4.").await;
    Client::join(new.port, "Newcomer", "").await.sees("New game").await;
}
