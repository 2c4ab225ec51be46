// gridreach._core: the engine's calls, in cells. The package's Python gives them their names,
// keywords, units and documentation.

#pragma once

#include <pybind11/stl/filesystem.h>

#include "arrays.h"
#include "gridreach/gridreach.h"
#include "gridreach/request.h"

namespace gridreach::python {

using File = std::filesystem::path;

// A name from a file need not be UTF-8.
inline py::object TextFrom(const std::string& name) {
  return py::bytes(name).attr("decode")("utf-8", "replace");
}

// What a map or an index says of itself: its bounds, frame, start, goals, floors and coordinate
// system, and the part of its legend that Units need.
inline py::tuple LegendOf(const Rect& bounds, const Legend& legend) {
  std::vector<Rect> floors;
  if (legend.floors != nullptr) {
    for (const Floor& floor : *legend.floors) floors.push_back(floor.bounds);
  }
  return py::make_tuple(
      bounds, legend.frame, legend.start, legend.goal ? std::vector{*legend.goal} : legend.goals,
      floors, TextFrom(legend.crs), Legend{.frame = legend.frame, .floors = legend.floors});
}

// The links of a Map or a LiveIndex as they are now.
template <typename T>
Legend LinksOf(const Locked<T>& self) {
  return self.Read([](const T& map) { return Ok(Legend{.links = map.legend().links}); });
}

// Throws if saving a map with this legend would lose what one of its own files holds.
void CheckSave(const ReadReport* read, const File& path, const Legend& legend);

void BindUnits(py::module_& module);
void BindMaps(py::module_& module);
void BindQuestions(py::module_& module, py::class_<Locked<LiveIndex>>& live);

}  // namespace gridreach::python
