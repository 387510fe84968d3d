//! Prepares the pixels around a number for the network that reads them.

use image::RgbImage;

use super::network::WINDOW;
use crate::area::{Area, Colour, brightness, sample};
use crate::averages::{mean, mean_colour};

const COLUMNS: usize = WINDOW.0[0];
const ROWS: usize = WINDOW.0[1];
/// A digit is scaled to about so many of the window's rows.
const DIGIT_ROWS: f32 = 13.0;
/// Differences of colour below this are noise, and are not amplified.
const NOISE: f32 = 1.5;

/// The network's input for a number with this centre and height. It has two channels: brightness,
/// and the mix of red, green and blue that varies most, which shows red on an equally light green.
pub fn window(image: &RgbImage, centre: [f32; 2], height: f32) -> Vec<f32> {
    let sides = [COLUMNS, ROWS].map(|side| side as f32 * height / DIGIT_ROWS);
    let colours = sample(image, Area::around(centre, sides), [COLUMNS, ROWS]);
    let mix = principal_axis(&middle(&colours, 7, 4));
    let light = normalised(colours.iter().map(|&colour| brightness(colour)).collect());
    let mixed = normalised(colours.iter().map(|&colour| dot(colour, mix)).collect());
    light.into_iter().zip(mixed).flat_map(<[f32; 2]>::from).collect()
}

/// The window without so many columns and rows on each side.
fn middle<T: Copy>(values: &[T], columns: usize, rows: usize) -> Vec<T> {
    let inner = values.chunks(COLUMNS).take(ROWS - rows).skip(rows);
    inner.flat_map(|row| &row[columns..COLUMNS - columns]).copied().collect()
}

fn dot(a: Colour, b: Colour) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The direction in which colours vary most, by power iteration.
fn principal_axis(colours: &[Colour]) -> Colour {
    let centre = mean_colour(colours);
    let covariance = [0, 1, 2].map(|a| {
        [0, 1, 2].map(|b| mean(colours.iter().map(|it| (it[a] - centre[a]) * (it[b] - centre[b]))))
    });
    (0..8).fold([0.5, 0.8, 0.3], |axis, _| {
        let next = covariance.map(|row| dot(row, axis));
        next.map(|part| part / (dot(next, next).sqrt() + 1e-6))
    })
}

/// Gives every number the same contrast, and makes it light on dark. Only the middle counts, so
/// that a tile's bold edge does not drown a faint number.
fn normalised(values: Vec<f32>) -> Vec<f32> {
    let inner = middle(&values, 7, 4);
    let level = mean(inner.iter().copied());
    let spread = mean(inner.iter().map(|value| (value - level).powi(2))).sqrt() + NOISE;
    let is_dark = mean(middle(&values, 11, 6)) < level;
    let scale = if is_dark { -1.0 / spread } else { 1.0 / spread };
    values.iter().map(|value| ((value - level) * scale).clamp(-3.0, 3.0)).collect()
}
