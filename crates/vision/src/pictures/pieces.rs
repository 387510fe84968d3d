//! Cuts a grid into pieces, leaving out the bars between them and their bevels.

use std::ops::Range;

use image::RgbImage;

use super::grid::Grid;
use super::raster::{END, Edges, Raster, START, difference, index, mean, median, median_colour, widened};
use crate::area::{Area, Colour, sample};
use crate::tune;

/// Larger pieces are scaled down to find their edges.
const MAX_PITCH: f32 = 240.0;
/// A thumbnail has so many pixels to a side.
pub const THUMBNAIL: usize = 10;

/// What a grid's cells show, row by row. One of them is the gap.
pub struct Pieces {
    /// Where each is in the image.
    pub areas: Vec<Area>,
    pub thumbnails: Vec<Vec<Colour>>,
    /// The width of a pixel of the copy in which they were found.
    pub pixel: f32,
    /// The usual colour between pieces.
    pub bar: Colour,
    /// The whole grid, fitted to the pieces.
    pub area: Area,
}

pub fn cut(image: &RgbImage, grid: &Grid) -> Pieces {
    let pitch = grid.pitch()[0].max(grid.pitch()[1]);
    let pixel = (pitch / tune("maxpitch", MAX_PITCH)).ceil();
    let whole = Area::of(image);
    let start = grid.area.start.map(|edge| (edge - 0.15 * pitch).max(0.0).floor());
    let sides = [0, 1].map(|at| {
        let end = (grid.area.end[at] + 0.15 * pitch).min(whole.end[at]);
        ((end - start[at]) / pixel).max(1.0) as usize
    });
    let in_image = |axis: usize, at: usize| start[axis] + at as f32 * pixel;
    let raster = Raster::of(image, Area { start, end: [0, 1].map(|at| in_image(at, sides[at])) }, sides);

    let span = |axis: usize| [grid.area.start, grid.area.end].map(|it| (it[axis] - start[axis]) / pixel);
    let fit = |raster: &Raster, axis: usize, count: usize| {
        let [top, bottom] = span(1 - axis).map(|edge| index(edge, raster.height() - 1));
        fit_spans(&raster.band(top..bottom + 1), span(axis), count)
    };
    let transposed = raster.transposed();
    let outer_columns = fit(&raster, 0, grid.size.width());
    let outer_rows = fit(&transposed, 1, grid.size.height());
    let columns = trimmed(&transposed, &outer_columns, &outer_rows);
    let rows = trimmed(&raster, &outer_rows, &outer_columns);

    let area = |across: &Range<usize>, down: &Range<usize>| Area {
        start: [in_image(0, across.start), in_image(1, down.start)],
        end: [in_image(0, across.end), in_image(1, down.end)],
    };
    let areas: Vec<Area> = rows.iter().flat_map(|row| columns.iter().map(|it| area(it, row))).collect();
    let middles = |spans: &[Range<usize>]| -> Vec<usize> {
        spans.windows(2).map(|pair| (pair[0].end + pair[1].start) / 2).collect()
    };
    let all = |spans: &[Range<usize>]| spans[0].start..spans[spans.len() - 1].end;
    let mut bars = Vec::new();
    for x in middles(&columns) {
        bars.extend(all(&rows).map(|y| raster.at(x, y)));
    }
    for y in middles(&rows) {
        bars.extend(all(&columns).map(|x| raster.at(x, y)));
    }
    Pieces {
        thumbnails: areas.iter().map(|&area| sample(image, area, [THUMBNAIL; 2])).collect(),
        areas,
        pixel,
        bar: median_colour(&bars),
        area: area(&all(&outer_columns), &all(&outer_rows)),
    }
}

/// The columns of each of so many pieces, which lie roughly between two positions.
fn fit_spans(band: &Raster, [from, to]: [f32; 2], count: usize) -> Vec<Range<usize>> {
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
        (x.saturating_sub(1)..=last.min(x + 1)).max_by(|&a, &b| gain(a).total_cmp(&gain(b))).unwrap_or(x)
    };
    let span = |[start, end]: [usize; 2]| {
        let start = snap(start, &starts).min(last - 1);
        start..snap(end, &ends).max(start + 1)
    };
    pieces(best.1, best.2, best.3).map(span).collect()
}

/// The rows of the pieces without their borders, which may be lines, bevels, shadows or blur.
///
/// All pieces have the same border, so it fits every neighbour equally well, and deep inside a
/// piece nothing fits well. The depths are chosen at which each side's best fit stands out most.
fn trimmed(raster: &Raster, rows: &[Range<usize>], columns: &[Range<usize>]) -> Vec<Range<usize>> {
    let height = rows.iter().map(Range::len).min().unwrap_or(0) as isize;
    let bar = rows[1].start as isize - rows[0].end as isize;
    let mut depths: Vec<isize> = (-bar / 2..=height / 8).collect();
    depths.retain(|depth| depth.abs() <= 6 || depth % 2 == 0);
    let cut = |row: &Range<usize>, [top, bottom]: [isize; 2]| {
        row.start.saturating_add_signed(top)..row.end.saturating_add_signed(-bottom).min(raster.height())
    };
    let [tops, bottoms] = [START, END].map(|kind| -> Vec<Vec<[Colour; PROBES]>> {
        let sides = |&depth: &isize| {
            let lines = rows.iter().map(|row| cut(row, [depth; 2])).map(|it| [it.start, it.end - 1][kind]);
            lines.flat_map(|y| columns.iter().map(move |span| probes(raster, span, y))).collect()
        };
        depths.iter().map(sides).collect()
    });
    let contrast = |[top, bottom]: [usize; 2]| {
        let (starts, ends) = (&tops[top], &bottoms[bottom]);
        let variances: Vec<f32> = starts.iter().map(variance).collect();
        let (mut below, mut above) = (vec![1.0_f32; ends.len()], vec![1.0_f32; ends.len()]);
        for (upper, end) in ends.iter().enumerate() {
            let own = variance(end);
            // Blur makes a piece fit the one that happens to stand below it.
            for lower in (0..starts.len()).filter(|&it| it != upper && it != upper + columns.len()) {
                let fit = (own + variances[lower] + NOISE) / (squared_error(end, &starts[lower]) + NOISE);
                (below[upper], above[lower]) = (below[upper].max(fit), above[lower].max(fit));
            }
        }
        let [below, above] = [below, above].map(|fits| mean(fits.into_iter().map(f32::ln)));
        let lost = (depths[top].abs() + depths[bottom].abs()) as f32 / height as f32;
        below.min(above) - tune("tlost", 4.0) * lost
    };
    let mut best = [depths.len() * 2 / 3; 2];
    for kind in [START, END, START, END] {
        let with = |depth: usize| if kind == START { [depth, best[END]] } else { [best[START], depth] };
        let rated = (0..depths.len()).map(|depth| (contrast(with(depth)), depth));
        best[kind] = rated.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(0, |it| it.1);
    }
    if tune("vv", 0.0) > 0.0 { eprintln!("{rows:?} {:?}\n  {:.2?}", best.map(|at| depths[at]), (0..depths.len()).map(|d| (depths[d], contrast([d, best[1]]), contrast([best[0], d]))).collect::<Vec<_>>()); } //DEBUG
    rows.iter().map(|row| cut(row, best.map(|at| depths[at]))).collect()
}

const NOISE: f32 = 8.0;
const PROBES: usize = 16;

/// The colours along the middle of a side, away from corners that may be round.
fn probes(raster: &Raster, span: &Range<usize>, y: usize) -> [Colour; PROBES] {
    let x = |at: usize| span.start + (at + 2) * span.len() / (PROBES + 4);
    std::array::from_fn(|at| {
        let run = x(at)..x(at + 1).max(x(at) + 1);
        [0, 1, 2].map(|channel| mean(run.clone().map(|x| raster.at(x, y)[channel])))
    })
}

fn variance(side: &[Colour; PROBES]) -> f32 {
    squared_error(side, &[[0, 1, 2].map(|channel| mean(side.map(|it| it[channel]))); PROBES])
}

fn squared_error(a: &[Colour; PROBES], b: &[Colour; PROBES]) -> f32 {
    let mut sums = [0.0; 4];
    for (a, b) in a.as_flattened().as_chunks::<4>().0.iter().zip(b.as_flattened().as_chunks::<4>().0) {
        (0..4).for_each(|lane| sums[lane] += (a[lane] - b[lane]).powi(2));
    }
    sums.iter().sum::<f32>() / (3 * PROBES) as f32
}

impl Pieces {
    /// How far each cell is from being of one colour. Its rim counts as much as all of it, since
    /// some games draw a sign in the gap.
    pub fn roughness(&self, cell: usize) -> f32 {
        let thumbnail = &self.thumbnails[cell];
        let usual = median_colour(thumbnail);
        let off = |at: usize| difference(thumbnail[at], usual);
        let is_rim = |at: &usize| [at % THUMBNAIL, at / THUMBNAIL].iter().any(|it| [0, THUMBNAIL - 1].contains(it));
        let all = 0..thumbnail.len();
        ((mean(all.clone().map(off)) + 0.3) * (mean(all.filter(is_rim).map(off)) + 0.3)).sqrt()
    }

    /// The cost of calling each cell the gap, which is plain and often has the bars' colour.
    pub fn gap_costs(&self) -> Vec<f32> {
        let cost = |cell: usize| {
            let is_like_bars = difference(median_colour(&self.thumbnails[cell]), self.bar) <= 8.0;
            tune("gapw", 3.0) * self.roughness(cell).ln() + if is_like_bars { 0.0 } else { tune("gapbar", 2.0) }
        };
        let costs: Vec<f32> = (0..self.areas.len()).map(cost).collect();
        let least = costs.iter().copied().fold(f32::MAX, f32::min);
        costs.iter().map(|cost| cost - least).collect()
    }

    /// The greatest difference between two cells' thumbnails.
    pub fn unlikeness(&self, a: usize, b: usize) -> f32 {
        let pairs = self.thumbnails[a].iter().zip(&self.thumbnails[b]);
        pairs.map(|(&a, &b)| difference(a, b)).fold(0.0, f32::max)
    }
}
