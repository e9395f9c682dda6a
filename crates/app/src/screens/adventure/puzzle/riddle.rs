//! A riddle with a typed answer, or a lock with dials.

use vindication_core::Command;

use super::{Move, Scene, Work, step};
use crate::input::{CONFIRM, Control, DOWN, Guide, Intent, LEFT, RIGHT, Typing, UP};
use crate::screens::adventure::controls::{
    CASEBOOK, CASEBOOK_WHILE_TYPING, HINT, HINT_WHILE_TYPING,
};
use crate::screens::adventure::plate::Plate;
use crate::ui::{Cut, Field, Ink, Painter, Rect, text};

const RAISE: &str = "dial-up";
const LOWER: &str = "dial-down";
const DIAL_COLUMNS: u16 = 5;

pub fn guide_to_typing() -> Guide {
    const CONTROLS: &[Control] = &[
        Control::new(&[CONFIRM], "answer"),
        Control::new(&[HINT_WHILE_TYPING], "hint"),
        Control::new(&[CASEBOOK_WHILE_TYPING], "casebook"),
        Control::BACK,
    ];
    let about = "Type your answer. Capitals, accents and punctuation do not matter.";
    Guide { typing: Typing::Text, ..Guide::new("A riddle", about, CONTROLS) }
}

pub fn guide_to_dials() -> Guide {
    const CONTROLS: &[Control] = &[
        Control::new(&[LEFT, RIGHT], "dial"),
        Control::new(&[UP, DOWN], "turn"),
        Control::new(&[CONFIRM], "try"),
    ];
    let about = "Somebody chose this number for a reason. Type it, or turn the dials.";
    Guide::new("A lock", about, CONTROLS)
}

pub fn react(work: &mut Work, intent: &Intent) -> Option<Move> {
    let count = work.dials.len();
    let turned = |dial: u8, up| step(dial.into(), 10, up) as u8;
    match *intent {
        Intent::Act(CONFIRM) => {
            let code = work.dials.iter().map(u8::to_string).collect();
            let text = if count == 0 { work.answer.text().to_owned() } else { code };
            (work.at, work.answer) = (0, Field::suggesting(work.answer.text()));
            return Some(Move::Do(Command::Answer { puzzle: work.puzzle.clone(), text }));
        }
        Intent::Words(ref words) => {
            let text = words.replace(' ', "");
            text.bytes().all(|it| it.is_ascii_digit()).then_some(())?;
            return Some(Move::Do(Command::Answer { puzzle: work.puzzle.clone(), text }));
        }
        _ if intent.is_passive() => return None,
        _ if count == 0 => work.answer.react(intent),
        Intent::Digit(digit) => {
            work.dials[work.at] = digit;
            work.at = step(work.at, count, true);
        }
        Intent::Act(way @ (LEFT | RIGHT)) => work.at = step(work.at, count, way == RIGHT),
        Intent::Erase => work.at = work.at.saturating_sub(1),
        Intent::Act(way @ (UP | DOWN)) => {
            work.dials[work.at] = turned(work.dials[work.at], way == UP)
        }
        Intent::Click(pointer) if [RAISE, LOWER].contains(&pointer.pane) => {
            work.at = pointer.index;
            work.dials[work.at] = turned(work.dials[work.at], pointer.pane == RAISE);
        }
        _ => return None,
    }
    Some(Move::Moved)
}

pub fn tell(work: &Work, scene: Scene, painter: &mut Painter, area: Rect) {
    for speech in scene.adventure.puzzle_prompt(scene.puzzle) {
        painter.speaker(
            speech.speaker.as_deref().map_or("", |id| scene.adventure.world().character_name(id)),
        );
        painter.state(&speech.text);
    }
    painter.speaker("");
    if work.dials.is_empty() {
        painter.state("Type your answer.");
        return Field::suggesting("").draw(painter, area);
    }
    painter.takes_moves(&format!("Type the number, which has {} digits.", work.dials.len()));
    painter.word("hint", vec![Intent::Act(HINT)]);
    painter.word("casebook", vec![Intent::Act(CASEBOOK)]);
}

/// Returns the advice to show while nobody speaks.
pub fn draw(work: &Work, scene: Scene, painter: &mut Painter, area: Rect) -> String {
    let Scene { adventure, gallery, puzzle, .. } = scene;
    let (left, right) = area.cut_right((area.width / 3).max(50));
    let plate = Plate::of_puzzle(puzzle, adventure, gallery);
    plate.draw(painter, left, plate.title);
    let (mut question, answer) = painter.panel(right, "", true).cut_bottom(3);
    for speech in adventure.puzzle_prompt(puzzle) {
        let name = speech
            .speaker
            .as_deref()
            .map(|id| format!("{}: ", adventure.world().character_name(id)));
        let (name, top) = (name.unwrap_or_default(), question);
        question =
            painter.wrapped(question, &format!("{name}{}", speech.text), Ink::Text).cut_top(1).1;
        painter.text(top, &name, Ink::Cool);
    }
    let button = format!(
        "[ {} {} ]",
        painter.key(CONFIRM),
        if work.dials.is_empty() { "answer" } else { "try" }
    );
    let button_area = right.cut_bottom(1).1.inset(2, 0).cut_right(text::width(&button)).1;
    painter.text(button_area, &button, Ink::Accent);
    painter.button(button_area, CONFIRM);
    if work.dials.is_empty() {
        work.answer.draw(painter, answer.row(1));
        return "Type your answer. A wrong one costs nothing.".into();
    }
    let dials = answer.middle(DIAL_COLUMNS * work.dials.len() as u16, 3);
    for (at, digit) in work.dials.iter().enumerate() {
        let dial = dials.part(DIAL_COLUMNS * at as u16, 0, DIAL_COLUMNS, 3);
        painter.centred(dial, "▲", Ink::Dim);
        painter.centred(
            dial.row(1),
            &format!("[{digit}]"),
            if at == work.at { Ink::Accent } else { Ink::Text }.bold(),
        );
        painter.centred(dial.row(2), "▼", Ink::Dim);
        painter.spot(dial.cut_top(2).0, RAISE, at);
        painter.spot(dial.row(2), LOWER, at);
        if at == work.at {
            painter.highlight(dial.row(1).inset(1, 0), Ink::Raised);
        }
    }
    "Type the number, or turn the dials. A wrong one costs nothing.".into()
}
