//! All that the arcade knows of a player, and how it is put into words.

use vindication_core::games::{Difficulty, GameKind, Medal, Mode};
use vindication_core::save::{ArcadeLog, ArcadeNote, Score, Scores};

use super::figure;
use crate::context::Context;
use crate::host::{RecordingId, Request, Write};
use crate::screens::{Nav, Screen};
use crate::ui::{Ink, Rgb, text};

pub type Table<'a> = (GameKind, &'a str, Difficulty);

const MARKS_WIDTH: u16 = 36;

#[derive(Default)]
pub struct Records {
    pub scores: Scores,
    pub log: ArcadeLog,
}

impl Records {
    /// Asks the host for them, and hands them to the screen in front.
    pub fn fetch<S: Screen>(keep: fn(&mut S, Records, &mut Context) -> Nav) -> Nav {
        Nav::fetch(Request::Scores, move |_: &mut S, scores, _| {
            Nav::fetch(Request::Arcade, move |screen: &mut S, log, context| {
                keep(screen, Records { scores, log }, context)
            })
        })
    }

    /// Has the host store a note, and enters it in this copy too.
    pub fn note(&mut self, note: ArcadeNote, recording: RecordingId, context: &mut Context) {
        self.log.enter(note.clone(), "");
        context.store(Write::Arcade { note, recording });
    }

    pub fn table(&self, (game, mode, difficulty): Table) -> &[Score] {
        self.scores.table(game, mode, difficulty)
    }

    pub fn best(&self, table: Table) -> Option<u32> {
        self.table(table).first().map(|row| row.score)
    }

    pub fn medal(&self, table: Table) -> Option<Medal> {
        Medal::of(table, self.best(table)?)
    }

    /// The medal of each of a game's tables that has earned one.
    pub fn medals(&self, game: GameKind) -> Vec<Medal> {
        tables_of(game).filter_map(|table| self.medal(table)).collect()
    }

    /// The stages of a campaign that are cleared, and their stars.
    pub fn progress(&self, game: GameKind, mode: &Mode) -> (usize, usize) {
        let stars = (0..mode.stages.len()).map(|nth| self.log.stage(game, &mode.id, nth).stars);
        (stars.clone().filter(|&stars| stars > 0).count(), stars.map(usize::from).sum())
    }

    /// The next medal to try for, or else the record.
    pub fn goal(&self, table: Table) -> String {
        let (held, marks) = (self.medal(table), Medal::marks(table).unwrap_or_default());
        let next =
            Medal::ALL.into_iter().zip(marks).find(|&(medal, mark)| Some(medal) > held && mark > 0);
        let next =
            next.map(|(medal, mark)| format!("{} at {}.", name_of(medal), figure(table.0, mark)));
        let best = self.best(table).map(|best| format!("Your best: {}.", figure(table.0, best)));
        text::join(best.iter().chain(&next).map(String::as_str))
    }
}

pub fn tables_of(game: GameKind) -> impl Iterator<Item = Table<'static>> {
    let modes = game.entry().modes.iter().filter(|mode| !mode.unranked);
    modes.flat_map(move |mode| mode.difficulties().iter().map(move |&it| (game, &*mode.id, it)))
}

pub fn name_of(medal: Medal) -> String {
    text::sentence(&medal.to_string())
}

/// A medal's letter on a disc of its metal.
pub fn badge(medal: Medal) -> (&'static str, Ink) {
    let (letter, metal) = [("B", 0xc88450), ("S", 0xc8d0dc), ("G", 0xf8d048)][medal as usize];
    (letter, Rgb::hex(metal).into())
}

/// "Bronze 90  Silver 180  Gold 290", or shorter where that would not fit under a top five.
pub fn marks_line(table: Table) -> Option<String> {
    let [bronze, silver, gold] = Medal::marks(table)?.map(|mark| figure(table.0, mark));
    let full = format!(" Bronze {bronze}  Silver {silver}  Gold {gold}");
    let short = || format!(" Medals at {bronze}, {silver} and {gold}");
    Some(if text::width(&full) <= MARKS_WIDTH { full } else { short() })
}

pub fn stars(earned: u8) -> String {
    "★".repeat(earned.into()) + &"·".repeat(3 - usize::from(earned))
}
