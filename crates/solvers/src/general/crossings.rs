//! An estimate for any tiles and either metric, from the tiles that must cross each line.
//!
//! Cut the board between two columns, or two rows. If the goal wants three red tiles before the
//! cut and only one is there, two must cross it.
//!
//! - A single move takes one tile across one cut, so the crossings of all cuts add up. With
//!   distinct tiles, that sum is the Manhattan distance.
//! - A push takes at most one tile across each cut, and only cuts of one axis. So each axis needs
//!   as many pushes as its busiest cut has crossings.

use npuzzle_core::{Cell, Metric, Puzzle, Size, Slide, Tile};

use crate::model::Stop;
use crate::runtime::{Limits, Reservation};

/// How many tiles of one class the goal still lacks before a cut, and after it. A surplus counts
/// as less than none.
type Lack = [i16; 2];

/// The crossings of one board, kept up to date as its tiles slide.
pub(crate) struct Crossings<'a> {
    puzzle: &'a Puzzle,
    metric: Metric,
    /// By class, then by cut.
    lacks: Vec<Lack>,
    /// By cut: first those between columns, then those between rows.
    crossings: Vec<usize>,
    total: usize,
    _memory: Reservation,
}

impl<'a> Crossings<'a> {
    /// Those of the puzzle's start.
    pub fn new(puzzle: &'a Puzzle, metric: Metric, limits: Limits) -> Result<Crossings<'a>, Stop> {
        let size = puzzle.size();
        let cuts = size.width() + size.height() - 2;
        let _memory = limits.reserve(size.area() * cuts * size_of::<Lack>())?;
        let mut lacks = vec![[0; 2]; size.area() * cuts];
        for cell in size.cells() {
            let present = Some(puzzle.class(puzzle.start().tile(cell)));
            for (class, change) in [(puzzle.wanted(cell), 1), (present, -1)] {
                let Some(class) = class.filter(|&class| class != Tile::BLANK) else { continue };
                for (lack, is_after) in
                    lacks[class.index() * cuts..].iter_mut().zip(sides(size, cell))
                {
                    lack[usize::from(is_after)] += change;
                }
            }
        }
        let mut crossings = vec![0; cuts];
        for class in lacks.chunks(cuts) {
            crossings.iter_mut().zip(class).for_each(|(sum, &lack)| *sum += must_cross(lack));
        }
        Ok(Crossings { puzzle, metric, lacks, total: crossings.iter().sum(), crossings, _memory })
    }

    pub fn follow(&mut self, Slide { tile, from, to, .. }: Slide) {
        let size = self.puzzle.size();
        let ((column, row), (other_column, _)) =
            (size.locate(from.min(to)), size.locate(from.max(to)));
        let cut = if column != other_column { column } else { size.width() - 1 + row };
        let lack = &mut self.lacks[self.puzzle.class(tile).index() * self.crossings.len() + cut];
        let before = must_cross(*lack);
        lack[usize::from(from > to)] += 1;
        lack[usize::from(to > from)] -= 1;
        self.crossings[cut] = self.crossings[cut] + must_cross(*lack) - before;
        self.total = self.total + must_cross(*lack) - before;
    }

    /// No solution is shorter than this.
    pub fn estimate(&self) -> usize {
        if self.metric != Metric::Multi {
            return self.total;
        }
        let (columns, rows) = self.crossings.split_at(self.puzzle.size().width() - 1);
        let [across, down] = [columns, rows].map(|cuts| cuts.iter().copied().max().unwrap_or(0));
        // The pushes of a shortest solution take turns between the two axes.
        (across + down).max((2 * across.max(down)).saturating_sub(1))
    }
}

/// For each cut, whether a cell is after it.
fn sides(size: Size, cell: Cell) -> impl Iterator<Item = bool> {
    let (column, row) = size.locate(cell);
    let of_columns = (1..size.width()).map(move |cut| column >= cut);
    of_columns.chain((1..size.height()).map(move |cut| row >= cut))
}

fn must_cross([before, after]: Lack) -> usize {
    (before.max(0) + after.max(0)) as usize
}
