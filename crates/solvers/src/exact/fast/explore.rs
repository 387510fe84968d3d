//! Walks a tree on all cores, and still finds the alphabetically first solution.
//!
//! The tree is cut into subtrees, which threads take in order. Paths compare as numbers, so a hit
//! only lowers a shared cut-off: all later work is dropped, all earlier work is finished, and the
//! last cut-off is the first solution.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::expand::{BLOCK, Expander};
use super::node::{Node, PATH_MOVES};
use super::tree::{NO_HIT, Sweep, Tree};
use crate::model::Stop;
use crate::runtime::Budget;

/// Below this many nodes, starting a thread costs more than it saves.
const NODES_TO_SHARE: u64 = 40_000;
/// Subtrees differ widely in size, so threads finish together only if there are many.
const NODES_PER_SUBTREE: u64 = 2000;
const FEWEST_SUBTREES: u64 = 64;
const MOST_SUBTREES: u64 = 4096;
/// Blocks between two readings of the clock.
const BLOCKS_PER_CHECK: u32 = 256;

impl<const CELLS: usize, const GROUPS: usize, const VIEWS: usize> Tree<'_, CELLS, GROUPS, VIEWS> {
    /// The roots of the subtrees that make up a sweep's stretch, with the first on top.
    pub fn subtrees(
        &self,
        root: Node<CELLS, GROUPS, VIEWS>,
        sweep: Sweep,
        expander: &mut Expander<CELLS, GROUPS, VIEWS>,
        hit: impl Fn(&Node<CELLS, GROUPS, VIEWS>),
    ) -> Vec<Node<CELLS, GROUPS, VIEWS>> {
        let (mut open, mut inside) = (vec![root], Vec::new());
        while let Some(node) = open.pop() {
            if sweep.stretch.holds(node.path) && sweep.stretch.holds(node.last_path()) {
                inside.push(node);
            } else if sweep.stretch.meets(node.path, node.last_path()) {
                open.push(node);
                expander.expand(&mut open, 1, sweep.bound as u16, &hit);
            }
        }
        inside.reverse();
        inside
    }

    /// Searches below a node at depth 0. `hit` gets each goal, and gives the path from which on
    /// nothing more is wanted. The least such path is returned.
    pub fn explore(
        &self,
        root: Node<CELLS, GROUPS, VIEWS>,
        sweep: Sweep,
        budget: &mut Budget,
        hit: &(dyn Fn(&Node<CELLS, GROUPS, VIEWS>) -> u64 + Sync),
    ) -> Result<u64, Stop> {
        let (limits, cutoff, bound) = (budget.limits, AtomicU64::new(NO_HIT), sweep.bound as u16);
        let hit = |goal: &Node<CELLS, GROUPS, VIEWS>| {
            if sweep.stretch.holds(goal.path) {
                cutoff.fetch_min(hit(goal), Relaxed);
            }
        };
        let mut expander = self.expander(sweep);
        let mut subtrees = self.subtrees(root, sweep, &mut expander, hit);
        if sweep.forecast >= NODES_TO_SHARE && limits.threads().count() > 1 {
            let wanted =
                (sweep.forecast / NODES_PER_SUBTREE).clamp(FEWEST_SUBTREES, MOST_SUBTREES) as usize;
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
            let mut expander = self.expander(sweep);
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
}
