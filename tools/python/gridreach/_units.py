"""Between what a caller gives or gets, and the engine's cells."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._options import Lengths, Surface, UnitName, request

Point: TypeAlias = tuple[float, float]
Rect: TypeAlias = tuple[float, float, float, float]
_SHAPES = {2: "(x, y)", 4: "(x1, y1, x2, y2)", 0: "(x, y) or (x1, y1, x2, y2)"}


def in_memory(given: Any) -> Any:
    """The values of a Dask or xarray array, with any mask, which np.asarray would drop."""
    if hasattr(given, "dims"):
        given = given.data
    return given.compute() if hasattr(given, "compute") else given


def rows(given: ArrayLike, columns: int) -> NDArray[Any]:
    """One row of `columns` numbers, or an array of such rows. With 0, there may be 2 or 4."""
    given = in_memory(given)
    if hasattr(given, "_mask") and np.ma.is_masked(given):
        raise ValueError("a coordinate is masked; leave that row out")
    array = np.asarray(given)
    if array.shape == (0,):
        return np.empty((0, columns or 2), np.int64)
    if array.ndim not in (1, 2) or array.shape[-1] not in ((columns,) if columns else (2, 4)):
        raise ValueError(
            f"expected {_SHAPES[columns]}, or an array of those, but the shape is {array.shape}"
        )
    return array


def integers(given: ArrayLike, columns: int) -> NDArray[Any]:
    """The same as int32 or int64. The binding calls this for all but a tuple of plain integers."""
    array = rows(given, columns)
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
    origin: Point = (0.0, 0.0)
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
    def cell_at(self, position: Point) -> tuple[int, int]: ...  # type: ignore[overload-overlap]
    @overload
    def cell_at(self, position: ArrayLike) -> NDArray[np.int64]: ...
    def cell_at(self, position: ArrayLike) -> Any:
        """The cell that holds (x, y); or an array of them."""
        return Units(self, stated=True).cells(rows(position, 2))[0]

    @overload
    def centre_of(self, cell: tuple[int, int]) -> Point: ...  # type: ignore[overload-overlap]
    @overload
    def centre_of(self, cell: ArrayLike) -> NDArray[np.float64]: ...
    def centre_of(self, cell: ArrayLike) -> Any:
        """A cell's centre; or an array of them."""
        return Units(self).places(integers(cell, 2))


class Units:
    """Those of a frame, or without one cells. `stated` says whether the caller chose them."""

    def __init__(self, frame: Frame | None, stated: bool = False, scale: float = 1.0) -> None:
        self.frame = frame._numbers if frame else None
        self.scale = scale  # A length of one cell.
        self.stated = stated

    def check(self, *given: NDArray[Any]) -> None:
        if self.frame and not self.stated:
            kinds = {array.dtype.kind for array in given if array.size}
            if kinds and kinds <= set("iu"):
                raise ValueError(
                    "this map has a frame, so integers could be cells or the map's own units: "
                    'pass units="cells" or units="map", or give floats'
                )

    def cells(self, *given: Any, cover: bool = False) -> tuple[Any, ...]:
        """Each point or rectangle, or array of them, in cells. With `cover`, they are windows."""
        if not self.frame:
            return given
        arrays = [rows(places, 0) for places in given]
        self.check(*arrays)
        cells = [_core.cells_at(self.frame, np.atleast_2d(places), cover) for places in arrays]
        return tuple(plain(c.reshape(a.shape)) for c, a in zip(cells, arrays, strict=True))

    def places(self, cells: Any) -> Any:
        """The inverse: the centre of each cell or corner. None stays None."""
        if cells is None or (not self.frame and isinstance(cells, tuple)):
            return cells
        cells = np.asarray(cells)
        if self.frame:
            cells = _core.centres_of(self.frame, cells.reshape(-1, 2)).reshape(cells.shape)
        return plain(cells)

    def window(self, window: ArrayLike | None) -> Any:
        return None if window is None else self.cells(rows(window, 4), cover=True)[0]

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
        is_framed, scale = chosen.units(self._legend[1])
        return Units(self._frame if is_framed else None, name is not None, scale)

    def _array_window(self, window: ArrayLike | None, units: Units) -> tuple[int, int, int, int]:
        return _core.array_window(units.frame, units.window(window), self.bounds)

    def _check_output(self, path: Any, is_map: bool) -> None:
        if self._read:
            self._read.check(path, is_map)

    @property
    def bounds(self) -> tuple[int, int, int, int]:
        """The map's first and last cells: (x1, y1, x2, y2), always in cells."""
        return self._legend[0]  # type: ignore[no-any-return]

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
