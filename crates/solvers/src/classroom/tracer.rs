//! Writes down a search's first steps.

use ahash::AHashMap;
use npuzzle_core::{Grid, Move};

use super::Problem;
use super::path::Path;
use super::tree::Node;
use crate::model::{Stop, Trace, TraceNode, TraceStep};
use crate::runtime::{Limits, Reservation};

/// A node of either kind of search.
pub(super) trait Seen {
    /// The board, the move that led to it, its depth, *g* and *h*.
    fn seen(&self) -> (Grid, Option<Move>, usize, u64, f64);
}

impl Seen for Node {
    fn seen(&self) -> (Grid, Option<Move>, usize, u64, f64) {
        (self.state.grid(), self.last_move, self.depth as usize, self.g, self.h)
    }
}

impl Seen for Path<'_> {
    fn seen(&self) -> (Grid, Option<Move>, usize, u64, f64) {
        (self.board(), self.last_move(), self.depth() as usize, self.g(), self.h())
    }
}

pub(super) struct Tracer<'a> {
    problem: &'a Problem<'a>,
    trace: Trace,
    expansions_left: usize,
    /// The newest node of each board. A search never expands an older one.
    newest: AHashMap<Grid, usize>,
    /// The node last expanded at each depth, which is the parent of a new node one move deeper.
    parents: Vec<usize>,
    limits: Limits<'a>,
    memory: Vec<Reservation>,
}

impl<'a> Tracer<'a> {
    pub fn new(problem: &'a Problem, expansions: usize, limits: Limits<'a>) -> Tracer<'a> {
        Tracer {
            problem,
            trace: Trace::default(),
            expansions_left: expansions,
            newest: AHashMap::new(),
            parents: Vec::new(),
            limits,
            memory: Vec::new(),
        }
    }

    pub fn start_iteration(&mut self, bound: f64) {
        if !self.trace.truncated {
            self.trace.steps.push(TraceStep::Iteration { bound });
        }
    }

    pub fn add(&mut self, node: &dyn Seen) -> Result<(), Stop> {
        if !self.trace.truncated {
            let (board, last_move, depth, g, h) = node.seen();
            let bytes = 4 * size_of::<TraceNode>() + 2 * size_of_val(board.tiles());
            self.memory.push(self.limits.reserve(bytes)?);
            let parent = last_move.map(|direction| (self.parents[depth - 1], direction));
            self.newest.insert(board.clone(), self.trace.nodes.len());
            let f = self.problem.f(g, h);
            self.trace.nodes.push(TraceNode { board, parent, g: g as usize, h, f });
        }
        Ok(())
    }

    pub fn expand(&mut self, node: &dyn Seen, frontier: usize) {
        self.trace.truncated |= self.expansions_left == 0;
        if !self.trace.truncated {
            self.expansions_left -= 1;
            let (board, _, depth, ..) = node.seen();
            let node = self.newest[&board];
            self.parents.resize(depth, 0);
            self.parents.push(node);
            self.trace.steps.push(TraceStep::Expand { node, frontier });
        }
    }

    pub fn finish(mut self, is_solved: bool) -> Trace {
        if is_solved && !self.trace.truncated {
            let node = self.newest[self.problem.puzzle.goal()];
            self.trace.steps.push(TraceStep::Goal { node });
        }
        self.trace
    }
}
