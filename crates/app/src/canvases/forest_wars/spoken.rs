//! The forest in the plain mode: where both players stand, and how far each way is open.

use vindication_core::bots::Shares;
use vindication_core::games::Seat;
use vindication_core::games::forest_wars::{COLUMNS, Move, Obstacle, ROWS, Site, View};
use vindication_core::games::grid::{Cell, Direction};

use super::ForestWarsCanvas;
use super::keys::{FILL, Keys, RUN};
use crate::canvases::spoken::{WAYS, answer_row, named, offset, row_asked};
use crate::input::{DOWN, Intent, LEFT, RIGHT, UP};
use crate::ui::Painter;

const MOVES: &str = "Type up, down, left or right. Also: leap with a direction, axe, wait, run, fill, \
    around and row 4. Each way is told with how many squares are free along it.";

fn free_along(view: &View, from: Site, way: Direction) -> usize {
    std::iter::successors(from.step(way), |site| site.step(way))
        .take_while(|&site| view.is_free(site))
        .count()
}

fn ways_out(view: &View, player: Seat) -> String {
    let free = Direction::ALL
        .map(|way| (WAYS[way as usize], free_along(view, view.planters[player].site, way)));
    let open: Vec<_> =
        free.iter().filter(|it| it.1 > 0).map(|(way, far)| format!("{way} {far}")).collect();
    if open.is_empty() { "no way open".into() } else { open.join(", ") }
}

impl ForestWarsCanvas {
    pub(super) fn tell(&self, view: &View, is_over: bool, painter: &mut Painter) {
        painter.state(&format!("{COLUMNS} columns, {ROWS} rows."));
        for player in Seat::BOTH {
            let (name, it) = (self.name_of(view, player), view.planters[player]);
            let uses = format!(
                "lives {}, axes {}, waits {}, leaps {}",
                it.lives, it.uses.axes, it.uses.waits, it.uses.leaps
            );
            painter.state(&format!("{name}: {uses}."));
            painter.answer(
                "around",
                &format!("{name}: at {}; {}.", named(it.site.cell()), ways_out(view, player)),
            );
        }
        let [own, other] = [view.turn, view.turn.other()].map(|it| view.planters[it].site.cell());
        let keys = self.keys_of(view, view.turn).filter(|_| !is_over);
        let is_piloted = self.pilots.iter().any(|it| it.task.is_some());
        let ply = Seat::BOTH.map(|it| (view.stack.height(it), view.planters[it].uses.waits));
        if let Some(warning) = self.warning(view, painter) {
            painter.state(&warning);
        } else if (keys.is_some() || view.seat.is_none()) && !is_piloted {
            let (rival, news) = (self.name_of(view, view.turn.other()), self.news(view, painter));
            let stepped = match view.last_move {
                Some(Move::Step(way)) => format!("went {}, and ", WAYS[way as usize]),
                _ => String::new(),
            };
            let place = format!("{rival} {stepped}is {} away.", offset(own, other));
            painter.keyed(
                format!("{ply:?} {news}"),
                &format!("{place} {news} At {}: {}.", named(own), ways_out(view, view.turn)),
            );
        } else if view.winner.is_some() {
            painter.state(&self.news(view, painter));
        }
        if Shares::of(view).is_divided() {
            painter.answer("around", "You are walled apart.");
        }
        if let Some(row) = row_asked(painter).filter(|&row| row < ROWS) {
            let sites = (0..COLUMNS).filter_map(|column| Site::at(Cell(column, row)));
            answer_row(
                row,
                sites.map(|site| self.site_in_words(view, site).into()).collect(),
                painter,
            );
        }
        match keys {
            Some(keys) => offer_moves(keys, painter),
            None if !is_over && view.seat.is_some() => painter.takes_moves("Wait for your turn."),
            None => {}
        }
    }

    fn site_in_words<'a>(&'a self, view: &View<'a>, site: Site) -> &'a str {
        match (
            Seat::BOTH.into_iter().find(|&it| view.planters[it].site == site),
            view.terrain.at(site),
        ) {
            (Some(player), _) => self.name_of(view, player),
            (_, Some(Obstacle::Rock)) => "rock",
            (_, Some(_)) => "stream",
            _ if view.is_free(site) => "free",
            _ => "tree",
        }
    }
}

fn offer_moves(keys: &Keys, painter: &mut Painter) {
    let [axe, wait, leap] = keys.powers;
    painter.takes_moves(MOVES);
    for (word, action) in [("axe", axe), ("wait", wait), ("run", RUN), ("fill", FILL)] {
        painter.unlisted_word(word, vec![Intent::Act(action)]);
    }
    for (word, way) in WAYS.into_iter().zip([UP, RIGHT, DOWN, LEFT].map(Intent::Act)) {
        painter.unlisted_word(word, vec![way.clone()]);
        painter.unlisted_word(&word[..1], vec![way.clone()]);
        painter.unlisted_word(&format!("leap {word}"), vec![Intent::Act(leap), way]);
    }
}
