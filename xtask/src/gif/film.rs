//! Turns a run of screens into a looping GIF.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::time::Duration;

use anyhow::Context;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use vindication_pty::{COLUMNS, ROWS};
use vt100::{Color, Screen};

use super::glyphs::{self, HEIGHT, Shape, WIDTH};

type Rgb = [u8; 3];
type Shapes = HashMap<(char, bool), Shape>;

const DEFAULT_INK: Rgb = [220, 220, 220];
const DEFAULT_GROUND: Rgb = [0, 0, 0];
/// The palette entry that lets the frame before show through.
const UNCHANGED: u8 = 0;

#[derive(Clone, Copy, PartialEq)]
struct Cell {
    symbol: char,
    bold: bool,
    ink: Rgb,
    ground: Rgb,
}

#[derive(Default)]
pub struct Film {
    /// Each screen's cells, row by row, and how long it stays.
    stills: Vec<(Vec<Cell>, Duration)>,
}

impl Film {
    pub fn add(&mut self, screen: &Screen, lasts: Duration) {
        let places = (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (row, column)));
        let cells = places.filter_map(|(row, column)| screen.cell(row, column));
        let cells: Vec<_> = cells.map(Cell::from).collect();
        match self.stills.last_mut() {
            Some((last, stays)) if *last == cells => *stays += lasts,
            _ => self.stills.push((cells, lasts)),
        }
    }

    pub fn length(&self) -> Duration {
        self.stills.iter().map(|(_, lasts)| lasts).sum()
    }

    pub fn encode(&self) -> anyhow::Result<Vec<u8>> {
        let (width, height) = (COLUMNS * WIDTH as u16, ROWS * HEIGHT as u16);
        let mut encoder = Encoder::new(Vec::new(), width, height, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        let (mut before, mut shapes) = (&[][..], Shapes::new());
        for (cells, lasts) in &self.stills {
            let delay = (lasts.as_millis() / 10) as u16;
            encoder.write_frame(&Frame { delay, ..changes(before, cells, &mut shapes)? })?;
            before = cells;
        }
        Ok(encoder.into_inner()?)
    }
}

impl From<&vt100::Cell> for Cell {
    fn from(cell: &vt100::Cell) -> Self {
        let rgb = |colour, default| match colour {
            Color::Rgb(red, green, blue) => [red, green, blue],
            Color::Default | Color::Idx(_) => default,
        };
        let (ink, ground) = (rgb(cell.fgcolor(), DEFAULT_INK), rgb(cell.bgcolor(), DEFAULT_GROUND));
        let (ink, ground) = if cell.inverse() { (ground, ink) } else { (ink, ground) };
        let symbol = cell.contents().chars().next().unwrap_or(' ');
        Self { symbol, bold: cell.bold(), ink, ground }
    }
}

/// The smallest frame that covers the cells that have changed.
fn changes(before: &[Cell], now: &[Cell], shapes: &mut Shapes) -> anyhow::Result<Frame<'static>> {
    let columns = usize::from(COLUMNS);
    let changed: Vec<_> = (0..now.len())
        .filter(|&at| before.get(at) != Some(&now[at]))
        .map(|at| (at % columns * WIDTH, at / columns * HEIGHT, now[at]))
        .collect();
    let (left, top, right, bottom) =
        changed.iter().fold((usize::MAX, usize::MAX, 0, 0), |(left, top, right, bottom), cell| {
            let &(x, y, _) = cell;
            (left.min(x), top.min(y), right.max(x + WIDTH), bottom.max(y + HEIGHT))
        });
    let (width, height) = (right - left, bottom - top);
    let palette = palette_for(changed.iter().flat_map(|(.., cell)| [cell.ground, cell.ink]));
    let mut pixels = vec![UNCHANGED; width * height];
    for (x, y, Cell { symbol, bold, ink, ground }) in changed {
        let shape = match shapes.entry((symbol, bold)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(
                glyphs::shape(symbol, bold).with_context(|| format!("the font lacks {symbol}"))?,
            ),
        };
        let (ink, ground) = (entry_for(ink, &palette), entry_for(ground, &palette));
        for (down, row) in shape.iter().enumerate() {
            let start = (y - top + down) * width + x - left;
            pixels[start..][..WIDTH].copy_from_slice(&row.map(|on| if on { ink } else { ground }));
        }
    }
    Ok(Frame {
        left: left as u16,
        top: top as u16,
        width: width as u16,
        height: height as u16,
        buffer: pixels.into(),
        palette: Some(palette.concat()),
        transparent: Some(UNCHANGED),
        dispose: DisposalMethod::Keep,
        ..Frame::default()
    })
}

fn distance(one: Rgb, other: Rgb) -> u32 {
    one.iter().zip(other).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

/// Takes the worst served colour again and again, so that no part of a picture is left without.
fn palette_for(colours: impl Iterator<Item = Rgb>) -> Vec<Rgb> {
    let mut errors: Vec<_> = colours.map(|colour| (u32::MAX, colour)).collect();
    let mut palette = vec![Rgb::default()];
    while let Some(&(1.., worst)) = errors.iter().max().filter(|_| palette.len() < 256) {
        palette.push(worst);
        for (error, colour) in &mut errors {
            *error = distance(*colour, worst).min(*error);
        }
    }
    palette
}

fn entry_for(colour: Rgb, palette: &[Rgb]) -> u8 {
    let nearest = (1..palette.len()).min_by_key(|&entry| distance(palette[entry], colour));
    nearest.map_or(UNCHANGED, |entry| entry as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_still_screen_is_one_frame_and_the_next_holds_only_what_changed() {
        let (mut film, mut terminal) = (Film::default(), vt100::Parser::new(ROWS, COLUMNS, 0));
        for output in ["Prague", "", "\x1b[3;5H\x1b[38;2;200;10;30m█"] {
            terminal.process(output.as_bytes());
            film.add(terminal.screen(), Duration::from_millis(80));
        }
        let bytes = film.encode().unwrap();
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut decoder = options.read_info(&bytes[..]).unwrap();
        assert_eq!(decoder.repeat(), Repeat::Infinite);

        let whole = decoder.read_next_frame().unwrap().unwrap();
        assert_eq!((whole.width, whole.height, whole.delay), (720, 432, 16));
        let cell = decoder.read_next_frame().unwrap().unwrap();
        assert_eq!((cell.left, cell.top, cell.delay), (36, 36, 8));
        assert_eq!(cell.buffer, [200, 10, 30, 255].repeat(WIDTH * HEIGHT));
        assert!(decoder.read_next_frame().unwrap().is_none());
    }

    #[test]
    fn a_colour_that_comes_after_a_thousand_others_still_has_its_entry() {
        let reds = (0..1000u32).map(|nth| [(nth / 4) as u8, (nth % 4) as u8, 0]);
        let palette = palette_for(reds.chain([[0, 0, 200]]));
        assert_eq!(palette.len(), 256);
        assert_eq!(palette[usize::from(entry_for([0, 0, 200], &palette))], [0, 0, 200]);
    }
}
