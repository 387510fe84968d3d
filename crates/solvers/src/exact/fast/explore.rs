//! Walks a tree on all cores, and still finds the alphabetically first solution.
//!
//! The tree is cut into subtrees, which threads take in order. Paths compare as numbers, so a hit
//! only lowers a shared cut-off: all later work is dropped, all earlier work is finished, and the
//! last cut-off is the first solution.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::block::BLOCK;
use super::expand::{Expander, Pruner};
use super::node::{Node, PATH_MOVES};
use crate::model::Stop;
use crate::runtime::Budget;

/// The cut-off until a solution is found.
pub(crate) const NO_HIT: u64 = u64::MAX;
/// Below this many nodes, starting a thread costs more than it saves.
const NODES_TO_SHARE: u64 = 40_000;
/// Subtrees differ widely in size, so threads finish together only if there are many.
const NODES_PER_SUBTREE: u64 = 2000;
const FEWEST_SUBTREES: u64 = 64;
const MOST_SUBTREES: u64 = 4096;
/// Blocks between two readings of the clock.
const BLOCKS_PER_CHECK: u32 = 256;

/// Searches some subtrees, of which the first is on top, to a depth of `bound`. `hit` gets each
/// goal, and gives the path from which on nothing more is wanted. The least such path is returned.
pub(crate) fn explore<
    'a,
    const CELLS: usize,
    const GROUPS: usize,
    const VIEWS: usize,
    P: Pruner,
>(
    mut subtrees: Vec<Node<CELLS, GROUPS, VIEWS>>,
    (bound, forecast): (usize, u64),
    new_expander: impl Fn() -> Expander<'a, CELLS, GROUPS, VIEWS, P> + Sync,
    hit: &(dyn Fn(&Node<CELLS, GROUPS, VIEWS>) -> u64 + Sync),
    budget: &mut Budget,
) -> Result<u64, Stop> {
    let (limits, cutoff, bound) = (budget.limits, AtomicU64::new(NO_HIT), bound as u16);
    let hit = |goal: &Node<CELLS, GROUPS, VIEWS>| _ = cutoff.fetch_min(hit(goal), Relaxed);
    subtrees.extract_if(.., |node| node.is_goal(bound)).for_each(|goal| hit(&goal));
    let mut expander = new_expander();
    if forecast >= NODES_TO_SHARE && limits.threads().count() > 1 {
        let wanted = (forecast / NODES_PER_SUBTREE).clamp(FEWEST_SUBTREES, MOST_SUBTREES) as usize;
        while subtrees.iter().any(|node| usize::from(node.depth) < PATH_MOVES)
            && subtrees.len() < wanted
        {
            for block in std::mem::take(&mut subtrees).chunks(BLOCK) {
                subtrees.extend(block);
                expander.expand(&mut subtrees, block.len(), bound, hit);
            }
        }
    }
    let totals = Mutex::new((expander.generated, expander.expanded, subtrees.len()));
    let result = limits.threads().share(subtrees.iter().rev(), |subtrees| {
        let mut expander = new_expander();
        let (mut stack, mut peak, mut result) = (Vec::with_capacity(4 * BLOCK), 0, Ok(()));
        for round in 1u32.. {
            let cutoff = cutoff.load(Relaxed);
            // The next subtree joins as this one runs low, so that blocks stay full.
            if stack.len() < BLOCK
                && let Some(next) = subtrees.next().filter(|next| next.path < cutoff)
            {
                stack.insert(0, *next);
            }
            if cutoff != NO_HIT && stack.first().is_some_and(|last| last.path >= cutoff) {
                stack.drain(..stack.partition_point(|node| node.path >= cutoff));
            }
            if round % BLOCKS_PER_CHECK == 0 {
                result = limits.check();
            }
            if stack.is_empty() || result.is_err() {
                break;
            }
            peak = peak.max(stack.len());
            let count = stack.len().min(BLOCK);
            expander.expand(&mut stack, count, bound, hit);
        }
        if let Ok(mut totals) = totals.lock() {
            *totals =
                (totals.0 + expander.generated, totals.1 + expander.expanded, totals.2 + peak);
        }
        result
    });
    let (generated, expanded, stored) = totals.into_inner().unwrap_or_default();
    budget.work.generated += generated;
    budget.work.expanded += expanded;
    budget.store(stored);
    result.map(|()| cutoff.into_inner())
}
