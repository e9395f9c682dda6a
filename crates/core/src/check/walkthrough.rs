//! Bots play the real game to an ending, and record it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::circuit::{Circuit, Thing};
use super::search::State;
use crate::adventure::{Adventure, Marker};
use crate::bots::{Bot, Skill};
use crate::games::{GameKind, Pace, Status};
use crate::replay::Recorder;
use crate::world::{Deed, Facts, World};
use crate::{Command, Contest, Event, TICKS_PER_SECOND, text_file};

/// How often a bot may play one game before the walkthrough fails.
const MOST_TRIES: u64 = 20;
/// The pace of the recording, in milliseconds.
const MOVE_TAKES: u64 = 300;
const SPEECH_TAKES: u64 = 1500;

/// A recording of a way to one ending.
#[derive(Debug)]
#[non_exhaustive]
pub struct Walkthrough {
    pub ending: String,
    /// Made from the ending's id, and safe as a file name.
    pub file_name: String,
    pub recording: String,
}

struct Player {
    recorder: Recorder,
    /// In ticks and milliseconds, so that neither is rounded.
    clock: (u64, u64),
    /// The option to take in each decision that the ending depends on.
    plan: BTreeMap<usize, usize>,
    /// Varies the other decisions from ending to ending.
    leaning: usize,
    seed: u64,
}

pub(super) fn play(world: &Arc<World>, ending: usize, seed: u64) -> Result<Walkthrough, String> {
    let (circuit, id) = (Circuit::of(world), &world.endings[ending].id);
    let failed = |reason: &str| format!("no walkthrough to the ending {id:?}: {reason}");
    let way = State::new(&circuit).way_to(circuit.node(Thing::Ending(ending))).ok().flatten();
    let option = |node: usize| match circuit.nodes[node].thing {
        Some(Thing::Option { dialogue, nth }) => Some((dialogue, nth)),
        _ => None,
    };
    let plan =
        way.ok_or_else(|| failed("no way was found"))?.into_iter().filter_map(option).collect();
    let recorder = Recorder::new(Adventure::new(Arc::clone(world), "Bot", seed).into());
    let header = recorder.header().line();
    let mut player = Player { recorder, clock: (0, 0), plan, leaning: ending, seed };
    while !player.adventure().progress().endings.contains(id) {
        player.take_next_step().map_err(|reason| failed(&reason))?;
    }
    let endings = serde_json::json!({"expect": {"endings": player.adventure().progress().endings}});
    let stem = text_file::file_stem(id);
    // An id that had to be changed could now be the same as another.
    let plain = stem == *id && !id.contains(char::is_uppercase);
    Ok(Walkthrough {
        ending: id.clone(),
        file_name: if plain { format!("{stem}.jsonl") } else { format!("{stem}.{ending}.jsonl") },
        recording: format!("{header}{}{endings}\n", player.recorder.finish()),
    })
}

/// Plays on from wherever `adventure` stands, a game in progress included, to any ending.
#[cfg(test)]
pub(crate) fn finish(adventure: Adventure, seed: u64) -> Result<Adventure, String> {
    let recorder = Recorder::new(adventure.into());
    let mut player = Player { recorder, clock: (0, 0), plan: BTreeMap::new(), leaning: 0, seed };
    if let Some(game) = player.recorder.play().round().map(|round| round.kind()) {
        player.play_round(game, seed)?;
    }
    while player.adventure().progress().endings.is_empty() {
        player.take_next_step()?;
    }
    Ok(player.adventure().clone())
}

impl Player {
    fn adventure(&self) -> &Adventure {
        self.recorder.play().adventure().expect("a walkthrough is an adventure")
    }

    fn give(&mut self, command: Command) -> Result<(), String> {
        let in_real_time = self.adventure().contest().is_some()
            && self
                .recorder
                .play()
                .round()
                .is_some_and(|round| round.kind().pace() == Pace::RealTime);
        match command {
            Command::Tick { count } => self.clock.0 += u64::from(count),
            _ if in_real_time => {}
            _ => self.clock.1 += MOVE_TAKES,
        }
        let at = self.clock.0 * 1000 / u64::from(TICKS_PER_SECOND) + self.clock.1;
        let events = self.recorder.apply(&command, at).map_err(|refusal| refusal.to_string())?;
        let said = events.iter().filter(|event| matches!(event, Event::Said(_))).count();
        self.clock.1 += said as u64 * SPEECH_TAKES;
        Ok(())
    }

    /// Follows the game's own Next line.
    fn take_next_step(&mut self) -> Result<(), String> {
        let adventure = self.adventure().clone();
        let (world, leads) = (adventure.world(), adventure.leads());
        // An ending with nothing to wait for comes with the first command.
        let Some(lead) = leads.first() else { return self.give_first_command() };
        let route = adventure.route(&world.places[lead.place].id).map_err(|why| why.to_string())?;
        route.into_iter().try_for_each(|step| self.give(step))?;
        let Some(character) = &lead.character else {
            let here = &world.places[lead.place].id;
            let tasks = adventure
                .tasks()
                .into_iter()
                .filter(|task| lead.quest.as_ref() == Some(&task.quest.id));
            for task in tasks {
                match task.deed {
                    Deed::Win { place, .. } if place == here => {
                        return self.win(task.contest(), &task.quest.id);
                    }
                    Deed::Search { place } if place == here => {
                        return self.give(Command::Search {});
                    }
                    _ => {}
                }
            }
            return Err(format!("nothing to do for {:?}", lead.text));
        };
        self.give(Command::Talk { character: character.to_owned() })?;
        self.converse(character, lead.marker)
    }

    fn give_first_command(&mut self) -> Result<(), String> {
        match self.clock {
            (0, 0) => self.give(Command::Today { date: jiff::civil::date(1611, 2, 15) }),
            _ => Err("nothing is left to do".into()),
        }
    }

    /// Shows what is asked for, hears every new topic, decides, and accepts what is offered.
    fn converse(&mut self, character: &str, errand: Marker) -> Result<(), String> {
        let adventure = self.adventure().clone();
        let (world, progress) = (adventure.world(), adventure.progress());
        let mut commands = Vec::new();
        let shown = adventure.tasks().into_iter().find_map(|task| match task.deed {
            Deed::Present { item, character: to } if to == character && progress.has(item) => {
                Some(Command::Present { item: item.to_owned(), to: to.to_owned() })
            }
            _ => None,
        });
        commands.extend(shown);
        for topic in adventure.topics(character) {
            let (dialogue, is_decision) = (topic.id.clone(), !topic.options.is_empty());
            if is_decision && errand == Marker::Decision {
                let planned = world.dialogues.position(&dialogue).and_then(|at| self.plan.get(&at));
                let option = topic.options
                    [planned.map_or(self.leaning % topic.options.len(), |&n| n)]
                .id
                .clone();
                commands.extend([
                    Command::Topic { dialogue: dialogue.clone() },
                    Command::Choose { dialogue, option },
                ]);
            } else if !is_decision && !progress.topics.contains(&dialogue) {
                commands.push(Command::Topic { dialogue });
            }
        }
        for quest in adventure.offers(character).map(|quest| &quest.id) {
            commands.extend([
                Command::Ask { quest: quest.clone() },
                Command::Accept { quest: quest.clone() },
            ]);
        }
        for command in commands {
            // What was just shown or decided may have retired a topic.
            let is_retired = matches!(&command, Command::Topic { dialogue }
                if !self.adventure().topics(character).any(|topic| topic.id == *dialogue));
            if !is_retired {
                self.give(command)?;
            }
        }
        Ok(())
    }

    fn win(&mut self, contest: Contest, quest: &str) -> Result<(), String> {
        for attempt in 0..MOST_TRIES {
            let offer = self.adventure().round_offer(&contest).map_err(|why| why.to_string())?;
            let (using, easier) = (Vec::new(), offer.offers_easier);
            self.give(Command::Begin { contest: contest.clone(), using, easier })?;
            if self.play_round(offer.game, self.seed.wrapping_add(attempt))? == Status::Won {
                return Ok(());
            }
        }
        Err(format!("the bot lost the game of the quest {quest:?} {MOST_TRIES} times"))
    }

    /// Plays the round in progress to its end, and gives it up if that never comes.
    fn play_round(&mut self, game: GameKind, seed: u64) -> Result<Status, String> {
        let mut bot = Bot::new(game, Skill::Careful, seed);
        for _ in 0..Bot::PATIENCE {
            let round = self.recorder.play().round().ok_or("no game has begun")?;
            if round.status() != Status::Playing {
                return Ok(round.status());
            }
            if let Some(action) = bot.choose(round) {
                // A refused move costs a bot what it costs a person: nothing.
                self.give(Command::Play { action }).ok();
            }
            if game.pace() == Pace::RealTime && self.adventure().contest().is_some() {
                self.give(Command::Tick { count: 1 })?;
            }
        }
        self.give(Command::Concede {}).map(|()| Status::Lost)
    }
}
