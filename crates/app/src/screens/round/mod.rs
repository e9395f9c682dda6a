//! What surrounds every game, in a quest and in the arcade: briefing, countdown, pause and result.

mod briefing;
mod cards;

pub use briefing::Briefing;
pub use cards::{After, Outcome, draw_round, sparks};
use serde_json::Value;
use vindication_core::bots::{Bot, Skill};
use vindication_core::games::{GameKind, Pace, Round, Status};
use vindication_core::{Command, Cue, Event, TICKS_PER_SECOND};

use crate::canvases::{AnyCanvas, canvas_for};
use crate::context::Context;
use crate::host::{Answer, Ticket};
use crate::input::{BACK, CONFIRM, Control, Guide, Intent, PAUSE, RESUME};
use crate::recorded_play::RecordedPlay;
use crate::ui::{Cursor, Millis, Row};

const COUNT_LASTS: Millis = 400;
const COUNTS: Millis = 3;
/// How long the final board shows before the card with the result.
const RESULT_WAITS: Millis = 700;
/// Keys that follow the end of a game, or each other, this closely are left over from it.
const LEFTOVER_GAP: Millis = 200;
/// After a longer stall, as when the machine slept, the game pauses instead of racing.
const LONGEST_STALL: Millis = 3000;

pub const PAUSED: &[Control] =
    &[Control::CHOOSE, Control::CONFIRM, Control::new(&[RESUME], "resume"), Control::BACK];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Phase {
    Countdown {
        since: Millis,
        counted: Millis,
    },
    /// `ticks` have been given to the round since the time `origin`.
    Playing {
        origin: Millis,
        ticks: u64,
    },
    Paused,
    Over {
        since: Millis,
        /// When the card with the result appears.
        card_at: Millis,
        /// Until then, keys are taken for leftovers from the game.
        ignores_until: Millis,
    },
}

#[derive(Clone, Copy)]
enum PauseChoice {
    Resume,
    GiveUp,
    Quit,
}

/// One round, from its first tick to its result.
pub struct RoundUi {
    game: GameKind,
    title: String,
    canvas: Box<dyn AnyCanvas>,
    phase: Phase,
    cursor: Cursor,
    /// The computer's move, while it is being found.
    thinking: Option<Ticket<Option<Value>>>,
    /// What the last command of the round caused, until the screen around it takes it.
    closing_events: Option<Vec<Event>>,
    /// What the screen around it has to say of the result.
    pub outcome: Outcome,
}

/// The controls of a game in play.
pub fn controls_of(game: GameKind) -> Vec<Control> {
    const PAUSING: Control = Control::new(&[PAUSE], "pause");
    const LEAVING: Control = Control::new(&[BACK], "menu");
    let own = canvas_for(game).controls().iter().copied();
    own.chain((game.pace() != Pace::Turns).then_some(PAUSING)).chain([LEAVING]).collect()
}

fn round_of(recorded: &RecordedPlay) -> &Round {
    recorded.play().round().expect("this lasts only as long as its round")
}

fn pause_rows() -> [Row<PauseChoice>; 3] {
    [
        Row::new(PauseChoice::Resume, "Resume"),
        Row::new(PauseChoice::GiveUp, "Give up this round"),
        Row::new(PauseChoice::Quit, "Quit the program"),
    ]
}

impl RoundUi {
    /// Around a round that has just begun.
    pub fn begin(title: String, recorded: &RecordedPlay, context: &mut Context) -> Self {
        let mut ui = Self::resume(title, recorded, context);
        if ui.game.pace() == Pace::RealTime {
            ui.phase = Phase::Countdown { since: context.now, counted: 0 };
            context.sound(Cue::Countdown);
        }
        ui
    }

    /// Around a round from a save. One in real time waits, paused.
    pub fn resume(title: String, recorded: &RecordedPlay, context: &mut Context) -> Self {
        let game = round_of(recorded).kind();
        let mut ui = Self {
            game,
            title,
            canvas: canvas_for(game),
            phase: Phase::Paused,
            cursor: Cursor(0),
            thinking: None,
            closing_events: None,
            outcome: Outcome::default(),
        };
        if game.pace() != Pace::RealTime {
            ui.play_on(recorded, context);
        }
        ui
    }

    pub fn guide(&self) -> Guide {
        let entry = self.game.entry();
        let (controls, typing) = match self.phase {
            Phase::Paused => {
                // Asking for help pauses, and it is the game's keys that are wanted.
                let own = controls_of(self.game).into_iter().filter(|it| it.actions != [BACK]);
                let own = own.map(Control::in_help_only);
                (PAUSED.iter().copied().chain(own).collect(), Default::default())
            }
            Phase::Over { .. } => (Control::MENU.to_vec(), Default::default()),
            _ => (controls_of(self.game), self.canvas.typing()),
        };
        let about = entry.briefing.iter().map(String::as_str).collect();
        Guide { title: &entry.title, blurb: None, about, controls, typing }
    }

    pub fn is_in_play(&self) -> bool {
        self.phase != Phase::Paused
    }

    pub fn music(&self) -> &'static str {
        if self.phase == Phase::Paused { "pause" } else { self.game.name() }
    }

    /// What ended the round, once.
    pub fn take_closing_events(&mut self) -> Option<Vec<Event>> {
        self.closing_events.take()
    }

    /// Returns the player's choice once the result has been seen.
    pub fn react(
        &mut self,
        intent: &Intent,
        recorded: &mut RecordedPlay,
        context: &mut Context,
    ) -> Option<After> {
        match (self.phase, intent) {
            (Phase::Over { since, card_at, ignores_until }, _) if context.now < ignores_until => {
                // Enter does not wait for the animation: it brings the card up, and the next acts.
                let hurried =
                    *intent == Intent::Act(CONFIRM) && context.now >= since + LEFTOVER_GAP;
                let card_at = if hurried { card_at.min(context.now) } else { card_at };
                if !intent.is_passive() {
                    let ignores_until = card_at.max(context.now + LEFTOVER_GAP);
                    self.phase = Phase::Over { since, card_at, ignores_until };
                }
            }
            (Phase::Over { .. }, Intent::Act(BACK)) => return Some(After::Leave),
            // Digits are moves in some games, so they choose nothing here.
            (Phase::Over { .. } | Phase::Paused, Intent::Digit(_)) => {}
            (Phase::Over { .. }, _) => {
                return self.cursor.react(intent, &self.outcome.rows).map(|pick| pick.choice);
            }
            (Phase::Paused, Intent::Act(RESUME | BACK)) => self.play_on(recorded, context),
            (Phase::Paused, _) => match self.cursor.react(intent, &pause_rows())?.choice {
                PauseChoice::Resume => self.play_on(recorded, context),
                PauseChoice::GiveUp => self.send(&Command::Concede {}, recorded, context),
                PauseChoice::Quit => context.quit(),
            },
            (_, Intent::Act(PAUSE | BACK)) => self.pause(recorded, context),
            _ => {
                let action = self.canvas.react(round_of(recorded), intent, context)?;
                // A player who is already steering needs no more counting.
                if matches!(self.phase, Phase::Countdown { .. }) && !intent.is_passive() {
                    self.play_on(recorded, context);
                }
                if !round_of(recorded).awaits_computer() {
                    self.send(&Command::Play { action }, recorded, context);
                }
            }
        }
        None
    }

    fn play_on(&mut self, recorded: &RecordedPlay, context: &mut Context) {
        self.phase = Phase::Playing { origin: context.now, ticks: 0 };
        self.consult_computer(recorded, context);
    }

    fn pause(&mut self, recorded: &mut RecordedPlay, context: &mut Context) {
        if let Some(action) = self.canvas.let_go(round_of(recorded)) {
            recorded.apply(&Command::Play { action }, context).ok();
        }
        (self.phase, self.cursor, self.thinking) = (Phase::Paused, Cursor(0), None);
        recorded.flush(context);
    }

    /// Pauses a game in which time counts.
    pub fn interrupt(&mut self, recorded: &mut RecordedPlay, context: &mut Context) {
        if self.deadline(recorded).is_some() {
            self.pause(recorded, context);
        }
    }

    pub fn deadline(&self, recorded: &RecordedPlay) -> Option<Millis> {
        match self.phase {
            Phase::Countdown { since, counted } => Some(since + (counted + 1) * COUNT_LASTS),
            Phase::Playing { origin, ticks } if self.game.pace() != Pace::Turns => {
                let next =
                    ticks + u64::from(self.canvas.ticks_to_next_frame(round_of(recorded))?.max(1));
                Some(origin + (next * 1000).div_ceil(TICKS_PER_SECOND.into()))
            }
            _ => None,
        }
    }

    /// Ticks follow the clock alone, so neither a slow link nor a flood of keys changes the speed.
    pub fn advance(&mut self, recorded: &mut RecordedPlay, context: &mut Context) {
        match (self.phase, self.deadline(recorded)) {
            (_, Some(due)) if context.now > due + LONGEST_STALL => self.pause(recorded, context),
            (Phase::Countdown { since, counted }, Some(due)) if context.now >= due => {
                self.phase = Phase::Countdown { since, counted: counted + 1 };
                match counted + 1 {
                    COUNTS => self.play_on(recorded, context),
                    _ => context.sound(Cue::Countdown),
                }
            }
            (Phase::Playing { .. }, None) => {
                self.phase = Phase::Playing { origin: context.now, ticks: 0 };
            }
            (Phase::Playing { origin, ticks }, Some(_)) => {
                let due = (context.now - origin) * u64::from(TICKS_PER_SECOND) / 1000;
                if due > ticks {
                    self.phase = Phase::Playing { origin, ticks: due };
                    self.send(&Command::Tick { count: (due - ticks) as u32 }, recorded, context);
                }
            }
            _ => {}
        }
    }

    pub fn receive(
        &mut self,
        answer: &mut Answer,
        recorded: &mut RecordedPlay,
        context: &mut Context,
    ) {
        if let Some(Some(action)) = answer.take(&mut self.thinking) {
            self.send(&Command::Play { action }, recorded, context);
        }
    }

    fn consult_computer(&mut self, recorded: &RecordedPlay, context: &mut Context) {
        let round = round_of(recorded);
        if round.awaits_computer() && self.thinking.is_none() {
            let (round, seed) = (round.clone(), context.computer_seed());
            let think = move || Bot::new(round.kind(), Skill::Careful, seed).choose(&round);
            self.thinking = Some(context.compute(think));
        }
    }

    /// Ends a round that is being left unfinished.
    pub fn concede(&mut self, recorded: &mut RecordedPlay, context: &mut Context) {
        if round_of(recorded).status() == Status::Playing {
            self.send(&Command::Concede {}, recorded, context);
        }
    }

    fn send(&mut self, command: &Command, recorded: &mut RecordedPlay, context: &mut Context) {
        let events = match recorded.apply(command, context) {
            Ok(events) => events,
            // In real time a move that comes too soon is nothing to be told off for.
            Err(_) if self.game.pace() == Pace::RealTime => return,
            Err(refusal) => return context.refuse(refusal),
        };
        let round = round_of(recorded);
        self.canvas.observe(round, &cues_of(&events), context.now);
        if round.status() == Status::Playing {
            return self.consult_computer(recorded, context);
        }
        let card_at = context.now + RESULT_WAITS;
        self.phase = Phase::Over { since: context.now, card_at, ignores_until: card_at };
        (self.cursor, self.closing_events) = (Cursor(0), Some(events));
    }
}

pub fn cues_of(events: &[Event]) -> Vec<Cue> {
    let cue = |event: &Event| if let Event::Cue(cue) = event { Some(*cue) } else { None };
    events.iter().filter_map(cue).collect()
}
