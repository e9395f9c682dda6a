//! The plain mode, through pipes.

mod campaign;
mod moves;

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use crate::session::Home;

const PROMPT: &str = "\n> ";

struct Pipe {
    game: Child,
    output: BufReader<ChildStdout>,
    /// All that has been said, by both sides.
    transcript: String,
}

impl Pipe {
    fn open(home: &Home, arguments: &[&str]) -> Self {
        let mut command = home.command(arguments);
        let mut game =
            command.arg("--plain").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let output = BufReader::new(game.stdout.take().unwrap());
        let mut pipe = Self { game, output, transcript: String::new() };
        pipe.listen();
        pipe
    }

    fn listen(&mut self) -> String {
        let mut heard = Vec::new();
        while !heard.ends_with(PROMPT.as_bytes()) {
            assert_ne!(
                self.output.read_until(b' ', &mut heard).unwrap(),
                0,
                "it ended:\n{}",
                self.latest()
            );
        }
        let heard = String::from_utf8(heard).unwrap();
        let is_for_eyes = |it: char| it.is_control() && it != '\n' || ('←'..='⣿').contains(&it);
        assert!(!heard.contains(is_for_eyes), "{heard}");
        self.transcript += &heard;
        heard
    }

    fn latest(&self) -> &str {
        &self.transcript
            [self.transcript.floor_char_boundary(self.transcript.len().saturating_sub(3000))..]
    }

    fn say(&mut self, line: &str) -> String {
        writeln!(self.game.stdin.as_ref().unwrap(), "{line}").unwrap();
        self.transcript += &format!("{line}\n");
        self.listen()
    }

    /// The choices, which are asked for off the record.
    fn choices(&mut self) -> String {
        let (length, heard) = (self.transcript.len(), self.say("choices"));
        self.transcript.truncate(length);
        heard
    }

    /// The number of the first choice that has these words.
    fn number_of(&mut self, words: &str) -> Option<String> {
        let choices = self.choices();
        let mut numbered = choices.lines().filter_map(|line| line.split_once(". "));
        let found =
            numbered.find(|(number, label)| number.parse::<u8>().is_ok() && label.contains(words));
        found.map(|(number, _)| number.to_owned())
    }

    #[track_caller]
    fn choose(&mut self, words: &str) -> String {
        let number = self.number_of(words);
        let number =
            number.unwrap_or_else(|| panic!("no choice of {words:?} after:\n{}", self.latest()));
        self.say(&number)
    }

    /// Ends the input, and gives the transcript.
    fn close(mut self) -> String {
        drop(self.game.stdin.take());
        assert!(self.game.wait().unwrap().success());
        self.transcript
    }
}

#[test]
fn a_script_as_an_editor_saves_it_is_played_saved_and_recorded() {
    let home = Home::new();
    home.write("script.txt", "\u{feff}New Game\r\n  Ada \r\nLOOK\r\nnext");
    let mut command = home.command(&["--plain", "--world", "ferry", "--record", "played.jsonl"]);
    let output =
        command.stdin(std::fs::File::open(home.path("script.txt")).unwrap()).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
    assert!(String::from_utf8(output.stdout).unwrap().contains("wrong bank"));
    assert_eq!(home.save()["player"], "Ada");
    assert!(home.run(&["replay", "--headless", "played.jsonl"]).status.success());
    home.open(&["play", "--player", "Ada", "--world", "ferry"]).sees("Next:");
}

#[test]
fn the_same_words_work_everywhere_and_only_news_is_told() {
    let home = Home::new();
    let mut game = Pipe::open(&home, &["play", "--quest", "the-exhibit"]);
    for opening in ["talk", "casebook", "back", "items", "back", "next", "1", "play"] {
        let told = game.say(opening);
        assert!(!told.contains("Unanswered petitions"), "{told}");
        assert_eq!(game.say("again"), told);
        for (word, answer) in
            [("map", "You are at"), ("journal", "The Exhibit:"), ("help", "Everywhere")]
        {
            assert!(game.say(word).contains(answer), "{}", game.latest());
        }
    }
    let tried = game.say("123");
    assert!(tried.starts_with("Try 1: 1 ") && tried.lines().count() == 3, "{tried}");
    assert!(!game.say("456").contains("Try 1") && game.say("look").contains("Try 1"));
    game.close();
}

#[test]
fn the_setting_needs_no_flag() {
    let home = Home::new();
    let mut game = Pipe::open(&home, &[]);
    game.say("settings");
    game.choose("Plain");
    game.close();
    let output = home.run(&[]);
    assert!(
        output.status.success()
            && String::from_utf8(output.stdout).unwrap().contains("2. New game")
    );
}

#[test]
fn a_case_is_heard_and_solved() {
    let open = |home| {
        let mut game = Pipe::open(home, &["case", "--seed", "3"]);
        game.choose("Go on");
        assert!(game.say("next").contains("\nClue 1. "));
        assert!(game.say("journal").contains("Clue 1. ") && game.say("map").contains("doors to"));
        assert!(game.say("pick 1 2").contains("points"), "{}", game.latest());
        game.say("accuse");
        game
    };
    let homes = [Home::new(), Home::new()];
    let [mut peeking, mut game] = homes.each_ref().map(open);
    peeking.choose("Give up");
    let told = peeking.choose("Yes, give up");
    let truth = told.lines().find_map(|line| line.split_once("Unsolved: ")).unwrap().1;
    for part in format!("who {truth}").trim_end_matches('.').split(", ") {
        game.say(&part.replace("at ", "when ").replace("the ", ""));
    }
    assert!(game.choose("Make this accusation").contains("9 of 10"), "{}", game.latest());
    peeking.close();
    game.close();
}
