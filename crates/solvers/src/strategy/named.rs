//! Runs the search that a request names.

use super::job::Job;
use crate::classroom::{self, Estimator, Problem};
use crate::exact::{bidirectional, blocks};
use crate::model::{Algorithm, Finding, HeuristicKind, Method, Request, Stop};
use crate::{heuristic, variant};

pub(super) fn solve(job: &mut Job, request: &Request) -> Result<(), Stop> {
    job.method = Method::Search(request.search());
    match request.search() {
        Algorithm::Bidirectional if job.puzzle.is_variant() => bidirectional_by_cost(job),
        Algorithm::Bidirectional => bidirectional(job),
        Algorithm::Table => by_table(job),
        _ => classroom(job, request),
    }
}

fn classroom(job: &mut Job, request: &Request) -> Result<(), Stop> {
    let problem = Problem::new(job.puzzle, estimator(job, request)?, request);
    if let Estimator::BuiltIn(heuristic) = &problem.estimator {
        let (estimate, order) =
            ((heuristic.kind(), problem.start_h as usize), request.order.unwrap_or_default());
        let search = blocks::Search { puzzle: job.puzzle, estimate, order };
        let is_plain = request.trace.is_none() && job.puzzle.is_ordinary();
        if request.search() == Algorithm::IdaStar && is_plain && search.is_possible() {
            return idastar_in_blocks(job, search);
        }
    }
    let (finding, observed) = classroom::search(&problem, request, &mut job.budget);
    job.observed = observed;
    let (result, estimate) = (job.accept(finding), problem.start_h as usize);
    match &problem.estimator {
        Estimator::BuiltIn(heuristic) => job.accept_estimate((heuristic.kind(), estimate))?,
        // It may be too high, so it is no bound.
        Estimator::Custom(_) => job.estimate = (HeuristicKind::Custom, estimate),
    }
    result
}

/// The classroom's IDA*, with its solution and all its counts, in a small part of its time.
fn idastar_in_blocks(job: &mut Job, search: blocks::Search) -> Result<(), Stop> {
    let mut result = job.accept_estimate(search.estimate);
    while result.is_ok() && !job.is_proven() {
        let bound = job.bounds().lower();
        result = search.run(bound, None, &mut job.budget).and_then(|moves| match moves {
            Some(moves) => job.accept(Finding::solution(moves, job.method)),
            None => job.accept_bound(bound + 1),
        });
    }
    // The textbook's search holds just the boards of one path, which are its frontier.
    let longest_path = job.budget.work.peak_stored;
    job.observed.peak_frontier = Some(longest_path);
    job.observed.max_depth = Some(longest_path.saturating_sub(1) as usize);
    result
}

fn estimator(job: &mut Job, request: &Request) -> Result<Estimator, Stop> {
    let kind = match &request.custom_heuristic {
        Some(custom) => return Ok(Estimator::Custom(custom.clone())),
        None if request.search().takes_heuristic() => request.heuristic.unwrap_or_default(),
        None => HeuristicKind::None,
    };
    let puzzle = job.puzzle;
    job.budget.set_up(|limits| heuristic::for_puzzle(kind, puzzle, limits)).map(Estimator::BuiltIn)
}

pub(super) fn bidirectional(job: &mut Job) -> Result<(), Stop> {
    let finding = bidirectional::solve(job.puzzle, &mut job.budget);
    job.accept(finding)
}

/// With no estimate, a variant's engine is uniform-cost search from both ends.
fn bidirectional_by_cost(job: &mut Job) -> Result<(), Stop> {
    let mut engine = variant::engine(job.puzzle, 0, job.budget.limits)?;
    while !job.is_proven() {
        let (next, budget) = job.next_iteration(0);
        let finding = engine.iterate(next, budget)?;
        job.accept(finding)?;
    }
    Ok(())
}

pub(super) fn by_table(job: &mut Job) -> Result<(), Stop> {
    let table = job.tables.distances.get(job.puzzle.goal(), &mut job.budget)?;
    let mut moves = Vec::new();
    table
        .walk(std::slice::from_ref(job.puzzle), |_, found| moves.extend(found.unwrap_or_default()));
    let finding = table.finding(moves, &mut job.budget);
    job.accept(finding)
}
