//! The page on which the player walks the rooms, questions suspects and searches.

use std::mem::discriminant;

use vindication_core::cases::{Investigation, Move};

use super::passages::{self, Passage};
use super::plan::{self, Label, ROOM};
use crate::art::Gallery;
use crate::input::{CONFIRM, Intent, LEFT, RIGHT};
use crate::ui::{Cursor, Cut, Ink, Painter, Rect, Row};

#[derive(Clone, Copy)]
pub enum Choice {
    Make(Move),
    Notebook,
    Accuse,
}

#[derive(Default)]
pub struct House {
    /// Until the player moves it, it rests on the first thing that is left to do.
    cursor: Option<Cursor>,
}

fn suspect_in(investigation: &Investigation, room: usize) -> Option<usize> {
    investigation.case().suspects.iter().position(|suspect| suspect.room == room)
}

/// Whether a suspect has something new to say, and will say it to the player.
fn awaits_player(investigation: &Investigation, who: usize) -> bool {
    investigation.has_news(who) && investigation.partner_for(who).is_none()
}

/// The next room, going round from this one, in which something is still to be heard or found.
pub fn room_with_work(investigation: &Investigation) -> Option<usize> {
    let count = investigation.case().rooms.len();
    (0..count).map(|nth| (investigation.room() + nth) % count).find(|&room| {
        !investigation.is_searched(room)
            || suspect_in(investigation, room).is_some_and(|who| awaits_player(investigation, who))
    })
}

/// The things to do here, and which is the first that has not been done.
fn rows(investigation: &Investigation) -> (Vec<Row<Choice>>, Cursor) {
    let (case, here) = (investigation.case(), investigation.room());
    let mut rows = Vec::new();
    if let Some(who) = suspect_in(investigation, here) {
        let row =
            Row::new(Choice::Make(Move::Ask(who)), format!("Question {}", case.suspects[who].name));
        rows.push(match investigation.partner_for(who) {
            Some(partner) => row.value(format!("for {partner}")).ink(Ink::Dim),
            None if investigation.has_news(who) => row,
            None => row.value("heard").ink(Ink::Dim),
        });
    }
    if investigation.lock().is_some() {
        rows.push(Row::new(Choice::Make(Move::Unlock), "Win your way in: a short game"));
        rows.push(Row::new(Choice::Make(Move::Force), "Force your way in (2 points)"));
    } else {
        let row = Row::new(Choice::Make(Move::Search), format!("Search the {}", case.rooms[here]));
        rows.push(if investigation.is_searched(here) {
            row.value("done").ink(Ink::Dim)
        } else {
            row
        });
    }
    if let Some(room) = room_with_work(investigation).filter(|&room| room != here) {
        rows.push(Row::new(
            Choice::Make(Move::Go(room)),
            format!("Go on to the {}", case.rooms[room]),
        ));
    }
    rows.push(Row::new(Choice::Notebook, "Open the notebook"));
    rows.push(Row::new(Choice::Accuse, "Accuse someone"));
    let undone = rows.iter().position(|row| row.value.is_empty());
    (rows, Cursor(undone.unwrap_or(0)))
}

fn labels(investigation: &Investigation, room: usize) -> Vec<Label> {
    let case = investigation.case();
    let suspect =
        suspect_in(investigation, room).map(|who| match awaits_player(investigation, who) {
            true => (format!("! {}", case.suspects[who].name), Ink::Accent),
            false => (case.suspects[who].name.clone(), Ink::Dim),
        });
    plan::fixture(case, room).into_iter().chain(suspect).collect()
}

impl House {
    pub fn selected(&self, investigation: &Investigation) -> Choice {
        let (rows, undone) = rows(investigation);
        rows[self.cursor.unwrap_or(undone).at(&rows)].choice
    }

    /// Puts the cursor on the row of this kind; if that has gone, on the harmless notebook.
    pub fn select(&mut self, choice: Choice, investigation: &Investigation) {
        let rows = rows(investigation).0;
        let is_alike = |row: &Row<Choice>| match (row.choice, choice) {
            (Choice::Make(one), Choice::Make(other)) => discriminant(&one) == discriminant(&other),
            (one, other) => discriminant(&one) == discriminant(&other),
        };
        self.cursor = Some(Cursor(rows.iter().position(is_alike).unwrap_or(rows.len() - 2)));
    }

    pub fn react(&mut self, intent: &Intent, investigation: &Investigation) -> Option<Choice> {
        let (here, count) = (investigation.room(), investigation.case().rooms.len());
        let (rows, undone) = rows(investigation);
        let mut cursor = self.cursor.unwrap_or(undone);
        let go = |room| Some(Choice::Make(Move::Go(room)));
        let choice = match *intent {
            Intent::Act(LEFT) => go((here + count - 1) % count),
            Intent::Act(RIGHT) => go((here + 1) % count),
            Intent::Digit(digit) => usize::from(digit).checked_sub(1).and_then(go),
            Intent::Click(pointer) if pointer.pane == ROOM => go(pointer.index),
            _ => cursor.react(intent, &rows).map(|pick| pick.choice),
        };
        self.cursor = choice.is_none().then_some(cursor);
        choice
    }

    pub fn draw(
        &self,
        investigation: &Investigation,
        gallery: &Gallery,
        painter: &mut Painter,
        area: Rect,
    ) {
        let (case, here) = (investigation.case(), investigation.room());
        painter.unlisted_word("next", vec![Intent::Act(CONFIRM)]);
        let (left, right) = area.cut_left(area.width / 2);
        let (floor, menu) = left.cut_bottom(8);
        let unsearched = (0..case.rooms.len()).filter(|&room| !investigation.is_searched(room));
        plan::draw(
            case,
            Some(here),
            unsearched.collect(),
            |room| labels(investigation, room),
            painter,
            floor,
        );
        let (rows, undone) = rows(investigation);
        let menu = painter.panel(menu, &format!("In the {}", case.rooms[here]), true);
        painter.menu(menu, &rows, self.cursor.unwrap_or(undone));

        let who = suspect_in(investigation, here);
        let mut said = passages::latest(investigation);
        let speaker = investigation.latest().first().and_then(|remark| remark.speaker);
        let is_narrated = said.is_empty() || speaker.is_some() && speaker != who;
        if is_narrated {
            said = at_first_sight(investigation, who);
        }
        let rows = (passages::height(&said, right.width - 4) + 2).max(right.height / 3);
        // A face needs eight rows, which are worth the blank ones between the passages.
        let gaps = said.len().saturating_sub(1) as u16;
        let (picture, words) =
            right.cut_bottom(if rows + 8 > right.height { rows - gaps } else { rows });
        let shown = who.filter(|_| speaker.is_some() || investigation.latest().is_empty());
        passages::picture(case, shown, gallery, painter, picture);
        let title = shown.map_or(&case.rooms[here], |who| &case.suspects[who].name);
        let inside = painter.panel(if picture.height < 4 { right } else { words }, title, false);
        if is_narrated {
            painter.speaker("");
        }
        passages::draw(&said, painter, inside);
    }
}

fn at_first_sight(investigation: &Investigation, who: Option<usize>) -> Vec<Passage> {
    let (case, here) = (investigation.case(), investigation.room());
    let waiting = who.map(|who| {
        let traits =
            case.traits.iter().zip(&case.puzzle.traits).filter(|(_, has)| has.contains(who));
        let traits: Vec<_> = traits.map(|(each, _)| &*each.name).collect();
        let marks = if traits.is_empty() { "nothing remarkable".into() } else { traits.join(", ") };
        format!(
            "{} has been asked to wait here. Noted of last night: {marks}.",
            case.suspects[who].name
        )
    });
    let means = case.puzzle.means.iter().position(|&room| room == here);
    let means = means.map(|at| format!("This is the usual place of the {}.", case.means[at].name));
    let scene = (here == case.puzzle.scene).then(|| "This is where it was done.".to_owned());
    let lock = investigation.lock().map(str::to_owned);
    let lines: Vec<_> = [scene, means, waiting, lock].into_iter().flatten().collect();
    let text = if lines.is_empty() { "Nobody is waiting here.".into() } else { lines.join(" ") };
    vec![Passage::new(text, Ink::Text)]
}
