//! The adventure in a server's town: it tells where the player is, makes their deals, and shows
//! who else is there.

use vindication_core::{Command, Event};

use super::panes::Panes;
use super::{AdventureScreen, Overlay, adventure_of, map};
use crate::context::Context;
use crate::host::town::{TownAct, Whereabouts};
use crate::input::Intent;
use crate::screens::crowd::{TOWN, scene};
use crate::screens::{Nav, TownWay};
use crate::town_view::TownView;
use crate::ui::{Cut, Painter, Rect};

impl AdventureScreen {
    /// Whether the panes are in view, with nothing over them.
    pub(super) fn is_in_company(&self) -> bool {
        let stage = &self.stage;
        let is_busy =
            stage.work.is_some() || stage.picker().is_some() || stage.epilogue().is_some();
        self.standing.is_some() && matches!(self.overlay, Overlay::None) && !is_busy
    }

    /// Brings the town and the adventure up to date with each other.
    pub(super) fn keep_company(&mut self, context: &mut Context) {
        let Some(town) = &mut context.town else { return };
        for (player, deal) in std::mem::take(&mut town.deals) {
            let progress = self.adventure().progress();
            if player == progress.player && deal.number > progress.deals {
                let events = self.recorded.apply(&Command::Deal(deal), context).unwrap_or_default();
                for event in events {
                    if let (Event::Notice(words), Some(town)) = (event, &mut context.town) {
                        town.tell(words, context.now);
                    }
                }
            }
        }
        let (adventure, Some(town)) = (adventure_of(&self.recorded), &mut context.town) else {
            return;
        };
        let (progress, world) = (adventure.progress(), adventure.world());
        town.purse = town.table.as_ref().map(|_| progress.goods(world));
        self.stage.town_scene = (town.goal())
            .filter(|(goal, ..)| goal.place == progress.location)
            .and_then(|(_, stage, _)| stage.scene.clone());
        // Those whom a walk only passes through are not told of it.
        if self.walk.is_some() || self.standing.as_ref() == Some(&progress.location) {
            return;
        }
        let (player, place) = (progress.player.clone(), progress.location.clone());
        (self.standing, town.visited) = (Some(place.clone()), progress.visited.clone());
        context.tell_town(TownAct::Stand(Some(Whereabouts {
            player,
            place,
            deals: progress.deals,
        })));
        self.show_card(context);
    }

    pub(super) fn show_card(&self, context: &mut Context) {
        let (level, chapter) = (self.adventure().progress().level(), self.adventure().chapter());
        context.change_card(|card| (card.level, card.chapter) = (level, card.chapter.max(chapter)));
    }

    pub(super) fn leave_company(&mut self, context: &mut Context) {
        self.show_card(context);
        if let Some(town) = &mut context.town {
            (town.purse, town.visited, town.deals) = Default::default();
            context.tell_town(TownAct::Stand(None));
        }
    }

    pub(super) fn react_to_company(&self, intent: &Intent, context: &Context) -> Option<Nav> {
        let town = context.town.as_ref().filter(|_| self.is_in_company())?;
        Some(Nav::Town(match intent {
            Intent::Act(TOWN) => TownWay::Pages,
            Intent::Click(pointer) if pointer.pane == scene::PERSON => {
                TownWay::Person(town.stands.get(pointer.index)?.as_ref()?.name.clone())
            }
            _ => return None,
        }))
    }

    pub(super) fn draw_company(&self, town: &TownView, panes: Panes, painter: &mut Painter) {
        if painter.is_plain() {
            return scene::tell(town, painter);
        }
        self.draw_friends(town, painter, panes.map.inset(1, 1));
        // Until the server has heard of a step, its company is that of the last place.
        if town.around.place.as_ref() == Some(&self.adventure().progress().location) {
            scene::draw(town, panes.has_sitter, painter, panes.picture);
        }
    }

    pub(super) fn draw_friends(&self, town: &TownView, painter: &mut Painter, area: Rect) {
        scene::draw_friends(town, self.adventure().world(), map::PLACE, painter, area);
    }
}
