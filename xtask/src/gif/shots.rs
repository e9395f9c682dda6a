//! Chooses which moments of a recording to show.

use std::ops::Range;
use std::time::Duration;

use vindication_core::Command;
use vindication_core::games::GameKind;
use vindication_core::replay::Timeline;

use super::remote::Speed;

enum Subject {
    /// The nth offer of a quest. Early ones give nothing of the mystery away.
    Offer(usize),
    Game(GameKind),
}

const SCRIPT: [Subject; 10] = [
    Subject::Offer(0),
    Subject::Game(GameKind::Minesweeper),
    Subject::Game(GameKind::Prison),
    Subject::Offer(5),
    Subject::Game(GameKind::Invaders),
    Subject::Game(GameKind::Combat),
    Subject::Game(GameKind::Falconry),
    Subject::Offer(10),
    Subject::Game(GameKind::ForestWars),
    Subject::Game(GameKind::Snake),
];

/// At half speed, the viewer shows a page of dialogue for three seconds.
const OFFER_LASTS: Duration = Duration::from_millis(2800);
const GAME_LASTS_MS: u64 = 2400;

pub struct Shot {
    pub subject: String,
    /// Steps into the timeline.
    pub start: usize,
    pub speed: Speed,
    pub lasts: Duration,
}

/// The script's shots, without those that the recording lacks.
pub fn choose(timeline: &mut Timeline) -> Vec<Shot> {
    let mut offers = Vec::new();
    let mut rounds: Vec<(GameKind, Range<usize>)> = Vec::new();
    timeline.seek(0);
    while timeline.step().is_some() {
        let step = timeline.position();
        if let Some((_, Command::Ask { quest })) = timeline.current() {
            offers.push((quest.clone(), step));
        }
        let Some(game) = timeline.play().round().map(|round| round.kind()) else { continue };
        match rounds.last_mut() {
            Some((last, steps)) if *last == game && steps.end == step => steps.end += 1,
            _ => rounds.push((game, step..step + 1)),
        }
    }
    // The last rounds would show how the story ends.
    let finale = timeline.time_of(timeline.steps()) * 9 / 10;
    rounds.retain(|(_, steps)| steps.len() > 1 && timeline.time_of(steps.start) < finale);
    let shoot = |subject: &Subject| match *subject {
        Subject::Offer(nth) => offers.get(nth).map(|(quest, step)| Shot {
            subject: format!("the offer of {quest}"),
            start: *step,
            speed: Speed::Half,
            lasts: OFFER_LASTS,
        }),
        Subject::Game(game) => {
            let rounds = rounds.iter().filter(|(each, _)| *each == game).map(|(_, steps)| steps);
            rounds.max_by_key(|steps| steps.len()).map(|steps| middle_of(game, steps, timeline))
        }
    };
    SCRIPT.iter().filter_map(shoot).collect()
}

fn middle_of(game: GameKind, steps: &Range<usize>, timeline: &Timeline) -> Shot {
    // Nothing moves between a round's beginning and its next step.
    let (begins, ends) = (timeline.time_of(steps.start + 1), timeline.time_of(steps.end - 1));
    let lasts = GAME_LASTS_MS.min(ends - begins);
    Shot {
        subject: game.to_string(),
        start: timeline.position_at(begins.midpoint(ends - lasts)),
        speed: Speed::Normal,
        lasts: Duration::from_millis(lasts),
    }
}

#[cfg(test)]
mod tests {
    use vindication_core::replay::Recording;

    use super::*;

    #[test]
    fn a_round_is_shown_from_its_middle_and_missing_subjects_are_passed_over() {
        let script = r#"{"format": 1, "seed": 7, "game": "invaders"}
            {"do": "tick", "count": 300, "at": 0}"#;
        let mut timeline = Timeline::new(Recording::parse(script, None).unwrap());
        let shots = choose(&mut timeline);
        assert_eq!(shots.iter().map(|shot| &shot.subject).collect::<Vec<_>>(), ["invaders"]);
        assert_eq!(shots[0].lasts, Duration::from_millis(2400));
        assert!((1280..=1320).contains(&timeline.time_of(shots[0].start)));
    }
}
