//! Builds a world's circuit. Each rule of the adventure that opens something has its wire here.

use std::collections::BTreeSet;

use super::circuit::{Circuit, Logic, Node, NodeId, Thing};
use crate::world::{Condition, Deed, Gate, Origin, Reward, World};

impl<'w> Circuit<'w> {
    pub fn of(world: &'w World) -> Self {
        let mut circuit = Self {
            world,
            nodes: Vec::new(),
            firsts: [0; 8],
            luck: 0,
            puzzles: Vec::new(),
            options: Vec::new(),
        };
        type List = (usize, Logic, fn(usize) -> Thing);
        let lists: [List; 8] = [
            (world.places.len(), Logic::All, Thing::Place),
            (world.characters.len(), Logic::All, Thing::Character),
            (world.quests.len(), Logic::All, Thing::Quest),
            (world.dialogues.len(), Logic::All, Thing::Dialogue),
            (world.items.len(), Logic::Any, Thing::Item),
            (world.endings.len(), Logic::All, Thing::Ending),
            (world.puzzles.len(), Logic::All, Thing::Puzzle),
            (world.testimonies.len(), Logic::All, Thing::Testimony),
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
        circuit.luck = circuit.add(Logic::Luck, None, []);
        circuit.wire_places();
        circuit.wire_people();
        (0..world.puzzles.len()).for_each(|at| circuit.wire_puzzle(at));
        let steps: Vec<_> = (0..world.quests.len()).map(|at| circuit.wire_quest(at)).collect();
        (0..world.testimonies.len()).for_each(|at| circuit.wire_testimony(at, &steps));
        for (at, ending) in world.endings.iter().enumerate() {
            let reached = circuit.condition(&ending.requires.0);
            circuit.link(reached, circuit.node(Thing::Ending(at)));
        }
        circuit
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

    fn unless_missed(&mut self, can_be_missed: bool, node: NodeId) {
        if can_be_missed {
            self.link(self.luck, node);
        }
    }

    fn any_clue<'a>(&mut self, clues: impl IntoIterator<Item = &'a str>) -> NodeId {
        self.condition(&Condition::Any(
            clues.into_iter().map(|id| Condition::Has(id.into())).collect(),
        ))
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

    /// A place is reached from the start's side of the tree, along a path, or back from a path's end.
    fn wire_places(&mut self) {
        let (world, places) = (self.world, &self.world.places);
        let start = places.position(&world.start).expect("a checked id");
        let mut entrances = vec![Vec::new(); places.len()];
        let (mut towards_start, mut waiting) = (vec![start; places.len()], vec![start]);
        while let Some(at) = waiting.pop() {
            let from = towards_start[at];
            for next in places.neighbours(at).filter(|&next| next != from) {
                entrances[next].push(self.node(Thing::Place(at)));
                towards_start[next] = at;
                waiting.push(next);
            }
        }
        let mut walked_back = BTreeSet::from([start]);
        for end in 0..places.len() {
            for &(path, other_end) in world.paths_from(end) {
                let taken = self.add(Logic::All, None, [self.node(Thing::Place(other_end))]);
                self.guard(&world.paths[path].requires, taken);
                entrances[end].push(taken);
                let mut at = end;
                while walked_back.insert(at) {
                    entrances[towards_start[at]].push(self.node(Thing::Place(at)));
                    at = towards_start[at];
                }
            }
        }
        for (at, entrances) in entrances.into_iter().enumerate().filter(|&(at, _)| at != start) {
            let entered = self.add(Logic::Any, None, entrances);
            self.guard(&places[at].requires, self.node(Thing::Place(at)));
            self.link(entered, self.node(Thing::Place(at)));
        }
    }

    fn wire_people(&mut self) {
        let world = self.world;
        for (at, character) in world.characters.iter().enumerate() {
            let met = self.node(Thing::Character(at));
            self.guard(&character.requires, met);
            // They move only to where the player can follow, so any of these places will do.
            let mut places = vec![self.place(&character.location)];
            for made in &character.moves {
                let due = self.condition(&made.requires.0);
                places.push(self.add(Logic::All, None, [due, self.place(&made.to)]));
            }
            let somewhere = self.add(Logic::Any, None, places);
            self.link(somewhere, met);
        }
        for (at, topic) in world.dialogues.iter().enumerate() {
            let raised = self.node(Thing::Dialogue(at));
            self.guard(&topic.requires, raised);
            self.link(self.character(&topic.character), raised);
            // The loader has refused an `if` on a decision, and once is enough.
            self.unless_missed(topic.when.is_some() && topic.options.is_empty(), raised);
            if let Some(parent) = topic.after.as_ref().and_then(|id| world.dialogues.position(id)) {
                self.link(self.node(Thing::Dialogue(parent)), raised);
            }
            for (nth, option) in topic.options.iter().enumerate() {
                self.give(&option.reward, self.options[at][nth]);
            }
        }
    }

    fn wire_puzzle(&mut self, at: usize) {
        let (world, puzzle) = (self.world, &self.world.puzzles[at]);
        let open = self.add(Logic::All, None, []);
        self.guard(&puzzle.requires, open);
        self.unless_missed(puzzle.when.is_some(), open);
        let site = (puzzle.character().map(|id| self.character(id)))
            .or(puzzle.place().map(|id| self.place(id)))
            .or_else(|| puzzle.item().map(|id| self.any_clue([id])));
        if let Some(site) = site {
            self.link(site, open);
        }
        let needs: Vec<_> =
            world.needs(puzzle).into_iter().map(|clues| self.any_clue(clues)).collect();
        let solvable = self.add(Logic::All, None, [open].into_iter().chain(needs));
        self.link(solvable, self.node(Thing::Puzzle(at)));
        self.unless_missed(self.is_alternative(at), self.node(Thing::Puzzle(at)));
        self.puzzles.push((open, solvable));
    }

    /// Whether a puzzle closes when its step is done another way.
    pub fn is_alternative(&self, puzzle: usize) -> bool {
        self.world
            .step_for(&self.world.puzzles[puzzle])
            .is_some_and(|(_, step)| !step.any.is_empty())
    }

    /// Returns, for each step, the node that is on once it is done.
    fn wire_quest(&mut self, at: usize) -> Vec<NodeId> {
        let quest = &self.world.quests[at];
        let (giver, done) = (self.character(&quest.giver), self.node(Thing::Quest(at)));
        let (mut so_far, mut steps) = (self.add(Logic::All, None, []), Vec::new());
        if self.world.opening.as_ref() != Some(&quest.id) {
            self.guard(&quest.requires, so_far);
            self.link(giver, so_far);
        }
        for step in &quest.steps {
            let ways: Vec<_> = step.ways().map(|(_, deed)| self.deed(deed, so_far)).collect();
            let any_way = self.add(Logic::Any, None, ways);
            so_far = self.add(Logic::All, None, [so_far, any_way]);
            if let Some(reward) = &step.reward {
                self.give(reward, so_far);
            }
            steps.push(so_far);
        }
        self.link(so_far, done);
        self.link(giver, done);
        self.give(&quest.reward, done);
        steps
    }

    /// `reached` is on once the deed's step is.
    fn deed(&mut self, deed: Deed, reached: NodeId) -> NodeId {
        match deed {
            Deed::Win { place, .. } | Deed::Search { place } => self.place(place),
            Deed::Shortcut { place } => self.add(Logic::All, None, [self.luck, self.place(place)]),
            Deed::Talk { character } => self.character(character),
            Deed::Present { item, character } => {
                let held = self.condition(&Condition::Has(item.to_owned()));
                self.add(Logic::All, None, [held, self.character(character)])
            }
            Deed::Solve { puzzle } => {
                let at = self.world.puzzles.position(puzzle).expect("a checked id");
                let (open, solvable) = self.puzzles[at];
                self.link(reached, open);
                if self.is_alternative(at) { solvable } else { self.node(Thing::Puzzle(at)) }
            }
        }
    }

    fn wire_testimony(&mut self, at: usize, steps: &[Vec<NodeId>]) {
        let (testimony, heard) = (&self.world.testimonies[at], self.node(Thing::Testimony(at)));
        let said = match testimony.origin {
            Origin::Step { quest, step } => steps[quest][step],
            Origin::Thanks { quest } => self.node(Thing::Quest(quest)),
            Origin::Topic { dialogue } => self.node(Thing::Dialogue(dialogue)),
            Origin::Reply { dialogue, option } => self.options[dialogue][option],
            Origin::Solved { puzzle } => self.node(Thing::Puzzle(puzzle)),
            Origin::Pressed { puzzle, .. } | Origin::Detail { puzzle, .. } => {
                self.unless_missed(self.is_alternative(puzzle), heard);
                self.puzzles[puzzle].0
            }
            Origin::Reaction { character, nth } => {
                let reaction = &self.world.characters[character].reactions[nth];
                self.guard(&reaction.requires, heard);
                self.link(self.node(Thing::Character(character)), heard);
                self.any_clue(reaction.to.iter().map(String::as_str))
            }
        };
        self.link(said, heard);
        self.unless_missed(testimony.when.is_some(), heard);
    }
}
