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
        puzzle, plan = Puzzle(board, self._goal, **self._parsing), self._plan
        move = plan.follow(puzzle) if plan else None
        if move is None:
            answer = solve(puzzle, **self._keywords)
            plan = None if answer.moves is None else Plan(puzzle, answer.moves, answer.metric)
            move = plan.follow(puzzle) if plan else None
            self._plan = plan
        return move or None

    @property
    def rest(self) -> str:
        """The rest of the plan from the board of the last hint, that hint included."""
        return plan.rest() if (plan := self._plan) else ""
