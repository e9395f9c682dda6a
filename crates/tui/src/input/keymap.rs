//! Which keys do what, on the player's keyboard.

use std::collections::BTreeMap;

use crossterm::event::KeyCode;
use serde::{Deserialize, Serialize};

use super::Action;

/// Cyrillic needs no setting: its letters stand for the Latin ones on the same keys.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
    #[default]
    Qwerty,
    Azerty,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Keymap {
    pub layout: Layout,
    /// The keys of each action that the player has rebound.
    keys: BTreeMap<String, Vec<String>>,
}

/// The Latin character on the same key as a Cyrillic letter; anything else as it is.
pub fn latin(letter: char) -> char {
    const CYRILLIC: &str = "йцукенгшщзхъфывапролджэячсмитьбюіїєў";
    const LATIN: &str = "qwertyuiop[]asdfghjkl;'zxcvbnm,.s]'o";
    let small = letter.to_lowercase().next().unwrap_or(letter);
    CYRILLIC.chars().zip(LATIN.chars()).find(|pair| pair.0 == small).map_or(letter, |pair| pair.1)
}

/// Letters are named in lower case, so Caps Lock changes nothing.
pub(super) fn name_of(code: KeyCode) -> Option<String> {
    use KeyCode::*;
    Some(match code {
        Char(' ') => "Space".into(),
        Char(letter) => letter.to_lowercase().collect(),
        F(number) => format!("F{number}"),
        Up | Down | Left | Right | Enter | Esc | Tab | BackTab | Backspace | Delete | Insert
        | Home | End | PageUp | PageDown => format!("{code:?}"),
        _ => return None,
    })
}

fn label_of(key: &str) -> String {
    match key {
        "Up" => "↑".into(),
        "Down" => "↓".into(),
        "Left" => "←".into(),
        "Right" => "→".into(),
        "PageUp" => "PgUp".into(),
        "PageDown" => "PgDn".into(),
        "BackTab" => "Shift-Tab".into(),
        _ if key.chars().count() == 1 => key.to_uppercase(),
        _ => key.into(),
    }
}

impl Keymap {
    pub fn keys(&self, action: Action) -> Vec<&str> {
        if let Some(bound) = self.keys.get(action.id).filter(|bound| !bound.is_empty()) {
            return bound.iter().map(String::as_str).collect();
        }
        let placed = |key| match (self.layout, key) {
            (Layout::Azerty, "w") => "z",
            (Layout::Azerty, "z") => "w",
            (Layout::Azerty, "a") => "q",
            (Layout::Azerty, "q") => "a",
            _ => key,
        };
        action.keys.split(' ').map(placed).collect()
    }

    /// The first of `actions` that has this key.
    pub fn action(&self, key: &str, actions: impl Iterator<Item = Action>) -> Option<Action> {
        let in_latin: String = key.chars().map(latin).collect();
        let fits = |bound: &&str| *bound == key || *bound == in_latin;
        actions.into_iter().find(|&action| self.keys(action).iter().any(fits))
    }

    /// AZERTY's top row gives digits only with Shift, so its other characters count too.
    pub(super) fn digit(&self, letter: char) -> Option<u8> {
        let top_row = "à&é\"'(-è_ç".chars().position(|other| other == letter);
        let unshifted = top_row.filter(|_| self.layout == Layout::Azerty || !letter.is_ascii());
        letter.to_digit(10).map(|digit| digit as u8).or(unshifted.map(|digit| digit as u8))
    }

    pub fn label(&self, action: Action) -> String {
        label_of(self.keys(action)[0])
    }

    /// Every key of a group of actions: "↑↓ WS".
    pub fn all_labels(&self, actions: &[Action]) -> String {
        let nth_keys = |nth: usize| {
            let keys = actions.iter().filter_map(|&action| self.keys(action).get(nth).copied());
            let labels: Vec<_> = keys.map(label_of).collect();
            labels.join(if labels.iter().all(|label| label.chars().count() == 1) {
                ""
            } else {
                "/"
            })
        };
        (0..).map(nth_keys).take_while(|keys| !keys.is_empty()).collect::<Vec<_>>().join(" ")
    }

    /// The key becomes the action's first. Its named keys, such as arrows, stay too, since
    /// letters cannot act where text is typed.
    pub fn bind(&mut self, action: Action, key: &str) {
        let named = action.keys.split(' ').filter(|old| old.len() > 1 && *old != key);
        let kept = named.filter(|old| *old != "Space");
        self.keys.insert(action.id.into(), [key].into_iter().chain(kept).map(Into::into).collect());
    }

    pub fn is_rebound(&self) -> bool {
        !self.keys.is_empty()
    }

    pub fn reset(&mut self) {
        self.keys.clear();
    }
}
