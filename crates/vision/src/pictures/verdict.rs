//! Chooses among the orders of a jigsaw, and says which pieces are twins and which are in doubt.

use super::beam;
use super::jigsaw::{Jigsaw, Order};
use super::pieces::Pieces;
use crate::averages::mean;
use crate::guess::Guess;
use crate::reading::Kind;

/// The cost of an order that slides cannot reach. Some games do shuffle to such boards.
const UNREACHABLE: f32 = 4.0;
/// A piece is in doubt unless every order that puts it elsewhere costs so much more.
const SURE_MARGIN: f32 = 6.0;
/// Twins differ nowhere by so much, out of 255, and their exchange costs less than this margin.
const ALIKE: f32 = 10.0;
const TWIN_MARGIN: f32 = 10.0;
/// A cell with less [`Pieces::roughness`] is of one colour.
const PLAIN: f32 = 1.0;

/// The likeliest order, and what it says of the grid.
pub struct Verdict {
    pub guess: Guess,
    /// How far the gap is from being of one colour.
    pub roughness: f32,
    /// The least evidence for each seam along any line across the picture.
    pub weakest_line: f32,
    /// How much better the seams are if the gap is taken for one more piece.
    pub gain_with_no_gap: f32,
    /// A whole row or column of the picture is of one colour.
    pub has_plain_line: bool,
}

impl Verdict {
    pub fn has_plain_gap(&self) -> bool {
        self.roughness < PLAIN
    }
}

pub fn judge(jigsaw: &Jigsaw, pieces: &Pieces) -> Verdict {
    let (size, count) = (jigsaw.size, jigsaw.size.area());
    let mut orders = beam::search(jigsaw);
    let gapless = orders.extract_if(.., |order| order.gap == count);
    let gapless = gapless.map(|it| jigsaw.seams_of(&it.cells, it.gap).map(|seam| seam.1).sum());
    let gapless = gapless.fold(f32::MAX, f32::min);
    let cheapest = least(&orders, |order| order.cost);
    orders.retain(|order| order.cost < cheapest.cost + SURE_MARGIN + 2.0 * UNREACHABLE);
    orders.extend(swaps(jigsaw, &cheapest).map(|swap| swap.1));

    // With twins every order can be reached, by exchanging two of them if need be.
    let classes = twins(jigsaw, pieces, &cheapest);
    let has_twins = (0..count).any(|cell| classes[cell] != cell);
    let parity = |it: &Order| if has_twins || it.is_reachable(size) { 0.0 } else { UNREACHABLE };
    let mut best = least(&orders, |order| order.cost + parity(order));
    if !best.is_reachable(size) {
        let exchange = swaps(jigsaw, &best).find(|&([a, b], _)| classes[a] == classes[b]);
        best = exchange.map_or(best, |swap| swap.1);
    }
    orders.extend(swaps(jigsaw, &best).map(|swap| swap.1));

    // The seams must do most of the convincing, so here parity counts for only half.
    orders.retain(|it| it.cost - best.cost + (parity(it) - parity(&best)) / 2.0 < SURE_MARGIN);
    let shown =
        |order: &Order, place: usize| (order.gap != place).then(|| classes[order.cell(place)]);
    let is_contested =
        |place: usize| orders.iter().any(|it| shown(it, place) != shown(&best, place));

    let seams = Vec::from_iter(jigsaw.seams_of(&best.cells, best.gap));
    let roughness = pieces.roughness(best.cell(best.gap));
    // A plain gap may fit a plain ground by chance.
    let gain_with_no_gap = match roughness < PLAIN {
        true => 0.0,
        false => seams.iter().map(|seam| seam.1).sum::<f32>() - gapless,
    };
    // A plain piece fits any plain corner, so it may have taken the gap's usual place.
    let is_last_plain = pieces.roughness(best.cell(count - 1)) < PLAIN;
    // A gap may have a sign in it, and then a plain piece of its colour passes for it.
    let is_like_gap = |place: usize| {
        place != best.gap && pieces.rim_unlikeness(best.cell(place), best.cell(best.gap)) < ALIKE
    };
    let is_gap_doubtful = gain_with_no_gap > 0.0
        || (is_last_plain && jigsaw.homes[best.gap] > 0.0)
        || (0..count).any(is_like_gap);
    let is_doubtful = |&place: &usize| {
        is_contested(place) || is_like_gap(place) || (place == best.gap && is_gap_doubtful)
    };
    let mut doubtful = Vec::from_iter((0..count).filter(is_doubtful).map(|place| best.cell(place)));
    doubtful.sort();

    let mut tiles = vec![0; count];
    (0..count).filter(|&it| it != best.gap).for_each(|it| tiles[best.cell(it)] = it as u16 + 1);
    let guess = Guess {
        kind: Kind::Picture,
        size,
        area: pieces.area,
        doubtful,
        alike: groups(&classes, &tiles),
        tiles,
        is_grid_sure: true,
        evidence: -best.cost / seams.len() as f32,
    };
    let is_plain = |place: usize| place == best.gap || pieces.roughness(best.cell(place)) < PLAIN;
    let width = size.width();
    let has_plain_row = (0..count).step_by(width).any(|first| (first..first + width).all(is_plain));
    let has_plain_column = (0..width).any(|top| (top..count).step_by(width).all(is_plain));
    Verdict {
        guess,
        roughness,
        weakest_line: weakest_line(&seams, width),
        gain_with_no_gap,
        has_plain_line: has_plain_row || has_plain_column,
    }
}

fn least(orders: &[Order], cost: impl Fn(&Order) -> f32) -> Order {
    orders.iter().min_by(|a, b| cost(a).total_cmp(&cost(b))).expect("there is an order").clone()
}

/// Every order that is one exchange away, with the two cells that it exchanges.
fn swaps(jigsaw: &Jigsaw, order: &Order) -> impl Iterator<Item = ([usize; 2], Order)> {
    let swap = |(a, b): (usize, usize)| {
        let mut cells = order.cells.clone();
        cells.swap(a, b);
        ([order.cell(a), order.cell(b)], jigsaw.order(cells, order.gap))
    };
    (0..order.cells.len()).flat_map(|b| (0..b).map(move |a| (a, b))).map(swap)
}

/// For each cell, one that stands for all its twins.
///
/// Pieces that look alike are twins only if the seams cannot tell them apart either. The game may
/// know which is which, and a solution is free to exchange twins.
fn twins(jigsaw: &Jigsaw, pieces: &Pieces, order: &Order) -> Vec<usize> {
    let mut classes = Vec::from_iter(0..order.cells.len());
    for ([a, b], swapped) in swaps(jigsaw, order) {
        let has_gap = [a, b].contains(&order.cell(order.gap));
        if !has_gap && pieces.unlikeness(a, b) < ALIKE && swapped.cost < order.cost + TWIN_MARGIN {
            let (kept, merged) = (classes[a], classes[b]);
            classes.iter_mut().filter(|class| **class == merged).for_each(|class| *class = kept);
        }
    }
    classes
}

/// The pieces of each class that has several.
fn groups(classes: &[usize], tiles: &[u16]) -> Vec<Vec<u16>> {
    let mut groups = vec![Vec::new(); tiles.len()];
    for (&class, &tile) in classes.iter().zip(tiles).filter(|it| *it.1 > 0) {
        groups[class].push(tile);
    }
    groups.retain(|group| group.len() > 1);
    groups.iter_mut().for_each(|group| group.sort());
    groups.sort();
    groups
}

/// A grid that has taken in a line of its surroundings has a line of seams that all fit badly.
fn weakest_line(seams: &[([usize; 2], f32)], width: usize) -> f32 {
    let line_of = |[a, b]: [usize; 2]| if b - a == 1 { a % width } else { width + a / width };
    let along = |line: usize| -mean(seams.iter().filter(|it| line_of(it.0) == line).map(|it| it.1));
    seams.iter().map(|seam| along(line_of(seam.0))).fold(f32::MAX, f32::min)
}
