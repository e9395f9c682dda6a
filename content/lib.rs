//! The JSON that is built into the program. Which files there are is not part of the API.

static GAMES: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/games");
static CAMPAIGN: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/vindication");
static STARTER: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/starter");

/// The campaign's `world.json`. Looking a file up would touch a page of each of the others.
#[doc(hidden)]
pub const CAMPAIGN_COVER: &str = include_str!("vindication/world.json");

/// A file of `games/`: presets, levels, phrases.
pub fn game_file(name: &str) -> Option<&'static str> {
    GAMES.get_file(name)?.contents_utf8()
}

/// A file of the built-in world.
pub fn campaign_file(name: &str) -> Option<&'static str> {
    CAMPAIGN.get_file(name)?.contents_utf8()
}

/// A file of the small world that `vindication new` writes.
pub fn starter_file(name: &str) -> Option<&'static str> {
    STARTER.get_file(name)?.contents_utf8()
}
