//! Paragraphs with a tag in the margin, and the pictures that go with them.

use vindication_core::cases::{Case, Investigation, Remark};

use crate::art::Gallery;
use crate::ui::{Cut, Ink, Painter, Rect, text};

pub struct Passage {
    /// A clue's number, or a speaker's name.
    pub tag: String,
    pub text: String,
    pub ink: Ink,
    is_clue: bool,
}

impl Passage {
    pub fn new(text: impl Into<String>, ink: Ink) -> Self {
        Self { tag: String::new(), text: text.into(), ink, is_clue: false }
    }

    pub fn tagged(tag: impl ToString, text: impl Into<String>) -> Self {
        Self { tag: tag.to_string(), ..Self::new(text, Ink::Text) }
    }

    fn indent(&self) -> u16 {
        if self.tag.is_empty() { 0 } else { text::width(&self.tag).max(2) + 1 }
    }

    fn height(&self, columns: u16) -> u16 {
        text::height(&self.text, columns.saturating_sub(self.indent()))
    }
}

/// The rows that they fill with a blank one between each two.
pub fn height(passages: &[Passage], columns: u16) -> u16 {
    passages.iter().map(|passage| passage.height(columns) + 1).sum::<u16>().saturating_sub(1)
}

/// Leaves out the blank rows if it must. Returns how many passages were drawn whole.
pub fn draw(passages: &[Passage], painter: &mut Painter, area: Rect) -> usize {
    if painter.is_plain() {
        for Passage { tag, text, is_clue, .. } in passages {
            let stop = if tag.is_empty() || tag.ends_with(':') { "" } else { "." };
            painter
                .keyed(text, &format!("{}{tag}{stop} {text}", if *is_clue { "Clue " } else { "" }));
        }
        return passages.len();
    }
    let gap = u16::from(height(passages, area.width) <= area.height);
    let mut rest = area;
    for (nth, passage) in passages.iter().enumerate() {
        if nth > 0 && passage.height(rest.width) > rest.height {
            return nth;
        }
        let (margin, body) = rest.cut_left(passage.indent());
        painter.right(margin.cut_right(1).0, &passage.tag, Ink::Accent);
        painter.wrapped(body, &passage.text, passage.ink);
        rest = rest.cut_top(passage.height(area.width) + gap).1;
    }
    passages.len()
}

/// A clue's number in the notebook.
pub fn number(investigation: &Investigation, clue: usize) -> usize {
    investigation.found().iter().position(|&found| found == clue).map_or(0, |at| at + 1)
}

/// What was last said or found. Speakers are named where there is more than one voice.
pub fn latest(investigation: &Investigation) -> Vec<Passage> {
    let remarks = investigation.latest();
    let is_one_voice = remarks.iter().all(|remark| remark.speaker == remarks[0].speaker);
    let passage = |remark: &Remark| match (remark.clue, remark.speaker) {
        (Some(clue), _) => {
            Passage { is_clue: true, ..Passage::tagged(number(investigation, clue), &remark.text) }
        }
        (None, Some(who)) if !is_one_voice => {
            Passage::tagged(format!("{}:", investigation.case().suspects[who].name), &remark.text)
        }
        (None, Some(_)) => Passage::new(&remark.text, Ink::Cool),
        (None, None) => Passage::new(&remark.text, Ink::Text),
    };
    remarks.iter().map(passage).collect()
}

/// The place of the crime, with one of the suspects or none.
pub fn picture(
    case: &Case,
    who: Option<usize>,
    gallery: &Gallery,
    painter: &mut Painter,
    area: Rect,
) {
    let scene = (case.picture.as_deref(), &*case.place.id);
    match who.map(|who| &case.suspects[who]) {
        _ if area.height < 4 => {}
        Some(it) => gallery.portrait(painter, area, scene, (it.portrait.as_deref(), &it.id)),
        None => gallery.scene(painter, area, scene.0, scene.1),
    }
}
