//! Takes the terminal over, and gives it back as it was.

use std::io::{self, IsTerminal, Write};

use crossterm::event::{DisableBracketedPaste, DisableFocusChange, DisableMouseCapture};
use crossterm::event::{EnableBracketedPaste, EnableFocusChange, EnableMouseCapture};
use crossterm::terminal::{self, DisableLineWrap, EnableLineWrap};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};

use crate::ui::Depth;

/// Asks for key releases by the kitty protocol. Other terminals ignore it, so nothing is queried.
const REPORT_RELEASES: &str = "\x1b[>15u";
const REPORT_AS_BEFORE: &str = "\x1b[<1u";

/// Why the game cannot be shown here, if it cannot.
pub fn lack() -> Option<&'static str> {
    if !io::stdin().is_terminal() || !io::stdout().is_terminal() {
        return Some("The game needs a terminal, but its input or output is redirected.");
    }
    let dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    dumb.then_some("The game needs a terminal that can move its cursor, but TERM is dumb.")
}

/// How many colours the environment promises.
pub fn depth() -> Depth {
    let variable = |name| std::env::var(name).unwrap_or_default();
    if !variable("NO_COLOR").is_empty() {
        Depth::None
    } else if cfg!(windows) || ["truecolor", "24bit"].contains(&&*variable("COLORTERM")) {
        Depth::True
    } else if variable("TERM").contains("256") {
        Depth::Indexed
    } else {
        Depth::Basic
    }
}

/// The terminal in the game's modes, until this is dropped.
pub struct Terminal {
    releases: bool,
}

impl Terminal {
    pub fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let entered = Self { releases: false };
        queue!(io::stdout(), EnterAlternateScreen, cursor::Hide, DisableLineWrap)?;
        queue!(io::stdout(), EnableMouseCapture, EnableFocusChange, EnableBracketedPaste)?;
        Ok(entered)
    }

    /// Releases come at the cost of dead keys and input methods, so they are off while typing.
    pub fn report_releases(&mut self, wanted: bool) -> io::Result<()> {
        if cfg!(unix) && std::mem::replace(&mut self.releases, wanted) != wanted {
            self.write(if wanted { REPORT_RELEASES } else { REPORT_AS_BEFORE }.as_bytes())?;
        }
        Ok(())
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut out = io::stdout().lock();
        out.write_all(bytes)?;
        out.flush()
    }
}

impl Drop for Terminal {
    /// The terminal may be gone, so nothing here may fail or print.
    fn drop(&mut self) {
        self.report_releases(false).ok();
        self.write(b"\x1b[0m").ok();
        execute!(io::stdout(), DisableBracketedPaste, DisableFocusChange, DisableMouseCapture).ok();
        execute!(io::stdout(), EnableLineWrap, cursor::Show, LeaveAlternateScreen).ok();
        terminal::disable_raw_mode().ok();
    }
}

/// Stops the whole job, as Ctrl-Z does in a shell, and returns after `fg`.
pub fn stop_until_resumed() {
    #[cfg(unix)]
    rustix::process::kill_current_process_group(rustix::process::Signal::STOP).ok();
}
