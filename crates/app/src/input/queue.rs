//! Turns a terminal's bytes into inputs, and holds them until it is their turn.

use std::collections::VecDeque;

use super::event::{Input, KeyCode};
use super::sequence::{self, ESC, Token};

/// These times are in milliseconds. An Esc that nothing follows for this long is the key.
const ESC_GAP: u64 = 25;
/// After this much silence, a sequence or a paste that has begun will never end.
const LONGEST_GAP: u64 = 1000;
/// The keys that were typed before Ctrl-C get this long to be played.
const QUIT_GRACE: u64 = 100;
/// Inputs past this many are dropped, as is the rest of a paste past this many bytes.
const MOST_WAITING: usize = 16_384;
const LONGEST_PASTE: usize = 4096;
const PASTE_END: &[u8] = b"\x1b[201~";

#[derive(Default)]
pub struct InputQueue {
    /// The start of a sequence whose end has not come.
    partial: Vec<u8>,
    /// The text so far of a paste that has not ended.
    paste: Option<Vec<u8>>,
    last_heard: u64,
    waiting: VecDeque<Input>,
    quit_by: Option<u64>,
}

impl InputQueue {
    pub fn feed(&mut self, bytes: &[u8], now: u64) {
        // A host may wake with nothing read, which must not make a lone Esc wait anew.
        if bytes.is_empty() {
            return;
        }
        let mut begun = std::mem::take(&mut self.partial);
        let mut rest = bytes;
        if !begun.is_empty() {
            begun.extend(bytes);
            rest = &begun;
        }
        self.last_heard = now;
        loop {
            if self.paste.is_some() {
                rest = self.read_paste(rest);
            }
            let Some((token, length)) = sequence::read(rest) else { break };
            match token {
                Token::Input(Input::Quit) => {
                    self.quit_by.get_or_insert(now + QUIT_GRACE);
                    return self.push(Input::Quit);
                }
                Token::Input(input) => self.push(input),
                Token::PasteStart => self.paste = Some(Vec::new()),
                Token::Nothing => {}
            }
            rest = &rest[length..];
        }
        self.partial = rest.to_vec();
    }

    /// Takes pasted text, and returns what follows it. In case the end mark never comes, Ctrl-C
    /// still counts.
    fn read_paste<'a>(&mut self, mut rest: &'a [u8]) -> &'a [u8] {
        if let Some(end) = rest.windows(PASTE_END.len()).position(|bytes| bytes == PASTE_END) {
            self.add_to_paste(&rest[..end]);
            self.end_paste();
            return &rest[end + PASTE_END.len()..];
        }
        while let Some((token, length)) = sequence::read(rest)
            && token != Token::Input(Input::Quit)
        {
            self.add_to_paste(&rest[..length]);
            rest = &rest[length..];
        }
        rest
    }

    fn add_to_paste(&mut self, bytes: &[u8]) {
        if let Some(paste) = &mut self.paste {
            paste.extend(bytes.iter().take(LONGEST_PASTE - paste.len()));
        }
    }

    fn end_paste(&mut self) {
        if let Some(bytes) = self.paste.take() {
            self.push(Input::Paste(String::from_utf8_lossy(&bytes).into_owned()));
        }
    }

    fn push(&mut self, input: Input) {
        self.waiting.pop_back_if(|last| last.is_movement() && input.is_movement());
        if self.waiting.len() < MOST_WAITING {
            self.waiting.push_back(input);
        }
    }

    /// When bytes that have not made a whole input are given up on.
    fn gives_up_at(&self) -> Option<u64> {
        match (&self.partial[..], &self.paste) {
            ([], None) => None,
            ([ESC], None) => Some(self.last_heard + ESC_GAP),
            _ => Some(self.last_heard + LONGEST_GAP),
        }
    }

    /// The next input. While they are `held`, only Ctrl-C gets past.
    pub fn next(&mut self, now: u64, held: bool) -> Option<Input> {
        if self.quit_by.is_some_and(|time| time <= now) {
            return Some(Input::Quit);
        }
        if self.gives_up_at().is_some_and(|time| time <= now) {
            if std::mem::take(&mut self.partial) == [ESC] && self.paste.is_none() {
                self.push(Input::Key(KeyCode::Esc.into()));
            }
            self.end_paste();
        }
        self.waiting.pop_front_if(|_| !held)
    }

    /// When `next` will have something to do.
    pub fn deadline(&self, held: bool) -> Option<u64> {
        let ready = (!held && !self.waiting.is_empty()).then_some(0);
        [ready, self.quit_by, self.gives_up_at()].into_iter().flatten().min()
    }
}
