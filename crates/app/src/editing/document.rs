//! A JSON file that is edited as text, so that whatever is not edited stays byte for byte.

use std::collections::BTreeMap;
use std::ops::Range;

use serde_json::Value;
use serde_json::value::RawValue;

use super::site::{keys, split};

/// One change to the text.
#[derive(Debug, Clone)]
pub struct Splice {
    range: Range<usize>,
    text: String,
}

/// In what is written into a document, `\n` is a new line and `\t` one level of indentation.
#[derive(Debug, Default)]
pub struct Document {
    text: String,
    /// Null if the text is no JSON.
    json: Value,
}

/// A value's pointer, and where it stands in the text.
type Place<'a> = (&'a str, Range<usize>);

/// An entry of a list, or a field of an object.
struct Member {
    /// Its name, or its position.
    key: String,
    /// Where the space before it begins, and where it does itself.
    gap: usize,
    start: usize,
    value: Range<usize>,
}

impl Document {
    pub fn new(text: String) -> Self {
        Self { json: serde_json::from_str(&text).unwrap_or_default(), text }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn json(&self) -> &Value {
        &self.json
    }

    fn members(&self, container: &Range<usize>) -> Vec<Member> {
        let text = &self.text[container.clone()];
        let mut values: Vec<(String, &RawValue)> = match text.as_bytes()[0] {
            b'{' => serde_json::from_str::<BTreeMap<_, _>>(text).into_iter().flatten().collect(),
            _ => {
                let entries = serde_json::from_str::<Vec<_>>(text).into_iter().flatten();
                entries.enumerate().map(|(nth, value)| (nth.to_string(), value)).collect()
            }
        };
        let offset = |value: &RawValue| value.get().as_ptr().addr() - self.text.as_ptr().addr();
        values.sort_by_key(|(_, value)| offset(value));
        let mut gap = container.start + 1;
        let member = |(key, value): (String, &RawValue)| {
            let (start, end) = (
                self.text.len() - self.text[gap..].trim_start().len(),
                offset(value) + value.get().len(),
            );
            let member = Member { key, gap, start, value: offset(value)..end };
            gap = self.text.len() - self.text[end..].trim_start().len() + 1;
            member
        };
        values.into_iter().map(member).collect()
    }

    fn span(&self, pointer: &str) -> Option<Range<usize>> {
        self.json.pointer(pointer).filter(|_| !self.json.is_null())?;
        let whole = self.text.len() - self.text.trim_start().len()..self.text.trim_end().len();
        keys(pointer).try_fold(whole, |span, key| {
            self.members(&span).into_iter().find(|member| member.key == key).map(|it| it.value)
        })
    }

    fn indentation_at(&self, at: usize) -> &str {
        let line = &self.text[self.text[..at].rfind('\n').map_or(0, |end| end + 1)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    /// `written` with this file's line breaks and indentation, for a line that is indented by `outer`.
    fn styled(&self, written: &str, outer: &str) -> String {
        let second_line = self.text.find('\n').map(|end| end + 1);
        let level = second_line.map(|at| self.indentation_at(at)).filter(|level| !level.is_empty());
        let is_crlf = second_line.is_some_and(|at| self.text[..at].ends_with("\r\n"));
        let line_break = format!("{}\n{outer}", if is_crlf { "\r" } else { "" });
        written.replace('\t', level.unwrap_or("  ")).replace('\n', &line_break)
    }

    /// Makes splices, the last first, and returns those that undo them.
    pub fn splice(&mut self, splices: Vec<Splice>) -> Vec<Splice> {
        let undoing = splices.into_iter().rev().map(|it| self.cut(it)).collect();
        self.json = serde_json::from_str(&self.text).unwrap_or_default();
        undoing
    }

    fn cut(&mut self, Splice { range, text }: Splice) -> Splice {
        let undoing = Splice {
            range: range.start..range.start + text.len(),
            text: self.text[range.clone()].into(),
        };
        self.text.replace_range(range, &text);
        undoing
    }

    /// Changes `range`, which lies within the value at `pointer`, and reads only that value again.
    fn edit(
        &mut self,
        (pointer, span): (&str, Range<usize>),
        range: Range<usize>,
        text: String,
    ) -> Option<Splice> {
        let end = span.end + text.len() - range.len();
        let undoing = self.cut(Splice { range, text });
        match (serde_json::from_str(&self.text[span.start..end]), self.json.pointer_mut(pointer)) {
            (Ok(value), Some(old)) => *old = value,
            _ => {
                self.cut(undoing);
                return None;
            }
        }
        Some(undoing)
    }

    pub fn replace_all(&mut self, text: String) -> Splice {
        self.splice(vec![Splice { range: 0..self.text.len(), text }]).remove(0)
    }

    pub fn replace(&mut self, pointer: &str, written: &str) -> Option<Splice> {
        let span = self.span(pointer)?;
        let text = self.styled(written, self.indentation_at(span.start));
        self.edit((pointer, span.clone()), span, text)
    }

    /// Adds a member to a list or an object: after the last one that `follows` accepts by its key,
    /// or else first. It is set off as its neighbour is.
    pub fn insert(
        &mut self,
        container: &str,
        follows: &dyn Fn(&str) -> bool,
        written: &str,
    ) -> Option<Splice> {
        let span = self.span(container)?;
        let members = self.members(&span);
        let before = members.iter().rfind(|member| follows(&member.key));
        let Some(neighbour) = before.or(members.first()) else {
            let is_list = self.text[span.start..].starts_with('[');
            let inside =
                match (written.contains('\n') || container.matches('/').count() < 2, is_list) {
                    (true, _) => format!("\n\t{}\n", written.replace('\n', "\n\t")),
                    (false, true) => written.to_owned(),
                    (false, false) => format!(" {written} "),
                };
            let text = self.styled(&inside, self.indentation_at(span.start));
            return self.edit((container, span.clone()), span.start + 1..span.end - 1, text);
        };
        let gap = Some(&self.text[neighbour.gap..neighbour.start])
            .filter(|it| !it.is_empty())
            .unwrap_or(" ");
        let new = self.styled(written, self.indentation_at(neighbour.start));
        let (at, text) = match before {
            Some(before) => (before.value.end, format!(",{gap}{new}")),
            None => (neighbour.start, format!("{new},{gap}")),
        };
        self.edit((container, span), at..at, text)
    }

    /// What holds the value at `pointer`, its members, and the position of that value among them.
    fn among<'a>(&self, pointer: &'a str) -> Option<(Place<'a>, Vec<Member>, usize)> {
        let (container, key) = split(pointer)?;
        let span = self.span(container)?;
        let members = self.members(&span);
        let nth = members.iter().position(|member| member.key == key)?;
        Some(((container, span), members, nth))
    }

    pub fn remove(&mut self, pointer: &str) -> Option<Splice> {
        let (container, members, nth) = self.among(pointer)?;
        let range = match (nth.checked_sub(1), members.get(1)) {
            (Some(before), _) => members[before].value.end..members[nth].value.end,
            (None, Some(second)) => members[0].start..second.start,
            (None, None) => container.1.start + 1..container.1.end - 1,
        };
        self.edit(container, range, String::new())
    }

    /// Exchanges an entry of a list with the one after it.
    pub fn swap_with_next(&mut self, pointer: &str) -> Option<Splice> {
        let (container, members, nth) = self.among(pointer)?;
        let (one, next) = (members[nth].value.clone(), members.get(nth + 1)?.value.clone());
        let text =
            [next.clone(), one.end..next.start, one.clone()].map(|it| &self.text[it]).concat();
        self.edit(container, one.start..next.end, text)
    }

    pub fn rename_field(&mut self, pointer: &str, name: &str) -> Option<Splice> {
        let (container, members, nth) = self.among(pointer)?;
        let range = members[nth].start..members[nth].value.start;
        self.edit(container, range, format!("{}: ", Value::from(name)))
    }
}
