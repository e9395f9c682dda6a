//! Worlds in zip files: packed, installed, and made by other tools.

use std::io::Write;
use std::path::Path;

use zip::write::{SimpleFileOptions, ZipWriter};

use crate::session::Home;

pub const EXAMPLE: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../content/add-ons/the-cold-oven");

impl Home {
    /// The exit status, and all that was printed.
    pub fn says(&self, arguments: &[&str]) -> (i32, String) {
        let output = self.run(arguments);
        (
            output.status.code().unwrap(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    }

    #[track_caller]
    pub fn answers(&self, arguments: &[&str], status: i32, words: &str) {
        let said = self.says(arguments);
        assert!(said.0 == status && said.1.contains(words), "{arguments:?}: {said:#?}");
    }

    /// Zips the ferry with `top` before each name, and `more` beside it.
    fn zip(&self, top: &str, more: &[(&str, &[u8])]) {
        let mut zip = ZipWriter::new(std::fs::File::create(self.path("made.zip")).unwrap());
        let mut add = |name: &str, bytes: &[u8]| {
            let stored =
                SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
            zip.start_file(name, stored).unwrap();
            zip.write_all(bytes).unwrap();
        };
        for name in ["world", "navigations", "characters", "quests", "dialogues", "items"] {
            add(&format!("{top}{name}.json"), self.read(&format!("ferry/{name}.json")).as_bytes());
        }
        more.iter().for_each(|(name, bytes)| add(name, bytes));
        zip.finish().unwrap();
    }

    fn paint_the_landing(&self, scene: &str) {
        let painted = format!(r#""id": "landing", "scene": "{scene}","#);
        let places = self.read("ferry/navigations.json").replace(r#""id": "landing","#, &painted);
        self.write("ferry/navigations.json", &places);
    }
}

#[test]
fn the_example_add_on_is_packed_installed_and_offered_under_new_game() {
    let home = Home::new();
    home.answers(&["pack", EXAMPLE, "oven.zip"], 0, "with 8 files");
    home.answers(&["install", "oven.zip"], 0, "Installed \"The Cold Oven\"");
    let bytes = |name| std::fs::read(home.path(name)).unwrap();
    assert_eq!(bytes("oven.zip"), bytes("worlds/the-cold-oven.zip"));
    home.open(&[]).sees("New game").keys("\r").sees("The Cold Oven").keys("\x03").exit_status();
    let mut game = home.open(&["play", "--world", "oven.zip", "--quest", "twelve-loaves"]);
    game.sees("Bakehouse").keys("\x03").exit_status();
}

#[test]
fn a_file_managers_zip_is_read_like_the_folder() {
    let home = Home::new();
    home.paint_the_landing("art/m\u{16f}j.txt");
    for top in ["", "./", "my world/", "two/deep/", "windows\\"] {
        // macOS sets an accent apart from its letter.
        let picture = format!("{top}art/mu\u{30a}j.txt");
        home.zip(
            top,
            &[(&picture, b"band 0 20 red"), ("__MACOSX/world.json", b"\0"), (".DS_Store", b"\0")],
        );
        home.answers(&["check", "made.zip"], 0, "Sound");
    }
}

#[test]
fn a_zip_that_escapes_or_is_too_large_is_refused_whole() {
    let (home, large) = (Home::new(), vec![0; (32 << 20) + 1]);
    let faults: [(&str, &[u8], &str); 6] = [
        ("ferry/../../out.txt", b"", "leads out"),
        ("/tmp/out.txt", b"", "leads out"),
        ("..\\out.txt", b"", "leads out"),
        ("C:out.txt", b"", "leads out"),
        ("other/world.json", b"{}", "several worlds"),
        ("ferry/large.wav", &large, "larger than the limit of 32 MiB"),
    ];
    for (name, bytes, words) in faults {
        home.zip("ferry/", &[(name, bytes)]);
        home.answers(&["install", "made.zip"], 1, words);
        home.answers(&["--world", "made.zip"], 1, words);
    }
    home.answers(&["check", "ferry/world.json"], 1, "a folder or a zip file");
    assert!(!home.path("worlds").exists());
}

#[test]
fn packing_and_installing_destroy_nothing() {
    let home = Home::new();
    home.write("notes.txt", "Mine.");
    home.answers(&["pack", "ferry", "notes.txt"], 1, "is not replaced");
    assert_eq!(home.read("notes.txt"), "Mine.");
    for _ in 0..2 {
        home.answers(&["install", "ferry"], 0, "ferry.zip");
    }
    assert_eq!(home.path("worlds").read_dir().unwrap().count(), 1);
    std::fs::remove_file(home.path("worlds/ferry.zip")).unwrap();
    home.answers(&["new", "worlds/mine"], 0, "");
    home.answers(&["install", "ferry"], 1, "may hold edits");
    home.paint_the_landing("absent.png");
    home.answers(&["pack", "ferry", "ferry.zip"], 1, "bad-media");
    assert!(!home.path("ferry.zip").exists());
}

#[test]
fn an_add_on_extends_an_installed_world_and_uses_its_art() {
    let home = Home::new();
    std::fs::copy(Path::new(EXAMPLE).join("art/bakehouse.png"), home.path("ferry/landing.png"))
        .unwrap();
    home.paint_the_landing("landing.png");
    home.answers(&["new", "My Mill", "--extends", "ferry"], 0, "an empty add-on");
    home.answers(&["check", "My Mill"], 1, "no world \"ferry\" is installed");
    home.answers(&["install", "ferry"], 0, "");
    home.answers(&["install", "My Mill"], 0, "my-mill.zip");
    home.answers(&["check", "worlds/my-mill.zip"], 0, "Sound");
}
