//! Chooses the method by the board's size.
//!
//! | Cells | Method |
//! |---|---|
//! | up to 10 | Bidirectional BFS, or the table of all boards once there are enough of them |
//! | up to 16 | IDA*, with linear conflict and then with pattern tables as they pay |
//! | more | A little IDA*, then a beam; and the two by turns, if more is wanted |

use npuzzle_core::Puzzle;

use crate::job::Job;
use crate::textbook::table;
use crate::tuned::Prover;
use crate::{Algorithm, Method, Solver, Stop, large};

/// Up to here the answer is always proven shortest.
pub(crate) const MOST_EXACT_CELLS: usize = 16;

impl Solver {
    #[inline]
    pub(crate) fn auto(&self, puzzle: &Puzzle, prove: bool, job: &mut Job) -> Result<(), Stop> {
        let result = match puzzle.size().area() {
            ..=table::MOST_CELLS => self.small(puzzle, job),
            area if area <= MOST_EXACT_CELLS => self.exact(puzzle, job),
            _ if prove => self.prove_large(puzzle, job),
            _ => self.large(puzzle, job),
        };
        if result.is_err() && job.answer.moves.is_none() {
            job.limits = job.limits.unstoppable();
            // It leaves some solution even if memory is short.
            let _ = large::attempt(puzzle, large::QUICK, false, job);
        }
        result
    }

    #[inline]
    fn small(&self, puzzle: &Puzzle, job: &mut Job) -> Result<(), Stop> {
        let has_table = self.small_tables.pays(puzzle.goal(), job);
        let method = if has_table { Algorithm::Table } else { Algorithm::Bidirectional };
        match self.textbook(method, puzzle, job) {
            Err(Stop::Memory) => self.exact(puzzle, job),
            result => result,
        }
    }

    fn exact(&self, puzzle: &Puzzle, job: &mut Job) -> Result<(), Stop> {
        Prover::new(puzzle, &self.planner, job).finish(job)
    }

    /// Lists every shortest solution of a proven job.
    pub(crate) fn enumerate(&self, puzzle: &Puzzle, job: &mut Job) -> Result<(), Stop> {
        job.answer.solutions = match job.answer.stats.solver {
            Method::Search(Algorithm::Table) => {
                self.small_tables.get(puzzle.goal(), job)?.solve_all(puzzle.start())
            }
            _ => Prover::new(puzzle, &self.planner, job).enumerate(job)?,
        };
        job.answer.moves = job.answer.solutions.first().cloned();
        Ok(())
    }
}
