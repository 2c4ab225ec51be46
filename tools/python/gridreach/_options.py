"""Keywords. They are named as the command's flags are, and the engine reads and checks both."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, TypeAlias, TypedDict

from . import _core

File: TypeAlias = str | PathLike[str]
UnitName: TypeAlias = Literal["cells", "map", "metres"] | None
Surface: TypeAlias = Literal["plane", "globe"]
Lengths: TypeAlias = Literal["km", "m", "nmi", "mi"] | None
Cover: TypeAlias = Literal["touched", "centre"]


class Common(TypedDict, total=False):
    units: UnitName
    lengths: Lengths
    threads: int
    max_rooms: int


class Moving(TypedDict, total=False):
    diagonal: Literal["never", "clear", "graze", "squeeze", "any"]
    diagonal_cost: Literal["sqrt2", "1", 1]
    step_cost: Literal["entered", "mean"]
    agent: int
    radius: float


class Movement(Common, Moving, total=False): ...


class Reading(Common, total=False):
    format: str
    size: tuple[int, int]
    bounds: tuple[int, int, int, int] | Literal["open"]
    clip: bool
    invert: bool
    columns: Sequence[str]
    blocked: str | float | Iterable[str | float]
    costs: Mapping[Any, float] | Literal["values"]
    terrain: File
    add: File | Iterable[File]
    clear: File | Iterable[File]
    surface: Surface
    unknown: Literal["blocked", "free"]
    layer: str
    resolution: float
    extent: tuple[float, float, float, float]
    cover: Cover


class Opening(Moving, Reading, total=False): ...


class Flooding(TypedDict, total=False):
    method: Literal["auto", "sparse", "bfs", "dijkstra"]
    max_search_memory: int | str


class Search(Flooding, total=False):
    nearest: bool


_PLAIN = _core.Request("path")


def request(op: str, allowed: Any, given: Mapping[str, object], **own: object) -> _core.Request:
    """From a caller's keywords, which the TypedDict `allowed` lists. None means the default."""
    if not given and not own:
        return _PLAIN
    for name in given.keys() - allowed.__optional_keys__ if given else ():
        hint = "; give it to Index() or LiveIndex()" if name in Moving.__optional_keys__ else ""
        raise TypeError(f"unexpected keyword argument {name!r}{hint}")
    if hasattr(added := given.get("add"), "shape") or hasattr(added, "bounds"):
        raise TypeError("add= takes file names; block_mask() lays an array on a map")
    made = _core.Request(op)
    for name, value in {**given, **own}.items():
        if value is not None:
            made.set(name, value)
    return made
