//! Draws screenshots of made-up games, for the tests and for `cargo xtask screenshots`. It shares
//! no code with what draws the examples that the networks learn from.

mod art;
mod brush;
mod screen;
mod tiles;

use ab_glyph::FontArc;
use image::RgbImage;
use image::imageops::{crop_imm, overlay, thumbnail};
use npuzzle_core::{Goal, Scrambler, Size};
use npuzzle_vision::{Kind, Reading};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use brush::{Random, fill, grown};
use tiles::Theme;

/// What games are made of. With no pictures, they are made up.
pub struct Studio {
    pub fonts: Vec<FontArc>,
    pub pictures: Vec<RgbImage>,
}

/// A screenshot, and the truth about it.
pub struct Shot {
    pub image: RgbImage,
    pub board: Vec<Vec<u16>>,
    /// Left, top, right and bottom.
    pub area: [u32; 4],
    /// A small copy of the whole picture.
    pub finished: Option<RgbImage>,
    /// A few words on how it was drawn.
    pub note: String,
}

impl Studio {
    /// The game depends on the seed, and its board on the shuffle too.
    pub fn shoot(&self, kind: Kind, seed: u64, shuffle: u64) -> Shot {
        let random = &mut Random::seed_from_u64(seed);
        let sides: &[usize] = match kind {
            Kind::Numbers => &[3, 3, 3, 4, 4, 4, 4, 4, 5, 5, 6, 7, 8, 9, 10],
            Kind::Picture => &[3, 3, 3, 4, 4, 4, 5, 5, 6],
        };
        let columns = *sides.choose(random).unwrap();
        let rows = columns - usize::from(random.random_bool(0.12));
        let board = shuffled(Size::new(columns, rows).unwrap(), seed ^ shuffle << 32, random);
        let side = (random.random_range(280.0..700.0) / columns as f32).max(44.0);
        let theme = Theme::new(kind == Kind::Numbers, side, random);
        let font = self.fonts.choose(random).unwrap();
        let [width, height] =
            [0, 1].map(|at| [columns, rows][at] as f32 * (theme.tile[at] + theme.bar) - theme.bar);
        let picture = self.picture(width / height, random);
        let finished = thumbnail(&picture, 160, (160.0 * height / width) as u32);

        let sides = screen::sides([width, height], random);
        let mut image = screen::backdrop(sides, &self.picture(1.0, random), font, random);
        if theme.is_pictured && random.random_bool(0.4) {
            overlay(&mut image, &finished, sides[0] as i64 - 170, 20);
        }
        let [x, y] = [sides[0] - width, sides[1] - height]
            .map(|room| (room * random.random_range(0.1..0.9)).round());
        let mut place = [x, y, width, height];
        let frame = grown(place, random.random_range(0.0..0.04) * width);
        fill(&mut image, frame, 0.0, |_, _| theme.tray);
        theme.draw(&mut image, [x, y], &board, &picture, font);

        let is_photo = kind == Kind::Numbers && sides[0] > 1.1 * width && random.random_bool(0.12);
        let image = screen::worn(image, &mut place, is_photo, random);
        let area = [place[0], place[1], place[0] + place[2], place[1] + place[3]]
            .map(|it| it.round() as u32);
        let note = format!(
            "{:?} {:?}{}",
            theme.lettering,
            theme.edging,
            if is_photo { " photo" } else { "" }
        );
        Shot { image, board, area, finished: (kind == Kind::Picture).then_some(finished), note }
    }

    /// A screen of buttons, clocks and pictures, with no board.
    pub fn shoot_no_board(&self, seed: u64) -> RgbImage {
        let random = &mut Random::seed_from_u64(seed);
        let (sides, font) = (screen::sides([500.0; 2], random), self.fonts.choose(random).unwrap());
        let mut image = screen::backdrop(sides, &self.picture(1.0, random), font, random);
        // A gallery is a grid too, and its last row is not full.
        let columns = random.random_range(1..5);
        for at in 0..(columns * columns - 1).max(1) {
            let side = 480 / columns;
            let picture = thumbnail(&self.picture(1.0, random), side - 6, side - 6);
            overlay(
                &mut image,
                &picture,
                (10 + at % columns * side).into(),
                (10 + at / columns * side).into(),
            );
        }
        screen::worn(image, &mut [0.0; 4], false, random)
    }

    /// The middle of a picture, with this width over height.
    fn picture(&self, ratio: f32, random: &mut Random) -> RgbImage {
        let whole = self.pictures.choose(random).cloned().unwrap_or_else(|| art::picture(random));
        let width = (whole.height() as f32 * ratio).min(whole.width() as f32);
        let (width, height) = (width as u32, (width / ratio) as u32);
        crop_imm(&whole, (whole.width() - width) / 2, (whole.height() - height) / 2, width, height)
            .to_image()
    }
}

/// Mostly a fair shuffle. Some boards cannot be solved, and on some the gap ends first.
fn shuffled(size: Size, seed: u64, random: &mut Random) -> Vec<Vec<u16>> {
    let is_gap_first = random.random_bool(0.08);
    let goal = if is_gap_first { Goal::BlankFirst } else { Goal::BlankLast };
    let puzzle = Scrambler::new(size, &goal, seed).unwrap().next().unwrap();
    let numbers = size.cells().map(|cell| puzzle.start().tile(cell).number());
    let mut tiles: Vec<u16> = numbers.map(|it| it + u16::from(is_gap_first && it > 0)).collect();
    if random.random_bool(0.1) && tiles[0] * tiles[1] > 0 {
        tiles.swap(0, 1);
    }
    tiles.chunks(size.width()).map(<[u16]>::to_vec).collect()
}

/// Whether a reading has the board, but for exchanges of pieces that it calls alike.
pub fn is_right(reading: &Reading, board: &[Vec<u16>]) -> bool {
    let class =
        |tile: u16| reading.alike.iter().find(|it| it.contains(&tile)).map_or(tile, |it| it[0]);
    let classes = |rows: &[Vec<u16>]| Vec::from_iter(rows.concat().into_iter().map(class));
    reading.board.len() == board.len() && classes(&reading.board) == classes(board)
}
