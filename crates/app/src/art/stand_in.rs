//! Art for places and people that name none: Prague's own in Prague, and plainer art elsewhere.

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

/// The parts in `anywhere.txt`, likewise.
pub const ANYWHERE: &[(&str, &str)] = &[
    ("underground", "cellar crypt vault cell prison jail gaol dungeon tunnel cave mine sewer"),
    (
        "indoors",
        "inn tavern pub bar kitchen shop library office study school hall lab house home room loft attic cabin",
    ),
    (
        "shore",
        "boat mill landing ferry dock harbour harbor quay river bridge pond lake sea beach island",
    ),
    ("woods", "forest wood park garden jungle grove"),
    ("peaks", "mount hill peak cliff pass ravine"),
    ("lookout", "tower belfry keep castle church gate"),
    ("rooftops", "village lane street road town market square city yard station"),
    ("open-land", "farm field camp plain desert world"),
];
const OUTDOORS: &[&str] = &["prague", "golden-lane", "stag-moat", "preserve", "kampa", "castle"];

fn choose<'a>(id: &str, aspect: u32, options: &[&'a str]) -> &'a str {
    let hash = id.bytes().fold(scatter(aspect), |hash, byte| scatter(hash ^ u32::from(byte)));
    options[hash as usize % options.len()]
}

/// The first entry that has a word of the id among its keys.
fn fitting<'a>(id: &str, entries: &[(&'a str, &str)]) -> Option<&'a str> {
    let lower = id.to_lowercase();
    let mentions = |key: &str| {
        let mut words = lower.split(|letter: char| !letter.is_alphabetic());
        words.any(|word| word.starts_with(key) || word.ends_with(key))
    };
    entries.iter().find(|(_, keys)| keys.split(' ').any(mentions)).map(|entry| entry.0)
}

/// A scene of Prague.
pub fn scene(id: &str) -> &'static str {
    fitting(id, SCENES).unwrap_or_else(|| choose(id, 0, OUTDOORS))
}

/// A scene of no town or century, in colours that the id picks.
pub fn anywhere(id: &str) -> Result<Script, ArtError> {
    let part =
        fitting(id, ANYWHERE).unwrap_or_else(|| choose(id, 0, &["open-land", "woods", "peaks"]));
    let tints =
        ["navy peach", "blue- paper", "plum gold", "teal-- straw", "slate rose", "night teal+"];
    let (tints, facing) = (choose(id, 1, &tints), choose(id, 2, &["1", "-1"]));
    Script::parse(&format!("put {part} 0 0 {facing} {tints}"))
}

/// An id says nothing of sex or age, so the face has no beard and no grey hair.
pub fn face(id: &str, is_abroad: bool) -> Result<Script, ArtError> {
    let cloth = ["red", "green", "blue", "plum+", "oak", "teal", "slate"];
    let (coat, felt) = (choose(id, 1, &cloth), choose(id, 2, &cloth));
    let skin = choose(id, 3, &["skin", "tan", "pale", "skin+", "tan-"]);
    let hair = choose(id, 4, &["wood", "oak", "straw", "iron", "tile"]);
    let collar = choose(id, 5, &["ruff", "collar", "fur"]);
    let cut = choose(id, 6, &["crop", "fringe", "curls"]);
    let hat = choose(id, 7, &["cap", "brimmed-hat", "hood", "beret"]);
    let head = format!("put head {skin} {hair}; put {cut} {hair}");
    Script::parse(&match is_abroad {
        true => format!("put coat {coat}; put buttons {felt}+; {head}"),
        false => format!("put coat {coat}; put {collar} paper; {head}; put {hat} {felt}"),
    })
}
