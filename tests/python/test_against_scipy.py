import gridreach
import numpy as np
import pytest
from scipy import ndimage, sparse
from scipy.sparse import csgraph


def random_mask(rng):
    return rng.random(rng.integers(1, 30, size=2)) < rng.uniform(0, 0.6)


def every_point(mask):
    y, x = np.indices(mask.shape)
    return np.column_stack([x.ravel(), y.ravel()])


def grid_graph(mask, diagonal, costs):
    sides_needed = {"never": 3, "clear": 2, "graze": 1, "squeeze": 0}[diagonal]
    height, width = mask.shape
    graph = sparse.lil_array((mask.size, mask.size))
    for y, x in np.argwhere(~mask):
        for v in range(max(y - 1, 0), min(y + 2, height)):
            for u in range(max(x - 1, 0), min(x + 2, width)):
                sides = int(not mask[y, u]) + int(not mask[v, x])
                if not mask[v, u] and (u == x or v == y or sides >= sides_needed):
                    graph[y * width + x, v * width + u] = np.hypot(u - x, v - y) * costs[v, u]
    return graph.tocsr()


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.parametrize(("diagonal", "structure"), [("never", None), ("squeeze", np.ones((3, 3)))])
def test_regions_match_ndimage_label(seed, diagonal, structure):
    mask = random_mask(np.random.default_rng(seed))
    labels, count = ndimage.label(~mask, structure)
    index = gridreach.Index(gridreach.Map.from_mask(mask), diagonal=diagonal)
    ids = index.region_ids(every_point(mask))

    assert np.array_equal(ids == -1, mask.ravel())
    assert len(set(zip(ids[ids >= 0], labels[~mask], strict=True))) == count
    sizes = sorted(np.bincount(labels.ravel())[1:], reverse=True)
    assert np.array_equal(index.labels().ravel(), ids)
    assert [region.cells for region in index.regions()] == sizes


@pytest.mark.parametrize("seed", range(10))
@pytest.mark.parametrize("diagonal", ["never", "clear", "graze", "squeeze"])
def test_lengths_match_csgraph(seed, diagonal):
    rng = np.random.default_rng(seed)
    mask = random_mask(rng)
    mask[0, 0] = False
    costs = rng.uniform(0.5, 5, mask.shape) if seed % 2 else np.ones(mask.shape)
    world = gridreach.Map.from_mask(mask)
    world.set_costs(costs)
    index = gridreach.Index(world, diagonal=diagonal)

    expected = csgraph.dijkstra(grid_graph(mask, diagonal, costs), indices=0)
    np.testing.assert_allclose(index.lengths((0, 0), every_point(mask)), expected)
    np.testing.assert_allclose(index.field(starts=(0, 0)).to_array().ravel(), expected)
    assert np.array_equal(index.reachable((0, 0), every_point(mask)), np.isfinite(expected))
