use super::memory::Memory;

#[test]
fn a_rebound_key_works_shows_in_the_footer_and_is_kept() {
    let mut driver = Memory::new().title();
    driver.click("Settings").click("Keys...").click("Journal").keys("i").sees("taken by \"Items\"");
    driver.click("Journal").keys("o");
    let memory = driver.close();
    memory.ferry("Ada").sees("O journal").keys("j").sees("Next:").keys("o").sees("Evidence");
}

#[test]
fn azerty_moves_with_zqsd_and_types_digits_unshifted() {
    let memory = Memory::new();
    memory.stored().settings = serde_json::from_str(r#"{"keymap": {"layout": "azerty"}}"#).unwrap();
    let mut driver = memory.arcade(None);
    driver.keys("ssssz").sees("► Lockpick").keys("Enter Enter &é\"' Enter").sees("1234");
}

#[test]
fn home_and_end_go_to_the_ends_of_a_list() {
    Memory::new().title().keys("End").sees("► Quit").keys("Home").sees("► Continue");
}
