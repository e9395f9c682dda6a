//! The real server on loopback, and SSH clients for it. The load benchmark uses it too.

mod client;
mod host;

pub use client::*;
pub use host::Host;
