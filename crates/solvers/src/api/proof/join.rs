//! Puts the results of a proof's pieces together.

use std::collections::BTreeMap;

use npuzzle_core::Puzzle;

use super::{Piece, PieceResult, ProofError};
use crate::exact::fast::Prefix;
use crate::heuristic::{Heuristic, LinearConflict};
use crate::model::{Algorithm, Answer, Finding, Method};
use crate::runtime::Runtime;
use crate::strategy::{Job, Tables};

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
        let result = |number: usize| self.results.get(&number).map(|known| known.stretch);
        let (number, stretch) = (piece.number, piece.stretch);
        // The stretches themselves must fit together, so nothing rests on the checksum.
        let fits = piece.whole == self.best.whole
            && result(number).is_none_or(|same| same == stretch)
            && result(number - 1).is_none_or(|before| before.to == Some(stretch.from))
            && result(number + 1).is_none_or(|after| stretch.to == Some(after.from));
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

    /// The shortest solution in any result. It is optimal only if no piece is missing.
    pub fn answer(&self) -> Answer {
        let (puzzle, length) = (self.puzzle(), self.best.length());
        let estimate = LinearConflict::new(puzzle.goal()).estimate(puzzle.start());
        let without_result = estimate.min(length.saturating_sub(2));
        let bound = |number| self.results.get(&number).map_or(without_result, |r| r.lower_bound);
        let lower_bound = (1..=self.best.whole.pieces).map(bound).fold(length, usize::min);
        let finding = Finding { lower_bound, moves: self.best.moves.clone(), stopped: None };
        let (tables, runtime) = (Tables::new(None), Runtime::new(None, 1));
        Job::new(puzzle, &tables, runtime.unlimited())
            .run(|job| job.accept(finding, Method::Search(Algorithm::IdaStar)))
    }
}

impl Piece {
    /// Whether the stretch reaches the ends of the tree, if the piece is the first or the last.
    pub(super) fn is_placed_rightly(&self) -> bool {
        let (from, to, pieces) = (self.stretch.from, self.stretch.to, self.whole.pieces);
        (1..=pieces).contains(&self.number)
            && (self.number > 1 || from == Prefix::default())
            && (self.number == pieces) == to.is_none()
    }
}
