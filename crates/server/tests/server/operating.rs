use sqlx::Executor;

use crate::*;

#[tokio::test]
async fn the_operator_announces_mutes_and_bans_while_it_runs() {
    let host = Host::start();
    let [mut ann, mut bob] =
        [Client::join(host.port, "Ann", "").await, Client::join(host.port, "Bob", "").await];
    click(&mut ann, "Online").await;
    click(&mut bob, "Online").await;
    assert!(host.run(&["mute", "bob"]).status.success());
    assert!(host.run(&["announce", "Back at \x1b[2Jnoon"]).status.success());
    assert!(ann.sees("noon").await.contains("Playing as Ann"));
    click(&mut bob, "Challenge by name").await;
    bob.answers("Ann\r", "Waiting for Ann").await;

    assert!(host.run(&["ban", "Bob"]).status.success());
    assert!(bob.ends().await.1.contains("banned"));
    assert!(Client::open(host.port, "Bob", "").await.ends().await.1.contains("banned"));
    ann.sees("1 online").await;
    assert!(!String::from_utf8_lossy(&ann.bytes).contains("challenges"));
    assert!(host.run(&["unban", "Bob"]).status.success());
    Client::open(host.port, "Bob", "").await.sees("New game").await;
}

#[tokio::test]
async fn sqlite_is_backed_up_while_it_runs() {
    let host = Host::on_sqlite();
    let _on = [Client::join(host.port, "Ann", "").await, Client::join(host.port, "Bob", "").await];
    let copy = host.path("copy.sqlite");
    let backed_up = || host.run(&["backup", copy.to_str().unwrap()]).status.success();
    assert_eq!([backed_up(), backed_up()], [true, false], "a file is never replaced");
    let names = sqlx::query_scalar::<_, String>("SELECT name FROM accounts ORDER BY id");
    assert_eq!(
        names.fetch_all(&mut connect(&format!("sqlite:{}", copy.display())).await).await.unwrap(),
        ["Ann", "Bob"]
    );
}

#[tokio::test]
async fn while_the_database_fails_players_are_told_and_nothing_is_confirmed() {
    let host = Host::start();
    let [(_, mut one), (_, mut two)] = pair(&host, "duel").await;
    let mut cy = Client::join(host.port, "Cy", "").await;
    cy.sees("New game").await;
    let mut blocker = host.database().await;
    let block =
        postgres().map_or("BEGIN IMMEDIATE", |_| "BEGIN; LOCK accounts, matches IN SHARE MODE");
    blocker.execute(block).await.unwrap();

    assert!(one.answers("e", "not answering").await.contains("Your move"));
    cy.answers("m", "not saved").await;
    assert_eq!((host.get("/healthz").0, &host.json("/api/matches")[0]["moves"]), (503, &0.into()));

    blocker.execute("ROLLBACK").await.unwrap();
    cy.until("the recovery", |screen| !screen.contains("not saved")).await;
    one.press("e").await;
    two.sees("Your move").await;
    assert_eq!((host.get("/healthz").0, &host.json("/api/matches")[0]["moves"]), (200, &1.into()));
    Client::open(host.port, "Cy", "").await.answers("m", "Sound on").await;
}
