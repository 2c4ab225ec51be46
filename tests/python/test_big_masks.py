import dask.array as da
import numpy as np
import pytest
import xarray as xr
import zarr
from dask.distributed import Client
from gridreach import Index, Map, _masks

MASK = np.random.default_rng(1).random((70, 90)) < 0.4


def on_disk(folder):
    np.save(folder / "mask.npy", np.asfortranarray(MASK))
    return np.load(folder / "mask.npy", mmap_mode="r")


@pytest.mark.parametrize(
    "make",
    [
        on_disk,
        lambda _: zarr.array(MASK, chunks=(16, 20)),
        lambda _: xr.DataArray(MASK.T, dims=("x", "y")),
        lambda _: xr.DataArray(MASK, dims=("y", "x")).chunk(32),
        lambda _: da.ma.masked_array(da.zeros(MASK.shape, dtype=bool, chunks=25), MASK),
    ],
)
def test_each_kind_of_array_gives_the_same_map(make, tmp_path, monkeypatch):
    monkeypatch.setattr(_masks, "_TILE_SIDE", 32)
    assert np.array_equal(Map.from_mask(make(tmp_path)).to_mask(), MASK)


def test_chunks_become_obstacles_on_a_clusters_workers():
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None):
        world = Map.from_mask(da.from_array(MASK, chunks=(30, 40)))
    assert np.array_equal(Index(world).labels(), Index(Map.from_mask(MASK)).labels())
