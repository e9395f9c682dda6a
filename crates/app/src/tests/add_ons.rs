//! Add-ons and their art, as a player meets them.

use serde_json::json;
use vindication_core::world::{Source, World};

use super::driver::Driver;
use super::memory::Memory;
use crate::*;

/// The ferry, and an add-on to it with a mill that is all red.
fn offers(with_add_on: bool) -> Vec<OfferedWorld> {
    let ferry = Source::from_texts(|name| vindication_content::starter_file(name).map(Into::into));
    let files = json!({
        "world.json": {"format": 1, "id": "mill", "title": "The Mill", "extends": "ferry", "start": "mill"},
        "navigations.json": {"places": [{"id": "mill", "parent": "inn", "name": "Old Mill",
            "description": "Still.", "scene": "red.txt"}]},
    });
    let mill = Source::from_texts(|name| Some(files.get(name)?.to_string())).on(ferry.clone());
    let offer = |source: Source| {
        let loaded =
            LoadedWorld::new(World::load(&source).unwrap(), |_| Some(b"band 0 20 ff0000".into()));
        OfferedWorld { name: loaded.world.id.clone(), world: Ok(loaded) }
    };
    [ferry].into_iter().chain(with_add_on.then_some(mill)).map(offer).collect()
}

impl Driver {
    /// Presses keys, on a host that has these worlds installed.
    fn among(&mut self, worlds: &[OfferedWorld], keys: &str) -> &mut Self {
        self.holds_requests = true;
        for key in keys.split(' ') {
            self.keys(key);
            while let Some(request) = self.held.take() {
                let answer = match request {
                    Request::Worlds(reply) => reply.ok(worlds.to_vec()),
                    other => self.memory.stored().answer(other),
                };
                self.send(Message::Answer(answer));
            }
        }
        self
    }

    pub fn shows_red(&mut self) -> bool {
        self.app.cells().cells.iter().any(|cell| cell.ground == crate::ui::Rgb(255, 0, 0))
    }
}

#[test]
fn a_saved_player_takes_an_add_on_up_and_puts_it_down() {
    let (memory, worlds) = (Memory::new(), offers(true));
    memory.ferry("Ada").close();
    let mut game = memory.title();
    game.among(&worlds, "3 o").sees("None: The Last Ferry alone").among(&worlds, "2");
    game.close();
    let mut save = memory.save("Ada");
    assert_eq!((&save["addOn"], &save["location"]), (&json!("mill"), &json!("landing")));

    save["location"] = json!("mill");
    memory.set_save("Ada", save.clone());
    memory.title().among(&worlds, "1").sees("Old Mill");
    memory.title().among(&worlds, "3 o 1");
    assert_eq!(
        json!([memory.save("Ada").get("addOn"), memory.save("Ada")["location"]]),
        json!([null, "inn"])
    );

    memory.set_save("Ada", save);
    memory.title().among(&offers(false), "1").sees("Add-on put down");
}

#[test]
fn a_recording_shows_the_art_of_its_world_where_that_is_installed() {
    let memory = Memory::new();
    let mut game = memory.with_ferry().title();
    assert!(game.among(&offers(true), "2 2 Enter").wait(2000).shows_red());
    game.close();
    for is_installed in [true, false] {
        let mut viewer = memory.title();
        viewer.click("Replays").among(&offers(is_installed), "Enter").sees("Old Mill");
        assert_eq!(viewer.shows_red(), is_installed);
    }
}
