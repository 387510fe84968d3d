//! Sorts a few misplaced tiles, and disturbs no others.
//!
//! When three tiles and the blank fill a 2x2 square, one lap of the blank cycles the three. So any
//! three tiles can be cycled: gather them, make the lap, and undo the gathering, which puts all
//! else back. Any solvable board is fewer such cycles from its goal than it has misplaced tiles.
//!
//! A cycle need not come at the end. It is inserted into the moves so far, at the time when its
//! tiles and the blank were closest together.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ahash::AHashMap;
use npuzzle_core::Move;

use super::board::{Rectangle, Spot, WorkingBoard, by_spot, distance, locate, step};
use crate::model::Stop;
use crate::runtime::Budget;

/// The triples of a long ring that are compared.
const TRIPLES: usize = 16;

/// Solves the board. If a limit stops it, the board is valid, and nearer its goal.
pub(super) fn finish(board: &mut WorkingBoard, budget: &mut Budget) -> Result<(), Stop> {
    board.lead_blank(board.blank_home, 0);
    // Near ones first, so that the way to each can branch from the ways to the earlier ones.
    let mut spots: Vec<Spot> = board.misplaced().collect();
    spots.sort_by_key(|&spot| distance(spot, board.blank_home));
    let reach = board.reach();
    for (from, to) in bridges(board, &spots) {
        cycle(board, [from, board.home(from), to], reach, budget)?;
    }
    for &spot in &spots {
        let mut on = spot;
        while let Some(triple) = tightest_triple(board, on) {
            on = triple[0];
            cycle(board, triple, reach, budget)?;
        }
    }
    Ok(())
}

/// Cycling three tiles shortens a ring of misplaced tiles by two, so a ring of even length would
/// end as one swap, which cannot be undone alone. Two such rings must first be joined into one.
/// This pairs them off, the nearest first, and gives a spot of each.
fn bridges(board: &WorkingBoard, misplaced: &[Spot]) -> Vec<(Spot, Spot)> {
    // The spots of the even rings, each with its ring's first spot.
    let (mut even, mut seen) = (Vec::new(), by_spot(false));
    for &first in misplaced {
        let onward = std::iter::successors(Some(first), |&spot| Some(board.home(spot)));
        let ring: Vec<Spot> =
            onward.take_while(|&spot| !std::mem::replace(&mut seen[spot], true)).collect();
        if ring.len().is_multiple_of(2) {
            even.extend(ring.into_iter().map(|spot| (spot, first)));
        }
    }
    let (mut bridges, mut paired, mut radius) = (Vec::new(), by_spot(false), 1);
    while !even.is_empty() {
        for &(from, ring) in &even {
            let is_near = |&&(to, other): &&(Spot, Spot)| {
                distance(from, to) <= radius && other != ring && !paired[other]
            };
            if !paired[ring]
                && let Some(&(to, other)) = even.iter().find(is_near)
            {
                (paired[ring], paired[other]) = (true, true);
                bridges.push((from, to));
            }
        }
        even.retain(|&(_, ring)| !paired[ring]);
        radius += 1 + radius / 4;
    }
    bridges
}

/// Three spots near one another, in the ring of misplaced tiles that goes through `on`. The first
/// one's tile belongs on the second, and the second's on the third. A ring of one or two has none.
fn tightest_triple(board: &WorkingBoard, on: Spot) -> Option<[Spot; 3]> {
    let firsts = std::iter::successors(Some(on), |&spot| Some(board.home(spot))).take(TRIPLES);
    let triples = firsts.map(|a| [a, board.home(a), board.home(board.home(a))]);
    let spread = |&[a, b, c]: &[Spot; 3]| distance(a, b) + distance(b, c) + distance(c, a);
    triples.filter(|[a, _, c]| a != c).min_by_key(spread)
}

/// Takes the tile on each of three spots to the next, by moves inserted among the last `reach`.
fn cycle(
    board: &mut WorkingBoard,
    spots: [Spot; 3],
    reach: usize,
    budget: &mut Budget,
) -> Result<(), Stop> {
    budget.limits.check()?;
    let mut then = Quartet { blank: board.blank, tiles: spots };
    let mut best =
        (then.moves_to_gather(then.meeting_place(&board.whole)), board.moves.len(), then);
    for (time, direction) in board.moves.iter().enumerate().rev().take(reach) {
        then = then.after(direction.opposite());
        if distance(then.blank, then.tiles[0]) < best.0 {
            let cost = then.moves_to_gather(then.meeting_place(&board.whole));
            if cost < best.0 {
                best = (cost, time, then);
            }
        }
    }
    let (_, time, then) = best;
    let (gathering, gathered) = gather(then, &board.whole, budget)?;
    let undoing = Move::undone(&gathering);
    let moves: Vec<Move> = gathering.iter().copied().chain(gathered.lap()).chain(undoing).collect();
    board.insert_cycle(time, &moves, spots);
    Ok(())
}

/// Where the blank and three tiles are. The other tiles do not matter.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Quartet {
    blank: Spot,
    tiles: [Spot; 3],
}

impl Quartet {
    fn after(self, direction: Move) -> Quartet {
        let blank = step(self.blank, direction);
        Quartet {
            blank,
            tiles: self.tiles.map(|tile| if tile == blank { self.blank } else { tile }),
        }
    }

    fn is_gathered(self) -> bool {
        let [a, b, c] = self.tiles;
        let touch =
            |p, q| locate(p).0.abs_diff(locate(q).0).max(locate(p).1.abs_diff(locate(q).1)) == 1;
        self.tiles.iter().all(|&tile| touch(tile, self.blank))
            && touch(a, b)
            && touch(b, c)
            && touch(c, a)
    }

    /// The four moves round the square that take each tile to where the next one is.
    fn lap(self) -> [Move; 4] {
        let pairs = Move::ALL.into_iter().flat_map(|first| Move::ALL.map(|second| (first, second)));
        let mut laps =
            pairs.map(|(first, second)| [first, second, first.opposite(), second.opposite()]);
        let [a, b, c] = self.tiles;
        let cycles =
            |lap: &[Move; 4]| lap.iter().copied().fold(self, Quartet::after).tiles == [b, c, a];
        laps.find(cycles).expect("the tiles fill a square with the blank")
    }

    /// The top left of a 2x2 square at the tiles' median, where they have least far to go.
    fn meeting_place(self, whole: &Rectangle) -> (usize, usize) {
        let along = |mut places: [usize; 3], side: &std::ops::Range<usize>| {
            places.sort_unstable();
            let leans_back = places[1] - places[0] > places[2] - places[1];
            (places[1] - usize::from(leans_back)).min(side.end - 2)
        };
        let places = self.tiles.map(locate);
        (along(places.map(|p| p.0), &whole.columns), along(places.map(|p| p.1), &whole.rows))
    }

    /// About how many moves it takes to fetch each tile to a square.
    fn moves_to_gather(self, (left, top): (usize, usize)) -> usize {
        let away = |spot: Spot| {
            let (column, row) = locate(spot);
            (column.abs_diff(column.clamp(left, left + 1)), row.abs_diff(row.clamp(top, top + 1)))
        };
        let (mut sum, mut first_trip) = (0, None);
        for tile in self.tiles.into_iter().filter(|&tile| away(tile) != (0, 0)) {
            let (across, down) = away(tile);
            // The blank goes out to it; a step back takes three moves in a zigzag, and five straight.
            sum += 4 * (across + down) + 2 * across.abs_diff(down);
            let trip = distance(self.blank, tile) as isize - (across + down) as isize;
            first_trip = Some(first_trip.map_or(trip, |least: isize| least.min(trip)));
        }
        first_trip
            .map_or(away(self.blank).0 + away(self.blank).1, |trip| sum.saturating_add_signed(trip))
    }
}

/// Moves that gather the four in a square, by weighted A*; and where they then are.
fn gather(
    start: Quartet,
    whole: &Rectangle,
    budget: &mut Budget,
) -> Result<(Vec<Move>, Quartet), Stop> {
    let square = start.meeting_place(whole);
    let mut reached = AHashMap::from([(start, None)]);
    let mut frontier = BinaryHeap::from([Reverse((0, 0, start))]);
    loop {
        let Reverse((_, made, quartet)) = frontier.pop().expect("any three tiles can be gathered");
        if quartet.is_gathered() {
            let (mut moves, mut earlier) = (Vec::new(), quartet);
            while let Some(direction) = reached[&earlier] {
                moves.push(direction);
                earlier = earlier.after(Move::opposite(direction));
            }
            moves.reverse();
            return Ok((moves, quartet));
        }
        budget.expand()?;
        for direction in Move::ALL {
            let next = quartet.after(direction);
            if whole.contains(next.blank) && !reached.contains_key(&next) {
                budget.generate();
                reached.insert(next, Some(direction));
                frontier.push(Reverse((
                    4 * (made + 1) + 5 * next.moves_to_gather(square),
                    made + 1,
                    next,
                )));
            }
        }
    }
}
