//! What a game is played under: its mode, its difficulty and the mode's dials.

use vindication_core::games::{Difficulty, GameKind, Mode, Setup};
use vindication_core::save::Choice;

use crate::ui::{Pick, Row};

#[derive(Clone)]
pub struct Terms {
    pub game: GameKind,
    mode: usize,
    /// It is kept through modes that have only one.
    wanted: Difficulty,
    /// What the player has turned the mode's dials to.
    dialled: Setup,
}

impl Terms {
    pub fn new(game: GameKind, difficulty: Difficulty) -> Self {
        let mode = game.entry().default_mode(difficulty);
        Self { game, mode, wanted: difficulty, dialled: Setup::default() }
    }

    /// An id that this release does not know gives the usual mode.
    pub fn in_mode(self, id: &str) -> Self {
        let mode = self.game.entry().modes.iter().position(|mode| mode.id == id);
        Self { mode: mode.unwrap_or(self.mode), ..self }
    }

    /// As the game was last played, or else as a newcomer is offered it.
    pub fn as_left(game: GameKind, choice: Option<&Choice>) -> Self {
        let Some(Choice { mode, difficulty, dials, .. }) = choice else {
            let first = game.entry().opens_on.as_deref().unwrap_or_default();
            return Self::new(game, Difficulty::default()).in_mode(first);
        };
        Self { dialled: dials.clone(), ..Self::new(game, *difficulty).in_mode(mode) }
    }

    /// Those of a round that is under way.
    pub fn of(arcade: &vindication_core::Arcade) -> Self {
        let mut terms = Self::new(arcade.game, arcade.difficulty).in_mode(&arcade.mode);
        for dial in &terms.mode().dials {
            terms.dialled.set(&dial.key, arcade.setup().number(&dial.key).unwrap_or(dial.min));
        }
        terms
    }

    pub fn choice(&self) -> Choice {
        Choice::new(&self.mode().id, self.wanted, self.dialled.clone())
    }

    pub fn mode(&self) -> &'static Mode {
        &self.game.entry().modes[self.mode]
    }

    pub fn difficulty(&self) -> Difficulty {
        if self.mode().one_difficulty { Difficulty::Normal } else { self.wanted }
    }

    pub fn table(&self) -> (GameKind, &'static str, Difficulty) {
        (self.game, &self.mode().id, self.difficulty())
    }

    pub fn setup(&self) -> Setup {
        self.mode().setup(self.game, self.difficulty(), &self.dialled)
    }

    /// Whether any dial is away from its usual value.
    pub fn is_custom(&self) -> bool {
        self.setup() != self.mode().setup(self.game, self.difficulty(), &Setup::default())
    }

    pub fn is_ranked(&self) -> bool {
        !self.mode().unranked && !self.is_custom()
    }

    /// The difficulty, if the mode has several, and the mode, unless it is the usual one.
    pub fn manner(&self) -> String {
        let title = self.mode().title.to_lowercase();
        match self.mode().one_difficulty {
            true => title,
            false if self.mode == self.game.entry().default_mode(self.wanted) => {
                self.wanted.to_string()
            }
            false => format!("{} · {title}", self.wanted),
        }
    }

    pub fn turn_difficulty<T>(&mut self, pick: &Pick<T>) {
        let (entry, before) = (self.game.entry(), self.wanted);
        self.wanted = pick.turn(&Difficulty::ALL, before);
        if self.mode == entry.default_mode(before) {
            self.mode = entry.default_mode(self.wanted);
        }
    }

    pub fn turn_mode<T>(&mut self, pick: &Pick<T>) {
        let modes: Vec<_> = (0..self.game.entry().modes.len()).collect();
        (self.mode, self.dialled) = (pick.turn(&modes, self.mode), Setup::default());
    }

    pub fn turn_dial(&mut self, nth: usize, step: isize) {
        let dial = &self.mode().dials[nth];
        let value = self.setup().number(&dial.key).unwrap_or(dial.min);
        let turned = value.saturating_add_signed(step as i64);
        self.dialled.set(&dial.key, turned.clamp(dial.min, dial.max));
    }

    pub fn reset_dials(&mut self) {
        self.dialled = Setup::default();
    }

    pub fn dial_rows<T>(&self, choice: impl Fn(usize) -> T) -> Vec<Row<T>> {
        let setup = self.setup();
        let rows = self.mode().dials.iter().enumerate().map(|(nth, dial)| {
            let value = setup.number(&dial.key).unwrap_or(dial.min);
            let name = dial.names.get(value.saturating_sub(dial.min) as usize).cloned();
            Row::new(choice(nth), &dial.label).dial(name.unwrap_or(value.to_string()))
        });
        rows.collect()
    }
}
