//! What changes a purse from outside the story: a trade, a stake, or pay for shared work.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Adventure, Progress};
use crate::refusal::require;
use crate::world::{Facts, World};
use crate::{Cue, Refusal};

/// Gold, and how many of each item.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Goods {
    pub gold: u32,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub items: BTreeMap<String, u32>,
}

/// One entry of a player's dealings with others.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Deal {
    /// A save keeps the number of its latest, so that none is made twice.
    pub number: u64,
    /// What it was, such as "Traded with Ann".
    pub title: String,
    pub gain: Goods,
    pub loss: Goods,
    pub xp: u32,
}

impl Goods {
    pub fn of_gold(gold: u32) -> Self {
        Self { gold, items: BTreeMap::new() }
    }

    pub fn count(&self, item: &str) -> u32 {
        self.items.get(item).copied().unwrap_or(0)
    }

    pub fn covers(&self, other: &Goods) -> bool {
        self.gold >= other.gold && other.items.iter().all(|(id, &count)| self.count(id) >= count)
    }

    /// "5 gold, Hare's foot x2"; empty for nothing.
    pub fn describe(&self, world: &World) -> String {
        let gold = (self.gold > 0).then(|| format!("{} gold", self.gold));
        let items = self.items.iter().map(|(id, count)| match count {
            1 => world.item_name(id).to_owned(),
            _ => format!("{} x{count}", world.item_name(id)),
        });
        gold.into_iter().chain(items).collect::<Vec<_>>().join(", ")
    }
}

impl Deal {
    pub fn new(title: impl Into<String>, gain: Goods, loss: Goods) -> Self {
        Self { title: title.into(), gain, loss, ..Self::default() }
    }

    /// "Traded with Ann: gained 5 gold; gave Hare's foot".
    pub fn describe(&self, world: &World) -> String {
        let xp = (self.xp > 0).then(|| format!("{} xp", self.xp));
        let gained = [self.gain.describe(world)].into_iter().chain(xp).filter(|it| !it.is_empty());
        let parts = [
            ("gained", gained.collect::<Vec<_>>().join(", ")),
            ("gave", self.loss.describe(world)),
        ];
        let parts = parts.iter().filter(|(_, what)| !what.is_empty());
        let parts: Vec<_> = parts.map(|(verb, what)| format!("{verb} {what}")).collect();
        if parts.is_empty() {
            self.title.clone()
        } else {
            format!("{}: {}", self.title, parts.join("; "))
        }
    }
}

fn is_ordinary(item: &str, world: &World) -> bool {
    world.items.find(item).is_some() && !world.keepsakes.contains(item)
}

impl Progress {
    /// What can be given away. No keepsake can, so the proof that nobody gets stuck still holds.
    pub fn goods(&self, world: &World) -> Goods {
        let items = self.items.iter().filter(|(id, count)| **count > 0 && is_ordinary(id, world));
        Goods { gold: self.gold, items: items.map(|(id, &count)| (id.clone(), count)).collect() }
    }

    /// Makes a deal on a save that is not being played.
    pub fn settle(&mut self, deal: &Deal, world: &World) -> Result<(), Refusal> {
        require(deal.number > self.deals, "That deal has been made already.")?;
        let mut items = deal.gain.items.keys().chain(deal.loss.items.keys());
        require(items.all(|id| is_ordinary(id, world)), "Only ordinary items change hands.")?;
        require(self.goods(world).covers(&deal.loss), "You do not have all of that to give.")?;
        self.gold = (self.gold - deal.loss.gold).saturating_add(deal.gain.gold);
        self.xp = self.xp.saturating_add(deal.xp);
        for id in deal.gain.items.keys().chain(deal.loss.items.keys()).collect::<BTreeSet<_>>() {
            let held = self.items.remove(id).unwrap_or(0);
            match (held - deal.loss.count(id)).saturating_add(deal.gain.count(id)) {
                0 => self.equipped.retain(|_, worn| worn != id),
                left => _ = self.items.insert(id.clone(), left),
            }
        }
        self.deals = deal.number;
        Ok(())
    }
}

impl Adventure {
    /// It can come at any moment, and disturbs neither a game nor a talk.
    pub(super) fn deal(&mut self, deal: &Deal) -> Result<(), Refusal> {
        self.progress.settle(deal, &self.world)?;
        self.notice(Cue::Coin, deal.describe(&self.world));
        Ok(())
    }

    /// How far the story has come, coarsely, so that two players can be compared: by its days, or
    /// by its quests if it has none, and then by its endings.
    pub fn chapter(&self) -> u32 {
        let days = &self.world.days;
        let reached = match days.iter().rposition(|day| self.progress.passes(&day.requires)) {
            Some(day) => day as u32,
            None => self.progress.tally("quests"),
        };
        reached + self.progress.tally("endings").min(1)
    }
}
