//! Finds the content that no way of playing meets, and says what blocks it.

use super::circuit::{Circuit, Logic, NodeId, Thing};
use super::search::{MOST_BRANCHES, State};
use crate::world::{File, Finding};

/// The links of a chain of reasons that a message follows.
const LONGEST_CHAIN: usize = 12;

pub(super) fn unreachable(circuit: &Circuit) -> Vec<Finding> {
    // What stays off when every decision goes every way at once is surely out of reach.
    let mut hopeful = State::lucky(circuit);
    hopeful.decide_all(|_, _| true);
    let mut dead = Dead::new(circuit, &hopeful.on);
    // A few whole playings meet most of the rest, so that few nodes need a search of their own.
    let mut state = State::lucky(circuit);
    for run in 0..circuit.options.iter().map(Vec::len).max().unwrap_or(0).min(8) {
        state.trying(|state| state.decide_all(|at, nth| nth == run % circuit.options[at].len()));
    }
    let mut findings = Vec::new();
    for &node in hopeful.trail.iter().filter(|&&node| circuit.nodes[node].thing.is_some()) {
        match (!state.met[node] && !dead.is[node]).then(|| state.way_to(node)) {
            Some(Ok(None)) => dead.add(node),
            Some(Err(_)) => {
                let message = format!(
                    "not proved that everything can be reached: the decisions have more than \
                     {MOST_BRANCHES} branches"
                );
                findings.push(Finding::error("not-proved", File::World, "/endings", message));
                break;
            }
            _ => {}
        }
    }
    for (id, node) in circuit.nodes.iter().enumerate().filter(|&(id, _)| dead.is[id]) {
        let Some(thing) = node.thing else { continue };
        let never = match thing {
            Thing::Item(_) | Thing::Option { .. } => continue,
            Thing::Quest(_) => "finished",
            Thing::Puzzle(_) => "solved",
            Thing::Testimony(_) => "heard",
            Thing::Character(_) => "met",
            Thing::Dialogue(_) => "raised",
            Thing::Place(_) | Thing::Ending(_) => "reached",
        };
        let reasons = explain(circuit, &state.met, id);
        let message = format!("{} can never be {never}: it {reasons}", circuit.name(thing));
        let (file, pointer) = circuit.site(thing);
        findings.push(Finding::error("unreachable", file, &pointer, message));
    }
    findings
}

/// The nodes known never to turn on. What depends on one of them needs no search.
struct Dead<'c> {
    circuit: &'c Circuit<'c>,
    is: Vec<bool>,
    live_inputs: Vec<usize>,
}

impl<'c> Dead<'c> {
    fn new(circuit: &'c Circuit<'c>, possible: &[bool]) -> Self {
        let live = |inputs: &[NodeId]| inputs.iter().filter(|&&input| possible[input]).count();
        let live_inputs = circuit.nodes.iter().map(|node| live(&node.inputs)).collect();
        Self { circuit, is: possible.iter().map(|on| !on).collect(), live_inputs }
    }

    fn add(&mut self, node: NodeId) {
        let mut waiting = vec![node];
        while let Some(node) = waiting.pop() {
            if std::mem::replace(&mut self.is[node], true) {
                continue;
            }
            for &output in &self.circuit.nodes[node].outputs {
                self.live_inputs[output] -= 1;
                if self.circuit.nodes[output].logic != Logic::Any || self.live_inputs[output] == 0 {
                    waiting.push(output);
                }
            }
        }
    }
}

/// Follows inputs that were never on, to a cycle, a missing source or choices that conflict.
fn explain(circuit: &Circuit, met: &[bool], start: NodeId) -> String {
    let (mut chain, mut seen, mut at) = (Vec::new(), vec![start], start);
    let end = loop {
        let node = &circuit.nodes[at];
        let Some(&next) = node.inputs.iter().find(|&&input| !met[input]) else {
            break Some(match node.thing {
                Some(Thing::Item(_)) => "is given by no quest or decision".into(),
                _ if node.inputs.is_empty() => "needs one of an empty `any`".into(),
                _ => format!("needs {}, and no way of deciding gives all that", needs(circuit, at)),
            });
        };
        if let Some(thing) = circuit.nodes[next].thing {
            let cycle = if seen.contains(&next) { " again: a cycle" } else { "" };
            chain.push(format!("needs {}{cycle}", circuit.name(thing)));
            if !cycle.is_empty() {
                break None;
            } else if chain.len() == LONGEST_CHAIN {
                break Some("is out of reach too".into());
            }
            seen.push(next);
        }
        at = next;
    };
    chain.extend(end);
    chain.join(", which ")
}

/// The things that a node reads, with its gate spelled out.
fn needs(circuit: &Circuit, id: NodeId) -> String {
    let node = &circuit.nodes[id];
    let part = |&input: &NodeId| match circuit.nodes[input].thing {
        Some(thing) => circuit.name(thing),
        None if circuit.nodes[input].logic == Logic::Any
            && circuit.nodes[input].inputs.len() > 1 =>
        {
            format!("({})", needs(circuit, input))
        }
        None => needs(circuit, input),
    };
    let parts: Vec<_> = node.inputs.iter().map(part).filter(|part| !part.is_empty()).collect();
    parts.join(if node.logic == Logic::Any { " or " } else { " and " })
}
