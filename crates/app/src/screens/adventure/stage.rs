//! What the adventure has on show, in play and in the viewer, and how commands change that.

use std::collections::VecDeque;

use vindication_core::adventure::{Adventure, Speech};
use vindication_core::{Command, Cue, Event};

use super::choices::{self, Choice, Focus, Subject};
use super::ending::Epilogue;
use super::pages::Pages;
use super::plate::Plate;
use crate::art::Gallery;
use crate::ui::{Cursor, Millis, Painter, Rect, Row};

pub struct Stage {
    pub(super) focus: Focus,
    pub(super) cursor: Cursor,
    /// The place under the map's cursor.
    pub(super) selected: usize,
    pub(super) pages: Pages,
    pub(super) gallery: Gallery,
    /// Told once the pages are read.
    pub(super) epilogues: VecDeque<Epilogue>,
    pub(super) arrived_at: Option<Millis>,
    pub(super) triumph_at: Option<Millis>,
}

impl Stage {
    pub fn new(adventure: &Adventure, gallery: Gallery) -> Self {
        let mut stage = Self {
            focus: Focus::fitting(adventure),
            cursor: Cursor(0),
            selected: adventure.here(),
            pages: Pages::default(),
            gallery,
            epilogues: VecDeque::new(),
            arrived_at: None,
            triumph_at: None,
        };
        stage.tell(adventure.encounter_lines(), 0);
        stage
    }

    pub(super) fn turn_to(&mut self, focus: Focus) {
        // A decision opens on "let me think", so that no hurried key makes it.
        let undecided = matches!(focus, Focus::With(_, Subject::Decision(_)));
        (self.focus, self.cursor) = (focus, Cursor(if undecided { usize::MAX } else { 0 }));
    }

    pub(super) fn tell(&mut self, speeches: Vec<Speech>, now: Millis) {
        speeches.iter().for_each(|speech| self.pages.say(speech, now));
    }

    /// Tells of events, after whatever is still unread.
    pub(super) fn hear(&mut self, adventure: &Adventure, events: &[Event], now: Millis) {
        for event in events {
            self.pages.hear(event, now);
            match event {
                Event::Ending { id, text } => self.epilogues.push_back(Epilogue::new(id, text)),
                Event::Cue(Cue::LevelUp | Cue::Achievement) => self.triumph_at = Some(now),
                _ => {}
            }
        }
        if matches!(self.focus, Focus::With(_, Subject::Anything)) {
            self.cursor = Cursor(choices::first_fresh(&self.rows(adventure), adventure));
        }
    }

    /// Turns to what a command was about, and tells what it caused.
    pub fn witness(
        &mut self,
        adventure: &Adventure,
        command: &Command,
        events: &[Event],
        now: Millis,
    ) {
        let world = adventure.world();
        let with = |character: &String, subject| Focus::With(character.clone(), subject);
        let focus = match command {
            Command::Go { passing, .. } => {
                (self.selected, self.arrived_at) = (adventure.here(), Some(now));
                Some(if *passing { Focus::Map } else { Focus::fitting(adventure) })
            }
            Command::Talk { character } => Some(with(character, Subject::Anything)),
            Command::Ask { quest: id } => world.quests.find(id).map(|quest| {
                let accepted = adventure.progress().quests.contains_key(id);
                with(
                    &quest.giver,
                    if accepted { Subject::Anything } else { Subject::Offer(id.clone()) },
                )
            }),
            Command::Accept { quest } | Command::Reject { quest } => {
                world.quests.find(quest).map(|quest| with(&quest.giver, Subject::Anything))
            }
            Command::Topic { dialogue: id } => (world.dialogues.find(id))
                .filter(|topic| !topic.options.is_empty())
                .map(|topic| with(&topic.character, Subject::Decision(id.clone()))),
            Command::Choose { dialogue, .. } => world
                .dialogues
                .find(dialogue)
                .map(|topic| with(&topic.character, Subject::Anything)),
            Command::Present { to, .. } => Some(with(to, Subject::Anything)),
            Command::Search {} | Command::Respond { .. } => Some(Focus::fitting(adventure)),
            _ => None,
        };
        if let Some(focus) = focus {
            self.turn_to(focus);
        }
        self.hear(adventure, events, now);
    }

    /// Turns a page of speech or of an epilogue, without waiting for its words to appear.
    pub fn skip_page(&mut self, now: Millis) {
        if self.is_reading() && self.pages.current().is_some() {
            self.pages.turn(now, 0);
        } else if self.epilogues.front_mut().is_some_and(|epilogue| !epilogue.turn()) {
            self.epilogues.pop_front();
        }
    }

    pub fn forget_pages(&mut self) {
        self.pages.clear();
        self.epilogues.clear();
    }

    pub(super) fn epilogue(&self) -> Option<&Epilogue> {
        self.epilogues.front().filter(|_| self.pages.current().is_none())
    }

    /// Whether a key turns the page, instead of choosing.
    pub fn is_reading(&self) -> bool {
        self.pages.has_more() || !self.epilogues.is_empty()
    }

    pub(super) fn rows(&self, adventure: &Adventure) -> Vec<Row<Choice>> {
        choices::rows(&self.focus, adventure)
    }

    pub fn music<'a>(&self, adventure: &'a Adventure) -> &'a str {
        let world = adventure.world();
        if let Some(ending) = self.epilogue().and_then(|told| world.endings.find(&told.id)) {
            return ending.music.as_deref().unwrap_or("ending");
        }
        let mut around = world.places.lineage(adventure.here());
        around.find_map(|at| world.places[at].music.as_deref()).unwrap_or("old-town")
    }

    /// Pictures the place where the player is; for an event, where it happened on the way there.
    pub(super) fn plate<'a>(&'a self, adventure: &'a Adventure) -> Plate<'a> {
        let (places, here) = (&adventure.world().places, adventure.here());
        let event = adventure.encounter().filter(|_| self.focus == Focus::Encounter);
        let mut nearby = [here].into_iter().chain(places.neighbours(here)).map(|at| &places[at]);
        let named = nearby.find(|place| event.is_none_or(|event| event.places.contains(&place.id)));
        Plate { gallery: &self.gallery, place: named.unwrap_or(&places[here]), sitter: None }
    }

    pub(super) fn draw_scene(&self, adventure: &Adventure, painter: &mut Painter, area: Rect) {
        let place = self.plate(adventure).place;
        self.gallery.scene(painter, area, place.scene.as_deref(), &place.id);
    }
}
