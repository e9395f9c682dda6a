//! Bots play the real game to an ending, and record it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::circuit::{Circuit, NodeId, Thing};
use super::coverage::Coverage;
use super::search::State;
use super::solving;
use crate::adventure::{Adventure, Lead, Marker, Source, Style, Task};
use crate::bots::{Bot, Skill, quick_duel_move};
use crate::games::{Pace, Status};
use crate::replay::Recorder;
use crate::world::{Deed, Dialogue, Facts, World};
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

pub(super) struct Player {
    recorder: Recorder,
    /// In ticks and milliseconds, so that neither is rounded.
    clock: (u64, u64),
    /// The option to take in each decision that the ending depends on.
    plan: BTreeMap<usize, usize>,
    /// The testimony and puzzles that the ending may depend on, and that the Next line may not name.
    wanted: Vec<Thing>,
    /// Varies the other decisions from ending to ending.
    pub leaning: usize,
    /// Whether nobody will watch, so that a duel need not be played well.
    pub is_hasty: bool,
    seed: u64,
    pub coverage: Coverage,
    /// The gold and the level with which each quest was accepted.
    pub purses: Vec<(String, [u32; 2])>,
}

pub(super) fn play(world: &Arc<World>, ending: usize, seed: u64) -> Result<Walkthrough, String> {
    let (circuit, id) = (Circuit::of(world), &world.endings[ending].id);
    let failed = |reason: &str| format!("no walkthrough to the ending {id:?}: {reason}");
    let goal = circuit.node(Thing::Ending(ending));
    let way = |mut state: State| state.way_to(goal).ok().flatten();
    let way = way(State::sure(&circuit)).or_else(|| way(State::lucky(&circuit)));
    let way = way.ok_or_else(|| failed("no way was found"))?;
    let wanted = wanted_for(&circuit, goal, &way);
    let option = |node: usize| match circuit.nodes[node].thing {
        Some(Thing::Option { dialogue, nth }) => Some((dialogue, nth)),
        _ => None,
    };
    let plan = way.into_iter().filter_map(option).collect();
    let player = Player::new(Adventure::new(Arc::clone(world), "Bot", seed), seed);
    let mut player = Player { plan, wanted, leaning: ending, ..player };
    let header = player.recorder.header().line();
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

/// The testimony and loose puzzles behind `goal`, and behind the `if` of each option on the way.
fn wanted_for(circuit: &Circuit, goal: NodeId, way: &[NodeId]) -> Vec<Thing> {
    let (world, mut goals) = (circuit.world, vec![goal]);
    for node in way {
        if let Some(Thing::Option { dialogue, nth }) = circuit.nodes[*node].thing
            && let Some(when) = &world.dialogues[dialogue].options[nth].when
        {
            goals.extend(when.leaves().into_iter().filter_map(|leaf| circuit.leaf(leaf)));
        }
    }
    let cone = circuit.nodes.iter().zip(circuit.cone(&goals));
    let things = cone.filter_map(|(node, within)| node.thing.filter(|_| within));
    let is_loose = |thing: &Thing| match *thing {
        Thing::Puzzle(at) => world.step_for(&world.puzzles[at]).is_none(),
        thing => matches!(thing, Thing::Testimony(_)),
    };
    things.filter(is_loose).collect()
}

/// Plays on from wherever `adventure` stands, a game in progress included, to any ending.
#[cfg(test)]
pub(crate) fn finish(adventure: Adventure, seed: u64) -> Result<Adventure, String> {
    let mut player = Player::new(adventure, seed);
    if player.recorder.play().round().is_some() {
        player.play_round(seed)?;
    }
    while player.adventure().progress().endings.is_empty() {
        player.take_next_step()?;
    }
    Ok(player.adventure().clone())
}

/// What to do for a task that is a puzzle, or that waits for a clue.
fn source_for<'a>(task: &Task, adventure: &'a Adventure) -> Option<Source<'a>> {
    match task.deed {
        Deed::Solve { puzzle } => adventure.way_to_solve(adventure.world().puzzles.find(puzzle)?),
        Deed::Present { item, .. } if !adventure.progress().has(item) => {
            adventure.source_of(&[item])
        }
        _ => None,
    }
}

impl Player {
    pub fn new(adventure: Adventure, seed: u64) -> Self {
        let coverage = Coverage::new(Arc::clone(adventure.world()));
        let (clock, plan, wanted, leaning, purses) = Default::default();
        let recorder = Recorder::new(adventure.into());
        Self { recorder, clock, plan, wanted, leaning, is_hasty: false, seed, coverage, purses }
    }

    pub fn forget_recording(&mut self) {
        self.recorder.take_text();
    }

    pub fn note_purse(&mut self, quest: &str) {
        let progress = self.adventure().progress();
        self.purses.push((quest.to_owned(), [progress.gold, progress.level()]));
    }

    pub fn adventure(&self) -> &Adventure {
        self.recorder.play().adventure().expect("a walkthrough is an adventure")
    }

    pub fn give(&mut self, command: Command) -> Result<(), String> {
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
        self.coverage.witness(self.recorder.play(), &command, &events);
        if let Command::Accept { quest } = &command {
            self.note_purse(quest);
        }
        let said = events.iter().filter(|event| matches!(event, Event::Said(_))).count();
        self.clock.1 += said as u64 * SPEECH_TAKES;
        Ok(())
    }

    fn give_all(&mut self, commands: Vec<Command>) -> Result<(), String> {
        commands.into_iter().try_for_each(|command| self.give(command))
    }

    /// Fetches what could be missed, or else follows the game's own Next line.
    fn take_next_step(&mut self) -> Result<(), String> {
        let adventure = self.adventure();
        if adventure.style() != Style::Guided {
            return self.give(Command::Style { style: Style::Guided });
        }
        if let Some(source) = self.source_of_wanted() {
            return self.give_all(solving::commands_for(source, adventure)?);
        }
        // An ending with nothing to wait for comes with the first command.
        match adventure.leads().first().cloned() {
            Some(lead) => self.follow(&lead),
            None => self.give_first_command(),
        }
    }

    /// Goes where a lead points, and does what it says.
    pub fn follow(&mut self, lead: &Lead) -> Result<(), String> {
        let adventure = self.adventure();
        let world = Arc::clone(adventure.world());
        let quest = lead.quest.as_ref().and_then(|id| world.quests.find(id));
        let mut tasks = quest.into_iter().flat_map(|quest| adventure.tasks_of(quest));
        let task = tasks.find(|task| adventure.task_lead(task).as_ref() == Some(lead));
        let loose = lead.puzzle.as_ref().and_then(|id| world.puzzles.find(id));
        let source = match task {
            Some(task) => source_for(&task, adventure),
            None if lead.marker == Marker::Task => (loose.into_iter().chain(world.puzzles.iter()))
                .find_map(|puzzle| adventure.way_to_solve(puzzle)),
            None => None,
        };
        if let Some(source) = source {
            return self.give_all(solving::commands_for(source, adventure)?);
        }
        self.give_all(
            adventure.route(&world.places[lead.place].id).map_err(|why| why.to_string())?,
        )?;
        match (task, &lead.character) {
            (_, Some(character)) => self.converse(character, lead.marker),
            (Some(task @ Task { deed: Deed::Win { .. }, .. }), _) => {
                self.win(task.contest(), &task.quest.id)
            }
            (Some(_), _) => self.give(Command::Search {}),
            (None, None) => Err(format!("nothing to do for {:?}", lead.text)),
        }
    }

    fn source_of_wanted(&self) -> Option<Source<'_>> {
        let adventure = self.adventure();
        let (world, progress) = (adventure.world(), adventure.progress());
        self.wanted.iter().find_map(|thing| match *thing {
            Thing::Puzzle(at) => adventure.way_to_solve(&world.puzzles[at]),
            Thing::Testimony(at) if !progress.has(&world.testimonies[at].id) => {
                adventure.source_of(&[&world.testimonies[at].id])
            }
            _ => None,
        })
    }

    fn give_first_command(&mut self) -> Result<(), String> {
        match self.clock {
            (0, 0) => self.give(Command::Today { date: jiff::civil::date(1611, 2, 15) }),
            _ => Err("nothing is left to do".into()),
        }
    }

    /// Shows what is asked for, hears every new topic, decides, and accepts what is offered.
    fn converse(&mut self, character: &str, errand: Marker) -> Result<(), String> {
        self.give(Command::Talk { character: character.to_owned() })?;
        let adventure = self.adventure();
        let progress = adventure.progress();
        let shown = adventure.tasks().into_iter().find_map(|task| match task.deed {
            Deed::Present { item, character: to } if to == character && progress.has(item) => {
                Some(Command::Present { item: item.to_owned(), to: to.to_owned() })
            }
            _ => None,
        });
        let mut commands = Vec::from_iter(shown);
        for topic in adventure.topics(character) {
            let (dialogue, is_decision) = (topic.id.clone(), !topic.options.is_empty());
            if is_decision && errand == Marker::Decision {
                let option = self.option_for(topic)?;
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
            // What was just said or decided may have retired a topic, or sent the character away.
            let adventure = self.adventure();
            let is_retired = matches!(&command, Command::Topic { dialogue }
                if !adventure.topics(character).any(|topic| topic.id == *dialogue));
            if !is_retired && adventure.company().any(|one| one.id == character) {
                self.give(command)?;
            }
        }
        Ok(())
    }

    fn option_for(&self, decision: &Dialogue) -> Result<String, String> {
        let adventure = self.adventure();
        let offered: Vec<_> = adventure.options(decision).map(|option| &option.id).collect();
        let planned =
            adventure.world().dialogues.position(&decision.id).and_then(|at| self.plan.get(&at));
        match planned.map(|&nth| &decision.options[nth].id) {
            Some(option) if offered.contains(&option) => Ok(option.clone()),
            Some(option) => Err(format!("the `if` of \"{}.{option}\" did not hold", decision.id)),
            None => Ok(offered[self.leaning % offered.len()].clone()),
        }
    }

    fn win(&mut self, contest: Contest, quest: &str) -> Result<(), String> {
        for attempt in 0..MOST_TRIES {
            let offer = self.adventure().round_offer(&contest).map_err(|why| why.to_string())?;
            let (using, easier) = (Vec::new(), offer.offers_easier);
            self.give(Command::Begin { contest: contest.clone(), using, easier })?;
            if self.play_round(self.seed.wrapping_add(attempt))? == Status::Won {
                return Ok(());
            }
        }
        Err(format!("the bot lost the game of the quest {quest:?} {MOST_TRIES} times"))
    }

    /// Plays the round in progress to its end, and gives it up if that never comes.
    pub fn play_round(&mut self, seed: u64) -> Result<Status, String> {
        let game = self.recorder.play().round().ok_or("no game has begun")?.kind();
        let mut bot = Bot::new(game, Skill::Careful, seed);
        for step in 0..u64::from(Bot::PATIENCE) {
            let round = self.recorder.play().round().ok_or("no game has begun")?;
            if round.status() != Status::Playing {
                return Ok(round.status());
            }
            let quick =
                self.is_hasty.then(|| quick_duel_move(round, seed.wrapping_add(step))).flatten();
            if let Some(action) = quick.or_else(|| bot.choose(round)) {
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
