//! Faults in a world, and where in its text they are.

use jsonc_parser::ast::Value as Node;
use jsonc_parser::common::Ranged;
use serde::Serialize;

use super::{File, Source};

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
}

#[derive(Debug, Clone)]
pub(crate) enum Site {
    Byte(usize),
    /// The value at a JSON pointer, or the nearest one above it that exists.
    Value(String),
    /// The field name at a JSON pointer.
    Key(String),
}

impl Finding {
    pub fn error(
        code: &'static str,
        file: File,
        pointer: &str,
        message: impl Into<String>,
    ) -> Self {
        let site = Site::Value(pointer.to_owned());
        Self { severity: Severity::Error, code, file, site, message: message.into() }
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
        let mut spans: Vec<_> = (findings.iter().filter(|finding| finding.file == file))
            .map(|finding| match &finding.site {
                Site::Byte(at) => (*at..*at, finding),
                Site::Value(pointer) => (span_of(&tree, pointer, false), finding),
                Site::Key(pointer) => (span_of(&tree, pointer, true), finding),
            })
            .collect();
        spans.sort_by_key(|(span, _)| span.start);
        let (mut read, mut line, mut column) = (0, 1, 1);
        for (span, finding) in spans {
            for letter in text[read..span.start].chars() {
                (line, column) = if letter == '\n' { (line + 1, 1) } else { (line, column + 1) };
            }
            read = span.start;
            let Finding { severity, code, message, .. } = finding.clone();
            problems.push(Problem {
                severity,
                code,
                file: file.name(),
                line,
                column,
                message,
                span,
            });
        }
    }
    problems
}

fn span_of(tree: &Option<Node>, pointer: &str, of_key: bool) -> std::ops::Range<usize> {
    let Some(mut node) = tree.as_ref() else { return 0..0 };
    let mut key = None;
    for segment in pointer.split('/').skip(1) {
        let name = segment.replace("~1", "/").replace("~0", "~");
        let child = match node {
            Node::Object(object) => {
                let field = object.properties.iter().rfind(|field| field.name.as_str() == name);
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
