//! A sample of what `cargo xtask bench cases` checks of ten thousand.

use std::collections::BTreeMap;

use serde_json::json;
use vindication_core::games::Difficulty;

use super::second_opinion::Judge;
use super::{blind_rules, case};

#[test]
fn a_sat_solver_finds_one_answer_one_contradiction_and_no_deciding_clue() {
    for (difficulty, cases) in Difficulty::ALL.into_iter().zip([12, 6, 3]) {
        for seed in 0..cases {
            let json = case(difficulty, seed).to_json();
            assert_eq!(Judge::new(&json).fault(), None, "{}", json["code"]);
        }
    }
}

#[test]
fn the_second_opinion_objects_to_a_case_that_has_lost_its_traces_or_its_answer() {
    let sound = case(Difficulty::Easy, 1).to_json();
    let (mut thin, mut wrong) = (sound.clone(), sound);
    thin["clues"].as_array_mut().unwrap().truncate(2);
    wrong["answer"]["hour"] = json!(0);
    for json in [thin, wrong] {
        assert_eq!(Judge::new(&json).fault(), Some("its answer is not the only one"));
    }
}

#[test]
fn no_blind_rule_comes_near_to_solving_easy_cases() {
    const CASES: u64 = 80;
    let mut leads = BTreeMap::new();
    for seed in 0..CASES {
        let json = case(Difficulty::Easy, seed).to_json();
        for guess in blind_rules::guesses(&json, Judge::new(&json).answer()) {
            *leads.entry(guess.rule).or_insert(0.0) += (guess.hit - guess.chance) / CASES as f64;
        }
    }
    // So few cases leave about five points of noise.
    assert!(leads.values().all(|&lead| lead < 0.2), "{leads:#?}");
    assert!(leads["says least"].abs() < 1e-9, "everyone says as much as everyone else");
}

/// If this fails, a code that a player has shared now names another case. Undo the change, or make
/// it under a new revision.
#[test]
fn a_code_names_the_same_case_for_good() {
    let digest = |text: String| {
        text.bytes().fold(0u32, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into()))
    };
    let pinned = Difficulty::ALL.map(|difficulty| {
        let json = case(difficulty, 1611).to_json();
        let facts =
            json["clues"].as_array().unwrap().iter().map(|clue| [&clue["by"], &clue["fact"]]);
        let all = json!([json["title"], json["doors"], json["answer"], Vec::from_iter(facts)]);
        format!("{} {:08x}", json["code"].as_str().unwrap(), digest(all.to_string()))
    });
    assert_eq!(pinned, ["E1-1JB8 868b4296", "N1-1JBV d1e2830c", "H1-1JBF b638d4fe"]);
}
