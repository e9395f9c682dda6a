use serde_json::{Value, json};
use vindication_core::check::{check, stages};
use vindication_core::world::{Source, World};

use super::*;
use crate::ui::scatter;

fn ferry_with(change: impl Fn(&str, String) -> String) -> Draft {
    Draft::new(Source::from_texts(|name| {
        Some(change(name, vindication_content::starter_file(name)?.into()))
    }))
}

fn text_of(draft: &Draft, name: &str) -> String {
    draft.source().text(name).unwrap_or_default().to_owned()
}

/// Every row of every form, by way of the entries that open them.
fn all_rows(draft: &Draft, site: &Site) -> Vec<FormRow> {
    let rows = rows_of(draft, site);
    let inner = rows
        .iter()
        .filter(|row| row.role == Role::Entry)
        .flat_map(|row| all_rows(draft, &row.site));
    inner.collect::<Vec<_>>().into_iter().chain(rows).collect()
}

#[test]
fn an_edit_changes_only_its_own_bytes_and_follows_the_files_layout() {
    let written = "{\r\n\t\"items\" : [\r\n\t\t{\"name\":\"K\\u00e9y\",   \"id\":\"key\",\r\n\t\t \"description\": \"Old.\"}\r\n\t]\r\n}";
    let mut draft =
        ferry_with(|name, text| if name == "items.json" { written.into() } else { text });
    let key = draft.site("items.json", "/items/0");
    draft.put(&key.child("description"), json!("\"New\"."));
    draft.put(&key.child("buffs").child("luck"), json!(1));
    draft.put(
        &draft.site("items.json", "/items/1"),
        json!({"description": "", "name": "B", "id": "b"}),
    );
    let expected = written.replace(
        "\"Old.\"}",
        "\"\\\"New\\\".\",\r\n\t\t \"buffs\": { \"luck\": 1 }},\r\n\t\t{\r\n\t\t\t\"id\": \"b\",\r\n\t\t\t\"name\": \"B\",\r\n\t\t\t\"description\": \"\"\r\n\t\t}",
    );
    assert_eq!(text_of(&draft, "items.json"), expected);
    assert_eq!(draft.unsaved().len(), 1);

    draft.remove(&draft.site("items.json", "/items/1"));
    draft.remove(&key.child("buffs").child("luck"));
    draft.put(&key.child("description"), json!("Old."));
    assert_eq!(text_of(&draft, "items.json"), written);
}

#[test]
fn any_edits_keep_text_and_values_alike_and_undo_to_the_same_bytes() {
    for seed in 0..12 {
        let minified = |text: String| serde_json::from_str::<Value>(&text).unwrap().to_string();
        let mut draft = ferry_with(|_, text| if seed % 2 == 0 { text } else { minified(text) });
        let texts =
            |draft: &Draft| Vec::from_iter(Source::file_names().map(|name| text_of(draft, &name)));
        let first = texts(&draft);
        for step in 0..40 {
            let roll =
                |nth: u32, limit: usize| scatter(seed * 1000 + step * 10 + nth) as usize % limit;
            let rows =
                all_rows(&draft, &draft.roots().nth(roll(0, draft.roots().count())).unwrap());
            let row = &rows[roll(1, rows.len())];
            match roll(2, 5) {
                0 => draft.remove(&row.whole),
                1 => draft.swap_with_next(&row.whole),
                _ => {
                    draft.put(&row.site, draft.shapes.blank(row.shape));
                    assert_eq!(*draft.value(&row.site), draft.shapes.blank(row.shape), "{row:?}");
                }
            }
            draft.commit(&row.site);
            let root = row.site.lineage().last().unwrap();
            let text = text_of(&draft, draft.file_name(&root));
            assert_eq!(
                serde_json::from_str::<Value>(&text).unwrap_or_default(),
                *draft.value(&root),
                "{text}"
            );
        }
        let last = texts(&draft);
        assert_ne!(first, last);
        while draft.undo().is_some() {}
        assert_eq!(texts(&draft), first);
        while draft.redo().is_some() {}
        assert_eq!(texts(&draft), last);
    }
}

#[test]
fn every_value_in_the_campaign_has_a_row_that_can_edit_it() {
    fn leaves(value: &Value, site: Site, found: &mut Vec<Site>) {
        match value {
            Value::Array(all) => {
                all.iter().enumerate().for_each(|(nth, it)| leaves(it, site.child(nth), found))
            }
            Value::Object(all) => {
                all.iter().for_each(|(name, it)| leaves(it, site.child(name), found))
            }
            _ => found.push(site),
        }
    }
    let draft = Draft::new(Source::built_in());
    for root in draft.roots() {
        let (rows, mut found) = (all_rows(&draft, &root), Vec::new());
        leaves(draft.value(&root), root, &mut found);
        let uneditable = rows.iter().find(|row| matches!(draft.shapes[row.shape], Shape::Other));
        assert!(uneditable.is_none(), "{uneditable:?}");
        let is_whole = |row: &&FormRow| !matches!(draft.shapes[row.shape], Shape::Record(_));
        let sites: std::collections::BTreeSet<_> =
            rows.iter().filter(is_whole).map(|row| &row.site).collect();
        for leaf in found.iter().filter(|leaf| leaf.pointer != "/format") {
            assert!(leaf.lineage().take(2).any(|site| sites.contains(&site)), "{leaf:?}");
        }
    }
}

#[test]
fn a_field_that_a_schema_gains_is_in_its_shape() {
    let mut schema = vindication_core::world::schema_of("items.json", false).unwrap();
    schema["$defs"]["Item"]["properties"]["maker"] =
        json!({"type": ["string", "null"], "x-names": "character"});
    let mut shapes = shape::Shapes::default();
    let file = shapes.add(&schema);
    let maker = ["items", "0", "maker"]
        .iter()
        .try_fold(file, |it, key| shapes.child(it, &Value::Null, key));
    assert!(matches!(&shapes[maker.unwrap()], Shape::Name(kind) if kind == "character"));
}

#[test]
fn the_campaign_still_loads_when_an_id_of_any_kind_is_renamed() {
    let mut draft = Draft::new(Source::built_in());
    let renames = [
        ("character", "lindner"),
        ("place", "cell"),
        ("quest", "the-crossing"),
        ("dialogue", "the-note"),
        ("item", "plea"),
        ("testimony", "ferrante-search"),
        ("puzzle", "the-slip"),
        ("word", "a thief"),
    ];
    for (kind, old) in renames {
        let record = draft.own_definitions(kind).into_iter().find(|it| it.id == old).unwrap().site;
        let new = format!("new-{old}");
        draft.put(&record.child(if kind == "word" { "text" } else { "id" }), json!(new));
        assert!(draft.follow_rename(kind, old, &new) > 0, "{old}");
    }
    assert_eq!(World::load(&draft.source()).err(), None);
}

#[test]
fn a_file_that_is_no_json_is_never_changed() {
    let mut draft =
        ferry_with(|name, text| if name == "items.json" { text.replace("]", ",]") } else { text });
    draft.put(&draft.site("items.json", "/items/0"), json!({"id": "a"}));
    assert!(draft.is_saved() && draft.is_broken(&draft.site("items.json", "")));
}

#[test]
fn the_graph_puts_each_stage_below_the_nearest_that_it_needs() {
    let report = check(&ferry_with(|_, text| text).source(), &|_, _| Ok(()));
    let stages = stages(report.world().unwrap());
    let drawn = lay_out(&stages, |_| "o")
        .into_iter()
        .map(|row| format!("{:8}{}", row.lines, stages[row.stage].id));
    let expected = [
        "o       open-the-locker",
        "├─o     ring-the-bell",
        "o │     the-spare-coin",
        "├─┼─o   honest-crossing",
        "o─╯     paid-crossing",
        "  o     count-the-fares",
    ];
    assert_eq!(drawn.collect::<Vec<_>>(), expected);
}
