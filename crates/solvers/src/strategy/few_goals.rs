//! Solves a puzzle that has few solved boards as so many ordinary puzzles, which share one bound.

use npuzzle_core::{Metric, Move, Puzzle};

use super::prover::IsWanted;
use super::{Deepening, Job};
use crate::general;
use crate::model::{Algorithm, Finding, Method, Stop};
use crate::runtime::SolutionList;

/// With more solved boards than this, the general engine is the faster. Half can be reached.
const MAX_SOLVED_BOARDS: usize = 1024;
/// And above this many cells in all, their estimates take too much memory.
const MAX_CELLS_IN_ALL: usize = 20_000;

impl Job<'_> {
    /// The ordinary puzzles that a general job comes to, if they are few.
    pub(super) fn few_goals(&self) -> Option<Vec<Puzzle>> {
        let most = MAX_SOLVED_BOARDS.min(MAX_CELLS_IN_ALL / self.puzzle.size().area());
        (self.metric() == Metric::Single).then(|| general::solved_boards(self.puzzle, most))?
    }

    /// Refutes each length for every goal, before it tries the next length for any.
    pub(super) fn deepen_each(
        &mut self,
        goals: &[Puzzle],
        is_wanted: IsWanted,
    ) -> Result<(), Stop> {
        let mut parts = Vec::new();
        for goal in goals {
            let mut part = self.part(goal);
            parts.push((Deepening::new(&mut part)?, part));
        }
        loop {
            let nearest =
                parts.iter().map(|(_, part)| part).min_by_key(|part| part.bounds().lower());
            let nearest = nearest.expect("a solvable puzzle can reach some solved board");
            let bound = nearest.bounds().lower();
            self.estimate = nearest.estimate;
            self.accept(Finding::bound(bound), self.method)?;
            let due = parts.iter().filter(|(_, part)| part.bounds().lower() == bound);
            let forecast =
                due.map(|(deepening, _)| deepening.forecast()).fold(0, u64::saturating_add);
            if self.is_proven() || !is_wanted(bound, forecast) {
                return Ok(());
            }
            for (deepening, part) in
                parts.iter_mut().filter(|(_, part)| part.bounds().lower() == bound)
            {
                self.lend(part, |part| deepening.deepen(part, |next, _| next == bound))?;
            }
            if let Some(first) = parts.iter().filter_map(|(_, part)| part.bounds().best()).min() {
                return self
                    .accept(Finding::solution(first.to_vec()), Method::Search(Algorithm::IdaStar));
            }
        }
    }

    /// Every shortest solution of a job that is proven.
    pub(super) fn list_each(&mut self, goals: &[Puzzle]) -> Result<Vec<Vec<Move>>, Stop> {
        let (bound, mut solutions) = (self.bounds().lower(), SolutionList::default());
        for goal in goals {
            self.lend(&mut self.part(goal), |part| {
                let mut deepening = Deepening::new(part)?;
                deepening.deepen(part, |next, _| next <= bound)?;
                if part.is_proven() {
                    deepening.list_solutions(part, &mut solutions)?;
                }
                Ok(())
            })?;
        }
        Ok(solutions.into_vec())
    }
}
