//! One iteration of IDA* on tables. It finds the same solutions as [`super::plain`], in the same
//! order.
//!
//! Nearly every look-up misses the processor's caches. So the search takes a block of boards at a
//! time: it makes all their children, asks memory for all their entries in one table, drops those
//! that are too far, and goes on to the next table with the rest. Children stay in the order of
//! their parents, so the first solution met is still the first.

use std::ops::{ControlFlow, Range};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use npuzzle_core::{Metric, Move, Puzzle};

use super::goal::{BLANK, FREE, GoalShape, OTHER, Symmetry};
use super::index::Reading;
use super::solutions::{Solutions, Wanted};
use super::steps::{Axis, NOWHERE, Places, Step, may_follow, spot};
use super::table::{Table, distance};
use crate::model::Stop;
use crate::runtime::{Budget, Limits, Reservation, Work, prefetch};

/// The boards whose children are made together.
const BLOCK: usize = 128;
/// An iteration that is forecast to have fewer nodes is not worth a second thread.
const FEWEST_SHARED_NODES: u64 = 50_000;
/// Threads share out the first layer that has this many boards, so many to a task.
const SHARED_LAYER: usize = 2048;
const TASK: usize = 16;
/// The boards remembered at each depth: one for this many of the iteration's nodes, within limits.
const NODES_PER_REMEMBERED: u64 = 256;
const REMEMBERED: Range<u64> = 64..1 << 14;

/// More look-ups than this for one board would cost more than they save.
const MAX_VIEWS: usize = 16;

/// One table, as it sees the user's board through one symmetry.
struct View<'a> {
    table: &'a Table,
    /// By the axis of the next push.
    readings: [Reading; 2],
    /// The numbers of the painted tiles, colour by colour.
    tiles: Vec<u8>,
}

impl<'a> View<'a> {
    fn new(table: &'a Table, puzzle: &Puzzle, symmetry: &Symmetry) -> View<'a> {
        let (size, turned) = (puzzle.size(), table.pattern.goal.size);
        let readings = Axis::BOTH.map(|axis| {
            let pairs = size.cells().zip(&symmetry.cells);
            let axis = if symmetry.transposes { axis.other() } else { axis };
            table.index.reading(axis).through(pairs.map(|(a, &b)| (spot(size, a), spot(turned, b))))
        });
        let painted = puzzle.start().tiles().iter().filter_map(|&tile| {
            let class = symmetry.classes[puzzle.class(tile).index()];
            let colour = *table.pattern.colours.get(usize::from(class))?;
            (colour != OTHER).then_some((colour, tile.number() as u8))
        });
        let mut painted: Vec<_> = painted.collect();
        painted.sort_unstable();
        View { table, readings, tiles: painted.into_iter().map(|(_, tile)| tile).collect() }
    }

    #[inline(always)]
    fn number(&self, places: &Places, next: Axis) -> usize {
        self.table.index.number(&self.readings[next as usize], places, &self.tiles)
    }
}

#[derive(Clone, Copy)]
struct Node {
    places: Places,
    /// Its place in the layer above.
    parent: u32,
    /// The move that led here, as an index of [`TableSearch::steps`]; for the root, one past them.
    step: u16,
    /// The axis of the next move, if moves are pushes.
    next: Axis,
    /// By view: at least how many moves it had to spare. A move uses one up, and may lead one
    /// farther away. So with two to spare, a child cannot fail that view, and is not looked up.
    spare: [u8; MAX_VIEWS],
}

/// A board as it looks: by cell, the class that is there.
type Look = [u8; 32];

pub(crate) struct TableSearch<'a> {
    views: Vec<View<'a>>,
    root: Node,
    steps: Vec<Step>,
    /// By step: the steps that may follow it.
    successors: Vec<Vec<u16>>,
    /// The blank and each tile that the goal may want, with its class.
    classes: Vec<(usize, u8)>,
    /// By spot.
    cells: [u8; 256],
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
        let (mut places, mut cells, mut classes) = ([NOWHERE; 32], [0; 256], vec![(0, BLANK)]);
        for (cell, &tile) in size.cells().zip(puzzle.start().tiles()) {
            places[tile.index()] = spot(size, cell);
            cells[usize::from(spot(size, cell))] = cell.index() as u8;
            let class = puzzle.class(tile).number() as u8;
            if goal.wanted.contains(&class) {
                classes.push((tile.index(), class));
            }
        }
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
        TableSearch { views: views.collect(), root, steps, successors, classes, cells, goal }
    }

    /// No solution is shorter than this.
    pub fn estimate(&self) -> usize {
        let moves = |view: &View, axis| {
            let entry = view.table.entries[view.number(&self.root.places, axis)];
            distance(entry) + view.table.index.moves_to_entry()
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
        limits.threads().share((0..width).step_by(TASK), |tasks| {
            let (mut worker, mut solved) = (new_worker(layers), None);
            let mut result = Ok(ControlFlow::Continue(()));
            for task in tasks {
                // A solution in an earlier task comes before any in this one.
                let is_beaten = || first_solved.load(Ordering::Relaxed) < task;
                result = worker.explore(depth, task..width.min(task + TASK), &is_beaten);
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
        let all = found.into_iter().flat_map(|(_, solutions)| solutions.list);
        Ok(all.take(if wanted == Wanted::First { 1 } else { usize::MAX }).collect())
    }

    #[inline]
    fn look(&self, node: &Node) -> Look {
        let mut look = [OTHER; 32];
        for &(tile, class) in &self.classes {
            look[usize::from(self.cells[usize::from(node.places[tile % 32])]) % 32] = class;
        }
        look
    }

    fn is_goal(&self, node: &Node) -> bool {
        self.goal
            .wanted
            .iter()
            .zip(self.look(node))
            .all(|(&wanted, has)| wanted == FREE || wanted == has)
    }
}

/// One thread's part in an iteration.
struct Worker<'a> {
    search: &'a TableSearch<'a>,
    limits: Limits<'a>,
    bound: usize,
    /// By depth: the children of the block that is being explored one layer up.
    layers: Vec<Vec<Node>>,
    /// By depth: some boards that have been met there, each in the slot that its hash gives.
    met: Vec<Vec<Look>>,
    slots: usize,
    /// Scratch space: a block's children; which are still in the running; and which of those are
    /// being looked up, each with the number of its entry.
    children: Vec<Node>,
    running: Vec<u32>,
    in_doubt: Vec<(u32, u32)>,
    solutions: Solutions,
    work: Work,
    _memory: Option<Reservation>,
}

impl<'a> Worker<'a> {
    fn new(
        search: &'a TableSearch<'a>,
        top: &[Vec<Node>],
        (bound, wanted, forecast): (usize, Wanted, u64),
        limits: Limits<'a>,
    ) -> Worker<'a> {
        // A list of all solutions needs every way to a board, so then none is remembered.
        let slots = (forecast / NODES_PER_REMEMBERED).clamp(REMEMBERED.start, REMEMBERED.end);
        let mut slots = if wanted == Wanted::First { slots as usize } else { 0 };
        let _memory = loop {
            match limits.reserve(bound * slots * size_of::<Look>()) {
                Err(_) if slots > 0 => slots /= 2,
                reserved => break reserved.ok(),
            }
        };
        let mut layers = top.to_vec();
        layers.resize(bound + 1, Vec::new());
        Worker {
            search,
            limits,
            bound,
            layers,
            met: vec![Vec::new(); bound + 1],
            slots,
            running: Vec::new(),
            children: Vec::new(),
            in_doubt: Vec::new(),
            solutions: Solutions::new(wanted),
            work: Work::default(),
            _memory,
        }
    }

    /// Searches below some nodes of one layer, until no more solutions are wanted.
    fn explore(
        &mut self,
        depth: usize,
        nodes: Range<usize>,
        is_beaten: &dyn Fn() -> bool,
    ) -> Result<ControlFlow<()>, Stop> {
        if depth == self.bound {
            for at in nodes.filter(|&at| self.search.is_goal(&self.layers[depth][at])) {
                if self
                    .solutions
                    .keep(&path(self.search, &self.layers, at), self.limits)?
                    .is_break()
                {
                    return Ok(ControlFlow::Break(()));
                }
            }
            return Ok(ControlFlow::Continue(()));
        }
        for first in nodes.clone().step_by(BLOCK) {
            self.limits.check()?;
            if is_beaten() {
                return Ok(ControlFlow::Break(()));
            }
            self.expand(depth, first..nodes.end.min(first + BLOCK));
            if self.explore(depth + 1, 0..self.layers[depth + 1].len(), is_beaten)?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Makes the next layer: those children of some nodes that may still be solved in time.
    fn expand(&mut self, depth: usize, nodes: Range<usize>) {
        let search = self.search;
        self.work.expanded += nodes.len() as u64;
        self.children.clear();
        for (parent, node) in (nodes.start as u32..).zip(&self.layers[depth][nodes]) {
            self.children.extend(search.successors[usize::from(node.step)].iter().map(|&at| {
                let step = &search.steps[usize::from(at)];
                let next = Axis::of(step.direction).other();
                Node { places: step.apply(&node.places), parent, step: at, next, spare: node.spare }
            }));
        }
        self.work.generated += self.children.len() as u64;
        self.running.clear();
        self.running.extend(0..self.children.len() as u32);
        let left = self.bound - depth - 1;
        if left > 0 {
            (0..search.views.len()).for_each(|view| self.drop_too_far(view, left));
        }
        self.layers[depth + 1].clear();
        self.layers[depth + 1].extend(self.running.iter().map(|&at| self.children[at as usize]));
        if self.slots > 0 {
            self.drop_repeats(depth + 1);
        }
        let stored = self.layers.iter().map(Vec::len).sum::<usize>();
        self.work.peak_stored = self.work.peak_stored.max(stored as u64);
    }

    /// The lists here are filtered by writing each item and counting only those that are kept: a
    /// branch would be mispredicted half the time.
    fn drop_too_far(&mut self, nth: usize, left: usize) {
        const TOO_FAR: u8 = u8::MAX;
        let (view, children) = (&self.search.views[nth], &mut self.children[..]);
        let (entries, nth): (&[u8], _) = (&view.table.entries, nth % MAX_VIEWS);
        self.in_doubt.resize(self.running.len(), (0, 0));
        let mut count = 0;
        for &child in &self.running {
            let spare = &mut children[child as usize].spare[nth];
            self.in_doubt[count].0 = child;
            count += usize::from(*spare < 2);
            *spare = spare.saturating_sub(2);
        }
        for (child, number) in &mut self.in_doubt[..count] {
            let node = &children[*child as usize];
            *number = view.number(&node.places, node.next) as u32;
            prefetch(&entries[*number as usize]);
        }
        let most = (left - view.table.index.moves_to_entry()) as isize;
        for &(child, number) in &self.in_doubt[..count] {
            let spare = most - distance(entries[number as usize]) as isize;
            // All below 0 become -1, whose byte is `TOO_FAR`.
            children[child as usize].spare[nth] = spare.clamp(-1, 100) as u8;
        }
        let mut kept = 0;
        for at in 0..self.running.len() {
            let child = self.running[at];
            self.running[kept] = child;
            kept += usize::from(children[child as usize].spare[nth] != TOO_FAR);
        }
        self.running.truncate(kept);
    }

    /// A board that an earlier path reached at the same depth has nothing new below it. Where tiles
    /// are alike, most boards are such repeats.
    fn drop_repeats(&mut self, depth: usize) {
        let (met, layer) = (&mut self.met[depth], &mut self.layers[depth]);
        if !layer.is_empty() {
            met.resize(self.slots, Look::default());
        }
        layer.retain(|node| {
            let look = self.search.look(node);
            let words: [u64; 4] = bytemuck::cast(look);
            let mix = |hash: u64, word: u64| {
                (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
            };
            let slot = ((words.into_iter().fold(0, mix) >> 32) * self.slots as u64) >> 32;
            std::mem::replace(&mut met[slot as usize], look) != look
        });
    }
}

/// The moves that lead to a node of the last layer.
fn path(search: &TableSearch, layers: &[Vec<Node>], mut at: usize) -> Vec<(Move, usize)> {
    let mut path = Vec::new();
    for layer in layers[1..].iter().rev() {
        let step = search.steps[usize::from(layer[at].step)];
        path.push((step.direction, step.tiles.into()));
        at = layer[at].parent as usize;
    }
    path.reverse();
    path
}
