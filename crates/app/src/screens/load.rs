//! The players: load one, change their add-on, branch from one of their checkpoints, or delete one.

use vindication_core::adventure::{Progress, QuestStatus};
use vindication_core::save::PlayerId;
use vindication_core::world::Quest;

use super::adventure::NamedWorld;
use super::picker::Picker;
use super::{Nav, Screen, adventure};
use crate::art::Gallery;
use crate::context::Context;
use crate::error::Error;
use crate::host::{Request, SavedPlayer};
use crate::input::{Action, BACK, CONFIRM, Control, Guide, Intent};
use crate::ui::{Cursor, Cut, Ink, Painter, Rect, Row, chrome};
use crate::worlds::LoadedWorld;

const CHECKPOINTS: Action = Action::new("checkpoints", "c");
const ADD_ONS: Action = Action::new("add-ons", "o");
const DELETE: Action = Action::new("delete-player", "x Delete");

pub const CONTROLS: &[Control] = &[
    Control::CHOOSE,
    Control::new(&[CONFIRM], "load"),
    Control::new(&[CHECKPOINTS], "checkpoints"),
    Control::new(&[ADD_ONS], "add-ons"),
    Control::new(&[DELETE], "delete"),
    Control::PAGE,
    Control::BACK,
];

#[derive(Default)]
pub struct LoadScreen {
    rows: Vec<Row<PlayerId>>,
    /// For each row, unless its save cannot be read or its world is gone.
    standings: Vec<Option<Standing>>,
    cursor: Cursor,
}

/// Where a player has got to.
struct Standing {
    gallery: Gallery,
    place: String,
    place_id: String,
    scene: Option<String>,
    facts: [(&'static str, String); 4],
}

impl Standing {
    fn of(progress: &Progress, LoadedWorld { world, gallery }: LoadedWorld) -> Option<Self> {
        let place = world.places.find(&progress.location)?;
        // What was done in an add-on that is put down is kept, but not counted.
        let is_done = |quest: &&Quest| progress.quests.get(&quest.id) == Some(&QuestStatus::Done);
        let done = world.quests.iter().filter(is_done).count();
        let ended = progress.endings.iter().filter(|id| world.endings.find(id).is_some()).count();
        let facts = [
            ("World", world.title.clone()),
            ("Quests done", format!("{done} of {}", world.quests.len())),
            ("Endings", format!("{} of {}", ended, world.endings.len())),
            ("Gold", progress.gold.to_string()),
        ];
        Some(Self {
            gallery,
            place: place.name.clone(),
            place_id: place.id.clone(),
            scene: place.scene.clone(),
            facts,
        })
    }

    fn draw(&self, painter: &mut Painter, area: Rect) {
        let (scene, facts) = area.cut_bottom(self.facts.len() as u16 + 2);
        painter.panel(scene, &self.place, false);
        self.gallery.scene(painter, scene.inset(1, 1), self.scene.as_deref(), &self.place_id);
        let inside = painter.panel(facts, "", false);
        for (y, (label, value)) in (0..).zip(&self.facts) {
            let rest = painter.text(inside.row(y), &format!("{label:<13}"), Ink::Dim);
            painter.text(rest, value, Ink::Text);
        }
    }
}

fn row(SavedPlayer { id, progress }: SavedPlayer) -> Row<PlayerId> {
    let row = Row::new(id.clone(), id.as_str());
    match progress {
        Ok(progress) => row.value(format!("level {}", progress.level())).note(format!(
            "The world \"{}\" is missing, or no longer has this player's place.",
            progress.world
        )),
        Err(error) => row.value("cannot be read").note(error.to_string()).ink(Ink::Bad),
    }
}

fn checkpoints(id: PlayerId) -> Nav {
    let question = format!("Start a new player from where {id} once stood.");
    let none = format!("{id} has no checkpoint yet. One is kept before each decision.");
    Nav::ask(
        |reply| Request::Checkpoints(id, reply),
        move |kept, context| {
            if kept.is_empty() {
                context.refuse(none);
                return Ok(Nav::Stay);
            }
            let row = |(topic, progress)| Row::new(progress, format!("Before: {topic}"));
            let rows = kept.into_iter().map(row).collect();
            Ok(Nav::open(Picker::new("Checkpoints", &question, rows, |progress, _| {
                branch(progress)
            })))
        },
    )
}

/// Offers each installed add-on to the player's world, and that world alone.
fn add_ons(id: PlayerId, progress: &Progress, worlds: &[NamedWorld], context: &mut Context) -> Nav {
    let row = |named: &NamedWorld| {
        let world = &named.loaded.world;
        let label = match world.add_on_id() {
            Some(_) => world.title.clone(),
            None => format!("None: {} alone", world.title),
        };
        let is_in_use = world.add_on_id() == progress.add_on.as_deref();
        Row::new(named.clone(), label).value(if is_in_use { "in use" } else { "" })
    };
    let related = worlds.iter().filter(|it| it.loaded.world.root_id() == progress.world);
    let rows: Vec<_> = related.map(row).collect();
    if rows.len() < 2 {
        context
            .refuse("No add-on to this world is installed. `vindication install FILE` adds one.");
        return Nav::Stay;
    }
    let question = format!(
        "Which add-on should {id} play with? What was done in one is kept when it is put down."
    );
    Nav::open(Picker::new("Add-ons", &question, rows, move |world, _| {
        adventure::switch_to(world, id.clone())
    }))
}

fn choose_add_on(id: PlayerId) -> Nav {
    Nav::ask(Request::Worlds, |offered, _| {
        let worlds: Vec<_> = offered.into_iter().filter_map(|it| it.try_into().ok()).collect();
        Ok(Nav::ask(Request::Players, move |players, context| {
            let player = players.into_iter().find(|player| player.id == id);
            let progress = player.ok_or(Error::WorldGone)?.progress?;
            Ok(add_ons(id, &progress, &worlds, context))
        }))
    })
}

fn branch(progress: Progress) -> Nav {
    adventure::in_world_of(progress, Nav::Replace, |world, progress, show, _| {
        Ok(adventure::new_player("A new branch", world, Some(progress), show))
    })
}

fn delete(id: PlayerId) -> Nav {
    let question = format!("Delete {id}, with their checkpoints, for good?");
    Nav::open(Picker::confirm(&question, "Delete", move |_| {
        Nav::ask(|reply| Request::DeletePlayer(id.clone(), reply), |(), _| Ok(Nav::Close))
    }))
}

impl Screen for LoadScreen {
    fn guide(&self) -> Guide {
        let about = "Each player has one save. A checkpoint is kept before each decision, and a new \
                     player can branch from it. A player can take up an installed add-on, or put it down.";
        Guide::new("Load", about, CONTROLS)
    }

    fn refresh(&mut self, _: &mut Context) -> Nav {
        Nav::ask(Request::Worlds, |offered, _| {
            Ok(Nav::fetch(Request::Players, move |screen: &mut Self, players, _| {
                let standing = |player: &SavedPlayer| {
                    let progress = player.progress.as_ref().ok()?;
                    let world = adventure::worlds_for(progress, &offered).into_iter().next()?;
                    Standing::of(progress, world.loaded)
                };
                screen.standings = players.iter().map(standing).collect();
                screen.rows = players.into_iter().map(row).collect();
                Nav::Stay
            }))
        })
    }

    fn react(&mut self, intent: &Intent, _: &mut Context) -> Nav {
        let selected = self.cursor.selected(&self.rows).map(|row| row.choice.clone());
        let (action, id) = match (intent, selected) {
            (Intent::Act(BACK), _) => return Nav::Close,
            (Intent::Act(action @ (CHECKPOINTS | ADD_ONS | DELETE)), Some(id)) => (*action, id),
            _ => match self.cursor.react(intent, &self.rows) {
                Some(pick) => (CONFIRM, pick.choice),
                None => return Nav::Stay,
            },
        };
        match action {
            CHECKPOINTS => checkpoints(id),
            ADD_ONS => choose_add_on(id),
            DELETE => delete(id),
            _ => adventure::enter(id, Nav::Replace),
        }
    }

    fn draw(&self, painter: &mut Painter, area: Rect, _: &Context) {
        let page = chrome::heading(painter, area, "Load", "").cut_bottom(1).0;
        let (list, side) = page.cut_left((page.width / 3).clamp(40, 60));
        let (list, buttons) = painter.panel(list, "Players", true).cut_right(14);
        painter.menu(list, &self.rows, self.cursor);
        let Some(selected) = self.cursor.selected(&self.rows) else {
            painter.text(list, "Nobody has played yet.", Ink::Dim);
            return;
        };
        // Beside the row, since a pointer on its way to the footer would select other rows.
        let line = buttons.row(self.cursor.shown_at(&self.rows, list.height));
        for (x, label, action) in
            [(1, "[...]", CHECKPOINTS), (7, "[+]", ADD_ONS), (11, "[x]", DELETE)]
        {
            let button = line.part(x, 0, label.len() as u16, 1);
            painter.text(button, label, Ink::Accent);
            painter.button(button, action);
        }
        match &self.standings[self.cursor.at(&self.rows)] {
            Some(standing) => standing.draw(painter, side),
            None => {
                let inside = painter.panel(side, "", false);
                painter.wrapped(inside, &selected.note, Ink::Bad);
            }
        }
    }
}
