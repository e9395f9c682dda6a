//! Generated cases: how long they take to make, and whether they are fair.

#[path = "../../../crates/core/tests/core/cases/blind_rules.rs"]
mod blind_rules;
#[path = "../../../crates/core/tests/core/cases/second_opinion.rs"]
mod second_opinion;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use second_opinion::Judge;
use vindication_core::cases::{Code, Request};
use vindication_core::games::Difficulty;
use vindication_core::world::World;

const MOST_MS: f64 = 100.0;
const MOST_POINTS_OVER_CHANCE: f64 = 10.0;

/// Fails if any case is unfair or any target is missed.
pub fn run(cases: u64) -> anyhow::Result<()> {
    let each = cases.div_ceil(3);
    anyhow::ensure!(each > 0, "this needs at least one case");
    println!("{each} cases of each difficulty, each with one answer by a SAT solver\n");
    println!(
        "| Difficulty | Median | 99th percentile | Slowest | Two suspects until late | Best blind rule |"
    );
    println!("|---|---|---|---|---|---|");
    let (world, mut misses) = (Arc::new(World::built_in()), Vec::new());
    for difficulty in Difficulty::ALL {
        let (mut times, mut leads, mut late) = (Vec::new(), BTreeMap::new(), 0.0);
        for code in (0..each).map(|seed| Code::new(difficulty, seed)) {
            let began = Instant::now();
            let case = Request::for_code(Arc::clone(&world), code)?.generate();
            times.push(began.elapsed().as_secs_f64() * 1000.0);
            let json = case.to_json();
            let mut judge = Judge::new(&json);
            misses.extend(judge.fault().map(|fault| format!("{code}: {fault}")));
            let [early, ..] = judge.possible(|at| !case.puzzle.clues[at].held_back);
            late += f64::from(early.len() > 1) * 100.0 / each as f64;
            for guess in blind_rules::guesses(&json, judge.answer()) {
                *leads.entry(guess.rule).or_insert(0.0) +=
                    (guess.hit - guess.chance) * 100.0 / each as f64;
            }
        }
        times.sort_by(f64::total_cmp);
        let [median, p99, slowest] =
            [50, 99, 100].map(|share| times[(times.len() * share).div_ceil(100) - 1]);
        let (rule, lead) = leads.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        println!(
            "| {difficulty} | {median:.1} ms | {p99:.1} ms | {slowest:.1} ms | {late:.1}% | {rule}, {lead:+.1} points |"
        );
        misses.extend((p99 > MOST_MS).then(|| format!("{difficulty} is too slow")));
        misses
            .extend((lead > MOST_POINTS_OVER_CHANCE).then(|| format!("{difficulty}: {rule} wins")));
    }
    anyhow::ensure!(misses.is_empty(), "{} missed:\n{}", misses.len(), misses.join("\n"));
    Ok(())
}
