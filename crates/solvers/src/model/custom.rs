//! A heuristic that the caller writes.

use std::fmt;
use std::sync::Arc;

use npuzzle_core::Grid;

/// Estimates are cut off at this size, so that sums of them stay finite.
const MAX_ESTIMATE: f64 = 1e12;

type Function = dyn Fn(&Grid, &Grid) -> f64 + Send + Sync;

/// The caller's own estimate of the moves from a board to a goal. Nobody has proven that it is
/// never too high, so no solution found with it is called shortest.
///
/// ```
/// # use npuzzle_solvers::*;
/// let rows_astray = |board: &Grid, goal: &Grid| {
///     board.rows().zip(goal.rows()).filter(|(row, wanted)| row != wanted).count() as f64
/// };
/// let mut request = Request::default();
/// request.algorithm = Some(Algorithm::AStar);
/// request.custom_heuristic = Some(CustomHeuristic::new(rows_astray));
/// let puzzle = Puzzle::new("4 1 2/5 0 3".parse()?, &Goal::BlankLast)?;
/// let answer = Solver::default().with(request)?.solve(&puzzle);
/// assert_eq!((answer.status, answer.length()), (Status::Solved, Some(5)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct CustomHeuristic(Arc<Function>);

impl CustomHeuristic {
    /// The function gets a board and the goal; NaN counts as 0. It may be slow, as the limits are
    /// checked at every expansion. If it cannot go on, it should set
    /// [`Request::cancel`](crate::Request::cancel). [`Solver::solve`](crate::Solver::solve) calls
    /// it on the caller's thread, and a batch on any.
    pub fn new(estimate: impl Fn(&Grid, &Grid) -> f64 + Send + Sync + 'static) -> CustomHeuristic {
        CustomHeuristic(Arc::new(estimate))
    }

    pub(crate) fn estimate(&self, board: &Grid, goal: &Grid) -> f64 {
        match self.0(board, goal) {
            estimate if estimate.abs() > 0.0 => estimate.clamp(-MAX_ESTIMATE, MAX_ESTIMATE),
            _ => 0.0,
        }
    }
}

impl fmt::Debug for CustomHeuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CustomHeuristic").finish_non_exhaustive()
    }
}
