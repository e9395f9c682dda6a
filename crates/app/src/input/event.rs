//! What a player can do to a terminal.

#[derive(Debug, Clone, PartialEq)]
pub enum Input {
    Key(Key),
    Mouse(Mouse),
    Paste(String),
    FocusLost,
    /// Ctrl-C, or Ctrl-\.
    Quit,
    /// Ctrl-Z.
    Suspend,
    /// Ctrl-L.
    Redraw,
}

impl Input {
    pub fn is_movement(&self) -> bool {
        matches!(self, Input::Mouse(Mouse { act: MouseAct::Move, .. }))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KeyCode {
    Char(char),
    F(u8),
    Up,
    Down,
    Left,
    Right,
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Insert,
    Home,
    End,
    PageUp,
    PageDown,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Key {
    pub code: KeyCode,
    /// What the same key is on a US keyboard, where the terminal tells.
    pub base: Option<char>,
    pub control: bool,
    pub alt: bool,
    pub released: bool,
}

impl From<KeyCode> for Key {
    fn from(code: KeyCode) -> Self {
        Self { code, base: None, control: false, alt: false, released: false }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MouseAct {
    Click,
    /// With the right or the middle button.
    OtherClick,
    Move,
    /// By this many rows, down being more.
    Scroll(isize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Mouse {
    pub act: MouseAct,
    /// From 0.
    pub column: u16,
    pub row: u16,
}
