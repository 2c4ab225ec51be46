"""Keywords. They are named as the command's flags are, and the engine reads and checks both."""

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, TypeAlias, TypedDict

from . import _core

File: TypeAlias = str | PathLike[str]
UnitName: TypeAlias = Literal["cells", "map", "metres"] | None
Surface: TypeAlias = Literal["plane", "globe"]
Lengths: TypeAlias = Literal["km", "m", "nmi", "mi"] | None
Heading: TypeAlias = Literal["+x", "-x", "+y", "-y"]
Group: TypeAlias = str | int | None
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
    floor: File | Iterable[File]
    links: File
    surface: Surface
    unknown: Literal["blocked", "free"]
    layer: str | int | Iterable[str | int]
    resolution: float
    extent: tuple[float, float, float, float]
    cover: Cover


class Opening(Moving, Reading, total=False): ...


class Flooding(TypedDict, total=False):
    method: Literal["auto", "sparse", "bfs", "dijkstra"]
    max_search_memory: int | str


class Search(Flooding, total=False):
    nearest: bool
    turn_cost: float
    leave: Heading
    arrive: Heading


_PLAIN = _core.Request("path")
_IN_MEMORY = {
    "add": "block_mask() lays an array on a map",
    "floor": "Map.stack() takes maps",
    "links": "link() takes points",
}


def _is_in_memory(given: object) -> bool:
    if isinstance(given, (list, tuple)):
        return not all(isinstance(item, (str, PathLike)) for item in given)
    return hasattr(given, "shape") or hasattr(given, "bounds")


def name_of(group: Group) -> str:
    """The engine's name for a group. The map's own has none."""
    return "" if group is None else str(group)


def request(op: str, allowed: Any, given: Mapping[str, object], **own: object) -> _core.Request:
    """From a caller's keywords, which the TypedDict `allowed` lists. None means the default."""
    if not given and not own:
        return _PLAIN
    for name in given.keys() - allowed.__optional_keys__ if given else ():
        hint = "; give it to Index() or LiveIndex()" if name in Moving.__optional_keys__ else ""
        raise TypeError(f"unexpected keyword argument {name!r}{hint}")
    for name in given.keys() & _IN_MEMORY.keys():
        if _is_in_memory(given[name]):
            raise TypeError(f"{name}= takes file names; {_IN_MEMORY[name]}")
    made = _core.Request(op)
    for name, value in {**given, **own}.items():
        if value is not None:
            made.set(name, value)
    return made
