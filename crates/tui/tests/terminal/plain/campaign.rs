//! Follows a walkthrough of the campaign by typing alone. `--nocapture` prints the transcript.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::Value;
use vindication_core::adventure::Adventure;
use vindication_core::bots::{Bot, Skill};
use vindication_core::games::{GameKind, Round, Status};
use vindication_core::world::{Source, World};
use vindication_core::{Play, check};

use super::{Pipe, moves};
use crate::session::Home;

const AS_ADA: [&str; 5] = ["play", "--player", "Ada", "--seed", "1611"];

struct Listener {
    home: Home,
    game: Option<Pipe>,
    world: Arc<World>,
    files: HashMap<&'static str, Value>,
    transcript: String,
    /// The puzzle that is open, or else whoever is being talked to.
    facing: Option<String>,
}

/// The object with this id and this field, at any depth.
fn find<'a>(within: &'a Value, id: &str, field: &str) -> Option<&'a Value> {
    match within {
        Value::Object(fields) if within["id"] == id && fields.contains_key(field) => Some(within),
        Value::Object(fields) => fields.values().find_map(|it| find(it, id, field)),
        Value::Array(items) => items.iter().find_map(|it| find(it, id, field)),
        _ => None,
    }
}

fn field_of(within: &Value, id: &str, field: &str) -> Option<String> {
    Some(find(within, id, field)?[field].as_str()?.replace("{player}", "Ada"))
}

impl Listener {
    fn game(&mut self) -> &mut Pipe {
        self.game.get_or_insert_with(|| Pipe::open(&self.home, &AS_ADA))
    }

    fn named(&self, file: &str, id: &str, field: &str) -> String {
        field_of(&self.files[file], id, field).unwrap_or_else(|| panic!("no {id} in {file}"))
    }

    /// What a clue is called; any other word is itself.
    fn word(&self, id: &str) -> String {
        let item = field_of(&self.files["items"], id, "name")
            .filter(|_| self.world.items.find(id).is_some());
        let heard = || self.files.values().find_map(|file| field_of(file, id, "title"));
        item.or_else(heard).unwrap_or(id.into())
    }

    /// Closes whatever is open, as far as the stage.
    fn step_back(&mut self) {
        self.facing = None;
        for _ in 0..8 {
            match self.game().choices() {
                choices if choices.contains(". Walk on\n") => self.game().say("walk on"),
                choices if choices.contains("Also: next") && !choices.contains(". Goodbye") => {
                    return;
                }
                _ => self.game().say("back"),
            };
        }
        panic!("no way back:\n{}", self.game().latest());
    }

    fn go(&mut self, place: &str) {
        let name = self.named("navigations", place, "name");
        self.step_back();
        // An encounter stops the walk.
        while self.game().say(&format!("go to {name}")).contains(". Walk on\n") {
            self.step_back();
        }
    }

    fn talk_to(&mut self, character: &str) {
        if self.facing.as_deref() != Some(character) || self.game().number_of("Goodbye").is_none() {
            self.step_back();
            self.game().say("talk");
            let row = format!("Talk to {}", self.named("characters", character, "name"));
            self.game().choose(&row);
            // An offer or a decision comes up by itself.
            if self.game().number_of("Goodbye").is_none() {
                self.game().say("back");
            }
            self.facing = Some(character.into());
        }
    }

    fn raise(&mut self, id: &str) {
        let topic = self.world.dialogues.find(id).unwrap().clone();
        if self.game().number_of(&topic.topic).is_none() {
            self.talk_to(&topic.character);
        }
        if let (None, Some(outer)) = (self.game().number_of(&topic.topic), &topic.after) {
            self.raise(outer);
        }
        self.game().choose(&topic.topic);
    }

    /// Looks in a talk that is open, and then among the things to do here.
    fn finds_task(&mut self, words: &str) -> bool {
        if self.game().number_of(words).is_none() {
            self.step_back();
            self.game().say("quests");
        }
        self.game().number_of(words).is_some()
    }

    fn task(&mut self, words: &str) {
        self.finds_task(words);
        self.game().choose(words);
    }

    fn take_up(&mut self, id: &str) {
        if self.facing.as_deref() != Some(id) {
            let puzzle = self.world.puzzles.find(id).unwrap().clone();
            puzzle.character().inspect(|character| self.talk_to(character));
            self.task(&format!(": {}", puzzle.title));
            self.facing = Some(id.into());
        }
    }

    /// Ends the input, which saves, and reads the round from the save.
    fn saved_round(&mut self) -> Option<Round> {
        self.transcript += &self.game.take().unwrap().close();
        let adventure = Adventure::resume(
            self.world.clone(),
            serde_json::from_value(self.home.save()).unwrap(),
        );
        let round = Play::from(adventure.unwrap()).round().cloned();
        if self.game().number_of("Resume").is_some() {
            self.game().say("resume");
        }
        round
    }

    fn wins_round(&mut self, seed: u64) -> bool {
        let mut round = self.saved_round().unwrap();
        let mut bot = Bot::new(round.kind(), Skill::Careful, seed);
        while round.status() == Status::Playing {
            let action = bot.choose(&round).unwrap();
            let line = moves::in_words(&action, &round);
            let mut told = self.game().say(&line);
            if round.kind() != GameKind::ForestWars {
                round.play(&action).unwrap();
                continue;
            } else if told.contains("again") {
                told = self.game().say(&line);
            }
            // Only the save knows what the computer has answered.
            match self.saved_round() {
                Some(next) => round = next,
                None => return !told.contains("Lost."),
            }
        }
        round.status() == Status::Won
    }

    fn win(&mut self, row: &str) {
        // The walkthrough's bot has lost here, and begins again.
        if !self.finds_task(row) {
            return;
        }
        for seed in 0..12 {
            self.task(row);
            self.game().choose("Play");
            let has_won = match self.game().number_of("Let a friend") {
                Some(number) => !self.game().say(&number).contains("Lost."),
                None => self.wins_round(seed),
            };
            self.step_back();
            if has_won {
                return;
            }
        }
        panic!("{row} was never won:\n{}", self.game().latest());
    }

    fn follow(&mut self, line: &Value) {
        let text = |field: &str| line[field].as_str().unwrap_or_default();
        let puzzle =
            find(&self.files["casebook"], text("puzzle"), "hints").cloned().unwrap_or_default();
        let part = |id: &str, field: &str| field_of(&puzzle, text(id), field).unwrap();
        match text("do") {
            "go" if line["passing"] != true => self.go(text("place")),
            "talk" => {
                self.facing = None;
                self.talk_to(text("character"));
            }
            "topic" => self.raise(text("dialogue")),
            "choose" => {
                let decision = find(&self.files["dialogues"], text("dialogue"), "options").unwrap();
                let option = field_of(&decision["options"], text("option"), "text").unwrap();
                self.game().choose(&option);
                self.game().choose("Decide it");
            }
            "ask" => {
                self.talk_to(&self.named("quests", text("quest"), "giver"));
                let title = self.named("quests", text("quest"), "title");
                self.game().choose(&title);
            }
            "accept" => _ = self.game().choose("Accept: "),
            "search" => self.task("Search here"),
            "present" => {
                let clue = self.word(text("item"));
                self.talk_to(text("to"));
                self.game().choose("Show something");
                self.game().choose(&clue);
            }
            "take-up" => self.take_up(text("puzzle")),
            "examine" => _ = self.game().choose(&part("detail", "name")),
            "press" => _ = self.game().choose(&part("statement", "text")),
            "refute" => {
                let (number, clue) =
                    (self.game().number_of(&part("statement", "text")), self.word(text("with")));
                self.game().say(&format!("refute {}", number.unwrap()));
                self.game().choose(&clue);
            }
            "deduce" => {
                for word in line["words"].as_array().unwrap().iter().map(|it| it.as_str().unwrap())
                {
                    let clue = self.word(word);
                    match self.game().number_of("Pick a clue") {
                        Some(number) => {
                            self.game().say(&number);
                            self.game().choose(&clue)
                        }
                        None if self.game().number_of(word).is_some() => self.game().say(word),
                        None => self.game().choose(&clue),
                    };
                }
                assert!(self.game().say("answer").contains("Deduced"), "{}", self.game().latest());
            }
            "answer" => _ = self.game().say(text("text")),
            "begin" => {
                let contest = &line["for"];
                let quest =
                    contest["quest"].as_str().or(contest["alternative"][0].as_str()).unwrap();
                self.win(&format!("Play: {}", self.named("quests", quest, "title")));
            }
            _ => {}
        }
    }
}

#[test]
fn the_campaign_is_played_to_an_ending_through_a_pipe() {
    let source = Source::built_in();
    let report = check::check(&source, &|_, _| Ok(()));
    let walkthrough = report.walkthroughs(1611).next().unwrap().unwrap();
    let file =
        |name| (name, serde_json::from_str(source.text(&format!("{name}.json")).unwrap()).unwrap());
    let files =
        ["casebook", "characters", "dialogues", "items", "navigations", "quests"].map(file).into();
    let (world, (game, transcript, facing)) = (report.world().unwrap().clone(), Default::default());
    let mut ada = Listener { home: Home::new(), game, world, files, transcript, facing };
    ada.step_back();

    for line in walkthrough.recording.lines() {
        ada.follow(&serde_json::from_str(line).unwrap());
    }
    ada.transcript += &ada.game.take().unwrap().close();
    println!("{}", ada.transcript);
    assert_eq!(ada.home.save()["endings"][0], walkthrough.ending);
    assert!(ada.transcript.contains("Ending: "));
}
