"""Deals solvable boards."""

import os
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal, overload

from _npuzzle.core import Puzzle

from ._batch import distances
from ._keywords import Dealing, Rules, Unpack, Working, only, takes
from ._progress import working
from ._types import Rows, Size
from ._warn import warn

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@overload
def scramble(
    size: Size | None = None,
    count: None = None,
    *,
    return_distances: Literal[False] = False,
    **keywords: Unpack[Dealing],
) -> Rows: ...
@overload
def scramble(
    size: Size | None = None,
    count: int = ...,
    *,
    return_distances: Literal[False] = False,
    **keywords: Unpack[Dealing],
) -> list[Rows]: ...
@overload
def scramble(
    size: Size | None = None,
    count: None = None,
    *,
    return_distances: Literal[True],
    **keywords: Unpack[Dealing],
) -> tuple[Rows, int]: ...
@overload
def scramble(
    size: Size | None = None,
    count: int = ...,
    *,
    return_distances: Literal[True],
    **keywords: Unpack[Dealing],
) -> tuple[list[Rows], list[int]]: ...
@takes(Dealing)
def scramble(
    size: Size | None = None,
    count: int | None = None,
    *,
    return_distances: bool = False,
    **keywords: Unpack[Dealing],
) -> Any:
    """A uniformly random solvable board or, with a count, a list of different ones.

    Args:
        size: A side, or columns x rows like `"4x3"`. The default is the goal's size, or 3x3.
        distance: Only boards that need exactly so many moves. A `range` spreads them over it.
            Far from the goal they are not uniform, and a `RuntimeWarning` says so.
        return_distances: Give a pair: the boards, and the length of each one's shortest solution.
            Without `distance`, that takes solving them, as `distances` does.
        seed: The same number gives the same boards, and those that the command gives.
        repeats: Allow the same board twice.

    The other arguments are those of `solve`. A limit raises `TimeoutError` or `MemoryError`, and
    too few boards `ValueError`. The exception's `boards` and `distances` hold what was found.
    """
    boards, lengths = _deal(size, 1 if count is None else count, return_distances, keywords, _lists)
    if count is None:
        return (boards[0], lengths[0]) if return_distances else boards[0]
    return (boards, lengths) if return_distances else boards


@overload
def scramble_array(
    size: Size | None,
    count: int,
    *,
    return_distances: Literal[False] = False,
    **keywords: Unpack[Dealing],
) -> "NDArray[Any]": ...
@overload
def scramble_array(
    size: Size | None, count: int, *, return_distances: Literal[True], **keywords: Unpack[Dealing]
) -> "tuple[NDArray[Any], NDArray[np.int32]]": ...
@takes(Dealing)
def scramble_array(
    size: Size | None, count: int, *, return_distances: bool = False, **keywords: Unpack[Dealing]
) -> Any:
    """The boards of `scramble` as a NumPy array of `int16`, of shape (count, rows, columns)."""
    import numpy as np

    def arrays(tiles: bytearray, labels: list[Any], lengths: list[int], solved: Rows) -> Any:
        boards = np.frombuffer(tiles, np.int16).reshape(-1, len(solved), len(solved[0]))
        is_plain = labels == list(range(len(labels)))
        return boards if is_plain else np.array(labels)[boards], np.array(lengths, np.int32)

    boards, lengths = _deal(size, count, return_distances, keywords, arrays)
    return (boards, lengths) if return_distances else boards


def _lists(tiles: bytearray, labels: list[Any], lengths: list[int], solved: Rows) -> Any:
    height, width = len(solved), len(solved[0])
    cells = [labels[tile] for tile in memoryview(tiles).cast("h")]
    rows = [cells[at : at + width] for at in range(0, len(cells), width)]
    return [rows[at : at + height] for at in range(0, len(rows), height)], lengths


def _deal(
    size: Size | None, count: int, wants_lengths: bool, keywords: Dealing, shape: Callable[..., Any]
) -> tuple[Any, Any]:
    """The boards and their distances, which `shape` makes of 16-bit tiles and their labels."""
    rules, distance = only(Rules, keywords), keywords.get("distance")
    solved = Puzzle._solved(keywords.get("goal"), {"size": size, **rules})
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
        tiles, labels, lengths, caveat, error = work.deal(solved, **order)
        boards, lengths = shape(tiles, labels, lengths, solved.board)
        if caveat:
            warn(caveat, RuntimeWarning)
        if error:
            vars(error).update(boards=boards, distances=None if distance is None else lengths)
            raise error
    if wants_lengths and distance is None:
        lengths = distances(boards, keywords.get("goal"), **only(Working, keywords), **rules)
    return boards, lengths
