"""Masks, in memory or too big for it."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core

_TILE_SIDE = 4096  # A tile of 16 MB is read at a time, or one chunk of the array's own if bigger.
_LARGEST_WHOLE_FILE = 2**30  # Up to this many cells, one bit for each is little enough to keep.


def checked(blocked: Any) -> Any:
    """A two-dimensional boolean array of any library, indexed [y, x]. It is not read yet."""
    if not hasattr(blocked, "dtype"):
        blocked = np.ma.asarray(blocked)
    if blocked.dtype != bool:
        raise TypeError("a mask is boolean, with True for an obstacle: pass grid == 1, say")
    if len(blocked.shape) != 2:
        raise ValueError("a mask has two dimensions, indexed [y, x]")
    if getattr(blocked, "dims", None) in (("x", "y"), ("lon", "lat"), ("longitude", "latitude")):
        return blocked.transpose()
    return blocked


def whole(blocked: Any) -> NDArray[np.bool_] | None:
    """The mask as one array, unless it should be read in parts. Masked cells are blocked."""
    if isinstance(blocked, np.memmap):
        fits = blocked.flags.c_contiguous and blocked.size <= _LARGEST_WHOLE_FILE
        return blocked if fits else None
    return _filled(blocked) if isinstance(blocked, np.ndarray) else None


def outlines(blocked: Any) -> Iterator[NDArray[np.int64]]:
    """The obstacles of each part of a mask."""
    if hasattr(blocked, "__dask_graph__") and blocked.__dask_graph__() is not None:
        yield from _outlines_by_dask(blocked.data if hasattr(blocked, "dims") else blocked)
        return
    own = getattr(blocked, "chunks", None) or (1, 1)
    tall, wide = (side * max(_TILE_SIDE // side, 1) for side in own)
    for y in range(0, blocked.shape[0], tall):
        for x in range(0, blocked.shape[1], wide):
            yield _core.outline(_filled(blocked[y : y + tall, x : x + wide]), (x, y))


def _filled(part: Any) -> NDArray[np.bool_]:
    return np.asarray(part.filled(True) if hasattr(part, "filled") else part)


def _outlines_by_dask(blocked: Any) -> Any:
    # Dask fuses map_blocks with the tasks that make each chunk, so no chunk leaves its worker.
    ys, xs = (np.cumsum([0, *sides]).tolist() for sides in blocked.chunks)
    meta = np.empty((0, 0), object)
    return blocked.map_blocks(_boxed_outline, xs=xs, ys=ys, chunks=(1, 1), meta=meta).compute().flat


def _boxed_outline(chunk: Any, xs: list[int], ys: list[int], block_id: tuple[int, int]) -> Any:
    box = np.empty((1, 1), object)
    corner = xs[block_id[1]], ys[block_id[0]]
    box[0, 0] = _core.outline(_filled(chunk), corner).astype(np.int32) if chunk.size else ()
    return box
