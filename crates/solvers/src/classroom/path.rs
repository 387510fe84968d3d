//! The path that an iterative search is on.
//!
//! Books write such a search as a function that calls itself. This is that function's call stack,
//! kept by hand because a path on a large board can be thousands of moves long. There is one board,
//! on which moves are made and taken back. Most boards are cut off unseen, so a move is made only
//! when its board is needed.

use npuzzle_core::{Grid, Move};

use super::Problem;

pub(super) struct Path<'a> {
    problem: &'a Problem<'a>,
    /// The board at the end of the path, but for a last move that is still `unmade`.
    board: Grid,
    unmade: Option<Move>,
    end: Step<'a>,
    /// The steps before the end, from the start.
    before: Vec<Step<'a>>,
}

struct Step<'a> {
    last_move: Option<Move>,
    g: u64,
    h: f64,
    untried: &'a [Move],
}

impl<'a> Path<'a> {
    pub fn new(problem: &'a Problem) -> Path<'a> {
        let end = Step { last_move: None, g: 0, h: problem.start_h, untried: &problem.order };
        Path {
            problem,
            board: problem.puzzle.start().clone(),
            unmade: None,
            end,
            before: Vec::new(),
        }
    }

    /// Goes to the next board in depth-first order, if there is one: a child, or else a sibling,
    /// or else a sibling of the parent, and so on. It never tries the move that undoes the last.
    #[inline(always)]
    pub fn advance(&mut self) -> bool {
        loop {
            while let Some(&direction) = self.end.untried.split_off_first() {
                self.make_move();
                let undoes = self.end.last_move == Some(direction.opposite());
                if !undoes && let Some(cost) = self.problem.cost_of(&self.board, direction) {
                    let (g, untried) = (self.end.g + cost, &self.problem.order[..]);
                    let h = self.problem.h_after(&self.board, self.end.h, direction);
                    let next = Step { last_move: Some(direction), g, h, untried };
                    self.before.push(std::mem::replace(&mut self.end, next));
                    self.unmade = Some(direction);
                    return true;
                }
            }
            let Some((last, parent)) = self.end.last_move.zip(self.before.pop()) else {
                return false;
            };
            if self.unmade.take().is_none() {
                self.board.slide(last.opposite());
            }
            self.end = parent;
        }
    }

    /// Leaves out all that lies below the board at the end.
    pub fn cut_off(&mut self) {
        self.end.untried = &[];
    }

    pub fn is_at_goal(&mut self) -> bool {
        self.make_move();
        self.board == *self.problem.puzzle.goal()
    }

    #[inline(always)]
    fn make_move(&mut self) {
        if let Some(direction) = self.unmade.take() {
            self.board.slide(direction);
        }
    }

    pub fn board(&self) -> Grid {
        let mut board = self.board.clone();
        board.play(self.unmade.as_slice()).expect("the move is legal");
        board
    }

    pub fn last_move(&self) -> Option<Move> {
        self.end.last_move
    }

    pub fn depth(&self) -> u32 {
        self.before.len() as u32
    }

    pub fn g(&self) -> u64 {
        self.end.g
    }

    pub fn h(&self) -> f64 {
        self.end.h
    }

    pub fn moves(&self) -> Vec<Move> {
        self.before.iter().chain([&self.end]).filter_map(|step| step.last_move).collect()
    }

    /// The memory for each move of a path, in a list that doubles as it grows.
    pub const BYTES_PER_MOVE: usize = 2 * size_of::<Step>();
}
