//! One iteration from both ends: the bounds of BAE* (Sadhukhan, 2013) and of Alcázar, Riddle and
//! Barley (2020), run depth first.
//!
//! A node's *slack* is how many of the moves to come may raise the estimate of the distance to the
//! goal. Its *setbacks* are the moves so far that lowered the estimate of the distance back to the
//! start. After *g* moves:
//!
//! ```text
//! slack    = (bound - g - estimate to the goal) / 2
//! setbacks = (g - estimate to the start) / 2
//! ```
//!
//! A board on a solution of `bound` moves is `bound - g` moves from the goal. Put that for *g* and
//! exchange the two ends, and each formula becomes the other. So the board has the same two numbers
//! when it is reached from the goal, but swapped.
//!
//! Each end is estimated in two views, and each number is the sum of its values in the two. The
//! argument holds for each view, and so for the sums. Taking the larger estimate, as a one-way search
//! does, would let a bad move in the other view go free, and make the trees larger.
//!
//! The pairs of numbers are shared out between two searches. The one from the goal marks every board
//! in its share. IDA* then runs from the start as usual, but outside its own share it drops every
//! board that is not marked. Less slack and more setbacks each make a tree several times larger, so
//! the two shares are far smaller than the whole.
//!
//! No board of any solution within the bound is dropped: on a shorter one, a board has more slack
//! and no more setbacks. So the solution found is the one that IDA* alone finds. A false mark costs
//! only a node or two, as its children are seldom marked too.

use npuzzle_core::{Move, Puzzle};

use super::marks::Marks;
use super::prefixes::{Prefix, PrefixRange};
use super::pruner::{AtBorder, WithinBorder};
use super::sample::{Sampling, sample};
use super::zones::{Border, Forecast, zone};
use crate::exact::fast::{GOAL_VIEWS, NO_HIT, Traversal, Tree, View, explore};
use crate::model::Stop;
use crate::runtime::{Budget, Pages};

/// The most patterns in a partition that a meeting takes. With more, larger tables pay sooner.
const GROUPS: usize = 4;
/// A node has views of the end that it is going to, and of the end that it came from.
const VIEWS: usize = 2 * GOAL_VIEWS;
/// With more slack than this in one view, no search would end.
const MAX_SLACK: i8 = 40;

/// How two searches share an iteration.
#[derive(Clone, Copy, Debug)]
pub(super) struct Division {
    /// The border of the search from the start.
    pub border: Border,
    /// The memory for the other's marks.
    pub bytes: usize,
}

/// The trees of one bound from a puzzle's two ends. `CELLS` is 16 for up to 16 cells.
pub(super) struct Meeting<'a, const CELLS: usize = 32> {
    from_start: Tree<'a, CELLS, GROUPS, VIEWS>,
    from_goal: Tree<'a, CELLS, GROUPS, VIEWS>,
    bound: usize,
    /// That of the start, and that of the goal.
    pub slacks: [usize; 2],
}

impl<'a, const CELLS: usize> Meeting<'a, CELLS> {
    /// Both searches must go by the same estimates of the goal and of the start. It is `None` if one
    /// of those rules out the bound, is too far below it, or has too many patterns.
    pub fn new(
        puzzle: &Puzzle,
        bound: usize,
        [a, b]: [View<'a>; GOAL_VIEWS],
        [c, d]: [View<'a>; GOAL_VIEWS],
    ) -> Option<Box<Self>> {
        if [&a, &b, &c, &d].iter().any(|view| view.tables.len() > GROUPS) {
            return None;
        }
        let from_start = Tree::new(puzzle, &[a.clone(), b.clone(), c.clone(), d.clone()]);
        let from_goal = Tree::new(&puzzle.reversed(), &[c, d, a, b]);
        let slack = |tree: &Tree<CELLS, GROUPS, VIEWS>| {
            let counts = (bound >= tree.estimate()).then(|| tree.root(bound).counts)?;
            counts.iter().all(|&slack| slack <= MAX_SLACK).then(|| zone(counts).0 as usize)
        };
        let slacks = [slack(&from_start)?, slack(&from_goal)?];
        Some(Box::new(Meeting { from_start, from_goal, bound, slacks }))
    }

    /// The search from the start, within a border or else with all the zones.
    pub fn forecast_from_start(
        &self,
        sampling: Sampling,
        border: Option<Border>,
    ) -> Result<(Forecast, Vec<Prefix>), Stop> {
        let border = border.unwrap_or_else(|| Border::new(vec![0; self.slacks[1] + 1]));
        sample(
            &self.from_start,
            WithinBorder::new(border, AtBorder::Stop),
            self.slacks[1],
            sampling,
        )
    }

    /// The whole search from the goal, with all the zones.
    pub fn forecast_from_goal(&self, sampling: Sampling) -> Result<Forecast, Stop> {
        let pruner = WithinBorder::new(Border::new(vec![0; self.slacks[0] + 1]), AtBorder::Stop);
        let sampling = Sampling { range: PrefixRange::WHOLE, pieces: 1, ..sampling };
        Ok(sample(&self.from_goal, pruner, self.slacks[0], sampling)?.0)
    }

    /// A solution that begins in a range, as [`Tree::first`] gives it.
    pub fn first(
        &self,
        range: PrefixRange,
        Division { border, bytes }: Division,
        forecast: u64,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let Meeting { from_start, from_goal, bound, slacks } = self;
        let mut pages = Pages::zeroed(bytes.max(1).next_multiple_of(8), budget.limits)?;
        // Marks land all over the pages at once, and the system takes long to supply them all.
        budget.limits.threads().each(pages.chunks_mut(1 << 21), |chunk| {
            chunk.iter_mut().step_by(1 << 12).for_each(|byte| *byte = 0);
            budget.limits.check()
        })?;
        let marks = &Marks::new(&mut pages);
        let how = |border, at| Traversal::new(*bound, forecast, WithinBorder::new(border, at));
        let marking = how(border.opposite(slacks[0]), AtBorder::Mark(marks));
        let (root, expander) = (from_goal.root(*bound), || from_goal.expander(marking));
        explore(vec![root], (*bound, forecast), expander, &|_| NO_HIT, budget)?;
        range.first(from_start, how(border, AtBorder::Follow(marks)), budget)
    }
}
