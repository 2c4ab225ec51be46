"""What questions return. Places and lengths are in the units of the question."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._options import File, UnitName
from ._units import OnGrid, Point, Rect, Units, integers

Status: TypeAlias = Literal[
    "start-outside", "goal-outside", "start-blocked", "goal-blocked",
    "unreachable", "reachable", "too-far"
]  # fmt: skip
REACHABLE = _core.STATUSES.index("reachable")
_STATUS_ARRAY = np.array(_core.STATUSES)


def statuses(codes: Any) -> Any:
    return _STATUS_ARRAY[codes] if np.ndim(codes) else _core.STATUSES[codes]


class Region(NamedTuple):
    """A largest set of cells that can all reach each other. `sample` is the first of them."""

    cells: int
    bounds: Rect
    sample: Point


def regions(table: NDArray[np.int64], units: Units) -> list[Region]:
    bounds, samples = units.places(table[:, 1:5]).tolist(), units.places(table[:, 5:]).tolist()
    return list(map(Region, table[:, 0].tolist(), map(tuple, bounds), map(tuple, samples)))


class Link(NamedTuple):
    """Stairs, a lift or a portal. A map's links are numbered from 0, in the order they came."""

    start: Point
    goal: Point
    cost: float
    one_way: bool
    name: str | None
    group: str | None
    number: int


class LinkTaken(NamedTuple):
    """A link on a path: its number, and the waypoint where it is entered. The next is its end."""

    link: int
    waypoint: int
    name: str | None


@dataclasses.dataclass(frozen=True, eq=False)
class Breach:
    """The fewest blocked cells whose clearing lets one point reach another."""

    rects: NDArray[Any] = dataclasses.field(repr=False)
    cells: int
    bounds: Rect


@dataclasses.dataclass(frozen=True, eq=False)
class Wall:
    """The blocked cells that separate two points. `enclosed` is the region that is shut in."""

    rects: NDArray[Any] = dataclasses.field(repr=False)
    cells: int
    bounds: Rect
    encloses_start: bool
    enclosed: Region = dataclasses.field(repr=False)


class Path:
    """A shortest path. It is true if there is one.

    length: with the costs of terrain, links and turns; infinite if there is no path.
    distance: the length that is walked, without them.
    turns: the number of quarter turns; None unless turn_cost, leave or arrive was given.
    links: those that it takes, in order.
    straight, diagonal: the numbers of steps; None at any angle.
    choice: of several goals, or of a field's sources, the place of the one that was chosen.
    start_choice: likewise, of several starts.
    nearest: where it ends, if not at the goal.
    snapped_from, snapped_to: the cell that an end moved to, if it snapped.
    """

    snapped_from: Point | None = None
    snapped_to: Point | None = None

    def __init__(self, core: _core.Path, units: Units, links: Callable[[], _core.Legend]) -> None:
        self._handle, self._units = core, units
        status, length, distance, *counts, link_count, nearest = core.facts()
        self.straight, self.diagonal, self.choice, self.start_choice, self.turns = counts
        self.links: list[LinkTaken] = []
        if link_count:
            name = links().link_name
            self.links = [LinkTaken(link, at, name(link) or None) for link, at in core.links()]
        self.status: Status = status
        self.length = length * units.scale
        self.distance = distance * units.scale
        self.nearest: Point | None = units.places(nearest) if nearest else None

    def __bool__(self) -> bool:
        return self.status == "reachable" or self.nearest is not None

    def __repr__(self) -> str:
        return f"Path(status={self.status!r}, length={self.length!r})"

    @property
    def waypoints(self) -> NDArray[Any]:
        """The start, each turn, both ends of each link and the end, as rows of (x, y)."""
        return np.asarray(self._units.places(self._handle.waypoints()))

    def cells(self) -> NDArray[Any]:
        """Every cell of the path, as rows of (x, y)."""
        return np.asarray(self._units.places(self._handle.cells()))


class Field(OnGrid):
    """The length between every cell and the nearest of some sources. Threads may share it.

    lengths(), sources() and status() take a point, or an array of them.
    `units` defaults to those it was made with.
    """

    _handle: _core.Field
    _is_inward: bool
    _snaps: bool
    _links: _core.Legend  # As they were when it was made.

    def _path(self, cell: ArrayLike, unit: Units) -> Path:
        if not self._snaps:
            return Path(self._handle.path(cell), unit, lambda: self._links)
        snapped = self._handle.snap(cell)
        path = Path(self._handle.path(snapped), unit, lambda: self._links)
        if path:
            source = unit.places(self._handle.snapped_source(path.choice))
            point = None if snapped == tuple(np.ravel(cell)) else unit.places(snapped)
            path.snapped_from, path.snapped_to = (
                (point, source) if self._is_inward else (source, point)
            )
        return path

    @property
    def source_rects(self) -> NDArray[np.int64]:
        """The sources as rows of (x1, y1, x2, y2), always in cells. A mask is cut into those."""
        return np.asarray(self._units("cells").places(self._handle.rects()))

    @property
    def unusable_sources(self) -> list[int]:
        """The places of the sources that are blocked or outside, and so give no lengths."""
        return self._handle.unusable()

    @overload
    def lengths(self, points: Point, *, threads: int = 0, units: UnitName = None) -> float: ...  # type: ignore[overload-overlap]
    @overload
    def lengths(
        self, points: ArrayLike, *, threads: int = 0, units: UnitName = None
    ) -> NDArray[np.float64]: ...
    def lengths(self, points: ArrayLike, *, threads: int = 0, units: UnitName = None) -> Any:
        """Infinite where no source is within the limit."""
        unit = self._units(units)
        found = unit.lengths(self._handle.lengths(unit.cells(points)[0], threads))
        return found if found.ndim else found.item()

    def sources(self, points: ArrayLike, *, threads: int = 0, units: UnitName = None) -> Any:
        """The place of a nearest source in their list, or -1."""
        found = self._handle.sources(self._units(units).cells(points)[0], threads)
        return found if found.ndim else found.item()

    def status(self, points: ArrayLike, *, threads: int = 0, units: UnitName = None) -> Any:
        """As Index.status() for the best source, or 'too-far' past the limit."""
        return statuses(self._handle.outcomes(self._units(units).cells(points)[0], threads))

    def path(self, point: ArrayLike, *, units: UnitName = None) -> Path:
        """From the nearest start to one point, or from the point to the nearest goal."""
        unit = self._units(units)
        return self._path(unit.cells(point)[0], unit)

    def paths(self, points: ArrayLike, *, units: UnitName = None) -> list[Path]:
        """The path() of each point."""
        unit = self._units(units)
        cells = integers(unit.cells(points)[0], 2).reshape(-1, 2).tolist()
        return [self._path(tuple(cell), unit) for cell in cells]

    def to_array(
        self, window: ArrayLike | None = None, *, units: UnitName = None
    ) -> NDArray[np.float64]:
        """The length of each cell of the map or of a window, indexed [y, x]."""
        unit = self._units(units)
        return unit.lengths(self._handle.fill(self._array_window(window, unit)))


class Picture(OnGrid):
    """A drawing of a map. Jupyter shows it, and str() gives it as text."""

    _handle: _core.Picture

    def __str__(self) -> str:
        return self._handle.text()

    def _repr_png_(self) -> bytes:
        return self._handle.png()

    def save(self, path: File) -> None:
        """Writes a PNG, but not over a file that the map was read from."""
        if self._read:
            self._read.check(path)
        self._handle.save(path)

    def to_array(self) -> NDArray[np.uint8]:
        """Its red, green and blue, of shape (height, width, 3)."""
        return self._handle.array()
