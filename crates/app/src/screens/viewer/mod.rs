//! Watches a recording on the screens that it was played on. It writes no save and no score.

mod caption;

use std::path::Path;

use vindication_core::games::GameKind;
use vindication_core::replay::{Recording, Timeline};
use vindication_core::{Event, Play};

use super::adventure::{self, NamedWorld, Stage};
use super::arcade::ArcadeGame;
use super::round::{Ghost, cues_of, draw_round};
use super::{Nav, Screen, cases};
use crate::art::Gallery;
use crate::canvases::{AnyCanvas, canvas_for};
use crate::context::Context;
use crate::input::{Action, BACK, Control, DOWN, Guide, Intent, LEFT, PAUSE, RESUME, RIGHT, UP};
use crate::input::{PAGE_DOWN, PAGE_UP};
use crate::ui::{Cut, Ink, Millis, Painter, Rect, chrome, text};
use crate::worlds::LoadedWorld;

const TOGGLE: Action = Action::new("play-or-pause", "Space");
const TAKE_OVER: Action = Action::new("take-over", "t");
const RACE: Action = Action::new("race-the-ghost", "g");
const REVIEW: Action = Action::new("review", "v");
const TIMELINE: &str = "timeline";

pub const CONTROLS: &[Control] = &[
    Control::new(&[TOGGLE], "pause"),
    Control::new(&[LEFT, RIGHT], "step"),
    Control::new(&[UP, DOWN], "speed"),
    Control::new(&[TAKE_OVER], "take over"),
    Control::new(&[RACE], "race"),
    Control::new(&[REVIEW], "review"),
    Control::new(&[PAGE_UP, PAGE_DOWN], "ten seconds back, on").in_help_only(),
    Control::new(&[PAUSE], "pause").in_help_only(),
    Control::new(&[RESUME], "resume").in_help_only(),
    Control::BACK,
];

/// In quarters of the original pace.
const SPEEDS: [u64; 7] = [1, 2, 4, 8, 16, 32, 64];
const FRAME: Millis = 33;
/// How long a page of dialogue is on show, in the recording's time.
const PAGE_LASTS: u64 = 1500;
/// After the last command nothing presses, and there is time to read.
const LAST_PAGES_LAST: u64 = 6000;
/// The columns kept for the clock and the command, where they share a row with the bar.
const BESIDE_BAR: u16 = 36;
/// The rows that a game's screen needs.
const LEAST_ROWS: u16 = chrome::LEAST_SIZE.1 - 1;

pub struct Viewer {
    timeline: Timeline,
    /// Milliseconds into the recording.
    time: u64,
    /// When `time` was last brought up to date; `None` while paused.
    running: Option<Millis>,
    speed: usize,
    /// That of the edited world, if there is one. A recording carries no art of its own.
    gallery: Gallery,
    stage: Option<Stage>,
    /// The recording's time at which the stage next turns a page.
    next_page: u64,
    canvas: Option<(GameKind, Box<dyn AnyCanvas>)>,
}

impl Viewer {
    pub fn new(recording: Recording, edited: Option<LoadedWorld>, context: &mut Context) -> Self {
        context.notice = recording.warning().map(|warning| format!("Warning: {warning}"));
        let timeline = Timeline::new(recording);
        if let Some(fault) = timeline.fault() {
            context.alert("The recording stops early", fault);
        }
        let (running, gallery) = (
            (!context.is_plain).then_some(context.now),
            edited.map(|it| it.gallery).unwrap_or_default(),
        );
        let mut viewer = Self {
            timeline,
            time: 0,
            running,
            speed: 2,
            gallery,
            stage: None,
            next_page: 0,
            canvas: None,
        };
        viewer.seek(0, context);
        viewer
    }

    fn seek(&mut self, position: usize, context: &Context) {
        let events = self.timeline.seek(position);
        self.time = self.timeline.time_of(self.timeline.position());
        let stage = |adventure| Stage::new(adventure, self.gallery.clone());
        (self.stage, self.canvas) = (self.timeline.play().adventure().map(stage), None);
        self.show(&events, context);
    }

    /// Lets the screens see what the last step caused.
    fn show(&mut self, events: &[Event], context: &Context) {
        let play = self.timeline.play();
        self.canvas = play.round().map(|round| {
            let kept = self.canvas.take().filter(|(game, _)| *game == round.kind());
            let mut canvas = kept.map_or_else(|| canvas_for(round.kind()), |(_, canvas)| canvas);
            canvas.observe(round, &cues_of(events), context.now);
            (round.kind(), canvas)
        });
        if let (Some(stage), Some(adventure), Some((_, command))) =
            (&mut self.stage, play.adventure(), self.timeline.current())
        {
            stage.forget_pages();
            stage.witness(adventure, command, events, context.now);
            self.next_page = self.time + PAGE_LASTS;
        }
    }

    fn step(&mut self, context: &mut Context) {
        let Some(events) = self.timeline.step() else { return };
        if SPEEDS[self.speed] <= 8 {
            cues_of(&events).into_iter().for_each(|cue| context.sound(cue));
        }
        self.show(&events, context);
    }

    fn is_at_end(&self) -> bool {
        self.timeline.position() == self.timeline.steps()
    }

    fn length(&self) -> u64 {
        self.timeline.time_of(self.timeline.steps())
    }

    fn is_reading(&self) -> bool {
        self.canvas.is_none() && self.stage.as_ref().is_some_and(Stage::is_reading)
    }

    fn resume(&mut self, context: &Context) {
        if self.is_at_end() && !self.is_reading() {
            self.seek(0, context);
        }
        self.running = Some(context.now);
    }

    fn take_over(&mut self, context: &mut Context) -> Nav {
        self.running = None;
        match self.timeline.play() {
            Play::Adventure(adventure) => {
                let loaded =
                    LoadedWorld { world: adventure.world().clone(), gallery: self.gallery.clone() };
                let world = NamedWorld { name: String::new(), loaded };
                let progress = Some(adventure.progress().clone());
                adventure::new_player("Take over from here", world, progress, Nav::Open)
            }
            Play::Arcade(arcade) => {
                match ArcadeGame::taking_over(arcade, self.timeline.so_far(), context) {
                    Some(game) => Nav::open(game),
                    None => {
                        context.refuse("The round is over. Step back to take it over.");
                        Nav::Stay
                    }
                }
            }
            Play::Case(watched) => {
                cases::entrance(Some((watched.case().code, watched.case().difficulty)))
            }
            _ => Nav::Stay,
        }
    }

    /// Races or reviews the whole round, wherever the watching has got to.
    fn take_whole(&mut self, action: Action, context: &mut Context) -> Nav {
        let here = self.timeline.position();
        self.timeline.seek(self.timeline.steps());
        let (end, text) = (self.timeline.play().clone(), self.timeline.so_far());
        self.timeline.seek(here);
        self.running = None;
        if let (REVIEW, Play::Arcade(arcade)) = (action, end) {
            return Nav::Review(arcade, None);
        }
        let ghost = Recording::parse(&text, None).ok().map(Timeline::new).and_then(Ghost::of);
        ghost.map_or(Nav::Stay, |ghost| ArcadeGame::racing(ghost, context))
    }

    fn tell_timeline(&self, painter: &mut Painter) {
        painter.withdraw_offers();
        painter.speaker("");
        if let Some((line, command)) = self.timeline.current() {
            painter.state(&format!("Line {line}: {}", caption::of(command)));
        }
        painter.state(if self.is_at_end() { "The end." } else { "" });
        let steps = [
            ("A step on", RIGHT),
            ("A step back", LEFT),
            ("Ten seconds on", PAGE_DOWN),
            ("Ten seconds back", PAGE_UP),
        ];
        for (label, action) in steps {
            painter.choice(label, "", vec![Intent::Act(action)]);
        }
    }

    /// On two rows the bar has the first to itself.
    fn draw_timeline(&self, painter: &mut Painter, strip: Rect) {
        if painter.is_plain() {
            return self.tell_timeline(painter);
        }
        painter.fill(strip, Ink::Back);
        let (above, row) = strip.inset(1, 0).cut_bottom(1);
        let state = match self.running {
            Some(_) => format!("► {}x", SPEEDS[self.speed] as f32 / 4.0),
            None if self.is_at_end() && !self.is_reading() => "The end".into(),
            None => "Paused".into(),
        };
        let (button, rest) = row.cut_left(8);
        painter.text(button, &state, Ink::Accent.bold());
        painter.button(button, TOGGLE);
        let (bar, rest) = match above.is_empty() {
            true => rest.cut_right(rest.width.min(BESIDE_BAR)),
            false => (above, rest),
        };
        let time = self.time.min(self.length());
        let done = (time * u64::from(bar.width - 1) / self.length().max(1)) as usize;
        let undone = painter.text(bar, &format!("{}●", "━".repeat(done)), Ink::Accent);
        painter.text(undone, &"─".repeat(undone.width.into()), Ink::Dim);
        painter.spot(bar, TIMELINE, 0);
        let clock = format!(" {}/{} ", text::clock(time / 1000), text::clock(self.length() / 1000));
        let rest = painter.text(rest, &clock, Ink::Text);
        let said = self.timeline.current().map(|(line, command)| (line, caption::of(command)));
        if let Some((line, words)) = said.filter(|(_, words)| !words.is_empty()) {
            painter.text(rest, &format!("{line}: {words}"), Ink::Cool);
        }
    }
}

impl Screen for Viewer {
    fn guide(&self) -> Guide {
        let about = "At the bottom are the timeline, which can be clicked, and the command just \
                     given, with its line in the file. Watching changes no save and no score.";
        let mut guide = Guide::new("Replay", about, CONTROLS);
        let play = self.timeline.play();
        let is_duel = matches!(play, Play::Arcade(arcade) if arcade.game == GameKind::ForestWars);
        guide.controls.retain(|control| match control.actions {
            [RACE] => Ghost::can_race(play),
            [REVIEW] => is_duel,
            _ => true,
        });
        guide
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        let seek_time = |viewer: &mut Self, time: u64, context: &Context| {
            viewer.seek(viewer.timeline.position_at(time), context);
            viewer.time = time.min(viewer.length());
        };
        match *intent {
            Intent::Act(BACK) => return Nav::Close,
            Intent::Act(TAKE_OVER) => return self.take_over(context),
            Intent::Act(action @ (RACE | REVIEW)) => return self.take_whole(action, context),
            Intent::Act(TOGGLE | PAUSE) if self.running.is_some() => self.running = None,
            Intent::Act(TOGGLE | RESUME) => self.resume(context),
            Intent::Act(UP) => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Intent::Act(DOWN) => self.speed = self.speed.saturating_sub(1),
            Intent::Act(LEFT) => {
                self.running = None;
                self.seek(self.timeline.position().saturating_sub(1), context);
            }
            Intent::Act(RIGHT) if self.is_at_end() => {
                self.running = None;
                if let Some(stage) = &mut self.stage {
                    stage.skip_page(context.now);
                }
            }
            Intent::Act(RIGHT) => {
                self.running = None;
                self.time = self
                    .timeline
                    .time_of((self.timeline.position() + 1).min(self.timeline.steps()));
                self.step(context);
            }
            Intent::Act(PAGE_UP) => seek_time(self, self.time.saturating_sub(10_000), context),
            Intent::Act(PAGE_DOWN) => seek_time(self, self.time + 10_000, context),
            Intent::Click(pointer) if pointer.pane == TIMELINE => {
                let time = self.length() * u64::from(pointer.x) / u64::from(pointer.width - 1);
                seek_time(self, time, context);
            }
            _ => {}
        }
        Nav::Stay
    }

    fn draw(&self, painter: &mut Painter, area: Rect, _: &Context) {
        let (play, last) = (self.timeline.play(), self.timeline.current().map(|it| it.1));
        let (above, strip) = area.cut_bottom(if area.height >= LEAST_ROWS + 2 { 2 } else { 1 });
        match (self.canvas.as_ref().zip(play.round()), self.stage.as_ref().zip(play.adventure())) {
            (Some(((game, canvas), round)), story) => {
                if let Some((stage, adventure)) = story
                    && let Some(offer) =
                        adventure.contest().and_then(|it| adventure.round_offer(it).ok())
                {
                    stage.dress(&offer.dress, painter);
                }
                draw_round(
                    &**canvas,
                    round,
                    &format!("Replay · {}", game.entry().title),
                    painter,
                    // In the smallest window the timeline takes the place of the game's last row.
                    area.cut_top(above.height.max(LEAST_ROWS)).0,
                );
            }
            (None, _) if let Some(case) = cases::watched(play, last) => {
                case.draw(&self.gallery, painter, above)
            }
            (None, Some((stage, adventure))) => stage.draw(adventure, painter, above),
            (None, None) => {}
        }
        painter.forget_targets();
        self.draw_timeline(painter, strip);
    }

    fn refresh(&mut self, context: &mut Context) -> Nav {
        self.running = self.running.map(|_| context.now);
        Nav::Stay
    }

    fn deadline(&self) -> Option<Millis> {
        self.running.map(|last| last + FRAME)
    }

    fn advance(&mut self, context: &mut Context) {
        let Some(last) = self.running else { return };
        // Whole groups of four milliseconds, so that a quarter speed loses nothing to rounding.
        let groups = (context.now - last) / 4;
        (self.running, self.time) =
            (Some(last + groups * 4), self.time + groups * SPEEDS[self.speed]);
        for _ in self.timeline.position()..self.timeline.position_at(self.time) {
            self.step(context);
        }
        if let Some(stage) = self.stage.as_mut().filter(|_| self.time >= self.next_page) {
            stage.skip_page(context.now);
            self.next_page =
                self.time + if self.is_at_end() { LAST_PAGES_LAST } else { PAGE_LASTS };
        }
        if self.is_at_end() && !self.is_reading() {
            self.running = None;
        }
    }

    fn interrupt(&mut self, _: &mut Context) {
        self.running = None;
    }

    fn is_in_play(&self) -> bool {
        true
    }

    fn world_folder(&self) -> Option<&Path> {
        self.timeline.play().adventure()?.world().source.folder()
    }

    fn music(&self) -> Option<&str> {
        let in_story = self.stage.as_ref().zip(self.timeline.play().adventure());
        let in_game = self.canvas.as_ref().map(|(game, _)| game.name());
        in_game.or(in_story.map(|(stage, adventure)| stage.music(adventure)))
    }
}
