//! Fills a table by breadth-first search from the painted goal.
//!
//! The table is its own queue: each round scans it for the entries of the last round, and marks
//! their empty neighbours. Once few are empty, it is quicker to go through those, and mark each
//! that has a neighbour in the last round.
//!
//! Threads only read the table. They list what is to be marked, a slab at a time, and one thread
//! then marks it.

use npuzzle_core::Metric;

use super::Pattern;
use super::goal::{BLANK, FREE, GoalShape};
use super::index::Index;
use super::reading::{self, Digit, Reading};
use super::steps::{Axis, NOWHERE, Places, Spot, Step, spot};
use crate::model::{Event, MAX_PATTERN_CELLS, Stop};
use crate::runtime::{Limits, prefetch};

/// The entries that one thread scans at a time, and that all scan between two markings.
const ENTRIES_PER_TASK: usize = 1 << 15;
const SLAB: usize = 1 << 22;
/// The entries whose neighbours are fetched from memory together.
const BLOCK: usize = 64;
const EMPTY: u8 = 0;

/// About the most that the lists of one slab take.
pub(super) fn scratch_bytes(entries: usize) -> usize {
    entries.min(SLAB) * size_of::<u32>()
}

pub(super) fn fill(
    pattern: &Pattern,
    index: &Index,
    entries: &mut [u8],
    limits: Limits,
) -> Result<(), Stop> {
    let _scratch = limits.reserve(scratch_bytes(entries.len()))?;
    let builder = Builder::new(pattern, index);
    let mut last_round = 0;
    solved_boards(&pattern.goal, &mut |places| {
        for axis in Axis::BOTH {
            last_round += mark(entries, &[builder.number(axis, places)], 1);
        }
        limits.check()
    })?;
    let (mut filled, mut percent) = (last_round, None);
    for value in 1..u8::MAX {
        let from_empty = entries.len() - filled < last_round;
        last_round = 0;
        for first in (0..entries.len()).step_by(SLAB) {
            let tasks = (first..entries.len().min(first + SLAB)).step_by(ENTRIES_PER_TASK);
            let mut lists = vec![Vec::new(); tasks.len()];
            limits.threads().each(tasks.zip(&mut lists), |(first, list)| {
                *list = builder.scan(entries, first, value, from_empty);
                limits.check()
            })?;
            last_round += lists.iter().map(|list| mark(entries, list, value + 1)).sum::<usize>();
            let now = ((filled + last_round) as u64 * 100 / entries.len() as u64) as usize;
            if entries.len() > ENTRIES_PER_TASK && percent.replace(now) != Some(now) {
                let (board, size, tiles) = (limits.board, pattern.goal.size, pattern.tiles());
                limits.tell(Event::Building { board, size, tiles, percent: now });
            }
        }
        filled += last_round;
        if last_round == 0 || filled == entries.len() {
            break;
        }
    }
    Ok(())
}

/// Gives the value to those of the listed entries that are empty, and counts them.
fn mark(entries: &mut [u8], list: &[u32], value: u8) -> usize {
    let mut marked = 0;
    for (at, &number) in list.iter().enumerate() {
        if let Some(&ahead) = list.get(at + 32) {
            prefetch(&entries[ahead as usize]);
        }
        let entry = &mut entries[number as usize];
        marked += usize::from(*entry == EMPTY);
        *entry = if *entry == EMPTY { value } else { *entry };
    }
    marked
}

/// One way from an entry to a neighbour. It moves the tiles of every entry of a line alike.
struct Way {
    /// The neighbour's line.
    line: usize,
    /// By place in the entry's reading: what its digit is worth in the neighbour's.
    place_values: [u64; MAX_PATTERN_CELLS],
}

pub(super) struct Builder<'a> {
    index: &'a Index,
    /// By axis.
    readings: [Reading<u64>; 2],
    /// Tiles 1, 2, 3 and so on, colour by colour.
    painted: Vec<Digit>,
    /// By line.
    ways: Vec<Vec<Way>>,
}

impl<'a> Builder<'a> {
    pub fn new(pattern: &Pattern, index: &'a Index) -> Builder<'a> {
        let GoalShape { size, metric, .. } = pattern.goal;
        let orders = Axis::BOTH.map(|axis| {
            let order = reading::order(size, metric, axis).into_iter();
            order.map(|(cell, line)| (spot(size, cell), line)).collect::<Vec<_>>()
        });
        let readings =
            orders.each_ref().map(|order| Reading::new(order.iter().copied(), &index.place_values));
        let (steps, mut ways) = (Step::all(size, metric), Vec::new());
        for (axis, order) in Axis::BOTH.into_iter().zip(&orders) {
            for &(blank, line) in order {
                if line < ways.len() {
                    continue;
                }
                // A board of this line whose tiles are numbered in the order that they are read.
                let mut board = [NOWHERE; 32];
                let others = order.iter().map(|at| at.0).filter(|&spot| spot != blank);
                board.iter_mut().zip([blank].into_iter().chain(others)).for_each(|(a, b)| *a = b);
                // Under pushes an entry is a line of boards, and its neighbours are the lines that
                // cross it: one for each of those boards.
                let is_push = metric == Metric::Multi;
                let leads_on = |step: &&Step| {
                    step.from == blank && (!is_push || Axis::of(step.direction) == axis)
                };
                let boards = steps.iter().filter(leads_on).map(|step| step.apply(&board));
                let way = |after: Places| {
                    let read = |place: usize| {
                        readings[axis.other() as usize].read(&after, &[(place as u8 + 1, 1)])
                    };
                    Way {
                        line: read(0).0,
                        place_values: std::array::from_fn(|place| read(place).1),
                    }
                };
                ways.push(boards.chain(is_push.then_some(board)).map(way).collect());
            }
        }
        let colours = (1..).zip(pattern.goal.class_sizes());
        let digits = colours.flat_map(|(digit, tiles)| std::iter::repeat_n(digit, tiles));
        Builder { index, readings, painted: (1..).zip(digits).collect(), ways }
    }

    fn number(&self, axis: Axis, places: &Places) -> u32 {
        self.index.number(self.readings[axis as usize].read(places, &self.painted))
    }

    /// Lists the entries to be marked on account of one task's, when the last round gave `value`.
    fn scan(&self, entries: &[u8], first: usize, value: u8, from_empty: bool) -> Vec<u32> {
        let (own, sought) = if from_empty { (EMPTY, value) } else { (value, EMPTY) };
        let sources =
            positions(&entries[first..entries.len().min(first + ENTRIES_PER_TASK)], own, first);
        let (mut list, mut pairs, mut guess) = (Vec::new(), Vec::new(), 0);
        for block in sources.chunks(BLOCK) {
            pairs.clear();
            for &source in block {
                self.neighbours(source, &mut guess, |neighbour| {
                    prefetch(&entries[neighbour as usize]);
                    pairs.push((source, neighbour));
                });
            }
            // Each is written, and kept only if it is wanted: a branch would be mispredicted.
            let mut kept = list.len();
            list.resize(kept + pairs.len(), 0);
            for &(source, neighbour) in &pairs {
                list[kept] = if from_empty { source } else { neighbour };
                kept += usize::from(entries[neighbour as usize] == sought);
            }
            list.truncate(kept);
        }
        list
    }

    /// Visits an entry's neighbours. `guess` is for [`Index::digits`].
    #[inline(always)]
    pub fn neighbours(&self, number: u32, guess: &mut usize, mut visit: impl FnMut(u32)) {
        let (line, digits) = self.index.digits(number, guess);
        for way in &self.ways[line] {
            // Written in runs of a fixed length, the sum needs no loop of its own for each.
            let tiles = self.index.place_values.len().next_multiple_of(4);
            let runs =
                digits[..tiles].as_chunks::<4>().0.iter().zip(way.place_values.as_chunks::<4>().0);
            let reading = runs.map(|(digits, place_values)| {
                digits
                    .iter()
                    .zip(place_values)
                    .map(|(&digit, value)| u64::from(digit) * value)
                    .sum::<u64>()
            });
            visit(self.index.number((way.line, reading.sum())));
        }
    }
}

/// Where `value` is in `entries`, counting from `first`.
fn positions(entries: &[u8], value: u8, first: usize) -> Vec<u32> {
    const RUN: usize = 32;
    let mut positions = Vec::new();
    for (run, start) in entries.chunks(RUN).zip((first..).step_by(RUN)) {
        // With no early exit, this compares a whole run at once.
        if run.iter().fold(false, |any, &entry| any | (entry == value)) {
            let (mut found, mut count) = ([0; RUN], 0);
            for (&entry, position) in run.iter().zip(start as u32..) {
                found[count % RUN] = position;
                count += usize::from(entry == value);
            }
            positions.extend_from_slice(&found[..count]);
        }
    }
    positions
}

type Visit<'a> = dyn FnMut(&Places) -> Result<(), Stop> + 'a;

/// Visits every board that meets a painted goal. There are several if the blank, or spare tiles of
/// some colour, may be on any free cells.
fn solved_boards(goal: &GoalShape, visit: &mut Visit) -> Result<(), Stop> {
    let wanting = |wanted: u8| {
        let cells = goal.size.cells().filter(move |cell| goal.wanted[cell.index()] == wanted);
        cells.map(|cell| spot(goal.size, cell))
    };
    let (mut places, mut spares, mut tile) = ([NOWHERE; 32], Vec::new(), 0);
    for (colour, count) in [(BLANK, 1)].into_iter().chain((0..).zip(goal.class_sizes())) {
        let mut homes = wanting(colour);
        for _ in 0..count {
            match homes.next() {
                Some(home) => places[tile] = home,
                None => spares.push((tile, colour)),
            }
            tile += 1;
        }
    }
    place_spares(places, &spares, &wanting(FREE).collect::<Vec<_>>(), 0, visit)
}

/// The first of the spares takes a free cell from `least` on. Spares of one colour take theirs in
/// rising order, so that no board comes twice.
fn place_spares(
    mut places: Places,
    spares: &[(usize, u8)],
    free: &[Spot],
    least: usize,
    visit: &mut Visit,
) -> Result<(), Stop> {
    let [(tile, colour), rest @ ..] = spares else { return visit(&places) };
    let has_twin = rest.first().is_some_and(|next| next.1 == *colour);
    let taken = places;
    for (at, &spot) in free.iter().enumerate().skip(least).filter(|(_, spot)| !taken.contains(spot))
    {
        places[*tile] = spot;
        place_spares(places, rest, free, if has_twin { at + 1 } else { 0 }, visit)?;
    }
    Ok(())
}
