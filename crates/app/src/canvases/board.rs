//! Square tiles set in a scene, for the games that are played on a grid.
//!
//! Small tiles, and any without colour, show their pieces as glyphs; larger ones as sprites.

use vindication_core::games::grid::{Cell, Direction, Grid};

use super::backdrop;
use crate::art::{Sprite, sprite};
use crate::input::{Control, DOWN, Intent, LEFT, Pointer, RIGHT, UP};
use crate::ui::{Cut, Depth, Grain, Ink, Painter, Pixels, Rect, Rgb, scatter};

const PANE: &str = "board";
pub const SKIN: Rgb = Rgb::hex(0xf4ccac);
const VAULT: Rgb = Rgb::hex(0x16131c);

pub const fn arrows(label: &'static str) -> Control {
    Control::new(&[UP, DOWN, LEFT, RIGHT], label)
}

pub fn direction_of(intent: &Intent) -> Option<Direction> {
    match intent {
        Intent::Act(UP) => Some(Direction::Up),
        Intent::Act(DOWN) => Some(Direction::Down),
        Intent::Act(LEFT) => Some(Direction::Left),
        Intent::Act(RIGHT) => Some(Direction::Right),
        _ => None,
    }
}

pub fn cell_under<T>(pointer: &Pointer, grid: &Grid<T>) -> Cell {
    let rows = (pointer.height / u16::from(grid.height())).max(1);
    Cell((pointer.x / (2 * rows)) as u8, (pointer.y / rows) as u8)
}

/// The directions that lead from one cell towards another, the longer way first.
pub fn ways_towards(from: Cell, to: Cell) -> impl Iterator<Item = Direction> {
    let across = if to.0 > from.0 { Direction::Right } else { Direction::Left };
    let down = if to.1 > from.1 { Direction::Down } else { Direction::Up };
    let mut ways = [(from.0.abs_diff(to.0), across), (from.1.abs_diff(to.1), down)];
    ways.sort_by_key(|&(distance, _)| std::cmp::Reverse(distance));
    ways.into_iter().filter(|&(distance, _)| distance > 0).map(|(_, way)| way)
}

pub fn arrow_of(direction: Direction) -> &'static str {
    ["▲", "►", "▼", "◄"][direction as usize]
}

/// The colour at a pixel of a wall whose stones are `course` pixels high.
pub fn masonry(stone: Rgb, course: i32, x: i32, y: i32) -> Rgb {
    let shifted = x + y / course % 2 * course;
    let is_joint = course > 2 && (y % course == course - 1 || shifted % (2 * course) == 0);
    let wear = scatter((shifted / (2 * course) * 977 + y / course) as u32) % 4;
    stone.mix(Rgb::BLACK, if is_joint { 0.4 } else { 0.07 * wear as f32 })
}

/// `length` of `whole`, in a measure that has `parts`, to the nearest.
pub fn scaled(length: i32, whole: i32, parts: i32) -> i32 {
    (2 * length * parts + whole).div_euclid(2 * whole)
}

/// Draws a sprite so that it fills a box: left, top, width and height.
pub fn stretch(pixels: &mut Pixels, sprite: &Sprite, room: [i32; 4], dye: impl Fn(Rgb) -> Rgb) {
    let [left, top, width, height] = room;
    let across = |x| scaled(x, sprite.width, width);
    let down = |y| scaled(y, sprite.height, height);
    for (x, y, colour) in sprite.pixels() {
        let (width, height) = (across(x + 1) - across(x), down(y + 1) - down(y));
        pixels.plot_box(left + across(x), top + down(y), width, height, dye(colour));
    }
}

/// Whether a cell is in the lower half of its grid.
pub fn is_low<T>(cell: Cell, grid: &Grid<T>) -> bool {
    cell.1 >= grid.height() / 2
}

/// Writes a dim label with its value at the right, and returns the rows below.
pub fn tally(painter: &mut Painter, area: Rect, label: &str, value: &str, ink: Ink) -> Rect {
    painter.text(area, label, Ink::Dim);
    painter.right(area, value, ink.bold());
    area.cut_top(1).1
}

/// `filled` of `whole`, as a bar across the first row of `area`.
pub fn gauge(painter: &mut Painter, area: Rect, filled: u16, whole: u16, ink: Ink) {
    let lit = (u32::from(area.width) * u32::from(filled.min(whole))).div_ceil(whole.max(1).into());
    let rest = painter.text(area, &"█".repeat(lit as usize), ink);
    painter.text(rest, &"░".repeat(rest.width.into()), Ink::Border);
}

/// Fills the spare room of a side pane with a picture from `sprites/tiles.txt`, if it fits.
pub fn emblem(painter: &mut Painter, area: Rect, name: &str) {
    let (mut pixels, sprite) =
        (Pixels::new(area, Grain::Halves, painter.colour(Ink::Back)), sprite("tiles", name));
    let scale = (pixels.width / sprite.width).min(pixels.height / sprite.height);
    if scale > 0 && !painter.look.ascii {
        let (width, height) = (sprite.width * scale, sprite.height * scale);
        pixels.stamp(sprite, (pixels.width - width) / 2, (pixels.height - height) / 2, scale);
        painter.pixels(area, &pixels);
    }
}

/// Parts a canvas into its board and a pane of at least `least` columns at the right.
pub fn beside_pane(area: Rect, least: u16) -> (Rect, Rect) {
    // The pane grows only once the widest boards have room for their sprites.
    area.cut_right(area.width.saturating_sub(130).clamp(least, 30))
}

pub struct Board {
    area: Rect,
    tiles: Rect,
    /// The cell at the top left of `tiles`.
    first: Cell,
    /// Rows to a tile, which is twice as many columns wide.
    rows: u16,
    pub has_sprites: bool,
    /// Whether only figures and glyphs will show.
    pub is_plain: bool,
    /// With 16 colours a faint shade is either lost or glaring.
    pub has_shades: bool,
    pixels: Pixels,
    /// For each tile, row by row.
    marks: Vec<Option<Mark>>,
    /// On the least tiles a person's head stands in the tile above: whose, and how it is written.
    heads: Vec<(Cell, &'static str, Rgb)>,
}

/// Where a frame has its board.
struct Shown {
    tiles: Rect,
    rows: u16,
}

fn tile_of(tiles: Rect, rows: u16, Cell(x, y): Cell) -> Rect {
    tiles.part(2 * rows * u16::from(x), rows * u16::from(y), 2 * rows, rows)
}

/// What is written on a tile.
#[derive(Clone)]
enum Mark {
    Label(String, Rgb),
    Texture(&'static str, Rgb),
    Frame(Rgb),
}

impl Board {
    pub fn new<T>(painter: &mut Painter, area: Rect, grid: &Grid<T>, scene: &str) -> Self {
        let (width, height) = (u16::from(grid.width()), u16::from(grid.height()));
        let fits = |&rows: &u16| 2 * rows * width <= area.width && rows * height <= area.height;
        let rows = [6, 4, 3, 2].into_iter().find(fits).unwrap_or(1);
        let tiles = area.middle(2 * rows * width, rows * height);
        let mut pixels = backdrop::pixels(painter, area, scene, VAULT);
        // A shadow parts the board from the scene.
        let (left, top) = (i32::from(tiles.x - area.x), 2 * i32::from(tiles.y - area.y));
        let (across, down) = (i32::from(tiles.width), 2 * i32::from(tiles.height));
        pixels.shade_box(left - 1, top - 1, across + 2, down + 2, VAULT);
        Self::of(painter, area, tiles, rows, pixels)
    }

    /// A board of one tile that fills `area`, on which a legend shows a piece.
    pub fn sample(painter: &Painter, area: Rect) -> Self {
        let pixels = Pixels::new(area, Grain::Halves, VAULT);
        Self::of(painter, area, area, area.height, pixels)
    }

    /// Only one tile of the board that the last frame showed, to be painted all over.
    pub fn tile(painter: &Painter, cell: Cell) -> Option<Self> {
        let &Shown { tiles, rows } = painter.noted()?;
        let area = tile_of(tiles, rows, cell);
        Some(Self { first: cell, ..Self::sample(painter, area) })
    }

    fn of(painter: &Painter, area: Rect, tiles: Rect, rows: u16, pixels: Pixels) -> Self {
        let is_plain = painter.look.ascii || painter.look.is_monochrome();
        let has_sprites = rows > 1 && !is_plain;
        let marks = vec![None; usize::from(tiles.width / (2 * rows) * (tiles.height / rows))];
        let has_shades = painter.look.depth != Depth::Basic;
        Self {
            area,
            tiles,
            first: Cell(0, 0),
            rows,
            has_sprites,
            is_plain,
            has_shades,
            pixels,
            marks,
            heads: Vec::new(),
        }
    }

    fn columns(&self) -> usize {
        usize::from(self.tiles.width / (2 * self.rows))
    }

    /// Its column and row among `tiles`.
    fn within(&self, Cell(x, y): Cell) -> Cell {
        Cell(x - self.first.0, y - self.first.1)
    }

    fn mark(&mut self, cell: Cell, mark: Option<Mark>) {
        let Cell(x, y) = self.within(cell);
        let at = usize::from(y) * self.columns() + usize::from(x);
        if let Some(place) = self.marks.get_mut(at) {
            *place = mark;
        }
    }

    /// The side of a tile, in pixels.
    pub fn side(&self) -> i32 {
        2 * i32::from(self.rows)
    }

    /// The side of the drawings that fill a tile, in pixels.
    pub fn sprite_side(&self) -> i32 {
        if self.side() > 8 { 6 } else { self.side() }
    }

    pub fn rect(&self, cell: Cell) -> Rect {
        tile_of(self.tiles, self.rows, self.within(cell))
    }

    fn corner(&self, cell: Cell) -> (i32, i32) {
        let rect = self.rect(cell);
        (i32::from(rect.x - self.area.x), 2 * i32::from(rect.y - self.area.y))
    }

    /// Paints a tile's backdrop, given each pixel's place within the tile and its colour so far.
    pub fn paint(&mut self, cell: Cell, colour_at: impl Fn(i32, i32, Rgb) -> Rgb) {
        let ((left, top), side) = (self.corner(cell), self.side());
        for (x, y) in (0..side * side).map(|nth| (nth % side, nth / side)) {
            let colour = colour_at(x, y, self.pixels.colour_at(left + x, top + y));
            self.pixels.shade(left + x, top + y, colour);
        }
    }

    pub fn tint(&mut self, cell: Cell, colour: Rgb, share: f32) {
        if self.has_shades || share >= 0.5 {
            self.paint(cell, |_, _, under| under.mix(colour, share));
        }
    }

    /// Tints the edge of a tile, or all of one that is too small to have an inside.
    pub fn outline(&mut self, cell: Cell, colour: Rgb) {
        let (edges, share) = ([0, self.side() - 1], if self.side() > 4 { 1.0 } else { 0.75 });
        let is_small = self.side() <= 4;
        self.paint(cell, |x, y, under| {
            match is_small || edges.contains(&x) || edges.contains(&y) {
                true => under.mix(colour, share),
                false => under,
            }
        });
    }

    /// `is_face` for a wall with open ground below it, which is seen from the side.
    pub fn wall(&mut self, cell: Cell, stone: Rgb, is_face: bool) {
        let ((left, top), side) = (self.corner(cell), self.side());
        let stone = stone.mix(Rgb::BLACK, if is_face && side == 2 { 0.18 } else { 0.0 });
        if side == 2 && !self.is_plain {
            // Two pixels cannot draw a joint, but a line can.
            let wear = scatter(u32::from(cell.0 + cell.1 % 2) / 2 * 64 + u32::from(cell.1)) % 3;
            self.paint(cell, |_, _, _| stone.mix(Rgb::BLACK, 0.05 * wear as f32));
            let joints = ["┬─", "┴─"][usize::from((cell.0 + cell.1) % 2)];
            return self.texture(cell, joints, stone.mix(Rgb::BLACK, 0.5));
        }
        for (x, y) in (0..side * side).map(|nth| (nth % side, nth / side)) {
            let shade = if is_face && y >= side - side / 3 { 0.35 } else { 0.0 };
            let laid =
                masonry(stone, (side / 2).clamp(3, 4), left + x, top + y).mix(Rgb::BLACK, shade);
            self.pixels.plot(
                left + x,
                top + y,
                if self.has_shades && !self.is_plain { laid } else { stone },
            );
        }
    }

    /// Writes one or two characters on a tile, in place of any there.
    pub fn label(&mut self, cell: Cell, glyphs: &str, colour: Rgb) {
        self.mark(cell, Some(Mark::Label(glyphs.into(), colour)));
    }

    /// Draws a line around a tile, as well as its size allows.
    pub fn frame(&mut self, cell: Cell, colour: Rgb) {
        let mark =
            if self.rows > 1 { Mark::Frame(colour) } else { Mark::Label("[]".into(), colour) };
        self.mark(cell, Some(mark));
    }

    /// Gives the least tiles a grain finer than their pixels. It means nothing, so a plain board
    /// goes without.
    pub fn texture(&mut self, cell: Cell, glyphs: &'static str, colour: Rgb) {
        if self.rows == 1 && !self.is_plain {
            self.mark(cell, Some(Mark::Texture(glyphs, colour)));
        }
    }

    pub fn digit(&mut self, cell: Cell, digit: u8, colour: Rgb) {
        let ((x, y), side) = (self.corner(cell), self.side());
        if !self.has_sprites || side < 8 {
            return self.label(cell, &digit.to_string(), colour);
        }
        let scale = side / 6;
        self.pixels.letter(&digit.to_string(), x + side / 2 - 1, y + 1, scale, colour);
    }

    /// Draws `name` from `sprites/tiles.txt`, with `colour` for its white; or else `glyphs`.
    pub fn piece(&mut self, cell: Cell, name: &str, glyphs: &str, colour: Rgb) {
        if !self.has_sprites {
            return self.label(cell, glyphs, colour);
        }
        let ((x, y), side) = (self.corner(cell), self.side());
        let size = self.sprite_side();
        self.mark(cell, None);
        let dye = |own| if own == Rgb::WHITE { colour } else { own };
        self.pixels.stamp_with(sprite("tiles", &format!("{name}-{size}")), x, y, side / size, dye);
    }

    /// Whether people are drawn as a body of glyphs under a [`Board::head`].
    pub fn has_heads(&self) -> bool {
        !self.has_sprites && !self.is_plain
    }

    /// It shows unless another piece stands there.
    pub fn head(&mut self, cell: Cell, glyphs: &'static str, colour: Rgb) {
        self.heads.push((cell.step(Direction::Up), glyphs, colour));
    }

    /// Draws a sprite that stands on a tile, and may be larger than it.
    pub fn stand(&mut self, cell: Cell, name: &str, colour: Rgb) {
        let ((x, y), side, drawing) = (self.corner(cell), self.side(), sprite("tiles", name));
        let dye = |own| if own == Rgb::WHITE { colour } else { own };
        self.mark(cell, None);
        self.pixels.stamp_with(
            drawing,
            x + (side - drawing.width) / 2,
            y + side - drawing.height,
            1,
            dye,
        );
    }

    fn draw_heads(&self, painter: &mut Painter) {
        for &(cell, glyphs, colour) in &self.heads {
            let below = self.marks.get(usize::from(cell.1) * self.columns() + usize::from(cell.0));
            let is_taken = |label: &str| !["::", "·", "░░"].contains(&label);
            if below.is_some_and(|mark| !matches!(mark, Some(Mark::Label(it, _)) if is_taken(it))) {
                let (x, y) = self.corner(cell);
                let pen = Ink::Exact(colour).on(self.pixels.colour_at(x, y + 1)).bold();
                painter.text(self.rect(cell), glyphs, pen);
            }
        }
    }

    pub fn draw(&self, painter: &mut Painter) {
        painter.pixels(self.area, &self.pixels);
        for (nth, mark) in self.marks.iter().enumerate() {
            let Some(mark) = mark else { continue };
            let (across, down) = ((nth % self.columns()) as u8, (nth / self.columns()) as u8);
            let cell = Cell(self.first.0 + across, self.first.1 + down);
            let ((x, y), row) = (self.corner(cell), self.rect(cell).row((self.rows - 1) / 2));
            let ground = self.pixels.colour_at(x + self.side() / 2, y + (self.side() - 1) / 2);
            match *mark {
                Mark::Frame(colour) => painter.frame(self.rect(cell), colour),
                Mark::Label(ref glyphs, colour) => {
                    let is_lost = !self.has_shades && colour.basic() % 8 == ground.basic() % 8;
                    let colour = if is_lost && ground.basic() > 0 { Rgb::BLACK } else { colour };
                    painter.centred(row, glyphs, Ink::Exact(colour).on(ground).bold());
                }
                Mark::Texture(glyphs, colour) => {
                    _ = painter.text(row, glyphs, Ink::Exact(colour).on(ground))
                }
            }
        }
        self.draw_heads(painter);
    }

    /// Draws the board, and makes it clickable.
    pub fn show(&self, painter: &mut Painter) {
        self.draw(painter);
        painter.spot(self.tiles, PANE, 0);
        painter.note(Shown { tiles: self.tiles, rows: self.rows });
    }
}
