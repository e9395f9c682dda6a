//! What can be wrong with a picture.

/// In words for its author.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ArtError {
    #[error("{name:?} is not one of the built-in {kind}; {}", advice(.nearest))]
    Unknown { name: String, kind: &'static str, nearest: Option<&'static str> },
    #[error("it cannot be read")]
    Missing,
    #[error("it is larger than {} KiB", .limit / 1024)]
    TooLarge { limit: usize },
    #[error("it is neither a PNG nor text; docs/art.md has the formats")]
    NotText,
    #[error("it is a {0} file; save it as a PNG")]
    OtherFormat(&'static str),
    #[error("it is a damaged PNG: {0}")]
    DamagedPng(String),
    #[error("it has {width} by {height} pixels, and the limit is {limit} each way")]
    TooManyPixels { width: u32, height: u32, limit: u32 },
    #[error("it draws nothing")]
    Empty,
    #[error("{0:?} is not {1}")]
    BadWord(String, &'static str),
    #[error("expected `{0} {1}`")]
    Usage(&'static str, &'static str),
    /// A rule of the format is broken.
    #[error("{0}")]
    Rule(&'static str),
    #[error("{rows} rows for {sprites} sprites")]
    UnevenRows { rows: usize, sprites: usize },
    #[error("there is already a part {0:?}")]
    RepeatedPart(String),
    #[error("there is no part {0:?}; docs/art.md lists them")]
    NoPart(String),
    #[error("{0:?} includes itself, or is over {1} parts deep")]
    TooDeep(String, u32),
    #[error("there is too much to draw")]
    TooMuch,
    #[error("line {0}: {1}")]
    OnLine(usize, Box<ArtError>),
    #[error("{0:?}: {1}")]
    Within(String, Box<ArtError>),
}

fn advice(nearest: &Option<&str>) -> String {
    nearest.map_or("docs/art.md lists them".into(), |known| format!("did you mean {known:?}?"))
}
