from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from . import _core
from ._options import File, request
from ._results import Status

_Method: TypeAlias = Literal["auto", "bfs", "dijkstra"]


@dataclass(frozen=True)
class Route:
    """A shortest route. It is true if there is one."""

    status: Status
    length: float
    nodes: list[str]

    def __bool__(self) -> bool:
        return self.status == "reachable"


class RoadGraph:
    """A weighted graph, from (from, to) or (from, to, weight). A node is named by its str()."""

    def __init__(self, edges: Iterable[Sequence[object]], *, directed: bool = False) -> None:
        self._handle = _core.RoadGraph(edges, directed)

    @staticmethod
    def read(
        path: File,
        *,
        format: Literal["auto", "edges", "dimacs"] = "auto",
        directed: bool = False,
        columns: Sequence[str] = (),
    ) -> RoadGraph:
        """From an edge list or a DIMACS .gr."""
        graph = RoadGraph.__new__(RoadGraph)
        how = request("route", None, {}, format=format, directed=directed, columns=columns)
        graph._handle = _core.read_roads(path, how)
        return graph

    def route(self, start: object, goal: object, *, method: _Method = "auto") -> Route:
        """A shortest route."""
        return self.routes([(start, goal)], method=method, threads=1)[0]

    def routes(
        self, pairs: Iterable[tuple[object, object]], *, method: _Method = "auto", threads: int = 0
    ) -> list[Route]:
        """A shortest route for each (start, goal). One search serves all that share an end."""
        names = [(str(start), str(goal)) for start, goal in pairs]
        how = request("route", None, {}, method=method, threads=threads)
        return [Route(*found) for found in self._handle.routes(names, how)]
