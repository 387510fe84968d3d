//! The layers of a breadth-first search: all boards one move from a centre, then all at two moves,
//! and so on.

use ahash::AHashSet;
use npuzzle_core::Move;

use super::state::State;
use crate::model::Stop;
use crate::runtime::{Budget, Reservation};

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
    pub fn grow(&mut self, budget: &mut Budget) -> Result<(), Stop> {
        let mut next = self.room_for_next(budget)?;
        let previous = self.at(self.depth().saturating_sub(1));
        for board in self.frontier() {
            budget.expand()?;
            for (_, neighbour) in board.successors() {
                budget.generate();
                if !previous.contains(&neighbour) {
                    next.insert(neighbour);
                }
            }
        }
        self.layers.push(next);
        Ok(())
    }

    /// A set that will not have to grow, so its memory is known, and counted, beforehand.
    fn room_for_next(&mut self, budget: &Budget) -> Result<AHashSet<S>, Stop> {
        let (mut most, mut owned) = (1, 0);
        for (count, board) in self.frontier().iter().enumerate() {
            if count % 4096 == 4095 {
                budget.limits.check()?;
            }
            // One of its moves leads back.
            most += board.successors().count() - 1;
            owned = board.heap_bytes();
        }
        let slots = (most * 8 / 7 + 1).next_power_of_two();
        self.memory.push(budget.limits.reserve(slots * (size_of::<S>() + 1) + most * owned)?);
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
