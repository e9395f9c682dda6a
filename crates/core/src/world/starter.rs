//! What `vindication new` writes.

use std::io::{Error, ErrorKind, Result};
use std::path::Path;

use super::{File, Source, schema_of};

/// What a new folder begins as.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub enum Template<'a> {
    /// A small, sound world.
    Starter,
    /// A copy of the built-in world.
    Campaign,
    /// An add-on that adds nothing yet.
    AddOn { id: &'a str, title: &'a str, extends: &'a str },
}

/// Writes a small, sound world and its JSON Schemas into a folder that is new or empty.
pub fn write_starter(folder: &Path) -> Result<()> {
    write_template(folder, Template::Starter)
}

/// Writes a world and its JSON Schemas into a folder that is new or empty.
pub fn write_template(folder: &Path, template: Template) -> Result<()> {
    if folder.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(Error::new(ErrorKind::AlreadyExists, "the folder is not empty"));
    }
    let source = match template {
        Template::Starter => Source::embedded(vindication_content::starter_file),
        Template::Campaign => Source::built_in(),
        Template::AddOn { id, title, extends } => empty_add_on([id, title, extends]),
    };
    std::fs::create_dir_all(folder.join("schemas"))?;
    for name in Source::file_names() {
        let path = format!("schemas/{}", name.replace(".json", ".schema.json"));
        let schema = schema_of(&name, matches!(template, Template::AddOn { .. }));
        std::fs::write(folder.join(&path), serde_json::to_string_pretty(&schema)? + "\n")?;
        if let Some(text) = source.text(&name) {
            let linked = text.replacen('{', &format!("{{\n  \"$schema\": {path:?},"), 1);
            std::fs::write(
                folder.join(&name),
                if text.contains("$schema") { text } else { &linked },
            )?;
        }
    }
    Ok(())
}

fn empty_add_on(names: [&str; 3]) -> Source {
    let [id, title, extends] = names.map(serde_json::Value::from);
    Source::from_texts(|name| {
        let lists: &[_] = match File::named(name)? {
            File::World => {
                return Some(format!(
                    "{{\n  \"format\": 1,\n  \"id\": {id},\n  \"title\": {title},\n  \"extends\": {extends}\n}}\n"
                ));
            }
            File::Navigations => &["places", "paths"],
            File::Characters => &["characters"],
            File::Quests => &["quests"],
            File::Dialogues => &["dialogues"],
            File::Items => &["items"],
            File::Casebook => &["words", "puzzles"],
            _ => return None,
        };
        let lists: Vec<_> = lists.iter().map(|list| format!("  \"{list}\": []")).collect();
        Some(format!("{{\n{}\n}}\n", lists.join(",\n")))
    })
}
