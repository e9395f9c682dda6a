use serde_json::json;
use vindication_core::bots::{Bot, Skill};
use vindication_core::games::Round;

use super::driver::{Driver, LEFT_BUTTON, RIGHT_BUTTON};
use super::memory::Memory;

/// Whether a minesweeper move plants a flag, and its cell.
fn aim_of(action: &serde_json::Value) -> (bool, [u16; 2]) {
    let (verb, cell) = action.as_object().unwrap().iter().next().unwrap();
    (verb == "flag", serde_json::from_value(cell.clone()).unwrap())
}

impl Driver {
    fn save(&mut self) -> serde_json::Value {
        self.memory.save("Ada")
    }

    /// What the careful bot would do in the saved game, until that is over.
    fn next_move(&mut self, bot: &mut Option<Bot>) -> Option<serde_json::Value> {
        let round: Round = serde_json::from_value(self.save()["bout"]["round"].take()).ok()?;
        bot.get_or_insert_with(|| Bot::new(round.kind(), Skill::Careful, 1)).choose(&round)
    }

    pub fn win_by_keys(&mut self) -> &mut Self {
        let (mut bot, mut cursor) = (None, None);
        while let Some(action) = self.next_move(&mut bot) {
            if let Some(code) = action["guess"].as_str() {
                self.keys(code).keys("Enter");
                continue;
            }
            let (flags, cell) = aim_of(&action);
            let from = cursor.replace(cell).unwrap_or([4, 4]);
            for (axis, [less, more]) in [["Left", "Right"], ["Up", "Down"]].into_iter().enumerate()
            {
                let key = if cell[axis] < from[axis] { less } else { more };
                (0..cell[axis].abs_diff(from[axis])).for_each(|_| _ = self.keys(key));
            }
            self.keys(if flags { "f" } else { "Space" });
        }
        self.sees("Continue")
    }

    fn win_by_clicks(&mut self) -> &mut Self {
        let mut bot = None;
        while let Some(action) = self.next_move(&mut bot) {
            if let Some(code) = action["guess"].as_str() {
                code.chars().for_each(|digit| _ = self.click(&format!("[{digit}]")));
                self.click("[OK]");
            } else {
                let (flags, [x, y]) = aim_of(&action);
                let button = if flags { RIGHT_BUTTON } else { LEFT_BUTTON };
                let board = self.area_of("board", 0);
                let (x, y) = (board.x + x * board.width / 8, board.y + y * board.height / 8);
                self.mouse(button, x, y);
            }
        }
        self.sees("Continue")
    }

    /// From the start of the ferry to its first lock.
    pub fn reach_the_lock(&mut self) -> &mut Self {
        self.keys("Enter Enter")
            .sees("Accept: The Iron Locker")
            .keys("Enter g")
            .sees("how to play")
            .keys("Enter")
    }

    fn reach_the_decision(&mut self) -> &mut Self {
        self.reach_the_lock().win_by_keys().keys("Enter g").sees("Done: The Iron Locker");
        self.keys("Enter")
            .sees("Accept: Call the Ferry")
            .keys("Enter Enter")
            .sees("a final decision")
    }
}

#[test]
fn the_ferry_plays_to_an_ending_by_keyboard_alone() {
    let memory = Memory::new();
    let mut game = memory.with_ferry().title();
    game.keys("Enter Ada Enter").sees("The river is rising").reach_the_decision();
    game.keys("Enter");
    assert_eq!(game.save()["choices"], json!({}), "a hurried Enter decides nothing");
    game.keys("Enter 1 1").sees("This is for good.");
    assert_eq!(game.save()["choices"], json!({}), "nor does a stray digit");
    game.keys("Down Enter Enter");
    assert_eq!(game.save()["choices"], json!({}), "nor does thinking better of it, twice");
    game.keys("Enter 1 Enter Enter g")
        .sees("how to play")
        .keys("Enter")
        .win_by_keys()
        .keys("Enter g");
    game.sees("Done: Call the Ferry").keys("Enter").sees("An Honest Crossing");
    game.keys("Enter").sees("The record of Ada").keys("Enter").sees("Next:");
    assert_eq!(game.save()["endings"], json!(["honest-crossing"]));
}

#[test]
fn the_ferry_plays_to_the_other_ending_by_mouse_alone() {
    let mut game = Memory::new().ferry("Ada");
    game.click("1 Talk to Marta").click("more").click("Accept");
    game.click_spot("place", 4).sees("Belfry is barred.").sees("To enter, have Belfry key.");
    game.click_spot("place", 2).sees("Play: The Iron Locker").click("Play:").click("► Play");
    game.win_by_clicks()
        .click("Continue")
        .click("Next:")
        .sees("more")
        .click("more")
        .click("Accept");
    game.click("The coin in the locker").click("Only a spider");
    game.click("2 Only a spider").click("2 Only a spider");
    assert_eq!(game.save()["choices"], json!({}), "clicking on and on decides nothing");
    game.click("Decide it").click("more");
    game.click("Next:").sees("how to play").click("► Play").win_by_clicks().click("Continue");
    game.click("Next:").sees("more").click("more").sees("Paid in Full");
    assert_eq!(game.save()["endings"], json!(["paid-crossing"]));
}

#[test]
fn the_campaign_is_in_play_within_three_keys() {
    Memory::new().title().keys("Enter Enter").sees("The Cell").keys("Enter").sees("Attempts left");
}

#[test]
fn a_checkpoint_branches_a_new_player_and_deleting_asks_first() {
    let mut game = Memory::new().ferry("Ada");
    game.reach_the_decision().keys("2 Enter Enter Esc Esc").click("Title screen").click("Load");
    game.keys("c")
        .sees("Before: The coin in the locker")
        .keys("Enter Bob Enter")
        .sees("Bob · level 1");
    assert_eq!(game.memory.save("Bob")["choices"], json!({}));
    game.keys("Esc").click("Title screen").keys("x").sees("Delete Bob").keys("Enter").sees("Bob");
    game.keys("x Down Enter").sees("Ada");
    assert!(!game.shows("Bob") && game.memory.save("Bob").is_null());
}

#[test]
fn keys_left_over_from_a_game_do_not_dismiss_its_result() {
    let mut game = Memory::new().ferry("Ada");
    game.reach_the_lock().keys("Esc").click("Give up");
    (0..20).for_each(|_| _ = game.keys("Enter").wait(100));
    game.sees("Try again").wait(300).keys("Enter").sees("Attempts left: 10");
    game.keys("Esc").click("Give up").sees("An easier try").click("An easier try").sees("◄ yes ►");
}

#[test]
fn a_paste_enters_a_text_field_and_is_never_played() {
    let memory = Memory::new();
    let mut game = memory.with_ferry().title();
    game.keys("Enter").paste("../x");
    game.keys("Enter")
        .sees("A name cannot hold '/'")
        .keys("Backspace Backspace Backspace Backspace");
    game.paste("A\u{1b}da\n");
    game.keys("Enter").reach_the_lock();
    let before = game.text();
    game.paste("123\r");
    assert_eq!((game.text(), &game.save()["player"]), (before, &json!("Ada")));
}

#[test]
fn a_reload_keeps_the_place_and_errors_keep_the_old_world() {
    let mut game = Memory::new().ferry("Ada");
    let (file, memory) = ("navigations.json", game.memory.clone());
    let text = memory.ferry_file(file);
    game.click_spot("place", 3).sees("Inn ◄ you");
    memory.set_ferry_file(file, text.replace("\"Inn\"", "\"Tavern\""));
    game.keys("F5").sees("Tavern ◄ you");
    memory.set_ferry_file(file, text.replace("\"Inn\"", "Inn"));
    game.keys("F5").sees("navigations.json:").keys("Enter").sees("Tavern ◄ you");
    game.keys("F5 ?").sees("Help: The adventure").keys("Esc").sees("Not reloaded");
    memory.set_ferry_file(file, text);
    game.keys("F5").sees("Inn ◄ you");
    assert!(!game.shows("Not reloaded"));
}

#[test]
fn a_chance_meeting_is_told_again_after_loading() {
    let memory = Memory::new();
    let lines = ["A goose blocks the way.", "It wants a toll."];
    let choices = json!([{"text": "Shoo it.", "outcomes": [{"lines": ["It bites."]}]}]);
    let goose = json!({"id": "goose", "title": "A Goose", "lines": lines, "choices": choices});
    let events = json!({"chance": 100, "events": [goose]});
    memory.set_ferry_file("events.json", events);
    let mut game = memory.ferry("Ada");
    game.click_spot("place", 3).sees(lines[0]);
    game.close();
    memory.ferry("Ada").sees(lines[0]).keys("Esc").sees(lines[1]).sees("Walk on");
}

#[test]
fn a_player_of_a_world_whose_id_another_has_is_asked_which_it_is() {
    let memory = Memory::new();
    memory.stored().worlds = vec!["", "ferry", "a copy"];
    let mut game = memory.title();
    game.keys("Enter").click("a copy").keys("Enter").sees("Landing");
    let mut game = game.close().title();
    game.keys("Enter").sees("Several worlds have the id").click("a copy").sees("Landing ◄ you");
}

#[test]
fn enter_during_a_win_s_animation_brings_the_result_up_at_once() {
    let mut game = Memory::new().ferry("Ada");
    let code =
        game.reach_the_lock().save()["bout"]["round"]["game"]["lockpick"]["code"].to_string();
    game.keys(&code.replace(['[', ',', ']'], "")).keys("Enter").wait(250);
    assert!(!game.shows("Continue") && game.keys("Enter").shows("Continue"));
    assert!(game.wait(250).keys("Enter").shows("Inventory"));
}

#[test]
fn a_save_goes_on_in_the_world_that_knows_its_ids() {
    let memory = Memory::new().ferry("Ada").close();
    let mut save = memory.save("Ada");
    save["world"] = json!("vindication");
    memory.set_save("Ada", save);
    let renamed = memory.ferry_file("world.json").replace("\"ferry\"", "\"vindication\"");
    memory.set_ferry_file("world.json", renamed);
    memory.stored().worlds = vec!["", "ferry"];
    memory.play("Ada").sees("Landing ◄ you");
}

#[test]
fn a_name_can_be_edited_anywhere() {
    let mut game = Memory::new().with_ferry().title();
    game.keys("Enter da Home A End x Left Backspace a End Backspace Enter").sees("Ada · level 1");
}

#[test]
fn the_title_shows_the_world_that_will_be_played() {
    let mut prague = Memory::new().title();
    prague.sees("The Vindication").keys("?").sees("Prague, 1611");
    let mut ferry = Memory::new().with_ferry().title();
    let sky = |game: &Driver| game.terminal.screen().cell(0, 40).unwrap().bgcolor();
    assert_ne!(sky(&ferry), sky(prague.keys("Esc")));
    assert!(!ferry.sees("The Last Ferry").keys("?").sees("Help").shows("Prague"));
}

#[test]
fn a_shop_sells_and_a_briefing_names_what_an_item_does() {
    let mut game = Memory::new().ferry("Ada");
    game.reach_the_decision()
        .keys("2 Enter")
        .click_spot("place", 3)
        .sees("Talk to Ond")
        .keys("Enter Enter");
    game.click("Not now").click("Buy").click("Candle").sees("Bought Candle for 4 gold");
    game.keys("g").sees("[ ] Use Candle").click("Use Candle").sees("wits: hints +1");
    game.keys("Esc j Right Right").sees("Marta: Hm.");
}

#[test]
fn a_repeated_code_makes_room_for_the_next() {
    let mut game = Memory::new().ferry("Ada");
    game.reach_the_lock().keys("012 Enter 012 Enter").sees("You have tried that one.");
    game.keys("345 Enter").sees("Attempts left: 8");
}

#[test]
fn the_go_key_accepts_an_offer_and_a_talk_ends_on_goodbye() {
    Memory::new().ferry("Ada").keys("g g g").sees("Accepted").sees("► 2 Goodbye");
}

#[test]
fn evidence_is_read_beside_the_question_and_no_hurried_key_presents_it() {
    let mut game = Memory::new().quest("the-hearing");
    game.keys("g g").sees("Why should I think otherwise?").sees("► Nothing, for now");
    game.keys("1 Down").sees("Why should I think otherwise?").sees("Drafted for you by Doctor");
    game.keys("Enter").sees("a thing you had in your pocket");
    game.keys("Enter").click("Pichler's oath").sees("wrong in its verb");
}

#[test]
fn going_next_to_a_step_with_two_ways_lets_the_player_pick() {
    let mut game = Memory::new().quest("the-exhibit");
    game.keys("Left g").sees("Open the Chancery's evidence cupboard");
    game.keys("Down").sees("Or creep round behind").keys("g").sees("Prison: how to play");
}
