//! A gaol from above, dark but for the guards' lanterns.

use vindication_core::games::grid::Cell;
use vindication_core::games::prison::{Duty, Ground, Guard, Move, Prison, View};

use super::Canvas;
use super::board::{self, Board, tally};
use crate::context::Context;
use crate::input::{Action, Control, Intent};
use crate::ui::{Cut, Ink, Painter, Rect, Rgb};

const WAIT: Action = Action::new("prison.wait", "Space .");

const STONE: Rgb = Rgb::hex(0x5c6078);
const FLOOR: Rgb = Rgb::hex(0x12121c);
const LAMP: Rgb = Rgb::hex(0xffcc50);
const ALARM: Rgb = Rgb::hex(0xff5040);
const LIVERY: Rgb = Rgb::hex(0xc82828);
const FUGITIVE: Rgb = Rgb::hex(0x70e0ff);
const OAK: Rgb = Rgb::hex(0xc08848);
const DAYLIGHT: Rgb = Rgb::hex(0x90f080);
/// Each key's colour, its glyphs and its door's.
const KEYS: [(Rgb, &str, &str); 2] =
    [(Rgb::hex(0xffe060), "a=", "A]"), (Rgb::hex(0xe0a0ff), "b=", "B]")];

#[derive(Default)]
pub struct GaolCanvas;

impl Canvas for GaolCanvas {
    type Game = Prison;

    const CONTROLS: &'static [Control] = &[board::arrows("step"), Control::new(&[WAIT], "wait")];
    const PREVIEW_STEPS: u32 = 6;
    const SIDE_PANE: u16 = 20;

    /// A click steps towards the pointer, or waits if it is on the player.
    fn react(&mut self, view: &View, intent: &Intent, _: &Context) -> Option<Move> {
        match intent {
            Intent::Act(WAIT) | Intent::OtherClick(_) => Some(Move::Wait),
            Intent::Click(pointer) => {
                let goal = board::cell_under(pointer, view.ground);
                let is_open =
                    |&way: &_| view.ground.get(view.player.step(way)) != Some(&Ground::Wall);
                let way = board::ways_towards(view.player, goal).find(is_open);
                way.map(Move::Step).or((goal == view.player).then_some(Move::Wait))
            }
            _ => board::direction_of(intent).map(Move::Step),
        }
    }

    fn verdict(view: &View) -> Option<String> {
        is_caught(view).then(|| "Caught".into())
    }

    fn draw(&self, view: &View, painter: &mut Painter, area: Rect) {
        let (gaol, side) = area.cut_right(Self::SIDE_PANE);
        let mut board = Board::new(painter, gaol, view.ground);
        let next = view.guards_next();
        for cell in view.ground.cells() {
            lay_ground(view, &mut board, cell);
            light(view, &next, &mut board, cell);
            furnish(view, &mut board, cell);
        }
        // The player covers the mark that would warn of light on this cell.
        let is_exposed = will_light(view, &next, view.player);
        board.tint(view.player, if is_exposed { ALARM } else { FUGITIVE }, 0.3);
        match view.ground[view.player] {
            Ground::Hide => board.piece(view.player, "peeking", "@)", FUGITIVE),
            _ if is_exposed => board.piece(view.player, "waving", "@!", FUGITIVE),
            _ => board.piece(view.player, "person", "@", FUGITIVE),
        }
        view.guards.iter().for_each(|guard| draw_guard(&mut board, guard));
        board.show(painter);
        draw_tallies(view, painter, side, &board);
    }
}

fn is_caught(view: &View) -> bool {
    view.guards.iter().any(|guard| guard.cell == view.player)
}

fn lay_ground(view: &View, board: &mut Board, cell: Cell) {
    if view.ground[cell] != Ground::Wall {
        let flag = FLOOR.mix(STONE, 0.1 * f32::from((cell.0 + cell.1) % 2));
        board.paint(cell, |_, _, _| flag);
    } else if view.ground.around(cell).any(|near| view.ground[near] != Ground::Wall) {
        board.wall(cell, STONE);
    } else {
        board.wall(cell, STONE.mix(FLOOR, 0.4));
    }
}

fn will_light(view: &View, next: &[Guard], cell: Cell) -> bool {
    next.iter().any(|guard| guard.cell == cell || view.sees(guard, cell))
}

/// A step is unseen if it is lit neither now nor after the guards' next move.
fn light(view: &View, next: &[Guard], board: &mut Board, cell: Cell) {
    let watcher = view.guards.iter().find(|guard| view.sees(guard, cell));
    let (colour, share, mark) = match watcher {
        Some(Guard { duty: Duty::Chase(_), .. }) => (ALARM, 0.5, "::"),
        Some(_) => (LAMP, 0.5, "::"),
        None if will_light(view, next, cell) => (LAMP, 0.14, "·"),
        None => return,
    };
    board.tint(cell, colour, share);
    let is_taken = cell == view.player || view.guards.iter().any(|guard| guard.cell == cell);
    if view.ground[cell] == Ground::Floor && !is_taken {
        board.label(cell, mark, colour);
    }
}

fn furnish(view: &View, board: &mut Board, cell: Cell) {
    match view.ground[cell] {
        _ if cell == view.player => {}
        Ground::Hide => board.piece(cell, "keg", "()", OAK),
        Ground::Exit => {
            board.tint(cell, DAYLIGHT, 0.35);
            board.piece(cell, "exit", "EX", DAYLIGHT);
        }
        Ground::Key(key) if !view.holds(key) => {
            let (colour, glyphs, _) = KEYS[usize::from(key)];
            fine_piece(board, cell, ["key-a", "key-b"][usize::from(key)], glyphs, colour);
        }
        Ground::Door(key) => {
            let (colour, _, glyphs) = KEYS[usize::from(key)];
            board.tint(cell, OAK, 0.4);
            fine_piece(board, cell, ["door-a", "door-b"][usize::from(key)], glyphs, colour);
        }
        Ground::Wall | Ground::Floor | Ground::Key(_) => {}
    }
}

/// Four pixels are too few to tell one key from another.
fn has_fine_sprites(board: &Board) -> bool {
    board.has_sprites && board.side() % 6 == 0
}

fn fine_piece(board: &mut Board, cell: Cell, name: &str, glyphs: &str, colour: Rgb) {
    if has_fine_sprites(board) {
        board.piece(cell, name, glyphs, colour);
    } else {
        board.label(cell, glyphs, colour);
    }
}

fn draw_guard(board: &mut Board, guard: &Guard) {
    let mood = match guard.duty {
        Duty::Chase(_) => "!",
        Duty::Search(_) | Duty::LookAround(_) => "?",
        Duty::Sentry { .. } => "S",
        Duty::Patrol | Duty::Return => "G",
    };
    let glyphs = format!("{mood}{}", board::arrow_of(guard.facing));
    if !board.has_sprites {
        board.paint(guard.cell, |_, _, _| LIVERY);
        return board.label(guard.cell, &glyphs, Rgb::WHITE);
    }
    board.piece(guard.cell, if mood == "S" { "sentry" } else { "guard" }, &glyphs, LIVERY);
    if matches!(mood, "!" | "?") {
        board.label(guard.cell, &mood.repeat(2), Rgb::WHITE);
    }
}

fn draw_tallies(view: &View, painter: &mut Painter, area: Rect, board: &Board) {
    let mut rest = painter.panel(area, "Escape", false);
    rest = painter.wrapped(rest, view.name.unwrap_or_default(), Ink::Accent.bold());
    rest = tally(painter, rest, "Turns", &view.turns.to_string(), Ink::Text);
    rest = tally(painter, rest, "Par", &view.par.to_string(), Ink::Cool);
    let held: Vec<&str> =
        (0..2).filter(|&key| view.holds(key)).map(|key| ["a", "b"][key as usize]).collect();
    let keys = if held.is_empty() { "none".into() } else { held.join(" ") };
    rest = tally(painter, rest, "Keys", &keys, Ink::Accent);
    let any = |wanted: fn(Duty) -> bool| view.guards.iter().any(|guard| wanted(guard.duty));
    let (state, ink) = if is_caught(view) {
        ("Caught", Ink::Bad)
    } else if any(|duty| matches!(duty, Duty::Chase(_))) {
        ("SEEN! Run!", Ink::Bad)
    } else if any(|duty| matches!(duty, Duty::Search(_) | Duty::LookAround(_))) {
        ("They search...", Ink::Accent)
    } else if view.was_seen {
        ("Quiet again", Ink::Text)
    } else {
        ("Never seen", Ink::Good)
    };
    painter.text(rest.row(1), state, ink.bold());

    let light = [("::", "lit now"), (" ·", "lit next turn")];
    let pieces = [
        (" @", "you"),
        ("G►", "patrol"),
        ("S►", "sentry, turns"),
        ("()", "hiding place"),
        ("EX", "exit"),
    ];
    let key = [("a=", "opens door A]")].into_iter().filter(|_| !has_fine_sprites(board));
    let pieces = pieces.into_iter().filter(|_| !board.has_sprites);
    let legend: Vec<_> = pieces.chain(key).chain(light).collect();
    let foot = rest.cut_bottom(legend.len() as u16).1;
    for (y, (glyphs, meaning)) in (0..).zip(legend) {
        let after = painter.text(foot.row(y), glyphs, Ink::Accent);
        painter.text(after.cut_left(1).1, meaning, Ink::Dim);
    }
}
