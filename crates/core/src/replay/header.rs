//! The first line of a recording: all that is needed to stand where the player stood.

use std::path::Path;
use std::sync::Arc;

use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::parse_object;
use crate::adventure::{Adventure, Progress, Revision};
use crate::cases::Investigation;
use crate::games::{Difficulty, GameKind, Presets, Setup};
use crate::generated::Generated;
use crate::json::typed;
use crate::rng::Seed;
use crate::world::{Source, World};
use crate::{Arcade, Play};

const FORMAT: u64 = 1;

/// The start of a recording. Writing out a whole world is slow, so it can wait for another thread.
#[derive(Debug)]
pub struct Header(pub(super) Play);

impl Header {
    /// What the recording begins with.
    pub fn play(&self) -> &Play {
        &self.0
    }

    pub fn line(&self) -> String {
        let fields = match &self.0 {
            Play::Adventure(adventure) => vec![
                ("seed", json!(adventure.progress().dice.seed)),
                ("start", json!(adventure.progress())),
                ("setups", json!(adventure.world().presets)),
            ],
            Play::Arcade(arcade) => vec![
                ("seed", json!(Seed(arcade.seed))),
                ("game", json!(arcade.game)),
                ("difficulty", json!(arcade.difficulty)),
                ("mode", json!(arcade.mode)),
                ("setup", json!(arcade.setup)),
                ("made", json!(arcade.made)),
            ],
            Play::Case(investigation) => {
                let seed = investigation.case().code.map_or(0, |code| code.seed);
                vec![("seed", json!(Seed(seed))), ("case", json!(investigation))]
            }
        };
        // Written by hand, so that the short fields come before the long ones.
        let mut fields: String =
            fields.iter().map(|(name, value)| format!(",\"{name}\":{value}")).collect();
        if let Some(adventure) = self.0.adventure() {
            fields += ",\"world\":";
            fields += &adventure.world().source.to_json();
        }
        format!("{{\"format\":{FORMAT}{fields}}}\n")
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    seed: Seed,
    start: Option<Progress>,
    /// In place of `start`: the quest to try, or the path of a save.
    quest: Option<String>,
    save: Option<String>,
    /// For a script without a `start`, which has its own.
    #[serde(default)]
    revision: Revision,
    setups: Option<Presets>,
    case: Option<Investigation>,
    game: Option<GameKind>,
    #[serde(default)]
    difficulty: Difficulty,
    mode: Option<String>,
    #[serde(default)]
    setup: Setup,
    #[serde(default)]
    made: Vec<Value>,
}

/// Takes the world out of a header as text. Its files may nest as deeply as JSON allows, which
/// leaves no room for the header around them.
fn split_off_world(line: &str) -> (String, Option<Source>) {
    #[derive(Deserialize)]
    struct WithWorld<'a> {
        #[serde(borrow)]
        world: &'a RawValue,
    }
    let Ok(WithWorld { world }) = serde_json::from_str(line) else { return (line.into(), None) };
    let source = (world.get() != "null").then(|| Source::recorded(world, Source::MOST_BASES));
    (line.replacen(world.get(), "null", 1), source)
}

/// Builds the starting state. What the header leaves out comes from today's world and presets.
/// `folder` is where a `save` is looked for.
pub(super) fn start(
    line: &str,
    edited: Option<Arc<World>>,
    folder: Option<&Path>,
) -> Result<Play, String> {
    let no_recording = |why: &str| {
        format!("this is no recording, which begins {{\"format\": 1, \"seed\": 7}}: {why}")
    };
    let (line, world) = split_off_world(line);
    let mut fields = parse_object(&line).map_err(|why| no_recording(&why))?;
    fields.retain(|name, _| name != "note" && name != "world");
    match fields.remove("format").map(|format| format.as_u64()) {
        Some(Some(1..=FORMAT)) => {}
        Some(Some(newer @ 1..)) => {
            return Err(format!("format {newer} is from a newer release; this one reads {FORMAT}"));
        }
        Some(_) => return Err(no_recording("`format` must be a whole number, without quotes")),
        None => return Err(no_recording("`format` is missing")),
    }
    let mut fields: Fields = typed(&Value::Object(fields))
        .map_err(|error| no_recording(error.to_string().trim_start_matches(".: ")))?;
    let starts = [fields.start.is_some(), fields.quest.is_some(), fields.save.is_some()];
    let others = fields.game.is_some() || fields.case.is_some();
    if starts[1..].contains(&true) && (others || starts.iter().filter(|&&it| it).count() > 1) {
        return Err("a header has only one of `quest`, `save`, `start`, `game` and `case`".into());
    }
    if let Some(name) = &fields.save {
        let folder = folder.ok_or("only a script in a file can name a `save`")?;
        fields.start = Some(Progress::read(&folder.join(name))?);
    }
    if let Some(investigation) = fields.case {
        return investigation
            .is_sound()
            .then(|| investigation.into())
            .ok_or("its `case` is damaged".into());
    }
    match fields.game {
        Some(game) => arcade(game, fields),
        None if fields.mode.is_some() || fields.setup != Setup::default() => {
            Err("a header with a `mode` or a `setup` needs a `game`".into())
        }
        None => adventure(fields, world, edited),
    }
}

fn arcade(game: GameKind, fields: Fields) -> Result<Play, String> {
    let Fields { seed, difficulty, mode, mut setup, made, .. } = fields;
    let modes = &game.entry().modes;
    let id = mode.unwrap_or_else(|| modes[0].id.clone());
    if made.is_empty() {
        let mode = modes.iter().find(|mode| mode.id == id);
        let ids: Vec<_> = modes.iter().map(|mode| &*mode.id).collect();
        let unknown = || format!("{game} has no mode {id:?}; its modes are {}", ids.join(", "));
        let mode = mode.ok_or_else(unknown)?;
        setup = Presets::built_in().setup(game, difficulty).with(&mode.set).with(&setup);
    }
    let arcade =
        Arcade::new_with(game, difficulty, &id, setup, seed.0, Generated::replaying(&made));
    arcade.map(Play::from).map_err(|refusal| refusal.to_string())
}

fn adventure(
    fields: Fields,
    recorded: Option<Source>,
    edited: Option<Arc<World>>,
) -> Result<Play, String> {
    let as_recorded = edited.is_none() && recorded.is_some();
    let world = match (edited, recorded) {
        (Some(world), _) => world,
        (None, None) => Arc::new(World::built_in()),
        (None, Some(source)) => {
            let presets = fields.setups.unwrap_or_else(Presets::built_in);
            let world = World::load_with(&source, presets);
            Arc::new(world.map_err(|faults| format!("its world is broken: {}", faults[0]))?)
        }
    };
    if let Some(quest) = &fields.quest {
        return Adventure::trying(world, quest, fields.seed.0)
            .map(Play::from)
            .map_err(|it| it.to_string());
    }
    let Some(progress) = fields.start else {
        if !fields.revision.is_known() {
            return Err("its `revision` is none that this release knows".into());
        }
        return Ok(Adventure::new_under(fields.revision, world, "Tester", fields.seed.0).into());
    };
    if progress.format > Progress::FORMAT || !progress.is_sound() {
        return Err("its `start` is damaged, or from a newer release".into());
    }
    if as_recorded && world.places.find(&progress.location).is_some() {
        return Ok(Adventure::as_recorded(world, progress).into());
    }
    Adventure::resume(world, progress).map(Play::from).map_err(|refusal| refusal.to_string())
}
