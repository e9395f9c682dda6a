//! One case from its opening to its end: which page is in front, and what is laid over it.

use vindication_core::cases::{Answer, Investigation, Move};
use vindication_core::games::Status;
use vindication_core::{Command, Event, Play};

use super::accusation::{Accusation, Decision};
use super::brief;
use super::clues::{CLUE, FILTER};
use super::ending::{Ending, Exit};
use super::grid::SQUARE;
use super::house::{Choice, House};
use super::notebook::Notebook;
use super::pages::{
    ABOUT, ACCUSE, AT_THE_END, CRIME, HINT, LAST_PAGE, NEXT_PAGE, PAGES, Page, TAB, UNDO,
};
use super::passages::{self, Passage};
use super::plan::ROOM;
use crate::art::Gallery;
use crate::context::Context;
use crate::input::{BACK, CONFIRM, Control, Guide, Intent};
use crate::recorded_play::RecordedPlay;
use crate::screens::round::{After, Outcome, RoundUi};
use crate::ui::{Cut, Ink, Painter, Rect, Row};

enum Overlay {
    None,
    /// The answer to a confrontation or a wrong accusation.
    Reply(&'static str),
    /// The two who contradict each other, face to face.
    Confrontation,
    Hints,
    Accusation(Accusation),
    Lock(Box<RoundUi>),
    Ending(Ending),
}

pub struct CaseUi {
    page: Page,
    overlay: Overlay,
    house: House,
    notebook: Notebook,
    gallery: Gallery,
    /// In a party's case: the move that is to go to the server, and the accusation that a member
    /// has proposed.
    pub unsent: Option<Move>,
    pub proposed: Option<Answer>,
}

pub fn investigation_of(recorded: &RecordedPlay) -> &Investigation {
    recorded.play().investigation().expect("this lasts only as long as its case")
}

impl CaseUi {
    pub fn new(recorded: &RecordedPlay, gallery: Gallery, context: &mut Context) -> Self {
        let investigation = investigation_of(recorded);
        let mut ui = Self::at(
            if investigation.found().is_empty() { Page::Crime } else { Page::House },
            gallery,
        );
        if investigation.status() != Status::Playing {
            ui.overlay = Overlay::Ending(Ending::new(investigation));
        } else if recorded.play().round().is_some_and(|round| round.status() == Status::Playing) {
            ui.begin_lock(recorded, context);
        }
        ui
    }

    fn at(page: Page, gallery: Gallery) -> Self {
        let (house, notebook) = Default::default();
        Self {
            page,
            overlay: Overlay::None,
            house,
            notebook,
            gallery,
            unsent: None,
            proposed: None,
        }
    }

    pub fn guide(&self, investigation: &Investigation) -> Guide {
        match &self.overlay {
            Overlay::Lock(ui) => ui.guide(),
            Overlay::Accusation(_) => Guide::new("A case", ABOUT, Control::DIALS),
            Overlay::Ending(_) => Guide::new(
                "A case",
                "The night hour by hour, then the proof, then why.",
                AT_THE_END,
            ),
            Overlay::None => self.page.guide(investigation),
            // A card is dismissed as the first page is.
            _ => Page::Crime.guide(investigation),
        }
    }

    pub fn is_in_play(&self) -> bool {
        matches!(&self.overlay, Overlay::Lock(ui) if ui.is_in_play())
    }

    pub fn music(&self) -> &'static str {
        if let Overlay::Lock(ui) = &self.overlay { ui.music() } else { "ground" }
    }

    pub fn react(
        &mut self,
        intent: &Intent,
        recorded: &mut RecordedPlay,
        context: &mut Context,
    ) -> Option<Exit> {
        let investigation = investigation_of(recorded);
        let action = match (&mut self.overlay, intent) {
            (Overlay::Ending(ending), _) => return ending.react(intent, investigation),
            (Overlay::Lock(_), _) => self.react_to_lock(intent, recorded, context),
            (Overlay::None, Intent::Act(BACK)) if self.notebook.clues.picked.take().is_none() => {
                return Some(Exit::Leave);
            }
            (_, Intent::Act(BACK))
            | (Overlay::Reply(_) | Overlay::Confrontation | Overlay::Hints, Intent::Act(CONFIRM)) =>
            {
                self.overlay = Overlay::None;
                None
            }
            (Overlay::Accusation(card), _) => match card.react(intent, investigation)? {
                Decision::Make(action) => Some(action),
                Decision::NotYet => {
                    self.overlay = Overlay::None;
                    None
                }
            },
            (Overlay::Reply(_) | Overlay::Confrontation | Overlay::Hints, _)
                if intent.is_passive() =>
            {
                None
            }
            _ => {
                self.overlay = Overlay::None;
                self.react_to_page(intent, investigation)
            }
        };
        match action? {
            action @ Move::Go(_) => _ = self.make(action, recorded, context),
            action if investigation_of(recorded).is_shared() => {
                (self.unsent, self.overlay) = (Some(action), Overlay::None)
            }
            action => _ = self.make(action, recorded, context),
        }
        None
    }

    fn react_to_page(&mut self, intent: &Intent, investigation: &Investigation) -> Option<Move> {
        let (case, notebook) = (investigation.case(), &mut self.notebook);
        // The crime is read once, so the keys go round the other three pages.
        let at = (self.page as usize).max(1) - 1;
        match (intent, self.page) {
            (Intent::Act(HINT), _) => return Some(Move::Hint),
            (Intent::Act(UNDO), _) => return Some(Move::Undo),
            (Intent::Act(ACCUSE), _) => {
                self.overlay = Overlay::Accusation(Accusation::new(investigation, self.proposed))
            }
            (Intent::Act(CONFIRM | NEXT_PAGE | CRIME), Page::Crime) => self.page = Page::House,
            (Intent::Act(CRIME), _) => self.page = Page::Crime,
            (Intent::Act(NEXT_PAGE), _) => self.page = PAGES[(at + 1) % 3 + 1].0,
            (Intent::Act(LAST_PAGE), _) => self.page = PAGES[(at + 2) % 3 + 1].0,
            (Intent::Click(pointer), _) if pointer.pane == TAB => {
                self.page = PAGES[pointer.index].0
            }
            (_, Page::Crime) => {}
            (_, Page::House) => match self.house.react(intent, investigation)? {
                Choice::Make(action) => return Some(action),
                Choice::Notebook => self.page = Page::Clues,
                Choice::Accuse => {
                    self.overlay =
                        Overlay::Accusation(Accusation::new(investigation, self.proposed))
                }
            },
            (Intent::Click(pointer), Page::Grid) if pointer.pane == CLUE => {
                self.page = Page::Clues;
                notebook.clues.select(pointer.index, investigation);
            }
            (Intent::Click(pointer) | Intent::OtherClick(pointer), _)
                if [SQUARE, ROOM].contains(&pointer.pane) =>
            {
                self.page = Page::Grid;
                return notebook.grid.react(intent, case).map(Move::Mark);
            }
            (Intent::Click(pointer), _) if ![CLUE, FILTER].contains(&pointer.pane) => {}
            (_, Page::Clues) => return notebook.clues.react(intent, investigation),
            (_, Page::Grid) => return notebook.grid.react(intent, case).map(Move::Mark),
        }
        None
    }

    /// Takes what a partner has done, and keeps each cursor on what it was on.
    pub fn follow(
        &mut self,
        command: &Command,
        recorded: &mut RecordedPlay,
        context: &mut Context,
    ) {
        let before = investigation_of(recorded);
        let (choice, clue) = (self.house.selected(before), self.notebook.clues.selected(before));
        if let Ok([Event::Notice(words)]) = recorded.apply(command, context).as_deref() {
            context.notice = Some(words.clone());
        }
        let investigation = investigation_of(recorded);
        if self.page == Page::House {
            self.house.select(choice, investigation);
        }
        if let Some(clue) = clue {
            self.notebook.clues.select(clue, investigation);
        }
        if investigation.status() != Status::Playing {
            self.overlay = Overlay::Ending(Ending::new(investigation));
        }
    }

    /// Returns whether the move was allowed.
    pub fn make(
        &mut self,
        action: Move,
        recorded: &mut RecordedPlay,
        context: &mut Context,
    ) -> bool {
        if let Err(refusal) = recorded.apply(&Command::Case { action }, context) {
            context.refuse(refusal);
            return false;
        }
        let investigation = investigation_of(recorded);
        self.overlay = match action {
            _ if investigation.status() != Status::Playing => {
                Overlay::Ending(Ending::new(investigation))
            }
            Move::Unlock => {
                self.begin_lock(recorded, context);
                return true;
            }
            Move::Confront(_) if investigation.contradiction().is_some() => {
                self.page = Page::House;
                Overlay::Confrontation
            }
            Move::Confront(_) => Overlay::Reply("No contradiction"),
            Move::Accuse(_) => Overlay::Reply("Wrong"),
            Move::Hint => Overlay::Hints,
            _ => Overlay::None,
        };
        true
    }

    fn begin_lock(&mut self, recorded: &RecordedPlay, context: &mut Context) {
        let investigation = investigation_of(recorded);
        let title =
            format!("The way into the {}", investigation.case().rooms[investigation.room()]);
        self.overlay = Overlay::Lock(Box::new(RoundUi::begin(title, recorded, context)));
        context.notice =
            recorded.play().round().map(|round| round.kind().entry().briefing[0].clone());
    }

    fn react_to_lock(
        &mut self,
        intent: &Intent,
        recorded: &mut RecordedPlay,
        context: &mut Context,
    ) -> Option<Move> {
        let Overlay::Lock(ui) = &mut self.overlay else { return None };
        let after = ui.react(intent, recorded, context);
        if ui.take_closing_events().is_some() {
            let is_open = investigation_of(recorded).lock().is_none();
            let leave =
                Row::new(After::Leave, if is_open { "Search the room" } else { "Leave it" });
            let again = (!is_open).then(|| Row::new(After::Again, "Try again, at no cost"));
            ui.outcome =
                Outcome { lines: Vec::new(), rows: again.into_iter().chain([leave]).collect() };
        }
        let is_again = after? == After::Again;
        // Any move puts the finished game away; this one also shows what the room holds.
        let investigation = investigation_of(recorded);
        let stay = if investigation.lock().is_none() {
            Move::Search
        } else {
            Move::Go(investigation.room())
        };
        Some(if is_again { Move::Unlock } else { stay })
    }

    pub fn draw(&self, recorded: &RecordedPlay, painter: &mut Painter, area: Rect) {
        match &self.overlay {
            Overlay::Lock(ui) => ui.draw(recorded, painter, area),
            _ => self.draw_case(investigation_of(recorded), painter, area),
        }
    }

    fn draw_case(&self, investigation: &Investigation, painter: &mut Painter, area: Rect) {
        let (head, rest) = area.cut_top(1);
        let (page, foot) = rest.cut_bottom(1);
        if painter.is_plain() {
            super::spoken::answer_questions(investigation, painter);
            super::spoken::offer_words(investigation, painter);
        }
        let head = painter.text(head.inset(1, 0), &investigation.case().title, Ink::Accent.bold());
        if let Overlay::Ending(ending) = &self.overlay {
            painter
                .hushed(|it| it.text(foot.inset(1, 0), &ending.prompt(investigation), Ink::Cool));
            return ending.draw(investigation, &self.gallery, painter, page);
        }
        self.page.draw_tabs(investigation, painter, head);
        match self.page {
            Page::Crime => {
                brief::draw(investigation.case(), &self.gallery, painter, page);
                painter.button(page, CONFIRM);
            }
            Page::House => self.house.draw(investigation, &self.gallery, painter, page),
            page_shown => {
                self.notebook.draw(investigation, page_shown == Page::Grid, painter, page)
            }
        }
        if !painter.is_plain() || matches!(self.page, Page::House | Page::Clues) {
            painter.speaker("");
            painter.text(
                foot.inset(1, 0),
                &self.page.advice(investigation, &self.notebook),
                Ink::Cool,
            );
        }
        match &self.overlay {
            Overlay::Reply(title) => {
                draw_card(title, &passages::latest(investigation), painter, area)
            }
            Overlay::Confrontation => {
                let (case, said) = (investigation.case(), passages::latest(investigation));
                let faces = page.cut_bottom(card_height(&said, area)).0;
                painter.fill(page, Ink::Back);
                let halves: [Rect; 2] = faces.cut_left(faces.width / 2).into();
                for (remark, half) in investigation.latest().iter().zip(halves) {
                    passages::picture(case, remark.speaker, &self.gallery, painter, half);
                }
                draw_card("A contradiction!", &said, painter, area);
            }
            Overlay::Hints => draw_card("Hint", &recent_hints(investigation), painter, area),
            Overlay::Accusation(card) => {
                painter.fade(area);
                card.draw(investigation, painter, area);
            }
            _ => {}
        }
    }
}

/// The hint just given, after the one before it, which it may go on from.
fn recent_hints(investigation: &Investigation) -> Vec<Passage> {
    let latest = passages::latest(investigation);
    let earlier =
        investigation.hints().iter().take_while(|hint| latest.iter().all(|it| it.text != **hint));
    earlier.last().map(|hint| Passage::new(hint, Ink::Dim)).into_iter().chain(latest).collect()
}

fn card_height(said: &[Passage], area: Rect) -> u16 {
    passages::height(said, area.width - 4) + 2
}

/// Low on the screen, so that the grid and the plan stay in view.
fn draw_card(title: &str, said: &[Passage], painter: &mut Painter, area: Rect) {
    let card = area.cut_bottom(1).0.cut_bottom(card_height(said, area)).1;
    let inside = painter.dialog(card, title);
    passages::draw(said, painter, inside);
    painter.goes_on(CONFIRM);
    painter.button(area, CONFIRM);
}

/// A case as it stands in a recording, and the move that brought it there.
pub struct Watched<'a>(&'a Investigation, Option<Move>);

/// `None` if the player was attending to the adventure when they gave the `last` command.
pub fn watched<'a>(play: &'a Play, last: Option<&Command>) -> Option<Watched<'a>> {
    let action = match last {
        Some(Command::Case { action }) => Some(*action),
        Some(Command::TakeCase { .. }) => None,
        _ if play.adventure().is_none() => None,
        _ => return None,
    };
    Some(Watched(play.investigation()?, action))
}

impl Watched<'_> {
    pub fn draw(&self, gallery: &Gallery, painter: &mut Painter, area: Rect) {
        let Self(investigation, last) = *self;
        let (page, overlay) = match last {
            _ if investigation.status() != Status::Playing => {
                (Page::House, Overlay::Ending(Ending::verdict(investigation)))
            }
            None => (Page::Crime, Overlay::None),
            Some(Move::Mark(_) | Move::Undo) => (Page::Clues, Overlay::None),
            Some(Move::Confront(_) | Move::Accuse(_) | Move::Hint) => {
                (Page::Clues, Overlay::Reply(""))
            }
            Some(_) => (Page::House, Overlay::None),
        };
        CaseUi { overlay, ..CaseUi::at(page, gallery.clone()) }.draw_case(
            investigation,
            painter,
            area,
        );
    }
}
