//! The three ways in which the screens reach a player.

mod changes;
mod page;
mod plain;
mod presenter;

pub use page::{PagePresenter, PageState, poster};
pub use plain::Plain;
pub use presenter::{ENTER_SCREEN, LEAVE_SCREEN, Presenter};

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
