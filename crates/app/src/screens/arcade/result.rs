//! What is stored and said when a round ends.

use vindication_core::Arcade;
use vindication_core::games::{Medal, Ranking, Round, Status};
use vindication_core::save::{ArcadeNote, Score};

use super::records::{Records, Table, name_of, stars};
use super::{figure, top_five};
use crate::context::Context;
use crate::host::Write;
use crate::recorded_play::RecordedPlay;
use crate::ui::Ink;

/// The score, if it is one to keep: a time counts only for a win.
pub fn score_of(round: &Round) -> Option<u32> {
    let counts = round.kind().ranking() != Ranking::Seconds || round.status() == Status::Won;
    Some(round.score()).filter(|&score| counts && score > 0)
}

/// A few words for the list of replays.
pub fn summary(arcade: &Arcade) -> String {
    let round = arcade.round();
    let is_endless = arcade.game.entry().mode(&arcade.mode).is_some_and(|mode| mode.endless);
    let outcome = match round.status() {
        Status::Won => "won",
        _ if round.is_conceded() => "given up",
        _ if is_endless => "ended",
        _ => "lost",
    };
    let score = score_of(round).map(|score| format!(", {}", figure(arcade.game, score)));
    format!("{outcome}{}", score.unwrap_or_default())
}

/// Ends the recording of a round that is over, and notes how it came out.
pub fn wind_up(recorded: &mut RecordedPlay, records: &mut Records, context: &mut Context) {
    recorded.flush(context);
    context.store(Write::EndRound);
    if let Some(arcade) = recorded.arcade() {
        records.note(ArcadeNote::Ended(summary(arcade)), recorded.recording(), context);
    }
}

pub fn score_line(round: &Round) -> String {
    let label = if round.kind().ranking() == Ranking::Seconds { "Time" } else { "Score" };
    format!(" {label}: {}", figure(round.kind(), round.score()))
}

/// Enters a ranked round's score, and returns the lines that show it in its table.
pub fn enter_score(
    (recorded, round): (&RecordedPlay, &Round),
    table: Table,
    records: &mut Records,
    context: &mut Context,
) -> Vec<(String, Ink)> {
    let (held, mut headline) = (records.medal(table), score_line(round));
    let row = score_of(round).and_then(|points| {
        let mut score = Score::new(context.settings.name(), points, context.today, None);
        // A game with a clock stops it for a pause. In any other, a pause is time to think.
        let millis = match round.ticks() {
            0 => recorded.elapsed(context.now),
            ticks => u64::from(ticks) * 1000 / u64::from(vindication_core::TICKS_PER_SECOND),
        };
        score.millis = millis.try_into().ok();
        let (filed, recording) = ((table.0, table.1.into(), table.2), recorded.recording());
        context.store(Write::Score { table: filed, score: score.clone(), recording });
        records.scores.enter(table, score)
    });
    let earned = score_of(round).and_then(|score| Medal::of(table, score));
    match earned {
        Some(medal) if earned > held => headline += &format!("   A new medal: {}!", name_of(medal)),
        _ if row == Some(0) && records.table(table).len() > 1 => headline += "   A new best!",
        Some(medal) => headline += &format!("   {}", name_of(medal)),
        None => {}
    }
    let mut lines = vec![(headline, Ink::Accent)];
    lines.extend(top_five::lines(table.0, records.table(table), row));
    lines
}

/// Enters the stars of a campaign's stage, and returns the lines that show them.
pub fn enter_stage(
    (recorded, arcade): (&RecordedPlay, &Arcade),
    stage: usize,
    records: &mut Records,
    context: &mut Context,
) -> Vec<(String, Ink)> {
    let (game, mode, round) = (arcade.game, arcade.mode.clone(), arcade.round());
    let before = records.log.stage(game, &mode, stage);
    let rules = game.entry().mode(&mode).and_then(|mode| mode.stars.as_ref());
    let mut lines = vec![(score_line(round), Ink::Accent)];
    if round.status() == Status::Won {
        // Help earns the stage, but neither more stars nor a record.
        let (earned, score) =
            if arcade.is_unranked() { (1, 0) } else { (round.stars(), round.score()) };
        let note = ArcadeNote::Cleared { game, mode, stage, stars: earned, score };
        records.note(note, recorded.recording(), context);
        let record = if score > before.score && before.stars > 0 { "   A new record!" } else { "" };
        lines[0].0 += &format!("   {}{record}", stars(earned));
        let mut further = rules.into_iter().flatten().skip(earned.into());
        let next = further.find(|rule| !rule.is_empty());
        lines.extend(
            next.map(|rule| (format!(" For more stars: {}.", rule.to_lowercase()), Ink::Text)),
        );
    }
    if before.stars > 0 {
        lines.push((format!(" Before: {} {}", stars(before.stars), before.score), Ink::Dim));
    }
    lines
}
