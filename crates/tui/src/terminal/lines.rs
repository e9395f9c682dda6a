//! The plain mode's input, which the terminal edits and echoes itself, or a pipe brings.

use std::io::{self, Read};
use std::sync::mpsc::{self, SyncSender};

/// Ctrl-D, by which the app learns that the input has ended.
const END: u8 = 4;

pub struct Lines(SyncSender<()>);

impl Lines {
    /// Reads on another thread, a piece each time that it is asked, so that a pipe cannot flood.
    pub fn read(hear: impl Fn(Vec<u8>) + Send + 'static) -> Self {
        let (asking, asked) = mpsc::sync_channel(1);
        std::thread::spawn(move || {
            let mut piece = [0; 512];
            while asked.recv().is_ok()
                && let Ok(length @ 1..) = io::stdin().read(&mut piece)
            {
                hear(piece[..length].to_vec());
            }
            hear(vec![END]);
        });
        Self(asking)
    }

    pub fn ask_for_more(&self) {
        self.0.try_send(()).ok();
    }
}
