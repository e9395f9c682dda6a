//! The end of a case: the night hour by hour, the chain of reasoning, and the reason why.

use std::cell::Cell;

use vindication_core::cases::{Investigation, Night, Set};
use vindication_core::games::Status;

use super::passages::{self, Passage};
use super::plan;
use crate::art::Gallery;
use crate::input::{BACK, CONFIRM, DOWN, Intent, LEFT, PAGE_DOWN, PAGE_UP, RIGHT, UP};
use crate::ui::{Cursor, Cut, Ink, Painter, Rect, Row, text};

/// What the player wants once a case is over, or on leaving one that is not.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Leave,
    Another,
    CopyResult,
    Close { spare: bool },
}

pub struct Ending {
    /// One page for each hour, then the reasoning, then the verdict.
    page: usize,
    reasoning: Vec<Passage>,
    /// The first step of the reasoning that is shown, and how many fitted when last drawn.
    first_step: usize,
    steps_shown: Cell<usize>,
    cursor: Cursor,
}

fn rows(investigation: &Investigation, night: &Night) -> Vec<Row<Exit>> {
    let case = investigation.case();
    let name = &case.suspects[night.answer.culprit].name;
    match (case.code, investigation.status()) {
        _ if investigation.is_shared() => vec![Row::new(Exit::Leave, "Back to the party")],
        (Some(_), _) => vec![
            Row::new(Exit::Another, "Another case").ink(Ink::Accent),
            Row::new(Exit::CopyResult, "Copy the result line"),
            Row::new(Exit::Leave, "Back to the cases"),
        ],
        (None, Status::Won) => vec![
            Row::new(Exit::Close { spare: false }, format!("Report {name}")).value("full fee"),
            Row::new(Exit::Close { spare: true }, format!("Let {name} off"))
                .value("half fee, more xp"),
        ],
        (None, _) => vec![Row::new(Exit::Close { spare: false }, "Close the case")],
    }
}

/// What the culprit did at an hour.
fn events_at(investigation: &Investigation, night: &Night, hour: usize) -> Vec<Passage> {
    let case = investigation.case();
    let (name, walk) =
        (&case.suspects[night.answer.culprit].name, &night.walks[night.answer.culprit]);
    let (room, means) = (&case.rooms[walk[hour]], &case.means[night.answer.means].name);
    let others = night.company(walk[hour], hour).iter().filter(|&who| who != night.answer.culprit);
    let company = Some(case.names(others.collect(), "and")).filter(|names| !names.is_empty());
    let company = company.map_or("alone".into(), |names| format!("with {names}"));
    let (text, ink) = match hour {
        _ if hour == night.taken_at => {
            (format!("{name} is alone in the {room}, and takes the {means}."), Ink::Accent)
        }
        _ if hour == night.answer.hour => {
            (format!("In the {room}, with nobody to see: {}", case.deed), Ink::Bad)
        }
        _ if (night.taken_at..night.answer.hour).contains(&hour) => {
            (format!("{name} is in the {room}, {company}, hiding the {means}."), Ink::Text)
        }
        _ => (format!("{name} is in the {room}, {company}."), Ink::Text),
    };
    vec![Passage::new(format!("{}. {text}", text::sentence(&case.hours[hour])), ink)]
}

impl Ending {
    pub fn new(investigation: &Investigation) -> Self {
        let reasoning =
            (1..).zip(investigation.reasoning()).map(|(nth, step)| Passage::tagged(nth, step));
        let (first_step, steps_shown, cursor) = Default::default();
        Self { page: 0, reasoning: reasoning.collect(), first_step, steps_shown, cursor }
    }

    /// Opened at its last page.
    pub fn verdict(investigation: &Investigation) -> Self {
        let (reasoning, first_step, steps_shown, cursor) = Default::default();
        Self {
            page: investigation.case().hours.len() + 1,
            reasoning,
            first_step,
            steps_shown,
            cursor,
        }
    }

    pub fn react(&mut self, intent: &Intent, investigation: &Investigation) -> Option<Exit> {
        let proof = investigation.case().hours.len();
        let unseen = self.first_step + self.steps_shown.get();
        let has_more = self.page == proof && unseen < self.reasoning.len();
        match intent {
            Intent::Act(LEFT) => self.page = self.page.saturating_sub(1),
            Intent::Act(BACK) if self.page > proof => return Some(Exit::Leave),
            Intent::Act(BACK) => self.page = proof + 1,
            _ if self.page > proof => {
                let rows = rows(investigation, investigation.night()?);
                return self.cursor.react(intent, &rows).map(|pick| pick.choice);
            }
            Intent::Act(CONFIRM | PAGE_DOWN) if has_more => self.first_step = unseen,
            Intent::Act(DOWN) | Intent::Scroll(1..) if has_more => self.first_step += 1,
            Intent::Act(UP) | Intent::Scroll(..=-1) => {
                self.first_step = self.first_step.saturating_sub(1)
            }
            Intent::Act(PAGE_UP) => {
                self.first_step = self.first_step.saturating_sub(self.steps_shown.get())
            }
            Intent::Act(CONFIRM | RIGHT) => self.page += 1,
            _ => {}
        }
        None
    }

    /// What the last row says.
    pub fn prompt(&self, investigation: &Investigation) -> String {
        match self.page.cmp(&investigation.case().hours.len()) {
            std::cmp::Ordering::Less => "The night as it happened. Go on to the next hour.".into(),
            std::cmp::Ordering::Equal => "How the clues prove it. Go on for the reason why.".into(),
            std::cmp::Ordering::Greater => investigation.result_line(),
        }
    }

    pub fn draw(
        &self,
        investigation: &Investigation,
        gallery: &Gallery,
        painter: &mut Painter,
        area: Rect,
    ) {
        let Some(night) = investigation.night() else { return };
        match self.page.cmp(&investigation.case().hours.len()) {
            std::cmp::Ordering::Less => {
                self.draw_hour(investigation, night, gallery, painter, area)
            }
            std::cmp::Ordering::Equal => self.draw_reasoning(painter, area),
            std::cmp::Ordering::Greater => {
                return self.draw_verdict(investigation, night, gallery, painter, area);
            }
        }
        painter.goes_on(CONFIRM);
        painter.button(area, CONFIRM);
    }

    fn draw_hour(
        &self,
        investigation: &Investigation,
        night: &Night,
        gallery: &Gallery,
        painter: &mut Painter,
        area: Rect,
    ) {
        let (case, hour, culprit) = (investigation.case(), self.page, night.answer.culprit);
        let (floor, side) = area.cut_left((area.width * 3 / 5).max(46));
        let labels = |room: usize| {
            let label = |who: usize| {
                (
                    case.suspects[who].name.clone(),
                    if who == culprit { Ink::Bad } else { Ink::Accent },
                )
            };
            let is_taken = hour >= night.taken_at && room == case.puzzle.means[night.answer.means];
            let fixture = plan::fixture(case, room).filter(|_| !is_taken);
            night.company(room, hour).iter().map(label).chain(fixture).collect()
        };
        plan::draw(case, Some(night.walks[culprit][hour]), Set::default(), labels, painter, floor);
        let (title, ink) = headline(investigation);
        let (picture, side) = side.cut_bottom(21);
        passages::picture(case, Some(culprit), gallery, painter, picture);
        let inside = painter.panel(side, &format!("At {}", case.hours[hour]), true);
        let answer = night.answer;
        let (name, means) = (&case.suspects[culprit].name, &case.means[answer.means].name);
        let mut told = vec![Passage::new(
            format!("{title}: {name}, at {}, with the {means}.", case.hours[answer.hour]),
            ink,
        )];
        told.extend((0..=hour).flat_map(|hour| events_at(investigation, night, hour)));
        while told.len() > 2 && passages::height(&told, inside.width) > inside.height {
            told.remove(1);
        }
        passages::draw(&told, painter, inside);
    }

    fn draw_reasoning(&self, painter: &mut Painter, area: Rect) {
        let inside = painter.panel(area, "The chain of reasoning", true);
        let shown = passages::draw(&self.reasoning[self.first_step..], painter, inside);
        self.steps_shown.set(shown);
        if self.first_step + shown < self.reasoning.len() {
            painter.right(area.cut_bottom(1).1.inset(2, 0), " ▼ more ", Ink::Accent);
        }
    }

    fn draw_verdict(
        &self,
        investigation: &Investigation,
        night: &Night,
        gallery: &Gallery,
        painter: &mut Painter,
        area: Rect,
    ) {
        let (case, culprit) = (investigation.case(), night.answer.culprit);
        let (left, story) = area.cut_left(area.width * 9 / 20);
        let (picture, menu) = left.cut_bottom(7);
        passages::picture(case, Some(culprit), gallery, painter, picture);
        let (title, ink) = headline(investigation);
        let inside = painter.panel(menu, "", true);
        let score =
            format!("{title}: {} of 10, merit {:+}", investigation.points(), investigation.merit());
        painter.text(inside, &score, ink.bold());
        painter.menu(inside.cut_top(2).1, &rows(investigation, night), self.cursor);

        let mut told =
            vec![Passage::new(&case.deed, Ink::Text), Passage::new(&case.motive, Ink::Accent)];
        if investigation.status() == Status::Won {
            told.push(Passage::new(
                format!("{}: {}", case.suspects[culprit].name, case.confession),
                Ink::Cool,
            ));
        }
        told.extend(investigation.chapter().map(|chapter| Passage::new(&chapter.text, Ink::Good)));
        let inside = painter.panel(story, "Why", false);
        passages::draw(&told, painter, inside);
    }
}

fn headline(investigation: &Investigation) -> (&'static str, Ink) {
    if investigation.status() == Status::Won {
        ("Solved", Ink::Good)
    } else {
        ("Unsolved", Ink::Bad)
    }
}
