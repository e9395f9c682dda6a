//! What surrounds every screen: the footer of keys, help, notices and alerts.

use super::{Cut, Ink, Painter, Rect, text};
use crate::input::{BACK, CONFIRM, Control, Guide, HELP, HELP_BY_F1, MUTE, Typing};

pub const LEAST_SIZE: (u16, u16) = (80, 24);

/// The names of a control's keys, and what is written between them.
fn keys_of(painter: &Painter, control: &Control) -> (Vec<String>, &'static str) {
    let keys: Vec<_> = control.actions.iter().map(|&action| painter.key(action)).collect();
    let joint = if keys.iter().all(|key| text::width(key) == 1) { "" } else { "/" };
    (keys, joint)
}

/// Draws the keys of a control, each one clickable, and returns the rest of the row.
fn hint(painter: &mut Painter, row: Rect, control: &Control) -> Rect {
    let (keys, joint) = keys_of(painter, control);
    let mut rest = row;
    for (nth, (key, &action)) in keys.iter().zip(control.actions).enumerate() {
        let start = painter.text(rest, if nth == 0 { "" } else { joint }, Ink::Dim);
        rest = painter.text(start, key, Ink::Accent);
        if nth + 1 == keys.len() {
            rest = painter.text(rest, &format!(" {}", control.label), Ink::Dim);
        }
        painter.button(start.cut_right(rest.width).0, action);
    }
    rest.cut_left(2).1
}

/// The screen's keys as far as they fit. Help and the way back always do.
pub fn footer(painter: &mut Painter, row: Rect, guide: &Guide) {
    let room = |painter: &Painter, control: &Control| {
        let (keys, joint) = keys_of(painter, control);
        text::width(&keys.join(joint)) + text::width(control.label) + 3
    };
    let shown = guide.controls.iter().filter(|control| control.in_footer);
    let (back, others): (Vec<&Control>, Vec<_>) = shown.partition(|c| c.actions == [BACK]);
    // Where text is typed, the question mark is text too.
    const HELP_WHILE_TYPING: Control = Control::new(&[HELP_BY_F1], "help");
    let help = if guide.typing == Typing::Text { &HELP_WHILE_TYPING } else { &Control::HELP };
    let fixed: Vec<_> = [help].into_iter().chain(back).collect();
    let fixed_room = fixed.iter().map(|control| room(painter, control)).sum::<u16>() - 1;
    let (mut left, mut right) = row.cut_left(1).1.cut_right(fixed_room);
    for control in others {
        if room(painter, control) <= left.width {
            left = hint(painter, left, control);
        }
    }
    for control in fixed {
        right = hint(painter, right, control);
    }
}

pub fn help(painter: &mut Painter, area: Rect, guide: &Guide, can_suspend: bool) {
    let keymap = &painter.settings.keymap;
    let explained = |control: &Control| (keymap.all_labels(control.actions), control.label);
    let mut keys: Vec<_> = guide.controls.iter().map(explained).collect();
    keys.push((keymap.all_labels(&[HELP]), "help"));
    keys.push((keymap.all_labels(&[MUTE]), "mute"));
    keys.push(("Ctrl-C".into(), "save and quit"));
    keys.extend(can_suspend.then(|| ("Ctrl-Z".into(), "suspend")));
    let lines = || guide.blurb.as_deref().into_iter().chain(guide.about.iter().copied());
    let about: u16 = lines().map(|line| text::height(line, 76)).sum();
    let rows = keys.len().div_ceil(2) as u16;
    let title = format!("Help: {}", guide.title);
    painter.fade(area);
    let mut inside = painter.dialog(area.middle(80, about + rows + 5), &title);
    for line in lines() {
        inside = painter.wrapped(inside, line, Ink::Text);
    }
    for (nth, (keys, label)) in (0..).zip(&keys) {
        let line = inside.part(nth / rows * 37, 1 + nth % rows, 36, 1);
        let rest = painter.text(line, &format!("{keys:<12} "), Ink::Accent);
        painter.text(rest, label, Ink::Text);
    }
    painter.centred(inside.cut_bottom(1).1, "Whatever looks clickable is.", Ink::Dim);
    painter.button(area, BACK);
}

/// A message that waits to be dismissed.
pub fn alert(painter: &mut Painter, area: Rect, title: &str, words: &str) {
    painter.fade(area);
    let size = area.middle(70, text::height(words, 66) + 4);
    let (body, last) = painter.dialog(size, title).cut_bottom(1);
    painter.wrapped(body, words, Ink::Text);
    painter.centred(last, "[ OK ]", Ink::Accent.bold());
    painter.button(area, CONFIRM);
}

/// A passing message, over the last rows of `area`.
pub fn notice(painter: &mut Painter, area: Rect, words: &str, ink: Ink) {
    let rows = area.cut_bottom(text::height(words, area.width - 2).min(3)).1;
    painter.fill(rows, Ink::Back);
    painter.wrapped(rows.inset(1, 0), words, ink.bold());
}

/// Stands in for the first screen, while its world is being read.
pub fn opening(painter: &mut Painter, area: Rect, title: &str) {
    let rows = area.middle(u16::MAX, 3);
    painter.centred(rows, title, Ink::Accent.bold());
    painter.centred(rows.row(2), "One moment…", Ink::Dim);
}

pub fn too_small(painter: &mut Painter, area: Rect) {
    let (columns, rows) = LEAST_SIZE;
    let words = format!(
        "The window is too small: {}x{}. It needs {columns}x{rows}. Paused.",
        area.width, area.height
    );
    let size = area.middle(text::width(&words), text::height(&words, area.width));
    painter.wrapped(size, &words, Ink::Accent);
}

/// The first row of a screen: its name, and a remark at the right.
pub fn heading(painter: &mut Painter, area: Rect, title: &str, remark: &str) -> Rect {
    let (row, rest) = area.cut_top(1);
    if painter.is_plain() {
        painter.speaker("");
        painter.state(title);
        painter.state(remark);
        return rest;
    }
    let left = painter.text(row.inset(1, 0), title, Ink::Accent.bold());
    painter.right(left.cut_left(2).1, remark, Ink::Dim);
    rest
}
