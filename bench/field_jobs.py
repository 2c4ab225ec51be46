"""Fields from many sources, beside SciPy. Each job gives our work and the peer's."""

from collections.abc import Callable
from functools import partial
from typing import Any

import gridreach
import numpy as np
from gridreach import Index, Map

Works = tuple[Callable[[], Any], Callable[[], Any]]


def nearest_of_many(walls: int) -> Works:
    """Both sides build and ask. The peer knows nothing of the walls."""
    from scipy.spatial import cKDTree

    side, random = 100_000, np.random.default_rng(1)
    sources, points = random.integers(side, size=(2, 1_000_000, 2))
    corners = random.integers(side, size=(walls, 2))
    spans = random.integers(side // 10, size=(walls, 1)) * np.eye(2, dtype=int)[corners[:, 0] % 2]
    world = Map(side, side)
    world.block(np.hstack([corners, corners + spans]))
    sources = sources[Index(world).reachable(sources, sources)]

    def ours() -> Any:
        return Index(world, threads=1).field(starts=sources).lengths(points, threads=1)

    def theirs() -> Any:
        return cKDTree(sources).query(points, p=1)[0]

    excess = ours() - theirs()
    assert excess.min() == 0 and excess.any() == (walls > 0)
    return ours, theirs


def from_a_coastline(rugged: bool, metric: str) -> Works:
    from scipy import ndimage

    side = 4096
    if rugged:
        noise = np.random.default_rng(1).random((side, side), dtype=np.float32)
        land = ndimage.gaussian_filter(noise, 32) > 0.5
    else:
        land = gridreach.generate("coast", side, side).to_mask()
    coast = land & ~ndimage.binary_erosion(land, border_value=1)
    elsewhere = ~coast
    rule: Any = {} if metric == "taxicab" else {"diagonal": "clear", "diagonal_cost": 1}

    def ours() -> Any:
        return Index(Map(side, side), threads=1, **rule).field(starts=coast).to_array()

    def theirs() -> Any:
        return ndimage.distance_transform_cdt(elsewhere, metric)

    np.testing.assert_array_equal(ours(), theirs())
    return ours, theirs


JOBS: dict[str, Callable[[], Works]] = {
    "10^6 sources and points on open ground; cKDTree": partial(nearest_of_many, 0),
    "10^6 sources and points among 1,000 walls; cKDTree with none": partial(nearest_of_many, 1000),
    **{
        f"a {metric} array of 4096² from {what}; SciPy": partial(from_a_coastline, rugged, metric)
        for what, rugged in (("a coastline", False), ("the shores of many islands", True))
        for metric in ("taxicab", "chessboard")
    },
}
