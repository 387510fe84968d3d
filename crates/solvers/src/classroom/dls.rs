//! Depth-limited search: a depth-first search that turns back after so many moves. It keeps only
//! the path that it is on. It finds a solution if there is one within the limit, though not always
//! the shortest.
//!
//! ```
//! # use npuzzle_solvers::*;
//! let puzzle = Puzzle::new("2 8 3/1 6 4/7 0 5".parse()?, &Goal::Spiral)?;
//! let within = |moves| {
//!     let mut request = Request::default();
//!     (request.algorithm, request.depth_limit) = (Some(Algorithm::Dls), Some(moves));
//!     Solver::default().with(request).map(|solver| solver.solve(&puzzle))
//! };
//! assert_eq!(within(5)?.length(), Some(5));
//! assert_eq!(within(4)?.stopped, Some(Stop::Depth));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use npuzzle_core::Move;

use super::path::Path;
use super::{Observer, Problem};
use crate::model::Stop;

pub(super) fn search(problem: &Problem, observer: &mut Observer) -> Result<Vec<Move>, Stop> {
    let solution = depth_limited(problem, problem.depth_limit, observer)?;
    if solution.is_none() {
        observer.least_f(f64::from(problem.depth_limit) + 1.0);
    }
    solution.ok_or(Stop::Depth)
}

pub(super) fn depth_limited(
    problem: &Problem,
    limit: u32,
    observer: &mut Observer,
) -> Result<Option<Vec<Move>>, Stop> {
    let mut path = Path::new(problem);
    loop {
        observer.visit(&path)?;
        if path.is_at_goal() {
            return Ok(Some(path.moves()));
        } else if path.depth() == limit {
            path.cut_off();
        } else {
            observer.expand(&path, path.depth() as usize)?;
        }
        if !path.advance() {
            return Ok(None);
        }
        observer.generate();
    }
}
