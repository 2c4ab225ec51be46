// Places in a caller's units, to and from cells.

#include "gridreach/units.h"

#include "bindings.h"

namespace gridreach::python {
namespace {

// Each row is a point or a rectangle, with its floor if there are floors.
py::array CellsAt(const Units& units, const Dense<double>& places) {
  const auto columns = static_cast<size_t>(places.shape(1));
  const bool are_points = columns == units.dimensions();
  py::array_t<int64_t> cells({places.shape(0), py::ssize_t{are_points ? 2 : 4}});
  const auto convert = [&, numbers = places.data(), out = cells.mutable_data()](size_t first,
                                                                                size_t count) {
    for (size_t i = first; i < first + count; ++i) {
      const auto [x1, y1, x2, y2] = Unwrap(units.RectOf({numbers + i * columns, columns}));
      const size_t width = are_points ? 2 : 4;
      std::copy_n(std::array{x1, y1, x2, y2}.begin(), width, out + i * width);
    }
    return absl::OkStatus();
  };
  Call([&, count = places.shape(0)] { return InChunks(count, kChunk, convert); });
  return cells;
}

// The same with no arrays, for points that are all tuples of Python's own numbers. Otherwise it
// gives nothing, as it does if they are all integers and those are not taken.
std::optional<std::vector<Point>> CellsOfTuples(const Units& units, const py::tuple& points,
                                                bool takes_integers) {
  std::vector<double> numbers;
  for (const py::handle point : points) {
    if (!PyTuple_CheckExact(point.ptr()) || py::len(point) != units.dimensions()) return {};
    for (const py::handle number : py::reinterpret_borrow<py::tuple>(point)) {
      if (!PyFloat_CheckExact(number.ptr()) && !PyLong_CheckExact(number.ptr())) return {};
      takes_integers = takes_integers || PyFloat_CheckExact(number.ptr());
      numbers.push_back(PyFloat_AsDouble(number.ptr()));
      if (PyErr_Occurred() != nullptr) throw py::error_already_set();
    }
  }
  if (!takes_integers) return {};
  std::vector<Point> cells;
  for (size_t i = 0; i < numbers.size(); i += units.dimensions())
    cells.push_back(Unwrap(units.CellOf(std::span(numbers).subspan(i, units.dimensions()))));
  return cells;
}

// The centre of each cell, or of both corners of each rectangle; and then any floor.
template <typename T>
py::array PlacesAs(const Units& units, const Coordinates& given) {
  const size_t corners = given.columns() / 2;
  py::array_t<T> places({given.size(), 2 * corners + (units.has_floors() ? 1 : 0)});
  T* out = places.mutable_data();
  const auto convert = [&](size_t first, size_t count) {
    std::vector<Point> cells(count * corners);
    for (size_t i = 0; i < corners && count > 0; ++i)
      given.Read(first, count, static_cast<int64_t>(2 * i), &cells[i], corners);
    for (size_t i = 0; i < cells.size(); ++i) {
      const Position at = units.PositionOf(cells[i]);
      *out++ = static_cast<T>(at.x);
      *out++ = static_cast<T>(at.y);
      if (units.has_floors() && i % corners == corners - 1) *out++ = units.FloorOf(cells[i]);
    }
    return absl::OkStatus();
  };
  Call([&] { return InChunks(given.size(), kChunk, convert); });
  return places;
}

py::array PlacesOf(const Units& units, const py::object& given) {
  const Coordinates cells(given, 0);
  return units.frame() ? PlacesAs<double>(units, cells) : PlacesAs<int64_t>(units, cells);
}

py::array CellsOfShape(const Units& units, const std::string& kind,
                       const std::vector<Dense<double>>& parts, double size,
                       const std::string& cover, Rect bounds) {
  using enum Units::Outline::Kind;
  Units::Outline outline = {.kind = kind == "polygon" ? kPolygon
                                    : kind == "line"  ? kLine
                                                      : kDisc,
                            .size = size,
                            .cover = Unwrap(ParseCoverRule(cover))};
  for (const Dense<double>& part : parts) outline.parts.emplace_back(part.data(), part.size());
  return ArrayOf(Call([&] { return units.CellsOf(outline, bounds); }));
}

py::tuple TupleOf(const Link& link) {
  return py::make_tuple(link.from, link.to, link.cost, link.one_way, TextFrom(link.name),
                        TextFrom(link.group), link.number);
}

}  // namespace

void BindUnits(py::module_& module) {
  py::class_<Legend>(module, "Legend")
      .def("links",
           [](const Legend& self) {
             py::list links;
             for (const Link& link : self.ListLinks()) links.append(TupleOf(link));
             return links;
           })
      .def("link_name", [](const Legend& self, int64_t number) {
        const Link* const link = self.FindLink(number);
        return TextFrom(link != nullptr ? link->name : "");
      });

  py::class_<Units>(module, "Units")
      .def(py::init<std::optional<Frame>>())
      .def("facts",
           [](const Units& self) {
             return std::tuple(self.frame(), self.has_floors(), self.cell_size());
           })
      .def("cells", CellsAt)
      .def("cells_of_tuples", CellsOfTuples)
      .def("places", PlacesOf)
      .def("shape", CellsOfShape)
      .def("spacing", [](const Units& self, double given) { return Unwrap(self.SpacingOf(given)); })
      .def("window", [](const Units& self,
                        const std::string& text) { return Unwrap(self.ParseWindow(text)); })
      .def("array_window", [](const Units& self, std::optional<Rect> window, Rect bounds) {
        return Unwrap(self.ArrayWindow(window, bounds));
      });
  module.def("units", [](const Legend& legend, const Request& request) {
    return Unwrap(Units::Of(legend, request.in_cells, request.read.lengths));
  });
  module.def("check_frame", [](const Frame& frame) { Unwrap(frame.Check()); });
}

}  // namespace gridreach::python
