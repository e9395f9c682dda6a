//! The editor, on a world in memory.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::{Arc, Mutex, MutexGuard};

use serde_json::{Value, json};
use vindication_core::check::{Media, check};
use vindication_core::replay::Recording;
use vindication_core::world::{Source, World};

use super::driver::{Driver, LEFT_BUTTON};
use super::memory::Memory;
use crate::ui::scatter;
use crate::workshop::{Stamps, WorldFolder};
use crate::{Start, check_picture};

/// Each file by its name. While it has one called `full`, none can be written.
#[derive(Debug, Default)]
struct Folder(Mutex<BTreeMap<String, String>>);

impl WorldFolder for Folder {
    fn name(&self) -> String {
        "mine".into()
    }

    fn stamps(&self) -> Stamps {
        let stamp = |is_json: bool| {
            let files =
                self.all().clone().into_iter().filter(|it| it.0.ends_with(".json") == is_json);
            BuildHasherDefault::<DefaultHasher>::default().hash_one(Vec::from_iter(files))
        };
        Stamps { texts: stamp(true), media: stamp(false) }
    }

    fn source(&self) -> Source {
        Source::from_texts(|name| self.all().get(name).cloned())
    }

    fn files(&self) -> Vec<String> {
        self.all().keys().cloned().collect()
    }

    fn pictures(&self, names: &[String]) -> BTreeMap<String, Vec<u8>> {
        names.iter().map(|name| (name.clone(), self.text(name).into())).collect()
    }

    fn built_in_music(&self) -> Vec<String> {
        vec!["lament".into()]
    }

    fn check_media(&self, kind: Media, name: &str) -> Result<(), String> {
        let verdict = check_picture(kind, name, self.all().get(name).map(String::as_bytes));
        verdict.or_else(|error| if kind == Media::Music { Ok(()) } else { Err(error.to_string()) })
    }

    fn write(&self, name: &str, text: &str) -> Result<(), String> {
        if self.all().contains_key("full") {
            return Err("The disk is full.".into());
        }
        self.set(name, text);
        self.all().retain(|_, text| !text.is_empty());
        Ok(())
    }
}

impl Folder {
    fn ferry() -> Arc<Self> {
        let file =
            |name: String| vindication_content::starter_file(&name).map(|text| (name, text.into()));
        Arc::new(Self(Mutex::new(Source::file_names().filter_map(file).collect())))
    }

    fn add_on() -> Arc<Self> {
        let folder = Arc::new(Self::default());
        folder.set(
            "world.json",
            r#"{"format": 1, "id": "mine", "title": "Mine", "extends": "vindication"}"#,
        );
        folder
    }

    fn all(&self) -> MutexGuard<'_, BTreeMap<String, String>> {
        self.0.lock().unwrap()
    }

    fn set(&self, name: &str, text: &str) {
        self.all().insert(name.into(), text.into());
    }

    fn text(&self, name: &str) -> String {
        self.all().get(name).cloned().unwrap_or_default()
    }

    fn json(&self, name: &str) -> Value {
        serde_json::from_str(&self.text(name)).unwrap()
    }

    fn edit(self: &Arc<Self>) -> Driver {
        Memory::new().with_instant_text().open(Start::Edit(Arc::clone(self) as _))
    }
}

impl Driver {
    /// Types a text, and finishes it.
    fn enters(&mut self, text: &str) -> &mut Self {
        self.paste(text).keys("Enter")
    }

    /// Goes to the line with these words, and opens it.
    fn opens(&mut self, words: &str) -> &mut Self {
        self.keys("/").enters(words).keys("Enter")
    }

    fn fills(&mut self, label: &str, text: &str) -> &mut Self {
        self.opens(label).enters(text)
    }
}

#[test]
fn the_tutorials_quest_is_made_in_forms_and_played_from_there() {
    let folder = Folder::ferry();
    let mut editor = folder.edit();
    editor
        .sees("✓ Sound")
        .keys("n")
        .enters("village")
        .enters("Mill")
        .keys("Enter")
        .enters("The wheel has stopped.");
    editor.keys("Esc Esc").opens("People").keys("n").enters("Věra").keys("Enter").enters("mill");
    editor
        .keys("Enter")
        .enters("A miller.")
        .keys("Enter")
        .enters("Mind the sacks.")
        .sees("✓ Sound");
    editor
        .keys("Esc Esc")
        .opens("Quests")
        .keys("n")
        .enters("The Password")
        .keys("Enter")
        .enters("verra");
    editor
        .keys("Enter")
        .enters("Work out the word.")
        .keys("Enter")
        .enters("mill")
        .keys("Enter")
        .paste("hang");
    editor
        .sees("Hangman")
        .keys("Enter")
        .opens("Phrases")
        .enters("barley")
        .keys("Enter")
        .enters("In the sacks.");
    editor
        .keys("Esc")
        .fills("Offer", "Guess it.")
        .fills("Thanks", "Well guessed.")
        .opens("Reward")
        .fills("Gold", "10");

    editor
        .sees("✗ 1 error.")
        .keys("F5")
        .sees("cannot be played")
        .keys("Esc Esc e")
        .sees("did you mean \"vera\"?");
    editor.keys("Enter").enters("vera").sees("✓ Sound");
    let quest = json!({"id": "the-password", "title": "The Password", "giver": "vera", "summary": "Work out the word.",
        "location": "mill", "minigame": {"game": "hangman", "phrases": [{"text": "barley", "clue": "In the sacks."}]},
        "offer": ["Guess it."], "thanks": ["Well guessed."], "reward": {"gold": 10}});
    assert_eq!(folder.json("quests.json")["quests"][3], quest);
    let starter = vindication_content::starter_file("quests.json").unwrap();
    assert!(folder.text("quests.json").starts_with(starter.strip_suffix("\n  ]\n}\n").unwrap()));

    editor.keys("F5").sees("Play: The Password").keys("Enter Enter").sees("In the sacks.");
    editor.keys("F5").sees("mine › Quests › The Password");
}

#[test]
fn an_add_on_with_testimony_a_deduction_and_a_picture_is_made_from_nothing() {
    let folder = Folder::add_on();
    let mut editor = folder.edit();
    folder.set("art/red.txt", "band 0 20 ff0000");
    editor
        .wait(1000)
        .keys("n")
        .enters("Bakehouse")
        .keys("Enter")
        .enters("lesser town")
        .keys("Enter")
        .enters("Warm.");
    editor.opens("Scene").sees("art/red.txt");
    assert!(editor.shows_red(), "the picture is previewed");
    editor
        .keys("Enter Esc Esc")
        .opens("Testimony")
        .keys("n")
        .enters("madlena")
        .keys("Enter")
        .enters("Who calls?");
    editor
        .keys("Enter")
        .enters("The drummer.")
        .fills("Title", "Callers")
        .keys("Esc")
        .sees("+ New testimony")
        .keys("Esc");
    editor
        .opens("Deductions")
        .keys("n")
        .enters("Who took it?")
        .opens("Deduce")
        .paste("It was [the drummer], by");
    editor
        .keys("Space Tab")
        .enters("callers")
        .keys("Enter")
        .sees("Added under Words: the drummer")
        .sees("What sort of thing is the drummer?")
        .enters("visitor")
        .sees("1 warning");
    editor
        .keys("Esc Esc")
        .opens("Words")
        .keys("n")
        .enters("the miller")
        .keys("Enter Enter")
        .sees("✓ Sound");
    editor.keys("Esc Esc").opens("Deductions").opens("Who took it?");
    let words = ["the drummer", "the miller"].map(|text| json!({"text": text, "kind": "visitor"}));
    let casebook = json!({"words": words, "puzzles": [
        {"id": "who-took-it", "title": "Who took it?", "deduce": "It was [the drummer], by [#callers]"}]});
    assert_eq!(folder.json("casebook.json"), casebook);
    editor.keys("F5").sees("Who took it?").keys("F5 Esc Esc");

    editor
        .opens("Quests")
        .opens("+ New quest of steps")
        .enters("Loaves")
        .keys("Enter")
        .enters("madlena");
    editor
        .keys("Enter")
        .enters("Find out.")
        .keys("Enter")
        .enters("Think.")
        .sees("What must the player do?");
    editor.keys("Enter").enters("who took it").sees("✓ Sound").keys("Esc F5 Esc");
    editor.click("Keep this play").sees("Kept as tests/play-1.jsonl").keys("F5 Esc Esc");
    let (script, world) =
        (folder.text("tests/play-1.jsonl"), World::load(&folder.source()).unwrap());
    assert!(script.contains(r#""loaves":"active""#), "{script}");
    Recording::parse(&script, Some(Arc::new(world))).unwrap().run(|_, _| {}).unwrap();

    editor
        .opens("Places")
        .opens("Replace")
        .enters("kampa")
        .opens("Name")
        .enters(" Island")
        .sees("✓ Sound");
    let kampa = &folder.json("navigations.json")["places"][1];
    assert_eq!(json!([kampa["parent"], kampa["replaces"]]), json!(["lesser-town", true]));
    assert_eq!(
        check(&folder.source(), &|_, _| Ok(())).counts.locations,
        World::built_in().places.len() + 1
    );
}

#[test]
fn the_verdict_follows_each_key_and_escape_takes_the_typing_back() {
    let folder = Folder::ferry();
    let before = folder.all().clone();
    let mut editor = folder.edit();
    editor
        .opens("People")
        .opens("Pip")
        .opens("Name")
        .paste("in the Very Long Name")
        .sees("✓ Sound");
    assert!(!editor.shows("warning"));
    editor.keys("s").sees("1 warning").keys("Esc").sees("Pip");
    assert!(!editor.shows("warning"));
    assert_eq!(*folder.all(), before);
}

#[test]
fn a_rename_carries_its_uses_along_and_is_undone_as_one() {
    let folder = Folder::ferry();
    let before = folder.all().clone();
    let mut editor = folder.edit();
    editor
        .opens("People")
        .opens("Marta")
        .fills("Id", "-2")
        .sees("and in 3 more")
        .keys("Down")
        .sees("✓ Sound");
    assert_eq!(folder.json("dialogues.json")["dialogues"][0]["character"], "marta-2");
    editor.keys("Esc x").keys("Up").sees("no character").keys("u u");
    assert_eq!(*folder.all(), before);
    editor.keys("r").sees("marta-2");
}

#[test]
fn conditions_are_built_from_lists_and_a_dead_end_is_shown_at_once() {
    let folder = Folder::ferry();
    let mut editor = folder.edit();
    editor.opens("Quests").opens("Call the Ferry").opens("Requires");
    assert!(!editor.shows("reached"), "a gate cannot shut again");
    editor
        .enters("all")
        .keys("Down Enter")
        .enters("chose")
        .enters("spider")
        .sees("✗ 2 errors.")
        .sees("\"honest-crossing\" can never be reached");
    let requires = json!({"all": [{"done": "open-the-locker"}, {"chose": "the-spare-coin.keep"}]});
    assert_eq!(folder.json("quests.json")["quests"][2]["requires"], requires);
    editor
        .keys("g")
        .sees("◇ The coin in the locker")
        .sees("(keep)")
        .keys("Enter")
        .sees("Quest graph › Call the Ferry");
}

#[test]
fn edits_made_outside_are_noticed_and_never_written_over() {
    let folder = Folder::ferry();
    let outside = |old: &str, new: &str| {
        folder.set("characters.json", &folder.text("characters.json").replace(old, new))
    };
    let mut editor = folder.edit();
    editor.opens("People");
    outside("\"Pip\"", "\"Pippa\"");
    editor.sees("Pippa").sees("was changed outside");

    editor.opens("Marta").opens("Name").paste(" Senior");
    outside("Pippa", "Philippa");
    editor.wait(2000).keys("Enter").sees("Changed outside");
    assert!(
        folder.text("characters.json").contains("Philippa")
            && !folder.text("characters.json").contains("Senior")
    );
    editor.keys("Enter u");
    assert!(folder.text("characters.json").contains("Marta Senior"));

    outside("\"Pippa\",", "\"Pippa\"");
    editor.sees("a comma is missing").keys("e").sees("characters.json cannot be read");
}

#[test]
fn a_failed_save_is_told_and_tried_again_and_quitting_saves_what_is_being_typed() {
    let folder = Folder::ferry();
    let mut editor = folder.edit();
    folder.set("full", "!");
    editor
        .opens("World")
        .fills("Title", " Boat")
        .sees("The disk is full.")
        .keys("Enter")
        .sees("NOT SAVED");
    folder.all().remove("full");
    editor.opens("Blurb").paste("Unfinished");
    editor.close();
    let world = folder.json("world.json");
    assert_eq!(
        json!([world["title"], world["blurb"]]),
        json!(["The Last Ferry Boat", "Unfinished"])
    );
}

#[test]
fn no_keys_or_clicks_break_the_editor_or_its_files_and_all_can_be_undone() {
    let keys = [
        "Enter",
        "Enter",
        "Enter",
        "Down",
        "Down",
        "Down",
        "Up",
        "Right",
        "Esc",
        "n",
        "x",
        "]",
        "[",
        "e",
        "Tab",
        "ž",
        "7",
        "End",
        "Backspace",
        "g",
        "u",
    ];
    for seed in 0..4 {
        let folder = Folder::ferry();
        let before = folder.all().clone();
        let mut editor = folder.edit();
        for step in 0..250 {
            let roll = scatter(seed * 1000 + step);
            match keys.get(roll as usize % (keys.len() + 2)) {
                _ if editor.shows("Leave the editor?") => _ = editor.keys("Esc"),
                Some(key) => _ = editor.keys(key),
                None => editor.mouse(LEFT_BUTTON, 5, (roll >> 8) as u16 % 21),
            }
            assert!(editor.exit.is_none(), "{seed}, {step}: {:?}", editor.exit);
        }
        folder.files().iter().for_each(|name| _ = folder.json(name));
        while !editor.shows("Leave the editor?") {
            editor.keys("Esc");
        }
        editor.keys("Esc");
        while !editor.keys("u").shows("nothing to undo") {}
        assert_eq!(*folder.all(), before, "{seed}");
    }
}
