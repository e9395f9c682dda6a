//! Takes the terminal over, and gives it back as it was. Nothing here blocks but `sleep`, so a
//! terminal that has stopped reading cannot keep the game from saving and exiting.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::mem::MaybeUninit;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::sync::Arc;
use std::time::{Duration, Instant};

// Its `poll` works on the terminals of macOS too, where the system's does not.
use filedescriptor::{POLLIN, POLLOUT, poll, pollfd};
use nix::unistd::{getpgrp, getsid};
use rustix::io::{Errno, ioctl_fionbio};
use rustix::process::{Signal, kill_current_process_group};
use rustix::stdio::{dup2_stderr, stdin, stdout};
use rustix::termios::{OptionalActions, Termios, tcgetattr, tcgetwinsize, tcsetattr};
use vindication_app::{Capabilities, ENTER_SCREEN, LEAVE_SCREEN};

/// A terminal that has taken nothing for this long is not being looked at.
const STALLED_AFTER: Duration = Duration::from_secs(1);

pub fn capabilities() -> Capabilities {
    Capabilities::of_environment(|name| std::env::var(name).ok())
}

/// A shell with job control gives each job a process group apart from its own. Without one, as
/// under `ssh -t` or a launcher, nothing would ever continue a stopped game.
pub fn can_suspend() -> bool {
    getsid(None).is_ok_and(|session| session != getpgrp())
}

/// Wakes the loop from `Terminal::sleep`.
#[derive(Clone)]
pub struct Alarm(Arc<(UnixStream, UnixStream)>);

impl Alarm {
    pub fn new() -> io::Result<Self> {
        let (bell, ear) = UnixStream::pair()?;
        bell.set_nonblocking(true)?;
        Ok(Self(Arc::new((bell, ear))))
    }

    pub fn ring(&self) {
        // If the socket is full, the loop is already awake.
        (&self.0.0).write_all(&[0]).ok();
    }
}

/// The terminal in the game's modes, until this is dropped.
pub struct Terminal {
    alarm: Alarm,
    modes_before: Termios,
    /// Sound libraries print to standard error, so that leads nowhere while the game is shown.
    stderr_before: Option<OwnedFd>,
    unsent: Vec<u8>,
    /// While something is unsent: when the terminal last took any.
    last_taken: Option<Instant>,
}

impl Terminal {
    /// The modes are sent with the first frame.
    pub fn enter(alarm: Alarm) -> io::Result<Self> {
        let modes_before = tcgetattr(stdin())?;
        let mut raw = modes_before.clone();
        raw.make_raw();
        tcsetattr(stdin(), OptionalActions::Now, &raw)?;
        let (unsent, last_taken) = (ENTER_SCREEN.into(), Some(Instant::now()));
        let mut terminal = Self { alarm, modes_before, stderr_before: None, unsent, last_taken };
        if io::stderr().is_terminal() {
            terminal.stderr_before = Some(rustix::io::dup(io::stderr())?);
            dup2_stderr(File::create("/dev/null")?)?;
        }
        Ok(terminal)
    }

    /// Stops the whole job, as Ctrl-Z does in a shell, and returns after `fg`.
    pub fn suspend(self) -> io::Result<Self> {
        let alarm = self.alarm.clone();
        drop(self);
        kill_current_process_group(Signal::STOP)?;
        Self::enter(alarm)
    }

    /// Sets the modes again, which a shell resets when something else stops the game.
    pub fn reclaim(&mut self) -> io::Result<()> {
        let mut raw = self.modes_before.clone();
        raw.make_raw();
        tcsetattr(stdin(), OptionalActions::Now, &raw)?;
        self.write([LEAVE_SCREEN, ENTER_SCREEN].concat().as_bytes())
    }

    pub fn size(&self) -> io::Result<(u16, u16)> {
        let size = tcgetwinsize(stdout())?;
        Ok((size.ws_col, size.ws_row))
    }

    /// Whether the last frame has not all been taken, so that the next should be skipped.
    pub fn is_behind(&self) -> bool {
        !self.unsent.is_empty()
    }

    pub fn is_stalled(&self) -> bool {
        self.is_behind() && self.last_taken.is_some_and(|it| it.elapsed() > STALLED_AFTER)
    }

    /// Sends what the terminal will take now, and keeps the rest.
    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        if self.unsent.is_empty() {
            let taken = self.offer(bytes)?;
            self.unsent.extend(&bytes[taken..]);
            self.last_taken = (taken < bytes.len()).then(Instant::now);
            return Ok(());
        }
        self.unsent.extend(bytes);
        if let taken @ 1.. = self.offer(&self.unsent)? {
            self.unsent.drain(..taken);
            self.last_taken = Some(Instant::now());
        }
        Ok(())
    }

    /// Returns how many of the bytes the terminal has taken.
    fn offer(&self, bytes: &[u8]) -> io::Result<usize> {
        if bytes.is_empty() {
            return Ok(0);
        }
        // The shell shares this flag, so it is set only for the moment of the write.
        ioctl_fionbio(stdout(), true)?;
        let written = rustix::io::write(stdout(), bytes);
        ioctl_fionbio(stdout(), false)?;
        match written {
            Err(Errno::AGAIN | Errno::INTR) => Ok(0),
            written => Ok(written?),
        }
    }

    /// Waits for input, the alarm, room for what is unsent, or the timeout. Returns any input;
    /// `None` if the terminal has closed.
    pub fn sleep(&mut self, timeout: Option<Duration>) -> io::Result<Option<Vec<u8>>> {
        let watch = |fd: &dyn AsRawFd, events| pollfd { fd: fd.as_raw_fd(), events, revents: 0 };
        let mut ear = &self.alarm.0.1;
        let mut watched = [watch(&stdin(), POLLIN), watch(ear, POLLIN), watch(&stdout(), POLLOUT)];
        match poll(&mut watched[..2 + usize::from(self.is_behind())], timeout) {
            Err(filedescriptor::Error::Poll(error))
                if error.kind() == io::ErrorKind::Interrupted => {}
            other => _ = other.map_err(io::Error::other)?,
        }
        if watched[1].revents != 0 {
            _ = ear.read(&mut [0; 256])?;
        }
        if watched[0].revents == 0 {
            return self.write(&[]).map(|()| Some(Vec::new()));
        }
        let mut room = [MaybeUninit::uninit(); 4096];
        match rustix::io::read(stdin(), &mut room) {
            Ok(([], _)) | Err(Errno::IO) => Ok(None),
            Ok((bytes, _)) => self.write(&[]).map(|()| Some(bytes.to_vec())),
            Err(Errno::AGAIN | Errno::INTR) => Ok(Some(Vec::new())),
            Err(error) => Err(error.into()),
        }
    }
}

impl Drop for Terminal {
    /// The terminal may be gone or stalled, so nothing here may fail, print or wait for long.
    fn drop(&mut self) {
        let mut sent = self.write(LEAVE_SCREEN.as_bytes());
        while sent.is_ok() && self.is_behind() && !self.is_stalled() {
            std::thread::sleep(Duration::from_millis(2));
            sent = self.write(&[]);
        }
        // Input that is still queued was meant for the game, and must not reach the shell.
        rustix::termios::tcflush(stdin(), rustix::termios::QueueSelector::IFlush).ok();
        tcsetattr(stdin(), OptionalActions::Now, &self.modes_before).ok();
        if let Some(stderr) = &self.stderr_before {
            dup2_stderr(stderr).ok();
        }
    }
}
