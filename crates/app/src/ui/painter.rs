//! Draws one frame, and notes what in it can be clicked and when it next changes.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier, Style};

use super::pictures::{Rendered, Renderer, Wanted};
use super::{Cut, Depth, Ink, Look, Millis, Rect, Rgb, text};
use crate::input::{Action, Hit, Spot, Target};
use crate::settings::Settings;

/// The time between two frames of an animation.
const FRAME: Millis = 33;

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
    pub(super) buffer: &'a mut Buffer,
    pub look: Look,
    pub settings: &'a Settings,
    pub now: Millis,
    /// Whether the terminal reports key releases, which changes how a game is steered.
    pub key_releases: bool,
    /// Those that are ready to be shown.
    pub pictures: &'a [Rendered],
    pub dressing: Dressing,
    wanted: Wanted,
    drawn: Drawn,
}

impl From<Rgb> for Color {
    fn from(Rgb(red, green, blue): Rgb) -> Color {
        Color::Rgb(red, green, blue)
    }
}

/// Nothing here draws in any other kind of colour.
impl From<Color> for Rgb {
    fn from(colour: Color) -> Rgb {
        if let Color::Rgb(red, green, blue) = colour { Rgb(red, green, blue) } else { Rgb::BLACK }
    }
}

impl<'a> Painter<'a> {
    pub fn new(buffer: &'a mut Buffer, look: Look, settings: &'a Settings, now: Millis) -> Self {
        let (pictures, dressing, wanted, drawn) = Default::default();
        Self { buffer, look, settings, now, key_releases: false, pictures, dressing, wanted, drawn }
    }

    pub fn finish(self) -> (Drawn, Wanted) {
        (self.drawn, self.wanted)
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
        let (tiles, ascii) = (found.map_or(&[][..], |picture| &picture.1), self.look.ascii);
        for (y, row) in
            (0..area.height).zip(tiles.chunks(columns.max(1).into()).skip(corner.1.into()))
        {
            for (cell, tile) in
                self.cells(area.row(y)).iter_mut().zip(row.iter().skip(corner.0.into()))
            {
                *cell = tile.cell(ascii);
            }
        }
    }

    pub fn colour(&self, ink: impl Into<Ink>) -> Rgb {
        self.look.theme.colour(ink.into())
    }

    /// The cells of a row that lies within the frame.
    pub fn cells(&mut self, row: Rect) -> &mut [Cell] {
        let first = usize::from(row.y) * usize::from(self.buffer.area.width) + usize::from(row.x);
        self.buffer.content.get_mut(first..first + usize::from(row.width)).unwrap_or_default()
    }

    /// Writes on the first row of `area`, and returns what is left of that row.
    pub fn text(&mut self, area: Rect, words: &str, pen: impl Into<Pen>) -> Rect {
        let (row, pen) = (area.row(0).intersection(self.buffer.area), pen.into());
        if row.is_empty() {
            return row;
        }
        let (ink, ground) =
            (self.colour(pen.ink).into(), pen.ground.map(|it| self.colour(it).into()));
        let length = words.chars().count();
        if length <= row.width.into() && text::is_plain(words) {
            for (cell, letter) in self.cells(row).iter_mut().zip(words.chars()) {
                cell.set_char(letter).modifier.set(Modifier::BOLD, pen.bold);
                (cell.fg, cell.bg) = (ink, ground.unwrap_or(cell.bg));
            }
            return row.cut_left(length as u16).1;
        }
        let style = Style { bg: ground, ..Style::new().fg(ink) };
        let style = if pen.bold { style.bold() } else { style.not_bold() };
        let words = text::printable(words);
        let cut_short = text::width(&words) > row.width && row.width > 3;
        let room = row.width - u16::from(cut_short);
        let (mut end, _) = self.buffer.set_stringn(row.x, row.y, words, room.into(), style);
        if cut_short {
            (end, _) = self.buffer.set_stringn(end, row.y, "…", 1, style);
        }
        row.cut_left(end - row.x).1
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
        for line in text::wrap(words, area.width).iter().filter(|_| !words.is_empty()) {
            self.text(rest, line, pen);
            rest = rest.cut_top(1).1;
        }
        rest
    }

    /// Blanks an area.
    pub fn fill(&mut self, area: Rect, ground: impl Into<Ink>) {
        let area = area.intersection(self.buffer.area);
        let ground = self.colour(ground).into();
        for y in area.top()..area.bottom() {
            for cell in self.cells(area.row(y - area.y)) {
                *cell = Cell::EMPTY;
                cell.bg = ground;
            }
            // A wide character just outside would cover the first column.
            let before = area.x.checked_sub(1).and_then(|x| self.buffer.cell_mut((x, y)));
            if let Some(cell) = before
                .filter(|cell| !text::is_plain(cell.symbol()) && text::width(cell.symbol()) > 1)
            {
                cell.set_char(' ');
            }
        }
    }

    /// Marks what is already drawn as selected, in a way that shows without colour too.
    pub fn highlight(&mut self, area: Rect, ground: impl Into<Ink>) {
        let style = match self.look.is_monochrome() {
            true => Style::new().add_modifier(Modifier::REVERSED),
            false => Style::new().bg(self.colour(ground).into()),
        };
        self.buffer.set_style(area, style);
    }

    /// Fades what is drawn, so that a card over it stands out.
    pub fn fade(&mut self, area: Rect) {
        let back = self.colour(Ink::Back);
        let faded = |colour| Rgb::from(colour).mix(back, 0.5).into();
        // With few colours, it would turn to blots instead.
        if self.look.depth == Depth::True {
            for at in area.intersection(self.buffer.area).positions() {
                let cell = &mut self.buffer[at];
                (cell.fg, cell.bg) = (faded(cell.fg), faded(cell.bg));
            }
        }
    }

    /// Draws a border along the edge of `area`.
    pub fn frame(&mut self, area: Rect, pen: impl Into<Pen>) {
        let (pen, span) = (pen.into(), "─".repeat(area.width.saturating_sub(2).into()));
        let ink = self.colour(pen.ink).into();
        for y in area.top() + 1..area.bottom().saturating_sub(1) {
            for x in [area.left(), area.right().saturating_sub(1)] {
                if let Some(cell) = self.buffer.cell_mut((x, y)).filter(|_| area.width > 0) {
                    cell.set_char('│').set_fg(ink).modifier.set(Modifier::BOLD, pen.bold);
                }
            }
        }
        self.text(area, &format!("╭{span}╮"), pen);
        self.text(area.cut_bottom(1).1, &format!("╰{span}╯"), pen);
    }

    /// Draws an empty titled pane, and returns its padded inside.
    pub fn panel(&mut self, area: Rect, title: &str, focused: bool) -> Rect {
        self.fill(area, Ink::Back);
        self.frame(area, if focused { Ink::Accent } else { Ink::Border });
        if !title.is_empty() {
            let pen = if focused { Ink::Accent.bold() } else { Ink::Dim.into() };
            self.text(area.inset(1, 0), &format!(" {title} "), pen);
        }
        area.inset(2, 1)
    }

    /// A pane over everything else, so that what is beneath cannot be clicked.
    pub fn dialog(&mut self, area: Rect, title: &str) -> Rect {
        self.forget_targets();
        self.panel(area, title, true)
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
        let area = area.intersection(self.buffer.area);
        let whole = Rect::new(0, 0, area.width.max(least.0), area.height.max(least.1));
        let mut page = Buffer::empty(whole);
        let mut painter = Painter::new(&mut page, self.look, self.settings, self.now);
        painter.pictures = self.pictures;
        painter.fill(whole, Ink::Back);
        draw(&mut painter, whole);
        self.wanted.append(&mut painter.wanted);
        let shown = whole.middle(area.width, area.height);
        for (to, from) in area.positions().zip(shown.positions()) {
            self.buffer[to] = page[from].clone();
        }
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

    /// The name of the action's first key, as the player has bound it.
    pub fn key(&self, action: Action) -> String {
        self.settings.keymap.label(action)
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
