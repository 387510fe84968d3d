//! Best-first search: the frontier is a priority queue, and the board with the least *f* is
//! expanded first. With *g* for the cost so far, which is 1 a move unless the puzzle has costs, and
//! *h* for the estimate of what is left:
//!
//! | *f* | Search | Its solution |
//! |---|---|---|
//! | *g* | Uniform cost | is shortest |
//! | *g* + *h* | A* (Hart, Nilsson and Raphael, 1968) | is shortest, if *h* is never too high |
//! | *g* + *w* × *h* | Weighted A* (Pohl, 1970) | is then at most *w* times as long |
//! | *h* | Greedy | may be of any length |
//!
//! ```
//! # use npuzzle_solvers::*;
//! let puzzle = Puzzle::new("2 3 4/1 5 0/7 6 8".parse()?, &Goal::BlankLast)?;
//! let expanded = |heuristic| {
//!     let mut request = Request::default();
//!     (request.algorithm, request.heuristic) = (Some(Algorithm::AStar), Some(heuristic));
//!     Solver::default().with(request).map(|solver| solver.solve(&puzzle).stats.expanded)
//! };
//! assert!(expanded(HeuristicKind::Manhattan)? < expanded(HeuristicKind::Misplaced)?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use npuzzle_core::Move;

use super::reached::LeastCosts;
use super::tree::{Node, Tree};
use super::{Observer, Problem};
use crate::model::Stop;

pub(super) fn search(problem: &Problem, observer: &mut Observer) -> Result<Vec<Move>, Stop> {
    let (mut tree, root) = Tree::new(problem);
    observer.keep(&root, 0)?;
    let mut reached = LeastCosts::with(&root);
    let mut frontier = Frontier::default();
    frontier.push(problem.f(root.g, root.h), root);

    while let Some(Entry { f, node, .. }) = frontier.heap.pop() {
        // A heap cannot replace an entry, so one that has been bettered is skipped here.
        if reached.has_shorter_path(&node) {
            continue;
        }
        observer.least_f(f);
        if problem.is_goal(&node.state) {
            return Ok(tree.path_to(&node));
        }
        observer.expand(&node, frontier.heap.len())?;
        let board = node.state.grid();
        for mut child in tree.children(&node) {
            observer.generate();
            if reached.insert_if_shorter(&child) {
                child.h = problem.h_after(&board, node.h, child.last_move.expect("it is a child"));
                observer.keep(&child, frontier.heap.len())?;
                if problem.tests_early && problem.is_goal(&child.state) {
                    return Ok(tree.path_to(&child));
                }
                frontier.push(problem.f(child.g, child.h), child);
            }
        }
    }
    unreachable!("the puzzle is solvable")
}

#[derive(Default)]
struct Frontier {
    heap: BinaryHeap<Entry>,
    arrivals: u64,
}

impl Frontier {
    fn push(&mut self, f: f64, node: Node) {
        self.arrivals += 1;
        self.heap.push(Entry { f, arrival: self.arrivals, node });
    }
}

struct Entry {
    f: f64,
    arrival: u64,
    node: Node,
}

/// The least *f* goes first; on a tie the least *h*, which looks nearest to the goal; and then
/// whichever came first. A `BinaryHeap` gives its greatest entry, so the two sides are swapped.
impl Ord for Entry {
    fn cmp(&self, other: &Entry) -> Ordering {
        let rank = |entry: &Entry| (entry.f, entry.node.h, entry.arrival);
        rank(other).partial_cmp(&rank(self)).expect("f and h are never NaN")
    }
}

impl PartialOrd for Entry {
    fn partial_cmp(&self, other: &Entry) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Entry {
    fn eq(&self, other: &Entry) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Entry {}
