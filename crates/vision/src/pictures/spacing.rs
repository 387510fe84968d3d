//! Finds evenly spaced lines across an image, from its long edges summed down each column.

use std::collections::BTreeSet;
use std::ops::Range;

use super::raster::{END, Edges, START, index, widened};
use crate::averages::{mean, median};

/// The least pitch, and the widest bar between pieces, in pixels.
pub const MIN_PITCH: f32 = 11.0;
const MAX_BAR: usize = 22;
/// How many of the strongest edges are tried, and how many spacings are kept for each count.
const PEAKS: usize = 48;
const SPACINGS: usize = 30;

/// Evenly spaced pieces along one axis, with a bar after each but the last.
#[derive(Clone, Copy, Debug)]
pub struct Spacing {
    pub count: usize,
    pub start: f32,
    pub pitch: f32,
    pub bar: f32,
}

impl Spacing {
    pub fn start_of(&self, piece: usize) -> f32 {
        self.start + piece as f32 * self.pitch
    }

    pub fn end_of(&self, piece: usize) -> f32 {
        self.start_of(piece + 1) - self.bar
    }
}

/// For each column, how much of it is a straight edge of a dozen pixels or more.
fn long_edges(edges: &Edges, kind: usize) -> Vec<f32> {
    let mut totals = vec![0.0; edges.width];
    for top in (0..edges.height().saturating_sub(11)).step_by(3) {
        for (x, total) in totals.iter_mut().enumerate() {
            *total += (edges.mean(kind, x, &(top..top + 12)) - 0.4).max(0.0);
        }
    }
    let usual = median(totals.iter().copied());
    totals.iter().map(|total| (total - usual / 2.0).max(0.0).sqrt()).collect()
}

/// The best spacings for each count of pieces.
pub fn spacings(edges: &Edges, counts: Range<usize>) -> Vec<Spacing> {
    let [starts, ends] = [START, END].map(|kind| long_edges(edges, kind));
    let (wide_starts, wide_ends, last) = (widened(&starts), widened(&ends), edges.width - 1);
    let mut peaks: Vec<usize> = (0..=last).filter(|&x| starts[x] >= wide_starts[x]).collect();
    peaks.sort_by(|&a, &b| starts[b].total_cmp(&starts[a]));
    peaks.truncate(PEAKS);
    let rate = |it: &Spacing| {
        let (start, end) =
            (|x: f32| wide_starts[index(x, last)], |x: f32| wide_ends[index(x, last)]);
        let seams =
            (1..it.count).map(|piece| start(it.start_of(piece)) + end(it.end_of(piece - 1)));
        // Any strong line makes one seam, so two pieces must show their outline too.
        let ends = [start(it.start), end(it.end_of(it.count - 1))];
        let needed = if it.count == 2 { 2.0 * ends[0].min(ends[1]) } else { f32::MAX };
        mean(seams.clone()) + seams.fold(needed, f32::min) + 0.25 * (ends[0] + ends[1])
    };

    let mut kept = Vec::new();
    for count in counts {
        // Two peaks start the second piece and the last, since the outline may not show.
        let first = usize::from(count > 2);
        let mut rated = Vec::new();
        for (&a, &b) in peaks.iter().flat_map(|a| peaks.iter().map(move |b| (a, b))) {
            let pitch = (b as f32 - a as f32) / (count - 1 - first) as f32;
            let start = a as f32 - first as f32 * pitch;
            if pitch >= MIN_PITCH && start >= -3.0 {
                let bars = (0..MAX_BAR).map(|bar| bar as f32).take_while(|&bar| bar <= 0.2 * pitch);
                let spacings = bars.map(|bar| Spacing { count, start, pitch, bar });
                let inside = spacings.filter(|it| it.end_of(count - 1) <= last as f32 + 3.0);
                rated.extend(inside.map(|it| (rate(&it), it)).max_by(|a, b| a.0.total_cmp(&b.0)));
            }
        }
        rated.sort_by(|a, b| b.0.total_cmp(&a.0));
        let seams =
            |it: &Spacing| [1, count - 1].map(|at| (it.start_of(at) - it.bar / 2.0) as i32 / 3);
        let mut seen = BTreeSet::new();
        let distinct = rated
            .into_iter()
            .map(|it| it.1)
            .filter(|it| seen.insert((seams(it), it.pitch as i32 / 3)));
        kept.extend(distinct.take(SPACINGS));
    }
    kept
}
