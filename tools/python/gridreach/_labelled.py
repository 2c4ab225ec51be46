"""Arrays that say where their cells lie, as xarray's do. None of this imports xarray."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._units import Frame

_AXIS_NAMES = {
    "x": {"x", "lon", "long", "longitude", "east", "easting", "col", "column"},
    "y": {"y", "lat", "latitude", "north", "northing", "row"},
}
_NO_DATA_KEYS = ("_FillValue", "missing_value", "fill_value", "nodata", "nodatavals")
_SLACK = 0.01  # Of a cell. Coordinates are often rounded, or are float32.
_PLAIN = "or pass its .data, which is taken as [y, x]"


@dataclass(frozen=True)
class Placed:
    """An array indexed [y, x], in which both coordinates grow with the index."""

    array: Any
    # The centres of its columns and rows, if it has any but their own numbers from 0.
    centres: tuple[NDArray[Any], NDArray[Any]] | None = None
    was_flipped: bool = False

    def frame(self, given: Frame | None) -> Frame | None:
        """The array's own frame, which must agree with one that is `given`."""
        if self.centres is None:
            return given
        if given:
            self.check_on(given, (0, 0))
            return given
        xs, ys = self.centres
        longer = max(xs, ys, key=len)
        if len(longer) == 1:
            raise ValueError("the array has one cell, so its size needs resolution= and origin=")
        side = _step(longer)
        own = Frame(side, (float(xs[0]) - side / 2, float(ys[0]) - side / 2))
        if not self._lies_on(own, (0, 0)):
            raise ValueError(
                "the array's cells must be square and evenly spaced, but they average "
                f"{_step(xs):g} by {_step(ys):g}; resample it, {_PLAIN}"
            )
        return own

    def check_on(self, frame: Frame | None, corner: tuple[int, int]) -> None:
        """Raises unless its cells are those of a map with this frame and this first cell."""
        if self.centres is None or self._lies_on(frame or Frame(1, (-0.5, -0.5)), corner):
            return
        # A map with no frame has no place of its own, so only the order of the cells is in doubt.
        if frame is None and not self.was_flipped:
            return
        raise ValueError(
            "the array's coordinates are not the centres of the map's cells; make the map from "
            f"an array with the same coordinates and no resolution=, {_PLAIN}"
        )

    def _lies_on(self, frame: Frame, corner: tuple[int, int]) -> bool:
        return frame.yaw == 0 and all(
            _is_near(own, start + (first + 0.5 + np.arange(len(own))) * frame.resolution, frame)
            for own, start, first in zip(self.centres or (), frame.origin, corner, strict=True)
        )


def _step(centres: NDArray[Any]) -> float:
    return (float(centres[-1]) - float(centres[0])) / max(len(centres) - 1, 1)


def _is_near(own: NDArray[Any], wanted: NDArray[Any], frame: Frame) -> bool:
    rounding = 2 * np.spacing(np.abs(own).max()) if own.dtype.kind == "f" else 0
    return bool(np.abs(own - wanted).max() <= max(_SLACK * frame.resolution, rounding))


def _axis_of(array: Any, dim: Any) -> str | None:
    stated = array[dim].attrs.get("axis", "") if dim in array.coords else ""
    words = {str(dim).lower(), str(stated).lower()}
    return next((axis for axis, names in _AXIS_NAMES.items() if words & names), None)


def placed(array: Any) -> Placed:
    """Turns a labelled array to be indexed [y, x]. Any other is taken to be so already."""
    if not hasattr(array, "dims") or 0 in array.shape:
        return Placed(array)
    if array.ndim > 2:
        spare = [d for d in array.dims if array.sizes[d] == 1 and not _axis_of(array, d)]
        array = array.squeeze(spare)
    if array.ndim != 2:
        return Placed(array)
    first, second = (_axis_of(array, dim) for dim in array.dims)
    located = [dim in array.coords for dim in array.dims]
    if first == second and (first or any(located)):
        raise ValueError(
            f"which of the dimensions {array.dims} is x is not clear; rename them x and y, {_PLAIN}"
        )
    if first == "x" or second == "y":
        array = array.transpose()
    is_curved = any(coord.ndim == 2 for coord in array.coords.values())
    if not any(located) and not is_curved and "spatial_ref" not in array.coords:
        return Placed(array)
    if not all(located) or any(array[dim].dtype.kind not in "iuf" for dim in array.dims):
        raise ValueError(
            "the array needs numbers as coordinates along both x and y; "
            f"resample one that is turned or curved, {_PLAIN}"
        )
    descending = [dim for dim in array.dims if _step(array[dim].values) < 0]
    array = array.isel({dim: slice(None, None, -1) for dim in descending})
    ys, xs = (array[dim].values for dim in array.dims)
    are_numbers = all(np.array_equal(own, np.arange(len(own))) for own in (xs, ys))
    return Placed(array, None if are_numbers else (xs, ys), bool(descending))


def no_data_of(array: Any) -> list[Any]:
    """The values that a labelled array says stand for no data."""
    attrs = array.attrs if hasattr(array, "dims") else {}
    marks = (mark for key in _NO_DATA_KEYS for mark in np.ravel(attrs.get(key, [])).tolist())
    return [mark for mark in marks if mark is not None]


def check_unpacked(array: Any) -> None:
    """Raises if a labelled array's numbers still wait to be scaled."""
    attrs = array.attrs if hasattr(array, "dims") else {}
    if (attrs.get("scale_factor", 1), attrs.get("add_offset", 0)) != (1, 0):
        raise ValueError("the array has a scale_factor or add_offset; open it with mask_and_scale")
