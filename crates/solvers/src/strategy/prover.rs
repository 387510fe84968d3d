//! Chooses the engine that raises a job's lower bound.

use npuzzle_core::Puzzle;

use super::general::GeneralDeepening;
use super::{Deepening, Job};
use crate::model::Stop;

/// Says whether to run an iteration, given its bound and a forecast of its nodes.
pub(super) type IsWanted<'a> = &'a dyn Fn(usize, u64) -> bool;

/// IDA* for a job of any kind. Keep one to go on where it left off; only `FewGoals` starts over.
pub(super) enum Prover {
    Ordinary(Box<Deepening>),
    /// The ordinary puzzles that the job comes to.
    FewGoals(Vec<Puzzle>),
    General(GeneralDeepening),
}

impl Prover {
    pub fn new(job: &mut Job) -> Result<Prover, Stop> {
        Ok(if !job.is_general() {
            Prover::Ordinary(Box::new(Deepening::new(job)?))
        } else if let Some(goals) = job.few_goals() {
            Prover::FewGoals(goals)
        } else {
            Prover::General(GeneralDeepening::new(job, true)?)
        })
    }

    /// Raises the lower bound, until the job is proven or an iteration is not wanted.
    pub fn deepen(&mut self, job: &mut Job, is_wanted: IsWanted) -> Result<(), Stop> {
        match self {
            Prover::Ordinary(deepening) => deepening.deepen(job, is_wanted),
            Prover::FewGoals(goals) => job.deepen_each(goals, is_wanted),
            Prover::General(deepening) => deepening.deepen(job, is_wanted),
        }
    }

    pub fn finish(&mut self, job: &mut Job) -> Result<(), Stop> {
        self.deepen(job, &|_, _| true)
    }
}
