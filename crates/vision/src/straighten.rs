//! Undoes the perspective of a photo that was taken at a slant.

use image::RgbImage;
use imageproc::geometric_transformations::{Border, Interpolation, Projection, warp_into};

use crate::error::Error;
use crate::reading::Rect;

/// The longest side of a straightened board, in pixels.
const MAX_SIDE: f32 = 1200.0;
/// So much of the board's side is kept around it, in case a corner was put a little inside.
const MARGIN: f32 = 0.08;

/// The board as if seen from straight above, with a margin, and where it is in that new image.
/// The corners are in pixels, clockwise from the top left.
pub fn straighten(image: &RgbImage, corners: [(f32, f32); 4]) -> Result<(RgbImage, Rect), Error> {
    let sides = [0, 1, 2, 3].map(|at| {
        let (from, to) = (corners[at], corners[(at + 1) % 4]);
        (to.0 - from.0, to.1 - from.1)
    });
    let turns_right = |at: usize| {
        let (side, next) = (sides[at], sides[(at + 1) % 4]);
        side.0 * next.1 > side.1 * next.0
    };
    if !(0..4).all(turns_right) {
        return Err(Error::BadCorners);
    }
    let [top, right, bottom, left] = sides.map(|(x, y)| x.hypot(y));
    let (width, height) = ((top + bottom) / 2.0, (left + right) / 2.0);
    let scale = (MAX_SIDE / width.max(height)).min(1.0);
    let [width, height] = [width, height].map(|side| (side * scale).ceil());
    let margin = (MARGIN * width.max(height)).ceil();
    let (right, bottom) = (margin + width, margin + height);
    let square = [(margin, margin), (right, margin), (right, bottom), (margin, bottom)];
    let projection = Projection::from_control_points(corners, square).ok_or(Error::BadCorners)?;
    let mut straight = RgbImage::new((right + margin) as u32, (bottom + margin) as u32);
    warp_into(image, projection, Interpolation::Bilinear, Border::Replicate, &mut straight);
    Ok((straight, [margin, margin, right, bottom].map(|edge| edge as u32).try_into()?))
}
