//! Proves that however the decisions go, an ending can be reached.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::circuit::{Circuit, NodeId, Thing};
use super::search::{Aim, MOST_BRANCHES, State};
use crate::world::{Condition, Facts, File, Finding, World};

/// After this many separate dead ends the search stops.
const MOST_REPORTED: usize = 10;
/// A longer list of choices is reported whole, since trimming it takes a pass for each.
const LONGEST_TRIMMED: usize = 64;

pub(super) fn find(world: &World, circuit: &Circuit) -> Vec<Finding> {
    let mut causes: Vec<Vec<NodeId>> = Vec::new();
    let searched =
        State::sure(circuit).search(&circuit.endings(), Aim::Miss, |taken, _, reached| {
            let is_known = |cause: &Vec<NodeId>| cause.iter().all(|option| taken.contains(option));
            if !reached && !causes.iter().any(is_known) {
                causes.push(to_blame(circuit, taken));
            }
            let enough = causes.len() == MOST_REPORTED || causes.last().is_some_and(Vec::is_empty);
            if enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    let mut findings: Vec<_> = causes.iter().map(|cause| report(world, circuit, cause)).collect();
    if searched.is_err() {
        let message = format!(
            "not proved free of dead ends: the decisions that the endings depend on have more \
             than {MOST_BRANCHES} branches"
        );
        findings.push(Finding::error("not-proved", File::World, "/endings", message));
    }
    findings
}

/// All that could be reached after these choices, if every other decision went every way at once.
fn at_best<'c>(circuit: &'c Circuit<'c>, taken: &[NodeId]) -> State<'c> {
    let option = |&node: &NodeId| match circuit.nodes[node].thing {
        Some(Thing::Option { dialogue, nth }) => Some((dialogue, nth)),
        _ => None,
    };
    let fixed: BTreeMap<_, _> = taken.iter().filter_map(option).collect();
    let mut state = State::sure(circuit);
    state.decide_all(|dialogue, nth| fixed.get(&dialogue).is_none_or(|&taken| taken == nth));
    state
}

/// Drops the choices that make no difference, so that one cause gets one message.
fn to_blame(circuit: &Circuit, taken: &[NodeId]) -> Vec<NodeId> {
    let mut blamed = taken.to_vec();
    for at in (0..taken.len()).rev().filter(|_| taken.len() <= LONGEST_TRIMMED) {
        let option = blamed.remove(at);
        let state = at_best(circuit, &blamed);
        if circuit.endings().iter().any(|&ending| state.on[ending]) {
            blamed.insert(at, option);
        }
    }
    blamed
}

fn report(world: &World, circuit: &Circuit, cause: &[NodeId]) -> Finding {
    let things: Vec<_> = cause.iter().filter_map(|&node| circuit.nodes[node].thing).collect();
    let names: Vec<_> = things.iter().map(|&thing| circuit.name(thing)).collect();
    let mut message = match &names[..] {
        [] => "no way of playing reaches an ending".to_owned(),
        _ => format!("no ending can be reached after {}", names.join(" and ")),
    };
    let reading = Reading { circuit, state: at_best(circuit, cause) };
    let name = |need: &Condition| {
        let thing = circuit.leaf(need).and_then(|node| circuit.nodes[node].thing);
        thing.map_or("one of an empty `any`".into(), |thing| circuit.name(thing))
    };
    for ending in world.endings.iter() {
        message +=
            &format!("; {:?} lacks {}", ending.id, reading.lacking(&ending.requires.0, &name));
    }
    let (file, pointer) =
        things.last().map_or((File::World, "/endings".into()), |&t| circuit.site(t));
    Finding::error("dead-end", file, &pointer, message)
}

/// Lets the game's own conditions read a state of the circuit.
struct Reading<'c> {
    circuit: &'c Circuit<'c>,
    state: State<'c>,
}

impl Reading<'_> {
    fn is_on(&self, leaf: Condition) -> bool {
        self.circuit.leaf(&leaf).is_some_and(|node| self.state.on[node])
    }
}

impl Facts for Reading<'_> {
    fn done(&self, quest: &str) -> bool {
        self.is_on(Condition::Done(quest.into()))
    }

    fn has(&self, item: &str) -> bool {
        self.is_on(Condition::Has(item.into()))
    }

    fn chose(&self, option: &str) -> bool {
        self.is_on(Condition::Chose(option.into()))
    }

    fn solved(&self, puzzle: &str) -> bool {
        self.is_on(Condition::Solved(puzzle.into()))
    }

    // No gate reads these two.
    fn active(&self, _: &str) -> bool {
        false
    }

    fn tally(&self, _: &str) -> u32 {
        0
    }
}
