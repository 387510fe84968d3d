//! Cuts a line into words, separators and brackets.

use std::ops::Range;

use smol_str::SmolStr;

use crate::read::words::{self, BLANK, fold};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Word,
    /// A comma, tab or bar. It ends a field of a table, which may be empty.
    Comma,
    /// It ends a field or a row, depending on what else parts the cells.
    Semicolon,
    Slash,
    Open,
    Close,
    /// The `:` or `=` after a label.
    Colon,
    /// A line break inside brackets.
    Break,
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    pub text: SmolStr,
    pub line: usize,
    pub bytes: Range<usize>,
    /// Where it starts, counted in characters.
    pub column: usize,
}

/// The texts of the tokens that are words.
pub fn words_of(tokens: &[Token]) -> Vec<&str> {
    tokens.iter().filter(|token| token.kind == Kind::Word).map(|token| &*token.text).collect()
}

/// What a character is, or `None` if it only parts words.
fn kind_of(c: char) -> Option<Kind> {
    match fold(c) {
        ',' | '\t' | '|' => Some(Kind::Comma),
        ';' => Some(Kind::Semicolon),
        '/' | '\u{b}' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some(Kind::Slash),
        '[' | '(' | '{' => Some(Kind::Open),
        ']' | ')' | '}' => Some(Kind::Close),
        ':' | '=' => Some(Kind::Colon),
        '"' | '\'' | '`' => None,
        c => (!c.is_whitespace()).then_some(Kind::Word),
    }
}

/// The words of any text, whatever parts them, as far as is needed to tell whether it is a board.
pub fn split(text: &str) -> Vec<&str> {
    text.split(|c| kind_of(c) != Some(Kind::Word))
        .filter(|word| !word.is_empty())
        .take(1000)
        .collect()
}

pub struct Line<'a> {
    pub text: &'a str,
    pub number: usize,
    /// Its length in characters.
    pub length: usize,
    /// How many brackets are open before it.
    pub depth: usize,
    /// Whether `#` starts a comment, as it does unless it is the blank.
    pub has_comments: bool,
}

impl<'a> Line<'a> {
    /// The tokens, and the comment after them.
    ///
    /// In `[["a b", ...` and `["a b", null, ...` a string is one label. In `["1 2 3", "4 5 0"]`,
    /// which has no blank of its own, it is a row.
    pub fn tokens(&self) -> (Vec<Token>, &'a str) {
        let as_labels = self.cut(1);
        let is_blank = |it: &Token| words::is_mark(&it.text) || it.text == "?";
        if self.text.is_ascii() && !self.text.contains(['"', '\''])
            || as_labels.0.iter().any(is_blank)
        {
            as_labels
        } else {
            self.cut(2)
        }
    }

    /// A string inside `label_depth` brackets or more is one word.
    fn cut(&self, label_depth: usize) -> (Vec<Token>, &'a str) {
        let (mut tokens, mut depth) = (Vec::<Token>::with_capacity(32), self.depth);
        // The quotes around several cells act as brackets, and this is the closing one.
        let (mut at, mut column, mut closer) = (0, 0, None);
        while let Some(c) = self.text[at..].chars().next() {
            let (rest, mut length) = (&self.text[at..], c.len_utf8());
            let (mut kind, mut text) = (kind_of(c), SmolStr::default());
            // The `#` of `Case #1:` starts no comment.
            let follows_name = || tokens.last().is_some_and(|token| words::is_prose(&token.text));
            let is_in_label = || {
                follows_name()
                    && rest[1..].starts_with(char::is_numeric)
                    && rest.contains([':', '='])
            };
            if closer == Some(at) {
                (kind, closer) = (Some(Kind::Close), None);
            } else if let Some((inner, whole)) = closer.is_none().then(|| string(rest)).flatten() {
                if depth >= label_depth || (depth > 0 && inner.trim().is_empty()) {
                    let label = serde_json::from_str(whole).unwrap_or_else(|_| inner.to_owned());
                    text = if label.trim().is_empty() { BLANK } else { label.trim() }.into();
                    (kind, length) = (Some(Kind::Word), whole.len());
                } else if split(inner).len() > 1 || words::is_packed(inner, 8) {
                    (kind, closer) = (Some(Kind::Open), Some(at + length + inner.len()));
                }
            } else if c == '#' && self.has_comments && !is_in_label() {
                return (tokens, rest);
            } else if kind == Some(Kind::Word) {
                // In `1234#6758` the # is a cell.
                let is_comment =
                    |at: usize| self.has_comments && !rest[at + 1..].starts_with(char::is_numeric);
                let ends = |&(at, c): &(usize, char)| {
                    kind_of(c) != Some(Kind::Word) || (c == '#' && is_comment(at))
                };
                length = rest.char_indices().skip(1).find(ends).map_or(rest.len(), |(at, _)| at);
                // Markdown's `**` makes a label bold.
                kind = kind.filter(|_| &rest[..length] != "**");
                text = match &rest[..length] {
                    "null" | "None" if depth > 0 => BLANK.into(),
                    // pandas writes a column of boards such as `283164705` with a point.
                    word if word.strip_suffix(".0").is_some_and(|it| words::is_packed(it, 9)) => {
                        word[..word.len() - 2].into()
                    }
                    word if word.is_ascii() || !word.chars().map(fold).all(words::is_cell_char) => {
                        word.into()
                    }
                    word => word.chars().map(fold).collect(),
                };
            } else if fold(c) == '|'
                && (self.text[..at].trim_start().is_empty()
                    || rest[length..].trim_start().is_empty())
            {
                // A table's frame parts no fields.
                kind = None;
            }
            depth += usize::from(kind == Some(Kind::Open));
            depth = depth.saturating_sub(usize::from(kind == Some(Kind::Close)));
            let (line, bytes) = (self.number, at..at + length);
            tokens.extend(kind.map(|kind| Token { kind, text, line, bytes, column }));
            (at, column) = (at + length, column + rest[..length].chars().count());
        }
        (tokens, "")
    }
}

/// The inside and the whole of the string that starts the text, if one does.
fn string(text: &str) -> Option<(&str, &str)> {
    let mut chars = text.char_indices();
    let open = chars.next().map(|(_, c)| c).filter(|&c| matches!(fold(c), '"' | '\''))?;
    while let Some((at, c)) = chars.next() {
        if c == '\\' {
            chars.next();
        } else if c == open || (!open.is_ascii() && fold(c) == fold(open)) {
            return Some((&text[open.len_utf8()..at], &text[..at + c.len_utf8()]));
        }
    }
    None
}
