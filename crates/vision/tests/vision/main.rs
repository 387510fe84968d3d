//! The reader, on screenshots that these tests draw.

mod boards;
mod draw;
mod files;
mod rates;

use ab_glyph::FontArc;
use image::RgbImage;
use npuzzle_vision::{Error, Hints, Reading, decode, read};

/// Sans, serif and typewriter faces, from light to bold.
fn studio() -> draw::Studio {
    let fonts = [
        dejavu::sans::regular(),
        dejavu::sans::bold_oblique(),
        dejavu::sans::extra_light(),
        dejavu::sans_condensed::bold(),
        dejavu::sans_mono::bold(),
        dejavu::serif::bold(),
        dejavu::serif::italic(),
        dejavu::serif_condensed::regular(),
        epaint_default_fonts::HACK_REGULAR,
        epaint_default_fonts::UBUNTU_LIGHT,
    ];
    let fonts = fonts.map(|bytes| FontArc::try_from_slice(bytes).unwrap());
    draw::Studio { fonts: fonts.into(), pictures: Vec::new() }
}

fn sample_bytes(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../../docs/images/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// One of the manual's images.
fn sample(name: &str) -> RgbImage {
    decode(&sample_bytes(name)).unwrap()
}

fn unaided(image: &RgbImage) -> Result<Reading, Error> {
    read(image, &Hints::default())
}
