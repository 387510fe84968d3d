//! Random marks: numbers in many fonts, and the words and shapes that must not pass for them.

use ab_glyph::{Font, FontArc, PxScale, ScaleFont, point};
use image::{GrayImage, Luma};
use imageproc::drawing::{draw_filled_ellipse_mut, draw_polygon_mut};
use imageproc::geometric_transformations::{Border, Interpolation, warp_with};
use imageproc::point::Point;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::Random;
use super::fonts::Family;

/// The canvas's width and height, and a digit's usual height on it.
pub const CANVAS: [u32; 2] = [72, 56];
pub const HEIGHT: f32 = 28.0;

/// None of these passes for a digit.
const LETTERS: &[u8] = b"ACEFHKMNPRUVWXYacdefhkmnprtuvwxy#%&*+=<>?@";

/// How much ink is on each pixel of the canvas.
pub type Ink = GrayImage;

pub fn blank() -> Ink {
    Ink::new(CANVAS[0], CANVAS[1])
}

/// About normally distributed around 0.
pub fn jitter(random: &mut Random, spread: f32) -> f32 {
    (0..3).map(|_| random.random_range(-spread..=spread)).sum()
}

pub fn letters(random: &mut Random, count: usize) -> String {
    (0..count).map(|_| char::from(*LETTERS.choose(random).expect("there are letters"))).collect()
}

/// A font, and how it is set.
pub struct Pen<'a> {
    font: &'a FontArc,
    scale: PxScale,
    /// Added to the space between two characters, in pixels.
    pub spacing: f32,
}

impl Pen<'_> {
    pub fn new<'a>(families: &'a [Family], random: &mut Random, height: f32) -> Pen<'a> {
        // A family's first faces are its thinnest, which few games use.
        let family = families.choose(random).expect("there are fonts");
        let face = random.random_range(0..family.len()).max(random.random_range(0..family.len()));
        let font = &family[face];
        let eight = font.outline_glyph(font.glyph_id('8').with_scale(100.0));
        let y = 100.0 * height / eight.expect("the font has digits").px_bounds().height();
        let scale = PxScale { x: y * jitter(random, 0.1).exp(), y };
        Pen { font, scale, spacing: height * jitter(random, 0.04) }
    }

    /// Writes text so that the middle of its ink is so far from the canvas's.
    pub fn write(&self, ink: &mut Ink, text: &str, offset: [f32; 2]) {
        let (mut x, font) = (0.0, self.font.as_scaled(self.scale));
        let outline = |letter| {
            let glyph = font.glyph_id(letter).with_scale_and_position(self.scale, point(x, 0.0));
            x += font.h_advance(glyph.id) + self.spacing;
            font.outline_glyph(glyph)
        };
        let glyphs: Vec<_> = text.chars().filter_map(outline).collect();
        let [right, down] = [0, 1].map(|axis| {
            let corners = glyphs.iter().flat_map(|it| [it.px_bounds().min, it.px_bounds().max]);
            let edges = corners.map(|corner| [corner.x, corner.y][axis]);
            let (least, most) =
                edges.fold((f32::MAX, f32::MIN), |(a, b), it| (a.min(it), b.max(it)));
            (CANVAS[axis] as f32 - least - most) / 2.0 + offset[axis]
        });
        for glyph in glyphs {
            let corner = glyph.px_bounds().min;
            let (left, top) = ((corner.x + right) as i32, (corner.y + down) as i32);
            glyph.draw(|x, y, cover| {
                let (x, y) = (x.wrapping_add_signed(left), y.wrapping_add_signed(top));
                if let Some(Luma([value])) = ink.get_pixel_mut_checked(x, y) {
                    *value = value.saturating_add((255.0 * cover) as u8);
                }
            });
        }
    }
}

/// Turns and slants the ink a little, and sometimes makes it wobble as handwriting does.
pub fn bent(ink: &Ink, random: &mut Random) -> Ink {
    let (turn, slant) = (jitter(random, 0.05), jitter(random, 0.07));
    let wobble = if random.random_bool(0.4) { 1.1 } else { 0.0 };
    let [across, down] = [CANVAS[1], CANVAS[0]].map(|length| -> Vec<f32> {
        let (size, phase) = (jitter(random, wobble), random.random_range(0.0..6.3));
        let pace = random.random_range(0.1..0.3);
        (0..length).map(|at| size * (phase + pace * at as f32).sin()).collect()
    });
    let source = move |x: f32, y: f32| {
        let (right, below) = (x - CANVAS[0] as f32 / 2.0, y - CANVAS[1] as f32 / 2.0);
        (x + (turn + slant) * below + across[y as usize], y - turn * right + down[x as usize])
    };
    warp_with(ink, source, Interpolation::Bilinear, Border::Replicate)
}

/// A box, a disc or something between, with these half sides, so far from the canvas's middle.
pub fn badge([width, height]: [f32; 2], roundness: f32, offset: [f32; 2]) -> Ink {
    let radius = roundness * width.min(height);
    Ink::from_fn(CANVAS[0], CANVAS[1], |x, y| {
        let x = (x as f32 - CANVAS[0] as f32 / 2.0 - offset[0]).abs() - width + radius;
        let y = (y as f32 - CANVAS[1] as f32 / 2.0 - offset[1]).abs() - height + radius;
        let outside = (x.max(0.0).powi(2) + y.max(0.0).powi(2)).sqrt() + x.max(y).min(0.0) - radius;
        Luma([(255.0 * (0.5 - outside)) as u8])
    })
}

/// A few ellipses and triangles within this distance of the middle, as in an icon or a drawing.
pub fn scrawl(random: &mut Random, reach: i32) -> Ink {
    let mut ink = blank();
    for turn in 0..random.random_range(1..5) {
        let shade = Luma([if turn == 0 || random.random_bool(0.6) { 255 } else { 0 }]);
        let [a, b, c] = [(); 3].map(|()| {
            let [x, y] = CANVAS.map(|side| side as i32 / 2 + random.random_range(-reach..=reach));
            Point::new(x, y)
        });
        if a != c && random.random_bool(0.6) {
            draw_polygon_mut(&mut ink, &[a, b, c], shade);
        } else {
            let [across, down] = [(); 2].map(|()| random.random_range(2..=reach * 2 / 3));
            draw_filled_ellipse_mut(&mut ink, (a.x, a.y), across, down, shade);
        }
    }
    ink
}

/// Smooth noise, whose features are about so many pixels across.
pub fn clouds(random: &mut Random, [across, down]: [f32; 2]) -> Ink {
    let stride = (CANVAS[0] as f32 / across) as usize + 2;
    let count = stride * ((CANVAS[1] as f32 / down) as usize + 2);
    let knots: Vec<f32> = (0..count).map(|_| random.random_range(0.0..256.0)).collect();
    Ink::from_fn(CANVAS[0], CANVAS[1], |x, y| {
        let (x, y) = (x as f32 / across, y as f32 / down);
        let (column, row) = (x as usize, y as usize);
        let between = |a: f32, b: f32, share: f32| a + (b - a) * share;
        let along = |at: usize| between(knots[at], knots[at + 1], x - column as f32);
        let at = row * stride + column;
        Luma([between(along(at), along(at + stride), y - row as f32) as u8])
    })
}

/// A new ink from each pixel of an old one.
pub fn shaded(ink: &Ink, shade: impl Fn(f32) -> f32) -> Ink {
    let bytes = ink.iter().map(|&value| (255.0 * shade(f32::from(value) / 255.0)) as u8).collect();
    Ink::from_raw(ink.width(), ink.height(), bytes).expect("the size is the same")
}

/// The ink where the other has none.
pub fn without(mut ink: Ink, other: &Ink) -> Ink {
    ink.iter_mut().zip(other.iter()).for_each(|(value, &less)| *value = value.saturating_sub(less));
    ink
}
