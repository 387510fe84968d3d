//! Chooses the method by the request.

use super::auto::auto;
use super::deepening::Deepening;
use super::job::Job;
use super::{named, staged};
use crate::model::{Algorithm, Method, Request, Stop};
use crate::runtime::Work;

/// Does all that a request asks for.
#[inline]
pub(crate) fn solve(job: &mut Job, request: &Request) -> Result<(), Stop> {
    if let Some(stages) = request.stages_for(job.puzzle) {
        return staged::solve(job, stages);
    }
    let is_named = request.search() != Algorithm::Auto && request.takes(job.puzzle).is_ok();
    match is_named {
        true => named::solve(job, request)?,
        false => auto(job, request.optimal || request.all, request.improve)?,
    }
    if !request.all {
        return Ok(());
    }
    let (work, estimate, listed) = (job.budget.work, job.estimate, list_solutions(job));
    // The list is not a named solver's work, so it stays out of that solver's counts.
    if is_named {
        (job.budget.work, job.estimate) = (Work { setup: job.budget.work.setup, ..work }, estimate);
    }
    listed
}

/// Lists every shortest solution of a proven job.
fn list_solutions(job: &mut Job) -> Result<(), Stop> {
    if job.method != Method::Search(Algorithm::Table) {
        return Deepening::new(job)?.list_solutions(job);
    }
    let table = job.tables.distances.get(job.puzzle.goal(), &mut job.budget)?;
    job.accept_all(table.solve_all(job.puzzle.start()));
    Ok(())
}
