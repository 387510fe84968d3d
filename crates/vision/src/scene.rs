//! The part of a screenshot that is searched, at a size that is quick to search.

use std::borrow::Cow;

use image::RgbImage;

use crate::area::{Area, reduced};
use crate::error::Error;
use crate::guess::Guess;
use crate::reading::{Reading, Rect};

/// A larger image is scaled down by a whole factor. A phone's screenshot just fits.
const MAX_PIXELS: f32 = 3.2e6;
const MAX_SIDE: f32 = 8192.0;
/// So much of a crop's side is kept around it, since a crop that is drawn by hand may cut a little.
const MARGIN: f32 = 0.04;

pub struct Scene<'a> {
    pub image: Cow<'a, RgbImage>,
    /// Where the crop is in that image.
    pub crop: Area,
    /// Its top left corner in the screenshot, and the side of one of its pixels there.
    origin: [f32; 2],
    factor: f32,
}

impl Scene<'_> {
    pub fn new(screenshot: &RgbImage, crop: Option<Rect>) -> Result<Scene<'_>, Error> {
        let whole = Area::of(screenshot);
        // A crop may reach a little beyond the image.
        let crop = crop.map_or(whole, |crop| {
            let [left, top, right, bottom] = <[u32; 4]>::from(crop).map(|edge| edge as f32);
            Area { start: [left, top], end: [right.min(whole.width()), bottom.min(whole.height())] }
        });
        if screenshot.is_empty() {
            return Err(Error::NoBoard);
        } else if !whole.contains(crop.start) {
            return Err(Error::CropOutside(screenshot.width(), screenshot.height()));
        }
        let wider = crop.inset(-MARGIN);
        let origin = wider.start.map(|edge| edge.floor().max(0.0));
        let part =
            Area { start: origin, end: [0, 1].map(|at| wider.end[at].ceil().min(whole.end[at])) };
        let [width, height] = part.sides();
        let factor = (width * height / MAX_PIXELS).sqrt().max(width.max(height) / MAX_SIDE).ceil();
        let image = match part == whole && factor == 1.0 {
            true => Cow::Borrowed(screenshot),
            false => Cow::Owned(reduced(screenshot, part, factor)),
        };
        let crop = crop.moved(origin.map(|edge| -edge)).scaled(1.0 / factor);
        Ok(Scene { image, crop, origin, factor })
    }

    /// A guess about this scene, as a reading of the screenshot.
    pub fn reading(&self, guess: Guess) -> Result<Reading, Error> {
        let Area { start, end } = guess.area;
        let end = [0, 1].map(|axis| end[axis].min(Area::of(&self.image).end[axis]));
        let Area { start, end } = Area { start, end }.scaled(self.factor).moved(self.origin);
        let edges = [start[0], start[1], end[0], end[1]].map(|edge| edge.round() as u32);
        Ok(Reading {
            kind: guess.kind,
            board: guess.tiles.chunks(guess.size.width()).map(<[u16]>::to_vec).collect(),
            area: edges.try_into().or(Err(Error::NoBoard))?,
            sure: guess.is_sure(),
            doubtful: guess.doubtful,
            alike: guess.alike,
        })
    }
}
