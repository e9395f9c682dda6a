//! All that is needed to make a case. Making it takes milliseconds, so it can go to another thread.

use std::sync::Arc;

use super::case::{Case, Chapter, Lock, Named, Suspect};
use super::code::Code;
use super::generator::{generate, shuffled};
use super::puzzle::Puzzle;
use super::wording::{Writer, fill};
use crate::Refusal;
use crate::games::Difficulty;
use crate::rng::{Dice, Rng};
use crate::world::World;
use crate::world::cases::{self as format, CasesFile};

/// How often in a hundred a case above easy has a locked room.
const LOCKED: u32 = 40;

/// Someone who may be cast: their position among the world's suspects, and what they say first
/// if they remember the player.
#[derive(Debug, Clone)]
pub(crate) struct Acquaintance {
    pub suspect: usize,
    pub greeting: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Request {
    pub(super) world: Arc<World>,
    pub(super) code: Option<Code>,
    pub(super) difficulty: Difficulty,
    pub(super) seed: u64,
    /// At least as many as the difficulty needs.
    pub(super) pool: Vec<Acquaintance>,
    pub(super) crime: usize,
    pub(super) telling: usize,
    /// The story that the case belongs to, and its chapters so far.
    pub(super) story: Option<(usize, Vec<Chapter>)>,
}

pub(super) fn words_of(world: &World) -> Result<&CasesFile, Refusal> {
    world
        .cases
        .as_ref()
        .ok_or_else(|| Refusal::new("This world has no cases.json, so it has no cases."))
}

/// `count` of `all`, in any order.
fn some_of<'a, T>(all: &'a [T], count: usize, rng: &mut Rng) -> Vec<&'a T> {
    shuffled(rng, all.len()).into_iter().take(count).map(|at| &all[at]).collect()
}

fn named(id: &str, name: &str) -> Named {
    Named { id: id.to_owned(), name: name.to_owned() }
}

impl Request {
    /// The case of a code, which anyone may be in. Seeds in a row go through every crime in turn.
    pub fn for_code(world: Arc<World>, code: Code) -> Result<Self, Refusal> {
        let words = words_of(&world)?;
        let turn = code.seed.wrapping_add(5 * code.difficulty as u64);
        let crimes = words.crimes.len() as u64;
        let crime = (turn % crimes) as usize;
        let telling = (turn / crimes % words.crimes[crime].tellings.len() as u64) as usize;
        let pool =
            (0..words.suspects.len()).map(|suspect| Acquaintance { suspect, greeting: None });
        let (pool, Code { difficulty, seed, .. }) = (pool.collect(), code);
        Ok(Self { world, code: Some(code), difficulty, seed, pool, crime, telling, story: None })
    }

    fn words(&self) -> &CasesFile {
        words_of(&self.world).expect("a request is made only for a world with cases")
    }

    /// The id of its kind of crime, and its title.
    pub(super) fn subject(&self) -> (&str, &str) {
        let crime = &self.words().crimes[self.crime];
        (&crime.id, &crime.tellings[self.telling].title)
    }

    fn suspect(&self, acquaintance: &Acquaintance) -> &format::Suspect {
        &self.words().suspects[acquaintance.suspect]
    }

    pub fn generate(&self) -> Case {
        let mut dice = Dice::new(self.seed);
        let mut roll = |purpose| dice.roll(&format!("{purpose} {}", self.difficulty));
        let (puzzle, night) = generate(self.difficulty, &mut roll("puzzle"));
        // Nothing below looks at the answer until the ending, so no choice of words can betray it.
        let (words, mut rng) = (self.words(), roll("words"));
        let crime = &words.crimes[self.crime];
        let telling = &crime.tellings[self.telling];
        let (cast, telling_trait) = self.cast(&puzzle, &mut rng);
        let mut rooms = some_of(&crime.rooms[1..], puzzle.rooms.len() - 1, &mut rng);
        rooms.insert(puzzle.scene, &crime.rooms[0]);
        let waiting = shuffled(&mut rng, rooms.len());
        let mut writer = Writer {
            words,
            crime,
            cast: cast.iter().map(|each| self.suspect(each)).collect(),
            rooms,
            means: some_of(&crime.means, puzzle.means.len(), &mut rng),
            traits: some_of(&words.traits, puzzle.traits.len(), &mut rng),
            used: Vec::new(),
            rng,
        };
        let suspect = |who: usize| {
            let format::Suspect { id, name, .. } = writer.cast[who];
            let greeting = writer.said_by(who, |voice| &voice.greeting);
            Suspect {
                id: id.clone(),
                name: name.clone(),
                portrait: self.world.characters.find(id).and_then(|it| it.portrait.clone()),
                room: waiting[who],
                greeting: cast[who].greeting.as_deref().unwrap_or(greeting).to_owned(),
                pressed: writer.said_by(who, |voice| &voice.pressed).to_owned(),
                more: writer.said_by(who, |voice| &voice.more).to_owned(),
            }
        };
        let suspects = (0..puzzle.suspects).map(suspect).collect();
        let place = crime.place.as_ref().and_then(|id| self.world.places.find(id));
        let culprit = ("who", &*writer.cast[night.answer.culprit].name);
        let means = ("means", &*writer.means[night.answer.means].name);
        Case {
            code: self.code,
            difficulty: self.difficulty,
            world: self.world.id.clone(),
            crime: crime.id.clone(),
            title: telling.title.clone(),
            opening: telling.opening.clone(),
            place: place.map_or(named(&crime.id, &self.world.title), |it| named(&it.id, &it.name)),
            picture: place.and_then(|place| place.scene.clone()),
            suspects,
            rooms: writer.rooms.iter().map(|&room| room.clone()).collect(),
            hours: words.hours[..puzzle.hours].to_vec(),
            means: writer.means.iter().map(|means| named(&means.id, &means.name)).collect(),
            traits: writer.traits.iter().map(|each| named(&each.id, &each.name)).collect(),
            texts: puzzle.clues.iter().map(|&clue| writer.clue(clue)).collect(),
            nothing: puzzle
                .rooms
                .iter()
                .map(|_| writer.line(&[&words.traces.nothing]).into())
                .collect(),
            lock: self.lock(&puzzle, &mut roll("lock")),
            chapter: self.chapter(&puzzle, &writer, telling_trait),
            deed: fill(&telling.deed, &[culprit, means]),
            motive: fill(writer.line(&[&telling.motives]), &[culprit]),
            confession: writer.said_by(night.answer.culprit, |voice| &voice.confession).into(),
            puzzle,
            night,
        }
    }

    /// Who takes each place in the puzzle, and the trait that marks whoever is behind the story.
    /// They and the decoy both have it, until the last chapter tells them apart.
    fn cast(&self, puzzle: &Puzzle, rng: &mut Rng) -> (Vec<&Acquaintance>, usize) {
        let mut pool = some_of(&self.pool, self.pool.len(), rng);
        let telling_trait = rng.below(puzzle.traits.len());
        let holders = puzzle.traits[telling_trait];
        if let Some((_, chapters @ [first, ..])) =
            self.story.as_ref().map(|(at, all)| (at, &all[..]))
        {
            let is_last = chapters.len() + 1 == CasesFile::CHAPTERS;
            pool.sort_by_key(|each| match &self.suspect(each).id {
                id if *id == first.behind => 0,
                id if is_last && chapters.iter().all(|chapter| chapter.marks(id)) => 3,
                id if *id == first.decoy => 1,
                _ => 2,
            });
        }
        let mut marked: Vec<_> = pool.drain(..holders.len()).collect();
        rng.shuffle(&mut marked);
        // Taken from the back, which brings in those whom the last chapter clears.
        let mut unmarked = pool.split_off(pool.len() - (puzzle.suspects - holders.len()));
        rng.shuffle(&mut unmarked);
        let take = |who| if holders.contains(who) { marked.pop() } else { unmarked.pop() };
        ((0..puzzle.suspects).filter_map(take).collect(), telling_trait)
    }

    fn chapter(&self, puzzle: &Puzzle, writer: &Writer, telling_trait: usize) -> Option<Chapter> {
        let (story, earlier) = self.story.as_ref()?;
        let story = &self.words().stories[*story];
        let holders = |each: usize| -> Vec<Named> {
            let cast = puzzle.traits[each].iter().map(|who| writer.cast[who]);
            cast.map(|suspect| named(&suspect.id, &suspect.name)).collect()
        };
        let (behind, decoy, ending) = match earlier.first() {
            Some(first) => (first.behind.clone(), first.decoy.clone(), first.ending.clone()),
            None => {
                let marked = holders(telling_trait);
                let pair = some_of(&marked, 2, &mut writer.rng.clone());
                (
                    pair[0].id.clone(),
                    pair[1].id.clone(),
                    fill(&story.ending, &[("who", &pair[0].name)]),
                )
            }
        };
        let described = ("trait", &*writer.traits[telling_trait].described);
        Some(Chapter {
            story: story.title.clone(),
            title: self.subject().1.to_owned(),
            text: fill(&story.chapters[earlier.len()], &[described]),
            traits: writer
                .traits
                .iter()
                .zip(0..)
                .map(|(it, at)| (it.name.clone(), holders(at)))
                .collect(),
            telling_trait,
            behind,
            decoy,
            ending,
        })
    }

    fn lock(&self, puzzle: &Puzzle, rng: &mut Rng) -> Option<Lock> {
        let is_locked = self.difficulty > Difficulty::Easy && rng.percent(LOCKED);
        let lock = rng.pick(&self.words().locks).filter(|_| is_locked)?;
        let mut rooms: Vec<_> = puzzle
            .clues
            .iter()
            .filter(|clue| clue.by.is_none())
            .map(|clue| puzzle.room_of_trace(clue.fact))
            .collect();
        // The player begins at the scene, and should not be stopped at the first step.
        rooms.retain(|&room| room != puzzle.scene);
        Some(Lock {
            room: *rng.pick(&rooms)?,
            text: lock.text.clone(),
            game: lock.minigame.game,
            setup: lock.minigame.setup(&self.world.presets),
            seed: rng.next() as u32,
        })
    }
}
