//! How each game looks and is steered. What surrounds them is in `screens::round`.

mod backdrop;
mod board;
mod cipher;
mod combat;
mod falconry;
pub mod forest_wars;
mod hangman;
pub mod invaders;
mod lockpick;
mod memory;
mod minesweeper;
mod prison;
mod snake;
mod spoken;
#[cfg(test)]
mod tests;

pub use forest_wars::ForestWarsCanvas;
use serde_json::Value;
use vindication_core::Cue;
use vindication_core::games::{Game, GameKind, Round};

use crate::context::Context;
use crate::host::Answer;
use crate::input::{Control, Intent, Typing};
use crate::ui::{Millis, Painter, Rect, Rgb};

/// The columns and rows that a canvas can count on.
pub const LEAST_SIZE: (u16, u16) = (80, 21);

/// The colour of a recorded round that is being raced.
const GHOST: Rgb = Rgb::hex(0x8894b8);

pub type ViewOf<'a, C> = <<C as Canvas>::Game as Game>::View<'a>;
pub type MoveOf<C> = <<C as Canvas>::Game as Game>::Move;

/// A canvas holds only what is not game state: a cursor, a half-typed word, when an animation
/// began. A fresh one must draw any view, as it does after a load or a seek.
pub trait Canvas: Default + Send + 'static {
    type Game: Game;

    /// `RoundUi` adds pausing and help.
    const CONTROLS: &'static [Control];
    const TYPING: Typing = Typing::None;
    /// The turns or ticks that a bot plays for the arcade's preview.
    const PREVIEW_STEPS: u32 = 3;

    /// Those of `CONTROLS` that apply to this round.
    fn controls(&self, _view: &ViewOf<Self>) -> &'static [Control] {
        Self::CONTROLS
    }

    /// Whether it answers [`ADVISE`](crate::input::ADVISE), where that is allowed.
    fn gives_advice(_view: &ViewOf<Self>) -> bool {
        false
    }

    /// The move that an intent makes, if any. `RoundUi` shows why a move is refused.
    fn react(
        &mut self,
        view: &ViewOf<Self>,
        intent: &Intent,
        context: &Context,
    ) -> Option<MoveOf<Self>>;

    /// A move that the player has left to the canvas. Asked for after every key, move and answer.
    fn act_alone(&mut self, _round: &Round, _context: &mut Context) -> Option<MoveOf<Self>> {
        None
    }

    fn receive(&mut self, _answer: &mut Answer) {}

    /// The score to beat, for a game that shows it.
    fn set_best(&mut self, _score: u32) {}

    /// How a recorded round that is being raced now stands; `None` once it is over.
    fn set_ghost(&mut self, _ghost: Option<&ViewOf<Self>>) {}

    /// Whether what ended the round is in the lower half, which the result must then not cover.
    fn ends_low(_view: &ViewOf<Self>) -> bool {
        false
    }

    /// Called after each move and each run of ticks, in replays too: the place to start animations.
    fn observe(&mut self, _view: &ViewOf<Self>, _cues: &[Cue], _now: Millis) {}

    /// For a game with a clock: the ticks that may pass before the picture needs drawing again.
    /// `None` stops the clock.
    fn ticks_to_next_frame(_view: &ViewOf<Self>) -> Option<u32> {
        Some(2)
    }

    /// A move that lets go of whatever is held, made when the game is paused.
    fn let_go(&mut self, _view: &ViewOf<Self>) -> Option<MoveOf<Self>> {
        None
    }

    /// The headline of the result, where "Won" or "Lost" would not do.
    fn verdict(_view: &ViewOf<Self>) -> Option<String> {
        None
    }

    /// `area` is at least [`LEAST_SIZE`].
    fn draw(&self, view: &ViewOf<Self>, painter: &mut Painter, area: Rect);

    /// For a game whose arrow keys move only a cursor: a number for where that is.
    fn cursor_place(&self, _view: &ViewOf<Self>) -> Option<usize> {
        None
    }

    /// Draws over the last frame what has changed since the cursor was on `from`, the clock too.
    fn retouch(&self, _view: &ViewOf<Self>, _from: usize, _painter: &mut Painter) -> Option<()> {
        None
    }

    /// The game's picture without its panes, for the arcade. `area` is at least 60 by 20.
    fn preview(&self, view: &ViewOf<Self>, painter: &mut Painter, area: Rect) {
        painter.cropped(area, LEAST_SIZE, |painter, whole| self.draw(view, painter, whole));
    }
}

pub fn canvas_for(game: GameKind) -> Box<dyn AnyCanvas> {
    fn boxed<C: Canvas>() -> Box<dyn AnyCanvas> {
        Box::new(C::default())
    }
    match game {
        GameKind::Minesweeper => boxed::<minesweeper::MinesweeperCanvas>(),
        GameKind::Memory => boxed::<memory::MemoryCanvas>(),
        GameKind::Prison => boxed::<prison::PrisonCanvas>(),
        GameKind::Lockpick => boxed::<lockpick::LockpickCanvas>(),
        GameKind::Combat => boxed::<combat::CombatCanvas>(),
        GameKind::Falconry => boxed::<falconry::FalconryCanvas>(),
        GameKind::Hangman => boxed::<hangman::HangmanCanvas>(),
        GameKind::Snake => boxed::<snake::SnakeCanvas>(),
        GameKind::ForestWars => boxed::<ForestWarsCanvas>(),
        GameKind::Invaders => boxed::<invaders::InvadersCanvas>(),
        GameKind::Cipher => boxed::<cipher::CipherCanvas>(),
        // `GameKind` may grow outside this crate; a test gives each game its turn here.
        _ => unreachable!("{game} has no canvas"),
    }
}

/// A [`Canvas`] for the code that does not know which game it is.
pub trait AnyCanvas: Send {
    fn controls(&self) -> &'static [Control];
    fn controls_in(&self, round: &Round) -> &'static [Control];
    fn gives_advice(&self, round: &Round) -> bool;
    fn act_alone(&mut self, round: &Round, context: &mut Context) -> Option<Value>;
    fn receive(&mut self, answer: &mut Answer);
    fn set_best(&mut self, score: u32);
    fn set_ghost(&mut self, ghost: Option<&Round>);
    fn ends_low(&self, round: &Round) -> bool;
    fn typing(&self) -> Typing;
    fn preview_steps(&self) -> u32;
    fn preview(&self, round: &Round, painter: &mut Painter, area: Rect);
    fn react(&mut self, round: &Round, intent: &Intent, context: &Context) -> Option<Value>;
    fn observe(&mut self, round: &Round, cues: &[Cue], now: Millis);
    fn ticks_to_next_frame(&self, round: &Round) -> Option<u32>;
    fn let_go(&mut self, round: &Round) -> Option<Value>;
    fn verdict(&self, round: &Round) -> Option<String>;
    fn draw(&self, round: &Round, painter: &mut Painter, area: Rect);
    fn cursor_place(&self, round: &Round) -> Option<usize>;
    fn retouch(&self, round: &Round, from: usize, painter: &mut Painter) -> Option<()>;
}

impl<C: Canvas> AnyCanvas for C {
    fn controls(&self) -> &'static [Control] {
        C::CONTROLS
    }

    fn controls_in(&self, round: &Round) -> &'static [Control] {
        round.view::<C::Game>().map_or(C::CONTROLS, |view| Canvas::controls(self, &view))
    }

    fn gives_advice(&self, round: &Round) -> bool {
        round.view::<C::Game>().is_some_and(|view| <C as Canvas>::gives_advice(&view))
    }

    fn act_alone(&mut self, round: &Round, context: &mut Context) -> Option<Value> {
        serde_json::to_value(Canvas::act_alone(self, round, context)?).ok()
    }

    fn receive(&mut self, answer: &mut Answer) {
        Canvas::receive(self, answer);
    }

    fn set_best(&mut self, score: u32) {
        Canvas::set_best(self, score);
    }

    fn set_ghost(&mut self, ghost: Option<&Round>) {
        Canvas::set_ghost(self, ghost.and_then(Round::view::<C::Game>).as_ref());
    }

    fn ends_low(&self, round: &Round) -> bool {
        round.view::<C::Game>().is_some_and(|view| <C as Canvas>::ends_low(&view))
    }

    fn typing(&self) -> Typing {
        C::TYPING
    }

    fn preview_steps(&self) -> u32 {
        C::PREVIEW_STEPS
    }

    fn preview(&self, round: &Round, painter: &mut Painter, area: Rect) {
        if let Some(view) = round.view::<C::Game>().filter(|_| !painter.is_plain()) {
            Canvas::preview(self, &view, painter, area);
        }
    }

    fn react(&mut self, round: &Round, intent: &Intent, context: &Context) -> Option<Value> {
        if let Intent::Words(line) = intent {
            return spoken::read(round, line);
        }
        serde_json::to_value(Canvas::react(self, &round.view::<C::Game>()?, intent, context)?).ok()
    }

    fn observe(&mut self, round: &Round, cues: &[Cue], now: Millis) {
        if let Some(view) = round.view::<C::Game>() {
            Canvas::observe(self, &view, cues, now);
        }
    }

    fn ticks_to_next_frame(&self, round: &Round) -> Option<u32> {
        <C as Canvas>::ticks_to_next_frame(&round.view::<C::Game>()?)
    }

    fn let_go(&mut self, round: &Round) -> Option<Value> {
        serde_json::to_value(Canvas::let_go(self, &round.view::<C::Game>()?)?).ok()
    }

    fn verdict(&self, round: &Round) -> Option<String> {
        <C as Canvas>::verdict(&round.view::<C::Game>()?)
    }

    fn draw(&self, round: &Round, painter: &mut Painter, area: Rect) {
        if painter.is_plain() && round.kind() != GameKind::ForestWars {
            spoken::tell(round, painter);
        } else if let Some(view) = round.view::<C::Game>() {
            Canvas::draw(self, &view, painter, area);
        }
    }

    fn cursor_place(&self, round: &Round) -> Option<usize> {
        Canvas::cursor_place(self, &round.view::<C::Game>()?)
    }

    fn retouch(&self, round: &Round, from: usize, painter: &mut Painter) -> Option<()> {
        Canvas::retouch(self, &round.view::<C::Game>()?, from, painter)
    }
}
