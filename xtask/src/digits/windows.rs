//! Examples for the network that reads the pixels around a number: tiles in every style.

use image::codecs::jpeg::JpegEncoder;
use image::imageops::thumbnail;
use image::{Luma, RgbImage};
use imageproc::filter::box_filter;
use imageproc::geometric_transformations::{Border, translate};
use npuzzle_vision::training::window;
use rand::RngExt;

use super::fonts::Family;
use super::ink::{self, CANVAS, HEIGHT, Ink, Pen, jitter};
use super::{Example, Random};

type Colour = [f32; 3];

pub fn example(families: &[Family], random: &mut Random) -> Example {
    let (image, number) = tile(families, random);
    let centre = [image.width() as f32 / 2.0, image.height() as f32 / 2.0];
    Example {
        input: window(&image, centre, HEIGHT * image.height() as f32 / CANVAS[1] as f32),
        number,
    }
}

/// The middle of a tile, and its number if it has one.
fn tile(families: &[Family], random: &mut Random) -> (RgbImage, Option<usize>) {
    let height = HEIGHT * (jitter(random, 0.14) - 0.04).exp();
    let offset = [jitter(random, 0.11), jitter(random, 0.09)].map(|share| share * HEIGHT);
    let (pen, mut marks) = (Pen::new(families, random, height), ink::blank());
    let number = match random.random_range(0..100) {
        0..36 => Some(random.random_range(0..10)),
        36..58 => Some(random.random_range(10..20)),
        58..84 => Some(random.random_range(20..100)),
        _ => None,
    };
    let text = match (number, random.random_range(0..20)) {
        (Some(number), 0) => format!("{number:02}"),
        (Some(number), _) => number.to_string(),
        (None, count @ 1..=5) => ink::letters(random, count),
        (None, 6..10) => {
            marks = ink::scrawl(random, 16);
            String::new()
        }
        (None, _) => String::new(),
    };
    pen.write(&mut marks, &text, offset);
    // Some toys underline 6 and 9.
    if text.len() == 1 && random.random_bool(0.03) {
        pen.write(&mut marks, "_", [offset[0], offset[1] + 0.65 * height]);
    }
    // On a crowded board the next tiles' numbers are in sight.
    let pitch = height * random.random_range(1.0 + 0.45 * text.len().max(2) as f32..4.5);
    for side in [-pitch, pitch] {
        let other = random.random_range(1..if text.len() == 1 { 16 } else { 40 }).to_string();
        pen.write(&mut marks, &other, [offset[0] + side, offset[1]]);
    }

    let mut painter = Painter::new(random);
    painter.background(pitch / 2.0, offset);
    let marks =
        if painter.random.random_bool(0.6) { ink::bent(&marks, painter.random) } else { marks };
    painter.letter(&marks);
    (painter.photograph(), number)
}

struct Painter<'a> {
    random: &'a mut Random,
    pixels: Vec<Colour>,
    /// The main colour behind the number, and how far the rest strays from it.
    paper: Colour,
    clutter: f32,
}

impl Painter<'_> {
    fn new(random: &mut Random) -> Painter<'_> {
        let paper = any_colour(random);
        Painter {
            random,
            pixels: vec![paper; (CANVAS[0] * CANVAS[1]) as usize],
            paper,
            clutter: 0.0,
        }
    }

    fn paint(&mut self, ink: &Ink, colour: Colour, opacity: f32) {
        for (pixel, &cover) in self.pixels.iter_mut().zip(ink.iter()) {
            let share = opacity * f32::from(cover) / 255.0;
            *pixel = [0, 1, 2].map(|at| pixel[at] + share * (colour[at] - pixel[at]));
        }
    }

    /// A colour that differs from another by at least so much, in some channel.
    fn unlike(&mut self, other: Colour, least: f32) -> Colour {
        loop {
            let colour = any_colour(self.random);
            if (0..3).any(|at| (colour[at] - other[at]).abs() > least.min(110.0)) {
                return colour;
            }
        }
    }

    /// A plain, shaded, grained or pictured tile, with its edges and perhaps a badge.
    fn background(&mut self, half_pitch: f32, offset: [f32; 2]) {
        let layers = [0, 0, 0, 1, 1, 2, 4][self.random.random_range(0..7)];
        let opacity = self.random.random_range(0.05..if layers == 4 { 1.0 } else { 0.5 });
        for _ in 0..layers {
            let sizes = [(); 2].map(|()| self.random.random_range(0.7_f32..4.5).exp());
            let pattern = match self.random.random_range(0..4) {
                0 => ink::scrawl(self.random, 45),
                _ => ink::clouds(self.random, sizes),
            };
            let colour = any_colour(self.random);
            self.paint(&pattern, colour, opacity);
            self.clutter = 200.0 * opacity;
        }
        let sides = [half_pitch, half_pitch * self.random.random_range(0.8..1.1)];
        let face = ink::badge(sides, self.random.random::<f32>().powi(2), offset);
        let bar = self.random.random_range(1.0_f32..3.0).powi(3);
        let rim = ink::without(ink::badge(sides.map(|side| side + bar), 0.0, offset), &face);
        let colour = any_colour(self.random);
        self.paint(&rim, colour, 1.0);
        if self.random.random_bool(0.1) {
            let (radius, opacity) =
                (self.random.random_range(22.0..34.0), self.random.random_range(0.5..1.0));
            self.paper = any_colour(self.random);
            self.clutter *= 1.0 - opacity;
            self.paint(&ink::badge([radius; 2], 1.0, offset), self.paper, opacity);
        }
    }

    /// Puts the marks on: plain or faint, outlined or hollow, with a shadow or a glow, or in relief.
    fn letter(&mut self, marks: &Ink) {
        let mut fill = self.unlike(self.paper, 50.0 + self.clutter);
        let soft = box_filter(&box_filter(marks, 1, 1), 1, 1);
        let is_calm = self.clutter < 40.0;
        let mut opacity = if is_calm && self.random.random_bool(0.25) {
            self.random.random_range(0.15..0.6)
        } else {
            1.0
        };
        let shift = [(); 2].map(|()| self.random.random_range(-3..=3));
        let style = self.random.random_range(0..20);
        match style {
            0..3 => {
                let (edge, gain) =
                    (self.unlike(self.paper, 80.0), self.random.random_range(2.5..25.0));
                self.paint(&ink::shaded(&soft, |value| gain * value), edge, 1.0);
                fill = if is_calm && style == 0 { self.paper } else { self.unlike(edge, 80.0) };
                opacity = 1.0;
            }
            3..7 => {
                let cast = if style < 5 { marks } else { &box_filter(&soft, 1, 1) };
                let shadow = translate(cast, shift.into(), Border::Constant(Luma([0])));
                let (colour, depth) = (self.unlike(fill, 80.0), self.random.random_range(0.3..1.0));
                self.paint(&shadow, colour, depth);
            }
            7..9 if is_calm => opacity = self.random.random_range(-0.1_f32..0.3).max(0.0),
            _ => {}
        }
        self.paint(marks, fill, opacity);
        // Gilt and gloss have highlights within the strokes.
        if (10..14).contains(&style) {
            let size = self.random.random_range(0.7_f32..3.0).exp();
            let gaps = ink::shaded(&ink::clouds(self.random, [size; 2]), |value| 3.0 * value - 0.8);
            let (colour, depth) = (any_colour(self.random), self.random.random_range(0.4..1.0));
            self.paint(&ink::without(marks.clone(), &gaps), colour, depth);
        }
        if (7..12).contains(&style) {
            let shift =
                if shift == [0, 0] { (1, 1) } else { (shift[0].signum(), shift[1].signum()) };
            let raised = if self.random.random_bool(0.5) { marks } else { &soft };
            let moved = translate(raised, shift, Border::Constant(Luma([0])));
            for (slope, light) in
                [(ink::without(raised.clone(), &moved), 255.0), (ink::without(moved, raised), 0.0)]
            {
                let gain = self.random.random_range(0.6..4.0);
                self.paint(&ink::shaded(&slope, |value| gain * value), [light; 3], 0.85);
            }
        }
    }

    /// Makes it smaller, noisy and perhaps a JPEG.
    fn photograph(self) -> RgbImage {
        let noise = self.random.random::<f32>().powi(4) * 12.0;
        let grainy = |pixel: &Colour| {
            let grain = noise * self.random.random_range(-1.0..1.0);
            pixel.map(|value| (value + grain + 0.5) as u8)
        };
        let bytes = self.pixels.iter().flat_map(grainy).collect();
        let mut image = RgbImage::from_raw(CANVAS[0], CANVAS[1], bytes).expect("it is whole");
        if self.random.random_bool(0.5) {
            let scale = self.random.random_range(0.27..0.8);
            let [width, height] = CANVAS.map(|side| (side as f32 * scale).round() as u32);
            image = thumbnail(&image, width, height);
        }
        if self.random.random_bool(0.25) {
            let (mut jpeg, quality) = (Vec::new(), self.random.random_range(40..95));
            JpegEncoder::new_with_quality(&mut jpeg, quality)
                .encode_image(&image)
                .expect("it fits");
            image = npuzzle_vision::decode(&jpeg).expect("it was just written");
        }
        image
    }
}

/// Greys, black and white are as common as in games.
fn any_colour(random: &mut Random) -> Colour {
    match random.random_range(0..4) {
        0 => [random.random_range(-80.0_f32..335.0).clamp(0.0, 255.0); 3],
        _ => [(); 3].map(|()| random.random_range(0.0..255.0)),
    }
}
