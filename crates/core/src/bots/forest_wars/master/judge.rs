//! What a position is worth to the player to move, over all the lives that are left.
//!
//! A score is about a thousand times the log-odds of winning.

use super::super::chambers::Rooms;
use super::super::position::{Position, Side};
use super::features::Survey;
use super::network::Networks;
use super::node::Node;

/// The score of a game that is over. No estimate comes near it.
pub const WON: i32 = 30_000;
const SUREST: i32 = 20_000;
/// An outlook is the chance of winning less that of losing, out of this.
pub const CERTAIN: i32 = 1 << 14;
/// The score at which the outlook is 0.71.
const SPREAD: i64 = 1740;

// What is carried into a later life.
const LIFE: i32 = 1600;
const WAIT: i32 = 50;
const AXE: i32 = 250;
const LEAP: i32 = 900;
/// Added for each life of a lead, or the search would give lives away for the ground they free.
const LIFE_IN_HAND: i32 = 900;
/// Within this many steps of a lost life, where the players stand begins to tell on the next.
pub const LAST_STEPS: i32 = 24;

pub fn outlook(score: i32) -> i32 {
    let score = i64::from(score);
    (score * i64::from(CERTAIN) / (SPREAD * SPREAD + score * score).isqrt()) as i32
}

fn score_of(outlook: i32) -> i32 {
    let (outlook, certain) = (i64::from(outlook), i64::from(CERTAIN));
    (SPREAD * outlook / (certain * certain - outlook * outlook).max(1).isqrt()) as i32
}

#[derive(Clone, Copy)]
pub struct Verdict {
    pub score: i32,
    /// Whether looking further ahead has nothing to add.
    pub is_settled: bool,
}

pub struct Judge<'a> {
    networks: &'a Networks,
    pub rooms: Rooms,
    /// How many positions it has judged, those after a lost life included.
    pub judged: u64,
}

impl<'a> Judge<'a> {
    pub fn new(networks: &'a Networks, slots: usize) -> Self {
        Self { networks, rooms: Rooms::new(slots), judged: 0 }
    }

    pub fn verdict(&mut self, node: &Node) -> Verdict {
        self.judged += 1;
        let Position { mover, rival, .. } = &node.position;
        if !node.position.has_exit() {
            let score = if mover.lives == 0 { -WON } else { reserves(mover) - reserves(rival) };
            return Verdict { score, is_settled: true };
        }
        let survey = Survey::of(&node.position, &mut self.rooms);
        if mover.lives > 1 || rival.lives > 1 {
            return Verdict { score: self.over_lives(node, &survey), is_settled: false };
        }
        let has_powers = mover.has_powers() || rival.has_powers();
        let score = self.this_life(&node.position, &survey, has_powers);
        Verdict { score, is_settled: survey.territory.is_divided && !has_powers }
    }

    /// How surely the life in hand is won or lost, in percent.
    pub fn certainty(&self, position: &Position, survey: &Survey) -> i32 {
        let Position { mover, rival, .. } = position;
        let with_powers =
            mover.lives + rival.lives == 2 && (mover.has_powers() || rival.has_powers());
        outlook(self.this_life(position, survey, with_powers)).abs() * 100 / CERTAIN
    }

    fn this_life(&self, position: &Position, survey: &Survey, with_powers: bool) -> i32 {
        race(position, survey, with_powers).unwrap_or_else(|| {
            let features = survey.features(position, with_powers);
            self.networks[usize::from(with_powers)].score(&features).clamp(-SUREST, SUREST)
        })
    }

    /// Weighs what follows each player's losing this life by the chance of it. Powers are
    /// counted as kept for later, so one is spent only where it gains more than that.
    fn over_lives(&mut self, node: &Node, survey: &Survey) -> i32 {
        let now = outlook(self.this_life(&node.position, survey, false));
        let likely_loser = usize::from(now > 0);
        let [lost, won] = [0, 1].map(|loser| {
            let mut next = *node;
            next.take_life(loser);
            let Position { mover, rival, .. } = &next.position;
            if mover.lives == 0 || rival.lives == 0 {
                return outlook(if loser == 0 { -SUREST } else { SUREST });
            }
            let far_off = outlook(reserves(mover) - reserves(rival));
            let nearness = LAST_STEPS - survey.steps[loser];
            if loser != likely_loser || nearness <= 0 {
                return far_off;
            }
            far_off + (outlook(self.verdict(&next).score) - far_off) * nearness / LAST_STEPS
        });
        let lives = i32::from(node.position.mover.lives) - i32::from(node.position.rival.lives);
        score_of((won * (CERTAIN + now) + lost * (CERTAIN - now)) / (2 * CERTAIN))
            + LIFE_IN_HAND * lives
    }
}

/// The score of a life in which the players can never meet again, so that the longer walk wins.
pub fn race(position: &Position, survey: &Survey, with_powers: bool) -> Option<i32> {
    let Position { mover, rival, .. } = position;
    if !survey.territory.is_divided || with_powers && mover.leaps + rival.leaps > 0 {
        return None;
    }
    let spare = |side: &Side| i32::from(with_powers) * i32::from(side.waits + 5 * side.axes);
    // In half steps: with equal room the mover runs out first.
    let lead = 2 * (survey.lead() + spare(mover) - spare(rival)) - 1;
    // The steps are upper bounds, so a narrow lead is not quite a win.
    Some(lead.signum() * 1200 + lead.clamp(-16, 16) * 300 + lead * 12)
}

fn reserves(side: &Side) -> i32 {
    let worth = [(LIFE, side.lives), (WAIT, side.waits), (AXE, side.axes), (LEAP, side.leaps)];
    worth.into_iter().map(|(each, count)| each * i32::from(count)).sum()
}
