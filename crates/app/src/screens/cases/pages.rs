//! The four pages of a case: their keys, their tabs, and the advice under each.

use vindication_core::cases::Investigation;

use super::grid::{PENCIL, Square};
use super::notebook::Notebook;
use super::{house, passages};
use crate::input::{Action, BACK, CONFIRM, Control, DOWN, Guide, Intent, LEFT, RIGHT, UP};
use crate::ui::{Cut, Ink, Painter, Rect, text};

pub const NEXT_PAGE: Action = Action::new("case.next-page", "Tab");
pub const LAST_PAGE: Action = Action::new("case.previous-page", "BackTab");
pub const HINT: Action = Action::new("case.hint", "h");
pub const UNDO: Action = Action::new("case.undo", "u");
pub const ACCUSE: Action = Action::new("case.accuse", "x");
pub const CRIME: Action = Action::new("case.crime", "c");
pub const TAB: &str = "tab";

/// Those of every page, after its own.
const SHARED: &[Control] = &[
    Control::new(&[NEXT_PAGE], "page"),
    Control::new(&[HINT], "hint (-1)"),
    Control::new(&[ACCUSE], "accuse"),
    Control::new(&[CRIME], "the crime and rules").in_help_only(),
    Control::new(&[LAST_PAGE], "previous page").in_help_only(),
    Control::new(&[BACK], "leave"),
];
const UNDOING: Control = Control::new(&[UNDO], "undo");
const IN_GRID: &[Control] = &[
    Control::new(&[PENCIL], "cross off/clear"),
    UNDOING,
    Control::new(&[UP, DOWN, LEFT, RIGHT], "move").in_help_only(),
    Control::new(&[CONFIRM], "cross off, or clear").in_help_only(),
];
const BEFORE_CONTRADICTION: &[Control] = &[
    Control::new(&[CONFIRM], "pick"),
    Control::new(&[PENCIL], "pencil in"),
    Control::new(&[LEFT, RIGHT], "filter"),
    Control::CHOOSE.in_help_only(),
    Control::PAGE,
    UNDOING.in_help_only(),
];
const AFTER_CONTRADICTION: &[Control] = &[
    Control::new(&[PENCIL], "pencil in"),
    UNDOING,
    Control::new(&[LEFT, RIGHT], "filter").in_help_only(),
    Control::new(&[CONFIRM], "pencil in").in_help_only(),
    Control::CHOOSE.in_help_only(),
    Control::PAGE,
];
const IN_HOUSE: &[Control] = &[
    Control::CHOOSE.in_help_only(),
    Control::new(&[CONFIRM], "do"),
    Control::new(&[LEFT, RIGHT], "walk"),
];
const GO_ON: Control = Control::new(&[CONFIRM], "go on");
pub const AT_THE_END: &[Control] = &[
    GO_ON,
    Control::new(&[LEFT, RIGHT], "back, on"),
    Control::CHOOSE,
    Control::PAGE,
    Control::BACK,
];

pub const ABOUT: &str = "Question everyone and search every room. Exactly two statements clash, perhaps only \
    because an hour allows one door. Pick both among the clues: one of those speakers did it, and \
    everyone then tells you more. In the grid a room's number marks it, then rules it out, then \
    clears it; so does a click on the plan. The scene of the crime is marked in red. Of your 10 \
    points, a hint or a false contradiction costs 1. Every move is saved.";

/// Every key of a case, for the screen that rebinds them.
pub fn controls() -> Vec<Control> {
    [IN_GRID, SHARED].concat()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Crime,
    House,
    Clues,
    Grid,
}

pub const PAGES: [(Page, &str); 4] =
    [(Page::Crime, "Crime"), (Page::House, "House"), (Page::Clues, "Clues"), (Page::Grid, "Grid")];

impl Page {
    pub fn guide(self, investigation: &Investigation) -> Guide {
        let own = match self {
            Page::Crime => &[GO_ON],
            Page::House => IN_HOUSE,
            Page::Clues if investigation.contradiction().is_none() => BEFORE_CONTRADICTION,
            Page::Clues => AFTER_CONTRADICTION,
            Page::Grid => IN_GRID,
        };
        Guide::new("A case", ABOUT, &[own, SHARED].concat())
    }

    pub fn draw_tabs(self, investigation: &Investigation, painter: &mut Painter, row: Rect) {
        let case = investigation.case();
        let name = case.code.map_or(case.difficulty.to_string(), |code| code.to_string());
        if painter.is_plain() {
            painter.state(&format!("Case {name}, {} points.", investigation.points()));
            for action in [NEXT_PAGE, LAST_PAGE, PENCIL] {
                painter.unlisted_word("", vec![Intent::Act(action)]);
            }
            return painter.tab_words(TAB, PAGES.map(|it| it.1), self as usize);
        }
        let mut rest =
            painter.right(row, &format!("  {name} · {} points", investigation.points()), Ink::Dim);
        for (index, &(page, name)) in PAGES.iter().enumerate().rev() {
            let (label, pen) = match page == self {
                true => (format!("[{name}]"), Ink::Accent.bold()),
                false => (format!(" {name} "), Ink::Dim.into()),
            };
            painter.spot(rest.cut_right(text::width(&label)).1, TAB, index);
            rest = painter.right(rest, &label, pen);
        }
    }

    /// What to do next, which is how the game is taught.
    pub fn advice(self, investigation: &Investigation, notebook: &Notebook) -> String {
        let case = investigation.case();
        let has_work = house::room_with_work(investigation).is_some();
        let awaited = (0..case.suspects.len())
            .filter(|&who| investigation.has_news(who))
            .find_map(|who| Some((investigation.partner_for(who)?, &case.suspects[who].name)));
        let scene = &case.rooms[case.puzzle.scene];
        match (self, investigation.contradiction(), notebook.clues.picked) {
            (Page::Crime, ..) => {
                "You can read this page again at any time. Go on into the house.".into()
            }
            (Page::Grid, ..) => match notebook.grid.square(case) {
                Square::Whereabouts { .. } => {
                    "Type or click a room's number: once for here, twice for not here.".into()
                }
                _ => "Cross off a suspect, an hour or a means that you have ruled out.".into(),
            },
            (Page::Clues, None, Some(first)) => {
                format!(
                    "Now pick the clue that contradicts clue {}.",
                    passages::number(investigation, first)
                )
            }
            _ if !has_work && let Some((partner, name)) = awaited => {
                format!("{name} has more to tell, but only to {partner}.")
            }
            (_, None, _) if has_work && investigation.is_shared() => {
                "Question your own witnesses (!), and share the rooms to search (?).".into()
            }
            (_, None, _) if has_work => "Question everyone (!) and search every room (?).".into(),
            (_, None, _) => {
                "Two statements cannot both be true. Find them among the clues, and pick both."
                    .into()
            }
            (_, Some(_), _) if has_work => {
                let waiting = (0..case.suspects.len()).filter(|&who| investigation.has_news(who));
                match case.names(waiting.collect(), "and") {
                    names if names.is_empty() => "A room is still to be searched (?).".into(),
                    names => format!("More to tell (!): {names}."),
                }
            }
            (_, Some(pair), _) => {
                let suspected = case
                    .names(pair.iter().filter_map(|&at| case.puzzle.clues[at].by).collect(), "or");
                format!("{suspected}? Who could be alone with a means, then in the {scene}?")
            }
        }
    }
}
