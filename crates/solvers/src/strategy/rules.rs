//! The facts about a puzzle on which the choice of engine turns.

use npuzzle_core::{Metric, Puzzle, Size, Tile};

use crate::general::{self, SparseGoal};
use crate::model::{Algorithm, MAX_EXACT_CELLS, MAX_PATTERN_CELLS};
use crate::tuning::large::{MAX_EXACT_BOARDS, MAX_EXACT_SPARSE_BOARDS};
use crate::tuning::planner::MAX_TABLE_BYTES;
use crate::variant;

/// Whether the ordinary engines' estimates would be wrong: for pushes, twins, free cells, walls,
/// fixed tiles or costs.
#[inline]
pub(crate) fn is_general(puzzle: &Puzzle, metric: Metric) -> bool {
    metric != Metric::Single || !puzzle.is_ordinary()
}

/// Whether a table of every board can answer a puzzle.
#[inline]
pub(crate) fn has_distance_table(puzzle: &Puzzle, metric: Metric) -> bool {
    Algorithm::Table.fits(puzzle.size()) && !is_general(puzzle, metric)
}

/// Whether a puzzle's length is proven even if no proof is asked for.
pub(crate) fn is_always_proven(puzzle: &Puzzle) -> bool {
    if puzzle.is_variant() {
        return variant::reachable(puzzle).area() <= MAX_EXACT_CELLS;
    }
    let area = puzzle.size().area();
    area <= MAX_EXACT_CELLS
        || (area <= MAX_PATTERN_CELLS && general::count_boards(puzzle) <= MAX_EXACT_BOARDS)
        || is_sparse_within(puzzle, MAX_EXACT_SPARSE_BOARDS)
}

/// Whether a board is too large for pattern tables, but so few of its tiles matter that a table can
/// have an entry for every way to place them.
pub(crate) fn is_sparse(puzzle: &Puzzle) -> bool {
    is_sparse_within(puzzle, MAX_TABLE_BYTES)
}

pub(super) fn is_sparse_within(puzzle: &Puzzle, entries: usize) -> bool {
    puzzle.size().area() > MAX_PATTERN_CELLS
        && !puzzle.has_one_goal()
        && SparseGoal::of(puzzle, Metric::Single).is_some_and(|(goal, _)| goal.numbers() <= entries)
}

/// Whether one board keeps every core busy, so that a batch gains nothing from taking several.
pub(crate) fn takes_every_core(size: Size) -> bool {
    size.area() > MAX_EXACT_CELLS
}

/// Whether a puzzle's solutions are all odd or all even, so that no move leaves the goal as far
/// as it was. That is so if the blank goes one step a move, and has just one cell to end on.
pub(crate) fn lengths_go_in_twos(puzzle: &Puzzle, metric: Metric) -> bool {
    metric == Metric::Single
        && (puzzle.has_one_goal() || puzzle.wanted(puzzle.goal().blank()) == Some(Tile::BLANK))
}
