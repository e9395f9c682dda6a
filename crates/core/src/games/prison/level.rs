//! A level's fixed ground: what can be walked on and seen through.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::games::grid::{Cell, Direction, Grid};

pub(super) const MOST_GUARDS: usize = 6;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Ground {
    Wall,
    Floor,
    Exit,
    /// No guard looks or steps into one.
    Hide,
    /// Key 0 or 1, which lies on floor.
    Key(u8),
    /// Lets the holder of that key through, and stays shut to guards.
    Door(u8),
}

/// Where a guard begins, and returns to after a search.
#[derive(Debug, Clone, Copy)]
pub(super) struct Post {
    pub cell: Cell,
    pub facing: Direction,
    pub is_sentry: bool,
}

/// Stored as its rows.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub(super) struct Level {
    pub rows: Vec<String>,
    pub ground: Grid<Ground>,
    pub start: Cell,
    pub posts: Vec<Post>,
    /// For each goal, a guard's distance to it from everywhere, worked out when first needed.
    routes: Grid<OnceLock<Grid<Option<u16>>>>,
}

impl PartialEq for Level {
    fn eq(&self, other: &Self) -> bool {
        self.rows == other.rows
    }
}

impl From<Level> for Vec<String> {
    fn from(level: Level) -> Self {
        level.rows
    }
}

impl TryFrom<Vec<String>> for Level {
    type Error = String;

    fn try_from(rows: Vec<String>) -> Result<Self, String> {
        let signs = Grid::from_rows(&rows)
            .filter(|signs| signs.width() <= 27 && signs.height() <= 17)
            .ok_or("the rows must be of one length, and at most 27 wide and 17 high")?;
        if let Some(cell) = signs.cells().find(|&cell| ground(signs[cell]).is_none()) {
            return Err(format!("`{}` is none of the signs #.@EhaAbB^>v<s", signs[cell]));
        }
        let all = |sign| signs.cells().filter(|&cell| signs[cell] == sign).collect::<Vec<_>>();
        let (&[start], [_, ..]) = (&all('@')[..], &all('E')[..]) else {
            return Err("a level needs one start `@` and an exit `E`".into());
        };
        let posts: Vec<Post> = signs.cells().filter_map(|cell| post(cell, signs[cell])).collect();
        if posts.len() > MOST_GUARDS {
            return Err(format!("a level has at most {MOST_GUARDS} guards"));
        }
        let ground = signs.map(|cell| ground(signs[cell]).unwrap_or(Ground::Wall));
        Ok(Self { rows, ground, start, posts, routes: signs.map(|_| OnceLock::new()) })
    }
}

fn ground(sign: char) -> Option<Ground> {
    Some(match sign {
        '#' => Ground::Wall,
        '.' | '@' | '^' | '>' | 'v' | '<' | 's' => Ground::Floor,
        'E' => Ground::Exit,
        'h' => Ground::Hide,
        'a' | 'b' => Ground::Key(sign as u8 - b'a'),
        'A' | 'B' => Ground::Door(sign as u8 - b'A'),
        _ => return None,
    })
}

fn post(cell: Cell, sign: char) -> Option<Post> {
    let facing = match sign {
        's' => Direction::Up,
        _ => Direction::ALL["^>v<".find(sign)?],
    };
    Some(Post { cell, facing, is_sentry: sign == 's' })
}

impl Level {
    /// Whether guards can walk here and see through.
    pub fn is_clear(&self, cell: Cell) -> bool {
        matches!(self.ground.get(cell), Some(Ground::Floor | Ground::Key(_)))
    }

    /// A guard's first step on a shortest way, straight ahead if that is one.
    pub fn way(&self, from: Cell, facing: Direction, goal: Cell) -> Option<Direction> {
        let steps =
            self.routes[goal].get_or_init(|| self.ground.distances(goal, |at| self.is_clear(at)));
        let nearer = steps[from]?.checked_sub(1);
        let leads_on =
            |way: &Direction| nearer.is_some() && steps.get(from.step(*way)) == Some(&nearer);
        [facing].into_iter().chain(Direction::ALL).find(leads_on)
    }

    /// Whether `cell` is in the cone, which widens by a cell on each side for every two ahead.
    pub fn is_in_sight(&self, eye: Cell, facing: Direction, sight: u8, cell: Cell) -> bool {
        let [dx, dy] = [(cell.0, eye.0), (cell.1, eye.1)].map(|(to, from)| to as i32 - from as i32);
        let (x, y) = facing.offset();
        let ahead = dx * i32::from(x) + dy * i32::from(y);
        let aside = (dx * i32::from(y) - dy * i32::from(x)).abs();
        // Halves round away from the guard's axis, so that both sides of the cone are alike.
        let along =
            |span: i32, part: i32| ((2 * span * part + span.signum() * ahead) / (2 * ahead)) as i8;
        (1..=sight.into()).contains(&ahead)
            && 2 * aside <= ahead
            && (1..=ahead)
                .all(|part| self.is_clear(eye.shifted((along(dx, part), along(dy, part)))))
    }
}
