//! Reads a sliding-tile puzzle from a screenshot of any game: the grid, the gap and each tile.
//! Pixels go in and a [`Reading`] comes out. It opens no file, and solves nothing.
//!
//! ```
//! use npuzzle_vision::{Hints, decode, read};
//!
//! let screenshot = decode(&std::fs::read("../../docs/images/picture.jpg")?)?;
//! let reading = read(&screenshot, &Hints::default())?;
//! assert!(reading.sure);
//! assert_eq!(reading.board, [[4, 1, 3], [7, 2, 6], [5, 8, 0]]);
//! assert!(reading.puzzle(&Default::default())?.is_solvable());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! To learn how it works, start at `screenshot.rs`, and go on to `numbers` and `pictures`.

mod area;
mod assignment;
mod averages;
#[cfg(feature = "decode")]
mod decode;
mod error;
mod guess;
mod hints;
mod numbers;
mod pictures;
mod pixels;
mod reading;
mod scene;
mod screenshot;
#[cfg(feature = "straighten")]
mod straighten;

#[cfg(feature = "decode")]
pub use decode::{MAX_BYTES, decode, is_image};
pub use error::Error;
pub use hints::{Earlier, Hints};
pub use image::RgbImage;
pub use pixels::{MAX_PIXELS, from_pixels};
pub use reading::{Kind, Reading, Rect};
pub use screenshot::{find_again, read};
#[cfg(feature = "straighten")]
pub use straighten::straighten;

/// What the trainer needs. It is no part of the stable interface.
#[cfg(feature = "unstable-training")]
#[doc(hidden)]
pub mod training {
    pub use crate::numbers::blobs::find_blobs;
    pub use crate::numbers::network::{
        Design, Layer, Network, OUTPUTS, SHAPE, UNITS, WINDOW, softmax,
    };
    pub use crate::numbers::window::window;
}
