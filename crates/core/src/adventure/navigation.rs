//! Walking the tree of places and its paths, and what happens on the way.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Adventure, Speech};
use crate::refusal::require;
use crate::world::{Condition, Encounter, Facts, Place, Response, World};
use crate::{Command, Cue, Event, Refusal};

impl Adventure {
    /// The player's position in the world's list of places.
    pub fn here(&self) -> usize {
        self.world.places.position(&self.progress.location).unwrap_or(0)
    }

    /// What would open a place that is shut.
    pub fn barred(&self, place: &Place) -> Option<String> {
        let gate = place.requires.as_ref().filter(|gate| !self.progress.holds(&gate.0))?;
        let world = &self.world;
        let name = |need: &Condition| match need {
            Condition::Done(id) => {
                format!("finish \"{}\"", world.quests.find(id).map_or(id, |quest| &quest.title))
            }
            Condition::Has(id) => format!("have {}", world.clue_name(id)),
            Condition::Solved(id) => {
                format!("answer \"{}\"", world.puzzles.find(id).map_or(id, |puzzle| &puzzle.title))
            }
            Condition::Chose(option) => {
                let dialogue = option.split('.').next().and_then(|id| world.dialogues.find(id));
                format!("settle \"{}\" a certain way", dialogue.map_or(option, |d| &d.topic))
            }
            _ => "find another way".into(),
        };
        let lacking = || format!("To enter, {}.", self.progress.lacking(&gate.0, &name));
        Some(place.barred.clone().unwrap_or_else(lacking))
    }

    /// The places one step from a place, barred or not: its children, its parent and open paths.
    pub fn exits(&self, from: usize) -> impl Iterator<Item = usize> {
        let places = &self.world.places;
        let paths = self.world.paths_from(from).iter();
        let open =
            paths.filter(|&&(path, _)| self.progress.passes(&self.world.paths[path].requires));
        places.neighbours(from).chain(open.map(|&(_, to)| to))
    }

    /// For each place, whether the player could walk there now.
    pub(super) fn find_reach(&self) -> Vec<bool> {
        self.explore().iter().map(Option::is_some).collect()
    }

    /// For each place within reach, the place before it on a shortest way there.
    fn explore(&self) -> Vec<Option<usize>> {
        let (places, here) = (&self.world.places, self.here());
        let mut came_from = vec![None; places.len()];
        came_from[here] = Some(here);
        let mut waiting = VecDeque::from([here]);
        while let Some(at) = waiting.pop_front() {
            for next in self.exits(at) {
                if came_from[next].is_none() && self.progress.passes(&places[next].requires) {
                    came_from[next] = Some(at);
                    waiting.push_back(next);
                }
            }
        }
        came_from
    }

    /// The steps that walk to a place, or what bars the way.
    pub fn route(&self, to: &str) -> Result<Vec<Command>, Refusal> {
        let places = &self.world.places;
        let goal = places.position(to).ok_or_else(|| Refusal::new("That place is gone."))?;
        let step = |at: usize| {
            self.require_open(&places[at])?;
            Ok(Command::Go { place: places[at].id.clone(), passing: at != goal })
        };
        let came_from = self.explore();
        if came_from[goal].is_none() {
            // The tree's own way there has the gate to blame.
            return places.path(self.here(), goal).into_iter().map(step).collect();
        }
        let back = std::iter::successors(Some(goal), |&at| came_from[at]);
        let way: Vec<_> = back.take_while(|&at| at != self.here()).collect();
        way.into_iter().rev().map(step).collect()
    }

    fn require_open(&self, place: &Place) -> Result<(), Refusal> {
        match self.barred(place) {
            Some(reason) => Err(Refusal::new(format!("{} is barred. {reason}", place.name))),
            None => Ok(()),
        }
    }

    pub(super) fn go(&mut self, place: &Place, passing: bool) -> Result<(), Refusal> {
        let places = &self.world.places;
        if !self.exits(self.here()).any(|at| places[at].id == place.id) {
            let here = &places[self.here()].name;
            return Err(Refusal::new(format!("{} is not one step from {here}.", place.name)));
        }
        self.require_open(place)?;
        let left = std::mem::replace(&mut self.progress.location, place.id.clone());
        self.progress.visited.insert(place.id.clone());
        self.progress.travel.pending = false;
        self.events.push(Event::Cue(Cue::Step));
        if !passing {
            self.meet_event(&Arc::clone(&self.world), [&left, &place.id]);
        }
        Ok(())
    }

    fn meet_event(&mut self, world: &World, step: [&String; 2]) {
        let travel = &self.progress.travel;
        let possible: Vec<&Encounter> = (world.events.iter())
            .filter(|event| travel.last.as_ref() != Some(&event.id))
            .filter(|event| !(event.once && travel.met.contains(&event.id)))
            .filter(|e| e.places.is_empty() || e.places.iter().any(|id| step.contains(&id)))
            .filter(|event| self.progress.allows(&event.when))
            .collect();
        let mut rng = self.progress.dice.roll("event");
        let happens = rng.percent(world.event_chance);
        let drawn = rng.weighted(&possible, |event| event.weight.unwrap_or(1));
        if let Some(event) = drawn.filter(|_| happens) {
            let travel = &mut self.progress.travel;
            travel.met.insert(event.id.clone());
            (travel.last, travel.pending) = (Some(event.id.clone()), true);
            self.progress.count("events");
            self.say(&event.lines, None);
        }
    }

    /// The random event that waits for a response.
    pub fn encounter(&self) -> Option<&Encounter> {
        let travel = &self.progress.travel;
        self.world.events.find(travel.last.as_ref().filter(|_| travel.pending)?)
    }

    /// What that event said when it was met.
    pub fn encounter_lines(&self) -> Vec<Speech> {
        self.encounter().map(|event| self.spoken(&event.lines, None)).unwrap_or_default()
    }

    /// The responses on offer, each with the number that chooses it.
    pub fn responses(&self) -> Vec<(usize, &Response)> {
        let all = (1..).zip(self.encounter().into_iter().flat_map(|event| &event.choices));
        all.filter(|(_, response)| self.progress.allows(&response.when)).collect()
    }

    pub(super) fn respond(&mut self, world: &World, choice: Option<usize>) -> Result<(), Refusal> {
        let event = self.encounter().and_then(|event| world.events.find(&event.id));
        let event = event.ok_or_else(|| Refusal::new("Nothing here waits for an answer."))?;
        let Some(choice) = choice else { return Ok(()) };
        require(self.responses().iter().any(|(n, _)| *n == choice), "That is not a choice here.")?;
        let response = &event.choices[choice - 1];
        self.require_gold(response.cost)?;
        let mut rng = self.progress.dice.roll("outcome");
        if let Some(outcome) = rng.weighted(&response.outcomes, |one| one.weight.unwrap_or(1)) {
            self.say(&outcome.lines, None);
            self.lose_gold(response.cost.saturating_add(outcome.loss));
            self.pay(&outcome.reward);
        }
        Ok(())
    }
}
