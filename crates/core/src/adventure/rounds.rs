//! Minigames within the adventure: what is at stake, and what a result brings.

use std::sync::Arc;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{Adventure, Speech, Task};
use crate::fingerprint::Fingerprint;
use crate::games::{GameKind, Round, Setup, Status};
use crate::generated::Generated;
use crate::refusal::require;
use crate::rng::Rng;
use crate::world::{Deed, Dress, Facts, Minigame, Reward, Step, World};
use crate::{Buffs, Command, Contest, Cue, Refusal};

const LOSSES_BEFORE_EASIER: u32 = 2;

/// A minigame in progress, stored whole.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct CurrentRound {
    #[serde(rename = "for")]
    contest: Contest,
    easier: bool,
    /// The date on which it began, which a daily challenge counts for.
    date: Option<Date>,
    pub round: Round,
}

/// A minigame that can be begun here and now.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct RoundOffer {
    pub title: String,
    /// The story's words before it.
    pub prompt: Vec<Speech>,
    pub game: GameKind,
    pub setup: Setup,
    /// Gold that is won or lost.
    pub stake: u32,
    /// What a fine win adds, unless it is the easier try.
    pub bonus: Option<Reward>,
    pub offers_easier: bool,
    /// False where everyone plays on the same terms.
    pub takes_buffs: bool,
    /// How the quest wants its game to look.
    pub dress: Dress,
}

fn daily_rng(date: Date) -> Rng {
    Rng::new(Fingerprint::new().text("daily").text(&date.to_string()).value())
}

impl Adventure {
    pub(crate) fn round(&self) -> Option<&Round> {
        self.progress.current.as_ref().map(|current| &current.round).or(self.finished.as_ref())
    }

    /// What the minigame in progress is played for.
    pub fn contest(&self) -> Option<&Contest> {
        self.progress.current.as_ref().map(|current| &current.contest)
    }

    /// The task of a quest that a contest here would do.
    fn task_for<'a>(
        &self,
        world: &'a World,
        contest: &Contest,
    ) -> Option<(Task<'a>, &'a Minigame)> {
        let quest = world.quests.find(contest.quest()?)?;
        let named =
            |task: &Task| matches!(contest, Contest::Quest(_)) || task.contest() == *contest;
        self.tasks_of(quest).filter(named).find_map(|task| match task.deed {
            Deed::Win { place, minigame } if place == self.progress.location => {
                Some((task, minigame))
            }
            _ => None,
        })
    }

    #[deprecated(note = "renamed to `round_offer`")]
    pub fn challenge(&self, contest: &Contest) -> Result<RoundOffer, Refusal> {
        self.round_offer(contest)
    }

    /// The terms of a contest, or why it cannot be played here.
    pub fn round_offer(&self, contest: &Contest) -> Result<RoundOffer, Refusal> {
        let world = &*self.world;
        let plain = |title: &str, prompt, minigame: &Minigame| RoundOffer {
            title: title.to_owned(),
            prompt,
            game: minigame.game,
            setup: minigame.setup(&world.presets),
            stake: 0,
            bonus: None,
            offers_easier: false,
            takes_buffs: true,
            dress: Dress::default(),
        };
        let unavailable = || Refusal::new("There is no such game to play here.");
        match contest {
            Contest::Quest(id) | Contest::Alternative(id, _) => {
                let (task, minigame) = self.task_for(world, contest).ok_or_else(unavailable)?;
                let losses = self.progress.setbacks.get(id).copied().unwrap_or(0);
                let has_game = |step: &&Step| step.ways().any(|(way, _)| way.minigame.is_some());
                let games = task.quest.steps.iter().filter(has_game).count() as u32;
                Ok(RoundOffer {
                    bonus: Some(self.progress.revision.fine_bonus(&task.quest.reward, games)),
                    dress: task.way.dress.clone().unwrap_or_default(),
                    offers_easier: losses >= LOSSES_BEFORE_EASIER,
                    ..plain(&task.quest.title, self.prompt_of(&task), minigame)
                })
            }
            Contest::Wager(id) => {
                let wager = world.wager(id).filter(|(_, wager)| self.progress.allows(&wager.when));
                let (host, wager) = wager.ok_or_else(unavailable)?;
                self.require_here(&host.id)?;
                let offer = self.spoken(&wager.offer, Some(&host.id));
                Ok(RoundOffer { stake: wager.stake, ..plain(&wager.title, offer, &wager.minigame) })
            }
            Contest::Errand => {
                let here = |errand: &super::ErrandView| {
                    !errand.won && errand.place == self.progress.location
                };
                let errand = self.errand().filter(here).ok_or_else(unavailable)?;
                Ok(RoundOffer {
                    setup: errand.template.minigame.setup_at(errand.difficulty, &world.presets),
                    bonus: Some(self.progress.revision.fine_bonus(&errand.reward, 1)),
                    ..plain(&errand.title, Vec::new(), &errand.template.minigame)
                })
            }
            Contest::Daily => {
                let daily = world.daily.as_ref().filter(|daily| self.progress.allows(&daily.when));
                let (daily, today) = daily.zip(self.progress.today).ok_or_else(unavailable)?;
                require(!self.progress.dailies.contains(&today), "Today's challenge is won.")?;
                let game = GameKind::DAILY[daily_rng(today).below(GameKind::DAILY.len())];
                let lines = self.spoken(&daily.lines, None);
                Ok(RoundOffer {
                    takes_buffs: false,
                    ..plain(&daily.title, lines, &Minigame::preset(game))
                })
            }
        }
    }

    pub(super) fn begin(
        &mut self,
        contest: &Contest,
        using: &[String],
        easier: bool,
        generated: &mut Generated,
    ) -> Result<(), Refusal> {
        let offer = self.round_offer(contest)?;
        require(!easier || offer.offers_easier, "An easier try comes after two losses.")?;
        require(using.is_empty() || offer.takes_buffs, "This one is played without items.")?;
        self.require_gold(offer.stake)?;
        for (nth, id) in using.iter().enumerate() {
            let item = super::known(&self.world.items, "item", id)?;
            self.require_item(item)?;
            require(item.consumable && !using[..nth].contains(id), "That cannot be used up here.")?;
        }
        let buffs = if offer.takes_buffs { self.buffs(using) } else { Buffs::default() };
        let mut dice = self.progress.dice.clone();
        let (game, seed) = match self.progress.today.filter(|_| *contest == Contest::Daily) {
            // Recorded, so that a new game in the list does not change an old day's.
            Some(today) => {
                (generated.next_or(|| Ok(offer.game), |_| true)?, daily_rng(today).next())
            }
            None => (offer.game, dice.roll("round").next()),
        };
        let round = Round::begin(game, &offer.setup, &buffs, easier, seed, generated)?;
        self.progress.dice = dice;
        self.progress.gold -= offer.stake;
        using.iter().for_each(|id| self.part_with(id));
        offer.prompt.into_iter().for_each(|speech| self.progress.note(speech));
        let date = self.progress.today;
        self.progress.current =
            Some(CurrentRound { contest: contest.clone(), easier, date, round });
        Ok(())
    }

    pub(super) fn drive_round(
        &mut self,
        command: &Command,
        generated: &mut Generated,
    ) -> Result<(), Refusal> {
        let round = self.progress.current.as_mut().map(|current| &mut current.round);
        let round = round.or(self.finished.as_mut());
        let round = round.ok_or_else(|| Refusal::new("No game has begun."))?;
        self.events = command.drive(round, generated)?;
        self.settle_if_over();
        Ok(())
    }

    pub(super) fn settle_if_over(&mut self) {
        if let Some(current) =
            self.progress.current.take_if(|current| current.round.status() != Status::Playing)
        {
            self.settle(&Arc::clone(&self.world), &current);
            self.finished = Some(current.round);
        }
    }

    fn settle(&mut self, world: &World, current: &CurrentRound) {
        let won = current.round.status() == Status::Won;
        let fine = current.round.is_fine() && !current.easier;
        let bonus = self.round_offer(&current.contest).ok().and_then(|offer| offer.bonus);
        for (tally, _) in [("wins", won), ("losses", !won), ("fine", fine)].iter().filter(|t| t.1) {
            self.progress.count(tally);
            self.progress.count(&format!("{tally}.{}", current.round.kind()));
        }
        match &current.contest {
            Contest::Quest(quest) | Contest::Alternative(quest, _) => {
                let task = self.task_for(world, &current.contest).map(|(task, _)| task);
                match task.or_else(|| self.later_game(world.quests.find(quest)?)).filter(|_| won) {
                    Some(task) => self.finish_step(&task),
                    None => {
                        let losses = self.progress.setbacks.entry(quest.clone()).or_default();
                        *losses = losses.saturating_add(1);
                    }
                }
            }
            Contest::Wager(id) => self.settle_wager(world, id, won),
            Contest::Errand => {
                if let Some(errand) = &mut self.progress.errand {
                    errand.won = won;
                }
            }
            Contest::Daily if won => {
                self.progress.dailies.extend(current.date);
                if let Some(daily) = &world.daily {
                    self.pay(&daily.reward);
                }
                self.notice(Cue::Right, format!("Daily streak: {}", self.progress.streak()));
            }
            Contest::Daily => {}
        }
        if let Some(bonus) = bonus.filter(|_| fine) {
            self.progress.gold = self.progress.gold.saturating_add(bonus.gold);
            self.progress.xp = self.progress.xp.saturating_add(bonus.xp);
            self.notice(Cue::Coin, format!("Bonus: {}", self.describe(&bonus)));
        }
    }

    /// The stake was put down when the game began, so quitting cannot save it.
    fn settle_wager(&mut self, world: &World, id: &str, won: bool) {
        let Some((host, wager)) = world.wager(id) else { return };
        self.say(if won { &wager.won } else { &wager.lost }, Some(&host.id));
        if won {
            self.progress.count("wagers");
            self.progress.gold = self.progress.gold.saturating_add(wager.stake.saturating_mul(2));
        }
        self.notice(
            Cue::Coin,
            format!("{} {} gold", if won { "Won" } else { "Lost" }, wager.stake),
        );
    }
}
