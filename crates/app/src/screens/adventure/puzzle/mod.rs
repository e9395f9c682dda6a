//! A puzzle being worked on, which takes the whole window.

mod confrontation;
mod deduction;
mod examination;
mod riddle;

use vindication_core::Command;
use vindication_core::adventure::Adventure;
use vindication_core::world::{Form, Puzzle};

use super::clue_list::ClueList;
use super::controls::{ASK_HINT, OPEN_CASEBOOK};
use super::pages::Pages;
use super::plate::Plate;
use crate::art::Gallery;
use crate::input::{CONFIRM, Control, Guide, Intent};
use crate::ui::{Cursor, Cut, Field, Ink, Painter, Rect, chrome, text};

/// The rows of the pane in which people speak, unless a speech needs more.
const SPEECH_ROWS: u16 = 6;

/// What is not part of the rules' state: cursors, and an answer half typed.
#[derive(Debug)]
pub struct Work {
    pub puzzle: String,
    /// The selected blank, statement, detail or dial.
    at: usize,
    /// The selected word, in a deduction.
    word: Cursor,
    answer: Field,
    dials: Vec<u8>,
    /// An examination that is only being gone over again does not end by itself.
    was_solved: bool,
}

/// What a key or a click comes to.
pub enum Move {
    Do(Command),
    /// The player is to pick a clue, which goes to [`Work::with_clue`].
    Pick(ClueList),
    /// The selection moved, so what was said of the last one can go.
    Moved,
}

/// All that drawing a puzzle reads.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub adventure: &'a Adventure,
    pub gallery: &'a Gallery,
    pub pages: &'a Pages,
    pub puzzle: &'a Puzzle,
}

/// The puzzle that a command is about, with the statement or detail that it names.
pub fn subject_of(command: &Command) -> Option<(&str, Option<&str>)> {
    match command {
        Command::Press { puzzle, statement: part }
        | Command::Refute { puzzle, statement: part, .. }
        | Command::Examine { puzzle, detail: part } => Some((puzzle, Some(part))),
        Command::TakeUp { puzzle }
        | Command::Draft { puzzle, .. }
        | Command::Deduce { puzzle, .. }
        | Command::Answer { puzzle, .. } => Some((puzzle, None)),
        _ => None,
    }
}

/// The next or the last of `count`, going round.
fn step(at: usize, count: usize, forwards: bool) -> usize {
    (at + if forwards { 1 } else { count.max(1) - 1 }) % count.max(1)
}

impl Work {
    pub fn new(puzzle: &Puzzle, was_solved: bool) -> Self {
        let dials = if let Form::Riddle(riddle) = puzzle.form() { riddle.dials() } else { None };
        let (word, answer, dials) = (Cursor(0), Field::suggesting(""), vec![0; dials.unwrap_or(0)]);
        Self { puzzle: puzzle.id.clone(), at: 0, word, answer, dials, was_solved }
    }

    /// Selects a statement or a detail by its id.
    pub fn select(&mut self, puzzle: &Puzzle, part: &str) {
        let found = match puzzle.form() {
            Form::Confrontation(it) => {
                it.statements.iter().position(|statement| statement.id == part)
            }
            Form::Examination(it) => it.details.iter().position(|detail| detail.id == part),
            _ => None,
        };
        self.at = found.unwrap_or(self.at);
    }

    pub fn is_finished(&self, puzzle: &Puzzle, adventure: &Adventure) -> bool {
        !self.was_solved && adventure.is_solved(puzzle)
    }

    pub fn guide(&self, puzzle: &Puzzle, adventure: &Adventure, is_reading: bool) -> Guide {
        const READING: &[Control] = &[Control::new(&[CONFIRM], "read on"), Control::BACK];
        let mut guide = match puzzle.form() {
            Form::Confrontation(_) => confrontation::guide(),
            Form::Examination(_) => examination::guide(),
            Form::Riddle(_)
                if self.dials.is_empty() && !is_reading && !self.is_finished(puzzle, adventure) =>
            {
                return riddle::guide_to_typing();
            }
            Form::Riddle(_) => riddle::guide_to_dials(),
            _ => deduction::guide(),
        };
        if is_reading || self.is_finished(puzzle, adventure) {
            guide.controls = READING.to_vec();
        } else {
            guide.controls.extend([ASK_HINT, OPEN_CASEBOOK, Control::BACK]);
        }
        // The key that turns every other page turns these too.
        guide.controls.push(Control::new(&[super::controls::GO], "read on").in_help_only());
        guide
    }

    pub fn react(&mut self, intent: &Intent, scene: Scene) -> Option<Move> {
        match scene.puzzle.form() {
            Form::Confrontation(it) => confrontation::react(self, it, intent, scene),
            Form::Examination(it) => examination::react(self, it, intent, scene),
            Form::Riddle(_) => riddle::react(self, intent),
            _ => deduction::react(self, intent, scene),
        }
    }

    /// What to do with the clue that the player has picked.
    pub fn with_clue(
        &mut self,
        clue: String,
        puzzle: &Puzzle,
        adventure: &Adventure,
    ) -> Option<Command> {
        match puzzle.form() {
            Form::Confrontation(it) => {
                let statement = it.statements.get(self.at)?.id.clone();
                Some(Command::Refute { puzzle: puzzle.id.clone(), statement, with: clue })
            }
            _ => Some(deduction::fill(self, &clue, &adventure.sentence(puzzle))),
        }
    }

    pub fn draw(&self, scene: Scene, painter: &mut Painter, area: Rect) {
        let Scene { adventure, puzzle, .. } = scene;
        let remark = match puzzle.form() {
            _ if adventure.is_solved(puzzle) => "answered".into(),
            Form::Confrontation(_) => format!("{} to refute", adventure.lies_left(puzzle)),
            Form::Examination(_) => format!("{} more to find", adventure.unseen(puzzle).len()),
            Form::Riddle(_) => String::new(),
            _ => "a deduction".into(),
        };
        let beside = if painter.is_plain() { "" } else { &remark };
        let page = chrome::heading(painter, area.cut_bottom(1).0, &puzzle.title, beside);
        if painter.is_plain() {
            return self.tell(scene, &remark, painter, page);
        }
        let body = page.cut_bottom(SPEECH_ROWS).0;
        let advice = match puzzle.form() {
            Form::Confrontation(it) => confrontation::draw(self, it, scene, painter, body),
            Form::Examination(it) => examination::draw(self, it, scene, painter, body),
            Form::Riddle(_) => riddle::draw(self, scene, painter, body),
            _ => deduction::draw(self, scene, painter, body),
        };
        self.draw_speech(scene, &advice, painter, page);
    }

    fn tell(&self, scene: Scene, remark: &str, painter: &mut Painter, area: Rect) {
        let Scene { adventure, gallery, pages, puzzle } = scene;
        Plate::of_puzzle(puzzle, adventure, gallery).describe(painter);
        pages.tell(adventure, painter);
        if pages.has_more() || self.is_finished(puzzle, adventure) {
            return painter.goes_on(CONFIRM);
        }
        painter.state(&text::sentence(remark));
        match puzzle.form() {
            Form::Confrontation(it) => confrontation::tell(it, scene, painter),
            Form::Examination(it) => examination::tell(it, scene, painter),
            Form::Riddle(_) => riddle::tell(self, scene, painter, area),
            _ => deduction::tell(self, scene, painter, area),
        }
        painter.unlisted_word("", vec![Intent::Act(super::controls::GO)]);
    }

    /// What is being said, or else `advice` on what to do.
    fn draw_speech(&self, scene: Scene, advice: &str, painter: &mut Painter, page: Rect) {
        let Scene { adventure, pages, puzzle, .. } = scene;
        let said = pages.current().map_or(0, |it| it.height(page.width - 4));
        let pane = page.cut_bottom((said + 2).max(SPEECH_ROWS)).1;
        let title = match pages.current().and_then(|it| it.speaker.as_deref()) {
            Some("you") => "You",
            Some(speaker) => adventure.world().character_name(speaker),
            None => "",
        };
        let inside = painter.panel(pane, title, false);
        let is_finished = self.is_finished(puzzle, adventure);
        match pages.current() {
            Some(_) => pages.draw(painter, inside),
            None if is_finished => _ = painter.text(inside, "That is answered.", Ink::Good),
            None => _ = painter.wrapped(inside, advice, Ink::Dim),
        }
        if pages.has_more() || is_finished {
            let verb = if pages.has_more() { "▼ more" } else { "go on" };
            let prompt = format!(" {} {verb} ", painter.key(CONFIRM));
            painter.right(pane.cut_bottom(1).1.inset(2, 0), &prompt, Ink::Accent);
            painter.button(page, CONFIRM);
        }
    }
}
