//! The settings screen.

use serde::Serialize;

use super::keys::KeysScreen;
use super::name_prompt::NamePrompt;
use super::{Nav, Screen};
use crate::art::Gallery;
use crate::context::Context;
use crate::input::{BACK, Control, Guide, Intent, Layout};
use crate::settings::{Channel, Settings, TextSpeed};
use crate::ui::{Cursor, Cut, Depth, Ink, Painter, Pick, Rect, Row, Theme, chrome, text};

#[derive(Clone, Copy)]
enum Setting {
    Theme,
    Colours,
    Ascii,
    Motion,
    Plain,
    TextSpeed,
    Mute,
    Music,
    MusicVolume,
    Effects,
    EffectsVolume,
    Layout,
    Steering,
    Keys,
    Name,
}

const DEPTHS: [Option<Depth>; 5] =
    [None, Some(Depth::True), Some(Depth::Indexed), Some(Depth::Basic), Some(Depth::None)];

/// The panes, and how many of the rows each holds.
const GROUPS: [(&str, usize); 3] = [("Display", 6), ("Sound", 5), ("Player", 4)];

#[derive(Default)]
pub struct SettingsScreen {
    cursor: Cursor,
}

/// A value as the settings file spells it.
fn spelt(value: impl Serialize) -> String {
    serde_json::json!(value).as_str().unwrap_or("automatic").to_owned()
}

fn meter(volume: u8) -> String {
    let (lit, unlit) = (volume.into(), Channel::LOUDEST.saturating_sub(volume).into());
    format!("{}{} {volume:>2}", "■".repeat(lit), "·".repeat(unlit))
}

fn rows(context: &Context) -> Vec<Row<Setting>> {
    let (settings, look) = (&context.settings, context.look());
    let dial =
        |setting, label, value: String, note: &str| Row::new(setting, label).dial(value).note(note);
    let switch =
        |setting, label, on, note: &str| dial(setting, label, text::on_off(on).into(), note);
    let volume = |setting, label, channel: Channel| {
        dial(setting, label, meter(channel.volume), "Left and Right make it softer and louder.")
    };
    vec![
        dial(Setting::Theme, "Theme", spelt(look.theme), "No meaning rests on colour alone."),
        dial(
            Setting::Colours,
            "Colours",
            spelt(settings.colours),
            "Automatic follows NO_COLOR, COLORTERM and TERM.",
        ),
        switch(
            Setting::Ascii,
            "ASCII only",
            look.ascii,
            "For a font without block and box characters.",
        ),
        switch(
            Setting::Motion,
            "Reduced motion",
            settings.reduced_motion,
            "Turns every animation off.",
        ),
        dial(
            Setting::TextSpeed,
            "Text speed",
            spelt(settings.text_speed),
            "How fast speech appears.",
        ),
        switch(
            Setting::Plain,
            "Plain mode",
            settings.plain,
            "Ordinary lines, for a screen reader. It counts from the next start.",
        ),
        switch(Setting::Mute, "Mute", settings.muted, "The mute key does the same on any screen."),
        switch(
            Setting::Music,
            "Music",
            settings.music.on,
            "The tunes of the districts and the games.",
        ),
        volume(Setting::MusicVolume, "Music volume", settings.music),
        switch(
            Setting::Effects,
            "Effects",
            settings.effects.on,
            "The sounds that answer an action.",
        ),
        volume(Setting::EffectsVolume, "Effects volume", settings.effects),
        dial(
            Setting::Layout,
            "Keyboard",
            spelt(settings.keymap.layout),
            "AZERTY moves with ZQSD. Czech, Cyrillic, Greek and others need no setting.",
        ),
        dial(
            Setting::Steering,
            "Steering",
            settings.steering.name().into(),
            "For Space Invaders, in terminals that do not report a key's release.",
        ),
        Row::new(Setting::Keys, "Keys...").note("Rebind any key."),
        Row::new(Setting::Name, "Name")
            .value(settings.name())
            .note("The name that signs your scores."),
    ]
}

fn change(settings: &mut Settings, pick: Pick<Setting>) {
    let levels: Vec<u8> = (0..=Channel::LOUDEST).collect();
    match pick.choice {
        Setting::Theme => settings.theme = pick.turn(&Theme::ALL, settings.theme),
        Setting::Colours => settings.colours = pick.turn(&DEPTHS, settings.colours),
        Setting::Ascii => settings.ascii ^= true,
        Setting::Plain => settings.plain ^= true,
        Setting::Motion => settings.reduced_motion ^= true,
        Setting::TextSpeed => settings.text_speed = pick.turn(&TextSpeed::ALL, settings.text_speed),
        Setting::Mute => settings.muted ^= true,
        Setting::Music => settings.music.on ^= true,
        Setting::Effects => settings.effects.on ^= true,
        Setting::MusicVolume => settings.music.volume = pick.slide(&levels, settings.music.volume),
        Setting::EffectsVolume => {
            settings.effects.volume = pick.slide(&levels, settings.effects.volume)
        }
        Setting::Layout => {
            settings.keymap.layout =
                pick.turn(&[Layout::Qwerty, Layout::Azerty], settings.keymap.layout);
        }
        Setting::Steering => settings.steering = settings.steering.other(),
        Setting::Keys | Setting::Name => {}
    }
}

impl Screen for SettingsScreen {
    fn guide(&self) -> Guide {
        Guide::new("Settings", "Each change shows at once, and is kept.", Control::DIALS)
    }

    fn react(&mut self, intent: &Intent, context: &mut Context) -> Nav {
        if *intent == Intent::Act(BACK) {
            return Nav::Close;
        }
        let Some(pick) = self.cursor.react(intent, &rows(context)) else { return Nav::Stay };
        // Changing what the command line chose takes it over from there.
        match pick.choice {
            Setting::Keys => return Nav::open(KeysScreen::default()),
            Setting::Name => return Nav::open(NamePrompt::for_scores(context)),
            Setting::Theme => {
                let theme = context.forced_theme.take().unwrap_or(context.settings.theme);
                context.change_settings(|settings| settings.theme = theme);
            }
            Setting::Ascii => {
                let forced = std::mem::take(&mut context.forced_ascii);
                context.change_settings(|settings| settings.ascii |= forced);
            }
            _ => {}
        }
        context.change_settings(|settings| change(settings, pick));
        Nav::Stay
    }

    fn draw(&self, painter: &mut Painter, area: Rect, context: &Context) {
        let (page, note) = chrome::heading(painter, area, "Settings", "").cut_bottom(1);
        let (list, side) = page.cut_left((page.width / 3).clamp(40, 52));
        let rows = rows(context);
        painter.grouped_menu(list, &GROUPS, &rows, self.cursor);
        let silence = context.silence.as_ref().map(|reason| format!("Silent: {reason}"));
        let told =
            silence.as_ref().map_or(0, |words| text::height(words, side.width - 4).min(7) + 2);
        let (sample, sound) = side.cut_bottom(told);
        let inks = painter.panel(sample, "Sample", false).cut_bottom(1).1;
        Gallery::default().scene(painter, sample.inset(1, 1).cut_bottom(1).0, Some("old-town"), "");
        let words =
            [("text ", Ink::Text), ("good ", Ink::Good), ("bad ", Ink::Bad), ("hint", Ink::Cool)];
        painter.hushed(|it| words.iter().fold(inks, |rest, (word, ink)| it.text(rest, word, *ink)));
        if let Some(words) = silence {
            let inside = painter.panel(sound, "No sound", false);
            painter.wrapped(inside, &words, Ink::Bad);
        }
        painter.text(
            note.inset(1, 0),
            self.cursor.selected(&rows).map_or("", |row| &row.note),
            Ink::Dim,
        );
    }
}
