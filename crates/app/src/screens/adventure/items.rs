//! The bag: equipment to wear, and levels to spend.

use vindication_core::adventure::{Adventure, Progress};
use vindication_core::{Command, Stat};

use super::choices::describe;
use super::controls::{ITEMS, READ_IN_FULL};
use super::plate::Plate;
use super::prose;
use crate::art::Gallery;
use crate::input::{Control, Guide, Intent};
use crate::ui::{Cursor, Cut, Ink, Painter, Rect, Row, chrome};

/// The totals stand in two columns.
const TOTALS_ROWS: u16 = 3;

#[derive(Default)]
pub struct Items {
    cursor: Cursor,
}

fn purpose(stat: Stat) -> &'static str {
    match stat {
        Stat::Strength => "Harder blows in a fight.",
        Stat::Stamina => "More to lose in a fight, and more lives.",
        Stat::Wits => {
            "More attempts and hints, at locks, cards and ciphers. People bear more wrong tries."
        }
        Stat::Aim => "More arrows, and quicker shots.",
        Stat::Stealth => "Guards see less far.",
        _ => "A mistake forgiven, now and then.",
    }
}

fn rows(adventure: &Adventure) -> Vec<Row<Option<Command>>> {
    let progress = adventure.progress();
    let trainable = Stat::ALL.iter().filter(|_| progress.untrained() > 0);
    let training = trainable.map(|&stat| {
        let row = Row::new(Some(Command::Train { stat }), format!("Train {stat}"));
        row.value(format!("trained {}", progress.trained(stat))).note(purpose(stat)).ink(Ink::Cool)
    });
    let mut carried = adventure.carried();
    carried.sort_by_key(|(item, _)| (item.slot.is_none(), !item.consumable));
    let carried = carried.into_iter().map(|(item, count)| {
        let id = item.id.clone();
        let (command, state) = match item.slot {
            Some(slot) if adventure.wears(item) => {
                (Some(Command::Unequip { item: id }), format!("worn: {slot}"))
            }
            Some(_) => (Some(Command::Equip { item: id }), "equip".into()),
            None if item.evidence => (None, "evidence".into()),
            None => (None, format!("x{count}")),
        };
        let ink = if adventure.wears(item) { Ink::Good } else { Ink::Text };
        Row::new(command, &item.name).value(state).note(describe(item)).ink(ink)
    });
    training.chain(carried).collect()
}

impl Items {
    pub fn guide() -> Guide {
        const CLOSE: Control = Control::new(&[ITEMS], "close");
        let about = "Wear one item in each of three slots. Items for one game are used from its \
                     briefing. Each new level brings a point to train.";
        Guide::new("Items", about, &[Control::MENU, &[CLOSE, READ_IN_FULL]].concat())
    }

    /// The words about the selected line.
    pub fn note(&self, adventure: &Adventure) -> String {
        self.cursor.selected(&rows(adventure)).map(|row| row.note.clone()).unwrap_or_default()
    }

    pub fn react(&mut self, intent: &Intent, adventure: &Adventure) -> Option<Command> {
        self.cursor.react(intent, &rows(adventure))?.choice
    }

    pub fn draw(
        &self,
        adventure: &Adventure,
        gallery: &Gallery,
        painter: &mut Painter,
        area: Rect,
    ) {
        let (progress, rows) = (adventure.progress(), rows(adventure));
        let (level, gold) = (progress.level(), progress.gold);
        let next = Progress::xp_for(level + 1);
        let standing = format!("level {level} · {} of {next} xp · {gold} gold", progress.xp);
        let page = chrome::heading(painter, area, "Items", &standing).cut_bottom(1).0;
        let (list, side) = page.cut_left(page.width.min(110) * 21 / 40);
        let title = match progress.untrained() {
            0 => "Your bag".into(),
            points => format!("Your bag · points to train: {points}"),
        };
        let list = painter.panel(list, &title, true);
        painter.menu(list, &rows, self.cursor);
        let (detail, totals) = side.cut_bottom(TOTALS_ROWS + 2);
        let selected = self.cursor.selected(&rows);
        let item = adventure
            .carried()
            .into_iter()
            .find(|(item, _)| selected.is_some_and(|row| row.label == item.name));
        let plate = item.and_then(|(item, _)| Plate::of_item(item, adventure, gallery));
        let detail = plate.unwrap_or(Plate::here(adventure, gallery)).above(painter, detail, 8);
        let detail = painter.panel(detail, selected.map_or("", |row| &row.label), false);
        prose::draw(
            painter,
            detail,
            selected.map_or("Your bag is empty.", |row| &row.note),
            Ink::Text,
        );
        let (totals, buffs) =
            (painter.panel(totals, "With what you wear", false), adventure.buffs(&[]));
        for (nth, &stat) in (0..).zip(Stat::ALL) {
            let (points, label) = (usize::from(buffs.total(stat)), stat.to_string());
            let rest = painter.text(
                totals.part(nth / TOTALS_ROWS * 17, nth % TOTALS_ROWS, 16, 1),
                &format!("{label:<8} {points} "),
                Ink::Text,
            );
            let rest = painter.text(rest, &"●".repeat(points), Ink::Good);
            painter.text(rest, &"·".repeat(usize::from(Stat::MAX) - points), Ink::Dim);
        }
    }
}
