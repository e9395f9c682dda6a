//! A world as a circuit of "all" and "any", whose only free inputs are the options of decisions.
//!
//! Nothing that a gate reads ever turns false, so what a player can reach is what the circuit
//! turns on. Whatever can be missed, because it has an `if` or a price, also needs the node `luck`.

use crate::world::{Condition, File, World};

pub(super) type NodeId = usize;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Logic {
    All,
    Any,
    /// Turned on by the player, once its one input, the decision, is.
    Option,
    /// Off when proving that nobody gets stuck, and on when asking what could be reached.
    Luck,
}

/// What a node stands for, by its position in the world's list.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Thing {
    Place(usize),
    Character(usize),
    /// The quest is handed in.
    Quest(usize),
    Dialogue(usize),
    Item(usize),
    Ending(usize),
    /// The puzzle is solved.
    Puzzle(usize),
    Testimony(usize),
    Option {
        dialogue: usize,
        nth: usize,
    },
}

#[derive(Debug)]
pub(super) struct Node {
    pub logic: Logic,
    pub thing: Option<Thing>,
    pub inputs: Vec<NodeId>,
    pub outputs: Vec<NodeId>,
}

#[derive(Debug)]
pub(super) struct Circuit<'w> {
    pub world: &'w World,
    pub nodes: Vec<Node>,
    /// The first node of each of the world's lists, in the order of [`Thing`].
    pub firsts: [NodeId; 8],
    pub luck: NodeId,
    /// For each puzzle, the node that is on once it is open, and the one once it can be solved.
    pub puzzles: Vec<(NodeId, NodeId)>,
    /// The nodes of each dialogue's options.
    pub options: Vec<Vec<NodeId>>,
}

impl<'w> Circuit<'w> {
    pub fn node(&self, thing: Thing) -> NodeId {
        match thing {
            Thing::Place(at) => self.firsts[0] + at,
            Thing::Character(at) => self.firsts[1] + at,
            Thing::Quest(at) => self.firsts[2] + at,
            Thing::Dialogue(at) => self.firsts[3] + at,
            Thing::Item(at) => self.firsts[4] + at,
            Thing::Ending(at) => self.firsts[5] + at,
            Thing::Puzzle(at) => self.firsts[6] + at,
            Thing::Testimony(at) => self.firsts[7] + at,
            Thing::Option { dialogue, nth } => self.options[dialogue][nth],
        }
    }

    pub fn endings(&self) -> Vec<NodeId> {
        (0..self.world.endings.len()).map(|at| self.node(Thing::Ending(at))).collect()
    }

    /// The node that a `done`, a `has`, a `chose` or a `solved` reads.
    pub fn leaf(&self, condition: &Condition) -> Option<NodeId> {
        let world = self.world;
        Some(self.node(match condition {
            Condition::Done(id) => Thing::Quest(world.quests.position(id)?),
            Condition::Has(id) => match world.testimonies.position(id) {
                Some(at) => Thing::Testimony(at),
                None => Thing::Item(world.items.position(id)?),
            },
            Condition::Solved(id) => Thing::Puzzle(world.puzzles.position(id)?),
            Condition::Chose(path) => {
                let (dialogue, option) = path.split_once('.')?;
                let dialogue = world.dialogues.position(dialogue)?;
                let nth =
                    world.dialogues[dialogue].options.iter().position(|one| one.id == option)?;
                Thing::Option { dialogue, nth }
            }
            _ => return None,
        }))
    }

    /// For each node, whether any of `goals` depends on it.
    pub fn cone(&self, goals: &[NodeId]) -> Vec<bool> {
        let (mut within, mut waiting) = (vec![false; self.nodes.len()], goals.to_vec());
        while let Some(node) = waiting.pop() {
            if !std::mem::replace(&mut within[node], true) {
                waiting.extend(&self.nodes[node].inputs);
            }
        }
        within
    }

    /// A thing as a message names it.
    pub fn name(&self, thing: Thing) -> String {
        let world = self.world;
        match thing {
            Thing::Place(at) => format!("place {:?}", world.places[at].id),
            Thing::Character(at) => format!("character {:?}", world.characters[at].id),
            Thing::Quest(at) => format!("quest {:?}", world.quests[at].id),
            Thing::Dialogue(at) => format!("dialogue {:?}", world.dialogues[at].id),
            Thing::Item(at) => format!("item {:?}", world.items[at].id),
            Thing::Ending(at) => format!("ending {:?}", world.endings[at].id),
            Thing::Puzzle(at) => format!("puzzle {:?}", world.puzzles[at].id),
            Thing::Testimony(at) => format!("testimony {:?}", world.testimonies[at].id),
            Thing::Option { dialogue, nth } => {
                let topic = &world.dialogues[dialogue];
                format!("choice {:?}", format!("{}.{}", topic.id, topic.options[nth].id))
            }
        }
    }

    /// Where a thing's id is written.
    pub fn site(&self, thing: Thing) -> (File, String) {
        let (file, pointer) = match thing {
            Thing::Place(at) => (File::Navigations, self.world.places.pointer(at)),
            Thing::Character(at) => (File::Characters, format!("/characters/{at}")),
            Thing::Quest(at) => (File::Quests, format!("/quests/{at}")),
            Thing::Dialogue(at) => (File::Dialogues, format!("/dialogues/{at}")),
            Thing::Item(at) => (File::Items, format!("/items/{at}")),
            Thing::Ending(at) => (File::World, format!("/endings/{at}")),
            Thing::Puzzle(at) => (File::Casebook, format!("/puzzles/{at}")),
            Thing::Testimony(at) => {
                let testimony = &self.world.testimonies[at];
                let (file, lines) = testimony.origin.site();
                (file, format!("{lines}/{}/testimony", testimony.line))
            }
            Thing::Option { dialogue, nth } => {
                (File::Dialogues, format!("/dialogues/{dialogue}/options/{nth}"))
            }
        };
        (file, pointer + "/id")
    }
}
