//! Finds the blobs that may be digits.
//!
//! The image is cut into dark and light at many thresholds. Ink on a tile is a connected region
//! that keeps its outline over several of them, whatever the two colours are. These are the
//! "stable extremal regions" of Matas and others (2002).
//!
//! The regions are made of runs of pixels. A screenshot has few runs, so this is many times faster
//! than labelling its pixels at each threshold.

use std::ops::Range;

use image::GrayImage;

use crate::area::{Area, overlaps};

/// No smaller digit can be read, in pixels.
const MIN_HEIGHT: f32 = 6.0;
/// A blob's shape is stretched to a square with this side.
const SIDE: usize = 16;

/// A region that is darker, or lighter, than all around it.
pub struct Blob {
    /// Its bounding box.
    pub area: Area,
    /// It is darker than what is around it.
    pub is_dark: bool,
    /// The thresholds at which it has this outline, counted from 0.
    pub levels: Range<usize>,
    /// The input of the network for shapes: how much of each cell it covers, and its proportions.
    pub shape: Vec<f32>,
}

/// The image at one threshold. Each row starts with a dark run, which may be empty, and from there
/// light and dark take turns.
#[derive(Clone, Default)]
struct Level {
    /// The column before which each run ends.
    ends: Vec<u16>,
    /// Where each row's runs end in `ends`.
    rows: Vec<usize>,
    /// For each run, the first run of its region.
    roots: Vec<u32>,
    /// The regions of a digit's size and proportions, in the order of their first runs.
    regions: Vec<Region>,
}

#[derive(Clone, Copy)]
struct Region {
    root: u32,
    is_dark: bool,
    area: Area,
    /// One of its pixels.
    pixel: (u16, usize),
}

/// The blobs of an image that is under 65,536 pixels wide, with thresholds so far apart.
pub fn find_blobs(grey: &GrayImage, step: u8) -> Vec<Blob> {
    let mut levels = cut_into_runs(grey, step);
    let tallest = grey.width().min(grey.height()) as f32 / 2.0;
    for level in &mut levels {
        level.join_runs();
        level.find_regions(tallest);
    }
    let mut blobs = Vec::new();
    for is_dark in [true, false] {
        for track in tracks(&levels, is_dark).into_iter().filter(|track| track.len() >= 2) {
            let (level, region) = track[track.len() / 2];
            let lowest = track[0].0.min(track[track.len() - 1].0);
            let shape = levels[level].shape_of(&region);
            let levels = lowest..lowest + track.len();
            blobs.push(Blob { area: region.area, is_dark, levels, shape });
        }
    }
    blobs
}

/// All the thresholds at once: a run ends at each one that lies between two neighbouring pixels.
fn cut_into_runs(grey: &GrayImage, step: u8) -> Vec<Level> {
    let below: [u8; 256] = std::array::from_fn(|it| ((it as f32 / f32::from(step)) + 0.5) as u8);
    let mut levels = vec![Level::default(); below[255].into()];
    for row in grey.as_raw().chunks(grey.width() as usize) {
        let mut last = 0;
        for (x, &value) in row.iter().enumerate() {
            let next = usize::from(below[usize::from(value)]);
            if next != last {
                let crossed = &mut levels[last.min(next)..last.max(next)];
                crossed.iter_mut().for_each(|level| level.ends.push(x as u16));
                last = next;
            }
        }
        for level in &mut levels {
            level.ends.push(row.len() as u16);
            level.rows.push(level.ends.len());
        }
    }
    levels
}

/// Follows each region as it grows from one threshold to the next, while its box stays the same.
fn tracks(levels: &[Level], is_dark: bool) -> Vec<Vec<(usize, Region)>> {
    let (mut ended, mut open) = (Vec::new(), Vec::<Vec<(usize, Region)>>::new());
    for turn in 0..levels.len() {
        let index = if is_dark { turn } else { levels.len() - 1 - turn };
        let level = &levels[index];
        let mut next = vec![Vec::new(); level.regions.len()];
        for track in open {
            let last = track[track.len() - 1].1;
            match level.region_at(last.pixel) {
                Some(at) if is_same_box(last.area, level.regions[at].area) => next[at] = track,
                _ => ended.push(track),
            }
        }
        for (track, &region) in next.iter_mut().zip(&level.regions) {
            track.extend((region.is_dark == is_dark).then_some((index, region)));
        }
        next.retain(|track| !track.is_empty());
        open = next;
    }
    ended.extend(open);
    ended
}

fn is_same_box(a: Area, b: Area) -> bool {
    let is_near = |a: f32, b_edge: f32| (a - b_edge).abs() <= (0.08 * b.height()).max(1.0);
    (0..2).all(|axis| is_near(a.start[axis], b.start[axis]) && is_near(a.end[axis], b.end[axis]))
}

impl Level {
    fn row(&self, y: usize) -> Range<usize> {
        y.checked_sub(1).map_or(0, |above| self.rows[above])..self.rows[y]
    }

    /// The columns of a run in a row.
    fn span(&self, row: &Range<usize>, run: usize) -> Range<u16> {
        (if run == row.start { 0 } else { self.ends[run - 1] })..self.ends[run]
    }

    fn run_at(&self, (x, y): (u16, usize)) -> usize {
        let row = self.row(y);
        row.start + self.ends[row].partition_point(|&end| end <= x)
    }

    fn region_at(&self, pixel: (u16, usize)) -> Option<usize> {
        self.regions.binary_search_by_key(&self.roots[self.run_at(pixel)], |it| it.root).ok()
    }

    /// Union-find. Runs of one shade in neighbouring rows are joined if they touch, even at a corner.
    fn join_runs(&mut self) {
        let mut roots: Vec<u32> = (0..self.ends.len() as u32).collect();
        let root = |roots: &mut [u32], mut run: usize| {
            while roots[run] as usize != run {
                roots[run] = roots[roots[run] as usize];
                run = roots[run] as usize;
            }
            run
        };
        for y in 1..self.rows.len() {
            let (above, row) = (self.row(y - 1), self.row(y));
            for shade in 0..2 {
                let (mut upper, mut lower) = (above.start + shade, row.start + shade);
                while upper < above.end && lower < row.end {
                    let (a, b) = (self.span(&above, upper), self.span(&row, lower));
                    if a.start <= b.end && b.start <= a.end && !a.is_empty() && !b.is_empty() {
                        let (first, second) = (root(&mut roots, upper), root(&mut roots, lower));
                        roots[first.max(second)] = first.min(second) as u32;
                    }
                    *(if a.end < b.end { &mut upper } else { &mut lower }) += 2;
                }
            }
        }
        // A run's parent comes before it, and so has its root already.
        for run in 0..roots.len() {
            roots[run] = roots[roots[run] as usize];
        }
        self.roots = roots;
    }

    fn find_regions(&mut self, tallest: f32) {
        let (mut regions, mut pixels) = (Vec::new(), Vec::new());
        let mut indices = vec![0; self.ends.len()];
        for y in 0..self.rows.len() {
            let row = self.row(y);
            for run in row.clone() {
                let (Range { start, end }, root) = (self.span(&row, run), self.roots[run]);
                let (top, bottom) = (y as f32, y as f32 + 1.0);
                let area = Area { start: [start.into(), top], end: [end.into(), bottom] };
                if root as usize == run {
                    indices[run] = regions.len() as u32;
                    let is_dark = (run - row.start).is_multiple_of(2);
                    regions.push(Region { root, is_dark, area, pixel: (start, y) });
                    pixels.push(0.0);
                }
                let index = indices[root as usize] as usize;
                regions[index].area = regions[index].area.union(area);
                pixels[index] += area.width();
            }
        }
        let may_be_digit = |(region, pixels): &(Region, f32)| {
            let [width, height] = region.area.sides();
            (MIN_HEIGHT..tallest).contains(&height)
                && width < 2.2 * height
                && *pixels > 0.08 * width * height
        };
        self.regions =
            regions.into_iter().zip(pixels).filter(may_be_digit).map(|it| it.0).collect();
    }

    fn shape_of(&self, &Region { root, area, .. }: &Region) -> Vec<f32> {
        let cells = |axis: usize, from: f32, to: f32| {
            let scaled = |at: f32| (at - area.start[axis]) * SIDE as f32 / area.sides()[axis];
            overlaps(scaled(from), scaled(to).min(SIDE as f32))
        };
        let mut shape = vec![0.0; SIDE * SIDE];
        for y in area.start[1] as usize..area.end[1] as usize {
            let [first, last] = [area.start[0], area.end[0] - 1.0].map(|x| (x as u16, y));
            let (row, mut line) = (self.row(y), [0.0; SIDE]);
            for run in self.run_at(first)..=self.run_at(last) {
                if self.roots[run] == root {
                    let span = self.span(&row, run);
                    let covered = cells(0, span.start.into(), span.end.into());
                    covered.for_each(|(column, share)| line[column as usize] += share);
                }
            }
            for (at, share) in cells(1, y as f32, y as f32 + 1.0) {
                let sums = shape[at as usize * SIDE..].iter_mut();
                sums.zip(line).for_each(|(sum, covered)| *sum += share * covered);
            }
        }
        shape.push(2.0 * (area.width() / area.height()).ln() + 0.7);
        shape
    }
}
