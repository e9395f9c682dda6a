//! A gaol from above, dark but for the guards' lanterns.

mod pieces;

use pieces::{Light, Piece};
use vindication_core::games::grid::{Cell, Direction};
use vindication_core::games::prison::{Duty, Ground, Guard, Move, Prison, View};

use super::Canvas;
use super::board::{self, Board, tally};
use crate::context::Context;
use crate::input::{Action, Control, Intent};
use crate::ui::{Cut, Ink, Painter, Rect, Rgb};

const WAIT: Action = Action::new("prison.wait", "Space .");

const STONE: Rgb = Rgb::hex(0x6c6c78);
const BRICK: Rgb = Rgb::hex(0x54382e);
const WALL_TOP: Rgb = Rgb::hex(0x0e0c14);
const FLOOR: Rgb = Rgb::hex(0x5a6278);
const PLAIN_FLOOR: Rgb = Rgb::hex(0x12121c);

#[derive(Default)]
pub struct PrisonCanvas {}

impl Canvas for PrisonCanvas {
    type Game = Prison;

    const CONTROLS: &'static [Control] = &[board::arrows("step"), Control::new(&[WAIT], "wait")];
    const PREVIEW_STEPS: u32 = 6;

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

    fn ends_low(view: &View) -> bool {
        board::is_low(view.player, view.ground)
    }

    fn draw(&self, view: &View, painter: &mut Painter, area: Rect) {
        let (gaol, side) = board::beside_pane(area, 22);
        let board = self.lay_out(view, painter, gaol);
        board.show(painter);
        let rest = draw_tallies(view, painter, side);
        draw_legend(view, painter, rest, &board);
    }

    fn preview(&self, view: &View, painter: &mut Painter, area: Rect) {
        self.lay_out(view, painter, area).draw(painter);
    }
}

impl PrisonCanvas {
    fn lay_out(&self, view: &View, painter: &mut Painter, area: Rect) -> Board {
        let mut board = Board::new(painter, area, view.ground, "prison");
        let (next, ascii) = (view.guards_next(), painter.look.ascii);
        for cell in view.ground.cells() {
            lay_ground(view, &mut board, cell);
            let light = light_on(view, &next, cell);
            if let Some(light) = light {
                light.shine(&mut board, cell);
            }
            let guard = view.guards.iter().find(|guard| guard.cell == cell);
            let piece = match view.ground[cell] {
                _ if guard.is_some() => guard.map(Piece::of_guard),
                ground if cell == view.player => Some(Piece::Player {
                    is_hidden: ground == Ground::Hide,
                    is_exposed: will_light(view, &next, cell),
                }),
                Ground::Hide => Some(Piece::Barrel),
                Ground::Exit => Some(Piece::Exit),
                Ground::Key(key) if !view.holds(key) => Some(Piece::Key(key)),
                Ground::Door(key) => Some(Piece::Door(key)),
                Ground::Floor | Ground::Key(_) => light.map(Piece::Light),
                Ground::Wall => None,
            };
            if let Some(piece) = piece {
                piece.draw(&mut board, cell, ascii);
            }
        }
        board
    }
}

fn is_caught(view: &View) -> bool {
    view.guards.iter().any(|guard| guard.cell == view.player)
}

/// The floor is pale, and the walls are a dark mass with brick wherever their side can be seen.
/// Without shades it is the walls that are drawn, and the floor that is left dark.
fn lay_ground(view: &View, board: &mut Board, cell: Cell) {
    let below = view.ground.get(cell.step(Direction::Down));
    let is_face = below.is_some_and(|&ground| ground != Ground::Wall);
    let chequer = 0.1 * f32::from((cell.0 + cell.1) % 2);
    match (view.ground[cell], board.has_shades && !board.is_plain) {
        (Ground::Wall, true) if is_face => board.wall(cell, BRICK, true),
        (Ground::Wall, true) => board.paint(cell, |_, _, _| WALL_TOP),
        (Ground::Wall, false) => board.wall(cell, STONE, is_face),
        (_, true) => board.paint(cell, |_, _, _| FLOOR.mix(Rgb::BLACK, chequer)),
        (_, false) => board.paint(cell, |_, _, _| PLAIN_FLOOR),
    }
}

pub(super) fn will_light(view: &View, next: &[Guard], cell: Cell) -> bool {
    next.iter().any(|guard| guard.cell == cell || view.sees(guard, cell))
}

/// A step is unseen if it is lit neither now nor after the guards' next move.
fn light_on(view: &View, next: &[Guard], cell: Cell) -> Option<Light> {
    match view.guards.iter().find(|guard| view.sees(guard, cell)) {
        Some(Guard { duty: Duty::Chase(_), .. }) => Some(Light::Alarm),
        Some(_) => Some(Light::Now),
        None => will_light(view, next, cell).then_some(Light::Next),
    }
}

pub(super) fn alarm(view: &View) -> (&'static str, Ink) {
    let any = |wanted: fn(Duty) -> bool| view.guards.iter().any(|guard| wanted(guard.duty));
    if is_caught(view) {
        ("Caught", Ink::Bad)
    } else if any(|duty| matches!(duty, Duty::Chase(_))) {
        ("SEEN! Run!", Ink::Bad)
    } else if any(|duty| matches!(duty, Duty::Search(_) | Duty::LookAround(_))) {
        ("They search...", Ink::Accent)
    } else if view.was_seen {
        ("Quiet again", Ink::Text)
    } else {
        ("Never seen", Ink::Good)
    }
}

/// Returns the rest of the pane.
fn draw_tallies(view: &View, painter: &mut Painter, area: Rect) -> Rect {
    let mut rest = painter.panel(area, "Escape", false);
    rest = painter.wrapped(rest, view.name.unwrap_or_default(), Ink::Accent.bold());
    rest = tally(painter, rest, "Turns", &view.turns.to_string(), Ink::Text);
    rest = tally(painter, rest, "Par", &view.par.to_string(), Ink::Cool);
    let held = (0..2).filter(|&key| view.holds(key)).count();
    rest = tally(painter, rest, "Keys", &held.to_string(), Ink::Accent);
    let (state, ink) = alarm(view);
    painter.text(rest, state, ink.bold());
    rest.cut_top(2).1
}

/// Every piece that this level has, as the map draws it.
fn draw_legend(view: &View, painter: &mut Painter, area: Rect, board: &Board) {
    let has = |ground| view.ground.cells().any(|cell| view.ground[cell] == ground);
    let mut entries = vec![
        (Piece::Player { is_hidden: false, is_exposed: false }, "you"),
        (Piece::Exit, "exit"),
        (Piece::Guard('G', Direction::Right), "patrol"),
        (Piece::Guard('S', Direction::Right), "sentry, turns"),
    ];
    entries.extend(has(Ground::Hide).then_some((Piece::Barrel, "hiding place")));
    for key in (0..2).filter(|&key| has(Ground::Door(key))) {
        let (name, door) =
            if view.holds(key) { ("key: yours", "its door: open") } else { ("key", "its door") };
        entries.extend([(Piece::Key(key), name), (Piece::Door(key), door)]);
    }
    entries.extend([
        (Piece::Light(Light::Now), "lit now"),
        (Piece::Light(Light::Next), "lit next turn"),
    ]);
    let count = entries.len() as u16;
    let size = board.sprite_side() as u16 / 2;
    let rows = if board.has_sprites { size.min(area.height / count).max(1) } else { 1 };
    let pitch = rows + u16::from((rows + 1) * count <= area.height);
    for (nth, (piece, meaning)) in (0..).zip(entries) {
        let (tile, words) = area.part(0, nth * pitch, u16::MAX, rows).cut_left(2 * rows);
        if tile.height == rows {
            let mut sample = Board::sample(painter, tile);
            if let Piece::Light(light) = piece {
                light.shine(&mut sample, Cell(0, 0));
            }
            piece.draw(&mut sample, Cell(0, 0), painter.look.ascii);
            sample.draw(painter);
            painter.text(words.cut_left(1).1.row((rows - 1) / 2), meaning, Ink::Dim);
        }
    }
}
