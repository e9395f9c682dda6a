use std::io::{Error, ErrorKind, Result};
use std::path::Path;

use super::{File, Source};

/// Writes a small, sound world and its JSON Schemas into a folder that is new or empty.
pub fn write_starter(folder: &Path) -> Result<()> {
    if folder.read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
        return Err(Error::new(ErrorKind::AlreadyExists, "the folder is not empty"));
    }
    let schemas = folder.join("schemas");
    std::fs::create_dir_all(&schemas)?;
    let starter = Source::embedded(vindication_content::starter_file);
    for file in File::ALL {
        let schema = serde_json::to_string_pretty(&file.schema())? + "\n";
        std::fs::write(schemas.join(file.name().replace(".json", ".schema.json")), schema)?;
        if let Some(text) = starter.text_of(file) {
            std::fs::write(folder.join(file.name()), text)?;
        }
    }
    Ok(())
}
