//! `vindication new`: a folder to start from.

use std::path::PathBuf;

use vindication_core::world::{Source, Template, write_template};

use super::output::print_text;
use crate::error::Error;

#[derive(clap::Args)]
pub struct Options {
    /// A folder that is new or empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Start an add-on to the built-in world
    #[arg(long, conflicts_with = "export")]
    add_on: bool,
    /// Start an add-on to the installed world with this id
    #[arg(long, value_name = "ID", conflicts_with = "export")]
    extends: Option<String>,
    /// Write a copy of the built-in world
    #[arg(long)]
    export: bool,
}

pub fn run(Options { folder, add_on, extends, export }: &Options) -> Result<(), Error> {
    let failed = |source| Error::NewWorld { folder: folder.clone(), source };
    let whole = std::path::absolute(folder).map_err(failed)?;
    let name = whole.file_name().unwrap_or_default().to_string_lossy();
    let (what, id, title);
    let template = match extends.as_deref().or(add_on.then_some(Source::BUILT_IN_ID)) {
        Some(extends) => {
            let named =
                Some(vindication_app::id_from(&name)).filter(|id| !id.is_empty() && id != extends);
            (what, id) = ("an empty add-on", named.unwrap_or("my-add-on".into()));
            title = vindication_app::sentence(&id);
            Template::AddOn { id: &id, title: &title, extends }
        }
        None if *export => {
            what = "a copy of the built-in world";
            Template::Campaign
        }
        None => {
            what = "a small world";
            Template::Starter
        }
    };
    write_template(folder, template).map_err(failed)?;
    print_text(&format!(
        "Wrote {what} in {}.\n  Edit it:  vindication edit {folder:?}\n  \
         Play it:  vindication --world {folder:?}\n  Check it: vindication check {folder:?}",
        folder.display()
    ))
}
