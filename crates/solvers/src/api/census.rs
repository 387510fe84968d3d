//! Lists every board near a goal, by its distance, as far out as they are few enough.

use npuzzle_core::Grid;

use super::DistanceError;
use crate::exact::layers::Layers;
use crate::exact::state::{State, with_state};
use crate::model::{MAX_FULL_TABLE_CELLS, Stop};
use crate::runtime::{Budget, Limits, Reservation};

/// Above ten cells, a list of boards grows to no more than about this many cells in all.
const LISTED_CELLS: usize = 4_000_000;
/// The most moves that any board needs (OEIS A151944), where that is known and not found by
/// listing: narrow side, long side, moves.
const HARDEST: [(usize, usize, usize); 6] =
    [(2, 6, 80), (2, 7, 108), (2, 8, 140), (3, 4, 53), (3, 5, 84), (4, 4, 80)];

pub(super) struct Census {
    pub goal: Grid,
    /// How many boards are at each distance, from 0.
    counts: Vec<usize>,
    boards_at: Box<dyn Fn(usize) -> Vec<Grid> + Send + Sync>,
}

/// All the boards at one distance.
pub(super) struct List {
    pub boards: Vec<Grid>,
    _memory: Reservation,
}

impl Census {
    /// The boards out to a distance. It is an error if no board is known to be that far.
    pub fn take(goal: Grid, farthest: usize, limits: Limits) -> Result<Census, DistanceError> {
        let size = goal.size();
        let sides = (size.width().min(size.height()), size.width().max(size.height()));
        let hardest = HARDEST.iter().find(|known| (known.0, known.1) == sides);
        let (column, row) = size.locate(goal.blank());
        let in_corner = column % (size.width() - 1) == 0 && row % (size.height() - 1) == 0;
        if let Some(&(.., most)) = hardest.filter(|known| in_corner && farthest > known.2) {
            return Err(DistanceError::TooFar(most));
        }
        match with_state!(size, S => Census::grow::<S>(&goal, farthest, limits)) {
            // Boards can still be found one at a time.
            Err(DistanceError::Stopped(Stop::Memory)) => Ok(Census::empty(goal)),
            census => census,
        }
    }

    fn empty(goal: Grid) -> Census {
        Census { goal, counts: Vec::new(), boards_at: Box::new(|_| Vec::new()) }
    }

    fn grow<S: State>(
        goal: &Grid,
        farthest: usize,
        limits: Limits,
    ) -> Result<Census, DistanceError> {
        let (area, mut layers) = (goal.size().area(), Layers::around(S::of(goal)));
        let is_few = |boards| area <= MAX_FULL_TABLE_CELLS || boards * area <= LISTED_CELLS;
        while layers.depth() < farthest && is_few(layers.frontier().len()) {
            layers.grow(&mut Budget::new(limits))?;
            if layers.frontier().is_empty() {
                return Err(DistanceError::TooFar(layers.depth() - 1));
            }
        }
        Ok(Census {
            goal: goal.clone(),
            counts: (0..=layers.depth()).map(|depth| layers.at(depth).len()).collect(),
            boards_at: Box::new(move |depth| layers.at(depth).iter().map(S::grid).collect()),
        })
    }

    /// How many boards are at a distance, if they were counted.
    pub fn count(&self, distance: usize) -> Option<usize> {
        self.counts.get(distance).copied()
    }

    /// The boards at a distance, if they were counted and memory can hold them.
    pub fn list(&self, distance: usize, limits: Limits) -> Option<List> {
        let bytes_each = size_of::<Grid>() + self.goal.heap_bytes();
        let _memory = limits.reserve(self.count(distance)? * bytes_each).ok()?;
        let mut boards = (self.boards_at)(distance);
        // They come in a hash set's order, which differs from run to run.
        boards.sort_unstable_by(|a, b| a.tiles().cmp(b.tiles()));
        Some(List { boards, _memory })
    }
}
