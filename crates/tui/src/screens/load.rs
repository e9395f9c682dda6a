//! The players: load one, branch from one of their checkpoints, or delete one.

use vindication_core::adventure::{Progress, QuestStatus};
use vindication_core::save::{Listed, PlayerId};

use super::name_prompt::NamePrompt;
use super::picker::Picker;
use super::{Nav, Screen, adventure};
use crate::context::Context;
use crate::input::{Action, BACK, CONFIRM, Control, Guide, Intent};
use crate::ui::{Cursor, Cut, Ink, Painter, Rect, Row, chrome};

const CHECKPOINTS: Action = Action::new("checkpoints", "c");
const DELETE: Action = Action::new("delete-player", "x Delete");

pub const CONTROLS: &[Control] = &[
    Control::CHOOSE,
    Control::new(&[CONFIRM], "load"),
    Control::new(&[CHECKPOINTS], "checkpoints"),
    Control::new(&[DELETE], "delete"),
    Control::PAGE,
    Control::BACK,
];

#[derive(Default)]
pub struct LoadScreen {
    rows: Vec<Row<PlayerId>>,
    cursor: Cursor,
}

fn standing(progress: &Progress) -> String {
    let done = progress.quests.values().filter(|status| **status == QuestStatus::Done).count();
    format!("{} · level {} · quests done: {done}", progress.world, progress.level())
}

fn row(Listed { id, progress, .. }: Listed) -> Row<PlayerId> {
    let row = Row::new(id.clone(), id.as_str());
    match progress {
        Ok(progress) => row.value(standing(&progress)),
        Err(error) => row.value("cannot be read").note(error.to_string()).ink(Ink::Bad),
    }
}

fn checkpoints(id: &PlayerId, context: &mut Context) -> Nav {
    let kept = context.home().checkpoints(id);
    if kept.is_empty() {
        context.refuse(format!("{id} has no checkpoint yet. One is kept before each decision."));
        return Nav::Stay;
    }
    let rows =
        kept.into_iter().map(|kept| Row::new(kept.progress, format!("Before: {}", kept.before)));
    let question = format!("Start a new player from where {id} once stood.");
    Nav::open(Picker::new(
        "Checkpoints",
        &question,
        rows.collect(),
        |progress: Progress, context| {
            let world = adventure::world_for(&progress.world, context)?;
            Ok(Nav::replace(NamePrompt::for_new_player(
                "A new branch",
                context,
                move |id, context| {
                    adventure::branch(&id, world.clone(), progress.clone(), context)
                        .map(Nav::replace)
                },
            )))
        },
    ))
}

fn delete(id: PlayerId) -> Nav {
    let question = format!("Delete {id}, with their checkpoints, for good?");
    Nav::open(Picker::confirm(&question, "Delete", move |context| {
        let deleted = context.home().claim(&id).and_then(|slot| slot.delete());
        deleted.map(|()| Nav::Close).map_err(|error| error.to_string())
    }))
}

impl Screen for LoadScreen {
    fn guide(&self) -> Guide {
        let about = "Each player has one save. A checkpoint is kept before each decision, and a new \
                     player can branch from it.";
        Guide::new("Load", about, CONTROLS)
    }

    fn refresh(&mut self, context: &mut Context) {
        self.rows = context.home().players().into_iter().map(row).collect();
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        let selected = self.cursor.selected(&self.rows).map(|row| row.choice.clone());
        let (action, id) = match (intent, selected) {
            (Intent::Act(BACK), _) => return Nav::Close,
            (Intent::Act(action @ (CHECKPOINTS | DELETE)), Some(id)) => (*action, id),
            _ => match self.cursor.react(intent, &self.rows) {
                Some(pick) => (CONFIRM, pick.choice),
                None => return Nav::Stay,
            },
        };
        match action {
            CHECKPOINTS => checkpoints(&id, context),
            DELETE => delete(id),
            _ => adventure::enter(&id, None, context).map(Nav::replace).unwrap_or_else(|reason| {
                context.alert("Load", reason);
                Nav::Stay
            }),
        }
    }

    fn draw(&self, painter: &mut Painter, area: Rect, _: &Context) {
        let page = chrome::heading(painter, area, "Load", "").cut_bottom(1).0;
        let (list, note) =
            painter.panel(page.middle(110, page.height), "Players", true).cut_bottom(3);
        let (list, buttons) = list.cut_right(11);
        painter.menu(list, &self.rows, self.cursor);
        let Some(selected) = self.cursor.selected(&self.rows) else {
            painter.text(list, "Nobody has played yet.", Ink::Dim);
            return;
        };
        // Beside the row, since a pointer on its way to the footer would select other rows.
        let line = buttons.row(self.cursor.shown_at(&self.rows, list.height));
        for (x, label, action) in [(1, "[...]", CHECKPOINTS), (7, "[x]", DELETE)] {
            let button = line.part(x, 0, label.len() as u16, 1);
            painter.text(button, label, Ink::Accent);
            painter.button(button, action);
        }
        painter.wrapped(note, &selected.note, Ink::Bad);
    }
}
