//! A search that goes one way, whatever the size of its nodes.

use npuzzle_core::{Move, Puzzle};

use super::border::Border;
use super::filter::BoundFilter;
use super::node::AHEAD;
use super::prefixes::Stretch;
use super::sample::{Forecast, Sampling};
use super::tree::{Found, Sweep, Tree};
use super::view::View;
use crate::model::Stop;
use crate::runtime::Budget;
use crate::short::MoveFilter;

/// A search of one board on one set of tables. A bound must have the parity of its solutions, and
/// `forecast` is about how many nodes the work will take.
pub(crate) trait Search {
    /// The heuristic's value on the start board.
    fn estimate(&self) -> usize;

    /// A solution of at most `bound` moves that begins in the stretch. If `bound` is the shortest
    /// length, it is the alphabetically first there.
    ///
    /// Move pruning may hide any solution but the alphabetically first of the shortest. So `None`
    /// proves that this one is longer than `bound`, or begins outside the stretch.
    fn first(
        &self,
        bound: usize,
        stretch: Stretch,
        forecast: u64,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Move>>, Stop>;

    /// Shows `found` every solution of `bound` moves, in order. There must be no shorter one.
    fn all(
        &self,
        bound: usize,
        forecast: u64,
        budget: &mut Budget,
        found: Found,
    ) -> Result<(), Stop>;

    /// Keeps a beam to the boards that may lie on a solution of `bound` moves.
    fn filter(&self, bound: usize) -> Box<dyn MoveFilter + '_>;

    fn forecast(&self, sampling: Sampling) -> Result<Forecast, Stop>;
}

/// A search with the smallest nodes that hold the views of the goal.
pub(crate) fn new<'a>(puzzle: &Puzzle, views: &[View<'a>; AHEAD]) -> Box<dyn Search + 'a> {
    match (puzzle.size().area(), views[0].tables.len().max(views[1].tables.len())) {
        (..=16, ..=2) => Box::new(Tree::<16, 2, AHEAD>::new(puzzle, views)),
        (..=16, ..=3) => Box::new(Tree::<16, 3, AHEAD>::new(puzzle, views)),
        _ => Box::new(Tree::<32, 5, AHEAD>::new(puzzle, views)),
    }
}

impl<const CELLS: usize, const GROUPS: usize> Search for Tree<'_, CELLS, GROUPS, AHEAD> {
    fn estimate(&self) -> usize {
        self.estimate()
    }

    fn first(
        &self,
        bound: usize,
        stretch: Stretch,
        forecast: u64,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Move>>, Stop> {
        self.first(Sweep::new(bound, stretch, forecast), budget)
    }

    fn all(
        &self,
        bound: usize,
        forecast: u64,
        budget: &mut Budget,
        found: Found,
    ) -> Result<(), Stop> {
        self.all(Sweep::new(bound, Stretch::WHOLE, forecast), budget, found)
    }

    fn filter(&self, bound: usize) -> Box<dyn MoveFilter + '_> {
        Box::new(BoundFilter::new(&self.rules, self.root(Sweep::new(bound, Stretch::WHOLE, 0))))
    }

    fn forecast(&self, sampling: Sampling) -> Result<Forecast, Stop> {
        self.sample(sampling, &Border::NONE, 0)
    }
}
