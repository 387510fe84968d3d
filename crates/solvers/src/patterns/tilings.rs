//! More partitions of a 5x5, from which a long proof picks those that suit its board.
//!
//! No partition is best for every board (Clausecker and Reinefeld, 2019). All of these are made
//! from a few blocks, turned, so that one set of tables serves any home of the blank.

use npuzzle_core::Size;

use super::partition::{Partition, choices};
use super::turn::Turn;
use super::{CanonicalGoal, Pattern, cells_of};

/// Compact blocks of six cells, drawn from the top left corner; `/` ends a row. The first are those
/// of the most compact partitions for each home of the blank. Each of the others was picked to add
/// the most partitions that are nearly as compact. Twice as many save under a tenth of the nodes.
const BLOCKS: [&str; 26] = [
    "###/###",
    ".###/###",
    ".##/.##/.##",
    "####/##",
    "####/.##",
    "###/##/#",
    "###/.##/.#",
    "###/.##/..#",
    "###/#.#/..#",
    "##/###/#",
    "##/###/.#",
    "##/###/..#",
    ".##/###/..#",
    "#.#/###/..#",
    ".##/###/#",
    ".#/###/#.#",
    "##/.##/.##",
    "####/.#/.#",
    ".##/###/.#",
    "#/###/#.#",
    "###/#.#/#",
    "##/####",
    "####/#/#",
    ".###/##/.#",
    "#####/.#",
    ".###/.##/.#",
];
/// How many blocks to use: all, or just the first if the tables for all cost too much.
pub(crate) const BLOCK_COUNTS: [usize; 2] = [BLOCKS.len(), 14];

/// The ways to cover all but the blank's home with so many blocks, from the most compact. None, unless it is
/// a 5x5.
pub(crate) fn tilings(canonical: CanonicalGoal, blocks: usize) -> Vec<Partition> {
    let size = canonical.size;
    if (size.width(), size.height()) != (5, 5) {
        return Vec::new();
    }
    let turned = |drawing| Turn::between(size, size).map(move |t| t.set(size, read(drawing)));
    let mut blocks: Vec<u32> = BLOCKS.into_iter().take(blocks).flat_map(turned).collect();
    blocks.sort_unstable();
    blocks.dedup();
    let mut covers = vec![(1u32 << canonical.blank, Vec::new())];
    for _ in 0..4 {
        // Each cover goes on with every block that fills its first empty cell.
        let extend = |(filled, chosen): (u32, Partition)| {
            let fits = move |&&block: &&u32| block & filled == 0 && block & (filled + 1) != 0;
            let with = move |&block: &u32| {
                (filled | block, [&chosen[..], &[canonical.pattern(block)]].concat())
            };
            blocks.iter().filter(fits).map(with)
        };
        covers = covers.into_iter().flat_map(extend).collect();
    }
    let spread = |block: u32| -> usize {
        cells_of(block).flat_map(|a| cells_of(block).map(move |b| canonical.distance(a, b))).sum()
    };
    covers.sort_by_key(|(_, chosen)| chosen.iter().map(|p| spread(p.homes)).sum::<usize>());
    covers.into_iter().map(|(_, partition)| partition).collect()
}

/// One pattern for each table that a long proof on a 5x5 may want, for any start and goal.
pub(crate) fn for_long_proofs(size: Size) -> Vec<Pattern> {
    let mut patterns: Vec<Pattern> = Vec::new();
    for canonical in CanonicalGoal::all(size) {
        let tilings = tilings(canonical, BLOCKS.len());
        let usual = choices(canonical, 1).pop().filter(|_| !tilings.is_empty());
        for pattern in usual.into_iter().flat_map(|usual| usual.0).chain(tilings).flatten() {
            if patterns.iter().all(|&known| pattern.turn_into(known).is_none()) {
                patterns.push(pattern);
            }
        }
    }
    patterns
}

fn read(drawing: &str) -> u32 {
    let cells = |(y, row): (usize, &str)| -> u32 {
        row.match_indices('#').map(|(x, _)| 1 << (5 * y + x)).sum()
    };
    drawing.split('/').enumerate().map(cells).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::patterns::BuildCost;
    use crate::runtime::Cache;

    /// The files are empty, as only their names decide what would be built.
    #[test]
    fn the_tables_for_long_proofs_leave_nothing_to_build_for_any_start() {
        let (folder, size) = (tempfile::tempdir().unwrap(), "5x5".parse().unwrap());
        let builds = |patterns: &[Pattern]| {
            BuildCost::new(patterns, &[], Some(&Cache::new(folder.path()))).scratch > 0
        };
        let wanted = |goal| {
            [tilings(goal, BLOCKS.len()), choices(goal, 1).pop().unwrap().0].concat().concat()
        };
        assert!(CanonicalGoal::all(size).all(|goal| builds(&wanted(goal))));
        for pattern in for_long_proofs(size) {
            std::fs::write(folder.path().join(format!("{}.table", pattern.name())), "").unwrap();
        }
        assert!(CanonicalGoal::all(size).all(|goal| !builds(&wanted(goal))));
    }

    #[test]
    fn every_home_of_the_blank_has_tilings_that_hold_each_tile_once() {
        for blank in 0..25 {
            let tilings =
                tilings(CanonicalGoal { size: "5x5".parse().unwrap(), blank }, BLOCK_COUNTS[1]);
            assert!(tilings.len() >= 6, "{blank}: {}", tilings.len());
            for partition in tilings {
                let homes: u32 = partition.iter().map(|pattern| pattern.homes).sum();
                assert!(partition.iter().all(|pattern| pattern.tiles() == 6));
                assert_eq!(homes + (1 << blank), (1 << 25) - 1);
            }
        }
    }
}
