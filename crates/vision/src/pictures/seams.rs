//! How well each piece would fit beside each other one.
//!
//! A seam's cost is minus the log of how much likelier its two sides are as neighbours than as
//! strangers. So two plain sides that agree earn little, and two intricate ones much. It is a
//! weighted sum of five measures, whose weights were fitted by logistic regression.

use image::RgbImage;

use super::pieces::Pieces;
use crate::area::{Area, Colour, brightness, sample};
use crate::averages::{mean, mean_colour};

/// A side is compared at so many points.
const POINTS: usize = 32;
/// A line that crosses a seam at a slant may shift by so many points, where a border hides some.
const SHIFT: usize = 2;
/// A pointer or a label may spoil a true seam, so none is ruled out.
const MAX_COST: f32 = 8.0;

/// A cost, in nats, for each pair of things.
pub type Costs = Vec<Vec<f32>>;

/// One side of a piece.
struct Side {
    colours: Vec<Colour>,
    average: Colour,
    variance: f32,
    /// How fast the colour changes at each point, along the side and into the piece.
    activity: Vec<f32>,
}

/// `costs[axis][a][b]` is the cost of piece `b` standing to the right of piece `a`, or below it.
pub fn seam_costs(image: &RgbImage, pieces: &Pieces) -> [Costs; 2] {
    [0, 1].map(|axis| {
        let side = |area: &Area, edge: f32, inward: f32| {
            let line = |from: f32, depth: f32| -> Vec<Colour> {
                // The corners may be round.
                let (mut line, mut points) = (area.inset(0.03), [POINTS; 2]);
                let [a, b] = [from, from + depth].map(|it| edge + inward * it);
                (line.start[axis], line.end[axis], points[axis]) = (a.min(b), a.max(b), 1);
                sample(image, line, points).into_iter().map(opponent).collect()
            };
            Side::new(
                line(0.0, pieces.pixel),
                &line(pieces.pixel, area.sides()[axis] / POINTS as f32),
            )
        };
        let starts: Vec<Side> =
            pieces.areas.iter().map(|it| side(it, it.start[axis], 1.0)).collect();
        let ends: Vec<Side> = pieces.areas.iter().map(|it| side(it, it.end[axis], -1.0)).collect();
        costs_between(&ends, &starts)
    })
}

/// Brightness and two differences of hue. Hue changes less within a picture, so it is doubled.
fn opponent(colour: Colour) -> Colour {
    let light = brightness(colour);
    [light, 1.13 * (colour[2] - light), 1.43 * (colour[0] - light)]
}

fn squared(a: Colour, b: Colour) -> f32 {
    ((a[0] - b[0]).powi(2) + (a[1] - b[1]).powi(2) + (a[2] - b[2]).powi(2)) / 3.0
}

impl Side {
    fn new(colours: Vec<Colour>, inner: &[Colour]) -> Side {
        let average = mean_colour(&colours);
        let activity = |at: usize| {
            let along = squared(colours[at.saturating_sub(1)], colours[(at + 1).min(POINTS - 1)]);
            along / 4.0 + squared(colours[at], inner[at])
        };
        let variance = mean(colours.iter().map(|&it| squared(it, average)));
        Side { average, variance, activity: (0..POINTS).map(activity).collect(), colours }
    }

    /// The squared distance from a colour to the nearest one around a point.
    fn distance(&self, colour: Colour, at: usize) -> f32 {
        let near = &self.colours[at.saturating_sub(SHIFT)..POINTS.min(at + SHIFT + 1)];
        near.iter().map(|&it| squared(it, colour)).fold(f32::MAX, f32::min)
    }
}

/// The mean of the logs of a value at each point, which a few large ones do not sway.
fn mean_log(value: impl Fn(usize) -> f32) -> f32 {
    // One log serves four points.
    let of_four = |first: usize| (first..first + 4).map(|at| value(at) + 2.0).product::<f32>().ln();
    (0..POINTS).step_by(4).map(of_four).sum::<f32>() / POINTS as f32
}

fn costs_between(ends: &[Side], starts: &[Side]) -> Costs {
    let count = ends.len();
    let mismatch = |a: &Side, b: &Side| {
        mean_log(|at| a.distance(b.colours[at], at) + b.distance(a.colours[at], at))
    };
    let mismatches: Costs =
        ends.iter().map(|a| starts.iter().map(|b| mismatch(a, b)).collect()).collect();
    // A side that fits many others says little for any one of them.
    let fit = |a: usize, b: usize| if a == b { 0.0 } else { (-mismatches[a][b]).exp() };
    let end_rivals: Vec<f32> =
        (0..count).map(|a| mean((0..count).map(|b| fit(a, b))).ln()).collect();
    let start_rivals: Vec<f32> =
        (0..count).map(|b| mean((0..count).map(|a| fit(a, b))).ln()).collect();
    let cost = |a: usize, b: usize| {
        let (end, start) = (&ends[a], &starts[b]);
        let error = mean(end.colours.iter().zip(&start.colours).map(|(&a, &b)| squared(a, b)));
        // A bevel lights one side and shades the other, so the averages are left out of this.
        let uneven = (error - squared(end.average, start.average)).max(0.0);
        let evidence = -2.05 * mismatches[a][b]
            - 0.96 * (end_rivals[a] + start_rivals[b])
            - 0.98 * (uneven + 1.0).ln()
            + 0.67 * mean_log(|at| end.activity[at] + start.activity[at])
            + 0.71 * (end.variance + start.variance + 2.0).ln()
            - 2.80;
        (-evidence).min(MAX_COST)
    };
    (0..count).map(|a| (0..count).map(|b| cost(a, b)).collect()).collect()
}
