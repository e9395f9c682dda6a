//! The short code that names a case, such as `N1-4F7KQ`.

use std::fmt;

use jiff::civil::{Date, date};
use serde::{Deserialize, Serialize};

use crate::games::Difficulty;

/// Raised when the generator or the campaign's words change, so that old codes keep their cases.
pub(super) const REVISION: u32 = 1;
/// Crockford's base 32, which has no letters that look like digits.
const DIGITS: &str = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
const LEVELS: [char; 3] = ['E', 'N', 'H'];
/// The daily cases take the seeds from here on, one a day.
const FIRST_DAILY: (u64, Date) = (1 << 24, date(1900, 1, 1));
const DAILIES: u64 = 1 << 17;

/// A difficulty, a revision of the generator and a seed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub struct Code {
    pub difficulty: Difficulty,
    pub(super) revision: u32,
    pub seed: u64,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CodeError {
    #[error("A code is E, N or H, a number, a dash, then letters and digits.")]
    Malformed,
    #[error("That code has a slip in it. Check each character.")]
    Mistyped,
    #[error("That code is from a newer release.")]
    Newer,
}

impl Code {
    /// New cases take their seeds below this, which keeps their codes short.
    pub const SHORT_SEEDS: u64 = 1 << 20;

    pub fn new(difficulty: Difficulty, seed: u64) -> Self {
        Self { difficulty, revision: REVISION, seed }
    }

    /// The case that is the same for everyone on a date. A new revision must leave the dates
    /// before its release with the revision that they had.
    pub fn daily(day: Date, difficulty: Difficulty) -> Self {
        let days = FIRST_DAILY.1.duration_until(day).as_hours() / 24;
        Self { difficulty, revision: 1, seed: FIRST_DAILY.0.saturating_add_signed(days) }
    }

    /// The date whose case this is, if any.
    pub fn date(self) -> Option<Date> {
        let days = self.seed.checked_sub(FIRST_DAILY.0).filter(|&days| days < DAILIES)? as i64;
        FIRST_DAILY.1.checked_add(jiff::Span::new().days(days)).ok()
    }

    /// The seed's digits, then one that catches a wrong or swapped digit.
    fn digits(self) -> Vec<usize> {
        let places = (self.seed.checked_ilog(32).unwrap_or(0) + 1) as usize;
        let mut digits: Vec<_> =
            (0..places).rev().map(|at| (self.seed >> (5 * at)) as usize % 32).collect();
        let all =
            [self.difficulty as usize, self.revision as usize].into_iter().chain(digits.clone());
        digits.push(all.fold(0, |sum, digit| (sum * 3 + digit) % 31));
        digits
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits: String = self.digits().into_iter().map(|at| &DIGITS[at..=at]).collect();
        write!(f, "{}{}-{digits}", LEVELS[self.difficulty as usize], self.revision)
    }
}

impl std::str::FromStr for Code {
    type Err = CodeError;

    /// Case does not matter, a space serves for the dash, and O, I and L are read as digits.
    fn from_str(text: &str) -> Result<Self, CodeError> {
        let text = text.trim().to_uppercase().replace('O', "0").replace(['I', 'L'], "1");
        let read = || {
            let (head, tail) = text.split_once(['-', '–', ' '])?;
            let level = LEVELS.iter().position(|&level| head.starts_with(level))?;
            let digits = tail.trim().chars().map(|digit| DIGITS.find(digit));
            let digits: Vec<usize> = digits.collect::<Option<_>>()?;
            let mut seed = digits.split_last()?.1.iter();
            let seed =
                seed.try_fold(0u64, |seed, &digit| Some(seed.checked_mul(32)? + digit as u64))?;
            let revision = head[1..].parse().ok().filter(|&revision| revision > 0)?;
            Some((Self { difficulty: Difficulty::ALL[level], revision, seed }, digits))
        };
        match read().ok_or(CodeError::Malformed)? {
            (code, digits) if code.digits() != digits => Err(CodeError::Mistyped),
            (code, _) if code.revision > REVISION => Err(CodeError::Newer),
            (code, _) => Ok(code),
        }
    }
}

impl TryFrom<String> for Code {
    type Error = CodeError;

    fn try_from(text: String) -> Result<Self, CodeError> {
        text.parse()
    }
}

impl From<Code> for String {
    fn from(code: Code) -> String {
        code.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_reads_back_however_it_is_typed() {
        for seed in [0, 1, 32, 1611, 1 << 24, u64::MAX] {
            let code = Code::new(Difficulty::Hard, seed);
            let sloppy = code.to_string().to_lowercase().replace('0', "o").replace('-', " ");
            assert_eq!((code.to_string().parse(), sloppy.parse()), (Ok(code), Ok(code)));
        }
    }

    #[test]
    fn a_bad_code_is_refused_with_the_reason() {
        let code = Code::new(Difficulty::Normal, 1611).to_string();
        assert_eq!(code.replace("JB", "BJ").parse::<Code>(), Err(CodeError::Mistyped));
        assert_eq!(code.replace('N', "H").parse::<Code>(), Err(CodeError::Mistyped));
        for malformed in ["", "N1", "N1-", "Ž1-AB", "N-AB", "N1-U?", "N1-ZZZZZZZZZZZZZZZZ"] {
            assert_eq!(malformed.parse::<Code>(), Err(CodeError::Malformed), "{malformed}");
        }
        let newer = Code { revision: REVISION + 1, ..Code::new(Difficulty::Easy, 7) };
        assert_eq!(newer.to_string().parse::<Code>(), Err(CodeError::Newer));
    }

    #[test]
    fn a_daily_code_knows_its_date() {
        let day = date(2027, 3, 1);
        assert_eq!(Code::daily(day, Difficulty::Normal).date(), Some(day));
        assert_eq!(Code::new(Difficulty::Normal, 1611).date(), None);
    }
}
