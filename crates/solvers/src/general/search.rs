//! One iteration of IDA* on tables. It finds the same solutions as [`super::plain`], in the same
//! order. This file sets it up and shares it among threads; each runs a [`Worker`].

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use npuzzle_core::{Metric, Move, Puzzle};

use super::goal::{BLANK, FREE, GoalShape, OTHER};
use super::reading::{self, Digit, Reading};
use super::solutions::Wanted;
use super::steps::{Axis, NOWHERE, Places, Step, may_follow, spot};
use super::table::{Table, distance};
use super::view::View;
use super::worker::Worker;
use crate::model::Stop;
use crate::runtime::Budget;

/// An iteration that is forecast to have fewer nodes is not worth a second thread.
const FEWEST_SHARED_NODES: u64 = 50_000;
/// Threads share out the first layer that has this many boards, so many to a task.
const SHARED_LAYER: usize = 2048;
const BOARDS_PER_TASK: usize = 16;
/// More look-ups than this for one board would cost more than they save.
pub(super) const MAX_VIEWS: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Node {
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

/// The bits that a class, or the blank's line, takes in a board's look.
const LOOK_BITS: usize = 5;

pub(crate) struct TableSearch<'a> {
    pub(super) views: Vec<View<'a>>,
    root: Node,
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
        tables: impl Iterator<Item = &'a Arc<Table>> + Clone,
    ) -> TableSearch<'a> {
        let (size, goal) = (puzzle.size(), GoalShape::as_given(puzzle, metric));
        let (_, symmetries) = goal.canonical();
        let views = symmetries.iter().flat_map(|symmetry| {
            tables.clone().map(move |table| View::new(table, puzzle, symmetry))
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
        let worths: Vec<u128> = (1..size.area()).map(|place| 1 << (LOOK_BITS * place)).collect();
        let readings = Axis::BOTH.map(|axis| {
            let order = reading::order(size, metric, axis).into_iter();
            Reading::new(order.map(|(cell, line)| (spot(size, cell), line)), &worths)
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
        let root =
            Node { places, parent: 0, step: steps.len() as u16, next: Axis::Row, spare: [0; _] };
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

    /// The solutions of exactly `bound` moves. There must be no shorter one. The `forecast` of the
    /// number of nodes changes only the speed.
    pub fn iterate(
        &self,
        bound: usize,
        wanted: Wanted,
        forecast: u64,
        budget: &mut Budget,
    ) -> Result<Vec<Vec<Move>>, Stop> {
        let (limits, first_solved) = (budget.limits, AtomicUsize::new(usize::MAX));
        let new_worker =
            |layers: &[Vec<Node>]| Worker::new(self, layers, (bound, wanted, forecast), limits);
        // The top of the tree is made breadth first, until there is enough to share out.
        let (mut top, mut depth) = (new_worker(&[vec![self.root]]), 0);
        while forecast >= FEWEST_SHARED_NODES
            && depth < bound
            && top.layers[depth].len() < SHARED_LAYER
        {
            top.expand(depth, 0..top.layers[depth].len());
            depth += 1;
        }
        budget.work.add(top.work);
        let layers = { top }.layers;
        let (layers, width) = (&layers[..=depth], layers[depth].len());

        let results = Mutex::new((Vec::new(), &mut budget.work));
        limits.threads().share((0..width).step_by(BOARDS_PER_TASK), |tasks| {
            let (mut worker, mut solved) = (new_worker(layers), None);
            let mut result = Ok(ControlFlow::Continue(()));
            for task in tasks {
                // A solution in an earlier task comes before any in this one.
                let is_beaten = || first_solved.load(Ordering::Relaxed) < task;
                result = worker.explore(depth, task..width.min(task + BOARDS_PER_TASK), &is_beaten);
                if result != Ok(ControlFlow::Continue(())) {
                    solved = Some(task).filter(|_| !worker.solutions.list.is_empty());
                    break;
                }
            }
            first_solved.fetch_min(solved.unwrap_or(usize::MAX), Ordering::Relaxed);
            let mut results = results.lock().unwrap_or_else(PoisonError::into_inner);
            results.1.add(worker.work);
            results.0.push((solved, worker.solutions));
            result.map(drop)
        })?;
        let (mut found, _) = results.into_inner().unwrap_or_else(PoisonError::into_inner);
        found.sort_by_key(|&(task, _)| task);
        let all = found.into_iter().flat_map(|(_, solutions)| solutions.list.into_vec());
        Ok(all.take(if wanted == Wanted::First { 1 } else { usize::MAX }).collect())
    }

    /// All of a board that matters to the search below it. It is never 0.
    #[inline]
    pub(super) fn look(&self, node: &Node) -> u128 {
        let (line, spelt) = self.readings[node.next as usize].read(&node.places, &self.classes);
        spelt + line as u128 + 1
    }

    pub(super) fn is_goal(&self, node: &Node) -> bool {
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
