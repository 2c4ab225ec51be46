import pickle

import numpy as np
import pytest
from gridreach import Index, Link, LinkTaken, LiveIndex, Map


def house(**frame):
    return Map.stack([Map(5, 3, **frame), Map(4, 2, **frame)])


@pytest.mark.parametrize("kind", [Index, LiveIndex])
def test_points_end_with_their_floor(kind):
    floors = house()
    floors.block((1, 0, 1, 0, 1))
    floors.link((4, 0, 0), (0, 0, 1), cost=3, name="stairs")
    index = kind(floors)
    assert index.floors == [(0, 0, 4, 2), (0, 0, 3, 1)]
    assert index.links == [Link((4, 0, 0), (0, 0, 1), 3, False, "stairs", None, 0)]
    goals = [(3, 1, 1), (1, 0, 1), (4, 0, 1)]
    assert index.status((0, 0, 0), goals).tolist() == ["reachable", "goal-blocked", "goal-outside"]
    path = index.path((0, 0, 0), (0, 1, 1))
    assert path.waypoints.tolist() == [[0, 0, 0], [4, 0, 0], [0, 0, 1], [0, 1, 1]]
    assert (path.length, path.links) == (8, [LinkTaken(0, 1, "stairs")])
    assert path.cells()[-3:].tolist() == [[4, 0, 0], [0, 0, 1], [0, 1, 1]]
    assert index.matrix([(0, 0, 0)], [(0, 0, 1), (1, 0, 0)]).tolist() == [[7, 1]]
    assert index.path((0, 0, 1), (4, 1, 1), snap=1).snapped_to == (3, 1, 1)
    field = index.field(goals=(4, 0, 4, 2, 0))
    assert field.source_rects.tolist() == [[4, 0, 4, 2, 0]]
    assert field.to_array(1).tolist() == [[3, np.inf, 7, 8], [4, 5, 6, 7]]
    assert field.path((0, 0, 1)).links == [LinkTaken(0, 0, "stairs")]
    with pytest.raises(ValueError, match="floor"):
        index.reachable((0, 0), (1, 1))


def test_regions_and_arrays_are_of_one_floor():
    floors = house()
    floors.block((0, 0, 1))
    index = pickle.loads(pickle.dumps(Index(floors)))
    assert index.regions()[1] == (7, (0, 0, 3, 1, 1), (1, 0, 1))
    assert index.labels((0, 0, 1, 0, 1)).tolist() == [[-1, 1]]
    assert floors.to_mask(1).shape == (2, 4)
    starts, goals = index.pairs(20)
    assert (starts[:, 2] == goals[:, 2]).all()
    for refused in (
        index.labels,
        lambda: floors.rects,
        lambda: floors.block_disc((1, 1), 1),
        lambda: floors.block_mask(np.ones((3, 5), bool)),
        lambda: floors.block((4, 0, 1)),
    ):
        with pytest.raises(ValueError, match="floor"):
            refused()


@pytest.mark.parametrize("kind", [lambda floors: floors, LiveIndex])
def test_a_shape_lies_on_one_floor(kind):
    floors = kind(Map.stack([Map(5, 3), Map(4, 3)]))
    floors.block_line([(2, -5, 1), (2, 1, 1)])
    floors.set_disc_cost((0, 0, 0), 0.2, 7)
    with pytest.raises(ValueError, match="one floor"):
        floors.block_polygon([(0, 0, 0), (2, 0, 0), (2, 2, 1)])
    index = floors if isinstance(floors, LiveIndex) else Index(floors)
    assert index.lengths([(0, 0, 1), (4, 0, 0)], [(3, 0, 1), (0, 0, 0)]).tolist() == [7, 10]


def test_links_are_in_the_units_of_the_map():
    floors = house(resolution=0.5)
    floors.link([(0.1, 0.1, 0), (2.1, 0.1, 0)], (0.1, 0.1, 1), [3, 1], one_way=True)
    index = Index(floors)
    assert index.links[1][:4] == ((2.25, 0.25, 0), (0.25, 0.25, 1), 1, True)
    assert index.path((0.6, 0.1, 0), (0.1, 0.1, 1)).length == 2.5
    assert index.path((1, 0, 0), (0, 0, 1), units="cells").length == 5
    assert not index.reachable((0.1, 0.1, 1), (0.1, 0.1, 0))


def test_a_live_link_belongs_to_a_group_and_no_wire_follows_it():
    live = LiveIndex(Map(7, 2, rects=[(3, 0, 3, 1)]))
    with pytest.raises(ValueError, match="obstacle"):
        live.link((0, 0), (3, 0), 1)
    live.link((1, 0), (5, 0), 1, name="bridge", group="roads")
    path = live.path((0, 0), (6, 0))
    live.remove("roads")
    assert (path.links[0].name, live.links) == ("bridge", [])
    assert not live.reachable((0, 0), (6, 0))
    live.block_path(path)
    assert live.snapshot().to_map().to_mask()[0].tolist() == [1, 1, 0, 1, 0, 1, 1]


def test_floors_and_links_are_read_from_files(tmp_path):
    ground, first, links = (tmp_path / name for name in ("0.txt", "1.txt", "links.csv"))
    ground.write_text("...\n...\n")
    first.write_text(".#.\n...\n")
    links.write_text("from_x,from_y,from_floor,to_x,to_y,to_floor,cost\n0,0,0,0,0,1,2\n")
    index = Index.open(ground, floor=[first], links=links)
    assert index.path((0, 0, 0), (2, 0, 1)).length == 6
    with pytest.raises(ValueError, match="read as input"):
        Index(Map.stack([Map.read(ground), Map.read(first)])).draw(window=0).save(first)
    with pytest.raises(TypeError, match="stack"):
        Map.read(ground, floor=[Map(3, 2)])
