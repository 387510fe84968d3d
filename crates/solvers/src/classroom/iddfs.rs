//! Iterative deepening: the depth-limited search of `dls.rs`, run with the limits 0, 1, 2 and so
//! on. Like breadth-first search it finds the fewest moves, yet it keeps only the path that it is on.
//!
//! ```
//! # use npuzzle_solvers::*;
//! let mut request = Request::default();
//! request.algorithm = Some(Algorithm::Iddfs);
//! let puzzle = Puzzle::new("2 8 3/1 6 4/7 0 5".parse()?, &Goal::Spiral)?;
//! let answer = Solver::default().with(request)?.solve(&puzzle);
//! assert_eq!((answer.length(), answer.stats.peak_stored), (Some(5), 6));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use npuzzle_core::Move;

use super::dls::depth_limited;
use super::{Observer, Problem};
use crate::model::Stop;

pub(super) fn search(problem: &Problem, observer: &mut Observer) -> Result<Vec<Move>, Stop> {
    let mut limit = 0;
    loop {
        observer.start_iteration(limit.into());
        if let Some(solution) = depth_limited(problem, limit, observer)? {
            return Ok(solution);
        }
        limit += 1;
    }
}
