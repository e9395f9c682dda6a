//! Finds what a typed line means on the screen that has been told.

use tui_input::InputRequest;

use super::telling::key_words;
use crate::input::{BACK, CONFIRM, Guide, Intent};
use crate::ui::text::bare_words as bare;
use crate::ui::{Offer, Transcript};

const NO_CHANGE: &str = "Nothing has changed.";
const MOST_TURNS: usize = 200;
const MOST_NAMED: usize = 6;

pub enum Meaning {
    Do {
        intents: Vec<Intent>,
        /// What is done in the field that the intents open.
        in_field: Vec<Intent>,
        /// What to say if nothing comes of it.
        otherwise: String,
    },
    Say(String),
    Ask(String),
    Look,
    Again,
    Choices,
    Help,
    Quit,
}

fn doing(intents: Vec<Intent>, otherwise: &str) -> Meaning {
    let otherwise = if otherwise.is_empty() { NO_CHANGE } else { otherwise }.to_owned();
    Meaning::Do { intents, in_field: Vec::new(), otherwise }
}

/// Fills a field and confirms it. With no words, whatever it suggests stands.
fn typing(words: &str) -> Vec<Intent> {
    let filling = [Intent::Edit(InputRequest::DeleteLine), Intent::Paste(words.into())];
    filling.into_iter().filter(|_| !words.is_empty()).chain([Intent::Act(CONFIRM)]).collect()
}

/// The offers that the words name best: in full, then word by word, then by beginnings of words.
fn named<'a>(typed: &[String], offers: &[&'a Offer]) -> Vec<&'a Offer> {
    let labels: Vec<_> = offers.iter().map(|offer| bare(&offer.label)).collect();
    type Test<'a> = &'a dyn Fn(&[String]) -> bool;
    let tests: [Test; 4] = [
        &|label| label == typed,
        &|label| label.starts_with(typed),
        &|label| typed.iter().all(|word| label.contains(word)),
        &|label| typed.iter().all(|word| label.iter().any(|own| own.starts_with(word))),
    ];
    let passing = |test: Test| -> Vec<_> {
        offers
            .iter()
            .zip(&labels)
            .filter(|(_, label)| test(label))
            .map(|(offer, _)| *offer)
            .collect()
    };
    tests.into_iter().map(passing).find(|found| !found.is_empty()).unwrap_or_default()
}

/// "2", "2 less" or "2 more 10".
fn by_number(typed: &[&str], transcript: &Transcript) -> Option<Meaning> {
    let number: usize = typed.first()?.parse().ok().filter(|_| !transcript.choices.is_empty())?;
    let Some(offer) = number.checked_sub(1).and_then(|at| transcript.choices.get(at)) else {
        // It may be a date or a sum.
        let is_a_label =
            transcript.choices.iter().any(|it| bare(&it.label).starts_with(&[number.to_string()]));
        let range =
            || Meaning::Say(format!("The choices go from 1 to {}.", transcript.choices.len()));
        return (!is_a_label).then(range);
    };
    let times = typed.get(2).map_or(Some(1), |times| times.parse().ok())?.min(MOST_TURNS);
    let intents = match (typed.get(1).copied(), &offer.less) {
        (None, _) => offer.intents.clone(),
        (Some("more"), Some(_)) => vec![offer.intents.clone(); times].concat(),
        (Some("less"), Some(less)) => vec![less.clone(); times],
        _ => return None,
    };
    Some(doing(intents, &offer.note))
}

/// Two clues of a case, by their numbers.
fn picking(numbers: [&str; 2], offers: &[&Offer]) -> Option<Vec<Intent>> {
    let [one, other] =
        numbers.map(|number| offers.iter().find(|it| it.label == format!("pick {number}")));
    Some([&*one?.intents, &other?.intents].concat())
}

pub fn meaning(line: &str, transcript: &Transcript, guide: &Guide) -> Meaning {
    let typed = bare(line);
    let words: Vec<_> = typed.iter().map(String::as_str).collect();
    let keys: Vec<_> = key_words(transcript, guide).into_iter().map(|(word, _)| word).collect();
    let listed = transcript.choices.iter().chain(&transcript.words).chain(&keys);
    let offers: Vec<_> = listed.chain(&transcript.unlisted).collect();
    let (first, rest) = line.split_once(' ').unwrap_or((line, ""));
    // "say hello" opens the line for talking and fills it, and "/wave" needs no "say".
    let opener = if line.starts_with('/') { ("say", line) } else { (first, rest) };
    let opens_field = offers
        .iter()
        .find(|it| ["say", "find"].contains(&&*it.label) && it.label == opener.0.to_lowercase());
    match words[..] {
        _ if transcript.has_field && first == "type" => return doing(typing(rest), ""),
        _ if let Some(offer) =
            opens_field.filter(|_| !opener.1.is_empty() && !transcript.has_field) =>
        {
            let (intents, mut in_field) = (offer.intents.clone(), typing(opener.1));
            // A search is only narrowed by its words, and confirming would pick what it finds.
            in_field.pop_if(|_| offer.label == "find");
            return Meaning::Do { intents, in_field, otherwise: "Done.".into() };
        }
        ["pick", one, other] | [one, other]
            if transcript.moves.is_none()
                && let Some(both) = picking([one, other], &offers) =>
        {
            return doing(both, "");
        }
        ["look"] => return Meaning::Look,
        ["again"] => return Meaning::Again,
        ["choices"] => return Meaning::Choices,
        ["help"] => return Meaning::Help,
        ["quit"] => return Meaning::Quit,
        ["back"] => return doing(vec![Intent::Act(BACK)], ""),
        ["map" | "journal"] => return Meaning::Ask(typed.concat()),
        ["around" | "row", ..] if transcript.moves.is_some() => {
            return Meaning::Ask(typed.join(" "));
        }
        [] if line == "?" => return Meaning::Help,
        _ if transcript.answers.iter().any(|(word, _)| *word == typed.join(" ")) => {
            return Meaning::Ask(typed.join(" "));
        }
        _ => {}
    }
    if transcript.has_field {
        let word = offers.iter().find(|offer| bare(&offer.label) == typed);
        let chosen = word.map(|offer| doing(offer.intents.clone(), ""));
        return chosen
            .or_else(|| by_number(&words, transcript))
            .unwrap_or_else(|| doing(typing(line), ""));
    }
    // "Who Ann" names a value, where the choice "Who: Ann" would turn it.
    if let Some(offer) =
        transcript.unlisted.iter().find(|it| words.len() > 1 && bare(&it.label) == typed)
    {
        return doing(offer.intents.clone(), "");
    }
    if let ["about", number] = words[..]
        && let Some(offer) =
            number.parse().ok().and_then(|it: usize| transcript.choices.get(it.checked_sub(1)?))
    {
        return Meaning::Say(
            if offer.note.is_empty() { &offer.label } else { &offer.note }.clone(),
        );
    }
    match (by_number(&words, transcript), &named(&typed, &offers)[..], &transcript.moves) {
        _ if typed.is_empty() => Meaning::Choices,
        (Some(meaning), ..) => meaning,
        // A move is never taken for the beginning of some other word.
        (_, [offer], moves) if moves.is_none() || bare(&offer.label) == typed => {
            doing(offer.intents.clone(), &offer.note)
        }
        (_, _, Some(how)) => doing(vec![Intent::Words(line.to_lowercase())], how),
        (_, [], None) => Meaning::Say("Nothing here is called that. Choices lists what is.".into()),
        (_, several, None) => {
            let labels: Vec<_> = several.iter().take(MOST_NAMED).map(|it| &*it.label).collect();
            Meaning::Say(format!("Which? {}.", labels.join("; ")))
        }
    }
}
