//! One game in the arcade: its briefing and settings, its rounds and its scores.

use vindication_core::games::{Difficulty, GameKind, Mode, Pace, Presets, Ranking, Setup, Status};
use vindication_core::replay::Recording;
use vindication_core::save::{Score, Scores};
use vindication_core::{Arcade, Play};

use super::top_five;
use crate::art::Gallery;
use crate::context::Context;
use crate::host::{Answer, Request, Write};
use crate::input::{BACK, Guide, Intent};
use crate::recorded_play::RecordedPlay;
use crate::screens::name_prompt::NamePrompt;
use crate::screens::round::{After, Briefing, Outcome, RoundUi};
use crate::screens::{Nav, Screen};
use crate::ui::{Cursor, Ink, Millis, Painter, Pick, Rect, Row};

#[derive(Clone, Copy)]
enum Setting {
    Continue,
    Play,
    Difficulty,
    Mode,
    Dial(usize),
    Steering,
    Name,
}

pub struct ArcadeGame {
    game: GameKind,
    difficulty: Difficulty,
    mode: usize,
    /// What the player has turned the mode's dials to.
    dialled: Setup,
    cursor: Cursor,
    scores: Scores,
    /// A round that was left in the middle, and the text and length of its recording.
    unfinished: Option<(Box<Arcade>, (String, Millis))>,
    round: Option<(RecordedPlay, RoundUi)>,
    /// Whether the round was taken over from a recording, and so earns no place in the scores.
    borrowed: bool,
}

/// The round at the end of a recording, if it is one of `game` that can go on.
fn unfinished_in(recording: &Recording, game: GameKind) -> Option<(Box<Arcade>, (String, Millis))> {
    let play = recording.run(|_, _| {}).ok().filter(|_| recording.commands() > 0)?;
    play.round().filter(|round| round.status() == Status::Playing && round.kind() == game)?;
    let Play::Arcade(arcade) = play else { return None };
    Some((arcade, (recording.pinned().ok()?, recording.duration())))
}

impl ArcadeGame {
    pub fn new(game: GameKind, difficulty: Difficulty) -> Self {
        let (dialled, cursor, scores, unfinished, round) = Default::default();
        let mode = game.entry().default_mode(difficulty);
        Self { game, difficulty, mode, dialled, cursor, scores, unfinished, round, borrowed: false }
    }

    /// Goes on, paused, with a round from a recording whose text so far is `text`.
    pub fn taking_over(arcade: &Arcade, text: String, context: &mut Context) -> Option<Self> {
        Play::from(arcade.clone()).round().filter(|round| round.status() == Status::Playing)?;
        let mut screen = Self { borrowed: true, ..Self::new(arcade.game, arcade.difficulty) };
        screen.resume(arcade.clone(), (text, 0), context);
        Some(screen)
    }

    fn resume(&mut self, arcade: Arcade, recording: (String, Millis), context: &mut Context) {
        let mode = self.game.entry().modes.iter().position(|mode| mode.id == arcade.mode);
        (self.mode, self.difficulty) = (mode.unwrap_or(0), arcade.difficulty);
        let recorded =
            RecordedPlay::continuing(arcade.into(), recording, self.game.name(), context);
        let ui = RoundUi::resume(self.title(), &recorded, context);
        self.take_up(recorded, ui, context);
    }

    /// Until the round ends, its recording is what it can be continued from.
    fn take_up(&mut self, recorded: RecordedPlay, ui: RoundUi, context: &mut Context) {
        if !self.borrowed {
            let (key, recording) = (self.game.name().into(), Some(recorded.recording()));
            context.store(Write::Unfinished { key, recording });
        }
        (self.round, self.cursor) = (Some((recorded, ui)), Cursor(0));
    }

    fn title(&self) -> String {
        let manner = match self.has_difficulty() {
            _ if self.borrowed => "taken over".into(),
            true => self.difficulty.to_string(),
            false => self.mode().title.to_lowercase(),
        };
        format!("{} · {manner}", self.game.entry().title)
    }

    /// A round that a new one replaces still earns its score so far.
    fn give_up_unfinished(&mut self, context: &mut Context) {
        let Some((arcade, recording)) = self.unfinished.take() else { return };
        if Play::Arcade(arcade.clone()).round().is_some_and(|round| round.score() > 0) {
            let chosen = (self.mode, self.difficulty);
            self.resume(*arcade, recording, context);
            self.drive(context, RoundUi::concede);
            ((self.mode, self.difficulty), self.round) = (chosen, None);
        }
    }

    fn mode(&self) -> &'static Mode {
        &self.game.entry().modes[self.mode]
    }

    fn setup(&self) -> Setup {
        let preset = Presets::built_in().setup(self.game, self.difficulty);
        preset.with(&self.mode().set).with(&self.dialled)
    }

    /// The difficulty is the computer's, so two players have none.
    fn has_difficulty(&self) -> bool {
        self.mode().set.number("players") != Some(2)
    }

    fn table(&self) -> &[Score] {
        self.scores.table(self.game, &self.mode().id, self.difficulty)
    }

    fn rows(&self, context: &Context) -> Vec<Row<Setting>> {
        let (entry, setup) = (self.game.entry(), self.setup());
        let mut rows = vec![Row::new(Setting::Play, "Play").ink(Ink::Accent).note(&entry.blurb)];
        if self.unfinished.is_some() {
            let row = Row::new(Setting::Continue, "Continue").value("the unfinished round");
            rows[0].note = "A new round gives the unfinished one up.".into();
            rows.insert(0, row.ink(Ink::Accent).note(&entry.blurb));
        }
        if self.has_difficulty() {
            rows.push(Row::new(Setting::Difficulty, "Difficulty").dial(self.difficulty));
        }
        if entry.modes.len() > 1 {
            rows.push(Row::new(Setting::Mode, "Mode").dial(&self.mode().title));
        }
        for (nth, dial) in self.mode().dials.iter().enumerate() {
            let value = setup.number(&dial.key).unwrap_or(dial.min);
            rows.push(Row::new(Setting::Dial(nth), &dial.label).dial(value));
        }
        if self.game == GameKind::Invaders && !context.key_releases {
            rows.push(
                Row::new(Setting::Steering, "Steering").dial(context.settings.steering.name()),
            );
        }
        if !self.mode().unranked {
            let name = Row::new(Setting::Name, "Name").value(context.settings.name());
            rows.push(name.note("The name that signs your scores."));
        }
        rows
    }

    fn choose(&mut self, pick: Pick<Setting>, context: &mut Context) -> Nav {
        match pick.choice {
            Setting::Continue => {
                if let Some((arcade, recording)) = self.unfinished.take() {
                    self.resume(*arcade, recording, context);
                }
            }
            Setting::Play => self.begin(context),
            Setting::Difficulty => {
                let (entry, before) = (self.game.entry(), self.difficulty);
                self.difficulty = pick.turn(&Difficulty::ALL, before);
                if self.mode == entry.default_mode(before) {
                    self.mode = entry.default_mode(self.difficulty);
                }
            }
            Setting::Mode => {
                let modes: Vec<_> = (0..self.game.entry().modes.len()).collect();
                (self.mode, self.dialled) = (pick.turn(&modes, self.mode), Setup::default());
                // The rows above may have come or gone.
                let at =
                    self.rows(context).iter().position(|row| matches!(row.choice, Setting::Mode));
                self.cursor = Cursor(at.unwrap_or(0));
            }
            Setting::Dial(nth) => {
                let dial = &self.mode().dials[nth];
                let value = self.setup().number(&dial.key).unwrap_or(dial.min);
                let turned = value.saturating_add_signed(pick.step as i64);
                self.dialled.set(&dial.key, turned.clamp(dial.min, dial.max));
            }
            Setting::Steering => context.change_settings(|it| it.steering = it.steering.other()),
            Setting::Name => return Nav::open(NamePrompt::for_scores(context)),
        }
        Nav::Stay
    }

    fn begin(&mut self, context: &mut Context) {
        let (game, difficulty) = (self.game, self.difficulty);
        match Arcade::new(game, difficulty, &self.mode().id, self.setup(), context.seed()) {
            Ok(arcade) => {
                self.borrowed = false;
                self.give_up_unfinished(context);
                let recorded = RecordedPlay::begin(arcade.into(), game.name(), None, context);
                let ui = RoundUi::begin(self.title(), &recorded, context);
                self.take_up(recorded, ui, context);
            }
            Err(refusal) => context.refuse(refusal),
        }
    }

    /// Lets the round act, then enters the score if that ended the round.
    fn drive<T>(
        &mut self,
        context: &mut Context,
        act: impl FnOnce(&mut RoundUi, &mut RecordedPlay, &mut Context) -> T,
    ) -> Option<T> {
        // The round stays in place, so that after a panic its recording is still written.
        let (recorded, ui) = self.round.as_mut()?;
        let result = act(ui, recorded, context);
        if ui.take_closing_events().is_some() {
            recorded.flush(context);
            context.store(Write::EndRound);
            let (recorded, mut ui) = self.round.take()?;
            ui.outcome = self.settle(&recorded, context);
            self.round = Some((recorded, ui));
        }
        Some(result)
    }

    fn settle(&mut self, recorded: &RecordedPlay, context: &mut Context) -> Outcome {
        let rows = vec![
            Row::new(After::Again, "Play again"),
            Row::new(After::Change, "Other settings"),
            Row::new(After::Leave, "Leave"),
        ];
        let (game, mode, difficulty) = (self.game, self.mode(), self.difficulty);
        let Some(round) = recorded.play().round() else { return Outcome::default() };
        let (label, counts) = match game.ranking() {
            Ranking::Seconds => ("Time", round.status() == Status::Won),
            _ => (
                "Score",
                round.score() > 0 || game.pace() == Pace::RealTime && !round.is_conceded(),
            ),
        };
        let figure = top_five::figure(game, round.score());
        let mut lines = vec![(format!(" {label}: {figure}"), Ink::Accent)];
        if !self.borrowed {
            context.store(Write::Unfinished { key: game.name().into(), recording: None });
        }
        if mode.unranked || self.borrowed {
            return Outcome { lines, rows };
        }
        let new = counts.then(|| {
            let score = Score::new(context.settings.name(), round.score(), context.today, None);
            let (table, recording) = ((game, mode.id.clone(), difficulty), recorded.recording());
            context.store(Write::Score { table, score: score.clone(), recording });
            self.scores.enter((game, &mode.id, difficulty), score)
        });
        lines.extend(top_five::lines(game, self.table(), new.flatten()));
        Outcome { lines, rows }
    }
}

impl Screen for ArcadeGame {
    fn guide(&self) -> Guide {
        let mut guide = match &self.round {
            Some((_, ui)) => ui.guide(),
            None => Briefing::<Setting>::guide(self.game, true),
        };
        if let Some(briefing) = &self.mode().briefing {
            guide.about = briefing.iter().map(String::as_str).collect();
        }
        guide
    }

    fn refresh(&mut self, _: &mut Context) -> Nav {
        Nav::fetch(Request::Scores, |screen: &mut Self, scores, _| {
            screen.scores = scores;
            if screen.round.is_some() {
                return Nav::Stay;
            }
            let key = screen.game.name().to_owned();
            Nav::fetch(
                |reply| Request::Unfinished(key, reply),
                |screen: &mut Self, kept, _| {
                    screen.unfinished = kept.and_then(|it| unfinished_in(&it, screen.game));
                    Nav::Stay
                },
            )
        })
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        match self.drive(context, |ui, recorded, context| ui.react(intent, recorded, context)) {
            Some(Some(After::Again)) => self.begin(context),
            Some(Some(After::Change)) => self.round = None,
            Some(Some(After::Leave)) => return Nav::Close,
            Some(None) => {}
            None if *intent == Intent::Act(BACK) => return Nav::Close,
            None => {
                let pick = self.cursor.react(intent, &self.rows(context));
                return pick.map_or(Nav::Stay, |pick| self.choose(pick, context));
            }
        }
        Nav::Stay
    }

    fn draw(&self, painter: &mut Painter, area: Rect, context: &Context) {
        if let Some((recorded, ui)) = &self.round {
            return ui.draw(recorded, painter, area);
        }
        let (entry, mode) = (self.game.entry(), self.mode());
        let scores = match mode.unranked {
            true => vec![("This mode keeps no scores.".into(), Ink::Dim)],
            false => top_five::lines(self.game, self.table(), None),
        };
        let briefing = Briefing {
            game: self.game,
            title: &entry.title,
            remark: "Arcade",
            story: String::new(),
            how: mode.briefing.as_ref().unwrap_or(&entry.briefing),
            rows: &self.rows(context),
            cursor: self.cursor,
            aside: ("Top five", scores),
        };
        briefing.draw(painter, area, |painter, area| {
            Gallery::default().scene(painter, area, Some(&format!("game-{}", self.game)), "");
        });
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
        self.drive(context, |ui, recorded, cx| ui.receive(answer, recorded, cx));
    }

    fn close(&mut self, context: &mut Context) {
        if let Some((recorded, _)) = &mut self.round {
            recorded.flush(context);
            context.store(Write::EndRound);
        }
    }

    fn is_in_play(&self) -> bool {
        self.round.as_ref().is_some_and(|(_, ui)| ui.is_in_play())
    }

    fn music(&self) -> Option<&str> {
        Some(self.round.as_ref().map_or("arcade", |(_, ui)| ui.music()))
    }
}
