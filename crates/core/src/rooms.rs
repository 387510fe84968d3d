//! Whether a board with walls or fixed tiles can be solved, and if not, why.
//!
//! Bring the blank home, and look at each [`Room`]. Its tiles cannot leave it. If it is a ring they
//! can only turn, and otherwise they can take just the orders that an even number of swaps gives
//! (Wilson, *Graph puzzles, homotopy, and the alternating group*, 1974).

use crate::{Cell, Grid, Outline, Room, Size, Tile};

/// What keeps a board from its goal.
#[derive(Clone, Copy)]
pub(crate) enum Obstacle {
    FixedAway(Tile),
    /// The blank cannot reach this tile, or, if it is the blank, its own goal cell.
    ShutOff(Tile),
    WrongRoom(Tile, Room),
    RingOrder(Room),
    OddSwaps(Room),
}

/// There is none if the board can be solved.
pub(crate) fn obstacle(start: &Grid, goal: &Grid, outline: Outline) -> Option<Obstacle> {
    let mut board = start.clone();
    let astray = |board: &Grid, is_meant: &dyn Fn(Cell) -> bool| {
        let mut cells = goal.size().cells().filter(|&cell| is_meant(cell));
        cells.find(|&cell| board.tile(cell) != goal.tile(cell))
    };
    if let Some(cell) = astray(&board, &|cell| !outline.contains(cell)) {
        return Some(Obstacle::FixedAway(goal.tile(cell)));
    }
    let Some(way_home) = outline.walk(board.blank(), goal.blank()) else {
        return Some(Obstacle::ShutOff(Tile::BLANK));
    };
    board.play(&way_home).expect("the walk stays on the board");
    let reached = outline.reached_from(goal.blank());
    if let Some(cell) = astray(&board, &|cell| !reached.contains(cell)) {
        return Some(Obstacle::ShutOff(board.tile(cell)));
    }

    let (homes, mut wrong_order) = (goal.places(), None);
    for room in outline.rooms(goal.blank()) {
        // For each of the room's cells: where among them its tile belongs.
        let (cells, mut order) = (room.cells(), Vec::new());
        for tile in cells.iter().map(|&cell| board.tile(cell)) {
            match cells.iter().position(|&cell| cell == homes[tile.index()]) {
                Some(place) => order.push(place),
                None => return Some(Obstacle::WrongRoom(tile, room)),
            }
        }
        wrong_order = wrong_order.or(match room.is_ring() {
            true => (!is_turned(&order)).then_some(Obstacle::RingOrder(room)),
            false => is_odd(order).then_some(Obstacle::OddSwaps(room)),
        });
    }
    wrong_order
}

impl Obstacle {
    /// The end of a sentence that starts "unsolvable because".
    pub fn explain(self, size: Size, label: impl Fn(Tile) -> String) -> String {
        let name = |tile| format!("tile {}", label(tile));
        let place = |room: Room| {
            let span = |noun: &str, pick: fn((usize, usize)) -> usize| {
                let all = || room.outline.cells().map(|cell| pick(size.locate(cell)) + 1);
                match (all().min().unwrap_or(0), all().max().unwrap_or(0)) {
                    (first, last) if first == last => format!("{noun} {first}"),
                    (first, last) => format!("{noun}s {first} to {last}"),
                }
            };
            format!("the room at {}, {}", span("row", |it| it.1), span("column", |it| it.0))
        };
        match self {
            Obstacle::FixedAway(tile) => {
                format!("{} is fixed, and is not on its goal cell", name(tile))
            }
            Obstacle::ShutOff(Tile::BLANK) => {
                "the blank is shut in another room than its goal cell".into()
            }
            Obstacle::ShutOff(tile) => {
                format!("{} is out of place in a room that the blank cannot enter", name(tile))
            }
            Obstacle::WrongRoom(tile, room) => format!(
                "{} is in {}, but belongs outside it; a tile that passes a room's one way in must \
                 go back for the blank to return",
                name(tile),
                place(room)
            ),
            Obstacle::RingOrder(room) => format!(
                "{} is a ring, which can only turn, and its tiles are in the wrong order round it",
                place(room)
            ),
            Obstacle::OddSwaps(room) => format!(
                "with the blank home, sorting {} takes an odd number of swaps, and moves can only \
                 make an even number",
                place(room)
            ),
        }
    }
}

/// Whether the numbers count up from the first, going on from 0 after the highest.
fn is_turned(order: &[usize]) -> bool {
    order.iter().enumerate().all(|(at, &place)| place == (order[0] + at) % order.len())
}

/// Whether an odd number of pairs is out of order, which every swap changes. The numbers are
/// different and below 64, so that those seen so far fit a set of bits.
#[inline]
pub(crate) fn is_odd(order: impl IntoIterator<Item = usize>) -> bool {
    let (mut seen, mut larger_before) = (0u64, 0u64);
    for number in order {
        // Exclusive or keeps the parity of the number of ones.
        larger_before ^= seen >> number;
        seen |= 1 << number;
    }
    larger_before.count_ones() % 2 == 1
}
