//! The arcade: every game, for its own sake.

mod game;
mod invaders;
mod preview;
mod top_five;

use std::collections::BTreeMap;

pub use game::ArcadeGame;
use preview::Preview;
pub use top_five::figure;
use vindication_core::games::{Difficulty, GameKind};

use super::{Nav, Screen};
use crate::context::Context;
use crate::host::{Answer, Ticket};
use crate::input::{BACK, CONFIRM, Control, Guide, Intent};
use crate::ui::{Cursor, Cut, Ink, Painter, Rect, Row, chrome, text};

/// The list of games, with a preview of the one selected.
pub struct ArcadeMenu {
    cursor: Cursor,
    difficulty: Difficulty,
    previews: BTreeMap<GameKind, Option<Preview>>,
    /// One is made at a time, so that running down the list makes few.
    making: Option<Ticket<(GameKind, Option<Preview>)>>,
}

/// The first screen of a game in the arcade.
pub fn entrance(game: GameKind, difficulty: Difficulty) -> Box<dyn Screen> {
    match game {
        GameKind::Invaders => Box::new(invaders::InvadersMenu::new(difficulty)),
        _ => Box::new(ArcadeGame::new(game, difficulty)),
    }
}

fn rows() -> Vec<Row<GameKind>> {
    GameKind::ALL.iter().map(|&game| Row::new(game, &game.entry().title)).collect()
}

impl ArcadeMenu {
    pub fn new(selected: Option<GameKind>, difficulty: Difficulty) -> Self {
        let at = GameKind::ALL.iter().position(|&game| Some(game) == selected);
        Self {
            cursor: Cursor(at.unwrap_or(0)),
            difficulty,
            previews: BTreeMap::new(),
            making: None,
        }
    }

    fn game(&self) -> GameKind {
        GameKind::ALL[self.cursor.0]
    }

    fn ask_for_preview(&mut self, context: &mut Context) {
        let game = self.game();
        if self.making.is_none() && !self.previews.contains_key(&game) {
            self.making = Some(context.compute(move || (game, Preview::of(game))));
        }
    }
}

impl Screen for ArcadeMenu {
    fn guide(&self) -> Guide {
        let about = "Every game of the story, to play for its own sake. Each keeps a top five \
                     for every difficulty.";
        Guide::new("Arcade", about, Control::MENU)
    }

    fn refresh(&mut self, context: &mut Context) -> Nav {
        self.ask_for_preview(context);
        Nav::Stay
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
        let pick = self.cursor.react(intent, &rows());
        self.ask_for_preview(context);
        pick.map_or(Nav::Stay, |pick| Nav::Open(entrance(pick.choice, self.difficulty)))
    }

    fn draw(&self, painter: &mut Painter, area: Rect, context: &Context) {
        let signed = format!("Playing as {}", context.settings.name());
        let (page, blurb) = chrome::heading(painter, area, "Arcade", &signed).cut_bottom(1);
        let (list, window) = page.cut_left((page.width / 5).max(18));
        painter.panel(list, "Games", true);
        // No padding, so that the widest boards fit beside it.
        painter.menu(list.inset(1, 2), &rows(), self.cursor);
        let entry = self.game().entry();
        let mut spare = list.inset(2, 1).cut_top(GameKind::ALL.len() as u16 + 3).1;
        let rules = entry.briefing.iter().map(|line| text::height(line, spare.width) + 1);
        if rules.sum::<u16>() <= spare.height {
            for line in &entry.briefing {
                spare = painter.wrapped(spare, line, Ink::Dim).cut_top(1).1;
            }
        }
        painter.panel(window, &entry.title, false);
        if let Some(Some(preview)) = self.previews.get(&self.game()) {
            preview.draw(painter, window.inset(1, 1));
        }
        painter.button(window, CONFIRM);
        painter.text(blurb.inset(1, 0), &entry.blurb, Ink::Text);
    }

    fn music(&self) -> Option<&str> {
        Some("arcade")
    }
}
