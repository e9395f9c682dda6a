//! What the adventure has on show, in play and in the viewer, and how commands change that.

use std::collections::VecDeque;
use std::rc::Rc;

use vindication_core::adventure::{Adventure, Speech};
use vindication_core::world::{Dialogue, Dress, Form};
use vindication_core::{Command, Cue, Event};

use super::choices::{self, Choice, Focus, Subject};
use super::clue_list::ClueList;
use super::ending::Epilogue;
use super::pages::Pages;
use super::plate::Plate;
use super::puzzle::{self, Scene, Work};
use crate::art::Gallery;
use crate::input::Guide;
use crate::ui::{Cursor, Dressing, Millis, Painter, Rect, Row};

pub struct Stage {
    pub(super) focus: Focus,
    pub(super) cursor: Cursor,
    /// The place under the map's cursor.
    pub(super) selected: usize,
    pub(super) pages: Pages,
    pub(super) gallery: Gallery,
    /// The puzzle that has taken the place of the panes.
    pub(super) work: Option<Work>,
    /// The list from which a clue is to be picked, once the pages are read.
    pub(super) picking: Option<ClueList>,
    /// Where that list was left, so that the same clue can be shown to the next person.
    pub(super) last_shown: ClueList,
    /// Told once the pages are read.
    pub(super) epilogues: VecDeque<Epilogue>,
    pub(super) arrived_at: Option<Millis>,
    pub(super) triumph_at: Option<Millis>,
    /// What the town's week shows here, in place of the place's own scene.
    pub(super) town_scene: Option<String>,
}

/// What the talk is about once a topic has been raised: its branches, or those beside it.
fn subject_after(topic: &Dialogue, adventure: &Adventure) -> Subject {
    let has_branches =
        |id: &&String| adventure.topics(&topic.character).any(|it| it.after.as_ref() == Some(id));
    match [Some(&topic.id), topic.after.as_ref()].into_iter().flatten().find(has_branches) {
        _ if !topic.options.is_empty() => Subject::Decision(topic.id.clone()),
        Some(id) => Subject::Branch(id.clone()),
        None => Subject::Anything,
    }
}

impl Stage {
    pub fn new(adventure: &Adventure, gallery: Gallery) -> Self {
        let mut stage = Self {
            focus: Focus::fitting(adventure),
            cursor: Cursor(0),
            selected: adventure.here(),
            pages: Pages::default(),
            gallery,
            work: None,
            picking: None,
            last_shown: ClueList::default(),
            epilogues: VecDeque::new(),
            arrived_at: None,
            triumph_at: None,
            town_scene: None,
        };
        stage.tell(adventure.encounter_lines(), 0);
        stage
    }

    pub(super) fn turn_to(&mut self, focus: Focus) {
        // A decision opens on "let me think", so that no hurried key makes it.
        let undecided = matches!(focus, Focus::With(_, Subject::Decision(_)));
        (self.focus, self.cursor) = (focus, Cursor(if undecided { usize::MAX } else { 0 }));
    }

    /// Shows the endings that were reached just before the player last quit.
    pub(super) fn retell_endings(&mut self, adventure: &Adventure) {
        let untold = adventure.untold_endings().into_iter();
        self.epilogues.extend(untold.map(|(id, text)| Epilogue::new(id, &text)));
    }

    /// Changes the subject of the talk in progress.
    pub(super) fn bring_up(&mut self, subject: Subject, adventure: &Adventure) {
        if let Focus::With(character, _) = self.focus.clone() {
            self.turn_to(Focus::With(character, subject));
            self.select_fresh(adventure);
        }
    }

    fn select_fresh(&mut self, adventure: &Adventure) {
        if matches!(self.focus, Focus::With(_, Subject::Anything | Subject::Branch(_))) {
            self.cursor = Cursor(choices::first_fresh(&self.rows(adventure), adventure));
        }
    }

    /// Goes back from a puzzle to whoever it was with, or else to what is here.
    pub(super) fn put_work_down(&mut self, adventure: &Adventure) {
        let puzzle = self.work.take().and_then(|work| adventure.world().puzzles.find(&work.puzzle));
        let host = puzzle.and_then(|puzzle| puzzle.character());
        let host = adventure.company().find(|one| Some(one.id.as_str()) == host);
        self.pages.clear();
        self.selected = adventure.here();
        self.turn_to(host.map_or(Focus::fitting(adventure), |host| {
            Focus::With(host.id.clone(), Subject::Anything)
        }));
        self.select_fresh(adventure);
    }

    /// Any command walks on from a chance meeting, so its choices must go too.
    pub(super) fn forget_passed_encounter(&mut self, adventure: &Adventure) {
        if self.focus == Focus::Encounter && adventure.encounter().is_none() {
            self.turn_to(Focus::fitting(adventure));
        }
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
        self.select_fresh(adventure);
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
        if let Some((id, part)) = puzzle::subject_of(command) {
            return self.witness_work(adventure, (id, part), command, events, now);
        }
        (self.work, self.picking) = (None, None);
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
            Command::Topic { dialogue: id } => world
                .dialogues
                .find(id)
                .map(|topic| with(&topic.character, subject_after(topic, adventure))),
            Command::Choose { dialogue, .. } => world
                .dialogues
                .find(dialogue)
                .map(|topic| with(&topic.character, Subject::Anything)),
            Command::Present { to, .. } => Some(with(to, Subject::Anything)),
            Command::Search {} | Command::Respond { .. } | Command::Shortcut { .. } => {
                Some(Focus::fitting(adventure))
            }
            _ => None,
        };
        if let Some(focus) = focus {
            self.turn_to(focus);
        }
        self.hear(adventure, events, now);
    }

    fn witness_work(
        &mut self,
        adventure: &Adventure,
        (id, part): (&str, Option<&str>),
        command: &Command,
        events: &[Event],
        now: Millis,
    ) {
        let Some(puzzle) = adventure.world().puzzles.find(id) else { return };
        let is_taken_up = matches!(command, Command::TakeUp { .. });
        let kept = self.work.take().filter(|work| work.puzzle == id && !is_taken_up);
        let work = self
            .work
            .insert(kept.unwrap_or(Work::new(puzzle, is_taken_up && adventure.is_solved(puzzle))));
        if let Some(part) = part {
            work.select(puzzle, part);
        }
        // A riddle's prompt is its question, which stays on the screen.
        if !(is_taken_up && matches!(puzzle.form(), Form::Riddle(_))) {
            self.hear(adventure, events, now);
        }
    }

    /// Turns a page of speech or of an epilogue, without waiting for its words to appear.
    /// Returns the id of the ending, if that was its last page.
    pub fn skip_page(&mut self, now: Millis) -> Option<String> {
        if self.is_reading() && self.pages.current().is_some() {
            self.pages.turn(now);
            return None;
        }
        self.epilogues.pop_front_if(|epilogue| !epilogue.turn()).map(|epilogue| epilogue.id)
    }

    pub(super) fn picker(&self) -> Option<&ClueList> {
        self.picking.as_ref().filter(|_| !self.is_reading())
    }

    pub(super) fn work_scene<'a>(
        &'a self,
        adventure: &'a Adventure,
    ) -> Option<(&'a Work, Scene<'a>)> {
        let work = self.work.as_ref()?;
        let puzzle = adventure.world().puzzles.find(&work.puzzle)?;
        Some((work, Scene { adventure, gallery: &self.gallery, pages: &self.pages, puzzle }))
    }

    /// The keys of the list of clues or of the puzzle, if either is on show.
    pub(super) fn guide(&self, adventure: &Adventure) -> Option<Guide> {
        let of_work =
            |(work, scene): (&Work, Scene)| work.guide(scene.puzzle, adventure, self.is_reading());
        self.picker().map(ClueList::guide).or(self.work_scene(adventure).map(of_work))
    }

    /// Has the games that `painter` draws look as a quest asks.
    pub fn dress(&self, dress: &Dress, painter: &mut Painter) {
        painter.dressing = Dressing { scene: None, pieces: dress.pieces.clone() };
        if let Some(name) = dress.scene.clone() {
            let gallery = self.gallery.clone();
            painter.dressing.scene =
                Some(Rc::new(move |painter, area| gallery.scene(painter, area, Some(&name), "")));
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
        let waits = self.picking.is_some() && self.pages.current().is_some();
        self.pages.has_more() || !self.epilogues.is_empty() || waits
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
        let mut nearby = [here].into_iter().chain(adventure.exits(here)).map(|at| &places[at]);
        let named = nearby.find(|place| event.is_none_or(|event| event.places.contains(&place.id)));
        let mut plate = Plate::of_place(named.unwrap_or(&places[here]), &self.gallery);
        plate.scene.0 = self.town_scene.as_deref().filter(|_| event.is_none()).or(plate.scene.0);
        plate
    }

    pub(super) fn draw_scene(&self, adventure: &Adventure, painter: &mut Painter, area: Rect) {
        let (name, id) = self.plate(adventure).scene;
        self.gallery.scene(painter, area, name, id);
    }
}
