//! `vindication test`: runs scripts and recordings, or has bots play at random.

use std::collections::BTreeMap;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use serde_json::{Value, json};
use vindication_app::LoadedWorld;
use vindication_core::check::{Coverage, Covered, RandomPlay};
use vindication_core::parallel;
use vindication_core::replay::{Fault, Recording};
use vindication_core::world::World;

use super::output::{print_json, print_text};
use crate::error::Error;
use crate::signals::quietly;

/// Results are printed after this many tests, so that a long run shows its progress.
const BATCH: usize = 16;
/// The columns of a missed line that are printed.
const LONGEST_NAME: usize = 70;

#[derive(clap::Args)]
pub struct Options {
    /// Scripts and recordings, or folders in which to find every .jsonl file
    #[arg(value_name = "PATH", required_unless_present = "random")]
    paths: Vec<PathBuf>,
    /// Print the results as one JSON object
    #[arg(long)]
    json: bool,
    /// List the quests, options, lines and endings that no test reached
    #[arg(long)]
    coverage: bool,
    /// Fail unless the tests reach all of these
    #[arg(long, value_name = "KINDS", value_delimiter = ',', value_parser = ["quests", "options", "lines", "endings"])]
    require: Vec<String>,
    /// In place of the tests, have this many bots play at random, from --seed on
    #[arg(long, value_name = "N", conflicts_with = "paths", value_parser = clap::value_parser!(u64).range(1..))]
    random: Option<u64>,
}

/// Gathers the results as JSON, or prints them as they come.
struct Results<'a> {
    options: &'a Options,
    json: Value,
}

/// Returns whether there were tests, and all passed.
pub fn run(options: &Options, world: Option<&Path>, seed: Option<u64>) -> Result<bool, Error> {
    let mut results = Results { options, json: json!({}) };
    let verdict = match options.random {
        Some(count) => results.play_at_random(world, seed.unwrap_or(1), count),
        None => results.run_tests(world),
    };
    if !options.json {
        return verdict;
    }
    let ok = verdict.unwrap_or_else(|error| {
        results.json["error"] = error.to_string().into();
        false
    });
    results.json["ok"] = ok.into();
    print_json(&results.json).map(|()| ok)
}

/// Every test at or under `path`, in name order. Hidden folders and links to folders are passed over.
fn find_tests(path: &Path, found: &mut Vec<PathBuf>) -> Result<(), Error> {
    let unreadable = |source| Error::Unreadable { path: path.to_owned(), source };
    if !path.metadata().map_err(unreadable)?.is_dir() {
        found.push(path.to_owned());
        return Ok(());
    }
    let mut entries =
        path.read_dir().and_then(Iterator::collect::<Result<Vec<_>, _>>).map_err(unreadable)?;
    entries.sort_by_key(|entry| entry.file_name());
    for entry in entries.iter().filter(|it| !it.file_name().as_encoded_bytes().starts_with(b".")) {
        let is_test = entry.path().extension().is_some_and(|it| it.eq_ignore_ascii_case("jsonl"));
        if is_test || entry.file_type().map_err(unreadable)?.is_dir() {
            find_tests(&entry.path(), found)?;
        }
    }
    Ok(())
}

/// The folder of the world that a test lies in, if it lies in one.
fn world_around(test: &Path) -> Option<PathBuf> {
    let test = std::path::absolute(test).ok()?;
    test.ancestors().skip(1).find(|it| it.join("world.json").is_file()).map(Path::to_owned)
}

/// What a test reached, and any warning about its file.
fn run_test(
    path: &Path,
    world: Option<Arc<World>>,
) -> Result<(Option<Coverage>, Option<String>), Fault> {
    let test = || {
        let recording = Recording::read(path, world)?;
        Ok((recording.test()?, recording.warning().map(str::to_owned)))
    };
    // A panic comes back as the test's fault, and is printed with it.
    quietly(test)
}

impl Results<'_> {
    fn say(&self, text: &str) -> Result<(), Error> {
        if self.options.json { Ok(()) } else { print_text(text) }
    }

    fn run_tests(&mut self, world: Option<&Path>) -> Result<bool, Error> {
        let (began, mut tests) = (Instant::now(), Vec::new());
        self.options.paths.iter().try_for_each(|path| find_tests(path, &mut tests))?;
        let (mut worlds, mut runs) = (BTreeMap::new(), Vec::new());
        for test in &tests {
            let folder = world.map(Path::to_owned).or_else(|| world_around(test));
            if let Some(folder) = folder.as_ref().filter(|folder| !worlds.contains_key(*folder)) {
                worlds.insert(folder.clone(), Arc::clone(vindication_files::load(folder)?.world()));
            }
            runs.push((test, folder.map(|folder| Arc::clone(&worlds[&folder]))));
        }

        self.say(&format!(
            "\nrunning {} test{}",
            tests.len(),
            if tests.len() == 1 { "" } else { "s" }
        ))?;
        let (mut listed, mut failures) = (Vec::new(), Vec::new());
        let mut reached = BTreeMap::<String, Coverage>::new();
        for batch in runs.chunks(BATCH) {
            let results =
                parallel::map(batch.len(), &|nth| run_test(batch[nth].0, batch[nth].1.clone()));
            for ((path, _), result) in batch.iter().zip(results) {
                let path = path.to_string_lossy();
                self.say(&format!(
                    "test {path} ... {}",
                    if result.is_ok() { "ok" } else { "FAILED" }
                ))?;
                let mut entry = json!({"path": path, "ok": result.is_ok()});
                match result {
                    Ok((coverage, warning)) => {
                        if let Some(warning) = warning {
                            self.say(&format!("warning: {path}: {warning}"))?;
                            entry["warning"] = warning.into();
                        }
                        if let Some(more) = coverage {
                            let all = reached
                                .entry(more.world().id.clone())
                                .or_insert_with(|| more.clone());
                            all.add(more);
                        }
                    }
                    Err(fault) => {
                        (entry["line"], entry["error"]) = (json!(fault.line), json!(fault.error));
                        failures.push((path, fault));
                    }
                }
                listed.push(entry);
            }
        }

        if !failures.is_empty() {
            self.say("\nfailures:")?;
            for (path, fault) in &failures {
                self.say(&format!("\n---- {path} ----\n{fault}"))?;
            }
            self.say("\nfailures:")?;
            failures.iter().try_for_each(|(path, _)| self.say(&format!("    {path}")))?;
        }
        let mut is_covered = self.options.require.is_empty() || !reached.is_empty();
        if self.options.coverage || !self.options.require.is_empty() {
            self.json["coverage"] = json!({});
            for coverage in reached.values() {
                is_covered &= self.list_missed(coverage)?;
            }
        }
        let (failed, passed) = (failures.len(), tests.len() - failures.len());
        (self.json["passed"], self.json["failed"]) = (passed.into(), failed.into());
        self.json["tests"] = listed.into();
        let ok = failed == 0 && passed > 0 && is_covered;
        self.conclude(ok, passed, failed, began)?;
        if tests.is_empty() { Err(Error::NoTests) } else { Ok(ok) }
    }

    fn conclude(
        &self,
        ok: bool,
        passed: usize,
        failed: usize,
        began: Instant,
    ) -> Result<(), Error> {
        let (verdict, seconds) = (if ok { "ok" } else { "FAILED" }, began.elapsed().as_secs_f64());
        self.say(&format!(
            "\ntest result: {verdict}. {passed} passed; {failed} failed; finished in {seconds:.2}s"
        ))
    }

    /// Returns whether all that `--require` names was reached.
    fn list_missed(&mut self, coverage: &Coverage) -> Result<bool, Error> {
        let (id, mut is_covered) = (&coverage.world().id, true);
        self.say(&format!("\ncoverage of {id:?}:"))?;
        for (kind, covered) in coverage.summary() {
            let (kind, Covered { total, missed, .. }) = (format!("{kind}s"), &covered);
            let is_required = self.options.require.contains(&kind);
            is_covered &= missed.is_empty() || !is_required;
            let remark =
                if is_required && !missed.is_empty() { ", and all are required" } else { "" };
            self.say(&format!("  {kind}: {} of {total} reached{remark}", total - missed.len()))?;
            let is_listed = is_required || self.options.coverage || self.options.random.is_some();
            for it in missed.iter().filter(|_| is_listed) {
                let name = textwrap::wrap(&it.name, LONGEST_NAME);
                let more = if name.len() > 1 { " ..." } else { "" };
                self.say(&format!("    {}:{}: {}{more}", it.file, it.line, name[0]))?;
            }
            self.json["coverage"][id][kind] = json!(covered);
        }
        Ok(is_covered)
    }

    fn play_at_random(
        &mut self,
        world: Option<&Path>,
        first: u64,
        count: u64,
    ) -> Result<bool, Error> {
        let loaded = world.map_or_else(|| Ok(LoadedWorld::built_in()), vindication_files::load)?;
        let began = Instant::now();
        self.say(&format!("\nplaying {count} seeds at random, from {first}"))?;
        let played = RandomPlay::of(loaded.world(), first, count);
        let is_covered = self.list_missed(&played.coverage)?;

        let purses = played.purses();
        let width = purses.iter().map(|it| it.quest.chars().count()).max().unwrap_or(0).max(5);
        self.say("\non accepting each quest, as least / median / most:")?;
        self.say(&format!("  {:width$}  players  {:>18}  {:>12}", "quest", "gold", "level"))?;
        for it in &purses {
            let [gold, level] = [&it.gold, &it.level]
                .map(|it| format!("{} / {} / {}", it.least, it.median, it.most));
            self.say(&format!("  {:width$}  {:7}  {gold:>18}  {level:>12}", it.quest, it.players))?;
        }
        for (seed, reason) in &played.failures {
            self.say(&format!("\n---- seed {seed} ----\n{reason}"))?;
        }
        let failures = played
            .failures
            .iter()
            .map(|(seed, error)| json!({"seed": seed.to_string(), "error": error}));
        let (failed, passed) = (failures.len(), count as usize - failures.len());
        (self.json["failures"], self.json["quests"]) = (failures.collect(), json!(purses));
        (self.json["passed"], self.json["failed"]) = (passed.into(), failed.into());
        let ok = failed == 0 && is_covered;
        self.conclude(ok, passed, failed, began).map(|()| ok)
    }
}
