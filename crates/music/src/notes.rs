//! Reads note data. `docs/sound.md` describes the format.

use std::collections::BTreeMap;

use super::RATE;
use super::instrument::Instrument;

#[derive(Debug, thiserror::Error)]
pub enum NoteError {
    #[error("{0:?} is no {1}")]
    BadWord(String, &'static str),
    #[error("bar {bar} is not {units} units long")]
    BarLength { bar: usize, units: usize },
    #[error("notes come after a section")]
    NoSection,
    #[error("{0}, in: {1}")]
    InLine(Box<NoteError>, String),
}

fn number<N: std::str::FromStr>(word: &str) -> Result<N, NoteError> {
    word.parse().map_err(|_| NoteError::BadWord(word.into(), "number"))
}

#[derive(Debug, Clone, Copy)]
pub struct Note {
    /// In frames, from the start of its passage.
    pub start: usize,
    pub length: usize,
    /// In hertz, at its start and at its end.
    pub pitch: (f32, f32),
    pub instrument: Instrument,
    pub level: f32,
}

/// Notes in the order in which they start.
#[derive(Debug, Clone, Default)]
pub struct Passage {
    pub notes: Vec<Note>,
    pub length: usize,
}

#[derive(Default)]
pub struct NoteData {
    /// Frames to a unit of length.
    unit: usize,
    /// Units to a bar; 0 if there are no bars.
    bar: usize,
    voices: BTreeMap<String, (Instrument, f32)>,
    chords: BTreeMap<String, String>,
    form: Vec<String>,
    sections: Vec<(String, Vec<Passage>)>,
}

/// The notes of a chord follow each other by this many frames, as a hand strums them.
const STRUM: usize = 400;

/// "c#4" in hertz.
fn pitch(name: &str) -> Option<f32> {
    let (letter, rest) = name.split_at_checked(1)?;
    let step = "c.d.ef.g.a.b".find(letter).filter(|_| letter != ".")? as f32;
    let (shift, octave) = match rest.split_at_checked(1)? {
        ("#", octave) => (1.0, octave),
        ("b", octave) => (-1.0, octave),
        _ => (0.0, rest),
    };
    let semitones = step + shift - 9.0 + 12.0 * (f32::from(octave.parse::<u8>().ok()?) - 4.0);
    Some(440.0 * (semitones / 12.0).exp2())
}

impl NoteData {
    pub fn parse(text: &str) -> Result<Self, NoteError> {
        let mut data = Self::default();
        for line in text.lines() {
            data.read(line).map_err(|error| NoteError::InLine(error.into(), line.into()))?;
        }
        Ok(data)
    }

    fn read(&mut self, line: &str) -> Result<(), NoteError> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] | ["#", ..] => {}
            ["tempo", units] => self.unit = RATE as usize * 60 / number::<usize>(units)?.max(1),
            ["bar", units] => self.bar = number(units)?,
            ["voice", name, instrument, level] => {
                let instrument = Instrument::named(instrument)
                    .ok_or_else(|| NoteError::BadWord(instrument.into(), "instrument"))?;
                self.voices.insert(name.into(), (instrument, number(level)?));
            }
            ["chord", name, notes] => _ = self.chords.insert(name.into(), notes.into()),
            ["form", ref names @ ..] => self.form = names.iter().map(|&name| name.into()).collect(),
            ["section", name] => self.sections.push((name.into(), Vec::new())),
            [voice, ref words @ ..] => {
                let unknown = || NoteError::BadWord(voice.into(), "voice");
                let part = self.part(*self.voices.get(voice).ok_or_else(unknown)?, words)?;
                self.sections.last_mut().ok_or(NoteError::NoSection)?.1.push(part);
            }
        }
        Ok(())
    }

    fn part(
        &self,
        (instrument, level): (Instrument, f32),
        words: &[&str],
    ) -> Result<Passage, NoteError> {
        let (mut notes, mut units, mut lasts, mut bars) = (Vec::new(), 0, 1, 0);
        for &word in words.iter().chain((self.bar > 0).then_some(&"|")) {
            if word == "|" {
                bars += 1;
                if units != bars * self.bar {
                    return Err(NoteError::BarLength { bar: bars, units: self.bar });
                }
                continue;
            }
            let (sounds, length) = word.split_once(':').unwrap_or((word, ""));
            if !length.is_empty() {
                lasts = number(length)?;
            }
            let sounds = self.chords.get(sounds).map_or(sounds, String::as_str);
            for (nth, sound) in sounds.split('+').filter(|&sound| sound != "-").enumerate() {
                let (from, to) = sound.split_once('>').unwrap_or((sound, sound));
                let pitch = pitch(from)
                    .zip(pitch(to))
                    .ok_or_else(|| NoteError::BadWord(sound.into(), "note"))?;
                let (start, length) = (units * self.unit + nth * STRUM, lasts * self.unit);
                notes.push(Note {
                    start,
                    length: length.saturating_sub(nth * STRUM),
                    pitch,
                    instrument,
                    level,
                });
            }
            units += lasts;
        }
        Ok(Passage { notes, length: units * self.unit })
    }

    /// One section. In music, a part of one bar repeats throughout it.
    pub fn section(&self, name: &str) -> Option<Passage> {
        let (_, parts) = self.sections.iter().find(|(other, _)| other == name)?;
        let mut whole =
            Passage { notes: Vec::new(), length: parts.iter().map(|part| part.length).max()? };
        for part in parts {
            let times =
                if part.length == self.bar * self.unit { whole.length / part.length } else { 1 };
            (0..times).for_each(|nth| whole.add(part, nth * part.length));
        }
        whole.notes.sort_by_key(|note| note.start);
        Some(whole)
    }

    /// The sections in the order of the form.
    pub fn piece(&self) -> Option<Passage> {
        let mut piece = Passage::default();
        for name in &self.form {
            let section = self.section(name)?;
            piece.add(&section, piece.length);
            piece.length += section.length;
        }
        Some(piece).filter(|piece| piece.length > 0)
    }
}

impl Passage {
    fn add(&mut self, other: &Passage, offset: usize) {
        self.notes
            .extend(other.notes.iter().map(|&note| Note { start: note.start + offset, ..note }));
    }
}
