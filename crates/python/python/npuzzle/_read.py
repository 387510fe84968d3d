"""Reads the boards in a file."""

import os
from typing import IO

from _npuzzle import core

from ._types import Cell, Goal, Size
from ._warn import warn


def read(
    file: str | os.PathLike[str] | IO[str] | IO[bytes],
    goal: Goal | None = None,
    *,
    size: Size | None = None,
    blank: Cell = None,
    pairs: bool = False,
    keep_going: bool = False,
) -> list[core.Puzzle]:
    """The puzzles in a file, in any form that the command reads: grids, CSV, JSON and more.

    Whatever was skipped or guessed is a warning. For text, give `io.StringIO(text)`.

    Args:
        file: A path, or an open file.
        goal: The goal of every board, whatever goals the file has.
        size: Cells are then read that many to a board, whatever the lines.
        blank: The cell that is the blank, if it is not 0.
        pairs: Read every second board as the goal of the one before.
        keep_going: Skip a bad record or one-line board, with a warning.
    """
    if isinstance(file, str | os.PathLike):
        with open(file, "rb") as opened:
            content: str | bytes = opened.read()
    elif hasattr(file, "read"):
        content = file.read()
    else:
        raise ValueError(f"file must be a path or an open file, not {type(file).__name__}")
    data = content.encode(errors="replace") if isinstance(content, str) else content
    puzzles, notes = core.read(data, goal, size, blank, pairs, keep_going)
    for note in notes:
        warn(note)
    return puzzles
