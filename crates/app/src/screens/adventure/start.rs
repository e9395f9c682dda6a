//! The ways into the adventure, and the reloading of a world that is being written.

use std::sync::Arc;

use vindication_core::adventure::{Adventure, Progress};
use vindication_core::save::PlayerId;

use super::controls::RELOAD;
use super::{AdventureScreen, Overlay, RoundChoices, Stage};
use crate::context::{Alert, Context};
use crate::error::Error;
use crate::host::workshop::WorldFolder;
use crate::host::{Claim, OfferedWorld, OpenedPlayer, Request};
use crate::input::Control;
use crate::recorded_play::RecordedPlay;
use crate::screens::name_prompt::NamePrompt;
use crate::screens::picker::Picker;
use crate::screens::round::RoundUi;
use crate::screens::{Nav, Show};
use crate::ui::Row;
use crate::worlds::LoadedWorld;

const RETRY: Control = Control::new(&[RELOAD], "reload");

/// A world, and the name under which the host offers it.
#[derive(Debug, Clone)]
pub struct NamedWorld {
    /// Empty for one that cannot be read again: the built-in world, or a recording's own.
    pub name: String,
    pub loaded: LoadedWorld,
}

impl TryFrom<OfferedWorld> for NamedWorld {
    type Error = Error;

    fn try_from(OfferedWorld { name, world }: OfferedWorld) -> Result<Self, Error> {
        Ok(Self { name, loaded: world? })
    }
}

fn default_of(offered: Vec<OfferedWorld>) -> Result<NamedWorld, Error> {
    offered.into_iter().next().ok_or(Error::WorldGone)?.try_into()
}

/// The worlds that a save may be from: of those with its world's id, the ones with its add-on or
/// else with none, that know most of its other ids.
pub fn worlds_for(progress: &Progress, offered: &[OfferedWorld]) -> Vec<NamedWorld> {
    let sound = offered.iter().cloned().filter_map(|offer| NamedWorld::try_from(offer).ok());
    let mut worlds: Vec<_> =
        sound.filter(|it| it.loaded.world.root_id() == progress.world).collect();
    let with = |add_on: Option<&str>| {
        let fitting = worlds.iter().filter(|it| it.loaded.world.add_on_id() == add_on);
        Some(fitting.cloned().collect::<Vec<_>>()).filter(|fitting| !fitting.is_empty())
    };
    worlds = with(progress.add_on.as_deref()).or_else(|| with(None)).unwrap_or(worlds);
    let fewest = worlds.iter().map(|world| world.loaded.unknown_ids(progress)).min();
    worlds.retain(|world| Some(world.loaded.unknown_ids(progress)) == fewest);
    worlds
}

/// Goes on in the world that a save is from. Where two could be it, the player says which.
pub fn in_world_of(
    progress: Progress,
    show: Show,
    then: impl Fn(NamedWorld, Progress, Show, &mut Context) -> Result<Nav, Error> + Send + 'static,
) -> Nav {
    Nav::ask(Request::Worlds, move |offered, context| {
        let mut worlds = worlds_for(&progress, &offered);
        if worlds.len() <= 1 {
            // If none has the id, resuming in the default world says which is needed.
            let world = worlds.pop().map_or_else(|| default_of(offered), Ok)?;
            return then(world, progress, show, context);
        }
        let row = |world: NamedWorld| {
            let place = if world.name.is_empty() { "built in" } else { &world.name };
            Row::new(world.clone(), &world.loaded.world.title).value(place)
        };
        let question = format!(
            "Several worlds have the id {:?}. Which is {}'s? To stop this question, give each an \
             id of its own.",
            progress.world, progress.player
        );
        let rows = worlds.into_iter().map(row).collect();
        Ok(show(Box::new(Picker::new("Which world?", &question, rows, move |world, context| {
            then(world, progress.clone(), Nav::Replace, context).unwrap_or_else(Nav::Fail)
        }))))
    })
}

/// Continues a player, or starts them in the default world if they are new.
pub fn enter(id: PlayerId, show: Show) -> Nav {
    Nav::ask(
        |reply| Request::OpenPlayer(id, reply),
        move |opened, _| {
            let OpenedPlayer { id, claim, progress, notice } = opened;
            let Some(progress) = progress else {
                return Ok(Nav::ask(Request::Worlds, move |offered, context| {
                    Ok(show(Box::new(AdventureScreen::afresh(
                        &id,
                        default_of(offered)?,
                        claim,
                        context,
                    ))))
                }));
            };
            Ok(in_world_of(progress, show, move |world, progress, show, context| {
                if let Some(notice) = &notice {
                    context.alert("Backup loaded", notice);
                }
                let lost = progress.add_on.as_ref().filter(|id| **id != world.loaded.world.id);
                if let Some(id) = lost {
                    let words = format!(
                        "The add-on {id:?} is missing or has errors, so the story goes on without it. \
                         Nothing is lost: once it is back, take it up again under Load."
                    );
                    context.alert("Add-on put down", words);
                }
                Ok(show(AdventureScreen::resumed(progress, world, claim.clone(), context)?))
            }))
        },
    )
}

/// Continues a player in another world with the same root: with an add-on, or without it.
pub fn switch_to(world: NamedWorld, id: PlayerId) -> Nav {
    Nav::ask(Request::Worlds, move |offered, _| {
        Ok(Nav::ask(
            |reply| Request::OpenPlayer(id, reply),
            move |opened, context| {
                let mut progress = opened.progress.ok_or(Error::WorldGone)?;
                // Someone who stands in a place that is put down steps out into what holds it.
                if let Some(old) = worlds_for(&progress, &offered).first() {
                    let (old, new) = (&old.loaded.world.places, &world.loaded.world.places);
                    let around =
                        old.position(&progress.location).into_iter().flat_map(|at| old.lineage(at));
                    let kept = around.map(|at| &old[at].id).find(|id| new.find(id).is_some());
                    progress.location = kept.cloned().unwrap_or(progress.location);
                }
                Ok(Nav::Replace(AdventureScreen::resumed(progress, world, opened.claim, context)?))
            },
        ))
    })
}

/// Asks for a name that no player has, and starts them at the beginning or from `progress`.
pub fn new_player(
    title: &'static str,
    world: NamedWorld,
    progress: Option<Progress>,
    show: Show,
) -> Nav {
    NamePrompt::for_new_player(title, show, move |id, _| {
        let (world, progress) = (world.clone(), progress.clone());
        Nav::ask(
            |reply| Request::OpenPlayer(id, reply),
            |opened, context| {
                let OpenedPlayer { id, claim, progress: saved, .. } = opened;
                if saved.is_some() {
                    return Err(Error::NameTaken(id));
                }
                if context.settings.name.is_none() {
                    context.change_settings(|settings| settings.name = Some(id.to_string()));
                }
                let Some(mut progress) = progress else {
                    return Ok(Nav::Replace(Box::new(AdventureScreen::afresh(
                        &id, world, claim, context,
                    ))));
                };
                progress.player = id.to_string();
                Ok(Nav::Replace(AdventureScreen::resumed(progress, world, claim, context)?))
            },
        )
    })
}

/// One quest, on a save that is never written.
pub fn trying(quest: String) -> Nav {
    Nav::ask(Request::Worlds, move |offered, context| {
        let world = default_of(offered)?;
        let adventure = Adventure::trying(world.loaded.world.clone(), &quest, context.seed())?;
        Ok(Nav::open(AdventureScreen::new(adventure, world, None, context)))
    })
}

/// Plays from something that the editor shows, which has this kind and id, on a save that is never
/// written.
pub fn playtest(
    loaded: LoadedWorld,
    folder: Arc<dyn WorldFolder>,
    (kind, id): (&str, &str),
    context: &mut Context,
) -> Result<Nav, Error> {
    let adventure = Adventure::trying_at(loaded.world.clone(), kind, id, context.seed())?;
    let mut screen =
        AdventureScreen::new(adventure, NamedWorld { name: String::new(), loaded }, None, context);
    screen.playtest = Some(super::playtest::Playtest::begin(folder, &mut screen.recorded));
    if kind.is_empty() {
        screen.tell_intro(context);
    }
    context.notice =
        Some(format!("{} goes back to the editor.", context.settings.keymap.label(RELOAD)));
    Ok(Nav::open(screen))
}

impl AdventureScreen {
    fn new(
        adventure: Adventure,
        world: NamedWorld,
        claim: Option<Claim>,
        context: &mut Context,
    ) -> Self {
        let stage = Stage::new(&adventure, world.loaded.gallery);
        let label = adventure.progress().player.clone();
        let recorded = RecordedPlay::begin(adventure.into(), &label, claim, context);
        let mut screen = Self {
            recorded,
            world_name: world.name,
            stage,
            overlay: Overlay::None,
            casebook: Default::default(),
            walk: None,
            standing: None,
            playtest: None,
        };
        screen.mark_the_date(context);
        screen.stage.retell_endings(super::adventure_of(&screen.recorded));
        let adventure = screen.adventure();
        if let Some((contest, round)) = adventure.contest().zip(screen.recorded.play().round()) {
            let (chosen, game) = (
                RoundChoices::of(contest.clone(), adventure)
                    .unwrap_or(RoundChoices::new(contest.clone(), round.kind())),
                round.kind(),
            );
            let title = adventure.round_offer(contest).map(|offer| offer.title);
            let title = title.unwrap_or(game.entry().title.clone());
            let ui = RoundUi::resume(title, &screen.recorded, context);
            screen.overlay = Overlay::Round(Box::new(ui), chosen);
        }
        screen
    }

    fn resumed(
        progress: Progress,
        world: NamedWorld,
        claim: Claim,
        context: &mut Context,
    ) -> Result<Box<Self>, Error> {
        let adventure = Adventure::resume(world.loaded.world.clone(), progress)?;
        Ok(Box::new(Self::new(adventure, world, Some(claim), context)))
    }

    fn afresh(id: &PlayerId, world: NamedWorld, claim: Claim, context: &mut Context) -> Self {
        let adventure = Adventure::new(world.loaded.world.clone(), id.as_str(), context.seed());
        let mut screen = Self::new(adventure, world, Some(claim), context);
        screen.tell_intro(context);
        screen
    }

    /// Where the opening quest is a game on the spot, the intro is the first words of its briefing.
    fn tell_intro(&mut self, context: &mut Context) {
        let adventure = self.adventure();
        let intro = adventure.intro();
        context.notice = adventure.world().way_to_add_on().or(context.notice.take());
        let opening = adventure.tasks().first().map(|task| task.contest());
        let playable = opening.and_then(|contest| RoundChoices::of(contest, adventure).ok());
        match playable.filter(|_| intro.len() <= 1) {
            Some(chosen) => self.overlay = Overlay::Briefing(chosen.after(intro)),
            None => self.stage.tell(intro, context.now),
        }
    }

    pub(super) fn reload(&self, context: &mut Context) -> Nav {
        if self.world_name.is_empty() {
            context.refuse("Only a world in a folder can be reloaded.");
            return Nav::Stay;
        }
        Nav::fetch(Request::Worlds, |screen: &mut Self, offered, context| {
            match screen.take_up(offered, context) {
                Ok(()) => context.notice = Some("The world is reloaded.".into()),
                Err(error) => {
                    let (title, retry) = ("Not reloaded; the old world goes on", Some(RETRY));
                    context.alerts.push_back(Alert { title, text: error.to_string(), retry });
                }
            }
            Nav::Stay
        })
    }

    fn take_up(&mut self, offered: Vec<OfferedWorld>, context: &mut Context) -> Result<(), Error> {
        let offer = offered.into_iter().find(|offer| offer.name == self.world_name);
        let LoadedWorld { world, gallery } = offer.ok_or(Error::WorldGone)?.world?;
        let adventure = Adventure::resume(world, self.adventure().progress().clone())?;
        self.stage = Stage::new(&adventure, gallery);
        let label = adventure.progress().player.clone();
        self.recorded.replace(adventure.into(), &label, context);
        Ok(())
    }
}
