//! A bot's moves, as a player would type them.

use serde_json::Value;
use vindication_core::games::cipher::Cipher;
use vindication_core::games::{GameKind, Round};

pub fn in_words(action: &Value, round: &Round) -> String {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let from_one = |value: &Value| (value.as_u64().unwrap() + 1).to_string();
    let Some((verb, detail)) = action.as_object().and_then(|it| it.iter().next()) else {
        return text(action);
    };
    let cell = || format!("{} {}", from_one(&detail[0]), from_one(&detail[1]));
    let sign = |sign: &Value| {
        let readings = round.view::<Cipher>().unwrap().readings;
        1 + readings.iter().position(|it| text(sign) == it.sign.to_string()).unwrap()
    };
    match (round.kind(), &**verb) {
        (GameKind::Cipher, "guess") => {
            format!("{} {}", sign(&detail["sign"]), text(&detail["letter"]))
        }
        (GameKind::Cipher, "erase") => format!("rub {}", sign(detail)),
        (GameKind::Cipher, _) => format!("hint {}", sign(detail)),
        (_, "reveal" | "chord") => cell(),
        (_, "flag") => format!("flag {}", cell()),
        (_, "flip") => from_one(detail),
        (_, "fight") => format!("{} {}", text(&detail["attack"]), text(&detail["guard"])),
        (_, "leap") => format!("leap {}", text(detail)),
        _ => text(detail),
    }
}
