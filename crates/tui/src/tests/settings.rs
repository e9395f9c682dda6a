use super::driver::Folder;

#[test]
fn a_rebound_key_works_shows_in_the_footer_and_is_kept() {
    let mut driver = Folder::new().run(&[]);
    driver.click("Settings").click("Keys...").click("Journal").keys("i").sees("taken by \"Items\"");
    driver.click("Journal").keys("o");
    let folder = driver.folder.clone();
    driver.close();
    folder.ferry("Ada").sees("O journal").keys("j").sees("Next:").keys("o").sees("Evidence");
}

#[test]
fn azerty_moves_with_zqsd_and_types_digits_unshifted() {
    let folder = Folder::new();
    std::fs::write(
        folder.file("settings.json"),
        r#"{"format": 1, "keymap": {"layout": "azerty"}}"#,
    )
    .unwrap();
    let mut driver = folder.run(&["arcade"]);
    driver.keys("ssssz").sees("► Lockpick").keys("Enter Enter &é\"' Enter").sees("1234");
}

#[test]
fn damaged_settings_give_a_message_and_the_defaults_and_are_kept() {
    let folder = Folder::new();
    std::fs::write(folder.file("settings.json"), "{\"format\": 1, \"theme\": 7}").unwrap();
    let mut driver = folder.run(&[]);
    driver.sees("cannot be read").keys("Enter").click("Settings").keys("Right").sees("light");
    assert_eq!(driver.settle().json("settings.json.damaged-1")["theme"], 7);
    assert_eq!(folder.json("settings.json")["theme"], "light");
}
