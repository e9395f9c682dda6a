//! What the network is told of a position. Each number is scaled to be about 64 in size.

use super::super::bitboard::{Bitboard, Spot};
use super::super::chambers::Rooms;
use super::super::position::{Position, Side};
use super::super::territory::Territory;

pub const FEATURES: usize = 48;
pub type Features = [i16; FEATURES];

/// How many pairs of beats of the wave are remembered. Beyond them, all is simply far.
const RINGS: usize = 12;

/// While the border is longer than this, chambers are still changing and not worth their cost.
const LONG_BORDER: i32 = 12;

/// How the forest is shared out.
pub struct Survey {
    pub territory: Territory,
    /// The steps that the mover's territory holds, then the rival's.
    pub steps: [i32; 2],
    /// Each one's sites that are next to the other's territory, and how many they are.
    lines: [Bitboard; 2],
    borders: [i32; 2],
    /// What neither player reaches within 2, 4, 6… steps.
    beyond: [Bitboard; RINGS],
    rings: usize,
}

impl Survey {
    pub fn of(position: &Position, rooms: &mut Rooms) -> Self {
        let (mut beyond, mut rings) = ([Bitboard::EMPTY; RINGS], 0);
        let territory = Territory::watching(position, |unreached| {
            beyond[rings.min(RINGS - 1)] = unreached;
            rings += 1;
        });
        let Territory { mover, rival, .. } = territory;
        let lines = [mover & rival.neighbours(), rival & mover.neighbours()];
        let borders = [lines[0].count(), lines[1].count()];
        let mut steps_in = |head, ground| match borders[0] + borders[1] > LONG_BORDER {
            true => roughly_fillable(ground),
            false => rooms.fillable(head, ground),
        };
        let steps = [steps_in(position.mover.head, mover), steps_in(position.rival.head, rival)];
        Self { territory, steps, lines, borders, beyond, rings }
    }

    pub fn lead(&self) -> i32 {
        self.steps[0] - self.steps[1]
    }

    pub fn features(&self, position: &Position, with_powers: bool) -> Features {
        let Position { mover, rival, free, .. } = position;
        let own = Ground::measure(self, 0, mover.head, self.territory.mover, *free);
        let other = Ground::measure(self, 1, rival.head, self.territory.rival, *free);
        let line = own.line | other.line;
        let (lead, border) = (self.lead(), own.border + other.border);
        // A lead is surer the shorter the border.
        let sure = |lead: i32| lead * 20 / (10 + border);
        let rings = &self.beyond[..self.rings.min(RINGS)];
        let nearest = rings.iter().take_while(|&&far| (line - far).is_empty()).count();
        let later = rings[nearest..].iter().take_while(|&&far| !(line & far).is_empty()).count();
        let (from, to) = (mover.head.cell(), rival.head.cell());
        let sideways = self.territory.mover.left() | self.territory.mover.right();
        let ground = [
            own.sites - other.sites,
            (own.sites + other.sites - 250) / 2,
            (own.loops - other.loops),
            (own.sites + other.sites - own.loops - other.loops - 70) * 2,
            lead,
            lead.clamp(-4, 4) * 12,
            lead.clamp(-20, 20) * 3,
            (own.sites - self.steps[0]).min(50) * 4,
            (other.sites - self.steps[1]).min(50) * 4,
            (own.border - other.border) * 32,
            (border - 16) * 4,
            400 / (2 + border) - 40,
            sure(lead),
            sure(own.loops - other.loops),
            sure(own.sites - other.sites),
            if mover.head.colour() == rival.head.colour() { 32 } else { -32 },
            nearest as i32 * 24 - 32,
            later as i32 * 16 - 48,
            (self.rings.min(24) as i32 - 10) * 12,
            (from.0 - to.0).abs() * 8 - 32,
            (from.1 - to.1).abs() * 16 - 32,
            ((sideways & other.line).count() * 2 - other.border) * 8,
            (line - line_inside(line, *free)).count() * 24 - 96,
            (own.second_line - other.second_line) * 24,
        ];
        let mut features = [0; FEATURES];
        let mut fill = |at: usize, numbers: &[i32]| {
            features[at..].iter_mut().zip(numbers).for_each(|(slot, &n)| *slot = n as i16);
        };
        fill(0, &ground);
        fill(24, &own.near_head);
        fill(31, &other.near_head);
        if with_powers {
            let (own, other) = (self.territory.mover, self.territory.rival);
            let (hurdles, unclaimed) = (position.hurdles(), *free - own - other);
            fill(38, &powers(mover, leap_landings(own, hurdles) & (other | unclaimed)));
            fill(42, &powers(rival, leap_landings(other, hurdles) & (own | unclaimed)));
            fill(46, &[i32::from(self.territory.is_divided) * 64, unclaimed.count()]);
        }
        features
    }
}

/// The sites with two neighbours or more. A tenth of the cost of working out chambers.
fn roughly_fillable(ground: Bitboard) -> i32 {
    let (a, b, c, d) = (ground.up(), ground.down(), ground.left(), ground.right());
    (ground & ((a & b) | (c & d) | ((a | b) & (c | d)))).count()
}

/// One player's share.
struct Ground {
    sites: i32,
    /// Edges beyond those of a tree: the more, the easier a territory is to use.
    loops: i32,
    /// The sites next to the other's territory, how many they are, and how many lie behind them.
    line: Bitboard,
    border: i32,
    second_line: i32,
    near_head: [i32; 7],
}

impl Ground {
    fn measure(survey: &Survey, whose: usize, head: Spot, own: Bitboard, free: Bitboard) -> Self {
        let (sites, line, border) = (own.count(), survey.lines[whose], survey.borders[whose]);
        let exits = Bitboard::of(head).neighbours() & free;
        let within = |ring: usize| (own - survey.beyond[ring]).count();
        let (column, row) = head.cell();
        let near_head = [
            exits.count() * 48 - 96,
            (exits - own).count() * 64,
            within(0) * 12 - 64,
            within(2) * 3 - 96,
            within(5) * 3 / 2 - 128,
            (column - 14).abs() * 12 - 48,
            (2 * row - 13).abs() * 10 - 48,
        ];
        let second_line = ((own - line) & line.neighbours()).count();
        Self { sites, loops: own.edges() - sites, line, border, second_line, near_head }
    }
}

/// The sites of a border that have free sites all round. The rest are its ends.
fn line_inside(line: Bitboard, free: Bitboard) -> Bitboard {
    line & free.up() & free.down() & free.left() & free.right()
}

fn leap_landings(from: Bitboard, hurdles: Bitboard) -> Bitboard {
    let vertical = (from.up() & hurdles).up() | (from.down() & hurdles).down();
    vertical | (from.left() & hurdles).left() | (from.right() & hurdles).right()
}

/// More uses than a usual game gives are told as that many.
fn powers(side: &Side, landings: Bitboard) -> [i32; 4] {
    let raids = if side.leaps > 0 { landings.count().min(16) } else { 0 };
    let [waits, axes, leaps] =
        [side.waits.min(5), side.axes.min(3), side.leaps.min(2)].map(i32::from);
    [waits * 16, axes * 32, leaps * 64, raids * 8]
}
