//! Reads a sliding-tile puzzle from a screenshot.

mod area;
mod assignment;
#[cfg(feature = "decode")]
mod decode;
mod error;
mod guess;
mod hints;
mod numbers;
mod pictures;
mod pixels;
mod reading;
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
#[cfg(feature = "straighten")]
pub use straighten::straighten;

/// What the trainer needs. It is no part of the stable interface.
#[cfg(feature = "unstable-training")]
#[doc(hidden)]
pub mod training {
    pub use crate::numbers::blobs::find_blobs;
    pub use crate::numbers::network::{Design, Layer, Network, SHAPE, UNITS, WINDOW, softmax};
    pub use crate::numbers::window::window;
}

pub use screenshot::read;

pub(crate) fn tune(name: &str, default: f32) -> f32 {
    static ALL: std::sync::LazyLock<Vec<(String, f32)>> = std::sync::LazyLock::new(|| std::env::var("T").unwrap_or_default().split(',').filter_map(|it| it.split_once('=')).map(|(a, b)| (a.to_owned(), b.parse().unwrap())).collect());
    ALL.iter().find(|it| it.0 == name).map_or(default, |it| it.1)
}

pub use screenshot::find_again;
