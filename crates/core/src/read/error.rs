//! What can be wrong with input, in the user's terms.

use crate::{Size, SizeError};

/// Input that is not a board. It prints as `line 4: tile 5 appears twice and 6 is missing`, with
/// any control character from the input escaped.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    line: usize,
    cause: Cause,
}

impl ReadError {
    /// The line at fault, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("{} appears twice{}", name(*tile), and_missing(*missing))]
    Repeated { tile: u16, missing: Option<u16> },
    #[error("tile {tile} is too large for {cells} cells{}", and_missing(*missing))]
    TooLarge { tile: u16, cells: usize, missing: Option<u16> },
    #[error("{0} is too large for a tile; a board has at most 100x100 cells")]
    Huge(String),
    #[error("these {0} cells have no blank; write it as 0, x or _ (a # starts a comment)")]
    NoBlank(usize),
    #[error("`{0}` is not a tile or a blank; write tiles as numbers and the blank as 0, x or _")]
    Word(String),
    #[error(
        "this row has {found} cells but the one above has {expected}; write the blank as 0, \
         x or _, and leave an empty line between boards"
    )]
    Ragged { found: usize, expected: usize },
    #[error(
        "one row of {0} cells is not a square board; if none is missing or extra, put / \
         between the rows or give --size WxH"
    )]
    OneRow(usize),
    #[error(
        "the line above was a whole board, but this one reads like its second row; for a \
         board this wide, put / between the rows or give --size WxH"
    )]
    WideFirstRow,
    #[error(
        "one row of {0} cells is not a square board, and a side is at most 100; for a rectangle, \
         put / between the rows or give --size WxH"
    )]
    LongRow(usize),
    #[error(
        "these {0} cells would be a board without the first; if that is its number, put a : after \
         it or the header `id board` above, and for a rectangle give --size WxH"
    )]
    Numbered(usize),
    #[error("these cells read like {0} boards; put each on a line of its own, or give --size {1}")]
    SeveralBoards(usize, Size),
    #[error("the board has {found} cells, but {size} needs {}", size.area())]
    CellCount { size: Size, found: usize },
    #[error("these are {w} rows of {h}, but {0} is columns x rows; give --size {h}x{w}",
            w = .0.width(), h = .0.height())]
    Transposed(Size),
    #[error("the label says {label} but --size says {flag}")]
    SizeConflict { label: Size, flag: Size },
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("this looks like a goal, not a board to solve; take it out and give it with --goal")]
    Goal,
    #[error("a number stands alone with no board below it; for one cell a line, give --size WxH")]
    LoneNumber,
    #[error("no board found; write one like 2 3 4 1 5 x 7 6 8")]
    NoBoard,
    #[error("a second board starts here, but only one is wanted")]
    SecondBoard,
    #[error("the line is longer than the limit of 1 MiB")]
    LongLine,
    #[error("there are too many brackets here for a board")]
    Brackets,
}

impl Cause {
    pub(super) fn at(self, line: usize) -> ReadError {
        ReadError { line, cause: self }
    }
}

fn name(tile: u16) -> String {
    if tile == 0 { "the blank".to_owned() } else { format!("tile {tile}") }
}

fn and_missing(tile: Option<u16>) -> String {
    match tile {
        None => String::new(),
        Some(0) => " and the blank is missing".to_owned(),
        Some(tile) => format!(" and {tile} is missing"),
    }
}

/// The start of a user's text, made safe to show on a terminal.
pub(crate) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 40;
    let mut shown = String::new();
    for c in text.chars().take(SHOWN) {
        match c {
            '"' | '\'' | '\\' => shown.push(c),
            _ => shown.extend(c.escape_debug()),
        }
    }
    if text.chars().nth(SHOWN).is_some() {
        shown.push_str("...");
    }
    shown
}
