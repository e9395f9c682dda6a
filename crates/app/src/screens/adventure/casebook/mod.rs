//! The casebook: the suspects against the tests, the open questions, and every clue.

mod questions;
mod suspects;

use questions::Questions;
use suspects::Suspects;
use vindication_core::Command;
use vindication_core::adventure::Adventure;

use super::choices::Choice;
use super::clue_list::{ClueList, Picked};
use super::controls::{CASEBOOK, HINT, LAST_MODE, NEXT_MODE, READ, READ_IN_FULL};
use super::tabs;
use crate::art::Gallery;
use crate::input::{BACK, CONFIRM, Control, Guide, Intent};
use crate::ui::{Cut, Ink, Painter, Rect};

const TAB: &str = "casebook-tab";
const TITLES: [&str; 3] = ["Clues", "Questions", "Suspects"];

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Page {
    #[default]
    Clues,
    Questions,
    Suspects,
}

/// It is kept between openings, so that it opens where it was shut.
#[derive(Debug, Default)]
pub struct Casebook {
    page: Page,
    clues: ClueList,
    questions: Questions,
    suspects: Suspects,
}

/// What the casebook asks of the screen.
pub enum Request {
    /// It stays open.
    Do(Command),
    /// It shuts first.
    Choose(Choice),
    Read(String),
    Shut,
}

impl Casebook {
    pub fn guide(&self) -> Guide {
        const SHARED: &[Control] = &[
            Control::new(&[NEXT_MODE], "next page"),
            Control::new(&[LAST_MODE], "previous page").in_help_only(),
            Control::new(&[CASEBOOK], "close"),
            READ_IN_FULL,
            Control::BACK,
        ];
        let mut guide = match (self.page, self.suspects.pinning()) {
            (Page::Suspects, Some(list)) => return list.guide(),
            (Page::Clues, _) if self.clues.is_searching() => return self.clues.guide(),
            (Page::Clues, _) => {
                let mut guide = self.clues.guide();
                guide.controls.retain(|it| ![CONFIRM, HINT, READ, BACK].contains(&it.actions[0]));
                guide
            }
            (Page::Questions, _) => Questions::guide(),
            (Page::Suspects, None) => Suspects::guide(),
        };
        guide.controls.extend(SHARED);
        guide
    }

    pub fn react(&mut self, intent: &Intent, adventure: &Adventure) -> Option<Request> {
        let pages = [Page::Clues, Page::Questions, Page::Suspects];
        let is_pinning = self.page == Page::Suspects && self.suspects.pinning().is_some();
        match (intent, self.page) {
            _ if is_pinning => return self.suspects.react(intent, adventure),
            (Intent::Act(NEXT_MODE), page) => self.page = pages[(page as usize + 1) % pages.len()],
            (Intent::Act(LAST_MODE), page) => self.page = pages[(page as usize + 2) % pages.len()],
            (Intent::Click(pointer), _) if pointer.pane == TAB => self.page = pages[pointer.index],
            (Intent::Act(CASEBOOK), _) => return Some(Request::Shut),
            (Intent::Act(READ), Page::Clues) => {
                return Some(Request::Read(self.clues.selected_text(adventure)));
            }
            (_, Page::Clues) => {
                let is_shut = matches!(self.clues.react(intent, adventure)?, Picked::Nothing);
                return is_shut.then_some(Request::Shut);
            }
            (Intent::Act(BACK), _) => return Some(Request::Shut),
            (_, Page::Questions) => return self.questions.react(intent, adventure),
            (_, Page::Suspects) => return self.suspects.react(intent, adventure),
        }
        None
    }

    pub fn draw(
        &self,
        adventure: &Adventure,
        gallery: &Gallery,
        painter: &mut Painter,
        area: Rect,
    ) {
        let area = area.cut_bottom(1).0;
        if let Some(list) = self.suspects.pinning().filter(|_| self.page == Page::Suspects) {
            return list.draw(adventure, gallery, painter, area);
        }
        let (top, page) = area.cut_top(1);
        let rest = painter.text(top, " Casebook   ", Ink::Accent.bold());
        let rest = tabs::draw(painter, rest, TAB, TITLES, self.page as usize);
        let standing = format!("standing {} ", adventure.progress().tally("standing"));
        let remark = adventure.day().map_or(standing.clone(), |day| format!("{day} · {standing}"));
        painter.right(rest, &remark, Ink::Dim);
        match self.page {
            Page::Clues => self.clues.draw(adventure, gallery, painter, page),
            Page::Questions => self.questions.draw(adventure, gallery, painter, page),
            Page::Suspects => self.suspects.draw(adventure, gallery, painter, page),
        }
    }
}
