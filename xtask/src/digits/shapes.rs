//! Examples for the network that reads a blob's shape.

use image::imageops::{FilterType, resize};
use npuzzle_vision::training::find_blobs;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::fonts::Family;
use super::ink::{self, CANVAS, HEIGHT, Ink, Pen};
use super::{Example, Random};

pub fn example(families: &[Family], random: &mut Random) -> Example {
    loop {
        let (ink, number) = mark(families, random);
        let scale = random.random_range(0.27_f32.ln()..0.4).exp().min(1.0);
        let [width, height] = CANVAS.map(|side| (side as f32 * scale) as u32);
        let small = resize(&ink::bent(&ink, random), width, height, FilterType::Triangle);
        // Only blobs under half an image's side are found, so the ink is given more room.
        let mut page = Ink::new(2 * width, 2 * height);
        image::imageops::replace(&mut page, &small, 0, 0);
        let total: f32 = small.iter().map(|&value| f32::from(value) / 255.0).sum();
        let mut blobs = find_blobs(&page, random.random_range(24..64));
        // A number counts only if the blob is most of its ink, and not one piece of it.
        blobs.retain(|blob| {
            let inside = small
                .enumerate_pixels()
                .filter(|(x, y, _)| blob.area.contains([*x as f32, *y as f32]));
            let held: f32 = inside.map(|(_, _, pixel)| f32::from(pixel[0]) / 255.0).sum();
            number.is_none() || (!blob.is_dark && held > 0.75 * total)
        });
        if let Some(blob) = blobs.choose(random) {
            return Example { input: blob.shape.clone(), number };
        }
    }
}

/// A digit, two that touch, or something else.
fn mark(families: &[Family], random: &mut Random) -> (Ink, Option<usize>) {
    let (mut ink, mut pen) = (ink::blank(), Pen::new(families, random, HEIGHT));
    let digit = random.random_range(0..10);
    let number = match random.random_range(0..100) {
        0..50 => digit,
        50..72 => {
            digit + 10 * [1, 1, 1, 1, 1, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9].choose(random).unwrap()
        }
        _ => return (junk(pen, random), None),
    };
    pen.spacing = -HEIGHT * random.random_range(0.03..0.2);
    pen.write(&mut ink, &number.to_string(), [0.0; 2]);
    // A bold outline or a shadow thickens a digit, and may fill its holes.
    if random.random_bool(0.3) {
        let offset = [(); 2].map(|()| random.random_range(-2.5..2.5));
        pen.write(&mut ink, &number.to_string(), offset);
    }
    (ink, Some(number))
}

fn junk(mut pen: Pen, random: &mut Random) -> Ink {
    let mut ink = ink::blank();
    match random.random_range(0..10) {
        0..4 => {
            pen.spacing = -0.15 * HEIGHT;
            let count = random.random_range(1..=2);
            pen.write(&mut ink, &ink::letters(random, count), [0.0; 2]);
            ink
        }
        // A tile with its number cut out, or a frame.
        4..6 => {
            let (sides, roundness) = ([random.random_range(11.0..30.0), 22.0], random.random());
            match random.random_range(0..4) {
                0 => {}
                1 => ink = ink::badge(sides.map(|side| side - 2.0), roundness * 0.3, [0.0; 2]),
                _ => pen.write(&mut ink, &random.random_range(1..16).to_string(), [0.0; 2]),
            }
            ink::without(ink::badge(sides, roundness, [0.0; 2]), &ink)
        }
        6..7 => ink::scrawl(random, 16),
        _ => {
            let (size, level) = (random.random_range(4.0..14.0), random.random_range(0.4..0.7));
            ink::shaded(&ink::clouds(random, [size; 2]), |value| 6.0 * (value - level))
        }
    }
}
