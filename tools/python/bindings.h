// Each class is bound in the file of its name.

#pragma once

#include <pybind11/stl/filesystem.h>

#include <memory>

#include "gridreach/gridreach.h"
#include "options.h"

namespace gridreach::python {

using namespace pybind11::literals;  // NOLINT(google-build-using-namespace): for "name"_a.

// A Map that is copied before a change if work without the GIL is still reading it.
class SharedMap {
 public:
  explicit SharedMap(Map map) : map_(std::make_shared<Map>(std::move(map))) {}

  std::shared_ptr<const Map> Share() const { return map_; }
  const Map* operator->() const { return map_.get(); }
  Map& ToChange() {
    if (map_.use_count() > 1) map_ = std::make_shared<Map>(*map_);
    return *map_;
  }

 private:
  std::shared_ptr<Map> map_;
};

// An Index, and a PathFinder that is kept between calls for the sake of its memory.
struct IndexWithFinder {
  Index index;
  std::shared_ptr<PathFinder> finder;  // Null while a thread is using it.
  PathOptions finder_options;
};

// For Index and LiveIndex.
template <typename Built>
Built BuildFrom(const SharedMap& map, const py::kwargs& keywords, const Model& base = {}) {
  const ReadOptions options = ReadOptionsOf(keywords, kModel);
  return Call([&, shared = map.Share()] {
    return Built::Build(*shared, options.model.Over(base, shared->legend().cell_size()),
                        options.max_rooms);
  });
}

// What Jupyter shows.
py::bytes Preview(const Index& index);

void BindResults(py::module_& module);
void BindMap(py::module_& module);
void BindIndex(py::module_& module);
void BindLive(py::module_& module);
void BindRoads(py::module_& module);

}  // namespace gridreach::python
