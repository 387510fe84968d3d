"""A game's hint button."""

from typing import Any

from _npuzzle.core import Plan, Puzzle

from ._keywords import Parsing, Planning, Unpack, only, takes
from ._solve import solve
from ._types import Board, Goal


class PlanKeeper:
    """Gives hints that follow one plan, and so never lead round in circles.

    The arguments are those of `solve`, but `time_limit` is two seconds unless you give one.
    """

    @takes(Planning)
    def __init__(self, goal: Goal | None = None, **keywords: Unpack[Planning]) -> None:
        keywords.setdefault("time_limit", 2)
        self._goal, self._parsing = goal, only(Parsing, keywords)
        self._keywords: Any = {
            name: it for name, it in keywords.items() if name not in self._parsing
        }
        self._plan: Plan | None = None

    def hint(self, board: Board) -> str | None:
        """The blank's next move, like `"r"`, or `"rr"` if pushes are counted.

        It searches only if the board is not on the plan that it has kept. It gives `None` if the
        board is solved, or cannot be.
        """
        puzzle = Puzzle(board, self._goal, **self._parsing)
        if self._plan is None or not self._plan.follow(puzzle):
            answer = solve(puzzle, **self._keywords)
            self._plan = None if answer.moves is None else Plan(puzzle, answer.moves, answer.metric)
        return None if self._plan is None else self._plan.next()

    @property
    def rest(self) -> str:
        """The rest of the plan from the board of the last hint, that hint included."""
        return "" if self._plan is None else self._plan.rest()
