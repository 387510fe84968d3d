//! Shares a large board's work between the beam, which lowers the length in hand, and IDA*, which
//! raises the lower bound.

use std::time::{Duration, Instant};

use npuzzle_core::Puzzle;

use crate::heuristic::LinearConflict;
use crate::job::Job;
use crate::textbook::idastar;
use crate::tuned::Prover;
use crate::{Algorithm, Solver, Stop, large};

/// The exact search that a large board gets first: a few hundredths of a second.
const EXACT_EXPANSIONS: u64 = 1_000_000;
/// While proving, one expansion of the beam is spent for about this many nodes of IDA*.
const NODES_FOR_AN_EXPANSION: u64 = 64;
/// While improving, one turn at the lower bound gets at most this share of the time left,
const PROVERS_SHARE: f64 = 0.125;
/// and one attempt at a shorter solution is sized to take at most this share.
const BEAMS_SHARE: f64 = 0.6;
/// More effort than this would take days.
const MOST_EFFORT: u64 = 1 << 40;

impl Solver {
    /// The fixed effort, and then any time that was given for improving.
    pub(crate) fn large(&self, puzzle: &Puzzle, job: &mut Job) -> Result<(), Stop> {
        job.ration(None, EXACT_EXPANSIONS, |job| {
            let moves = idastar::solve(puzzle, &LinearConflict::new(puzzle.goal()), job)?;
            job.conclude(moves, Algorithm::IdaStar);
            Ok(())
        })?;
        // The quick attempts leave a fair answer in case a limit cuts off the last.
        let mut took = Duration::ZERO;
        for effort in [large::QUICK, large::QUICK * 30, large::USUAL] {
            let started = Instant::now();
            if !job.is_proven() {
                large::attempt(puzzle, effort, false, job)?;
            }
            took = started.elapsed();
        }
        match self.options.improve {
            Some(time) => job.ration(Some(time), u64::MAX, |job| self.improve(puzzle, took, job)),
            None if job.cramped && !job.is_proven() => Err(Stop::Memory),
            None => Ok(()),
        }
    }

    /// Takes turns at the two bounds until time is up. `usual` is what the usual effort took.
    fn improve(&self, puzzle: &Puzzle, usual: Duration, job: &mut Job) -> Result<(), Stop> {
        let mut prover = Prover::new(puzzle, &self.planner, job);
        let (mut effort, mut took) = (large::USUAL, usual.as_secs_f64());
        for (backwards, most_growth) in [(true, 2.0), (false, 3.0)].into_iter().cycle() {
            let left = job.limits.time_left().map_or(f64::MAX, |left| left.as_secs_f64());
            // With much time left, the turns still keep pace with the beam's.
            let turn = Duration::from_secs_f64((PROVERS_SHARE * left).min(1.0 + 2.0 * took));
            job.ration(Some(turn), u64::MAX, |job| prover.finish(job))?;
            if job.is_proven() {
                break;
            }
            // An attempt that is cut off is worth nothing, so the last ones are sized to fit.
            let growth = (BEAMS_SHARE * left / took.max(1e-3)).min(most_growth);
            effort = ((effort as f64 * growth) as u64).clamp(2 * large::QUICK, MOST_EFFORT);
            let started = Instant::now();
            large::attempt(puzzle, effort, backwards, job)?;
            took = started.elapsed().as_secs_f64();
        }
        Ok(())
    }

    /// If the beam finds a shortest solution, IDA* need only refute the length below it. That saves
    /// the last iteration, which is most of the work, so a wider beam is tried before each one.
    pub(crate) fn prove_large(&self, puzzle: &Puzzle, job: &mut Job) -> Result<(), Stop> {
        let mut prover = Prover::new(puzzle, &self.planner, job);
        let (mut effort, mut backwards) = (large::QUICK, false);
        while !job.is_proven() {
            match large::attempt(puzzle, effort.min(MOST_EFFORT), backwards, job) {
                // The proof can do without the beam, and needs next to no memory.
                Ok(()) | Err(Stop::Memory) => {}
                Err(stop) => return Err(stop),
            }
            prover.deepen(job, |_, forecast| forecast / NODES_FOR_AN_EXPANSION <= 2 * effort)?;
            (effort, backwards) = (prover.forecast() / NODES_FOR_AN_EXPANSION, !backwards);
        }
        Ok(())
    }
}
