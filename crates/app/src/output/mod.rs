//! The three ways in which the screens reach a player.

mod page;
mod plain;
mod presenter;

pub use page::{PagePresenter, PageState, poster};
pub use plain::Plain;
pub use presenter::{ENTER_SCREEN, LEAVE_SCREEN, Presenter};

/// What a host has to show the screens on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Medium {
    /// Frames are escape sequences, and input is a raw terminal's.
    #[default]
    Terminal,
    /// Frames and input are ordinary lines. Ctrl-D says that the input has ended.
    Plain,
    /// Frames are cells for the server's page to paint, and input is a raw terminal's.
    #[doc(hidden)]
    Page,
}

pub enum Output {
    Terminal(Presenter),
    Plain(Box<Plain>),
    Page(PagePresenter),
}

impl Output {
    /// Makes the next frame repaint everything.
    pub fn forget(&mut self) {
        match self {
            Output::Terminal(presenter) => presenter.forget(),
            Output::Page(presenter) => presenter.forget(),
            Output::Plain(_) => {}
        }
    }
}
