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

py::object CellsAt(const Frame& frame,
                   const py::array_t<double, py::array::c_style | py::array::forcecast>& at) {
  if (at.ndim() < 1 || at.ndim() > 2 || at.shape(at.ndim() - 1) != 2) {
    throw py::value_error("expected (x, y) in metres, or an array with such rows");
  }
  std::vector<Point> cells(at.size() / 2);
  for (size_t i = 0; i < cells.size(); ++i)
    cells[i] = Unwrap(frame.CellAt({at.data()[2 * i], at.data()[2 * i + 1]}));
  return at.ndim() == 1 ? py::cast(cells[0]) : ArrayOf(cells);
}

py::object CentresOf(const Frame& frame, const py::object& cells) {
  const Coordinates given(cells);
  py::array_t<double> centres({given.size(), size_t{2}});
  double* out = centres.mutable_data();
  for (const Point cell : given.Points()) {
    const Position centre = frame.CentreOf(cell);
    *out++ = centre.x;
    *out++ = centre.y;
  }
  if (given.is_single()) return py::make_tuple(centres.at(0, 0), centres.at(0, 1));
  return centres;
}

void BindFrame(py::module_& module) {
  py::class_<Frame> frame(module, "Frame", "Where a ROS map's cells lie in the world.");
  frame.def_readonly("resolution", &Frame::resolution, "Metres a cell.")
      .def_readonly("yaw", &Frame::yaw)
      .def_property_readonly(
          "origin", [](const Frame& self) { return std::pair(self.origin.x, self.origin.y); })
      .def("cell_at", CellsAt, "position"_a,
           "The cell that holds (x, y) in metres; or an array of them.")
      .def("centre_of", CentresOf, "cell"_a, "A cell's centre, in metres; or an array of them.");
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
