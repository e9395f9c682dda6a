//! A confrontation: the face, its patience, and the statements to press or refute.

use vindication_core::Command;
use vindication_core::world::Confrontation;

use super::{Move, Scene, Work, step};
use crate::input::{CONFIRM, Control, DOWN, Guide, Intent, UP};
use crate::screens::adventure::clue_list::ClueList;
use crate::screens::adventure::controls::EVIDENCE;
use crate::ui::{Cut, Ink, Painter, Rect, text};

const STATEMENT: &str = "statement";

pub fn guide() -> Guide {
    const CONTROLS: &[Control] =
        &[Control::CHOOSE, Control::new(&[CONFIRM], "press"), Control::new(&[EVIDENCE], "refute")];
    let about = "Some of these statements are false. Pressing one is free, and may tell you more. \
                 To refute one, set a clue against it. A wrong try costs patience; when that runs \
                 out you lose standing, and may go on. Wits and trust add to patience.";
    Guide::new("A confrontation", about, CONTROLS)
}

pub fn react(
    work: &mut Work,
    confrontation: &Confrontation,
    intent: &Intent,
    scene: Scene,
) -> Option<Move> {
    let (statements, adventure) = (&confrontation.statements, scene.adventure);
    let at = match *intent {
        Intent::Act(way @ (UP | DOWN)) => step(work.at, statements.len(), way == DOWN),
        Intent::Scroll(rows) => work.at.saturating_add_signed(rows).min(statements.len() - 1),
        Intent::Digit(digit @ 1..) if usize::from(digit) <= statements.len() => {
            usize::from(digit) - 1
        }
        Intent::Click(at) | Intent::OtherClick(at) if at.pane == STATEMENT => at.index,
        Intent::Act(CONFIRM | EVIDENCE) => work.at,
        _ => return None,
    };
    let is_same = std::mem::replace(&mut work.at, at) == at;
    let statement = statements.get(at)?;
    Some(match intent {
        Intent::Act(EVIDENCE) | Intent::OtherClick(_)
            if !adventure.is_refuted(scene.puzzle, statement) =>
        {
            let title = format!(
                "What shows that {} is wrong?",
                adventure.world().character_name(&confrontation.character)
            );
            Move::Pick(ClueList::asking(&title, adventure.personalised(&statement.text)))
        }
        Intent::Act(CONFIRM) | Intent::Click(_)
            if is_same && !adventure.is_refuted(scene.puzzle, statement) =>
        {
            Move::Do(Command::Press {
                puzzle: work.puzzle.clone(),
                statement: statement.id.clone(),
            })
        }
        _ => Move::Moved,
    })
}

pub fn tell(confrontation: &Confrontation, scene: Scene, painter: &mut Painter) {
    let Scene { adventure, puzzle, .. } = scene;
    let (left, whole) = adventure.patience(puzzle);
    painter.state(&format!("Patience {left} of {whole}."));
    painter.once("A number presses that statement, which is free. Refute with its number sets a clue against it.");
    painter.unlisted_word("", vec![Intent::Act(EVIDENCE)]);
    for (index, statement) in confrontation.statements.iter().enumerate() {
        let mark = if adventure.is_refuted(puzzle, statement) { "Refuted: " } else { "" };
        let select = vec![Intent::Scroll(isize::MIN), Intent::Scroll(index as isize)];
        let then = |action| [select.clone(), vec![Intent::Act(action)]].concat();
        painter.choice(
            &format!("{mark}{}", adventure.personalised(&statement.text)),
            "",
            then(CONFIRM),
        );
        painter.unlisted_word(&format!("refute {}", index + 1), then(EVIDENCE));
    }
}

/// Returns the advice to show while nobody speaks.
pub fn draw(
    work: &Work,
    confrontation: &Confrontation,
    scene: Scene,
    painter: &mut Painter,
    area: Rect,
) -> String {
    let Scene { adventure, gallery, pages, puzzle } = scene;
    let characters = &adventure.world().characters;
    let (left, right) = area.cut_left((area.width * 2 / 5).saturating_sub(8).max(24));
    let (frame, gauges) = left.cut_bottom(2);
    let speaking = pages.current().and_then(|page| characters.find(page.speaker.as_deref()?));
    if let Some(sitter) = speaking.or(characters.find(&confrontation.character)) {
        painter.panel(frame, &sitter.name, false);
        gallery.face(painter, frame.inset(1, 1), (sitter.portrait.as_deref(), &sitter.id));
    }
    let (left_over, whole) = adventure.patience(puzzle);
    let rest = painter.text(gauges, " Patience ", Ink::Text);
    let rest = painter.text(
        rest,
        &"●".repeat(left_over as usize),
        if left_over > 1 { Ink::Good } else { Ink::Bad },
    );
    painter.text(rest, &"○".repeat((whole - left_over) as usize), Ink::Dim);
    painter.text(
        gauges.row(1),
        &format!(" Your standing {}", adventure.progress().tally("standing")),
        Ink::Dim,
    );

    let inside = painter.panel(right, "Statements", true);
    draw_statements(work, confrontation, scene, painter, inside);
    let mut buttons = right.cut_bottom(1).1.inset(2, 0);
    for (action, verb) in [(CONFIRM, "press it"), (EVIDENCE, "set a clue against it")] {
        let rest =
            painter.text(buttons, &format!("[ {} {verb} ]", painter.key(action)), Ink::Accent);
        painter.button(buttons.cut_right(rest.width).0, action);
        buttons = rest.cut_left(1).1;
    }
    "Which of these do you know to be false, and what shows it? Pressing is free. Setting the \
     wrong clue against a statement costs patience."
        .into()
}

fn draw_statements(
    work: &Work,
    confrontation: &Confrontation,
    scene: Scene,
    painter: &mut Painter,
    area: Rect,
) {
    let Scene { adventure, puzzle, .. } = scene;
    let texts: Vec<_> =
        confrontation.statements.iter().map(|it| adventure.personalised(&it.text)).collect();
    let heights: Vec<_> =
        texts.iter().map(|words| text::height(words, area.width - 4).max(1)).collect();
    let sum = |heights: &[u16]| heights.iter().map(|&rows| usize::from(rows)).sum::<usize>();
    let room = usize::from(area.height);
    let gap = u16::from(sum(&heights) + heights.len() - 1 <= room);
    let first =
        (0..work.at).find(|&first| sum(&heights[first..=work.at]) <= room).unwrap_or(work.at);
    let mut rest = area;
    for (index, statement) in confrontation.statements.iter().enumerate().skip(first) {
        let rows;
        (rows, rest) = rest.cut_top(heights[index]);
        rest = rest.cut_top(gap).1;
        let (mark, ink) = match adventure.is_refuted(puzzle, statement) {
            true => ("×".to_owned(), Ink::Dim),
            false if adventure.has_seen(puzzle, &statement.id) => {
                ((index + 1).to_string(), Ink::Text)
            }
            false => ((index + 1).to_string(), Ink::Cool),
        };
        let after = painter.text(rows, if index == work.at { "► " } else { "  " }, Ink::Accent);
        painter.text(after, &mark, if ink == Ink::Dim { Ink::Bad } else { Ink::Dim });
        painter.wrapped(rows.cut_left(4).1, &texts[index], ink);
        painter.spot(rows, STATEMENT, index);
        if index == work.at {
            painter.highlight(rows, Ink::Raised);
        }
    }
}
