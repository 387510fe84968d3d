//! Chooses which tiles a table tells apart.
//!
//! A table misleads the search on boards whose painted tiles are near home while the others are
//! not. So it is better to have a few tables that between them see every tile than one larger one.

use npuzzle_core::Metric;

use super::goal::{BLANK, Bytes, FREE, GoalShape, OTHER};
use super::index;
use crate::runtime::TableName;

/// The most entries that one table may have, in each set from the weakest to the strongest.
const LIMITS: [u64; 5] = [1 << 15, 1 << 19, 1 << 22, 1 << 25, 1 << 28];

/// A goal whose classes of tiles are painted in fewer colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pattern {
    /// The painted goal. Its classes are the colours.
    pub(super) goal: GoalShape,
    /// The colour of each class of the real goal, or [`OTHER`] if it is left unpainted.
    pub(super) colours: Bytes,
}

/// The sets of tables that may serve a goal, from the smallest. Each comes with about how many
/// times less work a search is with it than with no tables.
pub(crate) fn choices(goal: &GoalShape, symmetries: usize) -> Vec<(Vec<Pattern>, f64)> {
    choices_within(goal, symmetries, &LIMITS)
}

pub(super) fn choices_within(
    goal: &GoalShape,
    symmetries: usize,
    limits: &[u64],
) -> Vec<(Vec<Pattern>, f64)> {
    let in_order: Vec<usize> = (0..goal.class_sizes().count()).collect();
    let whole = paint(goal, &in_order, 1, u64::MAX);
    let mut choices: Vec<(Vec<Pattern>, f64)> = Vec::new();
    for &limit in limits {
        // A table of the whole puzzle leaves no search to do.
        if whole.entries() <= 2 * limit {
            let best_yet = choices.last().map_or(1.0, |choice| choice.1);
            choices.push((vec![whole], 1000.0 * best_yet));
            break;
        }
        let mut patterns: Vec<Pattern> = Vec::new();
        for pattern in paintings(goal, limit) {
            // A mirror image of a table comes free, by looking at the board in the mirror.
            let is_same = |other: &Pattern| {
                *other == pattern
                    || (symmetries > 1 && other.goal.canonical().0 == pattern.goal.canonical().0)
            };
            if pattern.tiles() > 0 && !patterns.iter().any(is_same) {
                patterns.push(pattern);
            }
        }
        let entries: u64 = patterns.iter().map(Pattern::entries).sum();
        if entries > 0 {
            choices.push((patterns, strength(goal.metric, entries)));
        }
    }
    choices
}

/// Fitted to node counts on random 4x4 boards.
fn strength(metric: Metric, entries: u64) -> f64 {
    match metric {
        Metric::Multi => entries as f64 / 100.0,
        _ => (entries as f64 / 2000.0).powf(0.75),
    }
}

/// For the rows, and again for the columns: a colour for each line; the first lines in finer
/// colours; and the last lines in finer colours.
fn paintings(goal: &GoalShape, limit: u64) -> Vec<Pattern> {
    let (width, height) = (goal.size.width(), goal.size.height());
    let by_rows: Vec<usize> = (0..goal.size.area()).collect();
    let by_columns = (0..width).flat_map(|x| (0..height).map(move |y| y * width + x)).collect();
    let mut patterns = Vec::new();
    for (cells, line) in [(by_rows, width), (by_columns, height)] {
        let mut classes = Vec::new();
        for class in cells.into_iter().map(|cell| usize::from(goal.wanted[cell])) {
            if class < OTHER.into() && !classes.contains(&class) {
                classes.push(class);
            }
        }
        // Two tiles to a colour lets a table see more tiles. But on a board two cells wide, most of
        // the work is to get tiles past each other, and tiles of one colour need not pass.
        let fine = if classes.len() > 8 && width > 2 { 2 } else { 1 };
        patterns.push(paint(goal, &classes, line, limit));
        patterns.push(paint(goal, &classes, fine, limit));
        classes.reverse();
        patterns.push(paint(goal, &classes, fine, limit));
    }
    patterns
}

/// Paints the classes in this order, about `tiles_each` tiles to a colour, as far as the limit on
/// the table's entries allows.
fn paint(goal: &GoalShape, mut order: &[usize], tiles_each: usize, limit: u64) -> Pattern {
    let (mut colours, mut sizes) = ([OTHER; _], Vec::<usize>::new());
    let fits = |sizes: &[usize], new: Option<usize>| {
        index::entries(goal.size, goal.metric, sizes.iter().copied().chain(new)) <= limit
    };
    let tiles = |classes: &[usize]| classes.iter().map(|&c| usize::from(goal.counts[c])).sum();
    while !order.is_empty() {
        let suits = |&n: &usize| {
            (n == 1 || tiles(&order[..n]) <= tiles_each) && fits(&sizes, Some(tiles(&order[..n])))
        };
        let taken = (1..=order.len()).rev().find(suits);
        let (classes, rest) = order.split_at(taken.unwrap_or(1));
        order = rest;
        // A class that is too dear for a colour of its own may still fit into the last one.
        match &mut sizes[..] {
            _ if taken.is_some() => sizes.push(tiles(classes)),
            [others @ .., last] if fits(others, Some(*last + tiles(classes))) => {
                *last += tiles(classes)
            }
            _ => continue,
        }
        classes.iter().for_each(|&class| colours[class] = sizes.len() as u8 - 1);
    }
    // If every tile is painted, the last colour is known by being none of the others.
    if sizes.iter().sum::<usize>() == goal.size.area() - 1 {
        sizes.pop();
        colours =
            colours.map(|colour| if usize::from(colour) < sizes.len() { colour } else { OTHER });
    }
    let wanted = goal.wanted.map(|class| colours.get(usize::from(class)).copied().unwrap_or(class));
    let counts = std::array::from_fn(|colour| sizes.get(colour).map_or(0, |&size| size as u8));
    Pattern { goal: GoalShape { wanted, counts, ..*goal }, colours }
}

impl Pattern {
    /// The number of painted tiles.
    pub(super) fn tiles(&self) -> usize {
        self.goal.class_sizes().sum()
    }

    pub(super) fn entries(&self) -> u64 {
        index::entries(self.goal.size, self.goal.metric, self.goal.class_sizes())
    }

    /// The name spells out the painted goal: the metric, each colour's number of tiles, and a
    /// letter for each cell.
    pub(super) fn name(&self) -> TableName {
        let GoalShape { size, metric, wanted, .. } = self.goal;
        let cells = &wanted[..size.area()];
        let letter = |&wanted: &u8| match wanted {
            BLANK => '0',
            OTHER => '1',
            FREE => '2',
            colour => char::from(b'a' + colour),
        };
        let letters: String = cells.iter().map(letter).collect();
        let counts: String = self.goal.class_sizes().map(|count| format!("{count:02}")).collect();
        let homes =
            cells.iter().rev().fold(0, |homes, &wanted| homes << 1 | u32::from(wanted < OTHER));
        TableName { size, kind: format!("{metric}_{counts}_{letters}"), homes }
    }
}
