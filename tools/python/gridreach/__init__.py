"""Exact reachability and shortest paths on grids too big to store.

Points are (x, y): column, then row. Masks and cost arrays are indexed [y, x], as images are.
Rectangles are (x1, y1, x2, y2), with both corners included. On a map with a Frame, places and
lengths are in its units, such as metres, unless units="cells" is given. On a map with floors,
each place ends with its floor.

    >>> world = gridreach.Map(100_000, 100_000, rects=[(0, 10, 99_998, 10)])
    >>> gridreach.Index(world).path((0, 0), (0, 99_999)).length
    299997.0
"""

from ._core import LimitError, __version__
from ._index import Index, LiveIndex
from ._map import Map, generate
from ._results import Breach, Field, Link, LinkTaken, Path, Picture, Region, Wall
from ._roads import RoadGraph, Route
from ._units import Frame

__all__ = [
    "Breach",
    "Field",
    "Frame",
    "Index",
    "LimitError",
    "Link",
    "LinkTaken",
    "LiveIndex",
    "Map",
    "Path",
    "Picture",
    "Region",
    "RoadGraph",
    "Route",
    "Wall",
    "__version__",
    "generate",
]
