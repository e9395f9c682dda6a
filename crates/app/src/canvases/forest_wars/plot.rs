//! The forest itself: glyphs on small or colourless tiles, and sprites on larger ones.

use vindication_core::games::forest_wars::{COLUMNS, Move, Player, ROWS, Site, View};
use vindication_core::games::grid::Direction;

use super::is_computers_turn;
use crate::art::sprite;
use crate::canvases::backdrop;
use crate::ui::{Cut, Grain, Ink, Painter, Pixels, Rect, Rgb, scatter};

const PANE: &str = "forest";
const WILDWOOD: Rgb = Rgb::hex(0x0c1812);
const MEADOW: Rgb = Rgb::hex(0x16281a);
const FENCE: Rgb = Rgb::hex(0x9a7040);
const CUT_WOOD: Rgb = Rgb::hex(0xe0c090);
const LEAVES: [Rgb; 2] = [Rgb::hex(0x58d080), Rgb::hex(0xf09838)];
const COATS: [Rgb; 2] = [Rgb::hex(0xb8f4ff), Rgb::hex(0xffe870)];

/// The two kinds of tree differ in shape as well as in colour.
pub fn tree_of(player: Player, ascii: bool) -> &'static str {
    (if ascii { ["/\\", "()"] } else { ["◢◣", "◖◗"] })[player]
}

#[derive(Clone, Copy)]
enum Piece {
    Tree(Player),
    Planter(Player),
    Stump,
    /// Where the player to move can go.
    Landing(Player),
}

impl Piece {
    fn glyphs(self, ascii: bool) -> (&'static str, Rgb) {
        match self {
            Piece::Tree(player) => (tree_of(player, ascii), LEAVES[player]),
            Piece::Planter(player) => (["P1", "P2"][player], COATS[player]),
            Piece::Stump => ("××", CUT_WOOD),
            Piece::Landing(player) => ("··", COATS[player]),
        }
    }

    fn sprite_name(self) -> Option<&'static str> {
        match self {
            Piece::Tree(player) => Some(["tree-1", "tree-2"][player]),
            Piece::Planter(player) => Some(["planter-1", "planter-2"][player]),
            Piece::Stump => Some("stump"),
            Piece::Landing(_) => None,
        }
    }

    fn ground(self, meadow: Rgb) -> Rgb {
        match self {
            Piece::Tree(player) => meadow.mix(LEAVES[player], 0.12),
            Piece::Planter(player) => meadow.mix(COATS[player], 0.3),
            Piece::Landing(player) => meadow.mix(COATS[player], 0.14),
            Piece::Stump => meadow,
        }
    }
}

/// What shows on each site. `falling` trees are already popped, so anything else hides them.
fn pieces(view: &View, falling: [&[Site]; 2], is_leaping: bool) -> Vec<(Site, Piece)> {
    let mut shown: Vec<_> =
        Site::all().map(|site| view.stack.owner(site).map(Piece::Tree)).collect();
    for player in Player::BOTH {
        for (nth, site) in falling[player].iter().enumerate() {
            shown[site.index()].get_or_insert(if nth == 0 {
                Piece::Stump
            } else {
                Piece::Tree(player)
            });
        }
    }
    if view.winner.is_none() && !is_computers_turn(view) {
        let moves = Direction::ALL.map(if is_leaping { Move::Leap } else { Move::Step });
        for site in moves.into_iter().filter_map(|each| view.landing(each)) {
            shown[site.index()] = Some(Piece::Landing(view.turn));
        }
    }
    for player in Player::BOTH {
        shown[view.planters[player].site.index()] = Some(Piece::Planter(player));
    }
    Site::all().zip(shown).filter_map(|(site, piece)| Some((site, piece?))).collect()
}

fn meadow_at(site: Site) -> Rgb {
    let is_mown = (site.cell().0 + site.cell().1).is_multiple_of(2);
    MEADOW.mix(LEAVES[0], if is_mown { 0.05 } else { 0.0 })
}

struct Plot {
    area: Rect,
    tiles: Rect,
    /// Rows to a tile, which is twice as many columns wide.
    rows: u16,
}

impl Plot {
    fn new(area: Rect) -> Self {
        let size = |rows: u16| (2 * rows * u16::from(COLUMNS), rows * u16::from(ROWS));
        let fits = |&rows: &u16| size(rows).0 + 2 <= area.width && size(rows).1 + 2 <= area.height;
        let rows = [6, 4, 3, 2].into_iter().find(fits).unwrap_or(1);
        Self { area, tiles: area.middle(size(rows).0, size(rows).1), rows }
    }

    fn tile(&self, site: Site) -> Rect {
        let (column, row) = (u16::from(site.cell().0), u16::from(site.cell().1));
        self.tiles.part(2 * self.rows * column, self.rows * row, 2 * self.rows, self.rows)
    }

    fn corner(&self, rect: Rect) -> (i32, i32) {
        (i32::from(rect.x - self.area.x), 2 * i32::from(rect.y - self.area.y))
    }

    fn fence(&self) -> Rect {
        self.area.middle(self.tiles.width + 2, self.tiles.height + 2)
    }

    /// A chequered meadow, with the wild wood beyond its fence.
    fn backdrop(&self) -> Pixels {
        let mut pixels = Pixels::new(self.area, Grain::Halves, WILDWOOD);
        let fir = sprite("forest-wars", "tree-1-6");
        let (columns, rows) = (pixels.width / 6, pixels.height / 4);
        for (column, row) in (0..rows).flat_map(|y| (0..=columns).map(move |x| (x, y))) {
            let chance = scatter((row * 131 + column) as u32);
            let (x, y) = (6 * column + (chance % 4) as i32 - 2, 4 * row + (chance / 4 % 2) as i32);
            let gloom = 0.72 + 0.06 * (chance / 8 % 4) as f32;
            for (across, down, colour) in fir.pixels() {
                pixels.shade(x + across, y + down, colour.mix(WILDWOOD, gloom));
            }
        }
        let side = 2 * i32::from(self.rows);
        for site in Site::all() {
            let (x, y) = self.corner(self.tile(site));
            pixels.shade_box(x, y, side, side, meadow_at(site));
        }
        pixels
    }

    /// Winter grass on some of the sites where nothing stands.
    fn draw_tufts(&self, painter: &mut Painter, pixels: &Pixels) {
        for site in Site::all() {
            let chance = scatter(site.index() as u32) as usize % 28;
            let (x, y) = self.corner(self.tile(site));
            let ground = pixels.colour_at(x, y);
            let is_bare = ground == meadow_at(site);
            if let Some(tuft) = [",,", "\" ", " '", ". "].get(chance).filter(|_| is_bare) {
                let pen = Ink::Exact(ground.mix(LEAVES[0], 0.2)).on(ground);
                painter.centred(self.tile(site), tuft, pen);
            }
        }
    }
}

pub fn draw(
    view: &View,
    falling: [&[Site]; 2],
    is_leaping: bool,
    painter: &mut Painter,
    area: Rect,
) {
    let plot = Plot::new(area);
    let has_sprites = plot.rows > 1 && !painter.look.ascii && !painter.look.is_monochrome();
    let side = 2 * i32::from(plot.rows);
    let size = if side % 6 == 0 { 6 } else { 4 };
    let (mut pixels, mut labels) = (plot.backdrop(), Vec::new());
    let mut grove = Pixels::new(area, Grain::Quadrants, MEADOW);
    for (site, piece) in pieces(view, falling, is_leaping) {
        let (x, y) = plot.corner(plot.tile(site));
        let ground = piece.ground(pixels.colour_at(x, y));
        pixels.shade_box(x, y, side, side, ground);
        match piece.sprite_name().filter(|_| has_sprites) {
            // Four square pixels are too few for the shape of a tree.
            Some(name) if side == 4 && matches!(piece, Piece::Tree(_)) => {
                grove.stamp(sprite("forest-wars", &format!("{name}-narrow")), 2 * x, y, 1);
            }
            Some(name) => {
                let dye = |own| if own == Rgb::WHITE { piece.glyphs(false).1 } else { own };
                let picture = sprite("forest-wars", &format!("{name}-{size}"));
                pixels.stamp_with(picture, x, y, side / size, dye);
            }
            None => labels.push((plot.tile(site), piece, ground)),
        }
    }
    painter.pixels(area, &pixels);
    if backdrop::shows(painter) {
        plot.draw_tufts(painter, &pixels);
    }
    painter.figures(area, &grove);
    for (tile, piece, ground) in labels {
        let (glyphs, colour) = piece.glyphs(painter.look.ascii);
        let pen = Ink::Exact(colour).on(ground).bold();
        match piece {
            Piece::Planter(_) => {
                painter.fill(tile, colour);
                painter.centred(tile.middle(2, 1), glyphs, Ink::Exact(MEADOW).on(colour).bold());
                painter.highlight(tile, colour);
            }
            Piece::Tree(_) => {
                let trees = glyphs.repeat(plot.rows.into());
                (0..plot.rows).for_each(|row| painter.centred(tile.row(row), &trees, pen));
            }
            Piece::Stump | Piece::Landing(_) => painter.centred(tile.middle(2, 1), glyphs, pen),
        }
    }
    draw_fence(painter, plot.fence());
    painter.spot(plot.tiles, PANE, 0);
}

fn draw_fence(painter: &mut Painter, area: Rect) {
    let pen = Ink::Exact(FENCE).on(WILDWOOD);
    let rail = "═╪".repeat(usize::from(area.width.saturating_sub(2) / 2));
    for row in 0..area.height {
        painter.text(area.part(0, row, 1, 1), "╫", pen);
        painter.text(area.row(row).cut_right(1).1, "╫", pen);
    }
    painter.text(area, &format!("╔{rail}╗"), pen);
    painter.text(area.cut_bottom(1).1, &format!("╚{rail}╝"), pen);
}
