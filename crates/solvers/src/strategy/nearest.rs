//! One engine for the nearest of several goals. It refutes a length for every goal before the next
//! length is tried for any.

use crate::engine::{Engine, Iteration, finding};
use crate::model::{Finding, HeuristicKind, Stop};
use crate::runtime::{Budget, SolutionList};

struct Nearest<'a>(Vec<Part<'a>>);

struct Part<'a> {
    engine: Box<dyn Engine + 'a>,
    estimate: (HeuristicKind, usize),
    /// The nodes of its last iteration, plus one.
    nodes: u64,
}

/// The engines must be of ordinary puzzles, and there must be one at least.
pub(super) fn nearest<'a>(
    mut engines: impl ExactSizeIterator<Item = Box<dyn Engine + 'a>>,
) -> Box<dyn Engine + 'a> {
    if engines.len() == 1 {
        return engines.next().expect("there is one");
    }
    let part =
        |engine: Box<dyn Engine + 'a>| Part { estimate: engine.estimate(), engine, nodes: 1 };
    Box::new(Nearest(engines.map(part).collect()))
}

impl Part<'_> {
    /// An ordinary puzzle's solutions are odd or even as its estimate is.
    fn may_take(&self, moves: usize) -> bool {
        moves.checked_sub(self.estimate.1).is_some_and(|spare| spare % 2 == 0)
    }
}

impl Engine for Nearest<'_> {
    fn estimate(&self) -> (HeuristicKind, usize) {
        let estimates = self.0.iter().map(|part| part.estimate);
        estimates.min_by_key(|&(_, moves)| moves).expect("a solvable puzzle has a goal in reach")
    }

    fn iterate(&mut self, next: Iteration, budget: &mut Budget) -> Result<Finding, Stop> {
        let due = Vec::from_iter(self.0.iter_mut().filter(|part| part.may_take(next.bound)));
        let (all, mut solutions) = (due.iter().map(|part| part.nodes).sum::<u64>(), Vec::new());
        for part in due {
            let forecast = (next.forecast as f64 * part.nodes as f64 / all as f64) as u64;
            // The best solution may end on another goal, so it tells this engine nothing.
            let (share, before) =
                (Iteration { forecast, best: None, ..next }, budget.work.generated);
            solutions.extend(part.engine.iterate(share, budget)?.moves);
            part.nodes = budget.work.generated - before + 1;
        }
        Ok(finding(next.bound, solutions.into_iter().min()))
    }

    fn list(
        &self,
        last: Iteration,
        to: &mut SolutionList,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let mut due = self.0.iter().filter(|part| part.may_take(last.bound));
        due.try_for_each(|part| part.engine.list(last, to, budget))
    }
}
