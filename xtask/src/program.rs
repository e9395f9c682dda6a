//! Finds the game's binary for the tasks that run or ship it.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, ensure};
use clap::Args;
use serde_json::Value;

#[derive(Args)]
pub struct Program {
    /// Use this binary, instead of building one
    #[arg(long, value_name = "PATH")]
    binary: Option<PathBuf>,
}

impl Program {
    pub fn is_given(&self) -> bool {
        self.binary.is_some()
    }

    pub fn find_or_build(&self) -> anyhow::Result<PathBuf> {
        let Some(binary) = &self.binary else { return build("vindication", "release") };
        ensure!(binary.is_file(), "there is no binary at {}", binary.display());
        Ok(std::path::absolute(binary)?)
    }
}

/// The top folder of the source.
pub fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is inside the checkout")
}

pub fn build(package: &str, profile: &str) -> anyhow::Result<PathBuf> {
    build_with("build", &["--profile", profile, "--package", package])
}

/// The game as `cargo build --release` makes it, but with the names of its functions.
pub fn build_with_names() -> anyhow::Result<PathBuf> {
    let target = ["--release", "--package", "vindication", "--bin", "vindication"];
    build_with("rustc", &[&target[..], &["--", "-Cstrip=none"]].concat())
}

fn build_with(command: &str, arguments: &[&str]) -> anyhow::Result<PathBuf> {
    let build = Command::new(env!("CARGO"))
        .args([command, "--locked", "--message-format=json-render-diagnostics"])
        .args(arguments)
        .current_dir(checkout())
        .stderr(Stdio::inherit())
        .output()
        .context("could not run cargo")?;
    ensure!(build.status.success(), "the build failed");
    // Cargo is asked where the binary is, since settings can move the target folder.
    executable_in(&String::from_utf8_lossy(&build.stdout)).context("cargo built no binary")
}

fn executable_in(messages: &str) -> Option<PathBuf> {
    let mut messages = messages.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok());
    messages.find_map(|message| message["executable"].as_str().map(PathBuf::from))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_binary_is_found_among_cargos_messages() {
        let messages = r#"{"reason":"compiler-artifact","executable":null}
            {"reason":"compiler-artifact","executable":"/elsewhere/release/vindication"}
            {"reason":"build-finished","success":true}"#;
        assert_eq!(executable_in(messages), Some("/elsewhere/release/vindication".into()));
    }
}
