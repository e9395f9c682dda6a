//! Which keys do what, on the player's keyboard.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize};

use super::controls::Action;
use super::event::KeyCode;
use super::layouts::Layout;

/// The keys that have a name, apart from F1 to F12.
const NAMED: [(KeyCode, &str); 16] = [
    (KeyCode::Up, "Up"),
    (KeyCode::Down, "Down"),
    (KeyCode::Left, "Left"),
    (KeyCode::Right, "Right"),
    (KeyCode::Enter, "Enter"),
    (KeyCode::Esc, "Esc"),
    (KeyCode::Tab, "Tab"),
    (KeyCode::BackTab, "BackTab"),
    (KeyCode::Backspace, "Backspace"),
    (KeyCode::Delete, "Delete"),
    (KeyCode::Insert, "Insert"),
    (KeyCode::Home, "Home"),
    (KeyCode::End, "End"),
    (KeyCode::PageUp, "PageUp"),
    (KeyCode::PageDown, "PageDown"),
    (KeyCode::Char(' '), "Space"),
];
/// Other names that people give them.
const ALIASES: [(&str, &str); 8] = [
    ("return", "Enter"),
    ("escape", "Esc"),
    ("shifttab", "BackTab"),
    ("del", "Delete"),
    ("ins", "Insert"),
    ("pgup", "PageUp"),
    ("pgdn", "PageDown"),
    ("spacebar", "Space"),
];

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Keymap {
    pub layout: Layout,
    /// The keys of each action that the player has rebound.
    #[serde(deserialize_with = "respelt")]
    keys: BTreeMap<String, Vec<String>>,
}

/// Letters are named in lower case, so Caps Lock changes nothing.
pub(super) fn name_of(code: KeyCode) -> Cow<'static, str> {
    match (NAMED.iter().find(|named| named.0 == code), code) {
        (Some((_, name)), _) => Cow::Borrowed(name),
        (None, KeyCode::F(number)) => format!("F{number}").into(),
        (None, KeyCode::Char(letter)) => letter.to_lowercase().collect(),
        (None, _) => unreachable!("every other key is named"),
    }
}

/// The name of the key that a person means by `typed`, if any.
fn key_named(typed: &str) -> Option<String> {
    if let Ok(letter) = typed.parse() {
        return Some(name_of(KeyCode::Char(letter)).into());
    }
    let bare = typed.to_lowercase().replace(['-', '_', '+', ' '], "");
    if let Some(number @ 1..=24) = bare.strip_prefix('f').and_then(|number| number.parse().ok()) {
        return Some(name_of(KeyCode::F(number)).into());
    }
    let alias = ALIASES.iter().find(|alias| alias.0 == bare).map(|alias| alias.1);
    let mut names = NAMED.into_iter().map(|named| named.1);
    names.find(|name| name.eq_ignore_ascii_case(&bare)).or(alias).map(Into::into)
}

/// A name that is no key's is kept as it was typed, and has no effect.
fn respelt<'de, D: Deserializer<'de>>(json: D) -> Result<BTreeMap<String, Vec<String>>, D::Error> {
    let mut keys = BTreeMap::<String, Vec<String>>::deserialize(json)?;
    for typed in keys.values_mut().flatten() {
        *typed = key_named(typed).unwrap_or(std::mem::take(typed));
    }
    Ok(keys)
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
        let bound = self.keys.get(action.id).into_iter().flatten().map(String::as_str);
        let bound: Vec<_> = bound.filter(|key| key_named(key).is_some()).collect();
        match bound.is_empty() {
            true => self.default_keys(action).collect(),
            false => bound,
        }
    }

    fn default_keys(&self, action: Action) -> impl Iterator<Item = &'static str> {
        action.keys.split_ascii_whitespace().map(|key| self.layout.place(key))
    }

    /// The first of `actions` that has this key.
    pub fn action(&self, key: &str, actions: impl Iterator<Item = Action>) -> Option<Action> {
        actions.into_iter().find(|&action| match self.keys.contains_key(action.id) {
            true => self.keys(action).contains(&key),
            false => self.default_keys(action).any(|it| it == key),
        })
    }

    /// What to tell someone who has typed a binding that can never be pressed.
    pub fn complaint(&self) -> Option<String> {
        let mut bound = self.keys.iter().flat_map(|(id, keys)| keys.iter().map(move |it| (id, it)));
        let (id, key) = bound.find(|(_, key)| key_named(key).is_none())?;
        Some(format!(
            "{key:?}, given for {id:?}, is no key, and is passed over. A key is one character, F1 \
             to F12, or one of {}.",
            NAMED.map(|named| named.1).join(", ")
        ))
    }

    pub fn label(&self, action: Action) -> String {
        let default = self.default_keys(action).next().filter(|_| !self.is_rebound());
        label_of(default.unwrap_or_else(|| self.keys(action)[0]))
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
