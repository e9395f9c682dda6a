//! The best at each game and at today's case, for the day and for all time.

use vindication_core::games::{Difficulty, GameKind};

use crate::context::Context;
use crate::host::Request;
use crate::host::online::{Board, OnlineRequest, Ranked, Rankings};
use crate::input::{BACK, Control, Guide, Intent};
use crate::screens::arcade::figure;
use crate::screens::{Nav, Screen, replays};
use crate::ui::{Cursor, Cut, Ink, Painter, Pick, Rect, Row, chrome};

#[derive(Clone)]
enum Choice {
    Game,
    Mode,
    Difficulty,
    Period,
    Replay(String),
}

#[derive(Default)]
pub struct RankingsScreen {
    /// `None` is today's case.
    game: Option<GameKind>,
    mode: usize,
    difficulty: Difficulty,
    is_all_time: bool,
    rankings: Rankings,
    cursor: Cursor,
}

fn ranked_modes(game: GameKind) -> Vec<usize> {
    let modes = &game.entry().modes;
    (0..modes.len()).filter(|&at| !modes[at].unranked).collect()
}

impl RankingsScreen {
    fn board(&self) -> Board {
        self.game.map_or(Board::DailyCase(self.difficulty), |game| {
            Board::Game(game, game.entry().modes[self.mode].id.clone(), self.difficulty)
        })
    }

    fn dials(&self) -> Vec<Row<Choice>> {
        let title = self.game.map_or("Today's case", |game| &game.entry().title);
        let period = if self.is_all_time { "all time" } else { "today" };
        let mut rows = vec![
            Row::new(Choice::Game, "Game").dial(title),
            Row::new(Choice::Period, "Period").dial(period),
        ];
        if let Some(game) = self.game {
            rows.push(Row::new(Choice::Mode, "Mode").dial(&game.entry().modes[self.mode].title));
        }
        rows.push(Row::new(Choice::Difficulty, "Difficulty").dial(self.difficulty));
        rows
    }

    fn entries(&self) -> &[Ranked] {
        if self.is_all_time { &self.rankings.all_time } else { &self.rankings.today }
    }

    fn rows(&self) -> Vec<Row<Choice>> {
        let entry = |(rank, entry): (u32, &Ranked)| {
            let score = self.game.map_or(entry.score.to_string(), |game| figure(game, entry.score));
            let row = Row::new(
                Choice::Replay(entry.recording.clone()),
                format!("{rank:>3}  {}", entry.name),
            );
            row.value(format!("{score}   {}", entry.date)).ink(Ink::Accent)
        };
        self.dials().into_iter().chain((1..).zip(self.entries()).map(entry)).collect()
    }

    fn turn(&mut self, pick: &Pick<Choice>) {
        match (&pick.choice, self.game) {
            (Choice::Game, _) => {
                let games: Vec<_> =
                    [None].into_iter().chain(GameKind::ALL.iter().copied().map(Some)).collect();
                self.game = pick.turn(&games, self.game);
                self.mode = self.game.map_or(0, |game| game.entry().default_mode(self.difficulty));
            }
            (Choice::Mode, Some(game)) => self.mode = pick.turn(&ranked_modes(game), self.mode),
            (Choice::Difficulty, _) => {
                self.difficulty = pick.turn(&Difficulty::ALL, self.difficulty)
            }
            _ => self.is_all_time ^= true,
        }
    }
}

impl Screen for RankingsScreen {
    fn guide(&self) -> Guide {
        let about = "Each player's best. Choose one to see it replayed. The day is the server's, in \
                     UTC, and only the first try at today's case counts.";
        Guide::new("Rankings", about, Control::DIALS)
    }

    fn refresh(&mut self, _: &mut Context) -> Nav {
        let request = |reply| Request::Online(OnlineRequest::Rankings(self.board(), reply));
        Nav::fetch(request, |screen: &mut Self, rankings, _| {
            screen.rankings = rankings;
            Nav::Stay
        })
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        match self.cursor.react(intent, &self.rows()) {
            Some(Pick { choice: Choice::Replay(recording), .. }) => replays::watch(recording),
            Some(pick) => {
                self.turn(&pick);
                self.rankings = Rankings::default();
                self.refresh(context)
            }
            None if *intent == Intent::Act(BACK) => Nav::Close,
            None => Nav::Stay,
        }
    }

    fn draw(&self, painter: &mut Painter, area: Rect, context: &Context) {
        let page = chrome::heading(painter, area, "Rankings", "");
        let card = page.inset(0, 1).middle(60, 30);
        context.cover.draw(painter, page, card);
        let inside = painter.dialog(card, "");
        painter.menu(inside, &self.rows(), self.cursor);
        if self.entries().is_empty() {
            painter.centred(inside.row(6), "Nobody is ranked here yet.", Ink::Dim);
        }
    }
}
