//! One pattern's table: what it costs, and how it is got.

use std::sync::Arc;

use npuzzle_core::Metric;

use super::index::Index;
use super::{Pattern, build};
use crate::model::Stop;
use crate::patterns::BuildCost;
use crate::runtime::{Cache, Limits, Pages, Reservation};

/// A smaller table is built in a millisecond or two, and is not worth a file.
const FEWEST_CACHED_ENTRIES: u64 = 1 << 16;
/// Measured costs, in the planner's unit: a node of the fast search.
const WORK_PER_ENTRY: u64 = 2;
const ENTRIES_LOADED_PER_NODE: u64 = 100;

/// A byte for each entry: its distance from the painted goal, plus one.
pub(crate) struct PaintedTable {
    pub(super) pattern: Pattern,
    pub(super) index: Index,
    pub(super) entries: Pages,
    _index_memory: Reservation,
}

/// The distance that an entry stands for. One that was never filled is as far as can be.
#[inline(always)]
pub(super) fn distance(entry: u8) -> usize {
    entry.wrapping_sub(1).into()
}

impl PaintedTable {
    /// What an entry falls short of the moves left: one for pushes holds the best of its boards,
    /// and it takes a push to get there.
    pub(super) fn moves_to_entry(&self) -> usize {
        usize::from(self.pattern.goal.metric == Metric::Multi)
    }

    /// What it would take to have these tables. Those in `held` are free.
    pub fn cost(
        patterns: &[Pattern],
        held: &[Arc<PaintedTable>],
        cache: Option<&Cache>,
    ) -> BuildCost {
        let mut cost = BuildCost::default();
        for pattern in patterns {
            let entries = pattern.entries();
            cost.bytes = cost.bytes.saturating_add(Pages::cost(entries as usize));
            if held.iter().any(|table| table.pattern == *pattern) {
                continue;
            }
            if cache.is_some_and(|cache| cache.holds(&pattern.name())) {
                cost.work += entries / ENTRIES_LOADED_PER_NODE;
            } else {
                cost.work += entries * WORK_PER_ENTRY;
                cost.scratch = cost.scratch.max(build::scratch_bytes(entries as usize));
            }
        }
        cost
    }

    /// The table from `held`, else from the cache, else built and left in the cache.
    pub fn obtain(
        pattern: Pattern,
        held: &[Arc<PaintedTable>],
        cache: Option<&Cache>,
        limits: Limits,
    ) -> Result<Arc<PaintedTable>, Stop> {
        if let Some(table) = held.iter().find(|table| table.pattern == pattern) {
            return Ok(table.clone());
        }
        let index = Index::new(&pattern.goal);
        let _index_memory = limits.reserve(index.bytes())?;
        let mut entries = Pages::zeroed(pattern.entries() as usize, limits)?;
        let build = |entries: &mut [u8]| build::fill(&pattern, &index, entries, limits);
        match cache.filter(|_| pattern.entries() >= FEWEST_CACHED_ENTRIES) {
            Some(cache) => cache.load_or_build(&pattern.name(), &mut entries, build, limits)?,
            None => build(&mut entries)?,
        }
        Ok(Arc::new(PaintedTable { pattern, index, entries, _index_memory }))
    }
}
