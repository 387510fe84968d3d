//! Brings all the tiles of a very large board near their homes.
//!
//! Carrying one tile costs three to five moves a step, since the blank must go round it each time.
//! But on a shuffled board about half of all moves help *some* tile. So the blank wanders, always
//! along the stretch of a dozen moves that most lowers the sum of the squared distances.
//!
//! Two corrections keep it wandering. Tiles near an edge mostly want to go inwards, which would
//! push the blank out to a corner and hold it there; so each tile is judged against the typical
//! tile at its place. And cells that the blank has often visited cost a little more.

use npuzzle_core::Move;

use super::board::{Spot, WorkingBoard, locate, step};
use crate::model::Stop;
use crate::runtime::Budget;

/// Fixed-point numbers count in these parts of a cell.
const UNIT: i64 = 64;
/// The moves that are made of each stretch, before looking ahead again.
const MOVES_A_LOOK: usize = 3;

/// Goes on while 100 moves bring the tiles at least `least_gain` steps nearer home.
pub(super) fn run(
    field: &mut WorkingBoard,
    effort: u64,
    least_gain: usize,
    budget: &mut Budget,
) -> Result<(), Stop> {
    // A node here is about a tenth of the cost of one of the beam's.
    let nodes_for_each_move = 10 * effort / (2 * field.distance() as u64).max(1);
    // The blank has about 8/3 ways on from each cell.
    let nodes = |depth: &u32| 8u64.pow(*depth) / 3u64.pow(*depth) * 2;
    let depth =
        (4..=18).take_while(|d| nodes(d) <= nodes_for_each_move * MOVES_A_LOOK as u64).last();
    let depth = depth.unwrap_or(4) as usize;
    let mut visits = vec![0; field.locked.len()];
    loop {
        let (before, distance) = (field.clone(), field.distance());
        let mut scout = Scout::new(field, visits);
        let round = field.open.area();
        for _ in 0..round / MOVES_A_LOOK {
            budget.limits.check()?;
            for direction in scout.best_way(field, depth).take(MOVES_A_LOOK) {
                scout.commit(field.blank, direction);
                field.slide(direction);
            }
        }
        budget.work.generated += scout.nodes;
        visits = scout.visits;
        if distance.saturating_sub(field.distance()) * 100 < round * least_gain {
            *field = before;
            return Ok(());
        }
    }
}

/// Looks ahead on a copy of the board.
struct Scout {
    /// By spot: the column and row of its tile's home, in `UNIT`s.
    homes: Vec<[i32; 2]>,
    /// By spot: the same for the typical tile there.
    typical: Vec<[i32; 2]>,
    /// By spot: the cost of entering it.
    toll: Vec<i32>,
    visits: Vec<i32>,
    toll_for_a_visit: i32,
    nodes: u64,
}

const WALL: i32 = 1 << 24;

impl Scout {
    fn new(field: &WorkingBoard, visits: Vec<i32>) -> Scout {
        let point = |spot: Spot| <[usize; 2]>::from(locate(spot)).map(|n| n as i64 * UNIT);
        let (mut homes, mut typical) = (vec![[0; 2]; visits.len()], vec![[0; 2]; visits.len()]);
        let (area, mut scatter) = (field.open.area() as i64, 0);
        // For each axis, the least-squares line of a tile's home against its place.
        for axis in 0..2 {
            let sum = |term: &dyn Fn(i64, i64) -> i64| -> i64 {
                field.open.spots().map(|s| term(point(s)[axis], point(field.home(s))[axis])).sum()
            };
            let centre = sum(&|place, _| place) / area;
            let together = sum(&|place, home| (place - centre) * (home - centre));
            let alone = sum(&|place, _| (place - centre).pow(2));
            let expected = |place: i64| centre + (place - centre) * together / alone;
            scatter += sum(&|place, home| (home - expected(place)).abs());
            for spot in field.open.spots() {
                homes[spot][axis] = point(field.home(spot))[axis] as i32;
                typical[spot][axis] = expected(point(spot)[axis]) as i32;
            }
        }
        let toll_for_a_visit = (scatter / area / 10) as i32;
        let toll = visits.iter().zip(&field.locked);
        let toll = toll.map(|(&n, &locked)| if locked { WALL } else { n * toll_for_a_visit });
        Scout { homes, typical, toll: toll.collect(), visits, toll_for_a_visit, nodes: 0 }
    }

    fn commit(&mut self, blank: Spot, direction: Move) {
        let next = step(blank, direction);
        self.homes[blank] = self.homes[next];
        self.visits[next] += 1;
        self.toll[next] += self.toll_for_a_visit;
    }

    fn best_way(
        &mut self,
        field: &WorkingBoard,
        depth: usize,
    ) -> impl Iterator<Item = Move> + use<> {
        let back = field.moves.last().map(|last| last.opposite());
        let (_, way) = self.cheapest(field.blank, back, depth);
        (0..depth).map(move |i| Move::ALL[(way >> (2 * i)) as usize % 4])
    }

    /// The cost of the best way of `depth` moves, and its moves, two bits each from the bottom.
    fn cheapest(&mut self, blank: Spot, back: Option<Move>, depth: usize) -> (i32, u64) {
        let mut best = (i32::MAX, 0);
        for direction in Move::ALL {
            let next = step(blank, direction);
            if Some(direction) == back || self.toll[next] == WALL {
                continue;
            }
            self.nodes += 1;
            // The tile goes against the blank, which is bad if it wants to go with it.
            let (right, down) = direction.offset();
            let wish = |axis: usize| self.homes[next][axis] - self.typical[next][axis];
            let mut way = (right as i32 * wish(0) + down as i32 * wish(1) + self.toll[next], 0);
            if depth > 1 {
                let displaced = self.homes[blank];
                self.homes[blank] = self.homes[next];
                let rest = self.cheapest(next, Some(direction.opposite()), depth - 1);
                (self.homes[blank], way) = (displaced, (way.0 + rest.0, rest.1));
            }
            if way.0 < best.0 {
                best = (way.0, way.1 << 2 | direction as u64);
            }
        }
        best
    }
}
