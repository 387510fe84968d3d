//! Images as programs and cameras save them, and those that cannot be read.

use std::io::Cursor;

use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageEncoder, ImageFormat, RgbImage};
use npuzzle_vision::{Error, MAX_BYTES, decode, from_pixels, is_image};

use crate::{sample, sample_bytes, unaided};

fn saved(image: DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.write_to(&mut file, format).unwrap();
    file.into_inner()
}

#[test]
fn every_depth_and_format_gives_the_same_pixels() {
    let small = RgbImage::from_fn(7, 5, |x, y| [30 * x as u8, 50 * y as u8, 9].into());
    let image = DynamicImage::from(small.clone());
    for file in [
        saved(image.to_rgba16().into(), ImageFormat::Png),
        saved(image.to_rgba8().into(), ImageFormat::WebP),
    ] {
        assert_eq!(decode(&file).unwrap(), small);
    }
}

#[test]
fn what_is_transparent_is_white() {
    let pixels = |bytes: &[u8]| from_pixels(2, 1, bytes.to_vec()).map(RgbImage::into_raw);
    assert_eq!(pixels(&[0, 0, 9, 255]).unwrap(), [255, 255, 255, 9, 9, 9]);
    assert_eq!(pixels(&[1, 2, 3, 255, 0, 0, 0, 128]).unwrap(), [1, 2, 3, 127, 127, 127]);
    assert_eq!(pixels(&[1, 2, 3]), Err(Error::BadPixels));
}

#[test]
fn a_camera_that_was_held_sideways_says_so() {
    let (upright, mut file) = (sample("numbers.png"), Vec::new());
    let mut encoder = JpegEncoder::new(&mut file);
    // One Exif field: the orientation is 6, which asks for a quarter turn clockwise.
    let exif = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    encoder.set_exif_metadata(exif.to_vec()).unwrap();
    image::imageops::rotate270(&upright).write_with_encoder(encoder).unwrap();
    assert_eq!(unaided(&decode(&file).unwrap()).unwrap().board, unaided(&upright).unwrap().board);
}

#[test]
fn a_file_that_is_cut_short_is_damaged() {
    let webp = saved(
        image::imageops::thumbnail(&sample("finished.jpg"), 40, 40).into(),
        ImageFormat::WebP,
    );
    for file in [sample_bytes("numbers.png"), sample_bytes("picture.jpg"), webp] {
        for length in [16, file.len() / 2, file.len() * 9 / 10] {
            assert!(matches!(decode(&file[..length]), Err(Error::Damaged(_))), "{length}");
        }
    }
}

#[test]
fn limits_are_checked_before_any_pixel_is_decoded() {
    let mut file = sample_bytes("picture.jpg");
    // The frame's header, in which the height and the width follow the precision.
    let frame = file.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap();
    file[frame + 5..frame + 9].copy_from_slice([11_000_u16.to_be_bytes(); 2].as_flattened());
    assert_eq!(decode(&file), Err(Error::TooManyPixels));
    file.resize(MAX_BYTES + 1, 0);
    assert_eq!(decode(&file), Err(Error::TooManyBytes));
}

#[test]
fn text_is_not_taken_for_an_image() {
    // These start as a PBM file and a BMP file do.
    assert!(!is_image(b"P1: 1 2/3 0") && !is_image(b"BM 1 2/3 0"));
    assert_eq!(decode(b"1 2/3 0"), Err(Error::OtherFormat));
}
