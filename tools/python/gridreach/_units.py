"""Between what a caller gives or gets, and the engine's cells."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._options import Lengths, Surface, UnitName, request

# On a map with floors, each ends with its floor.
Point: TypeAlias = tuple[float, ...]
Rect: TypeAlias = tuple[float, ...]
Position: TypeAlias = tuple[float, float]
_SHAPES = {2: "(x, y)", 3: "(x, y, floor)", 4: "(x1, y1, x2, y2)", 5: "(x1, y1, x2, y2, floor)"}


def in_memory(given: Any) -> Any:
    """The values of a Dask or xarray array, with any mask, which np.asarray would drop."""
    if hasattr(given, "dims"):
        given = given.data
    return given.compute() if hasattr(given, "compute") else given


def rows(given: ArrayLike, *widths: int) -> NDArray[Any]:
    """One row of numbers, or an array of rows, of one of these widths."""
    given = in_memory(given)
    if hasattr(given, "_mask") and np.ma.is_masked(given):
        raise ValueError("a coordinate is masked; leave that row out")
    array = np.asarray(given)
    if array.shape == (0,):
        return np.empty((0, widths[0]), np.int64)
    if array.ndim not in (1, 2) or array.shape[-1] not in widths:
        shapes = " or ".join(_SHAPES[width] for width in widths)
        raise ValueError(f"expected {shapes}, or an array of those, but the shape is {array.shape}")
    return array


def integers(given: ArrayLike, columns: int) -> NDArray[Any]:
    """The same as int32 or int64. The binding calls this for all but a tuple of plain integers.

    With 0 `columns`, there may be 2 or 4.
    """
    array = rows(given, columns) if columns else rows(given, 2, 4)
    if array.dtype in (np.int32, np.int64):
        return array
    # NumPy keeps Python's biggest integers as objects.
    whole = array.dtype == object and all(hasattr(item, "__index__") for item in array.flat)
    if array.dtype.kind == "f":
        if (broken := array[(array != np.floor(array)) | np.isinf(array)]).size:
            raise TypeError(f"coordinates in cells are integers or whole floats, not {broken[0]}")
    elif array.size and not whole and array.dtype.kind not in "iu":
        raise TypeError(f"coordinates in cells are integers, not {array.dtype}")
    if array.size and max(int(array.max()), -int(array.min())) > _core.MAX_COORDINATE:
        raise ValueError(f"a coordinate is beyond the limit of ±{_core.MAX_COORDINATE}")
    return array.astype(np.int64)


def plain(array: NDArray[Any]) -> Any:
    """One row as a tuple, and one value as itself."""
    return array.item() if array.ndim == 0 else tuple(array.tolist()) if array.ndim == 1 else array


@dataclass(frozen=True)
class Frame:
    """Where a map's cells lie in the world.

    Cell (0, 0) has its outer corner at `origin`, and the grid is turned about it by `yaw` radians.
    On the "globe", x is the longitude and y the latitude, in degrees.
    """

    resolution: float
    origin: Position = (0.0, 0.0)
    yaw: float = 0.0
    surface: Surface = "plane"

    def __post_init__(self) -> None:
        _core.check_frame(self._numbers)

    @property
    def _numbers(self) -> tuple[float, float, float, float, bool]:
        if self.surface not in ("plane", "globe"):
            raise ValueError(f'the surface is "plane" or "globe", not {self.surface!r}')
        x, y = self.origin
        return self.resolution, x, y, self.yaw, self.surface == "globe"

    @overload
    def cell_at(self, position: Position) -> tuple[int, int]: ...  # type: ignore[overload-overlap]
    @overload
    def cell_at(self, position: ArrayLike) -> NDArray[np.int64]: ...
    def cell_at(self, position: ArrayLike) -> Any:
        """The cell that holds (x, y); or an array of them."""
        return Units(_core.Units(self._numbers), stated=True).cells(rows(position, 2))[0]

    @overload
    def centre_of(self, cell: tuple[int, int]) -> Position: ...  # type: ignore[overload-overlap]
    @overload
    def centre_of(self, cell: ArrayLike) -> NDArray[np.float64]: ...
    def centre_of(self, cell: ArrayLike) -> Any:
        """A cell's centre; or an array of them."""
        return Units(_core.Units(self._numbers)).places(integers(cell, 2))


class Units:
    """Those of a frame, or without one cells. `stated` says whether the caller chose them."""

    def __init__(self, core: _core.Units, stated: bool = False) -> None:
        self.core, self.stated = core, stated
        self.frame, self.has_floors, self.scale = core.facts()  # The scale is a cell's length.
        self.plain_search = request("path", None, {}).path_options(core)
        self._converts = bool(self.frame) or self.has_floors

    def check(self, *given: NDArray[Any]) -> None:
        if self.frame and not self.stated:
            kinds = {array.dtype.kind for array in given if array.size}
            if kinds and kinds <= set("iu"):
                raise ValueError(
                    "this map has a frame, so integers could be cells or the map's own units: "
                    'pass units="cells" or units="map", or give floats'
                )

    def cells(self, *given: Any) -> tuple[Any, ...]:
        """Each point or rectangle, or array of them, in the engine's cells."""
        if not self._converts:
            return given
        if points := self.core.cells_of_tuples(given, self.stated or not self.frame):
            return tuple(points)
        arrays = [rows(places, 3, 5) if self.has_floors else rows(places, 2, 4) for places in given]
        self.check(*arrays)
        cells = [self.core.cells(np.atleast_2d(places)) for places in arrays]
        return tuple(plain(c[0]) if a.ndim == 1 else c for c, a in zip(cells, arrays, strict=True))

    def places(self, cells: Any) -> Any:
        """The inverse: the centre of each cell or corner. None stays None."""
        if cells is None or (not self._converts and isinstance(cells, tuple)):
            return cells
        if not self._converts:
            return plain(np.asarray(cells))
        places = self.core.places(cells)
        if not isinstance(cells, tuple) and cells.ndim > 1:
            return places
        place = places.tolist()[0]
        return (*place[:-1], int(place[-1])) if self.has_floors else tuple(place)

    def window(self, window: ArrayLike | None) -> Any:
        """The cells that cover a rectangle. With floors, it may be a floor alone."""
        if window is None:
            return None
        if self.has_floors and np.ndim(window) == 0:
            return self.core.window(str(window))
        numbers = rows(window, 5 if self.has_floors else 4)
        if not self._converts:
            return numbers
        self.check(numbers)
        return self.core.window(",".join(map(str, numbers.ravel().tolist())))

    def lengths(self, cells: NDArray[np.float64]) -> NDArray[np.float64]:
        """Converts in place."""
        return np.multiply(cells, self.scale, out=cells) if self.frame else cells


_Made = TypeVar("_Made", bound="OnGrid")


class OnGrid:
    """What a map hands down to all that is made from it: its place, its units and its files."""

    def _settle(
        self, legend: Any, units: UnitName, read: _core.ReadReport | None, lengths: Lengths
    ) -> None:
        self._legend, self._unit_name, self._read, self._lengths = legend, units, read, lengths
        self._frame = None
        if frame := legend[1]:
            self._frame = Frame(frame[0], frame[1:3], frame[3], "globe" if frame[4] else "plane")
        self._own_units = self._new_units(units)

    def _make(self, kind: type[_Made], core: object) -> _Made:
        made = kind.__new__(kind)
        made.__dict__.update(self.__dict__, _handle=core)
        return made

    def _units(self, name: UnitName) -> Units:
        return self._own_units if name is None else self._new_units(name)

    def _new_units(self, name: UnitName) -> Units:
        chosen = request("path", None, {}, units=name, lengths=self._lengths)
        return Units(_core.units(self._legend[6], chosen), name is not None)

    def _array_window(self, window: ArrayLike | None, units: Units) -> tuple[int, int, int, int]:
        return units.core.array_window(units.window(window), self._legend[0])

    def _check_no_floors(self, what: str, instead: str) -> None:
        if self._legend[4]:
            raise ValueError(f"{what} is not for a map with floors; {instead}")

    @property
    def bounds(self) -> tuple[int, int, int, int]:
        """The first and last cells of the map, or of floor 0: (x1, y1, x2, y2), always in cells."""
        return self.floors[0]

    @property
    def floors(self) -> list[tuple[int, int, int, int]]:
        """The bounds of each floor. Most maps have one."""
        return list(self._legend[4]) or [self._legend[0]]

    @property
    def crs(self) -> str | None:
        """The frame's coordinate system, if its file says: a code such as "EPSG:32633", or WKT."""
        return self._legend[5] or None

    @property
    def frame(self) -> Frame | None:
        """Where the cells lie in the world, if the map says."""
        return self._frame

    @property
    def start(self) -> Point | None:
        """A picture's S."""
        return self._own_units.places(self._legend[2])  # type: ignore[no-any-return]

    @property
    def goals(self) -> list[Point]:
        """Each E of a picture."""
        return [self._own_units.places(goal) for goal in self._legend[3]]

    @property
    def goal(self) -> Point | None:
        """A picture's E, if it has exactly one."""
        return self.goals[0] if len(self.goals) == 1 else None
