//! Debian's NetHack, as the measure of a quick terminal game.

use std::path::Path;

use vindication_pty::{CommandBuilder, Terminal};
use vt100::Screen;

use super::subjects::Subject;

const FOLDER: &str = "/usr/lib/games/nethack";
const PROGRAM: &str = "/usr/lib/games/nethack/nethack-console";

pub const WALKING: Subject =
    Subject { name: "NetHack, a step", arguments: &[], sign: "Dlvl:1", opening: "", key: step };
/// Its cheapest key: after `;` a cursor moves over the map, and no turn passes.
pub const LOOKING: Subject = Subject {
    name: "NetHack, looking around",
    opening: ";",
    key: |nth, _| Some(["h", "l"][nth % 2]),
    ..WALKING
};

/// To and fro over bare floor, until something needs an answer or is in the way.
fn step(nth: usize, screen: &Screen) -> Option<&'static str> {
    let (row, column) = screen.cursor_position();
    let at = |column: u16| screen.cell(row, column).map_or("", |cell| cell.contents());
    let ways = [("h", column.wrapping_sub(1)), ("l", column + 1)];
    let mut ways = [ways[nth % 2], ways[1 - nth % 2]].into_iter();
    let (key, _) = ways.find(|&(_, to)| matches!(at(to), "." | "<"))?;
    (at(column) == "@").then_some(key)
}

pub fn is_installed() -> bool {
    Path::new(PROGRAM).exists()
}

/// Straight into a new game with a pet, as usual, with its files in `home`.
pub fn open(home: &Path) -> anyhow::Result<Terminal> {
    std::fs::copy(Path::new(FOLDER).join("nhdat"), home.join("nhdat"))?;
    for name in ["perm", "record", "logfile", "xlogfile"] {
        std::fs::write(home.join(name), "")?;
    }
    let mut command = CommandBuilder::new(PROGRAM);
    command.args([
        "-d".as_ref(),
        home.as_os_str(),
        "-u".as_ref(),
        "bench-Val-hum-fem-law".as_ref(),
    ]);
    command.env("NETHACKOPTIONS", "!legacy,!news,!verbose,autodescribe,color");
    command.env("TERM", "xterm-256color");
    Terminal::spawn(command)
}
