//! A bound for boards on which few tiles are misplaced, but far from the blank.

use npuzzle_core::Puzzle;

/// The blank must visit every cell whose content changes, and then go home. So no solution is
/// shorter than the longest such trip.
pub(crate) fn round_trip(puzzle: &Puzzle) -> usize {
    let (size, start, goal) = (puzzle.size(), puzzle.start(), puzzle.goal());
    let wrong = size.cells().filter(|&cell| start.tile(cell) != goal.tile(cell));
    let trip = |cell| size.distance(start.blank(), cell) + size.distance(cell, goal.blank());
    wrong.map(trip).max().unwrap_or(0)
}
