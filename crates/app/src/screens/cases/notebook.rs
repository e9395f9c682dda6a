//! The notebook: the grid, the floor plan and the clues, side by side.

use vindication_core::cases::{Investigation, Set};

use super::clues::ClueList;
use super::grid::{Grid, Square};
use super::{plan, spoken};
use crate::ui::{Cut, Ink, Painter, Rect};

#[derive(Default)]
pub struct Notebook {
    pub grid: Grid,
    pub clues: ClueList,
}

impl Notebook {
    pub fn draw(
        &self,
        investigation: &Investigation,
        in_grid: bool,
        painter: &mut Painter,
        area: Rect,
    ) {
        let (case, notes) = (investigation.case(), investigation.notes());
        match (painter.is_plain(), in_grid) {
            (true, true) => return spoken::tell_grid(investigation, painter),
            (true, false) => {
                return spoken::offer_clues(investigation, painter);
            }
            (false, _) => {}
        }
        let is_wide = area.width >= 130 && area.height >= 28;
        let (grid, floor, mut list) = if is_wide {
            let (left, list) = area.cut_left(area.width / 2);
            let (grid, floor) = left.cut_top(left.height * 9 / 20);
            (grid, floor, list)
        } else {
            let (top, list) = area.cut_top((area.height * 2 / 5).max(10));
            let (grid, floor) = top.cut_right((top.width * 7 / 20).max(28));
            (grid, floor, list)
        };
        self.grid.draw(case, &notes, in_grid, painter, grid);

        let square = self.grid.square(case);
        let selected = self.clues.selected(investigation).filter(|_| !in_grid);
        let (room, hour) = match (selected.map(|at| case.puzzle.clues[at].fact), square) {
            (Some(fact), _) => (fact.room(), fact.hour()),
            (None, Square::Whereabouts { who, hour }) => {
                (notes.squares[who][hour].here, Some(hour))
            }
            (None, Square::Hour(hour)) => (None, Some(hour)),
            (None, _) => (None, None),
        };
        // Whoever is pencilled into a room at the hour under the cursor stands in it.
        let labels = |room: usize| {
            let is_here =
                |who: &usize| hour.is_some_and(|hour| notes.squares[*who][hour].here == Some(room));
            let people = (0..case.suspects.len()).filter(is_here);
            let people = people.map(|who| (case.suspects[who].name.clone(), Ink::Accent));
            plan::fixture(case, room).into_iter().chain(people).collect()
        };
        plan::draw(case, room, Set::default(), labels, painter, floor);

        if list.height >= 18 {
            let words;
            (list, words) = list.cut_bottom(5);
            let inside = painter.panel(words, "Word for word", false);
            painter.wrapped(inside, selected.map_or("", |at| &case.texts[at]), Ink::Text);
        }
        self.clues.draw(investigation, in_grid.then_some(square), painter, list);
    }
}
