//! `vindication check`: the checker's report, as a compiler would print it or as JSON.

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use vindication_app::printable;
use vindication_core::check::{Checker, Report, Walkthrough};
use vindication_core::is_unprintable;
use vindication_core::world::{Problem, Severity, Source};
use vindication_files::MediaFiles;

use super::output::{complain, print, print_json, print_text};
use crate::error::Error;
use crate::{disk, terminal};

/// Past this many, problems are printed one to a line, without their source.
const MOST_WITH_SOURCE: usize = 200;

#[derive(clap::Args)]
pub struct Options {
    /// The world's folder or zip file; by default, the built-in world
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Print the report as one JSON object
    #[arg(long)]
    json: bool,
    /// Print what leads to what, as a Mermaid flowchart
    #[arg(long, conflicts_with = "json")]
    graph: bool,
    /// Require a description of each picture, for players who cannot see it
    #[arg(long)]
    descriptions: bool,
    /// Have the bots play to each ending, and write their recordings here
    #[arg(long, value_name = "OUT_DIR")]
    walkthroughs: Option<PathBuf>,
}

/// Returns whether the world is sound.
pub fn run(options: &Options, world: Option<&Path>, seed: Option<u64>) -> Result<bool, Error> {
    let folder = options.folder.as_deref().or(world);
    let source = folder.map_or_else(Source::built_in, vindication_files::read);
    let mut checker = Checker::default();
    checker.wants_descriptions = options.descriptions;
    let report = report_by(&checker, &source);
    let written = options.walkthroughs.as_deref().map(|out| write_walkthroughs(&report, out, seed));
    if options.json {
        print_json(&as_json(&report, written.as_ref()))?;
    } else if let Some(graph) = report.graph().filter(|_| options.graph) {
        print_text(&graph)?;
        report.problems.iter().for_each(|problem| complain(&printable(&problem.to_string())));
    } else {
        print_report(&report, &source)?;
        for path in written.iter().flatten().flatten() {
            print_text(&format!("Wrote {}", path.display()))?;
        }
    }
    written.transpose().map(|_| report.ok)
}

pub fn report_on(source: &Source) -> Report {
    report_by(&Checker::default(), source)
}

fn report_by(checker: &Checker, source: &Source) -> Report {
    let files = MediaFiles::of(source);
    checker.check(source, &|kind, name| disk::check_media(kind, name, source.folder(), &files))
}

fn as_json(report: &Report, written: Option<&Result<Vec<PathBuf>, Error>>) -> serde_json::Value {
    let mut json = serde_json::json!(report);
    match (written, json["problems"].as_array_mut()) {
        (Some(Err(error)), Some(problems)) => {
            problems.push(serde_json::json!({"severity": "error", "code": "no-walkthrough",
                "file": "world.json", "line": 1, "column": 1, "message": error.to_string()}));
            json["ok"] = false.into();
        }
        (Some(Ok(paths)), _) => {
            json["walkthroughs"] = paths.iter().map(|p| p.to_string_lossy()).collect()
        }
        _ => {}
    }
    json
}

fn write_walkthroughs(
    report: &Report,
    out: &Path,
    seed: Option<u64>,
) -> Result<Vec<PathBuf>, Error> {
    let walkthroughs = report.walkthroughs(seed.unwrap_or(1611));
    let write = |walkthrough: Result<Walkthrough, Error>| {
        let Walkthrough { file_name, recording, .. } = walkthrough?;
        let path = out.join(file_name);
        disk::replace(&path, &recording)?;
        Ok(path)
    };
    walkthroughs.map(|played| write(played.map_err(Error::NoWalkthrough))).collect()
}

pub fn print_report(report: &Report, source: &Source) -> Result<(), Error> {
    let coloured = std::io::stdout().is_terminal() && terminal::capabilities().has_colour();
    let renderer = if coloured { Renderer::styled() } else { Renderer::plain() };
    for (nth, problem) in report.problems.iter().enumerate() {
        if nth < MOST_WITH_SOURCE {
            print(render(problem, source, &renderer) + "\n")?;
        } else {
            print(printable(&problem.to_string()))?;
        }
    }
    let counts = serde_json::json!(report.counts);
    let counted = counts.as_object().into_iter().flatten().filter(|(_, count)| **count != 0);
    let counted: Vec<_> =
        counted.map(|(name, count)| format!("{}: {count}", name.replace('_', " "))).collect();
    print_text(&textwrap::fill(&counted.join(", "), 100))?;
    let errors =
        report.problems.iter().filter(|problem| problem.severity == Severity::Error).count();
    let verdict =
        if report.ok { "Sound: no dead end, and nothing out of reach" } else { "Not sound" };
    print(format!("{verdict}. Errors: {errors}. Warnings: {}.", report.problems.len() - errors))
}

fn render(problem: &Problem, source: &Source, renderer: &Renderer) -> String {
    let whole = source.text(&problem.file).unwrap_or_default();
    let start = whole[..problem.span.start].rfind('\n').map_or(0, |newline| newline + 1);
    let line = whole[start..].lines().next().unwrap_or_default();
    // One stand-in for each character, so that columns keep their place.
    let tame = |part: &str| part.replace(|letter| letter != '\t' && is_unprintable(letter), "?");
    let offset = |byte: usize| tame(&line[..(byte - start).min(line.len())]).len();
    let (shown, span) = (tame(line), offset(problem.span.start)..offset(problem.span.end));
    let path = source.folder().unwrap_or(Path::new("")).join(&problem.file);
    let path = printable(&path.to_string_lossy()).into_owned();
    let snippet = Snippet::source(shown).line_start(problem.line).path(path);
    let level = if problem.severity == Severity::Error { Level::ERROR } else { Level::WARNING };
    let title = level.primary_title(printable(&problem.message)).id(problem.code);
    renderer.render(&[title.element(snippet.annotation(AnnotationKind::Primary.span(span)))])
}
