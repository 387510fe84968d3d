//! Shares a large board's work between the beam, which lowers the length in hand, and IDA*, which
//! raises the lower bound.

use std::time::Duration;

use npuzzle_core::{Metric, Puzzle};

use super::attempt::{attempt, easiest_goal, fetching_wins};
use super::deepening::Deepening;
use super::job::Job;
use super::rules::{is_general, is_sparse};
use crate::model::{HeuristicKind, Stop};
use crate::runtime::Instant;
use crate::tuning::large::*;
use crate::{general, heuristic};

/// The fixed effort, and then any time that was given for improving.
pub(super) fn shorten(job: &mut Job, time: Option<Duration>) -> Result<(), Stop> {
    let (aimed, last) = match job.puzzle.is_variant() {
        true => (job.puzzle.clone(), fixed_effort_on_variant(job)?),
        false => fixed_effort(job)?,
    };
    match time {
        _ if job.is_proven() => Ok(()),
        Some(_) => job.with_budget(time, u64::MAX, |job| improve(job, &aimed, last)),
        None if job.budget.work.is_memory_limited => Err(Stop::Memory),
        None => Ok(()),
    }
}

/// An attempt's effort, and the time that it took.
type Pace = (u64, Duration);

fn timed_attempt(job: &mut Job, aimed: &Puzzle, effort: u64) -> Result<Pace, Stop> {
    let started = Instant::now();
    attempt(job, (&[], aimed), effort, false).map(|()| (effort, started.elapsed()))
}

/// Gives the ordinary puzzle that the beam was last aimed at, and its pace.
fn fixed_effort(job: &mut Job) -> Result<(Puzzle, Pace), Stop> {
    let (mut aimed, mut last) = (first_bound(job)?, Pace::default());
    for effort in EFFORTS {
        if job.is_proven() {
            break;
        }
        last = timed_attempt(job, &aimed, effort)?;
        if effort == QUICK && fetching_wins(job)? {
            break;
        } else if effort == EFFORTS[1] && !job.puzzle.is_ordinary() {
            aimed = easiest_goal(job, aimed)?;
        }
    }
    Ok((aimed, last))
}

/// One attempt is enough, as a variant's starts with narrow beams of its own. Its exact search does
/// far better once it has a solution to beat, and often proves that one.
fn fixed_effort_on_variant(job: &mut Job) -> Result<Pace, Stop> {
    Deepening::probe(job, VARIANT_FIRST_EXPANSIONS)?;
    if job.is_proven() {
        return Ok(Pace::default());
    }
    let pace = timed_attempt(job, job.puzzle, EFFORTS[2])?;
    job.with_budget(None, VARIANT_EXPANSIONS, |job| Deepening::new(job)?.finish(job))?;
    Ok(pace)
}

/// Gets a first lower bound, which settles an easy board. Gives the ordinary puzzle that the beam is
/// to solve.
pub(super) fn first_bound(job: &mut Job) -> Result<Puzzle, Stop> {
    let (puzzle, size) = (job.puzzle, job.puzzle.size());
    let side = EXACT_SIDE.max(size.width().max(size.height()) as u64);
    let expansions = EXACT_EXPANSIONS * EXACT_SIDE / side;
    if !is_general(puzzle, job.metric) {
        Deepening::probe(job, expansions)?;
        return job.accept_bound(heuristic::round_trip(puzzle)).map(|()| puzzle.clone());
    }
    Deepening::probe(job, expansions / GENERAL_EXPANSION_COST)?;
    if job.is_proven() {
        return Ok(puzzle.clone());
    }
    let (aimed, steps) = general::nearest_goal(puzzle, job.budget.limits)?;
    job.accept_bound(if job.metric == Metric::Single { steps } else { 0 })?;
    Ok(aimed)
}

/// Takes turns at the two bounds until time is up. `last` is the last attempt's pace.
fn improve(job: &mut Job, aimed: &Puzzle, last: Pace) -> Result<(), Stop> {
    let mut deepening = Deepening::new(job)?;
    let has_tables = HeuristicKind::Patterns.fits(job.puzzle.size());
    let share = if has_tables { DEEPENING_SHARE_WITH_TABLES } else { DEEPENING_SHARE };
    let (mut effort, mut took) = (last.0, last.1.as_secs_f64().max(1e-3));
    for (backwards, most_growth, most_of_left) in ATTEMPTS.into_iter().cycle() {
        let left = job.budget.limits.time_left().map_or(f64::MAX, |left| left.as_secs_f64());
        // An attempt that is cut off is worth nothing, so each is sized to fit.
        let time = (left * most_of_left / (1.0 + share)).min(most_growth * took);
        let turn = Duration::from_secs_f64(share * time);
        job.with_budget(Some(turn), u64::MAX, |job| deepening.finish(job))?;
        if job.is_proven() {
            break;
        }
        effort = ((effort as f64 * time / took) as u64).clamp(2 * QUICK, MAX_EFFORT);
        let started = Instant::now();
        attempt(job, (&[], aimed), effort, backwards)?;
        took = started.elapsed().as_secs_f64().max(1e-3);
    }
    Ok(())
}

/// If the beam finds a shortest solution, IDA* need only refute the length below it. That saves the
/// last iteration, which is most of the work, so a wider beam is tried before each one.
pub(super) fn prove(job: &mut Job) -> Result<(), Stop> {
    // A proof can do without the beam, and needs next to no memory.
    let despite_memory = |result| if result == Err(Stop::Memory) { Ok(()) } else { result };
    if is_general(job.puzzle, job.metric) {
        // Here the beam is seldom shortest, so one fixed effort is enough. A sparse board needs it
        // only to have some answer at a limit.
        if job.bounds().upper().is_none() || !is_sparse(job.puzzle) {
            despite_memory(shorten(job, None))?;
        }
        return if job.is_proven() { Ok(()) } else { Deepening::new(job)?.finish(job) };
    }
    let (mut deepening, puzzle) = (Deepening::new(job)?, job.puzzle);
    let (mut effort, mut backwards) = (QUICK, false);
    while !job.is_proven() {
        despite_memory(attempt(job, (&[], puzzle), effort.min(MAX_EFFORT), backwards))?;
        deepening.deepen(job, &|_, forecast| forecast / NODES_PER_EXPANSION <= 2 * effort)?;
        effort = (deepening.forecast() / NODES_PER_EXPANSION).min(MOST_WIDENING * effort);
        backwards = !backwards;
    }
    Ok(())
}
