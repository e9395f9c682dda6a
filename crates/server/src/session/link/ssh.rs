//! The client's terminal, at the far end of an SSH channel.

use std::collections::BTreeMap;
use std::sync::Arc;

use russh::server::Msg;
use russh::{Channel, ChannelMsg, ChannelReadHalf, ChannelWriteHalf};
use tokio::time::timeout;
use vindication_app::{Capabilities, ENTER_SCREEN, LEAVE_SCREEN, printable};

use super::lines::Lines;
use super::{Heard, Sending, TIME_TO_FINISH, size_of};
use crate::limits;

/// The only variables that a client can set. They choose its colours and characters.
const VARIABLES: [&str; 5] = ["COLORTERM", "LANG", "LC_ALL", "LC_CTYPE", "NO_COLOR"];
const LONGEST_VALUE: usize = 100;
const STANDARD_ERROR: u32 = 1;

pub struct SshLink {
    reader: ChannelReadHalf,
    writer: Arc<ChannelWriteHalf<Msg>>,
    sending: Sending,
    unsent: Vec<u8>,
    environment: BTreeMap<String, String>,
    /// `None` without a terminal.
    pub(super) size: Option<(u16, u16)>,
    has_entered: bool,
    /// Only in the plain mode.
    lines: Option<Lines>,
}

fn cut(text: &str) -> String {
    text.chars().take(LONGEST_VALUE).collect()
}

impl SshLink {
    /// Hears the client's requests as far as its command, which is empty for a shell.
    pub async fn open(channel: Channel<Msg>) -> Option<(Self, String)> {
        let ((reader, writer), (sending, unsent, environment, size)) =
            (channel.split(), Default::default());
        let mut link = Self {
            reader,
            writer: Arc::new(writer),
            sending,
            unsent,
            lines: None,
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

    pub fn is_plain(&self) -> bool {
        self.lines.is_some()
    }

    pub fn make_plain(&mut self) {
        if std::mem::take(&mut self.has_entered) {
            self.unsent.extend(LEAVE_SCREEN.bytes());
        }
        self.lines.get_or_insert_default();
    }

    pub fn capabilities(&self) -> Capabilities {
        Capabilities::of_environment(|name| self.environment.get(name).cloned())
    }

    pub fn is_ready(&self) -> bool {
        self.sending.is_idle()
    }

    pub fn show(&mut self, frame: &[u8]) -> usize {
        if !self.is_plain() && !frame.is_empty() && !std::mem::replace(&mut self.has_entered, true)
        {
            self.unsent.extend(ENTER_SCREEN.bytes());
        }
        match self.is_plain() && self.size.is_some() {
            true => self
                .unsent
                .extend(frame.split(|&it| it == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..])),
            false => self.unsent.extend(frame),
        }
        frame.len()
    }

    pub async fn hear(&mut self, listens: bool) -> Heard {
        loop {
            if self.sending.is_idle() && !self.unsent.is_empty() {
                let (writer, bytes) = (Arc::clone(&self.writer), std::mem::take(&mut self.unsent));
                self.sending = Sending::of(async move { _ = writer.data_bytes(bytes).await });
            }
            if let Some(line) = self.lines.as_mut().filter(|_| listens).and_then(Lines::take) {
                return Heard::Input(line);
            }
            let message = tokio::select! {
                biased;
                Some(()) = self.sending.finish() => return Heard::Ready,
                message = self.reader.wait(), if listens => message,
                else => std::future::pending().await,
            };
            match (message, &mut self.lines) {
                (Some(ChannelMsg::Data { data }), None) => return Heard::Input(data.to_vec()),
                (Some(ChannelMsg::Data { data }), Some(lines)) => {
                    let echo = lines.feed(&data);
                    self.unsent.extend(echo.into_iter().filter(|_| self.size.is_some()));
                    // A line without an end counts against the limit on input too.
                    return Heard::Held(data.len());
                }
                (Some(ChannelMsg::Eof), Some(lines)) => lines.end(),
                (Some(ChannelMsg::WindowChange { col_width, row_height, .. }), _) => {
                    self.size = Some(size_of(col_width, row_height));
                    return Heard::Resized;
                }
                (Some(ChannelMsg::Close) | None, _) => return Heard::Closed,
                _ => {}
            }
        }
    }

    pub async fn print(&mut self, text: String) {
        timeout(limits::TIME_TO_LOG_IN, self.writer.data_bytes(text)).await.ok();
    }

    /// Gives the terminal back as it was, and says why if there is more to say.
    pub async fn close(self, words: Option<&str>, status: u32) {
        let Self { mut reader, writer, mut sending, unsent, size, has_entered, .. } = self;
        let finish = async {
            sending.finish().await;
            if !unsent.is_empty() {
                writer.data_bytes(unsent).await?;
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
