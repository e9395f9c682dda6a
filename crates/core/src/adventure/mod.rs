//! The adventure: one player's progress through one world.

mod errands;
mod guide;
mod inventory;
mod navigation;
mod progress;
mod quests;
mod reconcile;
mod rounds;
mod talk;
mod trial;

use std::sync::{Arc, OnceLock};

use errands::Errand;
pub use errands::ErrandView;
pub use guide::{Lead, Marker};
pub use progress::{Progress, QuestStatus};
pub use quests::Task;
use rounds::CurrentRound;
pub use rounds::RoundOffer;

pub use crate::command::Speech;
use crate::games::Round;
use crate::generated::Generated;
use crate::world::{Facts, Line, Listing, World};
use crate::{Command, Cue, Event, Refusal};

#[deprecated(note = "renamed to `RoundOffer`")]
pub type Challenge = RoundOffer;

#[derive(Debug, Clone)]
pub struct Adventure {
    world: Arc<World>,
    progress: Progress,
    /// The round that the last command finished, kept to be looked at.
    finished: Option<Round>,
    /// What the command being applied has caused so far.
    events: Vec<Event>,
    /// Found when first asked for, and forgotten by each command. The rules never read it.
    outlook: OnceLock<guide::Outlook>,
}

/// Looks up an id from a command.
fn known<'a, T>(listing: &'a Listing<T>, kind: &str, id: &str) -> Result<&'a T, Refusal> {
    listing.find(id).ok_or_else(|| Refusal::new(format!("There is no {kind} {id:?}.")))
}

impl Adventure {
    /// A new player, at the start.
    pub fn new(world: Arc<World>, player: &str, seed: u64) -> Self {
        let mut progress = Progress::new(player, &world.id, &world.start, seed);
        progress.gold = world.gold;
        progress.visited.insert(world.start.clone());
        progress.quests.extend(world.opening.clone().map(|quest| (quest, QuestStatus::Active)));
        progress.tracked = world.opening.clone();
        let mut adventure = Self::as_recorded(world, progress);
        adventure.intro().into_iter().for_each(|speech| adventure.progress.note(speech));
        adventure
    }

    /// Takes up progress exactly as it stands.
    pub(crate) fn as_recorded(world: Arc<World>, progress: Progress) -> Self {
        Self { world, progress, finished: None, events: Vec::new(), outlook: OnceLock::new() }
    }

    pub fn world(&self) -> &Arc<World> {
        &self.world
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    pub fn intro(&self) -> Vec<Speech> {
        self.spoken(&self.world.intro, None)
    }

    pub(crate) fn apply(
        &mut self,
        command: &Command,
        generated: &mut Generated,
    ) -> Result<Vec<Event>, Refusal> {
        self.outlook.take();
        let (level, was_playing) = (self.progress.level(), self.progress.current.is_some());
        let for_round =
            matches!(command, Command::Play { .. } | Command::Tick { .. } | Command::Concede {});
        if let Command::Today { date } = command {
            self.progress.today = Some(*date);
        } else if was_playing || for_round {
            self.drive_round(command, generated)?;
        } else {
            self.act(&Arc::clone(&self.world), command, generated)?;
            self.finished = None;
            // Doing anything else is walking on, so an event is never in the way.
            self.progress.travel.pending &= matches!(command, Command::Go { .. });
        }
        if self.progress.current.is_none() {
            self.celebrate(level);
        }
        Ok(std::mem::take(&mut self.events))
    }

    /// Each of these refuses before it changes anything.
    fn act(
        &mut self,
        world: &World,
        command: &Command,
        generated: &mut Generated,
    ) -> Result<(), Refusal> {
        let character = |id| known(&world.characters, "character", id);
        let quest = |id| known(&world.quests, "quest", id);
        let dialogue = |id| known(&world.dialogues, "dialogue", id);
        let item = |id| known(&world.items, "item", id);
        match command {
            Command::Go { place, passing } => {
                self.go(known(&world.places, "place", place)?, *passing)
            }
            Command::Respond { choice } => self.respond(world, *choice),
            Command::Talk { character: id } => self.talk(world, character(id)?),
            Command::Topic { dialogue: id } => self.raise_topic(dialogue(id)?),
            Command::Choose { dialogue: id, option } => self.choose(dialogue(id)?, option),
            Command::Ask { quest: id } => self.ask(quest(id)?),
            Command::Accept { quest: id } => self.accept(quest(id)?),
            Command::Reject { quest: id } => self.require_offer(quest(id)?),
            Command::Track { quest: id } => self.track(quest(id)?),
            Command::Search {} => self.search(world),
            Command::Present { item: id, to } => self.present(world, item(id)?, character(to)?),
            Command::Buy { item: id } => self.buy(item(id)?),
            Command::Sell { item: id } => self.sell(item(id)?),
            Command::Equip { item: id } => self.equip(item(id)?),
            Command::Unequip { item: id } => self.unequip(item(id)?),
            Command::Train { stat } => self.train(*stat),
            Command::Errand { character: id } => self.take_errand(world, character(id)?, generated),
            Command::DropErrand {} => self.drop_errand(),
            Command::Begin { contest, using, easier } => {
                self.begin(contest, using, *easier, generated)
            }
            Command::Today { .. }
            | Command::Play { .. }
            | Command::Tick { .. }
            | Command::Concede {} => unreachable!("`apply` handles these itself"),
        }
    }

    /// Marks the levels, endings and achievements that the last command brought.
    fn celebrate(&mut self, level_before: u32) {
        let world = Arc::clone(&self.world);
        let level = self.progress.level();
        if level > level_before {
            self.events.extend([Event::Cue(Cue::LevelUp), Event::LevelReached(level)]);
        }
        for ending in world.endings.iter() {
            if self.progress.holds(&ending.requires.0)
                && !self.progress.endings.contains(&ending.id)
            {
                self.progress.endings.push(ending.id.clone());
                let text = self.spoken(&ending.text, None);
                text.iter().for_each(|speech| self.progress.note(speech.clone()));
                let told = Event::Ending { id: ending.id.clone(), text };
                self.events.extend([Event::Cue(Cue::Ending), told]);
            }
        }
        for feat in world.achievements.iter() {
            if !self.progress.achievements.contains(&feat.id) && self.progress.holds(&feat.when) {
                self.progress.achievements.insert(feat.id.clone());
                let title = feat.title.clone();
                self.events.extend([Event::Cue(Cue::Achievement), Event::Achieved { title }]);
            }
        }
    }

    /// The lines whose conditions hold, spoken by `voice` unless they name another.
    fn spoken(&self, lines: &[Line], voice: Option<&str>) -> Vec<Speech> {
        let speech = |line: &Line| {
            let (text, speaker) = match line {
                Line::Plain(text) => (text, voice),
                Line::Marked { when, .. } if !self.progress.allows(when) => return None,
                Line::Marked { text, speaker, .. } => (text, speaker.as_deref().or(voice)),
            };
            let speaker = speaker.filter(|&speaker| speaker != "narrator").map(str::to_owned);
            Some(Speech { speaker, text: text.clone() })
        };
        lines.iter().filter_map(speech).collect()
    }

    fn say(&mut self, lines: &[Line], voice: Option<&str>) {
        self.spoken(lines, voice).into_iter().for_each(|speech| self.utter(speech));
    }

    fn utter(&mut self, speech: Speech) {
        self.progress.note(speech.clone());
        self.events.push(Event::Said(speech));
    }

    fn notice(&mut self, cue: Cue, text: String) {
        self.events.extend([Event::Cue(cue), Event::Notice(text)]);
    }
}
