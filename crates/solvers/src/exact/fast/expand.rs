//! The inner loop: expands a block of nodes in passes.
//!
//! A look-up is a cache miss, and whether a child survives is a coin toss. One node at a time, the
//! processor would wait for each miss and mispredict each toss. So one pass finds the addresses for
//! the whole block and prefetches them, and the next reads them and drops children without a branch.
//! A child that one view drops is not looked up in the next.

mod meeting;

pub(super) use meeting::Role;

use super::border::Border;
use super::node::{AHEAD, Node};
use super::pruning::Automaton;
use super::view::{PatternState, Rules};
use crate::patterns::Regions;
use crate::runtime::prefetch;

/// The most nodes in a block: a child's number, four for each parent, is one byte.
pub(super) const BLOCK: usize = 64;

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
pub(super) struct Expander<'a, const CELLS: usize, const GROUPS: usize, const VIEWS: usize> {
    rules: &'a Rules<'a, CELLS, VIEWS>,
    automaton: Automaton,
    border: Border,
    role: Role<'a>,
    parents: [Node<CELLS, GROUPS, VIEWS>; BLOCK],
    /// The numbers of the children that are still in the running.
    live: [u8; 256 + 4],
    tiles: [u8; 256],
    states: [[PatternState; 256]; VIEWS],
    /// 1 where the child's move leads uphill.
    uphill: [[u8; 256]; VIEWS],
    regions: [&'a Regions; 256],
    places: [[u8; 2]; 256],
    bytes: [&'a u8; 256],
    meeting: meeting::Scratch,
    pub generated: u64,
    pub expanded: u64,
}

impl<'a, const CELLS: usize, const GROUPS: usize, const VIEWS: usize>
    Expander<'a, CELLS, GROUPS, VIEWS>
{
    /// The border and the role matter only with views behind.
    pub fn new(
        rules: &'a Rules<'a, CELLS, VIEWS>,
        automaton: Automaton,
        border: &Border,
        role: Role<'a>,
        filler: Node<CELLS, GROUPS, VIEWS>,
    ) -> Self {
        Expander {
            rules,
            automaton,
            border: *border,
            role,
            parents: [filler; BLOCK],
            live: [0; 256 + 4],
            tiles: [0; 256],
            states: [[PatternState::default(); 256]; VIEWS],
            uphill: [[0; 256]; VIEWS],
            regions: [&Regions::NONE; 256],
            places: [[0; 2]; 256],
            bytes: [&0; 256],
            meeting: meeting::Scratch::new(),
            generated: 0,
            expanded: 0,
        }
    }

    /// Replaces the top `count` nodes of a stack with their children within the bound. A stack in
    /// alphabetical order from the top stays so. Children that are the goal go to `hit` instead; a
    /// `bound` of 0 leaves them on the stack.
    #[inline]
    pub fn expand(
        &mut self,
        stack: &mut Vec<Node<CELLS, GROUPS, VIEWS>>,
        count: usize,
        bound: u16,
        mut hit: impl FnMut(&Node<CELLS, GROUPS, VIEWS>),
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
        if VIEWS == AHEAD {
            for view in 0..AHEAD {
                live = self.judge(view, live, |this, child, uphill| {
                    this.parents[child / 4].counts[view] >= uphill
                });
            }
        } else {
            live = self.judge_both_ways(count, live);
        }
        let (parents, live) = (&self.parents, &self.live[..live]);
        stack.extend(live.iter().map(|&child| parents[usize::from(child / 4)]));
        let mut has_hit = false;
        for (node, &child) in stack[rest..].iter_mut().zip(live) {
            has_hit |= self.finish(node, child.into(), bound);
        }
        if has_hit {
            stack.extract_if(rest.., |node| node.is_goal(bound)).for_each(|node| hit(&node));
        }
    }

    /// The place in its block of the parent of each child that was just made.
    pub fn parentage(&self) -> impl Iterator<Item = usize> {
        self.live.iter().map(|&child| usize::from(child / 4))
    }

    /// Turns a copy of a child's parent into the child, and says whether it is the goal.
    #[inline(always)]
    fn finish(&self, node: &mut Node<CELLS, GROUPS, VIEWS>, child: usize, bound: u16) -> bool {
        let (parent, direction, rules) = (&self.parents[child / 4], child % 4, self.rules);
        let (tile, to) = (self.tiles[child], usize::from(parent.blank) % CELLS);
        let from = usize::from(rules.steps[0][to][direction].from) % CELLS;
        (node.board[to], node.board[from]) = (tile, 0);
        for v in 0..VIEWS {
            let (mut state, uphill) = (self.states[v][child], self.uphill[v][child]);
            state.lower = state.lower.wrapping_add(2 * u16::from(uphill)).wrapping_sub(1);
            node.states[v][rules.lookups[v][usize::from(tile) % CELLS].group] = state;
            node.counts[v] = match v < AHEAD {
                true => parent.counts[v] - uphill as i8,
                false => self.setbacks_after(v, child),
            };
        }
        let shift = 2 * u32::from(parent.depth);
        node.path = parent.path | ((direction as u64) << 62).checked_shr(shift).unwrap_or(0);
        let (next_state, worthwhile) = self.automaton.step(parent.state, direction);
        (node.depth, node.state) = (parent.depth + 1, next_state);
        (node.blank, node.moves) = (from as u8, worthwhile & rules.legal[from]);
        node.is_goal(bound)
    }

    /// Looks the live children up in one view, and keeps those that `keep` accepts, given their
    /// number and whether their move leads uphill. Gives their count.
    #[inline(always)]
    fn judge(&mut self, v: usize, live: usize, keep: impl Fn(&Self, usize, i8) -> bool) -> usize {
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
