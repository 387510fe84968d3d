"""Shows how long work is going."""

import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeAlias

from _npuzzle.core import Work

# The least time between two reports, in seconds.
INTERVAL = 0.1


@dataclass(frozen=True, slots=True)
class Progress:
    """How far a call has come. It prints as one line."""

    done: int
    """The boards that are finished."""
    total: int
    seconds: float
    """The time since the call began."""
    lower_bound: int | None
    """The proven bound of the board that was last searched."""
    length: int | None
    """The length of that board's best solution so far."""
    building: int | None
    """While a table is being built, how many percent of it are done."""

    def __str__(self) -> str:
        parts = [f"{self.done} of {self.total} boards"] if self.total > 1 else []
        if self.building is not None:
            parts.append(f"building a table, {self.building}%")
        elif self.total == 1 and self.done == 0 and self.lower_bound is not None:
            best = "" if self.length is None else f", best so far {self.length}"
            parts.append(f"at least {self.lower_bound} moves{best}")
        return f"[{self.seconds:.1f} s] {'; '.join(parts) or ('done' if self.done else 'working')}"


Display: TypeAlias = bool | Callable[[Progress], object]
Report: TypeAlias = Callable[[int, int | None, int | None, int | None], None]


@contextmanager
def working(keywords: Mapping[str, Any], total: int) -> Iterator[Work]:
    """The work that some keywords ask for, which shows its progress and its end if they say so."""
    display = keywords.get("progress")
    if display is False or display is None:
        yield Work(None, **keywords)
        return
    if display is not True and not callable(display):
        raise ValueError(f"progress must be True, False or a function, not {display!r}")
    started = last = time.monotonic()
    width = 0

    def draw(progress: Progress) -> None:
        nonlocal width
        width = max(width, len(str(progress)))
        print(f"\r{progress!s:{width}}", end="", file=sys.stderr, flush=True)

    show = draw if display is True else display

    def report(done: int, lower: int | None, length: int | None, building: int | None) -> None:
        nonlocal last
        if time.monotonic() - last >= INTERVAL:
            show(Progress(done, total, time.monotonic() - started, lower, length, building))
            last = time.monotonic()

    try:
        yield Work(report, **keywords)
        show(Progress(total, total, time.monotonic() - started, None, None, None))
    finally:
        if width:
            print(file=sys.stderr)
