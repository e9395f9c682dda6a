//! Turns what the player does on the stage into commands.

use vindication_core::{Command, Contest, Cue};

use super::choices::{self, Choice, Focus, MODES, Subject};
use super::controls::{CASEBOOK, CASEBOOK_WHILE_TYPING, EVIDENCE, GO, HINT, HINT_WHILE_TYPING};
use super::controls::{ITEMS, JOURNAL, LAST_MODE, MAP, NEXT_MODE, READ, TREE};
use super::panes::MODE;
use super::{
    AdventureScreen, Items, Journal, Overlay, Resolve, RoundChoices, adventure_of, map, prose,
};
use crate::context::Context;
use crate::input::{BACK, CONFIRM, Intent, LEFT, RIGHT};
use crate::screens::cases::CareerUi;
use crate::ui::{Cursor, Pick};

impl AdventureScreen {
    pub(super) fn react_to_stage(&mut self, intent: &Intent, context: &mut Context) {
        let pace = if context.look().motion { context.settings.text_speed.pace() } else { 0 };
        match *intent {
            Intent::Act(CONFIRM | GO | BACK) if self.stage.epilogue().is_some() => {
                self.turn_epilogue(context)
            }
            _ if self.stage.epilogue().is_some() => {}
            Intent::Act(CASEBOOK | CASEBOOK_WHILE_TYPING) => self.overlay = Overlay::Casebook,
            Intent::Act(HINT | HINT_WHILE_TYPING) => self.ask_for_hint(context),
            // Nothing goes by before it has been drawn.
            Intent::Act(CONFIRM | GO) if self.stage.pages.is_typing(context.now, pace) => {
                self.stage.pages.show_all()
            }
            Intent::Act(CONFIRM | GO) if self.stage.is_reading() => {
                self.stage.pages.turn(context.now);
                context.sound(Cue::Page);
            }
            // The journal's log keeps whatever is skipped.
            Intent::Act(BACK) if self.stage.is_reading() => self.stage.pages.clear(),
            _ if self.stage.picker().is_some() => self.react_to_picking(intent, context),
            _ if self.stage.work.is_some() => self.react_to_work(intent, context),
            _ => self.react_to_panes(intent, context),
        }
    }

    fn turn_epilogue(&mut self, context: &mut Context) {
        if let Some(ending) = self.stage.skip_page(context.now) {
            self.apply_aside(&Command::EndingShown { ending }, context);
        }
    }

    fn react_to_panes(&mut self, intent: &Intent, context: &mut Context) {
        let mode = self.stage.focus.mode();
        let is_on_map = self.stage.focus == Focus::Map && !self.stage.is_reading();
        if is_on_map && self.react_to_map(intent, context) {
            return;
        }
        match *intent {
            Intent::Act(JOURNAL) => self.overlay = Overlay::Journal(Journal::default()),
            Intent::Act(ITEMS) => self.overlay = Overlay::Items(Items::default()),
            Intent::Act(MAP) => self.overlay = Overlay::Map,
            Intent::Act(TREE) => self.change_map_view(context),
            Intent::Act(READ) => {
                prose::show_in_full("In full", &self.stage.description(self.adventure()), context)
            }
            Intent::Act(BACK) => self.step_back(),
            Intent::Act(GO) => self.go_on(context),
            Intent::Act(NEXT_MODE) => self.switch_to(MODES[(mode + 1) % MODES.len()].1.clone()),
            Intent::Act(LAST_MODE) => self.switch_to(MODES[(mode + 2) % MODES.len()].1.clone()),
            Intent::Act(LEFT) => self.switch_to(Focus::Map),
            Intent::Act(RIGHT) if self.stage.focus == Focus::Map => self.switch_to(Focus::Company),
            Intent::Click(pointer) if pointer.pane == MODE => {
                self.switch_to(MODES[pointer.index].1.clone())
            }
            Intent::Click(pointer) if pointer.pane == map::SCROLL => {
                self.switch_to(Focus::Map);
                self.stage.selected = pointer.index;
            }
            Intent::Click(pointer) if pointer.pane == map::PLACE => {
                self.choose(Choice::Walk(pointer.index), context)
            }
            _ if self.stage.is_reading() => {}
            Intent::Act(EVIDENCE) => self.choose(Choice::Show, context),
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
                self.choose(Choice::Show, context)
            }
            Focus::With(_, Subject::Decision(_)) => {
                context.refuse("This one is for you to choose.")
            }
            _ => self.choose(self.selected_way().unwrap_or(Choice::Pursue(None)), context),
        }
    }

    /// The selected row, if it is a way to do the Next line's step here.
    fn selected_way(&self) -> Option<Choice> {
        let adventure = self.adventure();
        let rows = self.stage.rows(adventure);
        let choice = self.stage.cursor.selected(&rows)?.choice.clone();
        let quest = adventure.world().quests.find(adventure.leads().first()?.quest.as_ref()?)?;
        let mut ways =
            adventure.tasks_of(quest).filter_map(|task| choices::task_row(&task, adventure));
        let is_way = ways.any(|way| way.choice == choice);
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
            // Makes room for the selected row's description.
            (Focus::With(_, Subject::Buying | Subject::Selling) | Focus::Tasks, None)
                if has_moved =>
            {
                let is_all =
                    self.stage.focus == Focus::Tasks && self.stage.pages.current().is_none();
                context.moved_from = is_all.then_some(before);
                self.stage.pages.clear();
            }
            _ => context.moved_from = has_moved.then_some(before),
        }
    }

    pub(super) fn switch_to(&mut self, focus: Focus) {
        self.stage.pages.clear();
        self.stage.selected = self.adventure().here();
        (self.stage.work, self.stage.picking) = (None, None);
        self.stage.turn_to(focus);
    }

    fn step_back(&mut self) {
        match self.stage.focus.clone() {
            Focus::With(_, Subject::Anything) => self.switch_to(Focus::Map),
            Focus::With(character, _) => self.switch_to(Focus::With(character, Subject::Anything)),
            _ => self.overlay = Overlay::Menu(Cursor(0)),
        }
    }

    pub(super) fn choose(&mut self, choice: Choice, context: &mut Context) {
        self.stage.pages.clear();
        match choice {
            Choice::Do(command) => self.command(command, context),
            Choice::Turn(subject) => self.stage.bring_up(subject, adventure_of(&self.recorded)),
            Choice::Show => self.offer_to_show(context),
            Choice::HintOn(quest) => self.hint_on_quest(quest, context),
            Choice::Brief(contest) => self.brief(contest, context),
            Choice::Cases => {
                let ui = CareerUi::new(&self.recorded, self.stage.gallery.clone(), context);
                self.overlay = Overlay::Cases(Box::new(ui));
            }
            Choice::Weigh => self.switch_to(Focus::Tasks),
            Choice::Leave => self.switch_to(Focus::Map),
            Choice::Walk(place) if place == self.adventure().here() => {
                let fitting = Focus::fitting(self.adventure());
                self.overlay = Overlay::None;
                self.switch_to(if fitting == Focus::Map { Focus::Company } else { fitting });
            }
            Choice::Walk(place) => self.set_out(place, false, context),
            Choice::Pursue(quest) => {
                if let Some(quest) = quest {
                    self.command(Command::Track { quest }, context);
                }
                self.pursue(context);
            }
        }
    }

    /// Gives a command, and leads on to whatever the character would raise next.
    pub(super) fn command(&mut self, command: Command, context: &mut Context) {
        if let Command::Choose { dialogue, .. } = &command {
            let decision = self.adventure().world().dialogues.find(dialogue);
            self.recorded.checkpoint(decision.map_or(dialogue, |found| &found.topic), context);
        }
        let was_asked = matches!(&command, Command::Present { to, .. } if choices::evidence_task(to, self.adventure()).is_some());
        match self.recorded.apply(&command, context) {
            Ok(events) => {
                self.stage.witness(adventure_of(&self.recorded), &command, &events, context.now)
            }
            Err(refusal) => return context.refuse(refusal),
        }
        let character = match &command {
            Command::Talk { character } => character,
            Command::Present { to, .. } if was_asked => to,
            _ => return,
        };
        let adventure = self.adventure();
        let offer = adventure.offers(character).next().map(|quest| quest.id.clone());
        if choices::can_show(character, adventure) {
            self.offer_to_show(context);
        } else if let Some(quest) =
            offer.filter(|_| adventure.company().any(|one| one.id == *character))
        {
            self.command(Command::Ask { quest }, context);
        }
    }

    fn brief(&mut self, contest: Contest, context: &mut Context) {
        match RoundChoices::of(contest, self.adventure()) {
            Ok(chosen) => self.overlay = Overlay::Briefing(chosen),
            Err(refusal) => context.refuse(refusal),
        }
    }
}
