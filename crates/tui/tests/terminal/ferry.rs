//! The first steps of the starter world, as Ada.

use crate::session::{Home, Session, eventually};

pub const PLAY: &[&str] = &["play", "--player", "Ada", "--world", "ferry", "--record", "ada.jsonl"];

pub fn accept_the_quest(session: &mut Session) -> &mut Session {
    // A key that comes before the last word has appeared only hurries the rest.
    session
        .sees("bank.")
        .keys("\r")
        .sees("bell.")
        .keys("\r")
        .sees("there.")
        .keys("\r")
        .sees("Accepted")
}

pub fn reach_the_lock(session: &mut Session) -> &mut Session {
    accept_the_quest(session).keys("g").sees("how to play").keys("\r").sees("Attempts left: 10")
}

/// The lock's code, read from the save.
pub fn code_of(home: &Home) -> String {
    assert!(eventually(|| home.save()["bout"].is_object()));
    let code = &home.save()["bout"]["round"]["game"]["lockpick"]["code"];
    code.to_string().replace(['[', ',', ']'], "")
}
