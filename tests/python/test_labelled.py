"""Arrays with coordinates and no-data, shaped as xarray and rioxarray give them."""

import dask.array as da
import numpy as np
import pytest
import xarray as xr
from gridreach import Frame, Index, LiveIndex, Map

# Row 0 is the southern one. -9999 is a void in the sea.
HEIGHTS = np.array([[5, -1, -1, -1], [-1, -1, -9999, -1], [-1, -1, -1, -1]], np.int16)
LAND = HEIGHTS > 0
XS, YS = [105.0, 115.0, 125.0, 135.0], [205.0, 215.0, 225.0]


def raster(values, xs=XS, ys=YS, **attrs):
    return xr.DataArray(values, dims=("y", "x"), coords={"x": xs, "y": ys}, attrs=attrs)


TURNS = [
    lambda a: a,
    lambda a: a[::-1],
    lambda a: a[::-1, ::-1].transpose().chunk(2),
    lambda a: a.transpose().rename(x="X", y="Y"),
    lambda a: a[::-1].transpose().rename(x="easting", y="northing"),
    lambda a: a[::-1].expand_dims(band=[1]).chunk(2),
]


@pytest.mark.parametrize("turn", TURNS)
def test_an_array_is_laid_by_its_coordinates(turn):
    world = Map.from_mask(turn(raster(LAND)))
    assert world.frame == Frame(10, (100, 200))
    assert np.array_equal(world.to_mask(), LAND)

    world.block_mask(turn(raster(HEIGHTS == -9999)))
    assert np.array_equal(world.to_mask(), HEIGHTS != -1)

    costs = np.ones(LAND.shape, np.float32)
    costs[2, 1], costs[0, 3] = 1.5, -3.4e38
    world.set_costs(turn(raster(costs, _FillValue=-3.4e38)))
    assert Index(world).path((105.0, 225.0), (115.0, 225.0)).length == 15
    assert world.to_mask()[0, 3]


@pytest.mark.parametrize("turn", TURNS)
def test_no_data_is_blocked(turn):
    heights = raster(HEIGHTS, _FillValue=-9999)
    for given in (heights, raster(np.where(HEIGHTS == -9999, np.nan, HEIGHTS))):
        world = Map.from_mask(turn(given), where=lambda height: height > 0)
        assert np.array_equal(world.to_mask(), HEIGHTS != -1)
    with pytest.raises(ValueError, match="no-data"):
        Map.from_mask(turn(raster(LAND, _FillValue=-9999)))


def test_cell_numbers_as_coordinates_make_no_frame():
    world = Map.from_mask(raster(LAND, range(4), range(3))[::-1])
    assert world.frame is None
    assert np.array_equal(world.to_mask(), LAND)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Map.from_mask(raster(LAND, ys=[210.0, 230.0, 250.0])), "10 by 20"),
        (lambda: Map.from_mask(raster(LAND, xs=[105.0, 110.0, 125.0, 135.0])), "evenly"),
        (lambda: Map.from_mask(raster(LAND), resolution=10, origin=(100, 230)), "centres"),
        (lambda: Map.from_mask(raster(LAND).rename(x="a", y="b")), "rename"),
        (lambda: Map.from_mask(raster(LAND).drop_vars("x")), "both x and y"),
        (lambda: Map.from_mask(raster(HEIGHTS, scale_factor=2), where=np.signbit), "scale"),
        (lambda: Map(4, 3).block_mask(raster(LAND)[::-1]), "centres"),
        (lambda: Map(4, 3, resolution=10).set_costs(raster(LAND + 1.0)), "centres"),
    ],
)
def test_an_array_that_cannot_be_followed_raises(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_dask_arrays_mask_is_kept():
    def masked(value):
        return da.ma.masked_array(da.full(LAND.shape, value, chunks=2), LAND)

    costly, walled, live = Map(4, 3), Map(bounds=(5, 5, 8, 7)), LiveIndex(Map(4, 3))
    costly.set_costs(masked(2))
    walled.block_mask(masked(False))
    live.block_mask(masked(False))
    for world in (costly, walled, live.snapshot().to_map()):
        assert np.array_equal(world.to_mask(), LAND)
    with pytest.raises(ValueError, match="masked"):
        walled.block(masked(6))


@pytest.mark.parametrize("wrap", [lambda mask: mask, da.from_array])
def test_a_masked_cell_is_no_source(wrap):
    sources = np.ma.masked_array([[True, False, False, True]], [[False, False, False, True]])
    assert Index(Map(4, 1)).field(starts=wrap(sources)).to_array().tolist() == [[0, 1, 2, 3]]
