//! Meets a key that the server has not seen: it gets a new account, or is linked to an old one.

use super::ask;
use crate::context::Context;
use crate::error::Error;
use crate::host::online::OnlineRequest;
use crate::input::{Action, BACK, CONFIRM, Control, Guide, Intent};
use crate::screens::{Nav, Screen};
use crate::ui::{Cut, Field, Painter, Rect, text};

const SWITCH: Action = Action::new("name-or-link-code", "Tab");

pub struct Welcome {
    name: Field,
    code: Field,
    is_linking: bool,
    /// Why the last answer would not do.
    reason: String,
}

impl Welcome {
    pub fn new(suggestion: &str) -> Self {
        let (name, code) = (Field::suggesting(suggestion), Field::suggesting(""));
        Self { name, code, is_linking: false, reason: String::new() }
    }

    fn submit(&self) -> Nav {
        let done = |(), _: &mut Context| Ok(Nav::Close);
        match (self.is_linking, self.name.text().parse()) {
            (true, _) => {
                ask::server(|reply| OnlineRequest::Link(self.code.text().into(), reply), done)
            }
            (false, Ok(name)) => ask::server(|reply| OnlineRequest::Register(name, reply), done),
            (false, Err(refusal)) => Nav::Fail(Error::Refused(refusal)),
        }
    }
}

impl Screen for Welcome {
    fn guide(&self) -> Guide {
        let about = "Your SSH key or your browser's cookie is your account here, so there is no \
                     password. To use an account that you have elsewhere, get a link code there: \
                     Online, then Account.";
        let mut guide = Guide::of_field("Welcome", about);
        let other = if self.is_linking { "choose a name instead" } else { "I have a link code" };
        guide.controls =
            vec![Control::CONFIRM, Control::new(&[SWITCH], other), Control::new(&[BACK], "quit")];
        guide
    }

    fn react(&mut self, intent: &Intent, _: &mut Context) -> Nav {
        match intent {
            Intent::Act(BACK) => return Nav::Close,
            Intent::Act(CONFIRM) => return self.submit(),
            Intent::Act(SWITCH) => {
                (self.is_linking, self.reason) = (!self.is_linking, String::new())
            }
            _ if self.is_linking => self.code.react(intent),
            _ => self.name.react(intent),
        }
        Nav::Stay
    }

    fn fail(&mut self, error: Error, _: &mut Context) {
        self.reason = error.to_string();
    }

    fn draw(&self, painter: &mut Painter, area: Rect, context: &Context) {
        let height = 7 + text::height(&self.reason, 52).max(1);
        let card = area.cut_bottom(area.height / 2).1.middle(56, height);
        context.cover.draw(painter, area, card);
        let inside = painter.dialog(card, "Welcome");
        let (question, field) = match self.is_linking {
            true => ("What is the link code?", &self.code),
            false => ("What is your name? Other players will see it.", &self.name),
        };
        field.draw_asking(painter, inside, question, &self.reason);
    }
}
