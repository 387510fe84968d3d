//! One proof in pieces, for many machines: split it, work on each piece, and join the results.
//!
//! A piece is a stretch of all paths from one end, in alphabetical order. Its result says how short
//! the first of the shortest solutions can be if it lies in that stretch. It lies in one of them,
//! so the least of those lengths is a lower bound.

mod join;
mod line;

use npuzzle_core::{Metric, Move, Puzzle};

pub use join::Proof;

use super::Solver;
use crate::exact::fast::{Prefix, Stretch};
use crate::model::{HeuristicKind, MAX_PATTERN_CELLS, Stop, undone};
use crate::strategy::{Job, is_always_proven};

/// More pieces than this could not be cut evenly.
const MAX_PIECES: usize = 4096;

/// A part of the search for a shorter solution than one that is known. It prints and parses as one
/// line of JSON, which holds all that a machine needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    whole: Whole,
    /// From 1.
    number: usize,
    stretch: Stretch,
    /// The best solution known; `None` if the puzzle is unsolvable.
    moves: Option<Vec<Move>>,
    /// If the first of the shortest solutions is in the stretch, it is at least this long.
    lower_bound: usize,
}

/// What all the pieces of one split have in common.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Whole {
    puzzle: Puzzle,
    /// A checksum of the cuts.
    split: u32,
    pieces: usize,
    /// The stretches are of paths from the goal.
    backwards: bool,
}

/// What the work on a [`Piece`] established. It prints and parses as one line of JSON.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceResult {
    piece: Piece,
    stopped: Option<Stop>,
}

/// Why a proof cannot be split, or a line cannot be a part of it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// The board is too large for pattern tables.
    #[error("a proof can be split only up to {MAX_PATTERN_CELLS} cells")]
    TooLarge,
    /// The puzzle has twins or free cells, or the request counts pushes.
    #[error("a proof cannot be split for pushes, repeated tiles or a goal with free cells")]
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

    fn length(&self) -> usize {
        self.moves.as_ref().map_or(0, Vec::len)
    }
}

impl PieceResult {
    /// The limit that ended the work early, if one did. A line does not keep it.
    pub fn stopped(&self) -> Option<Stop> {
        self.stopped
    }
}

impl Solver {
    /// Finds a short solution, and cuts the search for a shorter one into pieces of about equal
    /// cost. [`Request::improve`](crate::Request::improve) gives the first part more time.
    ///
    /// ```
    /// # use npuzzle_solvers::*;
    /// let (solver, puzzle) = (Solver::default(), Puzzle::new("867/254/301".parse()?, &Goal::BlankLast)?);
    /// let pieces = solver.split_proof(&puzzle, 2)?;
    /// let mut proof = Proof::new(solver.work_on(&pieces[1]));
    /// assert_eq!(proof.missing(), [1]);
    /// proof.add(solver.work_on(&pieces[0].to_string().parse()?))?;
    /// assert_eq!(proof.answer().status, Status::Optimal);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn split_proof(&self, puzzle: &Puzzle, pieces: usize) -> Result<Vec<Piece>, ProofError> {
        check(puzzle, pieces)?;
        if self.request.metric != Metric::Single {
            return Err(ProofError::Unsupported);
        }
        let (mut backwards, mut cuts) = (false, vec![Prefix::default(); pieces - 1]);
        let answer = self.answer(puzzle, |job| {
            match job.auto(false, self.request.improve) {
                // The pieces can do without a wide beam.
                Err(Stop::Memory) if !is_always_proven(puzzle) => {}
                result => result?,
            }
            if let Some(cut) = job.place_cuts(pieces)? {
                (backwards, cuts) = cut;
            }
            Ok(())
        });
        if let Some(stop) = answer.stopped {
            return Err(stop.into());
        }
        let cuts_as_bytes = cuts.iter().flat_map(|cut| line::letters(&cut.shortest()).into_bytes());
        let split = crc32fast::hash(&cuts_as_bytes.collect::<Vec<_>>());
        let whole = Whole { puzzle: puzzle.clone(), split, pieces, backwards };
        let piece = |number: usize| {
            let from = number.checked_sub(2).map_or(Prefix::default(), |before| cuts[before]);
            let stretch = Stretch { from, to: cuts.get(number - 1).copied() };
            let (moves, lower_bound) = (answer.moves.clone(), answer.lower_bound);
            Piece { whole: whole.clone(), number, stretch, moves, lower_bound }
        };
        Ok((1..=pieces).map(piece).collect())
    }

    /// Searches a piece. If a limit ends the work, the result still has any shorter solution that
    /// was found, but the piece stays [missing](Proof::missing).
    pub fn work_on(&self, piece: &Piece) -> PieceResult {
        let (Whole { puzzle, backwards, .. }, mut piece) = (&piece.whole, piece.clone());
        let Some(moves) = piece.moves.as_mut().filter(|moves| moves.len() > piece.lower_bound)
        else {
            return PieceResult { piece, stopped: None };
        };
        let turned = |moves: &[Move]| if *backwards { undone(moves) } else { moves.to_vec() };
        let oriented = if *backwards { &puzzle.reversed() } else { puzzle };
        let (mut job, mut best) = (Job::new(oriented, &self.tables, self.limits()), turned(moves));
        let stopped = job.search_stretch(piece.stretch, &mut best).err();
        *moves = turned(&best);
        if stopped.is_none() {
            piece.lower_bound = best.len();
        }
        PieceResult { piece, stopped }
    }
}

fn check(puzzle: &Puzzle, pieces: usize) -> Result<(), ProofError> {
    match () {
        _ if !HeuristicKind::Patterns.fits(puzzle.size()) => Err(ProofError::TooLarge),
        _ if !puzzle.is_ordinary() => Err(ProofError::Unsupported),
        _ if !(1..=MAX_PIECES).contains(&pieces) => Err(ProofError::Pieces),
        _ => Ok(()),
    }
}
