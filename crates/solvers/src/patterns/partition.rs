//! Splits a frame's tiles into patterns.
//!
//! A table sees only how its own tiles hinder each other, so good patterns are compact, and as
//! large as can be afforded. The tiles left over are best those around the blank's home.

use super::{Frame, MOST_TILES, Pattern, cells_of};

pub(crate) type Partition = Vec<Pattern>;

/// Partitions for a blank in the corner, which most goals have. A letter is a pattern, and `/` ends
/// a row. The first for six tiles on 5x5 is Korf and Felner's, as is the one for eight on 4x4.
const DRAWN: [&[&str]; 5] = [
    &[".aaa/aabb/ccbb/cccb"],
    &[".ccc/aabb/aabb/aabb"],
    &[".aaa/aaaa/cbbb/bbbb"],
    &[".aaa/aaaa/bbbb/bbbb"],
    &[".aabb/aaabb/ccabb/ccddd/ccddd"],
];

/// The collections of partitions that a planner can choose from, the weakest first. The estimate
/// is the largest that any partition of the collection gives through any lens.
pub(crate) fn collections(frame: Frame, lenses: usize) -> Vec<Vec<Partition>> {
    if let Ok(text) = std::env::var("NPUZZLE_X") {
        return text.split(';').map(|c| c.split(',').map(|p| read(frame, p)).collect()).collect();
    }
    let collection = |tiles| {
        // With one lens only, a second partition stands in for the second lens.
        let cuts = [false, true].into_iter().take(if lenses == 1 { 2 } else { 1 });
        vec![
            drawn(frame, tiles)
                .unwrap_or_else(|| cuts.map(|other| cut(frame, tiles, other)).collect()),
        ]
    };
    (5..=MOST_TILES).flat_map(collection).collect()
}

/// One partition whose tables are built in a moment.
pub(crate) fn small_partition(frame: Frame) -> Partition {
    let tiles = if frame.size.area() <= 10 { 4 } else { 5 };
    drawn(frame, tiles).map_or_else(|| cut(frame, tiles, false), |mut all| all.swap_remove(0))
}

fn drawn(frame: Frame, tiles: usize) -> Option<Vec<Partition>> {
    let fits = |drawing: &str| {
        let widths = drawing.split('/').map(str::len);
        frame.blank == 0 && widths.eq(std::iter::repeat_n(frame.size.width(), frame.size.height()))
    };
    let fitting = DRAWN.iter().filter(|drawings| fits(drawings[0]));
    fitting
        .map(|drawings| drawings.iter().map(|drawing| read(frame, drawing)).collect::<Vec<_>>())
        .find(|partitions| {
            partitions[0][0].tiles() == tiles
                || partitions[0][1].tiles() == tiles && partitions[0][0].tiles() <= tiles
        })
}

fn read(frame: Frame, drawing: &str) -> Partition {
    let cells = || drawing.bytes().filter(|&byte| byte != b'/').zip(0..);
    let homes = |letter| cells().filter(|cell| cell.0 == letter).map(|cell| 1 << cell.1).sum();
    (b'a'..).map(homes).take_while(|&homes| homes != 0).map(|homes| frame.pattern(homes)).collect()
}

/// Deals the tiles into patterns row by row, from the end far from the blank, and then trades
/// tiles while that makes the patterns more compact. The `other` way starts at the near end, so
/// that its borders lie elsewhere.
fn cut(frame: Frame, tiles: usize, other: bool) -> Partition {
    let mut cells: Vec<usize> = (0..frame.size.area()).filter(|&c| c != frame.blank).collect();
    if !other {
        cells.reverse();
    }
    let mut groups: Vec<u32> =
        cells.chunks(tiles).map(|cells| cells.iter().map(|cell| 1 << cell).sum()).collect();
    let spread = |group: u32, cell: usize| -> usize {
        cells_of(group).map(|fellow| frame.distance(cell, fellow)).sum()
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
    groups.into_iter().map(|homes| frame.pattern(homes)).collect()
}
