//! Which children a search keeps when it meets another. [`super::meeting`] says why that loses no
//! solution.

use super::marks::{Key, Marks};
use super::zones::{Border, NEVER};
use crate::exact::fast::{BLOCK, Block, Child, GOAL_VIEWS, Pruner};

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
}

impl Pruner for WithinBorder<'_> {
    #[inline(always)]
    fn prune<const C: usize, const G: usize, const V: usize>(
        &self,
        block: &mut Block<C, G, V>,
        live: usize,
    ) -> usize {
        let marks = match self.at_border {
            AtBorder::Stop => return self.keep_within(block, live),
            AtBorder::Mark(marks) => marks,
            AtBorder::Follow(marks) => return self.follow(block, live, marks),
        };
        let keys = &parent_keys(block)[..block.count];
        keys.iter().for_each(|&key| marks.prefetch(key));
        let live = self.keep_within(block, live);
        keys.iter().for_each(|&key| marks.mark(key));
        live
    }
}

impl<'a> WithinBorder<'a> {
    pub fn new(border: Border, at_border: AtBorder<'a>) -> Self {
        WithinBorder { border, at_border }
    }

    /// Keeps the children that are within the border. No count ever rises, so any view may rule a
    /// child out. The two ends take turns, as two views of one end mostly agree.
    #[inline(never)]
    fn keep_within<const C: usize, const G: usize, const V: usize>(
        &self,
        block: &mut Block<C, G, V>,
        live: usize,
    ) -> usize {
        let holds = |child: &Child<V>| self.border.holds(child.counts);
        let live = block.judge(0, live, |child| (child.counts[0] >= 0) & holds(child));
        let live = block.judge(2, live, holds);
        let live = block.judge(1, live, |child| (child.counts[1] >= 0) & holds(child));
        block.judge(3, live, holds)
    }

    /// Keeps the children within the bound that are within the border, or else marked.
    #[inline(never)]
    fn follow<const C: usize, const G: usize, const V: usize>(
        &self,
        block: &mut Block<C, G, V>,
        live: usize,
        marks: &Marks,
    ) -> usize {
        let (mut outside, mut count) = ([Child::NONE; 256], 0);
        // Sets a child aside if it is within the bound but outside the border, with no branch.
        let mut is_inside = |child: &Child<V>| {
            let (is_in_bound, holds) = (child.counts[1] >= 0, self.border.holds(child.counts));
            outside[count % 256] = *child;
            count += usize::from(is_in_bound & !holds);
            is_in_bound & holds
        };
        let live = block.judge(0, live, |child| child.counts[0] >= 0);
        let live = block.judge(1, live, |child| is_inside(child));
        let live = block.judge(2, live, |child| is_inside(child));
        let mut live = block.judge(3, live, |child| is_inside(child));
        let keys = parent_keys(block);
        let key = |child: &Child<V>| {
            keys[child.parent()].slide(child.tile as u8, child.from as usize, child.to())
        };
        outside[..count].iter().for_each(|child| marks.prefetch(key(child)));
        for child in outside[..count].iter_mut().filter(|child| marks.may_hold(key(child))) {
            // Its setbacks are no longer counted, and all below it is outside too.
            child.counts[GOAL_VIEWS..].copy_from_slice(&[-NEVER, 0]);
            live = block.revive(*child, live);
        }
        live
    }
}

#[inline(always)]
fn parent_keys<const C: usize, const G: usize, const V: usize>(
    block: &Block<C, G, V>,
) -> [Key; BLOCK] {
    let mut keys = [Key::default(); BLOCK];
    for (key, parent) in keys.iter_mut().zip(&block.parents[..block.count]) {
        *key = Key::of(bytemuck::cast_slice(&parent.board));
    }
    keys
}
