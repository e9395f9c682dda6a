//! The screens at which the game is timed, and how each is reached and steered.

use vt100::Screen;

/// The next key, given how many came before; `None` if the program must be started afresh.
pub type Steering = fn(usize, &Screen) -> Option<&'static str>;

pub struct Subject {
    pub name: &'static str,
    pub arguments: &'static [&'static str],
    /// Words of the first screen.
    pub sign: &'static str,
    /// What leads from there to where the keys are pressed.
    pub opening: &'static str,
    pub key: Steering,
}

const UP_AND_DOWN: Steering = |nth, _| Some(["\x1b[A", "\x1b[B"][nth % 2]);

const MAP: Subject = Subject {
    name: "The campaign's map",
    arguments: &["play", "--quest", "the-proof"],
    sign: "Next",
    opening: "\x1b[D",
    key: UP_AND_DOWN,
};

pub const GAME: [Subject; 5] = [
    Subject { name: "Title", arguments: &[], sign: "Quit", opening: "", key: UP_AND_DOWN },
    Subject {
        name: "Minesweeper",
        arguments: &["arcade", "minesweeper"],
        sign: "Play",
        opening: "\r",
        key: UP_AND_DOWN,
    },
    MAP,
    Subject { name: "The whole map", opening: "v", ..MAP },
    // Home and End: the frame is drawn whole, and all of the map's picture changes.
    Subject {
        name: "The map, end to end",
        key: |nth, _| Some(["\x1b[H", "\x1b[F"][nth % 2]),
        ..MAP
    },
];
