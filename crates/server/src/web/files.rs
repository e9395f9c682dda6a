//! The page's own files, which are built into the program, and the world's picture.

use std::sync::{Arc, OnceLock};

use axum::body::Bytes;
use axum::extract::{Path, State};
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::IntoResponse;

use super::Shared;
use super::layout::Sorry;

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../page/", $name)))),*] };
}

const FILES: &[(&str, &str)] = files![
    "connection.js",
    "frames.js",
    "glyphs.js",
    "keyboard.js",
    "pad.js",
    "plain.js",
    "play.js",
    "pointer.js",
    "screen.js",
    "sound.js",
    "icon.svg",
    "play.css",
    "site.css"
];
pub const POSTER_SIZE: (u16, u16) = (240, 96);

#[derive(Default)]
pub struct Poster(OnceLock<Bytes>);

pub fn scripts() -> impl Iterator<Item = &'static str> {
    FILES.iter().map(|(name, _)| *name).filter(|name| name.ends_with(".js"))
}

pub async fn file(Path(name): Path<String>) -> Result<impl IntoResponse, Sorry> {
    let (_, text) = FILES.iter().find(|file| file.0 == name).ok_or(Sorry::NOT_FOUND)?;
    let kind = match name.rsplit('.').next() {
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        _ => "image/svg+xml",
    };
    Ok(([(CONTENT_TYPE, kind)], *text))
}

fn png_of(pixels: &[u8]) -> Result<Bytes, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, POSTER_SIZE.0.into(), POSTER_SIZE.1.into());
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header()?.write_image_data(pixels)?;
    Ok(file.into())
}

pub async fn poster(State(site): Shared) -> impl IntoResponse {
    let own = Arc::clone(&site);
    let draw = move || {
        let pixels = || vindication_app::poster(&own.server.cover, POSTER_SIZE.0, POSTER_SIZE.1);
        own.poster.0.get_or_init(|| png_of(&pixels()).expect("the pixels fill it")).clone()
    };
    let file = match site.poster.0.get() {
        Some(file) => file.clone(),
        None => site.server.compute(draw).await,
    };
    ([(CONTENT_TYPE, "image/png"), (CACHE_CONTROL, "max-age=3600")], file)
}
