"""Solving, hints and verdicts in stages."""

import pickle
from collections.abc import Callable

import pytest

import npuzzle

BOARD = "3 5 6 7/12 9 4 13/11 14 0 2/1 10 8 15"


def test_the_stages_make_up_the_answer_and_the_hints() -> None:
    answer = npuzzle.solve(BOARD, stages="fringe")
    assert [stage.name for stage in answer.stages] == ["Row 1", "Column 1", "Row 2", "Last 3x2"]
    assert "".join(stage.moves for stage in answer.stages) == answer.moves
    assert pickle.loads(pickle.dumps(answer)).stages == answer.stages
    later = npuzzle.Puzzle(BOARD).after(answer.stages[0].moves)
    assert npuzzle.hint(later, stages="fringe").stage == answer.stages[1]
    keeper = npuzzle.PlanKeeper(stages="fringe")
    assert keeper.hint(BOARD)
    assert keeper.rest == answer.moves
    assert npuzzle.solve(BOARD).stages == []
    assert npuzzle.hint(BOARD).stage is None


def test_a_reconstruction_needs_no_board() -> None:
    verdict = npuzzle.verify(None, ["D U // slip", "U L"], size=3, stages="rows", notation="tile")
    assert [(it.moves, it.best_moves) for it in verdict.stages] == [("DU", ""), ("UL", "UL")]
    verdict = npuzzle.verify(None, "UL", size=3, stages="rows")
    assert verdict.grade == "unreadable"
    assert 'notation="tile"' in verdict.reason
    with pytest.raises(ValueError, match="needs a board"):
        npuzzle.verify(None, "dr", size=3)


@pytest.mark.parametrize("call", [npuzzle.solve, npuzzle.hint, npuzzle.verify])
def test_what_has_no_stages_is_refused(call: Callable[..., object]) -> None:
    with pytest.raises(ValueError, match=r"no \?"):
        call("1 2/3 0", goal="1 ?/? ?", stages="rows")
    with pytest.raises(ValueError, match="stages"):
        call("1 2/3 0", stages="rows", optimal=True)
    with pytest.raises(ValueError, match="rows, fringe"):
        call("1 2/3 0", stages="columns")
