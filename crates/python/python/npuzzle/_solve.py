"""Solves one board."""

from typing import Literal

from _npuzzle.core import Puzzle, Work

from ._answer import Answer, Stats, Step
from ._heuristic import with_goal
from ._progress import Display, reporting
from ._types import Board, Cell, Goal, Heuristic, Metric, Notation, Seconds, Size


def solve(
    board: Board,
    goal: Goal | None = None,
    *,
    size: Size | None = None,
    blank: Cell = None,
    metric: Metric = "single",
    notation: Notation = "blank",
    optimal: bool = False,
    improve: Seconds | None = None,
    all: bool = False,
    solver: str | None = None,
    heuristic: str | Heuristic | None = None,
    weight: float | None = None,
    order: str | None = None,
    goal_test: Literal["expand", "generate"] | None = None,
    trace: int | None = None,
    time_limit: Seconds | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    progress: Display = False,
) -> Answer:
    """Finds a solution: a proven shortest one up to 16 cells, and a short one above.

    Args:
        board: Nested or flat lists, tuples, text, an array or a `Puzzle`.
        goal: `"blank-last"` (the default), `"blank-first"`, `"spiral"`, `"sorted"`, `"picture"`
            or a board, in which `"?"` is a cell that may hold anything.
        size: Columns x rows, like `"4x3"`, for a flat board that is not square.
        blank: The cell that is the blank, if it is not 0.
        metric: Under `"multi"`, sliding several tiles of one line at once is one move.
        notation: Moves name where the `"blank"` goes, where the `"tile"` goes, the tiles'
            `"numbers"`, or `"runs"` like `R2UL3`.
        optimal: Keep going until the answer is proven shortest, whatever the size.
        improve: Seconds to spend on shortening an answer that is not proven shortest.
        all: List every shortest solution in `Answer.solutions`.
        solver: A textbook search, such as `"bfs"`, `"astar"` or `"idastar"`.
        heuristic: A name such as `"manhattan"`, or a function of the board and, if it takes two
            arguments, the goal. Each is a tuple of rows.
        weight: Makes A* rank boards by g + weight * h.
        order: The order in which a textbook search tries the moves, like `"udlr"`.
        goal_test: When a textbook search compares a board with the goal.
        trace: Record this many of a textbook search's expansions in `Answer.trace`.
        time_limit: Seconds after which to give the best answer so far.
        memory_limit: In bytes. The default is half of the machine's.
        threads: The default is one for each core.
        progress: `True` for a line on standard error, or a function that takes a `Progress`.
    """
    puzzle = Puzzle(board, goal, size=size, blank=blank)
    with reporting(progress, 1) as report:
        work = Work(
            report,
            metric=metric,
            notation=notation,
            optimal=optimal,
            improve=improve,
            all=all,
            solver=solver,
            heuristic=with_goal(heuristic, puzzle) if callable(heuristic) else heuristic,
            weight=weight,
            order=order,
            goal_test=goal_test,
            trace=trace,
            time_limit=time_limit,
            memory_limit=memory_limit,
            threads=threads,
        )
        fields, stats, steps = work.solve(puzzle)
    traced = None if steps is None else [Step(*step) for step in steps]
    return Answer(**fields, puzzle=puzzle, stats=Stats(**stats), trace=traced)
