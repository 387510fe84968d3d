//! Reads a sliding-tile puzzle from a screenshot.

#[cfg(feature = "decode")]
mod decode;
mod error;
mod hints;
mod pixels;
mod reading;
#[cfg(feature = "straighten")]
mod straighten;

#[cfg(feature = "decode")]
pub use decode::{MAX_BYTES, decode, is_image};
pub use error::Error;
pub use hints::{Earlier, Hints};
pub use image::RgbImage;
pub use pixels::{MAX_PIXELS, from_pixels};
pub use reading::{Kind, Reading, Rect};
#[cfg(feature = "straighten")]
pub use straighten::straighten;

/// Finds the board in a screenshot, and reads it.
pub fn read(_image: &RgbImage, _hints: &Hints) -> Result<Reading, Error> {
    Err(Error::NoBoard)
}

/// Finds the pieces of an earlier screenshot in a later one of the same game. The reading numbers
/// each piece by the cell on which it stood then, from 1. Another game gives `None`.
pub fn find_again(_image: &RgbImage, _earlier: &Earlier) -> Option<Reading> {
    None
}
