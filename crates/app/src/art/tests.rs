use crate::ui::Sheet;
use vindication_assets::art_names;
use vindication_core::check::Media;
use vindication_core::games::GameKind;

use super::bitmap::Bitmap;
use super::render::render;
use super::script::{FORMS, Script};
use super::view::View;
use super::{ArtError, Gallery, built_in, check_picture as check, paint, stand_in};
use crate::settings::Settings;
use crate::ui::{Depth, Look, Painter, Pictures, Rect, Rgb, Theme};

const COLOUR: Look = Look { theme: Theme::Dark, depth: Depth::True, ascii: false, motion: true };

fn shown(size: (u16, u16), draw: impl Fn(&mut Painter, Rect)) -> Sheet {
    let (area, settings) = (Rect::new(0, 0, size.0, size.1), Settings::default());
    let mut buffer = Sheet::new(area);
    Pictures::default().drawing(|pictures| {
        let mut painter = Painter::new(&mut buffer, COLOUR, &settings, 0);
        painter.pictures = pictures;
        draw(&mut painter, area);
        painter.finish()
    });
    buffer
}

fn scene(gallery: &Gallery, name: Option<&str>, id: &str) -> Sheet {
    shown((48, 10), |painter, area| gallery.scene(painter, area, name, id))
}

fn rendered(script: &Script, height: i32) -> Result<Vec<Rgb>, ArtError> {
    let mut bitmap = Bitmap::new(2 * height, height);
    let view = View::of_scene(script, &bitmap);
    render(script, &mut bitmap, view)?;
    Ok((0..2 * height * height).map(|nth| bitmap.at(nth / height, nth % height)).collect())
}

fn assert_distinct<T: PartialEq>(pictures: &[(&str, T)]) {
    for (nth, (name, picture)) in pictures.iter().enumerate() {
        let twin = pictures[..nth].iter().find(|other| other.1 == *picture);
        assert_eq!(twin.map(|twin| twin.0), None, "{name} is a copy");
    }
}

#[test]
fn every_built_in_picture_draws_and_is_unlike_the_others() {
    for folder in ["scenes", "portraits"] {
        let draw = |name| {
            let script = built_in::script(folder, name).unwrap().unwrap();
            rendered(script, 60).unwrap_or_else(|error| panic!("{name}: {error}"));
            (name, rendered(script, 20).unwrap())
        };
        let pictures: Vec<_> = art_names(folder).map(draw).collect();
        assert!(pictures.len() >= 24);
        assert_distinct(&pictures);
    }
}

#[test]
fn the_campaign_the_arcade_and_the_stand_ins_have_their_art() {
    let world = vindication_core::world::World::built_in();
    let places = world.places.iter().map(|place| place.scene.clone());
    let endings = world.endings.iter().map(|ending| ending.scene.clone());
    let games = GameKind::ALL.iter().map(|game| Some(format!("game-{game}")));
    let named: Vec<_> = places.chain(endings).chain(games).map(Option::unwrap).collect();
    assert_distinct(&named.iter().map(|name| (name.as_str(), name)).collect::<Vec<_>>());
    for name in named.iter().map(String::as_str).chain(stand_in::SCENES.iter().map(|it| it.0)) {
        assert_eq!(check(Media::Scene, name, None), Ok(()));
    }
    for one in world.characters.iter() {
        assert_eq!(check(Media::Portrait, one.portrait.as_ref().unwrap(), None), Ok(()));
    }
}

#[test]
fn the_manual_names_every_picture_part_command_and_colour() {
    let manual = include_str!("../../../../docs/art.md");
    let kits = art_names("parts").map(|kit| built_in::script("parts", kit).unwrap().unwrap());
    let parts: Vec<_> = kits.flat_map(|kit| kit.parts.keys().map(String::as_str)).collect();
    assert_distinct(&parts.iter().map(|&name| (name, name)).collect::<Vec<_>>());
    for name in &parts {
        assert_eq!(rendered(&Script::parse(&format!("put {name}")).unwrap(), 40).err(), None);
    }
    let pictures = art_names("scenes").chain(art_names("portraits"));
    for name in pictures.chain(parts).chain(paint::PALETTE.iter().map(|entry| entry.0)) {
        assert!(manual.contains(&format!("`{name}`")), "{name}");
    }
    for (word, .., usage) in FORMS {
        assert!(manual.contains(&format!("`{word} {usage}`")), "{word}");
    }
    for example in manual.split("```text").skip(1).filter_map(|rest| rest.split("```").next()) {
        assert_eq!(rendered(&Script::parse(example).unwrap(), 20).err(), None);
    }
}

#[test]
fn every_size_is_filled() {
    let gallery = Gallery::default();
    for size in [0, 1, 2, 7, 48, 161].into_iter().flat_map(|w| [0, 1, 4, 9, 47].map(|h| (w, h))) {
        let title = shown(size, |painter, area| {
            gallery.title(painter, area, Some("title"), Rect::new(0, 40, 1, 1))
        });
        let talk = shown(size, |painter, area| {
            gallery.portrait(painter, area, (Some("preserve"), ""), (Some("kepler"), ""));
        });
        let mut cells = title.cells.iter().chain(&talk.cells);
        assert!(cells.all(|cell| *cell != crate::ui::Cell::blank(Rgb::BLACK)), "{size:?}");
    }
}

#[test]
fn a_portrait_leaves_the_rest_of_its_scene_alone() {
    let gallery = Gallery::default();
    let empty = scene(&gallery, Some("mint"), "");
    let talk = |id| {
        shown((48, 10), |painter, area| {
            gallery.portrait(painter, area, (Some("mint"), ""), (None, id))
        })
    };
    let faces = ["marta", "ondrej", "pip"].map(|id| (id, talk(id)));
    assert_distinct(&faces);
    assert_eq!(faces[2].1[(5, 5)], empty[(5, 5)]);
    assert_ne!(faces[2].1[(37, 5)], empty[(37, 5)]);
}

#[test]
fn stand_ins_fit_their_ids() {
    let scenes = ["inn", "old-Boathouse", "cell", "wine-cellar"].map(stand_in::scene);
    assert_eq!(scenes, ["blue-pike", "kampa", "cell", "tower-cellars"]);
    for id in (0..40).map(|nth| format!("ž{nth}")) {
        assert_eq!(check(Media::Scene, stand_in::scene(&id), None), Ok(()));
        let faces = [true, false].map(|is_abroad| stand_in::face(&id, is_abroad));
        for script in faces.into_iter().chain([stand_in::anywhere(&id)]) {
            assert_eq!(rendered(&script.unwrap(), 20).err(), None);
        }
    }
}

#[test]
fn a_world_brings_its_own_art() {
    let red = b"band 0 20 ff0000";
    assert_eq!(check(Media::Scene, "red.txt", Some(red)), Ok(()));
    let gallery = Gallery::new(["red.txt"].into_iter(), |_| Some(red.into()));
    let picture = scene(&gallery, Some("red.txt"), "inn");
    assert_eq!(picture[(9, 9)].ground, Rgb(255, 0, 0));
}

#[test]
fn bad_art_is_refused_with_a_reason_and_skipped_in_play() {
    let refused = |name: &str, file: Option<&[u8]>, reason: &str| {
        let error = check(Media::Scene, name, file).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
        let gallery = Gallery::new([name].into_iter(), |_| file.map(Into::into));
        assert_eq!(scene(&gallery, Some(name), "inn"), scene(&gallery, None, "inn"));
    };
    refused("castel", None, "did you mean \"castle\"?");
    refused("spaceport", None, "docs/art.md");
    refused("absent.txt", None, "cannot be read");
    let files: [(&[u8], &str); 16] = [
        (b"", "draws nothing"),
        (b"\x89PNG\xff", "damaged PNG"),
        (b"\xff\xd8\xff\xe0", "a JPEG file; save it as a PNG"),
        (b"\xfe\x00", "neither a PNG nor text"),
        (&png(4097, 1, png::ColorType::Grayscale, &[0; 4097]), "4097 by 1 pixels"),
        (&[b' '; 70_000], "larger than 64 KiB"),
        (b"\nbox 1 2 3 red", "line 2: expected `box LEFT"),
        (b"blob 1", "not a command"),
        (b"band 0 1 puce", "not a colour"),
        (b"band 0 1 red@7", "opacity"),
        (b"oval 0 0 NaN red", "not a number"),
        (b"sprite 12 0 0 red", "sprite's rows"),
        (b"put unicorn", "no part"),
        (b"put a\npart a\nput a", "includes itself"),
        (b"repeat 999 0 0 repeat 999 0 0 repeat 999 0 0 put dusk", "too much"),
        (b"mirror mirror mirror mirror mirror mirror mirror put dusk", "too many"),
    ];
    for (bytes, reason) in files {
        refused("bad.txt", Some(bytes), reason);
    }
}

#[test]
fn extreme_numbers_are_drawn_or_refused() {
    let extremes = ["0", "-1000", "1000", "0.00001"];
    for &(word, _, (_, most), ..) in FORMS.iter().filter(|form| form.0 != "put") {
        for (scale, turn) in extremes.iter().flat_map(|scale| (0..8).map(move |it| (scale, it))) {
            let count = if word == "line" { 7 } else { most.min(6) };
            let numbers: Vec<_> =
                (0..count).map(|nth| extremes[(turn + nth * (turn / 4)) % 4]).collect();
            let rows = if word == "sprite" { "1.1/11" } else { "" };
            let paints = if word == "sky" { "red blue" } else { "red>blue stone" };
            let text = format!(
                "height 0; put a 0 0 {scale}\npart a\nput b 1000 -1000 {scale}; put b\n\
                 part b\n{word} {rows} {} {paints}",
                numbers.join(" ")
            );
            let error = rendered(&Script::parse(&text).unwrap(), 12).err();
            assert!(error.is_none_or(|error| error == ArtError::TooMuch), "{text}");
        }
    }
}

fn png(width: u32, height: u32, colours: png::ColorType, samples: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(colours);
    encoder.write_header().unwrap().write_image_data(samples).unwrap();
    bytes
}

fn gallery_of(file: Vec<u8>) -> Gallery {
    Gallery::new(["own.png"].into_iter(), |_| Some(file.clone()))
}

#[test]
fn a_png_of_any_size_is_shown_whole_and_its_units_fall_on_it() {
    for side in [2, 1000] {
        // Red on the left, and blue on the right.
        let row = [[255, 0, 0].repeat(side / 2), [0, 0, 255].repeat(side / 2)].concat();
        let gallery =
            gallery_of(png(side as u32, side as u32, png::ColorType::Rgb, &row.repeat(side)));
        let picture = scene(&gallery, Some("own.png"), "");
        let colours = [13, 14, 23, 24, 33, 34].map(|x| picture[(x, 0)].ground);
        let (red, blue, wash) = (Rgb(255, 0, 0), Rgb(0, 0, 255), colours[0]);
        assert_eq!(colours, [wash, red, red, blue, blue, wash], "{side}");
        assert!(wash.0 < 64 && wash.2 < 64);
        let frame = gallery.frame((Some("own.png"), ""), (48, 10));
        assert_eq!(
            [frame.point(-50.0, 0.0), frame.point(50.0, 100.0)],
            [(14.0, 0.0), (34.0, 20.0)]
        );
        for size in [(0, 0), (1, 1), (200, 1), (1, 60)] {
            let own = (Some("own.png"), "");
            shown(size, |painter, area| gallery.portrait(painter, area, own, own));
        }
    }
}

#[test]
fn the_scene_shows_through_what_is_clear_in_a_png_portrait() {
    let talk = |opacity| {
        let gallery = gallery_of(png(1, 1, png::ColorType::Rgba, &[0, 255, 0, opacity]));
        let picture = shown((48, 10), |painter, area| {
            gallery.portrait(painter, area, (Some("mint"), ""), (Some("own.png"), ""));
        });
        picture[(37, 5)].ground
    };
    assert_eq!(talk(255), Rgb(0, 255, 0));
    assert!(talk(0).1 < 200 && talk(0).2 > 0);
}

#[test]
fn no_stand_in_of_prague_is_shown_in_another_world() {
    let (prague, abroad) =
        (Gallery::default().within("vindication"), Gallery::default().within("mars"));
    let of_prague: Vec<_> =
        stand_in::SCENES.iter().map(|it| scene(&prague, Some(it.0), "")).collect();
    let keys = stand_in::SCENES.iter().chain(stand_in::ANYWHERE).flat_map(|it| it.1.split(' '));
    for id in keys.chain(["airlock", ""]) {
        assert!(of_prague.contains(&scene(&prague, None, id)), "{id}");
        assert!(!of_prague.contains(&scene(&abroad, None, id)), "{id}");
        assert_eq!(rendered(&stand_in::anywhere(id).unwrap(), 20).err(), None);
    }
}

#[test]
fn every_built_in_picture_has_a_sentence() {
    for kind in [Media::Scene, Media::Portrait] {
        for name in vindication_assets::art_names(super::built_in::folder_of(kind)) {
            assert!(
                super::built_in::description(kind, name).is_some_and(|it| it.ends_with('.')),
                "{name}"
            );
        }
    }
}
