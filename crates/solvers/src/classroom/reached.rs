//! The boards that have ever been on the frontier, each with the fewest moves that reached it.

use std::collections::hash_map::Entry;

use ahash::{AHashMap, RandomState};

use super::state::State;
use super::tree::Node;

/// One map of gigabytes would need as much again to grow, and seconds in which it could not be
/// stopped. So the boards are spread over this many.
const MAPS: usize = 32;

pub(super) struct Reached {
    maps: [AHashMap<State, u32>; MAPS],
    chooser: RandomState,
}

impl Reached {
    pub fn with(root: &Node) -> Reached {
        let maps = std::array::from_fn(|_| AHashMap::new());
        let mut reached = Reached { maps, chooser: RandomState::new() };
        reached.insert(root);
        reached
    }

    /// Notes a node if its board is new, and says whether it was.
    #[inline(always)]
    pub fn insert(&mut self, node: &Node) -> bool {
        let Entry::Vacant(entry) = self.entry(node) else { return false };
        entry.insert(node.g);
        true
    }

    /// The same, but also if the board was only known by a longer path.
    #[inline]
    pub fn insert_if_shorter(&mut self, node: &Node) -> bool {
        let fewest = self.entry(node).or_insert(u32::MAX);
        let is_shorter = node.g < *fewest;
        *fewest = node.g.min(*fewest);
        is_shorter
    }

    pub fn has_shorter_path(&self, node: &Node) -> bool {
        self.maps[self.map_of(node)][&node.state] < node.g
    }

    #[inline(always)]
    fn entry(&mut self, node: &Node) -> Entry<'_, State, u32> {
        self.maps[self.map_of(node)].entry(node.state.clone())
    }

    #[inline]
    fn map_of(&self, node: &Node) -> usize {
        self.chooser.hash_one(&node.state) as usize % MAPS
    }
}
