//! Art for places and people that name none.

use super::error::ArtError;
use super::script::Script;
use crate::ui::scatter;

/// Each scene, and the words in an id that suggest it. The earlier match wins.
pub const SCENES: &[(&str, &str)] = &[
    ("tower-cellars", "cellar crypt vault store"),
    ("cell", "cell prison jail gaol dungeon"),
    ("water-tunnel", "tunnel cave mine sewer"),
    ("blue-pike", "inn tavern pub alehouse kitchen"),
    ("kampa", "boat mill landing ferry dock harbour quay river"),
    ("stone-bridge", "bridge"),
    ("orloj", "clock bell belfry"),
    ("mill-gate", "gate wall door"),
    ("castle", "castle palace church cathedral abbey yard"),
    ("daliborka", "tower guard keep"),
    ("foundry", "forge smith foundry"),
    ("workshop", "shop bench"),
    ("chancery", "library office study archive school"),
    ("hearing-hall", "court hall council"),
    ("powder-tower", "lab alchem wizard witch"),
    ("stag-moat", "forest wood ravine moat"),
    ("preserve", "park pond lake garden"),
    ("plantation", "farm field hut camp"),
    ("golden-lane", "village lane street road"),
    ("old-town", "town market square"),
    ("marksmans-loft", "house home room loft attic"),
    ("prague", "city world"),
];

const OUTDOORS: &[&str] = &["prague", "golden-lane", "stag-moat", "preserve", "kampa", "castle"];

fn choose<'a>(id: &str, aspect: u32, options: &[&'a str]) -> &'a str {
    let hash = id.bytes().fold(scatter(aspect), |hash, byte| scatter(hash ^ u32::from(byte)));
    options[hash as usize % options.len()]
}

pub fn scene(id: &str) -> &'static str {
    let lower = id.to_lowercase();
    let mentions = |key: &str| {
        let mut words = lower.split(|letter: char| !letter.is_alphabetic());
        words.any(|word| word.starts_with(key) || word.ends_with(key))
    };
    let fitting = SCENES.iter().find(|(_, keys)| keys.split(' ').any(mentions));
    fitting.map_or_else(|| choose(id, 0, OUTDOORS), |entry| entry.0)
}

/// An id says nothing of sex or age, so the face has no beard and no grey hair.
pub fn face(id: &str) -> Result<Script, ArtError> {
    let cloth = ["red", "green", "blue", "plum+", "oak", "teal", "slate"];
    let (coat, felt) = (choose(id, 1, &cloth), choose(id, 2, &cloth));
    let skin = choose(id, 3, &["skin", "tan", "pale", "skin+", "tan-"]);
    let hair = choose(id, 4, &["wood", "oak", "straw", "iron", "tile"]);
    let collar = choose(id, 5, &["ruff", "collar", "fur"]);
    let cut = choose(id, 6, &["crop", "fringe", "curls"]);
    let hat = choose(id, 7, &["cap", "brimmed-hat", "hood", "beret"]);
    Script::parse(&format!(
        "put coat {coat}; put {collar} paper; put head {skin} {hair}; put {cut} {hair}; \
         put {hat} {felt}"
    ))
}
