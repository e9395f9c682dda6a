//! The notebook's list of clues, in which two can be picked as a contradiction.

use vindication_core::cases::{Case, Clue, Fact, Investigation, Mark, Move};

use super::grid::{PENCIL, Square};
use super::passages::number;
use crate::input::{CONFIRM, DOWN, Intent, LEFT, PAGE_DOWN, PAGE_UP, RIGHT, UP};
use crate::ui::{Cut, Ink, Painter, Rect, text};

pub const CLUE: &str = "clue";
pub const FILTER: &str = "filter";

#[derive(Default)]
pub struct ClueList {
    /// 0 shows every clue; then come the hours, and then the suspects.
    filter: usize,
    /// A position among the clues that are shown.
    cursor: usize,
    /// The first of two clues to be put to their speakers.
    pub picked: Option<usize>,
}

fn filters(case: &Case) -> Vec<Option<Square>> {
    let hours = (0..case.hours.len()).map(Square::Hour);
    [None]
        .into_iter()
        .chain(hours.chain((0..case.suspects.len()).map(Square::Suspect)).map(Some))
        .collect()
}

fn bears_on(case: &Case, clue: Clue, square: Square) -> bool {
    let is_about = |who| match clue.fact {
        Fact::Glimpse { r#trait, .. } | Fact::CulpritHas { r#trait } => {
            case.puzzle.traits[r#trait].contains(who)
        }
        fact => fact.names().contains(who),
    };
    match square {
        Square::Hour(hour) => clue.fact.hour().is_none_or(|own| own == hour),
        Square::Suspect(who) => is_about(who) || clue.by == Some(who),
        Square::Whereabouts { who, hour } => {
            is_about(who) || clue.fact.hour() == Some(hour) && clue.fact.names().is_empty()
        }
        Square::Means(means) => {
            clue.fact == Fact::NotMeans { means }
                || clue.fact.room() == Some(case.puzzle.means[means])
        }
    }
}

/// The clues that bear on a square, or all of them, in the order of the night.
fn shown(investigation: &Investigation, about: Option<Square>) -> Vec<usize> {
    let (case, mut found) = (investigation.case(), investigation.found().to_vec());
    let clues = &case.puzzle.clues;
    found.retain(|&at| about.is_none_or(|square| bears_on(case, clues[at], square)));
    found.sort_by_key(|&at| clues[at].fact.hour().unwrap_or(usize::MAX));
    found
}

fn title(case: &Case, about: Option<Square>) -> String {
    match about {
        None => "All clues".into(),
        Some(Square::Hour(hour)) => format!("Clues for {}", case.hours[hour]),
        Some(Square::Suspect(who)) => format!("Clues of and from {}", case.suspects[who].name),
        Some(Square::Means(means)) => format!("Clues for the {}", case.means[means].name),
        Some(Square::Whereabouts { who, hour }) => {
            format!("Clues for {} at {}", case.suspects[who].name, case.hours[hour])
        }
    }
}

impl ClueList {
    pub fn selected(&self, investigation: &Investigation) -> Option<usize> {
        let shown = shown(investigation, filters(investigation.case())[self.filter]);
        shown.get(self.cursor).or(shown.last()).copied()
    }

    pub fn react(&mut self, intent: &Intent, investigation: &Investigation) -> Option<Move> {
        let filters = filters(investigation.case());
        let count = shown(investigation, filters[self.filter]).len().max(1);
        let (at, selected) = (self.cursor.min(count - 1), self.selected(investigation));
        let mut turn =
            |step: usize| (self.filter, self.cursor) = ((self.filter + step) % filters.len(), 0);
        match *intent {
            Intent::Act(LEFT) => turn(filters.len() - 1),
            Intent::Act(RIGHT) => turn(1),
            Intent::Click(pointer) if pointer.pane == FILTER => {
                turn([filters.len() - 1, 1][pointer.index])
            }
            Intent::Act(UP) => self.cursor = (at + count - 1) % count,
            Intent::Act(DOWN) => self.cursor = (at + 1) % count,
            Intent::Act(PAGE_UP) => self.cursor = at.saturating_sub(8),
            Intent::Act(PAGE_DOWN) => self.cursor = at + 8,
            Intent::Scroll(rows) => self.cursor = at.saturating_add_signed(rows),
            Intent::Act(PENCIL) => return Some(Move::Mark(Mark::Clue(selected?))),
            Intent::Act(CONFIRM) => return self.pick(selected?, investigation),
            Intent::OtherClick(pointer) if pointer.pane == CLUE => {
                return self.pick(pointer.index, investigation);
            }
            Intent::Click(pointer) if selected == Some(pointer.index) => {
                return self.pick(pointer.index, investigation);
            }
            Intent::Click(pointer) => self.select(pointer.index, investigation),
            _ => {}
        }
        None
    }

    /// Moves the cursor to a clue, and lifts the filter if that hides it.
    pub fn select(&mut self, clue: usize, investigation: &Investigation) {
        let position = |about| shown(investigation, about).iter().position(|&at| at == clue);
        (self.filter, self.cursor) = match position(filters(investigation.case())[self.filter]) {
            Some(at) => (self.filter, at),
            None => (0, position(None).unwrap_or(0)),
        };
    }

    fn pick(&mut self, clue: usize, investigation: &Investigation) -> Option<Move> {
        if investigation.contradiction().is_some() {
            return Some(Move::Mark(Mark::Clue(clue)));
        }
        let Some(first) = self.picked.take() else {
            self.picked = Some(clue);
            return None;
        };
        (first != clue).then_some(Move::Confront([first, clue]))
    }

    /// While the grid is in use, `square` is where its cursor is, and the list follows that.
    pub fn draw(
        &self,
        investigation: &Investigation,
        square: Option<Square>,
        painter: &mut Painter,
        area: Rect,
    ) {
        let case = investigation.case();
        let about = square.or(filters(case)[self.filter]);
        let (shown, title) = (shown(investigation, about), title(case, about));
        painter.panel(
            area,
            &if square.is_none() { format!("◄ {title} ►") } else { title.clone() },
            square.is_none(),
        );
        if square.is_none() {
            painter.spot(area.part(1, 0, 3, 1), FILTER, 0);
            painter.spot(area.part(4, 0, text::width(&title) + 3, 1), FILTER, 1);
        }
        let inside = area.inset(1, 1);
        if shown.is_empty() {
            painter.text(inside.inset(1, 0), "None yet.", Ink::Dim);
        }
        let selected = self.selected(investigation).filter(|_| square.is_none());
        let page = usize::from(inside.height.max(1));
        // Whole pages, so that rows hold still under the pointer.
        let first = shown.iter().position(|&at| Some(at) == selected).unwrap_or(0) / page * page;
        for (y, &at) in (0..).zip(shown.iter().skip(first).take(page)) {
            self.draw_clue(investigation, at, selected == Some(at), painter, inside.row(y));
        }
        if shown.len() > page {
            let last = (first + page).min(shown.len());
            let arrow = if last < shown.len() { "▼" } else { "▲" };
            let more = format!(" {arrow} more ({}-{last} of {}) ", first + 1, shown.len());
            let place = area.cut_bottom(1).1.inset(2, 0).cut_right(text::width(&more)).1;
            painter.text(place, &more, Ink::Accent);
            painter.spot(place, CLUE, shown[last % shown.len()]);
        }
    }

    fn draw_clue(
        &self,
        investigation: &Investigation,
        at: usize,
        is_selected: bool,
        painter: &mut Painter,
        row: Rect,
    ) {
        let case = investigation.case();
        let clues = &case.puzzle.clues;
        let mut suspected =
            investigation.contradiction().into_iter().flatten().map(|at| clues[at].by);
        let (source, ink) = match clues[at].by.map(|who| &case.suspects[who].name) {
            None => ("trace".into(), Ink::Good),
            Some(name) if investigation.contradiction().is_none() => (name.clone(), Ink::Cool),
            Some(name) if suspected.any(|by| by == clues[at].by) => (format!("{name}?"), Ink::Bad),
            Some(name) => (name.clone(), Ink::Good),
        };
        let is_paired = investigation.contradiction().is_some_and(|pair| pair.contains(&at));
        let sign = match (self.picked == Some(at) || is_paired, is_selected) {
            (true, _) => "●",
            (_, true) => "►",
            _ => " ",
        };
        let rest =
            painter.text(row, &format!("{sign}{:>2} ", number(investigation, at)), Ink::Accent);
        painter.text(rest.cut_left(10).0, &source, ink);
        painter.text(rest.cut_left(10).1, &case.summary(clues[at].fact), Ink::Text);
        if is_selected {
            painter.highlight(row, Ink::Raised);
        }
        painter.spot(row, CLUE, at);
    }
}
