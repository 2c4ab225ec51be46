"""Answers a partitioned table of queries on a Dask cluster.

Run as it is, this starts two local worker processes. For a real cluster, give Client its address.
"""

import gridreach
import numpy as np
import pandas as pd
from dask.distributed import Client


def answer(part: pd.DataFrame, index: gridreach.Index) -> pd.DataFrame:
    starts = part[["from_x", "from_y"]].to_numpy()
    goals = part[["to_x", "to_y"]].to_numpy()
    return part.assign(status=index.status(starts, goals, threads=1))


def answer_all(client: Client, parts: list[pd.DataFrame], index: gridreach.Index) -> pd.DataFrame:
    # Each worker gets the index once, as the bytes of its .gri file.
    shared = client.scatter(index, broadcast=True)
    return pd.concat(client.gather(client.map(answer, client.scatter(parts), index=shared)))


def main() -> None:
    index = gridreach.Index(gridreach.generate("rings", 100_000, 100_000, count=10_000))
    points = np.random.default_rng(1).integers(100_000, size=(8, 10_000, 4))
    parts = [pd.DataFrame(part, columns=["from_x", "from_y", "to_x", "to_y"]) for part in points]
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        print(answer_all(client, parts, index)["status"].value_counts())


if __name__ == "__main__":
    main()
