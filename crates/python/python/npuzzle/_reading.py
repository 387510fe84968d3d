"""What `read_image` gives."""

from dataclasses import dataclass, field
from typing import Any, Literal

from _npuzzle.core import Puzzle


@dataclass(frozen=True, slots=True, kw_only=True)
class Reading:
    """A board as a screenshot shows it. One that is sure goes wherever a board does."""

    kind: Literal["numbers", "picture"]
    board: list[list[int]]
    """The rows, with 0 for the gap. A piece has the number of the place where it belongs."""
    goal: list[list[Any]]
    box: tuple[int, int, int, int]
    """The grid's left, top, right and bottom, in pixels."""
    sure: bool
    doubtful: list[int]
    """The cells to check, counted row by row from 0."""
    alike: list[list[int]]
    """Groups of pieces that look the same, by their numbers."""
    doubt: str | None = field(repr=False)
    """If the reading is not sure, a sentence that says what to check."""
    text: str = field(repr=False)
    """The reading as text that can be mended, and that any function takes as a board."""
    puzzle: Puzzle = field(repr=False)
    """The puzzle as it was read, sure or not. Pieces that look alike are twins in it."""
