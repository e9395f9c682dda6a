use crate::session::{Home, Session, eventually};

/// What a window of 80×24 shows.
fn corner(session: &mut Session) -> Vec<String> {
    let cut = |row: &str| row.chars().take(80).collect::<String>().trim_end().to_owned();
    session.text().lines().take(24).map(cut).collect()
}

#[test]
fn a_small_window_gets_a_notice_and_the_game_waits() {
    let home = Home::new();
    let mut game = home.open(&["arcade", "snake"]);
    game.sees("how to play").keys("\r").sees("pause").resize(70, 20).sees("70x20").sees("80x24");
    game.resize(100, 30).sees("Paused").sees("Give up");
}

#[test]
fn screens_come_back_the_same_from_windows_of_any_size() {
    let home = Home::new();
    let screens: [(&[&str], &str, &str); 4] = [
        (&[], "", "New game"),
        (&["play", "--quest", "the-proof"], "j", "Evidence"),
        (&["arcade", "lockpick"], "\r", "Attempts left"),
        (&["arcade", "forest-wars"], "\r", "Stack"),
    ];
    for (arguments, keys, sign) in screens {
        let mut game = home.open(arguments);
        let before = corner(game.sees("help").sees("▄").keys(keys).sees(sign));
        for (columns, rows) in [(1, 1), (500, 200), (79, 200), (500, 23), (2, 60), (131, 43)] {
            let sent = game.bytes().len();
            game.resize(columns, rows);
            assert!(eventually(|| game.bytes().len() > sent), "no frame at {columns}x{rows}");
        }
        game.resize(0, 0).resize(80, 24);
        assert!(
            eventually(|| corner(&mut game) == before),
            "{:#?}\nwas {before:#?}",
            corner(&mut game)
        );
        assert_eq!(game.keys("\x03").exit_status(), 0);
    }
}
