"""The keywords that the functions share. `solve` and `scramble` describe them."""

import functools
import inspect
import typing
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, Literal, ParamSpec, TypedDict, TypeVar

from ._progress import Display
from ._types import Cell, Cost, Goal, Heuristic, Metric, Notation, Seconds, Size, Stages, Tiles

if TYPE_CHECKING:
    from typing_extensions import Unpack as Unpack
else:  # Only type checkers read it, and Python 3.10 has none.
    Unpack = getattr(typing, "Unpack", typing.Optional)

P = ParamSpec("P")
R = TypeVar("R")


class Working(TypedDict, total=False):
    metric: Metric
    time_limit: Seconds | None
    memory_limit: int | None
    threads: int | None
    progress: Display


class Rules(TypedDict, total=False):
    wall: Cell
    fixed: Tiles | None
    cost: Cost | None


class Parsing(Rules, total=False):
    size: Size | None
    blank: Cell


class Dealing(Working, Rules, total=False):
    goal: Goal | None
    distance: int | range | None
    seed: int | None
    repeats: bool


class Labelling(Working, Parsing, total=False):
    optimal: bool


class Planning(Labelling, total=False):
    stages: Stages | None


class Judging(Planning, total=False):
    notation: Notation


class Solving(Judging, total=False):
    improve: Seconds | None
    all: bool
    solver: str | None
    heuristic: str | Heuristic | None
    weight: float | None
    depth_limit: int | None
    order: str | None
    goal_test: Literal["expand", "generate"] | None
    trace: int | None


def only(kind: Any, keywords: Mapping[str, Any]) -> dict[str, Any]:
    """Those of the keywords that one of these classes has."""
    return {name: value for name, value in keywords.items() if name in kind.__annotations__}


def takes(keywords: Any) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Makes a function refuse all but these keywords, and list them in its signature."""

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        signature = inspect.signature(function)
        *parameters, _ = signature.parameters.values()
        kind = inspect.Parameter.KEYWORD_ONLY
        parameters += [inspect.Parameter(it, kind, default=None) for it in keywords.__annotations__]
        names = {parameter.name for parameter in parameters}

        @functools.wraps(function)
        def checked(*arguments: P.args, **given: P.kwargs) -> R:
            if not names.issuperset(given):
                unknown = min(given.keys() - names)
                raise TypeError(f"{function.__name__}() got an unexpected keyword {unknown!r}")
            return function(*arguments, **given)

        checked.__dict__["__signature__"] = signature.replace(parameters=parameters)
        return checked

    return decorate
