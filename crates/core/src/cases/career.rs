//! The cases of one adventure: the open one, the record so far, and the story that they are telling.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::case::{Chapter, Named};
use super::generator::Level;
use super::investigation::Investigation;
use super::request::{Acquaintance, Request, words_of};
use crate::Refusal;
use crate::games::{Difficulty, Status};
use crate::refusal::require;
use crate::rng::Rng;
use crate::world::World;
use crate::world::cases::CasesFile;

/// Earned by naming whoever is behind a story; a wrong name costs a quarter of it.
const STORY_MERIT: i32 = 40;

/// What the player last did to someone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Dealing {
    Wronged,
    Spared,
    Reported,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Career {
    /// The case in hand. One that is over stays until the player closes it.
    pub current: Option<Investigation>,
    pub merit: u32,
    pub solved: u32,
    /// What the cases of the present story have shown.
    pub chapters: Vec<Chapter>,
    stories: u32,
    /// It rises by one with each case solved well and falls with each lost; two make a difficulty.
    form: u8,
    /// How often each kind of crime has come up.
    crimes: BTreeMap<String, u32>,
    pub(crate) dealings: BTreeMap<String, Dealing>,
}

/// The rank that some merit has earned.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing<'a> {
    pub title: &'a str,
    /// The next rank, and the merit at which it begins.
    pub next: Option<(&'a str, u32)>,
}

impl<'a> Standing<'a> {
    /// `None` if the world has no cases.
    pub fn of(merit: u32, world: &'a World) -> Option<Self> {
        let ranks = &world.cases.as_ref()?.ranks;
        let earned = ranks.iter().filter(|rank| rank.merit <= merit).max_by_key(|rank| rank.merit);
        let next = ranks.iter().filter(|rank| rank.merit > merit).min_by_key(|rank| rank.merit);
        let title = &earned.or(ranks.first())?.title;
        Some(Self { title, next: next.map(|rank| (&*rank.title, rank.merit)) })
    }
}

impl Investigation {
    /// The gold and the experience that it pays, once it is solved. A normal case has 20 merit.
    pub fn fee(&self, world: &World) -> (u32, u32) {
        let (gold, xp) = world.cases.as_ref().map_or((0, 0), |words| (words.gold, words.xp));
        let merit = if self.status() == Status::Won { self.merit().unsigned_abs() } else { 0 };
        (share_of(gold, merit), share_of(xp, merit))
    }
}

/// The part of a world's fee that this much merit earns.
pub(crate) fn share_of(amount: u32, merit: u32) -> u32 {
    amount.saturating_mul(merit).div_ceil(20)
}

impl Career {
    pub(crate) fn is_blank(&self) -> bool {
        *self == Self::default()
    }

    /// The difficulty that suits the record so far.
    pub fn difficulty(&self) -> Difficulty {
        Difficulty::ALL[usize::from(self.form.div_ceil(2)).min(2)]
    }

    /// Whether the story has had its five cases, and only waits for a name.
    pub fn awaits_name(&self) -> bool {
        self.chapters.len() >= CasesFile::CHAPTERS
    }

    /// Everyone whom the story's chapters name.
    pub fn candidates(&self) -> Vec<&Named> {
        let traits = self.chapters.iter().flat_map(|chapter| &chapter.traits);
        let mut all: Vec<_> = traits.flat_map(|(_, holders)| holders).collect();
        all.sort_by_key(|named| &named.name);
        all.dedup();
        all
    }

    /// Whether the story so far needs someone, who then stays in the cast whatever else happens.
    pub(crate) fn needs(&self, id: &str) -> bool {
        self.chapters.first().is_some_and(|first| first.behind == id || first.decoy == id)
    }

    /// The next case, from the people and the crimes (by position) that are open to the player.
    pub(crate) fn request(
        &self,
        world: &Arc<World>,
        difficulty: Difficulty,
        pool: Vec<Acquaintance>,
        mut crimes: Vec<usize>,
        rng: &mut Rng,
    ) -> Result<Request, Refusal> {
        let words = words_of(world)?;
        require(self.current.is_none(), "One case at a time.")?;
        require(!self.awaits_name(), "First name whoever is behind the last five.")?;
        let needed = Level::of(difficulty).suspects;
        let too_few = format!("That takes {needed} suspects, and you know only {}.", pool.len());
        require(pool.len() >= needed, &too_few)?;
        let times = |crime: usize| self.crimes.get(&words.crimes[crime].id).copied().unwrap_or(0);
        rng.shuffle(&mut crimes);
        let crime = crimes.into_iter().min_by_key(|&crime| times(crime));
        let crime =
            crime.ok_or_else(|| Refusal::new("Nothing is amiss anywhere that you can go."))?;
        let story = (self.stories as usize).checked_rem(words.stories.len());
        Ok(Request {
            world: Arc::clone(world),
            code: None,
            difficulty,
            seed: rng.next(),
            pool,
            crime,
            telling: times(crime) as usize % words.crimes[crime].tellings.len(),
            story: story.map(|story| (story, self.chapters.clone())),
        })
    }

    /// Enters the finished case in the record, and returns it.
    pub(crate) fn close(&mut self, spare: bool) -> Result<Investigation, Refusal> {
        let closed = self.current.take_if(|current| current.status() != Status::Playing);
        let closed = closed.ok_or_else(|| Refusal::new("No case is waiting to be closed."))?;
        let (case, is_solved) = (closed.case(), closed.status() == Status::Won);
        let culprit = case.night.answer.culprit;
        for accused in closed.wrong_accusations().filter(|accused| accused.culprit != culprit) {
            self.dealings.insert(case.suspects[accused.culprit].id.clone(), Dealing::Wronged);
        }
        if is_solved {
            let dealing = if spare { Dealing::Spared } else { Dealing::Reported };
            self.dealings.insert(case.suspects[culprit].id.clone(), dealing);
            self.solved = self.solved.saturating_add(1);
        }
        self.form = match closed.points() {
            7.. if case.difficulty >= self.difficulty() => self.form.saturating_add(1).min(4),
            ..4 => self.form.saturating_sub(1),
            _ => self.form,
        };
        let times = self.crimes.entry(case.crime.clone()).or_default();
        *times = times.saturating_add(1);
        self.merit = self.merit.saturating_add_signed(closed.merit());
        self.chapters.extend(case.chapter.clone());
        Ok(closed)
    }

    /// Ends the story. Returns whether the name was right, and the story's last words.
    pub(crate) fn unmask(&mut self, id: &str) -> Result<(bool, String), Refusal> {
        require(self.awaits_name(), "The story has not had its five cases.")?;
        require(
            self.candidates().iter().any(|it| it.id == id),
            "They have no part in this story.",
        )?;
        let first = std::mem::take(&mut self.chapters).swap_remove(0);
        let is_right = first.behind == id;
        self.dealings
            .insert(id.to_owned(), if is_right { Dealing::Reported } else { Dealing::Wronged });
        self.merit =
            self.merit.saturating_add_signed(if is_right { STORY_MERIT } else { -STORY_MERIT / 4 });
        self.stories = self.stories.wrapping_add(1);
        Ok((is_right, first.ending))
    }
}
