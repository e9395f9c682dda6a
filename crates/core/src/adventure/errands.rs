//! Repeatable quests, made from templates and fitted to the player's record.

use serde::{Deserialize, Serialize};

use super::{Adventure, Revision, Speech};
use crate::games::{Difficulty, GameKind};
use crate::generated::Generated;
use crate::refusal::require;
use crate::rng::Rng;
use crate::world::{Character, ErrandTemplate, Facts, Line, Reward, World};
use crate::{Cue, Refusal};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Errand {
    template: String,
    giver: String,
    place: String,
    difficulty: Difficulty,
    pub won: bool,
}

/// The errand under way, with its template filled in.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ErrandView<'a> {
    pub(super) template: &'a ErrandTemplate,
    pub title: String,
    pub summary: String,
    pub giver: &'a Character,
    pub place: String,
    pub difficulty: Difficulty,
    pub reward: Reward,
    /// Whether it only remains to tell the giver.
    pub won: bool,
}

impl Errand {
    fn fill_in(&self, text: &str, world: &World) -> String {
        text.replace("{place}", world.place_name(&self.place))
            .replace("{giver}", world.character_name(&self.giver))
    }

    /// `None` if the world has lost one of its parts.
    fn view<'a>(&self, world: &'a World, revision: Revision) -> Option<ErrandView<'a>> {
        let template = world.errands.find(&self.template)?;
        Some(ErrandView {
            template,
            title: self.fill_in(&template.title, world),
            summary: self.fill_in(&template.summary, world),
            giver: world.characters.find(&self.giver)?,
            place: world.places.find(&self.place)?.id.clone(),
            difficulty: self.difficulty,
            reward: revision.errand_pay(&template.reward, self.difficulty),
            won: self.won,
        })
    }
}

impl Adventure {
    pub fn errand(&self) -> Option<ErrandView<'_>> {
        self.progress.errand.as_ref()?.view(&self.world, self.progress.revision)
    }

    pub fn has_errand(&self, giver: &Character) -> bool {
        self.errand().is_none() && !self.possible_errands(giver).is_empty()
    }

    /// Each template that the giver could ask for now, with its places that are within reach.
    fn possible_errands(&self, giver: &Character) -> Vec<(&ErrandTemplate, Vec<&String>)> {
        let reach = std::cell::LazyCell::new(|| self.find_reach());
        let is_open = |id: &&String| self.world.places.position(id).is_some_and(|at| reach[at]);
        (self.world.errands.iter())
            .filter(|errand| {
                errand.givers.contains(&giver.id) && self.progress.allows(&errand.when)
            })
            .map(|errand| (errand, errand.places.iter().filter(is_open).collect::<Vec<_>>()))
            .filter(|(_, places)| !places.is_empty())
            .collect()
    }

    fn record_at(&self, game: GameKind) -> [u32; 3] {
        ["wins", "losses", "fine"].map(|tally| self.progress.tally(&format!("{tally}.{game}")))
    }

    /// Games that the player wins come up more often, and harder if the wins were fine ones.
    fn make_errand(&self, giver: &Character, rng: &mut Rng) -> Option<Errand> {
        let possible = self.possible_errands(giver);
        let (template, places) = rng.weighted(&possible, |(template, _)| {
            let [wins, losses, _] = self.record_at(template.minigame.game);
            2 + wins.saturating_sub(losses / 2).min(4)
        })?;
        let difficulty = match self.record_at(template.minigame.game) {
            [wins, losses, fine] if fine >= 2.max(wins / 2) && wins / 2 >= losses => {
                Difficulty::Hard
            }
            [wins, losses, _] if wins > losses => Difficulty::Normal,
            _ => Difficulty::Easy,
        };
        let (template, place) = (template.id.clone(), (*rng.pick(places)?).clone());
        Some(Errand { template, giver: giver.id.clone(), place, difficulty, won: false })
    }

    pub(super) fn take_errand(
        &mut self,
        world: &World,
        giver: &Character,
        generated: &mut Generated,
    ) -> Result<(), Refusal> {
        self.require_here(&giver.id)?;
        require(self.errand().is_none(), "One errand at a time.")?;
        let mut dice = self.progress.dice.clone();
        let mut rng = dice.roll("errand");
        let none = || Refusal::new(format!("{} has no errand for you.", giver.name));
        let make = || self.make_errand(giver, &mut rng).ok_or_else(none);
        let errand: Errand = generated.next_or(make, |_| true)?;
        let view = errand.view(world, self.progress.revision).ok_or_else(none)?;
        self.progress.dice = dice;
        self.say_of_errand(&errand, &view.template.offer);
        let terms = format!("{}; {}", view.difficulty, self.describe(&view.reward));
        self.notice(Cue::QuestAccepted, format!("Errand: {} ({terms})", view.title));
        (self.progress.errand, self.progress.tracked) = (Some(errand), None);
        Ok(())
    }

    pub(super) fn drop_errand(&mut self) -> Result<(), Refusal> {
        require(self.progress.errand.take().is_some(), "You have no errand.")?;
        self.notice(Cue::Page, "Errand given up".into());
        Ok(())
    }

    pub(super) fn hand_in_errand(&mut self, world: &World, giver: &Character) {
        let errand = self.progress.errand.take_if(|errand| errand.won && errand.giver == giver.id);
        let Some((errand, view)) =
            errand.and_then(|e| e.view(world, self.progress.revision).map(|view| (e, view)))
        else {
            return;
        };
        self.say_of_errand(&errand, &view.template.thanks);
        self.progress.count("errands");
        self.notice(Cue::QuestDone, format!("Done: {}", view.title));
        self.pay(&view.reward);
    }

    fn say_of_errand(&mut self, errand: &Errand, lines: &[Line]) {
        for speech in self.spoken(lines, Some(&errand.giver)) {
            self.utter(Speech { text: errand.fill_in(&speech.text, &self.world), ..speech });
        }
    }
}
