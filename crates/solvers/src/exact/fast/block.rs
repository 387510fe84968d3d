//! Looks up the children of a block of nodes, in passes.
//!
//! A look-up is a cache miss, and whether a child survives is a coin toss. One node at a time, the
//! processor would wait for each miss and mispredict each toss. So one pass finds the addresses for
//! the whole block and prefetches them, and the next reads them and drops children without a branch.
//! A child that one view drops is not looked up in the next.

use super::node::Node;
use super::view::{PatternState, Rules};
use crate::patterns::Regions;
use crate::runtime::prefetch;

/// The most nodes in a block. A child's number is four times its parent's place plus its move, and
/// so fits one byte.
pub(crate) const BLOCK: usize = 64;

/// For each set of moves, those moves as bytes from the last to the first, and their count.
const MOVE_LISTS: [(u32, usize); 16] = {
    let (mut lists, mut at) = ([(0, 0); 16], 0);
    while at < 64 {
        let (set, direction) = (at / 4, at % 4);
        if set >> direction & 1 == 1 {
            lists[set] = (lists[set].0 << 8 | direction as u32, lists[set].1 + 1);
        }
        at += 1;
    }
    lists
};

/// Arrays of 256 are indexed by a child's number.
pub(crate) struct Block<'a, const CELLS: usize, const GROUPS: usize, const VIEWS: usize> {
    pub rules: &'a Rules<'a, CELLS, VIEWS>,
    pub parents: [Node<CELLS, GROUPS, VIEWS>; BLOCK],
    /// The numbers of the children that have not been dropped, at the front.
    pub live: [u8; 256 + 4],
    /// The tile that slides.
    pub tiles: [u8; 256],
    /// By view: the state of that tile's pattern, and 1 if the move raises the estimate.
    pub states: [[PatternState; 256]; VIEWS],
    pub uphill: [[u8; 256]; VIEWS],
    regions: [&'a Regions; 256],
    places: [[u8; 2]; 256],
    bytes: [&'a u8; 256],
}

impl<'a, const CELLS: usize, const GROUPS: usize, const VIEWS: usize>
    Block<'a, CELLS, GROUPS, VIEWS>
{
    pub fn new(rules: &'a Rules<'a, CELLS, VIEWS>, filler: Node<CELLS, GROUPS, VIEWS>) -> Self {
        Block {
            rules,
            parents: [filler; BLOCK],
            live: [0; 256 + 4],
            tiles: [0; 256],
            states: [[PatternState::default(); 256]; VIEWS],
            uphill: [[0; 256]; VIEWS],
            regions: [&Regions::NONE; 256],
            places: [[0; 2]; 256],
            bytes: [&0; 256],
        }
    }

    /// Takes new parents, and makes all their children live. Gives the children's count.
    #[inline(always)]
    pub fn fill(&mut self, parents: &[Node<CELLS, GROUPS, VIEWS>]) -> usize {
        self.parents[..parents.len()].copy_from_slice(parents);
        let mut live = 0;
        for (place, parent) in (0..).zip(&self.parents[..parents.len()]) {
            let (moves, count) = MOVE_LISTS[usize::from(parent.moves % 16)];
            self.live[live..live + 4].copy_from_slice(&(moves + place * 0x0404_0404).to_le_bytes());
            live += count;
        }
        live
    }

    /// Looks the live children up in one view, and keeps those that `keep` accepts, given their
    /// number and whether their move leads uphill. Gives their count.
    #[inline(always)]
    pub fn judge(
        &mut self,
        v: usize,
        live: usize,
        keep: impl Fn(&Self, usize, i8) -> bool,
    ) -> usize {
        self.locate(v, live);
        let mut kept = 0;
        for at in 0..live.min(256) {
            let child = usize::from(self.live[at]);
            let state = &self.states[v][child];
            // The table holds bit 1 of the distance, which is either `lower` or two more.
            let bit = self.bytes[child] >> (state.rank % 8);
            let uphill = (bit ^ (state.lower >> 1) as u8) & 1;
            self.uphill[v][child] = uphill;
            self.live[kept % 256] = child as u8;
            kept += usize::from(keep(self, child, uphill as i8));
        }
        kept
    }

    /// Finds each live child's entry in one view, and starts loading it.
    #[inline(always)]
    fn locate(&mut self, v: usize, live: usize) {
        let (lookups, steps) = (&self.rules.lookups[v], &self.rules.steps);
        // On a larger board each table has its own turn, and the index is too big for the nearer
        // caches, so it gets its own pass.
        let large = CELLS > 16;
        let common = &steps[lookups[1].turn % 8];
        for &child in &self.live[..live] {
            let (child, direction) = (usize::from(child), usize::from(child % 4));
            let parent = &self.parents[child / 4];
            let blank = usize::from(parent.blank) % CELLS;
            let tile_on = |cell: u8| usize::from(parent.board[usize::from(cell) % CELLS]) % CELLS;
            let tile = tile_on(common[blank][direction].from);
            let lookup = &lookups[tile];
            let step = &(if large { &steps[lookup.turn % 8] } else { common })[blank][direction];
            let passed = &step.passed[..if large { 4 } else { 3 }];
            let gain: i16 = passed.iter().map(|&cell| lookup.gains[tile_on(cell)]).sum();
            let mut state = parent.states[v][lookup.group];
            state.occupied ^= step.changed;
            state.rank = state.rank.wrapping_add_signed(gain * step.sign);
            (self.tiles[child], self.states[v][child]) = (tile as u8, state);
            let regions = lookup.finder.regions(state.occupied, CELLS);
            if large {
                (self.regions[child], self.places[child]) = (regions, step.region);
                prefetch(regions);
            } else {
                self.bytes[child] = lookup.entry(regions, step.region, state);
                prefetch(self.bytes[child]);
            }
        }
        for &child in &self.live[..if large { live } else { 0 }] {
            let child = usize::from(child);
            let lookup = &lookups[usize::from(self.tiles[child]) % CELLS];
            self.bytes[child] =
                lookup.entry(self.regions[child], self.places[child], self.states[v][child]);
            prefetch(self.bytes[child]);
        }
    }
}
