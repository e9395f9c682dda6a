//! The stages of a campaign, with their stars and records, and a picture of the one selected.

use vindication_core::games::Setup;

use super::preview::LatestPreview;
use super::records::{Records, stars};
use super::terms::Terms;
use crate::art::Gallery;
use crate::context::Context;
use crate::input::{CONFIRM, Intent};
use crate::ui::{Cursor, Cut, Ink, Painter, Rect, Row, chrome};

pub struct StageList {
    terms: Terms,
    cursor: Cursor,
    pub preview: LatestPreview,
}

pub fn setup_of(terms: &Terms, stage: usize) -> Setup {
    terms.setup().with(&terms.mode().stages[stage].set)
}

pub fn is_open(terms: &Terms, records: &Records, stage: usize) -> bool {
    let mode = terms.mode();
    let follows_a_win = || records.log.stage(terms.game, &mode.id, stage - 1).stars > 0;
    stage < mode.stages.len() && (!mode.in_order || stage == 0 || follows_a_win())
}

/// What the briefing says of a campaign.
pub fn summary(terms: &Terms, records: &Records) -> Vec<(String, Ink)> {
    let (mode, (cleared, earned)) = (terms.mode(), records.progress(terms.game, terms.mode()));
    let (stages, most) = (mode.stages.len(), 3 * mode.stages.len());
    let mut lines =
        vec![(format!("{cleared} of {stages} cleared, ★ {earned} of {most}"), Ink::Accent)];
    let rules = (1..).zip(mode.stars.iter().flatten()).filter(|(_, rule)| !rule.is_empty());
    lines.extend(rules.map(|(count, rule)| (format!("{} {rule}", stars(count)), Ink::Dim)));
    lines
}

impl StageList {
    /// Opens on the first stage that is not cleared.
    pub fn new(terms: Terms, records: &Records, context: &mut Context) -> Self {
        let is_new = |&nth: &usize| records.log.stage(terms.game, &terms.mode().id, nth).stars == 0;
        let cursor = Cursor((0..terms.mode().stages.len()).find(is_new).unwrap_or(0));
        let mut list = Self { terms, cursor, preview: LatestPreview::default() };
        list.show_selected(context);
        list
    }

    fn show_selected(&mut self, context: &mut Context) {
        self.preview.want(self.terms.game, setup_of(&self.terms, self.cursor.0), context);
    }

    fn rows(&self, records: &Records, width: u16) -> Vec<Row<usize>> {
        let (game, mode) = (self.terms.game, self.terms.mode());
        let row = |nth: usize| {
            let title = if width < 30 { "" } else { &mode.stages[nth].title };
            let row = Row::new(nth, format!("{:>2} {title}", nth + 1));
            match is_open(&self.terms, records, nth) {
                true => row.value(stars(records.log.stage(game, &mode.id, nth).stars)),
                false => row.value("locked").ink(Ink::Dim),
            }
        };
        (0..mode.stages.len()).map(row).collect()
    }

    /// Returns the stage that is chosen.
    pub fn react(
        &mut self,
        intent: &Intent,
        records: &Records,
        context: &mut Context,
    ) -> Option<usize> {
        let pick = self.cursor.react(intent, &self.rows(records, 0));
        self.show_selected(context);
        let stage = pick?.choice;
        if !is_open(&self.terms, records, stage) {
            context.refuse("Clear the one before it first.");
            return None;
        }
        Some(stage)
    }

    pub fn draw(&self, records: &Records, painter: &mut Painter, area: Rect) {
        let (game, mode) = (self.terms.game, self.terms.mode());
        let title = format!("{} · {}", game.entry().title, mode.title);
        let page = chrome::heading(painter, area, &title, &summary(&self.terms, records)[0].0);
        let stage = &mode.stages[self.cursor.0];
        let (page, about) = page.cut_bottom(if stage.about.is_empty() { 1 } else { 2 });
        // A board needs its whole width, for which the list gives up its titles.
        let needed = if stage.portrait.is_some() { 0 } else { 86 };
        let (list, window) = page.cut_left(page.width.saturating_sub(needed).clamp(18, 38));
        painter.panel(list, "", true);
        painter.menu(list.inset(1, 1).cut_right(1).0, &self.rows(records, list.width), self.cursor);
        painter.panel(window, &stage.title, false);
        match stage.portrait.as_deref() {
            Some(name) => {
                let (scene, sitter) = ((Some("plantation"), ""), (Some(name), name));
                Gallery::default().portrait(painter, window.inset(1, 1), scene, sitter);
            }
            None => self.preview.draw(painter, window.inset(1, 1)),
        }
        let best = records.log.stage(game, &mode.id, self.cursor.0);
        if best.stars > 0 {
            painter.right(window.inset(2, 0), &format!(" Record {} ", best.score), Ink::Accent);
        }
        painter.button(window, CONFIRM);
        painter.wrapped(about.inset(1, 0), &stage.about, Ink::Text);
    }
}
