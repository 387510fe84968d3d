"""Solves sliding-tile puzzles, by a proven shortest path up to 4x4 and a short one up to 100x100.

>>> import npuzzle
>>> npuzzle.solve([[1, 2, 3], [4, 0, 6], [7, 5, 8]]).moves
'dr'

A board is nested or flat lists, tuples, text or a NumPy array, with 0 for the blank; or a
screenshot. Each letter of a solution says where the blank goes. Bad input raises `ValueError`.
"""

from _npuzzle.core import Puzzle, __version__

from ._answer import Answer, Stage, Stats, Step
from ._batch import MOVES, UNPROVEN, UNSOLVABLE, best_moves, distances
from ._heuristic import Overestimate, overestimate
from ._image import read_image
from ._judge import Check, Hint, Verdict, check, hint, verify
from ._plan import PlanKeeper
from ._progress import Progress
from ._read import read
from ._reading import Reading
from ._scramble import scramble, scramble_array
from ._solve import solve

__all__ = [
    "MOVES",
    "UNPROVEN",
    "UNSOLVABLE",
    "Answer",
    "Check",
    "Hint",
    "Overestimate",
    "PlanKeeper",
    "Progress",
    "Puzzle",
    "Reading",
    "Stage",
    "Stats",
    "Step",
    "Verdict",
    "__version__",
    "best_moves",
    "check",
    "distances",
    "hint",
    "overestimate",
    "read",
    "read_image",
    "scramble",
    "scramble_array",
    "solve",
    "verify",
]
