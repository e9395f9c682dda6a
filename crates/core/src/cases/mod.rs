//! Generated cases: small crimes, each with one answer that reasoning can reach.
//!
//! A [`Request`] makes a [`Case`]: the generator draws a [`Puzzle`] that the solver accepts, and the
//! world's `cases.json` puts it into words. An [`Investigation`] is one playing of it.

mod career;
mod case;
mod code;
mod export;
mod fact;
mod generator;
mod hints;
mod investigation;
mod log;
mod notes;
mod puzzle;
mod reasoning;
mod request;
mod set;
mod solver;
mod wording;

pub use career::{Career, Standing};
pub(crate) use career::{Dealing, share_of};
pub use case::{Case, Chapter, Named, Suspect};
pub use code::{Code, CodeError};
pub use fact::{Clue, Fact};
pub use investigation::{Investigation, Move, Remark};
pub use log::{CaseLog, Closed};
pub use notes::{Mark, Notes, Whereabouts};
pub use puzzle::{Answer, Night, Puzzle, Room};
pub(crate) use request::Acquaintance;
pub use request::Request;
pub use set::Set;
