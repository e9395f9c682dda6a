//! Asks for a player's name.

use vindication_core::save::PlayerId;

use super::{Nav, Screen, Show};
use crate::context::Context;
use crate::error::Error;
use crate::host::Request;
use crate::input::{BACK, CONFIRM, Guide, Intent};
use crate::ui::{Cut, Field, Painter, Rect, text};

/// What to do with a valid name.
type Accept = Box<dyn Fn(PlayerId, &mut Context) -> Nav + Send>;

pub struct NamePrompt {
    title: &'static str,
    question: &'static str,
    field: Field,
    /// Why the last name would not do.
    reason: String,
    accept: Accept,
}

impl NamePrompt {
    fn new(title: &'static str, suggestion: &str, accept: Accept) -> Self {
        let (question, field) = ("What is your name?", Field::suggesting(suggestion));
        Self { title, question, field, reason: String::new(), accept }
    }

    /// For a name that is not the player's own.
    pub fn asking(
        title: &'static str,
        question: &'static str,
        accept: impl Fn(PlayerId, &mut Context) -> Nav + Send + 'static,
    ) -> Self {
        Self { question, ..Self::new(title, "", Box::new(accept)) }
    }

    pub fn for_scores(context: &Context) -> Self {
        let accept = |name: PlayerId, context: &mut Context| {
            context.change_settings(|settings| settings.name = Some(name.to_string()));
            Nav::Close
        };
        Self::new("Your name", context.settings.name(), Box::new(accept))
    }

    /// Suggests a name that no player has, so that a mouse alone will do.
    pub fn for_new_player(
        title: &'static str,
        show: Show,
        accept: impl Fn(PlayerId, &mut Context) -> Nav + Send + 'static,
    ) -> Nav {
        Nav::ask(Request::PlayerNames, move |taken, context| {
            let name = context.settings.name();
            let is_taken = |id: PlayerId| taken.iter().any(|other| other.is_same_player(&id));
            let is_free = |name: &String| !name.parse().is_ok_and(is_taken);
            let numbered = (2..).map(|nth| format!("{name} {nth}"));
            let suggestion = [name.to_owned()].into_iter().chain(numbered).find(is_free);
            Ok(show(Box::new(Self::new(title, &suggestion.unwrap_or_default(), Box::new(accept)))))
        })
    }
}

impl Screen for NamePrompt {
    fn guide(&self) -> Guide {
        Guide::of_field(
            self.title,
            "Type a name of up to 40 letters, or keep any that is suggested.",
        )
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        match intent {
            Intent::Act(BACK) => Nav::Close,
            Intent::Act(CONFIRM) => match self.field.text().parse() {
                Ok(name) => (self.accept)(name, context),
                Err(refusal) => Nav::Fail(Error::Refused(refusal)),
            },
            _ => {
                self.field.react(intent);
                Nav::Stay
            }
        }
    }

    fn fail(&mut self, error: Error, _: &mut Context) {
        self.reason = error.to_string();
    }

    fn draw(&self, painter: &mut Painter, area: Rect, context: &Context) {
        let card = area
            .cut_bottom(area.height / 2)
            .1
            .middle(50, 7 + text::height(&self.reason, 46).max(1));
        context.cover.draw(painter, area, card);
        let inside = painter.dialog(card, self.title);
        self.field.draw_asking(painter, inside, self.question, &self.reason);
    }
}
