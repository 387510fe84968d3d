//! Looks up the children of a block of nodes, in passes.
//!
//! A look-up is a cache miss, and whether a child survives is a coin toss. One node at a time, the
//! processor would wait for each miss and mispredict each toss. So two passes find the addresses for
//! the whole block and prefetch them, and a third reads them and drops children without a branch.
//! A child that one view drops is not looked up in the next.

use super::automaton::Automaton;
use super::node::{GOAL_VIEWS, Node};
use super::small::Small;
use super::view::{PatternState, Rules, TileLookup};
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
    /// The tile that slides, and the cell that it leaves.
    pub tile: Small,
    pub from: Small,
    /// Four times the cell that the tile goes to, plus the blank's direction.
    pub step: u8,
}

impl<const VIEWS: usize> Child<VIEWS> {
    pub const NONE: Self =
        Child { counts: [0; VIEWS], number: 0, tile: Small::N0, from: Small::N0, step: 0 };

    #[inline(always)]
    pub fn parent(&self) -> usize {
        usize::from(self.number / 4)
    }

    /// The cell that the tile goes to.
    #[inline(always)]
    pub fn to(&self) -> usize {
        usize::from(self.step / 4)
    }

    #[inline(always)]
    pub fn direction(&self) -> usize {
        usize::from(self.number % 4)
    }
}

pub(crate) struct Block<'a, const CELLS: usize, const GROUPS: usize, const VIEWS: usize> {
    pub rules: &'a Rules<'a, CELLS, VIEWS>,
    pub automaton: Automaton,
    /// The first `count` are in use.
    pub parents: [Node<CELLS, GROUPS, VIEWS>; BLOCK],
    pub count: usize,
    /// The children that have not been dropped are at the front.
    pub live: [Child<VIEWS>; 256],
    /// By a child's number and view: the state of the pattern that holds its tile.
    pub states: [[PatternState; VIEWS]; 256],
    numbers: [u8; 256 + 4],
    /// By a child's place among the live: how far the look-up in hand has got. That is its table, its
    /// regions, the blank's place in those and the byte within a layout; and then the byte itself.
    pending: [(&'a TileLookup<'a>, &'a Regions, [u8; 2], u32); 256],
    bytes: [&'a u8; 256],
}

impl<'a, const CELLS: usize, const GROUPS: usize, const VIEWS: usize>
    Block<'a, CELLS, GROUPS, VIEWS>
{
    pub fn new(
        rules: &'a Rules<'a, CELLS, VIEWS>,
        filler: Node<CELLS, GROUPS, VIEWS>,
        automaton: Automaton,
    ) -> Self {
        Block {
            rules,
            automaton,
            parents: [filler; BLOCK],
            count: 0,
            live: [Child::NONE; 256],
            states: [[PatternState::default(); VIEWS]; 256],
            numbers: [0; 256 + 4],
            pending: [(&rules.lookups[0][0], &Regions::NONE, [0; 2], 0); 256],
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
            let numbers = (moves + place * 0x0404_0404).to_le_bytes();
            self.numbers[live % 256..][..4].copy_from_slice(&numbers);
            live += count;
            self.automaton.prefetch(parent.state);
        }
        self.count = parents.len();
        let next = &self.rules.next;
        for (child, &number) in self.live.iter_mut().zip(&self.numbers[..live]) {
            let Node { board, counts, blank: to, .. } = &self.parents[usize::from(number / 4)];
            let from = next[to.below::<CELLS>()][usize::from(number % 4)];
            let tile = board[from.below::<CELLS>()];
            *child =
                Child { counts: *counts, number, tile, from, step: 4 * *to as u8 + number % 4 };
        }
        live
    }

    /// Looks the live children up in one of their views, and keeps those that `keep` then accepts.
    /// Gives how many are left.
    #[inline(always)]
    pub fn judge(
        &mut self,
        view: usize,
        live: usize,
        mut keep: impl FnMut(&Child<VIEWS>) -> bool,
    ) -> usize {
        let (live, mut kept) = (live.min(256), 0);
        self.locate(view, live);
        self.fetch(live);
        let is_of_start = view >= GOAL_VIEWS;
        for at in 0..live {
            let mut child = self.live[at];
            let uphill = self.states[usize::from(child.number)][view].settle(*self.bytes[at]);
            child.counts[view] -= (uphill ^ u8::from(is_of_start)) as i8;
            self.live[kept % 256] = self.live[at];
            self.live[kept % 256].counts[view] = child.counts[view];
            kept += usize::from(keep(&child));
        }
        kept
    }

    /// Puts a child that was dropped back in its place among the live, and gives their new count.
    pub fn revive(&mut self, child: Child<VIEWS>, live: usize) -> usize {
        // Each parent's moves stand from the last to the first.
        let at = self.live[..live].partition_point(|other| other.number ^ 3 < child.number ^ 3);
        self.live.copy_within(at..live, at + 1);
        self.live[at] = child;
        live + 1
    }

    /// Works out each live child's abstract state, and starts loading the index of its regions.
    #[inline(always)]
    fn locate(&mut self, view: usize, live: usize) {
        for at in 0..live {
            let (child, parent) = (&self.live[at], &self.parents[self.live[at].parent()]);
            let lookup = &self.rules.lookups[view][child.tile.below::<CELLS>()];
            let step = &self.rules.steps.as_flattened()[usize::from(child.step) % (4 * CELLS)]
                [lookup.turn.below::<8>()];
            let gain = |cell: &Small| lookup.gains[parent.board[cell.below::<CELLS>()] as usize];
            let gain: i16 = step.passed[..if CELLS > 16 { 4 } else { 3 }].iter().map(gain).sum();
            let state = parent.states[view][lookup.group].after(step, gain * step.sign);
            self.states[usize::from(child.number)][view] = state;
            let regions = lookup.finder.regions(state.occupied(), CELLS);
            self.pending[at] = (lookup, regions, step.region, state.rank() as u32 / 8);
            prefetch(regions);
        }
    }

    /// Starts loading each live child's entry. In a loop this short, many loads are under way at once.
    #[inline(always)]
    fn fetch(&mut self, live: usize) {
        for (byte, &(lookup, regions, place, rank)) in
            self.bytes.iter_mut().zip(&self.pending[..live])
        {
            *byte = lookup.entry(regions, place, rank as usize);
            prefetch(*byte);
        }
    }
}
