//! Made-up pictures: hills under a sky, with things strewn over them.

use image::imageops::{FilterType, resize};
use image::{Rgb, RgbImage};
use rand::RngExt;

use super::brush::{Random, any_colour, fill, mix};

const SIDE: u32 = 420;

/// One in three is a flat drawing. The others are shaded and grainy, as a photo is.
pub fn picture(random: &mut Random) -> RgbImage {
    let (side, shading) = (SIDE as f32, if random.random_bool(0.33) { 0.0 } else { 0.6 });
    let (high, low) = (any_colour(random), any_colour(random));
    let mut image = RgbImage::from_fn(SIDE, SIDE, |_, y| mix(high, low, y as f32 / side));
    for hill in 1..4 {
        let (near, far) = (any_colour(random), any_colour(random));
        let waves: [(f32, f32); 4] = random.random();
        for x in 0..SIDE {
            let wave = |(at, (size, phase)): (i32, &(f32, f32))| {
                let pace = 2.3_f32.powi(at);
                60.0 * size / pace * (x as f32 * pace / 110.0 + 6.3 * phase).sin()
            };
            let top = side * hill as f32 / 4.2 + (0..).zip(&waves).map(wave).sum::<f32>();
            fill(&mut image, [x as f32, top, 1.0, side], 0.0, |_, y| {
                mix(far, near, shading * y / 90.0)
            });
        }
    }
    for _ in 0..random.random_range(15..70) {
        let [x, y] = [(); 2].map(|()| random.random_range(-30.0..side));
        let width = random.random_range(2.2_f32..5.0).exp();
        let height = width * random.random_range(0.6..1.6);
        let (lit, shaded) = (any_colour(random), any_colour(random));
        let shade = |x: f32, y: f32| mix(lit, shaded, shading * (x + y) / (width + height));
        fill(&mut image, [x, y, width, height], width * random.random_range(0.3..1.0), shade);
    }
    for knots in [5, 20, 90].into_iter().filter(|_| shading > 0.0) {
        let noise = RgbImage::from_fn(knots, knots, |_, _| Rgb([random.random(); 3]));
        let noise = resize(&noise, SIDE, SIDE, FilterType::Triangle);
        image
            .pixels_mut()
            .zip(noise.pixels())
            .for_each(|(pixel, &grain)| *pixel = mix(*pixel, grain, 0.1));
    }
    image
}
