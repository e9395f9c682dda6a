//! A world as a circuit of "all" and "any", whose only free inputs are the options of decisions.
//!
//! Nothing that a gate reads ever turns false, so what a player can reach is what the circuit
//! turns on.

use crate::world::{Condition, Deed, File, Gate, Reward, World};

pub(super) type NodeId = usize;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Logic {
    All,
    Any,
    /// Turned on by the player, once its one input, the decision, is.
    Option,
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
    firsts: [NodeId; 6],
    /// The nodes of each dialogue's options.
    pub options: Vec<Vec<NodeId>>,
}

impl<'w> Circuit<'w> {
    pub fn of(world: &'w World) -> Self {
        let mut circuit = Self { world, nodes: Vec::new(), firsts: [0; 6], options: Vec::new() };
        type List = (usize, Logic, fn(usize) -> Thing);
        let lists: [List; 6] = [
            (world.places.len(), Logic::All, Thing::Place),
            (world.characters.len(), Logic::All, Thing::Character),
            (world.quests.len(), Logic::All, Thing::Quest),
            (world.dialogues.len(), Logic::All, Thing::Dialogue),
            (world.items.len(), Logic::Any, Thing::Item),
            (world.endings.len(), Logic::All, Thing::Ending),
        ];
        for (list, (count, logic, thing)) in lists.into_iter().enumerate() {
            circuit.firsts[list] = circuit.nodes.len();
            for at in 0..count {
                circuit.add(logic, Some(thing(at)), []);
            }
        }
        for (dialogue, topic) in world.dialogues.iter().enumerate() {
            let raised = circuit.node(Thing::Dialogue(dialogue));
            let option =
                |nth| circuit.add(Logic::Option, Some(Thing::Option { dialogue, nth }), [raised]);
            let options = (0..topic.options.len()).map(option).collect();
            circuit.options.push(options);
        }
        circuit.wire_places();
        circuit.wire_people();
        (0..world.quests.len()).for_each(|at| circuit.wire_quest(at));
        for (at, ending) in world.endings.iter().enumerate() {
            let reached = circuit.condition(&ending.requires.0);
            circuit.link(reached, circuit.node(Thing::Ending(at)));
        }
        circuit
    }

    pub fn node(&self, thing: Thing) -> NodeId {
        match thing {
            Thing::Place(at) => self.firsts[0] + at,
            Thing::Character(at) => self.firsts[1] + at,
            Thing::Quest(at) => self.firsts[2] + at,
            Thing::Dialogue(at) => self.firsts[3] + at,
            Thing::Item(at) => self.firsts[4] + at,
            Thing::Ending(at) => self.firsts[5] + at,
            Thing::Option { dialogue, nth } => self.options[dialogue][nth],
        }
    }

    pub fn endings(&self) -> Vec<NodeId> {
        (0..self.world.endings.len()).map(|at| self.node(Thing::Ending(at))).collect()
    }

    /// The node that a `done`, a `has` or a `chose` reads.
    pub fn leaf(&self, condition: &Condition) -> Option<NodeId> {
        let world = self.world;
        Some(self.node(match condition {
            Condition::Done(id) => Thing::Quest(world.quests.position(id)?),
            Condition::Has(id) => Thing::Item(world.items.position(id)?),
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
            Thing::Option { dialogue, nth } => {
                (File::Dialogues, format!("/dialogues/{dialogue}/options/{nth}"))
            }
        };
        (file, pointer + "/id")
    }

    fn add(
        &mut self,
        logic: Logic,
        thing: Option<Thing>,
        inputs: impl IntoIterator<Item = NodeId>,
    ) -> NodeId {
        let node = self.nodes.len();
        self.nodes.push(Node { logic, thing, inputs: Vec::new(), outputs: Vec::new() });
        inputs.into_iter().for_each(|input| self.link(input, node));
        node
    }

    fn link(&mut self, input: NodeId, output: NodeId) {
        self.nodes[input].outputs.push(output);
        self.nodes[output].inputs.push(input);
    }

    fn condition(&mut self, condition: &Condition) -> NodeId {
        let (logic, parts) = match condition {
            Condition::All(parts) => (Logic::All, parts),
            Condition::Any(parts) => (Logic::Any, parts),
            leaf => return self.leaf(leaf).expect("the loader has checked every gate"),
        };
        let parts: Vec<_> = parts.iter().map(|part| self.condition(part)).collect();
        self.add(logic, None, parts)
    }

    fn guard(&mut self, gate: &Option<Gate>, node: NodeId) {
        if let Some(gate) = gate {
            let open = self.condition(&gate.0);
            self.link(open, node);
        }
    }

    fn give(&mut self, reward: &Reward, earned: NodeId) {
        for at in reward.items.iter().filter_map(|id| self.world.items.position(id)) {
            self.link(earned, self.node(Thing::Item(at)));
        }
    }

    fn place(&self, id: &str) -> NodeId {
        self.node(Thing::Place(self.world.places.position(id).expect("a checked id")))
    }

    fn character(&self, id: &str) -> NodeId {
        self.node(Thing::Character(self.world.characters.position(id).expect("a checked id")))
    }

    /// A place is reached through its one neighbour on the way from the start.
    fn wire_places(&mut self) {
        let places = &self.world.places;
        let mut waiting =
            Vec::from_iter(places.position(&self.world.start).map(|start| (start, start)));
        while let Some((at, from)) = waiting.pop() {
            self.guard(&places[at].requires, self.node(Thing::Place(at)));
            for next in places.neighbours(at).filter(|&next| next != from) {
                self.link(self.node(Thing::Place(at)), self.node(Thing::Place(next)));
                waiting.push((next, at));
            }
        }
    }

    fn wire_people(&mut self) {
        let world = self.world;
        for (at, character) in world.characters.iter().enumerate() {
            let met = self.node(Thing::Character(at));
            self.guard(&character.requires, met);
            self.link(self.place(&character.location), met);
        }
        for (at, topic) in world.dialogues.iter().enumerate() {
            let raised = self.node(Thing::Dialogue(at));
            self.guard(&topic.requires, raised);
            self.link(self.character(&topic.character), raised);
            for (nth, option) in topic.options.iter().enumerate() {
                self.give(&option.reward, self.options[at][nth]);
            }
        }
    }

    fn wire_quest(&mut self, at: usize) {
        let quest = &self.world.quests[at];
        let (giver, done) = (self.character(&quest.giver), self.node(Thing::Quest(at)));
        let mut so_far = self.add(Logic::All, None, []);
        if self.world.opening.as_ref() != Some(&quest.id) {
            self.guard(&quest.requires, so_far);
            self.link(giver, so_far);
        }
        for step in &quest.steps {
            let ways: Vec<_> = step.ways().map(|(_, deed)| self.deed(deed)).collect();
            let any_way = self.add(Logic::Any, None, ways);
            so_far = self.add(Logic::All, None, [so_far, any_way]);
            step.reward.iter().for_each(|reward| self.give(reward, so_far));
        }
        self.link(so_far, done);
        self.link(giver, done);
        self.give(&quest.reward, done);
    }

    fn deed(&mut self, deed: Deed) -> NodeId {
        match deed {
            Deed::Win { place, .. } | Deed::Search { place } => self.place(place),
            Deed::Talk { character } => self.character(character),
            Deed::Present { item, character } => {
                let held = self.condition(&Condition::Has(item.to_owned()));
                self.add(Logic::All, None, [held, self.character(character)])
            }
        }
    }
}
