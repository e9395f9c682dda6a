/// Why a command was rejected, in words for the player. A rejected command changes nothing.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(String);

impl Refusal {
    pub(crate) fn new(reason: impl Into<String>) -> Self {
        Self(reason.into())
    }
}

/// Refuses with `reason` unless `allowed`.
pub(crate) fn require(allowed: bool, reason: &str) -> Result<(), Refusal> {
    if allowed { Ok(()) } else { Err(Refusal::new(reason)) }
}
