//! What the engine can tell a person: who is ahead, what to play, and how a game went.

use super::master::judge::CERTAIN;
use super::master::{Master, network};
use super::territory::Territory;
use super::{Forester, Level, Style, budget, move_of, node_of, position_of, spot_of};
use crate::games::Seat;
use crate::games::forest_wars::{Move, Site, View};

/// A whole game is judged in a second or two.
const REVIEW_NODES: u32 = budget(2_000, 30).nodes;

/// Who reaches each site first.
pub struct Shares {
    territory: Territory,
    mover: Seat,
}

impl Shares {
    pub fn of(view: &View) -> Self {
        Self { territory: Territory::of(&position_of(view)), mover: view.turn }
    }

    pub fn owner(&self, site: Site) -> Option<Seat> {
        let holds =
            [self.territory.mover, self.territory.rival].map(|it| it.contains(spot_of(site)));
        let mut seats = [self.mover, self.mover.other()].into_iter().zip(holds);
        seats.find(|&(_, holds)| holds).map(|(seat, _)| seat)
    }

    pub fn count(&self, seat: Seat) -> usize {
        let ground = if seat == self.mover { self.territory.mover } else { self.territory.rival };
        ground.count() as usize
    }

    /// Whether the players can no longer meet on foot.
    pub fn is_divided(&self) -> bool {
        self.territory.is_divided
    }
}

/// The master's opinion of one position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Judgement {
    /// Player 1's chance of winning, in thousandths.
    pub chance: u16,
    /// `None` once the game is over.
    pub best: Option<Move>,
}

impl Forester {
    /// The master, for a person who asks for advice.
    pub fn adviser() -> Self {
        Self::new(Style::Rival(Level::Master), 0)
    }

    /// The next step of the longest walk through the ground of the player to move.
    pub fn fill(&mut self, view: &View) -> Option<Move> {
        let node = node_of(view);
        let master = super::master_in(&mut self.master, super::MASTER);
        let step = master.planned_step(&node, Territory::of(&node.position).mover)?;
        move_of(view, super::Action::Step(step))
    }

    /// A game is best judged from its end backwards, since what is found is remembered.
    pub fn judge(&mut self, view: &View) -> Judgement {
        let master = self.master.get_or_insert_with(|| Master::new(&network::LEARNT, REVIEW_NODES));
        let choice = view.winner.is_none().then(|| master.analyse(&node_of(view))).flatten();
        let Some((action, outlook)) = choice else {
            return Judgement {
                chance: 1000 * u16::from(view.winner == Some(Seat::One)),
                best: None,
            };
        };
        let outlook = outlook * [1, -1][view.turn];
        Judgement { chance: (500 + 500 * outlook / CERTAIN) as u16, best: move_of(view, action) }
    }
}
