//! The two-way search as an [`Engine`]. It is kept from one iteration to the next, and each
//! iteration doubles its work, so the deepening loop can still change to stronger tables.

use std::sync::OnceLock;

use npuzzle_core::Puzzle;

use super::estimate::Estimate;
use super::maze::Maze;
use super::packed::Packed;
use super::search::{Guide, Search};
use crate::engine::{Engine, Iteration};
use crate::model::{Algorithm, Finding, HeuristicKind, MAX_EXACT_CELLS, Method, Stop};
use crate::runtime::{Budget, Limits, SolutionList};

/// The expansions of the first iteration.
const FIRST_EXPANSIONS: u64 = 256;

/// The engine for a solvable variant, with so many tiles to a table; 0 makes it a blind search.
pub(crate) fn engine(
    puzzle: &Puzzle,
    tiles: usize,
    limits: Limits,
) -> Result<Box<dyn Engine>, Stop> {
    let (maze, built) = (Maze::of(puzzle), [OnceLock::new(), OnceLock::new()]);
    let build =
        |end: usize| Estimate::new(&maze, end, tiles, limits).map(|it| _ = built[end].set(it));
    // Small tables take less time than starting a thread.
    if tiles > 2 { limits.threads().each(0..2, build) } else { (0..2).try_for_each(build) }?;
    let estimates = built.map(|it| it.into_inner().expect("both were built"));
    let kinds = [HeuristicKind::None, HeuristicKind::Manhattan, HeuristicKind::Patterns];
    let (guide, kind) = (Guide { maze, estimates }, kinds[tiles.min(2)]);
    Ok(match guide.maze.area() {
        area if area <= Packed::<1>::CELLS => Box::new(TwoWay::<1> { guide, kind, search: None }),
        area if area <= Packed::<3>::CELLS => Box::new(TwoWay::<3> { guide, kind, search: None }),
        _ => Box::new(TwoWay::<7> { guide, kind, search: None }),
    })
}

struct TwoWay<const WORDS: usize> {
    guide: Guide,
    kind: HeuristicKind,
    search: Option<Search<WORDS>>,
}

impl<const WORDS: usize> Engine for TwoWay<WORDS> {
    fn estimate(&self) -> (HeuristicKind, usize) {
        let Guide { maze, estimates } = &self.guide;
        (self.kind, estimates[1].of(&maze.ends[0]).max(estimates[0].of(&maze.ends[1])) as usize)
    }

    fn iterate(&mut self, next: Iteration, budget: &mut Budget) -> Result<Finding, Stop> {
        let guide = &self.guide;
        // Only all the shortest solutions can show which is the alphabetically first.
        let is_first_wanted = next.best.is_none() && !next.any_solution;
        let wants_all = is_first_wanted && guide.maze.area() <= MAX_EXACT_CELLS;
        let search = self.search.get_or_insert_with(|| Search::new(guide, wants_all));
        if let Some(known) = next.best {
            search.improve(guide.maze.cost_of(known));
        }
        let result = search.run(guide, FIRST_EXPANSIONS.max(2 * search.expanded), budget);
        let (method, mut moves) = (Method::Search(Algorithm::Bidirectional), None);
        if result != Ok(false) {
            search.each_solution(&guide.maze, &mut |found| {
                moves = Some(found.to_vec());
                false
            });
        }
        let lower_bound = search.lower_bound() as usize;
        Ok(Finding { lower_bound, moves, method, stopped: result.err() })
    }

    fn list(
        &self,
        last: Iteration,
        to: &mut SolutionList,
        budget: &mut Budget,
    ) -> Result<(), Stop> {
        let (mut search, mut result) = (Search::<WORDS>::new(&self.guide, true), Ok(()));
        search.improve(last.bound as u64);
        search.run(&self.guide, u64::MAX, budget)?;
        search.each_solution(&self.guide.maze, &mut |moves| {
            result = budget.expand().and_then(|()| to.push(moves.to_vec(), budget.limits));
            result.is_ok()
        });
        result
    }

    fn forecast(&mut self, _: Iteration, _: &mut Budget) -> Result<Option<u64>, Stop> {
        Ok(Some(self.search.as_ref().map_or(0, |search| search.stored as u64)))
    }
}
