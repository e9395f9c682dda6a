//! Turns what the player does on the stage into commands.

use vindication_core::adventure::Marker;
use vindication_core::world::Deed;
use vindication_core::{Command, Contest, Cue};

use super::choices::{self, Choice, Focus, MODES, Subject};
use super::panes::MODE;
use super::{
    AdventureScreen, Items, Journal, Overlay, Resolve, RoundChoices, Walk, adventure_of, map,
};
use super::{GO, ITEMS, JOURNAL, LAST_MODE, NEXT_MODE};
use crate::context::Context;
use crate::input::{BACK, CONFIRM, DOWN, Intent, LEFT, PAGE_DOWN, PAGE_UP, RIGHT, UP};
use crate::ui::{Cursor, Millis, Pick};

const STEP_LASTS: Millis = 110;

impl AdventureScreen {
    pub(super) fn react_to_stage(&mut self, intent: &Intent, context: &mut Context) {
        let mode = self.stage.focus.mode();
        match *intent {
            Intent::Act(CONFIRM | GO | BACK) if self.stage.epilogue().is_some() => {
                self.stage.skip_page(context.now);
            }
            _ if self.stage.epilogue().is_some() => {}
            Intent::Act(JOURNAL) => self.overlay = Overlay::Journal(Journal::default()),
            Intent::Act(ITEMS) => self.overlay = Overlay::Items(Items::default()),
            Intent::Act(CONFIRM | GO) if self.stage.is_reading() => {
                self.stage.pages.turn(context.now, context.settings.text_speed.pace());
                context.sound(Cue::Page);
            }
            // The journal's log keeps whatever is skipped.
            Intent::Act(BACK) if self.stage.is_reading() => self.stage.pages.clear(),
            Intent::Act(BACK) => self.step_back(),
            Intent::Act(GO) => self.go_on(context),
            Intent::Act(NEXT_MODE) => self.switch_to(MODES[(mode + 1) % MODES.len()].1.clone()),
            Intent::Act(LAST_MODE) => self.switch_to(MODES[(mode + 2) % MODES.len()].1.clone()),
            Intent::Act(LEFT) => self.switch_to(Focus::Map),
            Intent::Act(RIGHT) if self.stage.focus == Focus::Map => self.switch_to(Focus::Company),
            Intent::Click(pointer) if pointer.pane == MODE => {
                self.switch_to(MODES[pointer.index].1.clone());
            }
            Intent::Click(pointer) if pointer.pane == map::SCROLL => {
                self.switch_to(Focus::Map);
                self.stage.selected = pointer.index;
            }
            Intent::Click(pointer) if pointer.pane == map::PLACE => {
                self.choose(Choice::Walk(pointer.index), context);
            }
            _ if self.stage.is_reading() => {}
            Intent::Act(UP) if self.stage.focus == Focus::Map => self.move_on_map(-1),
            Intent::Act(DOWN) if self.stage.focus == Focus::Map => self.move_on_map(1),
            Intent::Act(PAGE_UP) if self.stage.focus == Focus::Map => self.move_on_map(-8),
            Intent::Act(PAGE_DOWN) if self.stage.focus == Focus::Map => self.move_on_map(8),
            Intent::Scroll(rows) if self.stage.focus == Focus::Map => self.move_on_map(rows),
            Intent::Act(CONFIRM) if self.stage.focus == Focus::Map => {
                self.choose(Choice::Walk(self.stage.selected), context);
            }
            _ => self.react_to_rows(intent, context),
        }
    }

    /// Where the next step is the question on the screen, it is not asked all over again.
    fn go_on(&mut self, context: &mut Context) {
        let adventure = self.adventure();
        let next = adventure.leads().first().and_then(|lead| lead.character.clone());
        match self.stage.focus.clone() {
            Focus::With(giver, Subject::Offer(quest)) if next.as_ref() == Some(&giver) => {
                self.choose(Choice::Do(Command::Accept { quest }), context)
            }
            Focus::With(asker, Subject::Anything)
                if next.as_ref() == Some(&asker) && choices::can_show(&asker, adventure) =>
            {
                self.choose(Choice::Turn(Subject::Evidence), context)
            }
            Focus::With(_, Subject::Decision(_) | Subject::Evidence) => {
                context.refuse("This one is for you to choose.")
            }
            _ => self.choose(self.selected_way().unwrap_or(Choice::Pursue(None)), context),
        }
    }

    /// The selected row, if it is one of several ways to do a step here.
    fn selected_way(&self) -> Option<Choice> {
        let rows = self.stage.rows(self.adventure());
        let choice = self.stage.cursor.selected(&rows)?.choice.clone();
        let is_way = matches!(choice, Choice::Brief(Contest::Alternative(..)));
        (is_way && self.stage.focus == Focus::Tasks).then_some(choice)
    }

    fn react_to_rows(&mut self, intent: &Intent, context: &mut Context) {
        let rows = self.stage.rows(self.adventure());
        let before = self.stage.cursor.at(&rows);
        let pick = self.stage.cursor.react(intent, &rows);
        let has_moved = self.stage.cursor.at(&rows) != before;
        match (&self.stage.focus, pick) {
            (Focus::With(_, Subject::Decision(_)), Some(Pick { choice: Choice::Do(_), .. }))
                if *intent != Intent::Act(CONFIRM) =>
            {
                let option = rows[self.stage.cursor.at(&rows)].clone();
                self.overlay = Overlay::Resolve(Resolve::new(option));
                // Whoever thinks better of it comes back to "let me think".
                self.stage.cursor = Cursor(usize::MAX);
            }
            (_, Some(pick)) => self.choose(pick.choice, context),
            // Makes room for the selected item's description.
            (Focus::With(_, Subject::Buying | Subject::Selling), None) if has_moved => {
                self.stage.pages.clear();
            }
            _ => {}
        }
    }

    fn switch_to(&mut self, focus: Focus) {
        self.stage.pages.clear();
        self.stage.selected = self.adventure().here();
        self.stage.turn_to(focus);
    }

    fn step_back(&mut self) {
        match self.stage.focus.clone() {
            Focus::With(_, Subject::Anything) => self.switch_to(Focus::Map),
            Focus::With(character, _) => self.switch_to(Focus::With(character, Subject::Anything)),
            _ => self.overlay = Overlay::Menu(Cursor(0)),
        }
    }

    fn move_on_map(&mut self, rows: isize) {
        let shown = map::shown(self.adventure());
        let at = shown.partition_point(|&place| place < self.stage.selected);
        self.stage.selected = shown[at.saturating_add_signed(rows).min(shown.len() - 1)];
        self.stage.pages.clear();
    }

    pub(super) fn choose(&mut self, choice: Choice, context: &mut Context) {
        self.stage.pages.clear();
        match choice {
            Choice::Do(command) => self.command(command, context),
            Choice::Turn(subject) => self.bring_up(subject, context),
            Choice::Brief(contest) => self.brief(contest, context),
            Choice::Weigh => self.switch_to(Focus::Tasks),
            Choice::Leave => self.switch_to(Focus::Map),
            Choice::Walk(place) if place == self.adventure().here() => {
                let fitting = Focus::fitting(self.adventure());
                self.switch_to(if fitting == Focus::Map { Focus::Company } else { fitting });
            }
            Choice::Walk(place) => self.set_out(place, false, context),
            Choice::Pursue(quest) => {
                if let Some(quest) = quest {
                    self.command(Command::Track { quest }, context);
                }
                match self.adventure().leads().first().map(|lead| lead.place) {
                    Some(place) => self.set_out(place, true, context),
                    None => context.refuse("Nothing presses just now."),
                }
            }
        }
    }

    fn bring_up(&mut self, subject: Subject, context: &mut Context) {
        let Focus::With(character, _) = self.stage.focus.clone() else { return };
        let adventure = adventure_of(&self.recorded);
        let asked =
            choices::evidence_task(&character, adventure).filter(|_| subject == Subject::Evidence);
        if let Some(task) = asked {
            self.stage.tell(adventure.prompt_of(&task), context.now);
        }
        self.stage.turn_to(Focus::With(character, subject));
    }

    /// Gives a command, and leads on to whatever the character would raise next.
    fn command(&mut self, command: Command, context: &mut Context) {
        if let Command::Choose { dialogue, .. } = &command {
            let decision = self.adventure().world().dialogues.find(dialogue);
            self.recorded.checkpoint(decision.map_or(dialogue, |found| &found.topic), context);
        }
        match self.recorded.apply(&command, context) {
            Ok(events) => {
                self.stage.witness(adventure_of(&self.recorded), &command, &events, context.now)
            }
            Err(refusal) => return context.refuse(refusal),
        }
        let (Command::Talk { character } | Command::Present { to: character, .. }) = &command
        else {
            return;
        };
        let adventure = self.adventure();
        let offer = adventure.offers(character).next().map(|quest| quest.id.clone());
        if choices::can_show(character, adventure) {
            self.bring_up(Subject::Evidence, context);
        } else if let Some(quest) = offer {
            self.command(Command::Ask { quest }, context);
        }
    }

    fn brief(&mut self, contest: Contest, context: &mut Context) {
        self.mark_the_date(context);
        match RoundChoices::of(contest, self.adventure()) {
            Ok(chosen) => self.overlay = Overlay::Briefing(chosen),
            Err(refusal) => context.refuse(refusal),
        }
    }

    fn set_out(&mut self, place: usize, purposeful: bool, context: &mut Context) {
        let adventure = self.adventure();
        let goal = &adventure.world().places[place];
        match adventure.route(&goal.id) {
            Ok(steps) => {
                self.walk = Some(Walk { steps: steps.into(), next_step: context.now, purposeful });
                self.take_step(context);
                if !context.look().motion {
                    self.finish_walk(context);
                }
            }
            Err(refusal) => {
                // The dialogue pane says why a place is barred, but not why the way to it is.
                match adventure.barred(goal) {
                    Some(_) => context.refuse(format!("{} is barred.", goal.name)),
                    None => context.refuse(refusal),
                }
                self.switch_to(Focus::Map);
                self.stage.selected = place;
            }
        }
    }

    pub(super) fn finish_walk(&mut self, context: &mut Context) {
        while self.walk.is_some() {
            self.take_step(context);
        }
    }

    pub(super) fn take_step(&mut self, context: &mut Context) {
        let Some(mut walk) = self.walk.take() else { return };
        if let Some(step) = walk.steps.pop_front() {
            self.command(step, context);
        }
        if !walk.steps.is_empty() {
            self.walk = Some(Walk { next_step: context.now + STEP_LASTS, ..walk });
        } else if walk.purposeful && self.stage.pages.current().is_none() {
            if let Some(choice) = self.begin_next_step() {
                self.choose(choice, context);
            }
        }
    }

    /// How to begin what the Next line says, here.
    fn begin_next_step(&self) -> Option<Choice> {
        let adventure = self.adventure();
        let lead = adventure.leads().first()?;
        if let Some(character) = &lead.character {
            let mut decisions =
                adventure.topics(character).filter(|topic| !topic.options.is_empty());
            return Some(Choice::Do(
                match decisions.next().filter(|_| lead.marker == Marker::Decision) {
                    Some(decision) => Command::Topic { dialogue: decision.id.clone() },
                    None => Command::Talk { character: character.to_owned() },
                },
            ));
        }
        let Some(quest) = &lead.quest else { return Some(Choice::Brief(Contest::Errand)) };
        let here = &adventure.progress().location;
        let tasks = adventure.tasks_of(adventure.world().quests.find(quest)?);
        let mut ways = tasks.filter_map(|task| match task.deed {
            Deed::Win { place, .. } if place == here => Some(Choice::Brief(task.contest())),
            Deed::Search { place } if place == here => Some(Choice::Do(Command::Search {})),
            _ => None,
        });
        let first = ways.next()?;
        Some(if ways.next().is_some() { Choice::Weigh } else { first })
    }
}
