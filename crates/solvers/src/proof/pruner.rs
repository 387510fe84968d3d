//! Which children a search keeps when it meets another. [`super::meeting`] says why that loses no
//! solution.

use super::marks::{Key, Marks};
use super::zones::{Border, NEVER, zone};
use crate::exact::fast::{BLOCK, Block, GOAL_VIEWS, Pruner, WithinBound};

/// What a search does at its border.
#[derive(Clone, Copy)]
pub(super) enum AtBorder<'a> {
    /// It stops there.
    Stop,
    /// It stops there, and marks every board within.
    Mark(&'a Marks<'a>),
    /// It goes on through the boards that are marked.
    Follow(&'a Marks<'a>),
}

#[derive(Clone, Copy)]
pub(super) struct WithinBorder<'a> {
    border: Border,
    at_border: AtBorder<'a>,
    /// By parent: the least slack with which a child may be within the border.
    least: [i8; BLOCK],
    parent_keys: [Key; BLOCK],
    /// By child.
    slack: [i8; 256],
    is_within: [bool; 256],
    keys: [Key; 256],
}

impl Pruner for WithinBorder<'_> {
    #[inline(always)]
    fn prune<const C: usize, const G: usize, const V: usize>(
        &mut self,
        block: &mut Block<C, G, V>,
        parents: usize,
        mut live: usize,
    ) -> usize {
        for (parent, least) in block.parents[..parents].iter().zip(&mut self.least) {
            *least = self.border.least_slack(zone(parent).1);
        }
        let marks = match self.at_border {
            AtBorder::Stop => None,
            AtBorder::Mark(marks) => Some(marks),
            AtBorder::Follow(marks) => return self.follow(block, parents, live, marks),
        };
        if let Some(marks) = marks {
            self.find_parent_keys(block, parents);
            self.parent_keys[..parents].iter().for_each(|&key| marks.prefetch(key));
        }
        for view in 0..GOAL_VIEWS {
            // Setbacks never fall, so a child may be outside the border on this view alone.
            live = block.judge(view, live, |block, child, uphill| {
                block.parents[child / 4].counts[view] - uphill >= self.least[child / 4]
            });
        }
        self.find_slack(block, live);
        live = self.keep_within(block, live);
        if let Some(marks) = marks {
            self.parent_keys[..parents].iter().for_each(|&key| marks.mark(key));
        }
        live
    }

    /// In a view of the start the count is of setbacks. Outside the border they are not counted.
    #[inline(always)]
    fn count(&self, view: usize, child: usize, parent: i8, uphill: i8) -> i8 {
        match self.is_within[child] {
            _ if view < GOAL_VIEWS => parent - uphill,
            true => parent.min(NEVER - 2) + 1 - uphill,
            false => NEVER,
        }
    }
}

impl<'a> WithinBorder<'a> {
    pub fn new(border: Border, at_border: AtBorder<'a>) -> Self {
        let (parent_keys, keys) = ([Key::default(); BLOCK], [Key::default(); 256]);
        let (least, slack, is_within) = ([0; BLOCK], [0; 256], [true; 256]);
        WithinBorder { border, at_border, least, parent_keys, slack, is_within, keys }
    }

    /// Keeps the children within the bound that are within the border, or else marked.
    #[inline(always)]
    fn follow<const C: usize, const G: usize, const V: usize>(
        &mut self,
        block: &mut Block<C, G, V>,
        parents: usize,
        live: usize,
        marks: &Marks,
    ) -> usize {
        let live = WithinBound.prune(block, parents, live);
        self.find_slack(block, live);
        self.find_parent_keys(block, parents);
        let children = block.live;
        let children = &children[..live];
        let hopeful = select(children, &mut block.live, |child| {
            self.is_within[child] = false;
            self.slack[child] >= self.least[child / 4]
        });
        let within = self.keep_within(block, hopeful);
        block.live[..within].iter().for_each(|&child| self.is_within[usize::from(child)] = true);
        let mut outside = [0; 256 + 4];
        let count = select(children, &mut outside, |child| !self.is_within[child]);
        for child in outside[..count].iter().map(|&child| usize::from(child)) {
            let to = usize::from(block.parents[child / 4].blank) % C;
            let from = usize::from(block.rules.steps[0][to][child % 4].from);
            self.keys[child] = self.parent_keys[child / 4].slide(block.tiles[child], from, to);
            marks.prefetch(self.keys[child]);
        }
        let mut is_kept = self.is_within;
        for child in outside[..count].iter().map(|&child| usize::from(child)) {
            is_kept[child] = marks.may_hold(self.keys[child]);
        }
        select(children, &mut block.live, |child| is_kept[child])
    }

    /// Keeps the children that are within the border. One view of the start may rule a child out.
    #[inline(always)]
    fn keep_within<const C: usize, const G: usize, const V: usize>(
        &self,
        block: &mut Block<C, G, V>,
        live: usize,
    ) -> usize {
        let (first, second) = (GOAL_VIEWS, GOAL_VIEWS + 1);
        let live = block.judge(first, live, |block, child, uphill| {
            let counts = &block.parents[child / 4].counts;
            let setbacks = (counts[first] + 1 - uphill).min(counts[second]);
            self.slack[child] >= self.border.least_slack(setbacks)
        });
        block.judge(second, live, |block, child, uphill| {
            let counts = &block.parents[child / 4].counts;
            let by_first = counts[first] - block.uphill[first][child] as i8;
            let setbacks = by_first.min(counts[second] - uphill) + 1;
            self.slack[child] >= self.border.least_slack(setbacks)
        })
    }

    #[inline(always)]
    fn find_slack<const C: usize, const G: usize, const V: usize>(
        &mut self,
        block: &Block<C, G, V>,
        live: usize,
    ) {
        for child in block.live[..live].iter().map(|&child| usize::from(child)) {
            let after =
                |v: usize| block.parents[child / 4].counts[v] - block.uphill[v][child] as i8;
            self.slack[child] = after(0).min(after(1));
        }
    }

    #[inline(always)]
    fn find_parent_keys<const C: usize, const G: usize, const V: usize>(
        &mut self,
        block: &Block<C, G, V>,
        parents: usize,
    ) {
        for (parent, key) in block.parents[..parents].iter().zip(&mut self.parent_keys) {
            *key = Key::of(&parent.board);
        }
    }
}

/// Copies the children that pass a test, and counts them. It has no branch to mispredict.
#[inline(always)]
fn select(children: &[u8], to: &mut [u8; 256 + 4], mut test: impl FnMut(usize) -> bool) -> usize {
    let mut count = 0;
    for &child in children {
        to[count % 256] = child;
        count += usize::from(test(child.into()));
    }
    count
}
