//! One iteration of IDA* for any tiles, metric and size, with no tables.
//!
//! It walks depth first through every sequence of moves of the given length, and turns back as
//! soon as the estimate says that the moves left are too few. A large board's solution may be too
//! long for recursion, so the path itself is the stack.

use npuzzle_core::{Grid, Metric, Move, Puzzle};

use super::crossings::Crossings;
use super::steps::{may_follow, single_moves};
use crate::model::Stop;
use crate::runtime::{Budget, Limits, SolutionList, Wanted};

pub(super) struct PlainSearch<'a> {
    puzzle: &'a Puzzle,
    metric: Metric,
    board: Grid,
    crossings: Crossings<'a>,
    /// Each move's direction, and the number of tiles that it slides.
    path: Vec<(Move, usize)>,
}

impl<'a> PlainSearch<'a> {
    pub fn new(puzzle: &'a Puzzle, metric: Metric, limits: Limits) -> Result<Self, Stop> {
        let (board, crossings) = (puzzle.start().clone(), Crossings::new(puzzle, metric, limits)?);
        Ok(PlainSearch { puzzle, metric, board, crossings, path: Vec::new() })
    }

    /// No solution is shorter than this.
    pub fn estimate(&self) -> usize {
        self.crossings.estimate()
    }

    /// The solutions of exactly `bound` moves. There must be no shorter one.
    pub fn iterate(
        mut self,
        bound: usize,
        wanted: Wanted,
        budget: &mut Budget,
    ) -> Result<Vec<Vec<Move>>, Stop> {
        let mut solutions = SolutionList::default();
        loop {
            budget.generate();
            let left = bound - self.path.len();
            if self.estimate() <= left {
                budget.expand()?;
                if left > 0 && self.begin_move(&Move::ALL) {
                    continue;
                }
                if self.puzzle.is_goal(&self.board) {
                    solutions.push(single_moves(&self.path), budget.limits)?;
                    if wanted == Wanted::First {
                        break;
                    }
                }
            }
            if !self.backtrack() {
                break;
            }
        }
        budget.store(bound + 1);
        Ok(solutions.into_vec())
    }

    /// Adds a move of one tile to the path, in the first of these directions that is possible.
    fn begin_move(&mut self, directions: &[Move]) -> bool {
        let last = self.path.last().map(|&(direction, _)| direction);
        for &direction in directions {
            if last.is_none_or(|last| may_follow(self.metric, last, direction))
                && self.slide(direction)
            {
                self.path.push((direction, 1));
                return true;
            }
        }
        false
    }

    /// Changes the last move for the next one to be tried in its place, going back as far as need
    /// be. Gives `false` once all have been tried.
    fn backtrack(&mut self) -> bool {
        while let Some((direction, tiles)) = self.path.pop() {
            if self.metric == Metric::Multi && self.slide(direction) {
                self.path.push((direction, tiles + 1));
                return true;
            }
            for _ in 0..tiles {
                self.slide(direction.opposite());
            }
            if self.begin_move(&Move::ALL[direction as usize + 1..]) {
                return true;
            }
        }
        false
    }

    fn slide(&mut self, direction: Move) -> bool {
        self.board.slide(direction).map(|slide| self.crossings.follow(slide)).is_some()
    }
}
