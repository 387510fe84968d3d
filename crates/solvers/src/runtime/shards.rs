//! A map for millions of boards.
//!
//! One map of gigabytes would need as much again to grow, and seconds in which it could not be
//! stopped. So the boards are spread over many.

use std::hash::Hash;

use ahash::{AHashMap, RandomState};

const MAPS: usize = 32;

pub(crate) struct Shards<K, V> {
    maps: [AHashMap<K, V>; MAPS],
    chooser: RandomState,
}

impl<K, V> Default for Shards<K, V> {
    fn default() -> Self {
        Shards { maps: std::array::from_fn(|_| AHashMap::new()), chooser: RandomState::new() }
    }
}

impl<K: Hash + Eq, V> Shards<K, V> {
    /// The one map that may hold a key.
    #[inline]
    pub fn map_for(&mut self, key: &K) -> &mut AHashMap<K, V> {
        &mut self.maps[self.chooser.hash_one(key) as usize % MAPS]
    }

    #[inline]
    pub fn get(&self, key: &K) -> Option<&V> {
        self.maps[self.chooser.hash_one(key) as usize % MAPS].get(key)
    }
}
