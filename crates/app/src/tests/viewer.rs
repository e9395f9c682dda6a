use super::driver::Driver;
use super::memory::Memory;

/// A viewer on a recording of the ferry's first lock being opened.
fn watching() -> Driver {
    let mut game = Memory::new().ferry("Ada");
    game.wait(5000).reach_the_lock().wait(1000).win_by_keys();
    game.close().replay(0)
}

#[test]
fn watching_steps_both_ways_and_changes_no_save() {
    let mut viewer = watching();
    let save = viewer.memory.save("Ada");
    viewer.keys("Right").sees("Paused").sees("3: talk marta");
    viewer
        .keys("Right Right Right Right")
        .sees("Attempts left: 10")
        .keys("Left")
        .sees("Boathouse ◄ you");
    viewer.keys("Up Up Up Up Up Space").sees("16x").sees("The end").sees("2 2 2");
    viewer.click_spot("timeline", 0).sees("Landing ◄ you");
    let memory = viewer.close();
    assert_eq!(memory.stored().recordings.len(), 1);
    assert_eq!(memory.save("Ada"), save);
}

#[test]
fn taking_over_makes_a_new_player() {
    let mut viewer = watching();
    viewer.keys("Right Right Right Right Right t Ada Enter").sees("already a player called Ada");
    viewer.keys("m Enter").sees("Attempts left: 10");
    assert_eq!(viewer.memory.save("Adam")["location"], "boathouse");
}

#[test]
fn the_timeline_has_rows_of_its_own_and_all_the_width_it_can() {
    let mut viewer = watching();
    viewer.keys("Right").sees("Next:");
    assert!(viewer.area_of("timeline", 0).width > 30);
    viewer.resize(160, 48);
    viewer.sees("Next:").sees("3: talk marta");
    assert_eq!(viewer.area_of("timeline", 0).width, 158);
}
