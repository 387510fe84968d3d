"""Judges a board, an answer, or each next move."""

import json
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal

from _npuzzle.core import Puzzle, Work

from ._progress import Display, reporting
from ._types import Array, Board, Cell, Goal, Limit, Metric, Notation, Rows, Seconds, Size, Status


@dataclass(frozen=True, slots=True)
class Check:
    """Whether a board can be solved, and why. It is true if it can."""

    solvable: bool
    reason: str
    swap: tuple[Any, Any] | None
    """Two tiles whose exchange would make it solvable."""
    reaches: list[str]
    """If it is unsolvable, the named goals that it does reach."""
    inversions: int
    """The pairs of tiles that are out of order, row by row."""

    def __bool__(self) -> bool:
        return self.solvable


@dataclass(frozen=True, slots=True)
class Verdict:
    """The judgement on an answer. It is true if the answer is correct. Indices count from 0."""

    correct: bool
    grade: Literal[
        "shortest",
        "solves",
        "longer",
        "unsolvable",
        "solvable",
        "illegal",
        "misses",
        "unreadable",
        "missing",
    ]
    length: int | None = None
    """The moves that were played."""
    shortest: bool | None = None
    """Whether they are a shortest solution, if that is known."""
    illegal_move: int | None = None
    """The index of the first tile's move that cannot be made."""
    wasted_moves: list[int] | None = None
    """The index of each move that brings the goal no nearer, if they are known."""
    end: Rows | None = None
    solves_in_other_notation: bool = False
    """The moves would be right if they named the tile's direction, or the other way round."""
    best_length: int | None = None
    best_moves: str | None = None
    lower_bound: int | None = None
    stopped: Limit | None = None
    reason: str | None = None
    """Why the answer is `unreadable`, if it is."""

    def __bool__(self) -> bool:
        return self.correct


@dataclass(frozen=True, slots=True)
class Hint:
    """Where each legal move leads."""

    status: Status
    length: int | None
    best: list[str]
    """The moves that start a solution as short as any known."""
    after: dict[str, int]
    """The length that is left after each move, the best first."""
    unproven: list[str]
    """The moves after which a shorter solution may exist."""
    stopped: Limit | None


def check(
    board: Board, goal: Goal | None = None, *, size: Size | None = None, blank: Cell = None
) -> Check:
    """Says, without searching, whether the goal can be reached."""
    return Check(**Puzzle(board, goal, size=size, blank=blank)._check())


def verify(
    board: Board,
    moves: str | int | Sequence[Any] | Array | None = None,
    goal: Goal | None = None,
    *,
    size: Size | None = None,
    blank: Cell = None,
    metric: Metric = "single",
    notation: Notation = "blank",
    optimal: bool = False,
    time_limit: Seconds | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    progress: Display = False,
) -> Verdict:
    """Replays an answer, and compares it with the shortest.

    `moves` is text or a list: of letters, words, tile numbers, or the boards passed through. It
    may also be `"unsolvable"` or -1. A `Puzzle` from `read` can bring its own. No answer raises:
    a bad one has the grade `unreadable`, and `None` has `missing`. Under `optimal`, only a
    shortest solution is correct. The other arguments are those of `solve`.
    """
    puzzle = Puzzle(board, goal, size=size, blank=blank)
    try:
        text = _as_text(puzzle.moves if moves is None else moves)
    except ValueError as error:
        return Verdict(False, "unreadable", reason=str(error))
    with reporting(progress, 1) as report:
        work = Work(
            report,
            metric=metric,
            notation=notation,
            optimal=optimal,
            time_limit=time_limit,
            memory_limit=memory_limit,
            threads=threads,
        )
        return Verdict(**work.verify(puzzle, text))


def hint(
    board: Board,
    goal: Goal | None = None,
    *,
    size: Size | None = None,
    blank: Cell = None,
    metric: Metric = "single",
    notation: Notation = "blank",
    optimal: bool = False,
    time_limit: Seconds | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    progress: Display = False,
) -> Hint:
    """Finds the shortest length after each legal move. The arguments are those of `solve`."""
    puzzle = Puzzle(board, goal, size=size, blank=blank)
    with reporting(progress, 1) as report:
        work = Work(
            report,
            metric=metric,
            notation=notation,
            optimal=optimal,
            time_limit=time_limit,
            memory_limit=memory_limit,
            threads=threads,
        )
        return Hint(**work.hint(puzzle))


def _as_text(moves: Any) -> str | None:
    """A list as the reader gives a record's: one item a line."""
    # pandas writes an empty cell as NaN.
    if moves is None or (isinstance(moves, float) and math.isnan(moves)):
        return None
    if isinstance(moves, str | int):
        return str(moves)
    if not isinstance(moves, Sequence):
        return _as_text(_as_list(moves))
    return "\n".join(map(_as_line, moves))


def _as_line(move: Any) -> str:
    if isinstance(move, str):
        return move
    line = json.dumps(move, default=_as_list)
    # Its numbers would be read as tiles, but they are most likely a row and a column.
    if re.fullmatch(r"\[\d+, \d+\]", line):
        raise ValueError(f"{line} is not a move; give a direction, a tile or a board")
    return line


def _as_list(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "__next__"):
        return list(value)
    raise ValueError(f"moves must be text or a list of moves or boards, not {value!r}")
