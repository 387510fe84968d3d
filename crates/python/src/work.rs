//! The calls that search.

use std::ops::ControlFlow;
use std::sync::Arc;

use npuzzle_solvers::report::{AnswerReport, HintReport, MarkReport, words};
use npuzzle_solvers::{
    Algorithm, Answer, Claim, CustomHeuristic, Metric, MovesError, Notation, Puzzle, Request,
    Solver, Status, Stop, TraceStep, Wasted,
};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict, PyTuple};
use pythonize::pythonize;

use crate::batch::Batch;
use crate::cells::Palette;
use crate::deal::{self, Dealt, Order};
use crate::errors::{invalid, stopped};
use crate::kept;
use crate::keywords::Keywords;
use crate::puzzle::PyPuzzle;
use crate::run::Watch;

/// Up to this many cells, the longest that `auto` takes is the milliseconds of building its table.
/// Starting a thread would cost more than most whole answers.
const BRIEF_CELLS: usize = 9;

/// The keywords of one call of the package.
#[pyclass(frozen, module = "_npuzzle.core")]
pub struct Work {
    threads: usize,
    memory_limit: Option<u64>,
    request: Request,
    notation: Notation,
    /// The heuristic, if it is written in Python.
    function: Option<Py<PyAny>>,
    watch: Arc<Watch>,
}

#[pymethods]
impl Work {
    #[new]
    #[pyo3(signature = (report, **keywords))]
    fn new(report: Option<Py<PyAny>>, keywords: Option<&Bound<'_, PyDict>>) -> PyResult<Work> {
        let (keywords, watch) = (Keywords::new(keywords)?, Arc::new(Watch::new(report)));
        let mut request = keywords.request()?;
        request.cancel = watch.cancel.clone();
        Ok(Work {
            threads: keywords.whole("threads", 1)?.unwrap_or(0),
            memory_limit: keywords.bytes("memory_limit")?,
            notation: keywords.choice("notation")?.unwrap_or_default(),
            function: keywords.function().map(|function| function.clone().unbind()),
            request,
            watch,
        })
    }

    /// The report, the blank's moves, the bounds in words, and the steps of any trace.
    fn solve<'py>(&self, py: Python<'py>, puzzle: &PyPuzzle) -> PyResult<Bound<'py, PyTuple>> {
        let (puzzle, search) = (&puzzle.puzzle, self.request.search());
        if !search.fits(puzzle.size()) {
            return Err(invalid(format!("a {search} of every {} board cannot fit", puzzle.size())));
        }
        let answer = self.on(py, puzzle, |solver, puzzle| solver.solve(puzzle))?;
        let mut report = AnswerReport::new(puzzle, &answer, self.notation, self.request.all);
        report.stats = Some((&answer).into());
        let letters = answer.moves.as_ref().map(|moves| Notation::Blank.write(puzzle, moves));
        let steps = trace(py, puzzle, &answer)?;
        (pythonize(py, &report)?, letters, words::bounds(&answer), steps).into_pyobject(py)
    }

    /// The report, but with Python's own labels on the board that the moves end on.
    fn verify<'py>(
        &self,
        py: Python<'py>,
        puzzle: &PyPuzzle,
        moves: Option<&str>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (puzzle, notation) = (&puzzle.puzzle, self.notation);
        self.takes(puzzle)?;
        let claim = moves.map_or(Claim::Missing, |it| Claim::read(it, notation, puzzle));
        let own = (puzzle.clone(), claim.clone());
        let mark =
            &self.aside(py, move |solver, _| solver.mark(&[(&own.0, own.1)], Wasted::All))?[0];
        let report = pythonize(py, &MarkReport::new(puzzle, &claim, mark, notation))?;
        let end = mark.end.as_ref().map(|end| Palette::of(py, puzzle)?.rows(py, end));
        report.set_item("end", end.transpose()?).map(|()| report)
    }

    /// The puzzle that some moves solve, given the one that they end on.
    fn scramble_of(&self, solved: &PyPuzzle, moves: &str) -> PyResult<PyPuzzle> {
        let puzzle = self.notation.read_scramble(moves, &solved.puzzle);
        puzzle.map(PyPuzzle::from).map_err(|error| match error {
            MovesError::NoStart { instead: Some(it), .. } => {
                invalid(format!("{error}; give notation=\"{it}\""))
            }
            _ => invalid(error),
        })
    }

    fn hint<'py>(&self, py: Python<'py>, puzzle: &PyPuzzle) -> PyResult<Bound<'py, PyAny>> {
        let hint = self.on(py, &puzzle.puzzle, |solver, puzzle| solver.hint(puzzle))?;
        Ok(pythonize(py, &HintReport::new(&puzzle.puzzle, &hint, self.notation))?)
    }

    /// -1 for an unsolvable board, and `None` for an unproven length.
    fn distances(&self, py: Python<'_>, batch: &Batch) -> PyResult<Vec<Option<isize>>> {
        let puzzles = self.takes_all(batch)?;
        self.aside(py, move |solver, watch| {
            let mut lengths = Vec::with_capacity(puzzles.len());
            solver.clone().any_solution().solve_batch(&puzzles, |_, answer| {
                let unsolvable = (answer.status == Status::Unsolvable).then_some(-1);
                lengths.push(answer.distance().map(|moves| moves as isize).or(unsolvable));
                watch.count_board()
            });
            lengths
        })
    }

    /// It raises at the first board whose moves are not all proven, since no mask could say that.
    fn masks(&self, py: Python<'_>, batch: &Batch) -> PyResult<Vec<Mask>> {
        let puzzles = self.takes_all(batch)?;
        let (masks, stop) = self.aside(py, move |solver, watch| {
            let (mut masks, mut stop) = (Vec::with_capacity(puzzles.len()), None);
            solver.hint_batch(&puzzles, |_, hint| {
                stop = hint.answer.stopped;
                let Some(mask) = hint.mask() else { return ControlFlow::Break(()) };
                masks.push(Mask::from(mask));
                watch.count_board()
            });
            (masks, stop)
        })?;
        let unproven =
            format!("boards[{}]: its best moves are not proven", batch.first + masks.len());
        match stop {
            _ if masks.len() == batch.puzzles.len() => Ok(masks),
            Some(Stop::Time) => Err(stopped(Stop::Time, format!("{unproven}; raise time_limit"))),
            Some(stop) => Err(stopped(stop, format!("{unproven}; raise memory_limit"))),
            _ => Err(invalid(format!("{unproven}; above 16 cells, give optimal=True"))),
        }
    }

    /// The fields of a [`Dealt`], with the label of each number after the tiles.
    #[pyo3(signature = (solved, **keywords))]
    fn deal<'py>(
        &self,
        py: Python<'py>,
        solved: &PyPuzzle,
        keywords: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        let order = Order::new(solved.puzzle.clone(), &Keywords::new(keywords)?)?;
        let Dealt { tiles, distances, caveat, error } =
            self.aside(py, move |solver, watch| deal::boards(&order, solver, watch))?;
        let labels = Palette::of(py, &solved.puzzle)?.labels;
        (PyByteArray::new(py, &tiles), labels, distances, caveat, error).into_pyobject(py)
    }

    fn overestimate<'py>(
        &self,
        py: Python<'py>,
        solved: &PyPuzzle,
    ) -> PyResult<Option<(Bound<'py, PyTuple>, f64, usize)>> {
        let puzzle = &solved.puzzle;
        if !puzzle.is_ordinary() || !Algorithm::Table.fits(puzzle.size()) {
            return Err(invalid(
                "only boards as small as 3x3 or 5x2, with all tiles different, can all be tried",
            ));
        }
        let heuristic = self.heuristic(py, puzzle)?.ok_or_else(|| invalid("no function given"))?;
        let task =
            self.task(py, None, |solver, _| solver.overestimate(&heuristic, puzzle.goal()))?;
        let Some(found) = self.watch.here(py, task)?.map_err(|stop| stopped(stop, stop))? else {
            return Ok(None);
        };
        Ok(Some((
            Palette::of(py, puzzle)?.tuples(py, &found.board)?,
            found.estimate,
            found.distance,
        )))
    }

    /// Lets the tests see that the installed build survives a panic.
    fn _panic(&self, py: Python<'_>) -> PyResult<()> {
        self.aside(py, |_, _| panic!("on purpose"))
    }
}

type Mask = (bool, bool, bool, bool);

impl Work {
    fn takes(&self, puzzle: &Puzzle) -> PyResult<()> {
        self.request.takes(puzzle).map_err(invalid)?;
        self.notation.suits(puzzle).map_err(invalid)
    }

    fn takes_all(&self, batch: &Batch) -> PyResult<Arc<Vec<Puzzle>>> {
        batch.puzzles.iter().try_for_each(|puzzle| self.takes(puzzle))?;
        Ok(batch.puzzles.clone())
    }

    fn heuristic(&self, py: Python<'_>, puzzle: &Puzzle) -> PyResult<Option<CustomHeuristic>> {
        let Some(function) = &self.function else { return Ok(None) };
        Ok(Some(self.watch.clone().heuristic(function.clone_ref(py), Palette::of(py, puzzle)?)))
    }

    /// `work`, given a solver that follows this request.
    fn task<T, F: FnOnce(&Solver, &Watch) -> T>(
        &self,
        py: Python<'_>,
        heuristic: Option<CustomHeuristic>,
        work: F,
    ) -> PyResult<impl FnOnce() -> T + use<T, F>> {
        let kept = kept::solver(py, self.threads, self.memory_limit);
        let (mut request, watch, ear) =
            (self.request.clone(), self.watch.clone(), self.watch.clone());
        request.custom_heuristic = heuristic;
        let solver = kept.with(request).map_err(invalid)?.on_event(move |event| ear.hear(event));
        Ok(move || {
            let _in_use = kept;
            work(&solver, &watch)
        })
    }

    fn aside<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Solver, &Watch) -> T + Send + 'static,
    ) -> PyResult<T> {
        self.watch.aside(py, self.task(py, None, work)?)
    }

    /// Runs work on one puzzle, on whichever thread suits it.
    fn on<T: Send + 'static>(
        &self,
        py: Python<'_>,
        puzzle: &Puzzle,
        work: fn(&Solver, &Puzzle) -> T,
    ) -> PyResult<T> {
        self.takes(puzzle)?;
        let is_brief = puzzle.size().area() <= BRIEF_CELLS
            && puzzle.is_ordinary()
            && self.request.search() == Algorithm::Auto
            && self.request.metric == Metric::Single;
        let (heuristic, puzzle) = (self.heuristic(py, puzzle)?, puzzle.clone());
        let calls_python = heuristic.is_some();
        let task = self.task(py, heuristic, move |solver, _| work(solver, &puzzle))?;
        match (calls_python, is_brief) {
            (true, _) => self.watch.here(py, task),
            // It may have to wait for a table that another thread is building.
            (_, true) => self.watch.here(py, || py.detach(task)),
            _ => self.watch.aside(py, task),
        }
    }
}

/// The fields of each `Step`, in order.
fn trace<'py>(
    py: Python<'py>,
    puzzle: &Puzzle,
    answer: &Answer,
) -> PyResult<Option<Vec<Bound<'py, PyTuple>>>> {
    let Some(trace) = &answer.trace else { return Ok(None) };
    let (palette, mut steps, mut limit) = (Palette::of(py, puzzle)?, Vec::new(), None);
    for step in &trace.steps {
        py.check_signals()?;
        match *step {
            TraceStep::Iteration { bound, .. } => limit = Some(bound),
            TraceStep::Expand { node, frontier, .. } => {
                let node = &trace.nodes[node];
                let board = palette.rows(py, &node.board)?;
                steps.push((board, node.g, node.h, node.f, frontier, limit).into_pyobject(py)?);
            }
            _ => {}
        }
    }
    Ok(Some(steps))
}
