//! The board, the clocks and the verdict of a match, as the server last told them.

use vindication_core::Cue;
use vindication_core::games::Seat;
use vindication_core::games::forest_wars::ForestWars;

use crate::canvases::{Canvas, ForestWarsCanvas};
use crate::context::Context;
use crate::host::Answer;
use crate::host::online::{MatchAct, MatchEnd, MatchState};
use crate::input::{Action, Control, Intent};
use crate::ui::{Cut, Ink, Millis, Painter, Rect, text};

pub const CLAIM: Action = Action::new("claim-the-win", "c");
/// A clock with less than this is shown as a warning.
const SHORT_OF_TIME: Millis = 30_000;

pub struct MatchView {
    pub state: MatchState,
    /// When `state` came; its times count down from then.
    heard_at: Millis,
    pub ended_at: Option<Millis>,
    canvas: ForestWarsCanvas,
    /// The number of the move that the canvas last made by itself, which it must not make twice.
    acted_at: Option<usize>,
}

impl MatchView {
    pub fn new(state: &MatchState) -> Self {
        let canvas = ForestWarsCanvas::between(state.players.clone().map(|player| player.name));
        Self { state: state.clone(), heard_at: 0, ended_at: None, canvas, acted_at: None }
    }

    pub fn update(&mut self, state: MatchState, context: &mut Context) {
        let has_moved = state.moves != self.state.moves;
        if let Some(view) = state.round.view_for::<ForestWars>(state.seat).filter(|_| has_moved) {
            self.canvas.observe(&view, &state.cues, context.now);
            for &cue in &state.cues {
                context.sound(cue);
            }
        }
        if let (None, Some(result), Some(seat)) = (self.state.result, state.result, state.seat) {
            context.sound(if result.winner == Some(seat) { Cue::Win } else { Cue::Loss });
        }
        self.ended_at = self.ended_at.or(state.result.map(|_| context.now));
        (self.state, self.heard_at) = (state, context.now);
    }

    pub fn opponent(&self) -> Option<&str> {
        Some(&self.state.players[self.state.seat?.other()].name)
    }

    /// A tally of this player's wins and the other's, once this match is counted.
    pub fn added_to(&self, mut tally: [u32; 2]) -> [u32; 2] {
        if let Some((winner, seat)) =
            self.state.result.and_then(|it| it.winner).zip(self.state.seat)
        {
            tally[usize::from(winner != seat)] += 1;
        }
        tally
    }

    pub fn controls(&self) -> &'static [Control] {
        self.state.round.view::<ForestWars>().map_or(&[], |view| self.canvas.controls(&view))
    }

    pub fn react(&mut self, intent: &Intent, context: &mut Context) -> Option<MatchAct> {
        let view = self.state.round.view_for::<ForestWars>(Some(self.state.seat?))?;
        let action = self.canvas.react(&view, intent, context);
        action.map(|it| MatchAct::Move(serde_json::json!(it))).or_else(|| self.act_alone(context))
    }

    /// The next move of a fill or a run.
    pub fn act_alone(&mut self, context: &mut Context) -> Option<MatchAct> {
        let moves = Some(self.state.moves as usize);
        if self.state.result.is_some() || self.acted_at == moves {
            return None;
        }
        let action = self.canvas.act_alone(&self.state.round, context)?;
        self.acted_at = moves;
        Some(MatchAct::Move(serde_json::json!(action)))
    }

    pub fn receive(&mut self, answer: &mut Answer) {
        self.canvas.receive(answer);
    }

    /// What is left of a time that the server told.
    fn left_of(&self, told: u64, now: Millis) -> Millis {
        told.saturating_sub(now - self.heard_at)
    }

    pub fn can_claim(&self, now: Millis) -> bool {
        let wait = self.state.seat.and_then(|seat| self.state.claim_in[seat.other()]);
        wait.is_some_and(|wait| self.left_of(wait, now) == 0)
    }

    /// Counts down in whole seconds, and asks for the frame in which that changes.
    fn seconds_left(&self, told: u64, painter: &mut Painter) -> u64 {
        let left = self.left_of(told, painter.now);
        if left > 0 {
            painter.wake_at(painter.now + (left - 1) % 1000 + 1);
        }
        left.div_ceil(1000)
    }

    pub fn draw(&self, painter: &mut Painter, area: Rect) {
        let (heading, rest) = area.cut_top(1);
        let (board, status) = rest.cut_bottom(1);
        let (first, second) = heading.inset(1, 0).cut_left(area.width / 2);
        for (seat, row) in Seat::BOTH.into_iter().zip([first, second]) {
            self.draw_player(seat, painter, row);
        }
        if let Some(view) = self.state.round.view_for::<ForestWars>(self.state.seat) {
            let canvas = &self.canvas;
            canvas.draw_match(&view, self.state.result.is_some(), painter, board);
        }
        self.draw_absence(painter, status.inset(1, 0));
    }

    fn draw_player(&self, seat: Seat, painter: &mut Painter, row: Rect) {
        let (player, told) = (&self.state.players[seat], self.state.clocks[seat]);
        let is_running = self.state.running == Some(seat);
        let seconds =
            if is_running { self.seconds_left(told, painter) } else { told.div_ceil(1000) };
        if painter.is_plain() {
            painter.state(&format!("{}, {}.", player.name, player.figure()));
            let is_short = seconds * 1000 < SHORT_OF_TIME && self.state.result.is_none();
            painter.state(&if is_short {
                format!("{} is short of time.", player.name)
            } else {
                String::new()
            });
            return painter.answer("clock", &format!("{}: {}.", player.name, text::clock(seconds)));
        }
        let ink =
            if seconds * 1000 < SHORT_OF_TIME { Ink::Bad } else { [Ink::Good, Ink::Accent][seat] };
        let pen = if is_running { Ink::Back.on(ink) } else { ink.into() }.bold();
        let rest = painter.text(row, &format!(" {} ", text::clock(seconds)), pen);
        let rest = painter.text(rest, &format!(" {} ", player.name), Ink::Text.bold());
        painter.text(rest, &player.figure(), Ink::Dim);
    }

    fn draw_absence(&self, painter: &mut Painter, row: Rect) {
        let gone = Seat::BOTH.into_iter().find_map(|seat| Some((seat, self.state.claim_in[seat]?)));
        let Some((seat, wait)) = gone.filter(|_| self.state.result.is_none()) else {
            let is_rated = self.state.players.iter().all(|player| player.rating.is_some());
            let role = if self.state.seat.is_some() { "" } else { "Watching. " };
            let kind = if is_rated { "Rated" } else { "Unrated" };
            let words = match painter.is_plain() {
                true => format!("{role}{kind} match. Clock tells the time left."),
                false => format!("{role}{kind} match, move {}.", self.state.moves + 1),
            };
            painter.text(row, &words, Ink::Dim);
            return;
        };
        let words = match (self.seconds_left(wait, painter), self.state.seat) {
            (_, None) => String::new(),
            (0, _) if painter.is_plain() => " Claim takes the win, or wait on.".into(),
            _ if painter.is_plain() => " Soon you may claim the win.".into(),
            (0, _) => format!(" Press {} to claim the win, or wait on.", painter.key(CLAIM)),
            (seconds, _) => format!(" You may claim the win in {seconds} s."),
        };
        painter.text(
            row,
            &format!("{} has gone.{words}", self.state.players[seat].name),
            Ink::Bad.bold(),
        );
        painter.button(row, CLAIM);
        painter.unlisted_word("claim", vec![Intent::Act(CLAIM)]);
    }

    /// `None` until the match is over.
    pub fn verdict(&self) -> Option<Vec<(String, Ink)>> {
        let (result, players) = (self.state.result?, &self.state.players);
        let Some(winner) = result.winner else {
            return Some(vec![("Both players left, so nobody wins.".into(), Ink::Text)]);
        };
        let headline = match self.state.seat {
            Some(seat) if seat == winner => ("You win.".into(), Ink::Good),
            Some(_) => (format!("You lose. {} wins.", players[winner].name), Ink::Bad),
            None => (format!("{} wins.", players[winner].name), Ink::Accent),
        };
        let how = match result.end {
            MatchEnd::ClosedIn => "was closed in",
            MatchEnd::Resigned => "resigned",
            MatchEnd::OutOfTime => "ran out of time",
            MatchEnd::Left => "left the match",
        };
        let mut lines =
            vec![headline, (format!("{} {how}.", players[winner.other()].name), Ink::Text)];
        for (player, change) in players.iter().zip(result.changes.into_iter().flatten()) {
            let rating = player.rating.unwrap_or_default() + change;
            lines.push((format!("{}: {rating} ({change:+})", player.name), Ink::Cool));
        }
        Some(lines)
    }
}
