//! Ranks the order in which a pattern's tiles stand, read cell by cell.
//!
//! Tile *t* adds *t*! for each smaller tile after it. That has two merits. One tile passing another
//! changes the rank by an amount that depends on those two alone, so a search updates it with no
//! large table. And the 24 orders of the four smallest tiles have adjacent ranks, a *word*, so the
//! builder moves 24 entries at a time.

use std::array;

use smallvec::SmallVec;

use super::MAX_PATTERN_TILES;

const FACTORIALS: [usize; MAX_PATTERN_TILES + 1] = [1, 1, 2, 6, 24, 120, 720, 5040, 40320];
const SMALL: u8 = 4;
/// The orders in a word.
pub(super) const ORDERS_PER_WORD: usize = 24;

type Order = SmallVec<[u8; MAX_PATTERN_TILES]>;

pub(super) fn orders(tiles: usize) -> usize {
    FACTORIALS[tiles]
}

pub(super) fn words(tiles: usize) -> usize {
    orders(tiles).div_ceil(ORDERS_PER_WORD)
}

/// The rank, given each tile's cell.
pub(super) fn rank(cells: &[u8]) -> usize {
    let smaller_after = |tile: usize| cells[..tile].iter().filter(|&&c| c > cells[tile]).count();
    (1..cells.len()).map(|tile| FACTORIALS[tile] * smaller_after(tile)).sum()
}

/// What the rank gains when `tile` goes from just before `other` to just after it.
pub(crate) fn passing(tile: usize, other: usize) -> i16 {
    if tile > other { -(FACTORIALS[tile] as i16) } else { FACTORIALS[other] as i16 }
}

/// The tiles in the order that has this rank.
fn unrank(rank: usize, tiles: usize) -> Order {
    let mut order = Order::new();
    for (tile, factorial) in FACTORIALS[..tiles].iter().enumerate() {
        order.insert(tile - rank / factorial % (tile + 1), tile as u8);
    }
    order
}

/// Makes the `from`-th tile of an order the `to`-th, and gives the new rank.
fn shift(order: &mut Order, from: usize, to: usize) -> usize {
    let tile = order.remove(from);
    order.insert(to, tile);
    let mut cells = [0; MAX_PATTERN_TILES];
    order.iter().zip(0..).for_each(|(&tile, place)| cells[usize::from(tile)] = place);
    rank(&cells[..order.len()])
}

/// A permutation of a word's bits, as one table for each of its three bytes.
type Shuffle = [[u32; 256]; 3];

/// What one [`shift`] does to a set of orders, word by word.
#[derive(Default)]
struct Program {
    /// Source and target of the words in which the small tiles keep their order.
    copies: Vec<(u16, u16)>,
    /// The other words, each with its shuffle.
    shuffles: Vec<(u16, u16, u8)>,
}

/// Carries whole sets of orders across a move, in which one tile passes some others.
pub(super) struct Shifter {
    programs: Vec<Program>,
    shuffles: Box<[Shuffle; 16]>,
}

impl Shifter {
    /// A tile passes fewer than `width` others.
    pub fn new(tiles: usize, width: usize) -> Shifter {
        let small = tiles.min(SMALL.into());
        let shuffles = Box::new(array::from_fn(|code| {
            let (from, to) = ((code / 4).min(small - 1), (code % 4).min(small - 1));
            let images: [u32; ORDERS_PER_WORD] =
                array::from_fn(|rank| 1 << shift(&mut unrank(rank, small), from, to));
            let mut shuffle = [[0; 256]; 3];
            for (table, images) in shuffle.iter_mut().zip(images.chunks(8)) {
                for bits in 1..256usize {
                    table[bits] = table[bits & (bits - 1)] | images[bits.trailing_zeros() as usize];
                }
            }
            shuffle
        }));
        let program = |code: usize| {
            let (from, to) = (code / MAX_PATTERN_TILES, code % MAX_PATTERN_TILES);
            let possible = from.max(to) < tiles && (1..width).contains(&from.abs_diff(to));
            if possible { Program::new(tiles, from, to) } else { Program::default() }
        };
        Shifter { programs: (0..MAX_PATTERN_TILES.pow(2)).map(program).collect(), shuffles }
    }

    /// A number below 64 for making the `from`-th tile the `to`-th.
    pub fn code(from: usize, to: usize) -> usize {
        if from == to { 0 } else { from * MAX_PATTERN_TILES + to }
    }

    /// Adds to `target` what the orders in `source` become.
    #[inline]
    pub fn merge(&self, code: usize, source: &[u32], target: &mut [u32]) {
        if code == 0 {
            return target.iter_mut().zip(source).for_each(|(target, source)| *target |= source);
        }
        let program = &self.programs[code];
        for &(from, to) in &program.copies {
            target[usize::from(to)] |= source[usize::from(from)];
        }
        for &(from, to, shuffle) in &program.shuffles {
            let [low, middle, high] = &self.shuffles[usize::from(shuffle % 16)];
            let bits = source[usize::from(from)] as usize;
            target[usize::from(to)] |=
                low[bits & 255] | middle[bits >> 8 & 255] | high[bits >> 16 & 255];
        }
    }
}

impl Program {
    fn new(tiles: usize, from: usize, to: usize) -> Program {
        let small_before = |order: &Order, at| order[..at].iter().filter(|&&t| t < SMALL).count();
        let mut program = Program::default();
        for source in 0..words(tiles) {
            let mut order = unrank(source * ORDERS_PER_WORD, tiles);
            let (is_small, was) = (order[from] < SMALL, small_before(&order, from));
            let target = (shift(&mut order, from, to) / ORDERS_PER_WORD) as u16;
            match small_before(&order, to) {
                is if is_small && is != was => {
                    program.shuffles.push((source as u16, target, (was * 4 + is) as u8));
                }
                _ => program.copies.push((source as u16, target)),
            }
        }
        program
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn merging_a_set_equals_shifting_each_order() {
        for tiles in 1..=6 {
            let shifter = Shifter::new(tiles, tiles);
            let single = |rank: usize| {
                let mut set = vec![0; words(tiles)];
                set[rank / ORDERS_PER_WORD] = 1 << (rank % ORDERS_PER_WORD);
                set
            };
            for rank in 0..orders(tiles) {
                for (from, to) in (0..tiles * tiles).map(|pair| (pair / tiles, pair % tiles)) {
                    let mut merged = vec![0; words(tiles)];
                    shifter.merge(Shifter::code(from, to), &single(rank), &mut merged);
                    assert_eq!(merged, single(shift(&mut unrank(rank, tiles), from, to)));
                }
            }
        }
    }
}
