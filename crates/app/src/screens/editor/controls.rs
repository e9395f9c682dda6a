//! The editor's keys.

use crate::input::{Action, BACK, CONFIRM, Control, DOWN, LEFT, RIGHT, UP};

pub const NEW: Action = Action::new("editor.new", "n Insert");
pub const DELETE: Action = Action::new("editor.delete", "x Delete");
pub const UNDO: Action = Action::new("editor.undo", "u");
pub const REDO: Action = Action::new("editor.redo", "r");
pub const PLAY: Action = Action::new("editor.play", "F5 p");
pub const PROBLEM: Action = Action::new("editor.next-problem", "e");
pub const GRAPH: Action = Action::new("editor.graph", "g");
pub const FIND: Action = Action::new("editor.find", "/ f");
pub const EARLIER: Action = Action::new("editor.move-up", "[ <");
pub const LATER: Action = Action::new("editor.move-down", "] >");
pub const BLANK: Action = Action::new("editor.insert-a-blank", "Tab");

pub const BROWSING: &[Control] = &[
    Control::new(&[CONFIRM], "edit"),
    Control::new(&[NEW], "new"),
    Control::new(&[DELETE], "delete"),
    Control::new(&[UNDO], "undo"),
    Control::new(&[PLAY], "play"),
    Control::new(&[PROBLEM], "problem"),
    Control::new(&[GRAPH], "graph"),
    Control::new(&[FIND], "find"),
    Control::new(&[REDO], "redo"),
    Control::CHOOSE.in_help_only(),
    Control::PAGE,
    Control::new(&[RIGHT], "more of a line").in_help_only(),
    Control::new(&[LEFT], "back").in_help_only(),
    Control::new(&[EARLIER, LATER], "move up, down").in_help_only(),
    Control::BACK,
];

pub const TYPING: &[Control] = &[
    Control::new(&[CONFIRM], "done"),
    Control::new(&[UP, DOWN], "done, and move"),
    Control::new(&[BACK], "cancel"),
];
pub const INSERT_A_BLANK: Control = Control::new(&[BLANK], "insert a blank");

pub const CHOOSING: &[Control] = &[
    Control::CHOOSE,
    Control::new(&[CONFIRM], "take it"),
    Control::PAGE,
    Control::new(&[BACK], "cancel"),
];
