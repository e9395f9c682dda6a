//! The two cannons, picked by their pictures.

use super::{marquee, scale_in};
use crate::canvases::invaders::night::NIGHT;
use crate::canvases::invaders::{figure_of, portrait};
use crate::context::Context;
use crate::input::{BACK, CONFIRM, Control, Guide, Intent, LEFT, RIGHT};
use crate::screens::{Nav, Screen};
use crate::settings::Avatar;
use crate::ui::{Cut, Ink, Painter, Rect};

const AVATARS: [(Avatar, &str); 2] =
    [(Avatar::Bombard, "Brass bombard"), (Avatar::Firebird, "Tin firebird")];
const CONTROLS: &[Control] =
    &[Control::new(&[LEFT, RIGHT], "choose"), Control::CONFIRM, Control::BACK];

#[derive(Default)]
pub struct Avatars {
    selected: usize,
}

impl Screen for Avatars {
    fn guide(&self) -> Guide {
        Guide::new("Choose Avatar", "The two play alike. Your choice is remembered.", CONTROLS)
    }

    fn refresh(&mut self, context: &mut Context) -> Nav {
        let in_use = AVATARS.iter().position(|&(avatar, _)| avatar == context.settings.avatar);
        self.selected = in_use.unwrap_or(0);
        Nav::Stay
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        match intent {
            Intent::Act(BACK) => return Nav::Close,
            Intent::Act(LEFT | RIGHT) => self.selected = 1 - self.selected,
            Intent::Hover(pointer) | Intent::Click(pointer) => self.selected = pointer.index,
            _ => {}
        }
        if !matches!(intent, Intent::Act(CONFIRM) | Intent::Click(_)) {
            return Nav::Stay;
        }
        context.change_settings(|settings| settings.avatar = AVATARS[self.selected].0);
        Nav::Close
    }

    fn draw(&self, painter: &mut Painter, area: Rect, context: &Context) {
        let scale = scale_in(area);
        let cards = marquee(painter, area, "Choose Avatar").middle(64 * scale, 12 * scale);
        for (nth, (avatar, name)) in AVATARS.into_iter().enumerate() {
            let card = cards.part(nth as u16 * 34 * scale, 0, 30 * scale, u16::MAX);
            let is_selected = nth == self.selected;
            let title = if avatar == context.settings.avatar { "In use" } else { "" };
            let (picture, caption) = painter.panel(card, title, is_selected).cut_bottom(1);
            painter.fill(picture, NIGHT);
            portrait(painter, picture.middle(20 * scale, 7 * scale), figure_of(avatar));
            match is_selected {
                true => painter.centred(caption, &format!("► {name} ◄"), Ink::Accent.bold()),
                false => painter.centred(caption, name, Ink::Text),
            }
            painter.spot(card, "avatar", nth);
        }
    }
}
