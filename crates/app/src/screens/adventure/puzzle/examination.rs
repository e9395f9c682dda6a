//! An examination: a picture, with a ring on each thing that can be looked at.

use vindication_core::Command;
use vindication_core::world::Examination;

use super::{Move, Scene, Work, step};
use crate::input::{CONFIRM, Control, DOWN, Guide, Intent, LEFT, RIGHT, UP};
use crate::screens::adventure::plate::Plate;
use crate::ui::{Cut, Ink, Painter, Rect, click, text};

const DETAIL: &str = "detail";

pub fn guide() -> Guide {
    const CONTROLS: &[Control] = &[
        Control::new(&[LEFT, RIGHT], "next detail"),
        Control::new(&[CONFIRM], "look"),
        Control::new(&[UP, DOWN], "next detail").in_help_only(),
    ];
    let about = "Each ring marks something to look at, and not all of them matter. What does is \
                 noted in your casebook. You can always come back and look again.";
    Guide::new("An examination", about, CONTROLS)
}

/// The positions of the details, from left to right.
fn across(examination: &Examination) -> Vec<usize> {
    let mut order: Vec<_> = (0..examination.details.len()).collect();
    order.sort_by_key(|&at| examination.details[at].at.x);
    order
}

pub fn react(
    work: &mut Work,
    examination: &Examination,
    intent: &Intent,
    scene: Scene,
) -> Option<Move> {
    let (details, order) = (&examination.details, across(examination));
    let nth = order.iter().position(|&at| at == work.at)?;
    let is_seen = |at: usize| scene.adventure.has_seen(scene.puzzle, &details[at].id);
    work.at = match *intent {
        Intent::Act(way @ (LEFT | UP | RIGHT | DOWN)) => {
            work.at = order[step(nth, order.len(), matches!(way, RIGHT | DOWN))];
            return Some(Move::Moved);
        }
        Intent::Hover(pointer) if pointer.pane == DETAIL => {
            work.at = pointer.index;
            return None;
        }
        // Having read of one thing, the same key goes on to the next that is unseen.
        Intent::Act(CONFIRM) if scene.pages.current().is_some() => {
            let mut onwards = order.iter().cycle().skip(nth).take(order.len());
            work.at = onwards.find(|&&at| !is_seen(at)).copied().unwrap_or(work.at);
            return Some(Move::Moved);
        }
        Intent::Act(CONFIRM) => work.at,
        Intent::Click(pointer) if pointer.pane == DETAIL => pointer.index,
        _ => return None,
    };
    Some(Move::Do(Command::Examine {
        puzzle: work.puzzle.clone(),
        detail: details[work.at].id.clone(),
    }))
}

pub fn tell(examination: &Examination, scene: Scene, painter: &mut Painter) {
    for at in across(examination) {
        let detail = &examination.details[at];
        let mark = if scene.adventure.has_seen(scene.puzzle, &detail.id) { " (seen)" } else { "" };
        painter.choice(&format!("{}{mark}", detail.name), "", vec![click(DETAIL, at)]);
    }
}

/// Returns the advice to show while nothing is being told.
pub fn draw(
    work: &Work,
    examination: &Examination,
    scene: Scene,
    painter: &mut Painter,
    area: Rect,
) -> String {
    let Scene { adventure, gallery, puzzle, .. } = scene;
    // Within these proportions, a scene shows its whole height and all that is within 18 units of its middle.
    let rows = area.height.min(area.width * 10 / 38);
    let picture = area.middle(area.width.min(rows.saturating_mul(8)), rows);
    let (name, id) = Plate::of_puzzle(puzzle, adventure, gallery).scene;
    gallery.scene(painter, picture, name, id);
    let frame = gallery.frame((name, id), (picture.width, picture.height));
    let ring_of = |at: usize| {
        let (x, y) = frame.cell_of(examination.details[at].at);
        let inside = |at: i32, room: u16| at.clamp(0, i32::from(room.saturating_sub(1))) as u16;
        picture.part(inside(x - 1, picture.width - 2), inside(y, picture.height), 3, 1)
    };
    for (at, detail) in examination.details.iter().enumerate() {
        let (ring, is_seen) = (ring_of(at), adventure.has_seen(puzzle, &detail.id));
        let (mark, ink) = if is_seen { ("✓", Ink::Good) } else { ("○", Ink::Accent) };
        match at == work.at {
            true => painter.text(ring, &format!("[{mark}]"), Ink::Back.on(Ink::Accent).bold()),
            false => painter.text(ring.inset(1, 0), mark, ink.on(Ink::Back).bold()),
        };
        let reach = picture.height / 8;
        let (x, y) = (ring.x.saturating_sub(2 * reach), ring.y.saturating_sub(reach / 2));
        painter.spot(Rect::new(x, y, 3 + 4 * reach, 1 + reach).intersection(picture), DETAIL, at);
    }
    // A ring itself wins over the margin of its neighbour.
    (0..examination.details.len()).for_each(|at| painter.spot(ring_of(at), DETAIL, at));
    let Some(selected) = examination.details.get(work.at) else { return String::new() };
    let (ring, label) = (ring_of(work.at), format!(" {} ", selected.name));
    let (width, x, y) = (text::width(&label), ring.x - picture.x + 1, ring.y - picture.y);
    let x = x.saturating_sub(width / 2).min(picture.width.saturating_sub(width));
    painter.text(
        picture.part(x, if y == 0 { 1 } else { y - 1 }, width, 1),
        &label,
        Ink::Accent.on(Ink::Back),
    );
    format!(
        "{}. {} looks at it; the arrows or the mouse pick another ring.",
        selected.name,
        painter.key(CONFIRM)
    )
}
