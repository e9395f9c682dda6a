//! A world together with its pictures, as a host hands it over.

use std::sync::{Arc, LazyLock};

use serde::Deserialize;
use vindication_core::adventure::Progress;
use vindication_core::world::World;

use crate::art::Gallery;
use crate::ui::{Painter, Rect};

/// Cheap to clone, and shared by every app that plays it.
#[derive(Debug, Clone)]
pub struct LoadedWorld {
    pub(crate) world: Arc<World>,
    pub(crate) gallery: Gallery,
}

impl LoadedWorld {
    /// Parsed once in a process.
    pub fn built_in() -> Self {
        static WORLD: LazyLock<Arc<World>> = LazyLock::new(|| Arc::new(World::built_in()));
        Self::without_files(Arc::clone(&WORLD))
    }

    /// `read` gives the bytes of each picture file that the world names. Any that it cannot read
    /// gets a stand-in.
    pub fn new(world: World, read: impl Fn(&str) -> Option<Vec<u8>>) -> Self {
        let gallery =
            Gallery::new(world.pictures(), read).within(world.root_id()).described_by(&world);
        Self { gallery, world: Arc::new(world) }
    }

    pub(crate) fn without_files(world: Arc<World>) -> Self {
        Self { gallery: Gallery::default().within(world.root_id()).described_by(&world), world }
    }

    pub fn world(&self) -> &Arc<World> {
        &self.world
    }

    /// How many of a save's ids this world lacks.
    pub(crate) fn unknown_ids(&self, progress: &Progress) -> usize {
        let World { places, quests, items, .. } = &*self.world;
        let visited = progress.visited.iter().chain([&progress.location]);
        visited.filter(|id| places.find(id).is_none()).count()
            + progress.quests.keys().filter(|id| quests.find(id).is_none()).count()
            + progress.items.keys().filter(|id| items.find(id).is_none()).count()
    }
}

/// What the title screen shows of a world.
#[derive(Debug, Clone, Deserialize)]
pub struct Cover {
    pub(crate) title: String,
    pub(crate) blurb: Option<String>,
    pub(crate) scene: Option<String>,
    /// The id that picks a scene to stand in.
    pub(crate) start: String,
    #[serde(skip)]
    pub(crate) gallery: Gallery,
    /// The game's gilt name is also the built-in world's title, and no other's.
    #[serde(skip)]
    pub(crate) has_logo: bool,
}

impl Cover {
    /// Reads one small file, so that the title need not wait for the whole world.
    pub fn built_in() -> Self {
        let cover = serde_json::from_str(vindication_content::CAMPAIGN_COVER);
        Self { has_logo: true, ..cover.expect("the tests have read the built-in world") }
    }

    /// A world that names no picture for its title shows the place where it starts.
    pub fn of(loaded: &LoadedWorld) -> Self {
        let (world, start) = (&loaded.world, loaded.world.start().to_owned());
        Self {
            title: world.title.clone(),
            blurb: world.blurb.clone(),
            scene: world.scene.clone().or_else(|| world.places.find(&start)?.scene.clone()),
            start,
            gallery: loaded.gallery.clone(),
            has_logo: false,
        }
    }

    /// Fills `area`, leaving the game's name out if `card` would cut it.
    pub(crate) fn draw(&self, painter: &mut Painter, area: Rect, card: Rect) {
        match self.has_logo {
            true => self.gallery.title(painter, area, self.scene.as_deref(), card),
            false => self.gallery.scene(painter, area, self.scene.as_deref(), &self.start),
        }
    }
}
