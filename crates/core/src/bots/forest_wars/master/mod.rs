//! The master: a learnt evaluation, a best-first search that goes on past a lost life, and a
//! planned walk through its own ground.

pub mod features;
pub mod judge;
pub mod network;
pub mod node;
pub mod practice;
mod search;
pub mod walk;

use features::Survey;
use judge::LAST_STEPS;
use network::Networks;
use node::Node;
use search::{Candidate, Search};
use walk::Walk;

use super::bitboard::{Bitboard, Spot};
use super::position::{Action, Position};

/// What the search must find elsewhere before the master leaves its planned walk.
const PLAN_BONUS: i32 = 1200;
/// A walk that is not proved the longest is planned again after this many steps.
const STEPS_PER_PLAN: usize = 8;

pub struct Master<'a> {
    search: Search<'a>,
    nodes: u32,
    plan: Walk,
    /// The ground that the plan has yet to go through.
    planned: Bitboard,
}

impl<'a> Master<'a> {
    pub fn new(networks: &'a Networks, nodes: u32) -> Self {
        let search = Search::new(networks, nodes);
        Self { search, nodes, plan: Walk::default(), planned: Bitboard::EMPTY }
    }

    /// How many positions it has judged in all.
    pub fn judged(&self) -> u64 {
        self.search.judge.judged
    }

    /// The best action and its outlook, given a `liking` for each. `None` for one who is closed in.
    pub fn choose(&mut self, node: &Node, liking: &dyn Fn(Action) -> i32) -> Option<(Action, i32)> {
        let Position { mover, rival, .. } = &node.position;
        let survey = Survey::of(&node.position, &mut self.search.judge.rooms);
        let candidate = |action| Candidate { action, bonus: liking(action) };
        let mut candidates: Vec<Candidate> = node.actions().map(candidate).collect();
        let mut nodes = self.nodes;
        if survey.territory.is_divided {
            let step = Action::Step(self.planned_step(node, survey.territory.mover)?);
            let has_next_life = mover.lives + rival.lives > 2;
            let is_ending = survey.steps[0].min(survey.steps[1]) < LAST_STEPS;
            let may_meet = if has_next_life { is_ending } else { mover.leaps + rival.leaps > 0 };
            candidates.retain(|each| {
                may_meet || each.action == step || !matches!(each.action, Action::Step(_))
            });
            for each in &mut candidates {
                let is_race = !may_meet && !has_next_life;
                each.bonus = if each.action == step && !is_race { PLAN_BONUS } else { 0 };
            }
            nodes /= if may_meet { 1 } else { 8 };
        }
        // Time is spent where there is a choice, and the life is still in the balance.
        nodes /= match self.search.judge.certainty(&node.position, &survey) {
            _ if candidates.len() == 1 => 32,
            ..55 => 1,
            55..75 => 2,
            75..88 => 4,
            88.. => 8,
        };
        self.search.choose(node, &candidates, nodes)
    }

    /// The best action and its outlook, with every action searched and no plan to follow.
    pub fn analyse(&mut self, node: &Node) -> Option<(Action, i32)> {
        let unbiased = |action| Candidate { action, bonus: 0 };
        self.search.choose(node, &node.actions().map(unbiased).collect::<Vec<_>>(), self.nodes)
    }

    /// The next step of the longest walk through `region`, which is the mover's alone.
    pub fn planned_step(&mut self, node: &Node, region: Bitboard) -> Option<Spot> {
        let Position { mover, rival, .. } = &node.position;
        if self.plan.steps.last() == Some(&mover.head) {
            self.plan.steps.pop();
        }
        let exits = node.position.exits();
        let holds = (region - self.planned).is_empty()
            && self.plan.steps.last().is_some_and(|&next| exits.contains(next))
            && self.plan.steps.iter().all(|&step| region.contains(step));
        let is_due = !self.plan.is_longest && self.plan.steps.len().is_multiple_of(STEPS_PER_PLAN);
        if !holds || is_due {
            // The rival's trees go with its life, which opens its ground to whoever is beside them.
            let doors = if rival.lives > 1 { node.trees[1].neighbours() } else { Bitboard::EMPTY };
            let walk = walk::longest(mover.head, region, doors, self.nodes / 4);
            if !holds || walk.steps.len() >= self.plan.steps.len() {
                self.plan = walk;
            }
        }
        self.planned = region;
        self.plan.steps.last().copied()
    }
}
