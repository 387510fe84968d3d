//! Finds, to the pixel, where each column of pieces starts and ends.

use std::ops::Range;

use super::raster::{END, Edges, Raster, START, difference, index, widened};
use crate::area::Colour;
use crate::averages::{mean, median, median_colour};

/// The columns of each of so many pieces, which lie roughly between two positions.
pub fn fit_spans(band: &Raster, [from, to]: [f32; 2], count: usize) -> Vec<Range<usize>> {
    let (edges, last) = (Edges::of(band), band.width);
    // A bar is plain from top to bottom, so a piece starts where the columns stop being plain.
    let variety = |x: usize| {
        let column: Vec<Colour> = band.rows().step_by(4).map(|row| row[x]).collect();
        let usual = median_colour(&column);
        mean(column.iter().map(|&colour| difference(colour, usual)))
    };
    let varieties: Vec<f32> = (0..last).map(variety).collect();
    let usual = median(varieties.iter().copied()) + 1.0;
    let plainness = |x: f32| 1.0 - (varieties[index(x, last - 1)] / usual).min(1.0);
    let [starts, ends] = [(START, 1.0), (END, -3.0)].map(|(kind, inside)| -> Vec<f32> {
        let plain = |x: usize| plainness(x as f32 + inside) + plainness(x as f32 + inside + 1.0);
        (0..=last).map(|x| edges.mean(kind, x, &(0..band.height())) - 0.3 * plain(x)).collect()
    });

    // Every nearby start, end and width of bar is tried, and then each edge may move by a pixel.
    let (wide_starts, wide_ends) = (widened(&starts), widened(&ends));
    let pitch = (to - from) / count as f32;
    let slack = (0.1 * pitch).max(2.0) as i32;
    let pieces = |first: i32, end: i32, bar: f32| {
        let start = from.round() + first as f32;
        let pitch = (to.round() + end as f32 - start + bar) / count as f32;
        let at = move |piece: usize| start + piece as f32 * pitch;
        (0..count).map(move |piece| [at(piece), at(piece + 1) - bar].map(|x| index(x, last)))
    };
    let mut best = (f32::MIN, 0, 0, 0.0);
    for (first, end) in (-slack..=slack).flat_map(|a| (-slack..=slack).map(move |b| (a, b))) {
        for bar in (0..=(0.22 * pitch) as usize).map(|bar| bar as f32) {
            // The outline may be a frame's edge, so it counts for less than the seams.
            let weight = |is_outline: bool| if is_outline { 0.4 } else { 1.0 };
            let sides = pieces(first, end, bar).enumerate().map(|(at, [start, end])| {
                weight(at == 0) * wide_starts[start] + weight(at + 1 == count) * wide_ends[end]
            });
            let score = sides.sum::<f32>() - 0.002 * (first.abs() + end.abs()) as f32;
            if score > best.0 {
                best = (score, first, end, bar);
            }
        }
    }
    let snap = |x: usize, evidence: &[f32]| {
        let gain = |to: usize| evidence[to] - if to == x { 0.0 } else { 0.1 };
        (x.saturating_sub(1)..=last.min(x + 1))
            .max_by(|&a, &b| gain(a).total_cmp(&gain(b)))
            .unwrap_or(x)
    };
    let span = |[start, end]: [usize; 2]| {
        let start = snap(start, &starts).min(last - 1);
        start..snap(end, &ends).max(start + 1)
    };
    pieces(best.1, best.2, best.3).map(span).collect()
}
