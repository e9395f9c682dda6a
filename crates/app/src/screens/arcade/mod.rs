//! The arcade: every game, for its own sake.

mod campaign;
mod game;
mod gauntlet;
mod invaders;
mod preview;
mod records;
mod result;
mod review;
mod table;
mod terms;
mod top_five;

use std::collections::BTreeMap;

pub use game::ArcadeGame;
use preview::Preview;
use records::{Records, badge, name_of};
pub use review::{CONTROLS as REVIEW_CONTROLS, open as open_review};
use terms::Terms;
pub use top_five::figure;
use vindication_core::games::{Difficulty, GameKind, Medal};

use super::{Nav, Screen};
use crate::art::Gallery;
use crate::context::Context;
use crate::host::{Answer, Ticket};
use crate::input::{BACK, CONFIRM, Control, Guide, Intent};
use crate::ui::{Cursor, Cut, Ink, Painter, Rect, Rgb, Row, chrome, text};

/// The list of games and the gauntlet, with a preview of the one selected.
pub struct ArcadeMenu {
    cursor: Cursor,
    /// Without one, each game opens as it was last played.
    difficulty: Option<Difficulty>,
    records: Records,
    previews: BTreeMap<GameKind, Option<Preview>>,
    /// One is made at a time, so that running down the list makes few.
    making: Option<Ticket<(GameKind, Option<Preview>)>>,
}

/// The screens behind the arcade's first, and the way to that.
pub fn first(
    game: Option<GameKind>,
    difficulty: Option<Difficulty>,
    title: Box<dyn Screen>,
) -> (Vec<Box<dyn Screen>>, Nav) {
    let list = Box::new(ArcadeMenu::new(game, difficulty));
    match game {
        None => (vec![title], Nav::Open(list)),
        // A game with a menu of its own is a program of its own when it is asked for by name.
        Some(game @ GameKind::Invaders) => (Vec::new(), Nav::Open(entrance(game, difficulty))),
        Some(game) => (vec![title, list], Nav::Open(entrance(game, difficulty))),
    }
}

/// The first screen of a game in the arcade.
fn entrance(game: GameKind, difficulty: Option<Difficulty>) -> Box<dyn Screen> {
    match game {
        GameKind::Invaders => Box::new(invaders::InvadersMenu::new(difficulty)),
        _ => Box::new(ArcadeGame::new(game, difficulty)),
    }
}

impl ArcadeMenu {
    pub fn new(selected: Option<GameKind>, difficulty: Option<Difficulty>) -> Self {
        let at = GameKind::ALL.iter().position(|&game| Some(game) == selected);
        let (records, previews, making) = Default::default();
        Self { cursor: Cursor(at.unwrap_or(0)), difficulty, records, previews, making }
    }

    /// `None` is the gauntlet.
    fn game(&self) -> Option<GameKind> {
        GameKind::ALL.get(self.cursor.0).copied()
    }

    /// The best result on the terms that a game was last played on, and those terms.
    fn best(&self, game: GameKind) -> Option<(String, String)> {
        let terms = Terms::as_left(game, self.records.log.choice(game));
        let (mode, (_, stars)) = (terms.mode(), self.records.progress(game, terms.mode()));
        if stars > 0 {
            return Some((format!("★{stars}/{}", 3 * mode.stages.len()), mode.title.clone()));
        }
        let mut tables = [terms.table()].into_iter().chain(records::tables_of(game));
        let (best, (_, mode, difficulty)) =
            tables.find_map(|it| Some((self.records.best(it)?, it)))?;
        Some((figure(game, best), format!("{}, {difficulty}", game.entry().mode(mode)?.title)))
    }

    fn rows(&self, has_room: bool) -> Vec<Row<Option<GameKind>>> {
        let row = |&game: &GameKind| {
            let best = self.best(game).filter(|_| has_room).map(|(best, _)| best + " ");
            Row::new(Some(game), &game.entry().title).value(best.unwrap_or_default())
        };
        let gauntlet = Row::new(None, "Daily gauntlet").ink(Ink::Accent);
        GameKind::ALL.iter().map(row).chain([gauntlet]).collect()
    }

    /// The selected game's best and medals, on the lower edge of its window.
    fn draw_record(&self, game: GameKind, painter: &mut Painter, edge: Rect) {
        let (medals, mut rest) = (self.records.medals(game), edge);
        for medal in Medal::ALL {
            let count = medals.iter().filter(|&&it| it == medal).count();
            if count > 0 {
                let name = if edge.width > 80 { name_of(medal) } else { badge(medal).0.into() };
                rest = painter.right(
                    rest,
                    &format!(" {name}×{count} "),
                    Ink::Exact(Rgb::BLACK).on(badge(medal).1),
                );
            }
        }
        let words = self.best(game).map(|(best, terms)| format!(" Best {best} ({terms}) "));
        painter.text(rest, &words.unwrap_or_default(), Ink::Accent);
    }

    fn draw_gauntlet(&self, painter: &mut Painter, window: Rect, context: &Context) {
        painter.panel(window, "Daily gauntlet", false);
        Gallery::default().scene(painter, window.inset(1, 1), Some("prague"), "");
        let inside = painter.panel(window.middle(40, 8), "Today", false);
        for (y, (line, ink)) in (0..).zip(gauntlet::standing(&self.records, context.today)) {
            painter.text(inside.row(y), &line, ink);
        }
    }

    fn ask_for_preview(&mut self, context: &mut Context) {
        let Some(game) = self.game() else { return };
        if self.making.is_none() && !self.previews.contains_key(&game) {
            self.making = Some(context.compute(move || (game, Preview::of(game))));
        }
    }
}

impl Screen for ArcadeMenu {
    fn guide(&self) -> Guide {
        let about = "Every game of the story, to play for its own sake. Each keeps a top five \
                     for every difficulty, and the best of a table earns a medal: bronze (B), \
                     silver (S) or gold (G).";
        Guide::new("Arcade", about, Control::MENU)
    }

    fn refresh(&mut self, context: &mut Context) -> Nav {
        self.ask_for_preview(context);
        Records::fetch(|menu: &mut Self, records, _| {
            menu.records = records;
            Nav::Stay
        })
    }

    fn receive(&mut self, answer: &mut Answer, context: &mut Context) {
        if let Some((game, preview)) = answer.take(&mut self.making) {
            self.previews.insert(game, preview);
            self.ask_for_preview(context);
        }
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        if *intent == Intent::Act(BACK) {
            return Nav::Close;
        }
        let pick = self.cursor.react(intent, &self.rows(false));
        self.ask_for_preview(context);
        match pick.map(|pick| pick.choice) {
            Some(Some(game)) => Nav::Open(entrance(game, self.difficulty)),
            Some(None) => Nav::open(gauntlet::Gauntlet::new(context.today)),
            None => Nav::Stay,
        }
    }

    fn draw(&self, painter: &mut Painter, area: Rect, context: &Context) {
        let signed = format!("Playing as {}", context.settings.name());
        let (page, blurb) = chrome::heading(painter, area, "Arcade", &signed).cut_bottom(1);
        let (list, window) = page.cut_left((page.width / 5).max(18));
        painter.panel(list, "Games", true);
        // No padding, so that the widest boards fit beside it.
        let menu = list.inset(1, 2);
        painter.menu(menu, &self.rows(list.width >= 24), self.cursor);
        for (y, &game) in (0..).zip(GameKind::ALL) {
            if let Some((letter, metal)) = self.records.medals(game).into_iter().max().map(badge) {
                painter.text(
                    list.row(2 + y).cut_right(1).1,
                    letter,
                    Ink::Exact(Rgb::BLACK).on(metal).bold(),
                );
            }
        }
        painter.button(window, CONFIRM);
        let Some(game) = self.game() else {
            painter.text(blurb.inset(1, 0), gauntlet::ABOUT, Ink::Text);
            return self.draw_gauntlet(painter, window, context);
        };
        let entry = game.entry();
        let mut spare = list.inset(2, 1).cut_top(GameKind::ALL.len() as u16 + 3).1;
        let rules = entry.briefing.iter().map(|line| text::height(line, spare.width) + 1);
        if rules.sum::<u16>() <= spare.height {
            for line in &entry.briefing {
                spare = painter.wrapped(spare, line, Ink::Dim).cut_top(1).1;
            }
        }
        painter.panel(window, &entry.title, false);
        if let Some(Some(preview)) = self.previews.get(&game) {
            preview.draw(painter, window.inset(1, 1));
        }
        self.draw_record(game, painter, window.cut_bottom(1).1.inset(2, 0));
        painter.button(window, CONFIRM);
        painter.text(blurb.inset(1, 0), &entry.blurb, Ink::Text);
    }

    fn music(&self) -> Option<&str> {
        Some("arcade")
    }
}
