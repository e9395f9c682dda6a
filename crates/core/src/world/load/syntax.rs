//! Is it JSON? If not, what did the author most likely type?

use std::collections::BTreeSet;

use jsonc_parser::ast::Value as Node;
use jsonc_parser::common::Ranged;
use serde_json::Value;

use super::notes::Notes;
use crate::syntax_error::SyntaxError;
use crate::text_file::TextError;
use crate::world::problem::{Site, syntax_tree};
use crate::world::{File, Finding, Source};

pub(super) fn parse(source: &Source, file: File, notes: &mut Notes) -> Option<Value> {
    let (code, at, message) = match source.texts.get(&file) {
        None if file.is_optional() => return None,
        None => ("missing-file", 0, format!("{} is missing", file.name())),
        Some(Err(error @ TextError::TooLarge(_))) => ("limit", 0, error.to_string()),
        Some(Err(error)) => ("syntax", 0, error.to_string()),
        Some(Ok(text)) => match serde_json::from_str(text) {
            Ok(json) => {
                // Parsing again, with positions, is slow, so it waits until a field has gone missing.
                if fields_written(text) != fields_kept(&json) {
                    syntax_tree(text).inspect(|tree| find_doubled_fields(tree, file, notes));
                }
                return Some(json);
            }
            Err(error) => {
                let SyntaxError { at, cause, too_deep } = SyntaxError::explain(&error, text);
                (if too_deep { "limit" } else { "syntax" }, at, cause)
            }
        },
    };
    notes.findings.push(Finding::error(code, file, "", message).at(Site::Byte(at)));
    notes.give_up_on(file);
    None
}

/// In valid JSON, the colons outside strings.
fn fields_written(text: &str) -> usize {
    let (mut bytes, mut quoted, mut colons) = (text.bytes(), false, 0);
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => _ = bytes.next(),
            b'"' => quoted = !quoted,
            b':' if !quoted => colons += 1,
            _ => {}
        }
    }
    colons
}

fn fields_kept(json: &Value) -> usize {
    match json {
        Value::Array(values) => values.iter().map(fields_kept).sum(),
        Value::Object(fields) => fields.len() + fields.values().map(fields_kept).sum::<usize>(),
        _ => 0,
    }
}

/// `serde_json` would keep the last of two equal keys in silence.
fn find_doubled_fields(node: &Node, file: File, notes: &mut Notes) {
    match node {
        Node::Array(array) => {
            array.elements.iter().for_each(|element| find_doubled_fields(element, file, notes));
        }
        Node::Object(object) => {
            let mut seen = BTreeSet::new();
            for field in &object.properties {
                if !seen.insert(field.name.as_str()) {
                    let message = format!("the field {:?} is given twice", field.name.as_str());
                    let finding = Finding::error("duplicate-field", file, "", message);
                    notes.report(finding.at(Site::Byte(field.name.start())));
                }
                find_doubled_fields(&field.value, file, notes);
            }
        }
        _ => {}
    }
}
