//! Finds how deep the pieces' borders are: their lines, bevels, shadows and blur.
//!
//! A border is the same in every piece, so it fits nothing well, and nor does a line deep inside a
//! piece. The depths are chosen at which the sides fit each other best.

use std::ops::Range;

use super::raster::{END, Raster, START, difference};
use crate::area::Colour;
use crate::averages::{mean, mean_colour, median};

/// A side is compared at so many points.
const POINTS: usize = 16;
/// Squared differences of colour below this are noise.
const NOISE: f32 = 8.0;
/// What it costs to trim a piece's whole height, against the log of the fit.
const LOSS: f32 = 4.0;

/// The colours along the middle of a side, away from corners that may be round.
struct Side {
    colours: [Colour; POINTS],
    variance: f32,
}

impl Side {
    fn new(raster: &Raster, columns: &Range<usize>, y: usize) -> Side {
        let x = |point: usize| columns.start + (point + 2) * columns.len() / (POINTS + 4);
        let colours = std::array::from_fn(|point| {
            let run = x(point)..x(point + 1).max(x(point) + 1);
            [0, 1, 2].map(|channel| mean(run.clone().map(|x| raster.at(x, y)[channel])))
        });
        let average = mean_colour(&colours);
        Side { variance: squared_error(&colours, &[average; POINTS]), colours }
    }

    /// About 1 for strangers and for plain sides, and greater for sides with the same pattern.
    fn fit(&self, other: &Side) -> f32 {
        (self.variance + other.variance + NOISE)
            / (squared_error(&self.colours, &other.colours) + NOISE)
    }
}

/// It sums in four lanes, which a processor does at once.
fn squared_error(a: &[Colour; POINTS], b: &[Colour; POINTS]) -> f32 {
    let mut sums = [0.0; 4];
    for (a, b) in a.as_flattened().chunks_exact(4).zip(b.as_flattened().chunks_exact(4)) {
        (0..4).for_each(|lane| sums[lane] += (a[lane] - b[lane]).powi(2));
    }
    sums.iter().sum::<f32>() / (3 * POINTS) as f32
}

/// The pixel rows of each row of pieces, without the borders at their tops and bottoms.
pub fn trimmed(
    raster: &Raster,
    rows: &[Range<usize>],
    columns: &[Range<usize>],
) -> Vec<Range<usize>> {
    let height = rows.iter().map(Range::len).min().unwrap_or(1) as isize;
    // A depth is negative where some of the picture was taken for a bar.
    let bar = (rows[1].start as isize - rows[0].end as isize).max(0);
    let mut depths: Vec<isize> = (-bar / 2..=height / 8).collect();
    depths.retain(|depth| depth.abs() <= 6 || depth % 2 == 0);
    let cut = |row: &Range<usize>, [top, bottom]: [isize; 2]| {
        row.start.saturating_add_signed(top)
            ..row.end.saturating_add_signed(-bottom).min(raster.height())
    };
    let [tops, bottoms] = [START, END].map(|kind| -> Vec<Vec<Side>> {
        let sides = |&depth: &isize| {
            let lines =
                rows.iter().map(|row| cut(row, [depth; 2])).map(|it| [it.start, it.end - 1][kind]);
            lines.flat_map(|y| columns.iter().map(move |span| Side::new(raster, span, y))).collect()
        };
        depths.iter().map(sides).collect()
    });
    let rating = |[top, bottom]: [usize; 2]| {
        let lost = (depths[top].abs() + depths[bottom].abs()) as f32 / height as f32;
        overall_fit(&bottoms[bottom], &tops[top], columns.len()) - LOSS * lost
    };
    // The two depths are improved by turns.
    let mut best = [depths.len() * 2 / 3; 2];
    for kind in [START, END, START, END] {
        let with =
            |depth: usize| if kind == START { [depth, best[END]] } else { [best[START], depth] };
        let rated = (0..depths.len()).map(|depth| (rating(with(depth)), depth));
        best[kind] = rated.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |it| it.1);
    }
    rows.iter().map(|row| unblended(raster, cut(row, best.map(|at| depths[at])), columns)).collect()
}

/// How well each bottom fits its best top, or each top its best bottom, whichever is less.
fn overall_fit(bottoms: &[Side], tops: &[Side], columns: usize) -> f32 {
    let (mut below, mut above) = (vec![1.0_f32; tops.len()], vec![1.0_f32; tops.len()]);
    for (upper, bottom) in bottoms.iter().enumerate() {
        // Blur makes a piece fit the one that happens to stand below it.
        for lower in (0..tops.len()).filter(|&lower| lower != upper && lower != upper + columns) {
            let fit = bottom.fit(&tops[lower]);
            (below[upper], above[lower]) = (below[upper].max(fit), above[lower].max(fit));
        }
    }
    let [below, above] = [below, above].map(|fits| mean(fits.into_iter().map(f32::ln)));
    below.min(above)
}

/// In a screenshot that has been scaled, an edge may fall within a line of pixels and blend it with
/// the bar. Such a line differs from the next much more than those further in do.
fn unblended(raster: &Raster, mut rows: Range<usize>, columns: &[Range<usize>]) -> Range<usize> {
    let step = |y: usize| {
        median(
            columns
                .iter()
                .cloned()
                .flatten()
                .map(|x| difference(raster.at(x, y), raster.at(x, y + 1))),
        )
    };
    let is_blended = |outer: usize, inner: usize| step(outer) > 2.0 * step(inner) + 2.0;
    for _ in 0..2 {
        if rows.len() > 8 {
            rows.start += usize::from(is_blended(rows.start, rows.start + 2));
            rows.end -= usize::from(is_blended(rows.end - 2, rows.end - 4));
        }
    }
    rows
}
