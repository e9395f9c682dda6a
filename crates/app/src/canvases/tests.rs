//! The games' canvases, driven by keys and by clicks on what they draw.

use crate::ui::Sheet;
use serde_json::{Value, json};
use vindication_core::bots::{Bot, Skill};
use vindication_core::games::{Difficulty, GameKind, Presets, Round, Setup, Status};

use super::{AnyCanvas, LEAST_SIZE, canvas_for};
use crate::context::Context;
use crate::input::{self, DOWN, Intent, LEFT, Mouse, MouseAct, RIGHT, Target, UP};
use crate::settings::{Settings, Steering};
use crate::ui::{Depth, Look, Painter, PictureCache, Pictures, Rect, Theme};
use crate::{Clock, Cover, Launch, Start};

const COLOUR: Look = Look { theme: Theme::Dark, depth: Depth::True, ascii: false, motion: true };
const PLAIN: Look = Look { depth: Depth::None, ascii: true, ..COLOUR };

struct Seat {
    round: Round,
    canvas: Box<dyn AnyCanvas>,
    context: Context,
    pictures: std::sync::Arc<PictureCache>,
}

impl Seat {
    fn new(game: GameKind, overrides: Value) -> Self {
        let overrides: Setup = serde_json::from_value(overrides).unwrap();
        let setup = Presets::built_in().setup(game, Difficulty::Easy).with(&overrides);
        let clock = Clock { millis: 0, today: jiff::civil::date(2027, 1, 1) };
        let (context, _) = Context::new(Launch::new(Start::Title, Cover::built_in(), || 1), clock);
        Self {
            round: Round::new(game, &setup, 1).unwrap(),
            canvas: canvas_for(game),
            context,
            pictures: Default::default(),
        }
    }

    fn draw(&self, look: Look, (width, height): (u16, u16)) -> (Vec<String>, Vec<Target>) {
        let (area, settings) = (Rect::new(0, 0, width, height), Settings::default());
        let mut buffer = Sheet::new(area);
        let drawn = Pictures::new(self.pictures.clone()).drawing(|pictures| {
            let mut painter = Painter::new(&mut buffer, look, &settings, 300);
            painter.pictures = pictures;
            self.canvas.draw(&self.round, &mut painter, area);
            painter.finish()
        });
        let row = |y| (0..width).map(|x| buffer.text_at(x, y)).collect();
        ((0..height).map(row).collect(), drawn.targets)
    }

    fn send(&mut self, intent: Intent) -> Option<Value> {
        self.canvas.react(&self.round, &intent, &self.context)
    }

    /// Presses the key of the control with this label.
    fn press(&mut self, label: &str) -> Option<Value> {
        let control = self.canvas.controls().iter().find(|control| control.label == label).unwrap();
        self.send(Intent::Act(control.actions[0]))
    }

    /// Clicks at an offset from where `words` first show on a plain screen of the least size.
    fn click(&mut self, button: MouseAct, words: &str, (right, down): (u16, u16)) -> Option<Value> {
        let (rows, targets) = self.draw(PLAIN, LEAST_SIZE);
        let column_in = |row: &str| Some(row[..row.find(words)?].chars().count() as u16);
        let found = (0..).zip(&rows).find_map(|(y, row)| Some((column_in(row)?, y)));
        let (x, y) = found.unwrap_or_else(|| panic!("no {words:?} in {rows:#?}"));
        let mouse = Mouse { act: button, column: x + right, row: y + down };
        self.send(input::of_mouse(mouse, &targets)?)
    }
}

#[test]
fn minesweeper_lifts_flags_and_chords() {
    let mut seat = Seat::new(GameKind::Minesweeper, json!({"width": 30, "height": 16}));
    assert_eq!(seat.click(MouseAct::OtherClick, "[]", (7, 2)), Some(json!({"flag": [3, 2]})));
    seat.send(Intent::Act(DOWN));
    let lift = seat.press("lift").unwrap();
    assert_eq!(lift, json!({"reveal": [3, 3]}));
    seat.round.play(&lift).unwrap();
    assert_eq!(seat.press("lift"), Some(json!({"chord": [3, 3]})));

    let mut seat = Seat::new(GameKind::Minesweeper, json!({}));
    seat.click(MouseAct::Click, "[ swap ]", (0, 0));
    assert_eq!(seat.click(MouseAct::Click, "╭──╮", (4, 2)), Some(json!({"flag": [1, 1]})));
}

#[test]
fn memory_turns_the_card_under_the_pointer_or_the_cursor() {
    let mut seat = Seat::new(GameKind::Memory, json!({"pairs": 8}));
    assert_eq!(seat.click(MouseAct::Click, "░", (14, 0)), Some(json!({"flip": 1})));
    for way in [UP, DOWN, RIGHT] {
        seat.send(Intent::Act(way));
    }
    assert_eq!(seat.press("turn over"), Some(json!({"flip": 6})));
}

#[test]
fn prison_steps_towards_a_click_and_waits_for_one_on_the_player() {
    let mut seat = Seat::new(GameKind::Prison, json!({"level": 10}));
    assert_eq!(seat.click(MouseAct::Click, "@ ", (2, 5)), Some(json!({"step": "right"})));
    assert_eq!(seat.click(MouseAct::Click, "@ ", (0, 0)), Some(json!("wait")));
}

/// Each size of tile has sprites of its own, and one that is missing would panic.
#[test]
fn boards_are_drawn_with_tiles_of_every_size() {
    use GameKind::*;
    let boards = [
        (Prison, json!({"level": 1})),
        (Prison, json!({"level": 12})),
        (Snake, json!({})),
        (Minesweeper, json!({})),
    ];
    for (game, setup) in boards {
        let mut seat = Seat::new(game, setup);
        let mut bot = Bot::new(game, Skill::Careful, 1);
        (0..8).for_each(|_| bot.step(&mut seat.round));
        for size in [(120, 32), (160, 45), (210, 56), (270, 74)] {
            assert!(!seat.draw(COLOUR, size).1.is_empty(), "{game} at {size:?}");
        }
    }
}

#[test]
fn combat_takes_an_attack_and_then_a_guard() {
    let mut seat = Seat::new(GameKind::Combat, json!({}));
    assert_eq!(
        [seat.press("head"), seat.press("choose again"), seat.press("legs")],
        [None, None, None]
    );
    let fight = seat.click(MouseAct::Click, "Guard next", (0, 2));
    assert_eq!(fight, Some(json!({"fight": {"attack": "legs", "guard": "body"}})));
}

#[test]
fn falconry_looses_at_the_sight() {
    let mut seat = Seat::new(GameKind::Falconry, json!({}));
    seat.send(Intent::Act(RIGHT));
    assert_eq!(seat.press("loose"), Some(json!({"loose": [4200, 1200]})));
    assert_eq!(seat.click(MouseAct::Click, "[+]", (1, 0)), Some(json!({"loose": [4250, 1170]})));
}

#[test]
fn hangman_has_a_clickable_alphabet_and_room_for_the_longest_phrase() {
    let text = "Abcdefghijklmnopqrst Abcdefghijklmnopqrs Abcdefghijklmnopqrs";
    let phrases = json!([{"text": text, "clue": "a long clue, ".repeat(10)}]);
    let mut seat = Seat::new(GameKind::Hangman, json!({"phrases": phrases}));
    assert_eq!(seat.click(MouseAct::Click, "[Q]", (1, 0)), Some(json!({"guess": "q"})));
    assert_eq!(seat.draw(PLAIN, LEAST_SIZE).0.concat().matches('_').count(), 58);
}

#[test]
fn hangman_offers_and_takes_the_alphabet_of_its_phrase() {
    let phrases = json!([{"text": "Ключ", "clue": ""}]);
    let mut seat = Seat::new(GameKind::Hangman, json!({"phrases": phrases}));
    assert_eq!(seat.click(MouseAct::Click, "[Я]", (1, 0)), Some(json!({"guess": "я"})));
    for typed in ['К', 'r'] {
        assert_eq!(seat.send(Intent::Typed(typed)), Some(json!({"guess": "к"})), "{typed}");
    }
    let mut seat = Seat::new(GameKind::Hangman, json!({}));
    assert_eq!(seat.send(Intent::Typed('к')), Some(json!({"guess": "r"})));
}

#[test]
fn the_forest_grows_with_the_window_and_has_drawings_for_every_size() {
    let mut seat = Seat::new(GameKind::ForestWars, json!({"map": 1}));
    let mut bot = Bot::new(GameKind::ForestWars, Skill::Careful, 1);
    (0..6).for_each(|_| bot.step(&mut seat.round));
    let widths = [(80, 21), (100, 33), (120, 33), (160, 45), (240, 62), (300, 90)].map(|size| {
        seat.draw(COLOUR, size).1.iter().map(|target| target.area.width).max().unwrap() / 29
    });
    assert_eq!(widths, [2, 3, 4, 5, 8, 10]);
}

#[test]
fn no_creature_of_1978_shares_a_cell_with_one_of_another_colour() {
    let mut seat = Seat::new(GameKind::Invaders, json!({"mode": "1978", "reloads": [[0, 3600]]}));
    let dots_by_colour = |seat: &Seat| {
        let (area, settings) = (Rect::new(0, 0, 80, 21), Settings::default());
        let mut buffer = Sheet::new(area);
        seat.canvas.draw(&seat.round, &mut Painter::new(&mut buffer, COLOUR, &settings, 0), area);
        let mut rows = std::collections::BTreeMap::<u16, Vec<_>>::new();
        for at in area.positions().filter(|at| (2..14).contains(&at.y)) {
            if buffer.text_at(at.x, at.y).starts_with(|it| ('⠁'..='⣿').contains(&it)) {
                rows.entry(at.y).or_default().push(buffer[(at.x, at.y)].ink);
            }
        }
        rows.into_values().all(|colours| colours.iter().all(|&it| it == colours[0]))
    };
    for _ in 0..25 {
        assert!(dots_by_colour(&seat), "{:#?}", seat.draw(COLOUR, LEAST_SIZE).0);
        seat.round.tick(55);
    }
}

#[test]
fn forest_wars_takes_the_keys_of_the_player_to_move_and_arrows_or_clicks_from_either() {
    let mut seat = Seat::new(GameKind::ForestWars, json!({"players": 2}));
    assert_eq!(seat.press("player 2 steps"), None);
    assert_eq!(seat.press("player 1 steps"), Some(json!({"step": "up"})));
    let wait = seat.click(MouseAct::Click, "Wait", (0, 0)).unwrap();
    seat.round.play(&wait).unwrap();
    assert_eq!(seat.press("1's axe, wait, leap"), None);
    assert_eq!(seat.press("2's"), Some(json!("axe")));
    assert_eq!(seat.send(Intent::Act(DOWN)), Some(json!({"step": "down"})));
    assert_eq!(seat.click(MouseAct::Click, "P2··", (2, 0)), Some(json!({"step": "right"})));
}

#[test]
fn forest_wars_marks_a_lost_life_without_colour() {
    let mut seat = Seat::new(GameKind::ForestWars, json!({"players": 2}));
    seat.canvas.observe(&seat.round, &[vindication_core::Cue::LifeLost], 0);
    assert!(seat.draw(PLAIN, LEAST_SIZE).0.concat().contains("× Player 1 lost a life."));
}

#[test]
fn snake_turns_towards_a_click() {
    let mut seat = Seat::new(GameKind::Snake, json!({}));
    assert_eq!(seat.click(MouseAct::Click, "►►", (30, 2)), Some(json!({"turn": "down"})));
}

#[test]
fn invaders_latches_steps_or_holds_as_the_terminal_allows() {
    let mut seat = Seat::new(GameKind::Invaders, json!({}));
    let play = |seat: &mut Seat, intent| {
        seat.send(intent).inspect(|action| drop(seat.round.play(action).unwrap()))
    };
    assert_eq!(play(&mut seat, Intent::Act(LEFT)), Some(json!({"run": "left"})));
    assert_eq!(play(&mut seat, Intent::Act(LEFT)), None);
    assert_eq!(seat.press("fire"), Some(json!("fire")));
    assert_eq!(play(&mut seat, Intent::Release(LEFT)), Some(json!("stop")));

    seat.context.settings.steering = Steering::Stepped;
    assert_eq!(play(&mut seat, Intent::Act(LEFT)), Some(json!({"nudge": "left"})));

    seat.context.key_releases = true;
    assert_eq!(seat.press("fire"), Some(json!({"keep-firing": true})));
    play(&mut seat, Intent::Act(LEFT));
    play(&mut seat, Intent::Act(RIGHT));
    assert_eq!(play(&mut seat, Intent::Release(RIGHT)), Some(json!({"run": "left"})));
    assert_eq!(seat.canvas.let_go(&seat.round), Some(json!("let-go")));
}

/// Sprites are looked up by name, so this also finds one that is missing.
#[test]
fn every_mode_is_drawn_and_clickable_from_start_to_finish() {
    for &game in GameKind::ALL {
        let skills = [Skill::Careful, Skill::Random];
        for (mode, skill) in
            game.entry().modes.iter().flat_map(|mode| skills.map(|skill| (mode, skill)))
        {
            let mut seat = Seat::new(game, serde_json::to_value(&mode.set).unwrap());
            let mut bot = Bot::new(game, skill, 1);
            for steps in [0, 3, 30, 300] {
                for _ in 0..steps {
                    bot.step(&mut seat.round);
                }
                if seat.round.status() == Status::Playing {
                    seat.canvas.observe(&seat.round, &[], 0);
                }
                for (look, size) in [(PLAIN, LEAST_SIZE), (COLOUR, LEAST_SIZE), (COLOUR, (160, 45))]
                {
                    let (rows, targets) = seat.draw(look, size);
                    let marks = rows.concat().chars().filter(|&glyph| glyph != ' ').count();
                    assert!(marks > 60 && !targets.is_empty(), "{game}, {}: {rows:#?}", mode.id);
                }
            }
        }
    }
}

#[test]
fn a_cipher_is_read_by_keys_and_by_clicks() {
    let key = "bcdefghijklmnopqrstuvwxyza";
    let setup = json!({"text": "a goose", "key": key, "known": "o", "given": 0});
    let mut seat = Seat::new(GameKind::Cipher, setup);
    let guess = |sign, letter| Some(json!({"guess": {"sign": sign, "letter": letter}}));
    assert_eq!(seat.send(Intent::Typed('a')), guess('b', 'a'));
    seat.send(Intent::Act(RIGHT));
    seat.send(Intent::Act(RIGHT));
    assert_eq!(seat.press("hint"), Some(json!({"hint": "t"})), "the known letters are skipped");
    assert_eq!(seat.click(MouseAct::Click, "h   p", (0, 0)), None);
    assert_eq!(seat.click(MouseAct::Click, "F G H", (2, 0)), guess('h', 'g'));
    assert_eq!(seat.send(Intent::Erase), Some(json!({"erase": "h"})));
}
