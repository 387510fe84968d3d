//! Reads a board of numbers.
//!
//! ```text
//! blobs -> marks -> lattices -> cells -> a board
//! ```
//!
//! Blobs of ink are found, and a quick network reads their shapes. Those that stand in rows and
//! columns show where the cells are. A second network then reads each cell's pixels, and the
//! numbers are dealt out to the cells at the least cost.

pub mod blobs;
mod board;
mod cells;
mod lattice;
mod marks;
pub mod network;
pub mod window;

use image::{GrayImage, RgbImage};
use npuzzle_core::Size;

use crate::area::Area;
use crate::guess::Guess;
use cells::Cells;
use lattice::Lattice;

/// So many lattices have their pixels read.
const MAX_LATTICES: usize = 4;

/// A way to see an image in grey: the weights of red, green and blue out of 256, and the distance
/// between thresholds.
pub type View = ([i32; 3], u8);

pub const BRIGHTNESS: View = ([77, 150, 29], 16);
/// For faint numbers, and for those that differ from their tiles only in hue.
pub const CLOSER_VIEWS: [View; 2] = [([77, 150, 29], 6), ([128, 0, -128], 8)];

/// The boards that the blobs of one view lead to.
pub fn from_blobs(image: &RgbImage, (weights, step): View, size: Option<Size>) -> Vec<Guess> {
    let floor: i32 = weights.iter().map(|weight| 255 * weight.min(&0)).sum();
    let grey = |pixel: &[u8; 3]| {
        (((0..3).map(|at| weights[at] * i32::from(pixel[at])).sum::<i32>() - floor) >> 8) as u8
    };
    let greys = image.as_chunks().0.iter().map(grey).collect();
    let greys = GrayImage::from_raw(image.width(), image.height(), greys).expect("it is whole");
    let marks = marks::find_marks(blobs::find_blobs(&greys, step));

    let rate = |lattice: Lattice| {
        let cells = Cells::new(lattice, &marks);
        let &(rating, _) = board::likely_frames(&cells, None).first()?;
        (rating > 2.0).then_some((rating, cells))
    };
    let mut rated: Vec<_> = lattice::find_lattices(&marks).into_iter().filter_map(rate).collect();
    rated.sort_by(|a, b| b.0.total_cmp(&a.0));
    let (mut guesses, mut tries) = (Vec::<Guess>::new(), 0);
    for (_, mut cells) in rated {
        let is_known = |it: &Guess| it.is_sure() && it.area.contains(cells.lattice.origin);
        if tries < MAX_LATTICES && !guesses.iter().any(is_known) {
            tries += 1;
            guesses.extend(board::read_board(&mut cells, image, size));
        }
    }
    guesses
}

/// The board in a grid that was found by its lines. This reads numbers that make no blobs, such as
/// those in relief, if they are in the middle of their tiles.
pub fn from_grid(image: &RgbImage, area: Area, size: Size, wanted: Option<Size>) -> Option<Guess> {
    let [width, height] =
        [area.width() / size.width() as f32, area.height() / size.height() as f32];
    let [column, row] = [size.width(), size.height()].map(|count| (count / 2) as f32 - 0.5);
    let origin = [area.start[0] + column * width, area.start[1] + row * height];
    let with_digits = |share: f32| {
        let steps = [[width, 0.0], [0.0, height]];
        let mut cells =
            Cells::new(Lattice { origin, steps, height: share * height.min(width) }, &[]);
        // The middle four cells show whether it is worth going on.
        cells.read_pixels(image, [[0, 0], [1, 1]]);
        (cells.numbers().len() >= 2).then(|| board::read_board(&mut cells, image, wanted))?
    };
    let guesses = [0.2, 0.29, 0.42, 0.6].into_iter().filter_map(with_digits);
    guesses.max_by(|a, b| a.evidence.total_cmp(&b.evidence))
}
