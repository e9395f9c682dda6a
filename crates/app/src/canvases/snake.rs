//! A line of people wading through a flooded vault, behind a lantern.

use vindication_core::games::grid::{Cell, Direction};
use vindication_core::games::snake::{Move, Snake, View};

use super::board::{self, Board, SKIN, tally};
use super::{Canvas, GHOST};
use crate::context::Context;
use crate::input::{Control, Intent};
use crate::ui::{Cut, Ink, Painter, Rect, Rgb, scatter};

const WATER: Rgb = Rgb::hex(0x0e2436);
const RIPPLE: Rgb = Rgb::hex(0x2c6078);
const BRICK: Rgb = Rgb::hex(0x8a5c48);
const LAMP: Rgb = Rgb::hex(0xffd45c);
const WAKE: Rgb = Rgb::hex(0x403c30);
const STRAGGLER: Rgb = Rgb::hex(0x9cff8c);
const COATS: [u32; 5] = [0xf08870, 0x90c0f8, 0xf0e8d0, 0xd8a0e8, 0xf0b860];

#[derive(Default)]
pub struct SnakeCanvas {
    ghost: Vec<Cell>,
}

impl Canvas for SnakeCanvas {
    type Game = Snake;

    const CONTROLS: &'static [Control] = &[board::arrows("steer, or click where to go")];
    const PREVIEW_STEPS: u32 = 900;

    fn react(&mut self, view: &View, intent: &Intent, _: &Context) -> Option<Move> {
        let Intent::Click(pointer) = intent else {
            return board::direction_of(intent).map(Move::Turn);
        };
        board::ways_towards(view.body[0], board::cell_under(pointer, view.walls))
            .find(|&way| way != view.heading && way != view.heading.opposite())
            .map(Move::Turn)
    }

    fn verdict(view: &View) -> Option<String> {
        view.target.is_none().then(|| format!("A line of {}", view.length))
    }

    fn set_ghost(&mut self, ghost: Option<&View>) {
        self.ghost = ghost.into_iter().flat_map(|ghost| ghost.body).copied().collect();
    }

    fn ends_low(view: &View) -> bool {
        board::is_low(view.body[0], view.walls)
    }

    fn draw(&self, view: &View, painter: &mut Painter, area: Rect) {
        let (vault, side) = board::beside_pane(area, 18);
        self.preview(view, painter, vault);
        draw_tallies(view, painter, side);
    }

    fn preview(&self, view: &View, painter: &mut Painter, area: Rect) {
        let mut board = Board::new(painter, area, view.walls, "snake");
        let head = view.body[0];
        for cell in view.walls.cells() {
            let away = f32::from(cell.0.abs_diff(head.0)).hypot(cell.1.abs_diff(head.1).into());
            let glow = (1.0 - away.round() / 4.0).max(0.0);
            if view.walls[cell] {
                let is_face = view.walls.get(cell.step(Direction::Down)) == Some(&false);
                board.wall(cell, BRICK.mix(LAMP, 0.4 * glow), is_face);
            } else {
                flood(view, &mut board, cell);
                board.tint(cell, LAMP, 0.22 * glow);
            }
        }
        for &cell in self.ghost.iter().filter(|&&cell| view.walls.contains(cell)) {
            board.tint(cell, GHOST, 0.2);
            board.label(cell, "░░", GHOST);
        }
        if let Some(food) = view.food {
            let ripples = view.walls.around(food).filter(|&near| !view.walls[near]);
            ripples.for_each(|near| board.tint(near, STRAGGLER, 0.08));
            board.tint(food, STRAGGLER, 0.25);
            figure(&mut board, food, ("waving", "\\o", "▚▞"), STRAGGLER);
        }
        // From the top down, so that a head is in front of whoever stands behind it.
        let mut line: Vec<_> = view.body.iter().copied().enumerate().skip(1).collect();
        line.iter().for_each(|&(_, cell)| board.paint(cell, |_, _, _| WAKE));
        line.sort_by_key(|&(_, cell)| cell.1);
        for (nth, cell) in line {
            figure(&mut board, cell, ("person", "()", "▜▛"), Rgb::hex(COATS[nth % COATS.len()]));
        }
        let light = if view.lives == 0 { painter.look.theme.art_colour(Ink::Bad) } else { LAMP };
        board.tint(head, light, if board.has_sprites { 0.55 } else { 1.0 });
        let face =
            if view.lives == 0 { "><".into() } else { board::arrow_of(view.heading).repeat(2) };
        board.piece(head, "lamp", &face, if board.has_sprites { light } else { WATER });
        if board.has_heads() {
            board.head(head, "▗▖", SKIN);
        }
        board.show(painter);
    }
}

/// A person, who on small tiles stands taller than their own: a sprite's name, and the glyphs for
/// a plain board and for a body.
fn figure(board: &mut Board, cell: Cell, (name, plain, body): (&str, &str, &str), coat: Rgb) {
    if board.has_heads() {
        board.label(cell, body, coat);
        board.head(cell, "▗▖", SKIN);
    } else if board.has_sprites && board.side() == 4 {
        board.stand(cell, &format!("{name}-tall"), coat);
    } else {
        board.piece(cell, name, plain, coat);
    }
}

fn flood(view: &View, board: &mut Board, cell: Cell) {
    let side = board.side();
    let chance = scatter(u32::from(cell.0) * 64 + u32::from(cell.1)) as i32 & 0xff;
    let is_shaded = view.walls.get(cell.step(Direction::Up)) == Some(&true);
    let depth = WATER.mix(RIPPLE, 0.07 * f32::from((cell.0 + cell.1) % 2));
    board.paint(cell, |x, y, _| {
        let is_ripple = side > 2 && chance < 40 && y == chance % side && x > 0;
        let water = depth.mix(RIPPLE, if is_ripple { 0.4 } else { 0.0 });
        water.mix(Rgb::BLACK, if is_shaded && y < side / 2 { 0.25 } else { 0.0 })
    });
    if chance < 36 && !is_shaded {
        board.texture(cell, ["~ ", " ~", "~~"][chance as usize % 3], RIPPLE);
    }
}

fn draw_tallies(view: &View, painter: &mut Painter, area: Rect) {
    let mut rest = painter.panel(area, "The line", false);
    rest = tally(painter, rest, "Score", &view.score.to_string(), Ink::Accent);
    rest = tally(painter, rest, "People", &view.length.to_string(), Ink::Text);
    if let Some(target) = view.target {
        rest = tally(painter, rest, "Wanted", &target.to_string(), Ink::Text);
        board::gauge(painter, rest, view.length, target, Ink::Good);
        rest = rest.cut_top(1).1;
    }
    rest = tally(painter, rest.cut_top(1).1, "Lives", &view.lives.to_string(), Ink::Good);
    let pace = format!("{}.{}", view.speed / 10, view.speed % 10);
    rest = tally(painter, rest, "Pace", &pace, Ink::Text);
    if view.is_resting {
        let words = "A stumble! Everyone back to the entrance.";
        painter.wrapped(rest.cut_top(1).1, words, Ink::Bad.bold());
    } else {
        board::emblem(painter, rest, "lantern");
    }
}
