//! Faults in a world, and where in its text they are.

use std::collections::BTreeMap;

use jsonc_parser::ast::{ObjectProp, Value as Node};
use jsonc_parser::common::Ranged;
use serde::Serialize;

use super::{File, Source};

/// A fault that is repeated in a file more often than this is reported once.
const MOST_UNGROUPED: usize = 3;
const LINES_LISTED: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    Error,
    Warning,
}

/// A fault as an author is told of it. Lines and columns count characters, from 1.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Problem {
    pub severity: Severity,
    pub code: &'static str,
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub message: String,
    /// The bytes of the file's text to underline.
    #[serde(skip)]
    pub span: std::ops::Range<usize>,
    /// The JSON pointer of the value at fault; empty for a fault in the file's text.
    #[serde(skip)]
    pub pointer: String,
}

impl std::fmt::Display for Problem {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}:{}: {}", self.file, self.line, self.column, self.message)
    }
}

/// A fault as a check finds it, before its line is looked up.
#[derive(Debug, Clone)]
pub(crate) struct Finding {
    pub severity: Severity,
    pub code: &'static str,
    pub file: File,
    pub site: Site,
    pub message: String,
    /// More than 1 if it stands for later repeats too.
    pub times: usize,
}

#[derive(Debug, Clone)]
pub(crate) enum Site {
    Byte(usize),
    /// The value at a JSON pointer, or the nearest one above it that exists.
    Value(String),
    /// The field name at a JSON pointer.
    Key(String),
}

impl Site {
    pub fn pointer(&self) -> Option<&str> {
        match self {
            Site::Byte(_) => None,
            Site::Value(pointer) | Site::Key(pointer) => Some(pointer),
        }
    }
}

impl Finding {
    pub fn error(
        code: &'static str,
        file: File,
        pointer: &str,
        message: impl Into<String>,
    ) -> Self {
        let site = Site::Value(pointer.to_owned());
        Self { severity: Severity::Error, code, file, site, message: message.into(), times: 1 }
    }

    pub fn warning(code: &'static str, file: File, pointer: &str, message: String) -> Self {
        Self { severity: Severity::Warning, ..Self::error(code, file, pointer, message) }
    }

    pub fn at(self, site: Site) -> Self {
        Self { site, ..self }
    }
}

/// Parses text that `serde_json` has accepted again, this time with positions.
pub(super) fn syntax_tree(text: &str) -> Option<Node<'_>> {
    jsonc_parser::parse_to_ast(text, &Default::default(), &Default::default()).ok()?.value
}

/// Gives each finding its line and column, and sorts them as they stand in the files.
pub(crate) fn locate(findings: Vec<Finding>, source: &Source) -> Vec<Problem> {
    let mut problems = Vec::new();
    for file in File::ALL {
        let text = source.text_of(file).unwrap_or_default();
        let tree = std::cell::LazyCell::new(|| syntax_tree(text));
        let mut fields = Fields::new();
        let mut spans: Vec<_> = (findings.iter().filter(|finding| finding.file == file))
            .map(|finding| match &finding.site {
                Site::Byte(at) => (*at..*at, finding),
                Site::Value(pointer) => (span_of(&tree, &mut fields, pointer, false), finding),
                Site::Key(pointer) => (span_of(&tree, &mut fields, pointer, true), finding),
            })
            .collect();
        spans.sort_by_key(|(span, _)| span.start);
        let mut located = Vec::new();
        let (mut read, mut line, mut column) = (0, 1, 1);
        for (span, finding) in spans {
            for letter in text[read..span.start].chars() {
                (line, column) = if letter == '\n' { (line + 1, 1) } else { (line, column + 1) };
            }
            read = span.start;
            let Finding { severity, code, message, times, .. } = finding.clone();
            let file = file.name();
            let pointer = finding.site.pointer().unwrap_or_default().to_owned();
            let problem = Problem { severity, code, file, line, column, message, span, pointer };
            located.push((problem, times));
        }
        problems.extend(group_repeats(located));
    }
    problems
}

/// Folds a fault that is repeated word for word into its first, so that it buries no others.
fn group_repeats(located: Vec<(Problem, usize)>) -> Vec<Problem> {
    let mut repeats: BTreeMap<String, (usize, Vec<usize>)> = BTreeMap::new();
    for (problem, times) in &located {
        let (count, lines) = repeats.entry(problem.message.clone()).or_default();
        *count += times;
        lines.push(problem.line);
    }
    let fold = |(mut problem, _): (Problem, usize)| {
        if repeats.get(&problem.message)?.0 > MOST_UNGROUPED {
            let (count, mut lines) = repeats.remove(&problem.message)?;
            lines.remove(0);
            lines.dedup();
            let listed: Vec<_> = lines.iter().take(LINES_LISTED).map(usize::to_string).collect();
            let rest = if lines.len() > LINES_LISTED { " and on" } else { "" };
            let plural = if lines.len() > 1 { "s" } else { "" };
            problem.message +=
                &format!(" (and {} more, on line{plural} {}{rest})", count - 1, listed.join(", "));
        }
        Some(problem)
    };
    located.into_iter().filter_map(fold).collect()
}

/// The fields of each object that has been looked into, by the byte at which it starts.
type Fields<'a> = BTreeMap<usize, BTreeMap<&'a str, &'a ObjectProp<'a>>>;

fn span_of<'a>(
    tree: &'a Option<Node<'a>>,
    fields: &mut Fields<'a>,
    pointer: &str,
    of_key: bool,
) -> std::ops::Range<usize> {
    let Some(mut node) = tree.as_ref() else { return 0..0 };
    let mut key = None;
    for segment in pointer.split('/').skip(1) {
        let name = segment.replace("~1", "/").replace("~0", "~");
        let child = match node {
            Node::Object(object) => {
                let by_name =
                    || object.properties.iter().map(|it| (it.name.as_str(), it)).collect();
                let field =
                    fields.entry(object.start()).or_insert_with(by_name).get(&*name).copied();
                key = field.map(|field| field.name.range());
                field.map(|field| &field.value)
            }
            Node::Array(array) => name.parse().ok().and_then(|at: usize| array.elements.get(at)),
            _ => None,
        };
        let Some(child) = child else { break };
        node = child;
    }
    match (key.filter(|_| of_key), node) {
        (Some(key), _) => key.start..key.end,
        (None, Node::Object(_) | Node::Array(_)) => node.start()..node.start() + 1,
        (None, _) => node.start()..node.end(),
    }
}
