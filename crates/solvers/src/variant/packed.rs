//! A maze's board in a few words, for the search that stores millions of them.

use std::hash::{Hash, Hasher};

use super::maze::{BLANK, Places};

/// Each tile's cell. One word holds 16 cells of four bits, and more words hold ten cells each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Packed<const WORDS: usize>([u64; WORDS]);

impl<const WORDS: usize> Packed<WORDS> {
    const BITS: usize = if WORDS == 1 { 4 } else { 6 };
    const PER_WORD: usize = 64 / Self::BITS;
    /// The largest maze that fits.
    pub const CELLS: usize = WORDS * Self::PER_WORD;

    pub fn new(places: &Places) -> Self {
        let mut packed = Packed([0; WORDS]);
        places.iter().take(Self::CELLS).enumerate().for_each(|(at, &cell)| packed.flip(at, cell));
        packed
    }

    #[inline]
    pub fn places(self) -> Places {
        let mut places = [0; size_of::<Places>()];
        for (cells, word) in places.chunks_mut(Self::PER_WORD).zip(self.0) {
            for (at, cell) in cells.iter_mut().enumerate() {
                *cell = (word >> (at * Self::BITS)) as u8 & ((1 << Self::BITS) - 1);
            }
        }
        places
    }

    /// The board after a tile slides into the blank. The `places` must be this board's.
    #[inline]
    pub fn slid(mut self, places: &Places, tile: usize) -> Self {
        self.flip(tile, places[tile] ^ places[BLANK]);
        self.flip(BLANK, places[tile] ^ places[BLANK]);
        self
    }

    #[inline]
    fn flip(&mut self, tile: usize, bits: u8) {
        self.0[tile / Self::PER_WORD] ^= u64::from(bits) << (tile % Self::PER_WORD * Self::BITS);
    }
}

impl<const WORDS: usize> Default for Packed<WORDS> {
    fn default() -> Self {
        Packed([0; WORDS])
    }
}

/// An array would hash its length too, and its words as bytes.
impl<const WORDS: usize> Hash for Packed<WORDS> {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.iter().for_each(|&word| hasher.write_u64(word));
    }
}
