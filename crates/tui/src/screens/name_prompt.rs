//! Asks for a player's name.

use vindication_core::save::PlayerId;

use super::{Nav, Screen};
use crate::art::Gallery;
use crate::context::Context;
use crate::input::{BACK, CONFIRM, Guide, Intent};
use crate::ui::{Cut, Field, Ink, Painter, Rect, text};

/// What to do with a valid name, or why it will not do.
type Accept = Box<dyn Fn(PlayerId, &mut Context) -> Result<Nav, String>>;

pub struct NamePrompt {
    title: &'static str,
    field: Field,
    reason: String,
    accept: Accept,
    gallery: Gallery,
}

impl NamePrompt {
    fn new(title: &'static str, suggestion: &str, accept: Accept) -> Self {
        let field = Field::suggesting(suggestion);
        Self { title, field, reason: String::new(), accept, gallery: Gallery::default() }
    }

    pub fn for_scores(context: &Context) -> Self {
        let accept = |name: PlayerId, context: &mut Context| {
            context.change_settings(|settings| settings.name = Some(name.to_string()));
            Ok(Nav::Close)
        };
        Self::new("Your name", context.settings.name(), Box::new(accept))
    }

    /// Asks for a name that no player has, and suggests one, so that a mouse alone will do.
    pub fn for_new_player(
        title: &'static str,
        context: &Context,
        start: impl Fn(PlayerId, &mut Context) -> Result<Nav, String> + 'static,
    ) -> Self {
        let name = context.settings.name();
        let is_free = |name: &String| !name.parse().is_ok_and(|id| context.home().has_player(&id));
        let numbered = (2..).map(|nth| format!("{name} {nth}"));
        let suggestion = [name.to_owned()].into_iter().chain(numbered).find(is_free);
        let accept = move |name: PlayerId, context: &mut Context| {
            if context.home().has_player(&name) {
                return Err(format!("There is already a player called {name}; Load has them."));
            }
            if context.settings.name.is_none() {
                context.change_settings(|settings| settings.name = Some(name.to_string()));
            }
            start(name, context)
        };
        Self::new(title, &suggestion.unwrap_or_default(), Box::new(accept))
    }
}

impl Screen for NamePrompt {
    fn guide(&self) -> Guide {
        Guide::of_field(self.title, "Type a name of up to 40 letters, or keep the one suggested.")
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        match intent {
            Intent::Act(BACK) => return Nav::Close,
            Intent::Act(CONFIRM) => {
                let name = self.field.text().parse::<PlayerId>().map_err(|why| why.to_string());
                match name.and_then(|name| (self.accept)(name, context)) {
                    Ok(nav) => return nav,
                    Err(reason) => self.reason = reason,
                }
            }
            _ => self.field.react(intent),
        }
        Nav::Stay
    }

    fn draw(&self, painter: &mut Painter, area: Rect, _: &Context) {
        let card = area
            .cut_bottom(area.height / 2)
            .1
            .middle(50, 7 + text::height(&self.reason, 46).max(1));
        self.gallery.title(painter, area, card);
        let inside = painter.dialog(card, self.title);
        painter.text(inside, "What is your name?", Ink::Text);
        self.field.draw(painter, inside.row(2));
        let (reason, last) = inside.cut_top(3).1.cut_bottom(1);
        painter.wrapped(reason, &self.reason, Ink::Bad);
        painter.centred(last, "[ OK ]", Ink::Accent.bold());
        painter.button(last, CONFIRM);
    }
}
