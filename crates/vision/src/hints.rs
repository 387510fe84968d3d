//! What a caller may know about a screenshot.

use image::RgbImage;
use npuzzle_core::Size;

use crate::reading::Rect;

/// The most columns or rows that are read.
pub(crate) const MAX_SIDE: usize = 10;

/// Help for a screenshot that is not read unaided. Each is the command's flag of that name.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Hints {
    /// The board's columns and rows.
    pub size: Option<Size>,
    /// The board is within this part of the image, and may fill it.
    pub crop: Option<Rect>,
    /// The whole picture, as it is when the puzzle is solved.
    pub finished: Option<RgbImage>,
}

/// A screenshot of a picture puzzle whose grid is known.
#[derive(Clone, Debug)]
pub struct Earlier {
    /// The whole screenshot.
    pub image: RgbImage,
    /// Where its grid is.
    pub area: Rect,
    /// The grid's columns and rows.
    pub size: Size,
    /// The gap's cell, counted row by row from 0.
    pub gap: usize,
}
