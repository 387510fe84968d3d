//! The inner loop: expands a block of nodes in passes.
//!
//! A look-up is a cache miss, and whether a child survives is a coin toss. One node at a time, the
//! processor would wait for each miss and mispredict each toss. So one pass finds the addresses for
//! the whole block and prefetches them, and the next reads them and drops children without a branch.
//! A child that one view drops is not looked up in the next.

use npuzzle_core::{Move, Size};

use super::pruning::Automaton;
use super::view::{PatternState, View};
use crate::patterns::Regions;
use crate::runtime::prefetch;

/// The most nodes in a block: a child's number, four for each parent, is one byte.
pub(super) const BLOCK: usize = 64;
/// Each node is judged by two views. A third saves fewer nodes than its look-ups cost.
pub(super) const VIEWS: usize = 2;
/// The moves that fit [`Node::path`].
pub(super) const PATH_MOVES: usize = 32;

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Node<const CELLS: usize, const GROUPS: usize> {
    pub board: [u8; CELLS],
    pub states: [[PatternState; GROUPS]; VIEWS],
    /// The first moves, two bits each from the top, so that paths compare alphabetically.
    pub path: u64,
    pub depth: u16,
    /// The automaton's state.
    pub state: u16,
    /// In each view, half of what the bound has to spare: the moves that may still lead uphill.
    pub slack: [u8; VIEWS],
    pub blank: u8,
    /// The moves to try, one bit for each.
    pub moves: u8,
}

/// The rules of one board's search.
pub(super) struct Rules<'a, const CELLS: usize> {
    pub views: [View<'a, CELLS>; VIEWS],
    /// By the blank's cell: the legal moves, one bit for each.
    pub legal: [u8; CELLS],
}

impl<'a, const CELLS: usize> Rules<'a, CELLS> {
    pub fn new(size: Size, views: [View<'a, CELLS>; VIEWS]) -> Self {
        let mut rules = Rules { views, legal: [0; CELLS] };
        for (cell, direction) in size.cells().flat_map(|cell| Move::ALL.map(|m| (cell, m))) {
            if size.neighbour(cell, direction).is_some() {
                rules.legal[cell.index()] |= 1 << direction as u8;
            }
        }
        rules
    }
}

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

/// One thread's working space. Arrays of 256 are indexed by a child's number.
pub(super) struct Expander<'a, const CELLS: usize, const GROUPS: usize> {
    rules: &'a Rules<'a, CELLS>,
    automaton: Automaton,
    parents: [Node<CELLS, GROUPS>; BLOCK],
    /// The numbers of the children that are still within the bound.
    live: [u8; 256 + 4],
    tiles: [u8; 256],
    states: [[PatternState; 256]; VIEWS],
    /// 1 where the child's move leads uphill.
    uphill: [[u8; 256]; VIEWS],
    regions: [&'a Regions; 256],
    bytes: [&'a u8; 256],
    pub generated: u64,
    pub expanded: u64,
}

impl<'a, const CELLS: usize, const GROUPS: usize> Expander<'a, CELLS, GROUPS> {
    pub fn new(
        rules: &'a Rules<'a, CELLS>,
        automaton: Automaton,
        filler: Node<CELLS, GROUPS>,
    ) -> Self {
        Expander {
            rules,
            automaton,
            parents: [filler; BLOCK],
            live: [0; 256 + 4],
            tiles: [0; 256],
            states: [[PatternState::default(); 256]; VIEWS],
            uphill: [[0; 256]; VIEWS],
            regions: [&Regions::NONE; 256],
            bytes: [&0; 256],
            generated: 0,
            expanded: 0,
        }
    }

    /// Replaces the top `count` nodes of a stack with their children within the bound. A stack in
    /// alphabetical order from the top stays so. Children at depth `bound` are the goal; their
    /// paths go to `hit` instead.
    #[inline]
    pub fn expand(
        &mut self,
        stack: &mut Vec<Node<CELLS, GROUPS>>,
        count: usize,
        bound: u16,
        mut hit: impl FnMut(u64),
    ) {
        let rest = stack.len() - count;
        self.parents[..count].copy_from_slice(&stack[rest..]);
        stack.truncate(rest);
        let mut live = 0;
        for (number, parent) in (0..).zip(&self.parents[..count]) {
            let (moves, count) = MOVE_LISTS[usize::from(parent.moves % 16)];
            self.live[live..live + 4]
                .copy_from_slice(&(moves + number * 0x0404_0404).to_le_bytes());
            live += count;
        }
        self.expanded += count as u64;
        self.generated += live as u64;
        for view in 0..VIEWS {
            self.locate(view, live);
            live = self.filter(view, live);
        }
        let (parents, live) = (&self.parents, &self.live[..live]);
        stack.extend(live.iter().map(|&child| parents[usize::from(child / 4)]));
        let mut has_hit = false;
        for (node, &child) in stack[rest..].iter_mut().zip(live) {
            self.finish(node, child.into());
            has_hit |= node.depth == bound;
        }
        if has_hit {
            stack.extract_if(rest.., |node| node.depth == bound).for_each(|node| hit(node.path));
        }
    }

    /// Turns a copy of a child's parent into the child.
    #[inline(always)]
    fn finish(&self, node: &mut Node<CELLS, GROUPS>, child: usize) {
        let (parent, direction, views) = (&self.parents[child / 4], child % 4, &self.rules.views);
        let (tile, to) = (self.tiles[child], usize::from(parent.blank) % CELLS);
        let from = usize::from(views[0].steps[to][direction].from) % CELLS;
        (node.board[to], node.board[from]) = (tile, 0);
        for (v, view) in views.iter().enumerate() {
            let (mut state, uphill) = (self.states[v][child], self.uphill[v][child]);
            state.lower = state.lower.wrapping_add(2 * u16::from(uphill)).wrapping_sub(1);
            node.states[v][view.lookups[usize::from(tile) % CELLS].group] = state;
            node.slack[v] = parent.slack[v] - uphill;
        }
        let shift = 2 * u32::from(parent.depth);
        node.path = parent.path | ((direction as u64) << 62).checked_shr(shift).unwrap_or(0);
        let (next_state, worthwhile) = self.automaton.step(parent.state, direction);
        (node.depth, node.state) = (parent.depth + 1, next_state);
        (node.blank, node.moves) = (from as u8, worthwhile & self.rules.legal[from]);
    }

    /// Finds each live child's entry in one view, and starts loading it.
    #[inline(always)]
    fn locate(&mut self, v: usize, live: usize) {
        let view = &self.rules.views[v];
        // The index of a larger board is too big for the nearer caches, so it gets its own pass.
        let far = CELLS > 16;
        for &child in &self.live[..live] {
            let (child, direction) = (usize::from(child), usize::from(child % 4));
            let parent = &self.parents[child / 4];
            let tile_on = |cell: u8| usize::from(parent.board[usize::from(cell) % CELLS]) % CELLS;
            let step = &view.steps[usize::from(parent.blank) % CELLS][direction];
            let tile = tile_on(step.from);
            let (lookup, passed) = (&view.lookups[tile], &step.passed[..if far { 4 } else { 3 }]);
            let gain: i16 = passed.iter().map(|&cell| lookup.gains[tile_on(cell)]).sum();
            let mut state = parent.states[v][lookup.group];
            state.occupied ^= step.changed;
            state.rank = state.rank.wrapping_add_signed(gain * step.sign);
            (self.tiles[child], self.states[v][child]) = (tile as u8, state);
            let regions = lookup.finder.regions(state.occupied, CELLS);
            if far {
                self.regions[child] = regions;
                prefetch(regions);
            } else {
                self.bytes[child] = lookup.entry(regions, step, state);
                prefetch(self.bytes[child]);
            }
        }
        for &child in &self.live[..if far { live } else { 0 }] {
            let (child, direction) = (usize::from(child), usize::from(child % 4));
            let step = &view.steps[usize::from(self.parents[child / 4].blank) % CELLS][direction];
            let lookup = &view.lookups[usize::from(self.tiles[child]) % CELLS];
            self.bytes[child] = lookup.entry(self.regions[child], step, self.states[v][child]);
            prefetch(self.bytes[child]);
        }
    }

    /// Reads the entries, and keeps the children that are within the bound. Gives their count.
    #[inline(always)]
    fn filter(&mut self, v: usize, live: usize) -> usize {
        let mut kept = 0;
        for at in 0..live.min(256) {
            let child = usize::from(self.live[at]);
            let state = &self.states[v][child];
            // The table holds bit 1 of the distance, which is either `lower` or two more.
            let bit = self.bytes[child] >> (state.rank % 8);
            let uphill = (bit ^ (state.lower >> 1) as u8) & 1;
            let slack = self.parents[child / 4].slack[v];
            self.uphill[v][child] = uphill;
            self.live[kept % 256] = child as u8;
            kept += usize::from(slack >= uphill);
        }
        kept
    }
}
