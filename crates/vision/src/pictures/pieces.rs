//! Cuts a grid into pieces, leaving out the bars between them and their bevels.

use std::ops::Range;

use image::RgbImage;

use super::grid::Grid;
use super::raster::{Raster, difference, index};
use super::spans::fit_spans;
use super::trim::trimmed;
use crate::area::{Area, Colour, sample};
use crate::averages::{mean, median_colour};

/// Larger pieces are scaled down to find their edges.
const MAX_PITCH: f32 = 240.0;
/// A thumbnail has so many pixels to a side.
const THUMBNAIL: usize = 10;
/// The cost of a gap for each unit of the log of its roughness, and for not being the bars' colour.
const ROUGH_GAP: f32 = 3.0;
const ODD_COLOUR: f32 = 2.0;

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
    let pixel = (pitch / MAX_PITCH).ceil();
    let whole = Area::of(image);
    let start = grid.area.start.map(|edge| (edge - 0.15 * pitch).max(0.0).floor());
    let sides = [0, 1].map(|at| {
        let end = (grid.area.end[at] + 0.15 * pitch).min(whole.end[at]);
        ((end - start[at]) / pixel).max(1.0) as usize
    });
    let in_image = |axis: usize, at: usize| start[axis] + at as f32 * pixel;
    let raster =
        Raster::of(image, Area { start, end: [0, 1].map(|at| in_image(at, sides[at])) }, sides);

    let span =
        |axis: usize| [grid.area.start, grid.area.end].map(|it| (it[axis] - start[axis]) / pixel);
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
    let areas: Vec<Area> =
        rows.iter().flat_map(|row| columns.iter().map(|it| area(it, row))).collect();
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
        thumbnails: areas
            .iter()
            .map(|&area| sample(image, area.inset(0.04), [THUMBNAIL; 2]))
            .collect(),
        areas,
        pixel,
        bar: median_colour(&bars),
        area: area(&all(&outer_columns), &all(&outer_rows)),
    }
}

impl Pieces {
    /// How far a cell is from being of one colour. Its rim counts as much as all of it, since
    /// some games draw a sign in the gap.
    pub fn roughness(&self, cell: usize) -> f32 {
        let thumbnail = &self.thumbnails[cell];
        let usual = median_colour(thumbnail);
        let off = |at: usize| difference(thumbnail[at], usual);
        let all = 0..thumbnail.len();
        ((mean(all.clone().map(off)) + 0.3) * (mean(all.filter(is_rim).map(off)) + 0.3)).sqrt()
    }

    /// The cost of calling each cell the gap, which is plain and often has the bars' colour.
    pub fn gap_costs(&self) -> Vec<f32> {
        let cost = |cell: usize| {
            let is_like_bars = difference(median_colour(&self.thumbnails[cell]), self.bar) <= 8.0;
            ROUGH_GAP * self.roughness(cell).ln() + if is_like_bars { 0.0 } else { ODD_COLOUR }
        };
        let costs: Vec<f32> = (0..self.areas.len()).map(cost).collect();
        let least = costs.iter().copied().fold(f32::MAX, f32::min);
        costs.iter().map(|cost| cost - least).collect()
    }

    /// The greatest difference between two cells' thumbnails.
    pub fn unlikeness(&self, a: usize, b: usize) -> f32 {
        self.differences(a, b).fold(0.0, f32::max)
    }

    /// The same on their rims alone.
    pub fn rim_unlikeness(&self, a: usize, b: usize) -> f32 {
        let on_rim = self.differences(a, b).enumerate().filter(|(at, _)| is_rim(at));
        on_rim.map(|it| it.1).fold(0.0, f32::max)
    }

    fn differences(&self, a: usize, b: usize) -> impl Iterator<Item = f32> {
        self.thumbnails[a].iter().zip(&self.thumbnails[b]).map(|(&a, &b)| difference(a, b))
    }
}

/// Whether a thumbnail's pixel is on its edge.
fn is_rim(at: &usize) -> bool {
    [at % THUMBNAIL, at / THUMBNAIL].iter().any(|it| [0, THUMBNAIL - 1].contains(it))
}
