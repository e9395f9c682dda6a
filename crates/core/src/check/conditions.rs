//! Finds each `if` that can never hold. It errs towards silence: every warning is certain.

use std::collections::{BTreeMap, BTreeSet};

use super::circuit::{Circuit, Logic, NodeId, Thing};
use super::search::State;
use crate::world::{Condition, File, Finding};

/// A condition with more ways to hold than this is taken on trust.
const MOST_WAYS: usize = 64;
/// How much of what a way depends on is looked at.
const MOST_PREREQUISITES: usize = 500;

/// One way for a condition to hold.
#[derive(Clone, Default)]
struct Way {
    on: Vec<NodeId>,
    off: Vec<NodeId>,
    /// The least that a tally must be, and what it must stay below.
    tallies: Vec<(String, u32, u32)>,
}

pub(super) fn never_true(
    circuit: &Circuit,
    conditions: &[(File, String, Condition)],
) -> Vec<Finding> {
    let mut hopeful = State::lucky(circuit);
    hopeful.decide_all(|_, _| true);
    let judge = |(file, pointer, condition): &(File, String, Condition)| {
        let ways = ways(circuit, condition, true)?;
        let faults: Option<Vec<_>> =
            ways.iter().map(|way| fault_in(way, circuit, &hopeful.on)).collect();
        let reason = faults?
            .into_iter()
            .next()
            .unwrap_or("it is an empty `any`, or the opposite of an empty `all`".into());
        Some(Finding::warning(
            "never-true",
            *file,
            pointer,
            format!("this `if` can never hold: {reason}"),
        ))
    };
    conditions.iter().filter_map(judge).collect()
}

/// The ways in which `condition` can be `wanted`; `None` if there are too many.
fn ways(circuit: &Circuit, condition: &Condition, wanted: bool) -> Option<Vec<Way>> {
    let each = |parts: &[Condition]| -> Option<Vec<_>> {
        parts.iter().map(|part| ways(circuit, part, wanted)).collect()
    };
    let (alternatives, needs_all) = match condition {
        Condition::Not(inner) => return ways(circuit, inner, !wanted),
        Condition::All(parts) => (each(parts)?, wanted),
        Condition::Any(parts) => (each(parts)?, !wanted),
        Condition::Reached(tallies) => {
            let way = |(name, &least): (&String, &u32)| {
                let (least, below) = if wanted { (least, u32::MAX) } else { (0, least) };
                vec![Way { tallies: vec![(name.clone(), least, below)], ..Way::default() }]
            };
            (tallies.iter().map(way).collect(), wanted)
        }
        Condition::Active(quest) => {
            let done = circuit.leaf(&Condition::Done(quest.clone())).filter(|_| wanted);
            return Some(vec![Way { off: Vec::from_iter(done), ..Way::default() }]);
        }
        // An ordinary item can be bought, found and lost, which the circuit knows nothing of.
        Condition::Has(id)
            if circuit.world.items.find(id).is_some() && !circuit.world.keepsakes.contains(id) =>
        {
            return Some(vec![Way::default()]);
        }
        leaf => {
            let node = vec![circuit.leaf(leaf)?];
            let (on, off) = if wanted { (node, Vec::new()) } else { (Vec::new(), node) };
            return Some(vec![Way { on, off, tallies: Vec::new() }]);
        }
    };
    if !needs_all {
        return Some(alternatives.concat()).filter(|ways| ways.len() <= MOST_WAYS);
    }
    alternatives.iter().try_fold(vec![Way::default()], |so_far, part| {
        (so_far.len() * part.len() <= MOST_WAYS
            && so_far.first().is_none_or(|way| way.size() <= MOST_PREREQUISITES))
        .then(|| so_far.iter().flat_map(|one| part.iter().map(|other| one.and(other))).collect())
    })
}

impl Way {
    fn size(&self) -> usize {
        self.on.len() + self.off.len() + self.tallies.len()
    }

    fn and(&self, other: &Way) -> Way {
        Way {
            on: [&self.on[..], &other.on].concat(),
            off: [&self.off[..], &other.off].concat(),
            tallies: [&self.tallies[..], &other.tallies].concat(),
        }
    }
}

fn fault_in(way: &Way, circuit: &Circuit, possible: &[bool]) -> Option<String> {
    let name = |node: NodeId| {
        circuit.nodes[node].thing.map(|thing| circuit.name(thing)).unwrap_or_default()
    };
    if let Some(fault) = fault_in_tallies(way, circuit) {
        return Some(fault);
    }
    // Anything else that is out of reach has an error of its own.
    let is_item = |node: NodeId| matches!(circuit.nodes[node].thing, Some(Thing::Item(_)));
    if let Some(&item) = way.on.iter().find(|&&node| !possible[node] && is_item(node)) {
        return Some(format!("nobody can have the {}", name(item)));
    }
    if way.on.len() + way.off.len() < 2 {
        return None;
    }
    let (needed, mut decided) = (prerequisites(circuit, &way.on), BTreeMap::new());
    if let Some(&both) = way.off.iter().find(|node| needed.contains(node)) {
        return Some(format!("it needs {} both to hold and not to", name(both)));
    }
    needed.iter().find_map(|&node| {
        let Some(Thing::Option { dialogue, .. }) = circuit.nodes[node].thing else { return None };
        let other = decided.insert(dialogue, node)?;
        Some(format!("it needs both {} and {}", name(other), name(node)))
    })
}

fn fault_in_tallies(way: &Way, circuit: &Circuit) -> Option<String> {
    let world = circuit.world;
    way.tallies.iter().find_map(|(name, least, _)| {
        let most = match name.as_str() {
            "quests" => world.quests.len(),
            "places" => world.places.len(),
            "topics" => world.dialogues.len(),
            "endings" => world.endings.len(),
            _ => usize::MAX,
        };
        if *least as usize > most {
            return Some(format!("it needs {least} {name}, and the world has {most}"));
        }
        let (.., below) =
            way.tallies.iter().find(|(other, _, below)| other == name && below <= least)?;
        Some(format!("it needs `{name}` to be at least {least} and below {below}"))
    })
}

/// Nodes that are on whenever all of `nodes` are.
fn prerequisites(circuit: &Circuit, nodes: &[NodeId]) -> BTreeSet<NodeId> {
    let mut found: BTreeSet<_> = nodes.iter().copied().collect();
    let mut waiting = nodes.to_vec();
    while let Some(node) = waiting.pop().filter(|_| found.len() < MOST_PREREQUISITES) {
        let node = &circuit.nodes[node];
        if node.logic != Logic::Any || node.inputs.len() == 1 {
            waiting.extend(node.inputs.iter().filter(|&&input| found.insert(input)));
        }
    }
    found
}
