//! One turn: the player moves, then each guard. The game and the solver both play by this.

use serde::{Deserialize, Serialize};

use super::Move;
use super::level::{Ground, Level};
use crate::games::Status;
use crate::games::grid::{Cell, Direction};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Duty {
    /// Walks ahead, and at an obstacle turns right, or else left, or else back.
    Patrol,
    /// Stands, and makes a quarter turn clockwise every other turn.
    Sentry {
        turns_next: bool,
    },
    /// Sees the player there.
    Chase(Cell),
    /// Walks to where the player was last seen.
    Search(Cell),
    /// Turns on the spot this many more times.
    LookAround(u8),
    Return,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Guard {
    pub cell: Cell,
    pub facing: Direction,
    pub duty: Duty,
}

/// Where the player is, and a bit for each key held.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Player {
    pub cell: Cell,
    pub keys: u8,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) struct Position {
    pub player: Player,
    pub guards: Vec<Guard>,
}

/// A level, and how sharp its guards are.
#[derive(Clone, Copy)]
pub(super) struct Watch<'a> {
    pub level: &'a Level,
    pub sight: u8,
    pub sprint: u8,
}

impl Player {
    pub fn holds(self, key: u8) -> bool {
        self.keys & 1 << key != 0
    }
}

impl Watch<'_> {
    pub fn opening(self) -> Position {
        let guards = (0..self.level.posts.len()).map(|index| self.at_post(index)).collect();
        Position { player: Player { cell: self.level.start, keys: 0 }, guards }
    }

    fn at_post(self, index: usize) -> Guard {
        let post = self.level.posts[index];
        let duty = if post.is_sentry { Duty::Sentry { turns_next: false } } else { Duty::Patrol };
        Guard { cell: post.cell, facing: post.facing, duty }
    }

    pub fn sees(self, guard: &Guard, cell: Cell) -> bool {
        self.level.is_in_sight(guard.cell, guard.facing, self.sight, cell)
    }

    pub fn is_out(self, player: Player) -> bool {
        self.level.ground[player.cell] == Ground::Exit
    }

    pub fn status(self, Position { player, guards }: &Position) -> Status {
        if self.is_out(*player) {
            Status::Won
        } else if guards.iter().any(|guard| guard.cell == player.cell) {
            Status::Lost
        } else {
            Status::Playing
        }
    }

    /// The player after a move, or why it cannot be made.
    pub fn walk(
        self,
        from: Player,
        action: Move,
        guards: &[Guard],
    ) -> Result<Player, &'static str> {
        let Move::Step(direction) = action else { return Ok(from) };
        let cell = from.cell.step(direction);
        match self.level.ground.get(cell) {
            None | Some(Ground::Wall) => Err("A wall is in the way."),
            _ if guards.iter().any(|guard| guard.cell == cell) => Err("A guard is in the way."),
            Some(&Ground::Door(key)) if !from.holds(key) => Err("Locked. Find its key."),
            Some(Ground::Key(key)) => Ok(Player { cell, keys: from.keys | 1 << key }),
            Some(_) => Ok(Player { cell, ..from }),
        }
    }

    /// The position after a whole turn, and whether anyone saw the player during it.
    pub fn turn(self, from: &Position, action: Move) -> Result<(Position, bool), &'static str> {
        let player = self.walk(from.player, action, &from.guards)?;
        let mut guards = from.guards.clone();
        let was_seen = !self.is_out(player) && self.move_guards(&mut guards, Some(player.cell));
        Ok((Position { player, guards }, was_seen))
    }

    /// Each guard looks, moves and looks again. Returns whether any saw the player.
    pub fn move_guards(self, guards: &mut [Guard], player: Option<Cell>) -> bool {
        let mut was_seen = false;
        for index in 0..guards.len() {
            let mut guard = guards[index];
            let is_free = |cell| {
                let is_taken = |(other, by): (usize, &Guard)| other != index && by.cell == cell;
                self.level.is_clear(cell) && !guards.iter().enumerate().any(is_taken)
            };
            was_seen |= self.look(&mut guard, player);
            self.act(&mut guard, self.at_post(index), &is_free);
            was_seen |= self.look(&mut guard, player);
            guards[index] = guard;
        }
        was_seen
    }

    fn look(self, guard: &mut Guard, player: Option<Cell>) -> bool {
        let seen = player.filter(|&cell| cell == guard.cell || self.sees(guard, cell));
        guard.duty = match (seen, guard.duty) {
            (Some(cell), _) => Duty::Chase(cell),
            (None, Duty::Chase(last_seen)) => Duty::Search(last_seen),
            (None, duty) => duty,
        };
        seen.is_some()
    }

    fn act(self, guard: &mut Guard, at_post: Guard, is_free: &dyn Fn(Cell) -> bool) {
        let advance = |guard: &mut Guard, way: Option<Direction>| {
            let way = way.filter(|&way| is_free(guard.cell.step(way)));
            if let Some(way) = way {
                (guard.cell, guard.facing) = (guard.cell.step(way), way);
            }
            way.is_some()
        };
        let approach = |guard: &mut Guard, goal| {
            advance(guard, self.level.way(guard.cell, guard.facing, goal))
        };
        let right = guard.facing.clockwise();
        match guard.duty {
            Duty::Patrol => {
                let ways = [guard.facing, right, right.opposite(), guard.facing.opposite()];
                advance(guard, ways.into_iter().find(|&way| is_free(guard.cell.step(way))));
            }
            Duty::Sentry { turns_next } => {
                guard.facing = if turns_next { right } else { guard.facing };
                guard.duty = Duty::Sentry { turns_next: !turns_next };
            }
            Duty::Chase(goal) => {
                for _ in 0..self.sprint {
                    approach(guard, goal);
                }
            }
            Duty::Search(goal) => {
                if !approach(guard, goal) {
                    (guard.facing, guard.duty) = (right, Duty::LookAround(2));
                }
            }
            Duty::LookAround(0) => guard.duty = Duty::Return,
            Duty::LookAround(more) => {
                (guard.facing, guard.duty) = (right, Duty::LookAround(more - 1));
            }
            Duty::Return if guard.cell == at_post.cell => *guard = at_post,
            Duty::Return => {
                // Two guards who block each other's way back would otherwise stand for ever.
                if !approach(guard, at_post.cell) {
                    guard.duty = at_post.duty;
                }
            }
        }
    }
}
