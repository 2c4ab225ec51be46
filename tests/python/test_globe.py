import pickle
from pathlib import Path

import numpy as np
import pytest
from gridreach import Index, LiveIndex, Map

ISLES = Path(__file__).parents[2] / "data" / "isles.geojson"
ACROSS = (179.5, 50.5), (-179.5, 50.5)


def test_lengths_are_kilometres_or_as_chosen():
    kilometres = Index.open(ISLES, resolution=1).path(*ACROSS).length
    assert kilometres == pytest.approx(111.195 * np.cos(np.radians(50.5)), rel=1e-4)
    miles = Index(Map.read(ISLES, resolution=1, lengths="nmi"))
    for asked in miles, pickle.loads(pickle.dumps(miles)), LiveIndex(miles):
        assert asked.path(*ACROSS).length == pytest.approx(kilometres / 1.852)
    assert miles.field(ACROSS[0], limit=39).lengths([ACROSS[1]])[0] < 39
    assert miles.field(ACROSS[0], limit=38).lengths([ACROSS[1]])[0] == np.inf


def test_a_radius_is_in_the_unit_of_lengths():
    world = Map.read(ISLES, resolution=1)
    offshore = (179.5, 0.5)  # Two cells south of the island.
    assert Index(world, radius=200).reachable(offshore, offshore)
    assert not Index(world, radius=200, lengths="nmi").reachable(offshore, offshore)


def test_a_mask_may_be_on_the_globe():
    sea = np.zeros((180, 360), dtype=bool)
    index = Index(Map.from_mask(sea, resolution=1, origin=(0, -90), surface="globe"))
    assert index.path((-0.5, 0.5), (0.5, 0.5)).length == pytest.approx(111.19, abs=0.01)


def test_the_plane_has_no_kilometres():
    with pytest.raises(ValueError, match="plane"):
        Index.open(ISLES, resolution=1, extent=(-180, -90, 180, 90), surface="plane", lengths="km")
