//! The real server on loopback, and SSH clients for it. The load benchmark uses it too.

mod client;
mod host;
mod seeding;
mod town;

pub use client::*;
pub use host::*;
pub use seeding::*;
pub use town::Town;
