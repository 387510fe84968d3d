//! Turns a file's bytes into an image.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbImage};

use crate::error::Error;
use crate::pixels::{check_size, from_pixels};

/// The most bytes that an image's file may have.
pub const MAX_BYTES: usize = 50_000_000;

const CUT_SHORT: &str = "it is cut short";

fn format_of(start: &[u8]) -> Option<ImageFormat> {
    image::guess_format(start).ok().filter(ImageFormat::reading_enabled)
}

/// Whether a file that starts with these bytes is a PNG, a JPEG or a WebP. Twelve are enough.
pub fn is_image(start: &[u8]) -> bool {
    format_of(start).is_some()
}

/// The image in a PNG, JPEG or WebP file, turned upright if a camera has said how.
pub fn decode(bytes: &[u8]) -> Result<RgbImage, Error> {
    let format = format_of(bytes).ok_or(Error::OtherFormat)?;
    if bytes.len() > MAX_BYTES {
        return Err(Error::TooManyBytes);
    }
    let damaged = |error| match error {
        // Reading from memory fails only at the end of the bytes.
        ImageError::IoError(_) => Error::Damaged(CUT_SHORT.into()),
        _ => Error::Damaged(error.to_string()),
    };
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    if format == ImageFormat::Jpeg && !is_whole_jpeg(bytes) {
        return Err(Error::Damaged(CUT_SHORT.into()));
    }
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    let (width, height) = (image.width(), image.height());
    let bytes = match image.as_flat_samples_u16() {
        Some(deep) => deep.samples.iter().map(|sample| (sample >> 8) as u8).collect(),
        None => image.into_bytes(),
    };
    from_pixels(width, height, bytes)
}

/// The decoder paints the missing part of a JPEG grey, and says nothing. A whole one has an end
/// marker after its headers, which are skipped since one of them may hold a small JPEG of its own.
fn is_whole_jpeg(bytes: &[u8]) -> bool {
    let mut rest = &bytes[2..];
    while let [0xFF, 0xC0..=0xCF | 0xDB..=0xFE, high, low, ..] = *rest {
        rest = rest.get(2 + usize::from(u16::from_be_bytes([high, low]))..).unwrap_or_default();
    }
    rest.windows(2).any(|pair| pair == [0xFF, 0xD9])
}
