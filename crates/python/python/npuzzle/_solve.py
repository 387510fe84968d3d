"""Solves one board."""

from _npuzzle.core import Puzzle

from ._answer import Answer, Stats, Step, with_stages
from ._heuristic import with_goal
from ._keywords import Parsing, Solving, Unpack, only, takes
from ._progress import working
from ._types import Board, Goal


@takes(Solving)
def solve(board: Board, goal: Goal | None = None, **keywords: Unpack[Solving]) -> Answer:
    """Finds a solution: a proven shortest one up to 16 cells, and a short one above.

    Args:
        board: Nested or flat lists, tuples, text, an array or a `Puzzle`; or a screenshot, as
            `read_image` takes or gives it. A reading that is not sure raises `ValueError`.
        goal: `"blank-last"` (the default), `"blank-first"`, `"spiral"`, `"sorted"`, `"picture"`
            or a board, in which `"?"` is a cell that may hold anything.
        size: Columns x rows, like `"4x3"`, for a flat board that is not square.
        blank: The cell that is the blank, if it is not 0.
        wall: The cell that nothing enters, like `"#"` or -1.
        fixed: Tiles that never move, like `[3, 7]`.
        cost: What a move costs: `"tile"` for the tile's number, or a dict like `{1: 30}`, and
            otherwise 1. Every length is then a cost.
        metric: `"single"` by default. Under `"multi"`, sliding several tiles of one line at once
            is one move.
        notation: Moves name where the `"blank"` goes (the default), where the `"tile"` goes, the
            tiles' `"numbers"`, or `"runs"` like `R2UL3`.
        stages: Solve as people do, by `"rows"` or by `"fringe"`, and list `Answer.stages`.
        optimal: Keep going until the answer is proven shortest, whatever the size.
        improve: Seconds to spend on shortening an answer that is not proven shortest.
        all: List every shortest solution in `Answer.solutions`.
        solver: A textbook search, such as `"bfs"`, `"astar"` or `"idastar"`.
        heuristic: A name such as `"manhattan"`, or a function of the board and, if it takes two
            arguments, the goal. Each is a tuple of rows.
        weight: Makes A* rank boards by g + weight * h.
        depth_limit: The most moves that the search `"dls"` makes.
        order: The order in which a textbook search tries the moves, like `"udlr"`.
        goal_test: When a textbook search compares a board with the goal.
        trace: Record this many of a textbook search's expansions in `Answer.trace`.
        time_limit: Seconds after which to give the best answer so far.
        memory_limit: In bytes. The default is half of the machine's.
        threads: The default is one for each core.
        progress: `True` for a line on standard error, or a function that takes a `Progress`.
    """
    puzzle = Puzzle(board, goal, **only(Parsing, keywords))
    if callable(heuristic := keywords.get("heuristic")):
        keywords["heuristic"] = with_goal(heuristic, puzzle)
    with working(keywords, 1) as work:
        report, letters, caption, steps = work.solve(puzzle)
    report = {**with_stages(report), "stats": Stats(**report["stats"])}
    trace = None if steps is None else [Step(*step) for step in steps]
    return Answer(**report, puzzle=puzzle, trace=trace, _letters=letters, _caption=caption)
