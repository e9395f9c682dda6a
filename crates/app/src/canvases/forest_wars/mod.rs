//! A fenced plot of firs and oaks, what each player has left, and the two stacks beneath.

mod keys;
mod news;
mod panels;
mod pieces;
mod pilot;
mod plot;
mod spoken;

use keys::{FILL, KEYS, Keys, RUN, SHADE, WAYS};
pub use pilot::describe;
use pilot::{Pilot, Task};
pub use plot::Marks;
use plot::TileSize;
use vindication_core::Cue;
use vindication_core::bots::Shares;
use vindication_core::games::forest_wars::{COLUMNS, ForestWars, Move, ROWS, Site, View};
use vindication_core::games::grid::{Cell, Direction};
use vindication_core::games::{Round, Seat};

use super::Canvas;
use super::board::{direction_of, ways_towards};
use crate::context::Context;
use crate::host::Answer;
use crate::input::{ADVISE, Control, Intent, Pointer};
use crate::ui::{Cut, Millis, Painter, Rect};

/// A key that is held down repeats faster than this, and must not overrule a warning.
const SECOND_THOUGHT: Millis = 250;
const LEAST_CARD: u16 = 20;

/// Trees that the rules have popped, and that the picture is still taking down.
#[derive(Default)]
struct Felling {
    newest_first: Vec<Site>,
    since: Option<Millis>,
}

#[derive(Default)]
pub struct ForestWarsCanvas {
    /// The players of a match on a server, each at a keyboard of their own.
    names: Option<[String; 2]>,
    /// Whether the next direction is that of a leap.
    is_leaping: bool,
    /// Each player's trees when last seen, oldest first.
    seen: [Vec<Site>; 2],
    fellings: [Felling; 2],
    /// Who lost a life, until both players have moved on.
    closed_in: Option<(Seat, u8)>,
    pilots: [Pilot; 2],
    /// A move that would close its player in, and when it was last asked for.
    doubted: Option<(Move, Millis)>,
    /// Why the last key did nothing.
    excuse: Option<&'static str>,
    wants_shading_turned: bool,
}

impl Canvas for ForestWarsCanvas {
    type Game = ForestWars;

    const CONTROLS: &'static [Control] = keys::FOR_TWO;
    const PREVIEW_STEPS: u32 = 70;

    fn controls(&self, view: &View) -> &'static [Control] {
        match (&self.names, view.computer) {
            (Some(_), _) => &keys::FOR_ONE[..keys::FOR_ONE.len() - 1],
            (None, Some(_)) => keys::FOR_ONE,
            (None, None) => keys::FOR_TWO,
        }
    }

    fn gives_advice(view: &View) -> bool {
        view.computer.is_some()
    }

    fn react(&mut self, view: &View, intent: &Intent, context: &Context) -> Option<Move> {
        if intent.is_passive() || self.directs_pilot(view, intent) {
            return None;
        }
        let Keys { steps, powers: [axe, wait, leap] } = self.keys_of(view, view.turn)?;
        // A canvas that is fresh from a load has observed nothing yet.
        self.seen = Seat::BOTH.map(|player| view.stack.trees(player).collect());
        let way = match intent {
            Intent::Act(action) if action == axe => return Some(Move::Axe),
            Intent::Act(action) if action == wait => return Some(Move::Wait),
            Intent::Act(action) if action == leap => return self.toggle_leap(view),
            Intent::Act(action) => {
                let own = steps.iter().position(|step| step == action);
                own.map(|nth| WAYS[nth]).or(direction_of(intent))?
            }
            Intent::Click(pointer) => self.way_towards(view, pointer)?,
            _ => return None,
        };
        self.unless_doubted(view, self.going(way), context.now)
    }

    fn act_alone(&mut self, round: &Round, context: &mut Context) -> Option<Move> {
        if std::mem::take(&mut self.wants_shading_turned) {
            context.change_settings(|settings| settings.hides_territory ^= true);
        }
        let (view, seat) = (round.view::<ForestWars>()?, round.turn()?);
        let action = self.pilots[seat].next(&view, round, context)?;
        self.doubted = None;
        let action = self.unless_doubted(&view, action, context.now);
        if action.is_none() {
            self.pilots[seat].set(None);
        }
        action
    }

    fn receive(&mut self, answer: &mut Answer) {
        self.pilots.iter_mut().for_each(|pilot| pilot.receive(answer));
    }

    fn let_go(&mut self, _: &View) -> Option<Move> {
        self.pilots.iter_mut().for_each(|pilot| pilot.set(None));
        None
    }

    fn observe(&mut self, view: &View, cues: &[Cue], now: Millis) {
        (self.is_leaping, self.doubted, self.excuse) = (false, None, None);
        for player in Seat::BOTH {
            let trees: Vec<Site> = view.stack.trees(player).collect();
            let popped = self.seen[player].get(trees.len()..).unwrap_or_default();
            if !popped.is_empty() {
                let newest_first = popped.iter().rev().copied().collect();
                self.fellings[player] = Felling { newest_first, since: Some(now) };
            }
            self.seen[player] = trees;
            self.pilots[player].forget();
        }
        self.closed_in = self.closed_in.and_then(|(who, turns)| Some((who, turns.checked_sub(1)?)));
        if cues.contains(&Cue::LifeLost) {
            self.closed_in = Some((view.turn, 2));
            self.let_go(view);
        }
    }

    fn verdict(view: &View) -> Option<String> {
        match (view.winner?, view.computer, view.moves_left) {
            (winner, None, _) => Some(format!("{} wins", local_name(view, winner))),
            (winner, _, Some(_)) => Some(["Solved", "Not solved"][winner].into()),
            _ => None,
        }
    }

    fn ends_low(view: &View) -> bool {
        view.planters[view.winner.map_or(Seat::One, Seat::other)].site.cell().1 >= ROWS / 2
    }

    fn draw(&self, view: &View, painter: &mut Painter, area: Rect) {
        self.draw_match(view, view.winner.is_some(), painter, area);
    }

    fn preview(&self, view: &View, painter: &mut Painter, area: Rect) {
        plot::draw(view, &Marks::default(), painter, area);
    }
}

impl Felling {
    fn still_standing(&self, painter: &mut Painter) -> &[Site] {
        let count = self.newest_first.len();
        let lasts = (90 * count as Millis).min(1500);
        let fallen = painter.animate(self.since, lasts).unwrap_or(1.0) * count as f32;
        &self.newest_first[fallen as usize..]
    }
}

/// Only the forest, for a screen that has its own words to put around it.
pub fn draw_forest(view: &View, marks: &Marks, painter: &mut Painter, area: Rect) {
    plot::draw(view, marks, painter, area);
}

impl ForestWarsCanvas {
    pub fn between(names: [String; 2]) -> Self {
        Self { names: Some(names), ..Self::default() }
    }

    /// A match on a server can be over with nobody closed in.
    pub fn draw_match(&self, view: &View, is_over: bool, painter: &mut Painter, area: Rect) {
        if painter.is_plain() {
            return self.tell(view, is_over, painter);
        }
        // The cards give way to a single row wherever that makes the forest larger.
        let size = TileSize::within(area.cut_top(1).1);
        let spare = area.width.saturating_sub(size.fenced().0);
        let has_cards = spare >= LEAST_CARD;
        let (field, cards) = match has_cards {
            true => area.cut_right(spare.min(32)),
            false => (area.cut_top(1).1, area.cut_top(1).0),
        };
        // Without rows of their own, the news and the stacks are written on the fence.
        let margin = u16::from(field.height >= size.fenced().1 + 2);
        let is_shaded = self.names.is_none() && !painter.settings.hides_territory;
        let shares = (is_shaded && view.moves_left.is_none()).then(|| Shares::of(view));
        let is_ours = self.keys_of(view, view.turn).is_some() && !is_over;
        let marks = Marks {
            falling: Seat::BOTH.map(|player| self.fellings[player].still_standing(painter)),
            landings: is_ours.then_some(if self.is_leaping { Move::Leap } else { Move::Step }),
            advised: self.pilots[view.turn].advice,
            shares: shares.as_ref(),
            ..Marks::default()
        };
        let fence = plot::draw(view, &marks, painter, field.inset(0, margin));
        let rows = if margin > 0 { field } else { fence };
        if !is_over || view.winner.is_some() {
            self.draw_news(view, painter, rows.row(0));
        }
        let strip = rows.cut_bottom(1).1.middle(fence.width - 2, 1);
        panels::draw_stacks(view, marks.falling.map(<[Site]>::len), painter, strip);
        let (first, second) = if has_cards {
            cards.cut_top(cards.height / 2)
        } else {
            cards.cut_left(cards.width / 2)
        };
        for (player, area) in Seat::BOTH.into_iter().zip([first, second]) {
            let (name, keys) = (self.name_of(view, player), self.keys_of(view, player));
            let (is_to_move, shares) = (view.turn == player && !is_over, shares.as_ref());
            let card = panels::Card { player, name, keys, is_to_move, shares };
            if has_cards {
                card.draw(view, painter, area)
            } else {
                card.draw_row(view, painter, area)
            }
        }
    }

    /// `None` for a player who is not at this keyboard.
    fn keys_of(&self, view: &View, player: Seat) -> Option<&'static Keys> {
        let is_online = self.names.is_some();
        pilot::is_at_hand(view, is_online, player)
            .then_some(&KEYS[if is_online { Seat::One } else { player }])
    }

    fn name_of<'a>(&'a self, view: &View<'a>, player: Seat) -> &'a str {
        self.names.as_ref().map_or(local_name(view, player), |names| &names[player])
    }

    /// Any key stops a fill or a run, but of two at one keyboard only a player's own does.
    /// Returns whether the key meant nothing else.
    fn directs_pilot(&mut self, view: &View, intent: &Intent) -> bool {
        let seats = [view.turn, view.turn.other()].into_iter();
        let at_hand: Vec<_> = seats.filter_map(|it| Some((it, self.keys_of(view, it)?))).collect();
        let is_theirs = |(_, keys): &&(Seat, &Keys)| {
            keys.steps.iter().chain(&keys.powers).any(|&action| *intent == Intent::Act(action))
        };
        let Some(&(seat, _)) = at_hand.iter().find(is_theirs).or(at_hand.first()) else {
            return true;
        };
        let was_moving = self.pilots[seat].task.is_some_and(|task| task != Task::Advise);
        self.excuse = None;
        let task = match *intent {
            Intent::Act(SHADE) => {
                self.wants_shading_turned = self.names.is_none();
                return true;
            }
            _ if was_moving => None,
            Intent::Act(FILL) if Shares::of(view).is_divided() => Some(Task::Fill),
            Intent::Act(FILL) => {
                self.excuse = Some("Fill is for when you are walled apart.");
                None
            }
            Intent::Act(RUN) => Some(Task::Run(None)),
            Intent::Act(ADVISE) => Some(Task::Advise),
            _ => return false,
        };
        self.is_leaping = false;
        self.pilots[seat].set(task);
        true
    }

    /// A move that closes its player in, while a power could save them, must be asked for twice.
    fn unless_doubted(&mut self, view: &View, action: Move, now: Millis) -> Option<Move> {
        let is_meant =
            self.doubted.is_some_and(|(it, at)| it == action && now >= at + SECOND_THOUGHT);
        let is_safe = is_meant || pilot::rescues(view, action).is_empty();
        self.doubted = (!is_safe).then_some((action, now));
        is_safe.then_some(action)
    }

    fn going(&self, way: Direction) -> Move {
        if self.is_leaping { Move::Leap(way) } else { Move::Step(way) }
    }

    /// A leap that cannot be made is sent all the same, so that the rules say why.
    fn toggle_leap(&mut self, view: &View) -> Option<Move> {
        let mut leaps = WAYS.into_iter().map(Move::Leap);
        match leaps.find(|&leap| view.landing(leap).is_some()) {
            Some(_) if view.planters[view.turn].uses.leaps > 0 => {
                (self.is_leaping, self.doubted) = (!self.is_leaping, None);
                None
            }
            leap => leap.or(Some(Move::Leap(Direction::Up))),
        }
    }

    fn way_towards(&self, view: &View, pointer: &Pointer) -> Option<Direction> {
        let along = |at: u16, whole: u16, tiles: u8| (at * u16::from(tiles) / whole.max(1)) as u8;
        let target =
            Cell(along(pointer.x, pointer.width, COLUMNS), along(pointer.y, pointer.height, ROWS));
        let ways = || ways_towards(view.planters[view.turn].site.cell(), target);
        ways().find(|&way| view.landing(self.going(way)).is_some()).or(ways().next())
    }
}

pub fn local_name<'a>(view: &View<'a>, player: Seat) -> &'a str {
    match view.computer {
        Some(_) if view.moves_left.is_some() => ["You", "Your rival"][player],
        Some(_) => ["You", view.name.unwrap_or("The computer")][player],
        None => ["Player 1", "Player 2"][player],
    }
}
