"""Names for what the functions take and give."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import timedelta
from typing import IO, Any, Literal, Protocol, TypeAlias

from _npuzzle.core import Puzzle

from ._reading import Reading


class Array(Protocol):
    """A NumPy array, or anything that NumPy can make one of, such as a tensor."""

    def __array__(self) -> Any: ...


class PilImage(Protocol):
    """An image of the package Pillow."""

    def getbands(self) -> tuple[str, ...]: ...


# A cell or a label that comes back is an `int` unless the puzzle has other labels. `Any` spares
# most callers a check for strings that they never gave.
Rows: TypeAlias = list[list[Any]]
Cell: TypeAlias = int | float | str | None
Goal: TypeAlias = str | Sequence[Cell] | Sequence[Sequence[Cell]] | Array
Image: TypeAlias = str | os.PathLike[str] | bytes | IO[bytes] | Array | PilImage
Board: TypeAlias = Goal | Puzzle | Image | Reading
Size: TypeAlias = int | str
Tiles: TypeAlias = Iterable[Cell] | int
Cost: TypeAlias = str | Mapping[Any, int]
Seconds: TypeAlias = float | timedelta
Metric: TypeAlias = Literal["single", "multi"]
Notation: TypeAlias = Literal["blank", "tile", "numbers", "runs"]
Stages: TypeAlias = Literal["rows", "fringe"]
Status: TypeAlias = Literal["optimal", "solved", "unsolvable", "unknown"]
Limit: TypeAlias = Literal["time", "memory", "depth"]
Heuristic: TypeAlias = Callable[[Any], float] | Callable[[Any, Any], float]
