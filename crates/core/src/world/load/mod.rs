//! Turns text into a [`World`], finding every independent fault on the way.
//!
//! Each stage mends what it reports, or tells the next stage what not to judge, so that one
//! mistake gives one message.

mod add_on;
mod added_places;
mod casebook;
mod cases;
mod meaning;
mod notes;
mod origins;
mod references;
mod schema;
mod shape;
mod strings;
mod suggest;
mod syntax;

pub(crate) use notes::Mention;
use notes::Notes;
use origins::Origins;

use super::files::{FORMAT, Parts};
use super::{Condition, File, Finding, Source, World};
use crate::games::Presets;

#[derive(Default)]
pub(crate) struct Loaded {
    /// Present unless a fault leaves its structure in doubt.
    pub world: Option<World>,
    pub findings: Vec<Finding>,
    /// Each scene, portrait and piece of music that it names.
    pub media: Vec<Mention>,
    /// Each `if`, and where it is.
    pub conditions: Vec<(File, String, Condition)>,
    pub census: Census,
    /// Each id that it defines.
    pub definitions: Vec<Mention>,
    /// Each line that can be said, by its text.
    pub lines: Vec<Mention>,
    /// Until they are brought home, all pointers are into the whole world, add-on and base together.
    pub origins: Origins,
}

/// What the files hold, as far as they could be read.
#[derive(Default)]
pub(crate) struct Census {
    pub locations: usize,
    pub characters: usize,
    pub quests: usize,
    pub items: usize,
    pub decisions: usize,
    pub endings: usize,
    pub words: usize,
}

pub(crate) fn load(source: &Source, presets: Presets) -> Loaded {
    let refuse = |code, pointer, message: String| Loaded {
        findings: vec![Finding::error(code, File::World, pointer, message)],
        ..Loaded::default()
    };
    if source.texts.is_empty() {
        return refuse("missing-file", "", "there is no world here: world.json is missing".into());
    }
    let (mut notes, is_add_on) = (Notes::default(), add_on::is_add_on(source));
    let own = add_on::parse(source, is_add_on, &mut notes);
    let format = own.get(&File::World).and_then(|json| json["format"].as_u64());
    if let Some(newer) = format.filter(|&format| format > FORMAT) {
        let message = format!("format {newer} is from a newer release; this one reads {FORMAT}");
        return refuse("newer-format", "/format", message);
    }
    let (mut files, mut origins) = match is_add_on {
        false => (own, Origins::default()),
        true if !own.contains_key(&File::World) => {
            return Loaded { findings: notes.findings, ..Loaded::default() };
        }
        true => match add_on::merge(source, own) {
            Ok(merged) => merged,
            Err(message) => return refuse("bad-base", "/extends", message),
        },
    };
    files.retain(|&file, json| shape::mend(file, json, &mut notes));
    origins.note_mentions(&notes);

    let mut parts = Parts::default();
    // In a large world these two take about as long as each other.
    let misfits: Vec<_> = std::thread::scope(|threads| {
        threads.spawn(|| references::check(&mut notes));
        files
            .into_iter()
            .filter_map(|(file, json)| Some((file, parts.fill(file, json).err()?)))
            .collect()
    });
    for (file, error) in misfits {
        notes.findings.push(Finding::error("wrong-type", file, "", error.to_string()));
        notes.stand_ins.push((file, String::new()));
    }
    meaning::check_forms(&parts, &mut notes);
    let mut world = World::assemble(parts, source.clone(), presets);
    let pictures = notes.media.iter().filter(|mention| mention.kind != "music");
    world.pictures = pictures.map(|mention| mention.name.clone()).collect();
    meaning::check_world(&world, &mut notes);
    casebook::check(&world, &mut notes);
    if let Some(words) = &*world.cases {
        cases::check(words, &mut notes);
    }

    let in_doubt = [
        "unknown-id",
        "duplicate-id",
        "bad-step",
        "bad-gate",
        "bad-start",
        "bad-puzzle",
        "bad-testimony",
        "bad-topic",
    ];
    let sound = notes.stand_ins.is_empty()
        && !notes.findings.iter().any(|finding| in_doubt.contains(&finding.code));
    let census = Census {
        locations: world.places.iter().filter(|place| !place.id.is_empty()).count(),
        characters: world.characters.len(),
        quests: world.quests.len(),
        items: world.items.len(),
        decisions: world.dialogues.iter().filter(|dialogue| !dialogue.options.is_empty()).count(),
        endings: world.endings.len(),
        words: notes.words,
    };
    let conditions = (notes.conditions.into_iter())
        .filter_map(|(file, pointer, json)| {
            Some((file, pointer, serde_json::from_value(json).ok()?))
        })
        .collect();
    let Notes { findings, media, definitions, lines, .. } = notes;
    let world = sound.then_some(world);
    Loaded { world, findings, media, conditions, census, definitions, lines, origins }
}
