use std::collections::VecDeque;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::Refusal;
use crate::json::typed;

/// What generators made during one command: setups, boards, levels, errands.
///
/// A recording stores these beside the command and a replay feeds them back, so a generator can be
/// retuned without breaking any recording.
#[derive(Debug, Default)]
pub(crate) struct Generated {
    recorded: VecDeque<Value>,
    pub made: Vec<Value>,
}

impl Generated {
    pub fn replaying(recorded: &[Value]) -> Self {
        Self { recorded: recorded.iter().cloned().collect(), made: Vec::new() }
    }

    /// The next recorded value, if `fits` trusts it; with none recorded, whatever `make` makes.
    pub fn next_or<T: Serialize + DeserializeOwned>(
        &mut self,
        make: impl FnOnce() -> Result<T, Refusal>,
        fits: impl FnOnce(&T) -> bool,
    ) -> Result<T, Refusal> {
        let made = match self.recorded.pop_front() {
            None => make()?,
            Some(recorded) => typed(&recorded).ok().filter(fits).ok_or_else(|| {
                Refusal::new("the recorded `made` data is damaged, or from a newer release")
            })?,
        };
        self.made.push(serde_json::to_value(&made).expect("generated data is plain JSON"));
        Ok(made)
    }
}
