//! Explains a JSON syntax error in plain words, for worlds, saves and scripts alike.

pub(crate) struct SyntaxError {
    /// The byte at which it is.
    pub at: usize,
    pub cause: String,
    pub too_deep: bool,
}

impl SyntaxError {
    pub fn explain(error: &serde_json::Error, text: &str) -> SyntaxError {
        let lines_before = text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let line_start: usize = lines_before.map(str::len).sum();
        let mut at = text.floor_char_boundary((line_start + error.column()).saturating_sub(1));
        let said = error.to_string();
        let said = said.split(" at line ").next().unwrap_or_default();
        let too_deep = said == "recursion limit exceeded";
        let cause = match text[at..].chars().next() {
            _ if text.trim().is_empty() => "the file is empty",
            _ if too_deep => "this is nested deeper than the limit of 127 levels",
            _ if error.is_eof() => "the text stops too soon; a closing quote or bracket is missing",
            _ if said == "trailing comma" => {
                at = text[..at].rfind(',').unwrap_or(at);
                "JSON allows no trailing comma; remove this one"
            }
            _ if said.starts_with("control character") => {
                "text cannot hold a line break, tab or control character; \
                 is its closing quote missing, or a curly quote?"
            }
            Some('/' | '#') => "JSON allows no comments; remove this one",
            Some('“' | '”' | '„' | '‘' | '’') => {
                "this is a curly quote; JSON needs a straight one: \""
            }
            Some('\'') => "this is a single quote; JSON needs a double one: \"",
            Some('\u{a0}') => "this is a no-break space; JSON needs a plain one",
            Some('"' | '{' | '[') if said.starts_with("expected `,`") => {
                "a comma is missing before this"
            }
            Some('`') => "this is a Markdown code fence, which is no part of JSON; remove it",
            _ if said == "trailing characters" => "more follows where the JSON should end",
            Some(letter) if letter.is_alphabetic() && said.starts_with("expected") => {
                "this word is no JSON value; text goes in double quotes"
            }
            _ => said,
        };
        SyntaxError { at, cause: cause.to_owned(), too_deep }
    }
}
