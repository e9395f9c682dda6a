//! Turns text into a [`World`], finding every independent fault on the way.
//!
//! Each stage mends what it reports, or tells the next stage what not to judge, so that one
//! mistake gives one message.

mod casebook;
mod cases;
mod meaning;
mod notes;
mod references;
mod schema;
mod shape;
mod strings;
mod suggest;
mod syntax;

pub(crate) use notes::Mention;
use notes::Notes;

use super::files::{FORMAT, Parts};
use super::{Condition, File, Finding, Source, World};
use crate::games::Presets;

pub(crate) struct Loaded {
    /// Present unless a fault leaves its structure in doubt.
    pub world: Option<World>,
    pub findings: Vec<Finding>,
    /// Each scene, portrait and piece of music that it names.
    pub media: Vec<Mention>,
    /// Each `if`, and where it is.
    pub conditions: Vec<(File, String, Condition)>,
    pub census: Census,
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
    let refuse = |code, message: String| Loaded {
        world: None,
        findings: vec![Finding::error(code, File::World, "/format", message)],
        media: Vec::new(),
        conditions: Vec::new(),
        census: Census::default(),
    };
    if source.texts.is_empty() {
        return refuse("missing-file", "there is no world here: world.json is missing".into());
    }
    let (mut notes, mut mended) = (Notes::default(), Vec::new());
    for file in File::ALL {
        let Some(mut json) = syntax::parse(source, file, &mut notes) else { continue };
        if let Some(newer) = json["format"].as_u64().filter(|&n| file == File::World && n > FORMAT)
        {
            let message =
                format!("format {newer} is from a newer release; this one reads {FORMAT}");
            return refuse("newer-format", message);
        }
        if shape::mend(file, &mut json, &mut notes) {
            mended.push((file, json));
        }
    }
    let mut parts = Parts::default();
    // In a large world these two take about as long as each other.
    let misfits: Vec<_> = std::thread::scope(|threads| {
        threads.spawn(|| references::check(&mut notes));
        mended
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
    if let Some(words) = &world.cases {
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
    let Notes { findings, media, .. } = notes;
    Loaded { world: sound.then_some(world), findings, media, conditions, census }
}
