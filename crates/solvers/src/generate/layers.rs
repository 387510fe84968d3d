//! Breadth-first search outwards from every solved board, for any tiles and either metric.
//!
//! Twins are not told apart: a board is kept as the class of the tile on each cell.

use ahash::AHashSet;
use npuzzle_core::{Cell, Grid, Metric, Puzzle, Tile};
use smallvec::SmallVec;

use crate::general::moves_from;
use crate::model::Stop;
use crate::runtime::{Budget, Reservation};

type Classes = SmallVec<[Tile; 12]>;

/// Memory is reserved for this many boards at a time.
const BATCH: usize = 64;

/// The boards near a goal, by their distance from it.
pub(super) struct GeneralLayers {
    puzzle: Puzzle,
    metric: Metric,
    /// No layer may have more boards than this.
    most: usize,
    layers: Vec<AHashSet<Classes>>,
    memory: Vec<Reservation>,
}

impl GeneralLayers {
    /// No layers yet.
    pub fn new(puzzle: &Puzzle, metric: Metric, most: usize) -> GeneralLayers {
        GeneralLayers {
            puzzle: puzzle.clone(),
            metric,
            most,
            layers: Vec::new(),
            memory: Vec::new(),
        }
    }

    /// How many boards each layer has.
    pub fn counts(&self) -> Vec<usize> {
        self.layers.iter().map(|layer| layer.len()).collect()
    }

    /// Adds the next layer and gives its size, unless it has too many boards.
    pub fn grow(&mut self, budget: &mut Budget) -> Result<Option<usize>, Stop> {
        let (mut next, mut memory, size) = (AHashSet::new(), Vec::new(), self.puzzle.size());
        // A set has up to two slots a board, and while it grows it holds its old slots too.
        let bytes_each = 3 * size_of::<Classes>() + size.area() * size_of::<Tile>();
        let mut visit = |classes: Classes| {
            budget.expand()?;
            // A move may stay within its layer, but cannot go back by more than one.
            let is_old = self.layers.iter().rev().take(2).any(|layer| layer.contains(&classes));
            if !is_old && next.insert(classes) && next.len() % BATCH == 1 {
                memory.push(budget.limits.reserve(BATCH * bytes_each)?);
            }
            if next.len() > self.most { Err(Stop::Memory) } else { Ok(()) }
        };
        let result = match self.layers.last() {
            None => solved(&self.puzzle, &mut visit),
            Some(frontier) => frontier
                .iter()
                .try_for_each(|classes| neighbours(classes, &self.puzzle, self.metric, &mut visit)),
        };
        let count = next.len();
        if count > self.most {
            return Ok(None);
        }
        result?;
        self.layers.push(next);
        self.memory.append(&mut memory);
        Ok(Some(count))
    }

    /// A board for each entry of a layer.
    pub fn boards_at(&self, distance: usize) -> Vec<Grid> {
        let mut twins = vec![Vec::new(); self.puzzle.size().area()];
        for &tile in self.puzzle.goal().tiles() {
            twins[self.puzzle.class(tile).index()].push(tile.number());
        }
        twins.iter_mut().for_each(|numbers| numbers.sort_unstable());
        let board = |classes: &Classes| {
            let mut unused: Vec<_> = twins.iter().map(|numbers| numbers.iter()).collect();
            let numbers: Vec<u16> =
                classes.iter().filter_map(|class| unused[class.index()].next()).copied().collect();
            Grid::new(self.puzzle.size(), &numbers).expect("every tile has one cell")
        };
        self.layers[distance].iter().map(board).collect()
    }
}

type Visit<'a> = dyn FnMut(Classes) -> Result<(), Stop> + 'a;

fn neighbours(
    classes: &Classes,
    puzzle: &Puzzle,
    metric: Metric,
    visit: &mut Visit,
) -> Result<(), Stop> {
    let size = puzzle.size();
    let blank = size.cells().find(|cell| classes[cell.index()] == Tile::BLANK).expect("it has one");
    let (mut after, mut at) = (classes.clone(), blank);
    let is_legal = |&(_, _, end): &(_, _, Cell)| !puzzle.is_fixed(classes[end.index()]);
    for (_, tiles, end) in moves_from(size, blank, metric).filter(is_legal) {
        // A longer push goes on from the one before it.
        if tiles == 1 {
            after.copy_from_slice(classes);
            at = blank;
        }
        after.swap(at.index(), end.index());
        at = end;
        visit(after.clone())?;
    }
    Ok(())
}

/// Visits each way to fill the goal's free cells with the tiles that are left over.
fn solved(puzzle: &Puzzle, visit: &mut Visit) -> Result<(), Stop> {
    let mut classes: Classes =
        puzzle.goal().tiles().iter().map(|&tile| puzzle.class(tile)).collect();
    let free: Vec<_> = puzzle.free_cells().collect();
    let mut spare: Vec<Tile> = free.iter().map(|cell| classes[cell.index()]).collect();
    spare.sort_unstable();
    loop {
        free.iter().zip(&spare).for_each(|(cell, &class)| classes[cell.index()] = class);
        visit(classes.clone())?;
        // On to the next order in the alphabet: raise the last place that can be raised, by as
        // little as can be, and sort all after it.
        let Some(at) = spare.windows(2).rposition(|pair| pair[0] < pair[1]) else { return Ok(()) };
        let larger = spare.iter().rposition(|&class| class > spare[at]).expect("the next one is");
        spare.swap(at, larger);
        spare[at + 1..].reverse();
    }
}
