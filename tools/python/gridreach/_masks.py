"""Masks and rasters, in memory or too big for it."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core, _labelled
from ._units import in_memory

_TILE_SIDE = 4096  # A tile of 16 MB is read at a time, or one chunk of the array's own if bigger.
_LARGEST_WHOLE_FILE = 2**30  # Up to this many cells, one bit for each is little enough to keep.

Where = Callable[[NDArray[Any]], Any]


def _is_missing(part: Any, no_data: Sequence[Any]) -> NDArray[np.bool_]:
    values = np.ma.getdata(part)
    missing: NDArray[np.bool_] = np.ma.getmaskarray(part)
    if values.dtype.kind == "f":
        missing = missing | np.isnan(values)
        with np.errstate(over="ignore"):
            no_data = list(np.array(no_data, values.dtype))
    for mark in no_data:
        missing = missing | (values == mark)
    return missing


@dataclass(frozen=True)
class _Rule:
    """From a part of an array to its obstacles. It is sent to Dask's workers."""

    where: Where | None
    no_data: Sequence[Any]
    masked: bool  # What a masked cell of a boolean array counts as.

    def __call__(self, part: Any) -> NDArray[np.bool_]:
        part = in_memory(part)
        if self.where is None:
            return np.asarray(np.ma.filled(part, self.masked))
        blocked = np.asarray(self.where(np.ma.getdata(part)))
        if blocked.dtype != bool or blocked.shape != part.shape:
            raise TypeError("where= must give one boolean for each value, as lambda h: h > 0 does")
        return blocked | _is_missing(part, self.no_data)


class Mask:
    """A two-dimensional array of any library, and which of its cells block. It is not read yet."""

    def __init__(self, array: Any, where: Where | None = None, masked: bool = True) -> None:
        if not hasattr(array, "dtype"):
            array = np.ma.asarray(array)
        no_data = _labelled.no_data_of(array)
        if where is not None:
            _labelled.check_unpacked(array)
        elif array.dtype != bool:
            raise TypeError(
                "a mask is boolean, with True for an obstacle: pass grid == 1, say, "
                "or where=lambda value: value == 1"
            )
        elif no_data:
            raise ValueError(
                f"this mask came from a raster whose no-data is {no_data[0]}, and no longer shows "
                "where that was; pass the raster itself, as with where=lambda value: value > 0"
            )
        self.placed = _labelled.placed(array)
        self._array, self._rule = self.placed.array, _Rule(where, no_data, masked)
        if len(self._array.shape) != 2:
            raise ValueError("a mask has two dimensions, indexed [y, x]")

    def whole(self) -> NDArray[np.bool_] | None:
        """The mask as one array, unless it should be read in parts."""
        array = self._array
        if isinstance(array, np.memmap):
            fits = array.flags.c_contiguous and array.size <= _LARGEST_WHOLE_FILE
            return array if fits and self._rule.where is None else None
        return self._rule(array) if isinstance(array, np.ndarray) else None

    def outlines(self, corner: tuple[int, int] = (0, 0)) -> Iterator[NDArray[np.int64]]:
        """The obstacles of each part, with the mask's first cell at `corner`."""
        array, (left, bottom) = self._array, corner
        if hasattr(array, "__dask_graph__") and array.__dask_graph__() is not None:
            chunked = array.data if hasattr(array, "dims") else array
            yield from _outlines_by_dask(chunked, self._rule, corner)
            return
        own = getattr(array, "chunks", None) or (1, 1)
        tall, wide = (side * max(_TILE_SIDE // side, 1) for side in own)
        for y in range(0, array.shape[0], tall):
            for x in range(0, array.shape[1], wide):
                part = self._rule(array[y : y + tall, x : x + wide])
                yield _core.outline(part, (left + x, bottom + y))


def tiles_of(rows: Any) -> NDArray[np.bool_]:
    """The obstacles of a chunk: an array of booleans or of 0 and 1, or rows of text."""
    rows = in_memory(_labelled.placed(rows).array)
    if isinstance(rows, str):
        rows = rows.split()
    if not hasattr(rows, "dtype") or rows.dtype.kind == "U":
        rows = [list(row) if isinstance(row, str) else row for row in rows]
        if len({np.shape(row) for row in rows}) > 1:
            raise ValueError("the rows of a chunk must be of one length")
    tiles = np.asarray(rows)
    if tiles.ndim != 2:
        raise ValueError("a chunk has two dimensions, indexed [y, x]")
    if tiles.dtype.kind == "U":
        blocked, free = (tiles == "#") | (tiles == "1"), (tiles == ".") | (tiles == "0")
    else:
        blocked, free = tiles == 1, tiles == 0
    if np.ma.isMaskedArray(rows):
        blocked |= np.ma.getmaskarray(rows)
    if (others := tiles[~(blocked | free)]).size:
        raise ValueError(
            f"a tile is True, 1 or '#' if it is blocked, and False, 0 or '.' if it is free, "
            f"not {others.tolist()[0]!r}"
        )
    return np.asarray(blocked)


def costs_of(array: Any) -> NDArray[np.floating[Any]]:
    """A raster of costs in memory, with NaN where it is masked or has no data.

    It is of float32 where that loses nothing, and otherwise of float64.
    """
    _labelled.check_unpacked(array)
    values = np.ma.asarray(in_memory(array))
    if no_data := _labelled.no_data_of(array):
        values = np.ma.masked_where(_is_missing(values, no_data), values)
    dtype: Any = np.float32 if np.can_cast(values.dtype, np.float32) else np.float64
    costs: NDArray[np.floating[Any]] = np.ma.asarray(values, dtype=dtype).filled(np.nan)
    return costs


def _outlines_by_dask(array: Any, rule: _Rule, corner: tuple[int, int]) -> Any:
    # Dask fuses map_blocks with the tasks that make each chunk, so no chunk leaves its worker.
    ys, xs = (
        np.cumsum([first, *sides]).tolist()
        for first, sides in zip(corner[::-1], array.chunks, strict=True)
    )
    meta = np.empty((0, 0), object)
    boxes = array.map_blocks(_boxed_outline, rule=rule, xs=xs, ys=ys, chunks=(1, 1), meta=meta)
    return (outline for outline in boxes.compute().flat if len(outline))


def _boxed_outline(
    chunk: Any, rule: _Rule, xs: list[int], ys: list[int], block_id: tuple[int, int]
) -> Any:
    box = np.empty((1, 1), object)
    corner = xs[block_id[1]], ys[block_id[0]]
    box[0, 0] = _core.outline(rule(chunk), corner).astype(np.int32) if chunk.size else ()
    return box
