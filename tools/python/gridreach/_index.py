from __future__ import annotations

import sys
import warnings
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, _masks, _results
from ._map import Editable, Map, TakesArrays
from ._options import (
    File,
    Flooding,
    Group,
    Lengths,
    Movement,
    Opening,
    Search,
    UnitName,
    name_of,
    request,
)
from ._results import Breach, Field, Path, Picture, Region, Status, Wall
from ._units import OnGrid, Point, Units, integers, plain

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Searchable(TakesArrays):
    """The questions that an Index and a LiveIndex share."""

    def _inherit(self, source: OnGrid, movement: Movement) -> _core.Request:
        units = movement.get("units") or source._unit_name
        lengths = movement.get("lengths") or source._lengths
        self._settle(source._legend, units, source._read, lengths)
        return request("path", Movement, movement, units=units, lengths=lengths)

    def _snap(
        self, start: ArrayLike, goal: ArrayLike, snap: float, threads: int, unit: Units
    ) -> tuple[Any, ...]:
        """The ends in cells, once they have moved. A single pair stays single."""
        return self._snap_cells(unit.cells(start, goal), snap, threads, unit)

    def _snap_cells(
        self, ends: tuple[Any, ...], snap: float, threads: int, unit: Units
    ) -> tuple[Any, ...]:
        if not snap:
            return ends
        moved = self._handle.snap(*ends, snap / unit.scale, threads)
        if all(np.ndim(end) == 1 and len(end) for end in ends):
            return plain(moved[0, :2]), plain(moved[0, 2:])
        return moved[:, :2], moved[:, 2:]

    @overload
    def reachable(  # type: ignore[overload-overlap]
        self,
        start: Point,
        goal: Point,
        *,
        snap: float = 0,
        threads: int = 0,
        units: UnitName = None,
    ) -> bool: ...
    @overload
    def reachable(
        self,
        start: ArrayLike,
        goal: ArrayLike,
        *,
        snap: float = 0,
        threads: int = 0,
        units: UnitName = None,
    ) -> NDArray[np.bool_]: ...
    def reachable(
        self,
        start: ArrayLike,
        goal: ArrayLike,
        *,
        snap: float = 0,
        threads: int = 0,
        units: UnitName = None,
    ) -> Any:
        """Whether the start can reach the goal: a bool, or for arrays of points an array.

        With `snap`, ends that cannot may each move that far, to cells that can. So may those of
        status(), path(), paths(), lengths() and matrix().
        """
        return (
            self._handle.reach(*self._snap(start, goal, snap, threads, self._units(units)), threads)
            == _results.REACHABLE
        )

    @overload
    def status(  # type: ignore[overload-overlap]
        self,
        start: Point,
        goal: Point,
        *,
        snap: float = 0,
        threads: int = 0,
        units: UnitName = None,
    ) -> Status: ...
    @overload
    def status(
        self,
        start: ArrayLike,
        goal: ArrayLike,
        *,
        snap: float = 0,
        threads: int = 0,
        units: UnitName = None,
    ) -> NDArray[np.str_]: ...
    def status(
        self,
        start: ArrayLike,
        goal: ArrayLike,
        *,
        snap: float = 0,
        threads: int = 0,
        units: UnitName = None,
    ) -> Any:
        """The first that applies of 'start-outside', 'goal-outside', 'start-blocked',
        'goal-blocked', 'unreachable' and 'reachable'; or an array of them."""
        return _results.statuses(
            self._handle.reach(*self._snap(start, goal, snap, threads, self._units(units)), threads)
        )

    def visible(
        self, start: ArrayLike, goal: ArrayLike, *, threads: int = 0, units: UnitName = None
    ) -> Any:
        """Whether the one straight leg between them is clear: a bool, or an array of them."""
        return (
            self._handle.sight(*self._units(units).cells(start, goal), threads)
            == _results.REACHABLE
        )

    def path(
        self,
        start: ArrayLike,
        goal: ArrayLike,
        *,
        snap: float = 0,
        units: UnitName = None,
        **search: Unpack[Search],
    ) -> Path:
        """A shortest path; with an array of starts or of goals, between the closest pair.

        With nearest=True, a path that cannot reach its goal goes as near as it can. Each quarter
        turn adds `turn_cost` to its length; `leave` and `arrive` say how it faces at its ends.
        """
        unit = self._units(units)
        ends, how = unit.cells(start, goal), _search(unit, search)
        if not snap:
            return Path(self._handle.path(*ends, how), unit, self._handle.links)
        a, b, start_moved, goal_moved = self._handle.snap_ends(*ends, snap / unit.scale)
        path = Path(self._handle.path(a, b, how), unit, self._handle.links)
        path.snapped_from = unit.places(a) if start_moved else None
        path.snapped_to = unit.places(b) if goal_moved else None
        return path

    def paths(
        self,
        starts: ArrayLike,
        goals: ArrayLike,
        *,
        snap: float = 0,
        threads: int = 0,
        units: UnitName = None,
        **search: Unpack[Search],
    ) -> list[Path]:
        """A path for each pair. One search serves the pairs that share an end, where that pays."""
        unit = self._units(units)
        how = _search(unit, search)
        ends = self._snap(starts, goals, snap, threads, unit)
        found, links = self._handle.paths(*ends, how, threads, True), self._handle.links()
        paths = [Path(core, unit, lambda: links) for core in found]
        if snap:
            given = np.broadcast_arrays(*map(_cell_rows, unit.cells(starts, goals)))
            before, after = np.hstack(given), np.hstack([_cell_rows(end) for end in ends])
            for i in np.flatnonzero((before[:, :2] != after[:, :2]).any(axis=1)):
                paths[i].snapped_from = unit.places(after[i, :2])
            for i in np.flatnonzero((before[:, 2:] != after[:, 2:]).any(axis=1)):
                paths[i].snapped_to = unit.places(after[i, 2:])
        return paths

    def lengths(
        self,
        starts: ArrayLike,
        goals: ArrayLike,
        *,
        snap: float = 0,
        threads: int = 0,
        units: UnitName = None,
        **search: Unpack[Search],
    ) -> NDArray[np.float64]:
        """Only the lengths of paths(), which is faster: inf where there is no path."""
        unit = self._units(units)
        how = _search(unit, search)
        a, b = self._snap(starts, goals, snap, threads, unit)
        return unit.lengths(self._handle.paths(a, b, how, threads, False))

    def matrix(
        self,
        starts: ArrayLike,
        goals: ArrayLike,
        *,
        snap: float = 0,
        threads: int = 0,
        units: UnitName = None,
        **search: Unpack[Search],
    ) -> NDArray[np.float64]:
        """The length from every start to every goal, indexed [start, goal]."""
        unit = self._units(units)
        a, b = map(_cell_rows, unit.cells(starts, goals))
        pairs = np.repeat(a, len(b), axis=0), np.tile(b, (len(a), 1))
        how = _search(unit, search)
        lengths = self._handle.paths(
            *self._snap_cells(pairs, snap, threads, unit), how, threads, False
        )
        return unit.lengths(lengths).reshape(len(a), len(b))

    def field(
        self,
        starts: ArrayLike | None = None,
        goals: ArrayLike | None = None,
        limit: float | None = None,
        *,
        snap: float = 0,
        units: UnitName = None,
        **search: Unpack[Flooding],
    ) -> Field:
        """One search for the lengths from the nearest of `starts`, or to the nearest of `goals`.

        Each is a point (x, y), a rectangle (x1, y1, x2, y2), an array of either, or a boolean mask
        of the map's shape. The two differ only on terrain. A short `limit` makes it much faster.
        With `snap`, a source may move that far to a usable cell, and a point to one with a length.
        """
        if (starts is None) == (goals is None):
            raise TypeError("give starts or goals, and not both")
        unit = self._units(units)
        given: Any = goals if starts is None else starts
        if (given if hasattr(given, "dtype") else np.asarray(given)).dtype == bool:
            sources = self._outline_of(_masks.Mask(given, masked=False))
        else:
            (sources,) = unit.cells(given)
        how = request("field", Flooding, search, limit=limit, snap=snap)
        core = self._handle.field(sources, how.field_options(unit.core, starts is None))
        if unusable := core.unusable():
            every = len(unusable) == len(np.atleast_2d(sources))
            which = "every source is" if every else "the field's unusable_sources are"
            warnings.warn(f"{which} blocked or outside the map", stacklevel=2)
        made = self._make(Field, core)
        made._own_units, made._is_inward, made._snaps = unit, starts is None, snap > 0
        made._links = self._handle.links()
        return made


def _search(unit: Units, search: Search) -> _core.PathOptions:
    if not search:
        return unit.plain_search
    return request("path", Search, search).path_options(unit.core)


def _cell_rows(cells: ArrayLike) -> NDArray[Any]:
    return integers(cells, 2).reshape(-1, 2)


def _ends(start: ArrayLike | None, goal: ArrayLike | None, unit: Units) -> tuple[Any, ...] | None:
    if (start is None) != (goal is None):
        raise TypeError("give both a start and a goal, or neither")
    return None if start is None else unit.cells(start, goal)


class Index(Searchable):
    """Answers questions about a fixed map. Threads may share it, and it pickles.

    The keywords say how the mover moves: diagonal, diagonal_cost, step_cost, agent and radius.
    Where a method takes arrays of starts and goals, either may be a single point. `threads=0` means
    one a core.
    """

    _handle: _core.Index

    def __init__(self, map: Map, **movement: Unpack[Movement]) -> None:
        if not isinstance(map, Map):
            raise TypeError("an Index is built from a Map; see Map.from_mask() and Index.open()")
        self._handle = _core.Index(map._handle, self._inherit(map, movement))

    @staticmethod
    def open(path: File, **options: Unpack[Opening]) -> Index:
        """Reads a file and builds, or opens a .gri. Takes the keywords of Map.read() too."""
        index, read = Index.__new__(Index), _core.ReadReport()
        index._handle = _core.open_index(path, request("path", Opening, options), read)
        index._settle(index._handle.legend(), options.get("units"), read, options.get("lengths"))
        return index

    def regions(self, *, units: UnitName = None) -> list[Region]:
        """Every region, largest first."""
        return _results.regions(self._handle.regions(0, sys.maxsize), self._units(units))

    def region_at(self, point: ArrayLike, *, units: UnitName = None) -> Region | None:
        """The region that holds a point, or None if it is blocked or outside."""
        place = self._handle.region_ids(self._units(units).cells(point)[0]).item()
        return (
            None
            if place < 0
            else _results.regions(self._handle.regions(place, 1), self._units(units))[0]
        )

    @overload
    def region_ids(self, points: Point, *, units: UnitName = None) -> int: ...  # type: ignore[overload-overlap]
    @overload
    def region_ids(self, points: ArrayLike, *, units: UnitName = None) -> NDArray[np.int64]: ...
    def region_ids(self, points: ArrayLike, *, units: UnitName = None) -> Any:
        """Each point's place in regions(), or -1 if it is blocked or outside."""
        ids = self._handle.region_ids(self._units(units).cells(points)[0])
        return ids if ids.ndim else ids.item()

    def labels(
        self, window: ArrayLike | None = None, *, threads: int = 0, units: UnitName = None
    ) -> NDArray[np.int32]:
        """The region_ids() of each cell of the map or of a window, indexed [y, x]."""
        return self._handle.labels(self._array_window(window, self._units(units)), threads)

    def nearest(self, start: ArrayLike, goal: ArrayLike, *, units: UnitName = None) -> Point | None:
        """The cell closest to the goal that the start can reach; None if the start is unusable."""
        unit = self._units(units)
        return unit.places(self._handle.nearest(*unit.cells(start, goal)))  # type: ignore[no-any-return]

    def wall(self, start: ArrayLike, goal: ArrayLike, *, units: UnitName = None) -> Wall | None:
        """What separates the points, or None unless the status is 'unreachable'."""
        unit = self._units(units)
        if not (found := self._handle.wall(*unit.cells(start, goal))):
            return None
        rects, cells, bounds, encloses_start, enclosed = found
        region = _results.regions(enclosed, unit)[0]
        return Wall(unit.places(rects), cells, unit.places(bounds), encloses_start, region)

    def breach(self, start: ArrayLike, goal: ArrayLike, *, units: UnitName = None) -> Breach | None:
        """The fewest cells to clear, or None unless the status is 'unreachable'."""
        unit = self._units(units)
        found = self._handle.breach(*unit.cells(start, goal))
        return Breach(unit.places(found[0]), found[1], unit.places(found[2])) if found else None

    def cuts(
        self,
        start: ArrayLike | None = None,
        goal: ArrayLike | None = None,
        *,
        units: UnitName = None,
    ) -> NDArray[Any]:
        """The cells whose blocking would split a region, or part two points, as rectangles.

        There are none between points that are already apart.
        """
        unit = self._units(units)
        return np.asarray(unit.places(self._handle.cuts(_ends(start, goal, unit))))

    def pairs(
        self, count: int, *, seed: int = 1, units: UnitName = None
    ) -> tuple[NDArray[Any], NDArray[Any]]:
        """Random starts, and goals that they can reach."""
        cells = self._handle.pairs(request("pairs", None, {}, count=count, seed=seed))
        unit = self._units(units)
        return unit.places(cells[:, :2]), unit.places(cells[:, 2:])

    def draw(
        self,
        start: ArrayLike | None = None,
        goal: ArrayLike | None = None,
        *,
        window: ArrayLike | None = None,
        width: int | None = None,
        rooms: bool = False,
        breach: bool = False,
        cuts: bool = False,
        field: Field | None = None,
        units: UnitName = None,
        **search: Unpack[Search],
    ) -> Picture:
        """A picture, with the path or the wall between two points if they are given."""
        unit = self._units(units)
        ends = _ends(start, goal, unit)
        if breach and not ends:
            raise TypeError("a breach needs a start and a goal")
        how = request("draw", None, {}, width=width, rooms=rooms, breach=breach, cuts=cuts)
        shade = field._handle if field else None
        picture = self._handle.draw(
            ends, unit.window(window), shade, how, _search(unit, search), 1000
        )
        return self._make(Picture, picture)

    def save(self, path: File) -> None:
        """Writes a saved index if the name ends in .gri, and otherwise as Map.save() does."""
        self._handle.save(path, self._read)

    def to_map(self) -> Map:
        """The map that it was built from."""
        return self._make(Map, self._handle.to_map())

    def __getstate__(self) -> tuple[bytes, UnitName, Lengths]:
        return self._handle.encode(), self._unit_name, self._lengths

    def __setstate__(self, state: tuple[bytes, UnitName, Lengths]) -> None:
        self._handle = _core.decode(state[0])
        self._settle(self._handle.legend(), state[1], None, state[2] if state[2:] else None)

    def _repr_png_(self) -> bytes:
        return self._png_of(self._handle)

    def __repr__(self) -> str:
        bounds, (regions, diagonal) = ",".join(map(str, self.bounds)), self._handle.facts()
        return f"<gridreach.Index {bounds}, {regions} regions, diagonal {diagonal}>"


class LiveIndex(Editable, Searchable):
    """Reachability, paths and fields on a map that changes. Edits do not change the given `map`.

    Takes the keywords of Index(). From an Index, its movement is the default.

    An edit changes only its own `group`, and a cell is blocked if any group blocks it. The map's
    own obstacles are the group None. An edit that fails changes nothing.
    """

    _handle: _core.Live

    def __init__(self, map: Map | Index, **movement: Unpack[Movement]) -> None:
        if isinstance(map, Index):
            self._handle = _core.Live.of_index(map._handle, self._inherit(map, movement))
        else:
            self._handle = _core.Live(map._handle, self._inherit(map, movement))

    def clear(
        self, places: ArrayLike, *, group: Group = None, clip: bool = False, units: UnitName = None
    ) -> None:
        """Frees what block() takes, also inside a bigger obstacle."""
        self._handle.clear(self._units(units).cells(places)[0], clip, name_of(group))

    def set_tiles(
        self, origin: ArrayLike, rows: Any, *, group: Group = None, units: UnitName = None
    ) -> None:
        """Blocks and clears a chunk at once. Its first cell goes at `origin`.

        `rows` is a mask indexed [y, x], or rows of text such as ["..#", "#.."].
        """
        cell = self._units(units).cells(origin)[0]
        self._handle.set_tiles(_masks.tiles_of(rows), cell, name_of(group))

    def remove(self, group: Group) -> None:
        """Takes away a group's obstacles, zones and links. It is no error if it has none."""
        self._handle.remove(name_of(group))

    @property
    def groups(self) -> list[str]:
        """The names of the groups that hold anything, in order."""
        return self._handle.groups()

    def block_path(
        self,
        path: Path | ArrayLike,
        spacing: float = 0,
        *,
        group: Group = None,
        units: UnitName = None,
    ) -> None:
        """Lays a wire: blocks a Path or its waypoints, and all within `spacing` in x and y.

        Nothing is laid between the ends of a link that a Path takes.
        """
        self._handle.block(self._cells_along(path, spacing, units), False, name_of(group))

    def set_path_cost(
        self,
        path: Path | ArrayLike,
        cost: float,
        spacing: float = 0,
        *,
        group: Group = None,
        units: UnitName = None,
    ) -> None:
        """Lays a zone on the cells that block_path() would block: a wire that is dear to cross."""
        self._handle.set_cost(self._cells_along(path, spacing, units), cost, False, name_of(group))

    def _cells_along(self, path: Path | ArrayLike, spacing: float, units: UnitName) -> ArrayLike:
        unit = self._units(units)
        if not isinstance(path, Path):
            return self._handle.along_legs(unit.cells(path)[0], unit.core.spacing(spacing))
        if not path:
            raise ValueError(f"there is no path to block, as its status is {path.status!r}")
        return self._handle.along_path(path._handle, unit.core.spacing(spacing))

    def mark(self) -> None:
        """Notes the map as it is now, for undo(). Marks nest."""
        self._handle.mark()

    def undo(self) -> None:
        """Takes back the edits since the last mark(), and that mark."""
        self._handle.undo()

    def would_cut(
        self, place: ArrayLike, start: ArrayLike, goal: ArrayLike, *, units: UnitName = None
    ) -> bool:
        """Whether the start can reach the goal now, and could not if `place` were blocked.

        `place` is as for block().
        """
        return self._handle.would_cut(*self._units(units).cells(place, start, goal))

    def save(self, path: File) -> None:
        """As Index.save(). A .gri keeps the groups, and LiveIndex(Index.open(path)) goes on."""
        self.snapshot().save(path)

    def snapshot(self) -> Index:
        """The map as it is now, for every other question. The first call after edits builds it."""
        return self._make(Index, self._handle.snapshot())
