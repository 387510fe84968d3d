//! Finds grids of pieces by the straight edges between them.
//!
//! Each likely spacing across the image is paired with each one down it, and the pair is judged by
//! how well the sides of its cells show.

use image::RgbImage;
use npuzzle_core::Size;

use super::raster::{END, Edges, Raster, START, difference, index};
use super::spacing::{MIN_PITCH, Spacing, spacings};
use crate::area::Area;
use crate::averages::{mean, median_colour};
use crate::hints::MAX_SIDE;

/// The grid is sought in a copy with about so many pixels.
const PIXELS: f32 = 560.0 * 560.0;
/// So many distinct grids are kept.
const MAX_GRIDS: usize = 24;
/// A side of a cell shows if it has more evidence than this.
const SHOWS: f32 = 0.41;

/// Where some pieces are.
#[derive(Clone, Copy, Debug)]
pub struct Grid {
    pub size: Size,
    pub area: Area,
    /// Greater for more, longer and clearer seams.
    pub score: f32,
}

/// The likeliest grids, the best first.
pub fn find_grids(image: &RgbImage, wanted: Option<Size>) -> Vec<Grid> {
    let whole = Area::of(image);
    let factor = (whole.width() * whole.height() / PIXELS).sqrt().max(1.0);
    let sides = whole.sides().map(|side| (side / factor).max(1.0) as usize);
    let raster =
        Raster::of(image, Area { end: sides.map(|it| it as f32), ..whole }.scaled(factor), sides);
    let edges = [Edges::of(&raster), Edges::of(&raster.transposed())];
    let [across, down] = [0, 1].map(|axis| {
        let known = wanted.map(|size| [size.width(), size.height()][axis]);
        spacings(&edges[axis], known.map_or(2..MAX_SIDE + 1, |count| count..count + 1))
    });

    let mut grids = Vec::new();
    for (x, y) in across.iter().flat_map(|x| down.iter().map(move |y| (x, y))) {
        let oblong = (x.pitch / y.pitch).ln().abs();
        // Unless it is asked for, a long board is likelier a row of buttons, and a 2x2 a window frame.
        let is_odd = x.count.abs_diff(y.count) > 2 || x.count + y.count < 5;
        if oblong > 0.75 || (is_odd && wanted.is_none()) {
            continue;
        }
        let seams = seam_evidence(&edges[0], x, y) + seam_evidence(&edges[1], y, x);
        // Most pieces are square, and so are most boards.
        let prior = [oblong < 0.05, x.count == y.count].map(|is| if is { 1.0 } else { 0.8 });
        let score = seams * x.pitch.min(y.pitch) / 10.0 * prior[0] * prior[1];
        if score > 0.0 {
            let end = [x.end_of(x.count - 1), y.end_of(y.count - 1)];
            let size = Size::new(x.count, y.count).expect("the counts are sides");
            grids.push(Grid {
                size,
                area: Area { start: [x.start, y.start], end }.scaled(factor),
                score,
            });
        }
    }
    let mut grids = best_distinct(grids);
    grids.iter_mut().for_each(|grid| grid.score *= picture_likeness(image, grid));
    best_distinct(grids)
}

fn best_distinct(mut grids: Vec<Grid>) -> Vec<Grid> {
    grids.sort_by(|a, b| b.score.total_cmp(&a.score));
    let mut distinct: Vec<Grid> = Vec::new();
    for grid in grids {
        if distinct.len() < MAX_GRIDS && !distinct.iter().any(|it| it.is_much_like(&grid)) {
            distinct.push(grid);
        }
    }
    distinct
}

impl Grid {
    /// The grid that fills an area, unless its cells would be too small to read. It scores as a
    /// faint one does.
    pub fn filling(area: Area, size: Size) -> Option<Grid> {
        Some(Grid { size, area, score: 20.0 })
            .filter(|grid| grid.pitch().iter().all(|&it| it >= MIN_PITCH))
    }

    /// Whether an area is this grid's, moved by less than half a cell.
    pub fn is_shifted(&self, area: Area) -> bool {
        let is_near = |axis: usize, a: [f32; 2], b: [f32; 2], share: f32| {
            (a[axis] - b[axis]).abs() < share * self.pitch()[axis]
        };
        (0..2).all(|axis| {
            is_near(axis, area.sides(), self.area.sides(), 0.25)
                && is_near(axis, area.centre(), self.area.centre(), 0.45)
        })
    }

    pub fn pitch(&self) -> [f32; 2] {
        [
            self.area.width() / self.size.width() as f32,
            self.area.height() / self.size.height() as f32,
        ]
    }

    /// Each cell, row by row, with its share of the bars.
    pub fn cells(self) -> impl Iterator<Item = Area> {
        self.size.cells().map(move |cell| {
            let place: [usize; 2] = self.size.locate(cell).into();
            let middle =
                |at: usize| self.area.start[at] + (place[at] as f32 + 0.5) * self.pitch()[at];
            Area::around([middle(0), middle(1)], self.pitch())
        })
    }

    /// The grids of a larger size that have this one in a corner, and a picture in the rest.
    ///
    /// Where a game draws no lines, the part of the board that is solved shows no seams.
    pub fn grown(&self, image: &RgbImage, size: Size) -> Vec<Grid> {
        let more = [
            size.width() as f32 - self.size.width() as f32,
            size.height() as f32 - self.size.height() as f32,
        ];
        if more[0].min(more[1]) < 0.0 || size == self.size {
            return Vec::new();
        }
        let more = [0, 1].map(|axis| more[axis] * self.pitch()[axis]);
        let area = Area { end: self.area.moved(more).end, ..self.area };
        let shifts = [[0.0, 0.0], [-more[0], 0.0], [0.0, -more[1]], [-more[0], -more[1]]];
        let mut grids =
            best_distinct(shifts.map(|by| Grid { size, area: area.moved(by), ..*self }).into());
        let (whole, least) = (Area::of(image).inset(-0.01), 0.9 * picture_likeness(image, self));
        grids.retain(|grid| {
            whole.union(grid.area) == whole && picture_likeness(image, grid) > least
        });
        grids
    }

    fn is_much_like(&self, other: &Grid) -> bool {
        let (a, b) = (self.area, other.area);
        let apart =
            |at: usize| (a.start[at] - b.start[at]).abs().max((a.end[at] - b.end[at]).abs());
        self.size == other.size && (0..2).all(|axis| apart(axis) < 0.15 * self.pitch()[axis])
    }
}

/// The evidence for the upright sides of a grid's cells. A side that does not show costs more than
/// one that shows earns, so a grid gains nothing by reaching into its margin.
fn seam_evidence(edges: &Edges, across: &Spacing, down: &Spacing) -> f32 {
    let last = edges.width - 1;
    let earned = |evidence: f32| (evidence - SHOWS).min(2.5 * (evidence - SHOWS));
    let mut total = 0.0;
    for row in 0..down.count {
        let [top, bottom] = [down.start_of(row) + 1.0, down.end_of(row) - 1.0];
        let rows = index(top, edges.height())..index(bottom, edges.height());
        let side = |kind: usize, x: f32| {
            let [before, at, after] =
                [x - 1.0, x, x + 1.0].map(|x| edges.mean(kind, index(x, last), &rows));
            at.max(0.9 * before.max(after))
        };
        let outline = [side(START, across.start), side(END, across.end_of(across.count - 1))];
        total += 0.5 * (earned(outline[0]) + earned(outline[1]));
        for piece in 1..across.count {
            let (end, start) =
                (side(END, across.end_of(piece - 1)), side(START, across.start_of(piece)));
            total += earned(0.4 * end.min(start) + 0.6 * end.max(start));
        }
    }
    total
}

/// The cells of tables, keypads and margins are plain and alike. Those of a picture are not.
fn picture_likeness(image: &RgbImage, grid: &Grid) -> f32 {
    let points = |cell: Area| -> Vec<_> {
        let inner = cell.inset(0.15);
        let along =
            |at: usize, step: usize| inner.start[at] + inner.sides()[at] * step as f32 / 7.0;
        let pixel = |at: usize| {
            let (x, y) = (along(0, at % 8) as u32, along(1, at / 8) as u32);
            image[(x.min(image.width() - 1), y.min(image.height() - 1))].0.map(f32::from)
        };
        (0..64).map(pixel).collect()
    };
    let cells: Vec<_> = grid.cells().map(points).map(|it| (median_colour(&it), it)).collect();
    let busy = mean(cells.iter().map(|(usual, colours)| {
        (3.0 * mean(colours.iter().map(|&it| f32::from(difference(it, *usual) > 2.0)))).min(1.0)
    }));
    let pairs = cells.iter().flat_map(|a| cells.iter().map(|b| difference(a.0, b.0)));
    0.15 + busy * mean(pairs.map(|apart| f32::from(apart > 3.0)))
}
