"""Heuristics that are written in Python."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from _npuzzle.core import Puzzle

from ._progress import Display, working
from ._types import Goal, Heuristic, Size


@dataclass(frozen=True, slots=True)
class Overestimate:
    """A board on which a heuristic is too high."""

    board: tuple[tuple[Any, ...], ...]
    """The board, as the heuristic got it."""
    estimate: float
    distance: int
    """The moves that the board needs."""


def overestimate(
    heuristic: Heuristic,
    goal: Goal | None = None,
    *,
    size: Size | None = None,
    progress: Display = False,
) -> Overestimate | None:
    """Tries a heuristic on every solvable 8-puzzle, or on every board of a size up to 10 cells.

    Gives the board nearest the goal on which it is too high, or `None` if it is admissible.
    """
    if not callable(heuristic):
        raise ValueError(f"heuristic must be a function, not {heuristic!r}")
    solved = Puzzle._solved(goal, {"size": size})
    with working({"progress": progress, "heuristic": with_goal(heuristic, solved)}, 1) as work:
        found = work.overestimate(solved)
    return None if found is None else Overestimate(*found)


def with_goal(heuristic: Callable[..., float], puzzle: Puzzle) -> Callable[[Any], float]:
    """A function of the board alone, from one that may need the goal too."""
    try:
        inspect.signature(heuristic).bind("board")
    except TypeError:
        goal = tuple(map(tuple, puzzle.goal))
        return lambda board: heuristic(board, goal)
    except ValueError:  # Some built-in functions have no signature.
        pass
    return heuristic
