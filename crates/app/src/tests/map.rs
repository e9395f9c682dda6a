use serde_json::{Value, json};

use super::memory::Memory;

fn place(at: usize) -> Value {
    let children: Vec<_> = (6 * at + 1..200).take(6).map(place).collect();
    json!({"id": format!("p{at}"), "name": format!("The place no. {at:03}"), "description": "Here.", "children": children})
}

#[test]
fn among_200_places_and_350_paths_every_place_in_sight_is_named_and_its_paths_are_listed() {
    let memory = Memory::new();
    let path = |nth: usize| json!({"from": format!("p{}", nth % 200), "to": format!("p{}", (nth % 200 + 50 + nth / 3) % 200)});
    memory.set_ferry_file(
        "navigations.json",
        json!({"root": place(0), "paths": Vec::from_iter((0..350).map(path))}),
    );
    let ending = json!({"id": "end", "title": "End", "text": [], "requires": {"any": []}});
    memory.set_ferry_file(
        "world.json",
        json!({"format": 1, "id": "wide", "title": "Wide", "start": "p7", "endings": [ending]}),
    );
    for list in ["characters", "quests", "dialogues"] {
        memory.set_ferry_file(&format!("{list}.json"), json!({list: []}));
    }
    let mut game = memory.ferry("Ada");
    game.keys("v");
    for size in [(80, 24), (160, 48)] {
        game.resize(size.0, size.1);
        let text = game.text();

        assert!(text.contains("Paths to The place no. 059"), "{text}");
        let sheet: String = text.lines().skip(1).take(usize::from(size.1) - 6).collect();
        let (marks, names) =
            (sheet.matches(['○', '@']).count(), sheet.matches("The place no.").count());
        assert!(marks >= 15 && names == marks, "{names} names for {marks} places:\n{text}");
        assert!(sheet.matches('·').count() < 60, "{text}");
    }
}
