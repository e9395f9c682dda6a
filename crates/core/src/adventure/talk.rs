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
        self.whereabouts(character) == self.progress.location
            && self.progress.passes(&character.requires)
    }

    /// The id of the place where a character is. They move only to where the player can follow.
    pub fn whereabouts<'a>(&self, character: &'a Character) -> &'a str {
        let reach = std::cell::LazyCell::new(|| self.find_reach());
        let is_open = |id: &str| self.world.places.position(id).is_some_and(|at| reach[at]);
        let made = character
            .moves
            .iter()
            .rfind(|it| self.progress.holds(&it.requires.0) && is_open(&it.to));
        made.map_or(&character.location, |made| &made.to)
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
        is_timely && self.has_branched_to(dialogue) && self.answer_to(dialogue).is_none()
    }

    fn has_branched_to(&self, dialogue: &Dialogue) -> bool {
        dialogue.after.as_ref().is_none_or(|parent| self.progress.topics.contains(parent))
    }

    /// The topic itself, or the first on the way to it that has not been raised.
    pub(crate) fn first_unraised<'a>(&'a self, mut topic: &'a Dialogue) -> Option<&'a Dialogue> {
        while !self.has_branched_to(topic) {
            // A gate that is still shut further on makes the way there pointless.
            self.progress.passes(&topic.requires).then_some(())?;
            topic = self.world.dialogues.find(topic.after.as_ref()?)?;
        }
        Some(topic)
    }

    /// The options of a decision that are on offer.
    pub fn options<'a>(&self, dialogue: &'a Dialogue) -> impl Iterator<Item = &'a Answer> {
        dialogue.options.iter().filter(|option| self.progress.allows(&option.when))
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
        require(
            self.progress.passes(&dialogue.requires) && self.has_branched_to(dialogue),
            "That has not come up yet.",
        )?;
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
        let answer = self.options(dialogue).find(|answer| answer.id == option);
        let answer =
            answer.ok_or_else(|| Refusal::new(format!("There is no option {option:?}.")))?;
        self.progress.choices.insert(dialogue.id.clone(), answer.id.clone());
        self.open_quests_awaiting(&format!("{}.{}", dialogue.id, answer.id));
        self.utter(Speech { speaker: Some("you".into()), text: self.personalised(&answer.text) });
        self.say(&answer.reply, Some(&dialogue.character));
        self.pay(&answer.reward);
        self.earn_trust(&answer.trust);
        Ok(())
    }
}
