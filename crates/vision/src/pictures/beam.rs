//! Puts the pieces in order, by a beam search that fills the finished picture row by row.

use super::jigsaw::{Jigsaw, Order};

/// The beam keeps so many starts that have placed the gap, and as many that have not.
const WIDTH: usize = 500;

/// The first places of an order, as its last step. The steps before it are in earlier layers.
#[derive(Clone, Copy)]
struct Start {
    cost: f32,
    /// Its index in the layer before, and the cell that it adds.
    parent: usize,
    cell: u8,
    gap: Option<usize>,
    used: u128,
}

/// Cheap orders. The search runs from both ends, since a plain corner is a poor place to start.
pub fn search(jigsaw: &Jigsaw) -> Vec<Order> {
    let last = jigsaw.size.area() - 1;
    let turned_back = |(mut cells, gap): (Vec<u8>, usize)| {
        cells.reverse();
        (cells, last.checked_sub(gap).unwrap_or(gap))
    };
    let orders =
        beam(jigsaw).into_iter().chain(beam(&jigsaw.turned()).into_iter().map(turned_back));
    orders.map(|(cells, gap)| jigsaw.order(cells, gap)).collect()
}

/// For each axis and each piece, half of the most that its first side and its last could earn.
///
/// A step pays back the hopes of the sides that it settles. That changes every whole order's cost
/// alike, but a start that puts a side with a good partner on the outline is then dear at once.
fn hopes(jigsaw: &Jigsaw) -> [Vec<[f32; 2]>; 2] {
    let count = jigsaw.size.area();
    jigsaw.seams.each_ref().map(|costs| {
        let of_piece = |piece: usize| {
            let others = (0..count).filter(|&other| other != piece);
            let first = others.clone().map(|other| costs[other][piece]).fold(0.0, f32::min);
            let last = others.map(|other| costs[piece][other]).fold(0.0, f32::min);
            [-first / 2.0, -last / 2.0]
        };
        (0..count).map(of_piece).collect()
    })
}

/// The cells of a start, from its last to its first.
fn cells_of(layers: &[Vec<Start>], mut index: usize) -> impl Iterator<Item = u8> {
    layers[1..].iter().rev().map(move |layer| {
        let Start { parent, cell, .. } = layer[index];
        index = parent;
        cell
    })
}

/// Whole orders, as their cells and the gap's place. Some have no gap.
fn beam(jigsaw: &Jigsaw) -> Vec<(Vec<u8>, usize)> {
    let (count, sides, hopes) =
        (jigsaw.size.area(), [jigsaw.size.width(), jigsaw.size.height()], hopes(jigsaw));
    // Twins are taken in turn, so that the beam does not fill up with their exchanges.
    let twins_before = |cell: usize| {
        (0..cell).filter(|&it| jigsaw.twins[it] == jigsaw.twins[cell]).map(|it| 1 << it).sum()
    };
    let twins_before: Vec<u128> = (0..count).map(twins_before).collect();
    let mut layers = vec![vec![Start { cost: 0.0, parent: 0, cell: 0, gap: None, used: 0 }]];
    for place in 0..count {
        let position = [place % sides[0], place / sides[0]];
        let settled = |cell: usize| {
            let along = |axis: usize| {
                hopes[axis][cell][0]
                    + if position[axis] + 1 == sides[axis] { hopes[axis][cell][1] } else { 0.0 }
            };
            along(0) + along(1)
        };
        let as_piece: Vec<f32> =
            (0..count).map(|cell| settled(cell) + jigsaw.places[cell][place]).collect();
        let as_gap: Vec<f32> = (0..count)
            .map(|cell| settled(cell) + jigsaw.gaps[cell] + jigsaw.homes[place])
            .collect();
        let (mut with_gap, mut without_gap, mut costs) =
            (Best::default(), Best::default(), as_piece.clone());
        for (parent, start) in layers[place].iter().enumerate() {
            let mut cost = start.cost;
            costs.copy_from_slice(&as_piece);
            for (axis, back) in
                [1, sides[0]].into_iter().enumerate().filter(|it| position[it.0] > 0)
            {
                let neighbour =
                    usize::from(cells_of(&layers, parent).nth(back - 1).expect("it is placed"));
                cost += hopes[axis][neighbour][1];
                if start.gap != Some(place - back) {
                    costs
                        .iter_mut()
                        .zip(&jigsaw.seams[axis][neighbour])
                        .for_each(|(sum, seam)| *sum += seam);
                }
            }
            for cell in (0..count).filter(|&cell| {
                (start.used ^ twins_before[cell]) & (1 << cell | twins_before[cell]) == 0
            }) {
                let step = |more: f32, gap| Start {
                    cost: cost + more,
                    parent,
                    cell: cell as u8,
                    gap,
                    used: start.used | 1 << cell,
                };
                if start.gap.is_some() {
                    with_gap.offer(step(costs[cell], start.gap));
                } else {
                    with_gap.offer(step(as_gap[cell], Some(place)));
                    without_gap.offer(step(costs[cell], None));
                }
            }
        }
        layers.push([with_gap.kept(), without_gap.kept()].concat());
    }
    let order = |(index, start): (usize, &Start)| {
        let mut cells = Vec::from_iter(cells_of(&layers, index));
        cells.reverse();
        (cells, start.gap.unwrap_or(count))
    };
    layers[count].iter().enumerate().map(order).collect()
}

/// Collects the cheapest starts.
#[derive(Default)]
struct Best {
    starts: Vec<Start>,
    /// No start that costs so much is kept.
    bound: Option<f32>,
}

impl Best {
    fn offer(&mut self, start: Start) {
        if self.bound.is_none_or(|bound| start.cost < bound) {
            self.starts.push(start);
            if self.starts.len() >= 2 * WIDTH {
                self.prune();
            }
        }
    }

    fn prune(&mut self) {
        if self.starts.len() > WIDTH {
            let (_, first_lost, _) =
                self.starts.select_nth_unstable_by(WIDTH, |a, b| a.cost.total_cmp(&b.cost));
            self.bound = Some(first_lost.cost);
            self.starts.truncate(WIDTH);
        }
    }

    fn kept(mut self) -> Vec<Start> {
        self.prune();
        self.starts
    }
}
