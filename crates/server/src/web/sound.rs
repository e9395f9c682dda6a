//! Music and effects for a browser: the synthesiser's as WAV, and a world's own files as they are.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::PathBuf;
use std::sync::Mutex;

use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use vindication_core::Cue;
use vindication_music::{Performance, RATE};

use super::layout::Sorry;
use super::{Shared, Site};

/// One channel at half the rate makes a file a quarter as large.
const SAMPLES_TO_ONE: usize = 4;
/// For so many samples, the last notes of a piece ring on into its beginning.
const RINGING: usize = 4 * RATE as usize;

pub struct Sounds {
    world: Option<PathBuf>,
    /// Only what exists is kept, so it is bounded.
    made: Mutex<HashMap<String, Bytes>>,
}

impl Sounds {
    pub fn new(world: Option<PathBuf>) -> Self {
        Self { world, made: Mutex::default() }
    }
}

fn wav_of(samples: &[f32]) -> Option<Vec<u8>> {
    let sample_format = hound::SampleFormat::Int;
    let spec =
        hound::WavSpec { channels: 1, sample_rate: RATE / 2, bits_per_sample: 16, sample_format };
    let mut file = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut file, spec).ok()?;
    for several in samples.as_chunks::<SAMPLES_TO_ONE>().0 {
        let mean = several.iter().sum::<f32>() / SAMPLES_TO_ONE as f32;
        writer.write_sample((mean * f32::from(i16::MAX)) as i16).ok()?;
    }
    writer.finalize().ok()?;
    Some(file.into_inner())
}

fn loop_of(piece: Performance) -> Vec<f32> {
    let length = 2 * piece.length();
    let mut samples: Vec<_> = piece.take(length + RINGING.min(length)).collect();
    samples.copy_within(length.., 0);
    samples.truncate(length);
    samples
}

async fn served(
    site: &Site,
    key: String,
    make: impl FnOnce() -> Option<Vec<u8>> + Send + 'static,
) -> Result<Response, Sorry> {
    let known = site.sounds.made.lock().unwrap().get(&key).cloned();
    let file = match known {
        Some(file) => file,
        None => site.server.compute(make).await.ok_or(Sorry::NOT_FOUND)?.into(),
    };
    site.sounds.made.lock().unwrap().insert(key, file.clone());
    let headers = [(CONTENT_TYPE, "application/octet-stream"), (CACHE_CONTROL, "max-age=86400")];
    Ok((headers, file).into_response())
}

pub async fn music(State(site): Shared, Path(name): Path<String>) -> Result<Response, Sorry> {
    let is_file = vindication_app::is_file_name(&name);
    // No other file of the world's folder is for the public.
    if is_file && !site.server.world.world().tunes().any(|tune| tune == name) {
        return Err(Sorry::NOT_FOUND);
    }
    let (key, world) = (format!("music/{name}"), site.sounds.world.clone());
    let make = move || match is_file {
        true => vindication_files::read_media(world.as_deref(), &name).ok(),
        false if name.contains('/') => None,
        false => wav_of(&loop_of(vindication_music::piece(&name)?)),
    };
    served(&site, key, make).await
}

pub async fn effect(State(site): Shared, Path(cue): Path<Cue>) -> Result<Response, Sorry> {
    let make = move || wav_of(&Vec::from_iter(vindication_music::effect(cue)?));
    served(&site, format!("effect/{cue:?}"), make).await
}
