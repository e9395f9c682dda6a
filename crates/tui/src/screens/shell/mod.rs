//! What surrounds every game, in a quest and in the arcade: briefing, countdown, pause and result.

mod briefing;
mod cards;

pub use briefing::Briefing;
pub use cards::{After, Outcome, draw_round, sparks};
use serde_json::Value;
use vindication_core::games::{GameKind, Pace, Round, Status};
use vindication_core::{Command, Cue, Event, TICKS_PER_SECOND};

use crate::canvases::{AnyCanvas, canvas_for};
use crate::context::{Context, Effect};
use crate::input::{BACK, Control, Guide, Intent, PAUSE, RESUME};
use crate::sitting::Sitting;
use crate::ui::{Cursor, Millis, Row};

const COUNT_LASTS: Millis = 400;
const COUNTS: Millis = 3;
/// How long the final board is left alone, and keys are taken for leftovers.
const RESULT_WAITS: Millis = 700;
/// Keys that follow a leftover this closely are leftovers too.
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
        deaf_until: Millis,
    },
}

#[derive(Clone, Copy)]
enum PauseChoice {
    Resume,
    GiveUp,
    Quit,
}

/// One round, from its first tick to its result.
pub struct Shell {
    game: GameKind,
    title: String,
    canvas: Box<dyn AnyCanvas>,
    phase: Phase,
    cursor: Cursor,
    /// The ticket of the computer's move that is being thought out.
    thinking: Option<u64>,
    /// What the last command of the round caused, until the host takes it.
    closing_events: Option<Vec<Event>>,
    /// What the host has to say of the result.
    pub outcome: Outcome,
}

/// The controls of a game in play.
pub fn controls_of(game: GameKind) -> Vec<Control> {
    const PAUSING: Control = Control::new(&[PAUSE], "pause");
    const LEAVING: Control = Control::new(&[BACK], "menu");
    let own = canvas_for(game).controls().iter().copied();
    own.chain((game.pace() != Pace::Turns).then_some(PAUSING)).chain([LEAVING]).collect()
}

fn round_of(sitting: &Sitting) -> &Round {
    sitting.play().round().expect("a shell lasts only as long as its round")
}

fn pause_rows() -> [Row<PauseChoice>; 3] {
    [
        Row::new(PauseChoice::Resume, "Resume"),
        Row::new(PauseChoice::GiveUp, "Give up this round"),
        Row::new(PauseChoice::Quit, "Quit the program"),
    ]
}

impl Shell {
    /// Around a round that has just begun.
    pub fn begin(title: String, sitting: &Sitting, context: &mut Context) -> Self {
        let mut shell = Self::resume(title, sitting, context);
        if shell.game.pace() == Pace::RealTime {
            shell.phase = Phase::Countdown { since: context.now, counted: 0 };
            context.sound(Cue::Countdown);
        }
        shell
    }

    /// Around a round from a save. One in real time waits, paused.
    pub fn resume(title: String, sitting: &Sitting, context: &mut Context) -> Self {
        let game = round_of(sitting).kind();
        let mut shell = Self {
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
            shell.play_on(sitting, context);
        }
        shell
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
        Guide { title: &entry.title, about, controls, typing }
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
        sitting: &mut Sitting,
        context: &mut Context,
    ) -> Option<After> {
        match (self.phase, intent) {
            (Phase::Over { since, deaf_until }, _) if context.now < deaf_until => {
                if !intent.is_passive() {
                    let deaf_until = deaf_until.max(context.now + LEFTOVER_GAP);
                    self.phase = Phase::Over { since, deaf_until };
                }
            }
            (Phase::Over { .. }, Intent::Act(BACK)) => return Some(After::Leave),
            // Digits are moves in some games, so they choose nothing here.
            (Phase::Over { .. } | Phase::Paused, Intent::Digit(_)) => {}
            (Phase::Over { .. }, _) => {
                return self.cursor.react(intent, &self.outcome.rows).map(|pick| pick.choice);
            }
            (Phase::Paused, Intent::Act(RESUME | BACK)) => self.play_on(sitting, context),
            (Phase::Paused, _) => match self.cursor.react(intent, &pause_rows())?.choice {
                PauseChoice::Resume => self.play_on(sitting, context),
                PauseChoice::GiveUp => self.send(&Command::Concede {}, sitting, context),
                PauseChoice::Quit => context.quit(),
            },
            (_, Intent::Act(PAUSE | BACK)) => self.pause(sitting, context),
            _ => {
                let action = self.canvas.react(round_of(sitting), intent, context)?;
                // A player who is already steering needs no more counting.
                if matches!(self.phase, Phase::Countdown { .. }) && !intent.is_passive() {
                    self.play_on(sitting, context);
                }
                if !round_of(sitting).awaits_computer() {
                    self.send(&Command::Play { action }, sitting, context);
                }
            }
        }
        None
    }

    fn play_on(&mut self, sitting: &Sitting, context: &mut Context) {
        self.phase = Phase::Playing { origin: context.now, ticks: 0 };
        self.consult_computer(sitting, context);
    }

    fn pause(&mut self, sitting: &mut Sitting, context: &mut Context) {
        if let Some(action) = self.canvas.let_go(round_of(sitting)) {
            sitting.apply(&Command::Play { action }, context).ok();
        }
        (self.phase, self.cursor, self.thinking) = (Phase::Paused, Cursor(0), None);
        sitting.flush(context);
    }

    /// Pauses a game in which time counts.
    pub fn interrupt(&mut self, sitting: &mut Sitting, context: &mut Context) {
        if self.deadline(sitting).is_some() {
            self.pause(sitting, context);
        }
    }

    pub fn deadline(&self, sitting: &Sitting) -> Option<Millis> {
        match self.phase {
            Phase::Countdown { since, counted } => Some(since + (counted + 1) * COUNT_LASTS),
            Phase::Playing { origin, ticks } if self.game.pace() != Pace::Turns => {
                let next =
                    ticks + u64::from(self.canvas.ticks_to_next_frame(round_of(sitting))?.max(1));
                Some(origin + (next * 1000).div_ceil(TICKS_PER_SECOND.into()))
            }
            _ => None,
        }
    }

    /// Ticks follow the clock alone, so neither a slow link nor a flood of keys changes the speed.
    pub fn advance(&mut self, sitting: &mut Sitting, context: &mut Context) {
        match (self.phase, self.deadline(sitting)) {
            (_, Some(due)) if context.now > due + LONGEST_STALL => self.pause(sitting, context),
            (Phase::Countdown { since, counted }, Some(due)) if context.now >= due => {
                self.phase = Phase::Countdown { since, counted: counted + 1 };
                match counted + 1 {
                    COUNTS => self.play_on(sitting, context),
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
                    self.send(&Command::Tick { count: (due - ticks) as u32 }, sitting, context);
                }
            }
            _ => {}
        }
    }

    pub fn take_thought(
        &mut self,
        ticket: u64,
        action: Option<&Value>,
        sitting: &mut Sitting,
        context: &mut Context,
    ) {
        if let Some((_, action)) = self.thinking.take_if(|asked| *asked == ticket).zip(action) {
            self.send(&Command::Play { action: action.clone() }, sitting, context);
        }
    }

    fn consult_computer(&mut self, sitting: &Sitting, context: &mut Context) {
        let round = round_of(sitting);
        if round.awaits_computer() && self.thinking.is_none() {
            let ticket = *self.thinking.insert(context.ticket());
            context.effects.push(Effect::Think { round: Box::new(round.clone()), ticket });
        }
    }

    /// Ends a round that is being left unfinished.
    pub fn concede(&mut self, sitting: &mut Sitting, context: &mut Context) {
        if round_of(sitting).status() == Status::Playing {
            self.send(&Command::Concede {}, sitting, context);
        }
    }

    fn send(&mut self, command: &Command, sitting: &mut Sitting, context: &mut Context) {
        let events = match sitting.apply(command, context) {
            Ok(events) => events,
            // In real time a move that comes too soon is nothing to be told off for.
            Err(_) if self.game.pace() == Pace::RealTime => return,
            Err(refusal) => return context.refuse(refusal),
        };
        let round = round_of(sitting);
        self.canvas.observe(round, &cues_of(&events), context.now);
        if round.status() == Status::Playing {
            return self.consult_computer(sitting, context);
        }
        self.phase = Phase::Over { since: context.now, deaf_until: context.now + RESULT_WAITS };
        (self.cursor, self.closing_events) = (Cursor(0), Some(events));
    }
}

pub fn cues_of(events: &[Event]) -> Vec<Cue> {
    let cue = |event: &Event| if let Event::Cue(cue) = event { Some(*cue) } else { None };
    events.iter().filter_map(cue).collect()
}
