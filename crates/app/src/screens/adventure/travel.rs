//! Choosing a place on the map, walking there, and beginning what the Next line says.

use std::collections::VecDeque;

use vindication_core::adventure::Marker;
use vindication_core::{Command, Contest};

use super::choices::{self, Choice, Focus};
use super::controls::{HINT, MAP, READ, TREE};
use super::{AdventureScreen, Overlay, map, prose};
use crate::context::Context;
use crate::input::{Action, BACK, CONFIRM, DOWN, Intent, LEFT, PAGE_DOWN, PAGE_UP, RIGHT, UP};
use crate::settings::MapView;
use crate::ui::Millis;

const STEP_LASTS: Millis = 110;
/// Over the whole map there is something to watch.
const STEP_LASTS_ON_MAP: Millis = 220;

/// A walk to a far place, taken a step at a time.
pub struct Walk {
    steps: VecDeque<Command>,
    pub next_step: Millis,
    /// Whether to begin what the Next line says, on arriving.
    purposeful: bool,
}

impl AdventureScreen {
    /// Moves the map's cursor or sets out. Returns false for an intent that means nothing on a map.
    pub(super) fn react_to_map(&mut self, intent: &Intent, context: &mut Context) -> bool {
        let is_drawn = self.is_map_drawn(context);
        match *intent {
            Intent::Act(way @ (LEFT | UP | DOWN | RIGHT)) if is_drawn => {
                return self.move_towards(way, context);
            }
            Intent::Act(UP) => self.move_in_list(-1, context),
            Intent::Act(DOWN) => self.move_in_list(1, context),
            Intent::Act(PAGE_UP) => self.move_in_list(if is_drawn { -1 } else { -8 }, context),
            Intent::Act(PAGE_DOWN) => self.move_in_list(if is_drawn { 1 } else { 8 }, context),
            Intent::Scroll(rows) => self.move_in_list(rows, context),
            Intent::Act(CONFIRM) => self.choose(Choice::Walk(self.stage.selected), context),
            _ => return false,
        }
        true
    }

    pub(super) fn react_to_whole_map(&mut self, intent: &Intent, context: &mut Context) {
        let holds_still = self.adventure().world().map.is_some() && self.is_map_drawn(context);
        match *intent {
            Intent::Act(BACK | MAP) => {
                self.stage.selected = self.adventure().here();
                self.overlay = Overlay::None;
            }
            Intent::Act(TREE) => self.change_map_view(context),
            Intent::Act(READ) => prose::show_in_full(
                "In full",
                &map::caption(self.stage.selected, self.adventure()).1,
                context,
            ),
            Intent::Hover(pointer) if pointer.pane == map::PLACE && holds_still => {
                self.stage.selected = pointer.index
            }
            Intent::Click(pointer) if pointer.pane == map::SCROLL => {
                self.stage.selected = pointer.index
            }
            Intent::Click(pointer) if pointer.pane == map::PLACE => {
                self.choose(Choice::Walk(pointer.index), context)
            }
            _ => _ = self.react_to_map(intent, context),
        }
    }

    fn is_map_drawn(&self, context: &Context) -> bool {
        map::is_drawn(self.adventure(), &context.settings, matches!(self.overlay, Overlay::Map))
    }

    pub(super) fn change_map_view(&mut self, context: &mut Context) {
        let view = if self.is_map_drawn(context) { MapView::Tree } else { MapView::Drawn };
        context.change_settings(|settings| settings.map_view = Some(view));
    }

    fn move_towards(&mut self, way: Action, context: &mut Context) -> bool {
        let next = map::next_towards(way, self.stage.selected, self.adventure());
        // To the right of the map's pane is the dialogue.
        if next.is_none() && way == RIGHT && matches!(self.overlay, Overlay::None) {
            return false;
        }
        self.select(next.unwrap_or(self.stage.selected), context);
        true
    }

    fn move_in_list(&mut self, rows: isize, context: &mut Context) {
        let shown = map::shown(self.adventure());
        let at = shown.partition_point(|&place| place < self.stage.selected);
        self.select(shown[at.saturating_add_signed(rows).min(shown.len() - 1)], context);
    }

    fn select(&mut self, place: usize, context: &mut Context) {
        let from = std::mem::replace(&mut self.stage.selected, place);
        context.moved_from = self.stage.pages.current().is_none().then_some(from);
        self.stage.pages.clear();
    }

    /// Sets out for the Next line's step, if the player knows where that is.
    pub(super) fn pursue(&mut self, context: &mut Context) {
        match self.adventure().leads().first() {
            Some(lead) if lead.is_hidden && lead.place != self.adventure().here() => {
                let [tree, hint] = match context.is_plain {
                    true => ["map".into(), "hint".into()],
                    false => [TREE, HINT].map(|it| context.settings.keymap.label(it)),
                };
                context.refuse(format!(
                    "{} Work it out, and walk there: {tree} lists the places, {hint} gives a hint.",
                    lead.text
                ));
            }
            Some(lead) => self.set_out(lead.place, true, context),
            None => context.refuse("Nothing presses just now."),
        }
    }

    pub(super) fn set_out(&mut self, place: usize, purposeful: bool, context: &mut Context) {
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
        let is_on_map = matches!(self.overlay, Overlay::Map);
        if !walk.steps.is_empty() {
            let lasts = if is_on_map { STEP_LASTS_ON_MAP } else { STEP_LASTS };
            self.walk = Some(Walk { next_step: context.now + lasts, ..walk });
        } else if is_on_map {
            self.overlay = Overlay::None;
        } else if walk.purposeful
            && self.stage.pages.current().is_none()
            && let Some(choice) = self.begin_next_step()
        {
            self.choose(choice, context);
        }
    }

    /// How to begin what the Next line says, here.
    fn begin_next_step(&self) -> Option<Choice> {
        let adventure = self.adventure();
        let lead = adventure.leads().first()?;
        let quest = lead.quest.as_ref().and_then(|id| adventure.world().quests.find(id));
        let tasks = quest.into_iter().flat_map(|quest| adventure.tasks_of(quest));
        let mut ways: Vec<_> =
            tasks.filter_map(|task| choices::task_row(&task, adventure)).collect();
        Some(match (&lead.puzzle, &lead.character) {
            (_, None) if ways.len() > 1 => Choice::Weigh,
            (Some(puzzle), _) => Choice::Do(Command::TakeUp { puzzle: puzzle.clone() }),
            (None, Some(character)) => {
                let mut decisions =
                    adventure.topics(character).filter(|topic| !topic.options.is_empty());
                Choice::Do(match decisions.next().filter(|_| lead.marker == Marker::Decision) {
                    Some(decision) => Command::Topic { dialogue: decision.id.clone() },
                    None => Command::Talk { character: character.to_owned() },
                })
            }
            (None, None) if quest.is_none() => Choice::Brief(Contest::Errand),
            (None, None) => ways.pop()?.choice,
        })
    }
}
