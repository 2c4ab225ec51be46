import numpy as np
import pytest
from gridreach import Index, LiveIndex, Map


@pytest.fixture(params=[Index, LiveIndex])
def split(request):
    return request.param(Map(7, 3, rects=[(2, 0, 3, 2)]))


def test_ends_move_to_cells_that_can_reach_each_other(split):
    assert split.reachable((0, 0), (3, 0), snap=2) is True
    assert split.status((0, 0), (3, 0), snap=1.9) == "goal-blocked"
    assert split.reachable((0, 0), [(2, 1), (6, 1)], snap=1).tolist() == [True, False]
    path = split.path((2, 1), (6, 1), snap=2)
    assert (path.length, path.snapped_from, path.snapped_to) == (2, (4, 1), None)
    paths = split.paths((0, 0), [(1, 0), (2, 2), (6, 0)], snap=1)
    assert [p.snapped_to for p in paths] == [None, (1, 2), None]
    assert split.lengths([(2, 0), (3, 0)], (0, 0), snap=1).tolist() == [1, np.inf]
    assert split.matrix([(2, 0)], [(0, 0), (6, 0)], snap=2).tolist() == [[1, 2]]
    assert split.paths([], [], snap=1) == []


def test_a_field_moves_its_sources_and_points(split):
    field = split.field(goals=(3, 0), snap=1)
    assert field.lengths([(3, 2), (2, 2), (7, 0)]).tolist() == [2, np.inf, 2]
    path = field.path((3, 2))
    assert (path.snapped_from, path.snapped_to) == ((4, 2), (4, 0))
    assert field.paths([(5, 0)])[0].snapped_from is None


def test_the_distance_is_in_the_units_of_the_question():
    index = Index(Map.from_mask(np.array([[0, 1, 1, 1]], dtype=bool), resolution=0.05))
    ends = (0.025, 0.025), (0.175, 0.025)
    assert index.path(*ends, snap=0.15).snapped_to == (0.025, 0.025)
    assert not index.reachable(*ends, snap=0.14)
    assert index.matrix([ends[0]], [ends[1]], snap=0.15).tolist() == [[0]]


def test_what_cannot_snap_is_refused(split):
    with pytest.raises(ValueError, match="closest of several"):
        split.path((0, 0), [(1, 0), (2, 0)], snap=1)
    with pytest.raises(ValueError, match="0 or more"):
        split.reachable((0, 0), (1, 0), snap=-1)
