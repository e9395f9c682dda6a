//! The cases outside any adventure: today's, new ones, a friend's code and the archive.

use std::path::Path;
use std::sync::Arc;

use vindication_core::cases::{
    Case, CaseLog, Code, Investigation, Request as CaseRequest, Standing,
};
use vindication_core::games::Difficulty;

use super::case::{CaseUi, investigation_of};
use super::ending::Exit;
use super::front::{self, Front};
use crate::context::Context;
use crate::host::{Answer, Request, Ticket, Write};
use crate::input::{BACK, CONFIRM, Control, Guide, Intent};
use crate::recorded_play::RecordedPlay;
use crate::screens::{Nav, Screen};
use crate::ui::{Cursor, Cut, Field, Ink, Painter, Rect, Row};
use crate::worlds::LoadedWorld;

const ARCHIVE_DAYS: usize = 60;
/// The open cases that the first page lists. The archive has them all.
const OPEN_SHOWN: usize = 3;

#[derive(Clone, Copy)]
enum Choice {
    Play(Code),
    New,
    Difficulty,
    TypeCode,
    Archive,
}

enum Page {
    Menu,
    Archive,
    Code(Field),
    Making(Option<Ticket<Case>>),
    Case(Box<(RecordedPlay, CaseUi)>),
}

pub struct CasesScreen {
    loaded: LoadedWorld,
    log: CaseLog,
    difficulty: Difficulty,
    cursor: Cursor,
    page: Page,
    /// What to begin once the log has been read, until it has been asked for.
    opening: Option<Option<Choice>>,
}

/// Opens the default world's cases; with `start`, at the case of a code or else at a new one.
pub fn entrance(start: Option<(Option<Code>, Difficulty)>) -> Nav {
    Nav::ask(Request::Worlds, move |offered, context| {
        let Some(offer) = offered.into_iter().next() else { return Ok(Nav::Stay) };
        let loaded = offer.world?;
        if Standing::of(0, &loaded.world).is_none() {
            context.alert("Cases", "This world has no cases.json, so it has no cases.");
            return Ok(Nav::Stay);
        }
        let difficulty = start.map_or(Difficulty::Easy, |(_, difficulty)| difficulty);
        let opening = Some(start.map(|(code, _)| code.map_or(Choice::New, Choice::Play)));
        let (log, cursor) = Default::default();
        Ok(Nav::open(CasesScreen { loaded, log, difficulty, cursor, page: Page::Menu, opening }))
    })
}

impl CasesScreen {
    fn world_id(&self) -> &str {
        &self.loaded.world.id
    }

    /// A row that plays a code, and says how that case stands.
    fn case_row(&self, code: Code, label: impl Into<String>) -> Row<Choice> {
        let row = Row::new(Choice::Play(code), label);
        let is_open = self.log.open(self.world_id()).any(|open| open.case().code == Some(code));
        match self.log.closed(self.world_id(), code) {
            _ if is_open => row.value("open").note("Go on from where you left it."),
            Some(closed) if closed.points == 0 => row.value("unsolved").note(&closed.result_line),
            Some(closed) => row.value(format!("✓ {}/10", closed.points)).note(&closed.result_line),
            None => row.note("The same case for everyone. Solve it on the day to keep a streak."),
        }
    }

    fn open_rows(&self, today: Code) -> impl Iterator<Item = Row<Choice>> {
        let cases = self.log.open(self.world_id()).map(Investigation::case);
        cases.filter_map(move |case| {
            Some(self.case_row(case.code.filter(|&code| code != today)?, &case.title))
        })
    }

    fn rows(&self, context: &Context) -> Vec<Row<Choice>> {
        let daily = |day| Code::daily(day, Difficulty::Normal);
        if matches!(self.page, Page::Archive) {
            let days =
                std::iter::successors(context.today.yesterday().ok(), |day| day.yesterday().ok());
            let days = days
                .take(ARCHIVE_DAYS)
                .map(|day| self.case_row(daily(day), day.strftime("%a %-d %b %Y").to_string()));
            let played =
                self.log.history(self.world_id()).rev().map(|it| self.case_row(it.code, &it.title));
            return days.chain(self.open_rows(daily(context.today))).chain(played).collect();
        }
        let fixed = [
            Row::new(Choice::New, "A new case").note(front::length(self.difficulty)),
            Row::new(Choice::Difficulty, "Difficulty")
                .dial(self.difficulty)
                .note(front::length(self.difficulty)),
            self.case_row(daily(context.today), "Today's case"),
            Row::new(Choice::TypeCode, "A friend's code")
                .note("Each case shows its code at the top right."),
            Row::new(Choice::Archive, "Archive")
                .note("The cases of earlier days, then all that you have played."),
        ];
        self.open_rows(daily(context.today)).take(OPEN_SHOWN).chain(fixed).collect()
    }

    fn choose(&mut self, choice: Choice, context: &mut Context) {
        match choice {
            Choice::Play(code) => self.play(code, context),
            Choice::New => {
                match self.log.fresh(&self.loaded.world, self.difficulty, context.seed()) {
                    Ok(code) => self.play(code, context),
                    Err(refusal) => context.refuse(refusal),
                }
            }
            Choice::TypeCode => self.page = Page::Code(Field::suggesting("")),
            Choice::Archive => self.show(Page::Archive),
            Choice::Difficulty => {}
        }
    }

    fn show(&mut self, page: Page) {
        (self.page, self.cursor) = (page, Cursor(0));
    }

    fn play(&mut self, code: Code, context: &mut Context) {
        let open =
            self.log.open(self.world_id()).find(|open| open.case().code == Some(code)).cloned();
        match (open, CaseRequest::for_code(Arc::clone(&self.loaded.world), code)) {
            (Some(open), _) => self.begin(open, context),
            (None, Ok(request)) => {
                self.page = Page::Making(Some(context.compute(move || request.generate())))
            }
            (None, Err(refusal)) => context.refuse(refusal),
        }
    }

    fn begin(&mut self, investigation: Investigation, context: &mut Context) {
        self.difficulty = investigation.case().difficulty;
        let recorded = RecordedPlay::begin(investigation.into(), "case", None, context);
        let ui = CaseUi::new(&recorded, self.loaded.gallery.clone(), context);
        self.page = Page::Case(Box::new((recorded, ui)));
    }

    fn react_to_case(&mut self, intent: &Intent, context: &mut Context) {
        let Page::Case(playing) = &mut self.page else { return };
        let (recorded, ui) = &mut **playing;
        let before = investigation_of(recorded).clone();
        let exit = ui.react(intent, recorded, context);
        let investigation = investigation_of(recorded);
        if *investigation != before {
            self.log.enter(investigation, context.today);
            context.store(Write::Case {
                investigation: Box::new(investigation.clone()),
                today: context.today,
            });
        }
        match exit {
            Some(Exit::CopyResult) => context.copy(investigation.result_line()),
            Some(Exit::Another) => self.choose(Choice::New, context),
            Some(Exit::Leave | Exit::Close { .. }) => self.show(Page::Menu),
            None => {}
        }
    }
}

impl Screen for CasesScreen {
    fn guide(&self) -> Guide {
        match &self.page {
            Page::Case(playing) => playing.1.guide(investigation_of(&playing.0)),
            Page::Code(_) => {
                Guide::of_field("A friend's code", "Type or paste a code such as N1-1JBV.")
            }
            _ => Guide::new("Cases", front::ABOUT, Control::DIALS),
        }
    }

    fn resumed_by(&self) -> Option<String> {
        let Page::Case(playing) = &self.page else { return None };
        Some(format!("case {}", investigation_of(&playing.0).case().code?))
    }

    fn refresh(&mut self, _: &mut Context) -> Nav {
        if self.opening.is_none() {
            return Nav::Stay;
        }
        Nav::fetch(Request::Cases, |screen: &mut Self, log: CaseLog, context| {
            let latest =
                log.history(screen.world_id()).next_back().map(|closed| closed.code.difficulty);
            screen.log = log;
            match screen.opening.take().flatten() {
                Some(choice) => screen.choose(choice, context),
                None => screen.difficulty = latest.unwrap_or(Difficulty::Easy),
            }
            Nav::Stay
        })
    }

    /// A log that cannot be read stops nobody from playing.
    fn fail(&mut self, error: crate::error::Error, context: &mut Context) {
        context.alert("Cases", error);
        if let Some(choice) = self.opening.take().flatten() {
            self.choose(choice, context);
        }
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        match (&mut self.page, intent) {
            (Page::Case(_), _) => self.react_to_case(intent, context),
            (Page::Menu, Intent::Act(BACK)) => return Nav::Close,
            (_, Intent::Act(BACK)) => self.show(Page::Menu),
            (Page::Code(field), Intent::Act(CONFIRM)) => match field.text().parse() {
                Ok(code) => self.play(code, context),
                Err(error) => context.refuse(error),
            },
            (Page::Code(field), _) => field.react(intent),
            (Page::Making(_), _) => {}
            (Page::Menu | Page::Archive, _) => {
                let rows = self.rows(context);
                if let Some(pick) = self.cursor.react(intent, &rows) {
                    if let Choice::Difficulty = pick.choice {
                        self.difficulty = pick.turn(&Difficulty::ALL, self.difficulty);
                    }
                    self.choose(pick.choice, context);
                }
            }
        }
        Nav::Stay
    }

    fn receive(&mut self, answer: &mut Answer, context: &mut Context) {
        if let Page::Making(ticket) = &mut self.page
            && let Some(case) = answer.take(ticket)
        {
            self.begin(Investigation::new(case), context);
        }
    }

    fn draw(&self, painter: &mut Painter, area: Rect, context: &Context) {
        if let Page::Case(playing) = &self.page {
            return playing.1.draw(&playing.0, painter, area);
        }
        let (world, log) = (&self.loaded.world, &self.log);
        let solved = log.history(&world.id).filter(|closed| closed.points > 0).count();
        let front = Front {
            title: if matches!(self.page, Page::Archive) { "Archive" } else { "Cases" },
            world,
            merit: log.merit(&world.id),
            tally: format!(
                "Solved {solved} · daily streak {}",
                log.streak(&world.id, context.today)
            ),
            rows: &self.rows(context),
            cursor: self.cursor,
        };
        let side = front.draw(painter, area);
        self.loaded.gallery.scene(painter, side, Some("cases"), "");
        if let Page::Code(field) = &self.page {
            let inside = painter.dialog(area.middle(40, 7), "A friend's code");
            field.draw(painter, inside.row(1));
            painter.centred(inside.cut_bottom(1).1, "[ OK ]", Ink::Accent.bold());
            painter.button(inside.cut_bottom(1).1, CONFIRM);
        }
    }

    fn close(&mut self, context: &mut Context) {
        if let Page::Case(playing) = &mut self.page {
            playing.0.flush(context);
        }
    }

    fn is_in_play(&self) -> bool {
        matches!(self.page, Page::Case(ref playing) if playing.1.is_in_play())
    }

    fn music(&self) -> Option<&str> {
        Some(if let Page::Case(playing) = &self.page { playing.1.music() } else { "ground" })
    }

    fn world_folder(&self) -> Option<&Path> {
        self.loaded.world.source.folder()
    }
}
