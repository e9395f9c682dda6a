//! Moves that are made for a player: filling, running, and the engine's advice.

use vindication_core::bots::{Forester, Shares};
use vindication_core::games::forest_wars::{ForestWars, Move, Site, View};
use vindication_core::games::grid::Direction;
use vindication_core::games::{Round, Seat};

use crate::canvases::spoken::WAYS;
use crate::context::Context;
use crate::host::{Answer, Ticket};

/// A run through open ground stops when the rival is this near.
const NEAR: u8 = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Task {
    Fill,
    /// Which sides were open before the last step, once one has been taken.
    Run(Option<[bool; 2]>),
    Advise,
}

/// One player's.
#[derive(Default)]
pub struct Pilot {
    pub task: Option<Task>,
    pub advice: Option<Move>,
    /// It keeps its plan from step to step, and is away while it thinks.
    engine: Option<Box<Forester>>,
    thinking: Option<Ticket<(Box<Forester>, Option<Move>)>>,
    found: Option<Move>,
}

impl Pilot {
    pub fn set(&mut self, task: Option<Task>) {
        (self.task, self.thinking, self.found) = (task, None, None);
    }

    /// The forest has changed, so what was being worked out no longer applies.
    pub fn forget(&mut self) {
        self.set(self.task.filter(|&task| task != Task::Advise));
        self.advice = None;
    }

    pub fn receive(&mut self, answer: &mut Answer) {
        if let Some((engine, found)) = answer.take(&mut self.thinking) {
            (self.engine, self.found) = (Some(engine), found);
            self.task = self.task.filter(|_| found.is_some());
        }
    }

    /// Called on this player's turn.
    pub fn next(&mut self, view: &View, round: &Round, context: &mut Context) -> Option<Move> {
        match self.task? {
            Task::Run(sides) => {
                let step = run(view, sides);
                self.task = step.map(|way| Task::Run(Some(open_sides(view, way))));
                return step.map(Move::Step);
            }
            Task::Fill if !Shares::of(view).is_divided() => self.set(None),
            Task::Fill if self.found.is_some() => return self.found.take(),
            Task::Advise if self.found.is_some() => {
                (self.advice, self.task) = (self.found.take(), None)
            }
            task if self.thinking.is_none() => {
                let mut engine = self.engine.take().unwrap_or_else(|| Forester::adviser().into());
                let round = round.clone();
                self.thinking = Some(context.compute(move || {
                    let found = round.view::<ForestWars>().and_then(|view| match task {
                        Task::Fill => engine.fill(&view),
                        _ => engine.choose(&view),
                    });
                    (engine, found)
                }));
            }
            _ => {}
        }
        None
    }
}

fn open_sides(view: &View, heading: Direction) -> [bool; 2] {
    [1, 3].map(|turns| {
        let side = Direction::ALL[(heading as usize + turns) % 4];
        view.landing(Move::Step(side)).is_some()
    })
}

/// Follows a passage round its bends, and otherwise keeps straight on until there is a choice to
/// make: the way is blocked, a side opens, or the rival is near.
fn run(view: &View, sides_before: Option<[bool; 2]>) -> Option<Direction> {
    let is_open = |&way: &Direction| view.landing(Move::Step(way)).is_some();
    if let [only] = Direction::ALL.into_iter().filter(is_open).collect::<Vec<_>>()[..] {
        return Some(only);
    }
    let [own, other] = [view.turn, view.turn.other()].map(|seat| view.planters[seat].site);
    let behind = view.stack.trees(view.turn).next_back()?;
    let ahead = Direction::ALL.into_iter().find(|&way| behind.step(way) == Some(own))?;
    let has_news = sides_before.is_some_and(|before| {
        let has_opened =
            open_sides(view, ahead).into_iter().zip(before).any(|(now, was)| now && !was);
        has_opened || own.cell().reach(other.cell()) <= NEAR
    });
    Some(ahead).filter(|way| is_open(way) && !has_news)
}

/// The powers, as places among axe, wait and leap, that could spare a player whom `action` would
/// leave closed in. None, if it would not, or if it wins the game first.
pub fn rescues(view: &View, action: Move) -> Vec<usize> {
    let (own, other) = (view.planters[view.turn], view.planters[view.turn.other()]);
    let is_fatal = |to: Site| {
        let mut exits = Direction::ALL.into_iter().filter_map(|way| other.site.step(way));
        let wins = other.lives == 1 && exits.all(|exit| exit == to || !view.is_free(exit));
        !view.has_way_out(to) && !wins
    };
    if !view.landing(action).is_some_and(is_fatal) || view.moves_left.is_some() {
        return Vec::new();
    }
    let mut landings = Direction::ALL.into_iter().filter_map(|way| view.landing(Move::Leap(way)));
    let saves = [
        own.uses.axes > 0 && view.stack.height(view.turn) > 0,
        own.uses.waits > 0,
        own.uses.leaps > 0 && landings.any(|to| view.has_way_out(to)),
    ];
    (0..saves.len()).filter(|&nth| saves[nth]).collect()
}

/// A move in a few words, to follow "played".
pub fn describe(action: Move) -> String {
    let way = |way: Direction| WAYS[way as usize];
    match action {
        Move::Step(to) => format!("a step {}", way(to)),
        Move::Leap(to) => format!("a leap {}", way(to)),
        Move::Axe => "the axe".into(),
        _ => "a wait".into(),
    }
}

/// The seats that are played at this keyboard.
pub fn is_at_hand(view: &View, is_online: bool, seat: Seat) -> bool {
    if is_online { view.seat == Some(seat) } else { view.computer.is_none() || seat == Seat::One }
}
