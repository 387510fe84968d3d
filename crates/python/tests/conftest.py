import signal
from collections import deque
from collections.abc import Iterator

import pytest

Flat = tuple[int, ...]


@pytest.fixture(autouse=True, scope="session")
def own_cache(tmp_path_factory: pytest.TempPathFactory) -> Iterator[None]:
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NPUZZLE_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True, scope="session")
def heed_ctrl_c() -> None:
    """A background job starts with Ctrl-C ignored, and would hand that on to its children."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def oracle() -> dict[Flat, tuple[int, set[str]]]:
    """Each solvable board of 4 columns and 2 rows, with its distance and its best moves."""
    goal = (1, 2, 3, 4, 5, 6, 7, 0)
    known: dict[Flat, tuple[int, set[str]]] = {goal: (0, set())}
    queue = deque([goal])
    while queue:
        board = queue.popleft()
        blank, distance = board.index(0), known[board][0] + 1
        # Each step of the blank, with the letter of the move back.
        for down, right, back in [(1, 0, "u"), (-1, 0, "d"), (0, 1, "l"), (0, -1, "r")]:
            row, column = blank // 4 + down, blank % 4 + right
            if row in range(2) and column in range(4):
                cells = list(board)
                cells[blank], cells[row * 4 + column] = cells[row * 4 + column], 0
                if (after := tuple(cells)) not in known:
                    known[after] = (distance, set())
                    queue.append(after)
                if known[after][0] == distance:
                    known[after][1].add(back)
    return known
