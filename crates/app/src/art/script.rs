//! Reads the text of a scene or a portrait.

use std::collections::BTreeMap;

use super::error::ArtError;
use super::paint::{Paint, Texture, hex};

const LARGEST_NUMBER: f32 = 1000.0;
const MOST_PREFIXES: usize = 6;
const ANY: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Verb {
    Box,
    Band,
    Arch,
    Oval,
    Ring,
    Spire,
    Poly,
    Line,
    Sprite,
    Put,
    Sky,
    Stars,
    Snowfall,
    Hills,
    Skyline,
    Tree,
    Water,
    Glow,
    Vignette,
}

/// A command's word, its least and most numbers, its least and most paints, and its usage.
type Form = (&'static str, Verb, (usize, usize), (usize, usize), &'static str);

pub const FORMS: &[Form] = &[
    ("box", Verb::Box, (4, 4), (1, 1), "LEFT TOP RIGHT BOTTOM PAINT"),
    ("band", Verb::Band, (2, 2), (1, 1), "TOP BOTTOM PAINT"),
    ("arch", Verb::Arch, (4, 4), (1, 1), "LEFT TOP RIGHT BOTTOM PAINT"),
    ("oval", Verb::Oval, (3, 4), (1, 1), "X Y RADIUS [RADIUS-DOWN] PAINT"),
    ("ring", Verb::Ring, (4, 4), (1, 1), "X Y RADIUS WIDTH PAINT"),
    ("spire", Verb::Spire, (4, 4), (1, 1), "LEFT TOP RIGHT BOTTOM PAINT"),
    ("poly", Verb::Poly, (6, ANY), (1, 1), "X Y X Y X Y ... PAINT"),
    ("line", Verb::Line, (5, ANY), (1, 1), "WIDTH X Y X Y ... PAINT"),
    ("sprite", Verb::Sprite, (2, 3), (1, 9), "ROWS X Y [SCALE] COLOUR ..."),
    ("put", Verb::Put, (0, 3), (0, 3), "PART [X Y [SCALE]] [A [B [C]]]"),
    ("sky", Verb::Sky, (1, 1), (2, 9), "HORIZON COLOUR COLOUR ..."),
    ("stars", Verb::Stars, (1, 1), (1, 1), "BOTTOM COLOUR"),
    ("snowfall", Verb::Snowfall, (1, 1), (1, 1), "DENSITY COLOUR"),
    ("hills", Verb::Hills, (2, 2), (1, 1), "Y HEIGHT PAINT"),
    ("skyline", Verb::Skyline, (2, 2), (1, 3), "Y HEIGHT WALLS [ROOFS [WINDOWS]]"),
    ("tree", Verb::Tree, (3, 3), (1, 1), "X Y HEIGHT PAINT"),
    ("water", Verb::Water, (1, 1), (1, 1), "Y COLOUR"),
    ("glow", Verb::Glow, (3, 4), (1, 1), "X Y RADIUS [RADIUS-DOWN] COLOUR"),
    ("vignette", Verb::Vignette, (0, 0), (1, 1), "COLOUR"),
];

/// A command whose counts of numbers and paints suit its verb.
#[derive(Debug)]
pub struct Command {
    pub verb: Verb,
    /// A part's name, or a sprite's rows.
    pub name: String,
    pub numbers: Vec<f32>,
    pub paints: Vec<Paint>,
    pub texture: Option<Texture>,
}

#[derive(Debug)]
pub enum Step {
    Draw(Command),
    Mirror(Box<Step>),
    /// Left out where there are too few pixels for it.
    Fine(Box<Step>),
    Repeat {
        times: u32,
        across: f32,
        down: f32,
        step: Box<Step>,
    },
}

#[derive(Debug)]
pub struct Script {
    /// In the script's own units.
    pub height: f32,
    /// The row that stays in the middle when the top and bottom are cropped.
    pub focus: Option<f32>,
    pub steps: Vec<Step>,
    pub parts: BTreeMap<String, Vec<Step>>,
}

fn number(word: &str) -> Result<f32, ArtError> {
    let value = word.parse().ok().filter(|value: &f32| value.abs() <= LARGEST_NUMBER);
    value.ok_or_else(|| ArtError::BadWord(word.into(), "a number from -1000 to 1000"))
}

fn command(word: &str, rest: &[&str]) -> Result<Command, ArtError> {
    let form = FORMS.iter().find(|form| form.0 == word);
    let &(word, verb, numbers, paints, usage) =
        form.ok_or_else(|| ArtError::BadWord(word.into(), "a command"))?;
    let misused = || ArtError::Usage(word, usage);
    let (name, rest) = match verb {
        Verb::Put | Verb::Sprite => rest.split_first().ok_or_else(misused)?,
        _ => (&"", rest),
    };
    let texture = rest.last().and_then(|word| Texture::named(word));
    let rest = &rest[..rest.len() - usize::from(texture.is_some())];
    let is_number = |word: &str| hex(word).is_none() && word.parse::<f32>().is_ok();
    let (figures, colours) = rest.split_at(rest.iter().take_while(|w| is_number(w)).count());
    let paired = match verb {
        Verb::Poly => figures.len() % 2 == 0,
        Verb::Line => figures.len() % 2 == 1,
        Verb::Put => figures.len() != 1,
        _ => true,
    };
    let within = |count, (least, most)| least <= count && count <= most;
    if !(paired && within(figures.len(), numbers) && within(colours.len(), paints)) {
        return Err(misused());
    }
    let drawable =
        |dot| matches!(dot, b'.' | b'/') || (1..=colours.len() as u8).contains(&(dot ^ b'0'));
    if verb == Verb::Sprite && !name.bytes().all(drawable) {
        return Err(ArtError::Rule(
            "a sprite's rows hold only dots and the numbers of its colours",
        ));
    }
    let numbers = figures.iter().map(|word| number(word)).collect::<Result<_, _>>()?;
    let paints = colours.iter().map(|word| Paint::parse(word)).collect::<Result<_, _>>()?;
    Ok(Command { verb, name: (*name).to_owned(), numbers, paints, texture })
}

fn step(words: &[&str], prefixes: usize) -> Result<Step, ArtError> {
    let inner = |rest| step(rest, prefixes + 1).map(Box::new);
    match words {
        _ if prefixes > MOST_PREFIXES => Err(ArtError::Rule("too many of mirror, fine and repeat")),
        [] => Err(ArtError::Rule("a command is missing")),
        ["mirror", rest @ ..] => inner(rest).map(Step::Mirror),
        ["fine", rest @ ..] => inner(rest).map(Step::Fine),
        ["repeat", times, across, down, rest @ ..] => Ok(Step::Repeat {
            times: number(times)? as u32,
            across: number(across)?,
            down: number(down)?,
            step: inner(rest)?,
        }),
        ["repeat", ..] => Err(ArtError::Usage("repeat", "TIMES ACROSS DOWN COMMAND")),
        [word, rest @ ..] => command(word, rest).map(Step::Draw),
    }
}

impl Default for Script {
    fn default() -> Self {
        Self { height: 20.0, focus: None, steps: Vec::new(), parts: BTreeMap::new() }
    }
}

impl Script {
    pub fn parse(text: &str) -> Result<Self, ArtError> {
        let (mut script, mut part) = (Self::default(), None);
        for (nth, line) in (1..).zip(text.trim_start_matches('\u{feff}').lines()) {
            for statement in line.split('#').next().unwrap_or_default().split(';') {
                let words: Vec<_> = statement.split_whitespace().collect();
                script
                    .read(&words, &mut part)
                    .map_err(|error| ArtError::OnLine(nth, error.into()))?;
            }
        }
        Ok(script)
    }

    fn read(&mut self, words: &[&str], part: &mut Option<String>) -> Result<(), ArtError> {
        match *words {
            [] => {}
            ["height", units] => self.height = number(units)?.max(1.0),
            ["focus", row] => self.focus = Some(number(row)?),
            ["part", name] if self.parts.contains_key(name) => {
                return Err(ArtError::RepeatedPart(name.into()));
            }
            ["part", name] => *part = Some(name.to_owned()),
            _ => match part {
                Some(name) => self.parts.entry(name.clone()).or_default().push(step(words, 0)?),
                None => self.steps.push(step(words, 0)?),
            },
        }
        Ok(())
    }
}
