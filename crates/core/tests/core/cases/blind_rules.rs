//! Ways to guess part of a case's answer without reasoning. The benchmark uses this file too.

use serde_json::Value;

pub struct Guess {
    pub rule: &'static str,
    /// The chance that it is right in this case, with ties drawn by lot.
    pub hit: f64,
    pub chance: f64,
}

/// Guesses the candidate with the highest score, and then the one with the lowest.
fn both_ways(rules: [&'static str; 2], scores: Vec<usize>, answer: usize) -> [Guess; 2] {
    let guess = |rule, best: Option<&usize>| {
        let tied = scores.iter().filter(|&score| Some(score) == best).count() as f64;
        let hit = if Some(&scores[answer]) == best { 1.0 / tied } else { 0.0 };
        Guess { rule, hit, chance: 1.0 / scores.len() as f64 }
    };
    [guess(rules[0], scores.iter().max()), guess(rules[1], scores.iter().min())]
}

/// `answer` holds the positions of the culprit, the hour and the means.
pub fn guesses(case: &Value, [culprit, hour, means]: [usize; 3]) -> Vec<Guess> {
    let list = |key: &str| case[key].as_array().expect("a list");
    let sum = |measure: &dyn Fn(&Value) -> usize| list("clues").iter().map(measure).sum::<usize>();
    let of_suspects = |measure: &dyn Fn(&Value, &Value) -> usize| -> Vec<usize> {
        list("suspects").iter().map(|it| sum(&|clue| measure(clue, &it["id"]))).collect()
    };
    let says = |clue: &Value, id: &Value| usize::from(clue["by"] == *id);
    let names = |clue: &Value, id: &Value| {
        usize::from(clue["fact"]["who"] == *id || clue["fact"]["whom"] == *id)
    };
    let length = |clue: &Value| clue["text"].as_str().map_or(0, str::len);
    let in_room = |it: &Value| sum(&|clue| usize::from(clue["fact"]["room"] == it["room"]));
    // Nobody would guess the first hour, at which the crime cannot be.
    let hours = 1..list("hour_names").len();
    let at_hour = |hour: usize| sum(&|clue| usize::from(clue["fact"]["hour"] == hour));
    let from_middle = |hour: usize| hour.abs_diff(hours.end / 2);
    [
        both_ways(["says most", "says least"], of_suspects(&says), culprit),
        both_ways(
            ["talks longest", "talks shortest"],
            of_suspects(&|c, id| says(c, id) * length(c)),
            culprit,
        ),
        both_ways(["named most", "named least"], of_suspects(&names), culprit),
        both_ways(
            ["named most by others", "named least by others"],
            of_suspects(&|clue, id| names(clue, id) * (1 - says(clue, id))),
            culprit,
        ),
        both_ways(
            ["speaks most of self", "speaks least of self"],
            of_suspects(&|clue, id| names(clue, id) * says(clue, id)),
            culprit,
        ),
        both_ways(
            ["last suspect", "first suspect"],
            (0..list("suspects").len()).collect(),
            culprit,
        ),
        both_ways(["last means", "first means"], (0..list("means").len()).collect(), means),
        both_ways(
            ["means' room named most", "means' room named least"],
            list("means").iter().map(in_room).collect(),
            means,
        ),
        both_ways(["last hour", "earliest hour"], hours.clone().collect(), hour - 1),
        both_ways(
            ["outer hours", "middle hour"],
            hours.clone().map(from_middle).collect(),
            hour - 1,
        ),
        both_ways(
            ["hour named most", "hour named least"],
            hours.clone().map(at_hour).collect(),
            hour - 1,
        ),
    ]
    .into_iter()
    .flatten()
    .collect()
}
