//! What the trainer in `xtask` needs of the beam. None of it is stable.

use npuzzle_core::Puzzle;

use super::beam;
use super::board::WorkingBoard;
use super::score::Layout;
pub use super::score::{CLASSES, PHASES, shipped_weights};
use super::terms;
pub use super::terms::TERMS;
use crate::runtime::Budget;
use crate::runtime::Runtime;

/// One layer of a beam that went on to solve its board.
pub struct Lesson {
    /// The set of weights that ranked the layer.
    pub phase: usize,
    /// The terms of some of its boards. The first is the one that led to the solution.
    pub boards: Vec<Vec<u16>>,
}

/// One set of weights to start from: each step of a tile costs more than the last, and so do
/// each two neighbours that must pass each other in their line. `unit` is the worth of one step.
pub fn plain_weights(unit: f32) -> Vec<f32> {
    let mut weights = vec![0.0; TERMS];
    for (step, weight) in weights[terms::OF_STEPS..][..terms::STEPS].iter_mut().enumerate() {
        *weight = unit * (1.0 + 0.5 * step as f32);
    }
    for (first, second) in (-3..=3).flat_map(|first| (-3..first - 1).map(move |s| (first, s))) {
        if let Some(term) = terms::of_pair(terms::code((first, 0)), terms::code((second, 0)), false)
        {
            weights[term] = 3.0 * unit;
        }
    }
    weights
}

/// Runs one beam on one thread. If it solves the puzzle, this gives the length, and lessons with
/// `rivals` other boards in each. Layers in a row are much alike, so larger boards give fewer.
pub fn lessons(
    puzzle: &Puzzle,
    weights: &[i16],
    width: usize,
    rivals: usize,
) -> Option<(usize, Vec<Lesson>)> {
    let runtime = Runtime::new(None, 1);
    let (mut field, mut lessons) = (WorkingBoard::new(puzzle), Vec::new());
    let (layout, every, mut depth) = (Layout::new(&field), 1 + puzzle.size().area() / 50, 0);
    let terms = |board: &[u16]| {
        let mut terms = Vec::with_capacity(6 * board.len());
        layout.terms(board, |term| terms.push(term as u16));
        terms
    };
    let watch = |phase, boards: &[u16]| {
        if rivals > 0 && depth % every == 0 {
            let count = boards.len() / layout.cells;
            let sample = (0..rivals).map(|i| (i * count / rivals + depth * 7919) % count);
            let sample = sample.map(|place| terms(&boards[place * layout.cells..][..layout.cells]));
            lessons
                .push(Lesson { phase, boards: [Vec::new()].into_iter().chain(sample).collect() });
        }
        depth += 1;
    };
    let mut budget = Budget::new(runtime.unlimited());
    let moves = beam::search(&field, weights, (width, &mut false), None, None, &mut budget, watch)
        .ok()??;
    let (mut board, mut blank) = (layout.start.clone(), layout.start_blank);
    for (depth, &direction) in moves.iter().enumerate() {
        if let Some(lesson) = lessons.get_mut(depth / every).filter(|_| depth % every == 0) {
            lesson.boards[0] = terms(&board);
        }
        layout.slide(&mut board, layout.step(blank, direction), blank);
        blank = layout.step(blank, direction);
        field.slide(direction);
    }
    field.is_solved().then_some((moves.len(), lessons))
}
