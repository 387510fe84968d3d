//! Bidirectional breadth-first search: layers grow around the start and around the goal until they
//! touch. Each side goes half as deep as plain BFS, so it stores about the square root as many
//! boards. The layers are those of `layers.rs`, so read that first.
//!
//! ```
//! # use npuzzle_solvers::*;
//! let mut request = Request::default();
//! request.algorithm = Some(Algorithm::Bidirectional);
//! let puzzle = Puzzle::new("8 6 7/2 5 4/3 0 1".parse()?, &Goal::BlankLast)?;
//! let answer = Solver::default().with(request)?.solve(&puzzle);
//! assert_eq!(answer.length(), Some(31));
//! assert!(answer.stats.peak_stored < 181_440 / 8);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use ahash::AHashSet;
use npuzzle_core::{Move, Puzzle};

use super::layers::{Layers, walk};
use super::state::{State, with_state};
use crate::model::{Algorithm, Finding, Method, Stop};
use crate::runtime::Budget;

/// The alphabetically first shortest solution.
pub(crate) fn solve(puzzle: &Puzzle, budget: &mut Budget) -> Finding {
    let mut lower_bound = 0;
    let result = with_state!(puzzle.size(), S => search::<S>(puzzle, &mut lower_bound, budget));
    Finding::of(result, lower_bound, Method::Search(Algorithm::Bidirectional))
}

fn search<S: State>(
    puzzle: &Puzzle,
    lower_bound: &mut usize,
    budget: &mut Budget,
) -> Result<Vec<Move>, Stop> {
    let start = S::of(puzzle.start());
    let mut forward = Layers::around(start.clone());
    let mut backward = Layers::around(S::of(puzzle.goal()));
    let meeting = loop {
        let common = forward.frontier().intersection(backward.frontier());
        let meeting: AHashSet<S> = common.cloned().collect();
        if !meeting.is_empty() {
            break meeting;
        }
        *lower_bound = forward.depth() + backward.depth() + 1;
        budget.report(*lower_bound, None, None);
        let forward_is_smaller = forward.frontier().len() <= backward.frontier().len();
        if forward_is_smaller { &mut forward } else { &mut backward }.grow(budget)?;
        budget.store(forward.boards() + backward.boards());
    };

    // Any meeting board gives a shortest solution, but which one comes first in a hash set is
    // chance. So find all the boards on shortest paths, going back to the start, and then walk
    // forward among them.
    let mut on_paths = vec![meeting];
    for depth in (0..forward.depth()).rev() {
        let later = on_paths[on_paths.len() - 1].iter();
        let neighbours = later.flat_map(|board| board.successors().map(|(_, next)| next));
        let earlier = neighbours.filter(|board| forward.at(depth).contains(board)).collect();
        on_paths.push(earlier);
    }
    let (mut moves, middle) = walk(start, on_paths.iter().rev().skip(1));
    moves.extend(backward.way_in(middle));
    Ok(moves)
}
