//! A round played for its own sake, which can also be taken back.

use serde::Serialize;
use serde_json::Value;

use super::{Difficulty, GameKind, Pace, Round, Setup, Status};
use crate::generated::Generated;
use crate::refusal::require;
use crate::{Buffs, Command, Cue, Event, Refusal};

#[derive(Debug, Clone, Serialize)]
pub struct Arcade {
    pub game: GameKind,
    pub difficulty: Difficulty,
    /// The id of one of the game's modes.
    pub mode: String,
    #[serde(skip)]
    pub(crate) setup: Setup,
    #[serde(skip)]
    pub(crate) seed: u64,
    /// What generators made when the round began.
    #[serde(skip)]
    pub(crate) made: Vec<Value>,
    pub(crate) round: Round,
    /// The round as it began, and what has been done since, unless it runs in real time.
    #[serde(skip)]
    opening: Round,
    #[serde(skip)]
    past: Vec<Deed>,
    #[serde(skip)]
    is_unranked: bool,
}

#[derive(Debug, Clone)]
enum Deed {
    /// The move is kept as text, which takes a tenth of the room.
    Move {
        action: Box<str>,
        made: Vec<Value>,
        is_computers: bool,
    },
    Ticks(u32),
}

impl Arcade {
    /// The move that takes back the player's last, and any answer to it, even after a loss.
    pub const UNDO: &str = "undo";
    /// The move that gives up the round's place in the scores, as for a hint or a known board.
    pub const UNRANK: &str = "unrank";

    pub fn new(
        game: GameKind,
        difficulty: Difficulty,
        mode: &str,
        setup: Setup,
        seed: u64,
    ) -> Result<Self, Refusal> {
        Self::new_with(game, difficulty, mode, setup, seed, Generated::default())
    }

    pub(crate) fn new_with(
        game: GameKind,
        difficulty: Difficulty,
        mode: &str,
        setup: Setup,
        seed: u64,
        mut generated: Generated,
    ) -> Result<Self, Refusal> {
        let round = Round::begin(game, &setup, &Buffs::default(), false, seed, &mut generated)?;
        let (mode, made, opening, past) = (mode.into(), generated.made, round.clone(), Vec::new());
        Ok(Self {
            game,
            difficulty,
            mode,
            setup,
            seed,
            made,
            round,
            opening,
            past,
            is_unranked: false,
        })
    }

    pub fn round(&self) -> &Round {
        &self.round
    }

    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Whether it has had help, or was marked as practice.
    pub fn is_unranked(&self) -> bool {
        self.is_unranked
    }

    /// The round as it began, and as it stood after each move that has not been taken back.
    pub fn positions(&self) -> impl Iterator<Item = Round> {
        let mut round = self.opening.clone();
        let later = self.past.iter().filter_map(move |deed| {
            deed.repeat(&mut round);
            matches!(deed, Deed::Move { .. }).then(|| round.clone())
        });
        [self.opening.clone()].into_iter().chain(later)
    }

    pub fn can_undo(&self) -> bool {
        self.check_undo().is_ok()
    }

    /// The place of the move that would be taken back.
    fn check_undo(&self) -> Result<usize, Refusal> {
        require(self.game.has_undo(), "This game has no undo.")?;
        let is_final = self.round.is_conceded() || self.round.status() == Status::Won;
        require(!is_final, "The round is over.")?;
        let is_own = |deed: &Deed| matches!(deed, Deed::Move { is_computers: false, .. });
        self.past.iter().rposition(is_own).ok_or_else(|| Refusal::new("There is nothing to undo."))
    }

    /// The clock is not turned back.
    fn undo(&mut self) -> Result<(), Refusal> {
        let mut later = self.past.split_off(self.check_undo()?);
        later.retain(|deed| matches!(deed, Deed::Ticks(_)));
        self.past.append(&mut later);
        self.round = self.opening.clone();
        self.past.iter().for_each(|deed| deed.repeat(&mut self.round));
        Ok(())
    }

    pub(crate) fn apply(
        &mut self,
        command: &Command,
        generated: &mut Generated,
    ) -> Result<Vec<Event>, Refusal> {
        match command {
            Command::Play { action } if action == Self::UNDO => {
                self.undo()?;
                self.is_unranked = true;
                return Ok(vec![Event::Cue(Cue::Page)]);
            }
            Command::Play { action } if action == Self::UNRANK => {
                require(self.round.status() == Status::Playing, "The round is over.")?;
                self.is_unranked = true;
                return Ok(Vec::new());
            }
            _ => {}
        }
        let is_computers = self.round.awaits_computer();
        let events = command.drive(&mut self.round, generated)?;
        match (command, self.past.last_mut()) {
            _ if self.game.pace() == Pace::RealTime || self.round.is_conceded() => {}
            (Command::Play { action }, _) => {
                let (action, made) = (action.to_string().into(), generated.made.clone());
                self.past.push(Deed::Move { action, made, is_computers });
            }
            (Command::Tick { count }, Some(Deed::Ticks(run))) => *run = run.saturating_add(*count),
            (Command::Tick { count }, _) => self.past.push(Deed::Ticks(*count)),
            _ => {}
        }
        Ok(events)
    }

    pub(crate) fn opening(&self) -> &Round {
        &self.opening
    }
}

impl Deed {
    fn repeat(&self, round: &mut Round) {
        match self {
            Deed::Move { action, made, .. } => {
                let action = serde_json::from_str(action).expect("it was written from JSON");
                let played = round.play_with(&action, &mut Generated::replaying(made));
                played.expect("the rules allowed it before");
            }
            Deed::Ticks(count) => _ = round.tick(*count),
        }
    }
}
