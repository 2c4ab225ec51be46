"""Prints our seconds and a peer's for the job that is named; or with no name, the jobs."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import field_jobs
import gridreach
import numpy as np
from gridreach import Index, LiveIndex, Map
from numpy.typing import NDArray

Times = tuple[float, float]
RANDOM = np.random.default_rng(1)
PATTERNS: dict[str, Callable[[Any, Any], Any]] = {
    "a checkerboard": lambda x, y: (x + y) % 2 == 0,
    "upright stripes": lambda x, _: x % 2 == 0,
    "flawed stripes": lambda x, _: (x % 2 == 0) | (RANDOM.random(x.shape) < 1e-3),
    "level stripes": lambda _, y: y % 2 == 0,
    "slanted stripes": lambda x, y: (x + y) % 3 == 0,
    "dots": lambda x, y: (x % 2 == 0) & (y % 2 == 0),
    "holes": lambda x, y: (x % 2 == 0) | (y % 2 == 0),
}


def seconds(work: Callable[[], object]) -> float:
    """The median of as many runs as half a second holds."""
    times: list[float] = []
    while sum(times) < 0.5:
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return float(np.median(times))


def mask_of(kind: str, side: int) -> NDArray[np.bool_]:
    from scipy import ndimage

    if kind in PATTERNS:
        y, x = np.indices((side, side))
        return np.asarray(PATTERNS[kind](x, y))
    noise = RANDOM.random((side, side), dtype=np.float32)
    return np.asarray(noise < 0.3 if kind == "speckle" else ndimage.gaussian_filter(noise, 8) > 0.5)


def labels(kind: str, side: int, as_image: bool) -> Times:
    from scipy import ndimage

    mask = mask_of(kind, side)
    free = ~mask

    def ours() -> object:
        index = Index(Map.from_mask(mask), threads=1)
        return index.labels(threads=1) if as_image else index

    return seconds(ours), seconds(lambda: ndimage.label(free))


def cave_run() -> Times:
    with tempfile.TemporaryDirectory() as folder:
        file = f"{folder}/cave.npy"
        gridreach.generate("caves", 16384, 16384, count=16384).save(file)
        ours = [os.environ["GRIDREACH"], "reach", file, "--from=0,0", "--to=0,0", "--threads=1"]
        script = "import sys, numpy, scipy.ndimage as n; n.label(~numpy.load(sys.argv[1]))"
        run = partial(subprocess.run, check=True, stdout=subprocess.DEVNULL)
        return seconds(lambda: run(ours)), seconds(
            lambda: run([sys.executable, "-c", script, file])
        )


def chunked() -> Times:
    import dask
    import dask.array as da
    from dask_image import ndmeasure

    free = da.tile(da.from_array(~mask_of("blobs", 4096), chunks=4096), (8, 8))
    options = {"scheduler": "single-threaded"}
    with dask.config.set(options):
        ours = seconds(lambda: Index(Map.from_mask(~free), threads=1).regions())
        return ours, seconds(lambda: ndmeasure.label(free)[1].compute())


def surface(with_costs: bool) -> Times:
    from skimage.graph import MCP_Geometric

    costs = RANDOM.uniform(1, 10, (2000, 2000)) if with_costs else np.ones((2048, 2048))
    for x, y, length in [] if with_costs else RANDOM.integers(1, 2048, (200, 3)):
        costs[y : y + (length // 4 if x % 2 else 1), x : x + (1 if x % 2 else length // 4)] = np.inf
    walls = np.isinf(costs)

    def ours() -> Any:
        world = Map.from_mask(walls)
        if with_costs:
            world.set_costs(costs)
        index = Index(world, diagonal="squeeze", step_cost="mean", threads=1)
        return index.field(starts=(0, 0)).to_array()

    def theirs() -> Any:
        return MCP_Geometric(costs).find_costs([(0, 0)])[0]

    np.testing.assert_allclose(ours(), theirs(), rtol=1e-9)
    return seconds(ours), seconds(theirs)


def routes() -> Times:
    from scipy import sparse
    from scipy.sparse import csgraph

    ids = np.arange(1_000_000).reshape(1000, 1000)
    tails = np.concatenate([ids[:, :-1].ravel(), ids[:-1].ravel()])
    heads = np.concatenate([ids[:, 1:].ravel(), ids[1:].ravel()])
    weights = RANDOM.uniform(1, 10, len(tails))
    roads = gridreach.RoadGraph(zip(tails.tolist(), heads.tolist(), weights.tolist(), strict=True))
    graph = sparse.csr_array((weights, (tails, heads)), shape=(ids.size, ids.size))
    graph += graph.T
    pairs = [(0, int(goal)) for goal in RANDOM.integers(ids.size, size=100)]
    ours = seconds(lambda: roads.routes(pairs, threads=1))
    return ours, seconds(lambda: csgraph.dijkstra(graph, indices=0, return_predecessors=True))


def wires() -> Times:
    file = Path(os.environ["GRIDREACH_DATA"]) / "chip/obstacles.csv"
    starts = Index.open(file, size=(6767040, 6762560)).pairs(2000)[0]
    ends = zip(
        starts.tolist(),
        (starts + RANDOM.integers(-30_000, 30_000, starts.shape)).tolist(),
        strict=True,
    )
    pairs = [(tuple(a), tuple(b)) for a, b in ends]

    def ours() -> None:
        live = LiveIndex(Map.read(file, size=(6767040, 6762560)))
        for start, goal in pairs:
            if path := live.path(start, goal):
                live.block_path(path)

    def afresh() -> None:
        chip = Map.read(file, size=(6767040, 6762560))
        for start, goal in pairs:
            if path := Index(chip, threads=1).path(start, goal):
                chip.block(np.hstack([path.waypoints[:-1], path.waypoints[1:]]))

    return seconds(ours), seconds(afresh)


def both(job: Callable[[], field_jobs.Works]) -> Times:
    ours, theirs = job()
    return seconds(ours), seconds(theirs)


JOBS: dict[str, Callable[[], Times]] = {
    **{
        f"{kind} of {side}² to {result}; SciPy": partial(labels, kind, side, result == "labels")
        for kind in ("speckle", "blobs")
        for side in (512, 4096)
        for result in ("an index", "labels")
    },
    **{f"{kind} of 4096² to labels; SciPy": partial(labels, kind, 4096, True) for kind in PATTERNS},
    "a whole `reach` run on caves of 16384²; SciPy": cave_run,
    "the regions of a chunked 32768²; dask-image": chunked,
    "a field as an array, 2048² with walls; scikit-image": partial(surface, False),
    "a cost surface, 2000² of random costs; scikit-image": partial(surface, True),
    "100 routes from one start on 10^6 nodes; SciPy": routes,
    **{name: partial(both, job) for name, job in field_jobs.JOBS.items()},
}
if "GRIDREACH_DATA" in os.environ:
    JOBS["2,000 wires on the chip; a new index for each"] = wires

if __name__ == "__main__":
    print(*(JOBS[sys.argv[1]]() if sys.argv[1] else JOBS), sep="\n")
