//! What can be wrong with input, in the user's terms.

use super::words::WALL;
use crate::SizeError;

/// The outcome of a step in reading.
pub type Read<T = ()> = Result<T, ReadError>;

/// Input that cannot be read. It prints as `line 4: tile 5 appears twice and 6 is missing`, with any
/// control character escaped. It names no setting: [`advise`](crate::advise) finds those that help.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct ReadError {
    line: usize,
    kind: ReadErrorKind,
    message: Box<str>,
    /// How many cells were read of the board at fault, if it has rows.
    pub(crate) cells: usize,
}

/// The kinds of [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// A tile is repeated or too large.
    Tiles,
    /// There is no blank, or there are several.
    Blanks,
    /// A label does not suit the goal, or cannot be one.
    Label,
    /// The walls, fixed tiles or costs do not suit the board.
    Variant,
    /// A word is neither a tile nor a blank.
    Word,
    /// The cells make no rectangle, or not the one that is wanted.
    Shape,
    /// A goal is missing, of another size, or serves no board.
    Goal,
    /// A goal follows a board that was handed over at a [pause](crate::Reader::pause).
    LateGoal,
    /// There is text, but no board in it.
    NoBoard,
    /// There is a second board where one is wanted.
    Count,
    /// A record is not valid JSON or CSV, or it is unclear which field is which.
    Record,
    /// The text is not UTF-8.
    Encoding,
    /// A board, line or record is over its limit.
    Limit,
}

impl ReadErrorKind {
    pub(super) fn at(self, line: usize, message: impl Into<Box<str>>) -> ReadError {
        ReadError { line, kind: self, message: message.into(), cells: 0 }
    }
}

impl ReadError {
    /// The line at fault, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// What kind of fault it is.
    pub fn kind(&self) -> ReadErrorKind {
        self.kind
    }

    /// The cause, without the line.
    pub fn message(&self) -> &str {
        &self.message
    }

    pub(super) fn no_board(line: usize) -> ReadError {
        ReadErrorKind::NoBoard.at(line, "no board found; write one like 2 3 4 1 5 x 7 6 8")
    }

    pub(super) fn too_large(line: usize) -> ReadError {
        ReadErrorKind::Limit.at(line, SizeError::OutOfRange.to_string())
    }

    pub(super) fn too_long(line: usize, bytes: usize) -> ReadError {
        ReadErrorKind::Limit
            .at(line, format!("this is longer than the limit of {} MiB", bytes >> 20))
    }

    pub(super) fn not_utf8(line: usize) -> ReadError {
        ReadErrorKind::Encoding.at(line, "this is not UTF-8 text; save as CSV UTF-8 or UTF-8 text")
    }

    pub(super) fn in_goal(self) -> ReadError {
        ReadError { message: format!("in the goal, {}", self.message).into(), ..self }
    }
}

/// The start of a user's text, made safe to show on a terminal.
pub(crate) fn excerpt(text: &str) -> String {
    const SHOWN: usize = 60;
    let mut shown = String::new();
    for c in text.chars().take(SHOWN) {
        match c {
            '"' | '\'' | '\\' => shown.push(c),
            _ if WALL.starts_with(c) => shown.push('#'),
            _ => shown.extend(c.escape_debug()),
        }
    }
    if text.chars().nth(SHOWN).is_some() { shown + "..." } else { shown }
}
