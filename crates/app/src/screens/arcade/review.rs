//! A finished game of Forest Wars, judged by the master: a graph, the move that lost it, and
//! any position to play on from.

use vindication_core::Arcade;
use vindication_core::bots::{Forester, Judgement, Shares};
use vindication_core::games::forest_wars::{ForestWars, Move, View};
use vindication_core::games::{Difficulty, GameKind, Presets, Round, Seat};

use super::ArcadeGame;
use crate::canvases::forest_wars::{Marks, describe, draw_forest, local_name};
use crate::context::Context;
use crate::host::{Answer, Ticket};
use crate::input::{Action, BACK, CONFIRM, Control, DOWN, Guide, Intent, LEFT, RIGHT, UP};
use crate::screens::{Nav, Screen};
use crate::ui::{Cut, Grain, Ink, Painter, Pixels, Rect, chrome, text};

const TO_MISTAKE: Action = Action::new("review.losing-move", "Tab");
pub const CONTROLS: &[Control] = &[
    Control::new(&[LEFT, RIGHT], "step"),
    Control::new(&[UP, DOWN], "ten"),
    Control::new(&[TO_MISTAKE], "losing move"),
    Control::new(&[CONFIRM], "play on"),
    Control::BACK,
];
const GRAPH: &str = "graph";
/// The positions of one job, which is short so that it holds up no other.
const BATCH: usize = 24;
/// A move that gives up less than this, in thousandths, is not called a mistake.
const LEAST_MISTAKE: i32 = 40;

/// What is kept of each position: the whole of one is made again when it is wanted.
#[derive(Clone, Copy)]
struct Step {
    mover: Seat,
    played: Option<Move>,
    judgement: Option<Judgement>,
}

struct Review {
    arcade: Box<Arcade>,
    names: [String; 2],
    steps: Vec<Step>,
    at: usize,
    shown: Round,
    /// Until the player moves it, the view goes to the losing move once that is known.
    is_steered: bool,
    judging: Option<Ticket<(Forester, Vec<Judgement>)>>,
}

fn view_of(round: &Round) -> View<'_> {
    round.view::<ForestWars>().expect("only Forest Wars is reviewed")
}

/// Only a match on a server has `names` that its round does not know.
pub fn open(arcade: Box<Arcade>, names: Option<[String; 2]>, context: &mut Context) -> Nav {
    let local = || Seat::BOTH.map(|seat| local_name(&view_of(arcade.round()), seat).into());
    let names = names.unwrap_or_else(local);
    Nav::open(Review::new(arcade, names, context))
}

impl Review {
    fn new(arcade: Box<Arcade>, names: [String; 2], context: &mut Context) -> Self {
        let mut steps: Vec<Step> = Vec::new();
        for round in arcade.positions() {
            let View { turn: mover, last_move, .. } = view_of(&round);
            steps.last_mut().into_iter().for_each(|before| before.played = last_move);
            steps.push(Step { mover, played: None, judgement: None });
        }
        let (at, shown) = (steps.len() - 1, arcade.round().clone());
        let mut review = Self { arcade, names, steps, at, shown, is_steered: false, judging: None };
        review.judge_more(Forester::adviser(), context);
        review
    }

    /// The positions that are not judged yet, which are the first.
    fn unjudged(&self) -> usize {
        self.steps.iter().take_while(|step| step.judgement.is_none()).count()
    }

    fn judge_more(&mut self, mut judge: Forester, context: &mut Context) {
        let (end, arcade) = (self.unjudged(), self.arcade.clone());
        self.judging = Some(context.compute(move || {
            let batch: Vec<Round> =
                arcade.positions().take(end).skip(end.saturating_sub(BATCH)).collect();
            let judgements = batch.iter().rev().map(|round| judge.judge(&view_of(round))).collect();
            (judge, judgements)
        }));
    }

    /// A player's chance at a position, in thousandths.
    fn chance(&self, at: usize, seat: Seat) -> Option<i32> {
        let chance = i32::from(self.steps.get(at)?.judgement?.chance);
        Some([chance, 1000 - chance][seat])
    }

    /// The move that the master prefers, if the one that was played gave up much.
    fn better(&self, at: usize) -> Option<(Move, i32)> {
        let Step { mover, played, judgement } = self.steps[at];
        let loss = self.chance(at, mover)? - self.chance(at + 1, mover)?;
        let best = judgement?.best.filter(|&best| Some(best) != played)?;
        (loss >= LEAST_MISTAKE).then_some((best, loss))
    }

    /// The loser's move that gave up most of what they had held, and never won back.
    fn losing_move(&self) -> Option<usize> {
        let is_loser = |&seat: &Seat| {
            self.arcade.round().status_for(seat) == vindication_core::games::Status::Lost
        };
        let loser = Seat::BOTH.into_iter().find(is_loser)?;
        let (mut later_best, mut worst) = (0, None);
        for at in (0..self.steps.len()).rev() {
            let chance = self.chance(at, loser)?;
            if let Some((_, loss)) = self.better(at).filter(|_| self.steps[at].mover == loser) {
                // A chance that came only with the last move was missed, in a game already lost.
                let held = chance.min(self.chance(at.saturating_sub(2), loser)?);
                let loss = (loss - (chance - held)).max(0);
                worst = worst.max(Some((loss + (held - later_best).clamp(-loss, loss), at)));
            }
            later_best = later_best.max(chance);
        }
        worst.map(|(_, at)| at)
    }

    fn go_to(&mut self, at: usize) {
        self.at = at.min(self.steps.len() - 1);
        self.shown = self.arcade.positions().nth(self.at).expect("there is a step for each");
    }

    /// The player takes the side that is to move, against the game's computer or else hard.
    fn play_on(&self, context: &mut Context) -> Nav {
        let (game, view) = (GameKind::ForestWars, view_of(&self.shown));
        if view.winner.is_some() {
            context.refuse("The game is over here. Step back to play on.");
            return Nav::Stay;
        }
        let mut setup = Presets::built_in().setup(game, Difficulty::Hard).with(&view.as_setup());
        view.level.into_iter().for_each(|level| setup.set("level", level.to_string()));
        let (difficulty, mode) =
            (view.computer.unwrap_or(Difficulty::Hard), &game.entry().modes[0].id);
        match Arcade::new(game, difficulty, mode, setup, context.seed()) {
            Ok(arcade) => Nav::open(ArcadeGame::practising(arcade, None, context)),
            Err(refusal) => Nav::Fail(crate::error::Error::Refused(refusal)),
        }
    }

    fn caption(&self, view: &View, room: u16) -> (String, Ink) {
        let (step, name) = (self.steps[self.at], &self.names[view.turn]);
        let Some(played) = step.played.map(describe) else {
            let words = match (self.judging.is_some(), self.losing_move()) {
                (true, _) => format!(
                    "The master is going through the game: {} moves to go.",
                    self.unjudged()
                ),
                (false, None) => "The end. The master finds no one move that lost it.".into(),
                (false, Some(_)) => "The end.".into(),
            };
            return (words, Ink::Text);
        };
        match self.better(self.at) {
            Some((best, loss)) => {
                let lead = if self.losing_move() == Some(self.at) { "This lost it. " } else { "" };
                let verdict =
                    format!("{played} (??), -{}%. Better: {} (!!).", loss / 10, describe(best));
                let named = Some(format!("{lead}{name}: {verdict}"));
                let named = named.filter(|it| text::width(it) <= room);
                (named.unwrap_or(format!("{lead}Played: {verdict}")), Ink::Bad)
            }
            None => (format!("{name} played {played}."), Ink::Text),
        }
    }

    /// Player 1's chances rise from the middle line, and player 2's hang from it.
    fn draw_graph(&self, painter: &mut Painter, area: Rect) {
        let mut pixels = Pixels::new(area, Grain::Halves, painter.colour(Ink::Raised));
        let (last, middle) = (self.steps.len() - 1, pixels.height / 2);
        let column_of = |at: usize| (at * usize::from(area.width - 1) / last.max(1)) as u16;
        for x in 0..pixels.width {
            let at = x as usize * last / usize::from(area.width - 1);
            let Some(chance) = self.chance(at, Seat::One) else { continue };
            let height = ((chance - 500).abs() * middle + 400) / 500;
            let (top, ink) =
                if chance > 500 { (middle - height, Ink::Good) } else { (middle, Ink::Accent) };
            pixels.plot_box(x, top, 1, height, painter.colour(ink));
        }
        painter.pixels(area, &pixels);
        for row in 0..area.height {
            painter.text(
                area.part(column_of(self.at), row, 1, 1),
                "│",
                Ink::Text.on(Ink::Back).bold(),
            );
        }
        if let Some(at) = self.losing_move() {
            painter.text(area.part(column_of(at), 0, 1, 1), "▼", Ink::Bad.on(Ink::Back).bold());
        }
        painter.spot(area, GRAPH, 0);
    }
}

impl Screen for Review {
    fn guide(&self) -> Guide {
        let about = "The graph is the master's guess at who will win: player 1 above the middle, \
                     player 2 below. It can be clicked. Play on takes the side that is to move.";
        Guide::new("Review", about, CONTROLS)
    }

    fn receive(&mut self, answer: &mut Answer, context: &mut Context) {
        let Some((judge, judgements)) = answer.take(&mut self.judging) else { return };
        let unjudged = self.unjudged();
        for (step, judgement) in self.steps[..unjudged].iter_mut().rev().zip(judgements) {
            step.judgement = Some(judgement);
        }
        if self.unjudged() > 0 {
            self.judge_more(judge, context);
        } else if let Some(at) = self.losing_move().filter(|_| !self.is_steered) {
            self.go_to(at);
        }
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        let to = match *intent {
            Intent::Act(BACK) => return Nav::Close,
            Intent::Act(CONFIRM) => return self.play_on(context),
            Intent::Act(LEFT) => self.at.saturating_sub(1),
            Intent::Act(RIGHT) => self.at + 1,
            Intent::Act(UP) => self.at.saturating_sub(10),
            Intent::Act(DOWN) => self.at + 10,
            Intent::Act(TO_MISTAKE) => self.losing_move().unwrap_or(self.at),
            Intent::Scroll(by) => self.at.saturating_add_signed(by),
            Intent::Click(pointer) if pointer.pane == GRAPH => {
                usize::from(pointer.x) * (self.steps.len() - 1) / usize::from(pointer.width - 1)
            }
            _ => return Nav::Stay,
        };
        self.is_steered = true;
        self.go_to(to);
        Nav::Stay
    }

    fn draw(&self, painter: &mut Painter, area: Rect, context: &Context) {
        let (view, step) = (view_of(&self.shown), self.steps[self.at]);
        let odds = self.chance(self.at, Seat::One).map(|chance| (chance + 5) / 10).map(|percent| {
            let [one, two] = &self.names;
            format!("{one} {percent}% · {two} {}%", 100 - percent)
        });
        let title = format!("Review · move {} of {}", self.at, self.steps.len() - 1);
        let page = chrome::heading(painter, area, &title, &odds.unwrap_or_default());
        let (page, caption) = page.cut_bottom(1);
        let (forest, graph) = page.cut_bottom((page.height / 5).max(5));
        let shares = (!context.settings.hides_territory).then(|| Shares::of(&view));
        let advised = self.better(self.at).map(|(best, _)| best);
        let marks = Marks {
            advised,
            regretted: advised.and(step.played),
            shares: shares.as_ref(),
            ..Marks::default()
        };
        draw_forest(&view, &marks, painter, forest);
        self.draw_graph(painter, graph.inset(1, 0));
        let (words, ink) = self.caption(&view, caption.inset(1, 0).width);
        painter.text(caption.inset(1, 0), &words, ink.bold());
    }
}
