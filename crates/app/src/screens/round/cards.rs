//! Draws a round, and the cards laid over it: countdown, pause and result.

use vindication_core::games::{Round, Status};

use super::{COUNTS, Phase, RoundUi, aids, round_of};
use crate::art::sprite;
use crate::canvases::AnyCanvas;
use crate::input::{ADVISE, CONFIRM, Intent};
use crate::recorded_play::RecordedPlay;
use crate::ui::{Cut, Grain, Ink, Millis, Painter, Pixels, Rect, Row, chrome, scatter, text};

/// What the player wants after a result.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum After {
    Again,
    /// Back to the briefing.
    Change,
    Leave,
    /// The next stage of a campaign.
    Next,
    SameBoard,
    Review,
}

#[derive(Debug, Default)]
pub struct Outcome {
    pub lines: Vec<(String, Ink)>,
    pub rows: Vec<Row<After>>,
}

/// Draws a game under its heading, leaving the last row free.
pub fn draw_round(
    canvas: &dyn AnyCanvas,
    round: &Round,
    title: &str,
    painter: &mut Painter,
    area: Rect,
) {
    let room = area.width.saturating_sub(text::width(title) + 4);
    let run = round.run().map(|run| format!("Stage {} · Score {}", run.cleared + 1, round.score()));
    let below = chrome::heading(painter, area, title, &run.unwrap_or(buffs_within(room, round)));
    canvas.draw(round, painter, below.cut_bottom(1).0);
}

/// What the buffs do, with the stats that give them if there is room.
fn buffs_within(columns: u16, round: &Round) -> String {
    let effects = round.effects().iter();
    let (full, short): (Vec<_>, Vec<_>) =
        effects.map(|(stat, effect)| (format!("{stat}: {effect}"), effect.as_str())).unzip();
    Some(full.join(" · ")).filter(|full| text::width(full) <= columns).unwrap_or(short.join(" · "))
}

impl RoundUi {
    pub fn draw(&self, recorded: &RecordedPlay, painter: &mut Painter, area: Rect) {
        let round = round_of(recorded);
        match &self.solution {
            Some(solution) => {
                draw_round(&*solution.canvas, &solution.round, "The solution", painter, area)
            }
            None => draw_round(&*self.canvas, round, &self.title, painter, area),
        }
        match self.phase {
            Phase::Countdown { counted, .. } => {
                draw_count(painter, area, COUNTS - counted);
            }
            Phase::Playing { .. } => {
                self.draw_status(recorded, painter, area.cut_bottom(1).1);
                for control in self.controls.iter().filter(
                    |it| matches!(it.actions, &[only] if only == ADVISE || aids::is_undo(only)),
                ) {
                    painter.word(control.label, vec![Intent::Act(control.actions[0])]);
                }
            }
            Phase::Paused => {
                painter.fade(area.cut_top(1).1);
                let title =
                    if self.is_too_quick { "This game runs in real time." } else { "Paused" };
                let inside = painter.dialog(area.middle(30, 7), title);
                painter.menu(inside.inset(0, 1), &self.pause_rows(recorded), self.cursor);
            }
            Phase::Over { since, card_at, .. } => {
                self.draw_result(round, (since, card_at), painter, area)
            }
        }
    }

    pub fn retouch(
        &self,
        from: usize,
        recorded: &RecordedPlay,
        painter: &mut Painter,
    ) -> Option<()> {
        self.canvas.retouch(round_of(recorded), from, painter)
    }

    fn draw_result(
        &self,
        round: &Round,
        (since, card_at): (Millis, Millis),
        painter: &mut Painter,
        area: Rect,
    ) {
        let won = round.status() == Status::Won;
        let plain = match round.run() {
            Some(run) => format!("{} cleared", run.cleared + u16::from(round.is_between_stages())),
            None if self.solution.is_some() => "Given up".into(),
            None if round.is_fine() && !self.is_endless => "A fine win".into(),
            None => if won { "Won" } else { "Lost" }.into(),
        };
        let verdict = self.canvas.verdict(round).unwrap_or(plain);
        if painter.is_plain() {
            painter.withdraw_offers();
            painter.speaker("");
            painter.state(&format!("{verdict}."));
            self.outcome.lines.iter().for_each(|(line, _)| painter.state(line));
            painter.unlisted_word("", vec![Intent::Act(super::PEEK)]);
            return painter.menu(area, &self.outcome.rows, self.cursor);
        }
        // Every endless round ends in a loss, which is nothing to be scolded for.
        let ink =
            [[Ink::Bad, Ink::Accent][usize::from(self.is_endless)], Ink::Good][usize::from(won)];
        let pen = Ink::Back.on(ink).bold();
        painter.forget_targets();
        painter.centred(area.cut_bottom(1).1, &format!("  {verdict}  "), pen);
        if won {
            sparks(painter, area, since);
        }
        if self.hides_result {
            let words = format!("  {verdict}. {} for the result.  ", painter.key(CONFIRM));
            painter.centred(area.cut_bottom(1).1, &words, pen);
            return painter.button(area, CONFIRM);
        }
        if painter.now < card_at {
            return painter.wake_at(card_at);
        }
        let (lines, rows) = (&self.outcome.lines, &self.outcome.rows);
        let said: u16 = lines.iter().map(|(line, _)| text::height(line, 50)).sum();
        let height = said.max(rows.len() as u16 + 2).max(4) + 2;
        let is_low = self.solution.is_none() && self.canvas.ends_low(round);
        let banner = banner_width(painter, &verdict).filter(|&it| 80 + it <= area.width);
        let strip = if is_low { area.cut_top(height).0 } else { area.cut_bottom(height).1 };
        let card = strip.middle(80 + banner.unwrap_or(0), height);
        let (sign, inside) = painter.dialog(card, "").cut_left(banner.unwrap_or(0));
        if banner.is_some() {
            draw_banner(painter, sign, &verdict, ink);
        }
        let (choices, mut rest) = inside.cut_left(26);
        let headline = choices.cut_right(2).0.row(0);
        painter.fill(headline, ink);
        painter.centred(headline, &verdict, pen);
        painter.menu(choices.cut_right(2).0.cut_top(2).1, rows, self.cursor);
        for (line, ink) in lines {
            rest = painter.wrapped(rest, line, *ink);
        }
    }
}

fn draw_count(painter: &mut Painter, area: Rect, count: Millis) {
    let (inside, count) = (painter.panel(area.middle(13, 7), "Ready", true), count.to_string());
    if painter.look.ascii {
        return painter.centred(inside.middle(u16::MAX, 1), &count, Ink::Accent.bold());
    }
    let mut pixels = Pixels::new(inside, Grain::Halves, painter.colour(Ink::Back));
    pixels.stamp_with(sprite("capitals", &count), 2, 2, 1, |_| painter.colour(Ink::Accent));
    painter.pixels(inside, &pixels);
}

/// The columns that the verdict takes in tall capitals, if it can be written in them.
fn banner_width(painter: &Painter, verdict: &str) -> Option<u16> {
    let is_writable = verdict.chars().all(|it| it == ' ' || it.is_ascii_alphanumeric());
    (is_writable && !painter.look.ascii).then(|| 6 * text::width(verdict) + 5)
}

fn draw_banner(painter: &mut Painter, area: Rect, verdict: &str, ink: Ink) {
    let mut pixels = Pixels::new(area, Grain::Halves, painter.colour(Ink::Back));
    let (top, colour) = ((pixels.height - 6) / 2, painter.colour(ink));
    for (nth, letter) in (0..).zip(verdict.to_uppercase().chars()).filter(|it| it.1 != ' ') {
        let capital = sprite("capitals", &letter.to_string());
        pixels.stamp_with(capital, 2 + 6 * nth, top, 1, |_| colour);
    }
    painter.pixels(area, &pixels);
}

/// A short burst of sparks from the middle of `area`, for a moment of triumph.
pub fn sparks(painter: &mut Painter, area: Rect, since: Millis) {
    let Some(flown) = painter.animate(Some(since), 1100) else { return };
    for spark in 0..48 {
        let chance = |salt: u32| (scatter(spark * 2 + salt) % 1000) as f32 / 1000.0;
        let (angle, reach) = (chance(0) * std::f32::consts::TAU, 0.15 + 0.4 * chance(1));
        let out = reach * (1.0 - (1.0 - flown).powi(2));
        let x = (0.5 + angle.cos() * out) * f32::from(area.width);
        let y = (0.4 + angle.sin() * out + 0.25 * flown * flown) * f32::from(area.height);
        let glyph = ["*", "+", "·"][(flown * 2.0 + chance(1)) as usize % 3];
        let ink = [Ink::Accent, Ink::Good, Ink::Cool][spark as usize % 3];
        painter.text(area.part(x as u16, y as u16, 1, 1), glyph, ink.bold());
    }
}
