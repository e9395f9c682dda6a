//! Small pictures written as rows of letters, several to a sheet.
//!
//! ```text
//! # a comment
//! colour g d4a017
//! sprite open shut
//! .g. ggg
//! g.g ggg
//! ```

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::error::ArtError;
use crate::ui::Rgb;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sprite {
    pub width: i32,
    pub height: i32,
    pixels: Vec<(i32, i32, Rgb)>,
}

pub type Sheet = BTreeMap<String, Sprite>;

impl Sprite {
    /// The position and colour of each pixel that is not clear.
    pub fn pixels(&self) -> impl Iterator<Item = (i32, i32, Rgb)> {
        self.pixels.iter().copied()
    }

    fn add_row(&mut self, row: &str, palette: &BTreeMap<char, Rgb>) -> Result<(), ArtError> {
        for (x, letter) in (0..).zip(row.chars()) {
            self.width = self.width.max(x + 1);
            if letter != '.' {
                let colour = palette
                    .get(&letter)
                    .ok_or_else(|| ArtError::BadWord(letter.into(), "a colour"))?;
                self.pixels.push((x, self.height, *colour));
            }
        }
        self.height += 1;
        Ok(())
    }
}

pub fn parse_sheet(text: &str) -> Result<Sheet, ArtError> {
    let (mut sheet, mut palette, mut names) = (Sheet::new(), BTreeMap::new(), Vec::new());
    let mut read = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [] | ["#", ..] => Ok(()),
        ["colour", letter, hex] => {
            let value = u32::from_str_radix(hex, 16).ok().filter(|_| hex.len() == 6);
            let (letter, value) = (letter.parse::<char>().ok().zip(value))
                .ok_or(ArtError::Rule("a colour is one letter and six hex digits"))?;
            palette.insert(letter, Rgb::hex(value));
            Ok(())
        }
        ["sprite", ref listed @ ..] => {
            names = listed.iter().map(|&name| name.to_owned()).collect();
            Ok(())
        }
        ref rows if rows.len() == names.len() => {
            rows.iter().zip(&names).try_for_each(|(row, name)| {
                sheet.entry(name.clone()).or_default().add_row(row, &palette)
            })
        }
        ref rows => Err(ArtError::UnevenRows { rows: rows.len(), sprites: names.len() }),
    };
    for (number, line) in (1..).zip(text.lines()) {
        read(line).map_err(|error| ArtError::OnLine(number, error.into()))?;
    }
    Ok(sheet)
}

/// A sprite of `assets/art/sprites/<sheet>.txt`. The tests draw them all, so none is missing.
pub fn sprite(sheet: &'static str, name: &str) -> &'static Sprite {
    static SHEETS: Mutex<BTreeMap<&str, &Sheet>> = Mutex::new(BTreeMap::new());
    let mut sheets = SHEETS.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
    let sprites = *sheets.entry(sheet).or_insert_with(|| {
        let text = vindication_assets::art_file(&format!("sprites/{sheet}.txt"));
        let parsed = parse_sheet(text.unwrap_or_default());
        Box::leak(Box::new(parsed.unwrap_or_else(|error| panic!("sprites/{sheet}.txt: {error}"))))
    });
    sprites.get(name).unwrap_or_else(|| panic!("sprites/{sheet}.txt has no {name:?}"))
}
