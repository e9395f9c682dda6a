//! Showing a clue to someone: for a step that asks for one, or only to hear what they say.

use super::{Adventure, Task};
use crate::world::{Character, Deed, Facts, World};
use crate::{Cue, Event, Refusal};

impl Adventure {
    pub(super) fn present(
        &mut self,
        world: &World,
        clue: &str,
        to: &Character,
    ) -> Result<(), Refusal> {
        self.require_here(&to.id)?;
        self.require_clue(clue)?;
        let asks = |task: &Task| matches!(task.deed, Deed::Present { character, .. } if character == to.id);
        let Some(task) = self.tasks_in(world).into_iter().find(asks) else {
            self.progress.count("shown");
            if !self.react(clue, to) {
                let otherwise = format!("{} has nothing to say about that.", to.name);
                self.say_or(&to.shrug, Some(&to.id), otherwise);
            }
            return Ok(());
        };
        // The question was shown before the player picked, and belongs in the log with its answer.
        self.prompt_of(&task).into_iter().for_each(|speech| self.progress.note(speech));
        let is_right = self.do_steps(world, |deed| {
            matches!(deed, Deed::Present { item, character } if item == clue && character == to.id)
        });
        if is_right {
            self.hand_in(world, to);
            return Ok(());
        }
        self.progress.count("rebuffs");
        self.events.push(Event::Cue(Cue::Wrong));
        self.react(clue, to);
        let rebuff = if task.way.rebuff.is_empty() { &task.step.rebuff } else { &task.way.rebuff };
        self.say_or(rebuff, Some(&to.id), format!("{} is not convinced.", to.name));
        Ok(())
    }

    /// Returns whether the character had anything to say.
    fn react(&mut self, clue: &str, whom: &Character) -> bool {
        let before = self.events.len();
        let mut fitting: Vec<_> = whom.reactions.iter().collect();
        fitting
            .retain(|it| it.to.iter().any(|id| id == clue) && self.progress.passes(&it.requires));
        for reaction in fitting {
            self.say(&reaction.lines, Some(&whom.id));
        }
        self.events.len() > before
    }
}
