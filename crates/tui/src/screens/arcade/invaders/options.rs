//! The settings of Space Invaders.

use super::{GAME, marquee};
use crate::context::Context;
use crate::input::{BACK, Control, Guide, Intent};
use crate::job::Job;
use crate::screens::picker::Picker;
use crate::screens::{Nav, Screen};
use crate::settings::Settings;
use crate::ui::{Cursor, Cut, Ink, Painter, Rect, Row};

#[derive(Clone, Copy)]
enum Choice {
    Music,
    Effects,
    Steering,
    ResetScores,
    Back,
}

#[derive(Default)]
pub struct Options {
    cursor: Cursor,
}

fn rows(context: &Context) -> [Row<Choice>; 5] {
    let Settings { music, effects, steering, .. } = context.settings;
    let switch = |on| if on { "on" } else { "off" };
    let steering_note = match context.key_releases {
        true => "This terminal reports key releases, so you simply hold a key to move.",
        false => {
            "Latched: a direction runs until Down or the other direction. Step per press: each \
             press moves one step."
        }
    };
    [
        Row::new(Choice::Music, "Music").dial(switch(music.on)).note("In the menu and the pause."),
        Row::new(Choice::Effects, "Effects").dial(switch(effects.on)).note("Shots and kills."),
        Row::new(Choice::Steering, "Steering").dial(steering.name()).note(steering_note),
        Row::new(Choice::ResetScores, "Reset high scores").note("Empties both leaderboards."),
        Row::new(Choice::Back, "Back"),
    ]
}

fn confirm_reset() -> Nav {
    let question = "Erase every Space Invaders score, in both modes?";
    Nav::open(Picker::confirm(question, "Yes, reset the high scores", |context| {
        context.store(Job::ResetScores(GAME));
        context.notice = Some("The high scores are reset.".into());
        Ok(Nav::Close)
    }))
}

impl Screen for Options {
    fn guide(&self) -> Guide {
        Guide::new("Settings", "Changes take effect at once, and are remembered.", Control::DIALS)
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        if *intent == Intent::Act(BACK) {
            return Nav::Close;
        }
        let Some(pick) = self.cursor.react(intent, &rows(context)) else { return Nav::Stay };
        match pick.choice {
            Choice::Music => context.change_settings(|settings| settings.music.on ^= true),
            Choice::Effects => context.change_settings(|settings| settings.effects.on ^= true),
            Choice::Steering => context.change_settings(|it| it.steering = it.steering.other()),
            Choice::ResetScores => return confirm_reset(),
            Choice::Back => return Nav::Close,
        }
        Nav::Stay
    }

    fn draw(&self, painter: &mut Painter, area: Rect, context: &Context) {
        let (card, rows) = (marquee(painter, area, "Settings").middle(56, 12), rows(context));
        let (menu, note) = painter.panel(card, "Settings", true).cut_top(1).1.cut_top(6);
        painter.menu(menu, &rows, self.cursor);
        if let Some(row) = self.cursor.selected(&rows) {
            painter.wrapped(note, &row.note, Ink::Dim);
        }
    }
}
