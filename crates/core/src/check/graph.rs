//! The quests, decisions and endings, and what each depends on: as a list, or a Mermaid flowchart.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::circuit::{Circuit, NodeId, Thing};
use crate::world::World;

/// A quest, a decision, an ending, or a puzzle that is no step of a quest.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Stage {
    /// `quest`, `dialogue`, `ending` or `puzzle`.
    pub kind: &'static str,
    pub id: String,
    pub title: String,
    /// The positions of the stages that it depends on, each with the option if it is a decision.
    pub needs: Vec<(usize, Option<String>)>,
    node: NodeId,
}

pub fn stages(world: &World) -> Vec<Stage> {
    stages_of(world, &Circuit::of(world))
}

fn stages_of(world: &World, circuit: &Circuit) -> Vec<Stage> {
    let stage = |node: NodeId| {
        let (kind, id, title) = match circuit.nodes[node].thing? {
            Thing::Quest(at) => ("quest", &world.quests[at].id, &world.quests[at].title),
            Thing::Puzzle(at) if world.step_for(&world.puzzles[at]).is_none() => {
                ("puzzle", &world.puzzles[at].id, &world.puzzles[at].title)
            }
            Thing::Ending(at) => ("ending", &world.endings[at].id, &world.endings[at].title),
            Thing::Dialogue(at) if !circuit.options[at].is_empty() => {
                ("dialogue", &world.dialogues[at].id, &world.dialogues[at].topic)
            }
            _ => return None,
        };
        Some(Stage { kind, id: id.clone(), title: title.clone(), needs: Vec::new(), node })
    };
    let mut stages: Vec<_> = (0..circuit.nodes.len()).filter_map(stage).collect();
    let positions: BTreeMap<_, _> =
        stages.iter().enumerate().map(|(at, it)| (it.node, at)).collect();
    for stage in &mut stages {
        // Places, people and items are looked through, to the quests and choices behind them.
        let mut seen = BTreeSet::from([stage.node]);
        let mut waiting = circuit.nodes[stage.node].inputs.clone();
        while let Some(input) = waiting.pop() {
            let node = &circuit.nodes[input];
            match (node.thing, positions.get(&input)) {
                _ if !seen.insert(input) => {}
                (Some(Thing::Option { dialogue, nth }), _) => {
                    let option = world.dialogues[dialogue].options[nth].id.clone();
                    stage.needs.push((positions[&node.inputs[0]], Some(option)));
                }
                (_, Some(&at)) => stage.needs.push((at, None)),
                _ => waiting.extend(&node.inputs),
            }
        }
    }
    stages
}

/// Mermaid reads punctuation, even within quotes, so it goes as numbered entities.
fn label(text: &str) -> String {
    let escape = |letter: char| match letter.is_alphanumeric() || " ,.'-?!".contains(letter) {
        true => letter.to_string(),
        false => format!("#{};", u32::from(letter)),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

pub(super) fn mermaid(world: &World, circuit: &Circuit) -> String {
    let stages = stages_of(world, circuit);
    let key = |id: NodeId| {
        let name = circuit.nodes[id].thing.map(|thing| circuit.name(thing)).unwrap_or_default();
        let words = name.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-');
        let words: Vec<_> =
            words.flat_map(|word| word.split('-')).filter(|w| !w.is_empty()).collect();
        format!("{}_{id}", words.join("_"))
    };
    let (mut chart, mut edges) = (String::from("flowchart TD\n"), String::new());
    for stage in &stages {
        let (open, close) = match stage.kind {
            "puzzle" => ("[/", "/]"),
            "ending" => ("([", "])"),
            "dialogue" => ("{", "}"),
            _ => ("[", "]"),
        };
        writeln!(chart, "    {}{open}{}{close}", key(stage.node), label(&stage.title)).ok();
        for (need, option) in &stage.needs {
            let option = option.as_ref().map(|id| format!("|{}|", label(id))).unwrap_or_default();
            writeln!(edges, "    {} -->{option} {}", key(stages[*need].node), key(stage.node)).ok();
        }
    }
    chart + &edges
}
