//! Breadth-first search: all boards one move from the start, then all at two moves, and so on.
//! The first layer that holds the goal gives the shortest length.
//!
//! ```
//! # use npuzzle_solvers::*;
//! let mut options = Options::default();
//! options.algorithm = Algorithm::Bfs;
//! let puzzle = Puzzle::new("4 1 2/5 0 3".parse()?, &Goal::BlankLast)?;
//! assert_eq!(Solver::new(options).solve(&puzzle).length(), Some(5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! It keeps every board that it meets, and a layer of the 15-puzzle is about twice the one before.
//! So a few gigabytes take it to about 25 moves.

use ahash::AHashSet;
use npuzzle_core::{Move, Puzzle};

use super::state::State;
use crate::Stop;
use crate::job::Job;
use crate::resources::Reservation;

pub(crate) fn solve<S: State>(puzzle: &Puzzle, job: &mut Job) -> Result<Vec<Move>, Stop> {
    let goal = S::of(puzzle.goal());
    let mut layers = Layers::around(S::of(puzzle.start()));
    while !layers.frontier().contains(&goal) {
        job.prove(layers.depth() + 1);
        layers.grow(job)?;
        job.store(layers.boards());
    }
    let backwards = layers.way_in(goal);
    Ok(backwards.into_iter().rev().map(Move::opposite).collect())
}

/// The boards around a centre, by their distance from it.
pub(crate) struct Layers<S> {
    layers: Vec<AHashSet<S>>,
    memory: Vec<Reservation>,
}

impl<S: State> Layers<S> {
    pub fn around(centre: S) -> Layers<S> {
        Layers { layers: vec![AHashSet::from([centre])], memory: Vec::new() }
    }

    pub fn depth(&self) -> usize {
        self.layers.len() - 1
    }

    pub fn at(&self, depth: usize) -> &AHashSet<S> {
        &self.layers[depth]
    }

    pub fn frontier(&self) -> &AHashSet<S> {
        self.at(self.depth())
    }

    pub fn boards(&self) -> usize {
        self.layers.iter().map(|layer| layer.len()).sum()
    }

    /// Adds the next layer.
    ///
    /// Every move takes the blank to the other colour of a chessboard, so no move stays within a
    /// layer. A neighbour of the frontier is in the layer before it, or it is new.
    pub fn grow(&mut self, job: &mut Job) -> Result<(), Stop> {
        let mut next = self.room_for_next(job)?;
        let previous = self.at(self.depth().saturating_sub(1));
        for board in self.frontier() {
            job.expand()?;
            for (_, neighbour) in board.successors() {
                job.generate();
                if !previous.contains(&neighbour) {
                    next.insert(neighbour);
                }
            }
        }
        self.layers.push(next);
        Ok(())
    }

    /// A set that will not have to grow, so its memory is known, and counted, beforehand.
    fn room_for_next(&mut self, job: &Job) -> Result<AHashSet<S>, Stop> {
        let (mut most, mut owned) = (1, 0);
        for (count, board) in self.frontier().iter().enumerate() {
            if count % 4096 == 4095 {
                job.limits.check()?;
            }
            // One of its moves leads back.
            most += board.successors().count() - 1;
            owned = board.heap_bytes();
        }
        let slots = (most * 8 / 7 + 1).next_power_of_two();
        self.memory.push(job.limits.reserve(slots * (size_of::<S>() + 1) + most * owned)?);
        let mut next = AHashSet::new();
        next.try_reserve(most).map_err(|_| Stop::Memory)?;
        Ok(next)
    }

    /// The alphabetically first shortest way from a board of the frontier to the centre.
    pub fn way_in(&self, from: S) -> Vec<Move> {
        walk(from, self.layers.iter().rev().skip(1)).0
    }
}

/// Steps into each of the sets in turn, by the first move that does so. Gives the last board too.
pub(super) fn walk<'a, S: State>(
    mut board: S,
    sets: impl Iterator<Item = &'a AHashSet<S>>,
) -> (Vec<Move>, S) {
    let mut moves = Vec::new();
    for set in sets {
        let step = board.successors().find(|(_, next)| set.contains(next));
        let (direction, next) = step.expect("each set holds a neighbour of the board before");
        moves.push(direction);
        board = next;
    }
    (moves, board)
}
