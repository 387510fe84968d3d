"""What `solve` gives."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from _npuzzle.core import Puzzle

from ._types import Limit, Metric, Rows, Status

# An animation of more moves than this would take megabytes of a notebook, and hours to watch.
MOVES_IN_A_NOTEBOOK = 5000


@dataclass(frozen=True, slots=True)
class Stats:
    """What a search cost."""

    solver: str
    heuristic: str
    estimate: int
    """The heuristic's value on the board."""
    generated: int
    """Boards reached by making a move, repeats included."""
    expanded: int
    """Boards whose moves were tried."""
    peak_stored: int
    max_depth: int | None
    peak_frontier: int | None
    branching_factor: float | None
    setup_seconds: float
    """The time spent building or loading tables."""
    search_seconds: float


@dataclass(frozen=True, slots=True)
class Step:
    """One expansion of a traced search."""

    board: Rows
    g: int
    h: float
    f: float
    frontier: int
    """The boards on the frontier, or on an iterative search's path, this one included."""
    bound: float | None
    """An iterative search's limit on `f`."""


@dataclass(frozen=True, slots=True)
class Stage:
    """A few tiles that are placed together, and then stay."""

    name: str
    """Like `Row 1`."""
    title: str
    """Like `Row 1: place 1, 2 and 3`."""
    cells: list[int]
    """The cells that it fills, counted row by row from 0."""
    moves: str
    length: int
    lower_bound: int
    """No way through it, from the board on which it began, is shorter than this."""
    best_length: int | None = None
    """From `verify`: the shortest such way that is known."""
    best_moves: str | None = None


def with_stages(report: dict[str, Any]) -> dict[str, Any]:
    """One of the library's reports, with its stages as objects."""
    return {**report, "stages": [Stage(**stage) for stage in report.get("stages", ())]}


@dataclass(frozen=True, slots=True, kw_only=True)
class Answer:
    """All that was learned about one board. In Jupyter it shows as an animation."""

    status: Status
    """`optimal` is proven shortest, and `solved` is not. `unknown`: a limit came first."""
    length: int | None
    moves: str | None
    lower_bound: int | None
    """No solution is shorter than this, by proof."""
    stopped: Limit | None = field(default=None, repr=False)
    """The limit that ended the work early."""
    metric: Metric | Literal["cost"] = field(default="single", repr=False)
    """Under `"cost"`, `length` and `lower_bound` are costs."""
    solutions: list[str] | None = field(default=None, repr=False, hash=False)
    """Under `all=True`, every shortest solution, unless a limit came first."""
    puzzle: Puzzle = field(repr=False)
    stats: Stats = field(repr=False, compare=False)
    trace: list[Step] | None = field(repr=False, compare=False)
    _letters: str | None = field(repr=False)
    _caption: str = field(repr=False)
    stages: list[Stage] = field(repr=False, compare=False)
    """Under `stages`, the parts that make up `moves`."""

    def boards(self) -> Iterator[Rows]:
        """The board, and then the board after each tile's move. Without a solution, nothing."""
        if self._letters is None:
            return
        puzzle = self.puzzle
        yield puzzle.board
        for letter in self._letters:
            puzzle = puzzle.after(letter)
            yield puzzle.board

    def svg(self) -> str:
        """The solution as a looping animation."""
        return self.puzzle._animation(self._letters or "", self.metric, self._caption)

    def _repr_svg_(self) -> str | None:
        return self.svg() if len(self._letters or "") <= MOVES_IN_A_NOTEBOOK else None
