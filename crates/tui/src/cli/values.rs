//! The words that options take.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use vindication_app::Theme;
use vindication_core::games::{Difficulty, GameKind};

pub fn games() -> impl TypedValueParser<Value = GameKind> {
    PossibleValuesParser::new(GameKind::ALL.iter().map(|game| game.name())).try_map(|n| n.parse())
}

pub fn difficulties() -> impl TypedValueParser<Value = Difficulty> {
    PossibleValuesParser::new(["easy", "normal", "hard"])
        .try_map(|name| serde_json::from_value(name.into()))
}

pub fn themes() -> impl TypedValueParser<Value = Theme> {
    let colour_blind =
        PossibleValue::new("colour-blind").aliases(["color-blind", "colorblind", "colourblind"]);
    let names = ["dark", "light", "high-contrast"].map(PossibleValue::new);
    PossibleValuesParser::new(names.into_iter().chain([colour_blind]))
        .map(|name| serde_json::from_value(name.into()).unwrap_or(Theme::ColourBlind))
}
