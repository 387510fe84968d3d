//! The boards that one search has reached, at a few bits each: a Bloom filter.
//!
//! It may claim a board that was never marked, but never denies one that was. A board's bits are
//! all in one word, so marking and asking each cost one cache miss.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use zerocopy::FromBytes;

use crate::runtime::prefetch;

/// Arbitrary odd numbers, one for each eight cells.
const FACTORS: [u64; 4] =
    [0x9e37_79b9_7f4a_7c15, 0xd6e8_feb8_6659_fd93, 0xbf58_476d_1ce4_e5b9, 0x94d0_49bb_1331_11eb];
/// What a tile's number counts for in a key, by its cell.
const WEIGHTS: [u64; 32] = {
    let (mut weights, mut cell) = ([0; 32], 0);
    while cell < 32 {
        weights[cell] = FACTORS[cell / 8] << (8 * (cell % 8));
        cell += 1;
    }
    weights
};

/// A hash of a board. It is a weighted sum of the tiles, so a move changes it by one term.
#[derive(Clone, Copy, Default)]
pub(super) struct Key(u64);

impl Key {
    #[inline(always)]
    pub fn of(board: &[u8]) -> Key {
        let words = board.as_chunks().0.iter().map(|&cells| u64::from_le_bytes(cells));
        Key(words.zip(FACTORS).fold(0, |sum, (word, by)| word.wrapping_mul(by).wrapping_add(sum)))
    }

    /// The key after a tile slides from one cell to another.
    #[inline(always)]
    pub fn slide(self, tile: u8, from: usize, to: usize) -> Key {
        let change = WEIGHTS[to % 32].wrapping_sub(WEIGHTS[from % 32]);
        Key(self.0.wrapping_add(change.wrapping_mul(tile.into())))
    }
}

pub(super) struct Marks<'a> {
    words: &'a [AtomicU64],
}

impl<'a> Marks<'a> {
    /// The bytes must be zeroed, and be one or more whole words.
    pub fn new(bytes: &'a mut [u8]) -> Marks<'a> {
        Marks { words: <[AtomicU64]>::mut_from_bytes(bytes).expect("pages are aligned") }
    }

    /// A board's word, and its three bits in it.
    #[inline(always)]
    fn place(&self, key: Key) -> (&AtomicU64, u64) {
        let product = u128::from(key.0) * u128::from(FACTORS[0]);
        let mixed = product as u64 ^ (product >> 64) as u64;
        let word = (u128::from(mixed) * self.words.len() as u128) >> 64;
        let bits = 1 << (mixed % 64) | 1 << (mixed / 64 % 64) | 1 << (mixed / 4096 % 64);
        (&self.words[word as usize], bits)
    }

    #[inline(always)]
    pub fn prefetch(&self, key: Key) {
        prefetch(self.place(key).0);
    }

    #[inline(always)]
    pub fn mark(&self, key: Key) {
        let (word, bits) = self.place(key);
        word.fetch_or(bits, Relaxed);
    }

    #[inline(always)]
    pub fn may_hold(&self, key: Key) -> bool {
        let (word, bits) = self.place(key);
        word.load(Relaxed) & bits == bits
    }
}
