//! The page that opens a case: the crime, the suspects and the four rules.

use vindication_core::cases::Case;

use super::passages::{self, Passage};
use crate::art::Gallery;
use crate::ui::{Cut, Ink, Painter, Rect};

fn rules(case: &Case) -> Vec<Passage> {
    let (scene, hours) = (&case.rooms[case.puzzle.scene], &case.hours);
    let (first, last) = (&hours[0], &hours[hours.len() - 1]);
    let means: Vec<_> = case.means.iter().map(|means| &*means.name).collect();
    let rules = [
        format!(
            "At each hour from {first} to {last}, each suspect was in one room. From one hour to the next they stayed, or passed through one door."
        ),
        format!("It was done in the {scene}, at one of those hours, by someone alone there."),
        format!(
            "The culprit took one of the means ({}) at an earlier hour, while alone in its room.",
            means.join(", ")
        ),
        "Traces are true; only the culprit may lie. Catch the lie to be told more.".into(),
    ];
    (1..).zip(rules).map(|(nth, rule)| Passage::tagged(nth, rule)).collect()
}

pub fn draw(case: &Case, gallery: &Gallery, painter: &mut Painter, area: Rect) {
    let (rules, spaced) = (rules(case), u16::from(area.height > 30));
    let rows = passages::height(&rules, area.width - 2) - 3 * (1 - spaced) + 2;
    let (top, bottom) = area.cut_bottom(rows);
    let (picture, story) = top.cut_right((top.width * 2 / 5).max(50));
    passages::picture(case, None, gallery, painter, picture);
    let traits = case.traits.iter().zip(&case.puzzle.traits);
    let traits =
        traits.map(|(each, &holders)| format!("{}: {}", each.name, case.names(holders, "and")));
    let names: Vec<_> = case.suspects.iter().map(|suspect| &*suspect.name).collect();
    let mut told = vec![Passage::new(&case.opening, Ink::Text)];
    told.push(Passage::new(format!("Inside last night: {}.", names.join(", ")), Ink::Accent));
    told.extend(traits.map(|line| Passage::new(line, Ink::Dim)));
    let inside = painter.panel(story, &case.place.name, true);
    passages::draw(&told, painter, inside);
    let spare = inside.cut_top(passages::height(&told, inside.width) + 1).1;
    painter.panel(bottom, "Find who, when and with what", false);
    passages::draw(&rules, painter, bottom.inset(1, 1));
    if spare.height >= 18 && !painter.is_plain() {
        let (wide, high) = (spare.width / 3, spare.height / 2);
        for (nth, name) in (0..).zip(names) {
            let tile = spare.part(nth % 3 * wide, nth / 3 * high, wide - 1, high);
            let (face, label) = tile.cut_bottom(1);
            passages::picture(case, Some(nth.into()), gallery, painter, face);
            painter.centred(label, name, Ink::Accent);
        }
    }
}
