use crate::world::schema::LONGEST_ID;

/// The candidate that `typed` most likely means, if any is near.
pub(super) fn nearest<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    // Comparing costs the product of the two lengths, and nothing this long is an id or a field.
    if typed.len() > 8 * LONGEST_ID {
        return None;
    }
    let typed = typed.trim().to_lowercase();
    let reach = (typed.chars().count() / 3).clamp(1, 3);
    let distances = (candidates.into_iter())
        .filter(|candidate| candidate.len().abs_diff(typed.len()) <= 2 * reach)
        .map(|candidate| (strsim::osa_distance(&typed, &candidate.to_lowercase()), candidate));
    distances.min().filter(|&(distance, _)| distance <= reach).map(|(_, candidate)| candidate)
}

/// The end of a message that offers `meant` in place of `typed`.
pub(super) fn did_you_mean(typed: &str, meant: Option<&str>) -> String {
    match meant {
        Some(meant) if meant.to_lowercase() == typed.to_lowercase() => {
            format!("; letter case matters: did you mean {meant:?}?")
        }
        Some(meant) => format!("; did you mean {meant:?}?"),
        None => String::new(),
    }
}
