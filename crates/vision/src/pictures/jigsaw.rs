//! The jigsaw as a problem of costs: which order of the pieces is the likeliest picture?

use image::RgbImage;
use npuzzle_core::{Grid, Puzzle, Size};

use super::pieces::Pieces;
use super::seams::{Costs, seam_costs};

/// Pieces that differ nowhere by so much, out of 255, show the very same.
const SAME: f32 = 2.0;

/// What an order may cost, in nats.
#[derive(Clone)]
pub struct Jigsaw {
    pub size: Size,
    /// For pieces side by side, and for one above another.
    pub seams: [Costs; 2],
    /// For each cell of the board, of calling it the gap.
    pub gaps: Vec<f32>,
    /// For each place, of the gap's ending there.
    pub homes: Vec<f32>,
    /// For each cell and each place, of its piece's belonging there.
    pub places: Costs,
    /// For each cell, the first that shows the very same.
    pub twins: Vec<usize>,
}

/// A finished picture.
#[derive(Clone, Debug)]
pub struct Order {
    /// For each place, the board's cell whose piece belongs there.
    pub cells: Vec<u8>,
    /// The place where the gap ends. Its cell fits nothing and spoils nothing. An order that
    /// takes every cell for a piece has the number of places here.
    pub gap: usize,
    pub cost: f32,
}

impl Order {
    pub fn cell(&self, place: usize) -> usize {
        self.cells[place].into()
    }

    /// Whether slides can lead from the board to this order.
    pub fn is_reachable(&self, size: Size) -> bool {
        // A piece's tile is the number of cells by which it follows the gap, which is then tile 0.
        let (count, gap) = (size.area(), self.cell(self.gap));
        let tile = |cell: usize| ((cell + count - gap) % count) as u16;
        let board = Vec::from_iter((0..count).map(tile));
        let goal = Vec::from_iter((0..count).map(|place| tile(self.cell(place))));
        let [board, goal] =
            [board, goal].map(|tiles| Grid::new(size, &tiles).expect("each tile is there once"));
        Puzzle::between(board, goal).is_ok_and(|puzzle| puzzle.is_solvable())
    }
}

/// The cost of the gap's ending on a place. It is nearly always the last, or else another corner.
fn home_cost(size: Size, place: usize) -> f32 {
    match place {
        _ if place + 1 == size.area() => 0.0,
        _ if [0, size.width() - 1, size.area() - size.width()].contains(&place) => 4.0,
        _ => 12.0,
    }
}

impl Jigsaw {
    /// The jigsaw of some pieces whose picture is not known.
    pub fn new(image: &RgbImage, size: Size, pieces: &Pieces) -> Jigsaw {
        let count = size.area();
        let first_twin =
            |cell: usize| (0..cell).find(|&it| pieces.unlikeness(it, cell) < SAME).unwrap_or(cell);
        Jigsaw {
            size,
            seams: seam_costs(image, pieces),
            gaps: pieces.gap_costs(),
            homes: (0..count).map(|place| home_cost(size, place)).collect(),
            places: vec![vec![0.0; count]; count],
            twins: (0..count).map(first_twin).collect(),
        }
    }

    /// Each seam of an order that is not beside the gap, as its two places and its cost.
    pub fn seams_of(&self, cells: &[u8], gap: usize) -> impl Iterator<Item = ([usize; 2], f32)> {
        let (width, count) = (self.size.width(), self.size.area());
        let across =
            (1..count).filter(move |place| place % width > 0).map(|place| (0, place - 1, place));
        let down = (width..count).map(move |place| (1, place - width, place));
        let seams = across.chain(down).filter(move |&(_, a, b)| a != gap && b != gap);
        seams.map(|(axis, a, b)| {
            ([a, b], self.seams[axis][usize::from(cells[a])][usize::from(cells[b])])
        })
    }

    /// An order, with its cost.
    pub fn order(&self, cells: Vec<u8>, gap: usize) -> Order {
        let on_place = |(place, &cell): (usize, &u8)| match place == gap {
            true => self.gaps[usize::from(cell)] + self.homes[place],
            false => self.places[usize::from(cell)][place],
        };
        let seams = self.seams_of(&cells, gap).map(|seam| seam.1);
        Order { cost: cells.iter().enumerate().map(on_place).chain(seams).sum(), cells, gap }
    }

    /// The same jigsaw, with its finished picture upside down.
    pub fn turned(&self) -> Jigsaw {
        let reversed = |costs: &Vec<f32>| costs.iter().rev().copied().collect();
        let transposed = |costs: &Costs| {
            (0..costs.len()).map(|b| costs.iter().map(|row| row[b]).collect()).collect()
        };
        Jigsaw {
            seams: self.seams.each_ref().map(transposed),
            homes: reversed(&self.homes),
            places: self.places.iter().map(reversed).collect(),
            ..self.clone()
        }
    }
}
