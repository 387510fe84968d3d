//! Turns a program's pixels into an image.

use image::RgbImage;

use crate::error::Error;

/// The most pixels that an image may have.
pub const MAX_PIXELS: u64 = 120_000_000;

pub(crate) fn check_size(width: u32, height: u32) -> Result<(), Error> {
    if u64::from(width) * u64::from(height) > MAX_PIXELS {
        return Err(Error::TooManyPixels);
    }
    Ok(())
}

/// An image from its rows of pixels. Their length tells whether each is grey, grey and alpha, RGB
/// or RGBA. What is transparent is shown on white.
pub fn from_pixels(width: u32, height: u32, bytes: Vec<u8>) -> Result<RgbImage, Error> {
    check_size(width, height)?;
    let pixels = width as usize * height as usize;
    if pixels == 0 || !bytes.len().is_multiple_of(pixels) {
        return Err(Error::BadPixels);
    }
    let on_white = |value: u8, alpha: u8| {
        255 - ((u32::from(255 - value) * u32::from(alpha) + 127) / 255) as u8
    };
    let rgb = match bytes.len() / pixels {
        1 => each_pixel(&bytes, |[grey]| [grey; 3]),
        2 => each_pixel(&bytes, |[grey, alpha]| [on_white(grey, alpha); 3]),
        3 => bytes,
        4 => each_pixel(&bytes, |[r, g, b, a]| [on_white(r, a), on_white(g, a), on_white(b, a)]),
        _ => return Err(Error::BadPixels),
    };
    Ok(RgbImage::from_raw(width, height, rgb).expect("there are three bytes for each pixel"))
}

fn each_pixel<const N: usize>(bytes: &[u8], to_rgb: impl Fn([u8; N]) -> [u8; 3]) -> Vec<u8> {
    let pixels: Vec<[u8; 3]> = bytes.as_chunks().0.iter().map(|&pixel| to_rgb(pixel)).collect();
    pixels.into_flattened()
}
