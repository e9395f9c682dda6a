//! Puts a puzzle's clues into the words of a world's `cases.json`.

use super::fact::{Clue, Fact};
use crate::rng::Rng;
use crate::world::cases::{CasesFile, Crime, Means, Suspect, Trait, Voice};

/// Which of a voice's lists to draw from.
pub(super) type Lines = fn(&Voice) -> &Vec<String>;

/// Fills each `{blank}` in one pass, so that a name with braces stays a name. A filling that
/// begins a sentence gets a capital.
pub(super) fn fill(line: &str, fillings: &[(&str, &str)]) -> String {
    let mut pieces = line.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (blank, rest) = piece.split_once('}').unwrap_or((piece, ""));
        let filling = fillings.iter().find(|(name, _)| *name == blank).map_or("", |(_, it)| it);
        let mut letters = filling.chars();
        if text.is_empty() || text.trim_end().ends_with(['.', '!', '?']) {
            text.extend(letters.next().into_iter().flat_map(char::to_uppercase));
        }
        text.extend(letters.chain(rest.chars()));
    }
    text
}

/// The words that have been chosen for each of a puzzle's positions.
pub(super) struct Writer<'a> {
    pub words: &'a CasesFile,
    pub crime: &'a Crime,
    pub cast: Vec<&'a Suspect>,
    pub rooms: Vec<&'a String>,
    pub means: Vec<&'a Means>,
    pub traits: Vec<&'a Trait>,
    /// The lines used so far. None comes twice while another would do.
    pub used: Vec<&'a String>,
    pub rng: Rng,
}

impl<'a> Writer<'a> {
    /// An unused line from the first list that has one, or else any from the last.
    pub fn line(&mut self, lists: &[&'a Vec<String>]) -> &'a str {
        let unused = |list: &&'a Vec<String>| -> Vec<&'a String> {
            list.iter().filter(|line| !self.used.contains(line)).collect()
        };
        let fresh = lists.iter().map(unused).find(|lines| !lines.is_empty());
        let lines = fresh.unwrap_or_else(|| lists.last().copied().into_iter().flatten().collect());
        let line = self.rng.pick(&lines).copied();
        self.used.extend(line);
        line.map_or("", String::as_str)
    }

    /// In the suspect's own voice if it has a line left, and otherwise in the common one.
    pub fn said_by(&mut self, who: usize, lines: Lines) -> &'a str {
        self.line(&[lines(&self.cast[who].voice), lines(&self.words.voice)])
    }

    pub fn clue(&mut self, Clue { fact, by, .. }: Clue) -> String {
        let words = self.words;
        let line = match (fact, by) {
            (Fact::CulpritHas { r#trait }, _) => return self.traits[r#trait].trace.clone(),
            (Fact::NotMeans { means }, _) => return self.means[means].unused.clone(),
            (Fact::Between { from, to }, _) => {
                let ends = [("from", &*words.hours[from]), ("to", &*words.hours[to])];
                return fill(&self.crime.between, &ends);
            }
            (Fact::Visited { .. }, None) => self.line(&[&words.traces.visited]),
            (Fact::Count { count: 0, .. }, None) => self.line(&[&words.traces.empty]),
            (Fact::Count { .. }, None) => self.line(&[&words.traces.count]),
            (_, None) => self.line(&[&words.traces.glimpse]),
            (_, Some(by)) => self.said_by(by, lines_for(fact, by)),
        };
        let other = fact.names().iter().find(|&who| Some(who) != by);
        let (count, described) = match fact {
            Fact::Count { count: count @ 1.., .. } => (&*words.counts[count - 1], ""),
            Fact::Glimpse { r#trait, .. } => ("", &*self.traits[r#trait].described),
            _ => ("", ""),
        };
        let fillings = [
            ("who", other.map_or("", |who| &self.cast[who].name)),
            ("room", fact.room().map_or("", |room| self.rooms[room])),
            ("hour", fact.hour().map_or("", |hour| &words.hours[hour])),
            ("count", count),
            ("trait", described),
        ];
        fill(line, &fillings)
    }
}

/// Suspects say `with`, `alone` and `never` only of themselves, and `not-at` and `visited` only
/// of others.
fn lines_for(fact: Fact, by: usize) -> Lines {
    match fact {
        Fact::At { who, .. } if who == by => |voice| &voice.i_was,
        Fact::At { .. } => |voice| &voice.was,
        Fact::NotAt { .. } => |voice| &voice.was_not,
        Fact::With { .. } => |voice| &voice.with,
        Fact::Alone { .. } => |voice| &voice.alone,
        Fact::Visited { .. } => |voice| &voice.visited,
        Fact::Never { .. } => |voice| &voice.never,
        Fact::Count { count: 0, .. } => |voice| &voice.empty,
        Fact::Count { .. } => |voice| &voice.count,
        _ => |voice| &voice.glimpse,
    }
}

#[test]
fn a_filling_is_capitalised_only_at_the_start_of_a_sentence_and_is_never_filled_itself() {
    let fillings = [("hour", "nine"), ("who", "{hour}")];
    assert_eq!(
        fill("{hour}. At {hour}? {hour}, {who}.", &fillings),
        "Nine. At nine? Nine, {hour}."
    );
}
