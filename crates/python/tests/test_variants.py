"""Walls, fixed tiles and costs."""

import io
import pickle
from typing import Any

import numpy as np
import pytest

import npuzzle

WALLED: list[list[Any]] = [[2, 3, 7, 4], [1, "#", 11, 10], [5, 9, 8, 0]]
COSTLY = "1 2 3/7 _ 4/8 6 5"


def test_every_function_takes_a_wall() -> None:
    answer = npuzzle.solve(WALLED, wall="#")
    assert (answer.length, answer.puzzle.board) == (14, WALLED)
    assert list(answer.boards())[-1] == [[1, 2, 3, 4], [5, "#", 7, 8], [9, 10, 11, 0]]
    assert npuzzle.verify(WALLED, answer.moves, wall="#").grade == "shortest"
    assert npuzzle.verify(WALLED, "llu", wall="#").illegal_move == 2
    assert npuzzle.hint(WALLED, wall="#").best == ["l", "u"]
    assert npuzzle.PlanKeeper(wall="#").hint(WALLED) == "l"
    assert "ring" in npuzzle.check("2 1 3/4 = 5/7 6 _", wall="=").reason
    [puzzle] = npuzzle.read(io.StringIO("2 3 7 4\n1 # 11 10\n5 9 8 0"), wall="#")
    assert puzzle == answer.puzzle
    with pytest.raises(ValueError, match="illegal"):
        puzzle.after("llu")
    with pytest.raises(ValueError, match="move 3 is illegal"):
        puzzle.after("lluuu")
    with pytest.raises(ValueError, match='wall="#"'):
        npuzzle.solve(WALLED)


def test_arrays_have_a_number_for_a_wall() -> None:
    goal = [[1, 2, -1], [3, 4, 5], [6, 7, 0]]
    boards, lengths = npuzzle.scramble_array(
        None, 5, goal=goal, wall=-1, seed=1, return_distances=True
    )
    assert np.all(boards[:, 0, 2] == -1)
    assert list(lengths) == [npuzzle.solve(board, wall=-1).length for board in boards]
    assert npuzzle.best_moves(boards, wall=-1).any(axis=1).all()


def test_lengths_are_costs() -> None:
    answer = npuzzle.solve(COSTLY, "blank-last", cost="tile")
    assert (answer.length, answer.lower_bound, answer.metric) == (45, 45, "cost")
    assert "cost of 45" in answer.svg()
    assert npuzzle.solve(answer.puzzle, solver="uniform-cost").length == 45
    assert npuzzle.PlanKeeper(cost="tile").hint("123406758") == "d"
    assert npuzzle.distances(["4 1 3/7 2 6/_ 5 8"], cost={1: 30, 3: 30}) == [35]
    assert next(iter(npuzzle.hint("123406758", cost={5: 20}).after)) == "d"


def test_a_puzzle_keeps_its_rules_and_takes_more() -> None:
    puzzle = npuzzle.Puzzle(WALLED, wall="#", fixed=[4], cost={7: 5})
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle
    assert eval(repr(puzzle), {"Puzzle": npuzzle.Puzzle}) == puzzle
    assert npuzzle.Puzzle(npuzzle.Puzzle(WALLED, wall="#", cost="7=5"), fixed=4) == puzzle
    assert npuzzle.Puzzle(puzzle, "blank-last") == puzzle
    assert npuzzle.Puzzle(WALLED, wall="#") != puzzle


def test_a_depth_limit() -> None:
    assert npuzzle.solve("4 1 3 2 6 0 7 5 8", solver="dls", depth_limit=7).length == 7
    answer = npuzzle.solve("4 1 3 2 6 0 7 5 8", depth_limit=6)
    assert (answer.status, answer.stopped) == ("unknown", "depth")


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"cost": {1: 0}}, "cost must be"),
        ({"cost": {1: 1.5}}, "cost must be"),
        ({"cost": 3}, "cost must be"),
        ({"fixed": [9]}, "no tile `9`"),
        ({"fixed": [1], "metric": "multi"}, "pushes"),
    ],
)
def test_bad_rules_are_named(keywords: dict[str, Any], cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        npuzzle.distances(["123406758"], **keywords)
