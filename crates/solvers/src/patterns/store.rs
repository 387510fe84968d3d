//! Gets tables by the cheapest way, and says beforehand what that will cost.

use std::sync::{Arc, OnceLock};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::index::{Geometry, Index, Regions, choose};
use super::turn::Turn;
use super::{Pattern, PatternTable, build, order, table};
use crate::model::Stop;
use crate::runtime::{Cache, Limits, Pages};

/// Tables of fewer tiles are built faster than a file is opened.
const FEWEST_CACHED_TILES: usize = 4;
/// Up to this size, threads take a table each and not a share of one.
const SMALL_BYTES: usize = 1 << 18;
/// Measured costs, in nodes of the fast search: of indexing one set of cells, of building one
/// layout, and of each word of that layout's bits.
const WORK_PER_SET: u64 = 4;
const WORK_PER_LAYOUT: u64 = 40;
const WORK_PER_WORD: u64 = 2;
const BYTES_LOADED_PER_NODE: u64 = 50;

/// What getting some tables would take.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct BuildCost {
    /// The time on one core, counted in nodes of the fast search.
    pub work: u64,
    /// The memory that the tables keep.
    pub bytes: usize,
    /// The memory needed besides, while they are built.
    pub scratch: usize,
}

impl BuildCost {
    /// Tables in `owned` are free.
    pub fn new(
        patterns: &[Pattern],
        owned: &[Arc<PatternTable>],
        cache: Option<&Cache>,
    ) -> BuildCost {
        let (mut cost, mut counted) = (BuildCost::default(), [0; super::MAX_PATTERN_TILES + 1]);
        for pattern in to_store(patterns, owned, cache) {
            let tiles = pattern.tiles();
            let sets = choose(pattern.canonical.size.area(), tiles);
            if counted[tiles] == 0 {
                counted[tiles] = estimate_layouts(pattern);
                cost.work += WORK_PER_SET * sets as u64;
                cost.bytes += Pages::cost(size_of::<Regions>() * sets);
            }
            let (layouts, bytes) = (counted[tiles], counted[tiles] * table::stride(tiles));
            cost.bytes += Pages::cost(bytes);
            if owned.iter().any(|table| table.pattern == pattern) {
                continue;
            }
            if cache.is_some_and(|cache| cache.holds(&pattern.name())) {
                cost.work += bytes as u64 / BYTES_LOADED_PER_NODE;
            } else {
                cost.work +=
                    layouts as u64 * (WORK_PER_LAYOUT + WORK_PER_WORD * order::words(tiles) as u64);
                cost.scratch = cost.scratch.max(Pages::cost(layouts * build::scratch_bytes(tiles)));
            }
        }
        cost
    }
}

/// Counts the regions of a fixed sample of sets, and errs on the high side.
fn estimate_layouts(pattern: Pattern) -> usize {
    const SAMPLES: usize = 400;
    let (geometry, cells) = (Geometry::new(pattern.canonical.size), pattern.canonical.size.area());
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

/// The fewest patterns whose tables serve these. Those that are owned or cached are preferred.
fn to_store(
    patterns: &[Pattern],
    owned: &[Arc<PatternTable>],
    cache: Option<&Cache>,
) -> Vec<Pattern> {
    let mut stored: Vec<Pattern> = Vec::new();
    for &pattern in patterns {
        let serves = |other: &Pattern| pattern.turn_into(*other).is_some();
        if !stored.iter().any(serves) {
            let is_cached = |other: &Pattern| cache.is_some_and(|cache| cache.holds(&other.name()));
            let at_hand = owned.iter().map(|table| table.pattern).find(serves);
            stored.push(at_hand.or_else(|| pattern.equals().find(is_cached)).unwrap_or(pattern));
        }
    }
    stored
}

/// The tables of some patterns of one size, in their order: from `owned`, else from the cache, else
/// built and left in the cache.
pub(crate) fn obtain(
    patterns: &[Pattern],
    owned: &[Arc<PatternTable>],
    cache: Option<&Cache>,
    limits: Limits,
) -> Result<Vec<Arc<PatternTable>>, Stop> {
    // Whatever their order, the same one of several patterns of a shape lends its name to the file.
    let mut sorted = patterns.to_vec();
    sorted.sort_by_key(|pattern| pattern.homes);
    let tables = obtain_stored(&to_store(&sorted, owned, cache), owned, cache, limits)?;
    let serving = |&pattern: &Pattern| tables.iter().find_map(|table| table.serving(pattern));
    Ok(patterns.iter().map(|pattern| Arc::new(serving(pattern).expect("each is served"))).collect())
}

fn obtain_stored(
    patterns: &[Pattern],
    owned: &[Arc<PatternTable>],
    cache: Option<&Cache>,
    limits: Limits,
) -> Result<Vec<Arc<PatternTable>>, Stop> {
    let mut indexes: Vec<Arc<Index>> = owned.iter().map(|table| table.index.clone()).collect();
    let tables: Vec<OnceLock<Arc<PatternTable>>> =
        patterns.iter().map(|_| OnceLock::new()).collect();
    let mut missing = Vec::new();
    for (&pattern, slot) in patterns.iter().zip(&tables) {
        if let Some(table) = owned.iter().find(|table| table.pattern == pattern) {
            slot.get_or_init(|| table.clone());
            continue;
        }
        let index = match indexes.iter().find(|index| index.tiles == pattern.tiles()) {
            Some(index) => index.clone(),
            None => Arc::new(Index::new(pattern.canonical.size, pattern.tiles(), limits)?),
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
    limits.threads().each(missing[large..].iter(), get)?;
    Ok(tables.into_iter().filter_map(OnceLock::into_inner).collect())
}

fn bytes(index: &Index) -> usize {
    index.layouts() * table::stride(index.tiles)
}

fn load_or_build(
    pattern: Pattern,
    index: Arc<Index>,
    cache: Option<&Cache>,
    limits: Limits,
) -> Result<PatternTable, Stop> {
    let mut bits = Pages::zeroed(bytes(&index), limits)?;
    let build = |bits: &mut [u8]| build::fill(pattern, &index, bits, limits);
    match cache {
        Some(cache) => cache.load_or_build(&pattern.name(), &mut bits, build, limits)?,
        None => build(&mut bits)?,
    }
    Ok(PatternTable { pattern, index, bits: Arc::new(bits), turn: Turn::NONE })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::patterns::CanonicalGoal;
    use crate::runtime::{Listener, Runtime};

    #[test]
    fn a_table_that_the_first_release_wrote_is_loaded_and_not_built_again() {
        let (folder, name) = (tempfile::tempdir().unwrap(), "npuzzle-v1-3x4-blank0-000003e.table");
        let stored = include_bytes!("../../tests/data/npuzzle-v1-3x4-blank0-000003e.table");
        std::fs::write(folder.path().join(name), stored).unwrap();
        let pattern = CanonicalGoal { size: "3x4".parse().unwrap(), blank: 0 }.pattern(0x3e);
        let runtime = Runtime::new(None, 1);
        let built = obtain(&[pattern], &[], None, runtime.unlimited());
        let listener: Listener = Arc::new(|event| panic!("not loaded: {event:?}"));
        let cache = Cache::new(folder.path());
        let loaded =
            obtain(&[pattern], &[], Some(&cache), runtime.unlimited().heard_by(Some(&listener)));
        assert!(**loaded.unwrap()[0].bits == **built.unwrap()[0].bits);
    }

    #[test]
    fn a_cached_table_serves_its_turned_pattern_in_another_goal() {
        let (folder, runtime) = (tempfile::tempdir().unwrap(), Runtime::new(None, 1));
        let (cache, size) = (Cache::new(folder.path()), "5x5".parse().unwrap());
        let stored = CanonicalGoal { size, blank: 0 }.pattern(0b110_0011 << 3);
        let wanted = CanonicalGoal { size, blank: 7 }.pattern(0b110_0011 << 15);
        obtain(&[stored], &[], Some(&cache), runtime.unlimited()).unwrap();
        let table = &obtain(&[wanted], &[], Some(&cache), runtime.unlimited()).unwrap()[0];
        assert_eq!((Some(table.turn), table.pattern()), (wanted.turn_into(stored), stored));
        assert_eq!(cache.list().unwrap().len(), 1);
    }

    #[test]
    fn a_pattern_that_shuts_the_blank_in_shares_no_table_with_one_that_does_not() {
        let (size, around_corner) = ("5x5".parse().unwrap(), 1 << 1 | 1 << 5 | 1 << 6);
        let [inside, outside, also_outside] =
            [0, 2, 12].map(|blank| CanonicalGoal { size, blank }.pattern(around_corner));
        assert_eq!(to_store(&[inside, outside, also_outside], &[], None), [inside, outside]);
    }
}
