//! Solves any room that is not a ring, three tiles at a time. It is long, but it cannot fail.
//!
//! Going round a square of four cells turns three tiles, and moves no other. Any three tiles can be
//! brought to such a square, turned, and sent back by the same moves reversed, which also puts back
//! all that those moves disturbed. Every order that a room allows is a product of such turns.

use std::collections::VecDeque;

use ahash::AHashMap;
use npuzzle_core::Move;

use super::maze::{BLANK, Maze, Places, tile_on};
use crate::model::Stop;
use crate::runtime::Budget;

/// The blank's cell, and those of three tiles. Each tile is to take the next one's place.
type Trio = [u8; 4];

/// These moves from the maze's start, and more that go on to its goal.
pub(super) fn finish(
    maze: &Maze,
    mut moves: Vec<Move>,
    budget: &mut Budget,
) -> Result<Vec<Move>, Stop> {
    let (home, mut search) = (&maze.ends[1], Search::new(maze));
    let after = |moves: &[Move]| maze.after(maze.ends[0], moves).expect("the moves are legal");
    moves.extend(walk(maze, after(&moves)[BLANK].into(), home[BLANK].into(), None));
    let mut places = after(&moves);
    while let Some(first) = maze.tiles().find(|&tile| places[tile] != home[tile]) {
        // The turn takes the first tile home, and the second too unless they have just changed places.
        let second = tile_on(&places, home[first].into());
        let is_third =
            |&tile: &usize| ![first, second].contains(&tile) && places[tile] != home[tile];
        let mut thirds = [tile_on(&places, home[second].into())].into_iter().chain(maze.tiles());
        let third = thirds.find(is_third).expect("one swap alone cannot be solved");
        let turn = search.turn([BLANK, first, second, third].map(|tile| places[tile]), budget)?;
        places = maze.after(places, &turn).expect("the turn is legal");
        moves.extend(turn);
    }
    Ok(moves)
}

/// A breadth-first search over the places of three tiles, outwards from those where they can be
/// turned. It goes only as far as it is asked to.
struct Search<'a> {
    maze: &'a Maze,
    turns: AHashMap<Trio, Vec<Move>>,
    /// By trio: 0 if it has not been reached, and otherwise 1 more than the move towards a turn.
    ways: Vec<u8>,
    queue: VecDeque<Trio>,
}

impl<'a> Search<'a> {
    fn new(maze: &'a Maze) -> Search<'a> {
        let (turns, ways, queue) = (AHashMap::new(), vec![0; maze.area().pow(4)], VecDeque::new());
        let mut search = Search { maze, turns, ways, queue };
        for blank in 0..maze.area() {
            for (first, second) in Move::ALL.into_iter().flat_map(|a| Move::ALL.map(|b| (a, b))) {
                search.learn(blank, &[first, second, first.opposite(), second.opposite()]);
            }
        }
        if search.turns.is_empty() {
            search.learn_without_squares();
        }
        search
    }

    /// Takes note of a round trip of the blank if it turns just three tiles, and says whether so.
    fn learn(&mut self, blank: usize, moves: &[Move]) -> bool {
        let mut before: Places = std::array::from_fn(|cell| cell as u8);
        before.swap(BLANK, blank);
        let Some(after) = self.maze.after(before, moves) else { return false };
        let moved = Vec::from_iter(self.maze.tiles().filter(|&tile| before[tile] != after[tile]));
        for &tile in moved.iter().filter(|_| moved.len() == 3) {
            let (a, b) = (before[tile], after[tile]);
            let c = after[tile_on(&before, b.into())];
            for (trio, moves) in [([a, b, c], moves.to_vec()), ([a, c, b], Move::undone(moves))] {
                let trio = [blank as u8, trio[0], trio[1], trio[2]];
                self.turns.insert(trio, moves);
                self.reach(trio, Move::Down);
            }
        }
        moved.len() == 3
    }

    /// Where three corridors meet, two loops start. Going round both and then back round both moves
    /// only a few tiles: it makes two swaps. Two such pairs of swaps that have one tile in common
    /// make a turn of three, in the same way.
    fn learn_without_squares(&mut self) {
        let maze = self.maze;
        let fork =
            (0..maze.area()).find(|&cell| maze.exits[cell].len() > 2).expect("it is no ring");
        let exits = &maze.exits[fork];
        let loops = [exits[1], exits[2]].map(|(back, cell)| {
            [vec![exits[0].0], walk(maze, exits[0].1, cell, Some(fork)), vec![back.opposite()]]
                .concat()
        });
        let commutator =
            |a: &[Move], b: &[Move]| [a, b, &Move::undone(a), &Move::undone(b)].concat();
        let swaps = commutator(&loops[0], &loops[1]);
        let mut shifts = VecDeque::from([Vec::new()]);
        while let Some(shift) = shifts.pop_front() {
            let others = [&shift, &swaps, &Move::undone(&shift)].map(Vec::as_slice).concat();
            let mut tries =
                [swaps.clone(), [&swaps[..], &others].concat(), commutator(&swaps, &others)]
                    .into_iter();
            if tries.any(|moves| self.learn(fork, &moves)) {
                return;
            }
            let rounds = loops.iter().flat_map(|round| [round.clone(), Move::undone(round)]);
            shifts.extend(rounds.map(|round| [&shift[..], &round].concat()));
        }
    }

    fn index(&self, trio: Trio) -> usize {
        trio.iter().rev().fold(0, |index, &cell| index * self.maze.area() + usize::from(cell))
    }

    fn reach(&mut self, trio: Trio, way: Move) {
        let index = self.index(trio);
        if self.ways[index] == 0 {
            self.ways[index] = way as u8 + 1;
            self.queue.push_back(trio);
        }
    }

    fn turn(&mut self, mut trio: Trio, budget: &mut Budget) -> Result<Vec<Move>, Stop> {
        let maze = self.maze;
        while self.ways[self.index(trio)] == 0 {
            let next = self.queue.pop_front().expect("any three tiles can go anywhere");
            budget.expand()?;
            for &(direction, _) in &maze.exits[usize::from(next[BLANK])] {
                self.reach(
                    maze.after(next, &[direction]).expect("it is an exit"),
                    direction.opposite(),
                );
            }
        }
        let mut there = Vec::new();
        while !self.turns.contains_key(&trio) {
            there.push(Move::ALL[usize::from(self.ways[self.index(trio)] - 1)]);
            trio = maze.after(trio, &there[there.len() - 1..]).expect("the way is legal");
        }
        Ok([&there[..], &self.turns[&trio], &Move::undone(&there)].concat())
    }
}

/// A shortest walk of the blank, which may have a cell to keep out of. Two from one cell never meet
/// once they have parted.
fn walk(maze: &Maze, from: usize, to: usize, avoided: Option<usize>) -> Vec<Move> {
    let (mut walks, mut queue) = (AHashMap::from([(from, Vec::new())]), VecDeque::from([from]));
    while let Some(cell) = queue.pop_front() {
        for &(direction, next) in &maze.exits[cell] {
            if Some(next) != avoided && !walks.contains_key(&next) {
                walks.insert(next, [&walks[&cell][..], &[direction]].concat());
                queue.push_back(next);
            }
        }
    }
    walks.remove(&to).expect("no one cell cuts a room in two")
}
