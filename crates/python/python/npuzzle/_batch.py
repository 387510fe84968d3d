"""Labels many boards at once, for training data."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, overload

from _npuzzle.core import Batch

from ._keywords import Labelling, Parsing, Unpack, only, takes
from ._progress import working
from ._types import Array, Board, Goal
from ._warn import warn

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MOVES = "dlru"
"""The columns of `best_moves`: where the blank goes."""
UNSOLVABLE = -1
"""What `distances` gives for a board that has no solution."""
UNPROVEN = -2
"""What `distances` gives where the shortest length was not proven."""


@overload
def distances(
    boards: Array, goal: Goal | None = None, **keywords: Unpack[Labelling]
) -> "NDArray[np.int32]": ...
@overload
def distances(
    boards: Iterable[Board], goal: Goal | None = None, **keywords: Unpack[Labelling]
) -> list[int]: ...
@takes(Labelling)
def distances(
    boards: Array | Iterable[Board], goal: Goal | None = None, **keywords: Unpack[Labelling]
) -> Any:
    """The length of each board's shortest solution, or `UNSOLVABLE`, found on every core.

    An array of shape (n, cells) or (n, rows, columns) gives an array of n, and anything else a
    list. A length that is not proven is `UNPROVEN`, with a warning. The other arguments are those
    of `solve`; the time limit is for each board.
    """
    boards = _indexable(boards)
    with working(keywords, len(boards)) as work:
        lengths = _results(boards, (), "int32")
        unproven = _fill(lengths, _batches(boards, goal, keywords), work.distances)
    if unproven:
        advice = "above 16 cells give optimal=True, and raise any limit"
        message = f"{unproven} of the boards went unproven, and their distance is {UNPROVEN}"
        warn(f"{message}; {advice}", RuntimeWarning)
    return lengths


@overload
def best_moves(
    boards: Array, goal: Goal | None = None, **keywords: Unpack[Labelling]
) -> "NDArray[np.bool_]": ...
@overload
def best_moves(
    boards: Iterable[Board], goal: Goal | None = None, **keywords: Unpack[Labelling]
) -> list[tuple[bool, bool, bool, bool]]: ...
@takes(Labelling)
def best_moves(
    boards: Array | Iterable[Board], goal: Goal | None = None, **keywords: Unpack[Labelling]
) -> Any:
    """For each board and each of `MOVES`, whether some shortest solution starts that way.

    An array gives an array of shape (n, 4). A board that is solved or unsolvable has no best
    move. If a board's moves cannot all be proven, the call raises: `TimeoutError` or `MemoryError`
    at a limit, and otherwise `ValueError`. The arguments are those of `distances`.
    """
    boards = _indexable(boards)
    with working(keywords, len(boards)) as work:
        masks = _results(boards, (len(MOVES),), "bool")
        _fill(masks, _batches(boards, goal, keywords), work.masks)
    return masks


def _indexable(boards: Any) -> Any:
    """An array or a list."""
    if hasattr(boards, "__array__"):
        import numpy as np

        array = np.asarray(boards)
        if array.ndim > 0:
            return array
    elif isinstance(boards, Iterable) and not isinstance(boards, str | bytes):
        return boards if isinstance(boards, list) else list(boards)
    raise ValueError(f"boards must be an array or a list of boards, not {type(boards).__name__}")


def _results(boards: Any, shape: tuple[int, ...], dtype: str) -> Any:
    if isinstance(boards, list):
        return [None] * len(boards)
    import numpy as np

    return np.empty((len(boards), *shape), dtype)


def _batches(boards: Any, goal: Goal | None, keywords: Labelling) -> Iterator[Batch]:
    """The boards a few thousand at a time, so that memory stays flat."""
    # An array's boards become Python objects on the way, so large ones go in smaller batches.
    cells = boards.size // len(boards) if len(boards) and not isinstance(boards, list) else 0
    step = max(1, 65536 // max(16, cells))
    parsing = only(Parsing, keywords)

    def batch(first: int) -> Batch:
        part = boards[first : first + step]
        return Batch(part if isinstance(part, list) else part.tolist(), first, goal, parsing)

    # A bad board near the end must not cost the hours of work before it.
    starts = range(0, len(boards), step)
    for first in starts if len(starts) > 1 else ():
        batch(first)
    return map(batch, starts)


def _fill(results: Any, batches: Iterator[Batch], label: Callable[[Batch], Sequence[Any]]) -> int:
    """Writes each board's label, or `UNPROVEN` where it has none. Counts the latter."""
    done = unproven = 0
    for batch in batches:
        labels = label(batch)
        unproven += labels.count(None)
        results[done : done + len(labels)] = [UNPROVEN if x is None else x for x in labels]
        done += len(labels)
    return unproven
