//! Turns what the player does with puzzles, clues, hints and the casebook into commands.

use vindication_core::{Command, Event};

use super::casebook::Request;
use super::choices::{self, Choice, Focus, Subject};
use super::clue_list::{ClueList, Picked};
use super::controls::{GO, READ};
use super::puzzle::{Move, Scene};
use super::{AdventureScreen, Overlay, adventure_of, prose};
use crate::context::Context;
use crate::input::{BACK, CONFIRM, Intent};
use crate::ui::text;

impl AdventureScreen {
    pub(super) fn react_to_work(&mut self, intent: &Intent, context: &mut Context) {
        let (adventure, stage) = (adventure_of(&self.recorded), &mut self.stage);
        let Some(work) = &mut stage.work else { return };
        let Some(puzzle) = adventure.world().puzzles.find(&work.puzzle) else { return };
        let scene = Scene { adventure, gallery: &stage.gallery, pages: &stage.pages, puzzle };
        let is_finished = work.is_finished(puzzle, adventure);
        let moved = match intent {
            Intent::Act(BACK) => return stage.put_work_down(adventure),
            Intent::Act(CONFIRM | GO) if is_finished => return stage.put_work_down(adventure),
            Intent::Act(GO) => return context.refuse("This one is for you to work out."),
            _ if is_finished || stage.pages.has_more() => None,
            _ => work.react(intent, scene),
        };
        let Some(moved) = moved else { return };
        stage.pages.clear();
        match moved {
            Move::Do(command) => self.choose(Choice::Do(command), context),
            Move::Pick(list) => stage.picking = Some(list),
            Move::Moved => {}
        }
    }

    /// Opens the list of clues to show to whoever the player is talking to.
    pub(super) fn offer_to_show(&mut self, context: &mut Context) {
        let adventure = adventure_of(&self.recorded);
        let Focus::With(whom, _) = &self.stage.focus else {
            return context.refuse("Talk to somebody first, and then show them.");
        };
        let name = adventure.world().character_name(whom);
        self.stage.picking = Some(match choices::evidence_task(whom, adventure) {
            Some(task) => {
                let prompt = adventure.prompt_of(&task);
                let asked = text::join(prompt.iter().map(|speech| speech.text.as_str()));
                ClueList::asking(
                    name,
                    if asked.is_empty() { task.way.summary.clone() } else { asked },
                )
            }
            None => ClueList::asking("Show a clue", format!("What will you show {name}?"))
                .resumed_from(&self.stage.last_shown),
        });
    }

    pub(super) fn react_to_picking(&mut self, intent: &Intent, context: &mut Context) {
        let (adventure, stage) = (adventure_of(&self.recorded), &mut self.stage);
        let Some(list) = &mut stage.picking else { return };
        if *intent == Intent::Act(READ) {
            return prose::show_in_full("In full", &list.selected_text(adventure), context);
        }
        let Some(picked) = list.react(intent, adventure) else { return };
        let list = stage.picking.take().unwrap_or_default();
        let Picked::Clue(clue) = picked else { return };
        let command = match (&mut stage.work, &stage.focus) {
            (Some(work), _) => (adventure.world().puzzles.find(&work.puzzle))
                .and_then(|puzzle| work.with_clue(clue, puzzle, adventure)),
            (None, Focus::With(whom, _)) => {
                stage.last_shown = list;
                Some(Command::Present { item: clue, to: whom.clone() })
            }
            _ => None,
        };
        if let Some(command) = command {
            self.choose(Choice::Do(command), context);
        }
    }

    /// Gives the next hint on what is on the screen, or else on the Next line.
    pub(super) fn ask_for_hint(&mut self, context: &mut Context) {
        let adventure = self.adventure();
        let puzzle = self.stage.work.as_ref().map(|work| work.puzzle.clone());
        let asker = match &self.stage.focus {
            Focus::With(whom, Subject::Anything)
                if self.stage.picking.is_some() && puzzle.is_none() =>
            {
                Some(whom)
            }
            _ => None,
        };
        match asker.and_then(|whom| choices::evidence_task(whom, adventure)) {
            Some(task) => self.hint_on_quest(task.quest.id.clone(), context),
            None => self.apply_aside(&Command::Hint { puzzle }, context),
        }
    }

    pub(super) fn hint_on_quest(&mut self, quest: String, context: &mut Context) {
        self.apply_aside(&Command::Track { quest }, context);
        self.apply_aside(&Command::Hint { puzzle: None }, context);
    }

    /// Gives a command without disturbing what is on the stage. Whatever it says is a hint.
    pub(super) fn apply_aside(&mut self, command: &Command, context: &mut Context) {
        match self.recorded.apply(command, context) {
            Ok(events) => {
                for event in events {
                    match event {
                        Event::Said(speech) => prose::show_in_full("Hint", &speech.text, context),
                        _ => self.stage.hear(adventure_of(&self.recorded), &[event], context.now),
                    }
                }
                self.stage.forget_passed_encounter(adventure_of(&self.recorded));
            }
            Err(refusal) => context.refuse(refusal),
        }
    }

    pub(super) fn react_to_casebook(&mut self, intent: &Intent, context: &mut Context) {
        match self.casebook.react(intent, adventure_of(&self.recorded)) {
            Some(Request::Do(command)) => self.apply_aside(&command, context),
            Some(Request::Read(words)) => prose::show_in_full("In full", &words, context),
            Some(Request::Shut) => self.overlay = Overlay::None,
            Some(Request::Choose(choice)) => {
                (self.overlay, self.stage.picking) = (Overlay::None, None);
                self.choose(choice, context);
            }
            None => {}
        }
    }
}
