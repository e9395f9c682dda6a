//! Gold, items, equipment and training.

use super::Adventure;
use crate::refusal::require;
use crate::world::{Facts, Item, Reward, Slot};
use crate::{Buffs, Cue, Event, Refusal, Stat};

impl Item {
    /// What a shop pays for it.
    pub fn resale(&self) -> Option<u32> {
        self.price.map(|price| price / 2)
    }
}

impl Adventure {
    /// What the player carries, and how many of each, in the world's order.
    pub fn carried(&self) -> Vec<(&Item, u32)> {
        let items = &self.world.items;
        let held = self.progress.items.iter().filter(|(_, count)| **count > 0);
        let mut found: Vec<_> =
            held.filter_map(|(id, &n)| Some((items.position(id)?, n))).collect();
        found.sort_unstable();
        found.into_iter().map(|(at, count)| (&items[at], count)).collect()
    }

    pub fn worn(&self, slot: Slot) -> Option<&Item> {
        let item = self.world.items.find(self.progress.equipped.get(&slot)?)?;
        (item.slot == Some(slot) && self.progress.has(&item.id)).then_some(item)
    }

    pub fn wears(&self, item: &Item) -> bool {
        item.slot.and_then(|slot| self.worn(slot)).is_some_and(|worn| worn.id == item.id)
    }

    /// The player's totals from training, equipment and the consumables in `using`.
    pub fn buffs(&self, using: &[String]) -> Buffs {
        let worn = Slot::ALL.iter().filter_map(|&slot| self.worn(slot));
        let used = using.iter().filter_map(|id| self.world.items.find(id));
        let trained = self.progress.trained.iter().map(|(&stat, &points)| (stat, points as i32));
        worn.chain(used).flat_map(|item| item.buffs.iter()).chain(trained).collect()
    }

    /// A reward in words: "5 gold, 10 xp, Hare's foot".
    pub fn describe(&self, reward: &Reward) -> String {
        let amounts = [(reward.gold, "gold"), (reward.xp, "xp")];
        let amounts = amounts.iter().filter(|(n, _)| *n > 0).map(|(n, unit)| format!("{n} {unit}"));
        let items = reward.items.iter().map(|id| self.world.item_name(id).to_owned());
        amounts.chain(items).collect::<Vec<_>>().join(", ")
    }

    pub(super) fn pay(&mut self, reward: &Reward) {
        self.progress.gold = self.progress.gold.saturating_add(reward.gold);
        self.progress.xp = self.progress.xp.saturating_add(reward.xp);
        reward.items.iter().for_each(|id| self.gain(id));
        let words = self.describe(reward);
        if !words.is_empty() {
            let cue = if reward.items.is_empty() { Cue::Coin } else { Cue::Item };
            self.notice(cue, format!("Gained {words}"));
        }
    }

    /// Takes this much, or all that the player has.
    pub(super) fn lose_gold(&mut self, gold: u32) {
        let gold = gold.min(self.progress.gold);
        if gold > 0 {
            self.progress.gold -= gold;
            self.notice(Cue::Coin, format!("Parted with {gold} gold"));
        }
    }

    pub(super) fn require_gold(&self, gold: u32) -> Result<(), Refusal> {
        let have = self.progress.gold;
        require(have >= gold, &format!("That takes {gold} gold, and you have {have}."))
    }

    pub(super) fn require_item(&self, item: &Item) -> Result<(), Refusal> {
        require(self.progress.has(&item.id), &format!("You have no {}.", item.name))
    }

    fn gain(&mut self, id: &str) {
        let count = self.progress.items.entry(id.to_owned()).or_default();
        *count = if self.world.keepsakes.contains(id) { 1 } else { count.saturating_add(1) };
        self.open_quests_awaiting(id);
    }

    pub(super) fn part_with(&mut self, id: &str) {
        self.progress.items.entry(id.to_owned()).and_modify(|count| *count -= 1);
        if !self.progress.has(id) {
            self.progress.items.remove(id);
            self.progress.equipped.retain(|_, worn| worn != id);
        }
    }

    pub(super) fn buy(&mut self, item: &Item) -> Result<(), Refusal> {
        let on_sale = self.company().any(|character| character.sells.contains(&item.id));
        let price = item.price.filter(|_| on_sale);
        let price =
            price.ok_or_else(|| Refusal::new(format!("Nobody here sells {}.", item.name)))?;
        self.require_gold(price)?;
        self.progress.gold -= price;
        self.gain(&item.id);
        self.notice(Cue::Coin, format!("Bought {} for {price} gold", item.name));
        Ok(())
    }

    pub(super) fn sell(&mut self, item: &Item) -> Result<(), Refusal> {
        self.require_item(item)?;
        require(self.company().any(|one| !one.sells.is_empty()), "Nobody here is buying.")?;
        let gold = item.resale().ok_or_else(|| Refusal::new("That is not for selling."))?;
        self.part_with(&item.id);
        self.progress.gold = self.progress.gold.saturating_add(gold);
        self.notice(Cue::Coin, format!("Sold {} for {gold} gold", item.name));
        Ok(())
    }

    pub(super) fn equip(&mut self, item: &Item) -> Result<(), Refusal> {
        self.require_item(item)?;
        let slot = item.slot.ok_or_else(|| Refusal::new("That cannot be worn."))?;
        self.progress.equipped.insert(slot, item.id.clone());
        self.events.push(Event::Cue(Cue::Item));
        Ok(())
    }

    pub(super) fn unequip(&mut self, item: &Item) -> Result<(), Refusal> {
        require(self.wears(item), "You are not wearing that.")?;
        self.progress.equipped.retain(|_, worn| *worn != item.id);
        self.events.push(Event::Cue(Cue::Item));
        Ok(())
    }

    pub(super) fn train(&mut self, stat: Stat) -> Result<(), Refusal> {
        require(self.progress.untrained() > 0, "Each new level brings one point to train.")?;
        require(self.progress.trained(stat) < Stat::MAX.into(), "That can be trained no further.")?;
        *self.progress.trained.entry(stat).or_default() += 1;
        self.notice(Cue::Right, format!("Trained {stat}"));
        Ok(())
    }
}
