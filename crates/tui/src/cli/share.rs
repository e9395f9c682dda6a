//! `vindication pack` and `vindication install`. Each returns whether the world was sound.

use std::path::Path;

use vindication_core::check::Report;
use vindication_core::save::Home;

use super::check::{print_report, report_on};
use super::output::print_text;
use crate::error::Error;

/// Prints the report, unless it has nothing to say.
fn checked(path: &Path) -> Result<Option<Report>, Error> {
    let source = vindication_files::read(path);
    let report = report_on(&source);
    if !report.problems.is_empty() {
        print_report(&report, &source)?;
    }
    Ok(Some(report).filter(|report| report.ok))
}

pub fn pack(folder: &Path, file: &Path) -> Result<bool, Error> {
    let Some(report) = checked(folder)? else { return Ok(false) };
    let failed = |source| Error::Pack { file: file.to_owned(), source };
    let files = vindication_files::pack(&report, file).map_err(failed)?;
    print_text(&format!(
        "The world is sound. Wrote {}, with {files} files.\n  Install it: vindication install {file:?}",
        file.display()
    ))?;
    Ok(true)
}

pub fn install(file: &Path, home: &Home) -> Result<bool, Error> {
    let Some(report) = checked(file)? else { return Ok(false) };
    let path = vindication_files::install(&report, home).map_err(Error::Install)?;
    if let Some(world) = report.world() {
        print_text(&format!(
            "Installed {:?} as {}. It is under New game.",
            world.title,
            path.display()
        ))?;
        world.way_to_add_on().map_or(Ok(()), |way| print_text(&way))?;
        if world.add_on_id().is_some() {
            print_text("A saved player takes it up under Load, with O.")?;
        }
    }
    Ok(true)
}
