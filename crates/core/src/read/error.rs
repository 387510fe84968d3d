//! What can be wrong with input, in the user's terms.

use crate::{Size, SizeError};

/// Input that is not a board. It prints as `line 4: tile 5 appears twice and 6 is missing`, with
/// any control character from the input escaped. It names no flag or setting: a program can tell
/// from the [kind](ReadError::kind) which of its own would help.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct ReadError {
    line: usize,
    kind: ReadErrorKind,
    message: Box<str>,
}

/// The kinds of [`ReadError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ReadErrorKind {
    /// A tile is repeated or too large. A goal of [other labels](crate::Reader::labels) may take it.
    Tiles,
    /// The highest tile is one too large, as when a picture's gap is not in the last corner.
    Picture,
    /// There is no blank, or there are several, or walls.
    Blanks,
    /// A label does not suit the goal, or cannot be one.
    Label,
    /// A word is neither a tile nor a blank.
    Word,
    /// The rows are uneven, or the cells do not fill the size that was given.
    Shape,
    /// The cells may make a board if its size is given.
    NeedsSize,
    /// The rows fit this size, which is the given one turned.
    Transposed(Size),
    /// One line holds several boards of this size.
    SeveralBoards(Size),
    /// A goal is refused, missing, of another size, or serves no board.
    Goal,
    /// A goal follows a board that has been handed over. [Pairs](crate::Reader::pairs) would wait.
    LateGoal,
    /// There is text, but no board in it.
    NoBoard,
    /// There is a second board where one is wanted.
    Count,
    /// A record is not valid JSON or CSV, or has no board.
    Record,
    /// The input is PDDL, LaTeX or a program.
    Unsupported,
    /// A board, line or record is over its limit.
    Limit,
}

impl ReadErrorKind {
    pub(super) fn at(self, line: usize, message: impl Into<Box<str>>) -> ReadError {
        ReadError { line, kind: self, message: message.into() }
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

    pub(super) fn second_board(line: usize) -> ReadError {
        ReadErrorKind::Count.at(line, "a second board starts here, but only one is wanted")
    }

    pub(super) fn too_large(line: usize) -> ReadError {
        ReadErrorKind::Limit.at(line, SizeError::OutOfRange.to_string())
    }

    pub(super) fn long_line(line: usize) -> ReadError {
        ReadErrorKind::Limit.at(line, "the line is longer than the limit of 1 MiB")
    }

    pub(super) fn long_record(line: usize) -> ReadError {
        ReadErrorKind::Limit.at(line, "the record is longer than the limit of 128 MiB")
    }

    pub(super) fn not_a_goal(line: usize, text: &str) -> ReadError {
        let message =
            format!("`{}` is neither a board nor the name of a goal", excerpt(text.trim()));
        ReadErrorKind::Goal.at(line, message)
    }

    pub(super) fn wall(line: usize) -> ReadError {
        let message = "a # here would be a wall, and walls are not supported";
        ReadErrorKind::Blanks.at(line, message)
    }

    pub(super) fn in_goal(self) -> ReadError {
        self.kind.at(self.line, format!("in the goal, {}", self.message))
    }

    pub(super) fn refused_goal(line: usize) -> ReadError {
        ReadErrorKind::Goal.at(line, "this looks like a goal, not a board to solve")
    }

    pub(super) fn word(line: usize, word: &str) -> ReadError {
        let advice = "write tiles as numbers and the blank as 0, x or _";
        let message = format!("`{}` is not a tile or a blank; {advice}", excerpt(word));
        ReadErrorKind::Word.at(line, message)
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
