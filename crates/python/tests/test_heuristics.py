"""Heuristics that are written in Python."""

from functools import cache
from typing import Any

import pytest

import npuzzle

BOARD = [[2, 3, 4], [1, 5, 0], [7, 6, 8]]


def manhattan(board: Any, goal: Any) -> int:
    home = {tile: (y, x) for y, row in enumerate(goal) for x, tile in enumerate(row)}
    cells = ((y, x, tile) for y, row in enumerate(board) for x, tile in enumerate(row) if tile)
    return sum(abs(y - home[tile][0]) + abs(x - home[tile][1]) for y, x, tile in cells)


@pytest.mark.parametrize("solver", ["astar", "idastar", "greedy"])
def test_a_function_searches_as_its_built_in_twin_does(solver: str) -> None:
    own, built_in = (
        npuzzle.solve(BOARD, solver=solver, heuristic=heuristic, order="udlr", trace=10)
        for heuristic in (cache(manhattan), "manhattan")
    )
    assert (own.status, own.moves) == ("solved", built_in.moves)
    assert (own.stats.expanded, own.trace) == (built_in.stats.expanded, built_in.trace)
    assert own.trace is not None
    assert (len(own.trace), own.trace[0].board, own.trace[0].g) == (10, BOARD, 0)


def test_an_admissible_function_is_tried_on_every_8_puzzle() -> None:
    seen: set[Any] = set()
    assert npuzzle.overestimate(lambda board: seen.add(board) or 0) is None
    assert len(seen) == 181_440
    assert npuzzle.overestimate(manhattan, "spiral", size="3x2") is None


def test_the_board_that_is_found_is_one_where_the_function_is_too_high() -> None:
    def eager(board: Any, goal: Any) -> float:
        return manhattan(board, goal) * (1.1 if board[0][0] == 8 else 1)

    found = npuzzle.overestimate(eager, "blank-first")
    assert found is not None
    answer = npuzzle.solve(found.board, "blank-first")
    assert eager(found.board, answer.puzzle.goal) == found.estimate > found.distance
    assert found.distance == answer.length
    with pytest.raises(ValueError, match="as small as 3x3"):
        npuzzle.overestimate(eager, size=4)


def test_what_a_function_raises_ends_the_search() -> None:
    calls = iter(range(5))

    def tiring(board: Any) -> float:
        return 1 / (4 - next(calls))

    with pytest.raises(ZeroDivisionError):
        npuzzle.solve(BOARD, heuristic=tiring)
    with pytest.raises(IndexError):
        npuzzle.overestimate(lambda board: board[8])


@pytest.mark.parametrize("value", [None, "3", float("nan")])
def test_a_function_must_return_a_number(value: Any) -> None:
    with pytest.raises(ValueError, match="must return a number"):
        npuzzle.solve(BOARD, heuristic=lambda board: value)


def test_a_function_may_call_the_solver() -> None:
    answer = npuzzle.solve(BOARD, solver="astar", heuristic=lambda b: npuzzle.solve(b).length)
    assert answer.length == answer.stats.expanded == 19
