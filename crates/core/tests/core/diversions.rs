use serde_json::json;
use vindication_core::adventure::Adventure;
use vindication_core::games::{Difficulty, GameKind};
use vindication_core::{Contest, Play};

use crate::ferry::{Ferry, Playing};

fn with_errands() -> Ferry {
    let ferry = Ferry::new();
    let errand = json!({"id": "lock", "title": "A lock", "summary": "Go to {place}.", "givers": ["marta"],
        "places": ["boathouse", "belfry"], "minigame": {"game": "lockpick", "par": 30},
        "offer": [], "thanks": [], "reward": {"gold": 8}});
    let daily = json!({"title": "Daily", "lines": [], "reward": {"gold": 1}});
    ferry.write("errands.json", json!({"errands": [errand], "daily": daily}).to_string());
    ferry
}

#[test]
fn an_event_never_comes_twice_running_and_never_bars_the_way() {
    let ferry = Ferry::new();
    let event = |id: &str, weight| json!({"id": id, "title": id, "lines": [], "weight": weight, "choices": []});
    ferry.write(
        "events.json",
        json!({"chance": 100, "events": [event("rain", 50), event("fog", 1)]}).to_string(),
    );
    let mut play = ferry.start();
    let mut met = Vec::new();
    for place in ["boathouse", "landing"].repeat(3) {
        play.walk_to(place);
        met.push(play.adventure().unwrap().encounter().unwrap().id.clone());
    }
    assert_eq!(met, ["rain", "fog"].repeat(3));
}

#[test]
fn an_event_happens_only_on_a_step_into_or_out_of_its_places() {
    let ferry = Ferry::new();
    let event = |id: &str| json!({"id": id, "title": id, "lines": [], "places": ["boathouse"], "choices": []});
    let events = json!({"chance": 100, "events": [event("rats"), event("bats")]});
    ferry.write("events.json", events.to_string());
    let mut play = ferry.start();
    let met = ["boathouse", "landing", "village", "landing"].map(|place| {
        play.walk_to(place);
        play.adventure().unwrap().encounter().is_some()
    });
    assert_eq!(met, [true, true, false, false]);
}

#[test]
fn errands_stay_within_reach_and_grow_harder_with_fine_wins() {
    let mut play = with_errands().start();
    let mut levels = Vec::new();
    for _ in 0..3 {
        play.does(json!({"do": "errand", "character": "marta"}));
        let errand = play.adventure().unwrap().errand().unwrap();
        assert_eq!(errand.summary, "Go to Boathouse.");
        levels.push((errand.difficulty, errand.reward.gold));
        play.walk_to("boathouse");
        play.does(json!({"do": "begin", "for": "errand"}));
        play.win();
        play.walk_to("landing");
        play.does(json!({"do": "talk", "character": "marta"}));
    }
    assert_eq!(levels, [(Difficulty::Easy, 6), (Difficulty::Normal, 8), (Difficulty::Hard, 12)]);
}

fn on(play: &mut Play, date: jiff::civil::Date) -> Option<GameKind> {
    play.does(json!({"do": "today", "date": date}));
    play.adventure().unwrap().round_offer(&Contest::Daily).ok().map(|offer| offer.game)
}

#[test]
fn the_daily_is_the_same_for_everyone_and_a_clock_set_back_loses_nothing() {
    let world = with_errands().world();
    let [mut ada, mut bob] =
        [1, 2].map(|seed| Play::from(Adventure::new(world.clone(), "P", seed)));
    let sure = [GameKind::Lockpick, GameKind::Memory, GameKind::Minesweeper];
    let days: Vec<_> =
        jiff::civil::date(2027, 1, 1).series(jiff::Span::new().days(1)).take(200).collect();
    let is_sure = |game| sure.contains(&game);
    let pair = days
        .windows(2)
        .find(|pair| pair.iter().all(|&day| on(&mut ada, day).is_some_and(is_sure)))
        .unwrap();
    for &day in pair {
        for play in [&mut ada, &mut bob] {
            on(play, day);
            play.does(json!({"do": "begin", "for": "daily"}));
        }
        assert_eq!(ada.round(), bob.round());
        ada.win();
        bob.does(json!({"do": "concede"}));
    }
    assert_eq!((ada.progress().streak(), bob.progress().streak()), (2, 0));
    assert_eq!(on(&mut ada, pair[0]), None, "a day that is won pays no second time");
    on(&mut ada, jiff::civil::date(2001, 1, 1));
    assert_eq!(ada.progress().streak(), 2);
    on(&mut ada, jiff::civil::date(2030, 1, 1));
    assert_eq!((ada.progress().streak(), ada.progress().tally("streak")), (0, 2));
}
