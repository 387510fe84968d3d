//! All that is around a board, and what happens to a screenshot afterwards.

use ab_glyph::FontArc;
use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;
use image::imageops::{FilterType, resize};
use imageproc::geometric_transformations::{Border, Interpolation, rotate_about_center};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::brush::{Place, Random, Stamp, any_colour, fill, mix, unlike};

const WORDS: &[&str] = &[
    "New game",
    "Moves: 12",
    "0:47",
    "15 Puzzle",
    "Best 128",
    "Level 3",
    "4 x 4",
    "Undo",
    "Shuffle",
    "10:24",
    "87%",
    "3",
    "21",
    "Time 01:16.5",
    "Solve",
    "1. Move 7 left",
    "Score 2,450",
];

/// The size of a phone's screen, a window or a close crop, for a board of this size.
pub fn sides([width, height]: [f32; 2], random: &mut Random) -> [f32; 2] {
    let (across, down) = match random.random_range(0..10) {
        0 => (1.0, 1.0),
        1..6 => (random.random_range(1.0..1.25), random.random_range(1.5..2.3)),
        _ => (random.random_range(1.4..3.0), random.random_range(1.1..1.8)),
    };
    [(width * across).ceil(), (height * down).ceil()]
}

/// A plain, shaded or pictured background, with a title bar, buttons, clocks and scores.
pub fn backdrop(
    sides: [f32; 2],
    wallpaper: &RgbImage,
    font: &FontArc,
    random: &mut Random,
) -> RgbImage {
    let ([width, height], paper, far) = (sides, any_colour(random), any_colour(random));
    let mut image = match random.random_range(0..7) {
        0 => resize(wallpaper, width as u32, height as u32, FilterType::Triangle),
        1 => RgbImage::from_fn(width as u32, height as u32, |_, y| {
            mix(paper, far, y as f32 / height)
        }),
        _ => RgbImage::from_pixel(width as u32, height as u32, paper),
    };
    let unit = width.min(height) / 30.0;
    fill(&mut image, [0.0, 0.0, width, 2.5 * unit], 0.0, |_, _| far);
    for _ in 0..random.random_range(2..9) {
        let (x, y) = (random.random_range(0.0..width * 0.7), random.random_range(0.0..height));
        let size = unit * random.random_range(-0.3_f32..1.0).exp();
        let button = random.random_bool(0.5).then(|| any_colour(random));
        let ink = unlike(button.unwrap_or(paper), random);
        for at in 0..random.random_range(1..4) {
            let place = [x + at as f32 * 10.5 * size, y, 10.0 * size, 3.0 * size];
            if let Some(colour) = button {
                fill(&mut image, place, size / 2.0, |_, _| colour);
            }
            let stamp = Stamp::new(font, WORDS.choose(random).unwrap(), size);
            stamp.press(&mut image, [place[0] + 5.0 * size, y + 1.5 * size], ink, 1.0);
        }
    }
    image
}

/// Scales half of the screenshots and saves half as JPEG, as sharing them does. A camera's photo is
/// also turned a little, unevenly lit and grainy.
pub fn worn(
    mut image: RgbImage,
    board: &mut Place,
    is_photo: bool,
    random: &mut Random,
) -> RgbImage {
    if is_photo {
        let (angle, width) = (random.random_range(-0.04..0.04), image.width() as f32);
        image = rotate_about_center(&image, angle, Interpolation::Bilinear, Border::Replicate);
        for (x, _, pixel) in image.enumerate_pixels_mut() {
            let light = 0.7 + 0.3 * x as f32 / width + random.random_range(-0.03..0.03);
            pixel.0 = pixel.0.map(|value| (f32::from(value) * light) as u8);
        }
    }
    if random.random_bool(0.5) {
        let scale = random.random_range(0.65..1.3);
        let [width, height] = [image.width(), image.height()].map(|it| (it as f32 * scale) as u32);
        image = resize(&image, width, height, FilterType::CatmullRom);
        *board = board.map(|it| it * scale);
    }
    if is_photo || random.random_bool(0.5) {
        let (mut jpeg, quality) = (Vec::new(), random.random_range(60..93));
        JpegEncoder::new_with_quality(&mut jpeg, quality).encode_image(&image).unwrap();
        image = npuzzle_vision::decode(&jpeg).unwrap();
    }
    image
}
