//! Tells a beam which boards it has met before, by their hashes.

use crate::runtime::prefetch;

/// Hashes of recent boards. A newer one may push out an older, which at worst lets a repeat through.
pub(super) struct Repeats {
    hashes: Vec<u32>,
    shift: u32,
}

impl Repeats {
    pub fn new(width: usize) -> Repeats {
        let slots = (2 * width).next_power_of_two().max(1 << 12);
        Repeats { hashes: vec![0; slots], shift: 32 - slots.ilog2() }
    }

    /// Starts loading what `is_new` will need.
    #[inline(always)]
    pub fn prefetch(&self, hash: u32) {
        prefetch(&self.hashes[(hash >> self.shift) as usize]);
    }

    #[inline(always)]
    pub fn is_new(&mut self, hash: u32) -> bool {
        std::mem::replace(&mut self.hashes[(hash >> self.shift) as usize], hash) != hash
    }
}

/// A board's hash after a tile moves. The hash is the sum over the tiles of their cells, each times
/// a random-looking number of the tile's own.
#[inline(always)]
pub(super) fn rehash(hash: u32, tile: usize, from: usize, to: usize) -> u32 {
    let product = (tile as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let own = ((product ^ product >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 32) as u32;
    hash.wrapping_add(own.wrapping_mul(to.wrapping_sub(from) as u32))
}
