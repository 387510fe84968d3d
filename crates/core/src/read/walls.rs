//! Finds the user's symbol for a wall in a line.
//!
//! The usual symbols mean something else in free text: `#` starts a comment, and `=` ends a label.
//! So before anything else looks at a line, each becomes a character that means only "wall".

use std::borrow::Cow;

use super::words::{WALL, is_digits};

/// The line with [`WALL`] for each `symbol`.
pub fn marked<'a>(line: &'a str, symbol: Option<&str>) -> Cow<'a, str> {
    let Some(symbol) = symbol.filter(|symbol| line.contains(symbol)) else { return line.into() };
    if !symbol.contains(char::is_alphanumeric) {
        return line.replace(symbol, WALL).into();
    }
    // A letter is a wall in `1 W 3` and in `1W3`, but not in `Wall`. A digit is none in `10`.
    let is_letter = symbol.chars().count() == 1 && !is_digits(symbol);
    let parts_words = |c: char| !c.is_alphanumeric() && !symbol.contains(c);
    let mark = |piece: &str| {
        let word = piece.trim_end_matches(parts_words);
        let is_cells =
            || !word.replace(symbol, "").contains(|c: char| c.is_lowercase() && c != 'x');
        let has_walls = word == symbol || (is_letter && is_cells());
        if has_walls { piece.replace(symbol, WALL) } else { piece.to_owned() }
    };
    line.split_inclusive(parts_words).map(mark).collect::<String>().into()
}
