//! The boards that a two-way search has reached, and the solutions that lead through them.
//!
//! No board notes its parent. Its cost is enough: a neighbour that costs just one move less is one.

use ahash::AHashSet;
use npuzzle_core::Move;

use super::map::Map;
use super::maze::{BLANK, Maze, tile_on};
use super::packed::Packed;

pub(super) const UNREACHED: u32 = u32::MAX;

/// For each board, the least cost at which each side has reached it.
pub(super) struct Reached<const WORDS: usize>(pub Map<Packed<WORDS>, [u32; 2]>);

impl<const WORDS: usize> Reached<WORDS> {
    fn cost(&self, board: Packed<WORDS>, side: usize) -> u64 {
        self.0.get(&board)[side].into()
    }

    /// Shows `take` the solutions in alphabetical order, for as long as it gives `true`. Those
    /// through the `meetings`, which must be equally cheap, are all among them.
    pub fn each_solution(
        &self,
        maze: &Maze,
        meetings: &[Packed<WORDS>],
        take: &mut dyn FnMut(&[Move]) -> bool,
    ) {
        let Some(&first) = meetings.first() else { return };
        let whole = self.cost(first, 0) + self.cost(first, 1);
        let (mut leading_there, mut unvisited) = (AHashSet::new(), meetings.to_vec());
        while let Some(board) = unvisited.pop() {
            if leading_there.insert(board) {
                let is_parent = |it: &(_, _, u64)| self.cost(it.1, 0) + it.2 <= self.cost(board, 0);
                unvisited.extend(neighbours(maze, board).filter(is_parent).map(|it| it.1));
            }
        }

        // A depth-first search that never takes a wrong turn.
        let [start, goal] = maze.ends.each_ref().map(Packed::new);
        let (mut moves, mut stack) = (Vec::new(), vec![(start, 0, 0, None)]);
        while let Some((board, spent, made_before, last)) = stack.pop() {
            moves.truncate(made_before);
            moves.extend(last);
            if board == goal && !take(&moves) {
                return;
            }
            for (direction, next, cost) in neighbours(maze, board).rev() {
                let spent = spent + cost;
                let is_on_the_way = leading_there.contains(&next) && spent <= self.cost(next, 0);
                if is_on_the_way || spent + self.cost(next, 1) <= whole {
                    stack.push((next, spent, moves.len(), Some(direction)));
                }
            }
        }
    }
}

/// Each move, with the board after it and its cost.
fn neighbours<const WORDS: usize>(
    maze: &Maze,
    board: Packed<WORDS>,
) -> impl DoubleEndedIterator<Item = (Move, Packed<WORDS>, u64)> {
    let places = board.places();
    maze.exits[usize::from(places[BLANK])].iter().map(move |&(direction, from)| {
        let tile = tile_on(&places, from);
        (direction, board.slid(&places, tile), maze.costs[tile].into())
    })
}
