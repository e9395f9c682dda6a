//! Generated cases: their fairness, their play, and their place in the adventure.

mod adventure;
mod blind_rules;
mod fairness;
mod playing;
mod second_opinion;
mod words;

use std::sync::{Arc, LazyLock};

use serde_json::{Value, json};
use vindication_core::cases::{Case, Code, Investigation, Request};
use vindication_core::games::Difficulty;
use vindication_core::world::World;

use crate::ferry::Playing;

static CAMPAIGN: LazyLock<Arc<World>> = LazyLock::new(|| Arc::new(World::built_in()));

fn case(difficulty: Difficulty, seed: u64) -> Case {
    Request::for_code(Arc::clone(&CAMPAIGN), Code::new(difficulty, seed)).unwrap().generate()
}

fn moves(action: Value) -> Value {
    json!({"do": "case", "move": action})
}

trait Investigating: Playing {
    fn inquiry(&self) -> &Investigation {
        self.now().investigation().unwrap()
    }

    fn makes(&mut self, action: Value) {
        self.does(moves(action));
    }

    /// Questions everyone and searches every room, forcing any lock.
    fn gather(&mut self) {
        let case = self.inquiry().case().clone();
        for room in 0..case.rooms.len() {
            self.makes(json!({"go": room}));
            self.makes(json!(if self.inquiry().lock().is_some() { "force" } else { "search" }));
            for who in (0..case.suspects.len()).filter(|&who| case.suspects[who].room == room) {
                self.makes(json!({"ask": who}));
            }
        }
    }

    /// The true answer, with another culprit if `slip` is not 0.
    fn accuse(&mut self, slip: usize) {
        let json = self.inquiry().case().to_json();
        let [culprit, hour, means] = second_opinion::Judge::new(&json).answer();
        let culprit = (culprit + slip) % self.inquiry().case().suspects.len();
        self.makes(json!({"accuse": {"culprit": culprit, "hour": hour, "means": means}}));
    }
}

impl<P: Playing> Investigating for P {}
