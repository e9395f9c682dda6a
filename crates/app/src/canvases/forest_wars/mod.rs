//! A fenced plot of firs and oaks, a card for each player, and the two stacks beneath.

mod panels;
mod plot;

use vindication_core::Cue;
use vindication_core::games::forest_wars::{COLUMNS, ForestWars, Move, Player, Site, View};
use vindication_core::games::grid::{Cell, Direction};

use super::Canvas;
use super::board::{arrows, direction_of, ways_towards};
use crate::context::Context;
use crate::input::{Action, Control, Intent, Pointer};
use crate::ui::{Cut, Ink, Millis, Painter, Rect};

/// One player's keys.
struct Keys {
    /// Up, left, down and right, as they are spoken: WASD.
    steps: [Action; 4],
    /// Axe, wait and leap.
    powers: [Action; 3],
}

const WAYS: [Direction; 4] = [Direction::Up, Direction::Left, Direction::Down, Direction::Right];
const KEYS: [Keys; 2] = [
    Keys {
        steps: [
            Action::new("forest-wars.1.up", "w"),
            Action::new("forest-wars.1.left", "a"),
            Action::new("forest-wars.1.down", "s"),
            Action::new("forest-wars.1.right", "d"),
        ],
        powers: [
            Action::new("forest-wars.1.axe", "q"),
            Action::new("forest-wars.1.wait", "e"),
            Action::new("forest-wars.1.leap", "f"),
        ],
    },
    Keys {
        steps: [
            Action::new("forest-wars.2.up", "i"),
            Action::new("forest-wars.2.left", "j"),
            Action::new("forest-wars.2.down", "k"),
            Action::new("forest-wars.2.right", "l"),
        ],
        powers: [
            Action::new("forest-wars.2.axe", "u"),
            Action::new("forest-wars.2.wait", "o"),
            Action::new("forest-wars.2.leap", "h"),
        ],
    },
];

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
    closed_in: Option<(Player, u8)>,
}

impl Canvas for ForestWarsCanvas {
    type Game = ForestWars;

    const CONTROLS: &'static [Control] = &[
        Control::new(&KEYS[0].steps, "player 1 steps").in_help_only(),
        Control::new(&KEYS[0].powers, "player 1's axe, wait, leap").in_help_only(),
        Control::new(&KEYS[1].steps, "player 2 steps").in_help_only(),
        Control::new(&KEYS[1].powers, "player 2's axe, wait, leap").in_help_only(),
        arrows("step"),
    ];
    const PREVIEW_STEPS: u32 = 70;

    fn react(&mut self, view: &View, intent: &Intent, _: &Context) -> Option<Move> {
        let Keys { steps, powers: [axe, wait, leap] } = self.keys_of(view, view.turn)?;
        // A canvas that is fresh from a load has observed nothing yet.
        self.seen = Player::BOTH.map(|player| view.stack.trees(player).collect());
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
        Some(self.going(way))
    }

    fn observe(&mut self, view: &View, cues: &[Cue], now: Millis) {
        self.is_leaping = false;
        for player in Player::BOTH {
            let trees: Vec<Site> = view.stack.trees(player).collect();
            let popped = self.seen[player].get(trees.len()..).unwrap_or_default();
            if !popped.is_empty() {
                let newest_first = popped.iter().rev().copied().collect();
                self.fellings[player] = Felling { newest_first, since: Some(now) };
            }
            self.seen[player] = trees;
        }
        self.closed_in = match cues.contains(&Cue::LifeLost) {
            true => Some((view.turn, 2)),
            false => self.closed_in.and_then(|(who, turns)| Some((who, turns.checked_sub(1)?))),
        };
    }

    fn verdict(view: &View) -> Option<String> {
        let winner = view.winner.filter(|_| view.computer.is_none())?;
        Some(format!("{} wins", local_name(view, winner)))
    }

    fn draw(&self, view: &View, painter: &mut Painter, area: Rect) {
        self.draw_match(view, view.winner.is_some(), painter, area);
    }

    fn preview(&self, view: &View, painter: &mut Painter, area: Rect) {
        plot::draw(view, [&[], &[]], false, painter, area);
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

impl ForestWarsCanvas {
    pub fn between(names: [String; 2]) -> Self {
        Self { names: Some(names), ..Self::default() }
    }

    /// A match on a server can be over with nobody closed in.
    pub fn draw_match(&self, view: &View, is_over: bool, painter: &mut Painter, area: Rect) {
        let (field, cards) = area.cut_right((area.width / 5).clamp(20, 32));
        let (field, below) = field.cut_bottom(5);
        let (news, strip) = below.cut_top(1);
        let standing = Player::BOTH.map(|player| self.fellings[player].still_standing(painter));
        plot::draw(view, standing, self.is_leaping, painter, field);
        match self.closed_in {
            _ if is_over && view.winner.is_none() => {}
            Some(_) if !self.is_leaping => {
                let words = format!(" × {} ", self.news(view));
                painter.centred(news, &words, Ink::Back.on(Ink::Bad).bold());
            }
            _ => painter.centred(news, &self.news(view), panels::ink_of(view.turn).bold()),
        }
        panels::draw_stacks(view, standing.map(<[Site]>::len), painter, strip);
        let (first, second) = cards.cut_top(cards.height / 2);
        for (player, area) in Player::BOTH.into_iter().zip([first, second]) {
            let (name, keys) = (self.name_of(view, player), self.keys_of(view, player));
            let is_to_move = view.turn == player && !is_over;
            panels::Card { player, name, keys, is_to_move }.draw(view, painter, area);
        }
    }

    /// `None` for a player who is not at this keyboard.
    fn keys_of(&self, view: &View, player: Player) -> Option<&'static Keys> {
        match self.names {
            Some(_) => (view.seat == Some(player)).then_some(&KEYS[0]),
            None => (view.computer.is_none() || player == Player::One).then_some(&KEYS[player]),
        }
    }

    fn name_of<'a>(&'a self, view: &View<'a>, player: Player) -> &'a str {
        self.names.as_ref().map_or(local_name(view, player), |names| &names[player])
    }

    fn going(&self, way: Direction) -> Move {
        if self.is_leaping { Move::Leap(way) } else { Move::Step(way) }
    }

    /// A leap that cannot be made is sent all the same, so that the rules say why.
    fn toggle_leap(&mut self, view: &View) -> Option<Move> {
        let mut leaps = WAYS.into_iter().map(Move::Leap);
        match leaps.find(|&leap| view.landing(leap).is_some()) {
            Some(_) if view.planters[view.turn].uses.leaps > 0 => {
                self.is_leaping = !self.is_leaping;
                None
            }
            leap => leap.or(Some(Move::Leap(Direction::Up))),
        }
    }

    fn way_towards(&self, view: &View, pointer: &Pointer) -> Option<Direction> {
        let columns = (pointer.width / u16::from(COLUMNS)).max(2);
        let target = Cell((pointer.x / columns) as u8, (pointer.y / (columns / 2)) as u8);
        let ways = || ways_towards(view.planters[view.turn].site.cell(), target);
        ways().find(|&way| view.landing(self.going(way)).is_some()).or(ways().next())
    }

    fn news(&self, view: &View) -> String {
        let (mover, other) = (self.name_of(view, view.turn), self.name_of(view, view.turn.other()));
        let prompt = match (is_computers_turn(view), view.computer) {
            (true, _) => "Thinking…".into(),
            (false, Some(_)) => "Your move.".into(),
            (false, None) if view.seat == Some(view.turn) => "Your move.".into(),
            (false, None) => format!("{mover} to move."),
        };
        match (view.winner, self.closed_in, view.last_move) {
            (Some(winner), ..) => format!("{}: closed in.", self.name_of(view, winner.other())),
            _ if self.is_leaping => "Leap which way? The same key cancels.".into(),
            (_, Some((who, _)), _) => format!("{} lost a life. {prompt}", self.name_of(view, who)),
            (.., Some(Move::Axe)) => format!("{other} felled trees. {prompt}"),
            (.., Some(Move::Wait)) => format!("{other} waited. {prompt}"),
            (.., Some(Move::Leap(_))) => format!("{other} leapt. {prompt}"),
            _ => prompt,
        }
    }
}

fn is_computers_turn(view: &View) -> bool {
    view.computer.is_some() && view.turn == Player::Two
}

fn local_name<'a>(view: &View<'a>, player: Player) -> &'a str {
    match view.computer {
        Some(_) => ["You", view.name.unwrap_or("The computer")][player],
        None => ["Player 1", "Player 2"][player],
    }
}
