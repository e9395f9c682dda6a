//! Frames for a web page, which paints cells itself and needs no terminal.
//!
//! A frame is the length of some JSON as four bytes, that JSON, and then each cell that has changed:
//! its column, row, ink and ground (three bytes each), flags, the length of its text, and its text.
//! The JSON is empty while nothing in it has changed.

use serde::Serialize;

use super::changes::changes;
use crate::input::{Guide, Keymap, Typing};
use crate::look::Theme;
use crate::settings::Settings;
use crate::ui::{Cell, Depth, Look, Painter, Pictures, Rect, Rgb, Sheet, glyphs};
use crate::worlds::Cover;

const BOLD: u8 = 1;
/// The flags above this one are how many more columns than one the cell covers.
const WIDTH_SHIFT: u8 = 1;

/// What the page needs beside the cells.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct PageState {
    pub size: (u16, u16),
    /// Where an input method should open.
    pub cursor: Option<(u16, u16)>,
    /// Whether the screen wants the keyboard.
    pub typing: bool,
    pub keys: Vec<PageKey>,
    pub copied: Option<String>,
}

/// A key to put on a touch screen.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct PageKey {
    action: &'static str,
    label: &'static str,
    /// As the settings name it.
    key: String,
}

impl PageState {
    pub fn of(guide: &Guide, keymap: &Keymap) -> Self {
        let keys = guide.controls.iter().flat_map(|control| {
            control.actions.iter().filter_map(|&action| {
                let key = keymap.keys(action).first()?.to_string();
                Some(PageKey { action: action.id, label: control.label, key })
            })
        });
        Self { typing: guide.typing != Typing::None, keys: keys.collect(), ..Self::default() }
    }
}

#[derive(Default)]
pub struct PagePresenter {
    shown: Sheet,
    look: Option<Look>,
    state: PageState,
    bytes: Vec<u8>,
}

impl PagePresenter {
    pub fn forget(&mut self) {
        self.look = None;
    }

    pub fn discard(&mut self) {
        self.bytes.clear();
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Makes nothing if nothing has changed.
    pub fn present(&mut self, frame: &Sheet, look: Look, state: PageState) {
        let is_known = self.look.replace(look) == Some(look) && self.shown.area == frame.area;
        let json = (!is_known || state != self.state)
            .then(|| serde_json::to_vec(&state).expect("plain JSON"));
        let json = json.unwrap_or_default();
        self.bytes.extend((json.len() as u32).to_le_bytes().into_iter().chain(json));
        let are_narrow = self.shown.is_all_narrow() && frame.is_all_narrow();
        let mut old_rows = self.shown.rows().filter(|_| is_known);
        for (y, row) in frame.rows().enumerate() {
            for mut run in changes(old_rows.next(), row, are_narrow) {
                while !run.is_empty() {
                    encode(&row[run.start], (run.start, y), frame, look, &mut self.bytes);
                    run.start += row[run.start].symbol.columns();
                }
            }
        }
        drop(old_rows);
        if self.bytes.len() == size_of::<u32>() {
            self.bytes.clear();
        }
        self.shown.clone_from(frame);
        self.state = state;
    }
}

fn encode(cell: &Cell, (x, y): (usize, usize), frame: &Sheet, look: Look, bytes: &mut Vec<u8>) {
    let (ink, ground) =
        if cell.is_reversed { (cell.ground, cell.ink) } else { (cell.ink, cell.ground) };
    let flags = (BOLD * u8::from(cell.is_bold)) | (cell.symbol.columns() as u8 - 1) << WIDTH_SHIFT;
    let room = &mut [0; 4];
    let drawn = frame.text_of(cell.symbol, room);
    let in_ascii = look.ascii.then(|| glyphs::in_ascii(drawn)).flatten().map(String::from);
    let symbol = in_ascii.as_deref().unwrap_or(drawn);
    let symbol = &symbol[..symbol.floor_char_boundary(u8::MAX.into())];
    bytes.extend([
        x as u8,
        y as u8,
        ink.0,
        ink.1,
        ink.2,
        ground.0,
        ground.1,
        ground.2,
        flags,
        symbol.len() as u8,
    ]);
    bytes.extend(symbol.as_bytes());
}

/// The title screen's picture, row by row, as the red, green and blue of each pixel.
#[doc(hidden)]
pub fn poster(cover: &Cover, width: u16, height: u16) -> Vec<u8> {
    let (area, settings) = (Rect::new(0, 0, width, height / 2), Settings::default());
    let (mut buffer, look) = (
        Sheet::new(area),
        Look { theme: Theme::default(), depth: Depth::True, ascii: false, motion: false },
    );
    let pixels = Pictures::default().drawing(|rendered| {
        let mut painter = Painter::new(&mut buffer, look, &settings, 0);
        painter.pictures = rendered;
        cover.draw(&mut painter, area, Rect::new(0, area.bottom(), 0, 0));
        (painter.backdrop(area), painter.finish().1)
    });
    let points = (0..pixels.height).flat_map(|y| (0..pixels.width).map(move |x| (x, y)));
    points
        .map(|(x, y)| pixels.colour_at(x, y))
        .flat_map(|Rgb(red, green, blue)| [red, green, blue])
        .collect()
}
