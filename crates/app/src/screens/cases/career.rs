//! The cases of an adventure: taking the next, and following the story that ties five together.

use vindication_core::adventure::Adventure;
use vindication_core::cases::{Case, Chapter};
use vindication_core::games::Difficulty;
use vindication_core::{Command, Event};

use super::case::{CaseUi, investigation_of};
use super::ending::Exit;
use super::front::{self, Front};
use super::passages::{self, Passage};
use crate::art::Gallery;
use crate::context::Context;
use crate::host::{Answer, Ticket};
use crate::input::{BACK, Control, Guide, Intent};
use crate::recorded_play::RecordedPlay;
use crate::ui::{Cursor, Cut, Ink, Painter, Rect, Row};

#[derive(Clone)]
enum Choice {
    Resume,
    Take,
    Difficulty,
    /// Shown at the side while it is selected.
    Chapter(usize),
    Name,
    Unmask(String),
    Leave,
}

/// Laid over the adventure, whose play it borrows.
pub struct CareerUi {
    gallery: Gallery,
    difficulty: Difficulty,
    cursor: Cursor,
    is_naming: bool,
    /// What closing the last case, or the last story, brought.
    news: Vec<Passage>,
    making: Option<Ticket<Case>>,
    case: Option<CaseUi>,
}

fn adventure_of(recorded: &RecordedPlay) -> &Adventure {
    recorded.play().adventure().expect("these cases belong to an adventure")
}

fn chapter_passages(chapter: &Chapter) -> Vec<Passage> {
    let holders = chapter.traits.iter().map(|(name, holders)| {
        let names: Vec<_> = holders.iter().map(|holder| &*holder.name).collect();
        Passage::new(format!("{name}: {}", names.join(", ")), Ink::Cool)
    });
    [Passage::new(&chapter.text, Ink::Text)].into_iter().chain(holders).collect()
}

impl CareerUi {
    pub fn new(recorded: &RecordedPlay, gallery: Gallery, context: &mut Context) -> Self {
        let career = &adventure_of(recorded).progress().cases;
        let case =
            career.current.is_some().then(|| CaseUi::new(recorded, gallery.clone(), context));
        let (cursor, is_naming, news, making) = Default::default();
        Self { gallery, difficulty: career.difficulty(), cursor, is_naming, news, making, case }
    }

    fn rows(&self, adventure: &Adventure) -> Vec<Row<Choice>> {
        let career = &adventure.progress().cases;
        if self.is_naming {
            let names = career
                .candidates()
                .into_iter()
                .map(|it| Row::new(Choice::Unmask(it.id.clone()), &it.name));
            return names.map(|row| row.note("You can name only one, and only once.")).collect();
        }
        let mut rows = match &career.current {
            Some(current) => vec![Row::new(Choice::Resume, &current.case().title).value("open")],
            None if career.awaits_name() => {
                vec![
                    Row::new(Choice::Name, "Name who is behind it")
                        .note("One person fits all five nights."),
                ]
            }
            None => vec![
                Row::new(Choice::Take, "Take a case").note(front::length(self.difficulty)),
                Row::new(Choice::Difficulty, "Difficulty").dial(self.difficulty).note(format!(
                    "Your record suggests {}. Harder cases pay more.",
                    career.difficulty()
                )),
            ],
        };
        let chapter = |(at, chapter): (usize, &Chapter)| {
            Row::new(Choice::Chapter(at), format!("{}. {}", at + 1, chapter.title))
                .ink(Ink::Cool)
                .note("What this night showed of whoever is behind the five.")
        };
        rows.extend(career.chapters.iter().enumerate().map(chapter));
        rows.push(Row::new(Choice::Leave, "Back to the adventure"));
        rows
    }

    pub fn guide(&self, recorded: &RecordedPlay) -> Guide {
        match &self.case {
            Some(ui) => ui.guide(investigation_of(recorded)),
            None => Guide::new("Cases", front::ABOUT, Control::DIALS),
        }
    }

    pub fn is_in_play(&self) -> bool {
        self.case.as_ref().is_some_and(CaseUi::is_in_play)
    }

    pub fn music(&self) -> &'static str {
        self.case.as_ref().map_or("ground", CaseUi::music)
    }

    /// Returns whether the player has gone back to the adventure.
    pub fn react(
        &mut self,
        intent: &Intent,
        recorded: &mut RecordedPlay,
        context: &mut Context,
    ) -> bool {
        if let Some(ui) = &mut self.case {
            let Some(exit) = ui.react(intent, recorded, context) else { return false };
            (self.case, self.cursor) = (None, Cursor(0));
            if let Exit::Close { spare } = exit {
                self.settle(&Command::CloseCase { spare }, recorded, context);
            }
            return false;
        }
        if *intent == Intent::Act(BACK) {
            return !std::mem::take(&mut self.is_naming);
        }
        let Some(pick) = self.cursor.react(intent, &self.rows(adventure_of(recorded))) else {
            return false;
        };
        match &pick.choice {
            Choice::Resume => {
                self.case = Some(CaseUi::new(recorded, self.gallery.clone(), context))
            }
            Choice::Take => match adventure_of(recorded).case_request(self.difficulty) {
                Ok(request) => self.making = Some(context.compute(move || request.generate())),
                Err(refusal) => context.refuse(refusal),
            },
            Choice::Difficulty => self.difficulty = pick.turn(&Difficulty::ALL, self.difficulty),
            Choice::Chapter(_) => {}
            Choice::Name => (self.is_naming, self.cursor) = (true, Cursor(0)),
            Choice::Unmask(id) => {
                self.settle(&Command::Unmask { suspect: id.clone() }, recorded, context)
            }
            Choice::Leave => return true,
        }
        false
    }

    fn settle(&mut self, command: &Command, recorded: &mut RecordedPlay, context: &mut Context) {
        let told = |event| match event {
            Event::Said(speech) => Some(Passage::new(speech.text, Ink::Text)),
            Event::Notice(text) => Some(Passage::new(text, Ink::Accent)),
            Event::LevelReached(level) => Some(Passage::new(format!("Level {level}"), Ink::Good)),
            Event::Achieved { title } => {
                Some(Passage::new(format!("Achieved: {title}"), Ink::Good))
            }
            _ => None,
        };
        match recorded.apply(command, context) {
            Ok(events) => self.news = events.into_iter().filter_map(told).collect(),
            Err(refusal) => context.refuse(refusal),
        }
        self.difficulty = adventure_of(recorded).progress().cases.difficulty();
        (self.is_naming, self.cursor) = (false, Cursor(0));
    }

    pub fn receive(
        &mut self,
        answer: &mut Answer,
        recorded: &mut RecordedPlay,
        context: &mut Context,
    ) {
        let Some(case) = answer.take(&mut self.making) else { return };
        match recorded
            .apply(&Command::TakeCase { difficulty: None, case: Some(Box::new(case)) }, context)
        {
            Ok(_) => *self = Self::new(recorded, self.gallery.clone(), context),
            Err(refusal) => context.refuse(refusal),
        }
    }

    pub fn draw(&self, recorded: &RecordedPlay, painter: &mut Painter, area: Rect) {
        if let Some(ui) = &self.case {
            return ui.draw(recorded, painter, area);
        }
        let adventure = adventure_of(recorded);
        let (career, rows) = (&adventure.progress().cases, self.rows(adventure));
        let tally = format!("Solved {} · gold {}", career.solved, adventure.progress().gold);
        let (world, merit) = (adventure.world(), career.merit);
        let side = Front { title: "Cases", world, merit, tally, rows: &rows, cursor: self.cursor }
            .draw(painter, area);
        let chapter;
        let (title, told) = match self.cursor.selected(&rows).map(|row| &row.choice) {
            Some(&Choice::Chapter(at)) => {
                chapter = chapter_passages(&career.chapters[at]);
                (&*career.chapters[at].story, &chapter)
            }
            _ => ("", &self.news),
        };
        let height = if told.is_empty() { 0 } else { passages::height(told, side.width - 4) + 2 };
        let (picture, words) = side.cut_bottom(height);
        self.gallery.scene(painter, picture, Some("cases"), "");
        if !told.is_empty() {
            let inside = painter.panel(words, title, false);
            passages::draw(told, painter, inside);
        }
    }
}
