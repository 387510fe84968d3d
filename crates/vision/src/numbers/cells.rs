//! What the two networks see on each node of a lattice.

use std::collections::BTreeMap;

use image::RgbImage;

use super::lattice::{Lattice, Node, ON_NODE, Point, is_clear};
use super::marks::Mark;
use super::network::{Chances, WINDOWS};
use super::window::window;

/// Where a blob was found, its shape has this share of the say, and the pixels the rest.
const SHAPES_SHARE: f32 = 0.3;

/// The first and the last node of a rectangle of cells.
pub type Frame = [Node; 2];

pub fn nodes([first, last]: Frame) -> impl Iterator<Item = Node> + Clone {
    (first[1]..=last[1]).flat_map(move |row| (first[0]..=last[0]).map(move |column| [column, row]))
}

/// The four lines of cells just outside a frame.
pub fn borders([[left, top], [right, bottom]]: Frame) -> [Frame; 4] {
    let column = |at: i32| [[at, top], [at, bottom]];
    let row = |at: i32| [[left, at], [right, at]];
    [column(left - 1), column(right + 1), row(top - 1), row(bottom + 1)]
}

#[derive(Clone)]
struct Cell {
    chances: Chances,
    /// The middle of its likeliest mark, and that mark's chance.
    mark: (Point, f32),
    has_pixels_read: bool,
}

/// A lattice, and what is known so far of its cells.
pub struct Cells {
    pub lattice: Lattice,
    cells: BTreeMap<Node, Cell>,
    /// The nodes near which a clear number of the same height stands off the lattice.
    pub strays: Vec<Node>,
}

impl Cells {
    /// Each cell starts with the best chance of each number among the marks on it.
    pub fn new(lattice: Lattice, marks: &[Mark]) -> Cells {
        let (mut cells, mut strays) = (BTreeMap::new(), Vec::new());
        for mark in marks {
            let (node, off) = lattice.nearest(mark.area.centre());
            let misfit = (mark.area.height() / lattice.height).ln().abs();
            if off > 0.3 && misfit < 0.15 && is_clear(mark) {
                strays.push(node);
            }
            let fit = (-(off / ON_NODE).powi(4) - (misfit / 0.33).powi(4)).exp();
            let weight = if mark.is_in_text { 0.3 * fit } else { fit };
            if weight > 0.05 {
                let cell = cells.entry(node).or_insert(EMPTY);
                for (best, chance) in cell.chances.iter_mut().zip(mark.chances) {
                    *best = best.max(weight * chance);
                    if weight * chance > cell.mark.1 {
                        cell.mark = (mark.area.centre(), weight * chance);
                    }
                }
            }
        }
        Cells { lattice, cells, strays }
    }

    /// Adds what the pixels show, in each cell of a frame where that has not been done.
    pub fn read_pixels(&mut self, image: &RgbImage, frame: Frame) {
        for node in nodes(frame) {
            let cell = self.cells.entry(node).or_insert(EMPTY);
            let centre = self.lattice.point(node.map(|it| it as f32));
            if std::mem::replace(&mut cell.has_pixels_read, true)
                || !crate::area::Area::of(image).contains(centre)
            {
                continue;
            }
            // A mark may be one digit of two, so the window goes only half way to it.
            let (mark, chance) = cell.mark;
            let pull = if chance > 0.5 { 0.5 } else { 0.0 };
            let centre = [0, 1].map(|at| centre[at] + pull * (mark[at] - centre[at]));
            let seen = WINDOWS.read(&window(image, centre, self.lattice.height));
            let share = SHAPES_SHARE * cell.chances.iter().sum::<f32>().min(1.0);
            for (chance, seen) in cell.chances.iter_mut().zip(seen) {
                *chance = SHAPES_SHARE * *chance + (1.0 - share) * seen;
            }
        }
    }

    pub fn chances(&self, node: Node) -> &Chances {
        &self.cells.get(&node).unwrap_or(&EMPTY).chances
    }

    /// Each cell that more likely than not holds a certain number, and that number.
    pub fn numbers(&self) -> Vec<(Node, usize)> {
        let likeliest = |(&node, cell): (&Node, &Cell)| {
            let best = (1..100).max_by(|&a, &b| cell.chances[a].total_cmp(&cell.chances[b]))?;
            (cell.chances[best] > 0.4).then_some((node, best))
        };
        self.cells.iter().filter_map(likeliest).collect()
    }

    /// Whether most of a line's cells hold numbers, leaving one aside for the gap.
    pub fn is_full(&self, line: Frame) -> bool {
        let has_number = |&node: &Node| self.chances(node)[2..].iter().sum::<f32>() > 0.6;
        2 * nodes(line).filter(has_number).count() >= nodes(line).count()
    }
}

const EMPTY: Cell = Cell { chances: [0.0; 100], mark: ([0.0; 2], 0.0), has_pixels_read: false };
