//! Random boards, and a reader that keeps everything.

use std::ops::RangeInclusive;

use npuzzle_core::{Entry, Found, Grid, Move, Reader, Size};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The same cases on every run, and no files written.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(15);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

pub fn size(text: &str) -> Size {
    text.parse().unwrap()
}

pub fn grid(text: &str) -> Grid {
    text.parse().unwrap()
}

pub fn numbers(grid: &Grid) -> Vec<u16> {
    grid.tiles().iter().map(|tile| tile.number()).collect()
}

/// Shuffled boards, and nearly sorted ones, whose top rows are often a smaller board.
pub fn grids_of(size: Size) -> impl Strategy<Value = Grid> {
    let sorted: Vec<u16> = (0..size.area() as u16).collect();
    (Just(sorted).prop_shuffle(), 0..2 * size.height()).prop_map(move |(mut numbers, top)| {
        if top < size.height() {
            numbers.sort_by_key(|&number| usize::from(number) >= top * size.width());
        }
        Grid::new(size, &numbers).unwrap()
    })
}

pub fn grids(
    widths: RangeInclusive<usize>,
    heights: RangeInclusive<usize>,
) -> impl Strategy<Value = Grid> {
    (widths, heights).prop_flat_map(|(width, height)| grids_of(Size::new(width, height).unwrap()))
}

pub fn moves() -> impl Strategy<Value = Vec<Move>> {
    prop::collection::vec(prop::sample::select(&Move::ALL[..]), 0..60)
}

/// Every arrangement of a size, in dictionary order.
pub fn arrangements(size: Size) -> Vec<Grid> {
    let mut all = vec![Vec::new()];
    for _ in size.cells() {
        let longer = |start: Vec<u16>| {
            let unused = (0..size.area() as u16).filter(|number| !start.contains(number));
            unused.map(|number| [&start[..], &[number]].concat()).collect::<Vec<_>>()
        };
        all = all.into_iter().flat_map(longer).collect();
    }
    all.iter().map(|numbers| Grid::new(size, numbers).unwrap()).collect()
}

/// All that a reader handed over, and the message that stopped it.
#[derive(Debug, Default, PartialEq)]
pub struct Outcome {
    pub entries: Vec<Entry>,
    pub titles: Vec<(usize, String)>,
    pub error: Option<String>,
}

impl Outcome {
    pub fn keep(&mut self, found: Found) {
        match found {
            Found::Board(entry) => self.entries.push(entry),
            Found::Title { line, excerpt, .. } => self.titles.push((line, excerpt)),
            other => panic!("unexpected {other:?}"),
        }
    }

    pub fn boards(&self) -> Vec<String> {
        self.entries.iter().map(|entry| entry.grid.to_string()).collect()
    }
}

pub fn read_in_pieces(bytes: &[u8], size: Option<Size>, piece: usize) -> Outcome {
    let (mut reader, mut outcome) = (Reader::new(size), Outcome::default());
    let mut keep = |found| outcome.keep(found);
    let pushed = bytes.chunks(piece).try_for_each(|piece| reader.push(piece, &mut keep));
    let result = pushed.and_then(|()| reader.finish(&mut keep));
    Outcome { error: result.err().map(|error| error.to_string()), ..outcome }
}

/// Reads text that may start with `--size WxH` and a space.
pub fn read(text: &str) -> Outcome {
    let (size, text) = match text.strip_prefix("--size ").and_then(|rest| rest.split_once(' ')) {
        Some((flag, text)) => (Some(size(flag)), text),
        None => (None, text),
    };
    read_in_pieces(text.as_bytes(), size, 1 << 16)
}
