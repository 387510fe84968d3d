//! One iteration of IDA* on tables, shared among threads that each run a [`Worker`]. It finds the
//! same solutions as [`super::plain`], in the same order.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use npuzzle_core::Move;

use super::search::{PaintedNode, TableSearch};
use super::worker::Worker;
use crate::model::Stop;
use crate::runtime::{Budget, Wanted};

/// An iteration that is forecast to have fewer nodes is not worth a second thread.
const FEWEST_SHARED_NODES: u64 = 50_000;
/// Threads share out the first layer that has this many boards, so many to a task.
const SHARED_LAYER: usize = 2048;
const BOARDS_PER_TASK: usize = 16;

/// The solutions of exactly `bound` moves. There must be no shorter one. The `forecast` of the
/// number of nodes changes only the speed.
pub(super) fn explore(
    search: &TableSearch,
    bound: usize,
    wanted: Wanted,
    forecast: u64,
    budget: &mut Budget,
) -> Result<Vec<Vec<Move>>, Stop> {
    let (limits, first_solved) = (budget.limits, AtomicUsize::new(usize::MAX));
    let new_worker = |layers: &[Vec<PaintedNode>]| {
        Worker::new(search, layers, (bound, wanted, forecast), limits)
    };
    // The top of the tree is made breadth first, until there is enough to share out.
    let (mut top, mut depth) = (new_worker(&[vec![search.root]]), 0);
    while forecast >= FEWEST_SHARED_NODES && depth < bound && top.layers[depth].len() < SHARED_LAYER
    {
        top.expand(depth, 0..top.layers[depth].len());
        depth += 1;
    }
    budget.work.add(top.work);
    let layers = { top }.layers;
    let (layers, width) = (&layers[..=depth], layers[depth].len());

    let results = Mutex::new((Vec::new(), &mut budget.work));
    limits.threads().share((0..width).step_by(BOARDS_PER_TASK), |tasks| {
        let (mut worker, mut solved) = (new_worker(layers), None);
        let mut result = Ok(ControlFlow::Continue(()));
        for task in tasks {
            // A solution in an earlier task comes before any in this one.
            let is_beaten = || first_solved.load(Ordering::Relaxed) < task;
            result = worker.explore(depth, task..width.min(task + BOARDS_PER_TASK), &is_beaten);
            if result != Ok(ControlFlow::Continue(())) {
                solved = Some(task).filter(|_| !worker.solutions.is_empty());
                break;
            }
        }
        first_solved.fetch_min(solved.unwrap_or(usize::MAX), Ordering::Relaxed);
        let mut results = results.lock().unwrap_or_else(PoisonError::into_inner);
        results.1.add(worker.work);
        results.0.push((solved, worker.solutions));
        result.map(drop)
    })?;
    let (mut found, _) = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    found.sort_by_key(|&(task, _)| task);
    let all = found.into_iter().flat_map(|(_, solutions)| solutions.into_vec());
    Ok(all.take(if wanted == Wanted::First { 1 } else { usize::MAX }).collect())
}
