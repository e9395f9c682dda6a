//! The player's end of a session: a terminal over SSH, or a page over a WebSocket.

mod lines;
mod page;
mod ssh;

use std::pin::Pin;
use std::time::Duration;

pub use page::PageLink;
pub use ssh::SshLink;
use vindication_app::{App, Capabilities, Medium};
use vindication_core::Cue;

use crate::limits;

/// How long a client that reads slowly gets to take the last bytes.
const TIME_TO_FINISH: Duration = Duration::from_secs(3);

/// Output on its way. It is through only when the client has room, so frames are skipped and never
/// pile up.
#[derive(Default)]
struct Sending(Option<Pin<Box<dyn Future<Output = ()> + Send>>>);

impl Sending {
    fn of(sending: impl Future<Output = ()> + Send + 'static) -> Self {
        Self(Some(Box::pin(sending)))
    }

    fn is_idle(&self) -> bool {
        self.0.is_none()
    }

    /// `None` at once if nothing is on its way. Nothing is lost if this is cancelled.
    async fn finish(&mut self) -> Option<()> {
        self.0.as_mut()?.await;
        self.0.take().map(drop)
    }
}

pub enum Heard {
    Input(Vec<u8>),
    /// So many bytes have come that are no input for the app, or not yet.
    Held(usize),
    Resized,
    /// The last frame has gone, so another can be sent.
    Ready,
    Closed,
}

#[derive(Debug)]
pub enum Ended {
    ByPlayer,
    ByServer(String),
    /// The server is shutting down, and a client may come back by itself.
    ForNow(String),
    Failed(String),
    Dropped,
}

/// A client that does not know its size says 0.
fn size_of(columns: u32, rows: u32) -> (u16, u16) {
    let fit =
        |told: u32, usual, most: u16| if told == 0 { usual } else { told.min(most.into()) as u16 };
    (fit(columns, 80, limits::WINDOW.0), fit(rows, 24, limits::WINDOW.1))
}

pub enum Link {
    Ssh(SshLink),
    Page(PageLink),
}

impl Link {
    /// `None` for SSH without a terminal.
    pub fn size(&self) -> Option<(u16, u16)> {
        match self {
            Link::Ssh(link) => link.size,
            Link::Page(link) => Some(link.size),
        }
    }

    pub fn capabilities(&self) -> Capabilities {
        match self {
            Link::Ssh(link) => link.capabilities(),
            Link::Page(_) => Capabilities::default(),
        }
    }

    pub fn medium(&self) -> Medium {
        match self {
            Link::Ssh(link) if !link.is_plain() => Medium::Terminal,
            Link::Page(link) if link.is_plain != Some(true) => Medium::Page,
            _ => Medium::Plain,
        }
    }

    /// Turns to the plain mode, unless a page has been told not to.
    pub fn prefer_plain(&mut self) {
        match self {
            Link::Ssh(link) => link.make_plain(),
            Link::Page(link) => _ = link.is_plain.get_or_insert(true),
        }
    }

    pub fn is_ready(&self) -> bool {
        match self {
            Link::Ssh(link) => link.is_ready(),
            Link::Page(link) => link.is_ready(),
        }
    }

    /// Takes the app's next frame, which goes while the link is heard. Returns its bytes.
    pub fn show(&mut self, app: &mut App) -> usize {
        match self {
            Link::Ssh(link) => link.show(app.frame()),
            Link::Page(link) => link.show(app),
        }
    }

    pub fn sound(&mut self, cue: Cue) {
        if let Link::Page(link) = self {
            link.sound(cue);
        }
    }

    /// Nothing is lost if this is cancelled. Unless it `listens`, input waits with the client.
    pub async fn hear(&mut self, listens: bool) -> Heard {
        match self {
            Link::Ssh(link) => link.hear(listens).await,
            Link::Page(link) => link.hear(listens).await,
        }
    }

    pub async fn close(self, ended: Ended) {
        match (self, ended) {
            (_, Ended::Dropped) => {}
            (Link::Ssh(link), Ended::ByPlayer) => link.close(None, 0).await,
            (Link::Ssh(link), Ended::ByServer(why) | Ended::ForNow(why)) => {
                link.close(Some(&why), 0).await
            }
            (Link::Ssh(link), Ended::Failed(why)) => link.close(Some(&why), 1).await,
            (Link::Page(link), Ended::ByPlayer) => {
                link.close("You have left the game.", false).await
            }
            (Link::Page(link), Ended::ForNow(why)) => link.close(&why, true).await,
            (Link::Page(link), Ended::ByServer(why) | Ended::Failed(why)) => {
                link.close(&why, false).await
            }
        }
    }
}
