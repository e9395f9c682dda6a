//! The row beneath a game in play: its goal, its ghost, and whether it counts.

use vindication_core::games::Round;

use super::RoundUi;
use crate::input::CONFIRM;
use crate::recorded_play::RecordedPlay;
use crate::ui::{Cut, Ink, Painter, Rect, text};

impl RoundUi {
    pub(super) fn draw_status(&self, recorded: &RecordedPlay, painter: &mut Painter, row: Rect) {
        let round = super::round_of(recorded);
        if round.is_between_stages() {
            let key = if painter.is_plain() { "Now".into() } else { painter.key(CONFIRM) };
            let words = format!("  Cleared! {key} for the next, which is harder.  ");
            painter.forget_targets();
            painter.button(row, CONFIRM);
            return painter.centred(row, &words, Ink::Back.on(Ink::Good).bold());
        }
        let (words, ink) = self.standing(round).unwrap_or((self.goal.clone(), Ink::Dim));
        let rest = painter.text(row.inset(1, 0), &words, ink).cut_left(2).1;
        let Some((arcade, aids)) = recorded.arcade().zip(self.aids.as_ref()) else { return };
        let seed =
            (aids.shows_seed || arcade.is_unranked()).then(|| format!("Seed {}", arcade.seed()));
        let unranked = arcade.is_unranked().then(|| "Unranked".to_owned());
        let both = unranked.iter().chain(&seed).cloned().collect::<Vec<_>>().join(" · ");
        if let Some(note) =
            [both].into_iter().chain(unranked).find(|it| text::width(it) <= rest.width)
        {
            painter.right(rest, &note, Ink::Dim);
        }
    }

    fn standing(&self, round: &Round) -> Option<(String, Ink)> {
        let ghost = self.aids.as_ref()?.ghost.as_ref()?;
        let theirs = ghost.arcade().round().score();
        let lead = i64::from(round.score()) - i64::from(theirs);
        let words = format!("Ghost {theirs} of {}: you are {lead:+}", ghost.final_score);
        Some((words, if lead < 0 { Ink::Bad } else { Ink::Good }))
    }
}
