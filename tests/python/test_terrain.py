"""Shapes as zones, and rasters of float32."""

import numpy as np
from gridreach import Index, LiveIndex, Map


def test_a_shape_costs_the_cells_that_it_would_block():
    triangle = [(1, 1), (18, 3), (6, 17)]
    zoned, blocked = Map(20, 20), Map(20, 20)
    zoned.set_polygon_cost(triangle, 4)
    blocked.block_polygon(triangle)
    live = LiveIndex(zoned)
    live.set_disc_cost((14, 14), 3.5, 4, cover="centre")
    blocked.block_disc((14, 14), 3.5, cover="centre")
    raster = Map(20, 20)
    raster.set_costs(np.where(blocked.to_mask(), 4, 1))
    for goal in np.ndindex(20, 20):
        assert live.path((0, 0), goal).length == Index(raster).path((0, 0), goal).length


def test_float32_costs_give_the_same_lengths_in_half_the_file(tmp_path):
    costs = np.random.default_rng(1).uniform(1, 9, (200, 200)).astype(np.float32)
    costs[5, 5] = np.nan
    lengths, sizes = [], []
    for dtype in (np.float32, np.float64):
        ground = Map(200, 200)
        ground.set_costs(costs.astype(dtype))
        index = Index(ground)
        index.save(tmp_path / "a.gri")
        lengths.append(index.path((0, 0), (199, 150)).length)
        sizes.append((tmp_path / "a.gri").stat().st_size)
    assert lengths[0] == lengths[1]
    assert sizes[1] - sizes[0] == 4 * costs.size
