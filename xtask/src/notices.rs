//! The licence notices of the crates that are linked into the game.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, ensure};
use serde_json::Value;

use crate::program::checkout;

/// How the names of files with legal terms begin.
const LEGAL: [&str; 5] = ["LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE"];

fn cargo(arguments: &str) -> anyhow::Result<String> {
    let mut command = Command::new(env!("CARGO"));
    let output =
        command.args(arguments.split(' ')).arg("--locked").current_dir(checkout()).output()?;
    ensure!(output.status.success(), "cargo: {}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}

fn legal_texts(folder: &Path) -> anyhow::Result<BTreeSet<String>> {
    let mut texts = BTreeSet::new();
    for entry in folder.read_dir()? {
        let (path, name) = entry.map(|entry| (entry.path(), entry.file_name()))?;
        let name = name.to_string_lossy().to_uppercase();
        if path.is_file() && LEGAL.iter().any(|start| name.starts_with(start)) {
            texts.insert(String::from_utf8_lossy(&std::fs::read(path)?).trim().replace('\r', ""));
        }
    }
    Ok(texts)
}

/// Each crate with its authors and where its source is, then each text once, under its crates.
pub fn text() -> anyhow::Result<String> {
    let tree = cargo(
        "tree -p vindication -p vindication-server --edges normal,no-proc-macro --prefix none --format {p}",
    )?;
    let metadata = cargo("metadata --format-version 1 --filter-platform host-tuple")?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let mut notices = "The Vindication includes these crates, unchanged.\n\n".to_owned();
    let mut holders = BTreeMap::<String, Vec<String>>::new();
    for package in metadata["packages"].as_array().context("cargo named no packages")? {
        let field = |name: &str| package[name].as_str().unwrap_or_default();
        let (name, version, licence) = (field("name"), field("version"), field("license"));
        let is_linked =
            tree.lines().any(|line| line.split(' ').take(2).eq([name, &format!("v{version}")]));
        if !is_linked || package["source"].is_null() {
            continue;
        }
        let texts = legal_texts(Path::new(field("manifest_path")).parent().context("no folder")?)?;
        let authors = package["authors"].as_array().into_iter().flatten().filter_map(Value::as_str);
        writeln!(notices, "{name} {version}: {licence}")?;
        authors.into_iter().try_for_each(|author| writeln!(notices, "    By {author}"))?;
        writeln!(notices, "    Source: https://crates.io/crates/{name}/{version}")?;
        if texts.is_empty() {
            ensure!(!licence.is_empty(), "{name} has no licence");
            writeln!(
                notices,
                "    It ships no licence file; the terms are at https://spdx.org/licenses/"
            )?;
        }
        for text in texts {
            holders.entry(text).or_default().push(format!("{name} {version}"));
        }
    }
    for (text, crates) in holders {
        writeln!(notices, "\n{}\n{}\n\n{text}", "=".repeat(80), crates.join(", "))?;
    }
    Ok(notices)
}

#[cfg(test)]
mod tests {
    #[test]
    fn what_is_linked_has_its_terms_and_nothing_else_is_listed() {
        let notices = super::text().unwrap();
        for phrase in ["symphonia-core", "Mozilla Public License Version 2.0", "WHATWG", "Source: "]
        {
            assert!(notices.contains(phrase), "{phrase}");
        }
        assert!(!notices.contains("portable-pty") && !notices.contains("vindication-core"));
    }
}
