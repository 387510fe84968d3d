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

    /// The newest entry of the least priority.
    #[inline]
    pub fn pop(&mut self) -> Option<(u64, T)> {
        let mut first = self.lists.first_entry()?;
        let popped = (*first.key(), first.get_mut().pop()?);
        if first.get().is_empty() {
            first.remove();
        }
        self.length -= 1;
        Some(popped)
    }
}
