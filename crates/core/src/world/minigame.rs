use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::games::{Difficulty, GameKind, Presets, Rules, Setup, with_kind};

/// A game as a world asks for it: a preset, and keys that override it.
#[derive(Debug, Clone, Deserialize)]
pub struct Minigame {
    pub game: GameKind,
    #[serde(default)]
    pub(crate) difficulty: Difficulty,
    #[serde(flatten)]
    overrides: Setup,
}

impl Default for Minigame {
    fn default() -> Self {
        Self::preset(GameKind::Lockpick)
    }
}

impl Minigame {
    pub(crate) fn preset(game: GameKind) -> Self {
        Self { game, difficulty: Difficulty::Normal, overrides: Setup::default() }
    }

    /// The same for minigames that are written alike, so that each is judged only once.
    pub(crate) fn likeness(&self) -> (GameKind, Difficulty, String) {
        (self.game, self.difficulty, serde_json::to_string(&self.overrides).unwrap_or_default())
    }

    pub(crate) fn setup(&self, presets: &Presets) -> Setup {
        self.setup_at(self.difficulty, presets)
    }

    pub(crate) fn setup_at(&self, difficulty: Difficulty, presets: &Presets) -> Setup {
        presets.setup(self.game, difficulty).with(&self.overrides)
    }
}

impl JsonSchema for Minigame {
    fn schema_name() -> Cow<'static, str> {
        "Minigame".into()
    }

    /// One branch for each game, in which every key of its setup is optional.
    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let branch = |&game: &GameKind| {
            let setup = with_kind!(game, G => <G as Rules>::Setup::json_schema(generator));
            let mut branch = setup.to_value();
            branch["required"] = json!(["game"]);
            branch["properties"]["game"] = json!({"const": game, "description": "Which game."});
            branch["properties"]["difficulty"] = json!({
                "type": "string",
                "enum": Difficulty::ALL,
                "description": "The preset that the other keys override; normal by default.",
            });
            branch
        };
        let branches: Vec<Value> = GameKind::ALL.iter().map(branch).collect();
        json_schema!({"description": "A game to win.", "x-tag": "game", "oneOf": branches})
    }
}
