//! Shapes, text and colours.

use ab_glyph::{Font, FontArc};
use image::{GrayImage, Luma, Rgb, RgbImage};
use imageproc::drawing::{draw_text_mut, text_size};
use imageproc::pixelops::interpolate;
use rand::RngExt;

pub type Random = rand::rngs::Xoshiro256PlusPlus;
pub type Colour = Rgb<u8>;
/// Left, top, width and height.
pub type Place = [f32; 4];

pub const WHITE: Colour = Rgb([255; 3]);
pub const BLACK: Colour = Rgb([0; 3]);

pub fn any_colour(random: &mut Random) -> Colour {
    match random.random_range(0..3) {
        0 => Rgb([random.random_range(-60..315).clamp(0, 255) as u8; 3]),
        _ => Rgb(random.random()),
    }
}

/// A colour that can be read on another.
pub fn unlike(other: Colour, random: &mut Random) -> Colour {
    let light = |Rgb([r, g, b]): Colour| 0.3 * r as f32 + 0.59 * g as f32 + 0.11 * b as f32;
    loop {
        let colour = any_colour(random);
        if (light(colour) - light(other)).abs() > 60.0 {
            return colour;
        }
    }
}

pub fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    let share = share.clamp(0.0, 1.0);
    interpolate(to, from, share)
}

pub fn grown([x, y, width, height]: Place, by: f32) -> Place {
    [x - by, y - by, width + 2.0 * by, height + 2.0 * by]
}

/// Fills a box with round corners. `shade` is given each pixel's place within the box.
pub fn fill(image: &mut RgbImage, place: Place, radius: f32, shade: impl Fn(f32, f32) -> Colour) {
    let [left, top, width, height] = place;
    let radius = radius.min(width / 2.0).min(height / 2.0);
    for y in top as u32..((top + height).ceil() as u32).min(image.height()) {
        for x in left as u32..((left + width).ceil() as u32).min(image.width()) {
            let (across, down) = (x as f32 + 0.5 - left, y as f32 + 0.5 - top);
            let a = (across - width / 2.0).abs() - width / 2.0 + radius;
            let b = (down - height / 2.0).abs() - height / 2.0 + radius;
            let outside = if a > 0.0 && b > 0.0 { a.hypot(b) } else { a.max(b) } - radius;
            let colour = shade(across, down);
            image[(x, y)] =
                if outside < -0.5 { colour } else { mix(image[(x, y)], colour, 0.5 - outside) };
        }
    }
}

/// Some text, ready to be stamped.
pub struct Stamp {
    mask: GrayImage,
    /// The middle of its digits.
    middle: [f32; 2],
}

impl Stamp {
    pub fn new(font: &FontArc, text: &str, digit_height: f32) -> Stamp {
        let eight = font.outline_glyph(font.glyph_id('8').with_scale(100.0)).unwrap().px_bounds();
        let scale = 100.0 * digit_height / eight.height();
        let ascent = scale * font.ascent_unscaled() / font.height_unscaled();
        let (width, margin) = (text_size(scale, font, text).0, digit_height as u32 / 2);
        let mut mask = GrayImage::new(width + 2 * margin, scale as u32 + 2 * margin);
        draw_text_mut(&mut mask, Luma([255]), margin as i32, margin as i32, scale, font, text);
        let middle = [mask.width() as f32 / 2.0, margin as f32 + ascent - digit_height / 2.0];
        Stamp { mask, middle }
    }

    pub fn press(&self, image: &mut RgbImage, [x, y]: [f32; 2], colour: Colour, opacity: f32) {
        let (left, top) =
            ((x - self.middle[0]).round() as i32, (y - self.middle[1]).round() as i32);
        for (x, y, &Luma([cover])) in self.mask.enumerate_pixels().filter(|it| it.2[0] > 0) {
            let (x, y) = (x.wrapping_add_signed(left), y.wrapping_add_signed(top));
            if let Some(pixel) = image.get_pixel_mut_checked(x, y) {
                *pixel = mix(*pixel, colour, opacity * f32::from(cover) / 255.0);
            }
        }
    }
}
