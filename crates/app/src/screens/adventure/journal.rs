//! The journal: quests, evidence, what was said, achievements and the player's record.

use vindication_core::Command;
use vindication_core::adventure::{Adventure, QuestStatus, Speech};
use vindication_core::games::GameKind;

use super::controls::{JOURNAL, NEXT_MODE, READ_IN_FULL};
use super::plate::Plate;
use super::{prose, tabs};
use crate::art::Gallery;
use crate::input::{CONFIRM, Control, DOWN, Guide, Intent, LEFT, PAGE_DOWN, PAGE_UP, RIGHT, UP};
use crate::ui::{Cursor, Cut, Ink, Painter, Rect, Row, text};

const TAB: &str = "tab";
/// In speeches.
const LOG_PAGE: isize = 6;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Quests,
    Evidence,
    Log,
    Achievements,
    Record,
}

const TABS: [Tab; 5] = [Tab::Quests, Tab::Evidence, Tab::Log, Tab::Achievements, Tab::Record];

#[derive(Default)]
pub struct Journal {
    tab: Tab,
    /// In the log, it counts the speeches scrolled back from the last.
    cursor: Cursor,
}

/// What a line of a list stands for.
#[derive(Clone)]
enum Topic {
    Quest(String),
    Item(String),
    Other,
}

type Entry = Row<Topic>;

/// The giver of a quest, or an item itself.
fn plate_of<'a>(
    topic: &Topic,
    adventure: &'a Adventure,
    gallery: &'a Gallery,
) -> Option<Plate<'a>> {
    let world = adventure.world();
    match topic {
        Topic::Quest(id) => Plate::of_character(&world.quests.find(id)?.giver, adventure, gallery),
        Topic::Item(id) => Plate::of_item(world.items.find(id)?, adventure, gallery),
        Topic::Other => None,
    }
}

fn quests(adventure: &Adventure) -> Vec<Entry> {
    let (world, progress) = (adventure.world(), adventure.progress());
    let known = progress
        .quests
        .iter()
        .filter_map(|(id, &status)| Some((world.quests.position(id)?, status)));
    let mut known: Vec<_> = known.collect();
    known.sort_by_key(|&(at, status)| (status == QuestStatus::Done, at));
    let rows = known.into_iter().map(|(at, status)| {
        let quest = &world.quests[at];
        let giver = world.character_name(&quest.giver);
        let (state, step) = match adventure.step_of(quest) {
            Some(step) => ("under way", format!("Now: {}", adventure.step_in_words(quest, step))),
            None if status == QuestStatus::Done => ("done", String::new()),
            None => ("hand in", format!("Now: return to {giver}.")),
        };
        let followed = progress.tracked.as_ref() == Some(&quest.id);
        let open = status != QuestStatus::Done;
        Row::new(Topic::Quest(quest.id.clone()), &quest.title)
            .value(if followed { "followed" } else { state })
            .note(format!("From {giver}. {}\n\n{step}", quest.summary))
            .ink(if open { Ink::Text } else { Ink::Dim })
    });
    let errand = adventure.errand().map(|errand| {
        let note = format!("From {}. {}", errand.giver.name, errand.summary);
        Row::new(Topic::Other, errand.title).value("errand").note(note)
    });
    errand.into_iter().chain(rows).collect()
}

impl Journal {
    pub fn guide(&self) -> Guide {
        const CONTROLS: &[Control] = &[
            Control::new(&[LEFT, RIGHT], "section"),
            Control::CHOOSE,
            Control::new(&[CONFIRM], "follow quest"),
            Control::new(&[NEXT_MODE], "next section").in_help_only(),
            Control::PAGE,
            READ_IN_FULL,
            Control::new(&[JOURNAL], "close"),
            Control::BACK,
        ];
        let about = "The quest that you follow is the one on the Next line. The log keeps the \
                     last 200 things that were said.";
        let mut guide = Guide::new("Journal", about, CONTROLS);
        guide.controls.retain(|control| self.tab == Tab::Quests || control.actions != [CONFIRM]);
        guide
    }

    fn rows(&self, adventure: &Adventure) -> Vec<Entry> {
        match self.tab {
            Tab::Quests => quests(adventure),
            Tab::Evidence => (adventure.carried().into_iter())
                .filter(|(item, _)| item.evidence)
                .map(|(item, _)| {
                    Row::new(Topic::Item(item.id.clone()), &item.name).note(&item.description)
                })
                .collect(),
            Tab::Achievements => (adventure.world().achievements.iter())
                .map(|feat| {
                    let row = Row::new(Topic::Other, &feat.title).note(&feat.description);
                    let earned = adventure.progress().achievements.contains(&feat.id);
                    if earned { row.value("earned").ink(Ink::Good) } else { row.ink(Ink::Dim) }
                })
                .collect(),
            Tab::Log | Tab::Record => Vec::new(),
        }
    }

    /// The words about the selected line.
    pub fn note(&self, adventure: &Adventure) -> String {
        self.cursor.selected(&self.rows(adventure)).map(|row| row.note.clone()).unwrap_or_default()
    }

    pub fn react(&mut self, intent: &Intent, adventure: &Adventure) -> Option<Command> {
        let turn_to = |nth: usize| Self { tab: TABS[nth % TABS.len()], cursor: Cursor(0) };
        let back = match *intent {
            Intent::Act(UP) => 1,
            Intent::Act(DOWN) => -1,
            Intent::Act(PAGE_UP) => LOG_PAGE,
            Intent::Act(PAGE_DOWN) => -LOG_PAGE,
            Intent::Scroll(rows) => -rows,
            _ => 0,
        };
        match *intent {
            Intent::Act(RIGHT | NEXT_MODE) => *self = turn_to(self.tab as usize + 1),
            Intent::Act(LEFT) => *self = turn_to(self.tab as usize + TABS.len() - 1),
            Intent::Click(pointer) if pointer.pane == TAB => *self = turn_to(pointer.index),
            _ if self.tab == Tab::Log => {
                let oldest = adventure.progress().log.len().saturating_sub(1);
                self.cursor.0 = self.cursor.0.saturating_add_signed(back).min(oldest);
            }
            _ => {
                let Topic::Quest(quest) = self.cursor.react(intent, &self.rows(adventure))?.choice
                else {
                    return None;
                };
                return Some(Command::Track { quest });
            }
        }
        None
    }

    pub fn draw(
        &self,
        adventure: &Adventure,
        gallery: &Gallery,
        painter: &mut Painter,
        area: Rect,
    ) {
        let (top, page) = area.cut_bottom(1).0.cut_top(1);
        let rest = painter.text(top, " Journal   ", Ink::Accent.bold());
        let titles = TABS.map(|tab| format!("{tab:?}"));
        tabs::draw(painter, rest, TAB, titles.iter().map(String::as_str), self.tab as usize);
        match self.tab {
            Tab::Log => {
                let inside = painter.panel(page, "", true);
                self.draw_log(adventure, painter, inside);
            }
            Tab::Record => {
                let rest = Plate::here(adventure, gallery).above(painter, page, 17);
                let inside = painter.panel(rest, "", true);
                draw_record(adventure, painter, inside);
            }
            _ => self.draw_list(adventure, gallery, painter, page),
        }
    }

    fn draw_list(
        &self,
        adventure: &Adventure,
        gallery: &Gallery,
        painter: &mut Painter,
        page: Rect,
    ) {
        let rows = self.rows(adventure);
        let (list, detail) = page.cut_left(page.width.min(110) * 11 / 20);
        let list = painter.panel(list, "", true);
        painter.menu(list, &rows, self.cursor);
        let selected = self.cursor.selected(&rows);
        let plate = selected.and_then(|row| plate_of(&row.choice, adventure, gallery));
        let detail = plate.unwrap_or(Plate::here(adventure, gallery)).above(painter, detail, 11);
        let detail = painter.panel(detail, selected.map_or("", |row| &row.label), false);
        prose::draw(painter, detail, selected.map_or("Nothing yet.", |row| &row.note), Ink::Text);
    }

    /// Fills the pane from the bottom, newest last.
    fn draw_log(&self, adventure: &Adventure, painter: &mut Painter, area: Rect) {
        let name_in = |speech: &Speech| match speech.speaker.as_deref() {
            Some("you") => "You: ".into(),
            Some(id) => format!("{}: ", adventure.world().character_name(id)),
            None => String::new(),
        };
        let (mut above, newest_first) =
            (area, adventure.progress().log.iter().rev().skip(self.cursor.0));
        if painter.is_plain() {
            let told: Vec<_> = newest_first.take(LOG_PAGE as usize).collect();
            told.into_iter().rev().for_each(|it| painter.state(&(name_in(it) + &it.text)));
            return painter.word("earlier", vec![Intent::Act(PAGE_UP)]);
        }
        for speech in newest_first {
            let name = name_in(speech);
            let entry = format!("{name}{}", speech.text);
            let height = text::height(&entry, area.width);
            if height > above.height && above != area {
                break;
            }
            let (rest, rows) = above.cut_bottom(height);
            painter.wrapped(rows, &entry, if name.is_empty() { Ink::Dim } else { Ink::Text });
            painter.text(rows, &name, Ink::Cool);
            above = rest;
        }
    }
}

/// The player's statistics, in two columns of at most 15 rows.
pub fn draw_record(adventure: &Adventure, painter: &mut Painter, area: Rect) {
    let (world, progress) = (adventure.world(), adventure.progress());
    let tally = |name: &str| progress.tally(name).to_string();
    let out_of = |name: &str, all: usize| format!("{} of {all}", tally(name));
    let figures = [
        ("Level", tally("level")),
        ("Gold", tally("gold")),
        ("Quests done", out_of("quests", world.quests.len())),
        ("Places seen", out_of("places", world.places.len())),
        ("Topics raised", tally("topics")),
        ("Decisions made", progress.choices.len().to_string()),
        ("Chance meetings", tally("events")),
        ("Errands run", tally("errands")),
        ("Wagers won", tally("wagers")),
        (
            "Wrong tries; hints",
            format!(
                "{}; {}",
                progress.tally("rebuffs").saturating_add(progress.tally("slips")),
                tally("hints")
            ),
        ),
        ("Longest daily streak", tally("streak")),
        (
            "Achievements",
            format!("{} of {}", progress.achievements.len(), world.achievements.len()),
        ),
        ("Endings", out_of("endings", world.endings.len())),
    ];
    if painter.is_plain() {
        return figures
            .iter()
            .for_each(|(label, figure)| painter.item(&format!("{label} {figure}")));
    }
    let (left, right) = area.middle(72, 14).cut_left(38);
    for (y, (label, figure)) in (1..).zip(figures) {
        let rest = painter.text(left.cut_right(6).0.row(y), label, Ink::Dim);
        painter.right(rest, &figure, Ink::Text);
    }
    painter.right(right.row(1), "won  fine  lost", Ink::Accent);
    for (y, game) in (2..).zip(GameKind::ALL) {
        let [won, fine, lost] =
            ["wins", "fine", "losses"].map(|kind| tally(&format!("{kind}.{game}")));
        let rest = painter.text(right.row(y), &game.entry().title, Ink::Dim);
        painter.right(rest, &format!("{won:>3}{fine:>6}{lost:>6}"), Ink::Text);
    }
}
