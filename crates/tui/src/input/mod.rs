//! From keys and clicks to what the player means by them.

mod controls;
mod keymap;

pub use controls::*;
use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
pub use keymap::{Keymap, Layout, latin};
use ratatui::layout::Rect;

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
    Paste(String),
    /// The name of a key, for [`Typing::AnyKey`].
    Key(String),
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

/// Which keys type, instead of acting.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Typing {
    #[default]
    None,
    Letters,
    Text,
    AnyKey,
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

pub fn of_key(key: KeyEvent, guide: &Guide, keymap: &Keymap) -> Option<Intent> {
    // Windows reports AltGr, which types, as Control and Alt together.
    if key.modifiers.contains(KeyModifiers::CONTROL) != key.modifiers.contains(KeyModifiers::ALT) {
        return None;
    }
    let name = keymap::name_of(key.code)?;
    let actions = || guide.actions().chain([HELP, MUTE]);
    if key.kind == KeyEventKind::Release {
        return keymap.action(&name, actions()).map(Intent::Release);
    }
    match (guide.typing, key.code) {
        (Typing::AnyKey, _) => Some(Intent::Key(name)),
        (Typing::Text, KeyCode::Char(letter)) => Some(Intent::Typed(letter)),
        (Typing::Letters, KeyCode::Char(letter)) if letter.is_alphabetic() => {
            Some(Intent::Typed(letter))
        }
        (_, code) => keymap.action(&name, actions()).map(Intent::Act).or(match code {
            KeyCode::Char(letter) => keymap.digit(letter).map(Intent::Digit),
            KeyCode::Backspace => Some(Intent::Erase),
            _ => None,
        }),
    }
}

pub fn of_mouse(mouse: MouseEvent, targets: &[Target]) -> Option<Intent> {
    let kind: fn(Pointer) -> Intent = match mouse.kind {
        MouseEventKind::ScrollUp => return Some(Intent::Scroll(-1)),
        MouseEventKind::ScrollDown => return Some(Intent::Scroll(1)),
        MouseEventKind::Down(MouseButton::Left) => Intent::Click,
        MouseEventKind::Down(_) => Intent::OtherClick,
        MouseEventKind::Moved | MouseEventKind::Drag(_) => Intent::Hover,
        _ => return None,
    };
    let under = |target: &&Target| target.area.contains((mouse.column, mouse.row).into());
    let Target { area, hit } = *targets.iter().rfind(under)?;
    match hit {
        Hit::Action(action) => {
            (mouse.kind == MouseEventKind::Down(MouseButton::Left)).then_some(Intent::Act(action))
        }
        Hit::Spot(Spot { pane, index }) => {
            let (x, y) = (mouse.column - area.x, mouse.row - area.y);
            Some(kind(Pointer { pane, index, x, y, width: area.width, height: area.height }))
        }
    }
}
