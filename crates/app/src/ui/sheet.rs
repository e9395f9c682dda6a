//! The cells of a frame. Each is twelve plain bytes, so that rows are quick to copy and compare.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::{Index, Range};

use bytemuck::NoUninit;

use super::{Rect, Rgb, text};

/// A narrow character; or else a grapheme's hash, and how many more columns than one it covers.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, NoUninit)]
#[repr(transparent)]
pub struct Symbol(u32);

impl Symbol {
    pub const BLANK: Symbol = Symbol::narrow(' ');
    const IS_CLUSTER: u32 = 1 << 28;
    const WIDTH_SHIFT: u32 = 29;
    pub const WIDEST: u16 = 8;

    pub const fn narrow(letter: char) -> Self {
        Self(letter as u32)
    }

    pub fn columns(self) -> usize {
        1 + (self.0 >> Self::WIDTH_SHIFT) as usize
    }

    pub fn as_ascii(self) -> Option<u8> {
        (self.0 < 0x80).then_some(self.0 as u8)
    }

    /// `None` unless it is one character, one column wide.
    pub fn as_narrow(self) -> Option<char> {
        char::from_u32(self.0)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, NoUninit)]
#[repr(C)]
pub struct Cell {
    pub symbol: Symbol,
    pub ink: Rgb,
    pub ground: Rgb,
    pub is_bold: bool,
    pub is_reversed: bool,
}

impl Cell {
    pub const fn new(letter: char, ink: Rgb, ground: Rgb) -> Self {
        Self { symbol: Symbol::narrow(letter), ink, ground, is_bold: false, is_reversed: false }
    }

    pub const fn blank(ground: Rgb) -> Self {
        Self::new(' ', ground, ground)
    }

    /// Whether its ink is out of sight.
    pub fn is_blank(&self) -> bool {
        self.symbol == Symbol::BLANK && !self.is_reversed
    }

    /// As bytes, so that a whole row takes a few instructions.
    pub fn are_same(cells: &[Cell], others: &[Cell]) -> bool {
        bytemuck::cast_slice::<_, u8>(cells) == bytemuck::cast_slice::<_, u8>(others)
    }

    /// Its colours and weight, as one number.
    #[inline(always)]
    fn paint(&self) -> u64 {
        bytemuck::pod_read_unaligned(&bytemuck::bytes_of(self)[size_of::<Symbol>()..])
    }

    /// Whether whatever painted `other` would do for it. A blank's ink is nobody's.
    #[inline(always)]
    pub fn is_painted_like(&self, other: &Cell) -> bool {
        match self.is_blank() {
            true => self.ground == other.ground && !other.is_reversed,
            false => self.paint() == other.paint() && !other.is_blank(),
        }
    }

    #[inline(always)]
    pub fn looks_like(&self, other: &Cell) -> bool {
        self.symbol == other.symbol
            && (self.paint() == other.paint() || self.is_painted_like(other))
    }
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Sheet {
    pub area: Rect,
    /// Row by row. A frame that is only transcribed has none.
    pub cells: Vec<Cell>,
    /// The text of each symbol that is not narrow.
    graphemes: HashMap<Symbol, Box<str>>,
    /// For each row, the columns that may have changed since they were last shown.
    touched: Vec<Range<u16>>,
}

impl Sheet {
    pub fn new(area: Rect) -> Self {
        let mut sheet = Self::default();
        sheet.reuse(area);
        sheet
    }

    pub fn without_cells(area: Rect) -> Self {
        Self { area, ..Self::default() }
    }

    /// Readies it for a frame that draws all over it.
    pub fn reuse(&mut self, area: Rect) {
        self.area = area;
        self.cells.resize(area.area() as usize, Cell::blank(Rgb::BLACK));
        self.graphemes.clear();
        self.touched.clear();
        self.touched.resize(area.height.into(), 0..area.width);
    }

    /// The cells of the first row of `area`, as far as they are on the sheet.
    pub fn row(&mut self, area: Rect) -> &mut [Cell] {
        let (x, width) = (area.x.min(self.area.width), usize::from(self.area.width));
        let first = usize::from(area.y) * width + usize::from(x);
        let count = if area.height == 0 { 0 } else { area.width.min(self.area.width - x) };
        self.touch(area.y, x..x + count);
        self.cells.get_mut(first..first + usize::from(count)).unwrap_or_default()
    }

    fn touch(&mut self, y: u16, columns: Range<u16>) {
        match self.touched.get_mut(usize::from(y)) {
            Some(span) if span.start == span.end => *span = columns,
            Some(span) => *span = span.start.min(columns.start)..span.end.max(columns.end),
            None => {}
        }
    }

    /// Each row that may have changed, with those of its columns.
    pub fn touches(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        let rows = self.touched.iter().enumerate().filter(|(_, span)| !span.is_empty());
        // Where a wide character begins can be told only from the start of its row.
        rows.map(|(y, span)| match self.is_all_narrow() {
            true => (y, span.start.into()..span.end.into()),
            false => (y, 0..self.area.width.into()),
        })
    }

    pub fn is_all_narrow(&self) -> bool {
        self.graphemes.is_empty()
    }

    pub fn forget_touches(&mut self) {
        self.touched.fill(0..0);
    }

    /// The column and row of the first cell that does not look as it does on `other`.
    pub fn first_difference(&self, other: &Sheet) -> Option<(usize, usize)> {
        let at = self.cells.iter().zip(&other.cells).position(|(a, b)| !a.looks_like(b))?;
        Some((at % usize::from(self.area.width), at / usize::from(self.area.width)))
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.cells.chunks(usize::from(self.area.width).max(1))
    }

    pub fn cell(&mut self, x: u16, y: u16) -> Option<&mut Cell> {
        self.row(Rect { x, y, width: 1, height: 1 }).first_mut()
    }

    pub fn fill(&mut self, area: Rect, cell: Cell) {
        let (area, width) = (area.intersection(self.area), usize::from(self.area.width));
        let (first, count) =
            (usize::from(area.y) * width + usize::from(area.x), self.row(area).len());
        self.row(area).fill(cell);
        for row in (1..area.height).filter(|_| count > 0) {
            self.touch(area.y + row, area.left()..area.right());
            self.cells.copy_within(first..first + count, first + usize::from(row) * width);
        }
    }

    pub fn change(&mut self, area: Rect, change: impl Fn(&mut Cell)) {
        for y in area.top()..area.bottom() {
            self.row(Rect { y, ..area }).iter_mut().for_each(&change);
        }
    }

    /// `None` for a grapheme that takes no room.
    pub fn symbol_for(&mut self, grapheme: &str) -> Option<Symbol> {
        let extra = u32::from(text::width(grapheme).min(Symbol::WIDEST).checked_sub(1)?);
        let first = grapheme.chars().next()?;
        if extra == 0 && first.len_utf8() == grapheme.len() {
            return Some(Symbol::narrow(first));
        }
        let mut hasher = DefaultHasher::new();
        grapheme.hash(&mut hasher);
        let hash = hasher.finish() as u32 % Symbol::IS_CLUSTER;
        let symbol = Symbol(extra << Symbol::WIDTH_SHIFT | Symbol::IS_CLUSTER | hash);
        self.graphemes.entry(symbol).or_insert_with(|| grapheme.into());
        Some(symbol)
    }

    pub fn text_of<'a>(&'a self, symbol: Symbol, room: &'a mut [u8; 4]) -> &'a str {
        match symbol.as_narrow() {
            Some(letter) => letter.encode_utf8(room),
            None => self.graphemes.get(&symbol).map_or(" ", |text| text),
        }
    }

    /// Fills `area` from a part of another sheet.
    pub fn copy_from(&mut self, mut other: Sheet, from: Rect, area: Rect) {
        for row in 0..area.height {
            let source = other.row(Rect { y: from.y + row, ..from });
            let target = self.row(Rect { y: area.y + row, ..area });
            target.iter_mut().zip(source).for_each(|(to, from)| *to = *from);
        }
        self.graphemes.extend(other.graphemes);
    }

    #[cfg(test)]
    pub fn text_at(&self, x: u16, y: u16) -> String {
        self.text_of(self[(x, y)].symbol, &mut [0; 4]).to_owned()
    }
}

impl Index<(u16, u16)> for Sheet {
    type Output = Cell;

    fn index(&self, (x, y): (u16, u16)) -> &Cell {
        &self.cells[usize::from(y) * usize::from(self.area.width) + usize::from(x)]
    }
}
