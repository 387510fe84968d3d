//! Pixels to do sums on, and the signs that a piece starts or ends among them.
//!
//! All that is done to find lines is written for upright ones, and done again on the transpose.

use std::ops::Range;

use image::RgbImage;

use crate::area::{Area, Colour, sample};

/// Steps of colour below this are noise.
const NOISE: f32 = 6.0;
/// The evidence where there is no step at all. Two plain pieces may meet unseen.
const FLAT: f32 = 0.22;
/// The image's own border counts as a step of this size.
const BORDER_STEP: f32 = 12.0;

#[derive(Clone)]
pub struct Raster {
    pub width: usize,
    pub pixels: Vec<Colour>,
}

/// The greatest difference in one channel.
pub fn difference(a: Colour, b: Colour) -> f32 {
    (a[0] - b[0]).abs().max((a[1] - b[1]).abs()).max((a[2] - b[2]).abs())
}

impl Raster {
    pub fn of(image: &RgbImage, area: Area, [width, height]: [usize; 2]) -> Raster {
        Raster { width, pixels: sample(image, area, [width, height]) }
    }

    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    pub fn at(&self, x: usize, y: usize) -> Colour {
        self.pixels[y * self.width + x]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[Colour]> {
        self.pixels.chunks(self.width)
    }

    pub fn transposed(&self) -> Raster {
        let mut pixels = Vec::with_capacity(self.pixels.len());
        (0..self.width).for_each(|x| pixels.extend(self.rows().map(|row| row[x])));
        Raster { width: self.height(), pixels }
    }

    /// Only some of the rows.
    pub fn band(&self, rows: Range<usize>) -> Raster {
        let rows = self.rows().take(rows.end).skip(rows.start);
        Raster { width: self.width, pixels: rows.flatten().copied().collect() }
    }
}

/// The evidence, from 0 to 1, that a piece starts or ends just before each column. It is a step of
/// colour that is large beside the steps a little further into the piece.
pub struct Edges {
    /// One more than the raster's width.
    pub width: usize,
    /// For starts and then for ends: row `y` holds the sums over the raster's first `y` rows.
    sums: [Vec<f32>; 2],
}

pub const START: usize = 0;
pub const END: usize = 1;

impl Edges {
    pub fn of(raster: &Raster) -> Edges {
        let width = raster.width + 1;
        let mut sums = [START, END].map(|_| vec![0.0; width * (raster.height() + 1)]);
        let mut steps = vec![0.0; width + 6];
        (steps[3], steps[width + 2]) = (BORDER_STEP, BORDER_STEP);
        for (y, row) in raster.rows().enumerate() {
            for (step, pair) in steps[4..].iter_mut().zip(row.windows(2)) {
                *step = difference(pair[0], pair[1]);
            }
            for (sums, inside) in sums.iter_mut().zip([5, 0]) {
                let (above, below) = sums[y * width..][..2 * width].split_at_mut(width);
                let (own, near, far) = (&steps[3..], &steps[inside..], &steps[inside + 1..]);
                for x in 0..width {
                    below[x] =
                        above[x] + (own[x] + FLAT * NOISE) / (own[x] + near[x] + far[x] + NOISE);
                }
            }
        }
        Edges { width, sums }
    }

    pub fn height(&self) -> usize {
        self.sums[0].len() / self.width - 1
    }

    /// The mean evidence of a `START` or an `END` over some rows.
    pub fn mean(&self, kind: usize, x: usize, rows: &Range<usize>) -> f32 {
        let sum = |y: usize| self.sums[kind][y * self.width + x];
        (sum(rows.end) - sum(rows.start)) / rows.len().max(1) as f32
    }
}

/// The mean of each value and the greatest of it and its neighbours. It forgives a pixel's error.
pub fn widened(values: &[f32]) -> Vec<f32> {
    let around = |at: usize| &values[at.saturating_sub(1)..values.len().min(at + 2)];
    let widen = |at: usize| (values[at] + around(at).iter().fold(f32::MIN, |a, &b| a.max(b))) / 2.0;
    (0..values.len()).map(widen).collect()
}

/// The index nearest to a position, from 0 to `last`.
pub fn index(position: f32, last: usize) -> usize {
    ((position + 0.5) as usize).min(last)
}
