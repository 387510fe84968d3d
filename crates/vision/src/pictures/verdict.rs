//! Chooses among the orders of a jigsaw, and says which pieces are in doubt.

use super::jigsaw::{Jigsaw, Order};
use super::pieces::Pieces;
use crate::guess::Guess;
use crate::tune;

pub fn judge(jigsaw: &Jigsaw, pieces: &Pieces) -> Option<Guess> {
    let (size, count) = (jigsaw.size, jigsaw.size.area());
    let mut orders = super::beam::search(jigsaw);
    let has_twins = (0..count).any(|cell| jigsaw.twins[cell] != cell);
    let parity = tune("parity", 4.0);
    let total = |order: &Order| order.cost + if has_twins || order.is_reachable(size) { 0.0 } else { parity };
    orders.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    let least = orders[0].cost;
    orders.retain(|order| order.cost < least + 20.0);
    let mut best = orders.iter().min_by(|a, b| total(a).total_cmp(&total(b)))?.clone();
    let swapped = |order: &Order, a: usize, b: usize| {
        let mut cells = order.cells.clone();
        cells.swap(a, b);
        jigsaw.order(cells, order.gap)
    };
    let gap = best.gap;
    let sure = tune("sure", 3.0);
    let mut classes: Vec<usize> = (0..count).collect();
    let mut twin_places = None;
    for (a, b) in (0..count).flat_map(|a| (0..a).map(move |b| (b, a))) {
        let rival = swapped(&best, a, b);
        let [first, second] = [a, b].map(|place| usize::from(best.cells[place]));
        if a != gap && b != gap && pieces.unlikeness(first, second) < tune("alike", 10.0) && rival.cost < best.cost + sure {
            let (from, to) = (classes[second], classes[first]);
            classes.iter_mut().filter(|it| **it == from).for_each(|it| *it = to);
            twin_places = Some((a, b));
        }
        orders.push(rival);
    }
    if let Some((a, b)) = twin_places.filter(|_| !best.is_reachable(size)) {
        best = swapped(&best, a, b);
    }
    let mut margins = vec![f32::MAX; count];
    for rival in &orders {
        let parity = if twin_places.is_some() { 0.0 } else { tune("sparity", 2.0) };
        let margin = rival.cost - best.cost + parity * (f32::from(best.is_reachable(size)) - f32::from(rival.is_reachable(size)));
        let role = |order: &Order, place: usize| (order.gap != place).then(|| classes[usize::from(order.cells[place])]);
        for place in (0..count).filter(|&place| role(rival, place) != role(&best, place)) {
            let cell = usize::from(best.cells[place]);
            margins[cell] = margins[cell].min(margin);
        }
    }
    let mut tiles = vec![0; count];
    for (place, &cell) in best.cells.iter().enumerate().filter(|it| it.0 != gap) {
        tiles[usize::from(cell)] = place as u16 + 1;
    }
    let group = |class: usize| {
        let mut group = Vec::from_iter((0..count).filter(|&cell| classes[cell] == class).map(|cell| tiles[cell]));
        group.sort();
        group
    };
    let seams = 2 * count - size.width() - size.height() - 2;
    if tune("v", 0.0) > 0.0 {
        eprintln!("  {size} {:?} cost/seam {:.2} margin {:.1} rough {:.1}", pieces.area, best.cost / seams as f32, margins.iter().copied().fold(f32::MAX, f32::min), pieces.roughness(best.cells[gap].into()));
    }
    Some(Guess {
        size,
        area: pieces.area,
        doubtful: (0..count).filter(|&cell| margins[cell] < sure).collect(),
        alike: (0..count).map(group).filter(|group| group.len() > 1).collect(),
        tiles,
        is_grid_sure: true,
        evidence: -best.cost,
    })
}
