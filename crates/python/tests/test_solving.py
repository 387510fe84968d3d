"""One board at a time."""

import inspect
import pickle
from datetime import timedelta
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pytest

import npuzzle

BOARD = [[2, 3, 4], [1, 5, 0], [7, 6, 8]]
EASY = [[1, 2, 3], [4, 0, 6], [7, 5, 8]]
UNSOLVABLE = [[1, 2, 3], [4, 5, 6], [8, 7, 0]]


def test_an_answer_passes_through_boards_to_the_goal() -> None:
    answer = npuzzle.solve(BOARD, notation="tile")
    boards = list(answer.boards())
    assert (len(boards), boards[0], boards[-1]) == (20, BOARD, [[1, 2, 3], [4, 5, 6], [7, 8, 0]])
    assert npuzzle.verify(BOARD, boards).shortest
    assert npuzzle.verify(BOARD, np.array(boards)).shortest
    assert npuzzle.verify(BOARD, answer.boards()).shortest


def test_an_unsolvable_board_is_an_answer() -> None:
    answer = npuzzle.solve(UNSOLVABLE)
    assert (answer.status, answer.length, answer.moves) == ("unsolvable", None, None)
    assert list(answer.boards()) == []
    assert "unsolvable" in answer.svg()
    assert npuzzle.verify(UNSOLVABLE, "unsolvable")
    assert npuzzle.verify(BOARD, "unsolvable").grade == "solvable"
    assert npuzzle.hint(UNSOLVABLE).after == {}
    assert npuzzle.check(BOARD)
    assert not npuzzle.check(UNSOLVABLE)


def test_an_answer_is_the_same_after_pickling() -> None:
    answer = npuzzle.solve([["<b>", "&"], [None, "c"]], [["<b>", "&"], ["c", None]])
    copy = pickle.loads(pickle.dumps(answer))
    assert (copy, copy._repr_svg_()) == (answer, answer.svg())
    assert "<b>" in list(ElementTree.fromstring(copy.svg()).itertext())


def test_keywords_are_listed_and_a_slip_in_one_is_refused() -> None:
    assert {"board", "size", "time_limit", "trace"} <= {
        *inspect.signature(npuzzle.solve).parameters
    }
    with pytest.raises(TypeError, match="timelimit"):
        npuzzle.solve(BOARD, timelimit=1)
    with pytest.raises(TypeError, match="solver"):
        npuzzle.distances([BOARD], solver="bfs")
    assert npuzzle.solve(board=BOARD, metric="MTM").metric == "multi"


def test_pushes() -> None:
    board = "1 2 3/4 5 6/0 7 8"
    answer = npuzzle.solve(board, metric="multi", notation="runs")
    assert (answer.length, answer.moves) == (1, "L2")
    assert npuzzle.hint(board, metric="multi").best == ["rr"]
    assert npuzzle.verify(board, "rr", metric="multi").length == 1
    assert npuzzle.distances([board], metric="multi") == [1]


def test_every_shortest_solution() -> None:
    assert npuzzle.solve("0 3/2 1", "blank-last", all=True).solutions == ["druldr", "rdlurd"]
    assert npuzzle.solve("0 3/2 1", "blank-last").solutions is None


def test_a_limit_leaves_the_best_so_far() -> None:
    board = npuzzle.scramble(7, seed=1)
    answer = npuzzle.solve(board, optimal=True, time_limit=timedelta(milliseconds=50))
    assert (answer.status, answer.stopped) == ("solved", "time")
    assert list(answer.boards())[-1] == answer.puzzle.goal
    answer = npuzzle.solve(board, solver="bfs", memory_limit=20_000_000)
    assert (answer.status, answer.stopped) == ("unknown", "memory")


@pytest.mark.parametrize("moves", ["dr", ["d", "r"], ("Down", "Right"), [5, 8], np.array([5, 8])])
def test_moves_in_every_form(moves: Any) -> None:
    assert npuzzle.verify(EASY, moves).grade == "shortest"


def test_wrong_answers() -> None:
    assert npuzzle.verify(EASY, "ddr").illegal_move == 1
    assert npuzzle.verify(EASY, "ul").solves_in_other_notation
    assert npuzzle.verify(EASY, "du").end == EASY
    assert npuzzle.verify(EASY, "dlrr")
    assert not npuzzle.verify(EASY, "dlrr", optimal=True)
    for moves in ["north", 2.5, [(2, 1), (2, 2)]]:
        verdict = npuzzle.verify(EASY, moves)
        assert (bool(verdict), verdict.grade, bool(verdict.reason)) == (False, "unreadable", True)
    for moves in [None, "", [], float("nan")]:
        assert npuzzle.verify(EASY, moves).grade == "missing"
    assert npuzzle.verify(UNSOLVABLE, -1)


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"solver": "quick"}, "solver must be one of auto, bfs"),
        ({"solver": "bfs", "heuristic": "manhattan"}, "bfs takes no heuristic"),
        ({"heuristic": 3}, "heuristic must be"),
        ({"solver": "greedy", "optimal": True}, "cannot prove"),
        ({"solver": "bfs", "goal": "1 2 3/? ? ?/? ? ?"}, "free cells"),
        ({"weight": 0.5}, "weight"),
        ({"solver": "bfs", "order": "uu"}, "order"),
        ({"threads": 0}, "threads must be"),
        ({"time_limit": -1}, "time_limit must be"),
        ({"improve": float("nan")}, "improve must be"),
        ({"memory_limit": "1GB"}, "memory_limit must be"),
        ({"optimal": "no"}, "optimal must be"),
        ({"size": (3, 3)}, "columns x rows"),
        ({"goal": "1 2/3 0"}, "goal"),
        ({"goal": "sprial"}, "goal"),
        ({"notation": "letters"}, "notation must be"),
        ({"progress": "yes"}, "progress must be"),
    ],
)
def test_a_bad_keyword_is_refused_with_the_cause(keywords: Any, cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        npuzzle.solve(BOARD, **keywords)
