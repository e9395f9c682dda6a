//! Finds the sound for a name: a built-in piece, or a file of a world.

use std::num::NonZero;
use std::ops::RangeInclusive;
use std::panic::AssertUnwindSafe;
use std::path::Path;

use rodio::source::UniformSourceIterator;
use rodio::{Decoder, Source};
use vindication_files::FileError;
use vindication_music::{RATE, piece};

use crate::signals::surviving;

/// Left and right samples in turn.
pub type Samples = Box<dyn Iterator<Item = f32> + Send>;

/// Outside these, a sample rate is a damaged file's.
const RATES: RangeInclusive<u32> = 1000..=768_000;

#[derive(Debug, thiserror::Error)]
pub enum MusicError {
    #[error("there is no built-in piece {0:?}")]
    Unknown(String),
    #[error("{0:?} is no MP3, Ogg or WAV file that plays: {1}")]
    Broken(String, String),
    #[error(transparent)]
    File(#[from] FileError),
}

/// One playing of a file. The decoders panic on some damage, such as a sample rate of 0.
fn decode(name: &str, folder: Option<&Path>) -> Result<Samples, MusicError> {
    let broken = |reason: &str| MusicError::Broken(name.into(), reason.into());
    let file = std::io::Cursor::new(vindication_files::read_media(folder, name)?);
    let opened =
        surviving(|| Decoder::try_from(file).map(|it| (it.sample_rate().get(), it.channels(), it)));
    let opened = opened.ok_or_else(|| broken("its header is damaged"))?;
    let (rate, _, decoder) = opened.map_err(|error| broken(&error.to_string()))?;
    if !RATES.contains(&rate) {
        return Err(broken(&format!("its sample rate is {rate}")));
    }
    let (stereo, rate) = const { (NonZero::new(2).unwrap(), NonZero::new(RATE).unwrap()) };
    let mut converted = UniformSourceIterator::new(decoder, stereo, rate);
    let next = move || surviving(AssertUnwindSafe(|| converted.next())).flatten();
    let mut samples = std::iter::from_fn(next).peekable();
    samples.peek().ok_or_else(|| broken("it holds no sound"))?;
    Ok(Box::new(samples))
}

/// The music, over and over, or why it cannot be played.
pub(super) fn music(name: &str, folder: Option<&Path>) -> Result<Samples, MusicError> {
    if !vindication_app::is_file_name(name) {
        let piece = piece(name).ok_or_else(|| MusicError::Unknown(name.into()))?;
        return Ok(Box::new(piece));
    }
    let first = decode(name, folder)?;
    let (name, folder) = (name.to_owned(), folder.map(Path::to_owned));
    let again = std::iter::from_fn(move || decode(&name, folder.as_deref()).ok());
    Ok(Box::new(first.chain(again.flatten())))
}

pub fn check_music(name: &str, folder: Option<&Path>) -> Result<(), MusicError> {
    music(name, folder).map(drop)
}
