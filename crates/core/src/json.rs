//! Reads parsed JSON as a type.

use serde::Deserialize;
use serde_json::{Error, Value};

/// Saves, recordings and setups all come through here. Each other way of reading them would be
/// compiled again for every game, and most of the program's memory is its code.
pub(crate) fn typed<'a, T: Deserialize<'a>>(
    json: &'a Value,
) -> Result<T, serde_path_to_error::Error<Error>> {
    serde_path_to_error::deserialize(json)
}
