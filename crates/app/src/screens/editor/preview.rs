//! The picture and the words beside a page or a chooser.

use serde_json::Value;
use vindication_core::games::GameKind;

use super::Editor;
use super::pages::Page;
use crate::art::Gallery;
use crate::editing::{Definition, Draft, Shape, Site};
use crate::ui::{Cut, Ink, Painter, Rect};

/// The art that is named, if any, and the id that picks a stand-in.
#[derive(Debug, Clone)]
pub enum Picture {
    Scene(Option<String>, String),
    Face(Option<String>, String),
}

#[derive(Debug, Clone, Default)]
pub struct Preview {
    pub picture: Option<Picture>,
    /// A point on the picture, in its units.
    pub spot: Option<(f32, f32)>,
    pub words: String,
}

fn text_of(value: &Value) -> Option<String> {
    value.as_str().filter(|text| !text.is_empty()).map(str::to_owned)
}

impl Picture {
    pub fn named(kind: &str, name: &str) -> Option<Self> {
        match kind {
            "scene" => Some(Self::Scene(Some(name.into()), String::new())),
            "portrait" => Some(Self::Face(Some(name.into()), String::new())),
            _ => None,
        }
    }

    fn of(kind: &str, record: &Value, draft: &Draft) -> Option<Self> {
        let id = text_of(&record["id"]).unwrap_or_default();
        match kind {
            "place" | "ending" => Some(Self::Scene(text_of(&record["scene"]), id)),
            "character" => Some(Self::Face(text_of(&record["portrait"]), id)),
            "item" => {
                let pictures =
                    draft.get_or_inherited(&draft.site("items.json", "/pictures"))?.as_array()?;
                Self::named(
                    "scene",
                    pictures.iter().find(|it| it["item"] == id)?["scene"].as_str()?,
                )
            }
            _ => Self::named("scene", record["scene"].as_str()?),
        }
    }
}

impl Preview {
    pub fn of(Definition { kind, record, .. }: &Definition, draft: &Draft) -> Self {
        let words = ["description", "summary", "deduce", "blurb"]
            .iter()
            .find_map(|it| text_of(&record[it]));
        Self {
            picture: Picture::of(kind, record, draft),
            spot: None,
            words: words.unwrap_or_default(),
        }
    }

    pub fn of_game(game: GameKind) -> Self {
        Self {
            picture: Picture::named("scene", &format!("game-{game}")),
            spot: None,
            words: game.entry().blurb.clone(),
        }
    }

    /// Returns the room that is left below the picture.
    pub fn draw_picture(&self, gallery: &Gallery, painter: &mut Painter, area: Rect) -> Rect {
        let Some(picture) = &self.picture else { return area };
        let (frame, rest) = area.cut_top((area.width / 4).min(area.height / 2));
        match picture {
            Picture::Face(name, id) => gallery.face(painter, frame, (name.as_deref(), id)),
            Picture::Scene(name, id) => {
                gallery.scene(painter, frame, name.as_deref(), id);
                let view = gallery.frame((name.as_deref(), id), (frame.width, frame.height));
                if let Some((x, y)) =
                    self.spot.map(|(x, y)| view.point(x, y)).filter(|it| it.0.min(it.1) >= 0.0)
                {
                    painter.text(
                        frame.part(x as u16, y as u16 / 2, 1, 1),
                        "+",
                        Ink::Back.on(Ink::Accent).bold(),
                    );
                }
            }
        }
        rest.cut_top(1).1
    }
}

impl Editor {
    /// For the line at the cursor: what it names, or else the thing that it is a part of.
    pub(super) fn preview(&self) -> Preview {
        let Some(site) = self.line().and_then(|line| line.site.as_ref()) else {
            return Preview::default();
        };
        let is_in_form = matches!(self.page(), Page::Form(_));
        let whole = || {
            let preview =
                site.lineage().find_map(|it| self.preview_of_record(&it)).unwrap_or_default();
            Preview { words: if is_in_form { String::new() } else { preview.words }, ..preview }
        };
        self.preview_of_spot(site)
            .or_else(|| site.lineage().find_map(|it| self.preview_of_value(&it)))
            .unwrap_or_else(whole)
    }

    fn preview_of_id(&self, kind: &str, id: &Value) -> Option<Preview> {
        let found = self.draft.definitions(kind).into_iter().find(|it| *id == it.id)?;
        Some(Preview::of(&found, &self.draft))
    }

    fn preview_of_value(&self, site: &Site) -> Option<Preview> {
        let value = self.draft.get(site)?;
        match &self.draft.shapes[self.draft.shape_at(site)?] {
            Shape::Name(kind) => self.preview_of_id(kind, value),
            Shape::Media(kind) => Some(Preview {
                picture: Picture::named(kind, value.as_str()?),
                ..Preview::default()
            }),
            Shape::Tagged { tag, .. } => Some(Preview::of_game(value[tag].as_str()?.parse().ok()?)),
            _ => None,
        }
    }

    /// A record without a picture of its own shows whoever gives it or says it.
    fn preview_of_record(&self, site: &Site) -> Option<Preview> {
        let (record, (kind, _)) =
            (self.draft.get(site)?, self.draft.identity(self.draft.shape_at(site)?)?);
        let own = Preview::of(
            &Definition {
                kind,
                id: String::new(),
                record,
                site: site.clone(),
                is_inherited: false,
            },
            &self.draft,
        );
        let voice = || {
            self.preview_of_id("character", record.get("giver").or(record.get("character"))?)?
                .picture
        };
        let preview = Preview { picture: own.picture.or_else(voice), ..own };
        Some(preview).filter(|it| it.picture.is_some() || !it.words.is_empty())
    }

    /// A place's spot is shown on the map, and a detail's on the picture that is examined.
    fn preview_of_spot(&self, site: &Site) -> Option<Preview> {
        let at = site.lineage().take(2).find(|it| it.pointer.ends_with("/at"))?;
        let (spot, examination) =
            (self.draft.value(&at), at.lineage().find(|it| it.pointer.ends_with("/examine")));
        let picture = match examination.map(|it| self.draft.value(&it)) {
            Some(it) if it["scene"].is_string() => Picture::named("scene", it["scene"].as_str()?),
            Some(it) => {
                self.preview_of_id("place", &it["place"])
                    .or(self.preview_of_id("item", &it["item"]))?
                    .picture
            }
            None => Picture::named(
                "scene",
                self.draft
                    .get_or_inherited(&self.draft.site("navigations.json", "/map"))?
                    .as_str()?,
            ),
        };
        let spot = spot["x"].as_f64().zip(spot["y"].as_f64()).map(|(x, y)| (x as f32, y as f32));
        Some(Preview { picture, spot, words: String::new() })
    }
}
