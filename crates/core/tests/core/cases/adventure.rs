use std::collections::BTreeSet;

use serde_json::json;
use vindication_core::Play;
use vindication_core::adventure::Adventure;
use vindication_core::games::Difficulty;
use vindication_core::replay::{Recorder, Recording};

use super::{CAMPAIGN, Investigating};
use crate::ferry::{Ferry, Playing};

/// A player who has finished the first act, and has been nowhere in the Old Town.
fn after_the_first_act() -> Play {
    let mut save = json!(Adventure::new(CAMPAIGN.clone(), "Ada", 5).progress());
    for quest in ["the-letter-lock", "a-red-coat", "powder-in-the-moat", "the-crossing"] {
        save["quests"][quest] = json!("done");
    }
    save["choices"] = json!({"the-turnkey": "purse"});
    save["visited"] = json!(["cell", "daliborka", "golden-lane", "workshop", "kampa"]);
    Adventure::resume(CAMPAIGN.clone(), serde_json::from_value(save).unwrap()).unwrap().into()
}

fn greeting_of(play: &mut impl Investigating, id: &str) -> Option<String> {
    let who = play.inquiry().case().suspects.iter().position(|suspect| suspect.id == id)?;
    play.makes(json!({"go": play.inquiry().case().suspects[who].room}));
    play.makes(json!({"ask": who}));
    Some(play.inquiry().latest()[0].text.clone())
}

#[test]
fn cases_wait_for_the_second_act_and_use_only_who_and_what_the_player_knows() {
    let mut new = Play::from(Adventure::new(CAMPAIGN.clone(), "Ada", 5));
    assert_eq!(new.cannot(json!({"do": "take-case"})), "Nobody has a case for you yet.");
    let mut play = after_the_first_act();
    let refusal = play.cannot(json!({"do": "take-case", "difficulty": "hard"}));
    assert_eq!(refusal, "That takes 6 suspects, and you know only 5.");
    let mut greetings = Vec::new();
    for _ in 0..5 {
        play.does(json!({"do": "take-case", "difficulty": "easy"}));
        let case = play.inquiry().case();
        let met = ["vavra", "bartos", "hynek", "pichler", "madlena"];
        assert!(case.suspects.iter().all(|suspect| met.contains(&&*suspect.id)));
        assert!(play.adventure().unwrap().route(&case.place.id).is_ok(), "{}", case.place.id);
        greetings
            .extend(["bartos", "hynek"].map(|id| greeting_of(&mut play, id)).into_iter().flatten());
        play.makes(json!("give-up"));
        play.does(json!({"do": "close-case"}));
    }
    let recalls = |line: &String| line.contains("twenty strokes") || line.contains("Novák");
    assert!(greetings.iter().any(recalls), "{greetings:#?}");
}

#[test]
fn people_remember_being_spared_and_being_wronged() {
    let mut play = after_the_first_act();
    play.does(json!({"do": "take-case"}));
    play.accuse(1);
    play.accuse(0);
    let (case, gold) = (play.inquiry().case().clone(), play.progress().gold);
    let culprit = play.inquiry().night().unwrap().answer.culprit;
    play.does(json!({"do": "close-case", "spare": true}));
    assert_eq!((play.progress().cases.merit, play.progress().gold - gold), (6, 4));

    play.does(json!({"do": "take-case", "difficulty": "normal"}));
    let words: serde_json::Value =
        serde_json::from_str(CAMPAIGN.source.text("cases.json").unwrap()).unwrap();
    for (who, list) in [(culprit, "spared"), ((culprit + 1) % 4, "wronged")] {
        let id = &case.suspects[who].id;
        let suspect = words["suspects"].as_array().unwrap().iter().find(|it| it["id"] == **id);
        assert_eq!(json!(greeting_of(&mut play, id)), suspect.unwrap()["voice"][list][0]);
    }
}

#[test]
fn five_cases_point_to_one_person_and_four_do_not_and_it_all_replays() {
    let mut recorder = Recorder::new(after_the_first_act());
    let header = recorder.header().line();
    let mut suspected: Option<BTreeSet<String>> = None;
    for nth in 1..=5 {
        assert!(
            suspected.as_ref().is_none_or(|suspected| suspected.len() > 1),
            "before case {nth}"
        );
        let request = recorder.now().adventure().unwrap().case_request(Difficulty::Easy).unwrap();
        recorder.does(json!({"do": "take-case", "case": request.generate()}));
        assert_eq!(recorder.cannot(json!({"do": "take-case"})), "One case at a time.");
        recorder.accuse(0);
        let chapter = recorder.inquiry().chapter().unwrap();
        let is_told = |name: &str| chapter.text.contains(name);
        let (_, holders) = chapter.traits.iter().find(|(name, _)| is_told(name)).unwrap();
        let holders = holders.iter().map(|holder| holder.id.clone());
        suspected = Some(
            holders.filter(|id| suspected.as_ref().is_none_or(|it| it.contains(id))).collect(),
        );
        recorder.does(json!({"do": "close-case"}));
    }
    let [behind] = &Vec::from_iter(suspected.unwrap())[..] else { panic!("not one person") };
    recorder.cannot(json!({"do": "take-case"}));
    recorder.does(json!({"do": "unmask", "suspect": behind}));
    let career = &recorder.progress().cases;
    assert_eq!(
        (career.merit, career.difficulty(), career.chapters.len()),
        (90, Difficulty::Normal, 0)
    );
    let replayed = Recording::parse(&(header + &recorder.finish()), None).unwrap().run(|_, _| {});
    assert_eq!(replayed.unwrap().state(), recorder.now().state());
}

#[test]
fn an_open_case_is_saved_whole_and_outlives_its_words() {
    let ferry = Ferry::new();
    let mut play = ferry.start();
    play.does(json!({"do": "take-case"}));
    play.gather();
    std::fs::remove_file(ferry.folder().join("cases.json")).unwrap();
    let progress = serde_json::from_value(play.state()).unwrap();
    let mut resumed = Play::from(Adventure::resume(ferry.world(), progress).unwrap());
    assert_eq!(resumed.inquiry(), play.inquiry());
    resumed.accuse(0);
    resumed.does(json!({"do": "close-case"}));
    assert_eq!(resumed.progress().cases.solved, 1);
}
