//! Finds the sound for a name: a built-in piece, an effect, or a file of a world.

use std::collections::BTreeMap;
use std::fs::File;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use rodio::Decoder;
use rodio::source::UniformSourceIterator;
use vindication_assets::sound_file;
use vindication_core::Cue;

use super::RATE;
use super::score::{Passage, Score};
use super::synth::Performance;
use crate::world_files;

/// Left and right samples in turn.
pub type Samples = Box<dyn Iterator<Item = f32> + Send>;

/// Music as a screen or a world names it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tune {
    pub name: String,
    /// The folder of the world that names it.
    pub folder: Option<PathBuf>,
}

/// The tests have parsed every built-in file.
fn score(name: &str) -> Option<Score> {
    let text = [sound_file("chords.txt")?, sound_file(&format!("{name}.txt"))?].concat();
    Some(Score::parse(&text).unwrap_or_else(|error| panic!("sound/{name}.txt: {error}")))
}

/// `uses.json` says which piece each game has, if any.
pub(super) fn piece(name: &str) -> Option<Passage> {
    let uses: BTreeMap<&str, Option<&str>> = serde_json::from_str(sound_file("uses.json")?).ok()?;
    score(uses.get(name).copied().unwrap_or(Some(name))?)?.piece()
}

pub(super) fn effect(cue: Cue) -> Option<Samples> {
    static EFFECTS: LazyLock<Option<Score>> = LazyLock::new(|| score("effects"));
    let passage = EFFECTS.as_ref()?.section(serde_json::json!(cue).as_str()?)?;
    Some(Box::new(Performance::once(passage)))
}

fn decode(path: &Path) -> Result<impl Iterator<Item = f32> + Send + use<>, String> {
    let file = File::open(path).map_err(|error| error.to_string())?;
    let decoder = Decoder::try_from(file).map_err(|error| error.to_string())?;
    let (stereo, rate) = const { (NonZero::new(2).unwrap(), NonZero::new(RATE).unwrap()) };
    Ok(UniformSourceIterator::new(decoder, stereo, rate))
}

/// The music, over and over, or why it cannot be played.
pub(super) fn music(name: &str, folder: Option<&Path>) -> Result<Samples, String> {
    if !world_files::is_file_name(name) {
        let piece = piece(name).ok_or_else(|| format!("there is no built-in piece {name:?}"))?;
        return Ok(Box::new(Performance::looped(piece)));
    }
    let path = world_files::locate(folder, name)?;
    let broken =
        |reason: String| format!("{name:?} is no MP3, Ogg or WAV file that plays: {reason}");
    decode(&path).map_err(broken)?.next().ok_or_else(|| broken("it holds no sound".into()))?;
    let playing = move || {
        let mut samples = decode(&path).ok()?.peekable();
        samples.peek().is_some().then_some(samples)
    };
    Ok(Box::new(std::iter::from_fn(playing).flatten()))
}

pub fn check_music(name: &str, folder: Option<&Path>) -> Result<(), String> {
    music(name, folder).map(drop)
}
