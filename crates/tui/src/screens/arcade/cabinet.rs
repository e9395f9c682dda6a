//! One game in the arcade: its briefing and terms, its rounds and its scores.

use serde_json::Value;
use vindication_core::games::{Difficulty, GameKind, Mode, Pace, Presets, Ranking, Setup, Status};
use vindication_core::save::{Score, Scores};
use vindication_core::{Arcade, Play};

use super::top_five;
use crate::art::Gallery;
use crate::context::Context;
use crate::input::{BACK, Guide, Intent};
use crate::job::Job;
use crate::screens::name_prompt::NamePrompt;
use crate::screens::shell::{After, Briefing, Outcome, Shell};
use crate::screens::{Nav, Screen};
use crate::sitting::Sitting;
use crate::ui::{Cursor, Ink, Millis, Painter, Pick, Rect, Row};

#[derive(Clone, Copy)]
enum Term {
    Play,
    Difficulty,
    Mode,
    Dial(usize),
    Steering,
    Name,
}

pub struct Cabinet {
    game: GameKind,
    difficulty: Difficulty,
    mode: usize,
    /// What the player has turned the mode's dials to.
    dialled: Setup,
    cursor: Cursor,
    scores: Scores,
    gallery: Gallery,
    round: Option<(Sitting, Shell)>,
    /// Whether the round was taken over from a recording, and so earns no place in the scores.
    borrowed: bool,
}

impl Cabinet {
    pub fn new(game: GameKind, difficulty: Difficulty) -> Self {
        let (dialled, cursor, scores, gallery) = Default::default();
        Self {
            game,
            difficulty,
            mode: 0,
            dialled,
            cursor,
            scores,
            gallery,
            round: None,
            borrowed: false,
        }
    }

    /// Goes on, paused, with a round from a recording whose text so far is `recorded`.
    pub fn taking_over(arcade: &Arcade, recorded: String, context: &mut Context) -> Option<Self> {
        let play = Play::from(arcade.clone());
        play.round().filter(|round| round.status() == Status::Playing)?;
        let sitting = Sitting::continuing(play, recorded, arcade.game.name(), context);
        let shell =
            Shell::resume(format!("{} · taken over", arcade.game.entry().title), &sitting, context);
        let mode = arcade.game.entry().modes.iter().position(|mode| mode.id == arcade.mode);
        let (mode, round) = (mode.unwrap_or(0), Some((sitting, shell)));
        Some(Self { mode, round, borrowed: true, ..Self::new(arcade.game, arcade.difficulty) })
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

    fn rows(&self, context: &Context) -> Vec<Row<Term>> {
        let (entry, setup) = (self.game.entry(), self.setup());
        let mut rows = vec![Row::new(Term::Play, "Play").ink(Ink::Accent).note(&entry.blurb)];
        if self.has_difficulty() {
            rows.push(Row::new(Term::Difficulty, "Difficulty").dial(self.difficulty));
        }
        if entry.modes.len() > 1 {
            rows.push(Row::new(Term::Mode, "Mode").dial(&self.mode().title));
        }
        for (nth, dial) in self.mode().dials.iter().enumerate() {
            let value = setup.number(&dial.key).unwrap_or(dial.min);
            rows.push(Row::new(Term::Dial(nth), &dial.label).dial(value));
        }
        if self.game == GameKind::Invaders && !context.key_releases {
            rows.push(Row::new(Term::Steering, "Steering").dial(context.settings.steering.name()));
        }
        if !self.mode().unranked {
            let name = Row::new(Term::Name, "Name").value(context.settings.name());
            rows.push(name.note("The name that signs your scores."));
        }
        rows
    }

    fn choose(&mut self, pick: Pick<Term>, context: &mut Context) -> Nav {
        match pick.choice {
            Term::Play => self.begin(context),
            Term::Difficulty => self.difficulty = pick.turn(&Difficulty::ALL, self.difficulty),
            Term::Mode => {
                let modes: Vec<_> = (0..self.game.entry().modes.len()).collect();
                (self.mode, self.dialled) = (pick.turn(&modes, self.mode), Setup::default());
                // The rows above may have come or gone.
                let at = self.rows(context).iter().position(|row| matches!(row.choice, Term::Mode));
                self.cursor = Cursor(at.unwrap_or(0));
            }
            Term::Dial(nth) => {
                let dial = &self.mode().dials[nth];
                let value = self.setup().number(&dial.key).unwrap_or(dial.min);
                let turned = value.saturating_add_signed(pick.step as i64);
                self.dialled.set(&dial.key, turned.clamp(dial.min, dial.max));
            }
            Term::Steering => context.change_settings(|it| it.steering = it.steering.other()),
            Term::Name => return Nav::open(NamePrompt::for_scores(context)),
        }
        Nav::Stay
    }

    fn begin(&mut self, context: &mut Context) {
        let (game, difficulty) = (self.game, self.difficulty);
        match Arcade::new(game, difficulty, &self.mode().id, self.setup(), context.seed()) {
            Ok(arcade) => {
                let sitting = Sitting::begin(arcade.into(), game.name(), None, context);
                let terms = match self.has_difficulty() {
                    true => difficulty.to_string(),
                    false => self.mode().title.to_lowercase(),
                };
                let title = format!("{} · {terms}", game.entry().title);
                let shell = Shell::begin(title, &sitting, context);
                (self.round, self.borrowed) = (Some((sitting, shell)), false);
            }
            Err(refusal) => context.refuse(refusal),
        }
    }

    /// Lets the shell act, then enters the score if that ended the round.
    fn drive<T>(
        &mut self,
        context: &mut Context,
        act: impl FnOnce(&mut Shell, &mut Sitting, &mut Context) -> T,
    ) -> Option<T> {
        let (mut sitting, mut shell) = self.round.take()?;
        let result = act(&mut shell, &mut sitting, context);
        if shell.take_closing_events().is_some() {
            sitting.flush(context);
            shell.outcome = self.settle(&sitting, context);
        }
        self.round = Some((sitting, shell));
        Some(result)
    }

    fn settle(&mut self, sitting: &Sitting, context: &mut Context) -> Outcome {
        let rows = vec![
            Row::new(After::Again, "Play again"),
            Row::new(After::Change, "Other settings"),
            Row::new(After::Leave, "Leave"),
        ];
        let (game, mode, difficulty) = (self.game, self.mode(), self.difficulty);
        let Some(round) = sitting.play().round() else { return Outcome::default() };
        let (label, counts) = match game.ranking() {
            Ranking::Seconds => ("Time", round.status() == Status::Won),
            _ => (
                "Score",
                round.score() > 0 || game.pace() == Pace::RealTime && !round.is_conceded(),
            ),
        };
        let figure = top_five::figure(game, round.score());
        let mut lines = vec![(format!(" {label}: {figure}"), Ink::Accent)];
        if mode.unranked || self.borrowed {
            return Outcome { lines, rows };
        }
        let new = counts.then(|| {
            let replay = sitting.recording().file_name().map(|name| name.to_string_lossy().into());
            let score = Score::new(context.settings.name(), round.score(), context.today(), replay);
            let entered = score.clone();
            context.store(Job::Score { game, mode: mode.id.clone(), difficulty, score });
            self.scores.enter((game, &mode.id, difficulty), entered)
        });
        lines.extend(top_five::lines(game, self.table(), new.flatten()));
        Outcome { lines, rows }
    }
}

impl Screen for Cabinet {
    fn guide(&self) -> Guide {
        let mut guide = match &self.round {
            Some((_, shell)) => shell.guide(),
            None => Briefing::<Term>::guide(self.game, true),
        };
        if let Some(briefing) = &self.mode().briefing {
            guide.about = briefing.iter().map(String::as_str).collect();
        }
        guide
    }

    fn refresh(&mut self, context: &mut Context) {
        self.scores = top_five::read(context);
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        match self.drive(context, |shell, sitting, context| shell.react(intent, sitting, context)) {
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
        if let Some((sitting, shell)) = &self.round {
            return shell.draw(sitting, painter, area);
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
            self.gallery.scene(painter, area, Some(&format!("game-{}", self.game)), "");
        });
    }

    fn deadline(&self) -> Option<Millis> {
        self.round.as_ref().and_then(|(sitting, shell)| shell.deadline(sitting))
    }

    fn advance(&mut self, context: &mut Context) {
        self.drive(context, Shell::advance);
    }

    fn interrupt(&mut self, context: &mut Context) {
        self.drive(context, Shell::interrupt);
    }

    fn take_thought(&mut self, ticket: u64, action: Option<&Value>, context: &mut Context) {
        self.drive(context, |shell, sitting, cx| shell.take_thought(ticket, action, sitting, cx));
    }

    /// An arcade round cannot be taken up again, so one that is left keeps its score so far.
    fn close(&mut self, context: &mut Context) {
        self.drive(context, |shell, sitting, context| {
            sitting.flush(context);
            if sitting.is_intact() && sitting.play().round().is_some_and(|round| round.score() > 0)
            {
                shell.concede(sitting, context);
            }
        });
    }

    fn is_in_play(&self) -> bool {
        self.round.as_ref().is_some_and(|(_, shell)| shell.is_in_play())
    }

    fn music(&self) -> Option<&str> {
        Some(self.round.as_ref().map_or("arcade", |(_, shell)| shell.music()))
    }
}
