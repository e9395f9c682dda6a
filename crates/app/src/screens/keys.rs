//! Rebinding keys.

use vindication_core::games::GameKind;

use super::{Nav, Screen, adventure, arcade, cases, crowd, load, round, viewer};
use crate::art::Gallery;
use crate::context::Context;
use crate::input::{Action, BACK, CONFIRM, Control, Guide, HELP, Intent, Keymap, MUTE, Typing};
use crate::ui::{Cursor, Cut, Ink, Painter, Rect, Row, chrome, text};

#[derive(Default)]
pub struct KeysScreen {
    cursor: Cursor,
    /// The action that the next key is for.
    listening: Option<Action>,
}

/// The actions of each screen. Two conflict only if they share a screen.
fn screens() -> Vec<Vec<Action>> {
    let fixed =
        [Control::DIALS, round::PAUSED, adventure::CONTROLS, load::CONTROLS, viewer::CONTROLS];
    let games = GameKind::ALL.iter().map(|&game| round::controls_of(game));
    let actions = |controls: Vec<Control>| {
        controls.iter().flat_map(|control| control.actions).copied().chain([HELP, MUTE]).collect()
    };
    fixed
        .into_iter()
        .map(<[_]>::to_vec)
        .chain(
            [adventure::CONTROLS.to_vec(), cases::controls()]
                .map(|own| [&own, crowd::CONTROLS].concat()),
        )
        .chain([round::controls_after(), arcade::REVIEW_CONTROLS.to_vec()])
        .chain(games)
        .map(actions)
        .collect()
}

fn name(action: Action) -> String {
    text::sentence(&action.id.replacen('.', ": ", 1).replace('.', " "))
}

/// `None` is the row that resets them all.
fn rows(keymap: &Keymap) -> Vec<Row<Option<Action>>> {
    let mut rows = vec![Row::new(None, "Reset every key").ink(if keymap.is_rebound() {
        Ink::Cool
    } else {
        Ink::Dim
    })];
    for action in screens().concat() {
        if rows.iter().all(|row| row.choice != Some(action)) {
            rows.push(Row::new(Some(action), name(action)).value(keymap.all_labels(&[action])));
        }
    }
    rows
}

fn bind(action: Action, key: &str, context: &mut Context) {
    let beside = screens().into_iter().filter(|actions| actions.contains(&action)).flatten();
    let keymap = &context.settings.keymap;
    let is_own = keymap.keys(action).contains(&key);
    match keymap.action(key, beside.filter(|other| *other != action)).filter(|_| !is_own) {
        Some(other) => {
            context.refuse(format!("That key is taken by \"{}\". Rebind that first.", name(other)))
        }
        None if key.parse::<u8>().is_ok() && !action.id.contains('.') => {
            context.refuse("Digits pick the lines of a menu.");
        }
        None => context.change_settings(|settings| settings.keymap.bind(action, key)),
    }
}

impl Screen for KeysScreen {
    fn guide(&self) -> Guide {
        const CONTROLS: &[Control] =
            &[Control::CHOOSE, Control::new(&[CONFIRM], "rebind"), Control::PAGE, Control::BACK];
        let about = "Choose an action, then press its new key. Arrows, Enter, Esc and the other \
                     named keys keep their meaning beside it.";
        let typing = if self.listening.is_some() { Typing::AnyKey } else { Typing::None };
        Guide { typing, ..Guide::new("Keys", about, CONTROLS) }
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        match (self.listening, intent) {
            (Some(action), Intent::Key(key)) if key != "Esc" => bind(action, key, context),
            (Some(_), _) if intent.is_passive() => return Nav::Stay,
            (Some(_), _) => {}
            (None, Intent::Act(BACK)) => return Nav::Close,
            (None, _) => {
                match self
                    .cursor
                    .react(intent, &rows(&context.settings.keymap))
                    .map(|pick| pick.choice)
                {
                    Some(None) => context.change_settings(|settings| settings.keymap.reset()),
                    picked => self.listening = picked.flatten(),
                }
                return Nav::Stay;
            }
        }
        self.listening = None;
        Nav::Stay
    }

    fn draw(&self, painter: &mut Painter, area: Rect, context: &Context) {
        let page = chrome::heading(painter, area, "Keys", "").cut_bottom(1).0;
        let (list, side) = page.cut_left((page.width / 3).clamp(40, 52));
        painter.panel(side, "", false);
        Gallery::default().scene(painter, side.inset(1, 1), Some("workshop"), "");
        let list = painter.panel(list, "", true);
        painter.menu(list, &rows(&context.settings.keymap), self.cursor);
        if let Some(action) = self.listening {
            let inside = painter.dialog(area.middle(50, 5), &name(action));
            painter.centred(inside.row(1), "Press the new key, or Esc to leave it.", Ink::Text);
            painter.button(area, BACK);
        }
    }
}
