import operator
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from functools import partial
from pathlib import Path

import gridreach
import numpy as np
import pytest
from gridreach import Index, LiveIndex, Map, RoadGraph
from scipy import sparse

DATA = Path(__file__).parents[2] / "data"


@pytest.fixture
def split():
    return Index(Map(5, 3, rects=[(2, 0, 2, 2)]))


def test_masks_are_y_x_and_points_are_x_y():
    mask = np.zeros((2, 5), dtype=bool)
    mask[1, 3] = True
    stored_zero = sparse.coo_array(([1, 0], ([1, 0], [3, 0])), shape=(2, 5))
    for world in (
        Map.from_mask(mask),
        Map.from_mask(np.asfortranarray(mask)),
        Map.from_sparse(sparse.csr_matrix(mask)),
        Map.from_sparse(stored_zero),
        Map(5, 2, cells=[(3, 1)]),
    ):
        assert world.bounds == (0, 0, 4, 1)
        assert world.cells.tolist() == [[3, 1]]


@pytest.mark.parametrize(
    "dtype", ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", ">i4", ">i8", "O"]
)
def test_any_integer_dtype_and_strides(split, dtype):
    table = np.array([[0, 9, 0, 1, 2], [1, 9, 1, 4, 0], [0, 9, 0, 2, 2]], dtype=dtype)
    expected = ["goal-blocked", "unreachable", "reachable"]
    for rows in (table[::-1], np.asfortranarray(table[::-1])):
        assert split.status(rows[:, 0:3:2], rows[:, 3:]).tolist() == expected


@pytest.mark.parametrize(
    "point",
    [
        (2**32, 0),
        (0, -(2**30)),
        (2**70, 0),
        np.array([2**64 - 1, 0], dtype="u8"),
        np.array([[0, 0], [0, 2**31 - 1]], dtype="i4"),
    ],
)
def test_a_value_out_of_range_raises(split, point):
    with pytest.raises(ValueError, match="beyond the limit"):
        split.reachable((0, 0), point)
    with pytest.raises(ValueError, match="beyond the limit"):
        Map(5, 5).block(point, clip=True)


def test_single_points_give_plain_values_and_empty_arrays_work(split):
    assert split.reachable((0, 0), [1, 2]) is True
    assert split.status((0, 0), np.array([7, 7])) == "goal-outside"
    assert split.region_ids((4, 0)) == 1
    assert split.reachable([], []).shape == (0,)
    assert split.paths((0, 0), []) == []


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda i: i.reachable((0.5, 0), (1, 1)), TypeError, "integers"),
        (lambda i: i.reachable((0, 0, 0), (1, 1)), ValueError, "shape"),
        (lambda i: i.reachable([(0, 0)] * 2, [(1, 1)] * 3), ValueError, "2 starts for 3 goals"),
        (lambda i: i.path((0, 0), (1, 1), metod="bfs"), TypeError, "metod"),
        (lambda i: Index(i.to_map(), diagonal=True), ValueError, "squeeze"),
        (lambda i: Index(i.to_map(), agent=1.5), TypeError, "agent"),
        (lambda i: Index(i.to_map(), max_rooms=1), gridreach.LimitError, "rooms"),
        (lambda i: i.to_map().set_costs(np.ones((5, 3))), ValueError, r"\[y, x\]"),
        (lambda i: i.to_map().block((1, 4)), ValueError, "outside"),
        (lambda i: Map(5), TypeError, "height"),
        (lambda i: Map.from_mask([[0, 1]]), TypeError, "boolean"),
        (lambda i: Map.read(DATA / "gone.txt"), FileNotFoundError, "gone.txt"),
        (lambda i: Map.read(DATA / "roads.csv"), ValueError, "roads.csv:2"),
    ],
)
def test_errors_are_ordinary_exceptions(split, call, error, message):
    with pytest.raises(error, match=message):
        call(split)


def test_paths_walls_and_nearest_cells(split):
    assert split.path((0, 0), (0, 2)).cells().tolist() == [[0, 0], [0, 1], [0, 2]]
    assert not split.path((0, 0), (4, 0))
    assert split.path((0, 0), (4, 0), nearest=True).waypoints.tolist() == [[0, 0], [1, 0]]
    assert [path.length for path in split.paths((0, 0), [(1, 1), (3, 1)])] == [2, np.inf]
    assert split.wall((0, 0), (4, 0)).rects.tolist() == [[2, 0, 2, 2]]
    assert split.wall((0, 0), (1, 0)) is None
    assert split.nearest((0, 0), (4, 1)) == (1, 1)


def test_files_take_the_commands_options():
    world = Map.read(DATA / "tiles.txt", costs={"~": 5, "^": 2})
    assert Index(world).path(world.start, world.goal).length == 24
    for radius, expected in [(0.1, True), (0.3, False)]:
        office = Index.open(DATA / "office/office.yaml", radius=radius)
        ends = office.frame.cell_at((0, 4.5)), office.frame.cell_at((9, 5))
        assert office.reachable(*ends, units="cells") is expected
        assert office.reachable((0, 4.5), (9, 5)) is expected
    assert np.array_equal(office.frame.cell_at(office.frame.centre_of(ends)), ends)


def test_an_index_saves_and_pickles(tmp_path):
    index = Index(gridreach.generate("maze", 99, 99), diagonal="clear")
    index.save(tmp_path / "maze.gri")
    expected = index.path((0, 0), (98, 98)).length
    for copy in (pickle.loads(pickle.dumps(index)), Index.open(tmp_path / "maze.gri")):
        assert copy.path((0, 0), (98, 98)).length == expected


def test_live_edits(split):
    live = LiveIndex(split.to_map())
    live.clear((2, 2))
    assert live.would_cut((2, 1, 2, 2), (0, 0), (4, 0))
    assert live.snapshot().path((0, 0), (4, 0)).length == live.path((0, 0), (4, 0)).length == 8
    assert live.reachable((0, 0), [(4, 0), (2, 0)]).tolist() == [True, False]
    live.block((2, 2))
    assert live.status((0, 0), (4, 0)) == "unreachable"


def test_a_live_index_keeps_an_indexs_rules():
    live = LiveIndex(Index(Map(3, 3), diagonal="squeeze", diagonal_cost=1))
    assert live.snapshot().path((0, 0), (2, 2)).length == 2


def test_routes():
    assert RoadGraph([(1, 2, 0.5), (2, 3, 1)]).route(3, 1).nodes == ["3", "2", "1"]
    roads = RoadGraph.read(DATA / "roads.csv")
    routes = roads.routes([("Aldmoor", "Highwick"), ("Aldmoor", "Inchmorrow")])
    assert [route.length for route in routes] == [61, np.inf]


def test_pictures(split):
    assert str(split.draw((0, 0), (4, 2), width=5)) == "S.X..\n..X..\n..X.E\n"
    assert split.draw(width=10).to_array().shape == (6, 10, 3)
    for shown in (split, split.to_map(), split.draw()):
        assert shown._repr_png_().startswith(b"\x89PNG")


@pytest.fixture
def ctrl_c():
    # A process started in the background inherits SIGINT as ignored.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, inherited)


@pytest.mark.usefixtures("ctrl_c")
def test_long_work_releases_the_gil_and_can_be_interrupted():
    index = Index(gridreach.generate("blocks", 100_000, 100_000))
    starts, goals = np.random.default_rng(1).integers(100_000, size=(2, 100_000, 2))
    # The batch would take minutes, and the timer's thread needs the GIL.
    threading.Timer(0.5, os.kill, (os.getpid(), signal.SIGINT)).start()
    began = time.monotonic()
    with pytest.raises(KeyboardInterrupt):
        index.lengths(starts, goals)
    assert time.monotonic() - began < 30
    assert index.path((0, 0), (0, 0)).length == 0


LONG_WORK = {
    "a radius": lambda: partial(Index, gridreach.generate("scatter", 10**5, 10**5), radius=30),
    "a live index": lambda: partial(
        LiveIndex, gridreach.generate("comb", 10**7, 10**7, count=10**6)
    ),
    "a path's cells": lambda: Index(Map(bounds="open")).path((0, 0), (400_000_000, 0)).cells,
}


@pytest.mark.usefixtures("ctrl_c")
@pytest.mark.parametrize("name", LONG_WORK)
def test_ctrl_c_stops_each_kind_of_long_work(name):
    work = LONG_WORK[name]()
    finished = []
    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        finished.extend(map(operator.methodcaller("__call__"), [work]))  # No Python runs between.
    assert not finished


def test_a_map_is_usable_after_running_out_of_memory():
    script = """
import resource, gridreach, numpy as np
world = gridreach.Map(10**6, 10**6)
cells = np.random.default_rng(1).integers(10**6, size=(10**5, 2))
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 2**26, resource.RLIM_INFINITY))
try:
    while True:
        world.block(cells)
        cells[:, 0] = (cells[:, 0] + 1) % 10**6
except MemoryError:
    resource.setrlimit(resource.RLIMIT_AS, (resource.RLIM_INFINITY,) * 2)
world.block((7, 7))
print(gridreach.Index(world).status((7, 7), (0, 0)))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "start-blocked\n"


def test_a_frames_units_are_used_and_integers_are_not_guessed():
    office = Index.open(DATA / "office/office.yaml")
    with pytest.raises(ValueError, match="units="):
        office.path((0, 4), (10, 0))
    metres = office.path((0, 4), (10, 0), units="map").length
    cells = office.path(*office.frame.cell_at([(0, 4), (10, 0)]), units="cells").length
    assert metres == pytest.approx(cells * office.frame.resolution)
    mask = Map.from_mask(np.eye(4, dtype=bool), resolution=0.5, origin=(10, 20))
    assert Index(mask).status((10.6, 20.1), (10.6, 20.6)) == "goal-blocked"


def test_masked_cells_and_costs_that_are_not_finite_are_blocked():
    masked = np.ma.array([[False, False, True]], mask=[[True, False, False]])
    assert Map.from_mask(masked).to_mask().tolist() == [[True, False, True]]
    world = Map(4, 1)
    world.set_costs(np.ma.array([[1, np.nan, np.inf, 2]], mask=[[True, False, False, False]]))
    assert world.to_mask().tolist() == [[True, True, True, False]]


def test_messages_name_keywords_and_no_input_is_overwritten(tmp_path):
    (tmp_path / "a.txt").write_text("1 2\n")
    with pytest.raises(ValueError, match="size=") as error:
        Map.read(tmp_path / "a.txt")
    assert "--" not in str(error.value)
    with pytest.raises(ValueError, match="not both"):
        Map.read(tmp_path / "a.txt", size=(3, 3), bounds="open")
    (tmp_path / "a.txt").write_text("S.E\n")
    with pytest.raises(ValueError, match="read as input"):
        Map.read(tmp_path / "a.txt").save(tmp_path / "a.txt")


def test_the_stubs_match_the_module(tmp_path):
    command = [sys.executable, "-m", "mypy.stubtest", "gridreach._core"]
    source = {"MYPYPATH": str(DATA.parent / "tools/python")}
    subprocess.run(command, check=True, cwd=tmp_path, env=os.environ | source)


def test_a_live_edit_that_runs_out_of_memory_changes_nothing():
    script = """
import resource, gridreach
live = gridreach.LiveIndex(gridreach.Map(10**5, 10**5))
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 2**23, resource.RLIM_INFINITY))
try:
    for at in range(10, 10**5, 10):
        for wall in (0, at, 99_999, at), (at, 0, at, 99_999):
            live.block(wall)
except MemoryError:
    resource.setrlimit(resource.RLIMIT_AS, (resource.RLIM_INFINITY,) * 2)
cells = [(along, at) if wall[0] == 0 else (at, along) for along in range(5, 10**5, 10)]
print(live.reachable(cells, cells).all())
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "True\n"


def test_a_child_answers_though_it_was_forked_in_another_threads_first_path():
    script = """
import os, signal, threading, time, warnings, gridreach
warnings.simplefilter("ignore")
index = gridreach.Index(gridreach.generate("city", 10**5, 10**5))
ends = (0, 0), (99_999, 99_999)
threading.Thread(target=index.path, args=ends).start()
time.sleep(0.05)
if (child := os.fork()) == 0:
    signal.alarm(60)
    os._exit(0 if index.path(*ends) else 1)
print(os.waitpid(child, 0)[1])
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "0\n"


def test_a_live_index_has_marks_batches_and_several_starts():
    live = gridreach.LiveIndex(Map(9, 3))
    live.mark()
    live.block((4, 0, 4, 2))
    assert live.lengths((0, 0), [(3, 0), (8, 0)]).tolist() == [3, np.inf]
    assert live.path([(3, 0), (8, 2), (8, 0)], (5, 0)).start_choice == 2
    with pytest.warns(UserWarning, match="unusable_sources"):
        assert live.field([(0, 0), (4, 1)]).unusable_sources == [1]
    live.undo()
    assert live.matrix([(0, 0)], [(3, 0), (8, 0)]).tolist() == [[3, 8]]
    with pytest.raises(ValueError, match="no mark"):
        live.undo()


def test_a_field_with_no_usable_source_warns():
    index = Index(Map(3, 2, cells=[(1, 1)]))
    with pytest.warns(UserWarning, match="every source"):
        index.field(goals=[(1, 1), (1, 2)])
    with pytest.warns(UserWarning, match="unusable_sources"):
        field = index.field(goals=[(1, 1), (0, 0)])
    assert [path.length for path in field.paths([(2, 0), (2, 1), (1, 1)])] == [2, 3, np.inf]


@pytest.mark.parametrize("kind", [Index, LiveIndex])
def test_a_field_spreads_from_rectangles_or_a_mask(kind):
    index = kind(Map(bounds=(5, 5, 10, 7), cells=[(5, 6)]))
    field = index.field(goals=[(5, 7, 6, 5), (10, 5, 10, 5)])
    lengths = [[0, 0, 1, 2, 1, 0], [np.inf, 0, 1, 2, 2, 1], [0, 0, 1, 2, 3, 2]]
    assert field.to_array().tolist() == lengths
    assert field.sources([(7, 7), (9, 5)]).tolist() == [0, 1]
    assert field.path((8, 7)).waypoints.tolist() == [[8, 7], [6, 7]]

    mask = np.array(lengths) == 0
    field = index.field(starts=mask)
    assert field.to_array().tolist() == lengths
    assert field.source_rects[field.sources((9, 5))].tolist() == [10, 5, 10, 5]
    assert index.field(np.ma.masked_array(np.ones_like(mask), ~mask)).lengths((8, 5)) == 2
    assert np.isinf(index.field(np.zeros_like(mask)).to_array()).all()
    with pytest.raises(ValueError, match=r"shape must be \(3, 6\)"):
        index.field(mask.T)
    with pytest.warns(UserWarning, match="every source"):
        index.field((0, 0, 4, 9))


def test_a_mask_is_laid_on_a_map_and_is_no_file():
    keep_out = np.array([[True, False, False], [False, True, True]])
    yard = Map(bounds=(5, 5, 7, 6))
    yard.block_mask(keep_out)
    assert (yard.to_mask() == keep_out).all()
    with pytest.raises(ValueError, match="shape"):
        yard.block_mask(keep_out.T)
    with pytest.raises(TypeError, match="block_mask"):
        Map.read(DATA / "tiles.txt", add=keep_out)


def test_a_radius_in_metres_is_not_taken_for_cells():
    office = Map.read(DATA / "office/office.yaml", units="cells")
    with pytest.raises(ValueError, match="6 cells"):
        Index(office, radius=0.3)


def test_whole_floats_are_cells():
    world = Map(5, 3, cells=np.array([[1.0, 0.0]], np.float32), rects=[(1.0, 1, 1, 1.0)])
    assert Index(world).path((0.0, 0), np.array([2.0, 0.0])).length == 6
    for wrong, error in ((np.nan, TypeError), (np.inf, TypeError), (1e30, ValueError)):
        with pytest.raises(error):
            world.block((wrong, 0.0))


def test_a_box_on_a_frame_takes_no_cell_beyond_its_far_border():
    yard = Map(3, 3, resolution=1.0)
    yard.block((0.0, 0.0, 1.0, 1.0))
    assert yard.to_mask(window=(0.0, 0.0, 2.0, 1.0)).tolist() == [[True, False]]
