//! Puts the pieces in order, by a beam search that fills the finished picture row by row.

use npuzzle_core::Size;

use super::seams::Costs;
use crate::tune;

/// The beam keeps so many orders that have placed the gap, and as many that have not.
const WIDTH: usize = 2000;

/// What an order may cost, in nats.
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

/// A finished picture, or the start of one.
#[derive(Clone, Debug, Default)]
pub struct Order {
    /// For each place, the board's cell whose piece belongs there.
    pub cells: Vec<u8>,
    /// The place where the gap ends. Its cell fits nothing and spoils nothing.
    pub gap: Option<usize>,
    pub cost: f32,
}

impl Order {
    /// Whether slides can lead from the board to this order. Each slide is a swap, and changes the
    /// parity of the gap's distance from its place.
    pub fn is_reachable(&self, size: Size) -> bool {
        let inversions = |at: usize| self.cells[..at].iter().filter(|&&it| it > self.cells[at]).count();
        let steps = |cell: usize| cell % size.width() + cell / size.width();
        let distance = self.gap.map_or(0, |gap| steps(gap) + steps(self.cells[gap].into()));
        ((0..self.cells.len()).map(inversions).sum::<usize>() + distance).is_multiple_of(2)
    }
}

/// The cost of the gap's ending on a place. It is nearly always the last, or else another corner.
pub fn home_cost(size: Size, place: usize) -> f32 {
    match place {
        _ if place + 1 == size.area() => 0.0,
        _ if [0, size.width() - 1, size.area() - size.width()].contains(&place) => tune("home", 4.0),
        _ => tune("inner", 12.0),
    }
}

impl Jigsaw {
    /// The cost of a piece's seams with the places to its left and above it.
    fn seam_cost(&self, cells: &[u8], gap: Option<usize>, place: usize, piece: usize, is_turned: bool) -> f32 {
        let width = self.size.width();
        let neighbours = [(!place.is_multiple_of(width)).then(|| place - 1), place.checked_sub(width)];
        let cost = |axis: usize| match neighbours[axis].filter(|&it| Some(it) != gap) {
            Some(other) if is_turned => self.seams[axis][piece][usize::from(cells[other])],
            Some(other) => self.seams[axis][usize::from(cells[other])][piece],
            None => 0.0,
        };
        cost(0) + cost(1)
    }

    /// A whole order, with its cost.
    pub fn order(&self, cells: Vec<u8>, gap: Option<usize>) -> Order {
        let cost_at = |(place, &cell): (usize, &u8)| match gap == Some(place) {
            true => self.gaps[usize::from(cell)] + self.homes[place],
            false => self.places[usize::from(cell)][place] + self.seam_cost(&cells, gap, place, cell.into(), false),
        };
        Order { cost: cells.iter().enumerate().map(cost_at).sum(), cells, gap }
    }

    /// Cheap orders. The search runs from both ends, since a plain corner is a poor place to start.
    pub fn search(&self) -> Vec<Order> {
        let last = self.size.area() - 1;
        let mut orders = self.beam(false);
        for mut order in self.beam(true) {
            order.cells.reverse();
            orders.push(Order { gap: order.gap.map(|place| last - place), ..order });
        }
        orders
    }

    fn beam(&self, is_turned: bool) -> Vec<Order> {
        let count = self.size.area();
        // Twins are taken in turn, so that the beam does not fill up with their exchanges.
        let earlier_twins: Vec<u128> = (0..count)
            .map(|cell| (0..cell).filter(|&it| self.twins[it] == self.twins[cell]).map(|it| 1 << it).sum())
            .collect();
        let width = tune("beam", WIDTH as f32) as usize;
        let mut beam = vec![(Order::default(), 0_u128)];
        for place in 0..count {
            let upright = if is_turned { count - 1 - place } else { place };
            let mut next = Vec::new();
            for has_gap in [true, false].into_iter().take(if place + 1 < count { 2 } else { 1 }) {
                let (mut steps, mut bound) = (Vec::new(), f32::MAX);
                let keep_best = |steps: &mut Vec<(f32, usize, usize)>| {
                    steps.select_nth_unstable_by(width, |a, b| a.0.total_cmp(&b.0));
                    steps.drain(width..).next().map_or(f32::MAX, |step| step.0)
                };
                for (from, (order, used)) in beam.iter().enumerate() {
                    if order.gap.is_some() && !has_gap {
                        continue;
                    }
                    let is_free = |&cell: &usize| used >> cell & 1 == 0 && earlier_twins[cell] & !used == 0;
                    for cell in (0..count).filter(is_free) {
                        let cost = order.cost + match has_gap && order.gap.is_none() {
                            true => self.gaps[cell] + self.homes[upright],
                            false => self.places[cell][upright] + self.seam_cost(&order.cells, order.gap, place, cell, is_turned),
                        };
                        steps.extend((cost < bound).then_some((cost, from, cell)));
                    }
                    if steps.len() > 3 * width {
                        bound = keep_best(&mut steps);
                    }
                }
                if steps.len() > width {
                    keep_best(&mut steps);
                }
                next.extend(steps.into_iter().map(|(cost, from, cell)| {
                    let (order, used) = &beam[from];
                    let cells = [&order.cells[..], &[cell as u8]].concat();
                    (Order { cells, gap: order.gap.or(has_gap.then_some(place)), cost }, used | 1 << cell)
                }));
            }
            beam = next;
        }
        beam.into_iter().map(|(order, _)| order).collect()
    }
}
