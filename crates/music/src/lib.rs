//! The built-in music and effects as samples, for a sound device or a browser.

mod instrument;
mod notes;
mod synth;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use notes::NoteData;
pub use synth::Performance;
use vindication_assets::sound_file;
use vindication_core::Cue;

/// Frames a second. A frame is a left and a right sample.
pub const RATE: u32 = 44_100;

/// The tests have parsed every built-in file.
fn note_data(name: &str) -> Option<NoteData> {
    let text = [sound_file("chords.txt")?, sound_file(&format!("{name}.txt"))?].concat();
    Some(NoteData::parse(&text).unwrap_or_else(|error| panic!("sound/{name}.txt: {error}")))
}

/// A piece, over and over. `uses.json` says which piece each game has, if any.
pub fn piece(name: &str) -> Option<Performance> {
    let uses: BTreeMap<&str, Option<&str>> = serde_json::from_str(sound_file("uses.json")?).ok()?;
    Some(Performance::looped(note_data(uses.get(name).copied().unwrap_or(Some(name))?)?.piece()?))
}

pub fn effect(cue: Cue) -> Option<Performance> {
    static EFFECTS: LazyLock<Option<NoteData>> = LazyLock::new(|| note_data("effects"));
    Some(Performance::once(EFFECTS.as_ref()?.section(serde_json::json!(cue).as_str()?)?))
}

/// The pieces that a world can name.
pub fn piece_names() -> Vec<String> {
    let is_piece = |name: &&str| !["chords", "effects", "uses"].contains(name);
    vindication_assets::sound_names().filter(is_piece).map(str::to_owned).collect()
}
