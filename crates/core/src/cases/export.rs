//! A case as `vindication case --json` prints it, with ids where the puzzle has positions.

use serde_json::{Value, json};

use super::case::Case;

impl Case {
    pub fn to_json(&self) -> Value {
        let puzzle = &self.puzzle;
        let room = |at: usize| self.rooms[at].to_lowercase();
        // The same field names mean the same kinds of thing in facts, clues and the answer.
        let with_ids = |mut fields: Value| {
            for (field, value) in fields.as_object_mut().into_iter().flatten() {
                let Some(at) = value.as_u64().map(|at| at as usize) else { continue };
                *value = match field.as_str() {
                    "who" | "whom" | "by" | "culprit" => json!(self.suspects[at].id),
                    "room" => json!(room(at)),
                    "trait" => json!(self.traits[at].id),
                    "means" => json!(self.means[at].id),
                    _ => continue,
                };
            }
            fields
        };
        let suspects = self.suspects.iter().enumerate().map(|(who, suspect)| {
            let traits =
                self.traits.iter().zip(&puzzle.traits).filter(|(_, has)| has.contains(who));
            let traits: Vec<_> = traits.map(|(each, _)| &each.id).collect();
            json!({"id": suspect.id, "name": suspect.name, "traits": traits})
        });
        let doors = puzzle.rooms.iter().enumerate().flat_map(|(from, plan)| {
            plan.doors.iter().filter(move |&to| from < to).map(move |to| [room(from), room(to)])
        });
        let means = self.means.iter().zip(&puzzle.means);
        let means =
            means.map(|(means, &at)| json!({"id": means.id, "name": means.name, "room": room(at)}));
        let clues = puzzle.clues.iter().zip(&self.texts).map(|(clue, text)| {
            let mut fields = with_ids(json!(clue));
            fields["fact"] = with_ids(json!(clue.fact));
            fields["text"] = json!(text);
            fields
        });
        json!({
            "code": self.code,
            "difficulty": self.difficulty,
            "crime": self.crime,
            "title": self.title,
            "opening": self.opening,
            "suspects": Vec::from_iter(suspects),
            "rooms": Vec::from_iter((0..self.rooms.len()).map(room)),
            "doors": Vec::from_iter(doors),
            "hours": puzzle.hours,
            "hour_names": self.hours,
            "scene": room(puzzle.scene),
            "means": Vec::from_iter(means),
            "clues": Vec::from_iter(clues),
            "contradiction": puzzle.contradiction,
            "answer": with_ids(json!(self.night.answer)),
            "ending": [&self.deed, &self.motive, &self.confession],
        })
    }
}
