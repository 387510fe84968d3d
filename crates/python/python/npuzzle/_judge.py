"""Judges a board, an answer, or each next move."""

import json
import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from _npuzzle.core import Puzzle

from ._answer import Stage, with_stages
from ._keywords import Judging, Parsing, Unpack, only, takes
from ._progress import working
from ._types import Array, Board, Goal, Limit, Rows, Status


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
    """The index of each move that starts no shortest solution, if they are known."""
    end: Rows | None = None
    solves_in_other_notation: bool = False
    """The moves would be right if they named the tile's direction, or the other way round."""
    best_length: int | None = None
    best_moves: str | None = None
    lower_bound: int | None = None
    stopped: Limit | None = None
    reason: str | None = None
    """Why the answer got its grade."""
    stages: list[Stage] = field(default_factory=list, hash=False)
    """Under `stages`, the parts of a solution, each cut where its stage is finished for good."""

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
    stopped: Limit | None = None
    stage: Stage | None = None
    """Under `stages`, the stage in hand. Every length is then counted to its end."""


@takes(Parsing)
def check(board: Board, goal: Goal | None = None, **keywords: Unpack[Parsing]) -> Check:
    """Says, without searching, whether the goal can be reached."""
    return Check(**_fields(Check, Puzzle(board, goal, **keywords)._check()))


@takes(Judging)
def verify(
    board: Board | None,
    moves: str | int | Sequence[Any] | Array | None = None,
    goal: Goal | None = None,
    **keywords: Unpack[Judging],
) -> Verdict:
    """Replays an answer, and compares it with the shortest.

    `moves` is text or a list: of letters, words, tile numbers, or the boards passed through. It
    may also be `"unsolvable"` or -1. A `Puzzle` from `read` can bring its own. No answer raises:
    a bad one has the grade `unreadable`, and `None` has `missing`. Under `optimal`, only a
    shortest solution is correct. The other arguments are those of `solve`.

    With `stages` and `size`, the board may be `None`. It is then the one that the moves solve.
    """
    if board is not None:
        puzzle = Puzzle(board, goal, **only(Parsing, keywords))
    elif keywords.get("size") and keywords.get("stages"):
        puzzle = Puzzle._solved(goal, only(Parsing, keywords))
    else:
        raise ValueError("verify needs a board, or else both size and stages")
    with working(keywords, 1) as work:
        try:
            text = _as_text(puzzle.moves if moves is None else moves)
            puzzle = work.scramble_of(puzzle, text or "") if board is None else puzzle
        except ValueError as error:
            return Verdict(False, "unreadable", reason=str(error))
        report = with_stages(work.verify(puzzle, text))
    # The report counts moves from 1.
    report["illegal_move"] = report["illegal_move"] and report["illegal_move"] - 1
    report["wasted_moves"] = report["wasted_moves"] and [n - 1 for n in report["wasted_moves"]]
    return Verdict(grade=report["verdict"], **_fields(Verdict, report))


@takes(Judging)
def hint(board: Board, goal: Goal | None = None, **keywords: Unpack[Judging]) -> Hint:
    """Finds the shortest length after each legal move. The arguments are those of `solve`."""
    puzzle = Puzzle(board, goal, **only(Parsing, keywords))
    with working(keywords, 1) as work:
        report = work.hint(puzzle)
    # With costs, the best move need not be the one that leaves the least.
    ranked = sorted(report["after"].items(), key=lambda it: (it[0] not in report["best"], it[1]))
    after = report["after"] = dict(ranked)
    unproven = [move for move in after if report["after_lower_bound"][move] < after[move]]
    stage = next(iter(with_stages(report)["stages"]), None)
    return Hint(unproven=unproven, stage=stage, **_fields(Hint, report))


def _fields(result: type, report: dict[str, Any]) -> dict[str, Any]:
    """The fields of one of the library's reports that a class has too."""
    return {name: value for name, value in report.items() if name in result.__annotations__}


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
