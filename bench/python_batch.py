"""Prints the mean seconds for each of 10^6 uniform queries on scatter, as int64 arrays."""

import timeit

import gridreach
import numpy as np

SIDE = 100_000
QUERIES = 1_000_000
BATCHES = 20

index = gridreach.Index(gridreach.generate("scatter", SIDE, SIDE))
starts, goals = np.random.default_rng(1).integers(SIDE, size=(2, QUERIES, 2))
seconds = timeit.timeit(lambda: index.reachable(starts, goals, threads=1), number=BATCHES)
print(seconds / BATCHES / QUERIES)
