//! Shares a large board's work between the beam, which lowers the length in hand, and IDA*, which
//! raises the lower bound.

use std::borrow::Cow;
use std::time::Duration;

use npuzzle_core::{Move, Puzzle};

use super::general_large::end_at_goal;
use super::{Deepening, Job, Prover};
use crate::exact::fast::Search;
use crate::heuristic::{self, LinearConflict};
use crate::model::{Finding, HeuristicKind, MAX_EXACT_CELLS, Method, Stop};
use crate::runtime::Instant;
use crate::short::{self, Attempt, QUICK, USUAL};

/// The exact search that a large board gets first: a few hundredths of a second.
const EXACT_EXPANSIONS: u64 = 1_000_000;
/// While proving, one expansion of the beam is spent for about this many nodes of IDA*.
const NODES_PER_EXPANSION: u64 = 64;
/// A proof's beam widens by at most this factor at a time, as a narrower one often does as well.
const MOST_WIDENING: u64 = 8;
/// A beam inside an iteration has one board a layer for this many of the iteration's nodes. That
/// adds about a tenth to the iteration, and often saves the last one.
const NODES_PER_FILTERED_BOARD: u64 = 3000;
/// A narrower beam than this seldom finds a shortest solution.
const MIN_FILTERED_WIDTH: u64 = 200;
/// While improving, a turn at the lower bound gets this share of the time of the beam's next turn.
/// It gets more where there are pattern tables, as a proof is then in reach.
const DEEPENING_SHARE: f64 = 0.04;
const DEEPENING_SHARE_WITH_TABLES: f64 = 0.4;
/// More effort than this would take days.
const MAX_EFFORT: u64 = 1 << 40;
/// While improving, attempts go backwards and forwards by turns. Each has its direction, its most
/// time as a multiple of the last attempt's, and its most as a share of the time left.
///
/// An attempt that is cut off is worth nothing, so each is sized to fit. Two
/// in opposite directions beat one of twice the effort, so a backward one leaves time for another.
const ATTEMPTS: [(bool, f64, f64); 2] = [(true, 8.0, 0.45), (false, 1.5, 0.85)];

impl<'a> Job<'a> {
    /// The fixed effort, and then any time that was given for improving.
    pub(super) fn large(&mut self, improve: Option<Duration>) -> Result<(), Stop> {
        let aimed = self.first_bound()?;
        // The quick attempts leave a fair answer in case a limit cuts off the last.
        let (mut last, mut cramped) = ((QUICK, Duration::ZERO), false);
        for effort in [QUICK, QUICK * 30, USUAL] {
            if self.is_proven() {
                return Ok(());
            }
            let started = Instant::now();
            cramped |= self.attempt_at(&aimed, &[], effort, false)?;
            last = (effort, started.elapsed());
            if effort == QUICK && self.fetching_wins()? {
                break;
            }
        }
        match improve {
            _ if self.is_proven() => Ok(()),
            Some(time) => self.with_budget(Some(time), u64::MAX, |job| job.improve(&aimed, last)),
            None if cramped => Err(Stop::Memory),
            None => Ok(()),
        }
    }

    /// Gets a first lower bound, which settles an easy board. Gives the ordinary puzzle that the
    /// beam is to solve.
    fn first_bound(&mut self) -> Result<Cow<'a, Puzzle>, Stop> {
        // A node takes time in proportion to the side, so longer boards get fewer.
        let side = self.puzzle.size().width().max(self.puzzle.size().height()) as u64;
        let expansions = EXACT_EXPANSIONS * 8 / side.max(8);
        if self.is_general() {
            return self.general_first_bound(expansions).map(Cow::Owned);
        }
        let conflicts = LinearConflict::new(self.puzzle.goal());
        self.with_budget(None, expansions, |job| job.idastar(&conflicts))?;
        self.accept(Finding::bound(heuristic::round_trip(self.puzzle)), self.method)?;
        Ok(Cow::Borrowed(self.puzzle))
    }

    /// Takes turns at the two bounds until time is up. `last` is the last attempt's effort and time.
    fn improve(&mut self, aimed: &Puzzle, last: (u64, Duration)) -> Result<(), Stop> {
        let mut prover = Prover::new(self)?;
        let has_tables = HeuristicKind::Patterns.fits(self.puzzle.size());
        let share = if has_tables { DEEPENING_SHARE_WITH_TABLES } else { DEEPENING_SHARE };
        let (mut effort, mut took) = (last.0, last.1.as_secs_f64().max(1e-3));
        for (backwards, most_growth, most_of_left) in ATTEMPTS.into_iter().cycle() {
            let left = self.budget.limits.time_left().map_or(f64::MAX, |left| left.as_secs_f64());
            let time = (left * most_of_left / (1.0 + share)).min(most_growth * took);
            let turn = Duration::from_secs_f64(share * time);
            self.with_budget(Some(turn), u64::MAX, |job| prover.finish(job))?;
            if self.is_proven() {
                break;
            }
            effort = ((effort as f64 * time / took) as u64).clamp(2 * QUICK, MAX_EFFORT);
            let started = Instant::now();
            self.attempt_at(aimed, &[], effort, backwards)?;
            took = started.elapsed().as_secs_f64().max(1e-3);
        }
        Ok(())
    }

    /// If the beam finds a shortest solution, IDA* need only refute the length below it. That saves
    /// the last iteration, which is most of the work, so a wider beam is tried before each one.
    pub(super) fn prove_large(&mut self) -> Result<(), Stop> {
        let mut deepening = Deepening::new(self)?;
        let (mut effort, mut backwards) = (QUICK, false);
        while !self.is_proven() {
            match self.attempt_at(self.puzzle, &[], effort.min(MAX_EFFORT), backwards) {
                // The proof can do without the beam, and needs next to no memory.
                Ok(_) | Err(Stop::Memory) => {}
                Err(stop) => return Err(stop),
            }
            deepening.deepen(self, |_, forecast| forecast / NODES_PER_EXPANSION <= 2 * effort)?;
            effort = (deepening.forecast() / NODES_PER_EXPANSION).min(MOST_WIDENING * effort);
            backwards = !backwards;
        }
        Ok(())
    }

    /// Runs a beam inside the tree of an iteration, which is forecast to have this many nodes. If
    /// the iteration has a solution, the beam often finds it far sooner.
    pub(super) fn beam_before_iteration(
        &mut self,
        search: &dyn Search,
        bound: usize,
        forecast: u64,
    ) -> Result<(), Stop> {
        let width = (forecast / NODES_PER_FILTERED_BOARD).min(u32::MAX.into());
        // Up to 16 cells only the alphabetically first solution will do.
        if self.puzzle.size().area() <= MAX_EXACT_CELLS || width < MIN_FILTERED_WIDTH {
            return Ok(());
        }
        let mut filter = search.filter(bound);
        let moves = short::filtered(self.puzzle, width as usize, &mut *filter, &mut self.budget)?;
        self.accept(Finding { moves, ..Finding::default() }, Method::Beam)
    }

    /// Finds some solution in a few milliseconds, past any limit.
    pub(super) fn last_resort(&mut self) {
        self.budget.limits = self.budget.limits.unstoppable();
        let aimed = Puzzle::between(self.puzzle.start().clone(), self.puzzle.goal().clone());
        // Even if memory stops the attempt, it leaves a solution.
        let _ = self.attempt_at(&aimed.expect("the sizes are the same"), &[], QUICK, false);
    }

    /// Tries an ordinary puzzle that starts after the moves `made`, and whose goal meets this
    /// job's. Gives whether memory was short.
    pub(super) fn attempt_at(
        &mut self,
        aimed: &Puzzle,
        made: &[Move],
        effort: u64,
        backwards: bool,
    ) -> Result<bool, Stop> {
        // With twins or free cells, a longer solution may still be the best once it ends at the goal.
        let is_ordinary = self.puzzle.is_ordinary();
        let to_beat = self.bounds().upper().filter(|_| is_ordinary);
        let attempt = Attempt { effort, backwards, metric: self.metric(), to_beat };
        let mut outcome = attempt.run(aimed, &mut self.budget);
        if let Some(moves) = outcome.finding.moves.as_mut().filter(|_| !is_ordinary) {
            *moves = end_at_goal(self.puzzle, [made, moves].concat());
        }
        self.accept(outcome.finding, outcome.method).map(|()| outcome.cramped)
    }
}
