//! Finds numbers of one height that stand in rows and columns.

use std::collections::BTreeSet;

use super::marks::Mark;
use crate::averages::{mean, median};
use crate::hints::MAX_SIDE;

/// Lattices grow only from so many of the tallest numbers.
const MAX_SEEDS: usize = 150;
/// A number is on a node if it is within this share of the pitch.
pub const ON_NODE: f32 = 0.2;

pub type Point = [f32; 2];
/// A column and a row, counted from any cell.
pub type Node = [i32; 2];

/// Evenly spaced points, which a photo may turn or shear.
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    pub origin: Point,
    /// The steps to the next column and to the next row.
    pub steps: [Point; 2],
    /// The height of its digits.
    pub height: f32,
}

impl Lattice {
    pub fn point(&self, [column, row]: Point) -> Point {
        [0, 1].map(|at| self.origin[at] + column * self.steps[0][at] + row * self.steps[1][at])
    }

    /// The area of one cell, which is positive while rows go down and columns right.
    fn cell_area(&self) -> f32 {
        self.steps[0][0] * self.steps[1][1] - self.steps[0][1] * self.steps[1][0]
    }

    /// The node nearest to a point, and how far off that is, as a share of the pitch.
    pub fn nearest(&self, point: Point) -> (Node, f32) {
        let ([x, y], [across, down]) = ([0, 1].map(|at| point[at] - self.origin[at]), self.steps);
        let place = [x * down[1] - y * down[0], y * across[0] - x * across[1]];
        let place = place.map(|it| it / self.cell_area());
        let [column, row] = place.map(|it| (it - it.round()).abs());
        (place.map(|it| it.round() as i32), column.max(row))
    }

    /// The lattice that puts these nodes nearest to their points, by least squares.
    fn fitted(members: &[(Node, Point)], height: f32) -> Option<Lattice> {
        let mean = |of: &dyn Fn(&(Node, Point)) -> f32| mean(members.iter().map(of));
        let node = [0, 1].map(|axis| mean(&|it| it.0[axis] as f32));
        let point = [0, 1].map(|axis| mean(&|it| it.1[axis]));
        let from_middle = |member: &(Node, Point), axis: usize| member.0[axis] as f32 - node[axis];
        let spread = |a: usize, b: usize| mean(&|it| from_middle(it, a) * from_middle(it, b));
        let trend = |a: usize, b: usize| mean(&|it| from_middle(it, a) * (it.1[b] - point[b]));
        let determinant = spread(0, 0) * spread(1, 1) - spread(0, 1).powi(2);
        let steps = [0, 1].map(|a| {
            let other = 1 - a;
            [0, 1].map(|b| {
                (spread(other, other) * trend(a, b) - spread(0, 1) * trend(other, b)) / determinant
            })
        });
        let mut lattice = Lattice { origin: point, steps, height };
        lattice.origin = lattice.point(node.map(|it| -it));
        (determinant > 1e-3 && lattice.cell_area() > height * height).then_some(lattice)
    }
}

/// A mark that is clearly a number by itself.
pub fn is_clear(mark: &Mark) -> bool {
    !mark.is_in_text && mark.chances[1..].iter().any(|&chance| chance > 0.5)
}

/// From each clear number and its nearest like neighbours in a row and a column, grows a lattice.
pub fn find_lattices(marks: &[Mark]) -> Vec<Lattice> {
    let mut clear: Vec<&Mark> = marks.iter().filter(|mark| is_clear(mark)).collect();
    clear.sort_by(|a, b| b.area.height().total_cmp(&a.area.height()));
    // Thin bars, such as the edges of tiles, are read as 1, and so seed nothing.
    let seeds = clear.iter().filter(|mark| mark.chances[1] < 0.5).take(MAX_SEEDS);
    let (mut lattices, mut seen) = (Vec::new(), BTreeSet::new());
    for seed in seeds {
        let (origin, height) = (seed.area.centre(), seed.area.height());
        let is_like = |mark: &&&Mark| (mark.area.height() / height).ln().abs() < 0.35;
        let like: Vec<&Mark> = clear.iter().filter(is_like).copied().collect();
        let [across, down] = [0, 1].map(|axis| steps_along(axis, seed, &like));
        for steps in across.iter().flat_map(|&a| down.iter().map(move |&b| [a, b])) {
            let is_plausible = (0.3..4.5).contains(&(steps[0][0] / steps[1][1]));
            let grown = is_plausible.then(|| grow(Lattice { origin, steps, height }, &like));
            if let Some((lattice, members)) = grown.flatten() {
                let key = Vec::from_iter(members.iter().map(|it| it.1.map(f32::to_bits)));
                lattices.extend(seen.insert(key).then_some(lattice));
            }
        }
    }
    lattices
}

/// The two shortest distinct steps from a seed to another number, either way along an axis.
fn steps_along(axis: usize, seed: &Mark, others: &[&Mark]) -> Vec<Point> {
    let (from, height) = (seed.area.centre(), seed.area.height());
    let step_to = |other: &&Mark| {
        let step = [0, 1].map(|at| other.area.centre()[at] - from[at]);
        step.map(|part| part * step[axis].signum())
    };
    let is_along = |step: &Point| {
        (1.1..30.0).contains(&(step[axis] / height))
            && step[1 - axis].abs() < 0.2 * step[axis] + 0.1 * height
    };
    let mut steps: Vec<Point> = others.iter().map(step_to).filter(is_along).collect();
    steps.sort_by(|a, b| a[axis].total_cmp(&b[axis]));
    steps.dedup_by(|next, kept| next[axis] < 1.2 * kept[axis]);
    steps.truncate(2);
    steps
}

/// Fits the lattice to the numbers on it, ever further from its origin, and then moves the origin
/// into their midst. Gives those numbers too.
fn grow(mut lattice: Lattice, marks: &[&Mark]) -> Option<(Lattice, Vec<(Node, Point)>)> {
    let mut members = Vec::new();
    for reach in [1, 2, 4, MAX_SIDE as i32] {
        let on_node = |mark: &&Mark| {
            let (node, off) = lattice.nearest(mark.area.centre());
            (off < ON_NODE && node.iter().all(|it| it.abs() <= reach)).then_some((node, mark.area))
        };
        let mut near: Vec<_> = marks.iter().filter_map(on_node).collect();
        let block = block_at_origin(near.iter().map(|it| it.0).collect());
        near.retain(|it| block.contains(&it.0));
        members = near.iter().map(|(node, area)| (*node, area.centre())).collect();
        lattice = Lattice::fitted(&members, median(near.iter().map(|it| it.1.height())))?;
    }
    let middle = [0, 1].map(|axis| median(members.iter().map(|it| it.0[axis] as f32)));
    Some((Lattice { origin: lattice.point(middle), ..lattice }, members))
}

/// The nodes that are joined to the origin, by sides or corners. Others may be another board's.
fn block_at_origin(mut rest: BTreeSet<Node>) -> BTreeSet<Node> {
    let (mut block, mut open) = (BTreeSet::new(), vec![[0, 0]]);
    while let Some([column, row]) = open.pop() {
        for step in 0..9 {
            let node = [column + step % 3 - 1, row + step / 3 - 1];
            if rest.remove(&node) {
                block.insert(node);
                open.push(node);
            }
        }
    }
    block
}
