//! A recording's command in plain words.

use serde_json::Value;
use vindication_core::Command;

/// "step up", "talk marta", "player 2: axe". Time passing has no words.
pub fn of(command: &Command) -> String {
    let mut fields = serde_json::json!(command);
    let verb = fields.as_object_mut().and_then(|fields| fields.remove("do")).unwrap_or_default();
    match command {
        Command::Tick { .. } => String::new(),
        Command::Concede {} => "give up".into(),
        Command::Play { action } => match action["seat"].as_str() {
            Some(seat) => format!("player {seat}: {}", words(&action["move"])),
            None => words(action),
        },
        // A command's only field needs no name.
        _ => match fields.as_object().filter(|fields| fields.len() == 1) {
            Some(only) => {
                format!("{} {}", words(&verb), only.values().map(words).collect::<String>())
            }
            None => format!("{} {}", words(&verb), words(&fields)).trim_end().into(),
        },
    }
}

fn words(value: &Value) -> String {
    let field = |(name, value): (&String, &Value)| match value {
        Value::Bool(true) => Some(name.replace('-', " ")),
        Value::Bool(false) => Some(format!("no {}", name.replace('-', " "))),
        _ => Some(words(value)).filter(|it| !it.is_empty()).map(|it| format!("{name} {it}")),
    };
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(words).collect::<Vec<_>>().join(", "),
        Value::Object(fields) => fields.iter().filter_map(field).collect::<Vec<_>>().join(", "),
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn commands_read_as_words() {
        let play = |action| json!({"do": "play", "move": action});
        let commands = [
            (play(json!({"step": "up"})), "step up"),
            (play(json!({"seat": "two", "move": "axe"})), "player two: axe"),
            (play(json!({"reveal": [3, 4]})), "reveal 3, 4"),
            (
                play(json!({"fight": {"attack": "head", "guard": "legs"}})),
                "fight attack head, guard legs",
            ),
            (play(json!({"keep-firing": true})), "keep firing"),
            (json!({"do": "talk", "character": "marta"}), "talk marta"),
            (json!({"do": "tick", "count": 60}), ""),
        ];
        for (command, expected) in commands {
            assert_eq!(super::of(&serde_json::from_value(command).unwrap()), expected);
        }
    }
}
