//! The forest itself: glyphs on small or colourless tiles, and sprites on larger ones.

use vindication_core::bots::Shares;
use vindication_core::games::Seat;
use vindication_core::games::forest_wars::{COLUMNS, Move, Obstacle, ROWS, Site, View};
use vindication_core::games::grid::Direction;

use super::pieces::{LEAVES, Piece};
use crate::art::sprite;
use crate::canvases::backdrop;
use crate::ui::{Cut, Grain, Ink, Painter, Pixels, Rect, Rgb, scatter};

const PANE: &str = "forest";
const WILDWOOD: Rgb = Rgb::hex(0x0c1812);
const MEADOW: Rgb = Rgb::hex(0x16281a);
const FENCE: Rgb = Rgb::hex(0x9a7040);
/// Each player's territory.
const GROUNDS: [Rgb; 2] = [Rgb::hex(0x143c38), Rgb::hex(0x44301a)];

/// What is shown besides the game itself.
#[derive(Default)]
pub struct Marks<'a> {
    /// Trees that are already popped, so that anything else hides them.
    pub falling: [&'a [Site]; 2],
    /// The kind of move whose landings are marked.
    pub landings: Option<fn(Direction) -> Move>,
    pub advised: Option<Move>,
    pub regretted: Option<Move>,
    pub shares: Option<&'a Shares>,
}

/// What shows on each site, by its index.
fn pieces(view: &View, marks: &Marks) -> Vec<Option<Piece>> {
    let fixed = |site| match view.terrain.at(site) {
        Some(Obstacle::Stream) => Some(Piece::Stream),
        Some(_) => Some(Piece::Rock),
        None => view.stack.owner(site).map(Piece::Tree),
    };
    let mut shown: Vec<_> = Site::all().map(fixed).collect();
    for seat in Seat::BOTH {
        for (nth, site) in marks.falling[seat].iter().enumerate() {
            shown[site.index()].get_or_insert(if nth == 0 {
                Piece::Stump
            } else {
                Piece::Tree(seat)
            });
        }
        shown[view.planters[seat].site.index()] = Some(Piece::Forester(seat));
    }
    let landings = marks.landings.into_iter().flat_map(|going| Direction::ALL.map(going));
    let landings = landings.map(|action| (Some(action), Piece::Landing(view.turn)));
    for (action, piece) in
        landings.chain([(marks.regretted, Piece::Regretted), (marks.advised, Piece::Advised)])
    {
        if let Some(site) = action.and_then(|action| view.landing(action)) {
            shown[site.index()] = Some(piece);
        }
    }
    shown
}

/// The columns and rows of one site.
#[derive(Clone, Copy)]
pub struct TileSize(u16, u16);

impl TileSize {
    /// The largest that fits with its fence, and is near enough to square.
    pub fn within(area: Rect) -> Self {
        let columns = (area.width.saturating_sub(2) / u16::from(COLUMNS)).max(2);
        let rows = (area.height.saturating_sub(2) / u16::from(ROWS)).clamp(1, columns.div_ceil(2));
        Self(columns.min(if rows == 1 { 2 } else { 2 * rows + 1 }), rows)
    }

    pub fn fenced(self) -> (u16, u16) {
        (self.0 * u16::from(COLUMNS) + 2, self.1 * u16::from(ROWS) + 2)
    }
}

/// The wild wood beyond the fence.
fn wildwood(area: Rect) -> Pixels {
    let mut pixels = Pixels::new(area, Grain::Halves, WILDWOOD);
    let fir = sprite("forest-wars", "wild");
    let (columns, rows) = (pixels.width / 6, pixels.height / 4);
    for (column, row) in (0..rows).flat_map(|y| (0..=columns).map(move |x| (x, y))) {
        let chance = scatter((row * 131 + column) as u32);
        let (x, y) = (6 * column + (chance % 4) as i32 - 2, 4 * row + (chance / 4 % 2) as i32);
        let gloom = 0.72 + 0.06 * (chance / 8 % 4) as f32;
        for (across, down, colour) in fir.pixels() {
            pixels.shade(x + across, y + down, colour.mix(WILDWOOD, gloom));
        }
    }
    pixels
}

/// A site on which nothing stands: a little winter grass, or without shades a sign of whose it is.
fn draw_bare(painter: &mut Painter, tile: Rect, site: Site, ground: Rgb, owner: Option<Seat>) {
    if backdrop::shows(painter) {
        let chance = scatter(site.index() as u32) as usize % 28;
        if let Some(tuft) = [",,", "\" ", " '", ". "].get(chance) {
            painter.centred(tile, tuft, Ink::Exact(ground.mix(LEAVES[0], 0.2)).on(ground));
        }
    } else if let Some(seat) = owner {
        let pen = Ink::Exact(LEAVES[seat]).on(ground);
        painter.centred(tile.middle(2, 1), [". ", "' "][seat], pen);
    }
}

fn write(painter: &mut Painter, tile: Rect, piece: Piece, ground: Rgb) {
    let (glyphs, colour) = piece.glyphs(painter.look.ascii);
    // Every other tree is darker, so that a row of them is not one hedge.
    let is_dark =
        matches!(piece, Piece::Tree(_)) && (tile.x / tile.width + tile.y / tile.height) % 2 == 1;
    let pen = Ink::Exact(colour.mix(ground, if is_dark { 0.3 } else { 0.0 })).on(ground).bold();
    match piece {
        Piece::Forester(_) => {
            painter.fill(tile, colour);
            painter.centred(tile.middle(2, 1), glyphs, Ink::Exact(MEADOW).on(colour).bold());
            painter.highlight(tile, colour);
        }
        Piece::Tree(_) | Piece::Rock | Piece::Stream => {
            let many = glyphs.repeat(usize::from(tile.width / 2));
            (0..tile.height).for_each(|row| painter.centred(tile.row(row), &many, pen));
        }
        _ => painter.centred(tile.middle(2, 1), glyphs, pen),
    }
}

/// Returns where the fence stands.
pub fn draw(view: &View, marks: &Marks, painter: &mut Painter, area: Rect) -> Rect {
    let size @ TileSize(columns, rows) = TileSize::within(area);
    let fence = area.middle(size.fenced().0, size.fenced().1);
    let (tiles, has_sprites) =
        (fence.inset(1, 1), !painter.look.ascii && !painter.look.is_monochrome());
    painter.pixels(area, &wildwood(area));
    let mut figures = Pixels::new(tiles, Grain::Quadrants, MEADOW);
    for (site, piece) in Site::all().zip(pieces(view, marks)) {
        let (column, row) = (u16::from(site.cell().0), u16::from(site.cell().1));
        let tile = tiles.part(column * columns, row * rows, columns, rows);
        let owner = marks.shares.and_then(|shares| shares.owner(site));
        let meadow =
            owner.filter(|_| backdrop::shows(painter)).map_or(MEADOW, |seat| GROUNDS[seat]);
        let meadow = meadow.mix(LEAVES[0], 0.04 * f32::from((column + row) % 2));
        let ground = piece.map_or(meadow, |piece| piece.ground(meadow));
        painter.fill(tile, ground);
        match piece.map(|piece| (piece, piece.drawing(rows).filter(|_| has_sprites))) {
            Some((piece, Some(drawing))) => {
                let room =
                    [column * columns, row * rows, columns, rows].map(|it| 2 * i32::from(it));
                let dye = |own| if own == Rgb::WHITE { piece.glyphs(false).1 } else { own };
                crate::canvases::board::stretch(&mut figures, drawing, room, dye);
            }
            Some((piece, None)) => write(painter, tile, piece, ground),
            None => draw_bare(painter, tile, site, ground, owner),
        }
    }
    painter.figures(tiles, &figures);
    draw_fence(painter, fence);
    painter.spot(tiles, PANE, 0);
    fence
}

fn draw_fence(painter: &mut Painter, area: Rect) {
    let pen = Ink::Exact(FENCE).on(WILDWOOD);
    let rail: String = "═╪".chars().cycle().take(area.width.saturating_sub(2).into()).collect();
    for row in 0..area.height {
        painter.text(area.part(0, row, 1, 1), "╫", pen);
        painter.text(area.row(row).cut_right(1).1, "╫", pen);
    }
    painter.text(area, &format!("╔{rail}╗"), pen);
    painter.text(area.cut_bottom(1).1, &format!("╚{rail}╝"), pen);
}
