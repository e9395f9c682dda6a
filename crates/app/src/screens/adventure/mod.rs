//! The adventure: walking, talking and questing, with its games and its pages laid over them.

mod acts;
mod choices;
mod ending;
mod items;
mod journal;
mod map;
mod pages;
mod panes;
mod plate;
mod resolve;
mod round;
mod stage;
mod start;

use std::collections::VecDeque;

use ending::Epilogue;
use items::Items;
use journal::Journal;
use resolve::{Answer, Resolve};
use round::RoundChoices;
pub use stage::Stage;
pub use start::{NamedWorld, enter, in_world_of, new_player, trying, worlds_for};
use vindication_core::Command;
use vindication_core::adventure::Adventure;

use super::round::RoundUi;
use super::{Nav, Screen};
use crate::context::Context;
use crate::input::{Action, BACK, CONFIRM, Control, Guide, Intent, LEFT, RIGHT};
use crate::recorded_play::RecordedPlay;
use crate::ui::{Cursor, Cut, Millis, Painter, Rect, Row};

const GO: Action = Action::new("go-to-next-step", "g");
const NEXT_MODE: Action = Action::new("next-mode", "Tab");
const LAST_MODE: Action = Action::new("previous-mode", "BackTab");
const JOURNAL: Action = Action::new("journal", "j");
const ITEMS: Action = Action::new("items", "i");
const RELOAD: Action = Action::new("reload-world", "F5");

pub const CONTROLS: &[Control] = &[
    Control::CHOOSE,
    Control::new(&[CONFIRM], "ok"),
    Control::new(&[GO], "go next"),
    Control::new(&[NEXT_MODE], "mode"),
    Control::new(&[JOURNAL], "journal"),
    Control::new(&[ITEMS], "items"),
    Control::new(&[LAST_MODE], "previous mode").in_help_only(),
    Control::new(&[LEFT, RIGHT], "to the map, and back").in_help_only(),
    Control::PAGE,
    Control::new(&[RELOAD], "reload a --world").in_help_only(),
    Control::new(&[BACK], "menu"),
];

const ABOUT: &str = "Navigate: pick a place on the map and walk there. Talk: speak to whoever is \
    here. Quests: play or search here, or walk to a quest. Digits pick a numbered line. On the map \
    ! marks an offer or a decision, * a task, ? a quest to hand in and x a barred way. \"Go next\" \
    walks to the step named on the Next line, and begins it.";

/// What is laid over the three panes.
enum Overlay {
    None,
    Menu(Cursor),
    Journal(Journal),
    Items(Items),
    Resolve(Resolve),
    Briefing(RoundChoices),
    /// With the choices by which it can be tried again.
    Round(Box<RoundUi>, RoundChoices),
}

#[derive(Clone, Copy)]
enum MenuChoice {
    Resume,
    Settings,
    Title,
    Quit,
}

/// A walk to a far place, taken a step at a time.
struct Walk {
    steps: VecDeque<Command>,
    next_step: Millis,
    /// Whether to begin what the Next line says, on arriving.
    purposeful: bool,
}

pub struct AdventureScreen {
    recorded: RecordedPlay,
    /// As the host offers it, for reloading.
    world_name: String,
    stage: Stage,
    overlay: Overlay,
    walk: Option<Walk>,
}

fn adventure_of(recorded: &RecordedPlay) -> &Adventure {
    recorded.play().adventure().expect("this screen's play is an adventure")
}

fn menu_rows() -> [Row<MenuChoice>; 4] {
    [
        Row::new(MenuChoice::Resume, "Resume"),
        Row::new(MenuChoice::Settings, "Settings"),
        Row::new(MenuChoice::Title, "Title screen"),
        Row::new(MenuChoice::Quit, "Save and quit"),
    ]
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
        let pick = cursor.react(intent, &menu_rows());
        self.overlay = Overlay::Menu(cursor);
        match pick.map(|pick| pick.choice) {
            Some(MenuChoice::Resume) => self.overlay = Overlay::None,
            Some(MenuChoice::Settings) => return Nav::Settings,
            Some(MenuChoice::Title) => return Nav::Close,
            Some(MenuChoice::Quit) => cx.quit(),
            None => {}
        }
        Nav::Stay
    }
}

impl Screen for AdventureScreen {
    fn guide(&self) -> Guide {
        match &self.overlay {
            Overlay::None if self.stage.epilogue().is_some() => Epilogue::guide(),
            Overlay::None => Guide::new("The adventure", ABOUT, CONTROLS),
            Overlay::Menu(_) => {
                Guide::new("Menu", "Every action is saved as you play.", Control::MENU)
            }
            Overlay::Journal(journal) => journal.guide(),
            Overlay::Items(_) => Items::guide(),
            Overlay::Resolve(_) => Resolve::guide(),
            Overlay::Briefing(chosen) => chosen.guide(self.adventure()),
            Overlay::Round(ui, _) => ui.guide(),
        }
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        if self.walk.is_some() && !intent.is_passive() {
            // A key never waits for a walk. One that was aimed at the old place only hurries it.
            self.finish_walk(context);
            if matches!(intent, Intent::Act(CONFIRM | GO) | Intent::Click(_) | Intent::Digit(_)) {
                return Nav::Stay;
            }
        }
        let adventure = adventure_of(&self.recorded);
        let mut command = None;
        match (&mut self.overlay, intent) {
            (Overlay::Round(..), _) => self.react_to_round(intent, context),
            (Overlay::None, Intent::Act(RELOAD)) if self.stage.epilogue().is_none() => {
                return self.reload(context);
            }
            (Overlay::None, _) => self.react_to_stage(intent, context),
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
        if let Some(Err(refusal)) = command.map(|command| self.recorded.apply(&command, context)) {
            context.refuse(refusal);
        }
        Nav::Stay
    }

    fn draw(&self, painter: &mut Painter, area: Rect, _: &Context) {
        let adventure = self.adventure();
        match &self.overlay {
            Overlay::None => self.stage.draw(adventure, painter, area),
            Overlay::Menu(cursor) => {
                self.stage.draw(adventure, painter, area);
                let inside = painter.dialog(area.middle(28, 8), "Menu");
                painter.menu(inside.inset(0, 1), &menu_rows(), *cursor);
            }
            Overlay::Journal(journal) => {
                journal.draw(adventure, self.stage.plate(adventure), painter, area)
            }
            Overlay::Items(items) => {
                items.draw(adventure, self.stage.plate(adventure), painter, area)
            }
            Overlay::Resolve(resolve) => {
                self.stage.draw(adventure, painter, area);
                resolve.draw(painter, area);
            }
            Overlay::Briefing(chosen) => chosen.draw(adventure, &self.stage, painter, area),
            Overlay::Round(ui, _) => ui.draw(&self.recorded, painter, area),
        }
    }

    fn deadline(&self) -> Option<Millis> {
        match &self.overlay {
            Overlay::Round(ui, _) => ui.deadline(&self.recorded),
            _ => self.walk.as_ref().map(|walk| walk.next_step),
        }
    }

    fn advance(&mut self, context: &mut Context) {
        self.drive(context, RoundUi::advance);
        if self.walk.as_ref().is_some_and(|walk| walk.next_step <= context.now) {
            self.take_step(context);
        }
    }

    fn interrupt(&mut self, context: &mut Context) {
        self.drive(context, RoundUi::interrupt);
    }

    fn receive(&mut self, answer: &mut crate::host::Answer, context: &mut Context) {
        self.drive(context, |ui, recorded, cx| ui.receive(answer, recorded, cx));
    }

    fn close(&mut self, context: &mut Context) {
        self.recorded.flush(context);
    }

    fn is_in_play(&self) -> bool {
        matches!(&self.overlay, Overlay::Round(ui, _) if ui.is_in_play())
    }

    fn world_folder(&self) -> Option<&std::path::Path> {
        self.adventure().world().source.folder()
    }

    fn music(&self) -> Option<&str> {
        match &self.overlay {
            Overlay::Round(ui, _) => Some(ui.music()),
            _ => Some(self.stage.music(self.adventure())),
        }
    }
}
