//! Puts the results of a proof's pieces together.

use std::collections::BTreeMap;

use npuzzle_core::Puzzle;

use super::piece::{Piece, PieceResult, ProofError};
use crate::heuristic::{Heuristic, LinearConflict};
use crate::model::{Algorithm, Finding, Method};

/// The results of one split so far. They may come in any order, and more than once.
#[derive(Clone, Debug)]
pub struct Proof {
    /// The result with the shortest solution; among equals, the alphabetically first.
    best: Piece,
    /// By number, the result that proves the most.
    results: BTreeMap<usize, Piece>,
}

impl Proof {
    /// The first result decides which split this is.
    pub fn new(PieceResult { piece, .. }: PieceResult) -> Proof {
        Proof { results: [(piece.number, piece.clone())].into(), best: piece }
    }

    /// Takes in another result, unless it is of another puzzle or split.
    pub fn add(&mut self, PieceResult { piece, .. }: PieceResult) -> Result<(), ProofError> {
        let result = |number: usize| self.results.get(&number).map(|known| known.range);
        let (number, range) = (piece.number, piece.range);
        // The ranges themselves must fit together, so nothing rests on the checksum.
        let fits = piece.whole == self.best.whole
            && result(number).is_none_or(|same| same == range)
            && result(number - 1).is_none_or(|before| before.to == Some(range.from))
            && result(number + 1).is_none_or(|after| range.to == Some(after.from));
        if piece.whole.puzzle != self.best.whole.puzzle {
            return Err(ProofError::OtherPuzzle);
        } else if !fits {
            return Err(ProofError::OtherSplit);
        }
        if (piece.length(), &piece.moves) < (self.best.length(), &self.best.moves) {
            self.best = piece.clone();
        }
        let known = self.results.entry(number).or_insert_with(|| piece.clone());
        known.lower_bound = known.lower_bound.max(piece.lower_bound);
        Ok(())
    }

    /// The puzzle that the results are about.
    pub fn puzzle(&self) -> &Puzzle {
        &self.best.whole.puzzle
    }

    /// The numbers of the pieces that have no result, or only one that a limit cut short.
    pub fn missing(&self) -> Vec<usize> {
        let is_done = |number: &usize| {
            self.results.get(number).is_some_and(|piece| piece.lower_bound >= self.best.length())
        };
        (1..=self.best.whole.pieces).filter(|number| !is_done(number)).collect()
    }

    /// The shortest solution in any result, and the least of the pieces' lower bounds.
    pub(crate) fn finding(&self) -> Finding {
        let (puzzle, length) = (self.puzzle(), self.best.length());
        let estimate = LinearConflict::new(puzzle.goal()).estimate(puzzle.start());
        let without_result = estimate.min(length.saturating_sub(2));
        let bound = |number| self.results.get(&number).map_or(without_result, |r| r.lower_bound);
        let lower_bound = (1..=self.best.whole.pieces).map(bound).fold(length, usize::min);
        let (moves, method) = (self.best.moves.clone(), Method::Search(Algorithm::IdaStar));
        Finding { lower_bound, moves, method, stopped: None }
    }
}
