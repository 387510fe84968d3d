//! Notices boards that an earlier path has reached, so that nothing is searched twice below them.
//!
//! Two boards are one if they [read](super::reading) the same: twins are not told apart, nor are
//! boards that the next push could turn into each other. Each depth remembers some of its boards,
//! each in the slot that its hash gives. To forget one costs only time.

use std::ops::Range;

use super::search::{PaintedNode, TableSearch};
use crate::runtime::{Limits, Reservation, prefetch};

/// The slots of each depth: one for this many of the iteration's nodes, within limits.
const NODES_PER_SLOT: u64 = 256;
const SLOTS: Range<u64> = 64..1 << 14;

pub(super) struct Repeats {
    /// By depth. An empty slot is 0, which no board is.
    met: Vec<Vec<u128>>,
    slots: usize,
    /// Scratch space: each node's key and slot.
    keys: Vec<(u128, usize)>,
    _memory: Reservation,
}

impl Repeats {
    /// With as many slots as memory allows, if it allows any.
    pub fn new(bound: usize, forecast: u64, limits: Limits) -> Option<Repeats> {
        let wanted = (forecast / NODES_PER_SLOT).clamp(SLOTS.start, SLOTS.end) as usize;
        (0..wanted.ilog2()).map(|halvings| wanted >> halvings).find_map(|slots| {
            let _memory = limits.reserve(bound * slots * size_of::<u128>()).ok()?;
            Some(Repeats { met: vec![Vec::new(); bound], slots, keys: Vec::new(), _memory })
        })
    }

    /// Takes the repeats out of a layer, which must not be the last.
    pub fn drop_from(&mut self, layer: &mut Vec<PaintedNode>, depth: usize, search: &TableSearch) {
        if layer.is_empty() {
            return;
        }
        let (above, met) = self.met.split_at_mut(depth);
        let met = &mut met[0];
        met.resize(self.slots, 0);
        // A board that fewer moves reach is on no shortest solution either. Pushes take turns
        // between the axes, and the blank between two colours, so that is two layers up.
        let above = depth.checked_sub(2).map_or(&[][..], |depth| &above[depth]);
        self.keys.clear();
        self.keys.extend(layer.iter().map(|node| {
            let key = search.key(node);
            let mix = |word: u64| (word ^ word >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            let hash = mix(mix(key as u64) ^ (key >> 64) as u64);
            let slot = (((hash >> 32) * self.slots as u64) >> 32) as usize;
            prefetch(&met[slot]);
            above.get(slot).inspect(|&key| prefetch(key));
            (key, slot)
        }));
        let mut keys = self.keys.iter();
        layer.retain(|_| {
            keys.next().is_some_and(|&(key, slot)| {
                above.get(slot) != Some(&key) && std::mem::replace(&mut met[slot], key) != key
            })
        });
    }
}
