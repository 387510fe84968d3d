//! Watches a search: counts its work, stops it at a limit, and passes its steps to the tracer.

use npuzzle_core::Move;

use super::path::Path;
use super::tracer::{Seen, Tracer};
use super::tree::Node;
use super::{Estimator, Problem};
use crate::model::{Finding, Method, Stop, Trace};
use crate::runtime::{Budget, Reservation};

/// A board's share of the reached set, the frontier and the tree, which all double as they grow.
const BYTES_PER_BOARD: usize = 120;
/// Memory is reserved for this many boards at a time.
const BOARDS_PER_RESERVATION: usize = 256;

/// What the observer saw, besides the counts that every engine keeps.
#[derive(Default)]
pub(crate) struct Observed {
    pub max_depth: Option<usize>,
    pub peak_frontier: Option<u64>,
    pub trace: Option<Box<Trace>>,
}

pub(super) struct Observer<'a, 'b> {
    problem: &'a Problem<'a>,
    budget: &'a mut Budget<'b>,
    tracer: Option<Tracer<'a>>,
    /// The highest of the values given to `least_f`, and the bound that it proves.
    proven: (f64, usize),
    max_depth: u32,
    peak_frontier: usize,
    stored: usize,
    memory: Vec<Reservation>,
}

impl<'a, 'b> Observer<'a, 'b> {
    pub fn new(problem: &'a Problem, trace: Option<usize>, budget: &'a mut Budget<'b>) -> Self {
        Observer {
            problem,
            tracer: trace.map(|limit| Tracer::new(problem, limit, budget.limits)),
            budget,
            proven: (0.0, 0),
            max_depth: 0,
            peak_frontier: 0,
            stored: 0,
            memory: Vec::new(),
        }
    }

    /// A board's moves are about to be tried, while so many `others` are on the frontier or path.
    #[inline(always)]
    pub fn expand(&mut self, node: &impl Seen, others: usize) -> Result<(), Stop> {
        // The budget looks at the clock too seldom for a function that may be slow.
        if let Estimator::Custom(_) = self.problem.estimator {
            self.budget.limits.check()?;
        }
        if let Some(tracer) = &mut self.tracer {
            tracer.expand(node, others + 1);
        }
        self.budget.expand()
    }

    /// A move has been made, to a board that may or may not be new.
    #[inline]
    pub fn generate(&mut self) {
        self.budget.generate();
    }

    /// A graph search adds a node to a frontier that holds so many `others`.
    #[inline(always)]
    pub fn keep(&mut self, node: &Node, others: usize) -> Result<(), Stop> {
        self.store(self.stored + 1, || BYTES_PER_BOARD + node.state.heap_bytes())?;
        self.reach(node, node.depth, others)
    }

    /// An iterative search has come to the board at the end of its path.
    #[inline]
    pub fn visit(&mut self, path: &Path) -> Result<(), Stop> {
        self.store(path.depth() as usize + 1, || Path::BYTES_PER_MOVE)?;
        self.reach(path, path.depth(), path.depth() as usize)
    }

    /// An iterative search starts again, having found no solution below this bound.
    pub fn start_iteration(&mut self, bound: f64) {
        self.least_f(bound);
        if let Some(tracer) = &mut self.tracer {
            tracer.start_iteration(bound);
        }
    }

    /// No board that is still to be expanded has a lower *f* than this.
    #[inline]
    pub fn least_f(&mut self, f: f64) {
        if f > self.proven.0 {
            let (before, lower_bound) = (self.proven.1, self.problem.lower_bound(f));
            self.proven = (f, lower_bound);
            if lower_bound > before {
                self.budget.report(lower_bound, None, None);
            }
        }
    }

    pub fn finish(self, result: Result<Vec<Move>, Stop>, method: Method) -> (Finding, Observed) {
        let observed = Observed {
            max_depth: Some(self.max_depth as usize),
            peak_frontier: Some(self.peak_frontier as u64),
            trace: self.tracer.map(|tracer| Box::new(tracer.finish(result.is_ok()))),
        };
        (Finding::of(result, self.proven.1, method), observed)
    }

    #[inline]
    fn reach(&mut self, node: &impl Seen, depth: u32, others: usize) -> Result<(), Stop> {
        self.max_depth = self.max_depth.max(depth);
        self.peak_frontier = self.peak_frontier.max(others + 1);
        self.tracer.as_mut().map_or(Ok(()), |tracer| tracer.add(node))
    }

    #[inline]
    fn store(&mut self, boards: usize, bytes_each: impl Fn() -> usize) -> Result<(), Stop> {
        if boards > self.stored {
            self.stored = boards;
            self.budget.store(boards);
            if boards.is_multiple_of(BOARDS_PER_RESERVATION) {
                let bytes = BOARDS_PER_RESERVATION * bytes_each();
                self.memory.push(self.budget.limits.reserve(bytes)?);
            }
        }
        Ok(())
    }
}
