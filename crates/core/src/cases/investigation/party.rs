//! A case that several players solve together. Each has an investigation of their own, and gives it
//! the others' moves in the same order, so all have one notebook but stand in their own rooms.

use super::{Investigation, Move};
use crate::Refusal;
use crate::cases::case::Case;
use crate::generated::Generated;
use crate::refusal::require;

impl Investigation {
    /// It has no code, by which one member could look it up alone, and no lock, whose game only
    /// one could play.
    pub fn for_party(case: Case) -> Self {
        let partners = vec![None; case.suspects.len()];
        Self { partners, ..Self::new(Case { code: None, lock: None, ..case }) }
    }

    pub fn is_shared(&self) -> bool {
        !self.partners.is_empty()
    }

    /// The partner who must question a suspect; `None` if the player may.
    pub fn partner_for(&self, who: usize) -> Option<&str> {
        self.partners.get(who)?.as_deref()
    }

    pub(crate) fn divide(&mut self, partners: &[Option<String>]) -> Result<(), Refusal> {
        require(self.is_shared(), "Only a party's case has partners.")?;
        require(partners.len() == self.case.suspects.len(), "Give one entry for each suspect.")?;
        self.partners = partners.to_vec();
        Ok(())
    }

    /// Makes a partner's move, and says what they did. The player stays where they are, with what
    /// they last heard.
    pub(crate) fn follow(
        &mut self,
        name: &str,
        room: usize,
        action: Move,
        generated: &mut Generated,
    ) -> Result<String, Refusal> {
        require(self.is_shared(), "Only a party's case has partners.")?;
        require(room < self.case.rooms.len(), "There is no such room.")?;
        let mut theirs = Self { room, partners: Vec::new(), ..self.clone() };
        theirs.apply(action, generated)?;
        let done = theirs.account_of(action, self.found.len());
        let (partners, latest) = (self.partners.clone(), self.latest.clone());
        *self = Self { room: self.room, partners, latest, ..theirs };
        Ok(format!("{name} {done}."))
    }

    /// What a move has just done, when `known` clues had been found before it.
    fn account_of(&self, action: Move, known: usize) -> String {
        let (case, found) = (&self.case, self.found.len());
        let clues = match found - known {
            0 => "nothing new".into(),
            1 => format!("clue {found}"),
            2 => format!("clues {} and {found}", known + 1),
            _ => format!("clues {} to {found}", known + 1),
        };
        match action {
            Move::Ask(who) => format!("questions {}: {clues}", case.suspects[who].name),
            Move::Search => format!("searches the {}: {clues}", case.rooms[self.room]),
            Move::Confront(_) if self.has_confronted => "has found the contradiction".into(),
            Move::Confront(_) => "tries two clues that could both be true".into(),
            Move::Undo => "undoes a mark".into(),
            Move::Hint => {
                format!("takes a hint: {}", self.latest[0].text.trim_end_matches('.'))
            }
            Move::Accuse(answer) if answer == case.night.answer => "agrees".into(),
            Move::Accuse(_) => "agrees, but the accusation does not hold".into(),
            Move::GiveUp => "agrees to give up".into(),
            _ => "marks the grid".into(),
        }
    }
}
