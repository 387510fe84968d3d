//! The words that an answer is made of, and what can be wrong with them.

use crate::{Move, ReadError, Size};

/// More than the longest answer to any board, and little enough to hold in memory.
pub(super) const MAX_MOVES: usize = 20_000_000;

pub(super) fn tiles<'a>(words: impl Iterator<Item = &'a str>) -> Result<Vec<u16>, MovesError> {
    words.map(|word| word.parse().map_err(|_| unreadable(word))).collect()
}

pub(super) fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

pub(super) fn unreadable(word: &str) -> MovesError {
    MovesError::Unreadable(crate::read::excerpt(word))
}

pub(super) fn arrow(symbol: char) -> Option<Move> {
    "↓←→↑".chars().position(|arrow| arrow == symbol).map(|index| Move::ALL[index])
}

/// Takes one direction, and the repeat count after it, off the front of lower-case text.
pub(super) fn take_run(text: &mut &str) -> Option<(Move, usize)> {
    let first = text.chars().next()?;
    let direction = Move::ALL.into_iter().find(|m| m.letter() == first).or_else(|| arrow(first))?;
    let rest = text.strip_prefix(direction.name()).unwrap_or(&text[first.len_utf8()..]);
    *text = rest.trim_start_matches(|c: char| c.is_ascii_digit());
    let count = match &rest[..rest.len() - text.len()] {
        "" => 1,
        digits => digits.parse().unwrap_or(usize::MAX),
    };
    Some((direction, count))
}

/// Why text is not a sequence of moves.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MovesError {
    /// This word, shortened and escaped, is no move in the notation.
    #[error("`{0}` is not a move; write u d l r, counts like R2, words like Up, or tile numbers")]
    Unreadable(String),
    /// There are more than 20 million.
    #[error("more than {MAX_MOVES} moves")]
    TooMany,
    /// The text is a list of boards, and one of them cannot be read.
    #[error("in the list of boards, {0}")]
    Board(ReadError),
    /// Tiles are named by their labels, and several have this one, here shortened and escaped.
    #[error("several tiles are labelled `{0}`, so a label does not say which one slides")]
    Twins(String),
    /// A board was to be made from moves, and there are none.
    #[error("there are no moves, so there is no board that they solve")]
    Empty,
    /// The moves end on the goal from no board.
    #[error(
        "these moves solve no {size} board: taken back from the goal, move {from_end} from the end is \
         illegal"
    )]
    NoStart {
        /// The goal's size.
        size: Size,
        /// Counted from 1 for the last move.
        from_end: usize,
        /// The name of another notation, in which they do solve one.
        instead: Option<&'static str>,
    },
}
