"""Boards in every form, and what is no board."""

import io
import pickle
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import npuzzle

ROWS = [[2, 3, 4], [1, 5, 0], [7, 6, 8]]
FLAT = [2, 3, 4, 1, 5, 0, 7, 6, 8]


@pytest.mark.parametrize(
    "board",
    [
        ROWS,
        FLAT,
        tuple(map(tuple, ROWS)),
        bytes(FLAT),
        "2 3 4 1 5 x 7 6 8",
        "\n2 3 4\r\n1 5 _\r\n7 6 8\r\n",
        "234150768",
        list("23415x768"),
        ["234", "15x", "768"],
        ["2 3 4\n", "1 5 0\n", "7 6 8\n"],
        [[2, 3, 4], [1, 5, None], [7, 6, 8]],
        [[2, 3, 4], [1, 5, ""], [7, 6, 8]],
        [[2, 3, 4], [1, 5, " "], [7, 6, 8]],
        [[2, 3, 4], [1, 5, -1], [7, 6, 8]],
        [[2, 3, 4], [1, 5, 9], [7, 6, 8]],
        np.array([[2, 3, 4], [1, 5, np.nan], [7, 6, 8]]),
        np.array(ROWS, np.uint8),
        np.array(FLAT, np.float32),
        np.array(ROWS, ">i2", order="F"),
        list(np.array(ROWS)),
        list(np.array(FLAT)),
        npuzzle.Puzzle(FLAT),
    ],
)
def test_every_form_is_the_same_board(board: Any) -> None:
    assert npuzzle.Puzzle(board).board == ROWS
    assert npuzzle.distances([ROWS, FLAT, board]) == [19] * 3


def endless() -> list[Any]:
    board: list[Any] = []
    board.append(board)
    return board


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ([1, 2, 3, 4, 5, 5, 7, 8, 0], "5 appears twice"),
        ([1, 2, 3, 4, 5, 6, 7, 65536 + 8, 0], "65544"),
        ([1, 2, 3, 4, 5, 6, 7, 10**30, 0], "not a tile"),
        ([1, 2, 3, 4, 5, 6, 7, -8, 0], "-8"),
        ([1, 2, 3, 4, 5, 6, 7, 8.5, 0], "8.5 is not a tile"),
        ([True, 2, 3, 0], "True is not a tile"),
        ([[1, 2, 3], [4, 5], [6, 7, 8, 0]], "row"),
        ([1, 2, 3, 4, 5, 0], 'size="3x2" or size="2x3"'),
        (["a", 2, 0, 1, 3], "`a` is not a tile"),
        ([7, *FLAT], "10 cells"),
        ([ROWS, ROWS], "deeper"),
        (endless(), "deeper"),
        ([], "no board"),
        ("", "no board"),
        ("1 2/3 0\n\n1 2/0 3", "second board"),
        (None, "not None"),
        ({1, 2, 3, 0}, "a board is a list"),
        (range(10**12), "2 to 100"),
        (np.broadcast_to(0, (10**6, 10**6)), "2 to 100"),
    ],
)
def test_what_is_no_board_is_refused_with_the_cause(board: Any, cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        npuzzle.solve(board)
    with pytest.raises(ValueError, match=rf"boards\[2\]: .*{cause}"):
        npuzzle.distances([ROWS, FLAT, board])


@pytest.mark.parametrize(
    ("board", "keywords", "seen"),
    [
        ([[7, 7], [0, 8]], {"goal": "sorted"}, None),
        ([[0, 1], [-1, 2]], {"goal": [0, 1, 2, -1], "blank": -1}, [[0, 1], [None, 2]]),
        ([[0, 7], [-1, 8]], {"goal": [0, 7, 8, "?"], "blank": -1}, [[0, 7], [None, 8]]),
        ([["a b", "x"], [None, '"']], {"goal": [["a b", "x"], ['"', None]]}, None),
        ([[1, 2], [0, 3]], {"goal": "? ?/3 ?"}, None),
    ],
)
def test_labels_come_back_and_survive_pickling(board: Any, keywords: Any, seen: Any) -> None:
    puzzle = npuzzle.Puzzle(board, **keywords, id="one")
    copy = pickle.loads(pickle.dumps(puzzle))
    assert (copy, hash(copy), copy.id, copy.board) == (puzzle, hash(puzzle), "one", seen or board)
    assert npuzzle.solve(copy).moves == "r"


def test_a_doubt_is_a_warning_at_the_callers_line() -> None:
    with pytest.warns(UserWarning, match="one tile from an ordinary board") as seen:
        npuzzle.distances([[1, 1, 0, 2]], "sorted")
    assert seen[0].filename == __file__


def test_a_puzzle_can_get_another_goal() -> None:
    with pytest.warns(UserWarning, match='give goal="blank-first"'):
        puzzle = npuzzle.Puzzle("1 0/2 3")
    assert npuzzle.solve(puzzle, "blank-first").moves == "l"
    assert puzzle != npuzzle.Puzzle(puzzle, "blank-first")
    with pytest.raises(ValueError, match="move 2 is illegal"):
        puzzle.after("ll")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_brings_its_ids_and_goals(tmp_path: Path, encoding: str) -> None:
    path = tmp_path / "boards.csv"
    path.write_text("id,board,goal\né,1 0 2 3,0 1 2 3\nb,1 2 0 3,\n", encoding)
    puzzles = npuzzle.read(path)
    assert [(p.id, npuzzle.solve(p).moves) for p in puzzles] == [("é", "l"), ("b", "r")]
    with path.open("rb") as file:
        assert npuzzle.read(file) == npuzzle.read(str(path)) == puzzles


def test_a_bad_line_is_an_error_or_a_warning() -> None:
    text = "123456780\n123456708\n113456780\n123450786\n"
    with pytest.raises(ValueError, match="line 3: tile 1 appears twice"):
        npuzzle.read(io.StringIO(text))
    with pytest.warns(UserWarning, match="line 3"):
        assert npuzzle.distances(npuzzle.read(io.StringIO(text), keep_going=True)) == [0, 1, 1]
    with pytest.raises(FileNotFoundError):
        npuzzle.read("no such file")


def test_pairs() -> None:
    (puzzle,) = npuzzle.read(io.StringIO("1 0/2 3\n0 1/2 3\n"), pairs=True)
    assert puzzle.goal == [[0, 1], [2, 3]]
