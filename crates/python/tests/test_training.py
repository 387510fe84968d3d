"""Many boards at once."""

import itertools
import tracemalloc
from typing import Any

import numpy as np
import pytest

import npuzzle


def test_every_arrangement_agrees_with_a_plain_search(oracle: Any) -> None:
    boards = list(itertools.permutations(range(8)))
    known = [oracle.get(board, (-1, set())) for board in boards]
    array = np.array(boards, np.uint8)
    lengths = npuzzle.distances(array.reshape(-1, 2, 4))
    assert (lengths.dtype, lengths.tolist()) == (np.int32, [length for length, _ in known])
    masks = npuzzle.best_moves(array, size="4x2")
    assert masks.dtype == bool
    assert masks.tolist() == [[move in best for move in npuzzle.MOVES] for _, best in known]


def test_15_puzzles_at_rising_distances() -> None:
    boards = npuzzle.scramble_array(4, 31, distance=range(10, 41), seed=1, goal="spiral")
    assert npuzzle.distances(boards[::-1], "spiral", threads=1).tolist() == list(range(40, 9, -1))


@pytest.mark.parametrize("distance", [None, range(5, 20)])
def test_scrambles_come_with_their_distances_if_asked(distance: range | None) -> None:
    keywords: Any = {"distance": distance, "seed": 1, "goal": "spiral", "metric": "multi"}
    boards, lengths = npuzzle.scramble(3, 4, return_distances=True, **keywords)
    assert boards == npuzzle.scramble(3, 4, **keywords)
    assert lengths == npuzzle.distances(boards, "spiral", metric="multi")
    array, labels = npuzzle.scramble_array(3, 4, return_distances=True, **keywords)
    assert (array.tolist(), labels.tolist(), labels.dtype) == (boards, lengths, np.int32)
    assert npuzzle.scramble(3, return_distances=True, **keywords) == (boards[0], lengths[0])


def test_boards_that_are_not_uniform_come_with_a_warning() -> None:
    with pytest.warns(RuntimeWarning, match="6x6 boards at distance 70 are not uniform"):
        npuzzle.scramble(6, 2, distance=range(10, 71), seed=1)


def test_an_error_keeps_the_boards_that_were_found() -> None:
    with pytest.raises(ValueError, match="only 1 could be found") as raised:
        npuzzle.scramble_array(5, 2, distance=range(10, 501), seed=1)
    found: Any = raised.value
    assert found.distances.tolist() == npuzzle.distances(found.boards).tolist() == [10]
    with pytest.raises(ValueError, match="only 11 could be found") as raised:
        npuzzle.scramble(None, 20, goal="a a/b _")
    found = raised.value
    assert (len(found.boards), found.distances) == (11, None)


def test_a_list_may_mix_sizes_and_goals() -> None:
    wide, tall = [[1, 2, 3], [4, 0, 5]], [[1, 2], [3, 0], [5, 4]]
    boards = [wide, tall, wide, npuzzle.Puzzle("1 0/2 3", "blank-first"), [[1, 2], [0, 3]]]
    assert npuzzle.distances(iter(boards)) == [1] * 5


def test_no_boards() -> None:
    assert npuzzle.distances([]) == npuzzle.scramble(3, 0) == []
    assert npuzzle.best_moves(npuzzle.scramble_array(3, 0)).shape == (0, 4)
    with pytest.raises(ValueError, match="list of boards"):
        npuzzle.distances("123456780")


def test_an_unproven_length_is_no_distance() -> None:
    boards = [npuzzle.scramble(8, seed=1), npuzzle.scramble(8, distance=1)]
    with pytest.warns(RuntimeWarning, match="1 of the boards went unproven"):
        assert npuzzle.distances(boards, time_limit=0.2) == [npuzzle.UNPROVEN, 1]
    with pytest.raises(TimeoutError, match=r"boards\[1\].*not proven"):
        npuzzle.best_moves(boards[::-1], time_limit=0.05)
    with pytest.raises(ValueError, match="optimal=True"):
        npuzzle.best_moves([npuzzle.scramble(6, seed=1)])


def test_a_bad_board_is_found_before_any_is_solved() -> None:
    boards = npuzzle.scramble_array(7, 5000, seed=1)
    boards[4999, 0] = 1
    with pytest.raises(ValueError, match=r"boards\[4999\]: tile 1 appears"):
        npuzzle.distances(boards, optimal=True, progress=lambda _: pytest.fail("it was solving"))


def test_memory_does_not_grow_beyond_the_result() -> None:
    def peak(count: int) -> int:
        boards = np.broadcast_to(np.array([1, 2, 0, 3]), (count, 4))
        tracemalloc.start()
        result = npuzzle.distances(boards)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most - result.nbytes

    assert peak(100_000) < 1.5 * peak(10_000)


def test_scrambles_are_seeded_different_and_solvable() -> None:
    array = npuzzle.scramble_array("3x2", 359, seed=5)
    assert (array.shape, array.flags.writeable) == ((359, 2, 3), True)
    assert len(np.unique(array, axis=0)) == 359
    assert npuzzle.distances(array).min() == 1
    assert npuzzle.scramble("3x2", 359, seed=5) == array.tolist()
    assert npuzzle.scramble("3x2", seed=5) == array[0].tolist()
    assert npuzzle.scramble(10) != npuzzle.scramble(10)
    assert len(npuzzle.scramble(2, 50, repeats=True)) == 50


@pytest.mark.parametrize(
    ("goal", "distance"),
    [("a b c/d e _", None), ("1 2 3/? ? ?", 5), ("1 1 2/2 3 0", 4), ([[5, 10], [15, 0]], 3)],
)
def test_scrambles_of_other_tiles(goal: Any, distance: int | None) -> None:
    boards = npuzzle.scramble_array(None, 2, goal=goal, distance=distance, seed=1)
    lengths = npuzzle.distances(boards, goal).tolist()
    assert lengths == [distance] * 2 if distance else min(lengths) > 0


@pytest.mark.parametrize(
    ("keywords", "error", "cause"),
    [
        ({"size": 2, "count": 12}, ValueError, "only 11"),
        ({"distance": 32}, ValueError, "more than 31"),
        ({"distance": 0}, ValueError, "distance must be"),
        ({"distance": range(5, 5)}, ValueError, "distance must be"),
        ({"count": -1}, ValueError, "count must be"),
        ({"seed": -1}, ValueError, "seed must be"),
        ({"size": 101}, ValueError, "2 to 100"),
        ({"size": 5, "count": 10**15}, MemoryError, "memory limit"),
        ({"size": 4, "distance": 78, "time_limit": 0.01}, TimeoutError, "time limit"),
    ],
)
def test_scrambles_that_cannot_be_dealt(keywords: Any, error: Any, cause: str) -> None:
    with pytest.raises(error, match=cause):
        npuzzle.scramble(**keywords)
