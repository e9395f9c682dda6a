//! The cases played outside any adventure: those still open, and how the others ended.

use std::collections::BTreeMap;
use std::sync::Arc;

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::code::Code;
use super::investigation::Investigation;
use super::request::Request;
use crate::Refusal;
use crate::games::{Difficulty, Status};
use crate::world::World;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct CaseLog {
    format: u64,
    /// The one played last comes first.
    #[serde(deserialize_with = "only_if_sound")]
    open: Vec<Investigation>,
    closed: Vec<Closed>,
    /// Fields that this release does not know are written back as they came.
    #[serde(flatten)]
    unknown: BTreeMap<String, serde_json::Value>,
}

/// How a case ended the first time that it was played.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Closed {
    pub world: String,
    pub code: Code,
    crime: String,
    pub title: String,
    pub on: Date,
    /// Out of ten; 0 if it was not solved.
    pub points: u32,
    merit: i32,
    pub result_line: String,
}

fn only_if_sound<'de, D: serde::Deserializer<'de>>(
    from: D,
) -> Result<Vec<Investigation>, D::Error> {
    let open: Vec<Investigation> = Deserialize::deserialize(from)?;
    match open.iter().all(Investigation::is_sound) {
        true => Ok(open),
        false => Err(serde::de::Error::custom("an open case is damaged")),
    }
}

impl Default for CaseLog {
    fn default() -> Self {
        Self {
            format: Self::FORMAT,
            open: Vec::new(),
            closed: Vec::new(),
            unknown: BTreeMap::new(),
        }
    }
}

impl CaseLog {
    pub(crate) const FORMAT: u64 = 1;

    /// Keeps an investigation as it now stands, in place of any earlier state of its case.
    pub fn enter(&mut self, investigation: &Investigation, today: Date) {
        let case = investigation.case();
        let Some(code) = case.code else { return };
        self.open.retain(|open| (&open.case().world, open.case().code) != (&case.world, case.code));
        if investigation.status() == Status::Playing {
            self.open.insert(0, investigation.clone());
        } else if self.closed(&case.world, code).is_none() {
            self.closed.push(Closed {
                world: case.world.clone(),
                code,
                crime: case.crime.clone(),
                title: case.title.clone(),
                on: today,
                points: investigation.points(),
                merit: investigation.merit(),
                result_line: investigation.result_line(),
            });
        }
    }

    pub fn open<'a>(&'a self, world: &'a str) -> impl Iterator<Item = &'a Investigation> {
        self.open.iter().filter(move |open| open.case().world == world)
    }

    pub fn closed(&self, world: &str, code: Code) -> Option<&Closed> {
        self.closed.iter().find(|closed| closed.world == world && closed.code == code)
    }

    /// A world's closed cases, oldest first.
    pub fn history<'a>(&'a self, world: &'a str) -> impl DoubleEndedIterator<Item = &'a Closed> {
        self.closed.iter().filter(move |closed| closed.world == world)
    }

    pub fn merit(&self, world: &str) -> u32 {
        self.history(world).fold(0, |merit, closed| merit.saturating_add_signed(closed.merit))
    }

    /// The days in a row, up to today or yesterday, whose case was solved on the day itself.
    pub fn streak(&self, world: &str, today: Date) -> u32 {
        let on_the_day =
            |closed: &&Closed| closed.points > 0 && closed.code.date() == Some(closed.on);
        let days: Vec<Date> =
            self.history(world).filter(on_the_day).map(|closed| closed.on).collect();
        let back = std::iter::successors(Some(today), |day| day.yesterday().ok());
        back.skip(usize::from(!days.contains(&today))).take_while(|day| days.contains(day)).count()
            as u32
    }

    /// A case that has not been played, of the kind of crime that has been met least.
    pub fn fresh(
        &self,
        world: &Arc<World>,
        difficulty: Difficulty,
        seed: u64,
    ) -> Result<Code, Refusal> {
        let closed = self.history(&world.id).map(|it| (Some(it.code), &it.crime, &it.title));
        let open =
            self.open(&world.id).map(|it| it.case()).map(|it| (it.code, &it.crime, &it.title));
        let met: Vec<_> = closed.chain(open).collect();
        let mut best = ((true, usize::MAX, 0), Code::new(difficulty, seed % Code::SHORT_SEEDS));
        for code in (0..64).map(|nth| Code::new(difficulty, seed % Code::SHORT_SEEDS + nth)) {
            let request = Request::for_code(Arc::clone(world), code)?;
            let (crime, title) = request.subject();
            let staleness = (
                met.iter().any(|it| it.0 == Some(code)),
                met.iter().filter(|it| it.1 == crime).count(),
                met.iter().filter(|it| it.2 == title).count(),
            );
            best = std::cmp::min_by_key(best, (staleness, code), |it| it.0);
        }
        Ok(best.1)
    }
}
