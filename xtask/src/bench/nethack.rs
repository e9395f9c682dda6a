//! Debian's NetHack, as the measure of a quick terminal game.

use std::path::Path;

use vindication_pty::{CommandBuilder, Terminal};

const FOLDER: &str = "/usr/lib/games/nethack";
const PROGRAM: &str = "/usr/lib/games/nethack/nethack-console";
/// After this key, keys move a cursor over the map, and no monster can interrupt them.
pub const LOOK_AROUND: &str = ";";

pub fn is_installed() -> bool {
    Path::new(PROGRAM).exists()
}

/// Straight into a new game, with its files in `home`.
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
    command.env("NETHACKOPTIONS", "!legacy,!news,!verbose,autodescribe,color,pettype:none");
    command.env("TERM", "xterm-256color");
    Terminal::spawn(command)
}
