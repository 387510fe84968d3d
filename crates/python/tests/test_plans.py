"""A hint button's plan."""

import pytest

import npuzzle


@pytest.mark.parametrize("metric", ["single", "multi"])
def test_hints_keep_to_one_plan_and_reach_the_goal(metric: str) -> None:
    searches: list[object] = []
    keeper = npuzzle.PlanKeeper("spiral", metric=metric, time_limit=0)
    start = puzzle = npuzzle.Puzzle(npuzzle.scramble(6, goal="spiral", seed=1), "spiral")
    keeper.hint(puzzle.board)
    plan, made = keeper.rest, []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("npuzzle._plan.solve", searches.append)
        while hint := keeper.hint(puzzle.board):
            made.append(hint)
            puzzle = puzzle.after(hint)
        assert keeper.hint(start.board) == made[0]
    assert ("".join(made), searches) == (plan, [])
    assert puzzle.board == puzzle.goal
    assert all(len(set(hint)) == 1 for hint in made)
    assert (len(made) < len(plan)) == (metric == "multi")


def test_a_board_off_the_plan_gets_a_new_one() -> None:
    keeper = npuzzle.PlanKeeper(size="3x2", blank=-1)
    assert (keeper.hint([1, 2, 3, 4, -1, 5]), keeper.rest) == ("r", "r")
    assert (keeper.hint([1, -1, 3, 4, 2, 5]), keeper.rest) == ("d", "dr")
    assert (keeper.hint([2, 1, 3, 4, 5, -1]), keeper.rest) == (None, "")
    with pytest.raises(TypeError, match="notation"):
        npuzzle.PlanKeeper(notation="tile")
