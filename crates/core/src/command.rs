//! What a player can ask of the rules, and what the rules tell back.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::adventure::Deal;
use crate::cases::{self, Case, Investigation};
use crate::games::{Difficulty, Round, Status};
use crate::generated::Generated;
use crate::refusal::require;
use crate::{Cue, Refusal, Stat};

fn is_false(flag: &bool) -> bool {
    !flag
}

/// One input. Recordings hold these as JSON, so every name is permanent.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Command {
    /// Steps to the parent, to a child or along a path. A step in `passing` meets no random event.
    Go {
        place: String,
        #[serde(default, skip_serializing_if = "is_false")]
        passing: bool,
    },
    /// Greets someone, does any step that is a talk with them, and hands in their quests.
    Talk {
        character: String,
    },
    /// Hears a quest's offer, or its reminder once accepted.
    Ask {
        quest: String,
    },
    Accept {
        quest: String,
    },
    Reject {
        quest: String,
    },
    /// Makes the "Next" line follow a quest.
    Track {
        quest: String,
    },
    Topic {
        dialogue: String,
    },
    Choose {
        dialogue: String,
        option: String,
    },
    Search {},
    /// Shows an item or a testimony.
    Present {
        item: String,
        to: String,
    },
    Buy {
        item: String,
    },
    Sell {
        item: String,
    },
    Equip {
        item: String,
    },
    Unequip {
        item: String,
    },
    Train {
        stat: Stat,
    },
    /// Answers the random event with its nth choice, from 1; with none, walks on.
    Respond {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        choice: Option<usize>,
    },
    Errand {
        character: String,
    },
    DropErrand {},
    Today {
        date: Date,
    },
    /// Starts a minigame, using up the listed consumables.
    Begin {
        #[serde(rename = "for")]
        contest: Contest,
        #[serde(default, rename = "use", skip_serializing_if = "Vec::is_empty")]
        using: Vec<String>,
        #[serde(default, skip_serializing_if = "is_false")]
        easier: bool,
    },
    /// Makes a move in the minigame.
    Play {
        #[serde(rename = "move")]
        action: Value,
    },
    Tick {
        count: u32,
    },
    /// Leaves the minigame, as a loss.
    Concede {},
    /// Does a quest's step by its nth alternative, from 1, which is a shortcut.
    Shortcut {
        quest: String,
        way: usize,
    },
    /// Hears a puzzle's prompt.
    TakeUp {
        puzzle: String,
    },
    /// Keeps what stands in a deduction's blanks; an empty one is "".
    Draft {
        puzzle: String,
        words: Vec<String>,
    },
    /// Has a deduction judged, with a word or a clue's id for each blank.
    Deduce {
        puzzle: String,
        words: Vec<String>,
    },
    Press {
        puzzle: String,
        statement: String,
    },
    /// Sets a clue against a statement.
    Refute {
        puzzle: String,
        statement: String,
        with: String,
    },
    Examine {
        puzzle: String,
        detail: String,
    },
    /// Answers a riddle, or tries a lock's code.
    Answer {
        puzzle: String,
        text: String,
    },
    /// Asks for the next hint on a puzzle; without one, on what the Next line says.
    Hint {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        puzzle: Option<String>,
    },
    /// Marks a cell of the casebook's grid; without a verdict, clears it.
    Mark {
        suspect: String,
        test: String,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        verdict: Option<Verdict>,
    },
    /// Pins a clue to a cell of the grid, or takes it off again.
    Pin {
        suspect: String,
        test: String,
        clue: String,
    },
    Style {
        style: Style,
    },
    /// Says that the player has been shown an ending.
    EndingShown {
        ending: String,
    },
    /// Makes a move in a generated case.
    Case {
        #[serde(rename = "move")]
        action: cases::Move,
    },
    /// Begins the adventure's next case: the `case` made from its request, or else one made now.
    TakeCase {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        difficulty: Option<Difficulty>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        case: Option<Box<Case>>,
    },
    /// Takes the pay for a case that is over, and lets its culprit off or reports them.
    CloseCase {
        #[serde(default, skip_serializing_if = "is_false")]
        spare: bool,
    },
    /// Names whoever is behind a story of five cases.
    Unmask {
        suspect: String,
    },
    /// Takes what a trade, a stake or shared work has brought, and gives what it cost.
    Deal(Deal),
    /// In a party's case, the move that another member made in `room`.
    Partner {
        name: String,
        room: usize,
        #[serde(rename = "move")]
        action: cases::Move,
    },
    /// In a party's case, names for each suspect the one partner whom they will speak to.
    Divide {
        partners: Vec<Option<String>>,
    },
}

/// How much the Next line tells.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Style {
    /// It always says where to go.
    #[default]
    Guided,
    /// It poses the open question.
    Detective,
}

/// What the player makes of a suspect and a test.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Verdict {
    Fits,
    Cleared,
}

impl Command {
    /// Gives a round one of the three commands that are meant for it.
    pub(crate) fn drive(
        &self,
        round: &mut Round,
        generated: &mut Generated,
    ) -> Result<Vec<Event>, Refusal> {
        let cues = match self {
            Command::Play { action } => round.play_with(action, generated)?,
            Command::Tick { count } => round.tick(*count),
            Command::Concede {} => {
                require(round.status() == Status::Playing, "The round is over.")?;
                round.concede()
            }
            _ => {
                return Err(Refusal::new("During a game the commands are play, tick and concede."));
            }
        };
        Ok(cues.into_iter().map(Event::Cue).collect())
    }

    /// Gives a case a move of its own, or one for the game of its lock.
    pub(crate) fn investigate(
        &self,
        investigation: &mut Investigation,
        generated: &mut Generated,
    ) -> Result<Vec<Event>, Refusal> {
        match self {
            Command::Case { action } => {
                Ok(vec![Event::Cue(investigation.apply(*action, generated)?)])
            }
            Command::Partner { name, room, action } => {
                Ok(vec![Event::Notice(investigation.follow(name, *room, *action, generated)?)])
            }
            Command::Divide { partners } => investigation.divide(partners).map(|()| Vec::new()),
            _ => investigation.drive_round(|round| self.drive(round, generated)),
        }
    }
}

/// What a minigame is played for.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Contest {
    Quest(String),
    /// A quest's step by way of its nth alternative, from 1, where one place offers several.
    Alternative(String, usize),
    Wager(String),
    Errand,
    Daily,
}

impl Contest {
    pub(crate) fn quest(&self) -> Option<&str> {
        match self {
            Contest::Quest(quest) | Contest::Alternative(quest, _) => Some(quest),
            _ => None,
        }
    }
}

/// One thing said or narrated.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Speech {
    /// A character's id, or `you`; none for the narrator.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub speaker: Option<String>,
    pub text: String,
}

/// Something that a command caused, in the order in which the player should learn of it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Event {
    Said(Speech),
    /// A gain, a loss or a change of a quest's state, in words.
    Notice(String),
    Cue(Cue),
    LevelReached(u32),
    Achieved {
        title: String,
    },
    Ending {
        id: String,
        text: Vec<Speech>,
    },
}
