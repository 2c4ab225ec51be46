import pickle

import numpy as np
import pytest
from gridreach import Index, LiveIndex, Map


def picture(live):
    mask = live.snapshot().to_map().to_mask()
    return "/".join("".join(row) for row in np.where(mask, "#", "."))


def test_removing_a_group_leaves_what_was_under_it():
    live = LiveIndex(Map(5, 1, cells=[(1, 0)]))
    live.block([(1, 0), (2, 0)], group="laser")
    live.block_line([(2, 0), (4, 0)], group=0)
    live.clear((0, 0, 4, 0), group="other")
    live.clear((3, 0), group=0)
    assert (picture(live), live.groups) == (".##.#", ["0", "laser"])
    live.mark()
    live.remove("laser")
    live.remove(0)
    assert (picture(live), live.groups) == (".#...", [])
    live.undo()
    assert picture(live) == ".##.#"
    with pytest.raises(ValueError, match="own group"):
        live.remove(None)
    with pytest.raises(ValueError, match="LiveIndex"):
        Map(5, 1).block((0, 0), group="laser")


def test_a_wire_and_its_cost_can_be_ripped_up():
    live = LiveIndex(Map(5, 5))
    live.block_path(live.path((2, 0), (2, 4)), group="wire")
    assert not live.reachable((0, 0), (4, 0))
    live.remove("wire")
    live.set_cost((2, 0, 2, 4), 10, group="wire")
    assert live.path((0, 0), (4, 0)).length == 13
    live.remove("wire")
    assert live.path((0, 0), (4, 0)).length == 4
    assert live.would_cut([(1, 0), (0, 1)], (0, 0), (4, 0))


@pytest.mark.parametrize(
    "rows",
    [
        ["..#", "#.."],
        "..#\n#..\n",
        np.array(["..#", "#.."]),
        [[0, 0, 1], [1, 0, 0]],
        np.array([[0, 0, 1], [1, 0, 0]], bool),
        np.array([[0, 1], [0, 0], [1, 0]], np.uint8).T,
        np.ma.masked_equal([[0, 0, 1], [-1, 0, 0]], -1),
    ],
)
def test_a_chunk_is_blocked_and_cleared_at_once(rows):
    live = LiveIndex(Map(4, 3, rects=[(0, 0, 3, 2)]))
    live.set_tiles((1, 1), rows)
    assert picture(live) == "####/#..#/##.."


@pytest.mark.parametrize(
    ("rows", "cause"),
    [(["..", "."], "one length"), ([".T"], "not 'T'"), ([[0, 100]], "not 100"), ([1], "two dim")],
)
def test_a_bad_chunk_is_refused(rows, cause):
    with pytest.raises(ValueError, match=cause):
        LiveIndex(Map(4, 3)).set_tiles((0, 0), rows)


def test_a_saved_index_keeps_the_groups_and_no_other_file_may_lose_them(tmp_path):
    source = tmp_path / "map.txt"
    Map(4, 1, cells=[(1, 0)]).save(source)
    live = LiveIndex(Map.read(source))
    live.block((1, 0, 2, 0), group="door")
    with pytest.raises(ValueError, match="read as input"):
        live.snapshot().save(source)
    live.snapshot().save(tmp_path / "map.gri")
    for saved in (Index.open(tmp_path / "map.gri"), pickle.loads(pickle.dumps(live.snapshot()))):
        again = LiveIndex(saved)
        again.remove("door")
        assert picture(again) == ".#.."

    walled = live.snapshot().to_map()
    walled.block((2, 0))
    again = LiveIndex(walled)
    again.remove("door")
    assert picture(again) == ".##."


def test_a_scan_may_have_beams_with_no_hit_and_a_session_saves(tmp_path):
    live = LiveIndex(Map(9, 1))
    live.block([(np.inf, 0), (4, 0), (np.nan, 0), (99, 0)], group="laser", clip=True)
    live.save(tmp_path / "session.gri")
    again = LiveIndex(Index.open(tmp_path / "session.gri"))
    assert not again.reachable((0, 0), (8, 0))
    again.remove("laser")
    assert again.reachable((0, 0), (8, 0))
