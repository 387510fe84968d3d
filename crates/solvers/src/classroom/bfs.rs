//! Breadth-first search: the frontier is a queue, so all boards one move from the start are
//! expanded, then all at two moves, and so on. The first solution has the fewest moves, though
//! with costs it may not be the cheapest.
//!
//! ```
//! # use npuzzle_solvers::*;
//! let mut request = Request::default();
//! (request.algorithm, request.order) = (Some(Algorithm::Bfs), Some("udlr".parse()?));
//! let puzzle = Puzzle::new("1 2 5/3 4 0/6 7 8".parse()?, &Goal::BlankFirst)?;
//! let answer = Solver::default().with(request)?.solve(&puzzle);
//! assert_eq!((answer.length(), answer.stats.expanded), (Some(3), 10));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! It keeps every board that it meets, and a layer of the 15-puzzle is about twice the one before.
//! So a few gigabytes take it a little past 20 moves.

use std::collections::VecDeque;

use npuzzle_core::Move;

use super::reached::Reached;
use super::tree::Tree;
use super::{Observer, Problem};
use crate::model::Stop;

pub(super) fn search(problem: &Problem, observer: &mut Observer) -> Result<Vec<Move>, Stop> {
    let (mut tree, root) = Tree::new(problem);
    observer.keep(&root, 0)?;
    let mut reached = Reached::with(&root);
    let mut frontier = VecDeque::from([root]);

    while let Some(node) = frontier.pop_front() {
        // Every board that is nearer to the start has been seen, and was not the goal.
        observer.least_f(node.depth.into());
        if problem.is_goal(&node.state) {
            return Ok(tree.path_to(&node));
        }
        observer.expand(&node, frontier.len())?;
        for child in tree.children(&node) {
            observer.generate();
            if reached.insert(&child) {
                observer.keep(&child, frontier.len())?;
                if problem.tests_early && problem.is_goal(&child.state) {
                    return Ok(tree.path_to(&child));
                }
                frontier.push_back(child);
            }
        }
    }
    unreachable!("the puzzle is solvable")
}
