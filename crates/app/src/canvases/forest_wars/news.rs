//! The line above the forest: what has just happened, and what is wanted now.

use vindication_core::bots::Shares;
use vindication_core::games::Seat;
use vindication_core::games::forest_wars::{Move, View};

use super::keys::FILL;
use super::pilot::{self, Task, describe};
use super::{ForestWarsCanvas, panels};
use crate::ui::{Ink, Painter, Rect};

impl ForestWarsCanvas {
    pub(super) fn draw_news(&self, view: &View, painter: &mut Painter, row: Rect) {
        let alarm = Ink::Back.on(Ink::Bad).bold();
        match (self.warning(view, painter), self.closed_in) {
            (Some(warning), _) => painter.centred(row, &format!(" ! {warning} "), alarm),
            (None, Some(_)) if !self.is_leaping => {
                painter.centred(row, &format!(" × {} ", self.news(view, painter)), alarm)
            }
            _ => {
                let pen = panels::ink_of(view.turn).on(Ink::Back).bold();
                painter.centred(row, &format!(" {} ", self.news(view, painter)), pen);
            }
        }
    }

    pub(super) fn warning(&self, view: &View, painter: &Painter) -> Option<String> {
        let (rescues, keys) =
            (pilot::rescues(view, self.doubted?.0), self.keys_of(view, view.turn)?);
        let name = |nth: usize| {
            let key = if painter.is_plain() {
                String::new()
            } else {
                painter.key(keys.powers[nth]) + " "
            };
            key + ["axe", "wait", "leap"][nth]
        };
        let names: Vec<_> = rescues.into_iter().map(name).collect();
        Some(format!("Dead end! {}, or step again.", names.join(", ")))
    }

    pub(super) fn news(&self, view: &View, painter: &Painter) -> String {
        let other = self.name_of(view, view.turn.other());
        let prompt = self.prompt(view, painter);
        match (view.winner, self.closed_in, view.last_move) {
            (Some(Seat::Two), ..) if view.moves_left == Some(0) => "He is still free.".into(),
            (Some(winner), ..) => format!("{}: closed in.", self.name_of(view, winner.other())),
            _ if self.is_leaping => "Leap which way? The same key cancels.".into(),
            _ if let Some(excuse) = self.excuse => excuse.into(),
            _ if let Some(advice) = self.pilots[view.turn].advice => {
                format!("The master would play {}.", describe(advice))
            }
            (_, Some((who, _)), _) => format!("{} lost a life. {prompt}", self.name_of(view, who)),
            (.., Some(Move::Axe)) => format!("{other} felled trees. {prompt}"),
            (.., Some(Move::Wait)) => format!("{other} waited. {prompt}"),
            (.., Some(Move::Leap(_))) => format!("{other} leapt. {prompt}"),
            _ => prompt,
        }
    }

    fn prompt(&self, view: &View, painter: &Painter) -> String {
        let (is_at_hand, is_alone) = (self.keys_of(view, view.turn).is_some(), view.seat.is_some());
        let task = view.seat.and_then(|seat| self.pilots[seat].task);
        match (task, view.moves_left) {
            (Some(Task::Fill), _) => "Filling your ground. Any key stops.".into(),
            (Some(Task::Run(_)), _) => "Running. Any key stops.".into(),
            (Some(Task::Advise), _) => "The master is thinking…".into(),
            _ if !is_at_hand && view.computer.is_some() => "Thinking…".into(),
            (_, Some(1)) => "Close him in with this move.".into(),
            (_, Some(left)) => format!("Close him in within {left} moves."),
            _ if is_at_hand && is_alone && Shares::of(view).is_divided() => {
                format!("Walled apart: {} fills.", painter.key(FILL))
            }
            _ if is_at_hand && is_alone => "Your move.".into(),
            _ => format!("{} to move.", self.name_of(view, view.turn)),
        }
    }
}
