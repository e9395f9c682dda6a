//! One playing of one game.

use std::any::Any;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::seat::{RESIGN, SeatedMove};
use super::{AnyGame, Game, GameKind, Pace, Ranking, RoundContext, Rules, Seat, Setup, Status};
use super::{with_game, with_kind};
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
}

/// What a round is played under. It is recorded, so presets and buffs can be retuned.
#[derive(Serialize, Deserialize)]
struct TunedSetup {
    revision: u32,
    setup: Setup,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    effects: Vec<(Stat, String)>,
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

    fn revision(self) -> u32 {
        with_kind!(self, G => G::REVISION)
    }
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
        let refuse = |error: super::SetupError| Refusal::new(error.message);
        let tune = || {
            let (setup, effects) = setup.tuned(kind, buffs, easier).map_err(refuse)?;
            Ok(TunedSetup { revision: kind.revision(), setup, effects })
        };
        let TunedSetup { revision, setup, effects } =
            generated.next_or(tune, |tuned| tuned.revision <= kind.revision())?;
        let mut dice = Dice::new(seed);
        let context =
            &mut RoundContext { revision, dice: &mut dice, generated, cues: &mut Vec::new() };
        let game =
            with_kind!(kind, G => G::start(setup.typed::<G>().map_err(refuse)?, context)?.into());
        Ok(Self { revision, effects, dice, ticks: 0, conceded: None, game })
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
            Status::Playing => None,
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
        with_game!(&self.game, game => game.score())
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
