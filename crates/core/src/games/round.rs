//! One playing of one game.

use std::any::Any;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::run::{self, Run};
use super::seat::{RESIGN, SeatedMove};
use super::{AnyGame, Game, GameKind, Pace, Ranking, RoundContext, Rules, Seat, Setup, Status};
use super::{SetupError, with_game, with_kind};
use crate::fingerprint::Fingerprint;
use crate::generated::Generated;
use crate::refusal::require;
use crate::rng::Dice;
use crate::{Buffs, Cue, Refusal, Stat};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Round {
    revision: u32,
    effects: Vec<(Stat, String)>,
    dice: Dice,
    ticks: u32,
    /// Who gave up. Such a round is over, so it is never saved.
    #[serde(skip)]
    conceded: Option<Seat>,
    game: AnyGame,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    run: Option<Run>,
}

/// What a round is played under. It is recorded, so presets and buffs can be retuned.
#[derive(Serialize, Deserialize)]
struct TunedSetup {
    revision: u32,
    setup: Setup,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    effects: Vec<(Stat, String)>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    run: bool,
}

impl GameKind {
    pub fn pace(self) -> Pace {
        with_kind!(self, G => G::PACE)
    }

    pub fn ranking(self) -> Ranking {
        with_kind!(self, G => G::RANKING)
    }

    /// 2 for a duel, and otherwise 1.
    pub fn seats(self) -> usize {
        with_kind!(self, G => G::SEATS)
    }

    /// Whether the arcade lets a move be taken back.
    pub fn has_undo(self) -> bool {
        with_kind!(self, G => G::HAS_UNDO)
    }

    fn revision(self) -> u32 {
        with_kind!(self, G => G::REVISION)
    }
}

fn refuse(error: SetupError) -> Refusal {
    Refusal::new(error.message)
}

fn start(
    kind: GameKind,
    setup: &Setup,
    stage: Option<u8>,
    context: &mut RoundContext,
) -> Result<AnyGame, Refusal> {
    with_kind!(kind, G => {
        let setup = setup.typed::<G>().map_err(refuse)?;
        Ok(match stage {
            Some(stage) => G::start_stage(setup, stage, context)?.into(),
            None => G::start(setup, context)?.into(),
        })
    })
}

impl Round {
    /// A round outside any recording, for previews, benchmarks and matches between bots.
    pub fn new(game: GameKind, setup: &Setup, seed: u64) -> Result<Self, Refusal> {
        Self::begin(game, setup, &Buffs::default(), false, seed, &mut Generated::default())
    }

    pub(crate) fn begin(
        kind: GameKind,
        setup: &Setup,
        buffs: &Buffs,
        easier: bool,
        seed: u64,
        generated: &mut Generated,
    ) -> Result<Self, Refusal> {
        let tune = || {
            let mut setup = setup.clone();
            let run = setup.0.remove(run::KEY).is_some_and(|it| it == true);
            let (setup, effects) = setup.tuned(kind, buffs, easier).map_err(refuse)?;
            Ok(TunedSetup { revision: kind.revision(), setup, effects, run })
        };
        let TunedSetup { revision, setup, effects, run } =
            generated.next_or(tune, |tuned| tuned.revision <= kind.revision())?;
        let mut dice = Dice::new(seed);
        let context =
            &mut RoundContext { revision, dice: &mut dice, generated, cues: &mut Vec::new() };
        let game = start(kind, &setup, run.then_some(0), context)?;
        let run = run.then(|| Run::new(setup));
        Ok(Self { revision, effects, dice, ticks: 0, conceded: None, game, run })
    }

    /// Makes a move outside any recording. A move that names no seat is made for whoever is next.
    pub fn play(&mut self, action: &Value) -> Result<Vec<Cue>, Refusal> {
        self.play_with(action, &mut Generated::default())
    }

    pub(crate) fn play_with(
        &mut self,
        action: &Value,
        generated: &mut Generated,
    ) -> Result<Vec<Cue>, Refusal> {
        require(self.status() == Status::Playing, "The round is over.")?;
        let kind = self.kind();
        let unknown = |error| Refusal::new(format!("{action} is no move in {kind}: {error}"));
        let seated = action.get("seat").map(|_| SeatedMove::deserialize(action));
        let seated = seated.transpose().map_err(unknown)?;
        if let Some(SeatedMove { seat, action }) = &seated {
            require((*seat as usize) < kind.seats(), "This game has one seat.")?;
            if action == RESIGN {
                return Ok(self.concede_as(*seat));
            }
            require(Some(*seat) == self.turn(), "It is not your turn.")?;
        }
        let action = seated.as_ref().map_or(action, |seated| &seated.action);
        if self.is_between_stages() {
            require(action == Run::NEXT, "This stage is cleared. Go on to the next.")?;
            return self.begin_next_stage(generated);
        }
        let mut cues = Vec::new();
        let context = &mut RoundContext {
            revision: self.revision,
            dice: &mut self.dice,
            generated,
            cues: &mut cues,
        };
        with_game!(&mut self.game, game => {
            game.play(Deserialize::deserialize(action).map_err(unknown)?, context)?
        });
        cues.extend(self.closing_cue());
        Ok(cues)
    }

    fn begin_next_stage(&mut self, generated: &mut Generated) -> Result<Vec<Cue>, Refusal> {
        let (banked, mut dice) = (self.score(), self.dice.clone());
        let run = self.run.clone().expect("only a run has stages");
        let run = Run { cleared: run.cleared.saturating_add(1), banked, ..run };
        let (revision, cues) = (self.revision, &mut Vec::new());
        let context = &mut RoundContext { revision, dice: &mut dice, generated, cues };
        self.game = start(self.kind(), &run.setup, Some(run.stage()), context)?;
        (self.dice, self.run) = (dice, Some(run));
        Ok(vec![Cue::Page])
    }

    pub fn run(&self) -> Option<&Run> {
        self.run.as_ref()
    }

    /// Whether a run waits for [`Run::NEXT`].
    pub fn is_between_stages(&self) -> bool {
        self.run.is_some() && with_game!(&self.game, game => game.status()) == Status::Won
    }

    /// Lets up to `ticks` pass; fewer if the round ends.
    pub fn tick(&mut self, ticks: u32) -> Vec<Cue> {
        let mut cues = Vec::new();
        if self.kind().pace() == Pace::Turns || self.status() != Status::Playing {
            return cues;
        }
        let context = &mut RoundContext {
            revision: self.revision,
            dice: &mut self.dice,
            generated: &mut Generated::default(),
            cues: &mut cues,
        };
        with_game!(&mut self.game, game => for _ in 0..ticks {
            if game.status() != Status::Playing {
                break;
            }
            game.tick(context);
            self.ticks = self.ticks.saturating_add(1);
        });
        cues.extend(self.closing_cue());
        cues
    }

    pub(crate) fn concede(&mut self) -> Vec<Cue> {
        self.concede_as(Seat::One)
    }

    fn concede_as(&mut self, seat: Seat) -> Vec<Cue> {
        self.conceded = Some(seat);
        self.closing_cue().into_iter().collect()
    }

    fn closing_cue(&self) -> Option<Cue> {
        match self.status() {
            Status::Playing => self.is_between_stages().then_some(Cue::Win),
            Status::Won if self.is_fine() => Some(Cue::FineWin),
            Status::Won => Some(Cue::Win),
            Status::Lost => Some(Cue::Loss),
        }
    }

    pub fn kind(&self) -> GameKind {
        self.game.kind()
    }

    /// What a player sees, if this is a round of `G`.
    pub fn view<G: Game>(&self) -> Option<G::View<'_>> {
        with_game!(&self.game, game => &**game as &dyn Any).downcast_ref().map(G::view)
    }

    /// What one seat sees, or with `None` a watcher.
    pub fn view_for<G: Game>(&self, seat: Option<Seat>) -> Option<G::View<'_>> {
        let game: &G = with_game!(&self.game, game => &**game as &dyn Any).downcast_ref()?;
        Some(game.view_for(seat))
    }

    /// As seat one sees it.
    pub fn status(&self) -> Status {
        match self.conceded {
            Some(Seat::One) => Status::Lost,
            Some(Seat::Two) => Status::Won,
            None if self.is_between_stages() => Status::Playing,
            None => with_game!(&self.game, game => game.status()),
        }
    }

    pub fn status_for(&self, seat: Seat) -> Status {
        match (seat, self.status()) {
            (Seat::Two, Status::Won) => Status::Lost,
            (Seat::Two, Status::Lost) => Status::Won,
            (_, status) => status,
        }
    }

    /// Whose move is next; `None` once the round is over.
    pub fn turn(&self) -> Option<Seat> {
        (self.status() == Status::Playing).then(|| with_game!(&self.game, game => game.turn()))
    }

    /// Whether it was given up, and not played to its end.
    pub fn is_conceded(&self) -> bool {
        self.conceded.is_some()
    }

    pub fn is_fine(&self) -> bool {
        self.status() == Status::Won && with_game!(&self.game, game => game.is_fine())
    }

    pub fn score(&self) -> u32 {
        let score = with_game!(&self.game, game => game.score());
        self.run.as_ref().map_or(score, |run| run.total(score))
    }

    /// What it is worth in a campaign: 1 to 3 for a win.
    pub fn stars(&self) -> u8 {
        if self.status() == Status::Won { with_game!(&self.game, game => game.stars()) } else { 0 }
    }

    /// As if it had not been given up.
    pub(crate) fn reopened(&self) -> Round {
        Round { conceded: None, ..self.clone() }
    }

    /// In a game that hides something and is still open: the moves that would win it.
    pub(crate) fn answer(&self) -> Vec<Value> {
        with_game!(&self.game, game => match game.status() {
            Status::Playing => game.answer().iter().map(|each| serde_json::json!(each)).collect(),
            _ => Vec::new(),
        })
    }

    pub fn awaits_computer(&self) -> bool {
        self.status() == Status::Playing && with_game!(&self.game, game => game.awaits_computer())
    }

    /// What the player's buffs do in this round.
    pub fn effects(&self) -> &[(Stat, String)] {
        &self.effects
    }

    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    /// Whether a round read from a file can be played on.
    pub(crate) fn is_sound(&self) -> bool {
        self.revision <= self.kind().revision() && with_game!(&self.game, game => game.is_sound())
    }

    pub(crate) fn fingerprint(&self, print: &mut Fingerprint) {
        print.text(self.kind().name()).number(self.ticks).number(self.score());
        with_game!(&self.game, game => game.fingerprint(print));
    }
}
