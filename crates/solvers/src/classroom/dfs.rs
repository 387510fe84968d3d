//! Depth-first search: the frontier is a stack, so the newest board is expanded first. That is all
//! that sets it apart from breadth-first search, and its solutions can be thousands of moves long.
//!
//! ```
//! # use npuzzle_solvers::*;
//! let mut request = Request::default();
//! (request.algorithm, request.order) = (Some(Algorithm::Dfs), Some("udlr".parse()?));
//! let puzzle = Puzzle::new("6 1 8/4 0 2/7 3 5".parse()?, &Goal::BlankFirst)?;
//! let answer = Solver::default().with(request)?.solve(&puzzle);
//! assert_eq!((answer.status, answer.length()), (Status::Solved, Some(46_142)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Without the reached set it would go round in circles. With it, it needs as much memory as
//! breadth-first search; `iddfs.rs` shows the way out.

use npuzzle_core::Move;

use super::reached::Reached;
use super::tree::Tree;
use super::{Observer, Problem};
use crate::model::Stop;

pub(super) fn search(problem: &Problem, observer: &mut Observer) -> Result<Vec<Move>, Stop> {
    let (mut tree, root) = Tree::new(problem);
    observer.keep(&root, 0)?;
    let mut reached = Reached::with(&root);
    let mut frontier = vec![root];

    while let Some(node) = frontier.pop() {
        if problem.is_goal(&node.state) {
            return Ok(tree.path_to(&node));
        }
        observer.expand(&node, frontier.len())?;
        // The first child goes on the stack last, so that it comes off first.
        for child in tree.children(&node).rev() {
            observer.generate();
            if reached.insert(&child) {
                observer.keep(&child, frontier.len())?;
                if problem.tests_early && problem.is_goal(&child.state) {
                    return Ok(tree.path_to(&child));
                }
                frontier.push(child);
            }
        }
    }
    unreachable!("the puzzle is solvable")
}
