//! Matches pieces to a finished picture, or to those of an earlier screenshot.

use image::RgbImage;

use super::grid::Grid;
use super::pieces::Pieces;
use super::seams::Costs;
use crate::area::{Area, Colour, reduced, sample};
use crate::assignment::assign;
use crate::averages::mean;

/// Pieces are compared with so many pixels to a side, which forgives a small shift.
const SIDE: usize = 8;
/// The cost of a place, for each unit of the log of its error.
const SHARPNESS: f32 = 4.0;
/// A finished picture is scaled down to about this side first.
const FINISHED_SIDE: f32 = 200.0;

/// How well each piece would fit each place.
pub struct Likeness {
    /// `costs[cell][place]`, in nats. A piece's best place costs nothing.
    pub costs: Costs,
    /// The error of a piece on its own place, over its usual error on any place. This is the mean
    /// over the pieces. It is far below 1 if they are the picture's.
    pub error: f32,
}

/// The mean squared difference. A change of lighting, which shifts all colours alike, counts less.
fn error(a: &[Colour], b: &[Colour]) -> f32 {
    let (mut sums, mut squares) = ([0.0; 3], 0.0);
    for (a, b) in a.iter().zip(b) {
        for channel in 0..3 {
            sums[channel] += a[channel] - b[channel];
            squares += (a[channel] - b[channel]).powi(2);
        }
    }
    let count = a.len() as f32;
    (squares - 0.7 * sums.iter().map(|sum| sum * sum).sum::<f32>() / count) / (3.0 * count)
}

fn thumbnails(image: &RgbImage, areas: impl IntoIterator<Item = Area>) -> Vec<Vec<Colour>> {
    areas.into_iter().map(|area| sample(image, area, [SIDE; 2])).collect()
}

fn compare(pieces: &[Vec<Colour>], places: &[Vec<Colour>]) -> Likeness {
    let log_errors =
        |piece: &Vec<Colour>| places.iter().map(|it| (error(piece, it) + 2.0).ln()).collect();
    let mut costs: Costs = pieces.iter().map(log_errors).collect();
    let columns = assign(&costs).columns;
    let mut gains = Vec::from_iter(
        costs.iter().zip(columns).map(|(row, at)| row[at] - mean(row.iter().copied())),
    );
    // The worst fit is the gap's.
    gains.sort_by(f32::total_cmp);
    gains.pop();
    for row in &mut costs {
        let least = row.iter().copied().fold(f32::MAX, f32::min);
        row.iter_mut().for_each(|cost| *cost = SHARPNESS * (*cost - least));
    }
    Likeness { costs, error: mean(gains.into_iter().map(f32::exp)) }
}

/// Compares the pieces of two screenshots. A place is a cell of the earlier one.
pub fn to_earlier(
    image: &RgbImage,
    pieces: &Pieces,
    earlier: &RgbImage,
    theirs: &Pieces,
) -> Likeness {
    compare(
        &thumbnails(image, pieces.areas.iter().copied()),
        &thumbnails(earlier, theirs.areas.iter().copied()),
    )
}

/// The finished picture, small enough to try many ways of cutting it.
pub struct Finished(RgbImage);

impl Finished {
    /// An image with no pixels gives `None`.
    pub fn new(image: &RgbImage) -> Option<Finished> {
        let whole = Area::of(image);
        let factor = (whole.width().max(whole.height()) / FINISHED_SIDE).max(1.0);
        (!image.is_empty()).then(|| Finished(reduced(image, whole, factor)))
    }

    pub fn has_shape_of(&self, area: Area) -> bool {
        let whole = Area::of(&self.0);
        (whole.width() / whole.height() / (area.width() / area.height())).ln().abs() < 0.1
    }

    /// A game may stretch its picture to fit the board or crop it, and its bars may hide some of
    /// each piece. The likeliest way is found by hill climbing.
    pub fn compare(
        &self,
        image: &RgbImage,
        grid: &Grid,
        pieces: &Pieces,
        rounds: usize,
    ) -> Likeness {
        let (own, whole) = (thumbnails(image, pieces.areas.iter().copied()), Area::of(&self.0));
        let tried = |area: Area, hidden: f32| {
            let cells = Grid { area, ..*grid }.cells().map(|cell| cell.inset(hidden));
            (area, hidden, compare(&own, &thumbnails(&self.0, cells)))
        };
        let better = |a: &(_, _, Likeness), b: &(_, _, Likeness)| a.2.error.total_cmp(&b.2.error);
        let scale = (whole.width() / grid.area.width()).min(whole.height() / grid.area.height());
        let sides = grid.area.sides().map(|side| side * scale);
        let crops =
            [whole, Area::around(whole.centre(), sides), Area { start: [0.0; 2], end: sides }];
        let mut best = crops
            .map(|area| tried(area, 0.03))
            .into_iter()
            .min_by(better)
            .expect("there are crops");
        let mut step = 0.03;
        for _ in 0..rounds {
            let (area, hidden) = (best.0, best.1);
            let mut nearby = Vec::new();
            for change in [-step, step] {
                nearby.extend([
                    tried(area, (hidden + change).clamp(0.0, 0.2)),
                    tried(area.inset(change), hidden),
                ]);
                nearby.extend([0, 1].map(|axis| {
                    let mut centre = area.centre();
                    centre[axis] += change * area.sides()[axis];
                    tried(Area::around(centre, area.sides()), hidden)
                }));
            }
            match nearby.into_iter().min_by(better).filter(|it| better(it, &best).is_lt()) {
                Some(improved) => best = improved,
                None => step /= 2.0,
            }
        }
        best.2
    }
}
