//! Draws one frame, and notes what in it can be clicked and when it next changes.

use std::any::Any;
use std::iter::zip;

use unicode_segmentation::UnicodeSegmentation;

use super::notes::Notes;
use super::pictures::{Rendered, Renderer, Wanted};
use super::{Cell, Cut, Depth, Ink, Look, Millis, Rect, Rgb, Sheet, Symbol, Transcript, text};
use crate::input::{Action, Hit, Spot, Target};
use crate::settings::Settings;

/// The time between two frames of an animation.
pub const FRAME: Millis = 33;

/// How text is written. An [`Ink`] or an [`Rgb`] serves as one.
#[derive(Debug, Clone, Copy)]
pub struct Pen {
    ink: Ink,
    ground: Option<Ink>,
    bold: bool,
}

impl Pen {
    pub fn on(self, ground: impl Into<Ink>) -> Pen {
        Pen { ground: Some(ground.into()), ..self }
    }

    pub fn bold(self) -> Pen {
        Pen { bold: true, ..self }
    }
}

impl<T: Into<Ink>> From<T> for Pen {
    fn from(ink: T) -> Pen {
        Pen { ink: ink.into(), ground: None, bold: false }
    }
}

impl Ink {
    pub fn on(self, ground: impl Into<Ink>) -> Pen {
        Pen::from(self).on(ground)
    }

    pub fn bold(self) -> Pen {
        Pen::from(self).bold()
    }
}

/// What a frame leaves behind.
#[derive(Debug, Default)]
pub struct Drawn {
    /// In the order drawn, so the last is on top.
    pub targets: Vec<Target>,
    /// When an animation needs the next frame.
    pub wake: Option<Millis>,
    /// Where the terminal's cursor rests, for screen readers and input methods.
    pub cursor: Option<(u16, u16)>,
    pub notes: Notes,
}

pub type Backdrop = std::rc::Rc<dyn Fn(&mut Painter, Rect)>;

/// How a quest wants its game to look.
#[derive(Clone, Default)]
pub struct Dressing {
    /// Draws the scene behind the pieces.
    pub scene: Option<Backdrop>,
    /// What the things to be found are called.
    pub pieces: Option<String>,
}

/// Everything that it draws is clipped to the frame.
pub struct Painter<'a> {
    pub(super) sheet: &'a mut Sheet,
    /// In the plain mode, what is drawn goes here instead.
    pub transcript: Option<&'a mut Transcript>,
    pub look: Look,
    pub settings: &'a Settings,
    pub now: Millis,
    /// Whether the terminal reports key releases, which changes how a game is steered.
    pub key_releases: bool,
    /// Those that are ready to be shown.
    pub pictures: &'a [Rendered],
    pub dressing: Dressing,
    /// Those of the frame before.
    pub earlier: Option<&'a Notes>,
    wanted: Wanted,
    drawn: Drawn,
}

impl<'a> Painter<'a> {
    pub fn new(sheet: &'a mut Sheet, look: Look, settings: &'a Settings, now: Millis) -> Self {
        let (transcript, key_releases, pictures, dressing, earlier, wanted, drawn) =
            Default::default();
        Self {
            sheet,
            transcript,
            look,
            settings,
            now,
            key_releases,
            pictures,
            dressing,
            earlier,
            wanted,
            drawn,
        }
    }

    pub fn finish(self) -> (Drawn, Wanted) {
        (self.drawn, self.wanted)
    }

    /// Leaves something for the next frame, or for a retouch of this one.
    pub fn note(&mut self, note: impl Any + Send) {
        self.drawn.notes.add(Box::new(note));
    }

    /// What the frame before has left, of this type.
    pub fn noted<T: Any>(&self) -> Option<&'a T> {
        self.earlier?.find()
    }

    /// Fills `area` with the picture that has this key, or notes how to render it.
    /// The picture is `columns` wide, and is shown from the cell at `corner`.
    pub fn part_of_picture(
        &mut self,
        area: Rect,
        (columns, corner): (u16, (u16, u16)),
        key: u64,
        renderer: impl FnOnce() -> Renderer,
    ) {
        let found = self.pictures.iter().find(|picture| picture.0 == key);
        self.wanted.push((key, found.is_none().then(renderer)));
        let rows = found.map_or(&[][..], |picture| &picture.1).chunks(columns.max(1).into());
        for (y, row) in (0..area.height).zip(rows.skip(corner.1.into())) {
            let (to, from) =
                (self.sheet.row(area.row(y)), row.get(corner.0.into()..).unwrap_or_default());
            let count = to.len().min(from.len());
            to[..count].copy_from_slice(&from[..count]);
        }
    }

    pub fn colour(&self, ink: impl Into<Ink>) -> Rgb {
        self.look.theme.colour(ink.into())
    }

    /// Writes on the first row of `area`, and returns what is left of that row.
    pub fn text(&mut self, area: Rect, words: &str, pen: impl Into<Pen>) -> Rect {
        self.write(area, words, pen.into())
    }

    fn write(&mut self, area: Rect, words: &str, pen: Pen) -> Rect {
        let row = self.sheet.area.part(area.x, area.y, area.width, area.height.min(1));
        self.transcribe(|it| it.add_piece(words, row.cut_left(text::width(words)).0));
        if row.is_empty() {
            return row;
        }
        let (ink, ground) = (self.colour(pen.ink), pen.ground.map(|it| self.colour(it)));
        let put = |cell: &mut Cell, symbol| {
            (cell.symbol, cell.ink, cell.is_bold) = (symbol, ink, pen.bold);
            cell.ground = ground.unwrap_or(cell.ground);
        };
        if let Some(length) = text::plain_length(words).filter(|&it| it <= row.width.into()) {
            let (written, rest) = row.cut_left(length as u16);
            let cells = self.sheet.row(written);
            if length == words.len() {
                zip(cells, words.as_bytes())
                    .for_each(|(cell, &it)| put(cell, Symbol::narrow(it.into())));
            } else {
                zip(cells, words.chars()).for_each(|(cell, it)| put(cell, Symbol::narrow(it)));
            }
            return rest;
        }
        let words = text::printable(words);
        let cut_short = text::width(&words) > row.width && row.width > 3;
        let (room, mut used) = (row.width - u16::from(cut_short), 0);
        let mut place = |sheet: &mut Sheet, grapheme: &str, room: u16| {
            let Some(symbol) = sheet.symbol_for(grapheme) else { return true };
            let columns = symbol.columns() as u16;
            let fits = used + columns <= room;
            if fits {
                for (nth, cell) in sheet.row(row.part(used, 0, columns, 1)).iter_mut().enumerate() {
                    put(cell, if nth == 0 { symbol } else { Symbol::BLANK });
                }
                used += columns;
            }
            fits
        };
        words.graphemes(true).all(|grapheme| place(self.sheet, grapheme, room));
        if cut_short {
            place(self.sheet, "…", row.width);
        }
        row.cut_left(used).1
    }

    pub fn centred(&mut self, area: Rect, words: &str, pen: impl Into<Pen>) {
        self.text(area.row(0).middle(text::width(words), 1), words, pen);
    }

    /// Writes at the end of the first row, and returns what is left before it.
    pub fn right(&mut self, area: Rect, words: &str, pen: impl Into<Pen>) -> Rect {
        let (rest, end) = area.row(0).cut_right(text::width(words));
        self.text(end, words, pen);
        rest
    }

    /// Wraps text from the top of `area`, and returns the rows below it.
    pub fn wrapped(&mut self, area: Rect, words: &str, pen: impl Into<Pen>) -> Rect {
        let (pen, mut rest) = (pen.into(), area);
        self.transcribe(|it| it.add_paragraph(words, matches!(pen.ink, Ink::Dim)));
        self.hushed(|painter| {
            for line in text::wrap(words, area.width).iter().filter(|_| !words.is_empty()) {
                painter.write(rest, line, pen);
                rest = rest.cut_top(1).1;
            }
        });
        rest
    }

    /// Blanks an area.
    pub fn fill(&mut self, area: Rect, ground: impl Into<Ink>) {
        self.sheet.fill(area, Cell::blank(self.colour(ground)));
        let has_wide = !self.sheet.is_all_narrow();
        for y in (area.top()..area.bottom()).take_while(|_| has_wide) {
            // A wide character just outside would cover the first column.
            let before = area.x.checked_sub(1).and_then(|x| self.sheet.cell(x, y));
            if let Some(cell) = before.filter(|cell| cell.symbol.columns() > 1) {
                cell.symbol = Symbol::BLANK;
            }
        }
    }

    /// Marks what is already drawn as selected, in a way that shows without colour too.
    pub fn highlight(&mut self, area: Rect, ground: impl Into<Ink>) {
        let ground = self.colour(ground);
        self.drawn.cursor = Some((area.x, area.y));
        match self.look.is_monochrome() {
            true => self.sheet.change(area, |cell| cell.is_reversed = true),
            false => self.sheet.change(area, |cell| cell.ground = ground),
        }
    }

    /// Has the terminal's cursor rest at the start of `area`.
    pub fn rest_cursor(&mut self, area: Rect) {
        self.drawn.cursor = Some((area.x, area.y));
    }

    /// Fades what is drawn, so that a card over it stands out.
    pub fn fade(&mut self, area: Rect) {
        let back = self.colour(Ink::Back);
        // With few colours, it would turn to blots instead.
        if self.look.depth == Depth::True {
            self.sheet.change(area, |cell| {
                (cell.ink, cell.ground) = (cell.ink.mix(back, 0.5), cell.ground.mix(back, 0.5));
            });
        }
    }

    /// Draws a border along the edge of `area`.
    pub fn frame(&mut self, area: Rect, pen: impl Into<Pen>) {
        let pen = pen.into();
        let (ink, ground) = (self.colour(pen.ink), pen.ground.map(|it| self.colour(it)));
        let put = |cell: &mut Cell, letter| {
            (cell.symbol, cell.ink, cell.is_bold) = (Symbol::narrow(letter), ink, pen.bold);
            cell.ground = ground.unwrap_or(cell.ground);
        };
        for y in area.top()..area.bottom() {
            let [left, between, right] = match y {
                _ if y + 1 == area.bottom() => ['╰', '─', '╯'],
                _ if y == area.top() => ['╭', '─', '╮'],
                _ => ['│', ' ', '│'],
            };
            if let [first, middle @ .., last] = self.sheet.row(Rect { y, ..area }) {
                put(first, left);
                put(last, right);
                if between != ' ' {
                    middle.iter_mut().for_each(|cell| put(cell, between));
                }
            }
        }
    }

    /// Draws an empty titled pane, and returns its padded inside.
    pub fn panel(&mut self, area: Rect, title: &str, focused: bool) -> Rect {
        self.speaker(title);
        self.fill(area, Ink::Back);
        self.frame(area, if focused { Ink::Accent } else { Ink::Border });
        if !title.is_empty() && !self.is_plain() {
            let pen = if focused { Ink::Accent.bold() } else { Ink::Dim.into() };
            self.text(area.inset(1, 0), &[" ", title, " "].concat(), pen);
        }
        area.inset(2, 1)
    }

    /// A pane over everything else, so that what is beneath cannot be clicked.
    pub fn dialog(&mut self, area: Rect, title: &str) -> Rect {
        self.cover();
        self.drawn.cursor = Some((area.x + 2, area.y + 1));
        self.panel(area, title, true)
    }

    /// What has been drawn so far can be neither clicked nor, in the plain mode, read.
    pub fn cover(&mut self) {
        self.forget_targets();
        self.transcribe(Transcript::cover);
    }

    pub fn forget_targets(&mut self) {
        self.drawn.targets.clear();
    }

    /// Shows the middle of a picture that needs at least `least` columns and rows.
    pub fn cropped(
        &mut self,
        area: Rect,
        least: (u16, u16),
        draw: impl FnOnce(&mut Painter, Rect),
    ) {
        let area = area.intersection(self.sheet.area);
        let whole = Rect::new(0, 0, area.width.max(least.0), area.height.max(least.1));
        let mut page = Sheet::new(whole);
        let mut painter = Painter::new(&mut page, self.look, self.settings, self.now);
        painter.pictures = self.pictures;
        painter.fill(whole, Ink::Back);
        draw(&mut painter, whole);
        self.wanted.append(&mut painter.wanted);
        self.sheet.copy_from(page, whole.middle(area.width, area.height), area);
    }

    /// Makes a click on `area` the same as the action's key.
    pub fn button(&mut self, area: Rect, action: Action) {
        self.drawn.targets.push(Target { area, hit: Hit::Action(action) });
    }

    /// Makes the pointer over `area` an intent that names `pane` and `index`.
    pub fn spot(&mut self, area: Rect, pane: &'static str, index: usize) {
        self.drawn.targets.push(Target { area, hit: Hit::Spot(Spot { pane, index }) });
    }

    /// Where the first spot that names `pane` and `index` has been put.
    pub fn area_of(&self, pane: &str, index: usize) -> Option<Rect> {
        let is_it =
            |hit| matches!(hit, Hit::Spot(spot) if spot.pane == pane && spot.index == index);
        self.drawn.targets.iter().find(|target| is_it(target.hit)).map(|target| target.area)
    }

    /// The name of the action's first key, as the player has bound it; in the plain mode, its word.
    pub fn key(&self, action: Action) -> String {
        match self.is_plain() {
            true => action.id.rsplit('.').next().unwrap_or_default().replace('-', " "),
            false => self.settings.keymap.label(action),
        }
    }

    /// Asks for a frame at a later time.
    pub fn wake_at(&mut self, time: Millis) {
        if time > self.now {
            self.drawn.wake = Some(self.drawn.wake.map_or(time, |wake| wake.min(time)));
        }
    }

    /// How far an animation has got, from 0 to 1. `None` once it is over, or with reduced motion.
    pub fn animate(&mut self, since: Option<Millis>, lasts: Millis) -> Option<f32> {
        let since = since.filter(|_| self.look.motion)?;
        let passed = self.now.checked_sub(since).filter(|&passed| passed < lasts)?;
        self.wake_at(self.now + FRAME);
        Some(passed as f32 / lasts as f32)
    }
}
