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
//! The pairs of numbers are shared out between two sweeps. The one from the goal marks every board
//! in its share. IDA* then runs from the start as usual, but outside its own share it drops every
//! board that is not marked. Less slack and more setbacks each make a tree several times larger, so
//! the two shares are far smaller than the whole.
//!
//! No board of any solution within the bound is dropped: on a shorter one, a board has more slack
//! and no more setbacks. So the solution found is the one that IDA* alone finds. A false mark costs
//! only a node or two, as its children are seldom marked too.

use npuzzle_core::{Move, Puzzle};

use super::border::Border;
use super::expand::Role;
use super::node::{AHEAD, BOTH_WAYS};
use super::prefixes::Stretch;
use super::reached::Reached;
use super::sample::{Forecast, Sampling};
use super::tree::{NO_HIT, Sweep, Tree};
use super::view::View;
use crate::model::Stop;
use crate::runtime::{Budget, Pages};

/// The most patterns in a partition that a meeting takes. With more, larger tables pay sooner.
pub(crate) const MEETING_GROUPS: usize = 4;
/// With more slack than this, no sweep would end.
const MAX_SLACK: usize = 40;

/// How two sweeps share an iteration.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Split {
    /// The border of the sweep from the start.
    pub border: Border,
    /// The memory for the other's marks.
    pub bytes: usize,
}

/// The trees of one bound from a puzzle's two ends. `CELLS` is 16 for up to 16 cells.
pub(crate) struct Meeting<'a, const CELLS: usize = 32> {
    from_start: Tree<'a, CELLS, MEETING_GROUPS, BOTH_WAYS>,
    from_goal: Tree<'a, CELLS, MEETING_GROUPS, BOTH_WAYS>,
    bound: usize,
    /// That of the start, and that of the goal.
    pub slacks: [usize; 2],
}

impl<'a, const CELLS: usize> Meeting<'a, CELLS> {
    /// Both sweeps must go by the same estimates of the goal and of the start. It is `None` if one
    /// of those rules out the bound, or is too far below it.
    pub fn new(
        puzzle: &Puzzle,
        bound: usize,
        [a, b]: [View<'a>; AHEAD],
        [c, d]: [View<'a>; AHEAD],
    ) -> Option<Box<Self>> {
        let from_start = Tree::new(puzzle, &[a.clone(), b.clone(), c.clone(), d.clone()]);
        let from_goal = Tree::new(&puzzle.reversed(), &[c, d, a, b]);
        let slack = |estimate| Some(bound.checked_sub(estimate)? / 2).filter(|&s| s <= MAX_SLACK);
        let slacks = [slack(from_start.estimate())?, slack(from_goal.estimate())?];
        Some(Box::new(Meeting { from_start, from_goal, bound, slacks }))
    }

    /// The sweep from the start, within a border or else with all the zones.
    pub fn forecast_from_start(
        &self,
        sampling: Sampling,
        border: Option<Border>,
    ) -> Result<Forecast, Stop> {
        let border = border.unwrap_or_else(|| Border::new(vec![0; self.slacks[1] + 1]));
        self.from_start.sample(sampling, &border, self.slacks[1])
    }

    /// The sweep from the goal, with all the zones. It knows of no stretches.
    pub fn forecast_from_goal(&self, sampling: Sampling) -> Result<Forecast, Stop> {
        let border = Border::new(vec![0; self.slacks[0] + 1]);
        let sampling = Sampling { stretch: Stretch::WHOLE, pieces: 1, ..sampling };
        self.from_goal.sample(sampling, &border, self.slacks[0])
    }

    /// As [`Search::first`](super::Search::first).
    pub fn first(
        &self,
        stretch: Stretch,
        split: Split,
        forecast: u64,
        budget: &mut Budget,
    ) -> Result<Option<Vec<Move>>, Stop> {
        let mut pages = Pages::zeroed(split.bytes.max(1).next_multiple_of(8), budget.limits)?;
        // Marks land all over the pages at once, and the system takes long to supply them all.
        budget.limits.threads().each(pages.chunks_mut(1 << 21), |chunk| {
            chunk.iter_mut().step_by(1 << 12).for_each(|byte| *byte = 0);
            budget.limits.check()
        })?;
        let (reached, border) = (Reached::new(&mut pages), &split.border.opposite(self.slacks[0]));
        let role = Role::Mark(&reached);
        let marking = Sweep { border, role, ..Sweep::new(self.bound, Stretch::WHOLE, forecast) };
        self.from_goal.explore(self.from_goal.root(marking), marking, budget, &|_| NO_HIT)?;
        let (border, role) = (&split.border, Role::Follow(&reached));
        self.from_start.first(Sweep { border, role, stretch, ..marking }, budget)
    }
}
