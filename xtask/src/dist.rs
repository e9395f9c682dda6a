//! The release archive: both programs with their licences, README, man pages and shell completions.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;
use clap_complete::{Generator, Shell};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::notices;
use crate::program::{Program, build, checkout};

const NAME: &str = "vindication";
const SERVER: &str = "vindication-server";
const SHELLS: [Shell; 4] = [Shell::Bash, Shell::Zsh, Shell::Fish, Shell::PowerShell];

#[derive(Args)]
pub struct Options {
    #[command(flatten)]
    program: Program,
    /// Pack this server; with --binary alone, none is packed
    #[arg(long, value_name = "PATH")]
    server_binary: Option<PathBuf>,
}

struct Member {
    path: String,
    mode: u32,
    bytes: Vec<u8>,
}

impl Member {
    fn document(path: String, bytes: Vec<u8>) -> Self {
        Self { path, mode: 0o644, bytes }
    }
}

pub fn run(options: &Options) -> anyhow::Result<()> {
    // Optimised as a whole, the game is no quicker and takes 7 MiB more: its hot code is renamed.
    let binary = options.program.find_or_build()?;
    let server = match &options.server_binary {
        None if !options.program.is_given() => Some(build(SERVER, "dist")?),
        given => given.clone(),
    };
    println!(
        "{}",
        write_archive(&binary, server.as_deref(), &checkout().join("target/dist"))?.display()
    );
    Ok(())
}

fn write_archive(binary: &Path, server: Option<&Path>, folder: &Path) -> anyhow::Result<PathBuf> {
    let stem = format!("{NAME}-{}-{OS}-{ARCH}", env!("CARGO_PKG_VERSION"));
    let mut archive = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::best()));
    for Member { path, mode, bytes } in members(binary, server)? {
        // A fixed time and owner, so that the same binary always gives the same archive.
        let mut header = tar::Header::new_gnu();
        header.set_mtime(tar::DETERMINISTIC_TIMESTAMP);
        header.set_uid(0);
        header.set_gid(0);
        header.set_mode(mode);
        header.set_size(bytes.len() as u64);
        archive.append_data(&mut header, format!("{stem}/{path}"), &bytes[..])?;
    }
    let (path, bytes) = (folder.join(format!("{stem}.tar.gz")), archive.into_inner()?.finish()?);
    fs::create_dir_all(folder)
        .and_then(|()| fs::write(&path, bytes))
        .with_context(|| format!("could not write {}", path.display()))?;
    Ok(path)
}

fn members(binary: &Path, server: Option<&Path>) -> anyhow::Result<Vec<Member>> {
    let read =
        |path: &Path| fs::read(path).with_context(|| format!("could not read {}", path.display()));
    let mut members =
        vec![Member { path: format!("{NAME}{EXE_SUFFIX}"), mode: 0o755, bytes: read(binary)? }];
    if let Some(server) = server {
        members.push(Member {
            path: format!("{SERVER}{EXE_SUFFIX}"),
            mode: 0o755,
            bytes: read(server)?,
        });
        let unit = format!("{SERVER}.service");
        members.push(Member::document(
            unit.clone(),
            read(&checkout().join("crates/server").join(unit))?,
        ));
    }
    for name in ["LICENSE", "README.md"] {
        members.push(Member::document(name.into(), read(&checkout().join(name))?));
    }
    members.push(Member::document("THIRD-PARTY-NOTICES.txt".into(), notices::text()?.into()));
    members.extend(man_pages()?);
    members.extend(SHELLS.map(completions));
    Ok(members)
}

/// The main page names one for each command, so those come too.
fn man_pages() -> anyhow::Result<Vec<Member>> {
    let mut main = vindication::command().disable_help_subcommand(true);
    main.build();
    let page = |command: &clap::Command| {
        let release = format!("{NAME} {}", env!("CARGO_PKG_VERSION"));
        let (manual, mut text) =
            (clap_mangen::Man::new(command.clone()).source(release), Vec::new());
        manual.render(&mut text)?;
        Ok(Member::document(format!("man/{}", manual.get_filename()), text))
    };
    [&main].into_iter().chain(main.get_subcommands()).map(page).collect()
}

fn completions(shell: Shell) -> Member {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut vindication::command(), NAME, &mut script);
    Member::document(format!("completions/{}", shell.file_name(NAME)), script)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use std::io::read_to_string;

    use super::*;

    #[test]
    fn the_archive_holds_both_programs_and_their_papers_in_one_folder() {
        let folder = tempfile::tempdir().unwrap();
        let binary = folder.path().join("stand-in");
        fs::write(&binary, "the game").unwrap();
        let path = write_archive(&binary, Some(&binary), &folder.path().join("dist")).unwrap();

        let stem = format!("vindication-{}-{OS}-{ARCH}", env!("CARGO_PKG_VERSION"));
        assert!(path.ends_with(format!("dist/{stem}.tar.gz")));
        let packed = fs::read(&path).unwrap();
        let mut archive = tar::Archive::new(flate2::read::GzDecoder::new(&packed[..]));
        let mut files = BTreeMap::new();
        for entry in archive.entries().unwrap().map(Result::unwrap) {
            let name = entry.path().unwrap().strip_prefix(&stem).unwrap().to_owned();
            files.insert(name, (entry.header().mode().unwrap(), read_to_string(entry).unwrap()));
        }
        for (name, mode, phrase) in [
            (&*format!("vindication{EXE_SUFFIX}"), 0o755, "the game"),
            (&*format!("vindication-server{EXE_SUFFIX}"), 0o755, "the game"),
            ("vindication-server.service", 0o644, "ExecStart"),
            ("LICENSE", 0o644, "MIT License"),
            ("THIRD-PARTY-NOTICES.txt", 0o644, "symphonia"),
            ("README.md", 0o644, "# The Vindication"),
            ("man/vindication.1", 0o644, r"vindication\-replay(1)"),
            ("man/vindication-play.1", 0o644, "player"),
            ("man/vindication-arcade.1", 0o644, "difficulty"),
            ("man/vindication-case.1", 0o644, "daily"),
            ("man/vindication-replay.1", 0o644, "headless"),
            ("man/vindication-check.1", 0o644, "walkthroughs"),
            ("man/vindication-new.1", 0o644, "DIR"),
            ("man/vindication-edit.1", 0o644, "DIR"),
            ("man/vindication-install.1", 0o644, "install"),
            ("man/vindication-pack.1", 0o644, "DIR"),
            ("man/vindication-test.1", 0o644, "require"),
            ("completions/vindication.bash", 0o644, "forest-wars"),
            ("completions/_vindication", 0o644, "#compdef vindication"),
            ("completions/vindication.fish", 0o644, "complete -c vindication"),
            ("completions/_vindication.ps1", 0o644, "Register-ArgumentCompleter"),
        ] {
            let (found_mode, text) = files.remove(Path::new(name)).expect(name);
            assert_eq!(found_mode, mode, "{name}");
            assert!(text.contains(phrase), "{name} lacks {phrase}");
        }
        assert!(files.is_empty(), "unexpected: {:?}", files.keys());

        let again = write_archive(&binary, Some(&binary), folder.path()).unwrap();
        assert!(fs::read(again).unwrap() == packed, "the archive is not reproducible");
    }

    #[test]
    fn the_packaged_game_has_the_workspaces_release_profile() {
        let profile = |file| {
            let text = fs::read_to_string(checkout().join(file)).unwrap();
            let lines = text.lines().skip_while(|&line| line != "[profile.release]");
            lines.take_while(|line| !line.is_empty()).map(str::to_owned).collect::<Vec<_>>()
        };
        assert!(profile("Cargo.toml").contains(&"strip = true".into()));
        for copy in ["crates/tui/.cargo/config.toml", "crates/server/.cargo/config.toml"] {
            assert_eq!(profile(copy), profile("Cargo.toml"));
        }
    }

    /// A crate can hold only files of its own folder, and links break on Windows.
    #[test]
    fn every_published_crate_has_a_true_copy_of_the_licence() {
        let licence = |folder| fs::read_to_string(checkout().join(folder).join("LICENSE")).unwrap();
        for folder in [
            "assets",
            "content",
            "crates/app",
            "crates/core",
            "crates/files",
            "crates/server",
            "crates/tui",
        ] {
            assert_eq!(licence(folder), licence("."), "{folder}");
        }
    }
}
