//! The editor, on real files.

use crate::session::{Home, eventually};

#[test]
fn an_edit_reaches_the_disk_as_the_file_was_saved_and_one_made_outside_is_noticed() {
    let home = Home::new();
    home.answers(&["edit", "absent"], 1, "no folder with a world.json");
    let written = format!("\u{feff}{}", home.read("ferry/items.json").replace('\n', "\r\n"));
    home.write("ferry/items.json", &written);
    let mut editor = home.open(&["edit", "ferry"]);
    editor.sees("✓ Sound").keys("\x1b[B\x1b[B\r\x1b[B\r\x1b[B\r").sees("10 of 24").keys("s\r");
    let edited = written.replace("Belfry key", "Belfry keys");
    assert!(eventually(|| home.read("ferry/items.json") == edited));

    // Keys wait until the save has been read back.
    editor.keys("?").sees("Help: ").keys("\r");
    home.write("ferry/items.json", &edited.replace("your hand", "your arm"));
    editor.sees("As long as your arm.").keys("\r Or so.\x03").exit_status();
    assert!(home.read("ferry/items.json").contains("your arm. Or so."));
}
