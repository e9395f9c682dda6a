//! Beginning a round, and what follows from its end.

use vindication_core::games::forest_wars::ForestWars;
use vindication_core::games::{GameKind, Seat, Status};
use vindication_core::save::ArcadeNote;
use vindication_core::{Arcade, Command, Refusal};

use super::{ArcadeGame, Page, Unfinished};
use crate::context::Context;
use crate::host::Write;
use crate::recorded_play::RecordedPlay;
use crate::screens::arcade::terms::Terms;
use crate::screens::arcade::{campaign, result};
use crate::screens::round::{After, Aids, Ghost, Outcome, RoundUi};
use crate::screens::{Nav, Screen};
use crate::ui::{Cursor, Ink, Row};

/// The same board from its start.
pub fn afresh(arcade: &Arcade) -> Result<Arcade, Refusal> {
    Arcade::new(arcade.game, arcade.difficulty, &arcade.mode, arcade.setup().clone(), arcade.seed())
}

impl ArcadeGame {
    /// A new round on the terms that are set. A seed that is given makes it unranked.
    pub(super) fn begin(&mut self, stage: Option<usize>, seed: Option<u64>, context: &mut Context) {
        let (terms, (game, mode, difficulty)) = (&self.terms, self.terms.table());
        let mut setup = stage.map_or(terms.setup(), |stage| campaign::setup_of(terms, stage));
        if game.seats() == 2 && stage.is_none() && (self.tally[0] + self.tally[1]) % 2 == 1 {
            setup.set("second_starts", true);
        }
        match Arcade::new(game, difficulty, mode, setup, seed.unwrap_or_else(|| context.seed())) {
            Ok(arcade) => {
                self.borrowed = false;
                let note = ArcadeNote::Chose(game, self.terms.choice());
                let recording = self.start(arcade, seed.is_some(), None, context);
                self.records.note(note, recording, context);
            }
            Err(refusal) => context.refuse(refusal),
        }
    }

    /// Returns the number of the round's recording.
    pub(super) fn start(
        &mut self,
        arcade: Arcade,
        is_practice: bool,
        ghost: Option<Ghost>,
        context: &mut Context,
    ) -> crate::host::RecordingId {
        if !self.borrowed {
            self.give_up_unfinished(context);
        }
        let mut recorded =
            RecordedPlay::begin(arcade.into(), self.terms.game.name(), None, context);
        if is_practice {
            recorded.apply(&Command::Play { action: Arcade::UNRANK.into() }, context).ok();
        }
        let (recording, ui) =
            (recorded.recording(), RoundUi::begin(self.title(&recorded), &recorded, context));
        self.take_up(recorded, ui, ghost, context);
        recording
    }

    pub(super) fn resume(&mut self, (arcade, recording): Unfinished, context: &mut Context) {
        self.terms = Terms::of(&arcade);
        let label = self.terms.game.name();
        let recorded = RecordedPlay::continuing((*arcade).into(), recording, label, context);
        let ui = RoundUi::resume(self.title(&recorded), &recorded, context);
        self.take_up(recorded, ui, None, context);
    }

    /// Until the round ends, its recording is what it can be continued from.
    fn take_up(
        &mut self,
        recorded: RecordedPlay,
        ui: RoundUi,
        ghost: Option<Ghost>,
        context: &mut Context,
    ) {
        let (terms, mode) = (&self.terms, self.terms.mode());
        if !self.borrowed {
            let (key, recording) = (terms.game.name().into(), Some(recorded.recording()));
            context.store(Write::Unfinished { key, recording });
        }
        let is_ranked = terms.is_ranked() && !self.borrowed;
        let goal = match &mode.stars {
            Some([.., third]) => Some(format!("For three stars: {}.", third.to_lowercase())),
            None => (is_ranked && mode.endless).then(|| self.records.goal(terms.table())),
        };
        let best = is_ranked.then(|| self.records.best(terms.table()).unwrap_or(0));
        let shows_seed = context.account.is_none() && mode.stages.is_empty();
        let ui = ui.with_aids(Aids { goal, best, ghost, allows_help: true, shows_seed }, &recorded);
        (self.round, self.cursor) = (Some((recorded, ui)), Cursor(0));
    }

    fn stage(&self, recorded: &RecordedPlay) -> Option<usize> {
        self.terms.mode().stage_of(recorded.arcade()?.setup())
    }

    fn title(&self, recorded: &RecordedPlay) -> String {
        let manner = match self.stage(recorded) {
            Some(nth) => format!("{}. {}", nth + 1, self.terms.mode().stages[nth].title),
            None if self.borrowed => "practice".into(),
            None if self.tally == [0, 0] => self.terms.manner(),
            None => format!("{} · match {}–{}", self.terms.manner(), self.tally[0], self.tally[1]),
        };
        format!("{} · {manner}", self.terms.game.entry().title)
    }

    /// A round that a new one replaces still earns its score so far.
    fn give_up_unfinished(&mut self, context: &mut Context) {
        if let Some(unfinished) = self.unfinished.take().filter(|it| it.0.round().score() > 0) {
            let kept = (self.terms.clone(), self.tally);
            self.resume(unfinished, context);
            self.drive(context, RoundUi::concede);
            ((self.terms, self.tally), self.round) = (kept, None);
        }
    }

    /// Lets the round act, then enters the result if that ended the round.
    pub(super) fn drive<T>(
        &mut self,
        context: &mut Context,
        act: impl FnOnce(&mut RoundUi, &mut RecordedPlay, &mut Context) -> T,
    ) -> Option<T> {
        // The round stays in place, so that after a panic its recording is still written.
        let (recorded, ui) = self.round.as_mut()?;
        let result = act(ui, recorded, context);
        if ui.take_closing_events().is_some() {
            result::wind_up(recorded, &mut self.records, context);
            let (recorded, mut ui) = self.round.take()?;
            ui.outcome = self.settle(&recorded, ui.ghost(), context);
            self.round = Some((recorded, ui));
        }
        Some(result)
    }

    fn settle(
        &mut self,
        recorded: &RecordedPlay,
        ghost: Option<&Ghost>,
        context: &mut Context,
    ) -> Outcome {
        let Some(arcade) = recorded.arcade() else { return Outcome::default() };
        let (round, stage) = (arcade.round(), self.stage(recorded));
        if !self.borrowed {
            context.store(Write::Unfinished { key: arcade.game.name().into(), recording: None });
        }
        let is_ranked = self.terms.is_ranked() && !self.borrowed;
        let mut lines = match stage.filter(|_| !self.borrowed) {
            Some(stage) => {
                result::enter_stage((recorded, arcade), stage, &mut self.records, context)
            }
            None if is_ranked && !arcade.is_unranked() => result::enter_score(
                (recorded, round),
                self.terms.table(),
                &mut self.records,
                context,
            ),
            None => vec![(result::score_line(round), Ink::Accent)],
        };
        if let Some(ghost) = ghost {
            let lead = i64::from(round.score()) - i64::from(ghost.final_score);
            lines.push((
                format!(" The ghost made {}: you are {lead:+}.", ghost.final_score),
                Ink::Text,
            ));
        } else if is_ranked && arcade.is_unranked() {
            lines.push((" Unranked: a known board, a hint or an undo.".into(), Ink::Dim));
        }
        let mut footnote = format!(" Seed {}", arcade.seed());
        if arcade.game.seats() == 2 && stage.is_none() && !self.borrowed {
            let [one, two] = self.tally_with(arcade);
            footnote = format!(" Match {one}–{two} ·{footnote}");
        }
        lines.extend(stage.is_none().then_some((footnote, Ink::Dim)));
        Outcome { lines, rows: self.choices_after(arcade, stage) }
    }

    /// The tally once this round is counted, which is not until it can no longer be taken back.
    fn tally_with(&self, arcade: &Arcade) -> [u32; 2] {
        Seat::BOTH.map(|seat| {
            self.tally[seat] + u32::from(arcade.round().status_for(seat) == Status::Won)
        })
    }

    fn choices_after(&self, arcade: &Arcade, stage: Option<usize>) -> Vec<Row<After>> {
        let has_next = |stage| campaign::is_open(&self.terms, &self.records, stage + 1);
        let is_won = arcade.round().status() == Status::Won;
        let is_puzzle =
            arcade.round().view::<ForestWars>().is_some_and(|it| it.moves_left.is_some());
        let choices = [
            (After::Next, "Next", is_won && !self.borrowed && stage.is_some_and(has_next)),
            (After::Again, "Play again", !self.borrowed),
            (After::SameBoard, "Same board again", self.borrowed || stage.is_none()),
            (After::Review, "Review the game", arcade.game == GameKind::ForestWars && !is_puzzle),
            (
                After::Change,
                if stage.is_some() { "All stages" } else { "Other settings" },
                !self.borrowed,
            ),
            (After::Leave, "Leave", true),
        ];
        choices
            .into_iter()
            .filter(|it| it.2)
            .map(|(after, label, _)| Row::new(after, label))
            .collect()
    }

    pub(super) fn go_on(&mut self, after: After, context: &mut Context) -> Nav {
        let Some((recorded, _)) = &self.round else { return Nav::Stay };
        let (Some(arcade), stage) = (recorded.arcade().cloned(), self.stage(recorded)) else {
            return Nav::Close;
        };
        match after {
            After::Leave => return Nav::Close,
            After::Review => return Nav::Review(arcade.into(), None),
            After::Next => self.begin(stage.map(|stage| stage + 1), None, context),
            After::Again => {
                if arcade.game.seats() == 2 && stage.is_none() {
                    self.tally = self.tally_with(&arcade);
                }
                self.begin(stage, None, context);
            }
            After::SameBoard => match afresh(&arcade) {
                Ok(again) => {
                    let ghost = self.round.take().and_then(|(_, ui)| ui.into_ghost());
                    self.start(again, true, ghost, context);
                }
                Err(refusal) => context.refuse(refusal),
            },
            After::Change => {
                (self.round, self.tally, self.page) = (None, [0, 0], Page::Briefing);
                if stage.is_some() {
                    self.open_stages(context);
                }
                // Only the host knows what it has called the recording of a new score.
                return self.refresh(context);
            }
        }
        Nav::Stay
    }
}
