"""Reads the board in a screenshot."""

import os
from collections.abc import Sequence
from typing import Any

from _npuzzle import core

from ._pixels import is_in_memory, source_of
from ._reading import Reading
from ._types import Cell, Goal, Image, Size
from ._warn import warn

ENDINGS = (".png", ".jpg", ".jpeg", ".webp")


def read_image(
    image: Image,
    goal: Goal | None = None,
    *,
    size: Size | None = None,
    crop: Sequence[int] | None = None,
    finished: Image | None = None,
) -> Reading:
    """Finds the board in a screenshot, and says what it read even if that is not sure.

    A damaged image, or one with no board in it, raises `ValueError`.

    Args:
        image: A PNG, JPEG or WebP as a path, an open file or bytes; a PIL image; or a `uint8`
            array of height x width, or of height x width x channels (RGB or RGBA).
        goal: The goal, if it is not each tile on the place of its own number.
        size: The board's columns x rows, if they are not found unaided.
        crop: The left, top, right and bottom of the part of the image that holds the board.
        finished: An image of the whole picture, which helps to place its pieces.
    """
    whole = None if finished is None else source_of(finished)
    return Reading(**core.read_image(source_of(image), goal, size, crop, whole))


def read_as_board(image: Image, goal: Goal | None, size: Size | None, blank: Cell) -> Reading:
    """Reads an image that was given with the keywords of a board."""
    if blank is not None:
        warn("blank is for text and lists, and is not used for an image")
    return read_image(image, goal, size=size)


def sure_puzzle(reading: Reading) -> core.Puzzle:
    if not reading.sure:
        raise ValueError(
            f"{reading.doubt}. Mend this text, and give it instead of the image:\n{reading.text}"
        )
    return reading.puzzle


def puzzle_in(board: Any, goal: Goal | None, size: Size | None, blank: Cell) -> core.Puzzle | None:
    """The puzzle in an image or a reading, or `None` for anything else.

    The compiled half asks this only about what it could not read as a board, so that no board is
    ever mistaken for an image.
    """
    if isinstance(board, Reading):
        return core.Puzzle(sure_puzzle(board), goal, size=size, blank=blank)
    if isinstance(board, str) and board.lower().endswith(ENDINGS) and not os.path.exists(board):
        raise ValueError(f"{board!r} is no board, and no such file exists")
    is_image = (
        isinstance(board, os.PathLike)
        or (isinstance(board, str) and core.is_image_file(board))
        or hasattr(board, "read")
        or is_in_memory(board)
    )
    return sure_puzzle(read_as_board(board, goal, size, blank)) if is_image else None
