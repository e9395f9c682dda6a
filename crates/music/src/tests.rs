use vindication_core::games::GameKind;

use super::*;

const PIECES: [&str; 11] = [
    "title",
    "castle",
    "lesser-town",
    "old-town",
    "preserve",
    "hearing",
    "ground",
    "branle",
    "pause",
    "ending",
    "lament",
];

fn loudness(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

fn largest_jump(samples: &[f32]) -> f32 {
    samples.windows(3).map(|three| (three[2] - three[0]).abs()).fold(0.0, f32::max)
}

#[test]
fn a_note_has_its_pitch() {
    for (note, hertz) in [("a4", 440), ("a3", 220), ("c5", 523), ("bb3", 233), ("f#4", 370)] {
        let score = format!("tempo 60\nvoice v recorder 0.5\nsection s\nv {note}:2");
        let passage = NoteData::parse(&score).unwrap().section("s").unwrap();
        let left: Vec<_> = Performance::once(passage).step_by(2).take(RATE as usize).collect();
        let cycles = left.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count();
        assert!(cycles.abs_diff(hertz) <= 1, "{note}: {cycles}");
    }
}

#[test]
fn a_bar_of_the_wrong_length_is_refused() {
    let error = NoteData::parse("bar 4\nvoice v lute 1\nsection s\nv a4:4 | a4:3").err().unwrap();
    assert_eq!(error.to_string(), "bar 2 is not 4 units long, in: v a4:4 | a4:3");
}

#[test]
fn every_piece_lasts_half_a_minute_and_every_game_has_one() {
    for name in PIECES {
        let seconds = piece(name).unwrap().length() / RATE as usize;
        assert!(seconds >= 30, "{name} lasts {seconds} s");
    }
    // The invaders march to their own four notes.
    let silent: Vec<_> =
        GameKind::ALL.iter().map(|game| game.name()).filter(|name| piece(name).is_none()).collect();
    assert!(silent.iter().all(|&name| name == "invaders"), "{silent:?}");
}

#[test]
fn a_loop_joins_without_a_click() {
    let score = "tempo 240\nbar 2\nvoice v viol 0.5\nform s\nsection s\nv a3:1 e3";
    let piece = NoteData::parse(score).unwrap().piece().unwrap();
    let join = 2 * piece.length;
    let samples: Vec<_> = Performance::looped(piece).take(2 * join).collect();
    assert!(loudness(&samples[join - 200..join + 200]) > 0.05, "the last note rings over");
    assert!(largest_jump(&samples[join - 20..join + 20]) <= largest_jump(&samples[..join - 20]));
}

#[test]
fn every_cue_has_an_effect_that_starts_and_ends_at_rest() {
    // Refusing a name makes serde list every cue.
    let listing = serde_json::from_str::<Cue>("\"\"").unwrap_err().to_string();
    let names: Vec<_> = listing.split('`').skip(3).step_by(2).collect();
    assert!(names.len() > 40, "{listing}");
    for name in names {
        let effect = effect(serde_json::from_value(name.into()).unwrap());
        let samples: Vec<_> = effect.unwrap_or_else(|| panic!("no effect for {name}")).collect();
        assert!(loudness(&samples) > 0.01, "{name} is inaudible");
        assert!(
            samples[0].abs() < 0.001 && samples[samples.len() - 1].abs() < 0.001,
            "{name} clicks"
        );
    }
}
