use std::time::Duration;

use vindication_core::Play;
use vindication_core::bots::{Bot, Skill};
use vindication_core::games::{GameKind, Round, Status};
use vindication_core::replay::Recording;

use crate::*;

/// The round that somebody has just begun, made again from the seed that the server stored.
async fn round_of(host: &Host, name: &str) -> Round {
    let sql = "SELECT opening FROM recordings JOIN accounts ON accounts.id = account
        WHERE name = $1 ORDER BY began DESC LIMIT 1";
    let mut database = host.database().await;
    for _ in 0..PATIENCE.as_secs() * 10 {
        let found = sqlx::query_scalar(sql).bind(name).fetch_optional(&mut database).await;
        if let Some::<String>(header) = found.unwrap() {
            let play: Play = Recording::parse(&header, None).unwrap().run(|_, _| {}).unwrap();
            return play.round().unwrap().clone();
        }
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    panic!("{name}'s recording never came");
}

/// Opens a lock at the first try, after a pause for thought.
async fn pick_a_lock(host: &Host, name: &str, thought: Duration) -> Client {
    let mut client = Client::join(host.port, name, "arcade lockpick").await;
    client.sees("Top five").await;
    client.answers("\r", "Attempts left").await;
    let (mut round, mut code) = (round_of(host, name).await, String::new());
    let mut bot = Bot::new(GameKind::Lockpick, Skill::Careful, 0);
    while round.status() == Status::Playing {
        let guess = bot.choose(&round).unwrap();
        round.play(&guess).unwrap();
        code = guess["guess"].as_str().unwrap().into();
    }
    tokio::time::sleep(thought).await;
    client.answers(&format!("{code}\r"), "A new medal: Gold").await;
    client
}

#[tokio::test]
async fn of_equal_scores_the_quicker_is_ranked_first_and_nothing_is_not_ranked() {
    let host = Host::start();
    let began = std::time::Instant::now();
    let mut cy = Client::join(host.port, "Cy", "arcade lockpick").await;
    cy.sees("Top five").await;
    cy.answers("\r", "Attempts left").await;
    cy.press(ESCAPE).await;
    click(&mut cy, "Give up").await;
    cy.sees("The solution").await;
    // However slow the machine, Ann takes longer than Bob will.
    pick_a_lock(&host, "Ann", Duration::from_secs(2) + 2 * began.elapsed()).await;
    pick_a_lock(&host, "Bob", Duration::ZERO).await;
    let ranked = || {
        let entries = host.json("/api/scores/lockpick").as_array().unwrap().clone();
        let all_time = entries.into_iter().filter(|entry| entry["period"] == "all-time");
        all_time.map(|entry| format!("{} {}", entry["name"], entry["score"])).collect::<Vec<_>>()
    };
    eventually("the rankings", || ranked().len() > 1).await;
    assert_eq!(ranked(), [r#""Bob" 800"#, r#""Ann" 800"#]);
}

#[tokio::test]
async fn medals_choices_results_and_the_gauntlet_belong_to_the_account() {
    let host = Host::start();
    drop(pick_a_lock(&host, "Ann", Duration::ZERO).await);
    let mut ann = Client::open(host.port, "Ann", "arcade lockpick").await;
    click(&mut ann, "1 Ann").await;
    ann.sees("Replay · Lockpick").await;
    ann.answers(ESCAPE, "Top five").await;
    ann.answers(&format!("{DOWN}{RIGHT}"), "◄ hard ►").await;
    click(&mut ann, "Play").await;
    ann.sees("Lockpick · hard").await;

    let mut ann = Client::open(host.port, "Ann", "arcade lockpick").await;
    ann.sees("◄ hard ►").await;
    assert!(ann.answers(ESCAPE, "Best 800 (Classic, normal)").await.contains("G×1"));
    click(&mut ann, "Daily gauntlet").await;
    ann.sees("One try, which ends if you leave").await;
    ann.answers("\r", "Gauntlet 1 of 5").await;

    let mut ann = Client::open(host.port, "Ann", "").await;
    click(&mut ann, "Replays").await;
    ann.sees("won, 800").await;
    ann.answers(ESCAPE, "New game").await;
    click(&mut ann, "Arcade").await;
    click(&mut ann, "Daily gauntlet").await;
    ann.sees("►2 ").await;
}

#[tokio::test]
async fn territory_is_shown_against_the_computer_and_not_in_a_rated_match() {
    let host = Host::start();
    let [(_, mut one), _two] = pair(&host, "duel").await;
    assert!(!one.sees("Rated match").await.contains("Ground"));
    assert!(!one.answers("t\te", "move 2.").await.contains("Ground"));
    let mut cy = Client::join(host.port, "Cy", "arcade forest-wars").await;
    cy.sees("Top five").await;
    cy.answers("\r", "Ground").await;
    cy.answers("\t", "The master would play").await;
}
