//! Looks up the children of a block of nodes, in passes.
//!
//! A look-up is a cache miss, and whether a child survives is a coin toss. One node at a time, the
//! processor would wait for each miss and mispredict each toss. So one pass finds the addresses for
//! the whole block and prefetches them, and the next reads them and drops children without a branch.
//! A child that one view drops is not looked up in the next.

use super::node::{GOAL_VIEWS, Node};
use super::small::Small;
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

/// A move from one of a block's nodes.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
pub(crate) struct Child<const VIEWS: usize> {
    /// Its parent's [counts](Node::counts), and its own in the views that have been looked up.
    pub counts: [i8; VIEWS],
    pub number: u8,
    /// The tile that slides, and the cells that it goes from and to.
    pub tile: Small,
    pub from: Small,
    pub to: Small,
}

impl<const VIEWS: usize> Child<VIEWS> {
    pub const NONE: Self =
        Child { counts: [0; VIEWS], number: 0, tile: Small::N0, from: Small::N0, to: Small::N0 };

    #[inline(always)]
    pub fn parent(&self) -> usize {
        usize::from(self.number / 4)
    }

    #[inline(always)]
    pub fn direction(&self) -> usize {
        usize::from(self.number % 4)
    }
}

pub(crate) struct Block<'a, const CELLS: usize, const GROUPS: usize, const VIEWS: usize> {
    pub rules: &'a Rules<'a, CELLS, VIEWS>,
    pub parents: [Node<CELLS, GROUPS, VIEWS>; BLOCK],
    /// The children that have not been dropped are at the front.
    pub live: [Child<VIEWS>; 256],
    /// By a child's number and view: the state of the pattern that holds its tile.
    pub states: [[PatternState; VIEWS]; 256],
    numbers: [u8; 256 + 4],
    /// By a child's place among the live: how far the look-up in hand has got.
    regions: [(&'a Regions, [u8; 2]); 256],
    bytes: [&'a u8; 256],
}

impl<'a, const CELLS: usize, const GROUPS: usize, const VIEWS: usize>
    Block<'a, CELLS, GROUPS, VIEWS>
{
    pub fn new(rules: &'a Rules<'a, CELLS, VIEWS>, filler: Node<CELLS, GROUPS, VIEWS>) -> Self {
        Block {
            rules,
            parents: [filler; BLOCK],
            live: [Child::NONE; 256],
            states: [[PatternState::default(); VIEWS]; 256],
            numbers: [0; 256 + 4],
            regions: [(&Regions::NONE, [0; 2]); 256],
            bytes: [&0; 256],
        }
    }

    /// Takes new parents, and makes all their children live. Gives the children's count.
    #[inline(never)]
    pub fn fill(&mut self, parents: &[Node<CELLS, GROUPS, VIEWS>], automaton: super::automaton::Automaton) -> usize {
        self.parents[..parents.len()].copy_from_slice(parents);
        let mut live = 0;
        for (place, parent) in (0..).zip(&self.parents[..parents.len()]) {
            let (moves, count) = MOVE_LISTS[usize::from(parent.moves % 16)];
            let numbers = (moves + place * 0x0404_0404).to_le_bytes();
            self.numbers[live % 256..][..4].copy_from_slice(&numbers);
            live += count;
            automaton.prefetch(parent.state);
        }
        let next = &self.rules.next;
        for (child, &number) in self.live.iter_mut().zip(&self.numbers[..live]) {
            let Node { board, counts, blank: to, .. } = &self.parents[usize::from(number / 4)];
            let from = next[to.below::<CELLS>()][usize::from(number % 4)];
            let tile = board[from.below::<CELLS>()];
            *child = Child { counts: *counts, number, tile, from, to: *to };
        }
        live
    }

    /// Looks the live children up in one view, and keeps those whose counts `keep` then accepts.
    /// Gives how many are left. `meanwhile` is called once for each, amid work that can hide a wait.
    #[inline(never)]
    pub fn judge<const VIEW: usize>(
        &mut self,
        live: usize,
        meanwhile: impl FnMut(),
        mut keep: impl FnMut(Child<VIEWS>) -> bool,
    ) -> usize {
        let (live, mut kept) = (live.min(256), 0);
        self.locate(VIEW, live, meanwhile);
        for at in 0..live {
            let mut child = self.live[at];
            let uphill = self.states[usize::from(child.number)][VIEW].settle(*self.bytes[at]);
            child.counts[VIEW] -= (uphill ^ u8::from(VIEW >= GOAL_VIEWS)) as i8;
            self.live[kept % 256] = self.live[at];
            self.live[kept % 256].counts[VIEW] = child.counts[VIEW];
            kept += usize::from(keep(child));
        }
        kept
    }

    /// Finds each live child's entry in one view, and starts loading it.
    #[inline(always)]
    fn locate(&mut self, view: usize, live: usize, mut meanwhile: impl FnMut()) {
        let (lookups, steps) = (&self.rules.lookups[view], &self.rules.steps);
        // On a larger board each table has its own turn, and the index is too big for the nearer
        // caches, so it gets its own pass.
        let large = CELLS > 16;
        let two_pass = TWO_PASS;
        let common = &steps[lookups[1].turn.below::<8>()];
        for at in 0..live {
            let child = &self.live[at];
            let (parent, lookup) =
                (&self.parents[child.parent()], &lookups[child.tile.below::<CELLS>()]);
            let steps = if large { &steps[lookup.turn.below::<8>()] } else { common };
            let step = &steps[child.to.below::<CELLS>()][child.direction()];
            let gain = |cell: &Small| lookup.gains[parent.board[cell.below::<CELLS>()] as usize];
            let gain: i16 = step.passed[..if large { 4 } else { 3 }].iter().map(gain).sum();
            let state = parent.states[view][lookup.group].after(step, gain * step.sign);
            self.states[usize::from(child.number)][view] = state;
            let regions = lookup.finder.regions(state.occupied(), CELLS);
            if two_pass {
                self.regions[at] = (regions, step.region);
                prefetch(regions);
            } else {
                self.bytes[at] = lookup.entry(regions, step.region, state);
                prefetch(self.bytes[at]);
            }
            meanwhile();
        }
        for at in 0..if two_pass { live } else { 0 } {
            let (child, (regions, place)) = (&self.live[at], self.regions[at]);
            let state = self.states[usize::from(child.number)][view];
            self.bytes[at] = lookups[child.tile.below::<CELLS>()].entry(regions, place, state);
            prefetch(self.bytes[at]);
        }
    }
}
const TWO_PASS: bool = true;
