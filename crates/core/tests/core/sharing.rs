//! What other players can do to a play: deals, and a party's case.

use std::sync::Arc;

use serde_json::{Value, json};
use vindication_core::adventure::{Adventure, Progress};
use vindication_core::cases::{Code, Investigation, Move, Request};
use vindication_core::games::Difficulty;
use vindication_core::replay::{Recorder, Recording};
use vindication_core::world::World;
use vindication_core::{Command, Event, Play};

fn command(json: Value) -> Command {
    serde_json::from_value(json).unwrap()
}

#[test]
fn a_deal_is_made_once_in_the_middle_of_a_game_and_moves_no_keepsake() {
    let save: Progress =
        serde_json::from_str(include_str!("../released/saves/In prison.json")).unwrap();
    let (world, gold) = (Arc::new(World::built_in()), save.gold);
    let mut recorder = Recorder::new(Adventure::resume(world, save).unwrap().into());
    let (header, round) = (recorder.header().line(), recorder.play().state()["bout"].clone());
    let mut deal = |number: u64, gain: Value, loss: Value| {
        let deal =
            json!({"do": "deal", "number": number, "title": "Traded", "gain": gain, "loss": loss});
        recorder.apply(&command(deal), 0).map_err(|refusal| refusal.to_string())
    };
    let events = deal(3, json!({"items": {"wax-candle": 2}}), json!({"gold": 1})).unwrap();
    assert!(
        matches!(&events[1], Event::Notice(it) if it.ends_with("x2; gave 1 gold")),
        "{events:?}"
    );
    assert!(deal(3, json!({"gold": 9}), json!({})).unwrap_err().contains("already"));
    assert!(deal(4, json!({}), json!({"gold": gold})).unwrap_err().contains("do not have"));
    assert!(
        deal(4, json!({"items": {"false-key": 1}}), json!({})).unwrap_err().contains("ordinary")
    );
    deal(4, json!({"gold": 1}), json!({"items": {"wax-candle": 2}})).unwrap();

    let state = recorder.play().state();
    assert_eq!(
        [&state["gold"], &state["bout"], &state["items"]["wax-candle"]],
        [&json!(gold), &round, &Value::Null]
    );
    let replayed = Recording::parse(&(header + &recorder.finish()), None).unwrap();
    assert_eq!(replayed.run(|_, _| {}).unwrap().state(), state);
}

#[test]
fn a_partner_s_witness_speaks_only_to_them_and_their_clues_reach_the_notebook() {
    let request = Request::for_code(Arc::new(World::built_in()), Code::new(Difficulty::Easy, 1));
    let shared = Investigation::for_party(request.unwrap().generate());
    let (room, mut ann) = (shared.case().suspects[0].room, Play::from(shared));
    ann.apply(&command(json!({"do": "divide", "partners": ["Bob", null, "Bob", null]}))).unwrap();
    ann.apply(&Command::Case { action: Move::Go(room) }).unwrap();
    let refusal = ann.apply(&Command::Case { action: Move::Ask(0) }).unwrap_err();
    assert!(refusal.to_string().ends_with("will speak only to Bob."));

    ann.apply(&Command::Case { action: Move::Go((room + 1) % 2) }).unwrap();
    let told = ann.apply(&Command::Partner { name: "Bob".into(), room, action: Move::Ask(0) });
    assert!(matches!(&told.unwrap()[..], [Event::Notice(it)] if it.starts_with("Bob questions")));
    let own = ann.investigation().unwrap();
    assert!(!own.has_news(0) && !own.found().is_empty() && own.latest().is_empty());
    assert_eq!((own.room(), own.partner_for(2)), ((room + 1) % 2, Some("Bob")));
}

#[test]
fn only_all_of_a_goal_reaches_its_last_stage() {
    let world = World::built_in();
    assert_eq!(
        [0, 5, 6, 17, 18, 99].map(|done| world.goals[0].stage_at(done, 18)),
        [0, 0, 1, 2, 3, 3]
    );
}
