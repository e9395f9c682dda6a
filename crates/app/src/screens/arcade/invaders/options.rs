//! The settings of Space Invaders.

use super::{GAME, marquee};
use crate::context::Context;
use crate::host::Write;
use crate::input::{BACK, Control, Guide, Intent};
use crate::screens::{Nav, Screen};
use crate::settings::Settings;
use crate::ui::text::on_off;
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
    /// The selected answer, while the player is asked whether to reset the scores.
    confirming: Option<Cursor>,
}

fn rows(context: &Context) -> [Row<Choice>; 5] {
    let Settings { music, effects, steering, .. } = context.settings;
    let steering_note = match context.key_releases {
        true => "This terminal reports key releases, so you simply hold a key to move.",
        false => {
            "Latched: a direction runs until Down or the other direction. Step per press: each \
             press moves one step."
        }
    };
    [
        Row::new(Choice::Music, "Music").dial(on_off(music.on)).note("In the menu and the pause."),
        Row::new(Choice::Effects, "Effects").dial(on_off(effects.on)).note("Shots and kills."),
        Row::new(Choice::Steering, "Steering").dial(steering.name()).note(steering_note),
        Row::new(Choice::ResetScores, "Reset high scores").note("Empties every leaderboard."),
        Row::new(Choice::Back, "Back"),
    ]
}

fn answers() -> [Row<bool>; 2] {
    [Row::new(false, "No"), Row::new(true, "Yes, reset the high scores").ink(Ink::Bad)]
}

impl Screen for Options {
    fn guide(&self) -> Guide {
        let controls = if self.confirming.is_some() { Control::MENU } else { Control::DIALS };
        Guide::new("Settings", "Changes take effect at once, and are remembered.", controls)
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        if *intent == Intent::Act(BACK) {
            return if self.confirming.take().is_some() { Nav::Stay } else { Nav::Close };
        }
        if let Some(cursor) = &mut self.confirming {
            let Some(answer) = cursor.react(intent, &answers()) else { return Nav::Stay };
            if answer.choice {
                context.store(Write::ResetScores(GAME));
                context.notice = Some("The high scores are reset.".into());
            }
            self.confirming = None;
            return Nav::Stay;
        }
        let Some(pick) = self.cursor.react(intent, &rows(context)) else { return Nav::Stay };
        match pick.choice {
            Choice::Music => context.change_settings(|settings| settings.music.on ^= true),
            Choice::Effects => context.change_settings(|settings| settings.effects.on ^= true),
            Choice::Steering => context.change_settings(|it| it.steering = it.steering.other()),
            Choice::ResetScores => self.confirming = Some(Cursor(0)),
            Choice::Back => return Nav::Close,
        }
        Nav::Stay
    }

    fn draw(&self, painter: &mut Painter, area: Rect, context: &Context) {
        let (card, rows) = (marquee(painter, area, "Settings").middle(56, 12), rows(context));
        if let Some(cursor) = self.confirming {
            let inside = painter.dialog(card.middle(56, 6), "Are you sure?");
            painter.text(inside, "Erase every Space Invaders score, in every mode?", Ink::Text);
            return painter.menu(inside.cut_top(2).1, &answers(), cursor);
        }
        let (menu, note) = painter.panel(card, "Settings", true).cut_top(1).1.cut_top(6);
        painter.menu(menu, &rows, self.cursor);
        if let Some(row) = self.cursor.selected(&rows) {
            painter.wrapped(note, &row.note, Ink::Dim);
        }
    }
}
