//! The page on which a game is set up.

use vindication_core::games::{GameKind, Pace};
use vindication_core::replay::Timeline;

use super::{ArcadeGame, Page};
use crate::art::Gallery;
use crate::canvases::invaders::draw_score_table;
use crate::context::Context;
use crate::host::Request;
use crate::input::{CONFIRM, Intent};
use crate::screens::Nav;
use crate::screens::arcade::preview::LatestPreview;
use crate::screens::arcade::records::marks_line;
use crate::screens::arcade::table::{self, ScoreTable};
use crate::screens::arcade::{campaign, figure, top_five};
use crate::screens::name_prompt::NamePrompt;
use crate::screens::round::{ASIDE, Briefing, Ghost};
use crate::ui::{Cursor, Cut, Field, Ink, Painter, Pick, Rect, Row, chrome};

pub const ABOUT_SEEDS: &str = "The same seed and settings give the same board, to anyone. A round \
                               from a typed seed is unranked.";
/// With more dials than this, they have a page of their own.
const MOST_DIALS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
enum Setting {
    Continue,
    Play,
    Difficulty,
    Mode,
    Rules,
    Dial(usize),
    UsualRules,
    Steering,
    Scores,
    Race,
    Seed,
    Name,
}

impl ArcadeGame {
    fn rows(&self, context: &Context) -> Vec<Row<Setting>> {
        let (terms, mode, entry) = (&self.terms, self.terms.mode(), self.terms.game.entry());
        let mut rows = vec![Row::new(Setting::Play, "Play").ink(Ink::Accent).note(&entry.blurb)];
        if matches!(self.page, Page::Rules(_)) {
            rows.extend(terms.dial_rows(Setting::Dial));
            rows.push(Row::new(Setting::UsualRules, "Usual rules"));
            return rows;
        }
        if self.unfinished.is_some() {
            let row = Row::new(Setting::Continue, "Continue").value("the unfinished round");
            rows[0].note = "A new round gives the unfinished one up.".into();
            rows.insert(0, row.ink(Ink::Accent).note(&entry.blurb));
        }
        if !mode.one_difficulty {
            rows.push(Row::new(Setting::Difficulty, "Difficulty").dial(terms.difficulty()));
        }
        if entry.modes.len() > 1 {
            let titles: Vec<_> = entry.modes.iter().map(|mode| &*mode.title).collect();
            rows.push(Row::new(Setting::Mode, "Mode").dial(&mode.title).note(titles.join(" · ")));
        }
        if mode.dials.len() > MOST_DIALS {
            let value = if terms.is_custom() { "your own" } else { "usual" };
            rows.push(Row::new(Setting::Rules, "Map, lives and powers").value(value));
        } else {
            rows.extend(terms.dial_rows(Setting::Dial));
        }
        if terms.game == GameKind::Invaders && !context.key_releases {
            let row =
                Row::new(Setting::Steering, "Steering").dial(context.settings.steering.name());
            rows.push(row);
        }
        if let Some(best) = self.records.best(terms.table()).filter(|_| terms.is_ranked()) {
            rows.push(Row::new(Setting::Scores, "Watch a top score"));
            if terms.game.pace() == Pace::RealTime {
                let row = Row::new(Setting::Race, "Race your best").value(figure(terms.game, best));
                rows.push(row.note("The same board, with the ghost of that round. Unranked."));
            }
        }
        if mode.stages.is_empty() {
            rows.push(
                Row::new(Setting::Seed, "Type a seed")
                    .note("The board that a friend had. Unranked."),
            );
        }
        if terms.is_ranked() {
            let name = Row::new(Setting::Name, "Name").value(context.settings.name());
            rows.push(name.note("The name that signs your scores."));
        }
        rows
    }

    pub(super) fn react_in_briefing(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        match (&mut self.page, intent) {
            (Page::Seed(field, reason), Intent::Act(CONFIRM)) => {
                match field.text().trim().parse() {
                    Ok(seed) => {
                        self.page = Page::Briefing;
                        self.begin(None, Some(seed), context);
                    }
                    Err(_) => *reason = "A seed is a whole number from 0 to 18446744073709551615.",
                }
            }
            (Page::Seed(field, _), _) => field.react(intent),
            (_, Intent::Click(pointer)) if pointer.pane == ASIDE && self.terms.is_ranked() => {
                return table::watch(
                    self.records.table(self.terms.table()).get(pointer.index),
                    context,
                );
            }
            _ => {
                let pick = self.cursor.react(intent, &self.rows(context));
                return pick.map_or(Nav::Stay, |pick| self.choose(pick, context));
            }
        }
        Nav::Stay
    }

    fn choose(&mut self, pick: Pick<Setting>, context: &mut Context) -> Nav {
        match pick.choice {
            Setting::Continue => {
                if let Some(unfinished) = self.unfinished.take() {
                    self.resume(unfinished, context);
                }
            }
            Setting::Play if self.terms.mode().stages.is_empty() => self.begin(None, None, context),
            Setting::Play => self.open_stages(context),
            Setting::Difficulty => self.terms.turn_difficulty(&pick),
            Setting::Mode => {
                self.terms.turn_mode(&pick);
                // The rows above may have come or gone.
                let at = self.rows(context).iter().position(|row| row.choice == Setting::Mode);
                self.cursor = Cursor(at.unwrap_or(0));
            }
            Setting::Rules => {
                (self.page, self.cursor) = (Page::Rules(LatestPreview::default()), Cursor(1))
            }
            Setting::Dial(nth) => self.terms.turn_dial(nth, pick.step),
            Setting::UsualRules => self.terms.reset_dials(),
            Setting::Steering => context.change_settings(|it| it.steering = it.steering.other()),
            Setting::Scores => return Nav::open(ScoreTable::new(self.terms.table())),
            Setting::Race => return self.race_best(context),
            Setting::Seed => self.page = Page::Seed(Field::suggesting(""), ""),
            Setting::Name => return Nav::open(NamePrompt::for_scores(context)),
        }
        if let Page::Rules(preview) = &mut self.page {
            preview.want(self.terms.game, self.terms.setup(), context);
        }
        Nav::Stay
    }

    fn race_best(&self, context: &mut Context) -> Nav {
        match table::watch(self.records.table(self.terms.table()).first(), context) {
            Nav::Watch(name) => Nav::ask(
                |reply| Request::Recording(name, reply),
                |recording, context| {
                    let ghost = Ghost::of(Timeline::new(recording));
                    Ok(ghost.map_or(Nav::Stay, |ghost| Self::racing(ghost, context)))
                },
            ),
            other => other,
        }
    }

    fn aside(&self) -> (&'static str, Vec<(String, Ink)>) {
        let terms = &self.terms;
        let mut lines = top_five::lines(terms.game, self.records.table(terms.table()), None);
        lines.extend(marks_line(terms.table()).map(|marks| (marks, Ink::Cool)));
        let remark = |words: &str| ("Top five", vec![(words.into(), Ink::Dim)]);
        match terms.mode() {
            mode if !mode.stages.is_empty() => ("So far", campaign::summary(terms, &self.records)),
            mode if mode.unranked => remark("This mode keeps no scores."),
            _ if terms.is_custom() => remark("Only the usual rules keep scores."),
            _ => ("Top five", lines),
        }
    }

    pub(super) fn draw_briefing(&self, painter: &mut Painter, area: Rect, context: &Context) {
        let (game, mode, rows) = (self.terms.game, self.terms.mode(), &self.rows(context));
        let entry = game.entry();
        if let Page::Rules(preview) = &self.page {
            let remark = if self.terms.is_ranked() { "Ranked" } else { "Unranked" };
            let (picture, menu) =
                chrome::heading(painter, area, &entry.title, remark).cut_bottom(6);
            preview.draw(painter, picture);
            return painter.two_column_menu(menu.middle(80, 6), rows, self.cursor);
        }
        let briefing = Briefing {
            game,
            title: &entry.title,
            remark: "Arcade",
            story: String::new(),
            how: mode.briefing.as_ref().unwrap_or(&entry.briefing),
            rows,
            cursor: self.cursor,
            aside: self.aside(),
        };
        briefing.draw(painter, area, |painter, area| match mode.id.starts_with("1978") {
            true => draw_score_table(painter, area),
            false => Gallery::default().scene(painter, area, Some(&format!("game-{game}")), ""),
        });
        if let Page::Seed(field, reason) = &self.page {
            let inside = painter.dialog(area.middle(50, 9), "Seed");
            field.draw_asking(painter, inside, "Which seed?", reason);
        }
    }
}
