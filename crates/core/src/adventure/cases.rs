//! Generated cases within the adventure: who and where they may use, and what they pay.

use std::sync::Arc;

use super::Adventure;
use crate::cases::{Acquaintance, Case, Dealing, Investigation, Request, Standing, share_of};
use crate::games::{Difficulty, Status};
use crate::generated::Generated;
use crate::refusal::require;
use crate::rng::Rng;
use crate::world::cases::{CasesFile, Suspect};
use crate::world::{Facts, Reward};
use crate::{Command, Cue, Event, Refusal};

impl Adventure {
    fn case_words(&self) -> Option<&CasesFile> {
        self.world.cases.as_ref().filter(|words| self.progress.allows(&words.when))
    }

    /// Whether there is a case in hand, or the story has come far enough for one.
    pub fn offers_cases(&self) -> bool {
        self.progress.cases.current.is_some() || self.case_words().is_some()
    }

    /// The case that `TakeCase` would begin now, for a front end to generate on another thread.
    pub fn case_request(&self, difficulty: Difficulty) -> Result<Request, Refusal> {
        let words =
            self.case_words().ok_or_else(|| Refusal::new("Nobody has a case for you yet."))?;
        let rng = &mut self.progress.dice.clone().roll("case");
        let known = words.suspects.iter().enumerate().filter(|(_, suspect)| self.knows(suspect));
        let greeted = |(at, suspect)| Acquaintance {
            suspect: at,
            greeting: self.greeting(words, suspect, rng),
        };
        let pool = known.map(greeted).collect();
        let reach = self.find_reach();
        let is_open = |&crime: &usize| {
            let place = words.crimes[crime].place.as_ref();
            place.is_none_or(|id| self.world.places.position(id).is_some_and(|at| reach[at]))
        };
        let crimes = (0..words.crimes.len()).filter(is_open).collect();
        self.progress.cases.request(&self.world, difficulty, pool, crimes, rng)
    }

    /// A character is known once the player has been where they are first found.
    fn knows(&self, suspect: &Suspect) -> bool {
        let is_met = self.world.characters.find(&suspect.id).is_none_or(|character| {
            self.progress.visited.contains(&character.location)
                && self.progress.passes(&character.requires)
        });
        is_met && self.progress.allows(&suspect.when) || self.progress.cases.needs(&suspect.id)
    }

    /// What they remember of the player: an earlier case, or else half the time a decision.
    fn greeting(&self, words: &CasesFile, suspect: &Suspect, rng: &mut Rng) -> Option<String> {
        let lines: Vec<&String> = match self.progress.cases.dealings.get(&suspect.id) {
            Some(dealing) => {
                let lists = [&suspect.voice, &words.voice].map(|voice| match dealing {
                    Dealing::Wronged => &voice.wronged,
                    Dealing::Spared => &voice.spared,
                    Dealing::Reported => &voice.reported,
                });
                lists.into_iter().find(|lines| !lines.is_empty())?.iter().collect()
            }
            None if rng.percent(50) => return None,
            None => {
                let recalled = suspect.memories.iter().filter(|it| self.progress.holds(&it.when));
                recalled.map(|memory| &memory.text).collect()
            }
        };
        rng.pick(&lines).map(|&line| line.clone())
    }

    /// Does a command that is meant for a case; `None` for any other.
    pub(super) fn apply_to_case(
        &mut self,
        command: &Command,
        generated: &mut Generated,
    ) -> Option<Result<(), Refusal>> {
        let current = self.progress.cases.current.as_mut();
        let result = match command {
            _ if self.progress.current.is_some() => return None,
            Command::TakeCase { difficulty, case } => {
                self.take_case(*difficulty, case.as_deref(), generated)
            }
            Command::CloseCase { spare } => self.close_case(*spare),
            Command::Unmask { suspect } => self.unmask(suspect),
            Command::Case { .. } => (current.ok_or_else(|| Refusal::new("You have no case.")))
                .and_then(|current| command.investigate(current, generated))
                .map(|events| self.events = events),
            Command::Play { .. } | Command::Tick { .. } | Command::Concede {} => {
                let current = current.filter(|current| current.round().is_some())?;
                command.investigate(current, generated).map(|events| self.events = events)
            }
            _ => return None,
        };
        Some(result.map(|()| self.finished = None))
    }

    /// Anything else that the player does is walking away from a case's lock.
    pub(super) fn leave_case_round(&mut self) {
        if let Some(current) = &mut self.progress.cases.current {
            current.leave_round();
        }
    }

    fn take_case(
        &mut self,
        difficulty: Option<Difficulty>,
        ready: Option<&Case>,
        generated: &mut Generated,
    ) -> Result<(), Refusal> {
        let asked = ready.map(|case| case.difficulty).or(difficulty);
        let request = self.case_request(asked.unwrap_or(self.progress.cases.difficulty()))?;
        let case = match ready {
            Some(case) => case.clone(),
            None => generated.next_or(|| Ok(request.generate()), |_| true)?,
        };
        require(case.is_sound(), "That case is damaged.")?;
        self.progress.dice.roll("case");
        self.notice(Cue::QuestAccepted, format!("Case: {}", case.title));
        self.progress.cases.current = Some(Investigation::new(case));
        Ok(())
    }

    /// Sparing the culprit forgoes half the gold, and earns half as much experience again.
    fn close_case(&mut self, spare: bool) -> Result<(), Refusal> {
        let merit = self.progress.cases.merit;
        let closed = self.progress.cases.close(spare)?;
        self.notice(Cue::QuestDone, format!("Closed: {}", closed.case().title));
        if closed.status() == Status::Won {
            let earned = closed.merit().unsigned_abs();
            self.pay_for_case(if spare { [earned / 2, earned * 3 / 2] } else { [earned; 2] });
        }
        self.announce_rank(merit);
        Ok(())
    }

    fn unmask(&mut self, suspect: &str) -> Result<(), Refusal> {
        let merit = self.progress.cases.merit;
        let (is_right, ending) = self.progress.cases.unmask(suspect)?;
        self.events.push(Event::Cue(if is_right { Cue::FineWin } else { Cue::Loss }));
        let verdict = if is_right {
            "You have named the right one."
        } else {
            "You have named the wrong one."
        };
        self.narrate(format!("{verdict} {ending}"));
        if is_right {
            self.pay_for_case([self.progress.cases.merit - merit; 2]);
        }
        self.announce_rank(merit);
        Ok(())
    }

    /// Pays gold and experience in proportion to these merits, of which a normal case has 20.
    fn pay_for_case(&mut self, [for_gold, for_xp]: [u32; 2]) {
        let (gold, xp) = self.world.cases.as_ref().map_or((0, 0), |words| (words.gold, words.xp));
        self.pay(&Reward {
            gold: share_of(gold, for_gold),
            xp: share_of(xp, for_xp),
            items: Vec::new(),
        });
    }

    fn announce_rank(&mut self, merit_before: u32) {
        let world = Arc::clone(&self.world);
        let [before, now] =
            [merit_before, self.progress.cases.merit].map(|it| Standing::of(it, &world));
        if let Some(now) = now.filter(|now| before.is_some_and(|before| before.title != now.title))
        {
            self.notice(Cue::Achievement, format!("Rank: {}", now.title));
        }
    }
}
