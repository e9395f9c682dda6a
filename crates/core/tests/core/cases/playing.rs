use jiff::civil::date;
use serde_json::{Value, json};
use vindication_core::Play;
use vindication_core::cases::{CaseLog, Code, Fact, Investigation, Request};
use vindication_core::games::{Difficulty, Status};
use vindication_core::replay::{Recorder, Recording};

use super::{CAMPAIGN, Investigating, case, moves};
use crate::ferry::Playing;

fn begin(difficulty: Difficulty, seed: u64) -> Play {
    Investigation::new(case(difficulty, seed)).into()
}

fn contradiction(play: &impl Investigating) -> Value {
    json!({"confront": play.inquiry().case().to_json()["contradiction"]})
}

#[test]
fn the_contradiction_loosens_every_tongue_and_a_false_one_costs_a_point() {
    let mut play = begin(Difficulty::Easy, 1);
    assert_eq!(play.cannot(moves(contradiction(&play))), "Pick two clues from the notebook.");
    play.gather();
    let all = play.inquiry().case().texts.len();
    assert_eq!(play.inquiry().found().len(), all - 4);
    play.makes(json!({"confront": [0, all - 1]}));
    assert_eq!((play.inquiry().contradiction(), play.inquiry().points()), (None, 9));
    play.makes(contradiction(&play));
    assert!((0..4).all(|who| play.inquiry().has_news(who)));
    play.gather();
    assert_eq!(play.inquiry().found().len(), all);
    assert!(play.inquiry().night().is_none() && play.inquiry().reasoning().is_empty());
    play.accuse(0);
    assert_eq!((play.inquiry().status(), play.inquiry().merit()), (Status::Won, 9));
    assert_eq!(play.cannot(moves(json!("search"))), "The case is closed.");
}

#[test]
fn wrong_accusations_all_get_one_answer_and_three_lose_the_case() {
    let mut play = begin(Difficulty::Normal, 2);
    let mut nearly = play.clone();
    let answer = play.inquiry().case().to_json()["answer"].clone();
    let who = play.inquiry().case().suspects.iter().position(|it| answer["culprit"] == *it.id);
    nearly.makes(json!({"accuse": {"culprit": who, "hour": 0, "means": 0}}));
    play.accuse(1);
    assert_eq!(play.inquiry().latest(), nearly.inquiry().latest());
    (2..4).for_each(|slip| play.accuse(slip));
    assert_eq!((play.inquiry().status(), play.inquiry().merit()), (Status::Lost, -12));
}

/// Does only what each hint says, and so finds out whether hints alone lead to the answer.
#[test]
fn hints_lead_from_the_door_to_the_answer_and_cite_only_what_was_found() {
    for difficulty in Difficulty::ALL {
        let mut play = begin(difficulty, 3);
        let case = play.inquiry().case().clone();
        for _ in 0..100 {
            play.makes(json!("hint"));
            let hint = play.inquiry().latest()[0].text.clone();
            let witness =
                case.suspects.iter().position(|it| hint.starts_with(&format!("{}, in", it.name)));
            if let Some(who) = witness {
                play.makes(json!({"go": case.suspects[who].room}));
                play.makes(json!({"ask": who}));
            } else if let Some(room) =
                case.rooms.iter().position(|it| hint == format!("Search the {it}."))
            {
                play.makes(json!({"go": room}));
                play.makes(json!(if play.inquiry().lock().is_some() { "force" } else { "search" }));
            } else if hint.starts_with("Clues ") {
                play.makes(contradiction(&play));
            } else if hint.starts_with("You have all") {
                break;
            }
            assert!(!hint.contains("says:") && !hint.contains("shows:"), "an unfound clue: {hint}");
        }
        let hints = play.inquiry().hints().join("\n");
        assert!(hints.ends_with("Make your accusation."), "{hints}");
        let culprit = case.suspects.iter().find(|it| case.to_json()["answer"]["culprit"] == *it.id);
        let name = &culprit.unwrap().name;
        let names_culprit = hints.contains(&format!("the culprit is {name}."));
        assert!(
            names_culprit || difficulty == Difficulty::Hard && hints.contains("is innocent."),
            "{hints}"
        );
    }
}

#[test]
fn marks_cycle_and_undo_and_a_hint_points_out_a_wrong_one() {
    let mut play = begin(Difficulty::Easy, 4);
    let mark = json!({"mark": {"room": {"who": 1, "hour": 2, "room": 3}}});
    let square = |play: &Play| {
        let square = play.inquiry().notes().squares[1][2];
        (square.here, square.not_here.contains(3))
    };
    for expected in [(Some(3), false), (None, true), (None, false)] {
        play.makes(mark.clone());
        assert_eq!(square(&play), expected);
    }
    play.makes(json!("undo"));
    assert_eq!(square(&play), (None, true));
    assert_eq!(play.cannot(moves(json!({"mark": {"suspect": 9}}))), "That is not in the notebook.");
    (0..2).for_each(|means| play.makes(json!({"mark": {"means": means}})));
    play.makes(json!("hint"));
    assert_eq!(
        play.inquiry().hints(),
        ["What you have crossed off among the means cannot be right."]
    );
}

#[test]
fn a_recording_holds_its_case_whole_with_the_game_of_its_lock() {
    let at_a_lock = |seed| {
        let mut play = begin(Difficulty::Normal, seed);
        (0..6).find(|room| {
            play.makes(json!({"go": room}));
            play.inquiry().lock().is_some()
        })?;
        Some(play)
    };
    let mut recorder = Recorder::new((0..20).find_map(at_a_lock).unwrap());
    let header = recorder.header().line();
    recorder.cannot(moves(json!("search")));
    recorder.makes(json!("unlock"));
    recorder.does(json!({"do": "concede"}));
    assert!(recorder.inquiry().found().is_empty());
    recorder.makes(json!("unlock"));
    recorder.win();
    assert!(!recorder.inquiry().found().is_empty());
    recorder.makes(json!("hint"));
    recorder.accuse(0);
    assert_eq!(recorder.inquiry().points(), 9);

    // No generator could have made this title.
    let title = &recorder.inquiry().case().title.clone();
    let text = header.replace(title, "Another") + &recorder.finish();
    let replayed = Recording::parse(&text, None).unwrap().run(|_, _| {}).unwrap();
    assert_eq!((&*replayed.inquiry().case().title, replayed.inquiry().merit()), ("Another", 18));
    let damaged = text.replacen(r#""hours":5"#, r#""hours":50"#, 1);
    assert_eq!(Recording::parse(&damaged, None).unwrap_err().error, "its `case` is damaged");
}

#[test]
fn the_log_keeps_open_cases_first_results_and_a_streak() {
    let (mut log, world) = (CaseLog::default(), &*CAMPAIGN.id);
    let days = [1, 2, 3].map(|day| date(2027, 1, day));
    let daily = |day| {
        let request = Request::for_code(CAMPAIGN.clone(), Code::daily(day, Difficulty::Easy));
        Play::from(Investigation::new(request.unwrap().generate()))
    };
    // The first is played late, from the archive.
    for (day, on) in days.into_iter().zip([days[1], days[1], days[2]]) {
        let mut play = daily(day);
        log.enter(play.inquiry(), on);
        play.accuse(0);
        assert_eq!(log.open(world).count(), 1);
        (0..2).for_each(|_| log.enter(play.inquiry(), on));
    }
    assert_eq!((log.open(world).count(), log.merit(world), log.merit("another")), (0, 30, 0));
    assert_eq!([3, 4, 5].map(|day| log.streak(world, date(2027, 1, day))), [2, 2, 0]);
    let line = &log.history(world).next().unwrap().result_line;
    assert!(line.starts_with("Case 2027-01-01 (E1-") && line.ends_with("easy · solved ●●●●●●●●●●"));

    log.enter(daily(date(2027, 1, 4)).inquiry(), days[2]);
    let mut stored = json!(log);
    assert_eq!(serde_json::from_value::<CaseLog>(stored.clone()).unwrap(), log);
    stored["open"][0]["room"] = json!(99);
    assert!(serde_json::from_value::<CaseLog>(stored).is_err());
}

#[test]
fn new_cases_go_through_every_crime_before_any_comes_again() {
    let (mut log, mut crimes) = (CaseLog::default(), std::collections::BTreeSet::new());
    for _ in 0..12 {
        let code = log.fresh(&CAMPAIGN, Difficulty::Easy, 7).unwrap();
        let case = case(code.difficulty, code.seed);
        assert!(crimes.insert(case.crime.clone()));
        log.enter(&Investigation::new(case), date(2027, 1, 1));
    }
}

#[test]
fn the_closing_proof_reaches_the_answer_and_says_why_a_lie_is_one() {
    let mut lies = 0;
    for seed in 0..10 {
        let mut play = begin(Difficulty::Easy, seed);
        play.makes(json!("give-up"));
        let (case, answer) = (play.inquiry().case(), play.inquiry().night().unwrap().answer);
        let (proof, name) = (play.inquiry().reasoning(), &case.suspects[answer.culprit].name);
        let verdict = proof.iter().find(|step| step.ends_with(&format!("the culprit is {name}.")));
        let means = format!("with the {}.", case.means[answer.means].name);
        assert!(verdict.is_some() && proof.iter().any(|step| step.ends_with(&means)), "{proof:#?}");
        let is_plain = |fact| matches!(fact, Fact::Between { .. } | Fact::NotMeans { .. });
        let traces = case.puzzle.clues.iter().filter(|clue| is_plain(clue.fact)).count();
        assert!(proof[..traces].iter().all(|step| step.starts_with("A trace")), "{proof:#?}");
        lies +=
            usize::from(verdict.is_some_and(|it| it.starts_with(name) && it.contains(". But ")));
    }
    assert!(lies > 0);
}
