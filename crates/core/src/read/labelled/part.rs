//! One line as rows of labels. Little is guessed, since any word may be a tile.

use super::cells::{Cells, is_mark};
use crate::read::Rules;
use crate::read::text::heading::{Heading, Role};
use crate::read::text::line::{self, Token};
use crate::read::text::prose;
use crate::read::text::words::{self, Class, class, offset};

#[derive(Debug, Default)]
pub struct Part {
    pub heading: Heading,
    pub cells: Cells,
    /// How many more brackets it opens than it closes.
    pub depth_change: isize,
    /// It ends in a slash, which promises another row.
    pub continued: bool,
}

impl Part {
    /// `Goal state` is a title only if the line `may_be_title`.
    pub fn parse(text: &str, at: usize, may_be_title: bool, rules: &Rules) -> Part {
        if let Some(cells) = Cells::from_json(text, at) {
            return Part { cells, ..Part::default() };
        }
        // A row of `?`, `#` or blanks has no letter or digit either.
        if prose::means_nothing(text) && !text.contains(['?', '#']) {
            return Part::default();
        }
        let text = without_comment(text, rules);
        let (label, rest) = text.split_once([':', '=']).unwrap_or(("", text));
        let mut heading = Heading::of(label, at).unwrap_or_default();
        let is_title = may_be_title
            && !text.contains(['/', '?', '[', '(', '{'])
            && words::split(text).count() <= 3
            && !words::split(text).any(is_mark);
        if label.is_empty() && is_title && Role::of(text) != Role::Board {
            heading.role = Role::of(text);
            return Part { heading, ..Part::default() };
        }
        if let Some(cells) = Cells::from_json(rest, at) {
            return Part { heading, cells, ..Part::default() };
        }
        let body = line::tidy(rest);
        let tokens = line::tokens(&body);
        let is_cell = |token: &Token| matches!(token, Token::Cell(cell) if !cell.span.is_empty());
        // Semicolons part rows only if something else parts the cells.
        let semicolon_rows = tokens.windows(2).any(|pair| pair.iter().all(is_cell));
        let ends_row = |token: &Token| match token {
            Token::Cell(_) => false,
            Token::Semicolon => semicolon_rows,
            _ => true,
        };
        let label = |token: &Token| match token {
            Token::Cell(cell) => Some(body[cell.span.clone()].to_owned()),
            _ => None,
        };
        let rows = tokens.split(ends_row).filter(|row| row.iter().any(is_cell));
        let mut rows: Vec<Vec<_>> =
            rows.map(|row| row.iter().filter_map(label).collect()).collect();
        let quoted = body.trim_start_matches([' ', '[', '(', '{']).starts_with(['"', '\'']);
        if let ([row], true) = (&rows[..], quoted)
            && row.iter().all(|word| word.chars().count() > 1 && !is_mark(word))
            && row.iter().any(|word| word.contains(words::is_blank_mark))
            && body.contains(|c| class(c) == Class::Close)
        {
            // `["AB", "C_"]` is a list of rows.
            rows = row.iter().map(|word| vec![word.clone()]).collect();
        }
        Part {
            heading,
            cells: Cells { rows, line: at, exact: false },
            depth_change: line::depth_change(&tokens),
            continued: body.trim_end().ends_with('/'),
        }
    }
}

/// A `#` that stands among short cells is a wall, and stays so that it can be refused.
fn without_comment<'a>(text: &'a str, rules: &Rules) -> &'a str {
    let (code, comment) = prose::split_comment(text);
    match rules.blank.as_deref() == Some("#") || prose::has_wall(code, comment) {
        true => text,
        false => code,
    }
}

/// The line with the user's symbol for the blank turned into one that the usual rules know, or
/// `None` if it has no such blank.
pub fn with_usual_blank(text: &str, symbol: &str) -> Option<String> {
    // In `3b8`, but not in `b1:`, and not the 9 of 19.
    let is_one_character = symbol.chars().count() == 1;
    let is_compact =
        is_one_character && (!words::is_number(symbol) || words::split(text).count() <= 3);
    let (mut new, mut end) = (String::new(), 0);
    for word in words::split(text) {
        let start = offset(text, word);
        let others = word.replacen(symbol, "", 1);
        let among_digits = others.len() < word.len()
            && others.contains(|c: char| c.is_ascii_digit())
            && others.chars().all(|c| c.is_ascii_hexdigit());
        let is_label = text[start + word.len()..].trim_start().starts_with([':', '=']);
        if (word == symbol || (is_compact && among_digits)) && !is_label {
            new += &text[end..start];
            new += &if is_mark(symbol) { word.to_owned() } else { word.replacen(symbol, "_", 1) };
            end = start + word.len();
        }
    }
    (end > 0).then(|| new + &text[end..])
}
