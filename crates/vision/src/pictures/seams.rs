//! How well each piece would fit beside each other one.

use image::RgbImage;

use super::pieces::Pieces;
use super::raster::mean;
use crate::area::{Area, Colour, brightness, sample};
use crate::tune;

/// A side is compared at so many points.
const POINTS: usize = 24;

/// `costs[a][b]` is the cost, in nats, of piece `b` following piece `a` along one axis.
pub type Costs = Vec<Vec<f32>>;

/// The costs of standing to the right of a piece, and of standing below it.
pub fn seam_costs(image: &RgbImage, pieces: &Pieces, lines: [usize; 2]) -> [Costs; 2] {
    [0, 1].map(|axis| {
        let side = |area: &Area, at: f32| -> Vec<Colour> {
            let (mut line, mut points) = (*area, [tune("points", POINTS as f32) as usize; 2]);
            (line.start[axis], line.end[axis], points[axis]) = (at, at + pieces.pixel, 1);
            sample(image, line, points).into_iter().map(opponent).collect()
        };
        let starts: Vec<_> = pieces.areas.iter().map(|it| side(it, it.start[axis])).collect();
        let ends = pieces.areas.iter().map(|it| side(it, it.end[axis] - pieces.pixel));
        let costs = ends.map(|end| starts.iter().map(|start| mismatch(&end, start)).collect());
        normalised(costs.collect(), lines[axis])
    })
}

/// Brightness and two differences of hue. Hue changes less within a picture, so it is doubled.
fn opponent(colour: Colour) -> Colour {
    let light = brightness(colour);
    [light, 1.13 * (colour[2] - light), 1.43 * (colour[0] - light)]
}

fn mismatch(end: &[Colour], start: &[Colour]) -> f32 {
    let squares = end.iter().zip(start).map(|(a, b)| mean((0..3).map(|at| (a[at] - b[at]).powi(2))));
    tune("sharp", 2.25) * (mean(squares) + 1.0).ln()
}

/// Turns mismatches into minus the log of each pair's chance, by Sinkhorn's method. Each side has
/// one partner, unless it is on the outline at the end of one of so many lines, or beside the gap.
///
/// So a plain side that fits many others says little, and a poor fit is cheap if none is better.
fn normalised(mut costs: Costs, lines: usize) -> Costs {
    let n = costs.len();
    (0..n).for_each(|at| costs[at][at] = f32::INFINITY);
    let least = |values: &mut dyn Iterator<Item = f32>| values.fold(f32::MAX, f32::min);
    let after: Vec<f32> = costs.iter().map(|row| least(&mut row.iter().copied())).collect();
    let before: Vec<f32> = (0..n).map(|b| least(&mut costs.iter().map(|row| row[b]))).collect();
    // The last row and column stand for having no partner.
    let chance = |a: usize, b: usize| match (a < n, b < n) {
        (true, true) => ((after[a] + before[b]) / 2.0 - costs[a][b]).exp(),
        (false, false) => 0.0,
        _ => (-tune("blank", 0.75)).exp(),
    };
    let mut chances: Costs = (0..=n).map(|a| (0..=n).map(|b| chance(a, b)).collect()).collect();
    let partners = |at: usize| if at < n { 1.0 } else { lines as f32 + 1.0 };
    for _ in 0..20 {
        for (a, row) in chances.iter_mut().enumerate() {
            let scale = partners(a) / row.iter().sum::<f32>();
            row.iter_mut().for_each(|chance| *chance *= scale);
        }
        for b in 0..=n {
            let scale = partners(b) / chances.iter().map(|row| row[b]).sum::<f32>();
            chances.iter_mut().for_each(|row| row[b] *= scale);
        }
    }
    let (floor, bonus) = (tune("floor", 1e-4), tune("bonus", 1.5));
    chances[..n].iter().map(|row| row[..n].iter().map(|it| -(it + floor).ln() - bonus).collect()).collect()
}
