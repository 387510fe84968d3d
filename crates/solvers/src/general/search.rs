//! A puzzle set up for IDA* on painted tables: its root, its moves, and a view of each table.

use std::sync::Arc;

use npuzzle_core::{Metric, Move, Puzzle};

use super::goal::{BLANK, FREE, GoalShape, OTHER};
use super::reading::{self, Digit, Reading};
use super::steps::{Axis, NOWHERE, Places, Step, may_follow, spot};
use super::table::{PaintedTable, distance};
use super::view::View;

/// More look-ups than this for one board would cost more than they save.
pub(super) const MAX_VIEWS: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct PaintedNode {
    pub(super) places: Places,
    /// Its place in the layer above.
    pub(super) parent: u32,
    /// The move that led here, as an index of [`TableSearch::steps`]; for the root, one past them.
    pub(super) step: u16,
    /// The axis of the next move, if moves are pushes.
    pub(super) next: Axis,
    /// By view: at least how many moves it had to spare. A move uses one up, and may lead one
    /// farther away. So with two to spare, a child cannot fail that view, and is not looked up.
    pub(super) spare: [u8; MAX_VIEWS],
}

/// The bits that a class, or the blank's line, takes in a board's [key](TableSearch::key).
const KEY_BITS: usize = 5;

pub(super) struct TableSearch<'a> {
    pub(super) views: Vec<View<'a>>,
    pub(super) root: PaintedNode,
    pub(super) steps: Vec<Step>,
    /// By step: the steps that may follow it.
    pub(super) successors: Vec<Vec<u16>>,
    /// Each tile that the goal may want, with its class; and by axis, how to read those.
    classes: Vec<Digit>,
    readings: [Reading<u128>; 2],
    goal: GoalShape,
}

impl<'a> TableSearch<'a> {
    /// The tables must be for the canonical shape of the puzzle's goal.
    pub fn new(
        puzzle: &Puzzle,
        metric: Metric,
        tables: &'a [Arc<PaintedTable>],
    ) -> TableSearch<'a> {
        let (size, goal) = (puzzle.size(), GoalShape::as_given(puzzle, metric));
        let (_, symmetries) = goal.canonical();
        let views = symmetries.iter().flat_map(|symmetry| {
            tables.iter().map(move |table| View::new(table, puzzle, symmetry))
        });
        let views = views.take(MAX_VIEWS);
        let (mut places, mut classes) = ([NOWHERE; 32], Vec::new());
        for (cell, &tile) in size.cells().zip(puzzle.start().tiles()) {
            places[tile.index()] = spot(size, cell);
            let class = puzzle.class(tile).number() as u8;
            if goal.wanted.contains(&class) {
                classes.push((tile.number() as u8, class));
            }
        }
        let place_values: Vec<u128> =
            (1..size.area()).map(|place| 1 << (KEY_BITS * place)).collect();
        let readings = Axis::BOTH.map(|axis| {
            let order = reading::order(size, metric, axis).into_iter();
            Reading::new(order.map(|(cell, line)| (spot(size, cell), line)), &place_values)
        });
        let steps = Step::all(size, metric);
        let from = |blank, last: Option<Move>| {
            let allowed = |next| last.is_none_or(|last| may_follow(metric, last, next));
            let first = steps.partition_point(|step| step.from < blank);
            let own = (first..steps.len()).take_while(|&at| steps[at].from == blank);
            own.filter(|&at| allowed(steps[at].direction)).map(|at| at as u16).collect()
        };
        let after_steps = steps.iter().map(|step| from(step.to, Some(step.direction)));
        let successors = after_steps.chain([from(places[0], None)]).collect();
        let root = PaintedNode {
            places,
            parent: 0,
            step: steps.len() as u16,
            next: Axis::Row,
            spare: [0; _],
        };
        TableSearch { views: views.collect(), root, steps, successors, classes, readings, goal }
    }

    /// No solution is shorter than this.
    pub fn estimate(&self) -> usize {
        let moves = |view: &View, axis| {
            let entry = view.table.entries[view.number(&self.root.places, axis) as usize];
            distance(entry) + view.table.moves_to_entry()
        };
        let starting_along =
            |axis| self.views.iter().map(|view| moves(view, axis)).max().unwrap_or(0);
        match self.is_goal(&self.root) {
            true => 0,
            false => starting_along(Axis::Row).min(starting_along(Axis::Column)),
        }
    }

    /// All of a board that matters to the search below it. It is never 0.
    #[inline]
    pub(super) fn key(&self, node: &PaintedNode) -> u128 {
        let (line, reading) = self.readings[node.next as usize].read(&node.places, &self.classes);
        reading + line as u128 + 1
    }

    pub(super) fn is_goal(&self, node: &PaintedNode) -> bool {
        let (size, mut on_spot) = (self.goal.size, [OTHER; 256]);
        for &(tile, class) in self.classes.iter().chain(&[(0, BLANK)]) {
            on_spot[usize::from(node.places[usize::from(tile)])] = class;
        }
        let mut cells = size.cells().zip(self.goal.wanted);
        cells.all(|(cell, wanted)| {
            wanted == FREE || wanted == on_spot[usize::from(spot(size, cell))]
        })
    }
}
