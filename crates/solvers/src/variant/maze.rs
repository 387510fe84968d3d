//! A puzzle as a graph. Only the cells that the blank may enter are left, numbered from 0, and only
//! the tiles on them.

use npuzzle_core::{Cell, Grid, Move, Outline, Puzzle};

/// Each tile's cell. Tile 0 is the blank.
pub(super) type Places = [u8; Outline::MAX_CELLS];
pub(super) const BLANK: usize = 0;

pub(super) struct Maze {
    /// By cell: the blank's moves from it, in alphabetical order, and the cells that they lead to.
    pub exits: Vec<Vec<(Move, usize)>>,
    /// The steps between any two cells.
    pub distances: Vec<Vec<u32>>,
    /// The start and the goal. A search's *side* is the index of the one that it sets out from.
    pub ends: [Places; 2],
    /// By tile.
    pub costs: Vec<u32>,
}

/// The cells that a variant's blank can reach.
pub(crate) fn reachable(puzzle: &Puzzle) -> Outline {
    puzzle.outline().expect("it is a variant").reached_from(puzzle.goal().blank())
}

impl Maze {
    /// The puzzle must be solvable.
    pub fn of(puzzle: &Puzzle) -> Maze {
        Maze::within(reachable(puzzle), [puzzle.start(), puzzle.goal()], puzzle)
    }

    /// A part of a puzzle's board. Both `ends` must have the blank and the same tiles in it.
    pub fn within(outline: Outline, ends: [&Grid; 2], puzzle: &Puzzle) -> Maze {
        let cells = Vec::from_iter(outline.cells());
        let number = |cell: Cell| cells.binary_search(&cell).expect("the cell is open");
        let mut tiles = Vec::from_iter(cells.iter().map(|&cell| ends[1].tile(cell)));
        tiles.sort_unstable();
        let exits = |&cell: &Cell| {
            let exit = |direction| Some((direction, number(outline.neighbour(cell, direction)?)));
            Move::ALL.into_iter().filter_map(exit).collect()
        };
        let distances = |&cell: &Cell| {
            let all = outline.distances(cell);
            all.into_iter().flatten().map(|steps| steps as u32).collect()
        };
        let places = |board: &Grid| {
            let cells = board.places();
            std::array::from_fn(|at| tiles.get(at).map_or(0, |it| number(cells[it.index()]) as u8))
        };
        Maze {
            exits: cells.iter().map(exits).collect(),
            distances: cells.iter().map(distances).collect(),
            ends: ends.map(places),
            costs: tiles.iter().map(|&tile| puzzle.cost(tile)).collect(),
        }
    }

    /// The number of cells, which is that of the tiles and the blank.
    pub fn area(&self) -> usize {
        self.exits.len()
    }

    pub fn tiles(&self) -> std::ops::Range<usize> {
        1..self.area()
    }

    /// The steps from a cell to the one that a tile has at an end.
    #[inline]
    pub fn steps_to(&self, end: usize, tile: usize, cell: usize) -> u32 {
        self.distances[usize::from(self.ends[end][tile])][cell]
    }

    /// The steps between a tile's two ends.
    pub fn distance_of(&self, tile: usize) -> u32 {
        self.steps_to(1, tile, self.ends[0][tile].into())
    }

    /// What some legal moves from the start cost.
    pub fn cost_of(&self, moves: &[Move]) -> u64 {
        let mut places = self.ends[0];
        let cost = |&direction: &Move| {
            let to = places[BLANK].into();
            places = self.after(places, &[direction]).expect("the move is legal");
            u64::from(self.costs[tile_on(&places, to)])
        };
        moves.iter().map(cost).sum()
    }

    /// The cell that a move takes the blank to from a cell, if it is legal.
    pub fn next(&self, cell: usize, direction: Move) -> Option<usize> {
        self.exits[cell].iter().find(|exit| exit.0 == direction).map(|exit| exit.1)
    }

    /// Where some tiles are after some moves, if those are legal. The first must be the blank.
    pub fn after<const N: usize>(&self, mut places: [u8; N], moves: &[Move]) -> Option<[u8; N]> {
        for &direction in moves {
            let from = self.next(usize::from(places[BLANK]), direction)? as u8;
            if let Some(tile) = places.iter().position(|&cell| cell == from) {
                places[tile] = places[BLANK];
            }
            places[BLANK] = from;
        }
        Some(places)
    }
}

/// The unused ends of the `places` say cell 0 too, but the tile that is there comes before them.
#[inline(always)]
pub(super) fn tile_on(places: &Places, cell: usize) -> usize {
    places.iter().position(|&place| usize::from(place) == cell).expect("every cell has a tile")
}
