//! Shares a large board's work between the beam, which lowers the length in hand, and IDA*, which
//! raises the lower bound.

use std::time::Duration;

use super::{Deepening, Job};
use crate::exact::fast::Search;
use crate::heuristic::LinearConflict;
use crate::model::{Finding, MAX_EXACT_CELLS, Method, Stop};
use crate::runtime::Instant;
use crate::short::{self, Attempt, QUICK, USUAL};

/// The exact search that a large board gets first: a few hundredths of a second.
const EXACT_EXPANSIONS: u64 = 1_000_000;
/// While proving, one expansion of the beam is spent for about this many nodes of IDA*.
const NODES_PER_EXPANSION: u64 = 64;
/// A beam inside an iteration has one board a layer for this many of the iteration's nodes. That
/// adds about a tenth to the iteration, and often saves the last one.
const NODES_PER_FILTERED_BOARD: u64 = 3000;
/// A narrower beam than this seldom finds a shortest solution.
const MIN_FILTERED_WIDTH: u64 = 200;
/// A wider one holds gigabytes, and freeing those would delay a stop by tenths of a second.
const MAX_FILTERED_WIDTH: u64 = 1 << 19;
/// While improving, one turn at the lower bound gets at most this share of the time left,
const DEEPENING_SHARE: f64 = 0.125;
/// and one attempt at a shorter solution is sized to take at most this share.
const BEAM_SHARE: f64 = 0.6;
/// More effort than this would take days.
const MAX_EFFORT: u64 = 1 << 40;

impl Job<'_> {
    /// The fixed effort, and then any time that was given for improving.
    pub(super) fn large(&mut self, improve: Option<Duration>) -> Result<(), Stop> {
        let conflicts = LinearConflict::new(self.puzzle.goal());
        self.with_budget(None, EXACT_EXPANSIONS, |job| job.idastar(&conflicts))?;
        // The quick attempts leave a fair answer in case a limit cuts off the last.
        let (mut took, mut cramped) = (Duration::ZERO, false);
        for effort in [QUICK, QUICK * 30, USUAL] {
            let started = Instant::now();
            if !self.is_proven() {
                cramped |= self.attempt(effort, false)?;
            }
            took = started.elapsed();
        }
        match improve {
            Some(time) => self.with_budget(Some(time), u64::MAX, |job| job.improve(took)),
            None if cramped && !self.is_proven() => Err(Stop::Memory),
            None => Ok(()),
        }
    }

    /// Takes turns at the two bounds until time is up. `usual` is what the usual effort took.
    fn improve(&mut self, usual: Duration) -> Result<(), Stop> {
        let mut deepening = Deepening::new(self)?;
        let (mut effort, mut took) = (USUAL, usual.as_secs_f64());
        for (backwards, most_growth) in [(true, 2.0), (false, 3.0)].into_iter().cycle() {
            let left = self.budget.limits.time_left().map_or(f64::MAX, |left| left.as_secs_f64());
            // With much time left, the turns still keep pace with the beam's.
            let turn = Duration::from_secs_f64((DEEPENING_SHARE * left).min(1.0 + 2.0 * took));
            self.with_budget(Some(turn), u64::MAX, |job| deepening.finish(job))?;
            if self.is_proven() {
                break;
            }
            // An attempt that is cut off is worth nothing, so the last ones are sized to fit.
            let growth = (BEAM_SHARE * left / took.max(1e-3)).min(most_growth);
            effort = ((effort as f64 * growth) as u64).clamp(2 * QUICK, MAX_EFFORT);
            let started = Instant::now();
            self.attempt(effort, backwards)?;
            took = started.elapsed().as_secs_f64();
        }
        Ok(())
    }

    /// If the beam finds a shortest solution, IDA* need only refute the length below it. That saves
    /// the last iteration, which is most of the work, so a wider beam is tried before each one.
    pub(super) fn prove_large(&mut self) -> Result<(), Stop> {
        let mut deepening = Deepening::new(self)?;
        let (mut effort, mut backwards) = (QUICK, false);
        while !self.is_proven() {
            match self.attempt(effort.min(MAX_EFFORT), backwards) {
                // The proof can do without the beam, and needs next to no memory.
                Ok(_) | Err(Stop::Memory) => {}
                Err(stop) => return Err(stop),
            }
            deepening.deepen(self, |_, forecast| forecast / NODES_PER_EXPANSION <= 2 * effort)?;
            (effort, backwards) = (deepening.forecast() / NODES_PER_EXPANSION, !backwards);
        }
        Ok(())
    }

    /// Runs a beam inside the next iteration's tree, which is forecast to have this many nodes. If
    /// the iteration has a solution, the beam often finds it far sooner.
    pub(super) fn beam_before_iteration(
        &mut self,
        search: &dyn Search,
        forecast: u64,
    ) -> Result<(), Stop> {
        let width = (forecast / NODES_PER_FILTERED_BOARD).min(MAX_FILTERED_WIDTH);
        // Up to 16 cells only the alphabetically first solution will do.
        if self.puzzle.size().area() <= MAX_EXACT_CELLS || width < MIN_FILTERED_WIDTH {
            return Ok(());
        }
        let mut filter = search.filter(self.bounds().lower());
        let moves = short::filtered(self.puzzle, width as usize, &mut *filter, &mut self.budget)?;
        self.accept(Finding { moves, ..Finding::default() }, Method::Beam)
    }

    /// Finds some solution in a few milliseconds, past any limit.
    pub(super) fn last_resort(&mut self) {
        self.budget.limits = self.budget.limits.unstoppable();
        // Even if memory stops the attempt, it leaves a solution.
        let _ = self.attempt(QUICK, false);
    }

    /// Gives whether memory was short.
    fn attempt(&mut self, effort: u64, backwards: bool) -> Result<bool, Stop> {
        let attempt = Attempt { effort, backwards, to_beat: self.bounds().upper() };
        let outcome = attempt.run(self.puzzle, &mut self.budget);
        self.accept(outcome.finding, outcome.method).map(|()| outcome.cramped)
    }
}
