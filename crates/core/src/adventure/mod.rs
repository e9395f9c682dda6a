//! The adventure: one player's progress through one world.

mod casebook;
mod cases;
mod confrontations;
mod deals;
mod deductions;
mod errands;
mod guide;
mod hints;
mod implied;
mod inventory;
mod navigation;
mod progress;
mod puzzles;
mod quests;
mod reconcile;
mod revision;
mod rounds;
mod shortcuts;
mod showing;
mod sources;
mod talk;
mod trial;

use std::sync::Arc;

pub use casebook::{Cell, Clue, ClueKind};
pub use deals::{Deal, Goods};
pub use deductions::{Gap, Sentence};
use errands::Errand;
pub use errands::ErrandView;
pub use guide::{Lead, Marker};
pub use progress::{Progress, QuestStatus};
pub use quests::Task;
pub(crate) use revision::Revision;
use rounds::CurrentRound;
pub use rounds::RoundOffer;
pub(crate) use sources::Source;

pub use crate::command::{Speech, Style, Verdict};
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
    /// Found when first asked for, and forgotten by each command. Only hints read it.
    outlook: guide::Outlook,
}

/// Looks up an id from a command.
fn known<'a, T>(listing: &'a Listing<T>, kind: &str, id: &str) -> Result<&'a T, Refusal> {
    listing.find(id).ok_or_else(|| Refusal::new(format!("There is no {kind} {id:?}.")))
}

impl Adventure {
    /// A new player, at the start.
    pub fn new(world: Arc<World>, player: &str, seed: u64) -> Self {
        Self::new_under(Revision::LATEST, world, player, seed)
    }

    pub(crate) fn new_under(
        revision: Revision,
        world: Arc<World>,
        player: &str,
        seed: u64,
    ) -> Self {
        let mut progress = Progress::new(player, world.root_id(), &world.start, seed);
        progress.add_on = world.add_on_id().map(str::to_owned);
        progress.revision = revision;
        if !world.puzzles.is_empty() {
            progress.casebook.style = Style::Detective;
        }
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
        let (events, outlook) = Default::default();
        let mut adventure = Self { world, progress, finished: None, events, outlook };
        adventure.take_stock();
        adventure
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

    /// The endings that were reached and not yet shown, each with its epilogue.
    pub fn untold_endings(&self) -> Vec<(&str, Vec<Speech>)> {
        let endings = self.progress.untold.iter().filter_map(|id| self.world.endings.find(id));
        endings.map(|ending| (ending.id.as_str(), self.spoken(&ending.text, None))).collect()
    }

    pub(crate) fn apply(
        &mut self,
        command: &Command,
        generated: &mut Generated,
    ) -> Result<Vec<Event>, Refusal> {
        let (level, was_playing) = (self.progress.level(), self.progress.current.is_some());
        let for_round =
            matches!(command, Command::Play { .. } | Command::Tick { .. } | Command::Concede {});
        if let Command::Today { date } = command {
            self.progress.today = Some(*date);
        } else if let Command::EndingShown { ending } = command {
            self.progress.untold.retain(|untold| untold != ending);
        } else if let Command::Deal(deal) = command {
            self.deal(deal)?;
        } else if let Some(result) = self.apply_to_case(command, generated) {
            result?;
        } else if was_playing || for_round {
            self.drive_round(command, generated)?;
        } else {
            self.act(&Arc::clone(&self.world), command, generated)?;
            self.finished = None;
            self.leave_case_round();
            // Doing anything else is walking on, so an event is never in the way.
            self.progress.travel.pending &= matches!(command, Command::Go { .. });
        }
        self.outlook = guide::Outlook::default();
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
        let puzzle = |id| known(&world.puzzles, "puzzle", id);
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
            Command::Present { item: id, to } => self.present(world, id, character(to)?),
            Command::Shortcut { quest: id, way } => self.take_shortcut(quest(id)?, *way),
            Command::TakeUp { puzzle: id } => self.take_up(puzzle(id)?),
            Command::Draft { puzzle: id, words } => self.draft(puzzle(id)?, words),
            Command::Deduce { puzzle: id, words } => self.deduce(world, puzzle(id)?, words),
            Command::Press { puzzle: id, statement } => self.press(puzzle(id)?, statement),
            Command::Refute { puzzle: id, statement, with } => {
                self.refute(world, puzzle(id)?, statement, with)
            }
            Command::Examine { puzzle: id, detail } => self.examine(world, puzzle(id)?, detail),
            Command::Answer { puzzle: id, text } => self.answer(world, puzzle(id)?, text),
            Command::Hint { puzzle: id } => {
                self.hint(world, id.as_deref().map(puzzle).transpose()?)
            }
            Command::Mark { suspect, test, verdict } => self.mark(suspect, test, *verdict),
            Command::Pin { suspect, test, clue } => self.pin(suspect, test, clue),
            Command::Style { style } => {
                self.progress.casebook.style = *style;
                Ok(())
            }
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
            Command::Partner { .. } | Command::Divide { .. } => {
                Err(Refusal::new("Only a party's case has partners."))
            }
            Command::Today { .. }
            | Command::Deal(_)
            | Command::EndingShown { .. }
            | Command::Case { .. }
            | Command::TakeCase { .. }
            | Command::CloseCase { .. }
            | Command::Unmask { .. }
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
                self.progress.untold.push(ending.id.clone());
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
            Some(Speech { speaker, text: self.personalised(text) })
        };
        lines.iter().filter_map(speech).collect()
    }

    /// An author's text, with `{player}` filled in.
    pub fn personalised(&self, text: &str) -> String {
        text.replace("{player}", &self.progress.player)
    }

    /// Says lines, and keeps those that are testimony. Every `if` is judged before any is said.
    fn say(&mut self, lines: &[Line], voice: Option<&str>) {
        let speech = |line| Some((line, self.spoken(std::slice::from_ref(line), voice).pop()?));
        for (line, speech) in lines.iter().filter_map(speech).collect::<Vec<_>>() {
            self.utter(speech);
            if let Line::Marked { testimony: Some(mark), .. } = line {
                self.keep_testimony(&mark.id);
            }
        }
    }

    /// Narrates `otherwise` if the author wrote no lines.
    fn say_or(&mut self, lines: &[Line], voice: Option<&str>, otherwise: String) {
        if lines.is_empty() {
            self.narrate(otherwise);
        }
        self.say(lines, voice);
    }

    fn utter(&mut self, speech: Speech) {
        self.progress.note(speech.clone());
        self.events.push(Event::Said(speech));
    }

    fn notice(&mut self, cue: Cue, text: String) {
        self.events.extend([Event::Cue(cue), Event::Notice(text)]);
    }
}
