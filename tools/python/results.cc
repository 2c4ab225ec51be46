// The read-only classes that calls return.

#include "bindings.h"

namespace gridreach::python {
namespace {

// Makes repr() show these attributes.
template <typename Class>
void AddRepr(Class& type, const std::vector<const char*>& names) {
  type.def("__repr__", [names](const py::object& self) {
    py::list fields;
    for (const char* name : names) fields.append(py::str("{}={!r}").format(name, self.attr(name)));
    return py::str("{}({})").format(py::type::of(self).attr("__name__"),
                                    py::str(", ").attr("join")(fields));
  });
}

py::array_t<int64_t> CellsOf(const Path& path) {
  std::vector<Point> cells;
  if (path.found()) cells.reserve(path.straight() + path.diagonal() + 1);
  path.ForEachCell([&](Point cell) {
    cells.push_back(cell);
    return true;
  });
  return ArrayOf(cells);
}

void BindPath(py::module_& module) {
  py::class_<Path> path(module, "Path", "A shortest path. It is true if there is one.");
  path.def("__bool__", &Path::found)
      .def_property_readonly("status", [](const Path& self) { return Name(self.outcome()); })
      .def_property_readonly("length", &Path::length, "In cells. Infinite if there is no path.")
      .def_property_readonly("straight", &Path::straight, "The number of straight steps.")
      .def_property_readonly("diagonal", &Path::diagonal, "The number of diagonal steps.")
      .def_property_readonly("nearest", &Path::nearest, "Where it ends, if not at the goal.")
      .def_property_readonly(
          "waypoints", [](const Path& self) { return ArrayOf(self.waypoints()); },
          "The start, each turn and the end, as rows of (x, y).")
      .def("cells", CellsOf, "Every cell of the path, as rows of (x, y).");
  AddRepr(path, {"status", "length"});
}

void BindFrame(py::module_& module) {
  py::class_<Frame> frame(module, "Frame", "Where a ROS map's cells lie in the world.");
  frame.def_readonly("resolution", &Frame::resolution, "Metres a cell.")
      .def_readonly("yaw", &Frame::yaw)
      .def_property_readonly(
          "origin", [](const Frame& self) { return std::pair(self.origin.x, self.origin.y); })
      .def(
          "cell_at",
          [](const Frame& self, std::pair<double, double> at) {
            return Unwrap(self.CellAt({at.first, at.second}));
          },
          "position"_a, "The cell that holds (x, y) in metres.")
      .def(
          "centre_of",
          [](const Frame& self, Point cell) {
            const Position centre = self.CentreOf(cell);
            return std::pair(centre.x, centre.y);
          },
          "cell"_a, "A cell's centre, in metres.");
  AddRepr(frame, {"resolution", "origin", "yaw"});
}

void BindPicture(py::module_& module) {
  py::class_<Picture>(module, "Picture",
                      "A drawing of a map. Jupyter shows it, and str() gives it as text.")
      .def("__str__", &Picture::ToText)
      .def("_repr_png_",
           [](const Picture& self) { return py::bytes(Call([&] { return EncodePng(self); })); })
      .def(
          "save",
          [](const Picture& self, const std::filesystem::path& path) {
            Call([&] { return SavePng(self, path); });
          },
          "path"_a, "Writes a PNG.")
      .def(
          "to_array",
          [](const Picture& self) {
            return py::array_t<uint8_t>({self.height, self.width, 3}, &self.colours.front().red);
          },
          "Its red, green and blue, of shape (height, width, 3).");
}

}  // namespace

py::bytes Preview(const Index& index) {
  const Picture picture = Call([&] { return Draw(index, {.fit = 600}); });
  return Unwrap(EncodePng(picture));
}

void BindResults(py::module_& module) {
  BindPath(module);
  BindFrame(module);
  BindPicture(module);

  py::class_<Region> region(module, "Region",
                            "A largest set of cells that can all reach each other.");
  region.def_readonly("cells", &Region::cells)
      .def_readonly("bounds", &Region::bounds)
      .def_readonly("sample", &Region::sample, "Its cell with the lowest y, then the lowest x.");
  AddRepr(region, {"cells", "bounds", "sample"});

  py::class_<Wall> wall(module, "Wall", "The blocked cells that separate two points.");
  wall.def_property_readonly("rects", [](const Wall& self) { return ArrayOf(self.rects); })
      .def_readonly("cells", &Wall::cells)
      .def_readonly("bounds", &Wall::bounds)
      .def_readonly("encloses_start", &Wall::encloses_start, "If not, it encloses the goal.")
      .def_readonly("enclosed", &Wall::enclosed, "The region that is shut in.");
  AddRepr(wall, {"cells", "bounds", "encloses_start"});

  py::class_<Route> route(module, "Route", "A shortest route. It is true if there is one.");
  route.def("__bool__", [](const Route& self) { return self.outcome == Outcome::kReachable; })
      .def_property_readonly("status", [](const Route& self) { return Name(self.outcome); })
      .def_readonly("length", &Route::length)
      .def_readonly("nodes", &Route::nodes);
  AddRepr(route, {"status", "length", "nodes"});
}

}  // namespace gridreach::python
