//! Chooses the cells of a lattice that make a board, and gives each its number.
//!
//! A board holds each number once, which mends most misreadings. Whether it can be solved is never
//! used, since games do show boards that cannot. Costs are in nats: minus the log of a chance.

use image::RgbImage;
use npuzzle_core::Size;

use super::cells::{Cells, Frame, borders, nodes};
use super::lattice::Node;
use super::network::Chances;
use crate::area::Area;
use crate::assignment::assign;
use crate::guess::Guess;
use crate::hints::MAX_SIDE;
use crate::reading::Kind;

/// What a tile earns its board, before its cost.
const TILE_EVIDENCE: f32 = 4.0;
/// Stray numbers may make a board with less evidence than this by chance.
const MIN_EVIDENCE: f32 = 10.0;
/// No number is ruled out altogether.
const MAX_COST: f32 = 9.0;
/// The cost of leaving out a number other than the last.
const ODD_GAP: f32 = 3.0;
/// A cell is in doubt if its number costs more than this.
const DOUBTFUL_COST: f32 = 4.5;
/// A number, or a frame, is sure only if any other would cost the board so much more.
const SURE_MARGIN: f32 = 4.0;

fn size_of([first, last]: Frame) -> Option<Size> {
    let [columns, rows] = [0, 1].map(|axis| (last[axis] - first[axis] + 1) as usize);
    Size::new(columns, rows).ok().filter(|_| columns.max(rows) <= MAX_SIDE)
}

/// The frames that look most like boards, each with its count of distinct numbers that fit it,
/// less some for each that is missing. The best is first.
pub fn likely_frames(cells: &Cells, wanted: Option<Size>) -> Vec<(f32, Frame)> {
    let mut numbers = cells.numbers();
    numbers.retain(|(node, _)| node.iter().all(|it| it.unsigned_abs() as usize <= MAX_SIDE));
    // Every frame holds the lattice's origin.
    let [columns, rows] = [0, 1].map(|axis| {
        let places = || numbers.iter().map(|(node, _)| node[axis]).chain([0]);
        let (least, most) = (places().min().unwrap_or(0), places().max().unwrap_or(0));
        Vec::from_iter((least..=0).flat_map(|first| (0..=most).map(move |last| (first, last))))
    });
    let mut frames = Vec::new();
    for &(left, right) in &columns {
        let mut between = numbers.clone();
        between.retain(|(node, _)| (left..=right).contains(&node[0]));
        for &(top, bottom) in &rows {
            let frame = [[left, top], [right, bottom]];
            let Some(size) = size_of(frame).filter(|&it| wanted.is_none_or(|size| size == it))
            else {
                continue;
            };
            let inside = between.iter().filter(|it| (top..=bottom).contains(&it.0[1]));
            let fitting = inside.filter(|it| it.1 <= size.area());
            let distinct = fitting.fold(0_u128, |set, it| set | 1 << it.1).count_ones() as f32;
            frames.push((distinct - 0.4 * (size.area() as f32 - 1.0 - distinct).max(0.0), frame));
        }
    }
    frames.sort_by(|a, b| b.0.total_cmp(&a.0));
    frames.truncate(3);
    frames
}

/// Reads the pixels in and around the likeliest frame, until that stays the same, and gives the
/// best board.
pub fn read_board(cells: &mut Cells, image: &RgbImage, wanted: Option<Size>) -> Option<Guess> {
    let (mut frames, mut read) = (likely_frames(cells, None), Vec::new());
    while let Some(&(_, mut frame)) = frames.first().filter(|it| !read.contains(&it.1)) {
        read.push(frame);
        cells.read_pixels(image, frame);
        // A few numbers may have led to a corner of the board, so the frame grows while it can.
        for side in [0, 1, 2, 3].repeat(MAX_SIDE) {
            let line = borders(frame)[side];
            cells.read_pixels(image, line);
            let mut grown = frame;
            grown[side % 2][side / 2] = line[0][side / 2];
            if cells.is_full(line) && size_of(grown).is_some() {
                frame = grown;
            }
        }
        frames = likely_frames(cells, None);
    }
    let frames = likely_frames(cells, wanted);
    frames.iter().for_each(|&(_, frame)| cells.read_pixels(image, frame));
    let mut guesses: Vec<Guess> = frames.iter().filter_map(|it| guess(cells, it.1)).collect();
    guesses.sort_by(|a, b| a.evidence.total_cmp(&b.evidence));
    let mut best = guesses.pop()?;
    best.is_grid_sure &= guesses.iter().all(|it| it.evidence < best.evidence - SURE_MARGIN);
    // Three numbers may stand like a 2x2 board by chance.
    best.is_grid_sure &= wanted.is_some() || best.size.area() > 4;
    Some(best)
}

/// The cost of the gap, and of each number up to the last, on a cell.
fn costs_of(chances: &Chances, last: usize) -> Vec<f32> {
    let cost = |chance: f32| -(chance + (-MAX_COST).exp()).ln();
    // Some games write 0 in the gap, and a few write the last number.
    let shows_last = chances.get(last).map_or(0.0, |chance| 0.2 * chance);
    let gap = (1.0 - chances[1..].iter().sum::<f32>()).max(0.0) + shows_last;
    // The networks know two digits, so they take 100 for 10 or 00, or for no number.
    let hundred = 0.1 * (chances[10] + chances[0]) + 0.01 * gap;
    let numbers = (1..=last).map(|number| chances.get(number).copied().unwrap_or(hundred));
    [gap].into_iter().chain(numbers).map(cost).collect()
}

/// Whether there are more numbers between a frame's cells, or just outside it.
fn may_be_larger(cells: &Cells, frame: Frame) -> bool {
    let (count, numbers) = (nodes(frame).count(), cells.numbers());
    let holds = |frame: Frame, node: Node| nodes(frame).any(|it| it == node);
    let goes_on = |line: Frame| {
        let is_next = |it: &(Node, usize)| (count..count + 4).contains(&it.1) && holds(line, it.0);
        cells.is_full(line) || numbers.iter().any(is_next)
    };
    let strays = cells.strays.iter().filter(|&&node| holds(frame, node));
    4 * strays.count() > count || borders(frame).into_iter().any(goes_on)
}

/// The board in a frame, unless more speaks against it than for it.
fn guess(cells: &Cells, frame: Frame) -> Option<Guess> {
    let size = size_of(frame)?;
    let count = size.area();
    // There is one number too many, so an extra row takes the one on whose place the gap ends.
    let mut costs: Vec<_> = nodes(frame).map(|node| costs_of(cells.chances(node), count)).collect();
    costs.push([&[1e3][..], &vec![ODD_GAP; count - 1], &[0.0]].concat());
    let best = assign(&costs);
    let margins = best.margins(&costs);
    let is_doubtful = |&at: &usize| {
        // A board that shows every number may be of a game that has no gap.
        let is_gap_in_use = best.columns[at] == 0 && costs[at][count] < 1.0;
        margins[at] < SURE_MARGIN || costs[at][best.columns[at]] > DOUBTFUL_COST || is_gap_in_use
    };
    let [first, last] =
        [(frame[0], -0.5), (frame[1], 0.5)].map(|(node, out)| node.map(|it| it as f32 + out));
    let corners = [first, last, [first[0], last[1]], [last[0], first[1]]];
    let corners = corners.map(|it| Area::around(cells.lattice.point(it), [0.0; 2]));
    let guess = Guess {
        kind: Kind::Numbers,
        size,
        tiles: best.columns[..count].iter().map(|&number| number as u16).collect(),
        area: corners.into_iter().reduce(Area::union)?,
        doubtful: (0..count).filter(is_doubtful).collect(),
        alike: Vec::new(),
        is_grid_sure: !may_be_larger(cells, frame),
        evidence: TILE_EVIDENCE * (count - 1) as f32 - best.cost,
    };
    (guess.evidence > MIN_EVIDENCE && 3 * guess.doubtful.len() < 2 * count).then_some(guess)
}
