//! The parts of the format that the player must reason through: the contents of `casebook.json`.

use schemars::JsonSchema;
use serde::Deserialize;

use super::model::format_types;
use super::{Condition, Gate, Line, Spot};

format_types! {
    /// A question for the player. It has exactly one of `deduce`, `confront`, `examine` and `riddle`.
    pub struct Puzzle {
        /// Unique among puzzles, and without a dot.
        #[schemars(extend("x-defines" = "puzzle"))]
        pub id: String,
        /// The open question, as the casebook and the Next line pose it.
        #[schemars(extend("x-columns" = 56))]
        pub title: String,
        /// It opens once this holds, and once the step that names it, if any, is reached.
        pub(crate) requires: Option<Gate>,
        /// It is open only while this holds, so it can be missed.
        #[serde(rename = "if")]
        pub(crate) when: Option<Condition>,
        /// Told when the player takes it up.
        #[serde(default)]
        pub(crate) prompt: Vec<Line>,
        /// Told when it is solved.
        #[serde(default)]
        pub(crate) lines: Vec<Line>,
        /// A nudge, then a plainer one. The third hint is the answer, which needs no writing.
        #[serde(default)]
        #[schemars(extend("x-columns" = 240))]
        pub(crate) hints: Vec<String>,
        /// A deduction: a sentence whose blanks are `[word]` or `[#clue]`, with `|` between answers.
        #[schemars(extend("x-columns" = 400, "x-blanks" = true))]
        pub(crate) deduce: Option<String>,
        /// A confrontation.
        pub(crate) confront: Option<Confrontation>,
        /// An examination.
        pub(crate) examine: Option<Examination>,
        /// A riddle, or a lock with a fixed code.
        pub(crate) riddle: Option<Riddle>,
    }

    /// Someone's statements, of which the player must refute each false one.
    pub struct Confrontation {
        /// Who is confronted.
        #[schemars(extend("x-names" = "character"))]
        pub character: String,
        /// The wrong tries that they bear; 3 by default. Wits and trust add to it.
        #[schemars(range(min = 1, max = 9))]
        pub(crate) patience: Option<u32>,
        /// What they claim.
        pub statements: Vec<Statement>,
        /// Said to a wrong try, where the statement has no rebuttal of its own.
        pub(crate) rebuttal: Vec<Line>,
        /// Said when their patience runs out.
        #[serde(default)]
        pub(crate) outburst: Vec<Line>,
    }

    /// One claim in a confrontation.
    pub struct Statement {
        /// Unique within its puzzle.
        #[schemars(extend("x-defines" = "part"))]
        pub id: String,
        /// The claim.
        #[schemars(extend("x-columns" = 110))]
        pub text: String,
        /// Said when the player presses it, which costs nothing.
        pub(crate) press: Vec<Line>,
        /// The clues of which any one refutes it. Without any, it stands.
        #[serde(default)]
        #[schemars(extend("x-names" = "clue"))]
        pub(crate) refuted_by: Vec<String>,
        /// Said when it is refuted.
        #[serde(default)]
        pub(crate) retraction: Vec<Line>,
        /// Said when a wrong clue is set against it.
        #[serde(default)]
        pub(crate) rebuttal: Vec<Line>,
    }

    /// A picture with details to look at: either of a `place`, or of an `item`.
    pub struct Examination {
        /// Where it is looked at.
        #[schemars(extend("x-names" = "place"))]
        pub place: Option<String>,
        /// The item that is looked at, wherever the player is.
        #[schemars(extend("x-names" = "item"))]
        pub item: Option<String>,
        /// The picture; by default, the place's or the item's own.
        #[schemars(extend("x-media" = "scene"))]
        pub scene: Option<String>,
        /// It is solved when all that are not idle have been seen.
        pub details: Vec<Detail>,
    }

    /// One thing to look at in an examination.
    pub struct Detail {
        /// Unique within its puzzle.
        #[schemars(extend("x-defines" = "part"))]
        pub id: String,
        /// Shown when it is pointed at.
        #[schemars(extend("x-columns" = 24))]
        pub name: String,
        /// Where it is in the picture.
        pub at: Spot,
        /// What is seen.
        pub(crate) lines: Vec<Line>,
        /// It has no bearing on the question.
        #[serde(default)]
        pub(crate) idle: bool,
    }

    /// An answer to type, or a code to dial: either to a `character`, or at a `place`.
    pub struct Riddle {
        /// Who asks it.
        #[schemars(extend("x-names" = "character"))]
        pub character: Option<String>,
        /// Where it is.
        #[schemars(extend("x-names" = "place"))]
        pub place: Option<String>,
        /// Any of these will do, whatever the case, accents, spaces and punctuation.
        #[serde(default)]
        pub(crate) answers: Vec<String>,
        /// In place of `answers`, the 1 to 8 digits of a lock.
        #[schemars(regex(pattern = "^[0-9]{1,8}$"))]
        pub(crate) code: Option<String>,
        /// Told after a wrong answer.
        #[serde(default)]
        pub(crate) wrong: Vec<Line>,
    }

    /// Something that can fill a blank in a deduction.
    pub(crate) struct Word {
        /// As the sentence has it. Unique among words.
        #[schemars(extend("x-defines" = "word", "x-columns" = 30))]
        pub text: String,
        /// Such as `person`. A blank shows its answer's kind, and offers every word of it.
        pub kind: String,
        /// The clues of which any one brings it. Without any, it is known from the start.
        #[serde(default)]
        #[schemars(extend("x-names" = "clue"))]
        pub from: Vec<String>,
    }

    /// Something that is true of the culprit: a row of the casebook's grid.
    pub struct Test {
        /// Unique among tests.
        #[schemars(extend("x-defines" = "test"))]
        pub id: String,
        /// What is asked of each suspect.
        #[schemars(extend("x-columns" = 30))]
        pub title: String,
        /// It appears once this holds.
        pub(crate) requires: Option<Gate>,
    }

    /// The casebook's grid, in which the player marks suspects against tests.
    pub(crate) struct Grid {
        /// It appears once this holds.
        pub requires: Option<Gate>,
        /// The characters under suspicion.
        #[schemars(extend("x-names" = "character"))]
        pub suspects: Vec<String>,
        /// What is true of the culprit.
        pub tests: Vec<Test>,
    }
}

/// What kind of puzzle it is, with what that kind holds.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Form<'a> {
    Deduction,
    Confrontation(&'a Confrontation),
    Examination(&'a Examination),
    Riddle(&'a Riddle),
}

/// A stretch of a deduction's sentence.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Piece<'a> {
    Text(&'a str),
    Blank(Blank<'a>),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Blank<'a> {
    /// Words, or the ids of clues; any one is right.
    pub answers: Vec<&'a str>,
    pub takes_clue: bool,
}

impl Puzzle {
    pub fn form(&self) -> Form<'_> {
        match (&self.confront, &self.examine, &self.riddle) {
            (Some(confrontation), ..) => Form::Confrontation(confrontation),
            (_, Some(examination), _) => Form::Examination(examination),
            (.., Some(riddle)) => Form::Riddle(riddle),
            _ => Form::Deduction,
        }
    }

    /// Whom the player must be with to work on it.
    pub fn character(&self) -> Option<&str> {
        match self.form() {
            Form::Confrontation(confrontation) => Some(&confrontation.character),
            Form::Riddle(riddle) => riddle.character.as_deref(),
            _ => None,
        }
    }

    /// Where the player must be to work on it.
    pub fn place(&self) -> Option<&str> {
        match self.form() {
            Form::Examination(examination) => examination.place.as_deref(),
            Form::Riddle(riddle) => riddle.place.as_deref(),
            _ => None,
        }
    }

    pub(crate) fn item(&self) -> Option<&str> {
        self.examine.as_ref()?.item.as_deref()
    }

    pub(crate) fn statements(&self) -> &[Statement] {
        self.confront.as_ref().map_or(&[], |confrontation| &confrontation.statements)
    }

    pub(crate) fn details(&self) -> &[Detail] {
        self.examine.as_ref().map_or(&[], |examination| &examination.details)
    }

    /// A deduction's sentence: text and blanks by turns, with text first and last.
    pub(crate) fn pieces(&self) -> Vec<Piece<'_>> {
        let (mut pieces, mut rest) = (Vec::new(), self.deduce.as_deref().unwrap_or_default());
        while let Some((text, (inside, after))) =
            rest.split_once('[').and_then(|(text, open)| Some((text, open.split_once(']')?)))
        {
            let answers = inside.split('|').map(|answer| answer.trim().trim_start_matches('#'));
            let blank = Blank { answers: answers.collect(), takes_clue: inside.starts_with('#') };
            pieces.extend([Piece::Text(text), Piece::Blank(blank)]);
            rest = after;
        }
        pieces.push(Piece::Text(rest));
        pieces
    }

    pub(crate) fn blanks(&self) -> Vec<Blank<'_>> {
        let blank = |piece| if let Piece::Blank(blank) = piece { Some(blank) } else { None };
        self.pieces().into_iter().filter_map(blank).collect()
    }
}

impl Riddle {
    /// How many dials it has, if it is a lock.
    pub fn dials(&self) -> Option<usize> {
        self.code.as_ref().map(String::len)
    }

    pub(crate) fn solutions(&self) -> impl Iterator<Item = &str> {
        self.code.iter().chain(&self.answers).map(String::as_str)
    }

    pub(crate) fn accepts(&self, answer: &str) -> bool {
        let answer = bare_letters(answer);
        self.solutions().any(|solution| bare_letters(solution) == answer)
    }
}

/// An answer without its case, accents, spaces and punctuation.
pub(crate) fn bare_letters(text: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    text.nfkd().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
