//! Gets tables by the cheapest way, and says beforehand what that will cost.

use std::sync::{Arc, OnceLock};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::index::{Geometry, Index, Regions, choose};
use super::{Cache, Pattern, Table, fill, order, table};
use crate::Stop;
use crate::resources::{Limits, Pages};

/// Tables of fewer tiles are built faster than a file is opened.
const FEWEST_CACHED_TILES: usize = 4;
/// Up to this size, threads take a table each and not a share of one.
const SMALL_BYTES: usize = 1 << 18;
/// Measured costs, in nodes of the tuned search: of indexing one set of cells, of building one
/// cohort, and of each chunk of that cohort's bits.
const WORK_A_SET: u64 = 4;
const WORK_A_COHORT: u64 = 40;
const WORK_A_CHUNK: u64 = 2;
const BYTES_LOADED_A_NODE: u64 = 50;

/// What getting some tables would take.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Quote {
    /// The time on one core, counted in nodes of the tuned search.
    pub work: u64,
    /// The memory that the tables keep.
    pub bytes: usize,
    /// The memory needed besides, while they are built.
    pub scratch: usize,
}

impl Quote {
    /// Tables in `owned` are free.
    pub fn new(patterns: &[Pattern], owned: &[Arc<Table>], cache: Option<&Cache>) -> Quote {
        let (mut quote, mut counted) = (Quote::default(), [0; super::MOST_TILES + 1]);
        for &pattern in patterns {
            let tiles = pattern.tiles();
            let sets = choose(pattern.frame.size.area(), tiles);
            if counted[tiles] == 0 {
                counted[tiles] = estimate_cohorts(pattern);
                quote.work += WORK_A_SET * sets as u64;
                quote.bytes += Pages::cost(size_of::<Regions>() * sets);
            }
            let (cohorts, bytes) = (counted[tiles], counted[tiles] * table::stride(tiles));
            quote.bytes += Pages::cost(bytes);
            if owned.iter().any(|table| table.pattern == pattern) {
                continue;
            }
            if cache.is_some_and(|cache| cache.holds(pattern)) {
                quote.work += bytes as u64 / BYTES_LOADED_A_NODE;
            } else {
                quote.work +=
                    cohorts as u64 * (WORK_A_COHORT + WORK_A_CHUNK * order::chunks(tiles) as u64);
                quote.scratch =
                    quote.scratch.max(Pages::cost(cohorts * fill::scratch_bytes(tiles)));
            }
        }
        quote
    }
}

/// Counts the regions of a fixed sample of sets, and errs on the high side.
fn estimate_cohorts(pattern: Pattern) -> usize {
    const SAMPLES: usize = 400;
    let (geometry, cells) = (Geometry::new(pattern.frame.size), pattern.frame.size.area());
    let (mut random, mut regions) = (ChaCha8Rng::seed_from_u64(0), 0);
    for _ in 0..SAMPLES {
        let mut occupied = 0u32;
        while (occupied.count_ones() as usize) < pattern.tiles() {
            occupied |= 1 << (random.next_u32() % cells as u32);
        }
        regions += geometry.regions(occupied).count();
    }
    choose(cells, pattern.tiles()) * (regions + regions / 16) / SAMPLES
}

/// The tables of some patterns of one frame, in their order: from `owned`, else from the cache,
/// else built and left in the cache.
pub(crate) fn obtain(
    patterns: &[Pattern],
    owned: &[Arc<Table>],
    cache: Option<&Cache>,
    limits: Limits,
) -> Result<Vec<Arc<Table>>, Stop> {
    let mut indexes: Vec<Arc<Index>> = owned.iter().map(|table| table.index.clone()).collect();
    let tables: Vec<OnceLock<Arc<Table>>> = patterns.iter().map(|_| OnceLock::new()).collect();
    let mut missing = Vec::new();
    for (&pattern, slot) in patterns.iter().zip(&tables) {
        if let Some(table) = owned.iter().find(|table| table.pattern == pattern) {
            slot.get_or_init(|| table.clone());
            continue;
        }
        let index = match indexes.iter().find(|index| index.tiles == pattern.tiles()) {
            Some(index) => index.clone(),
            None => Arc::new(Index::new(pattern.frame.size, pattern.tiles(), limits)?),
        };
        indexes.push(index.clone());
        missing.push((pattern, index, slot));
    }
    // The largest goes first, so that its scratch space is not needed beside the others.
    missing.sort_by_key(|(pattern, ..)| std::cmp::Reverse(pattern.tiles()));
    let get = |(pattern, index, slot): &(Pattern, Arc<Index>, &OnceLock<_>)| {
        let cache = cache.filter(|_| pattern.tiles() >= FEWEST_CACHED_TILES);
        let table = load_or_build(*pattern, index.clone(), cache, limits)?;
        slot.get_or_init(|| Arc::new(table));
        Ok(())
    };
    let large = missing.partition_point(|(_, index, _)| bytes(index) > SMALL_BYTES);
    missing[..large].iter().try_for_each(get)?;
    limits.shared.crew.each(missing[large..].iter(), get)?;
    Ok(tables.into_iter().filter_map(OnceLock::into_inner).collect())
}

fn bytes(index: &Index) -> usize {
    index.cohorts() * table::stride(index.tiles)
}

fn load_or_build(
    pattern: Pattern,
    index: Arc<Index>,
    cache: Option<&Cache>,
    limits: Limits,
) -> Result<Table, Stop> {
    let mut bits = Pages::zeroed(bytes(&index), limits)?;
    let build = |bits: &mut [u8]| fill::fill(pattern, &index, bits, limits);
    match cache {
        Some(cache) => cache.load_or_build(pattern, &mut bits, build, limits)?,
        None => build(&mut bits)?,
    }
    Ok(Table { pattern, index, bits })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::patterns::Frame;
    use crate::{Event, Solver};

    #[test]
    fn a_table_that_the_first_release_wrote_is_loaded_and_not_built_again() {
        let (folder, name) = (tempfile::tempdir().unwrap(), "npuzzle-v1-3x4-blank0-000003e.table");
        let stored = include_bytes!("../../tests/data/npuzzle-v1-3x4-blank0-000003e.table");
        std::fs::write(folder.path().join(name), stored).unwrap();
        let pattern = Frame { size: "3x4".parse().unwrap(), blank: 0 }.pattern(0x3e);
        let built = obtain(&[pattern], &[], None, Solver::default().resources.limits(None));
        let solver = Solver::default().on_event(|event: Event| panic!("not loaded: {event:?}"));
        let cache = Cache::new(folder.path());
        let loaded = obtain(&[pattern], &[], Some(&cache), solver.resources.limits(None));
        assert!(*loaded.unwrap()[0].bits == *built.unwrap()[0].bits);
    }
}
