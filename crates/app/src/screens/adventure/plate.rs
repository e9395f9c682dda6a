//! A framed picture: of a place with whoever is met there, or of an item.

use vindication_core::adventure::{Adventure, Clue, ClueKind};
use vindication_core::check::Media;
use vindication_core::world::{Character, Form, Item, Place, Puzzle};

use crate::art::{Gallery, Subject};
use crate::ui::{Cut, Painter, Rect};

/// With fewer rows than this, a page does without its picture.
const LEAST_ROWS: u16 = 8;

#[derive(Clone, Copy)]
pub struct Plate<'a> {
    gallery: &'a Gallery,
    pub title: &'a str,
    pub scene: Subject<'a>,
    sitter: Option<&'a Character>,
}

impl<'a> Plate<'a> {
    pub fn of_place(place: &'a Place, gallery: &'a Gallery) -> Self {
        Self {
            gallery,
            title: &place.name,
            scene: (place.scene.as_deref(), &place.id),
            sitter: None,
        }
    }

    pub fn here(adventure: &'a Adventure, gallery: &'a Gallery) -> Self {
        Self::of_place(&adventure.world().places[adventure.here()], gallery)
    }

    /// Someone, where they are now.
    pub fn of_character(id: &str, adventure: &'a Adventure, gallery: &'a Gallery) -> Option<Self> {
        let (world, sitter) = (adventure.world(), adventure.world().characters.find(id)?);
        let place = world.places.find(adventure.whereabouts(sitter))?;
        Some(Self { title: &sitter.name, sitter: Some(sitter), ..Self::of_place(place, gallery) })
    }

    /// `None` if the world has no picture of it.
    pub fn of_item(item: &'a Item, adventure: &'a Adventure, gallery: &'a Gallery) -> Option<Self> {
        let scene = (Some(adventure.world().picture_of(&item.id)?), item.id.as_str());
        Some(Self { gallery, title: &item.name, scene, sitter: None })
    }

    /// The item, the speaker, or what the player was looking at.
    pub fn of_clue(clue: &Clue, adventure: &'a Adventure, gallery: &'a Gallery) -> Self {
        let world = adventure.world();
        let plate = match clue.kind {
            ClueKind::Said(speaker) => Self::of_character(speaker, adventure, gallery),
            ClueKind::Seen => {
                world.examination_of(clue.id).map(|it| Self::of_puzzle(it, adventure, gallery))
            }
            _ => world.items.find(clue.id).and_then(|item| Self::of_item(item, adventure, gallery)),
        };
        plate.unwrap_or(Self::here(adventure, gallery))
    }

    pub fn of_puzzle(puzzle: &'a Puzzle, adventure: &'a Adventure, gallery: &'a Gallery) -> Self {
        let world = adventure.world();
        let examined = if let Form::Examination(it) = puzzle.form() { Some(it) } else { None };
        let item = examined.and_then(|it| world.items.find(it.item.as_ref()?));
        let plate = (puzzle.character().and_then(|id| Self::of_character(id, adventure, gallery)))
            .or(puzzle
                .place()
                .and_then(|id| world.places.find(id))
                .map(|place| Self::of_place(place, gallery)))
            .or(item.and_then(|item| Self::of_item(item, adventure, gallery)))
            .unwrap_or(Self::here(adventure, gallery));
        let own = examined.and_then(|it| it.scene.as_deref());
        Self { scene: (own.or(plate.scene.0), plate.scene.1), ..plate }
    }

    pub fn with(self, sitter: Option<&'a Character>) -> Self {
        Self { sitter, ..self }
    }

    pub fn describe(&self, painter: &mut Painter) {
        self.gallery.describe(Media::Scene, self.scene.0, painter);
    }

    /// Returns the area of the picture itself.
    pub fn draw(&self, painter: &mut Painter, area: Rect, title: &str) -> Rect {
        painter.panel(area, title, false);
        let picture = area.inset(1, 1);
        match self.sitter.map(|sitter| (sitter.portrait.as_deref(), &*sitter.id)) {
            // A sitter stands at the right of a scene, and would fill a narrow one.
            Some(sitter) if picture.width < 2 * picture.height + 8 => {
                self.gallery.face(painter, picture, sitter)
            }
            Some(sitter) => self.gallery.portrait(painter, picture, self.scene, sitter),
            None => self.gallery.scene(painter, picture, self.scene.0, self.scene.1),
        }
        picture
    }

    /// Fills all but the last `rows` rows of `area`, and returns what it leaves.
    pub fn above(&self, painter: &mut Painter, area: Rect, rows: u16) -> Rect {
        // A taller picture would lose its sides.
        let (top, rest) =
            area.cut_top(area.height.saturating_sub(rows).min(area.width * 3 / 10 + 2));
        if top.height < LEAST_ROWS {
            return area;
        }
        self.draw(painter, top, self.title);
        rest
    }
}
