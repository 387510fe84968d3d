//! Which children a search keeps when it meets another. [`super::meeting`] says why that loses no
//! solution.

use std::cell::Cell;

use super::marks::{Key, Marks, Place};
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
        match self.at_border {
            AtBorder::Stop => self.keep_within(block, live, || {}),
            AtBorder::Mark(marks) => self.mark(block, live, marks),
            AtBorder::Follow(marks) => self.follow(block, live, marks),
        }
    }
}

impl<'a> WithinBorder<'a> {
    pub fn new(border: Border, at_border: AtBorder<'a>) -> Self {
        WithinBorder { border, at_border }
    }

    /// Keeps the children that are within the border. No count ever rises, so each view may be the
    /// last that a child needs.
    #[inline(always)]
    fn keep_within<const C: usize, const G: usize, const V: usize>(
        &self,
        block: &mut Block<C, G, V>,
        live: usize,
        mut meanwhile: impl FnMut(),
    ) -> usize {
        let holds = |child: &Child<V>| self.border.holds(child.counts);
        let live = block.judge(0, live, || {}, |child| (child.counts[0] >= 0) & holds(child));
        let live = block.judge(2, live, &mut meanwhile, holds);
        let live =
            block.judge(1, live, &mut meanwhile, |child| (child.counts[1] >= 0) & holds(child));
        block.judge(3, live, &mut meanwhile, holds)
    }

    /// Does the same, and marks the parents.
    #[inline(never)]
    fn mark<const C: usize, const G: usize, const V: usize>(
        &self,
        block: &mut Block<C, G, V>,
        live: usize,
        marks: &Marks,
    ) -> usize {
        let (mut places, parents) = ([marks.place(Key::default()); BLOCK], block.count);
        for (place, parent) in places.iter_mut().zip(&block.parents[..parents]) {
            *place = marks.place(Key::of(bytemuck::cast_slice(&parent.board)));
        }
        let mut due = places[..parents].iter();
        let live =
            self.keep_within(block, live, || due.next().into_iter().for_each(Place::prefetch));
        places[..parents].iter().for_each(|place| place.mark());
        live
    }

    /// Keeps the children within the bound that are within the border, or else marked.
    #[inline(never)]
    fn follow<const C: usize, const G: usize, const V: usize>(
        &self,
        block: &mut Block<C, G, V>,
        live: usize,
        marks: &Marks,
    ) -> usize {
        let mut keys = [Key::default(); BLOCK];
        for (key, parent) in keys.iter_mut().zip(&block.parents[..block.count]) {
            *key = Key::of(bytemuck::cast_slice(&parent.board));
        }
        let place = |child: &Child<V>| {
            marks.place(keys[child.parent()].slide(
                child.tile as u8,
                child.from as usize,
                usize::from(child.step / 4),
            ))
        };
        // The children that are within the bound, but outside the border.
        let (outside, count) = (&[const { Cell::new(Child::NONE) }; 256], &Cell::new(0));
        let sort = |is_in_bound: bool, child: &Child<V>| {
            let is_within = self.border.holds(child.counts);
            outside[count.get() % 256].set(*child);
            count.set(count.get() + usize::from(is_in_bound & !is_within));
            is_in_bound & is_within
        };
        let (mut places, mut fetched) = ([place(&Child::NONE); 256], 0);
        let mut fetch = || {
            if fetched < count.get() {
                places[fetched % 256] = place(&outside[fetched % 256].get());
                places[fetched % 256].prefetch();
                fetched += 1;
            }
        };
        let live = block.judge(0, live, || {}, |child| child.counts[0] >= 0);
        let live = block.judge(1, live, || {}, |child| sort(child.counts[1] >= 0, child));
        let live = block.judge(2, live, &mut fetch, |child| sort(true, child));
        let mut live = block.judge(3, live, &mut fetch, |child| sort(true, child));
        for at in fetched..count.get() {
            places[at] = place(&outside[at].get());
            places[at].prefetch();
        }
        for (child, place) in outside[..count.get()].iter().zip(&places) {
            if place.may_be_marked() {
                let mut child = child.get();
                child.counts[GOAL_VIEWS..].copy_from_slice(&[-NEVER, 0]);
                let at =
                    block.live[..live].partition_point(|other| other.number ^ 3 < child.number ^ 3);
                block.live.copy_within(at..live, at + 1);
                (block.live[at], live) = (child, live + 1);
            }
        }
        live
    }
}
