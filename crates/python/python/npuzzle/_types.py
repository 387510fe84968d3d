"""Names for what the functions take and give."""

from collections.abc import Callable, Sequence
from datetime import timedelta
from typing import Any, Literal, Protocol, TypeAlias

from _npuzzle.core import Puzzle


class Array(Protocol):
    """A NumPy array, or anything that NumPy can make one of, such as a tensor."""

    def __array__(self) -> Any: ...


# A cell or a label that comes back is an `int` unless the puzzle has other labels. `Any` spares
# most callers a check for strings that they never gave.
Rows: TypeAlias = list[list[Any]]
Cell: TypeAlias = int | float | str | None
Goal: TypeAlias = str | Sequence[Cell] | Sequence[Sequence[Cell]] | Array
Board: TypeAlias = Goal | Puzzle
Size: TypeAlias = int | str
Seconds: TypeAlias = float | timedelta
Metric: TypeAlias = Literal["single", "multi"]
Notation: TypeAlias = Literal["blank", "tile", "numbers", "runs"]
Status: TypeAlias = Literal["optimal", "solved", "unsolvable", "unknown"]
Limit: TypeAlias = Literal["time", "memory"]
Heuristic: TypeAlias = Callable[[Any], float] | Callable[[Any, Any], float]
