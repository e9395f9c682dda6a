//! A browser's page, at the far end of a WebSocket.
//!
//! Binary messages are frames one way and a terminal's input the other. Text messages are JSON:
//! a [`Note`] to the page, and its size from it.

use std::sync::Arc;

use axum::extract::ws::{Message, WebSocket};
use futures_util::stream::{SplitSink, SplitStream};
use futures_util::{SinkExt, StreamExt};
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep_until, timeout};
use vindication_app::{App, Mix};
use vindication_core::Cue;

use super::{Heard, Sending, TIME_TO_FINISH, size_of};
use crate::limits::HEARTBEAT;

/// Effects past this many would be heard too late.
const MOST_UNSENT: usize = 16;

/// `page/connection.js` has the same list.
#[derive(serde::Serialize)]
#[serde(rename_all = "kebab-case", tag = "kind")]
enum Note<'a> {
    /// Text of the plain mode.
    Said {
        text: &'a str,
    },
    /// The command by which a new connection comes back to this screen.
    Resume {
        command: &'a str,
    },
    Mix {
        tune: Option<&'a str>,
        music: f32,
        effects: f32,
    },
    Effect {
        cue: Cue,
    },
    /// A script sees no pings, and needs to know of a dead connection too.
    Beat,
    End {
        words: &'a str,
        comes_back: bool,
    },
}

pub struct PageLink {
    reader: SplitStream<WebSocket>,
    writer: Arc<Mutex<SplitSink<WebSocket, Message>>>,
    sending: Sending,
    unsent: Vec<Message>,
    pub(super) size: (u16, u16),
    /// `None` leaves it to the account's settings.
    pub(super) is_plain: Option<bool>,
    resume: Option<String>,
    mix: Mix,
    next_beat: Instant,
    /// Beats since the page was last heard.
    silences: u8,
}

impl PageLink {
    pub fn new(socket: WebSocket, (columns, rows): (u32, u32), is_plain: Option<bool>) -> Self {
        let (writer, reader) = socket.split();
        Self {
            reader,
            writer: Arc::new(Mutex::new(writer)),
            sending: Sending::default(),
            unsent: Vec::new(),
            size: size_of(columns, rows),
            is_plain,
            resume: None,
            mix: Mix::default(),
            next_beat: Instant::now() + HEARTBEAT,
            silences: 0,
        }
    }

    pub fn is_ready(&self) -> bool {
        self.sending.is_idle()
    }

    fn note(&mut self, note: &Note) {
        self.unsent.push(Message::text(serde_json::to_string(note).expect("a note is plain JSON")));
    }

    pub fn show(&mut self, app: &mut App) -> usize {
        let frame = app.frame();
        let bytes = frame.len();
        match self.is_plain {
            _ if frame.is_empty() => {}
            Some(true) => self.note(&Note::Said { text: &String::from_utf8_lossy(frame) }),
            _ => self.unsent.push(Message::binary(frame.to_vec())),
        }
        if let Some(command) = app.resumed_by().filter(|it| Some(it) != self.resume.as_ref()) {
            self.note(&Note::Resume { command: &command });
            self.resume = Some(command);
        }
        let mix = app.mix();
        if mix != self.mix {
            let tune = mix.tune.as_ref().map(|tune| &*tune.name);
            self.note(&Note::Mix { tune, music: mix.music, effects: mix.effects });
            self.mix = mix;
        }
        bytes
    }

    pub fn sound(&mut self, cue: Cue) {
        if self.mix.effects > 0.0 && self.unsent.len() < MOST_UNSENT {
            self.note(&Note::Effect { cue });
        }
    }

    fn send_unsent(&mut self) -> Sending {
        let (writer, messages) = (Arc::clone(&self.writer), std::mem::take(&mut self.unsent));
        Sending::of(async move {
            let mut messages = futures_util::stream::iter(messages.into_iter().map(Ok));
            writer.lock().await.send_all(&mut messages).await.ok();
        })
    }

    pub async fn hear(&mut self, listens: bool) -> Heard {
        loop {
            if self.sending.is_idle() && !self.unsent.is_empty() {
                self.sending = self.send_unsent();
            }
            let message = tokio::select! {
                biased;
                Some(()) = self.sending.finish() => return Heard::Ready,
                message = self.reader.next(), if listens => message,
                () = sleep_until(self.next_beat) => {
                    self.next_beat = Instant::now() + HEARTBEAT;
                    // A page that is not listened to is silent through no fault of its own.
                    self.silences += u8::from(listens || !self.sending.is_idle());
                    if self.silences > 3 {
                        return Heard::Closed;
                    }
                    self.unsent.push(Message::Ping(Default::default()));
                    self.note(&Note::Beat);
                    continue;
                }
            };
            self.silences = 0;
            return match message {
                Some(Ok(Message::Binary(bytes))) => Heard::Input(bytes.into()),
                Some(Ok(Message::Text(json))) => match serde_json::from_str(&json) {
                    Ok((columns, rows)) => {
                        self.size = size_of(columns, rows);
                        Heard::Resized
                    }
                    Err(_) => Heard::Held(json.len()),
                },
                Some(Ok(Message::Ping(bytes) | Message::Pong(bytes))) => {
                    Heard::Held(bytes.len() + 1)
                }
                Some(Ok(Message::Close(_)) | Err(_)) | None => Heard::Closed,
            };
        }
    }

    pub async fn close(mut self, words: &str, comes_back: bool) {
        self.note(&Note::End { words, comes_back });
        self.unsent.push(Message::Close(None));
        let mut rest = self.send_unsent();
        let finish = async {
            self.sending.finish().await;
            rest.finish().await;
            // Closing on unread input would reset the connection, and lose the last words.
            while let Some(Ok(_)) = self.reader.next().await {}
        };
        timeout(TIME_TO_FINISH, finish).await.ok();
    }
}
