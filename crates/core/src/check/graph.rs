//! The quests, decisions and endings, and what each depends on, as a Mermaid flowchart.

use std::collections::BTreeSet;
use std::fmt::Write;

use super::circuit::{Circuit, NodeId, Thing};
use crate::world::World;

/// Mermaid reads punctuation, even within quotes, so it goes as numbered entities.
fn label(text: &str) -> String {
    let escape = |letter: char| match letter.is_alphanumeric() || " ,.'-?!".contains(letter) {
        true => letter.to_string(),
        false => format!("#{};", u32::from(letter)),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}

pub(super) fn mermaid(world: &World, circuit: &Circuit) -> String {
    let shape = |id: NodeId| match circuit.nodes[id].thing? {
        Thing::Quest(at) => Some(format!("[{}]", label(&world.quests[at].title))),
        Thing::Puzzle(at) if world.step_for(&world.puzzles[at]).is_none() => {
            Some(format!("[/{}/]", label(&world.puzzles[at].title)))
        }
        Thing::Ending(at) => Some(format!("([{}])", label(&world.endings[at].title))),
        Thing::Dialogue(at) if !circuit.options[at].is_empty() => {
            Some(format!("{{{}}}", label(&world.dialogues[at].topic)))
        }
        _ => None,
    };
    let shapes: Vec<_> = (0..circuit.nodes.len()).map(shape).collect();
    let key = |id: NodeId| {
        let name = circuit.nodes[id].thing.map(|thing| circuit.name(thing)).unwrap_or_default();
        let words = name.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '-');
        let words: Vec<_> =
            words.flat_map(|word| word.split('-')).filter(|w| !w.is_empty()).collect();
        format!("{}_{id}", words.join("_"))
    };
    let (mut chart, mut edges) = (String::from("flowchart TD\n"), String::new());
    for (id, shape) in
        shapes.iter().enumerate().filter_map(|(id, shape)| Some((id, shape.as_ref()?)))
    {
        writeln!(chart, "    {}{shape}", key(id)).ok();
        // Places, people and items are looked through, to the quests and choices behind them.
        let (mut seen, mut waiting) = (BTreeSet::from([id]), circuit.nodes[id].inputs.clone());
        while let Some(input) = waiting.pop() {
            let node = &circuit.nodes[input];
            match node.thing {
                _ if !seen.insert(input) => {}
                Some(Thing::Option { dialogue, nth }) => {
                    let option = label(&world.dialogues[dialogue].options[nth].id);
                    writeln!(edges, "    {} -->|{option}| {}", key(node.inputs[0]), key(id)).ok();
                }
                _ if shapes[input].is_some() => {
                    writeln!(edges, "    {} --> {}", key(input), key(id)).ok();
                }
                _ => waiting.extend(&node.inputs),
            }
        }
    }
    chart + &edges
}
