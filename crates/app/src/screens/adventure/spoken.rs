//! The stage in the plain mode, where there are no panes to take in at a glance.

use vindication_core::adventure::{Adventure, Marker, QuestStatus};
use vindication_core::check::Media;

use super::choices::{Focus, MODES, Subject};
use super::controls::{GO, JOURNAL, LAST_MODE, MAP, NEXT_MODE, READ, TREE};
use super::panes::MODE;
use super::{Stage, map};
use crate::input::{BACK, CONFIRM, Intent};
use crate::ui::{Painter, Rect, click};

const HELP: &str = "Next walks to the next step, if you know where that is. Map lists the places, \
    and go with a name walks to one. Talk lists who is here, and quests what there is to do. While \
    you talk to someone, show a clue shows them one. Menu has the settings.";

/// What `map` and `journal` are answered with, whatever is laid over the stage.
pub fn answer_questions(adventure: &Adventure, painter: &mut Painter) {
    if painter.question().is_empty() {
        return;
    }
    let (world, progress) = (adventure.world(), adventure.progress());
    let name = |at: usize| &*world.places[at].name;
    let (mut open, mut barred) = (Vec::new(), Vec::new());
    for at in map::shown(adventure).into_iter().filter(|&at| at != adventure.here()) {
        let remark = match map::marker_at(at, adventure) {
            Some(Marker::HandIn) => " (a quest to hand in)",
            Some(Marker::Task) => " (a task)",
            Some(_) => " (an offer)",
            None => "",
        };
        let list =
            if adventure.barred(&world.places[at]).is_some() { &mut barred } else { &mut open };
        list.push(format!("{}{remark}", name(at)));
    }
    painter.answer("map", &format!("You are at {}.", name(adventure.here())));
    for (lead, places) in
        [("You can go to", open), ("Barred", barred)].into_iter().filter(|it| !it.1.is_empty())
    {
        painter.answer("map", &format!("{lead}: {}.", places.join(", ")));
    }
    let day = adventure.day().map(|day| format!("{day}. ")).unwrap_or_default();
    painter.answer("journal", &format!("{day}Level {}, {} gold.", progress.level(), progress.gold));
    let unfinished = progress.quests.iter().filter(|(_, status)| **status != QuestStatus::Done);
    for quest in unfinished.filter_map(|(id, _)| world.quests.find(id)) {
        let step = adventure.step_of(quest).map(|step| adventure.step_in_words(quest, step));
        let step = step.map_or_else(
            || format!("return to {}.", world.character_name(&quest.giver)),
            str::to_owned,
        );
        painter.answer("journal", &format!("{}: {step}", quest.title));
    }
    if let Some(lead) =
        adventure.leads().first().filter(|lead| lead.quest.is_none() || lead.marker != Marker::Task)
    {
        painter.answer("journal", &format!("Next: {}", lead.text));
    }
    painter.answer("journal", "Whole journal opens all of it.");
}

impl Stage {
    pub(super) fn tell_panes(&self, adventure: &Adventure, painter: &mut Painter, area: Rect) {
        let (world, rows) = (adventure.world(), self.rows(adventure));
        let place = &world.places[adventure.here()];
        painter.state(&format!("You are at {}.", place.name));
        painter.description(&place.description);
        if self.selected != adventure.here() {
            painter.state(&map::caption(self.selected, adventure).1);
        }
        self.plate(adventure).describe(painter);
        match &self.focus {
            Focus::Encounter => {
                painter.state(adventure.encounter().map_or("", |event| &event.title))
            }
            Focus::With(id, _) => {
                if let Some(character) = world.characters.find(id) {
                    painter.description(&format!("{}. {}", character.name, character.description));
                    self.gallery.describe(Media::Portrait, character.portrait.as_deref(), painter);
                }
            }
            _ => {}
        }
        self.pages.tell(adventure, painter);
        if self.is_reading() {
            return painter.goes_on(CONFIRM);
        }
        painter.speaker("");
        if matches!(self.focus, Focus::With(_, Subject::Decision(_))) {
            painter.state("This is a final decision.");
        }
        if let Some(lead) = adventure.leads().first() {
            let name = &world.places[lead.place].name;
            let is_named = lead.text.contains(name.trim_start_matches("The "))
                || lead.place == adventure.here();
            let at = if map::is_placed(lead, adventure) && !is_named {
                format!(" ({name})")
            } else {
                String::new()
            };
            painter.keyed(&lead.text, &format!("Next: {}{at}", lead.text));
        }
        painter.menu(area, &rows, self.cursor);
        painter.word("next", vec![Intent::Act(GO)]);
        for (index, (title, _)) in MODES.iter().enumerate().skip(1) {
            painter.word(title, vec![click(MODE, index)]);
        }
        painter.unlisted_word("menu", vec![click(MODE, 0), Intent::Act(BACK)]);
        painter.answer("help", HELP);
        for (label, action) in [("go next", GO), ("whole journal", JOURNAL)] {
            painter.unlisted_word(label, vec![Intent::Act(action)]);
        }
        // These keys change only how the panes look.
        for action in [MAP, TREE, READ, NEXT_MODE, LAST_MODE] {
            painter.unlisted_word("", vec![Intent::Act(action)]);
        }
        for at in map::shown(adventure) {
            painter.unlisted_word(
                &format!("go to {}", world.places[at].name),
                vec![click(map::PLACE, at)],
            );
        }
    }
}
