"""Python's side of interfaces.cc: interfaces.py MAP REQUESTS prints its seconds and its tally."""

import json
import math
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import gridreach
import numpy as np
from gridreach import Index, LiveIndex

Step = Callable[[Any], Any]


def tally_of(paths: Iterable[gridreach.Path]) -> float:
    return math.fsum(1 + path.length for path in paths if len(path.waypoints))


def step_of(request: dict[str, Any]) -> Step:
    """Its places are tuples and arrays already, as a program would hold them."""
    op, keys = request.pop("op"), request
    keys.pop("straight", None)
    if op == "remove":
        return lambda world: world.remove(keys["group"])
    if op == "block":
        cells = np.array(keys.pop("rects"))
        return lambda world: world.block(cells, **keys)
    if op == "set":
        origin, mask = tuple(keys["origin"]), np.array([list(row) for row in keys["rows"]]) == "#"
        return lambda world: world.set_tiles(origin, mask)
    if op == "field":
        base, points = tuple(keys["to"]), np.array(keys["points"])
        return lambda world: tally_of(world.field(goals=base).paths(points))
    if "queries" in keys:
        starts, goals = np.hsplit(np.array(keys.pop("queries")), 2)
        if op == "reach":
            return lambda world: world.visible(starts, goals, threads=1).sum()
        return lambda world: tally_of(world.paths(starts, goals, threads=1, **keys))
    start, goal = tuple(keys.pop("from")), tuple(keys.pop("to"))
    if op == "reach":
        return lambda world: world.visible(start, goal)
    return lambda world: tally_of([world.path(start, goal, **keys)])


def main(file: str, script: str) -> None:
    requests = [json.loads(line) for line in Path(script).read_text().splitlines()]
    edits = any(request["op"] in ("block", "set") for request in requests)
    steps = [step_of(request) for request in requests]
    units: Any = Index.open(file).frame and "map"
    began = time.perf_counter()
    index = Index.open(file, threads=1, units=units)
    world = LiveIndex(index) if edits else index
    tally = sum(step(world) or 0 for step in steps)
    print(time.perf_counter() - began, tally)


if __name__ == "__main__":
    main(*sys.argv[1:])
