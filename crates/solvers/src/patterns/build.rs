//! Builds a table by breadth-first search from the goal, a whole layout at a time.
//!
//! For each layout we keep the set of orders reached so far. A step of the search adds to it the
//! sets of its neighbours. All of those are on the other side, which rests during that step, so
//! threads share the work with no locks or atomics on the sets.

use super::index::Index;
use super::order::{self, ORDERS_PER_WORD, Shifter};
use super::{Pattern, before, cells_of, table};
use crate::model::{Event, Stop};
use crate::runtime::{Limits, Pages, Reservation};

/// The words that a thread takes at a time: about a third of a millisecond.
const CHUNK: usize = 1 << 17;

#[derive(Clone, Copy, Default)]
struct Progress {
    started: bool,
    /// It gained orders in its side's last step.
    grew: bool,
    full: bool,
}

/// The moves into each layout of one side.
struct Edges {
    starts: Vec<u32>,
    /// The source layout, counted within its side, times 64, plus a [`Shifter::code`].
    edges: Vec<u32>,
    _counted: Reservation,
}

/// An upper bound on the memory that [`fill`] takes while it runs, for each layout.
pub(super) fn scratch_bytes(tiles: usize) -> usize {
    order::words(tiles) * size_of::<u32>() + Edges::bytes(tiles)
}

impl Edges {
    fn bytes(tiles: usize) -> usize {
        (4 * tiles + 1) * size_of::<u32>() + size_of::<Progress>()
    }

    fn new(index: &Index, side: usize, limits: Limits) -> Result<Edges, Stop> {
        let layouts = index.sides[side];
        let counted = limits.reserve(layouts * Edges::bytes(index.tiles))?;
        let first_source = if side == 0 { index.sides[0] } else { 0 };
        let mut starts = Vec::with_capacity(layouts + 1);
        let mut edges = Vec::with_capacity(layouts * 4 * index.tiles);
        for (occupied, region) in index.side(side) {
            if starts.len() % 4096 == 4095 {
                limits.check()?;
            }
            starts.push(edges.len() as u32);
            for here in cells_of(occupied) {
                for there in cells_of(index.geometry.beside(1 << here) & region) {
                    let source = occupied ^ 1 << here ^ 1 << there;
                    let layout = index.layout(source, here) - first_source;
                    let code = Shifter::code(before(source, there), before(occupied, here));
                    edges.push((layout * 64 + code) as u32);
                }
            }
        }
        starts.push(edges.len() as u32);
        Ok(Edges { starts, edges, _counted: counted })
    }

    fn of(&self, layout: usize) -> impl Iterator<Item = (usize, usize)> {
        let edges = &self.edges[self.starts[layout] as usize..self.starts[layout + 1] as usize];
        edges.iter().map(|&edge| (edge as usize / 64, edge as usize % 64))
    }
}

/// One side's part of an array, and the other side's.
fn split<T>(all: &mut [T], even: usize, side: usize) -> (&mut [T], &[T]) {
    let (even, odd) = all.split_at_mut(even);
    if side == 0 { (even, odd) } else { (odd, even) }
}

/// Sets the bits of a zeroed table.
pub(super) fn fill(
    pattern: Pattern,
    index: &Index,
    bits: &mut [u8],
    limits: Limits,
) -> Result<(), Stop> {
    let (tiles, size, even) = (index.tiles, pattern.canonical.size, index.sides[0]);
    let (words, stride) = (order::words(tiles), table::stride(tiles));
    let mut pages = Pages::zeroed(index.layouts() * words * size_of::<u32>(), limits)?;
    let reached: &mut [u32] = bytemuck::cast_slice_mut(&mut pages);
    let edges = [Edges::new(index, 0, limits)?, Edges::new(index, 1, limits)?];
    let shifter = Shifter::new(tiles, size.width());
    let full_word = (1 << order::orders(tiles).min(ORDERS_PER_WORD)) - 1;
    let mut progress = vec![Progress::default(); index.layouts()];

    let goal = index.layout(pattern.homes, pattern.canonical.blank);
    (reached[goal * words], progress[goal].grew) = (1, true);

    for distance in 1.. {
        let side = (index.geometry.side(pattern.homes) + distance) % 2;
        let (sets, sources) = split(reached, even * words, side);
        let (states, source_states) = split(&mut progress, even, side);
        let (bits, _) = split(bits, even * stride, side);
        let chunk = CHUNK / (words + 16);
        let chunks = sets.chunks_mut(chunk * words).zip(bits.chunks_mut(chunk * stride));
        let chunks = chunks.zip(states.chunks_mut(chunk)).enumerate();
        limits.threads().each(chunks, |(number, ((sets, bits), states))| {
            let mut merged = vec![0; words];
            let layouts = sets.chunks_exact_mut(words).zip(bits.chunks_exact_mut(stride));
            for (((set, bits), state), layout) in layouts.zip(states).zip(number * chunk..) {
                state.grew = false;
                if state.full {
                    continue;
                }
                let mut growing = edges[side].of(layout).filter(|edge| source_states[edge.0].grew);
                let Some(first) = growing.next() else { continue };
                merged.copy_from_slice(set);
                for (source, code) in std::iter::once(first).chain(growing) {
                    shifter.merge(code, &sources[source * words..][..words], &mut merged);
                }
                if distance & 2 != 0 {
                    mark_new(set, &merged, bits);
                }
                let (new, common) = adopt(set, &merged);
                *state = Progress { started: true, grew: new != 0, full: common == full_word };
            }
            limits.check()
        })?;
        if !states.iter().any(|state| state.grew) {
            break;
        }
        let done =
            progress.iter().map(|state| usize::from(state.started) + usize::from(state.full));
        let percent = 50 * done.sum::<usize>() / index.layouts();
        limits.tell(Event::Building { board: limits.board, size, tiles, percent });
    }
    Ok(())
}

/// Sets the table's bits for the orders that are in `merged` but not yet in `set`.
fn mark_new(set: &[u32], merged: &[u32], bits: &mut [u8]) {
    for ((old, merged), bytes) in set.iter().zip(merged).zip(bits.as_chunks_mut().0) {
        let [a, b, c]: [u8; 3] = *bytes;
        let [a, b, c, _] = (u32::from_le_bytes([a, b, c, 0]) | (merged ^ old)).to_le_bytes();
        *bytes = [a, b, c];
    }
}

/// Copies `merged` to `set`. Gives the union of the new bits, and the bits common to all words.
fn adopt(set: &mut [u32], merged: &[u32]) -> (u32, u32) {
    set.iter_mut().zip(merged).fold((0, !0), |(new, common), (set, &merged)| {
        (new | (std::mem::replace(set, merged) ^ merged), common & merged)
    })
}
