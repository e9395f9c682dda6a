//! The adventure's keys.

use crate::input::{Action, BACK, CONFIRM, Control, LEFT, RIGHT};

pub const GO: Action = Action::new("go-to-next-step", "g");
pub const NEXT_MODE: Action = Action::new("next-mode", "Tab");
pub const LAST_MODE: Action = Action::new("previous-mode", "BackTab");
pub const JOURNAL: Action = Action::new("journal", "j");
pub const ITEMS: Action = Action::new("items", "i");
pub const CASEBOOK: Action = Action::new("casebook", "c");
pub const HINT: Action = Action::new("story-hint", "h");
pub const MAP: Action = Action::new("full-map", "v");
pub const TREE: Action = Action::new("map-or-tree", "t");
pub const EVIDENCE: Action = Action::new("show-a-clue", "e");
pub const FIND: Action = Action::new("find-a-clue", "/ f");
pub const READ: Action = Action::new("read-in-full", "r");
pub const RELOAD: Action = Action::new("reload-world", "F5");
/// Where text is typed, the letters are text.
pub const HINT_WHILE_TYPING: Action = Action::new("story-hint-while-typing", "F3");
pub const CASEBOOK_WHILE_TYPING: Action = Action::new("casebook-while-typing", "F4");

pub const OPEN_CASEBOOK: Control = Control::new(&[CASEBOOK], "casebook");
pub const ASK_HINT: Control = Control::new(&[HINT], "hint");
pub const READ_IN_FULL: Control = Control::new(&[READ], "read in full").in_help_only();
pub const FIND_CLUE: Control = Control::new(&[FIND], "find");

/// In the order in which they earn a place in the footer.
pub const CONTROLS: &[Control] = &[
    Control::new(&[GO], "go next"),
    OPEN_CASEBOOK,
    ASK_HINT,
    Control::new(&[MAP], "map"),
    Control::new(&[JOURNAL], "journal"),
    Control::new(&[ITEMS], "items"),
    Control::new(&[NEXT_MODE], "mode"),
    Control::CHOOSE,
    Control::new(&[CONFIRM], "ok"),
    Control::new(&[EVIDENCE], "show a clue"),
    Control::new(&[LAST_MODE], "previous mode").in_help_only(),
    Control::new(&[LEFT, RIGHT], "to the map, and back").in_help_only(),
    Control::new(&[TREE], "map or tree").in_help_only(),
    FIND_CLUE.in_help_only(),
    READ_IN_FULL,
    Control::PAGE,
    Control::new(&[RELOAD], "reload a --world").in_help_only(),
    Control::new(&[BACK], "menu"),
];
