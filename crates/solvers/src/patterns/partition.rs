//! Splits a canonical goal's tiles into patterns.
//!
//! A table sees only how its own tiles hinder each other, so good patterns are compact, and as
//! large as can be afforded. The tiles left over are best those around the blank's home.

use std::iter::repeat_n;

use super::index::choose;
use super::{CanonicalGoal, MAX_PATTERN_TILES, Pattern, cells_of};

pub(crate) type Partition = Vec<Pattern>;

/// The partitions of the square boards, the weakest first. A letter is a pattern and `/` ends a
/// row. Whichever pattern holds the blank's home takes the cell `.` instead. The strongest on each
/// board is Korf and Felner's; on 5x5 it beats partitions with seven tiles too.
const DRAWN: [&str; 5] = [
    ".aaa/aabb/ccbb/cccb",
    ".aaa/aaaa/cbbb/bbbb",
    ".aaa/aaaa/bbbb/bbbb",
    "aabbb/aa.bb/ccadd/cceed/ceeed",
    "aaabb/aaabb/cc.bb/ccddd/ccddd",
];
/// Each pair of tiles that shares a pattern divides a search's work by about this much.
const GAIN_OF_A_PAIR: f64 = 1.19;
/// About how many times less work than linear conflict the weakest choice does.
const LEAST_STRENGTH: f64 = 100.0;

/// The sets of tables that a search can run on, each with about how many times less work it is than
/// with linear conflict. Each is at least twice as strong as the one before.
///
/// The estimate is the larger of two views: one partition through two symmetries or, for a goal that
/// has only one symmetry, two partitions.
pub(crate) fn choices(canonical: CanonicalGoal, symmetries: usize) -> Vec<(Vec<Partition>, f64)> {
    let pairs = |partition: &Partition| -> i32 {
        partition.iter().map(|pattern| choose(pattern.tiles(), 2) as i32).sum()
    };
    let (firsts, mut choices) = (partitions(canonical, false), Vec::<(_, f64)>::new());
    let mut seconds =
        if symmetries == 1 { partitions(canonical, true) } else { Vec::new() }.into_iter();
    for first in &firsts {
        let strength = LEAST_STRENGTH * GAIN_OF_A_PAIR.powi(pairs(first) - pairs(&firsts[0]));
        let partitions = [first.clone()].into_iter().chain(seconds.next()).collect();
        if choices.last().is_none_or(|last| strength >= 2.0 * last.1) {
            choices.push((partitions, strength));
        }
    }
    choices
}

/// One partition whose tables are built in a moment.
pub(crate) fn small_partition(canonical: CanonicalGoal) -> Partition {
    match canonical.size.area() {
        ..=10 => into_groups(canonical, 4, false),
        _ => partitions(canonical, false).swap_remove(0),
    }
}

/// Ever stronger partitions. The `other` ones have their borders elsewhere.
fn partitions(canonical: CanonicalGoal, other: bool) -> Vec<Partition> {
    let (width, height) = (canonical.size.width(), canonical.size.height());
    let fits = |drawing: &&str| drawing.split('/').map(str::len).eq(repeat_n(width, height));
    let drawn: Vec<Partition> =
        DRAWN.into_iter().filter(fits).map(|drawing| read(canonical, drawing, other)).collect();
    match drawn.is_empty() {
        true => (5..=MAX_PATTERN_TILES).map(|tiles| into_groups(canonical, tiles, other)).collect(),
        false => drawn,
    }
}

fn read(canonical: CanonicalGoal, drawing: &str, transposed: bool) -> Partition {
    let (rows, side): (Vec<&str>, _) = (drawing.split('/').collect(), canonical.size.width());
    let drawn = |cell: usize| match transposed {
        false => rows[cell / side].as_bytes()[cell % side],
        true => rows[cell % side].as_bytes()[cell / side],
    };
    let letter_on = |cell: usize| drawn(if drawn(cell) == b'.' { canonical.blank } else { cell });
    let cells = || (0..canonical.size.area()).filter(|&cell| cell != canonical.blank);
    let homes = |letter| cells().filter(|&c| letter_on(c) == letter).map(|cell| 1 << cell).sum();
    (b'a'..)
        .map(homes)
        .take_while(|&homes| homes != 0)
        .map(|homes| canonical.pattern(homes))
        .collect()
}

/// Deals the tiles into patterns row by row, from the end far from the blank, and then trades
/// tiles while that makes the patterns more compact. The `other` way starts at the near end, so
/// that its borders lie elsewhere.
fn into_groups(canonical: CanonicalGoal, tiles: usize, other: bool) -> Partition {
    let mut cells: Vec<usize> =
        (0..canonical.size.area()).filter(|&c| c != canonical.blank).collect();
    if !other {
        cells.reverse();
    }
    let mut groups: Vec<u32> =
        cells.chunks(tiles).map(|cells| cells.iter().map(|cell| 1 << cell).sum()).collect();
    let spread = |group: u32, cell: usize| -> usize {
        cells_of(group).map(|fellow| canonical.distance(cell, fellow)).sum()
    };
    let better_trade = |groups: &[u32]| {
        let members = |group: usize| cells_of(groups[group]).map(move |cell| (group, cell));
        let all = || (0..groups.len()).flat_map(members);
        all().flat_map(|a| all().map(move |b| (a, b))).find(|&((g, a), (h, b))| {
            let (rest_g, rest_h) = (groups[g] ^ 1 << a, groups[h] ^ 1 << b);
            g < h && spread(rest_g, b) + spread(rest_h, a) < spread(rest_g, a) + spread(rest_h, b)
        })
    };
    while let Some(((g, a), (h, b))) = better_trade(&groups) {
        groups[g] ^= 1 << a | 1 << b;
        groups[h] ^= 1 << a | 1 << b;
    }
    groups.into_iter().map(|homes| canonical.pattern(homes)).collect()
}

#[cfg(test)]
mod tests {
    use npuzzle_core::Size;

    use super::*;

    #[test]
    fn every_partition_holds_each_tile_once() {
        let sides = (2..=5).flat_map(|width| (width..=25 / width).map(move |long| (width, long)));
        for size in sides.map(|(width, height)| Size::new(width, height).unwrap()) {
            for canonical in (0..size.area()).map(|blank| CanonicalGoal { size, blank }) {
                let offered = choices(canonical, 1).into_iter().flat_map(|choice| choice.0);
                for partition in offered.chain([small_partition(canonical)]) {
                    let mut cells: Vec<usize> =
                        partition.iter().flat_map(|pattern| cells_of(pattern.homes)).collect();
                    cells.push(canonical.blank);
                    cells.sort_unstable();
                    assert!(cells.into_iter().eq(0..size.area()), "{canonical:?}");
                }
            }
        }
    }
}
