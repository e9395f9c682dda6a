//! The adventure: walking, talking and questing, with its games and its pages laid over them.

mod acts;
mod casebook;
mod casework;
mod choices;
mod clue_list;
mod company;
mod controls;
mod dialogue;
mod ending;
mod items;
mod journal;
mod map;
mod pages;
mod panes;
mod plate;
mod playtest;
mod prose;
mod puzzle;
mod resolve;
mod round;
mod spoken;
mod stage;
mod start;
mod tabs;
mod travel;

use casebook::Casebook;
pub use controls::CONTROLS;
use controls::{ITEMS, JOURNAL, READ, RELOAD};
use ending::Epilogue;
use items::Items;
use journal::Journal;
use resolve::{Answer, Resolve};
use round::RoundChoices;
pub use stage::Stage;
pub use start::{
    NamedWorld, enter, in_world_of, new_player, playtest, switch_to, trying, worlds_for,
};
use travel::Walk;
use vindication_core::Command;
use vindication_core::adventure::{Adventure, Style};

use super::cases::CareerUi;
use super::round::RoundUi;
use super::{Nav, Screen, crowd};
use crate::context::Context;
use crate::host::online::News;
use crate::host::town::Channel;
use crate::input::{BACK, CONFIRM, Control, Guide, Intent};
use crate::recorded_play::RecordedPlay;
use crate::ui::{Cursor, Cut, Ink, Millis, Painter, Rect, Row};

const ABOUT: &str = "Navigate: pick a place on the map and walk there. Talk: speak to whoever is \
    here, or show them a clue. Quests: play, examine or deduce. On the map @ is you, ! marks an offer \
    or a decision, * a task, ? a quest to hand in and x a barred way. \"Go next\" walks to the step on \
    the Next line, if you know where that is. The menu changes between Detective and Guided.";

/// What is laid over the three panes.
enum Overlay {
    None,
    Menu(Cursor),
    Journal(Journal),
    Items(Items),
    Casebook,
    Cases(Box<CareerUi>),
    Map,
    Resolve(Resolve),
    Briefing(RoundChoices),
    /// With the choices by which it can be tried again.
    Round(Box<RoundUi>, RoundChoices),
}

#[derive(Clone, Copy)]
enum MenuChoice {
    Resume,
    Style,
    Settings,
    KeepTest,
    Title,
    Quit,
}

pub struct AdventureScreen {
    recorded: RecordedPlay,
    /// As the host offers it, for reloading.
    world_name: String,
    stage: Stage,
    overlay: Overlay,
    casebook: Casebook,
    walk: Option<Walk>,
    /// On a server, the place where the town has been told that the player is.
    standing: Option<String>,
    /// `Some` if the editor lies behind it.
    playtest: Option<playtest::Playtest>,
}

fn adventure_of(recorded: &RecordedPlay) -> &Adventure {
    recorded.play().adventure().expect("this screen's play is an adventure")
}

fn menu_rows(adventure: &Adventure, is_playtest: bool) -> Vec<Row<MenuChoice>> {
    let (style, note) = match adventure.style() {
        Style::Detective => {
            ("Detective", "The Next line asks the question, and you work out where to go.")
        }
        _ => ("Guided", "The Next line always says where to go, and where a missing clue is."),
    };
    let style = Row::new(MenuChoice::Style, "Play as").dial(style).note(note);
    [
        Row::new(MenuChoice::Resume, "Resume"),
        Row::new(MenuChoice::Settings, "Settings"),
        Row::new(
            MenuChoice::Title,
            if is_playtest { "Back to the editor" } else { "Title screen" },
        ),
        Row::new(MenuChoice::Quit, "Save and quit"),
    ]
    .into_iter()
    .chain((!adventure.world().puzzles.is_empty()).then_some(style))
    .chain(is_playtest.then(|| Row::new(MenuChoice::KeepTest, "Keep this play as a test")))
    .collect()
}

impl AdventureScreen {
    fn adventure(&self) -> &Adventure {
        adventure_of(&self.recorded)
    }

    /// Tells the rules the date, for the daily challenge.
    fn mark_the_date(&mut self, context: &mut Context) {
        let (date, adventure) = (context.today, self.adventure());
        if adventure.progress().today != Some(date) {
            self.recorded.apply(&Command::Today { date }, context).ok();
        }
    }

    fn react_to_menu(&mut self, mut cursor: Cursor, intent: &Intent, cx: &mut Context) -> Nav {
        let pick = cursor.react(intent, &menu_rows(self.adventure(), self.playtest.is_some()));
        self.overlay = Overlay::Menu(cursor);
        match pick.map(|pick| pick.choice) {
            Some(MenuChoice::Resume) => self.overlay = Overlay::None,
            Some(MenuChoice::Style) => {
                let is_guided = self.adventure().style() == Style::Guided;
                let style = if is_guided { Style::Detective } else { Style::Guided };
                self.apply_aside(&Command::Style { style }, cx);
            }
            Some(MenuChoice::Settings) => return Nav::Settings,
            Some(MenuChoice::Title) => return Nav::Close,
            Some(MenuChoice::Quit) => cx.quit(),
            Some(MenuChoice::KeepTest) => {
                return self
                    .playtest
                    .as_ref()
                    .map_or(Nav::Stay, |it| it.keep(&mut self.recorded, cx));
            }
            None => {}
        }
        Nav::Stay
    }
}

impl Screen for AdventureScreen {
    fn guide(&self) -> Guide {
        let mut guide = match &self.overlay {
            Overlay::None if self.stage.epilogue().is_some() => Epilogue::guide(),
            Overlay::None => {
                let own = self.stage.guide(self.adventure());
                let mut guide = own.unwrap_or_else(|| Guide::new("The adventure", ABOUT, CONTROLS));
                if self.is_in_company() {
                    guide.controls.splice(1..1, crowd::CONTROLS.iter().copied());
                }
                guide
            }
            Overlay::Casebook => self.casebook.guide(),
            Overlay::Cases(ui) => ui.guide(&self.recorded),
            Overlay::Map => map::guide(),
            Overlay::Menu(_) => {
                Guide::new("Menu", "Every action is saved as you play.", Control::DIALS)
            }
            Overlay::Journal(journal) => journal.guide(),
            Overlay::Items(_) => Items::guide(),
            Overlay::Resolve(_) => Resolve::guide(),
            Overlay::Briefing(chosen) => chosen.guide(self.adventure()),
            Overlay::Round(ui, _) => ui.guide(),
        };
        if self.playtest.is_some() {
            guide.controls.insert(0, Control::new(&[RELOAD], "editor"));
        }
        guide
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        if self.playtest.is_some() && *intent == Intent::Act(RELOAD) {
            return Nav::Close;
        }
        if self.walk.is_some() && !intent.is_passive() {
            // A key never waits for a walk. One that was aimed at the old place only hurries it.
            self.finish_walk(context);
            if matches!(
                intent,
                Intent::Act(CONFIRM | controls::GO) | Intent::Click(_) | Intent::Digit(_)
            ) {
                return Nav::Stay;
            }
            let nav = self.react(intent, context);
            context.moved_from = None;
            return nav;
        }
        if let Some(nav) = self.react_to_company(intent, context) {
            return nav;
        }
        let adventure = adventure_of(&self.recorded);
        let mut command = None;
        match (&mut self.overlay, intent) {
            (Overlay::Round(..), _) => self.react_to_round(intent, context),
            (Overlay::None, Intent::Act(RELOAD)) if self.stage.epilogue().is_none() => {
                return self.reload(context);
            }
            (Overlay::None, _) => self.react_to_stage(intent, context),
            (Overlay::Casebook, _) => self.react_to_casebook(intent, context),
            (Overlay::Cases(ui), _) => {
                if ui.react(intent, &mut self.recorded, context) {
                    self.overlay = Overlay::None;
                }
            }
            (Overlay::Map, _) => self.react_to_whole_map(intent, context),
            (Overlay::Journal(journal), Intent::Act(READ)) => {
                prose::show_in_full("In full", &journal.note(adventure), context)
            }
            (Overlay::Items(items), Intent::Act(READ)) => {
                prose::show_in_full("In full", &items.note(adventure), context)
            }
            (_, Intent::Act(BACK))
            | (Overlay::Journal(_), Intent::Act(JOURNAL))
            | (Overlay::Items(_), Intent::Act(ITEMS)) => self.overlay = Overlay::None,
            (&mut Overlay::Menu(cursor), _) => return self.react_to_menu(cursor, intent, context),
            (Overlay::Resolve(resolve), _) => match resolve.react(intent) {
                Some(Answer::Decide(choice)) => {
                    self.overlay = Overlay::None;
                    self.choose(choice, context);
                }
                Some(Answer::Think) => self.overlay = Overlay::None,
                None => {}
            },
            (Overlay::Briefing(_), _) => self.react_to_briefing(intent, context),
            (Overlay::Journal(journal), _) => command = journal.react(intent, adventure),
            (Overlay::Items(items), _) => command = items.react(intent, adventure),
        }
        if let Some(command) = command {
            self.apply_aside(&command, context);
        }
        self.keep_company(context);
        Nav::Stay
    }

    fn draw(&self, painter: &mut Painter, area: Rect, context: &Context) {
        let adventure = self.adventure();
        if painter.is_plain() && !matches!(self.overlay, Overlay::Cases(_)) {
            spoken::answer_questions(adventure, painter);
        }
        match &self.overlay {
            Overlay::None => {
                let panes = self.stage.draw_panes(adventure, painter, area);
                if let Some((town, panes)) = context.town.as_ref().zip(panes) {
                    self.draw_company(town, panes, painter);
                }
            }
            Overlay::Menu(cursor) => {
                self.stage.draw(adventure, painter, area);
                let rows = menu_rows(adventure, self.playtest.is_some());
                let inside = painter.dialog(area.middle(40, rows.len() as u16 + 6), "Menu");
                let (list, note) = inside.cut_top(1).1.cut_top(rows.len() as u16);
                painter.menu(list, &rows, *cursor);
                painter.wrapped(
                    note.cut_top(1).1,
                    cursor.selected(&rows).map_or("", |row| &row.note),
                    Ink::Dim,
                );
            }
            Overlay::Casebook => self.casebook.draw(adventure, &self.stage.gallery, painter, area),
            Overlay::Cases(ui) => ui.draw(&self.recorded, painter, area),
            Overlay::Map => {
                let (gallery, selected) = (&self.stage.gallery, self.stage.selected);
                let sheet = map::draw_whole(adventure, gallery, selected, painter, area);
                if let Some(town) = &context.town {
                    self.draw_friends(town, painter, sheet);
                }
            }
            Overlay::Journal(journal) => {
                journal.draw(adventure, &self.stage.gallery, painter, area)
            }
            Overlay::Items(items) => items.draw(adventure, &self.stage.gallery, painter, area),
            Overlay::Resolve(resolve) => {
                self.stage.draw(adventure, painter, area);
                resolve.draw(painter, area);
            }
            Overlay::Briefing(chosen) => chosen.draw(adventure, &self.stage, painter, area),
            Overlay::Round(ui, chosen) => {
                self.stage.dress(&chosen.dress, painter);
                ui.draw(&self.recorded, painter, area);
            }
        }
    }

    fn retouch(&self, from: usize, painter: &mut Painter, context: &Context) -> Option<()> {
        let (adventure, Stage { gallery, selected, .. }) = (self.adventure(), &self.stage);
        let map = match &self.overlay {
            Overlay::None => self.stage.retouch_panes(adventure, painter)?.map(|it| it.inset(1, 1)),
            Overlay::Map => Some(map::retouch_whole(adventure, gallery, *selected, painter)?),
            Overlay::Round(ui, _) => return ui.retouch(from, &self.recorded, painter),
            _ => return None,
        };
        if let Some((town, map)) = context.town.as_ref().zip(map) {
            self.draw_friends(town, painter, map);
        }
        Some(())
    }

    fn deadline(&self) -> Option<Millis> {
        match &self.overlay {
            Overlay::Round(ui, _) => ui.deadline(&self.recorded),
            _ => self.walk.as_ref().map(|walk| walk.next_step),
        }
    }

    fn advance(&mut self, context: &mut Context) {
        self.drive(context, RoundUi::advance);
        // A game that is being chosen or played keeps the date on which it was offered.
        if !matches!(self.overlay, Overlay::Briefing(_) | Overlay::Round(..)) {
            self.mark_the_date(context);
        }
        if self.walk.as_ref().is_some_and(|walk| walk.next_step <= context.now) {
            self.take_step(context);
            self.keep_company(context);
        }
    }

    fn refresh(&mut self, context: &mut Context) -> Nav {
        self.keep_company(context);
        Nav::Stay
    }

    fn overhear(&mut self, context: &mut Context) {
        self.keep_company(context);
    }

    fn channel(&self, _: &Context) -> Option<Channel> {
        self.is_in_company().then_some(Channel::Place)
    }

    fn shows(&self, news: &News) -> bool {
        self.is_in_company() && matches!(news, News::Town(_))
    }

    fn interrupt(&mut self, context: &mut Context) {
        self.drive(context, RoundUi::interrupt);
    }

    fn receive(&mut self, answer: &mut crate::host::Answer, context: &mut Context) {
        self.drive(context, |ui, recorded, cx| ui.receive(answer, recorded, cx));
        if let Overlay::Cases(ui) = &mut self.overlay {
            ui.receive(answer, &mut self.recorded, context);
        }
    }

    fn close(&mut self, context: &mut Context) {
        self.recorded.flush(context);
        self.leave_company(context);
    }

    fn resumed_by(&self) -> Option<String> {
        Some("play".into())
    }

    fn is_in_play(&self) -> bool {
        matches!(&self.overlay, Overlay::Round(ui, _) if ui.is_in_play())
            || matches!(&self.overlay, Overlay::Cases(ui) if ui.is_in_play())
    }

    fn world_folder(&self) -> Option<&std::path::Path> {
        self.adventure().world().source.folder()
    }

    fn music(&self) -> Option<&str> {
        match &self.overlay {
            Overlay::Round(ui, _) => Some(ui.music()),
            Overlay::Cases(ui) => Some(ui.music()),
            _ => Some(self.stage.music(self.adventure())),
        }
    }
}
