mod beam;
pub mod grid;
mod jigsaw;
mod likeness;
mod pieces;
mod raster;
mod seams;
mod verdict;

use image::RgbImage;

use crate::guess::Guess;
use grid::Grid;
use jigsaw::Jigsaw;

pub fn assemble(image: &RgbImage, grid: &Grid, finished: Option<&RgbImage>) -> Option<Guess> {
    let pieces = pieces::cut(image, grid);
    let size = grid.size;
    let seams = seams::seam_costs(image, &pieces);
    let twins = (0..size.area()).map(|cell| (0..cell).find(|&it| pieces.unlikeness(it, cell) < 3.0).unwrap_or(cell)).collect();
    let n = size.area();
    if let Ok(path) = std::env::var("STRIPS") { //DEBUG
        use std::io::Write; let mut out = vec![size.width() as f32, size.height() as f32, pieces.areas[0].width() / grid.pitch()[0], pieces.areas[0].height() / grid.pitch()[1]]; //DEBUG
        for a in &pieces.areas { for axis in 0..2 { for end in 0..2 { for depth in 0..3 { //DEBUG
            let u = a.sides()[axis] / 32.0; let (f, t) = if depth == 0 { (0.0, pieces.pixel) } else { (pieces.pixel + u * (depth - 1) as f32, pieces.pixel + u * depth as f32) }; //DEBUG
            let (mut l, mut p) = (a.inset(0.03), [32; 2]); p[axis] = 1; //DEBUG
            (l.start[axis], l.end[axis]) = if end == 0 { (a.start[axis] + f, a.start[axis] + t) } else { (a.end[axis] - t, a.end[axis] - f) }; //DEBUG
            out.extend(crate::area::sample(image, l, p).as_flattened()); }}} out.extend(crate::area::sample(image, *a, [4; 2]).as_flattened()); } //DEBUG
        std::fs::OpenOptions::new().append(true).create(true).open(path).unwrap().write_all(&out.iter().flat_map(|x| x.to_le_bytes()).collect::<Vec<u8>>()).unwrap(); return None; //DEBUG
    } //DEBUG
    let places = finished.map_or(vec![vec![0.0; n]; n], |it| likeness::Finished::new(it).compare(image, grid, &pieces, 4).costs);
    let homes = (0..n).map(|place| jigsaw::home_cost(size, place)).collect();
    let jigsaw = Jigsaw { size, seams, places, homes, gaps: pieces.gap_costs(), twins };
    verdict::judge(&jigsaw, &pieces)
}

pub fn find_again(image: &RgbImage, grid: &Grid, earlier: &RgbImage, old: &Grid, gap: usize) -> Option<Guess> {
    let (pieces, size, n) = (pieces::cut(image, grid), grid.size, grid.size.area());
    let likeness = likeness::to_earlier(image, &pieces, earlier, &pieces::cut(earlier, old));
    if likeness.error > 0.15 { return None; }
    let zeros = vec![vec![0.0; n]; n];
    let homes = (0..n).map(|place| if place == gap { 0.0 } else { 100.0 }).collect();
    let gaps = likeness.costs.iter().map(|row| row[gap]).collect();
    verdict::judge(&Jigsaw { size, seams: [zeros.clone(), zeros], places: likeness.costs, homes, gaps, twins: (0..n).collect() }, &pieces)
}
