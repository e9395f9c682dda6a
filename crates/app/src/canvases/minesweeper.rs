//! A cellar floor of flagstones, with kegs of powder under some.

use vindication_core::Cue;
use vindication_core::games::grid::Cell;
use vindication_core::games::minesweeper::{Deduction, Minesweeper, Move, Reason, Tile, View};

use super::Canvas;
use super::board::{self, Board, tally};
use crate::context::Context;
use crate::input::{Action, Control, Intent};
use crate::ui::{Cut, Ink, Millis, Painter, Rect, Rgb, scatter, text};

const LIFT: Action = Action::new("minesweeper.lift", "Space Enter");
const FLAG: Action = Action::new("minesweeper.flag", "f");
const HINT: Action = Action::new("minesweeper.hint", "h");
const SWAP: Action = Action::new("minesweeper.swap", "Tab");

const STONE: Rgb = Rgb::hex(0xa09690);
const JOINT: Rgb = Rgb::hex(0x4a423e);
const EARTH: Rgb = Rgb::hex(0x2c2018);
const PENNANT: Rgb = Rgb::hex(0xa80c14);
const KEG: Rgb = Rgb::hex(0xe0a050);
const FIRE: Rgb = Rgb::hex(0xff6a1e);
const LAMP: Rgb = Rgb::hex(0xffd45c);
const CHALK: Rgb = Rgb::hex(0x2c8cff);
const NUMBERS: [u32; 8] =
    [0x8cc8ff, 0x90e070, 0xff8878, 0xd0a0ff, 0xffb050, 0x60e8d8, 0xffffff, 0xc8c8c8];

#[derive(Default)]
pub struct MinesweeperCanvas {
    /// The middle of the board, until it is moved.
    cursor: Option<Cell>,
    /// For a mouse with one button.
    click_flags: bool,
    blast_at: Option<Millis>,
}

impl Canvas for MinesweeperCanvas {
    type Game = Minesweeper;

    const CONTROLS: &'static [Control] = &[
        board::arrows("move"),
        Control::new(&[LIFT], "lift"),
        Control::new(&[FLAG], "flag"),
        Control::new(&[HINT], "hint"),
        Control::new(&[SWAP], "swap mouse buttons").in_help_only(),
    ];
    const PREVIEW_STEPS: u32 = 25;

    fn react(&mut self, view: &View, intent: &Intent, _: &Context) -> Option<Move> {
        let aimed = match intent {
            Intent::Click(at) | Intent::OtherClick(at) | Intent::Hover(at) => {
                Some(board::cell_under(at, view.tiles))
            }
            _ => board::direction_of(intent).map(|way| self.cursor(view).step(way)),
        };
        self.cursor = aimed.filter(|&cell| view.tiles.contains(cell)).or(self.cursor);
        let cell = self.cursor(view);
        let flags = match intent {
            Intent::Act(LIFT) => false,
            Intent::Act(FLAG) => true,
            Intent::Click(_) => self.click_flags,
            Intent::OtherClick(_) => !self.click_flags,
            Intent::Act(HINT) => return Some(Move::Hint),
            _ => {
                self.click_flags ^= *intent == Intent::Act(SWAP);
                return None;
            }
        };
        Some(match view.tiles[cell] {
            Tile::Open(_) => Move::Chord(cell),
            _ if flags => Move::Flag(cell),
            _ => Move::Reveal(cell),
        })
    }

    fn observe(&mut self, view: &View, cues: &[Cue], now: Millis) {
        if cues.contains(&Cue::Hint) {
            self.cursor = view.hint.map(|hint| hint.cell);
        }
        if cues.contains(&Cue::Explosion) {
            self.blast_at = Some(now);
        }
    }

    fn ends_low(view: &View) -> bool {
        view.tiles.cells().any(|it| view.tiles[it] == Tile::Blast && board::is_low(it, view.tiles))
    }

    fn ticks_to_next_frame(view: &View) -> Option<u32> {
        view.has_begun.then_some(15)
    }

    fn draw(&self, view: &View, painter: &mut Painter, area: Rect) {
        let (floor, side) = board::beside_pane(area, 18);
        let (floor, caption) = floor.cut_bottom(2);
        self.preview(view, painter, floor);
        let words = match view.hint {
            Some(hint) => explain(view, hint),
            None if view.has_begun => String::new(),
            None => "Lift any square to begin: the first is always safe.".into(),
        };
        painter.wrapped(caption.inset(1, 0), &words, Ink::Cool);
        self.draw_tallies(view, painter, side);
    }

    fn cursor_place(&self, view: &View) -> Option<usize> {
        let Cell(x, y) = self.cursor(view);
        Some(u16::from_be_bytes([y, x]).into())
    }

    fn retouch(&self, view: &View, from: usize, painter: &mut Painter) -> Option<()> {
        let [y, x] = u16::try_from(from).ok()?.to_be_bytes();
        for cell in [Cell(x, y), self.cursor(view)] {
            let mut tile = Board::tile(painter, cell)?;
            self.draw_tile(view, &mut tile, cell);
            tile.draw(painter);
            self.point_out(view, &tile, cell, painter);
        }
        let &Time { row, seconds } = painter.noted()?;
        if seconds != view.seconds {
            painter.fill(row, Ink::Back);
            draw_time(view, painter, row);
        }
        Some(())
    }

    fn preview(&self, view: &View, painter: &mut Painter, area: Rect) {
        let mut board = Board::new(painter, area, view.tiles, "minesweeper");
        view.tiles.cells().for_each(|cell| self.draw_tile(view, &mut board, cell));
        self.draw_blast(view, painter, &mut board);
        board.show(painter);
        self.point_out(view, &board, self.cursor(view), painter);
    }
}

impl MinesweeperCanvas {
    fn cursor(&self, view: &View) -> Cell {
        self.cursor.unwrap_or(Cell(view.tiles.width() / 2, view.tiles.height() / 2))
    }

    fn is_lit(&self, view: &View, cell: Cell) -> bool {
        cell == self.cursor(view) && view.laid_bare.is_empty()
    }

    fn draw_tile(&self, view: &View, board: &mut Board, cell: Cell) {
        let is_witness = view.hint.is_some_and(|hint| witnesses(hint.reason).contains(&cell));
        let is_lit = self.is_lit(view, cell);
        lay_ground(view, board, cell);
        if is_witness {
            board.outline(cell, CHALK);
        }
        if is_lit {
            board.outline(cell, LAMP);
        }
        place_piece(view, board, cell, is_lit);
        let is_framed = board.has_sprites && board.side() > 6;
        if let Tile::Open(number) = view.tiles[cell]
            && is_witness
            && !is_framed
        {
            board.label(cell, &format!("{number}<"), Rgb::WHITE);
        }
    }

    /// Shows a lit tile to those who cannot see its light.
    fn point_out(&self, view: &View, board: &Board, cell: Cell, painter: &mut Painter) {
        match self.is_lit(view, cell) {
            true if painter.look.is_monochrome() => painter.highlight(board.rect(cell), LAMP),
            true => painter.rest_cursor(board.rect(cell)),
            false => {}
        }
    }

    /// A ring of fire spreads from the keg.
    fn draw_blast(&self, view: &View, painter: &mut Painter, board: &mut Board) {
        let blast = view.tiles.cells().find(|&cell| view.tiles[cell] == Tile::Blast);
        let Some((blast, spread)) = blast.zip(painter.animate(self.blast_at, 650)) else { return };
        for cell in view.tiles.cells() {
            let away = f32::from(cell.0.abs_diff(blast.0)).hypot(cell.1.abs_diff(blast.1).into());
            let heat = 1.0 - (away - 10.0 * spread).abs() / 2.5;
            board.tint(cell, FIRE, heat.max(0.0) * (1.0 - spread));
        }
    }

    fn draw_tallies(&self, view: &View, painter: &mut Painter, area: Rect) {
        let pieces = painter.dressing.pieces.clone();
        let mut rest =
            painter.panel(area, if pieces.is_some() { "Buried" } else { "Powder" }, false);
        rest = tally(
            painter,
            rest,
            pieces.as_deref().unwrap_or("Kegs"),
            &view.mines.to_string(),
            Ink::Text,
        );
        rest = tally(painter, rest, "Flags left", &view.flags_left.to_string(), Ink::Accent);
        rest = draw_time(view, painter, rest);
        painter.button(rest.row(0), HINT);
        rest = tally(painter, rest, "Hints", &view.hints_left.to_string(), Ink::Cool);
        if view.duds_left > 0 {
            rest = tally(painter, rest, "Duds", &view.duds_left.to_string(), Ink::Good);
        }
        let open = view.tiles.cells().filter(|&cell| matches!(view.tiles[cell], Tile::Open(_)));
        let safe = view.tiles.cells().count() as u16 - view.mines;
        painter.text(rest.row(1), "Floor cleared", Ink::Dim);
        board::gauge(painter, rest.row(2), open.count() as u16, safe, Ink::Good);
        let (picture, mouse) = rest.cut_top(3).1.cut_bottom(3);
        if pieces.is_none() {
            board::emblem(painter, picture, "powder");
        }
        let [left, right] = if self.click_flags { ["flag", "lift"] } else { ["lift", "flag"] };
        rest = tally(painter, mouse, "Click", left, Ink::Text);
        rest = tally(painter, rest, "Right", right, Ink::Text);
        painter.centred(rest, "[ swap ]", Ink::Accent);
        painter.button(mouse, SWAP);
    }
}

/// Where a frame shows the time, and what time that is.
struct Time {
    row: Rect,
    seconds: u32,
}

fn draw_time(view: &View, painter: &mut Painter, area: Rect) -> Rect {
    painter.note(Time { row: area.row(0), seconds: view.seconds });
    tally(painter, area, "Time", &text::clock(view.seconds.into()), Ink::Text)
}

fn lay_ground(view: &View, board: &mut Board, cell: Cell) {
    let (last, has_sprites) = (board.side() - 1, board.has_sprites);
    let wear = scatter(u32::from(cell.0) * 64 + u32::from(cell.1)) % 3;
    let chequer = f32::from((cell.0 + cell.1) % 2);
    let stone = STONE.mix(Rgb::BLACK, 0.02 * wear as f32 + 0.17 * chequer);
    let is_bare = view.laid_bare.contains(&cell);
    board.paint(cell, |x, y, _| match view.tiles[cell] {
        Tile::Blast => FIRE,
        Tile::Flag if !has_sprites => PENNANT,
        Tile::Open(_) | Tile::Dud => EARTH.mix(Rgb::BLACK, 0.22 * chequer),
        Tile::Closed if is_bare => EARTH,
        _ if last > 1 && (x == last || y == last) => stone.mix(Rgb::BLACK, 0.35),
        _ if last > 1 && y == 0 => stone.mix(Rgb::WHITE, 0.15),
        _ => stone,
    });
}

fn place_piece(view: &View, board: &mut Board, cell: Cell, is_lit: bool) {
    let is_bare = view.laid_bare.contains(&cell);
    match view.tiles[cell] {
        Tile::Open(0) => {}
        Tile::Open(number) if is_lit && board.side() <= 4 && !board.is_plain => {
            board.digit(cell, number, Rgb::BLACK);
        }
        Tile::Open(number) => board.digit(cell, number, Rgb::hex(NUMBERS[usize::from(number) - 1])),
        Tile::Flag if !is_bare && !view.laid_bare.is_empty() => board.label(cell, "><", Rgb::BLACK),
        Tile::Flag if board.has_sprites => board.piece(cell, "flag", "", PENNANT),
        Tile::Flag => board.label(cell, "|►", Rgb::WHITE),
        Tile::Dud => board.piece(cell, "keg", "()", CHALK),
        Tile::Blast => board.piece(cell, "blast", "**", Rgb::WHITE),
        Tile::Closed if is_bare => board.piece(cell, "keg", "()", KEG),
        Tile::Closed if view.hint.is_some_and(|hint| hint.cell == cell) => {
            board.label(cell, "??", Rgb::BLACK);
        }
        Tile::Closed if board.is_plain => board.frame(cell, EARTH),
        Tile::Closed if is_lit => {}
        Tile::Closed => board.texture(cell, "▁▁", JOINT),
    }
}

/// The numbers that prove a deduction.
pub(super) fn witnesses(reason: Reason) -> Vec<Cell> {
    match reason {
        Reason::Number(cell) => vec![cell],
        Reason::Overlap { needy, other } => vec![needy, other],
        Reason::Count => Vec::new(),
    }
}

pub(super) fn explain(view: &View, Deduction { cell, is_mine, reason }: Deduction) -> String {
    let number = |at| if let Some(Tile::Open(number)) = view.tiles.get(at) { *number } else { 0 };
    let verdict = match view.tiles[cell] {
        _ if is_mine => "Danger",
        Tile::Flag => "A wrong flag",
        _ => "Safe",
    };
    let why = match (reason, is_mine) {
        (Reason::Number(at), true) => {
            format!("the marked {} needs every closed square that it touches", number(at))
        }
        (Reason::Number(at), false) => format!("the marked {} has all that it counts", number(at)),
        (Reason::Overlap { needy, other }, true) => format!(
            "the marked {} beside it cannot get enough from the squares it shares with the marked {}",
            number(needy),
            number(other)
        ),
        (Reason::Overlap { needy, other }, false) => format!(
            "the marked {} beside it gets all it counts from the squares it shares with the marked {}",
            number(other),
            number(needy)
        ),
        (Reason::Count, true) => "as many are left to find as there are squares".into(),
        (Reason::Count, false) => "every one is accounted for".into(),
    };
    format!("{verdict}: {why}.")
}
