use std::sync::Arc;

use serde_json::{Value, json};
use vindication_core::Play;
use vindication_core::adventure::Adventure;
use vindication_core::check::{Report, check};
use vindication_core::replay::{Recorder, Recording};
use vindication_core::world::{Source, Template, World, write_template};

use crate::ferry::Playing;

fn ferry() -> Source {
    Source::from_texts(|name| vindication_content::starter_file(name).map(Into::into))
}

/// An add-on to the ferry, with a mill, a miller and her quest. `change` may edit its files.
fn mill(change: impl FnOnce(&mut Value)) -> Source {
    let mut files = json!({
        "world.json": {"format": 1, "id": "mill", "title": "The Mill", "extends": "ferry"},
        "navigations.json": {"places": [
            {"id": "loft", "parent": "mill", "name": "Loft", "description": "Sacks."},
            {"id": "mill", "parent": "landing", "name": "Mill", "description": "Still."},
        ], "paths": [{"from": "mill", "to": "inn"}]},
        "characters.json": {"characters": [{"id": "vera", "name": "Věra", "location": "mill",
            "description": "White.", "greeting": ["Mind the sacks."]}]},
        "quests.json": {"quests": [{"id": "flour", "title": "Flour", "giver": "vera", "summary": "Look.",
            "steps": [{"summary": "Look.", "search": "loft"}], "offer": ["Look."], "thanks": ["Good."],
            "reward": {"gold": 3, "items": ["sack"]}}]},
        "items.json": {"items": [{"id": "sack", "name": "Sack", "description": "Empty."}]},
    });
    change(&mut files);
    Source::from_texts(|name| Some(format!("{:#}", files.get(name)?))).on(ferry())
}

fn report(source: &Source) -> Report {
    check(source, &|_, _| Ok(()))
}

fn world(source: &Source) -> Arc<World> {
    Arc::new(World::load(source).unwrap())
}

/// The one problem's code and file, and the text that it underlines in the add-on.
#[track_caller]
fn only_problem(change: impl FnOnce(&mut Value)) -> (String, String) {
    let source = mill(change);
    let [problem] = &report(&source).problems[..] else {
        panic!("{:#?}", report(&source).problems)
    };
    let underlined = &source.text(&problem.file).unwrap()[problem.span.clone()];
    (
        format!("{} {}{} {underlined}", problem.code, problem.file, problem.pointer),
        problem.message.clone(),
    )
}

#[test]
fn an_add_on_is_one_world_with_its_base() {
    let report = report(&mill(|_| {}));
    assert_eq!(report.problems, []);
    assert_eq!((report.counts.locations, report.counts.quests, report.counts.depth), (7, 4, 4));
    let world = report.world().unwrap();
    assert_eq!(
        (world.root_id(), world.add_on_id(), world.start()),
        ("ferry", Some("mill"), "landing")
    );
}

#[test]
fn every_fault_points_into_the_add_ons_own_files() {
    type Change = fn(&mut Value);
    let faults: [(Change, &str); 11] = [
        (
            |it| it["quests.json"]["quests"][0]["giver"] = json!("verra"),
            r#"unknown-id quests.json/quests/0/giver "verra""#,
        ),
        (
            |it| it["navigations.json"]["places"][0]["name"] = json!(7),
            "wrong-type navigations.json/places/0/name 7",
        ),
        (
            |it| it["navigations.json"]["places"][1]["parent"] = json!("landng"),
            r#"unknown-id navigations.json/places/1/parent "landng""#,
        ),
        (
            |it| it["navigations.json"]["places"][1]["parent"] = json!("loft"),
            r#"unknown-id navigations.json/places/1/parent "loft""#,
        ),
        (
            |it| it["navigations.json"]["places"][0]["parent"] = json!(null),
            "missing-field navigations.json/places/0 {",
        ),
        (|it| it["navigations.json"]["root"] = json!({}), "unknown-field navigations.json/root {"),
        (
            |it| it["navigations.json"]["paths"][0]["to"] = json!("moon"),
            r#"unknown-id navigations.json/paths/0/to "moon""#,
        ),
        (|it| it["world.json"]["extends"] = json!("fery"), r#"bad-base world.json/extends "fery""#),
        (|it| it["world.json"]["id"] = json!("ferry"), r#"bad-id world.json/id "ferry""#),
        (
            |it| it["world.json"] = json!({"format": 1, "id": "mill", "extends": "ferry"}),
            "missing-field world.json {",
        ),
        (
            |it| it["items.json"]["items"][0]["replaces"] = json!(true),
            r#"unknown-id items.json/items/0/id "sack""#,
        ),
    ];
    for (change, expected) in faults {
        assert_eq!(only_problem(change).0, expected);
    }
}

#[test]
fn what_an_add_on_breaks_in_its_base_is_laid_at_its_own_door() {
    let source = mill(|it| it["quests.json"]["quests"][0]["requires"] = json!({"has": "candle"}));
    let problems = report(&source).problems;
    let keepsake = problems.iter().find(|problem| problem.code == "keepsake").unwrap();
    assert_eq!((&*keepsake.file, &*keepsake.pointer), ("quests.json", "/quests/0/requires/has"));

    let locked = json!({"id": "belfry", "replaces": true, "name": "Belfry", "description": "Shut.", "requires": {"any": []}});
    let source = mill(|it| it["navigations.json"]["places"].as_array_mut().unwrap().push(locked));
    let problems = report(&source).problems;
    assert!(problems.iter().any(|problem| problem.code == "dead-end"));
    for problem in problems {
        assert!(["/places/2/id", "/extends"].contains(&&*problem.pointer), "{problem:?}");
    }
}

#[test]
fn replacing_an_id_must_be_said_outright() {
    let landing = |replaces: bool| {
        let place =
            json!({"id": "landing", "name": "Jetty", "description": "Dry.", "replaces": replaces});
        move |it: &mut Value| it["navigations.json"]["places"].as_array_mut().unwrap().push(place)
    };
    let (site, message) = only_problem(landing(false));
    assert_eq!(site, r#"duplicate-id navigations.json/places/2/id "landing""#);
    assert!(message.contains(r#""replaces": true"#));
    let places = &world(&mill(landing(true))).places;
    let within = places.children(1).iter().map(|&at| &*places[at].id).collect::<Vec<_>>();
    assert_eq!((&*places[1].name, within), ("Jetty", vec!["boathouse", "mill"]));

    let candle = json!({"id": "candle", "name": "Taper", "description": "Thin.", "price": 1, "replaces": true});
    let items =
        &world(&mill(|it| it["items.json"]["items"].as_array_mut().unwrap().push(candle))).items;
    assert_eq!((&*items[2].name, items.len()), ("Taper", 4));
}

#[test]
fn a_chain_of_parents_is_refused_past_its_limit() {
    let place = |nth: usize| json!({"id": format!("p{}", nth + 1), "parent": format!("p{nth}"), "name": "P", "description": "Deep."});
    let source = mill(|it| {
        it["navigations.json"]["places"][0]["id"] = json!("p0");
        it["navigations.json"]["places"].as_array_mut().unwrap().extend((0..200).map(place));
    });
    assert!(report(&source).problems.iter().any(|problem| problem.code == "limit"));
}

#[test]
fn a_save_takes_an_add_on_up_and_puts_it_down_without_loss() {
    let (plain, with_mill) = (world(&ferry()), world(&mill(|_| {})));
    let resume = |play: &Play, world: &Arc<World>| {
        let saved = serde_json::from_value(play.state()).unwrap();
        Play::from(Adventure::resume(Arc::clone(world), saved).unwrap())
    };
    let mut play = Play::from(Adventure::new(Arc::clone(&plain), "Ada", 7));
    play.complete("open-the-locker", "boathouse");
    let before = play.state();
    assert_eq!(resume(&resume(&play, &with_mill), &plain).state(), before);

    play = resume(&play, &with_mill);
    play.walk_to("mill");
    play.does(json!({"do": "accept", "quest": "flour"}));
    play.walk_to("loft");
    play.does(json!({"do": "search"}));
    play.walk_to("mill");
    play.does(json!({"do": "talk", "character": "vera"}));
    play.walk_to("landing");
    let done = play.state();
    assert_eq!(
        (&done["world"], &done["addOn"], &done["items"]["sack"]),
        (&json!("ferry"), &json!("mill"), &json!(1))
    );
    let put_down = resume(&play, &plain);
    assert_eq!(put_down.state().get("addOn"), None);
    assert_eq!(resume(&put_down, &with_mill).state(), done);
}

#[test]
fn a_recording_holds_the_add_on_and_all_beneath_it() {
    let upper = json!({"format": 1, "id": "upper", "title": "Upper", "extends": "mill", "gold": 9});
    let source = Source::from_texts(|name| (name == "world.json").then(|| upper.to_string()));
    let mut recorder =
        Recorder::new(Adventure::new(world(&source.on(mill(|_| {}))), "Ada", 7).into());
    let header = recorder.header().line();
    recorder.walk_to("loft");
    let replayed =
        Recording::parse(&(header + &recorder.finish()), None).unwrap().run(|_, _| {}).unwrap();
    assert_eq!(replayed.state(), recorder.play().state());
    assert_eq!((replayed.progress().gold, &*replayed.progress().world), (9, "ferry"));
}

#[test]
fn a_new_add_on_and_a_copy_of_the_campaign_load() {
    let folder = tempfile::tempdir().unwrap();
    let add_on = Template::AddOn { id: "mine", title: "\"Mine\"", extends: "vindication" };
    for (name, template) in [("mine", add_on), ("vindication", Template::Campaign)] {
        write_template(&folder.path().join(name), template).unwrap();
        let world = world(&Source::read(&folder.path().join(name)));
        assert_eq!((&*world.id, world.quests.len()), (name, World::built_in().quests.len()));
    }
}

#[test]
fn a_place_without_a_spot_is_given_a_free_one_near_its_parent_on_a_drawn_map() {
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/../../content/add-ons/the-cold-oven");
    let world = world(&Source::read(example.as_ref()));
    let spot = |id: &str| world.places.find(id).unwrap().at.unwrap();
    let apart = |id: &str| {
        spot(id).x.abs_diff(spot("bakehouse").x).max(spot(id).y.abs_diff(spot("bakehouse").y))
    };
    assert!(apart("lesser-town") <= 6);
    assert!(world.places.iter().all(|place| place.id == "bakehouse" || apart(&place.id) >= 4));
}
