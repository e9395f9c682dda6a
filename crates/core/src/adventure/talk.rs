//! Talking: greetings, topics and decisions.

use super::{Adventure, Speech};
use crate::Refusal;
use crate::refusal::require;
use crate::world::{Answer, Character, Deed, Dialogue, Facts, Wager, World};

impl Adventure {
    /// The characters who can be talked to here.
    pub fn company(&self) -> impl Iterator<Item = &Character> {
        self.world.characters.iter().filter(|character| self.is_here(character))
    }

    fn is_here(&self, character: &Character) -> bool {
        character.location == self.progress.location && self.progress.passes(&character.requires)
    }

    pub(super) fn require_here(&self, id: &str) -> Result<(), Refusal> {
        let here = self.world.characters.find(id).is_some_and(|character| self.is_here(character));
        require(here, &format!("{} is not here.", self.world.character_name(id)))
    }

    /// The option taken in a decision. One that the world no longer has leaves it open again.
    pub(crate) fn answer_to<'a>(&self, dialogue: &'a Dialogue) -> Option<&'a Answer> {
        let taken = self.progress.choices.get(&dialogue.id)?;
        dialogue.options.iter().find(|option| option.id == *taken)
    }

    pub(crate) fn can_raise(&self, dialogue: &Dialogue) -> bool {
        let is_timely =
            self.progress.passes(&dialogue.requires) && self.progress.allows(&dialogue.when);
        is_timely && self.answer_to(dialogue).is_none()
    }

    /// What a character can be asked about, open decisions included.
    pub fn topics(&self, character: &str) -> impl Iterator<Item = &Dialogue> {
        self.world.dialogues.iter().filter(move |d| d.character == character && self.can_raise(d))
    }

    pub fn wagers<'a>(&self, character: &'a Character) -> impl Iterator<Item = &'a Wager> {
        character.wagers.iter().filter(|wager| self.progress.allows(&wager.when))
    }

    pub(super) fn talk(&mut self, world: &World, character: &Character) -> Result<(), Refusal> {
        self.require_here(&character.id)?;
        let before = self.events.len();
        self.do_steps(
            world,
            |deed| matches!(deed, Deed::Talk { character: whom } if whom == character.id),
        );
        self.hand_in(world, character);
        if self.events.len() == before {
            self.say(&character.greeting, Some(&character.id));
        }
        Ok(())
    }

    fn require_topic(&self, dialogue: &Dialogue) -> Result<(), Refusal> {
        self.require_here(&dialogue.character)?;
        require(self.answer_to(dialogue).is_none(), "That is decided, for good.")?;
        require(self.progress.passes(&dialogue.requires), "That has not come up yet.")?;
        require(self.progress.allows(&dialogue.when), "This is not the time for that.")
    }

    pub(super) fn raise_topic(&mut self, dialogue: &Dialogue) -> Result<(), Refusal> {
        self.require_topic(dialogue)?;
        self.say(&dialogue.lines, Some(&dialogue.character));
        self.progress.topics.insert(dialogue.id.clone());
        Ok(())
    }

    pub(super) fn choose(&mut self, dialogue: &Dialogue, option: &str) -> Result<(), Refusal> {
        self.require_topic(dialogue)?;
        let answer = dialogue.options.iter().find(|answer| answer.id == option);
        let answer =
            answer.ok_or_else(|| Refusal::new(format!("There is no option {option:?}.")))?;
        self.progress.choices.insert(dialogue.id.clone(), answer.id.clone());
        self.utter(Speech { speaker: Some("you".into()), text: answer.text.clone() });
        self.say(&answer.reply, Some(&dialogue.character));
        self.pay(&answer.reward);
        Ok(())
    }
}
