//! A piece of a proof, and its result.
//!
//! A piece is a range of all paths from one end, in alphabetical order. Its result says how short
//! the first of the shortest solutions can be if it lies in that range. It lies in one of them,
//! so the least of those lengths is a lower bound.

use npuzzle_core::{Move, Puzzle};

use super::prefixes::{Prefix, PrefixRange};
use crate::model::{HeuristicKind, MAX_PATTERN_CELLS, Stop};

/// More pieces than this could not be cut evenly.
const MAX_PIECES: usize = 4096;

/// A part of the search for a shorter solution than one that is known. It prints and parses as one
/// line of JSON, which holds all that a machine needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub(super) whole: Whole,
    /// From 1.
    pub(super) number: usize,
    pub(super) range: PrefixRange,
    /// The best solution known; `None` if the puzzle is unsolvable.
    pub(super) moves: Option<Vec<Move>>,
    /// If the first of the shortest solutions is in the range, it is at least this long.
    pub(super) lower_bound: usize,
}

/// What all the pieces of one split have in common.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Whole {
    pub(super) puzzle: Puzzle,
    /// A checksum of the cuts.
    pub(super) split: u32,
    pub(super) pieces: usize,
    /// The ranges are of paths from the goal.
    pub(super) backwards: bool,
}

/// What the work on a [`Piece`] established. It prints and parses as one line of JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceResult {
    pub(super) piece: Piece,
    pub(super) stopped: Option<Stop>,
}

/// Why a proof cannot be split, or a line cannot be a part of it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// The board is too large for pattern tables.
    #[error("a proof can be split only up to {MAX_PATTERN_CELLS} cells")]
    TooLarge,
    /// The puzzle is not ordinary, or the request counts pushes.
    #[error("a proof cannot be split for pushes, repeated tiles, free cells, walls or costs")]
    Unsupported,
    /// The number of pieces is out of range.
    #[error("a proof is split into 1 to {MAX_PIECES} pieces")]
    Pieces,
    /// A limit came before the split was made.
    #[error(transparent)]
    Stopped(#[from] Stop),
    /// The line is cut off, or is none of ours.
    #[error("this is no whole line of a proof")]
    Unreadable,
    /// The line has this format version, which this release does not know.
    #[error("this line has version {0} of the proof format, which this release does not know")]
    Version(u64),
    /// The line is whole, but what it says cannot be so.
    #[error("this line of a proof has been changed: {0}")]
    Inconsistent(&'static str),
    /// A piece was given in place of a result.
    #[error("this is a piece, and not its result")]
    NotAResult,
    /// A result was given in place of a piece.
    #[error("this is a result, and not a piece")]
    NotAPiece,
    /// The result is of another puzzle than the first.
    #[error("this result is of another board or goal")]
    OtherPuzzle,
    /// The result is of the same puzzle, cut up in another way.
    #[error("this result is of another split")]
    OtherSplit,
}

impl Piece {
    /// Its number in the split, from 1.
    pub fn number(&self) -> usize {
        self.number
    }

    pub(super) fn length(&self) -> usize {
        self.moves.as_ref().map_or(0, Vec::len)
    }

    /// Whether the range reaches the ends of the tree, if the piece is the first or the last.
    pub(super) fn is_placed_rightly(&self) -> bool {
        let (from, to, pieces) = (self.range.from, self.range.to, self.whole.pieces);
        (1..=pieces).contains(&self.number)
            && (self.number > 1 || from == Prefix::default())
            && (self.number == pieces) == to.is_none()
    }
}

impl PieceResult {
    /// The limit that ended the work early, if one did. A line does not keep it.
    pub fn stopped(&self) -> Option<Stop> {
        self.stopped
    }
}

/// Whether a puzzle's proof can be cut into so many pieces.
pub(crate) fn check(puzzle: &Puzzle, pieces: usize) -> Result<(), ProofError> {
    match () {
        _ if !HeuristicKind::Patterns.fits(puzzle.size()) => Err(ProofError::TooLarge),
        _ if !puzzle.is_ordinary() => Err(ProofError::Unsupported),
        _ if !(1..=MAX_PIECES).contains(&pieces) => Err(ProofError::Pieces),
        _ => Ok(()),
    }
}
