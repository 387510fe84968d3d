"""Reads the boards in a file."""

import os
from typing import IO, Any

from _npuzzle import core

from ._image import read_as_board, sure_puzzle
from ._keywords import Parsing, Rules, Unpack, only, takes
from ._pixels import is_in_memory, source_of
from ._types import Goal, Image
from ._warn import warn


@takes(Parsing)
def read(
    file: Image | IO[str],
    goal: Goal | None = None,
    *,
    pairs: bool = False,
    keep_going: bool = False,
    **keywords: Unpack[Parsing],
) -> list[core.Puzzle]:
    """The puzzles in a file, in any form that the command reads: grids, CSV, JSON and more.

    Whatever was skipped or guessed is a warning. For text, give `io.StringIO(text)`.
    A screenshot gives one puzzle, and is a bad board if its reading is not sure.

    Args:
        file: A path, an open file, or an image as `read_image` takes it.
        goal: The goal of every board, whatever goals the file has.
        size: Cells are then read that many to a board, whatever the lines.
        pairs: Read every second board as the goal of the one before.
        keep_going: Skip a bad record, one-line board or image, with a warning.

    `blank`, `wall`, `fixed` and `cost` are those of `solve`.
    """
    content = _content(file)
    if isinstance(content, bytes) and not core.is_image(content):
        puzzles, notes = core.read(content, goal, keywords, pairs, keep_going)
        for note in notes:
            warn(note)
        return puzzles
    if pairs:
        raise ValueError("an image holds one board, so pairs has no goal for it; give goal")
    try:
        reading = read_as_board(content, goal, keywords.get("size"), keywords.get("blank"))
        return [core.Puzzle(sure_puzzle(reading), **only(Rules, keywords))]
    except ValueError as error:
        if not keep_going:
            raise
        warn(f"skipped the image: {error}")
        return []


def _content(file: Any) -> Any:
    """A file's bytes, or an image that is in memory already."""
    if isinstance(file, str | os.PathLike):
        with open(file, "rb") as opened:
            return source_of(opened) if core.is_image(opened.peek()) else opened.read()
    if hasattr(file, "read"):
        content = file.read()
        return content.encode(errors="replace") if isinstance(content, str) else content
    if is_in_memory(file):
        return file
    raise ValueError(f"file must be a path or an open file, or an image, not {type(file).__name__}")
