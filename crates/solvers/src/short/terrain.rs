//! Two corrections that keep the flow's blank moving over the whole board.
//!
//! Tiles near an edge mostly want to go inwards. So a blank that goes outwards gains at every move,
//! and would stay in a corner, since it must pay all that back to leave. Other boards have other
//! such slopes. The first correction gives each cell a *height*, chosen so that a random move from
//! it gains nothing on average. Paths are ranked by their cost plus the height at which they end.
//!
//! The heights are always a little out of date. So the second correction is a *toll* on the cells
//! that the blank has lately visited, which drives it out of any hollow.

use npuzzle_core::Move;

use super::board::{BySpot, Rectangle, SPOTS, Spot, by_spot, locate, step};

/// The cost of taking a tile one step from home. Costs are integers, and some are fractions of it.
pub(super) const UNIT: i32 = 16;
/// The cost of a move that cannot be made.
pub(super) const BARRED: i32 = 1 << 28;
/// Heights are worked out in these parts of a unit of cost, so that rounding does not add up.
const FINE: i32 = 16;

// These were tuned on random 50x50, 5x60 and 2x60 boards. Half or twice as much does nearly as well.
/// The surveys in the time that the blank makes as many moves as there are cells.
const SURVEYS_PER_AREA: usize = 10;
/// A visit's toll is the typical cost of a move over this,
const TOLL_DIVISOR: i32 = 6;
/// and each survey takes this part of all tolls off.
const TOLL_DECAY: i32 = 10;

#[derive(Clone, Copy, Debug)]
pub(super) struct Ground {
    pub toll: i32,
    pub height: i32,
}

pub(super) struct Terrain {
    ground: BySpot<Ground>,
    /// The open cells, first the dark ones of a chessboard and then the light.
    cells: Vec<Cell>,
    fine_heights: BySpot<i32>,
    /// The passes over the heights in the next survey, and in each one after it.
    passes: (usize, usize),
    typical_cost: i32,
}

struct Cell {
    spot: u16,
    /// By move. Where there is a wall, the cell is its own neighbour.
    neighbours: [u16; 4],
    /// What the moves from here cost, less what the moves to here cost.
    imbalance: i32,
}

impl Terrain {
    /// A wide beam takes long over each move, and can afford more exact heights.
    pub fn new(open: &Rectangle, beam_width: usize) -> Terrain {
        let mut ground = by_spot(Ground { toll: BARRED, height: 0 });
        open.spots().for_each(|spot| ground[spot].toll = 0);
        let cell = |spot: Spot| {
            let neighbour =
                |m| Some(step(spot, m)).filter(|&next| open.contains(next)).unwrap_or(spot);
            Cell {
                spot: spot as u16,
                neighbours: Move::ALL.map(|m| neighbour(m) as u16),
                imbalance: 0,
            }
        };
        let mut cells: Vec<Cell> = open.spots().map(cell).collect();
        cells.sort_by_key(|cell| {
            <[usize; 2]>::from(locate(cell.spot.into())).iter().sum::<usize>() % 2
        });
        let passes = (3 * open.columns.len().max(open.rows.len()), (2 + beam_width / 8).min(30));
        Terrain { ground, cells, fine_heights: by_spot(0), passes, typical_cost: 0 }
    }

    #[inline(always)]
    pub fn at(&self, spot: Spot) -> Ground {
        self.ground[spot % SPOTS]
    }

    /// The tiles' mean distance from home, which is about what a move costs or gains.
    pub fn typical_cost(&self) -> i32 {
        self.typical_cost
    }

    pub fn visit(&mut self, spot: Spot) {
        self.ground[spot].toll += self.typical_cost / TOLL_DIVISOR;
    }

    /// Whether to survey after so many moves.
    pub fn is_due(&self, moves: usize) -> bool {
        moves.is_multiple_of((self.cells.len() / SURVEYS_PER_AREA).max(8))
    }

    /// Brings the heights up to date with a board at this Manhattan distance, on which a move that
    /// enters a spot has a `cost`.
    ///
    /// Each height should be the mean of its neighbours' plus the cost of getting there. That is
    /// Poisson's equation, and each pass is a step of successive over-relaxation towards it.
    pub fn survey(&mut self, distance: u32, cost: impl Fn(Spot, Move) -> i32) {
        self.typical_cost = UNIT * distance as i32 / self.cells.len() as i32;
        for Cell { spot, neighbours, imbalance } in &mut self.cells {
            let edge = |m: Move| match neighbours[m as usize] {
                next if next == *spot => 0,
                next => cost(next.into(), m) - cost((*spot).into(), m.opposite()),
            };
            *imbalance = edge(Move::Down) + edge(Move::Left) + edge(Move::Right) + edge(Move::Up);
        }
        let heights = &mut *self.fine_heights;
        for _ in 0..std::mem::replace(&mut self.passes.0, self.passes.1) {
            for cell in &self.cells {
                let around: i32 =
                    cell.neighbours.iter().map(|&next| heights[usize::from(next) % SPOTS]).sum();
                let height = &mut heights[usize::from(cell.spot) % SPOTS];
                // A quarter of the gap would close it; nearly twice that converges far sooner.
                *height += (around + FINE * cell.imbalance / 2 - 4 * *height) * 15 / 32;
            }
        }
        let level = heights[usize::from(self.cells[0].spot)];
        for spot in self.cells.iter().map(|cell| usize::from(cell.spot)) {
            heights[spot] -= level;
            let toll = self.ground[spot].toll;
            self.ground[spot] =
                Ground { toll: toll * (TOLL_DECAY - 1) / TOLL_DECAY, height: heights[spot] / FINE };
        }
    }
}
