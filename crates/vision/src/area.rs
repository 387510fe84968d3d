//! Parts of an image whose edges may fall between pixels, and small copies of them.

use image::RgbImage;

/// Red, green and blue, from 0 to 255.
pub type Colour = [f32; 3];

/// A rectangle, in pixels. Pixel 0 reaches from 0.0 to 1.0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    /// The left and top edges.
    pub start: [f32; 2],
    /// The right and bottom edges.
    pub end: [f32; 2],
}

impl Area {
    pub fn of(image: &RgbImage) -> Area {
        Area { start: [0.0; 2], end: [image.width() as f32, image.height() as f32] }
    }

    pub fn around([x, y]: [f32; 2], [width, height]: [f32; 2]) -> Area {
        let (across, down) = (width / 2.0, height / 2.0);
        Area { start: [x - across, y - down], end: [x + across, y + down] }
    }

    pub fn sides(self) -> [f32; 2] {
        [self.width(), self.height()]
    }

    pub fn width(self) -> f32 {
        self.end[0] - self.start[0]
    }

    pub fn height(self) -> f32 {
        self.end[1] - self.start[1]
    }

    pub fn centre(self) -> [f32; 2] {
        [0, 1].map(|axis| (self.start[axis] + self.end[axis]) / 2.0)
    }

    pub fn contains(self, point: [f32; 2]) -> bool {
        (0..2).all(|axis| (self.start[axis]..self.end[axis]).contains(&point[axis]))
    }

    pub fn overlaps(self, other: Area) -> bool {
        (0..2).all(|axis| self.start[axis] < other.end[axis] && other.start[axis] < self.end[axis])
    }

    pub fn moved(self, by: [f32; 2]) -> Area {
        let [start, end] = [self.start, self.end].map(|[x, y]| [x + by[0], y + by[1]]);
        Area { start, end }
    }

    /// The least area that holds both.
    pub fn union(self, other: Area) -> Area {
        Area {
            start: [0, 1].map(|axis| self.start[axis].min(other.start[axis])),
            end: [0, 1].map(|axis| self.end[axis].max(other.end[axis])),
        }
    }

    /// The same part of an image that is so many times as large.
    pub fn scaled(self, factor: f32) -> Area {
        Area { start: self.start.map(|it| it * factor), end: self.end.map(|it| it * factor) }
    }

    /// What is left when this share of the width or height is taken off each side.
    pub fn inset(self, share: f32) -> Area {
        Area::around(self.centre(), self.sides().map(|side| side * (1.0 - 2.0 * share)))
    }
}

/// Each unit interval that `from..to` overlaps, and by how much.
pub fn overlaps(from: f32, to: f32) -> impl Iterator<Item = (i32, f32)> {
    let overlap = move |at: i32| (at, to.min(at as f32 + 1.0) - from.max(at as f32));
    (from.floor() as i32..to.ceil() as i32).map(overlap)
}

/// The mean colour of each cell of a grid that is laid over an area, row by row. Beyond the image,
/// its edge is repeated. (The `image` crate resizes only areas of whole pixels.)
pub fn sample(image: &RgbImage, area: Area, [columns, rows]: [usize; 2]) -> Vec<Colour> {
    let weights = |axis: usize, count: usize, pixels: u32| -> Vec<Vec<(usize, f32)>> {
        let step = area.sides()[axis] / count as f32;
        // A cell that is smaller than a pixel is widened to one, which interpolates.
        let width = step.max(1.0);
        let of_cell = |cell: usize| {
            let from = area.start[axis] + (cell as f32 + 0.5) * step - width / 2.0;
            let inside = |at: i32| at.clamp(0, pixels as i32 - 1) as usize;
            overlaps(from, from + width).map(|(at, share)| (inside(at), share / width)).collect()
        };
        (0..count).map(of_cell).collect()
    };
    let (across, down) = (weights(0, columns, image.width()), weights(1, rows, image.height()));
    let (first, last) = (across[0][0].0, across[columns - 1].last().map_or(0, |it| it.0));
    let (mut cells, mut line) = (Vec::new(), vec![0.0; 3 * (last + 1 - first)]);
    for pixel_rows in down {
        line.fill(0.0);
        for (y, weight) in pixel_rows {
            let bytes = &image.as_raw()[3 * (y * image.width() as usize + first)..];
            line.iter_mut().zip(bytes).for_each(|(sum, &byte)| *sum += weight * f32::from(byte));
        }
        let line: &[Colour] = line.as_chunks().0;
        cells.extend(across.iter().map(|pixels| {
            let add = |sum: Colour, &(x, weight): &(usize, f32)| {
                [0, 1, 2].map(|channel| sum[channel] + weight * line[x - first][channel])
            };
            pixels.iter().fold([0.0; 3], add)
        }));
    }
    cells
}

/// A copy of an area that is so many times smaller.
pub fn reduced(image: &RgbImage, area: Area, factor: f32) -> RgbImage {
    let [width, height] = area.sides().map(|side| (side / factor).max(1.0).floor());
    let end = [area.start[0] + width * factor, area.start[1] + height * factor];
    let colours = sample(image, Area { end, ..area }, [width as usize, height as usize]);
    let bytes = colours.as_flattened().iter().map(|value| (value + 0.5) as u8).collect();
    RgbImage::from_raw(width as u32, height as u32, bytes).expect("each pixel has three bytes")
}

/// How light a colour looks, by the weights of ITU-R BT.601.
pub fn brightness([red, green, blue]: Colour) -> f32 {
    0.299 * red + 0.587 * green + 0.114 * blue
}
