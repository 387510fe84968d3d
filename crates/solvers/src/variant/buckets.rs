//! A priority queue for Dijkstra's algorithm. Most entries share their priority with many others,
//! so each priority has a plain list, which is quicker than a heap.

use std::collections::BTreeMap;

pub(super) struct Buckets<T> {
    lists: BTreeMap<u64, Vec<T>>,
    length: usize,
}

impl<T> Buckets<T> {
    pub fn with(priority: u64, entry: T) -> Buckets<T> {
        Buckets { lists: BTreeMap::from([(priority, vec![entry])]), length: 1 }
    }

    pub fn len(&self) -> usize {
        self.length
    }

    /// The least priority that is waiting.
    pub fn least(&self) -> Option<u64> {
        self.lists.first_key_value().map(|(&priority, _)| priority)
    }

    #[inline]
    pub fn push(&mut self, priority: u64, entry: T) {
        self.lists.entry(priority).or_default().push(entry);
        self.length += 1;
    }

    /// The least priority, and up to so many of its newest entries.
    #[inline]
    pub fn pop(&mut self, most: usize) -> Option<(u64, Vec<T>)> {
        let mut first = self.lists.first_entry()?;
        let (priority, kept) = (*first.key(), first.get().len().saturating_sub(most));
        let entries = if kept == 0 { first.remove() } else { first.get_mut().split_off(kept) };
        self.length -= entries.len();
        Some((priority, entries))
    }
}
