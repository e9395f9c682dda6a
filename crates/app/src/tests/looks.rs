use std::collections::BTreeSet;

use vindication_core::games::GameKind;

use super::arcade::in_play;
use super::memory::Memory;
use crate::ui::{Depth, text};
use crate::{Capabilities, Message, Start};

#[test]
fn ascii_writes_no_other_byte() {
    let games = GameKind::ALL.iter().map(|&game| in_play(game));
    let others =
        [Memory::new().title(), Memory::new().arcade(None), Memory::new().quest("the-proof")];
    for mut driver in games.chain(others) {
        driver.app.stack.context.forced_ascii = true;
        driver.send(Message::Time);
        for keys in ["Down", "Enter", "?", "Esc Esc"] {
            driver.keys(keys).wait(500).resize(80, 24);
            assert!(driver.sent.is_ascii() && !driver.sent.is_empty(), "{}", driver.text());
        }
    }
}

/// The first parameter of each colour or weight that was sent, with "38;2" or "38;5" as one.
fn codes_in(sent: &[u8]) -> BTreeSet<String> {
    let (sent, mut codes) = (String::from_utf8_lossy(sent), BTreeSet::new());
    for sequence in sent.split("\x1b[").filter_map(|rest| Some(rest.split_once('m')?.0)) {
        let Ok(numbers) = sequence.split(';').map(str::parse).collect::<Result<Vec<u8>, _>>()
        else {
            continue;
        };
        let mut numbers = numbers.into_iter();
        while let Some(code) = numbers.next() {
            let form = matches!(code, 38 | 48).then(|| numbers.next().unwrap());
            if let Some(form) = form {
                numbers.nth(if form == 2 { 2 } else { 0 });
            }
            codes.insert(form.map_or(code.to_string(), |form| format!("{code};{form}")));
        }
    }
    codes
}

#[test]
fn each_terminal_is_sent_the_colours_that_it_has_and_no_others() {
    let ranges = |ranges: &[u8]| -> Vec<String> {
        ranges.iter().flat_map(|&first| first..first + 8).map(|code| code.to_string()).collect()
    };
    for (name, value, allowed, least) in [
        ("COLORTERM", "truecolor", vec!["38;2".into(), "48;2".into()], 2),
        ("TERM", "xterm-256color", vec!["38;5".into(), "48;5".into()], 2),
        ("TERM", "xterm", ranges(&[30, 40, 90, 100]), 12),
        ("TERM", "linux", ranges(&[30, 40]), 8),
        ("NO_COLOR", "1", vec![], 0),
    ] {
        let terminal = Capabilities::of_environment(|asked| (asked == name).then(|| value.into()));
        let driver = Memory::new().open_with(Start::Title, |launch| launch.terminal = terminal);
        let mut colours = codes_in(&driver.sent);
        colours.retain(|code| !["0", "1", "22", "7", "27"].contains(&&**code));
        assert!(
            colours.len() >= least && colours.iter().all(|it| allowed.contains(it)),
            "{value}: {colours:?}"
        );
    }
}

#[test]
fn a_terminal_without_utf_8_is_sent_only_ascii_whatever_the_text() {
    let terminal = Capabilities::of_environment(|name| (name == "LANG").then(|| "de_DE".into()));
    let start = Start::Player("Ondřej 李".parse().unwrap());
    let driver = Memory::new().with_ferry().open_with(start, |launch| launch.terminal = terminal);
    assert!(driver.sent.is_ascii() && driver.shows("Ondrej ??"), "{}", driver.text());
}

#[test]
fn no_glyph_on_a_game_s_screen_has_an_emoji_form() {
    for driver in
        GameKind::ALL.iter().map(|&game| in_play(game)).chain([Memory::new().ferry("Ada")])
    {
        // The selector that asks for the emoji form widens only those characters that have one.
        let has_one =
            |glyph: &char| !glyph.is_ascii() && text::width(&format!("{glyph}\u{fe0f}")) > 1;
        assert_eq!(driver.text().chars().find(has_one), None, "{}", driver.text());
    }
    assert_eq!(text::width("♥\u{fe0f}"), 2);
}

#[test]
fn without_colour_the_selection_is_reversed() {
    let mut driver = Memory::new().title();
    driver.app.stack.context.terminal.depth = Depth::None;
    driver.send(Message::Time);
    let screen = driver.terminal.screen();
    let cells = || (0..24).flat_map(|y| (0..80).map(move |x| screen.cell(y, x).unwrap()));
    assert!(cells().all(|cell| [cell.fgcolor(), cell.bgcolor()] == [vt100::Color::Default; 2]));
    let reversed: String =
        cells().filter(|cell| cell.inverse()).map(|cell| cell.contents()).collect();
    assert_eq!(reversed.trim(), "► New game  the story");
}

#[test]
fn a_still_screen_sends_nothing_and_asks_for_no_frame() {
    for mut driver in
        [Memory::new().title(), Memory::new().ferry("Ada"), in_play(GameKind::Minesweeper)]
    {
        driver.wait(2000).send(Message::Time);
        assert_eq!((driver.sent.len(), driver.app.deadline()), (0, None));
    }
}

#[test]
fn wide_and_combining_characters_keep_the_layout_through_every_change() {
    let memory = Memory::new();
    let text = memory.ferry_file("navigations.json");
    let text = text.replace("Inn", &"宿屋".repeat(9)).replace("Village", "Vi\u{308}lla\u{30a}ge");
    memory.set_ferry_file("navigations.json", text.replace("Wet planks", &"濡れた板".repeat(20)));
    let mut driver = memory.ferry("李雷");
    for keys in ["Left", "Down", "Down", "?", "Esc", "Esc", "Esc", "Enter"] {
        let patched = driver.keys(keys).wait(1000).text();
        driver.resize(80, 24);
        assert_eq!(patched, driver.text(), "a changed frame differs from one drawn afresh");
    }
    let screen = driver.terminal.screen();
    assert!((2..14).all(|y| screen.cell(y, 29).unwrap().contents() == "│"), "{}", driver.text());
}

#[test]
fn the_terminal_shows_what_was_drawn_through_every_change() {
    for depth in [Depth::True, Depth::None] {
        let mut driver = Memory::new().ferry("Ada");
        driver.app.stack.context.terminal.depth = depth;
        for keys in ["Left Down", "Up Up", "Right Enter", "j", "Right Esc", "i", "Esc ?", "Esc"] {
            driver.keys(keys).wait(1000).assert_shown_as_drawn(keys);
        }
    }
}

#[test]
fn a_minesweeper_cursor_move_sends_few_bytes() {
    let mut driver = Memory::new().arcade(GameKind::Minesweeper);
    driver.keys("Enter Left");
    for key in ["Right", "Up", "Left", "Down"] {
        let sent = driver.keys(key).sent.len();
        assert!((1..=64).contains(&sent), "{key}: {sent}");
    }
}

#[test]
fn the_prison_legend_has_every_piece_of_the_map() {
    for (ascii, pieces) in [(false, ["o╖", "║o", "╭╮", "()"]), (true, ["o=", "|o", "EX", "()"])]
    {
        let mut driver = Memory::new().arcade(GameKind::Prison);
        driver.app.stack.context.forced_ascii = ascii;
        driver.keys("Enter");
        for (glyphs, meaning) in pieces.iter().zip(["key", "its door", "exit", "hiding place"]) {
            let text = driver.sees(&format!("{glyphs} {meaning}")).text();
            assert!(text.matches(glyphs).count() > 1, "{glyphs} is not on the map:\n{text}");
        }
    }
}

#[test]
fn load_shows_where_each_player_stands() {
    let game = Memory::new().ferry("Ada");
    let memory = game.close();
    let mut driver = memory.with_ferry().title();
    driver.click("Load").sees("level 1").sees("Landing").sees("Quests done  0 of");
    memory.stored().worlds = vec![""];
    let mut elsewhere = memory.title();
    elsewhere.click("Load").sees("The world \"ferry\" is missing");
}

#[test]
fn help_fades_the_screen_behind_it_until_it_closes() {
    let mut driver = Memory::new().title();
    driver.app.stack.context.terminal.depth = Depth::True;
    let mut sky_after = |keys| driver.keys(keys).terminal.screen().cell(0, 20).unwrap().bgcolor();
    let (before, behind, after) = (sky_after("Down"), sky_after("?"), sky_after("Esc"));
    assert_ne!(before, behind);
    assert_eq!(before, after);
}

#[test]
fn the_plain_mode_names_a_card_as_the_screen_does() {
    let turned = |medium, line: &str| {
        let start =
            crate::Start::Arcade(Some(GameKind::Memory), vindication_core::games::Difficulty::Easy);
        let mut driver =
            Memory::new().open_with(start, |launch| (launch.medium, launch.ascii) = (medium, true));
        driver.bytes(line).wait(1000).bytes("\n");
        driver
    };
    let mut plain = turned(crate::Medium::Plain, "1\n1\n");
    let told = String::from_utf8(plain.bytes("look\n").sent.clone()).unwrap();
    let name = told.split_once("1 is the ").unwrap().1.split_once('.').unwrap().0;
    let shown = turned(crate::Medium::Terminal, "\r").wait(1000).text().to_lowercase();
    assert!(shown.contains(name), "no {name} on:\n{shown}");
}
