//! From keys and clicks to what the player means by them.

mod controls;
mod event;
mod keymap;
mod layouts;
mod queue;
mod sequence;
#[cfg(test)]
mod tests;

pub use controls::*;
pub use event::{Input, Mouse, MouseAct};
use event::{Key, KeyCode};
pub use keymap::Keymap;
pub use layouts::{Layout, latin};
pub use queue::InputQueue;
use ratatui::layout::Rect;
use tui_input::InputRequest;

/// More rows than any list has, for Home and End.
const FAR: isize = 100_000;

/// Keys and clicks meet here, so a screen handles each meaning once.
#[derive(Debug, Clone, PartialEq)]
pub enum Intent {
    Act(Action),
    /// The action's key was let go. Only some terminals tell.
    Release(Action),
    Digit(u8),
    /// Sent only where [`Typing`] asks for letters or text.
    Typed(char),
    Erase,
    /// Sent only to [`Typing::Text`].
    Edit(InputRequest),
    /// Sent only to [`Typing::Text`].
    Paste(String),
    /// The name of a key, for [`Typing::AnyKey`].
    Key(String),
    /// A move as it is typed in the plain mode, in lower case.
    Words(String),
    Click(Pointer),
    /// A click with the right or the middle button.
    OtherClick(Pointer),
    Hover(Pointer),
    /// The wheel turned by this many rows, down being more.
    Scroll(isize),
}

impl Intent {
    /// Whether it can come about without the player meaning anything.
    pub fn is_passive(&self) -> bool {
        matches!(self, Intent::Hover(_) | Intent::Release(_))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Spot {
    pub pane: &'static str,
    pub index: usize,
}

/// The pointer over a spot: `x` and `y` count cells from the corner of its area.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Pointer {
    pub pane: &'static str,
    pub index: usize,
    pub x: u16,
    pub y: u16,
    pub width: u16,
    pub height: u16,
}

#[derive(Debug, Clone, Copy)]
pub enum Hit {
    Action(Action),
    Spot(Spot),
}

#[derive(Debug, Clone, Copy)]
pub struct Target {
    pub area: Rect,
    pub hit: Hit,
}

pub fn of_key(key: Key, guide: &Guide, keymap: &Keymap) -> Option<Intent> {
    let name = keymap::name_of(key.code);
    let in_latin = match key.code {
        KeyCode::Char(letter) => keymap::name_of(KeyCode::Char(layouts::latin(letter, key.base))),
        _ => name.clone(),
    };
    let action = || {
        let actions = || guide.actions().chain([HELP, MUTE]);
        let in_vi = || vi_direction(&in_latin).filter(|&way| actions().any(|it| it == way));
        let bound = |name| keymap.action(name, actions());
        bound(&name).or_else(|| bound(&in_latin)).or_else(in_vi)
    };
    // Whatever else is held by now, a key that is let go must stop what it started.
    if key.released {
        return action().map(Intent::Release);
    }
    if let Some(edit) = edit_of(key).filter(|_| guide.typing == Typing::Text) {
        return Some(Intent::Edit(edit));
    }
    // Windows reports AltGr, which types, as Control and Alt together.
    if key.control != key.alt {
        return None;
    }
    match (guide.typing, key.code) {
        (Typing::AnyKey, _) => Some(Intent::Key(name.into())),
        (Typing::Text, KeyCode::Char(letter)) => Some(Intent::Typed(letter)),
        (Typing::Letters, KeyCode::Char(letter)) if letter.is_alphabetic() => {
            Some(Intent::Typed(letter))
        }
        (_, code) => action().map(Intent::Act).or(match code {
            KeyCode::Char(letter) => keymap.layout.digit(letter, key.base).map(Intent::Digit),
            KeyCode::Backspace => Some(Intent::Erase),
            KeyCode::Home => Some(Intent::Scroll(-FAR)),
            KeyCode::End => Some(Intent::Scroll(FAR)),
            _ => None,
        }),
    }
}

fn vi_direction(key: &str) -> Option<Action> {
    [("h", LEFT), ("j", DOWN), ("k", UP), ("l", RIGHT)].iter().find(|it| it.0 == key).map(|it| it.1)
}

/// The editing keys of a shell's command line.
fn edit_of(key: Key) -> Option<InputRequest> {
    use InputRequest::*;
    Some(match (key.code, key.control, key.alt) {
        (KeyCode::Left, false, false) | (KeyCode::Char('b'), true, false) => GoToPrevChar,
        (KeyCode::Right, false, false) | (KeyCode::Char('f'), true, false) => GoToNextChar,
        (KeyCode::Left, ..) | (KeyCode::Char('b'), false, true) => GoToPrevWord,
        (KeyCode::Right, ..) | (KeyCode::Char('f'), false, true) => GoToNextWord,
        (KeyCode::Home, ..) | (KeyCode::Char('a'), true, false) => GoToStart,
        (KeyCode::End, ..) | (KeyCode::Char('e'), true, false) => GoToEnd,
        (KeyCode::Delete, ..) | (KeyCode::Char('d'), true, false) => DeleteNextChar,
        (KeyCode::Backspace, _, true) | (KeyCode::Char('w'), true, false) => DeletePrevWord,
        (KeyCode::Char('u'), true, false) => DeleteFromStart,
        (KeyCode::Char('k'), true, false) => DeleteTillEnd,
        _ => return None,
    })
}

pub fn of_mouse(mouse: Mouse, targets: &[Target]) -> Option<Intent> {
    let kind: fn(Pointer) -> Intent = match mouse.act {
        MouseAct::Scroll(rows) => return Some(Intent::Scroll(rows)),
        MouseAct::Click => Intent::Click,
        MouseAct::OtherClick => Intent::OtherClick,
        MouseAct::Move => Intent::Hover,
    };
    let under = |target: &&Target| target.area.contains((mouse.column, mouse.row).into());
    let Target { area, hit } = *targets.iter().rfind(under)?;
    match hit {
        Hit::Action(action) => (mouse.act == MouseAct::Click).then_some(Intent::Act(action)),
        Hit::Spot(Spot { pane, index }) => {
            let (x, y) = (mouse.column - area.x, mouse.row - area.y);
            Some(kind(Pointer { pane, index, x, y, width: area.width, height: area.height }))
        }
    }
}
