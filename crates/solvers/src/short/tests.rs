//! Each method on its own, as the attempt seldom lets the later ones see a hard case.

use npuzzle_core::{Goal, Puzzle};

use super::beam::Beam;
use super::board::WorkingBoard;
use super::flow::Flow;
use super::weights::shipped_weights;
use super::{cycles, patches, peel};
use crate::boards::{any_goal, letters, shuffles, walk};
use crate::oracle;
use crate::runtime::{Budget, Runtime};

fn solved_by(puzzle: &Puzzle, method: impl FnOnce(&mut WorkingBoard, &mut Budget)) -> (usize, u64) {
    let (runtime, mut board) = (Runtime::new(None, 1), WorkingBoard::new(puzzle));
    let mut budget = Budget::new(runtime.unlimited());
    method(&mut board, &mut budget);
    assert!(oracle::solves(puzzle, &letters(&board.moves)), "{}", puzzle.start());
    (board.moves.len(), budget.work.expanded)
}

#[test]
fn cycles_and_peeling_each_solve_any_board() {
    for (seed, size) in
        (0..60).zip(["2x2", "2x3", "3x3", "2x11", "12x2", "3x7", "6x6", "9x5"].into_iter().cycle())
    {
        let puzzle = shuffles(size, &any_goal(size.parse().unwrap(), seed), seed).next().unwrap();
        solved_by(&puzzle, |board, budget| cycles::finish(board, budget).unwrap());
        solved_by(&puzzle, |board, _| peel::finish(board));
    }
}

#[test]
fn a_flow_and_its_cycles_are_pinned_and_beat_peeling() {
    let puzzle = shuffles("20x16", &Goal::Spiral, 1).next().unwrap();
    let flow = Flow { width: 20, step_cost: 6, patience: 1000, counts_pushes: false };
    let counts = solved_by(&puzzle, |board, budget| {
        flow.run(board, budget).unwrap();
        assert!(board.distance() < 2 * board.open.area());
        cycles::finish(board, budget).unwrap();
    });
    assert_eq!(counts, (6319, 122_623));
    assert!(3 * counts.0 < 2 * solved_by(&puzzle, |board, _| peel::finish(board)).0);
}

#[test]
fn going_back_for_patches_beats_cycles_alone() {
    let beam = |board: &mut WorkingBoard, budget: &mut Budget, width| {
        Beam::new(&shipped_weights(board.open.area()), width).run(board, budget).map(drop)
    };
    let (mut alone, mut mended) = (0, 0);
    for (seed, size) in (0..8).zip(["50x50", "100x12", "30x70", "3x90"].into_iter().cycle()) {
        let size = size.parse().unwrap();
        let puzzle = walk(size, &any_goal(size, seed), 1500, seed);
        for (mends, total) in [(false, &mut alone), (true, &mut mended)] {
            let (length, _) = solved_by(&puzzle, |board, budget| {
                // So narrow a beam leaves much behind.
                beam(board, budget, 20).unwrap();
                if mends {
                    patches::mend(board, |patch| beam(patch, budget, 100)).unwrap();
                }
                cycles::finish(board, budget).unwrap();
            });
            *total += length;
        }
    }
    assert!(10 * mended < 9 * alone, "{mended} against {alone}");
}
