//! Chooses the method by the board's size.
//!
//! | Cells | Method |
//! |---|---|
//! | up to 10 | Bidirectional BFS, or the table of all boards once there are enough of them |
//! | up to 16 | IDA*, with linear conflict and then with pattern tables as they pay |
//! | more | A little IDA*, then a beam; and the two by turns, if more is wanted |
//!
//! Pushes, twins and free cells have an exact engine of their own, and share the beam. Walls and
//! costs have their own of both, and only their open cells count.

use std::time::Duration;

use super::deepening::Deepening;
use super::job::Job;
use super::rules::{has_distance_table, is_always_proven};
use super::{attempt, large, named};
use crate::model::Stop;
use crate::tuning::large::EFFORTS;

/// The fastest way. It leaves some solution, whatever the limits.
#[inline]
pub(crate) fn auto(job: &mut Job, prove: bool, improve: Option<Duration>) -> Result<(), Stop> {
    let result = if has_distance_table(job.puzzle, job.metric) {
        small(job)
    } else if is_always_proven(job.puzzle) {
        let result = Deepening::new(job).and_then(|mut deepening| deepening.finish(job));
        // A variant's exact search keeps every board. If they do not fit, there is time for a beam.
        match result == Err(Stop::Memory) && job.puzzle.is_variant() && !job.is_proven() {
            true => attempt::attempt_variant(job, EFFORTS[2], false).and(result),
            false => result,
        }
    } else if prove {
        large::prove(job)
    } else {
        large::shorten(job, improve)
    };
    if result.is_err() && job.bounds().upper().is_none() {
        attempt::last_resort(job);
    }
    result
}

#[inline]
fn small(job: &mut Job) -> Result<(), Stop> {
    let pays = job.tables.distances.pays(job.puzzle.goal(), job.boards_to_come, job.budget.limits);
    match if pays { named::by_table(job) } else { named::bidirectional(job) } {
        Err(Stop::Memory) => Deepening::new(job)?.finish(job),
        result => result,
    }
}
