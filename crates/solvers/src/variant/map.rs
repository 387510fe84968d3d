//! A hash map that can be told which key is coming, so that the wait for its memory overlaps with
//! other work. The standard map cannot, and these searches spent most of their time waiting for it.

use std::hash::Hash;

use ahash::RandomState;

use crate::runtime::prefetch;

/// One table of gigabytes would need as much again to grow, and seconds in which it could not be
/// stopped. So the keys are spread over many.
const TABLES: usize = 32;
/// A table doubles when it is three quarters full, so it never has more slots than this for a key.
pub(super) const SLOTS_PER_KEY: usize = 3;

pub(super) struct Map<K, V> {
    /// Each has a power of two of slots. A key is in the first from its own on that was free.
    tables: [Vec<(K, V)>; TABLES],
    used: [usize; TABLES],
    /// The value of every key that has been given no other. It marks a free slot.
    absent: V,
    hasher: RandomState,
}

impl<K: Copy + Default + Eq + Hash, V: Copy + Eq> Map<K, V> {
    pub fn new(absent: V) -> Self {
        let tables = std::array::from_fn(|_| vec![(K::default(), absent); 16]);
        Map { tables, used: [0; TABLES], absent, hasher: RandomState::new() }
    }

    /// The table of a key, and the slot where it would be if no other key were in the way.
    #[inline]
    fn home(&self, key: &K) -> (usize, usize) {
        let hash = self.hasher.hash_one(key);
        let table = (hash >> 32) as usize % TABLES;
        (table, hash as usize & (self.tables[table].len() - 1))
    }

    #[inline]
    fn find(&self, key: &K) -> (usize, usize) {
        let (table, mut slot) = self.home(key);
        let slots = &self.tables[table];
        while slots[slot].1 != self.absent && slots[slot].0 != *key {
            slot = (slot + 1) & (slots.len() - 1);
        }
        (table, slot)
    }

    #[inline]
    pub fn prefetch(&self, key: &K) {
        let (table, slot) = self.home(key);
        // A search for a free slot often runs on into the next line of the processor's cache.
        let slots = &self.tables[table];
        [slot, (slot + 4) & (slots.len() - 1)].into_iter().for_each(|slot| prefetch(&slots[slot]));
    }

    #[inline]
    pub fn get(&self, key: &K) -> V {
        let (table, slot) = self.find(key);
        self.tables[table][slot].1
    }

    /// A key's value, to be changed.
    #[inline]
    pub fn entry(&mut self, key: K) -> &mut V {
        let (mut table, mut slot) = self.find(&key);
        if self.tables[table][slot].1 == self.absent {
            self.used[table] += 1;
            if 4 * self.used[table] > 3 * self.tables[table].len() {
                self.grow(table);
                (table, slot) = self.find(&key);
            }
            self.tables[table][slot].0 = key;
        }
        &mut self.tables[table][slot].1
    }

    fn grow(&mut self, table: usize) {
        let (absent, slots) = (self.absent, 2 * self.tables[table].len());
        let old = std::mem::replace(&mut self.tables[table], vec![(K::default(), absent); slots]);
        for entry in old.into_iter().filter(|entry| entry.1 != absent) {
            let (_, slot) = self.find(&entry.0);
            self.tables[table][slot] = entry;
        }
    }

    /// In no set order.
    pub fn entries(&self) -> impl Iterator<Item = (K, V)> {
        self.tables.iter().flatten().copied().filter(|entry| entry.1 != self.absent)
    }
}
