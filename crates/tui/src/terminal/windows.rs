//! The console of Windows. It reports keys and clicks as records, which are put into the bytes
//! that a terminal with the kitty protocol would send.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread::{self, Thread};
use std::time::Duration;

use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture, Event, KeyCode, KeyEvent};
use crossterm::event::{KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use crossterm::{execute, terminal};
use vindication_app::{Capabilities, ENTER_SCREEN, LEAVE_SCREEN};

pub fn capabilities() -> Capabilities {
    Capabilities::of_windows_console(std::env::var_os("NO_COLOR").is_none_or(|it| it.is_empty()))
}

pub fn can_suspend() -> bool {
    false
}

/// Wakes the loop from `Terminal::sleep`.
#[derive(Clone)]
pub struct Alarm(Thread);

impl Alarm {
    pub fn new() -> io::Result<Self> {
        Ok(Self(thread::current()))
    }

    pub fn ring(&self) {
        self.0.unpark();
    }
}

/// The console in the game's modes, until this is dropped.
pub struct Terminal {
    input: Receiver<String>,
}

impl Terminal {
    /// `resized` is called from another thread, since Windows has no signal for it.
    pub fn enter(alarm: Alarm, resized: impl Fn() + Send + 'static) -> io::Result<Self> {
        terminal::enable_raw_mode()?;
        let (typed, input) = mpsc::channel();
        let mut terminal = Self { input };
        // This call is also what makes the console obey escape sequences.
        crossterm::ansi_support::supports_ansi();
        execute!(io::stdout(), EnableMouseCapture)?;
        thread::spawn(move || {
            while let Ok(event) = event::read() {
                match event {
                    Event::Resize(..) => resized(),
                    Event::Key(key) => _ = typed.send(key_bytes(key).unwrap_or_default()),
                    Event::Mouse(mouse) => _ = typed.send(mouse_bytes(mouse).unwrap_or_default()),
                    Event::FocusLost => _ = typed.send("\x1b[O".into()),
                    _ => {}
                }
                alarm.ring();
            }
            drop(typed);
            alarm.ring();
        });
        terminal.write(ENTER_SCREEN.as_bytes()).map(|()| terminal)
    }

    pub fn size(&self) -> io::Result<(u16, u16)> {
        terminal::size()
    }

    pub fn is_behind(&self) -> bool {
        false
    }

    pub fn is_stalled(&self) -> bool {
        false
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        let mut out = io::stdout().lock();
        out.write_all(bytes).and_then(|()| out.flush())
    }

    /// Waits for input, the alarm or the timeout. Returns any input; `None` if the console has closed.
    pub fn sleep(&mut self, timeout: Option<Duration>) -> io::Result<Option<Vec<u8>>> {
        timeout.map_or_else(thread::park, thread::park_timeout);
        let first = match self.input.try_recv() {
            Err(mpsc::TryRecvError::Disconnected) => return Ok(None),
            other => other.unwrap_or_default(),
        };
        Ok(Some(self.input.try_iter().fold(first, |all, more| all + &more).into_bytes()))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.write(LEAVE_SCREEN.as_bytes()).ok();
        execute!(io::stdout(), DisableMouseCapture).ok();
        terminal::disable_raw_mode().ok();
    }
}

fn key_bytes(key: KeyEvent) -> Option<String> {
    let (number, last) = match key.code {
        KeyCode::Char(letter) => (letter.into(), 'u'),
        KeyCode::Backspace => (127, 'u'),
        KeyCode::Tab => (9, 'u'),
        KeyCode::Enter => (13, 'u'),
        KeyCode::Esc => (27, 'u'),
        KeyCode::Up => (1, 'A'),
        KeyCode::Down => (1, 'B'),
        KeyCode::Right => (1, 'C'),
        KeyCode::Left => (1, 'D'),
        KeyCode::End => (1, 'F'),
        KeyCode::Home => (1, 'H'),
        KeyCode::BackTab => (1, 'Z'),
        KeyCode::Insert => (2, '~'),
        KeyCode::Delete => (3, '~'),
        KeyCode::PageUp => (5, '~'),
        KeyCode::PageDown => (6, '~'),
        KeyCode::F(nth @ 1..=12) => {
            ([11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24_u32][usize::from(nth - 1)], '~')
        }
        _ => return None,
    };
    let held = |modifier| u8::from(key.modifiers.contains(modifier));
    let modifiers = 1 + 2 * held(KeyModifiers::ALT) + 4 * held(KeyModifiers::CONTROL);
    Some(format!("\x1b[{number};{modifiers}:{}{last}", if key.is_release() { 3 } else { 1 }))
}

fn mouse_bytes(mouse: MouseEvent) -> Option<String> {
    let button = match mouse.kind {
        MouseEventKind::Down(MouseButton::Left) => 0,
        MouseEventKind::Down(_) => 2,
        MouseEventKind::Moved | MouseEventKind::Drag(_) => 35,
        MouseEventKind::ScrollUp => 64,
        MouseEventKind::ScrollDown => 65,
        _ => return None,
    };
    Some(format!("\x1b[<{button};{};{}M", u32::from(mouse.column) + 1, u32::from(mouse.row) + 1))
}
