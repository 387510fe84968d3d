"""Deals solvable boards."""

import os
from typing import TYPE_CHECKING, Any, overload

from _npuzzle.core import Puzzle, Work

from ._progress import Display, reporting
from ._types import Goal, Metric, Rows, Seconds, Size

if TYPE_CHECKING:
    from numpy.typing import NDArray


@overload
def scramble(
    size: Size | None = None,
    count: None = None,
    *,
    goal: Goal | None = None,
    distance: int | range | None = None,
    metric: Metric = "single",
    seed: int | None = None,
    repeats: bool = False,
    time_limit: Seconds | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    progress: Display = False,
) -> Rows: ...
@overload
def scramble(
    size: Size | None = None,
    count: int = ...,
    *,
    goal: Goal | None = None,
    distance: int | range | None = None,
    metric: Metric = "single",
    seed: int | None = None,
    repeats: bool = False,
    time_limit: Seconds | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    progress: Display = False,
) -> list[Rows]: ...
def scramble(
    size: Size | None = None,
    count: int | None = None,
    *,
    goal: Goal | None = None,
    distance: int | range | None = None,
    metric: Metric = "single",
    seed: int | None = None,
    repeats: bool = False,
    time_limit: Seconds | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    progress: Display = False,
) -> Rows | list[Rows]:
    """A uniformly random solvable board or, with a count, a list of different ones.

    Args:
        size: A side, or columns x rows like `"4x3"`. The default is the goal's size, or 3x3.
        distance: Only boards that need exactly so many moves. A `range` spreads them over it.
        seed: The same number gives the same boards, and those that the command gives.
        repeats: Allow the same board twice.

    The other arguments are those of `solve`. A limit raises `TimeoutError` or `MemoryError`.
    """
    solved = Puzzle._solved(goal, size)
    limits = {"time_limit": time_limit, "memory_limit": memory_limit, "threads": threads}
    number = 1 if count is None else count
    tiles, labels = _deal(
        solved, number, distance, seed, repeats, progress, metric=metric, **limits
    )
    height, width = len(solved.board), len(solved.board[0])
    cells = [labels[tile] for tile in memoryview(tiles).cast("h")]
    rows = [cells[at : at + width] for at in range(0, len(cells), width)]
    return rows if count is None else [rows[at : at + height] for at in range(0, len(rows), height)]


def scramble_array(
    size: Size | None,
    count: int,
    *,
    goal: Goal | None = None,
    distance: int | range | None = None,
    metric: Metric = "single",
    seed: int | None = None,
    repeats: bool = False,
    time_limit: Seconds | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
    progress: Display = False,
) -> "NDArray[Any]":
    """The boards of `scramble` as a NumPy array of `int16`, of shape (count, rows, columns)."""
    import numpy as np

    solved = Puzzle._solved(goal, size)
    limits = {"time_limit": time_limit, "memory_limit": memory_limit, "threads": threads}
    tiles, labels = _deal(solved, count, distance, seed, repeats, progress, metric=metric, **limits)
    boards = np.frombuffer(tiles, np.int16).reshape(-1, len(solved.board), len(solved.board[0]))
    return boards if labels == list(range(len(labels))) else np.array(labels)[boards]


def _deal(
    solved: Puzzle,
    count: int,
    distance: int | range | None,
    seed: int | None,
    repeats: bool,
    progress: Display,
    **keywords: object,
) -> tuple[bytearray, list[Any]]:
    """The tiles of every board as 16-bit numbers, and the label of each number."""
    if not isinstance(distance, range):
        nearest = farthest = distance
    elif distance and distance.step == 1:
        nearest, farthest = distance[0], distance[-1]
    else:
        raise ValueError(f"distance must be a range that rises in steps of 1, not {distance}")
    with reporting(progress, count) as report:
        return Work(report, **keywords).deal(
            solved,
            count=count,
            distance=nearest,
            farthest=farthest,
            seed=int.from_bytes(os.urandom(8), "little") if seed is None else seed,
            repeats=repeats,
        )
