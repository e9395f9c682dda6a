//! Other players, as any screen shows them: their figures, their words, and the line for answering.

pub mod ask;
pub mod avatar;
pub mod draft;
pub mod lines;
pub mod scene;

use crate::input::{Action, Control};

pub const SAY: Action = Action::new("town.say", "y");
pub const TOWN: Action = Action::new("town.people", "p");
pub const SAYING: Control = Control::new(&[SAY], "say");
pub const CONTROLS: &[Control] = &[SAYING, Control::new(&[TOWN], "town")];
