//! What surrounds every game, in a quest and in the arcade: briefing, countdown, pause and result.

mod aids;
mod briefing;
mod cards;
mod stand_in;
mod status;

use aids::Solution;
pub use aids::{Aids, Ghost};
pub use briefing::{ASIDE, Briefing};
pub use cards::{After, Outcome, draw_round, sparks};
use serde_json::Value;
use vindication_core::bots::{Bot, Skill};
use vindication_core::games::{GameKind, Pace, Round, Run, Status};
use vindication_core::{Arcade, Command, Cue, Event, TICKS_PER_SECOND};

use crate::canvases::{AnyCanvas, canvas_for};
use crate::context::Context;
use crate::host::{Answer, Effect, Ticket};
use crate::input::{ADVISE, Action, BACK, CONFIRM, Control, Guide, Intent, PAUSE, RESUME};
use crate::input::{DOWN, LEFT, RIGHT, UP};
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

const PEEK: Action = Action::new("hide-the-result", "Tab");
const PEEKING: Control = Control::new(&[PEEK], "see the board");
const PEEKED: &[Control] =
    &[Control::new(&[CONFIRM], "result"), Control::new(&[PEEK, BACK], "result").in_help_only()];
const PAUSING: Control = Control::new(&[PAUSE], "pause");
const LEAVING: Control = Control::new(&[BACK], "menu");
const GOING_ON: &[Control] = &[Control::new(&[CONFIRM], "next"), LEAVING];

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
    StandIn,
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
    /// How to play, the keys of this round, and the line beneath it.
    about: &'static [String],
    controls: Vec<Control>,
    goal: String,
    is_endless: bool,
    is_between_stages: bool,
    /// The computer, which may remember its thoughts, and is away while it finds a move.
    computer: Option<Bot>,
    thinking: Option<Ticket<(Bot, Option<Value>)>>,
    /// Whether it runs in real time and so cannot be played here; and a stand-in's play of it.
    is_too_quick: bool,
    /// A browser is sent every tick, where a terminal is spared some.
    shows_every_tick: bool,
    standing_in: Option<Ticket<Vec<Command>>>,
    aids: Option<Aids>,
    can_undo: bool,
    solution: Option<Solution>,
    hides_result: bool,
    /// What the last command of the round caused, until the screen around it takes it.
    closing_events: Option<Vec<Event>>,
    /// What the screen around it has to say of the result.
    pub outcome: Outcome,
}

/// A canvas's own controls, with those that every game in play has.
pub fn controls_around(own: &[Control], game: GameKind) -> Vec<Control> {
    let pausing = (game.pace() != Pace::Turns).then_some(PAUSING);
    own.iter().copied().chain(pausing).chain([LEAVING]).collect()
}

/// Every control that a game in play can have.
pub fn controls_of(game: GameKind) -> Vec<Control> {
    let canvas = canvas_for(game);
    let help = aids::controls(game, &*canvas, game == GameKind::ForestWars);
    controls_around(&[canvas.controls(), &help].concat(), game)
}

/// The controls of a result.
pub fn controls_after() -> Vec<Control> {
    [Control::MENU, &[PEEKING]].concat()
}

fn round_of(recorded: &RecordedPlay) -> &Round {
    recorded.play().round().expect("this lasts only as long as its round")
}

impl RoundUi {
    fn pause_rows(&self, recorded: &RecordedPlay) -> Vec<Row<PauseChoice>> {
        // A stand-in wins for the story's sake, and never for a score.
        let going_on = match self.is_too_quick {
            true => recorded
                .arcade()
                .is_none()
                .then(|| Row::new(PauseChoice::StandIn, "Let a friend play it for you")),
            false => Some(Row::new(PauseChoice::Resume, "Resume")),
        };
        let leaving = [
            Row::new(PauseChoice::GiveUp, "Give up this round"),
            Row::new(PauseChoice::Quit, "Quit the program"),
        ];
        going_on.into_iter().chain(leaving).collect()
    }

    /// Around a round that has just begun.
    pub fn begin(title: String, recorded: &RecordedPlay, context: &mut Context) -> Self {
        let mut ui = Self::resume(title, recorded, context);
        if ui.game.pace() == Pace::RealTime && !ui.is_too_quick {
            ui.phase = Phase::Countdown { since: context.now, counted: 0 };
            context.sound(Cue::Countdown);
        }
        ui
    }

    /// Around a round from a save. One in real time waits, paused.
    pub fn resume(title: String, recorded: &RecordedPlay, context: &mut Context) -> Self {
        let (round, game) = (round_of(recorded), round_of(recorded).kind());
        let (entry, canvas) = (game.entry(), canvas_for(game));
        let mode = recorded.arcade().and_then(|arcade| entry.mode(&arcade.mode));
        let is_endless = mode.is_some_and(|mode| mode.endless);
        let mut ui = Self {
            game,
            title,
            about: mode.and_then(|mode| mode.briefing.as_ref()).unwrap_or(&entry.briefing),
            controls: controls_around(canvas.controls_in(round), game),
            goal: match is_endless {
                true => "It goes on for as long as you last.".into(),
                false => format!("For a fine win: {}.", entry.fine),
            },
            is_endless,
            is_between_stages: round.is_between_stages(),
            canvas,
            computer: None,
            is_too_quick: context.is_plain && game.pace() == Pace::RealTime,
            shows_every_tick: context.is_in_browser && game.pace() == Pace::RealTime,
            standing_in: None,
            aids: None,
            can_undo: false,
            solution: None,
            hides_result: false,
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

    pub fn with_aids(mut self, mut aids: Aids, recorded: &RecordedPlay) -> Self {
        let round = round_of(recorded);
        if aids.allows_help {
            let help = aids::controls(self.game, &*self.canvas, self.canvas.gives_advice(round));
            self.controls.extend(help);
        }
        aids.best.into_iter().for_each(|best| self.canvas.set_best(best));
        self.goal = aids.goal.take().unwrap_or(self.goal);
        Self { aids: Some(aids), ..self }
    }

    pub fn ghost(&self) -> Option<&Ghost> {
        self.aids.as_ref()?.ghost.as_ref()
    }

    pub fn into_ghost(self) -> Option<Ghost> {
        self.aids?.ghost
    }

    pub fn guide(&self) -> Guide {
        let entry = self.game.entry();
        let (controls, typing) = match self.phase {
            Phase::Paused if self.is_too_quick => (Control::MENU.to_vec(), Default::default()),
            Phase::Paused => {
                // Asking for help pauses, and it is the game's keys that are wanted.
                let own = self.controls.iter().copied().filter(|it| it.actions != [BACK]);
                let own = own.map(Control::in_help_only);
                (PAUSED.iter().copied().chain(own).collect(), Default::default())
            }
            Phase::Over { .. } if self.hides_result => (PEEKED.to_vec(), Default::default()),
            Phase::Over { .. } => {
                let undo = self.can_undo.then(|| aids::undoing(&*self.canvas));
                (controls_after().into_iter().chain(undo).collect(), Default::default())
            }
            _ if self.is_between_stages => (GOING_ON.to_vec(), Default::default()),
            _ => (self.controls.clone(), self.canvas.typing()),
        };
        let about = self.about.iter().map(String::as_str).collect();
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
            (Phase::Over { .. } | Phase::Playing { .. }, Intent::Act(it)) if aids::is_undo(*it) => {
                self.undo(recorded, context)
            }
            (Phase::Over { since, card_at, ignores_until }, _) if context.now < ignores_until => {
                // Enter does not wait for the animation: it brings the card up, and the next acts.
                let hurried =
                    *intent == Intent::Act(CONFIRM) && context.now >= since + LEFTOVER_GAP;
                let card_at = if hurried { card_at.min(context.now) } else { card_at };
                if !intent.is_passive() {
                    self.hides_result &= !hurried;
                    let ignores_until = card_at.max(context.now + LEFTOVER_GAP);
                    self.phase = Phase::Over { since, card_at, ignores_until };
                }
            }
            (Phase::Over { .. }, _) if self.hides_result => self.hides_result = intent.is_passive(),
            (Phase::Over { .. }, Intent::Act(PEEK)) => self.hides_result = true,
            (Phase::Over { .. }, Intent::Act(BACK)) => return Some(After::Leave),
            // Digits are moves in some games, so they choose nothing here.
            (Phase::Over { .. } | Phase::Paused, Intent::Digit(_)) => {}
            (Phase::Over { .. }, _) => {
                return self.cursor.react(intent, &self.outcome.rows).map(|pick| pick.choice);
            }
            (Phase::Paused, Intent::Act(RESUME | BACK)) if !self.is_too_quick => {
                self.play_on(recorded, context)
            }
            (Phase::Paused, _) => {
                match self.cursor.react(intent, &self.pause_rows(recorded))?.choice {
                    PauseChoice::StandIn => {
                        let (round, seed) = (round_of(recorded).clone(), context.computer_seed());
                        self.standing_in =
                            Some(context.compute(move || stand_in::commands(&round, seed)));
                    }
                    PauseChoice::Resume => self.play_on(recorded, context),
                    PauseChoice::GiveUp => _ = self.send(&Command::Concede {}, recorded, context),
                    PauseChoice::Quit => context.quit(),
                }
            }
            (_, Intent::Act(PAUSE | BACK)) => self.pause(recorded, context),
            (_, Intent::Act(CONFIRM)) if self.is_between_stages => {
                self.send(&Command::Play { action: Run::NEXT.into() }, recorded, context);
                self.canvas = canvas_for(self.game);
            }
            _ if self.is_between_stages => {}
            _ => self.steer(intent, recorded, context),
        }
        None
    }

    fn steer(&mut self, intent: &Intent, recorded: &mut RecordedPlay, context: &mut Context) {
        if *intent == Intent::Act(ADVISE) && recorded.arcade().is_some_and(|it| !it.is_unranked()) {
            recorded.apply(&Command::Play { action: Arcade::UNRANK.into() }, context).ok();
        }
        // A ghost's score moves with the clock.
        if matches!(intent, Intent::Act(UP | DOWN | LEFT | RIGHT)) && self.ghost().is_none() {
            context.moved_from = self.canvas.cursor_place(round_of(recorded));
        }
        if let Some(action) = self.canvas.react(round_of(recorded), intent, context) {
            // A player who is already steering needs no more counting.
            if matches!(self.phase, Phase::Countdown { .. }) && !intent.is_passive() {
                self.play_on(recorded, context);
            }
            if !round_of(recorded).awaits_computer() {
                self.send(&Command::Play { action }, recorded, context);
            }
        }
        self.let_canvas_act(recorded, context);
    }

    /// Makes the moves that the player has left to the canvas.
    fn let_canvas_act(&mut self, recorded: &mut RecordedPlay, context: &mut Context) {
        while matches!(self.phase, Phase::Playing { .. })
            && let Some(action) = self.canvas.act_alone(round_of(recorded), context)
            && self.send(&Command::Play { action }, recorded, context)
        {}
    }

    fn undo(&mut self, recorded: &mut RecordedPlay, context: &mut Context) {
        let was_over = matches!(self.phase, Phase::Over { .. });
        self.canvas.let_go(round_of(recorded));
        let thinking = self.thinking.take();
        if !self.send(&Command::Play { action: Arcade::UNDO.into() }, recorded, context) {
            self.thinking = thinking;
        } else if was_over {
            self.hides_result = false;
            self.play_on(recorded, context);
        }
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
        if self.solution.is_none() && self.deadline(recorded).is_some() {
            self.pause(recorded, context);
        }
    }

    pub fn deadline(&self, recorded: &RecordedPlay) -> Option<Millis> {
        match self.phase {
            Phase::Countdown { since, counted } => Some(since + (counted + 1) * COUNT_LASTS),
            Phase::Playing { origin, ticks } if self.game.pace() != Pace::Turns => {
                let wanted = self.canvas.ticks_to_next_frame(round_of(recorded))?.max(1);
                let next = ticks + if self.shows_every_tick { 1 } else { u64::from(wanted) };
                Some(origin + (next * 1000).div_ceil(TICKS_PER_SECOND.into()))
            }
            _ => self.solution.as_ref()?.deadline(),
        }
    }

    /// Ticks follow the clock alone, so neither a slow link nor a flood of keys changes the speed.
    pub fn advance(&mut self, recorded: &mut RecordedPlay, context: &mut Context) {
        if let Some(solution) = &mut self.solution {
            return solution.advance(context.now);
        }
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
        self.canvas.receive(answer);
        if let Some(commands) = answer.take(&mut self.standing_in) {
            commands.iter().for_each(|command| _ = self.send(command, recorded, context));
            context.effects.retain(|effect| !matches!(effect, Effect::Sound(_)));
        }
        if let Some((computer, action)) = answer.take(&mut self.thinking) {
            self.computer = Some(computer);
            if let Some(action) = action {
                self.send(&Command::Play { action }, recorded, context);
            }
        }
        self.let_canvas_act(recorded, context);
    }

    fn consult_computer(&mut self, recorded: &RecordedPlay, context: &mut Context) {
        let round = round_of(recorded);
        if round.awaits_computer() && self.thinking.is_none() {
            let (round, seed) = (round.clone(), context.computer_seed());
            let mut computer =
                self.computer.take().unwrap_or_else(|| Bot::new(self.game, Skill::Careful, seed));
            self.thinking = Some(context.compute(move || {
                let action = computer.choose(&round);
                (computer, action)
            }));
        }
    }

    /// Ends a round that is being left unfinished.
    pub fn concede(&mut self, recorded: &mut RecordedPlay, context: &mut Context) {
        if round_of(recorded).status() == Status::Playing {
            self.send(&Command::Concede {}, recorded, context);
        }
    }

    /// Returns whether the command was allowed.
    fn send(
        &mut self,
        command: &Command,
        recorded: &mut RecordedPlay,
        context: &mut Context,
    ) -> bool {
        let events = match recorded.apply(command, context) {
            Ok(events) => events,
            Err(refusal) => {
                // In real time a move that comes too soon is nothing to be told off for.
                if self.game.pace() != Pace::RealTime {
                    context.refuse(refusal);
                }
                return false;
            }
        };
        let round = round_of(recorded);
        self.is_between_stages = round.is_between_stages();
        self.canvas.observe(round, &cues_of(&events), context.now);
        if let Some(ghost) = self.aids.as_mut().and_then(|aids| aids.ghost.as_mut()) {
            self.canvas.set_ghost(ghost.at(round.ticks()));
        }
        match round.status() {
            Status::Playing => self.consult_computer(recorded, context),
            _ => self.end(events, recorded, context),
        }
        true
    }

    fn end(&mut self, events: Vec<Event>, recorded: &RecordedPlay, context: &Context) {
        let now = context.now;
        let card_at = if context.is_plain { now } else { now + RESULT_WAITS };
        self.phase = Phase::Over { since: now, card_at, ignores_until: card_at };
        (self.cursor, self.closing_events) = (Cursor(0), Some(events));
        let helped =
            recorded.arcade().filter(|_| self.aids.as_ref().is_some_and(|it| it.allows_help));
        self.can_undo = helped.is_some_and(Arcade::can_undo);
        let given_up = helped.filter(|arcade| arcade.round().is_conceded());
        self.solution = given_up.and_then(|arcade| Solution::of(arcade, now));
        if let Some(solution) = self.solution.as_mut().filter(|_| context.is_plain) {
            while let Some(due) = solution.deadline() {
                solution.advance(due);
            }
        }
        self.hides_result = self.solution.is_some() && !context.is_plain;
    }
}

pub fn cues_of(events: &[Event]) -> Vec<Cue> {
    let cue = |event: &Event| if let Event::Cue(cue) = event { Some(*cue) } else { None };
    events.iter().filter_map(cue).collect()
}
