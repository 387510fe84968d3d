//! The facts about a puzzle on which the choice of engine turns.

use npuzzle_core::{Metric, Puzzle, Size, Tile};

use super::Job;
use crate::general;
use crate::model::{Finding, MAX_EXACT_CELLS, MAX_PATTERN_CELLS, Stop};

/// A puzzle with no more boards than this is proven unasked, since one table can hold them all. A
/// 5x5's first row has 128 million.
const MAX_EXACT_BOARDS: f64 = 2e8;

/// Whether the ordinary engines' estimates would be wrong: for pushes, twins or free cells.
#[inline]
pub(crate) fn is_general(puzzle: &Puzzle, metric: Metric) -> bool {
    metric != Metric::Single || !puzzle.is_ordinary()
}

/// Whether a puzzle's length is proven even if no proof is asked for.
pub(crate) fn is_always_proven(puzzle: &Puzzle) -> bool {
    let area = puzzle.size().area();
    area <= MAX_EXACT_CELLS
        || (area <= MAX_PATTERN_CELLS && general::count_boards(puzzle) <= MAX_EXACT_BOARDS)
}

/// Whether one board keeps every core busy, so that a batch gains nothing from taking several.
pub(crate) fn takes_every_core(size: Size) -> bool {
    size.area() > MAX_EXACT_CELLS
}

/// Whether a puzzle's solutions are all odd or all even, so that no move leaves the goal as far
/// as it was. That is so if the blank goes one step a move, and has just one cell to end on.
pub(crate) fn lengths_go_in_twos(puzzle: &Puzzle, metric: Metric) -> bool {
    metric == Metric::Single
        && (puzzle.is_ordinary() || puzzle.wanted(puzzle.goal().blank()) == Some(Tile::BLANK))
}

impl Job<'_> {
    #[inline]
    pub fn is_general(&self) -> bool {
        is_general(self.puzzle, self.metric())
    }

    /// Raises the lower bound to the first possible length from `bound` on. Lengths that go in
    /// twos are odd or even as the blank's distance from home is.
    pub(super) fn take_bound(&mut self, bound: usize) -> Result<(), Stop> {
        let (puzzle, bound) = (self.puzzle, bound.max(self.bounds().lower()));
        let blank_distance = puzzle.size().distance(puzzle.start().blank(), puzzle.goal().blank());
        let is_skipped =
            lengths_go_in_twos(puzzle, self.metric()) && (bound + blank_distance) % 2 == 1;
        self.accept(Finding::bound(bound + usize::from(is_skipped)), self.method)
    }
}
