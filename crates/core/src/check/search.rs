//! Tries the ways in which decisions can go, doing everything else that can be done in between.

use std::ops::ControlFlow;

use super::circuit::{Circuit, Logic, NodeId, Thing};

/// The options that one search may try before it gives up as "not proved".
pub(super) const MOST_BRANCHES: usize = 250_000;

/// What is on in a circuit. It changes by a work list, and changes can be undone.
pub(super) struct State<'c> {
    circuit: &'c Circuit<'c>,
    pub on: Vec<bool>,
    /// The nodes that have ever been on.
    pub met: Vec<bool>,
    /// The nodes that are on, in the order in which they turned on.
    pub trail: Vec<NodeId>,
    /// How many inputs of each node are on.
    lit: Vec<usize>,
    /// The decisions that are on offer or made, in the order in which they came up.
    decisions: Vec<usize>,
    pub branches: usize,
}

/// A decision being tried each way.
struct Fork {
    /// Its place in `decisions`.
    at: usize,
    untried: Vec<NodeId>,
    trail: usize,
    decisions: usize,
}

/// What a search does with the options that its goals do not depend on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// They cannot help, so they are left out.
    Reach,
    /// They are all alike, so one is tried.
    Miss,
}

pub(super) struct TooManyBranches;

impl<'c> State<'c> {
    /// Everything that could be done without deciding anything, if nothing is missed.
    pub fn lucky(circuit: &'c Circuit<'c>) -> Self {
        let mut state = Self::sure(circuit);
        state.turn_on(circuit.luck);
        state
    }

    /// Everything that can surely be done without deciding anything.
    pub fn sure(circuit: &'c Circuit<'c>) -> Self {
        let count = circuit.nodes.len();
        let (on, met, lit) = (vec![false; count], vec![false; count], vec![0; count]);
        let mut state =
            Self { circuit, on, met, lit, trail: Vec::new(), decisions: Vec::new(), branches: 0 };
        for (id, node) in circuit.nodes.iter().enumerate() {
            if node.logic == Logic::All && node.inputs.is_empty() {
                state.turn_on(id);
            }
        }
        state
    }

    /// Makes each decision as it comes up, taking every option that `takes` accepts.
    pub fn decide_all(&mut self, takes: impl Fn(usize, usize) -> bool) {
        let mut next = 0;
        while let Some(&dialogue) = self.decisions.get(next) {
            for (nth, &option) in self.circuit.options[dialogue].iter().enumerate() {
                if takes(dialogue, nth) {
                    self.turn_on(option);
                }
            }
            next += 1;
        }
    }

    /// Runs `act` and undoes it, except for what it met.
    pub fn trying(&mut self, act: impl FnOnce(&mut Self)) {
        let (trail, decisions) = (self.trail.len(), self.decisions.len());
        act(self);
        self.undo(trail, decisions);
    }

    fn turn_on(&mut self, first: NodeId) {
        let mut next = self.trail.len();
        self.mark(first);
        while let Some(&id) = self.trail.get(next) {
            for &output in &self.circuit.nodes[id].outputs {
                self.lit[output] += 1;
                let node = &self.circuit.nodes[output];
                match node.logic {
                    Logic::All if self.lit[output] == node.inputs.len() => self.mark(output),
                    Logic::Any if self.lit[output] == 1 => self.mark(output),
                    _ => {}
                }
            }
            next += 1;
        }
    }

    fn mark(&mut self, id: NodeId) {
        (self.on[id], self.met[id]) = (true, true);
        self.trail.push(id);
        if let Some(Thing::Dialogue(at)) = self.circuit.nodes[id].thing
            && !self.circuit.options[at].is_empty()
        {
            self.decisions.push(at);
        }
    }

    fn undo(&mut self, trail: usize, decisions: usize) {
        self.decisions.truncate(decisions);
        for id in self.trail.drain(trail..) {
            self.on[id] = false;
            self.circuit.nodes[id].outputs.iter().for_each(|&output| self.lit[output] -= 1);
        }
    }

    /// The first decision from `from` on that the goals depend on.
    fn next_fork(&self, from: usize, cone: &[bool], aim: Aim) -> Option<Fork> {
        self.decisions.iter().enumerate().skip(from).find_map(|(at, &dialogue)| {
            let options = self.circuit.options[dialogue].iter().rev().copied();
            let (mut untried, idle): (Vec<_>, Vec<_>) = options.partition(|&option| cone[option]);
            untried.first()?;
            untried.extend(idle.last().filter(|_| aim == Aim::Miss));
            Some(Fork { at, untried, trail: self.trail.len(), decisions: self.decisions.len() })
        })
    }

    /// Calls `visit` wherever a goal is reached or no decision is left, with the options taken,
    /// what is on and whether a goal is reached. Leaves the state as it found it.
    pub fn search(
        &mut self,
        goals: &[NodeId],
        aim: Aim,
        mut visit: impl FnMut(&[NodeId], &[bool], bool) -> ControlFlow<()>,
    ) -> Result<(), TooManyBranches> {
        let cone = self.circuit.cone(goals);
        let (trail, decisions) = (self.trail.len(), self.decisions.len());
        let (mut forks, mut taken) = (Vec::<Fork>::new(), Vec::new());
        let result = loop {
            let reached = goals.iter().any(|&goal| self.on[goal]);
            let from = forks.last().map_or(0, |fork| fork.at + 1);
            match (!reached).then(|| self.next_fork(from, &cone, aim)).flatten() {
                Some(fork) => forks.push(fork),
                None if visit(&taken, &self.on, reached).is_break() => break Ok(()),
                None => {}
            }
            while forks.pop_if(|fork| fork.untried.is_empty()).is_some() {}
            taken.truncate(forks.len().saturating_sub(1));
            let Some((option, fork)) =
                forks.last_mut().and_then(|fork| Some((fork.untried.pop()?, fork)))
            else {
                break Ok(());
            };
            self.branches += 1;
            if self.branches > MOST_BRANCHES {
                break Err(TooManyBranches);
            }
            self.undo(fork.trail, fork.decisions);
            self.turn_on(option);
            taken.push(option);
        };
        self.undo(trail, decisions);
        result
    }

    /// Options that lead to `goal`, if any do.
    pub fn way_to(&mut self, goal: NodeId) -> Result<Option<Vec<NodeId>>, TooManyBranches> {
        let mut way = None;
        self.search(&[goal], Aim::Reach, |taken, _, reached| {
            way = reached.then(|| taken.to_vec());
            if reached { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(way)
    }
}
