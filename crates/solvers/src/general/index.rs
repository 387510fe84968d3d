//! Numbers the boards of a pattern, with no gaps.
//!
//! Read the tiles in order, skipping the blank. The first colour has some set of those places, the
//! second some set of the places that are left, and so on. The ranks of those sets are the digits
//! of the board's number, and where the blank is gives the leading digit.
//!
//! Under pushes, one entry serves several boards. A push along a row does not change the order in
//! which the tiles are read by rows. So if the leading digit is only the blank's *row*, all the
//! boards that such a push can lead to have one number, and one look-up judges them all. The same
//! goes for columns, which have the second half of the numbers.

use npuzzle_core::{Metric, Size};

use super::goal::GoalShape;
use super::steps::{Axis, NOWHERE, Places, Spot, spot};
use super::subsets::{self, CHOOSE, SUBSETS, Subsets};

/// How many entries a table has whose colours have these numbers of tiles.
pub(super) fn entries(size: Size, metric: Metric, colours: impl Iterator<Item = usize>) -> u64 {
    let leading = if metric == Metric::Multi { size.width() + size.height() } else { size.area() };
    let (mut entries, mut places) = (leading as u64, size.area() - 1);
    for tiles in colours {
        entries = entries.saturating_mul(CHOOSE[places][tiles].into());
        places -= tiles;
    }
    entries
}

/// One order in which to read a board.
#[derive(Clone)]
pub(super) struct Reading {
    /// By spot: a bit for its place in the order.
    bits: [u32; 256],
    /// By spot: the leading digit, if the blank is there.
    leading: [u8; 256],
}

impl Reading {
    /// The same for a board that is turned: each pair is a spot of it, and the spot that it is read as.
    pub fn through(&self, pairs: impl Iterator<Item = (Spot, Spot)>) -> Reading {
        let mut turned = self.clone();
        for (own, read_as) in pairs.map(|(a, b)| (usize::from(a), usize::from(b))) {
            (turned.bits[own], turned.leading[own]) = (self.bits[read_as], self.leading[read_as]);
        }
        turned
    }
}

struct Colour {
    tiles: usize,
    /// The number of sets of places that they can have.
    sets: usize,
}

pub(super) struct Index {
    metric: Metric,
    colours: Vec<Colour>,
    all_cells: u32,
    /// By the axis of the next push. Single moves always read by rows.
    readings: [Reading; 2],
    /// By axis: the spots in the order in which they are read.
    orders: [Vec<Spot>; 2],
    /// By leading digit: its axis, and the first spot that gives it.
    lines: Vec<(Axis, Spot)>,
    subsets: &'static Subsets,
}

impl Index {
    pub fn new(goal: &GoalShape) -> Index {
        let GoalShape { size, metric, .. } = *goal;
        let by_rows: Vec<Spot> = size.cells().map(|cell| spot(size, cell)).collect();
        let mut by_columns = by_rows.clone();
        by_columns.sort_by_key(|spot| spot & 0x0f);
        let (orders, mut lines) = ([by_rows, by_columns], Vec::new());
        let mut read = |axis: Axis, line_length: usize| {
            let mut reading = Reading { bits: [0; 256], leading: [0; 256] };
            for (place, &spot) in orders[axis as usize].iter().enumerate() {
                if place % line_length == 0 {
                    lines.push((axis, spot));
                }
                reading.bits[usize::from(spot)] = 1 << place;
                reading.leading[usize::from(spot)] = lines.len() as u8 - 1;
            }
            reading
        };
        let readings = match metric {
            Metric::Multi => [read(Axis::Row, size.width()), read(Axis::Column, size.height())],
            _ => {
                let by_rows = read(Axis::Row, 1);
                [by_rows.clone(), by_rows]
            }
        };
        let mut places = size.area() - 1;
        let colour = |tiles| {
            places -= tiles;
            Colour { tiles, sets: CHOOSE[places + tiles][tiles] as usize }
        };
        let (colours, all_cells) =
            (goal.class_sizes().map(colour).collect(), (1 << size.area()) - 1);
        Index { metric, colours, all_cells, readings, orders, lines, subsets: &SUBSETS }
    }

    pub fn reading(&self, axis: Axis) -> &Reading {
        &self.readings[axis as usize]
    }

    /// A board's number. `tiles` says which of its `places` are the painted tiles', colour by colour.
    #[inline(always)]
    pub fn number(&self, reading: &Reading, places: &Places, mut tiles: &[u8]) -> usize {
        let bit = |tile: u8| reading.bits[usize::from(places[usize::from(tile) % places.len()])];
        let mut free = self.all_cells ^ bit(0);
        let mut number = usize::from(reading.leading[usize::from(places[0])]);
        for colour in &self.colours {
            let (own, later) = tiles.split_at(colour.tiles);
            // Loops this short are quicker written out.
            let set = match *own {
                [a] => bit(a),
                [a, b] => bit(a) | bit(b),
                [a, b, c] => bit(a) | bit(b) | bit(c),
                [a, b, c, d] => bit(a) | bit(b) | bit(c) | bit(d),
                _ => own.iter().fold(0, |set, &tile| set | bit(tile)),
            };
            number =
                number * colour.sets + self.subsets.rank(self.subsets.squeeze(set, free)) as usize;
            (free, tiles) = (free ^ set, later);
        }
        number
    }

    /// What the table's value falls short of the moves left: an entry for pushes holds the best of
    /// its boards, and it takes a push to get there.
    pub fn moves_to_entry(&self) -> usize {
        usize::from(self.metric == Metric::Multi)
    }
}

/// Turns numbers back into boards, which only the building of a table needs.
pub(super) struct Decoder<'a> {
    index: &'a Index,
    /// By colour, then by rank.
    sets: Vec<Vec<u32>>,
}

impl Decoder<'_> {
    pub fn new(index: &Index) -> Decoder<'_> {
        let mut places = index.all_cells.count_ones() as usize - 1;
        let list = |colour: &Colour| {
            places -= colour.tiles;
            subsets::sets(places + colour.tiles, colour.tiles).collect()
        };
        Decoder { sets: index.colours.iter().map(list).collect(), index }
    }

    /// A board with this number, its tiles in the order of their colours; and its entry's axis.
    #[inline]
    pub fn board(&self, mut number: u32) -> (Places, Axis) {
        let (index, mut digits) = (self.index, [0; 32]);
        for (digit, sets) in digits.iter_mut().zip(&self.sets).rev() {
            *digit = sets[(number % sets.len() as u32) as usize];
            number /= sets.len() as u32;
        }
        let (axis, blank) = index.lines[number as usize];
        let (mut places, mut placed) = ([NOWHERE; 32], 0);
        places[0] = blank;
        let mut free = index.all_cells ^ index.reading(axis).bits[usize::from(blank)];
        for &digit in &digits[..self.sets.len()] {
            let set = index.subsets.spread(digit, free);
            for place in subsets::members(set) {
                placed += 1;
                places[placed] = index.orders[axis as usize][place];
            }
            free ^= set;
        }
        (places, axis)
    }
}
