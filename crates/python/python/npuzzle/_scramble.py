"""Deals solvable boards."""

import os
from typing import TYPE_CHECKING, Any, overload

from _npuzzle.core import Puzzle

from ._keywords import Dealing, Unpack, takes
from ._progress import working
from ._types import Rows, Size

if TYPE_CHECKING:
    from numpy.typing import NDArray


@overload
def scramble(size: Size | None = None, count: None = None, **keywords: Unpack[Dealing]) -> Rows: ...
@overload
def scramble(
    size: Size | None = None, count: int = ..., **keywords: Unpack[Dealing]
) -> list[Rows]: ...
@takes(Dealing)
def scramble(
    size: Size | None = None, count: int | None = None, **keywords: Unpack[Dealing]
) -> Rows | list[Rows]:
    """A uniformly random solvable board or, with a count, a list of different ones.

    Args:
        size: A side, or columns x rows like `"4x3"`. The default is the goal's size, or 3x3.
        distance: Only boards that need exactly so many moves. A `range` spreads them over it.
        seed: The same number gives the same boards, and those that the command gives.
        repeats: Allow the same board twice.

    The other arguments are those of `solve`. A limit raises `TimeoutError` or `MemoryError`.
    """
    tiles, labels, height, width = _deal(size, 1 if count is None else count, keywords)
    cells = [labels[tile] for tile in memoryview(tiles).cast("h")]
    rows = [cells[at : at + width] for at in range(0, len(cells), width)]
    return rows if count is None else [rows[at : at + height] for at in range(0, len(rows), height)]


@takes(Dealing)
def scramble_array(size: Size | None, count: int, **keywords: Unpack[Dealing]) -> "NDArray[Any]":
    """The boards of `scramble` as a NumPy array of `int16`, of shape (count, rows, columns)."""
    import numpy as np

    tiles, labels, height, width = _deal(size, count, keywords)
    boards = np.frombuffer(tiles, np.int16).reshape(-1, height, width)
    return boards if labels == list(range(len(labels))) else np.array(labels)[boards]


def _deal(
    size: Size | None, count: int, keywords: Dealing
) -> tuple[bytearray, list[Any], int, int]:
    """Every board's tiles as 16-bit numbers, the label of each number, the rows and the columns."""
    solved, distance = Puzzle._solved(keywords.get("goal"), size), keywords.get("distance")
    if not isinstance(distance, range):
        nearest = farthest = distance
    elif distance and distance.step == 1:
        nearest, farthest = distance[0], distance[-1]
    else:
        raise ValueError(f"distance must be a range that rises in steps of 1, not {distance}")
    if keywords.get("seed") is None:
        keywords["seed"] = int.from_bytes(os.urandom(8), "little")
    order = {**keywords, "count": count, "distance": nearest, "farthest": farthest}
    with working(keywords, count) as work:
        return *work.deal(solved, **order), len(solved.board), len(solved.board[0])
