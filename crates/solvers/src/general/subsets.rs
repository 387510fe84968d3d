//! Numbers the ways to choose some of a board's cells. A set of cells is a mask of bits.
//!
//! In the order of their masks, the set whose members are a < b < c has C(a,1) + C(b,2) + C(c,3)
//! sets of its size before it. That is its *rank* (the combinatorial number system).

use std::sync::LazyLock;

use crate::model::MAX_PATTERN_CELLS;

/// Sets below this have their ranks listed. That is all that a board of 16 cells needs.
const LISTED_SETS: usize = 1 << 15;

/// Pascal's triangle: `CHOOSE[n][k]` is the number of ways to choose k things out of n.
pub(super) static CHOOSE: [[u32; 32]; MAX_PATTERN_CELLS + 1] = {
    let mut choose = [[0; 32]; MAX_PATTERN_CELLS + 1];
    let mut at = 0;
    while at < 32 * choose.len() {
        let (n, k) = (at / 32, at % 32);
        choose[n][k] = match (n, k) {
            (_, 0) => 1,
            (0, _) => 0,
            _ => choose[n - 1][k - 1] + choose[n - 1][k],
        };
        at += 1;
    }
    choose
};

/// Lists that turn the loops below into a few look-ups.
pub(super) struct Subsets {
    /// By a byte of chosen cells and a byte of free ones: [`Subsets::squeeze`], and its inverse.
    /// Few cells are chosen, so in this order the entries in use lie close together.
    squeezed: Box<[u8; 1 << 16]>,
    spread: Box<[u8; 1 << 16]>,
    members: [u8; 256],
    ranks: Box<[u16; LISTED_SETS]>,
}

pub(super) static SUBSETS: LazyLock<Subsets> = LazyLock::new(|| {
    let (mut squeezed, mut spread) = (Box::new([0; 1 << 16]), Box::new([0; 1 << 16]));
    for free in 0..256 {
        for short in 0..1 << (free as u32).count_ones() {
            let chosen = members(free as u32).enumerate().filter(|(nth, _)| short >> nth & 1 == 1);
            let long: usize = chosen.map(|(_, cell)| 1 << cell).sum();
            (squeezed[long << 8 | free], spread[short << 8 | free]) = (short as u8, long as u8);
        }
    }
    let (mut ranks, mut seen) = (Box::new([0; LISTED_SETS]), [0; 16]);
    for (set, rank) in ranks.iter_mut().enumerate() {
        *rank = seen[set.count_ones() as usize];
        seen[set.count_ones() as usize] += 1;
    }
    Subsets {
        squeezed,
        spread,
        members: std::array::from_fn(|byte| byte.count_ones() as u8),
        ranks,
    }
});

impl Subsets {
    /// Renumbers a set's cells by counting only the `free` ones, among which they all are.
    #[inline(always)]
    pub fn squeeze(&self, set: u32, free: u32) -> u32 {
        let (set, free) = (set.to_le_bytes(), free.to_le_bytes());
        let add = |higher: u32, at: usize| {
            let (set, free) = (usize::from(set[at]), usize::from(free[at]));
            higher << self.members[free] | u32::from(self.squeezed[set << 8 | free])
        };
        let beyond_16 = if free[2] | free[3] == 0 { 0 } else { add(add(0, 3), 2) };
        add(add(beyond_16, 1), 0)
    }

    /// The inverse of [`Subsets::squeeze`].
    #[inline(always)]
    pub fn spread(&self, mut set: u32, free: u32) -> u32 {
        u32::from_le_bytes(free.to_le_bytes().map(|free| {
            let count = self.members[usize::from(free)];
            let short = set as usize & ((1 << count) - 1) & 0xff;
            set >>= count;
            self.spread[short << 8 | usize::from(free)]
        }))
    }

    #[inline(always)]
    pub fn rank(&self, set: u32) -> u32 {
        match self.ranks.get(set as usize) {
            Some(&rank) => rank.into(),
            None => members(set).zip(1..).map(|(cell, nth)| CHOOSE[cell][nth]).sum(),
        }
    }
}

/// Every set of `size` cells out of `cells`, by rank.
pub(super) fn sets(cells: usize, size: usize) -> impl Iterator<Item = u32> {
    // Gosper's trick gives the next larger number with as many bits set.
    let next = |&set: &u32| {
        let carried = set + (1 << set.trailing_zeros());
        Some(carried | (set ^ carried) >> (2 + set.trailing_zeros()))
    };
    std::iter::successors(Some((1 << size) - 1), next).take(CHOOSE[cells][size] as usize)
}

/// The cells in a set, from the lowest.
#[inline(always)]
pub(super) fn members(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        cell
    })
}
