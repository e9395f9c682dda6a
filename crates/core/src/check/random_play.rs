//! Bots play a world in any order and with any choices, and idle on the way as people do.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::coverage::Coverage;
use super::walkthrough::Player;
use crate::adventure::{Adventure, Style};
use crate::rng::Rng;
use crate::world::{Character, Facts, Form, Puzzle, World};
use crate::{Command, Contest, Stat, parallel};

/// The seeds whose results are held at once.
const BATCH: u64 = 32;
/// A playing that takes more steps than this for each quest, puzzle and topic is going in circles.
const MOST_STEPS_EACH: usize = 50;

/// What some number of random playings have found.
#[derive(Debug)]
#[non_exhaustive]
pub struct RandomPlay {
    pub coverage: Coverage,
    /// Each seed whose player did not get to the end, and why.
    pub failures: Vec<(u64, String)>,
    /// For each quest, how many players had each amount of gold, and each level, on accepting it.
    purses: BTreeMap<String, [BTreeMap<u32, u64>; 2]>,
}

/// What players had when they accepted a quest.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Purse {
    pub quest: String,
    pub players: u64,
    pub gold: Spread,
    pub level: Spread,
}

#[derive(Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Spread {
    pub least: u32,
    pub median: u32,
    pub most: u32,
}

impl Spread {
    fn of(counts: &BTreeMap<u32, u64>) -> Self {
        let all = || counts.iter().flat_map(|(&value, &times)| (0..times).map(move |_| value));
        let nth = |nth: usize| all().nth(nth).unwrap_or_default();
        let count = all().count();
        Self { least: nth(0), median: nth(count / 2), most: nth(count.saturating_sub(1)) }
    }
}

impl RandomPlay {
    /// Plays once for each of `count` seeds, from `first` on.
    pub fn of(world: &Arc<World>, first: u64, count: u64) -> Self {
        let coverage = Coverage::new(Arc::clone(world));
        let mut all = Self { coverage, failures: Vec::new(), purses: BTreeMap::new() };
        for done in (0..count).step_by(BATCH as usize) {
            let play = |nth: usize| {
                let seed = first.wrapping_add(done + nth as u64);
                let mut player = Player::new(Adventure::new(Arc::clone(world), "Bot", seed), seed);
                player.is_hasty = true;
                let mut idler = Idler { player, rng: Rng::new(seed) };
                let failure = idler.play().err().map(|reason| (seed, reason));
                (idler.player.coverage, idler.player.purses, failure)
            };
            for (coverage, purses, failure) in
                parallel::map(BATCH.min(count - done) as usize, &play)
            {
                all.coverage.add(coverage);
                all.failures.extend(failure);
                for (quest, had) in purses {
                    for (counts, value) in all.purses.entry(quest).or_default().iter_mut().zip(had)
                    {
                        *counts.entry(value).or_default() += 1;
                    }
                }
            }
        }
        all
    }

    /// For each quest that anyone accepted, in the world's order.
    pub fn purses(&self) -> Vec<Purse> {
        let purse = |quest: &String| {
            let [gold, level] = self.purses.get(quest)?;
            let (players, gold, level) = (gold.values().sum(), Spread::of(gold), Spread::of(level));
            Some(Purse { quest: quest.clone(), players, gold, level })
        };
        self.coverage.world().quests.iter().filter_map(|quest| purse(&quest.id)).collect()
    }
}

struct Idler {
    player: Player,
    rng: Rng,
}

impl Idler {
    /// Follows leads at random until none is left, past any ending.
    fn play(&mut self) -> Result<(), String> {
        let start = self.player.adventure().clone();
        let world = Arc::clone(start.world());
        self.player.coverage.hear(start.intro().into_iter().map(|speech| speech.text).collect());
        if let Some(opening) = &world.opening {
            self.player.note_purse(opening);
        }
        self.attempt(Command::Style { style: Style::Guided });
        self.attempt(Command::Today { date: jiff::civil::date(1611, 2, 15) });
        let size = world.quests.len() + world.puzzles.len() + world.dialogues.len() + 1;
        let mut result = Err("the bot is going in circles".to_owned());
        for _ in 0..MOST_STEPS_EACH * size {
            self.idle(&world);
            self.player.leaning = self.rng.below(1 << 16);
            let adventure = self.player.adventure();
            let step = match self.rng.pick(adventure.leads()).cloned() {
                Some(lead) => self.player.follow(&lead).map(|()| true),
                None if adventure.progress().endings.is_empty() => {
                    Err("nothing is left to do, and no ending was reached".into())
                }
                None => Ok(false),
            };
            self.player.forget_recording();
            if step != Ok(true) {
                result = step.map(drop);
                break;
            }
        }
        let end = self.player.adventure().progress().clone();
        self.player.coverage.compare(start.progress(), &end);
        result
    }

    /// What is refused costs a bot what it costs a person: nothing.
    fn attempt(&mut self, command: Command) -> bool {
        self.player.give(command).is_ok()
    }

    fn idle(&mut self, world: &World) {
        let shortcuts = self.player.adventure().shortcuts();
        let shortcut = self
            .rng
            .pick(&shortcuts)
            .map(|it| Command::Shortcut { quest: it.quest.id.clone(), way: it.nth });
        shortcut.map(|command| self.attempt(command));
        if self.rng.percent(50) {
            self.stroll(world);
        }
        for character in world.characters.iter() {
            if self.player.adventure().company().any(|it| it.id == character.id) {
                self.chat(world, character);
            }
        }
        for puzzle in world.puzzles.iter() {
            if self.player.adventure().can_take_up(puzzle).is_ok() {
                self.fumble(puzzle);
            }
        }
        if let Some(&stat) = self.rng.pick(Stat::ALL) {
            self.attempt(Command::Train { stat });
        }
        if self.rng.percent(1) {
            self.gamble(Contest::Daily);
        }
    }

    fn stroll(&mut self, world: &World) {
        let adventure = self.player.adventure();
        let exits: Vec<_> = adventure.exits(adventure.here()).collect();
        let Some(&to) = self.rng.pick(&exits) else { return };
        self.attempt(Command::Go { place: world.places[to].id.clone(), passing: false });
        let choice = self.rng.pick(&self.player.adventure().responses()).map(|response| response.0);
        self.attempt(Command::Respond { choice });
    }

    fn any_clue(&mut self) -> String {
        self.rng.pick(&self.player.adventure().clues()).map_or("", |clue| clue.id).to_owned()
    }

    fn chat(&mut self, world: &World, character: &Character) {
        let whom = || character.id.clone();
        self.attempt(Command::Talk { character: whom() });
        let adventure = self.player.adventure();
        let topics = adventure.topics(&character.id).filter(|topic| topic.options.is_empty());
        let mut wishes: Vec<_> =
            topics.map(|topic| Command::Topic { dialogue: topic.id.clone() }).collect();
        let tasks = adventure.tasks().into_iter();
        wishes.extend(tasks.map(|task| Command::Ask { quest: task.quest.id.clone() }));
        let telling = character
            .reactions
            .iter()
            .flat_map(|it| &it.to)
            .filter(|it| adventure.progress().has(it));
        wishes.extend(telling.map(|clue| Command::Present { item: clue.clone(), to: whom() }));
        wishes.push(Command::Present { item: self.any_clue(), to: whom() });
        if let Some(item) =
            self.rng.pick(&character.sells).filter(|id| !self.player.adventure().progress().has(id))
        {
            wishes.push(Command::Buy { item: item.clone() });
        }
        let carried = self.player.adventure().carried();
        wishes.extend(
            self.rng.pick(&carried).map(|(item, _)| Command::Equip { item: item.id.clone() }),
        );
        for wish in wishes {
            if self.rng.percent(40) {
                self.attempt(wish);
            }
        }
        if let Some(wager) = self.rng.pick(&character.wagers).filter(|_| self.rng.percent(10)) {
            self.gamble(Contest::Wager(wager.id.clone()));
        }
        if self.rng.percent(3) && self.attempt(Command::Errand { character: whom() }) {
            self.run_errand(world, character);
        }
    }

    fn walk_to(&mut self, place: &str) {
        let steps = self.player.adventure().route(place).unwrap_or_default();
        steps.into_iter().for_each(|step| _ = self.attempt(step));
    }

    fn run_errand(&mut self, world: &World, giver: &Character) {
        let adventure = self.player.adventure();
        let (here, place) =
            (&world.places[adventure.here()].id, adventure.errand().map(|it| it.place));
        self.walk_to(&place.unwrap_or_default());
        self.gamble(Contest::Errand);
        self.walk_to(here);
        self.attempt(Command::Talk { character: giver.id.clone() });
        self.attempt(Command::DropErrand {});
    }

    /// Plays once, and now and then gives up.
    fn gamble(&mut self, contest: Contest) {
        if self.attempt(Command::Begin { contest, using: Vec::new(), easier: false }) {
            if self.rng.percent(70) {
                self.player.play_round(self.rng.next()).ok();
            }
            self.attempt(Command::Concede {});
        }
    }

    /// Looks at a part of a puzzle, or tries an answer without thinking.
    fn fumble(&mut self, puzzle: &Puzzle) {
        let id = || puzzle.id.clone();
        self.attempt(Command::TakeUp { puzzle: id() });
        let statement =
            self.rng.pick(puzzle.statements()).map(|it| it.id.clone()).unwrap_or_default();
        let detail = self.rng.pick(puzzle.details()).map(|it| it.id.clone()).unwrap_or_default();
        let command = match puzzle.form() {
            Form::Confrontation(_) if self.rng.percent(50) => {
                Command::Press { puzzle: id(), statement }
            }
            Form::Confrontation(_) => {
                Command::Refute { puzzle: id(), statement, with: self.any_clue() }
            }
            Form::Examination(_) => Command::Examine { puzzle: id(), detail },
            Form::Riddle(_) => {
                Command::Answer { puzzle: id(), text: self.rng.below(1000).to_string() }
            }
            Form::Deduction => return,
        };
        self.attempt(command);
    }
}
