// gridreach._core: the engine's calls, in cells. The package's Python gives them their names,
// keywords, units and documentation.

#pragma once

#include <pybind11/stl/filesystem.h>

#include "arrays.h"
#include "gridreach/gridreach.h"
#include "gridreach/request.h"

namespace gridreach::python {

using File = std::filesystem::path;

// What a map or an index says of itself: its bounds, frame, start and goals.
inline py::tuple LegendOf(const Rect& bounds, const Legend& legend) {
  return py::make_tuple(bounds, legend.frame, legend.start,
                        legend.goal ? std::vector{*legend.goal} : legend.goals);
}

void BindMaps(py::module_& module);
void BindQuestions(py::module_& module, py::class_<Locked<LiveIndex>>& live);

}  // namespace gridreach::python
