use ratatui::buffer::Buffer;
use ratatui::style::{Color, Modifier};
use vindication_core::games::GameKind;

use super::arcade::in_play;
use super::driver::Folder;
use crate::app::Message;
use crate::ui::Depth;

#[test]
fn ascii_writes_no_other_byte() {
    let games = GameKind::ALL.iter().map(|&game| in_play(game, &["--ascii"]));
    let others = [&[][..], &["arcade"], &["play", "--quest", "the-proof"]]
        .map(|task| Folder::new().run(&[task, &["--ascii"]].concat()));
    for mut driver in games.chain(others) {
        for keys in ["Down", "Enter", "?", "Esc Esc"] {
            driver.keys(keys).wait(500).resize(80, 24);
            assert!(driver.sent.is_ascii() && !driver.sent.is_empty(), "{}", driver.text());
        }
    }
}

#[test]
fn each_depth_sends_only_the_colours_it_has() {
    for (depth, wanted) in
        [(Depth::True, "38;2;"), (Depth::Indexed, "38;5;"), (Depth::Basic, ""), (Depth::None, "")]
    {
        let mut driver = Folder::new().run(&[]);
        driver.app.context.launch.depth = depth;
        driver.resize(80, 24);
        let sent = String::from_utf8_lossy(&driver.sent);
        assert!(
            ["38;2;", "38;5;"].iter().all(|code| sent.contains(code) == (*code == wanted)),
            "{depth:?}"
        );
    }
}

#[test]
fn without_colour_the_selection_is_reversed() {
    let mut driver = Folder::new().run(&[]);
    driver.app.context.launch.depth = Depth::None;
    driver.send(Message::Time);
    let screen = driver.terminal.screen();
    let cells = || (0..24).flat_map(|y| (0..80).map(move |x| screen.cell(y, x).unwrap()));
    assert!(cells().all(|cell| [cell.fgcolor(), cell.bgcolor()] == [vt100::Color::Default; 2]));
    let reversed: String =
        cells().filter(|cell| cell.inverse()).map(|cell| cell.contents()).collect();
    assert_eq!(reversed.trim(), "► New game");
}

#[test]
fn a_still_screen_sends_nothing_and_asks_for_no_frame() {
    for mut driver in
        [Folder::new().run(&[]), Folder::new().ferry("Ada"), in_play(GameKind::Minesweeper, &[])]
    {
        driver.wait(2000).send(Message::Time);
        assert_eq!((driver.sent.len(), driver.app.deadline()), (0, None));
    }
}

#[test]
fn wide_and_combining_characters_keep_the_layout_through_every_change() {
    let folder = Folder::new();
    let file = folder.file("ferry/navigations.json");
    let text = std::fs::read_to_string(&file).unwrap();
    let text = text.replace("Inn", &"宿屋".repeat(9)).replace("Village", "Vi\u{308}lla\u{30a}ge");
    std::fs::write(file, text.replace("Wet planks", &"濡れた板".repeat(20))).unwrap();
    let mut driver = folder.ferry("李雷");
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
        let told = |colour| match (colour, depth) {
            (Color::Rgb(red, green, blue), Depth::True) => vt100::Color::Rgb(red, green, blue),
            _ => vt100::Color::Default,
        };
        let mut driver = Folder::new().ferry("Ada");
        driver.app.context.launch.depth = depth;
        for keys in ["Left Down", "Up Up", "Right Enter", "j", "Right Esc", "i", "Esc ?", "Esc"] {
            let mut buffer = Buffer::empty(driver.app.area);
            driver.keys(keys).wait(1000).app.draw(&mut buffer);
            for at in buffer.area.positions() {
                let (drawn, shown) =
                    (&buffer[at], driver.terminal.screen().cell(at.y, at.x).unwrap());
                let has = |modifier| drawn.modifier.contains(modifier);
                assert_eq!(
                    (shown.contents(), shown.bgcolor(), shown.inverse()),
                    (drawn.symbol(), told(drawn.bg), has(Modifier::REVERSED)),
                    "{keys}: {at}"
                );
                // A blank's ink and weight cannot be seen.
                if drawn.symbol() != " " {
                    let pen = (told(drawn.fg), has(Modifier::BOLD));
                    assert_eq!((shown.fgcolor(), shown.bold()), pen, "{keys}: {at}");
                }
            }
        }
    }
}

#[test]
fn a_minesweeper_cursor_move_sends_few_bytes() {
    let mut driver = Folder::new().run(&["arcade", "minesweeper"]);
    driver.keys("Enter Left");
    for key in ["Right", "Up", "Left", "Down"] {
        let sent = driver.keys(key).sent.len();
        assert!((1..=64).contains(&sent), "{key}: {sent}");
    }
}

#[test]
fn the_prison_legend_has_every_piece_of_the_map() {
    for (options, pieces) in
        [(&[][..], ["o╖", "║o", "╭╮", "()"]), (&["--ascii"], ["o=", "|o", "EX", "()"])]
    {
        let mut driver = Folder::new().run(&[&["arcade", "prison"], options].concat());
        driver.keys("Enter");
        for (glyphs, meaning) in pieces.iter().zip(["key", "its door", "exit", "hiding place"]) {
            let text = driver.sees(&format!("{glyphs} {meaning}")).text();
            assert!(text.matches(glyphs).count() > 1, "{glyphs} is not on the map:\n{text}");
        }
    }
}

#[test]
fn load_shows_where_each_player_stands() {
    let game = Folder::new().ferry("Ada");
    let folder = game.folder.clone();
    game.close();
    let mut driver = folder.run(&["--world", &folder.file("ferry")]);
    driver.click("Load").sees("level 1").sees("Landing").sees("Quests done  0 of");
    let mut elsewhere = folder.run(&[]);
    elsewhere.click("Load").sees("The world \"ferry\" is missing");
}

#[test]
fn help_fades_the_screen_behind_it_until_it_closes() {
    let mut driver = Folder::new().run(&[]);
    driver.app.context.launch.depth = Depth::True;
    let mut sky_after = |keys| driver.keys(keys).terminal.screen().cell(0, 20).unwrap().bgcolor();
    let (before, behind, after) = (sky_after("Down"), sky_after("?"), sky_after("Esc"));
    assert_ne!(before, behind);
    assert_eq!(before, after);
}
