//! Account names, and which of them could be mistaken for each other.

use std::collections::BTreeSet;

use unicode_security::skeleton;
use vindication_core::save::PlayerId;

use crate::error::Refusal;
use crate::limits;

/// Two names are one if they share a form. Letter case is folded both before and after
/// look-alikes are, since "I" looks like "l" and yet is "i".
pub fn forms(name: &str) -> BTreeSet<String> {
    let fold = |text: &str| -> String {
        skeleton(&text.to_uppercase().to_lowercase()).filter(|it| !" -_.'".contains(*it)).collect()
    };
    [fold(name), fold(&skeleton(name).collect::<String>())].into()
}

pub fn check(name: &PlayerId) -> Result<(), Refusal> {
    let is_a_guest_s = |form: &String| {
        form.strip_prefix("guest").is_some_and(|rest| {
            rest.chars().all(|letter| letter.is_numeric() || "loO".contains(letter))
        })
    };
    let forms = forms(name.as_str());
    if name.as_str().chars().count() > limits::NAME_LENGTH {
        Err(Refusal::Rule("A name here has at most 20 characters."))
    } else if !name.as_str().contains(char::is_alphanumeric) || forms.contains("") {
        Err(Refusal::Rule("A name needs a letter or a digit."))
    } else if forms.iter().any(is_a_guest_s) {
        Err(Refusal::Rule("That name is kept for guests."))
    } else {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_differ_in_case_or_by_look_alikes_are_one() {
        let are_one = |a, b| !forms(a).is_disjoint(&forms(b));
        for (a, b) in [
            ("Ann", "aNN"),
            ("Bill", "BiII"),
            ("Bill", "BILL"),
            ("Bill", "Bi1l"),
            ("Ann", "Аnn"),
            ("poe", "рое"),
            ("BOB", "В0В"),
            ("Marn", "Mam"),
            ("Ann Lee", "Ann_Lee"),
            ("Straße", "STRASSE"),
        ] {
            assert!(are_one(a, b), "{a} {b}");
        }
        assert!(!are_one("Ann", "Anna") && !are_one("Ondřej", "Andrej") && !are_one("李", "雷"));
    }

    #[test]
    fn a_name_cannot_be_a_guest_s_or_unseen() {
        let passes = |name: &str| check(&name.parse().unwrap()).is_ok();
        assert_eq!(["Guest 101", "GUEST", "-_-", &"x".repeat(21)].map(passes), [false; 4]);
        assert_eq!(["Guestrow", "李雷"].map(passes), [true; 2]);
    }
}
