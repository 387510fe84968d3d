//! How a game draws its tiles.

use ab_glyph::FontArc;
use image::RgbImage;
use image::imageops::{FilterType, resize};
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::brush::{
    BLACK, Colour, Place, Random, Stamp, WHITE, any_colour, fill, grown, mix, unlike,
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lettering {
    Plain,
    Faint,
    Shadowed,
    Outlined,
    Embossed,
    /// Small, in a corner of the tile.
    Cornered,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Edging {
    /// The pieces touch.
    None,
    /// Bars part the pieces, and hide nothing.
    Parted,
    /// Lines are drawn over the picture.
    Lined,
    Bevelled,
}

#[derive(Debug)]
pub struct Theme {
    /// Pictures have none.
    pub lettering: Option<Lettering>,
    pub edging: Edging,
    /// The tiles are pieces of a picture.
    pub is_pictured: bool,
    pub tile: [f32; 2],
    pub bar: f32,
    border: f32,
    radius: f32,
    digit_height: f32,
    pub tray: Colour,
    faces: [Colour; 2],
    ink: Colour,
    /// The gap is a tile of this colour, or has a sign in it.
    gap: Option<(Colour, bool)>,
}

impl Theme {
    pub fn new(has_numbers: bool, side: f32, random: &mut Random) -> Theme {
        use Lettering::*;
        let styles =
            [Plain, Plain, Plain, Plain, Plain, Faint, Shadowed, Outlined, Embossed, Cornered];
        let lettering = has_numbers.then(|| *styles.choose(random).unwrap());
        let is_pictured = !has_numbers
            || matches!(lettering, Some(Outlined | Cornered)) && random.random_bool(0.6);
        let edgings =
            [Edging::Parted, Edging::Parted, Edging::Lined, Edging::Bevelled, Edging::None];
        let edging = *edgings[..if is_pictured { 5 } else { 4 }].choose(random).unwrap();
        let tile = [
            side,
            if random.random_bool(0.8) { side } else { side * random.random_range(0.75..1.3) },
        ];
        let tile = tile.map(f32::round);
        let mut thickness = |most: f32| random.random_range(1.0..=(side * most).max(2.0)).round();
        let (bar, border) = match edging {
            Edging::None => (0.0, 0.0),
            Edging::Parted => (thickness(0.1), 0.0),
            Edging::Lined => (0.0, thickness(0.03)),
            Edging::Bevelled => (thickness(0.03) - 1.0, thickness(0.06)),
        };
        let radius = if bar > 0.0 && random.random_bool(0.4) {
            side * random.random_range(0.03..0.14)
        } else {
            0.0
        };
        let share =
            random.random_range(if lettering == Some(Cornered) { 0.12..0.2 } else { 0.2..0.5 });
        let face = any_colour(random);
        let tray = if is_pictured {
            *[WHITE, BLACK, face].choose(random).unwrap()
        } else {
            unlike(face, random)
        };
        let faces =
            [face, mix(face, any_colour(random), if random.random_bool(0.3) { 0.25 } else { 0.0 })];
        let gap = random.random_bool(0.25).then(|| (any_colour(random), random.random_bool(0.3)));
        let (digit_height, ink) = ((share * tile[0].min(tile[1])).max(11.0), unlike(face, random));
        Theme {
            lettering,
            edging,
            is_pictured,
            tile,
            bar,
            border,
            radius,
            digit_height,
            tray,
            faces,
            ink,
            gap,
        }
    }

    /// Draws the tiles row by row from a corner.
    pub fn draw(
        &self,
        image: &mut RgbImage,
        corner: [f32; 2],
        rows: &[Vec<u16>],
        art: &RgbImage,
        font: &FontArc,
    ) {
        let ([width, height], columns) = (self.tile, rows[0].len());
        let sides = [width * columns as f32, height * rows.len() as f32].map(|side| side as u32);
        let art = self.is_pictured.then(|| resize(art, sides[0], sides[1], FilterType::CatmullRom));
        for (cell, &number) in rows.concat().iter().enumerate() {
            let x = corner[0] + (cell % columns) as f32 * (width + self.bar);
            let place =
                [x, corner[1] + (cell / columns) as f32 * (height + self.bar), width, height];
            let Some(home) = usize::from(number).checked_sub(1) else {
                self.draw_gap(image, place);
                continue;
            };
            let (left, top) = ((home % columns) as f32 * width, (home / columns) as f32 * height);
            let face = self.faces[home % 2];
            fill(image, place, self.radius, |x, y| {
                let colour =
                    art.as_ref().map_or(face, |art| art[((left + x) as u32, (top + y) as u32)]);
                let (lit, shaded) = (x.min(y), (width - x).min(height - y));
                match self.edging {
                    _ if lit.min(shaded) > self.border => colour,
                    Edging::Bevelled if lit < shaded => {
                        mix(colour, WHITE, 0.7 - 0.5 * lit / self.border)
                    }
                    Edging::Bevelled => mix(colour, BLACK, 0.7 - 0.5 * shaded / self.border),
                    _ => self.tray,
                }
            });
            if let Some(lettering) = self.lettering {
                self.write(
                    image,
                    place,
                    &Stamp::new(font, &number.to_string(), self.digit_height),
                    lettering,
                );
            }
        }
    }

    fn draw_gap(&self, image: &mut RgbImage, place: Place) {
        match self.gap {
            Some((colour, true)) => {
                fill(image, grown(place, -0.3 * place[2]), place[2], |_, _| colour)
            }
            Some((colour, false)) => fill(image, place, self.radius, |_, _| colour),
            None => {}
        }
    }

    fn write(
        &self,
        image: &mut RgbImage,
        [x, y, width, height]: Place,
        stamp: &Stamp,
        lettering: Lettering,
    ) {
        let size = self.digit_height;
        let [x, y] = match lettering {
            Lettering::Cornered => [x + self.border + 1.2 * size, y + self.border + size],
            _ => [x + width / 2.0, y + height / 2.0],
        };
        let depth = (size / 16.0).round().max(1.0);
        let mut press = |across: f32, down: f32, colour: Colour, opacity: f32| {
            stamp.press(image, [x + across * depth, y + down * depth], colour, opacity);
        };
        match lettering {
            Lettering::Faint => press(0.0, 0.0, self.ink, 0.25),
            Lettering::Shadowed => {
                press(1.0, 1.0, BLACK, 0.5);
                press(0.0, 0.0, self.ink, 1.0);
            }
            Lettering::Embossed => {
                press(-1.0, -1.0, WHITE, 0.6);
                press(1.0, 1.0, BLACK, 0.6);
                press(0.0, 0.0, self.faces[0], 1.0);
            }
            _ if self.is_pictured || lettering == Lettering::Outlined => {
                (0..9).for_each(|at| {
                    press((at % 3 - 1) as f32, (at / 3 - 1) as f32, self.faces[0], 1.0)
                });
                press(0.0, 0.0, self.ink, 1.0);
            }
            _ => press(0.0, 0.0, self.ink, 1.0),
        }
    }
}
