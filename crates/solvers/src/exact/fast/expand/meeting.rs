//! The passes that a block gets when two searches meet. [`crate::exact::fast::meet`] says why they
//! lose no solution.

use super::{BLOCK, Expander};
use crate::exact::fast::border::NEVER;
use crate::exact::fast::node::AHEAD;
use crate::exact::fast::reached::{Key, Reached};

/// What a sweep does at its border.
#[derive(Clone, Copy)]
pub(in crate::exact::fast) enum Role<'a> {
    /// It stops there.
    Stop,
    /// It stops there, and marks every board within.
    Mark(&'a Reached<'a>),
    /// It goes on through the boards that are marked.
    Follow(&'a Reached<'a>),
}

pub(super) struct Scratch {
    /// By parent: the least slack with which a child may be within the border.
    least: [i8; BLOCK],
    parent_keys: [Key; BLOCK],
    /// By child.
    slack: [i8; 256],
    is_within: [bool; 256],
    keys: [Key; 256],
}

impl Scratch {
    pub fn new() -> Scratch {
        let (parent_keys, keys) = ([Key::default(); BLOCK], [Key::default(); 256]);
        Scratch { least: [0; BLOCK], parent_keys, slack: [0; 256], is_within: [true; 256], keys }
    }
}

impl<const CELLS: usize, const GROUPS: usize, const VIEWS: usize>
    Expander<'_, CELLS, GROUPS, VIEWS>
{
    /// Keeps the children of `count` parents that are worth expanding. Gives their count.
    #[inline(always)]
    pub(super) fn judge_both_ways(&mut self, count: usize, live: usize) -> usize {
        for (parent, least) in self.parents[..count].iter().zip(&mut self.meeting.least) {
            *least = self.border.least_slack(parent.setbacks());
        }
        let marks = match self.role {
            Role::Stop => None,
            Role::Mark(reached) => Some(reached),
            Role::Follow(reached) => return self.follow(count, live, reached),
        };
        if let Some(reached) = marks {
            self.find_parent_keys(count);
            self.meeting.parent_keys[..count].iter().for_each(|&key| reached.prefetch(key));
        }
        let mut live = live;
        for v in 0..AHEAD {
            // Setbacks never fall, so a child may be outside the border on this view alone.
            live = self.judge(v, live, |this, child, uphill| {
                this.parents[child / 4].counts[v] - uphill >= this.meeting.least[child / 4]
            });
        }
        self.find_slack(live);
        live = self.judge_behind(live);
        if let Some(reached) = marks {
            self.meeting.parent_keys[..count].iter().for_each(|&key| reached.mark(key));
        }
        live
    }

    /// Keeps the children within the bound that are within the border, or else marked.
    #[inline(always)]
    fn follow(&mut self, count: usize, mut live: usize, reached: &Reached) -> usize {
        for v in 0..AHEAD {
            live = self
                .judge(v, live, |this, child, uphill| this.parents[child / 4].counts[v] >= uphill);
        }
        self.find_slack(live);
        self.find_parent_keys(count);
        let (children, mut hopeful) = (self.live, 0);
        let children = &children[..live];
        for &child in children {
            let (at, scratch) = (usize::from(child), &mut self.meeting);
            scratch.is_within[at] = false;
            self.live[hopeful % 256] = child;
            hopeful += usize::from(scratch.slack[at] >= scratch.least[at / 4]);
        }
        let within = self.judge_behind(hopeful);
        for &child in &self.live[..within] {
            self.meeting.is_within[usize::from(child)] = true;
        }
        let (mut past, mut count) = ([0; 256], 0);
        for &child in children {
            past[count % 256] = child;
            count += usize::from(!self.meeting.is_within[usize::from(child)]);
        }
        for &child in &past[..count] {
            let (child, parent) = (usize::from(child), &self.parents[usize::from(child / 4)]);
            let to = usize::from(parent.blank) % CELLS;
            let from = usize::from(self.rules.steps[0][to][child % 4].from);
            let key = self.meeting.parent_keys[child / 4].slide(self.tiles[child], from, to);
            self.meeting.keys[child] = key;
            reached.prefetch(key);
        }
        let mut is_kept = self.meeting.is_within;
        for &child in &past[..count] {
            is_kept[usize::from(child)] = reached.may_hold(self.meeting.keys[usize::from(child)]);
        }
        let mut kept = 0;
        for &child in children {
            self.live[kept % 256] = child;
            kept += usize::from(is_kept[usize::from(child)]);
        }
        kept
    }

    /// Keeps the children that are within the border, for which one view behind is enough.
    #[inline(always)]
    fn judge_behind(&mut self, live: usize) -> usize {
        // Only a search with views behind comes here, but every search must compile.
        let (first, second) = (AHEAD % VIEWS, VIEWS - 1);
        let live = self.judge(first, live, |this, child, uphill| {
            let counts = &this.parents[child / 4].counts;
            let setbacks = (counts[first] + 1 - uphill).min(counts[second]);
            this.meeting.slack[child] >= this.border.least_slack(setbacks)
        });
        self.judge(second, live, |this, child, uphill| {
            let counts = &this.parents[child / 4].counts;
            let by_first = counts[first] - this.uphill[first][child] as i8;
            let setbacks = by_first.min(counts[second] - uphill) + 1;
            this.meeting.slack[child] >= this.border.least_slack(setbacks)
        })
    }

    /// A kept child's setbacks in a view behind. Outside the border they are no longer counted.
    #[inline(always)]
    pub(super) fn setbacks_after(&self, v: usize, child: usize) -> i8 {
        let before = self.parents[child / 4].counts[v].min(NEVER - 2);
        if self.meeting.is_within[child] { before + 1 - self.uphill[v][child] as i8 } else { NEVER }
    }

    #[inline(always)]
    fn find_slack(&mut self, live: usize) {
        for &child in &self.live[..live] {
            let child = usize::from(child);
            let after = |v: usize| self.parents[child / 4].counts[v] - self.uphill[v][child] as i8;
            self.meeting.slack[child] = after(0).min(after(1));
        }
    }

    #[inline(always)]
    fn find_parent_keys(&mut self, count: usize) {
        for (parent, key) in self.parents[..count].iter().zip(&mut self.meeting.parent_keys) {
            *key = Key::of(&parent.board);
        }
    }
}
