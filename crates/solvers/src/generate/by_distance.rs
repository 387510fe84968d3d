//! Lists every board near a goal, by its distance, as far out as they are few enough.

use npuzzle_core::{Grid, Metric, Puzzle};

use super::error::DistanceError;
use super::layers::GeneralLayers;
use crate::exact::layers::Layers;
use crate::exact::state::{State, with_state};
use crate::model::{MAX_FULL_TABLE_CELLS, Stop};
use crate::runtime::{Budget, Limits, Reservation};
use crate::strategy::is_general;
use crate::tuning::dealing::LISTED_CELLS;

/// The most that any board needs, where that is known and not found by listing: narrow side, long
/// side, single moves (OEIS A151944), pushes (lightln2/SlidingTilesSolver).
const HARDEST: [(usize, usize, usize, usize); 6] = [
    (2, 6, 80, 41),
    (2, 7, 108, 52),
    (2, 8, 140, 57),
    (3, 4, 53, 33),
    (3, 5, 84, 44),
    (4, 4, 80, 43),
];

pub(super) struct BoardsByDistance {
    /// The tiles and the goal. It starts on a solved board.
    pub solved: Puzzle,
    /// How many boards are at each distance, from 0.
    counts: Vec<usize>,
    boards_at: Box<dyn Fn(usize) -> Vec<Grid> + Send + Sync>,
}

/// All the boards at one distance.
pub(super) struct List {
    pub boards: Vec<Grid>,
    _memory: Reservation,
}

impl BoardsByDistance {
    /// The boards out to a distance. It is an error if no board is known to be that far.
    pub fn new(
        solved: Puzzle,
        metric: Metric,
        farthest: usize,
        limits: Limits,
    ) -> Result<Self, DistanceError> {
        match solved.metric(metric) {
            Metric::Cost => return Err(DistanceError::Costs),
            own if own != metric => return Err(DistanceError::Pushes),
            _ => {}
        }
        let size = solved.size();
        let sides = (size.width().min(size.height()), size.width().max(size.height()));
        let (column, row) = size.locate(solved.goal().blank());
        let in_corner = column % (size.width() - 1) == 0 && row % (size.height() - 1) == 0;
        let hardest = HARDEST.iter().find(|known| (known.0, known.1) == sides);
        let most = hardest.map(|known| if metric == Metric::Single { known.2 } else { known.3 });
        if let Some(most) =
            most.filter(|&most| in_corner && solved.is_ordinary() && farthest > most)
        {
            return Err(DistanceError::TooFar(most));
        }
        let listed = match is_general(&solved, metric) {
            true => Self::grow_general(&solved, metric, farthest, limits),
            false => with_state!(size, S => Self::grow::<S>(&solved, farthest, limits)),
        };
        match listed {
            // Boards can still be found one at a time.
            Err(DistanceError::Stopped(Stop::Memory)) => {
                Ok(Self { solved, counts: Vec::new(), boards_at: Box::new(|_| Vec::new()) })
            }
            listed => listed,
        }
    }

    fn grow<S: State>(
        solved: &Puzzle,
        farthest: usize,
        limits: Limits,
    ) -> Result<Self, DistanceError> {
        let goal = solved.goal();
        let (area, mut layers) = (goal.size().area(), Layers::around(S::of(goal)));
        let is_few = |boards| area <= MAX_FULL_TABLE_CELLS || boards * area <= LISTED_CELLS;
        while layers.depth() < farthest && is_few(layers.frontier().len()) {
            layers.grow(&mut Budget::new(limits))?;
            if layers.frontier().is_empty() {
                return Err(DistanceError::TooFar(layers.depth() - 1));
            }
        }
        Ok(Self {
            solved: solved.clone(),
            counts: (0..=layers.depth()).map(|depth| layers.at(depth).len()).collect(),
            boards_at: Box::new(move |depth| layers.at(depth).iter().map(S::grid).collect()),
        })
    }

    /// The same for pushes, twins, free cells and walls.
    fn grow_general(
        solved: &Puzzle,
        metric: Metric,
        farthest: usize,
        limits: Limits,
    ) -> Result<Self, DistanceError> {
        let area = solved.size().area();
        let open = solved.outline().map_or(area, |outline| outline.area());
        let most = if open <= MAX_FULL_TABLE_CELLS { usize::MAX } else { LISTED_CELLS / area };
        let (mut layers, budget) =
            (GeneralLayers::new(solved, metric, most), &mut Budget::new(limits));
        for distance in 0..=farthest {
            match layers.grow(budget)? {
                Some(0) => return Err(DistanceError::TooFar(distance - 1)),
                Some(_) => {}
                None => break,
            }
        }
        let counts = layers.counts();
        let boards_at = Box::new(move |distance| layers.boards_at(distance));
        Ok(Self { solved: solved.clone(), counts, boards_at })
    }

    /// How many boards are at a distance, if they were counted.
    pub fn count(&self, distance: usize) -> Option<usize> {
        self.counts.get(distance).copied()
    }

    /// The boards at a distance, if they were counted and memory can hold them.
    pub fn list(&self, distance: usize, limits: Limits) -> Option<List> {
        let bytes_each = size_of::<Grid>() + self.solved.goal().heap_bytes();
        let _memory = limits.reserve(self.count(distance)? * bytes_each).ok()?;
        let mut boards = (self.boards_at)(distance);
        // They come in a hash set's order, which differs from run to run.
        boards.sort_unstable_by(|a, b| a.tiles().cmp(b.tiles()));
        Some(List { boards, _memory })
    }
}
