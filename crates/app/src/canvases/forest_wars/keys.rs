//! Who presses what.

use vindication_core::games::grid::Direction;

use crate::canvases::board::arrows;
use crate::input::{Action, Control};

/// One player's keys.
pub struct Keys {
    /// Up, left, down and right, as they are spoken: WASD.
    pub steps: [Action; 4],
    /// Axe, wait and leap.
    pub powers: [Action; 3],
}

pub const WAYS: [Direction; 4] =
    [Direction::Up, Direction::Left, Direction::Down, Direction::Right];
pub const KEYS: [Keys; 2] = [
    Keys {
        steps: [
            Action::new("forest-wars.1.up", "w"),
            Action::new("forest-wars.1.left", "a"),
            Action::new("forest-wars.1.down", "s"),
            Action::new("forest-wars.1.right", "d"),
        ],
        powers: [
            Action::new("forest-wars.1.axe", "q"),
            Action::new("forest-wars.1.wait", "e"),
            Action::new("forest-wars.1.leap", "f"),
        ],
    },
    Keys {
        steps: [
            Action::new("forest-wars.2.up", "i"),
            Action::new("forest-wars.2.left", "j"),
            Action::new("forest-wars.2.down", "k"),
            Action::new("forest-wars.2.right", "l"),
        ],
        powers: [
            Action::new("forest-wars.2.axe", "u"),
            Action::new("forest-wars.2.wait", "o"),
            Action::new("forest-wars.2.leap", "h"),
        ],
    },
];
pub const FILL: Action = Action::new("forest-wars.fill", "Space");
pub const RUN: Action = Action::new("forest-wars.run", "r");
pub const SHADE: Action = Action::new("forest-wars.territory", "t");

const FILLING: Control = Control::new(&[FILL], "fill");
const RUNNING: Control = Control::new(&[RUN], "run");
const SHADING: Control = Control::new(&[SHADE], "territory on, off").in_help_only();

/// Every key of the game.
pub const FOR_TWO: &[Control] = &[
    Control::new(&KEYS[0].steps, "player 1 steps").in_help_only(),
    Control::new(&KEYS[0].powers, "1's axe, wait, leap"),
    Control::new(&KEYS[1].steps, "player 2 steps").in_help_only(),
    Control::new(&KEYS[1].powers, "2's"),
    arrows("step too").in_help_only(),
    FILLING,
    RUNNING,
    SHADING,
];

/// The last is left out on a server.
pub const FOR_ONE: &[Control] = &[
    Control::new(&KEYS[0].steps, "step").in_help_only(),
    arrows("step too").in_help_only(),
    Control::new(&[KEYS[0].powers[0]], "axe"),
    Control::new(&[KEYS[0].powers[1]], "wait"),
    Control::new(&[KEYS[0].powers[2]], "leap"),
    FILLING,
    RUNNING,
    SHADING,
];
