//! A race: two players at the same game on the same seed, each told how the other is doing.

use vindication_core::games::{GameKind, Pace, Presets, Round, Status};
use vindication_core::games::{cipher, combat, falconry, hangman, lockpick, memory};
use vindication_core::games::{minesweeper, prison, snake};
use vindication_core::replay::{Recorder, Recording};
use vindication_core::{Arcade, Play, Refusal};

use super::town_of;
use crate::context::Context;
use crate::error::Error;
use crate::host::town::{Challenge, Deed, Outcome as End, RACE, RaceResult, TableAct, TownAct};
use crate::host::{Answer, Request, Write};
use crate::input::{BACK, Control, Guide, Intent};
use crate::recorded_play::RecordedPlay;
use crate::screens::crowd::ask;
use crate::screens::round::{After, Outcome, RoundUi};
use crate::screens::{Nav, Screen};
use crate::town_view::TownView;
use crate::ui::{Cut, Ink, Millis, Painter, Rect, Row};

const BETWEEN_REPORTS: Millis = 400;

#[derive(Default)]
pub struct RaceScreen {
    round: Option<(RecordedPlay, RoundUi)>,
    /// What the rival was last told, and when.
    reported: (String, Millis),
}

/// How a challenge at this game is won.
pub fn rule_of(game: GameKind) -> &'static str {
    match (game, game.pace()) {
        (GameKind::ForestWars, _) => "A rated match, with a clock.",
        (_, Pace::RealTime) => {
            "A race on the same seed. A win beats a loss, then the higher score wins, then the quicker."
        }
        _ => {
            "A race on the same board. The first to win takes it; if neither does, the higher score."
        }
    }
}

/// How far a round has come, in words that tell nothing of its board.
fn progress_of(round: &Round) -> String {
    let count = |count: usize, what: &str| format!("{count} {what}");
    let words = match round.kind() {
        GameKind::Minesweeper => round.view::<minesweeper::Minesweeper>().map(|view| {
            let is_open =
                |&cell: &_| matches!(view.tiles.get(cell), Some(minesweeper::Tile::Open(_)));
            count(view.tiles.cells().filter(is_open).count(), "squares open")
        }),
        GameKind::Memory => {
            round.view::<memory::Memory>().map(|it| count(it.pairs_left, "pairs left"))
        }
        GameKind::Prison => round.view::<prison::Prison>().map(|it| format!("turn {}", it.turns)),
        GameKind::Lockpick => {
            round.view::<lockpick::Lockpick>().map(|it| count(it.attempts_left, "attempts left"))
        }
        GameKind::Combat => round
            .view::<combat::Combat>()
            .map(|it| format!("stamina {} against {}", it.player.stamina, it.foe.stamina)),
        GameKind::Falconry => {
            round.view::<falconry::Falconry>().map(|it| count(it.hits.into(), "hits"))
        }
        GameKind::Hangman => round
            .view::<hangman::Hangman>()
            .map(|it| format!("{} letters right, {} wrong", it.right.len(), it.wrong.len())),
        GameKind::Snake => round.view::<snake::Snake>().map(|it| format!("length {}", it.length)),
        GameKind::Cipher => {
            round.view::<cipher::Cipher>().map(|it| count(it.readings.len(), "letters read"))
        }
        _ => None,
    };
    let words = words.unwrap_or_else(|| count(round.score() as usize, "points"));
    match round.status() {
        Status::Playing => words,
        Status::Won => format!("has won, {words}"),
        Status::Lost => format!("is out, {words}"),
    }
}

fn arcade_of(town: &TownView) -> Option<Result<Arcade, Refusal>> {
    let table = town.table.as_ref()?;
    let (Challenge { game, difficulty, .. }, race) = (table.challenge?, table.race?);
    let mode = &game.entry().modes[game.entry().default_mode(difficulty)];
    let setup = Presets::built_in().setup(game, difficulty).with(&mode.set);
    Some(Arcade::new(game, difficulty, &mode.id, setup, race.seed))
}

fn rival_of(town: &TownView) -> &str {
    let mut sides = town.table.iter().flat_map(|table| &table.sides);
    sides.find(|side| side.name != town.name).map_or("", |side| &side.name)
}

/// `None` while it goes on.
fn verdict(town: &TownView) -> Option<(String, Ink)> {
    let Some(table) = town.table.as_ref() else {
        return Some(("The race is over.".into(), Ink::Dim));
    };
    let Some(End::Raced(winner)) = table.outcome else { return None };
    let stake = table.challenge.map_or(0, |terms| terms.stake);
    let prize = if stake > 0 { format!(", and {stake} gold") } else { String::new() };
    Some(match winner.map(|side| &table.sides[side].name) {
        Some(name) if *name == town.name => (format!("You win the race{prize}."), Ink::Good),
        Some(name) => (format!("{name} wins the race{prize}."), Ink::Bad),
        None => ("The race is a draw.".into(), Ink::Cool),
    })
}

impl RaceScreen {
    /// Begins the round, or goes on from `earlier` if that is a recording of this very race.
    fn take_up(&mut self, arcade: Arcade, earlier: Option<Recording>, context: &mut Context) {
        let (town, play) = (town_of(context), Play::from(arcade.clone()));
        let title = format!("{} · a race with {}", arcade.game.entry().title, rival_of(town));
        let header = Recorder::new(play.clone()).header().line();
        let kept = earlier.and_then(|recording| {
            let text = recording.pinned().ok().filter(|text| text.starts_with(&header))?;
            Some((recording.run(|_, _| {}).ok()?, (text, recording.duration())))
        });
        let recorded = match kept {
            Some((play, text)) => RecordedPlay::continuing(play, text, RACE, context),
            None => RecordedPlay::begin(play, RACE, None, context),
        };
        context
            .store(Write::Unfinished { key: RACE.into(), recording: Some(recorded.recording()) });
        let ui = RoundUi::begin(title, &recorded, context);
        self.round = Some((recorded, ui));
        super::town_in(context).rival.clear();
        // The link may have dropped between the last move and its report.
        self.report(true, context);
    }

    fn report(&mut self, is_closing: bool, context: &mut Context) {
        let Some(round) = self.round.as_ref().and_then(|(recorded, _)| recorded.play().round())
        else {
            return;
        };
        let is_due = round.kind().pace() != Pace::RealTime
            || context.now >= self.reported.1 + BETWEEN_REPORTS;
        let progress = progress_of(round);
        if (is_closing || is_due) && progress != self.reported.0 {
            self.reported = (progress.clone(), context.now);
            context.tell_town(TownAct::Progress(progress));
        }
        if is_closing && round.status() != Status::Playing {
            let result =
                RaceResult { has_won: round.status() == Status::Won, score: round.score() };
            context.tell_town(TownAct::Finish(result));
        }
    }

    fn drive<T>(
        &mut self,
        context: &mut Context,
        act: impl FnOnce(&mut RoundUi, &mut RecordedPlay, &mut Context) -> T,
    ) -> Option<T> {
        let (recorded, ui) = self.round.as_mut()?;
        let result = act(ui, recorded, context);
        let is_closing = ui.take_closing_events().is_some();
        if is_closing {
            recorded.flush(context);
        }
        self.report(is_closing, context);
        self.overhear(context);
        Some(result)
    }

    fn is_playing(&self) -> bool {
        let round = self.round.as_ref().and_then(|(recorded, _)| recorded.play().round());
        round.is_some_and(|round| round.status() == Status::Playing)
    }

    /// A race that is still undecided goes on without the player, who has finished their part.
    fn leave(&self, context: &mut Context) -> Nav {
        context.store(Write::Unfinished { key: RACE.into(), recording: None });
        ask::then(Deed::Table(TableAct::Leave), |_| Nav::Close)
    }
}

impl Screen for RaceScreen {
    fn guide(&self) -> Guide {
        let waiting = || Guide::new("A race", "", &[Control::BACK]);
        self.round.as_ref().map_or_else(waiting, |(_, ui)| ui.guide())
    }

    fn refresh(&mut self, context: &mut Context) -> Nav {
        match arcade_of(town_of(context)).filter(|_| self.round.is_none()) {
            Some(Ok(arcade)) => Nav::fetch(
                |reply| Request::Unfinished(RACE.into(), reply),
                |screen: &mut Self, earlier, context| {
                    screen.take_up(arcade, earlier, context);
                    Nav::Stay
                },
            ),
            Some(Err(refusal)) => Nav::Fail(refusal.into()),
            None => Nav::Stay,
        }
    }

    fn overhear(&mut self, context: &mut Context) {
        let town = town_of(context);
        let waiting = || (format!("Waiting for {} to finish.", rival_of(town)), Ink::Cool);
        if let Some((_, ui)) = &mut self.round {
            let rival = (format!("{}: {}", rival_of(town), town.rival), Ink::Dim);
            let lines = vec![verdict(town).unwrap_or_else(waiting), rival];
            ui.outcome = Outcome { lines, rows: vec![Row::new(After::Leave, "Leave")] };
        }
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        let is_done = !self.is_playing() && *intent == Intent::Act(BACK);
        match self.drive(context, |ui, recorded, context| ui.react(intent, recorded, context)) {
            Some(Some(_)) => self.leave(context),
            _ if is_done => self.leave(context),
            _ => Nav::Stay,
        }
    }

    fn fail(&mut self, error: Error, context: &mut Context) {
        context.refuse(error);
    }

    fn draw(&self, painter: &mut Painter, area: Rect, context: &Context) {
        let (Some((recorded, ui)), town) = (&self.round, town_of(context)) else { return };
        ui.draw(recorded, painter, area);
        let progress = if town.rival.is_empty() { "not yet begun" } else { &town.rival };
        let (words, ink) =
            verdict(town).unwrap_or((format!("{}: {progress}", rival_of(town)), Ink::Cool));
        if self.is_playing() {
            let row = area.cut_bottom(1).1;
            painter.fill(row, Ink::Back);
            painter.centred(row, &format!(" {words} "), Ink::Back.on(ink).bold());
        }
    }

    fn deadline(&self) -> Option<Millis> {
        self.round.as_ref().and_then(|(recorded, ui)| ui.deadline(recorded))
    }

    fn advance(&mut self, context: &mut Context) {
        self.drive(context, RoundUi::advance);
    }

    fn interrupt(&mut self, context: &mut Context) {
        self.drive(context, RoundUi::interrupt);
    }

    fn receive(&mut self, answer: &mut Answer, context: &mut Context) {
        self.drive(context, |ui, recorded, context| ui.receive(answer, recorded, context));
    }

    fn close(&mut self, context: &mut Context) {
        if let Some((recorded, _)) = &mut self.round {
            recorded.flush(context);
        }
    }

    fn is_in_play(&self) -> bool {
        self.round.as_ref().is_some_and(|(_, ui)| ui.is_in_play())
    }

    fn music(&self) -> Option<&str> {
        self.round.as_ref().map(|(_, ui)| ui.music())
    }
}
