from __future__ import annotations

import dataclasses
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core, _labelled, _masks
from ._options import Cover, File, Group, Lengths, Reading, Surface, UnitName, name_of, request
from ._results import Link
from ._units import Frame, OnGrid, Position, in_memory, rows

if TYPE_CHECKING:
    from typing_extensions import Unpack


class TakesArrays(OnGrid):
    """A map in any form: its links, and how an array with a value for each cell is laid on it."""

    _handle: Any

    @property
    def links(self) -> list[Link]:
        """Every link, in order."""
        at, scale = self._own_units.places, self._own_units.scale
        return [
            Link(at(start), at(goal), cost * scale, one_way, name or None, group or None, number)
            for start, goal, cost, one_way, name, group, number in self._handle.links().links()
        ]

    def _png_of(self, index: _core.Index) -> bytes:
        how = request("draw", None, {})
        return index.draw(None, None, None, how, self._own_units.plain_search, 600).png()

    def _check_fits(self, placed: _labelled.Placed, what: str) -> None:
        self._check_no_floors(what, "give rectangles, or lay it on a floor before Map.stack()")
        x1, y1, x2, y2 = self.bounds
        if np.shape(placed.array) != (shape := (y2 - y1 + 1, x2 - x1 + 1)):
            raise ValueError(f"{what} is indexed [y, x], so its shape must be {shape}")
        placed.check_on(self.frame, (x1, y1))

    def _outline_of(self, mask: _masks.Mask) -> NDArray[Any]:
        self._check_fits(mask.placed, "a mask")
        return np.concatenate([np.empty((0, 4), np.int32), *mask.outlines(self.bounds[:2])])


class Editable(TakesArrays):
    """The edits that a Map and a LiveIndex share. Only a LiveIndex has groups of cells."""

    def block(
        self,
        obstacles: ArrayLike,
        *,
        group: Group = None,
        clip: bool = False,
        units: UnitName = None,
    ) -> None:
        """Blocks a cell (x, y), a rectangle (x1, y1, x2, y2), or an array of either.

        One that is wholly outside the bounds is an error, unless `clip` drops it. That also
        drops the rows of an array that are infinite or NaN, as a laser gives for no hit.
        """
        if clip and isinstance(obstacles, np.ndarray | list) and np.ndim(obstacles) == 2:
            obstacles = np.asarray(obstacles)[np.isfinite(obstacles).all(axis=1)]
        self._handle.block(self._units(units).cells(obstacles)[0], clip, name_of(group))

    def block_mask(
        self, blocked: Any, *, where: _masks.Where | None = None, group: Group = None
    ) -> None:
        """Blocks the obstacles of an array that has the map's shape; see Map.from_mask()."""
        self._handle.block(self._outline_of(_masks.Mask(blocked, where)), False, name_of(group))

    def set_cost(
        self,
        places: ArrayLike,
        cost: ArrayLike,
        *,
        group: Group = None,
        clip: bool = False,
        units: UnitName = None,
    ) -> None:
        """Lays zones over the terrain, on a map of any size. Later ones win; obstacles stay.

        `places` is as for block(). `cost` is one positive number, or one for each place.
        """
        cells = self._units(units).cells(places)[0]
        self._handle.set_cost(cells, _costs(cost), clip, name_of(group))

    def link(
        self,
        start: ArrayLike,
        goal: ArrayLike,
        cost: ArrayLike,
        one_way: bool = False,
        *,
        name: str | None = None,
        group: Group = None,
        units: UnitName = None,
    ) -> None:
        """Joins two free cells by stairs, a lift or a portal, or each pair of two arrays.

        `cost` is a length of 0 or more, or one for each pair.
        """
        unit = self._units(units)
        costs = _costs(cost) / unit.scale
        self._handle.link(*unit.cells(start, goal), costs, one_way, name_of(name), name_of(group))

    def block_polygon(
        self,
        outline: ArrayLike,
        holes: Iterable[ArrayLike] = (),
        *,
        cover: Cover = "touched",
        group: Group = None,
        units: UnitName = None,
    ) -> None:
        """Blocks each cell that a polygon touches, or with cover="centre" whose centre it holds."""
        cells = self._shape_cells("polygon", [outline, *holes], 0, cover, units)
        self._handle.block(cells, False, name_of(group))

    def block_line(
        self, points: ArrayLike, width: float = 0, *, group: Group = None, units: UnitName = None
    ) -> None:
        """Blocks each cell within half of `width` of a line. Nothing can squeeze through it."""
        cells = self._shape_cells("line", [points], width, "touched", units)
        self._handle.block(cells, False, name_of(group))

    def block_disc(
        self,
        centre: ArrayLike,
        radius: float,
        *,
        cover: Cover = "touched",
        group: Group = None,
        units: UnitName = None,
    ) -> None:
        """Blocks a disc, as block_polygon() does."""
        cells = self._shape_cells("disc", [centre], radius, cover, units)
        self._handle.block(cells, False, name_of(group))

    def set_polygon_cost(
        self,
        outline: ArrayLike,
        cost: float,
        holes: Iterable[ArrayLike] = (),
        *,
        cover: Cover = "touched",
        group: Group = None,
        units: UnitName = None,
    ) -> None:
        """Lays a zone on the cells that block_polygon() would block."""
        cells = self._shape_cells("polygon", [outline, *holes], 0, cover, units)
        self._handle.set_cost(cells, _costs(cost), False, name_of(group))

    def set_disc_cost(
        self,
        centre: ArrayLike,
        radius: float,
        cost: float,
        *,
        cover: Cover = "touched",
        group: Group = None,
        units: UnitName = None,
    ) -> None:
        """Lays a zone on the cells that block_disc() would block."""
        cells = self._shape_cells("disc", [centre], radius, cover, units)
        self._handle.set_cost(cells, _costs(cost), False, name_of(group))

    def _shape_cells(
        self, kind: str, parts: list[Any], size: float, cover: Cover, units: UnitName
    ) -> Any:
        unit = self._units(units)
        parts = [rows(part, 3 if unit.has_floors else 2) for part in parts]
        unit.check(*parts)
        return unit.core.shape(kind, parts, size, cover, self._legend[0])


def _costs(given: ArrayLike) -> NDArray[np.float64]:
    costs = in_memory(given)
    if np.ma.isMaskedArray(costs):
        costs = np.ma.filled(costs.astype(float), np.nan)
    return np.asarray(costs, float)


def _frame(resolution: float | None, origin: Position | None, yaw: float) -> Frame | None:
    if resolution is not None:
        return Frame(resolution, (0, 0) if origin is None else origin, yaw)
    if origin is not None or yaw:
        raise TypeError("a frame needs a resolution")
    return None


def _numbers(frame: Frame | None, surface: Surface) -> Any:
    if not frame and surface != "plane":
        raise TypeError("a surface needs a resolution")
    return dataclasses.replace(frame, surface=surface)._numbers if frame else None


class Map(Editable):
    """A grid and its obstacles. Its size costs nothing.

    It takes a width and a height in cells, or `bounds`: a rectangle or "open". `cells` and `rects`
    are as for block(). A `resolution` gives it a Frame, and then `units` says what integers mean.
    With surface="globe", the frame is in degrees of longitude and latitude.
    """

    _handle: _core.Map

    def __init__(
        self,
        width: int | None = None,
        height: int | None = None,
        *,
        bounds: tuple[int, int, int, int] | Literal["open"] | None = None,
        cells: ArrayLike | None = None,
        rects: ArrayLike | None = None,
        resolution: float | None = None,
        origin: Position | None = None,
        yaw: float = 0,
        surface: Surface = "plane",
        units: UnitName = None,
    ) -> None:
        if (width is None, height is None) != (bounds is not None,) * 2:
            raise TypeError("give a width and a height, or bounds")
        size = request(
            "path", None, {}, size=None if width is None else (width, height), bounds=bounds
        )
        self._adopt(_core.Map(size, _numbers(_frame(resolution, origin, yaw), surface)), units)
        for obstacles in (cells, rects):
            if obstacles is not None:
                self.block(obstacles)

    def _adopt(
        self,
        core: _core.Map,
        units: UnitName,
        read: _core.ReadReport | None = None,
        lengths: Lengths = None,
    ) -> Map:
        self._handle = core
        self._settle(core.legend(), units, read, lengths)
        return self

    @staticmethod
    def from_mask(
        blocked: Any,
        *,
        where: _masks.Where | None = None,
        resolution: float | None = None,
        origin: Position | None = None,
        yaw: float = 0,
        surface: Surface = "plane",
        units: UnitName = None,
    ) -> Map:
        """From a boolean array indexed [y, x], in which True or a masked cell is an obstacle.

        With `where`, such as lambda height: height > 0, it may hold any values. Those that pass the
        test are obstacles, and so are NaN and the array's own no-data.

        A Dask, Zarr or xarray array, or a memmap, is read chunk by chunk; with Dask, on its
        workers. An xarray's coordinates give the frame, whichever way they run. For any other
        array, a `resolution` does: row 0 is then the one at `origin`, and y grows with the row.
        """
        mask = _masks.Mask(blocked, where)
        frame = _numbers(mask.placed.frame(_frame(resolution, origin, yaw)), surface)
        if (whole := mask.whole()) is not None:
            return Map.__new__(Map)._adopt(_core.from_mask(whole, frame), units)
        core = _core.Map(request("path", None, {}, size=mask.placed.array.shape[::-1]), frame)
        for outline in mask.outlines():
            core.block(outline, False, "")
        return Map.__new__(Map)._adopt(core, units)

    @staticmethod
    def from_sparse(matrix: Any) -> Map:
        """From a SciPy sparse matrix indexed [y, x], whose nonzero entries are obstacles."""
        if not hasattr(matrix, "tocoo"):
            raise TypeError("expected a SciPy sparse matrix or array")
        entries = matrix.tocoo(copy=True)
        entries.sum_duplicates()
        entries.eliminate_zeros()
        return Map(*entries.shape[::-1], cells=np.column_stack([entries.col, entries.row]))

    @staticmethod
    def read(path: File, **options: Unpack[Reading]) -> Map:
        """From any file that the command reads. The keywords are its flags for reading."""
        read = _core.ReadReport()
        core = _core.read_map(path, request("path", Reading, options), read)
        return Map.__new__(Map)._adopt(core, options.get("units"), read, options.get("lengths"))

    @staticmethod
    def stack(floors: Iterable[Map]) -> Map:
        """Copies of these maps as floors 0, 1 and so on. Points are then (x, y, floor).

        Only links lead from one floor to another.
        """
        maps, read = list(floors), _core.ReadReport()
        if not all(isinstance(floor, Map) for floor in maps):
            raise TypeError("each floor is a Map")
        for floor in maps:
            if floor._read:
                read.add(floor._read)
        core = _core.stack([floor._handle for floor in maps])
        return Map.__new__(Map)._adopt(core, maps[0]._unit_name, read, maps[0]._lengths)

    def set_costs(self, costs: ArrayLike) -> None:
        """Sets terrain: the positive cost of each cell, indexed [y, x].

        A cell that is masked, NaN, infinite or no-data becomes an obstacle. An xarray is laid by
        its coordinates, which must be those of the map's cells.
        """
        placed = _labelled.placed(costs)
        self._check_fits(placed, "an array of costs")
        values = _masks.costs_of(placed.array)
        blocked = ~np.isfinite(values)
        lay = self._handle.set_float_costs if values.dtype == np.float32 else self._handle.set_costs
        lay(np.where(blocked, values.dtype.type(1), values) if blocked.any() else values)
        self._handle.block(_core.outline(blocked, self.bounds[:2]), False, "")

    def to_mask(
        self, window: ArrayLike | None = None, *, units: UnitName = None
    ) -> NDArray[np.bool_]:
        """True for each obstacle of the map, of a window or of a floor, indexed [y, x]."""
        return self._handle.mask(self._array_window(window, self._units(units)))

    def save(self, path: File) -> None:
        """Writes a .map, .png or .npy, or else an obstacle list. Index.save() writes a .gri."""
        self._handle.save(path, self._read)

    def _obstacles(self, single: bool) -> NDArray[np.int64]:
        self._check_no_floors("a list of obstacles", "to_mask(floor) gives those of one")
        rects = self._handle.rects()
        return np.compress((rects[:, :2] == rects[:, 2:]).all(axis=1) == single, rects, axis=0)

    @property
    def cells(self) -> NDArray[np.int64]:
        """The obstacles of one cell, as rows of (x, y), always in cells."""
        return self._obstacles(single=True)[:, :2].copy()

    @property
    def rects(self) -> NDArray[np.int64]:
        """The other obstacles, as rows of (x1, y1, x2, y2), always in cells."""
        return self._obstacles(single=False)

    @property
    def zones(self) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """The rectangles and the costs that set_cost() has laid, always in cells."""
        rects, costs = self._handle.zones()
        return np.asarray(self._units("cells").places(rects)), costs

    def _repr_png_(self) -> bytes:
        return self._png_of(_core.Index(self._handle, request("path", None, {})))

    def __repr__(self) -> str:
        return (
            f"<gridreach.Map {','.join(map(str, self.bounds))}, {self._handle.count()} obstacles>"
        )


def generate(
    kind: str,
    width: int,
    height: int,
    *,
    count: int | None = None,
    seed: int = 1,
    transpose: bool = False,
) -> Map:
    """A test map: scatter, blocks, rings, clusters, comb, serpentine, maze, caves, coast or city.

    The kind "zones" has terrain, and no obstacles.
    """
    how = request(
        "gen", None, {}, size=(width, height), count=count, seed=seed, transpose=transpose
    )
    return Map.__new__(Map)._adopt(_core.generate(kind, how), None)
