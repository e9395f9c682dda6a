//! The ways into the adventure, and the reloading of a world that is being written.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use vindication_core::adventure::{Adventure, Progress};
use vindication_core::save::{PlayerId, SaveSlot};
use vindication_core::world::{Problem, Source, World};

use super::{AdventureScreen, Overlay, RELOAD, Stage, Terms};
use crate::context::{Alert, Context};
use crate::input::Control;
use crate::screens::shell::Shell;
use crate::sitting::Sitting;
use crate::ui::text;

/// How many of a world's errors a message lists.
const ERRORS_SHOWN: usize = 4;
const RETRY: Control = Control::new(&[RELOAD], "reload");

fn summary(folder: &Path, problems: &[Problem]) -> String {
    let mut lines = vec![format!("The world in {} has errors:", folder.display())];
    let shown = problems.iter().take(ERRORS_SHOWN);
    lines.extend(shown.map(|problem| text::printable(&problem.to_string()).into_owned()));
    lines.push(format!("{} in all; `vindication check` explains each.", problems.len()));
    lines.join("\n")
}

/// The world in a folder, or the built-in one.
pub fn load_world(folder: Option<&Path>) -> Result<Arc<World>, String> {
    static BUILT_IN: OnceLock<Arc<World>> = OnceLock::new();
    let Some(folder) = folder else {
        return Ok(Arc::clone(BUILT_IN.get_or_init(|| Arc::new(World::built_in()))));
    };
    World::load(&Source::read(folder)).map(Arc::new).map_err(|problems| summary(folder, &problems))
}

/// The world with this id: the one from `--world`, or else the built-in or an installed one.
/// If none has it, the default world, in which resuming says which is needed.
pub fn world_for(id: &str, context: &Context) -> Result<Arc<World>, String> {
    let default = load_world(context.launch.world.as_deref())?;
    if default.id == id || context.launch.world.is_some() {
        return Ok(default);
    }
    let mut installed = context.home().worlds().into_iter().map(|dir| load_world(Some(&dir)));
    Ok(installed.find_map(|world| world.ok().filter(|world| world.id == id)).unwrap_or(default))
}

/// Continues a player, or starts them in the world in `folder` if they are new.
pub fn enter(
    id: &PlayerId,
    folder: Option<&Path>,
    context: &mut Context,
) -> Result<AdventureScreen, String> {
    let mut slot = context.home().claim(id).map_err(|error| error.to_string())?;
    let (progress, notice) = slot.load().map_err(|error| error.to_string())?;
    let is_new = progress.is_none();
    let adventure = match progress {
        Some(progress) => Adventure::resume(world_for(&progress.world, context)?, progress)
            .map_err(|refusal| refusal.to_string())?,
        None => Adventure::new(load_world(folder)?, slot.id().as_str(), context.seed()),
    };
    notice.into_iter().for_each(|notice| context.alert("Backup loaded", notice));
    let mut screen = AdventureScreen::new(adventure, Some(slot), context);
    if is_new {
        screen.tell_intro(context);
    }
    Ok(screen)
}

/// Makes a new player of progress from a checkpoint or a recording.
pub fn branch(
    id: &PlayerId,
    world: Arc<World>,
    mut progress: Progress,
    context: &mut Context,
) -> Result<AdventureScreen, String> {
    let slot = context.home().claim(id).map_err(|error| error.to_string())?;
    progress.player = id.to_string();
    let adventure = Adventure::resume(world, progress).map_err(|refusal| refusal.to_string())?;
    Ok(AdventureScreen::new(adventure, Some(slot), context))
}

/// One quest, on a save that is never written.
pub fn trying(quest: &str, context: &mut Context) -> Result<AdventureScreen, String> {
    let world = load_world(context.launch.world.as_deref())?;
    let adventure = Adventure::trying(world, quest, context.seed());
    Ok(AdventureScreen::new(adventure.map_err(|refusal| refusal.to_string())?, None, context))
}

impl AdventureScreen {
    fn new(adventure: Adventure, slot: Option<SaveSlot>, context: &mut Context) -> Self {
        let (stage, label) = (Stage::new(&adventure), adventure.progress().player.clone());
        let sitting = Sitting::begin(adventure.into(), &label, slot, context);
        let mut screen = Self { sitting, stage, overlay: Overlay::None, walk: None };
        screen.mark_the_date(context);
        let adventure = screen.adventure();
        if let Some((contest, round)) = adventure.contest().zip(screen.sitting.play().round()) {
            let (terms, game) = (Terms::new(contest.clone(), round.kind()), round.kind());
            let title = adventure.round_offer(contest).map(|challenge| challenge.title);
            let title = title.unwrap_or(game.entry().title.clone());
            let shell = Shell::resume(title, &screen.sitting, context);
            screen.overlay = Overlay::Round(Box::new(shell), terms);
        }
        screen
    }

    /// Where the opening quest is a game on the spot, the intro is the first words of its briefing.
    fn tell_intro(&mut self, context: &mut Context) {
        let adventure = self.adventure();
        let intro = adventure.intro();
        let opening = adventure.tasks().first().map(|task| task.contest());
        let playable = opening.and_then(|contest| Terms::of(contest, adventure).ok());
        match playable.filter(|_| intro.len() <= 1) {
            Some(terms) => self.overlay = Overlay::Briefing(terms.after(intro)),
            None => self.stage.tell(intro, context.now),
        }
    }

    pub(super) fn reload(&mut self, context: &mut Context) {
        let adventure = self.adventure();
        let Some(folder) = adventure.world().source.folder() else {
            return context.refuse("Only a world in a folder can be reloaded.");
        };
        let resumed = load_world(Some(folder)).and_then(|world| {
            Adventure::resume(world, adventure.progress().clone()).map_err(|why| why.to_string())
        });
        match resumed {
            Ok(adventure) => {
                self.stage = Stage::new(&adventure);
                let label = adventure.progress().player.clone();
                self.sitting.replace(adventure.into(), &label, context);
                context.notice = Some("The world is reloaded.".into());
            }
            Err(text) => {
                let (title, retry) = ("Not reloaded; the old world goes on", Some(RETRY));
                context.alerts.push_back(Alert { title, text, retry });
            }
        }
    }
}
