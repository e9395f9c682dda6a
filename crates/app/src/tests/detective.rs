//! The casebook, the puzzles, the hints and the map, mostly in the campaign.

use std::sync::Arc;

use serde_json::{Value, json};
use vindication_core::adventure::Adventure;
use vindication_core::bots::{Bot, Skill};
use vindication_core::games::Status;
use vindication_core::world::World;
use vindication_core::{Command, Play};

use super::driver::Driver;
use super::memory::Memory;
use crate::settings::TextSpeed;
use crate::ui::scatter;

/// Ada, who has just accepted `quest`, with `change` made to her save.
fn at(quest: &str, change: impl FnOnce(&mut Value)) -> Driver {
    let adventure = Adventure::trying(Arc::new(World::built_in()), quest, 7).unwrap();
    let mut save = json!(adventure.progress());
    save["player"] = json!("Ada");
    change(&mut save);
    let memory = Memory::new();
    memory.with_instant_text().set_save("Ada", save);
    memory.play("Ada")
}

/// The key is in hand and tested, and what it is remains to be deduced.
fn with_the_key_tested() -> Driver {
    at("the-exhibit", |save| {
        let done = ["win:chancery", "solve:the-box", "solve:the-key", "present:false-key:sibylla"];
        save["steps"]["the-exhibit"] = json!(done);
    })
}

impl Driver {
    fn casebook(&self, field: &str) -> Value {
        self.memory.save("Ada")["casebook"][field].clone()
    }

    /// Presses Enter until these words are on the screen.
    #[track_caller]
    fn reads_on_to(&mut self, words: &str) -> &mut Self {
        for _ in 0..12 {
            if !self.shows(words) {
                self.keys("Enter");
            }
        }
        self.sees(words)
    }
}

#[test]
fn an_examination_is_solved_by_keys_or_by_clicks_and_notes_what_matters() {
    let begin = || {
        let mut game =
            at("the-exhibit", |save| save["steps"]["the-exhibit"] = json!(["win:chancery"]));
        game.keys("g").sees("Has anyone been at the box?").sees("3 more to find");
        game
    };
    let mut game = begin();
    game.keys("Enter").sees("filed it under B").sees("3 more to find");
    game.keys("Right Enter").sees("Noted: The label on the box").sees("2 more to find");
    let mut game = begin();
    (1..=3).for_each(|detail| _ = game.click_spot("detail", detail));
    game.reads_on_to("Gained The false key")
        .click("go on")
        .sees("Next: What does a clockmaker notice");
    game.keys("c /dust Enter").sees("The seal on the box");
}

#[test]
fn a_deduction_keeps_its_draft_says_when_it_is_close_and_is_confirmed_whole() {
    let mut game = with_the_key_tested();
    game.keys("g").sees("[ metal? ]").click(" gold").click(" blacked").keys("Esc g");
    game.sees("[gold]").sees("[blacked]").click("[ method? ], b").click(" cut").click(" cast");
    game.keys("Enter /shank Enter").sees("[The key's shank]").keys("Enter").sees("Close, but no.");
    game.click(" brass").click("That is my answer").sees("Deduced: What is the key, really?");
    assert_eq!(game.casebook("solved"), json!(["what-the-key-is"]));
}

#[test]
fn a_confrontation_shows_its_patience_and_ends_with_the_right_clue() {
    let mut game = at("the-masters-mark", |_| {});
    game.keys("g").sees("Patience ●●●").keys("Down Enter").sees("You cannot pour soup");
    game.keys("e Down Enter").sees("I know what I taught you").sees("Patience ●●○");
    game.click("seven years of my").click("set a clue").click("Seen").click("The key's shank");
    game.reads_on_to("left a SEAM").reads_on_to("go on").keys("Enter").sees("Goodbye");
    assert_eq!(game.casebook("solved"), json!(["pichlers-doubts"]));
}

#[test]
fn a_lock_is_dialled_and_a_riddle_is_typed() {
    let mut game = at("old-iron", |_| {});
    game.click("Lock: What number").sees("1583").keys("1583 Enter").sees("stays shut");
    game.keys("3850").click_spot("dial-up", 3).keys("Enter").sees("forty groschen");
    let mut game = at("foresters-right", |_| {});
    game.click("Riddle:").keys("cheese Enter").sees("Man before you");
    game.keys("Oak Enter").sees("Most people say a clerk");
}

#[test]
fn a_detective_must_work_out_where_to_go_and_the_last_hint_or_guided_tells() {
    let begin = || at("the-fourth-string", |save| save["location"] = json!("cell"));
    let mut game = begin();
    game.sees("Next: Who in the Castle would have gut").keys("g").sees("Work it out");
    assert_eq!(game.memory.save("Ada")["location"], "cell");
    game.keys("h")
        .sees("Hint 1: What else is strung")
        .keys("Enter h Enter h")
        .sees("The answer: Ask Sergeant Hynek");
    game.keys("Enter").sees("Next: Ask Sergeant Hynek");
    let mut game = begin();
    game.keys("Esc")
        .click("◄ Detective")
        .sees("◄ Guided")
        .keys("Esc")
        .sees("Next: Ask Sergeant Hynek");
}

#[test]
fn the_grid_is_marked_and_pinned_and_an_item_has_its_own_picture() {
    let mut game = at("the-hearing", |_| {});
    game.keys("c")
        .sees("╭ Plea for mercy")
        .keys("Tab Tab")
        .sees("Lady Wehlen")
        .sees("Is well used");
    game.keys("Down Enter Enter")
        .sees("[○ cleared]")
        .keys("e /choked Enter")
        .sees("1 pinned")
        .sees("I nearly choked");
    assert_eq!(
        game.casebook("grid"),
        json!({"dornau": {"money": {"verdict": "cleared", "pins": ["krauss-cloves"]}}})
    );
}

#[test]
fn whoever_spots_the_brass_can_say_so() {
    let mut game = at("powder-in-the-moat", |save| save["location"] = json!("chancery"));
    game.click("Talk to Doctor Lindner")
        .keys("e")
        .click("Plea for mercy")
        .reads_on_to("Riddle: Is anything wrong");
    game.click("Riddle:").keys("brass Enter").reads_on_to("Confront: How did the Doctor know?");
}

#[test]
fn a_talk_branches_and_returns() {
    let mut game = at("powder-in-the-moat", |save| save["location"] = json!("chancery"));
    game.click("Talk to Doctor Lindner").click("How did you come").sees("Something else");
    game.click("Where did you come from?")
        .sees("From Leipzig")
        .click("Something else")
        .sees("That tooth");
    assert!(!game.shows("Do they pay you?"));
}

#[test]
fn the_map_is_walked_by_arrows_and_the_tree_remains() {
    let mut game = at("powder-in-the-moat", |_| {});
    game.sees("Map · Monday night")
        .keys("v")
        .sees("►Stag Moat")
        .keys("Left")
        .sees("►Alchemists' Tower");
    game.keys("Enter").sees("Next:").keys("t").sees("Alchemists' Tower◄");
    assert_eq!(game.memory.save("Ada")["location"], "powder-tower");
    Memory::new().ferry("Ada").keys("v").sees("○Boathouse").click("Inn").sees("Inn ◄ you");
}

#[test]
fn a_quest_dresses_its_game() {
    let mut game = at("powder-in-the-moat", |_| {});
    game.keys("g").sees("Powder pots lie under the snow").keys("Enter").sees("Pots");
    assert!(!game.shows("Kegs"));
}

/// Gives the game in Ada's save to the careful bot, as often as it takes.
fn win_for_her(memory: &Memory, world: &Arc<World>) {
    let progress = serde_json::from_value(memory.save("Ada")).unwrap();
    let begun = Play::from(Adventure::resume(world.clone(), progress).unwrap());
    let attempt = |seed| {
        let mut play = begun.clone();
        let mut bot = Bot::new(play.round()?.kind(), Skill::Careful, seed);
        while play.round()?.status() == Status::Playing {
            if let Some(action) = bot.choose(play.round()?) {
                play.apply(&Command::Play { action }).ok();
            }
            play.apply(&Command::Tick { count: 1 }).ok();
        }
        (play.round()?.status() == Status::Won).then(|| play.state())
    };
    memory.set_save("Ada", (0..20).find_map(attempt).unwrap());
}

#[test]
fn going_on_and_taking_the_first_choice_solves_nothing_that_takes_thought() {
    let (memory, world) = (Memory::new(), Arc::new(World::built_in()));
    memory.with_instant_text().stored().settings.reduced_motion = true;
    let mut game = memory.play("Ada");
    for nth in 0..600 {
        let key = ["g", "Enter", "1"][scatter(nth) as usize % 3];
        if game.keys(key).memory.save("Ada")["bout"].is_object() {
            win_for_her(&game.close(), &world);
            game = memory.play("Ada");
        }
    }
    let save = memory.save("Ada");
    assert_eq!(save["quests"]["a-red-coat"], "done", "the keys do carry the first scenes");
    assert!(save["quests"]["the-exhibit"] != "done" && save["endings"] == json!([]));
}

#[test]
fn enter_during_typing_shows_the_rest_first() {
    let memory = Memory::new();
    memory.with_ferry().stored().settings.text_speed = TextSpeed::Fast;
    let mut game = memory.play("Ada");
    assert!(!game.shows("wrong bank"));
    assert!(game.keys("Enter").shows("wrong bank"));
}

#[test]
fn an_ending_that_was_not_yet_shown_is_shown_once_on_coming_back() {
    let memory = Memory::new().ferry("Ada").close();
    let mut save = memory.save("Ada");
    (save["endings"], save["untold"]) = (json!(["paid-crossing"]), json!(["paid-crossing"]));
    memory.set_save("Ada", save);
    memory.ferry("Ada").sees("Ending: Paid in Full").keys("Enter Enter").sees("Next:");
    assert!(!memory.ferry("Ada").shows("Paid in Full"));
}

#[test]
fn the_date_moves_on_at_midnight() {
    let mut game = Memory::new().ferry("Ada");
    game.clock.today = game.clock.today.tomorrow().unwrap();
    assert_eq!(game.keys("Tab").memory.save("Ada")["today"], "2027-01-02");
}

#[test]
fn a_long_description_can_be_read_to_its_end() {
    let memory = Memory::new();
    let long = format!("{}Finis.", "Wet planks. ".repeat(70));
    let places = memory.ferry_file("navigations.json");
    memory.set_ferry_file("navigations.json", places.replace("Wet planks,", &long));
    memory.ferry("Ada").keys("Left").sees("R read in full").keys("r").sees("Finis.");
}

#[test]
fn the_guides_of_a_deep_tree_line_up() {
    let memory = Memory::new();
    let place = |id: String, children: Value| json!({"id": id, "name": id, "description": ".", "children": children});
    let level = |inner, depth| {
        json!([place(format!("deep{depth}"), inner), place(format!("side{depth}"), json!([]))])
    };
    let mut places: Value = serde_json::from_str(&memory.ferry_file("navigations.json")).unwrap();
    places["root"]["children"][1]["children"] = (2..=12).rev().fold(json!([]), level);
    memory.set_ferry_file("navigations.json", places);
    let mut game = memory.ferry("Ada");
    game.resize(80, 40);
    game.keys("Left").keys(&["Down"; 13].join(" ")).sees("…│││││││├deep12").sees("…││││││└side11");
}
