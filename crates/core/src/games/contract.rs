//! What every game provides. A game knows nothing of quests, files or terminals.

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Seat, SetupError};
use crate::fingerprint::Fingerprint;
use crate::generated::Generated;
use crate::rng::{Dice, Rng};
use crate::{Cue, Refusal, Stat};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Playing,
    Won,
    Lost,
}

/// How a game relates to time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Pace {
    /// It waits for the player.
    Turns,
    /// It waits for the player, but counts the ticks for its clock.
    Clocked,
    /// It moves on every tick.
    RealTime,
}

/// Which scores are best.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ranking {
    /// The most points, won or lost.
    Points,
    /// The fewest seconds, among wins.
    Seconds,
}

/// A game as its players meet it, whether they are people or bots.
pub trait Game: 'static {
    /// What a player can do. Recordings hold these as JSON, so names are permanent.
    type Move: Serialize + DeserializeOwned;
    /// All that a person can see, and nothing else.
    type View<'a>;

    fn view(&self) -> Self::View<'_>;

    /// What one seat sees, or with `None` a watcher. Only a duel's views differ.
    fn view_for(&self, _seat: Option<Seat>) -> Self::View<'_> {
        self.view()
    }
}

/// A game as the round drives it. The serialised state goes into saves.
pub(crate) trait Rules: Game + Sized {
    /// Every tunable number. A field added after a release needs a serde default.
    type Setup: Serialize + DeserializeOwned + JsonSchema;

    /// Raised when the rules change. A round keeps the revision that it began under, and the
    /// changed rule asks [`RoundContext::revision`] whether it applies.
    const REVISION: u32 = 1;
    /// 2 for a duel.
    const SEATS: usize = 1;
    const PACE: Pace = Pace::Turns;
    const RANKING: Ranking = Ranking::Points;
    /// Whether the arcade lets a move be taken back.
    const HAS_UNDO: bool = matches!(Self::PACE, Pace::Turns | Pace::Clocked);

    /// Checks the documented bounds, quickly. Buffs and easing must keep a setup valid.
    fn validate(setup: &Self::Setup) -> Result<(), SetupError>;

    /// Slower proof that a valid setup can be won, for the world checker.
    fn prove(_setup: &Self::Setup) -> Result<(), SetupError> {
        Ok(())
    }

    /// Applies 1 to [`Stat::MAX`] points of a stat and names the effect: "+2 attempts".
    fn buff(setup: &mut Self::Setup, stat: Stat, points: u8) -> Option<String>;

    /// Makes the easier try that is offered after two losses.
    fn ease(setup: &mut Self::Setup);

    /// Begins a round from a valid setup.
    fn start(setup: Self::Setup, context: &mut RoundContext) -> Result<Self, Refusal>;

    /// Begins a stage of a run, counted from 0. Each is harder, until nobody could win it.
    fn start_stage(_: Self::Setup, _stage: u8, _: &mut RoundContext) -> Result<Self, Refusal> {
        Err(Refusal::new("This game has no runs."))
    }

    /// Called only while playing. Refuses before it changes anything, or rolls any dice.
    fn play(&mut self, action: Self::Move, context: &mut RoundContext) -> Result<(), Refusal>;

    /// A sixtieth of a second passes. Called only while playing, and never for [`Pace::Turns`].
    fn tick(&mut self, _context: &mut RoundContext) {}

    /// As seat one sees it.
    fn status(&self) -> Status;

    /// Whether a win was good enough for the bonus: at par, or without a miss.
    fn is_fine(&self) -> bool;

    /// What a win is worth in a campaign: 1 to 3.
    fn stars(&self) -> u8 {
        if self.is_fine() { 3 } else { 1 }
    }

    fn score(&self) -> u32;

    /// In a game that hides something: moves that win from here, skipping any that are refused.
    fn answer(&self) -> Vec<Self::Move> {
        Vec::new()
    }

    /// Whose move is next.
    fn turn(&self) -> Seat {
        Seat::One
    }

    /// Whether the next move is the computer opponent's, which a bot must send.
    fn awaits_computer(&self) -> bool {
        false
    }

    /// Whether a state read from a file can be played and drawn without a panic.
    fn is_sound(&self) -> bool;

    /// Hashes enough of the state to notice a desync. It never changes within a revision.
    fn fingerprint(&self, print: &mut Fingerprint);
}

/// What a game may use besides its own state.
pub(crate) struct RoundContext<'a> {
    pub(super) revision: u32,
    pub(super) dice: &'a mut Dice,
    pub(super) generated: &'a mut Generated,
    pub(super) cues: &'a mut Vec<Cue>,
}

impl RoundContext<'_> {
    /// The revision of the rules under which this round began.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Chance that is part of the rules, such as where food falls. A replay rolls it again.
    pub fn roll(&mut self, purpose: &str) -> Rng {
        self.dice.roll(purpose)
    }

    /// Runs a generator, in `start` or `play`. A replay uses the recorded result, if it `fits`.
    pub fn generate<T: Serialize + DeserializeOwned>(
        &mut self,
        make: impl FnOnce(&mut Rng) -> T,
        fits: impl FnOnce(&T) -> bool,
    ) -> Result<T, Refusal> {
        let mut rng = self.dice.roll("generator");
        self.generated.next_or(|| Ok(make(&mut rng)), fits)
    }

    /// The round itself cues wins and losses.
    pub fn cue(&mut self, cue: Cue) {
        self.cues.push(cue);
    }
}
