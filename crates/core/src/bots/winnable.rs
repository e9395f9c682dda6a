//! Whether a setup that a world asks the player to win can be won.

use super::{Bot, Skill};
use crate::games::{GameKind, Round, Setup, SetupError, Status};

const TRIES: u64 = 12;

/// Most games prove this from their rules. Whether the standard invaders can all be shot before
/// they land depends on a dozen numbers at once, so there the proof is a round that was won.
pub(crate) fn prove_winnable(game: GameKind, setup: &Setup) -> Result<(), SetupError> {
    setup.prove(game)?;
    if game != GameKind::Invaders || setup.0.get("mode").is_none_or(|mode| mode != "standard") {
        return Ok(());
    }
    // A better player than the bot could dodge everything, so being hit is not held against it.
    let mut setup = setup.clone();
    setup.set("lives", 9);
    setup.set("fire_rate", 25);
    let is_won = |seed| {
        let mut bot = Bot::new(game, Skill::Careful, seed);
        Round::new(game, &setup, seed).is_ok_and(|mut round| bot.finish(&mut round) == Status::Won)
    };
    if (0..TRIES).any(is_won) {
        return Ok(());
    }
    let message = "no way was found to shoot every invader before they land; \
                   raise `march_ticks` or `bullet_speed`";
    Err(SetupError::new("march_ticks", message))
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::games::{Difficulty, Presets};

    /// The key that is blamed, if the setup cannot be won.
    fn fault(game: GameKind, overrides: Value) -> Option<String> {
        let overrides = serde_json::from_value(overrides).unwrap();
        let setup = Presets::built_in().setup(game, Difficulty::Normal).with(&overrides);
        assert_eq!(setup.validate(game), Ok(()));
        prove_winnable(game, &setup).err().map(|error| error.key)
    }

    #[test]
    fn endless_and_hopeless_setups_are_refused() {
        let swift = json!({"flights": 20, "speed": 60, "speed_gain": 10, "arrow_ticks": 60});
        let hopeless = [
            (GameKind::Falconry, json!({"flights": 0}), "flights"),
            (GameKind::Falconry, swift, "arrow_ticks"),
            (GameKind::Snake, json!({"target": 0}), "target"),
            (GameKind::Invaders, json!({"mode": "1978", "waves": 0}), "waves"),
            (GameKind::Invaders, json!({"march_ticks": 2, "bullet_speed": 4}), "march_ticks"),
        ];
        for (game, overrides, key) in hopeless {
            assert_eq!(fault(game, overrides).as_deref(), Some(key), "{game}");
        }
    }

    #[test]
    fn the_presets_can_be_won() {
        for &game in GameKind::ALL {
            for difficulty in Difficulty::ALL {
                let setup = Presets::built_in().setup(game, difficulty);
                assert_eq!(prove_winnable(game, &setup), Ok(()), "{game}, {difficulty}");
            }
        }
        assert_eq!(fault(GameKind::Invaders, json!({"waves": 0})), None, "only 1978 has waves");
    }
}
