// Keyword arguments that several functions share. They are named as the command line's flags are.

#pragma once

#include "coordinates.h"
#include "gridreach/io.h"
#include "gridreach/path.h"

namespace gridreach::python {

// Which keywords a function takes.
enum Keywords : unsigned { kModel = 1, kFile = 2 };

// A keyword that is not allowed is a TypeError, and None means the default.
ReadOptions ReadOptionsOf(const py::kwargs& keywords, unsigned allowed);
PathOptions PathOptionsOf(const py::kwargs& keywords);

// From (x1, y1, x2, y2) or "open".
Rect BoundsOf(const py::handle& bounds);

}  // namespace gridreach::python
