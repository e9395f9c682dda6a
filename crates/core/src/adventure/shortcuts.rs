//! Shortcuts: alternatives that gold, gear or training buy in place of a game.

use super::{Adventure, Task};
use crate::Refusal;
use crate::refusal::require;
use crate::world::{Deed, Facts, Quest};

impl Adventure {
    /// The shortcuts on offer where the player stands, whether or not they can be afforded.
    pub fn shortcuts(&self) -> Vec<Task<'_>> {
        self.tasks().into_iter().filter(|task| self.is_shortcut_here(task)).collect()
    }

    fn is_shortcut_here(&self, task: &Task) -> bool {
        matches!(task.deed, Deed::Shortcut { place } if place == self.progress.location)
            && self.progress.allows(&task.way.when)
    }

    /// What the player lacks for a shortcut.
    pub fn can_afford(&self, task: &Task) -> Result<(), Refusal> {
        let totals = self.buffs(&[]);
        for (stat, least) in task.way.needs.iter().flat_map(|needs| needs.iter()) {
            let have = totals.total(stat);
            let reason = format!(
                "That takes {stat} {least}, and you have {have}. Gear and training raise it."
            );
            require(i32::from(have) >= least, &reason)?;
        }
        self.require_gold(task.way.cost.unwrap_or(0))
    }

    pub(super) fn take_shortcut(&mut self, quest: &Quest, way: usize) -> Result<(), Refusal> {
        let task = self.tasks_of(quest).find(|task| task.nth == way && self.is_shortcut_here(task));
        let task = task.ok_or_else(|| Refusal::new("There is no such shortcut here."))?;
        self.can_afford(&task)?;
        self.progress.count("shortcuts");
        self.finish_step(&task);
        self.lose_gold(task.way.cost.unwrap_or(0));
        Ok(())
    }
}
