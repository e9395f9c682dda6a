//! The client's terminal, at the far end of an SSH channel.

use std::collections::BTreeMap;
use std::pin::Pin;
use std::sync::Arc;
use std::time::Duration;

use russh::server::Msg;
use russh::{Channel, ChannelMsg, ChannelReadHalf, ChannelWriteHalf};
use tokio::time::timeout;
use vindication_app::{Capabilities, ENTER_SCREEN, LEAVE_SCREEN, printable};

use crate::limits;

/// The only variables that a client can set. They choose its colours and characters.
const VARIABLES: [&str; 5] = ["COLORTERM", "LANG", "LC_ALL", "LC_CTYPE", "NO_COLOR"];
const LONGEST_VALUE: usize = 100;
/// How long a client that reads slowly gets to take the last bytes.
const TIME_TO_FINISH: Duration = Duration::from_secs(3);
const STANDARD_ERROR: u32 = 1;

pub enum Heard {
    Input(Vec<u8>),
    Resized,
    /// The last frame has gone, so another can be sent.
    Ready,
    Closed,
}

pub struct Link {
    reader: ChannelReadHalf,
    writer: Arc<ChannelWriteHalf<Msg>>,
    /// It ends only when the client has room, so frames are skipped and never queued.
    sending: Option<Pin<Box<dyn Future<Output = ()> + Send>>>,
    environment: BTreeMap<String, String>,
    /// `None` without a terminal.
    size: Option<(u16, u16)>,
    has_entered: bool,
}

/// A client that does not know its size says 0.
fn size_of(columns: u32, rows: u32) -> (u16, u16) {
    let fit =
        |told: u32, usual, most: u16| if told == 0 { usual } else { told.min(most.into()) as u16 };
    (fit(columns, 80, limits::WINDOW.0), fit(rows, 24, limits::WINDOW.1))
}

fn cut(text: &str) -> String {
    text.chars().take(LONGEST_VALUE).collect()
}

impl Link {
    /// Hears the client's requests as far as its command, which is empty for a shell.
    pub async fn open(channel: Channel<Msg>) -> Option<(Self, String)> {
        let ((reader, writer), (sending, environment, size)) =
            (channel.split(), Default::default());
        let mut link = Self {
            reader,
            writer: Arc::new(writer),
            sending,
            environment,
            size,
            has_entered: false,
        };
        let command = timeout(limits::TIME_TO_LOG_IN, link.hear_command()).await.ok()??;
        Some((link, command))
    }

    async fn hear_command(&mut self) -> Option<String> {
        loop {
            match self.reader.wait().await? {
                ChannelMsg::RequestPty { term, col_width, row_height, .. } => {
                    self.size = Some(size_of(col_width, row_height));
                    self.environment.insert("TERM".into(), cut(&term));
                }
                ChannelMsg::SetEnv { variable_name, variable_value, .. }
                    if VARIABLES.contains(&&*variable_name) =>
                {
                    self.environment.insert(variable_name, cut(&variable_value));
                }
                ChannelMsg::RequestShell { .. } => return Some(String::new()),
                ChannelMsg::Exec { command, .. } => {
                    return Some(cut(&String::from_utf8_lossy(&command)));
                }
                ChannelMsg::RequestSubsystem { .. } | ChannelMsg::Close => return None,
                _ => {}
            }
        }
    }

    pub fn has_terminal(&self) -> bool {
        self.size.is_some()
    }

    pub fn size(&self) -> (u16, u16) {
        self.size.unwrap_or_default()
    }

    pub fn capabilities(&self) -> Capabilities {
        Capabilities::of_environment(|name| self.environment.get(name).cloned())
    }

    pub fn is_ready(&self) -> bool {
        self.sending.is_none()
    }

    /// Only while it is ready.
    pub fn send_frame(&mut self, frame: &[u8]) {
        let modes = if std::mem::replace(&mut self.has_entered, true) { "" } else { ENTER_SCREEN };
        let (writer, bytes) = (Arc::clone(&self.writer), [modes.as_bytes(), frame].concat());
        self.sending = Some(Box::pin(async move { _ = writer.data_bytes(bytes).await }));
    }

    /// Nothing is lost if this is cancelled. Unless it `listens`, input waits with the client.
    pub async fn hear(&mut self, listens: bool) -> Heard {
        loop {
            let sending = self.sending.as_mut();
            let message = tokio::select! {
                biased;
                Some(()) = async { sending?.await; Some(()) } => {
                    self.sending = None;
                    return Heard::Ready;
                }
                message = self.reader.wait(), if listens => message,
                else => std::future::pending().await,
            };
            match message {
                Some(ChannelMsg::Data { data }) => return Heard::Input(data.to_vec()),
                Some(ChannelMsg::WindowChange { col_width, row_height, .. }) => {
                    self.size = Some(size_of(col_width, row_height));
                    return Heard::Resized;
                }
                Some(ChannelMsg::Close) | None => return Heard::Closed,
                Some(_) => {}
            }
        }
    }

    pub async fn print(&mut self, text: String) {
        timeout(limits::TIME_TO_LOG_IN, self.writer.data_bytes(text)).await.ok();
    }

    /// Gives the terminal back as it was, and says why if there is more to say.
    pub async fn close(self, words: Option<&str>, status: u32) {
        let Self { mut reader, writer, sending, size, has_entered, .. } = self;
        let finish = async {
            if let Some(sending) = sending {
                sending.await;
            }
            if has_entered {
                writer.data_bytes(LEAVE_SCREEN).await?;
            }
            match (words.map(printable), size) {
                (Some(words), Some(_)) => writer.data_bytes(format!("{words}\r\n")).await?,
                (Some(words), None) => {
                    writer.extended_data_bytes(STANDARD_ERROR, format!("{words}\n")).await?
                }
                (None, _) => {}
            }
            writer.exit_status(status).await?;
            writer.eof().await?;
            writer.close().await
        };
        // Unread input would hold up the whole connection, these last words included.
        let discard = async { while reader.wait().await.is_some() {} };
        tokio::select! { _ = timeout(TIME_TO_FINISH, finish) => {}, () = discard => {} }
    }
}
