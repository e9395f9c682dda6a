//! Proves that whoever opens a puzzle can have its words and clues, however they have decided.

use std::ops::ControlFlow;

use super::circuit::{Circuit, NodeId, Thing};
use super::search::{Aim, MOST_BRANCHES, State};
use crate::world::{File, Finding};

pub(super) fn missing_clues(circuit: &Circuit) -> Vec<Finding> {
    let (mut state, mut hopeful, mut findings) =
        (State::sure(circuit), State::lucky(circuit), Vec::new());
    hopeful.decide_all(|_, _| true);
    for (at, &(open, solvable)) in circuit.puzzles.iter().enumerate() {
        // One that nobody can solve is reported as unreachable, and an alternative holds nobody up.
        if state.on[solvable] || !hopeful.on[solvable] || circuit.is_alternative(at) {
            continue;
        }
        let mut fault = None;
        let searched = state.search(&[solvable], Aim::Miss, |taken, on, is_solvable| {
            let lacking = circuit.nodes[solvable].inputs.iter().find(|&&need| !on[need]);
            fault = lacking
                .filter(|_| on[open] && !is_solvable)
                .map(|&need| explain(circuit, need, taken));
            if fault.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let (file, pointer) = circuit.site(Thing::Puzzle(at));
        if let Some(reason) = fault {
            let message = format!("{} {reason}", circuit.name(Thing::Puzzle(at)));
            findings.push(Finding::error("missing-clue", file, &pointer, message));
        } else if searched.is_err() {
            let message = format!(
                "not proved that every clue can be had: the decisions have more than {MOST_BRANCHES} branches"
            );
            findings.push(Finding::error("not-proved", File::Casebook, &pointer, message));
            break;
        }
    }
    findings
}

fn explain(circuit: &Circuit, need: NodeId, taken: &[NodeId]) -> String {
    let names = |nodes: &[NodeId], joint: &str| {
        let things = nodes.iter().filter_map(|&node| circuit.nodes[node].thing);
        things.map(|thing| circuit.name(thing)).collect::<Vec<_>>().join(joint)
    };
    let clues = names(&circuit.nodes[need].inputs, " or ");
    match taken {
        [] => format!(
            "needs {clues}, which can be missed, since an `if` or an alternative is on the way"
        ),
        _ => format!("needs {clues}, which may be out of reach after {}", names(taken, " and ")),
    }
}
