//! Actions, and the tables of them that drive a screen's bindings, footer and help.

/// Which keys type, instead of acting.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Typing {
    #[default]
    None,
    Letters,
    Text,
    AnyKey,
}

/// Something that a key can be bound to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Action {
    /// Names it in the settings file, so it never changes.
    pub id: &'static str,
    /// Its keys until the player rebinds it, separated by spaces: "Up w", "Space", "F5".
    pub(super) keys: &'static str,
}

impl Action {
    pub const fn new(id: &'static str, keys: &'static str) -> Self {
        Self { id, keys }
    }
}

pub const UP: Action = Action::new("up", "Up w");
pub const DOWN: Action = Action::new("down", "Down s");
pub const LEFT: Action = Action::new("left", "Left a");
pub const RIGHT: Action = Action::new("right", "Right d");
pub const PAGE_UP: Action = Action::new("page-up", "PageUp");
pub const PAGE_DOWN: Action = Action::new("page-down", "PageDown");
pub const CONFIRM: Action = Action::new("confirm", "Enter");
pub const BACK: Action = Action::new("back", "Esc");
pub const HELP: Action = Action::new("help", "? F1");
/// How the footer names help where text is typed.
pub const HELP_BY_F1: Action = Action::new("help-while-typing", "F1");
pub const MUTE: Action = Action::new("mute", "m F2");
pub const PAUSE: Action = Action::new("pause", "p");
pub const RESUME: Action = Action::new("resume", "r");
/// Asks a game's engine what it would play.
pub const ADVISE: Action = Action::new("advise", "Tab");

/// One line of a controls table. Where two lines share a key, the earlier has it.
#[derive(Debug, Clone, Copy)]
pub struct Control {
    pub actions: &'static [Action],
    pub label: &'static str,
    pub in_footer: bool,
}

impl Control {
    pub const HELP: Control = Control::new(&[HELP], "help");
    pub const CHOOSE: Control = Control::new(&[UP, DOWN], "choose");
    pub const PAGE: Control = Control::new(&[PAGE_UP, PAGE_DOWN], "page").in_help_only();
    pub const CHANGE: Control = Control::new(&[LEFT, RIGHT], "change");
    pub const CONFIRM: Control = Control::new(&[CONFIRM], "confirm");
    pub const BACK: Control = Control::new(&[BACK], "back");
    pub const MENU: &[Control] = &[Self::CHOOSE, Self::CONFIRM, Self::PAGE, Self::BACK];
    pub const DIALS: &[Control] =
        &[Self::CHOOSE, Self::CHANGE, Self::CONFIRM, Self::PAGE, Self::BACK];

    pub const fn new(actions: &'static [Action], label: &'static str) -> Self {
        Self { actions, label, in_footer: true }
    }

    pub const fn in_help_only(self) -> Self {
        Self { in_footer: false, ..self }
    }
}

/// What a screen says of itself: enough for its bindings, its footer and its help.
#[derive(Debug, Clone)]
pub struct Guide {
    pub title: &'static str,
    /// A world's own words, which come before `about`.
    pub blurb: Option<std::sync::Arc<str>>,
    pub about: Vec<&'static str>,
    pub controls: Vec<Control>,
    pub typing: Typing,
}

impl Guide {
    pub fn new(title: &'static str, about: &'static str, controls: &[Control]) -> Self {
        let (about, controls) = (vec![about], controls.to_vec());
        Self { title, blurb: None, about, controls, typing: Typing::None }
    }

    /// For a screen with a text field.
    pub fn of_field(title: &'static str, about: &'static str) -> Self {
        let guide = Self::new(title, about, &[Control::CONFIRM, Control::BACK]);
        Self { typing: Typing::Text, ..guide }
    }

    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.controls.iter().flat_map(|control| control.actions).copied()
    }
}
