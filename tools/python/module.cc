// Options, units and road graphs.

#include "absl/strings/str_join.h"
#include "bindings.h"
#include "gridreach/units.h"

namespace gridreach::python {
namespace {

std::string TextOf(const py::handle& value) {
  return py::hasattr(value, "__fspath__") ? value.cast<File>().string()
                                          : py::str(value).cast<std::string>();
}

// A keyword's value is one item, a collection of them, or a mapping of tiles to costs.
void SetOption(Request& request, const std::string& name, const py::object& value) {
  const Option* option = FindOption(request.op, name);
  if (option == nullptr || (option->kind == Option::Kind::kWhole && !PyIndex_Check(value.ptr()))) {
    throw py::type_error(name + " cannot be " + py::repr(value).cast<std::string>());
  }
  std::vector<std::string> items;
  if (option->kind == Option::Kind::kSwitch) {
    items = {py::bool_(value) ? "true" : "false"};
  } else if (py::isinstance<py::str>(value) || !py::isinstance<py::iterable>(value)) {
    items = {TextOf(value)};
  } else {
    const bool is_mapping = py::hasattr(value, "keys");
    for (const py::handle item : value) {
      items.push_back(TextOf(item) + (is_mapping ? "=" + TextOf(value[item]) : ""));
    }
  }
  if (option->kind != Option::Kind::kList && option->kind != Option::Kind::kRepeated) {
    items = {absl::StrJoin(items, ",")};
  }
  for (const std::string& item : items) Unwrap(option->SetItem(request, item));
}

// Rows of two numbers are points. Rows of four are rectangles, or if `cover`, windows.
py::array CellsAt(const Frame& frame, const Dense<double>& places, bool cover) {
  py::array_t<int64_t> cells({places.shape(0), places.shape(1)});
  const auto* at = reinterpret_cast<const Position*>(places.data());
  int64_t* out = cells.mutable_data();
  const bool are_points = places.shape(1) == 2;
  const auto convert = [&](size_t first, size_t count) {
    const auto put = [&](Point cell) { *out++ = cell.x, *out++ = cell.y; };
    for (size_t i = first; i < first + count; ++i) {
      if (are_points) {
        put(Unwrap(frame.CellAt(at[i])));
        continue;
      }
      const Rect rect =
          Unwrap((frame.*(cover ? &Frame::CoverOf : &Frame::RectAt))(at[2 * i], at[2 * i + 1]));
      put(rect.low()), put(rect.high());
    }
    return absl::OkStatus();
  };
  Call([&, count = places.shape(0)] { return InChunks(count, kChunk, convert); });
  return cells;
}

py::array CentresOf(const Frame& frame, const py::object& given) {
  const Coordinates cells(given);
  py::array_t<double> centres({cells.size(), size_t{2}});
  auto* out = reinterpret_cast<Position*>(centres.mutable_data());
  const auto convert = [&](size_t first, size_t count) {
    for (const Point cell : cells.Points(first, count)) *out++ = frame.CentreOf(cell);
    return absl::OkStatus();
  };
  Call([&] { return InChunks(cells.size(), kChunk, convert); });
  return centres;
}

RoadGraph MakeRoads(const py::iterable& edges, bool directed) {
  RoadGraph::Builder builder(directed);
  for (const py::handle edge : edges) {
    const py::tuple fields(py::reinterpret_borrow<py::object>(edge));
    if (py::isinstance<py::str>(edge) || (fields.size() != 2 && fields.size() != 3)) {
      throw py::value_error("an edge is (from, to) or (from, to, weight)");
    }
    const double weight = fields.size() == 3 ? static_cast<double>(py::float_(fields[2])) : 1;
    Unwrap(builder.AddRoad(py::str(fields[0]), py::str(fields[1]), weight));
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  }
  return Call([&] { return Ok(std::move(builder).Build()); });
}

py::list FindRoutes(const RoadGraph& graph, const std::vector<std::array<std::string, 2>>& pairs,
                    const Request& request) {
  std::vector<RouteQuery> queries;
  queries.reserve(pairs.size());
  for (const auto& [from, to] : pairs) queries.push_back({from, to});
  py::list found;
  for (const Route& route : Call([&] {
         return graph.FindRoutes(queries, request.search.method, request.read.threads);
       })) {
    found.append(py::make_tuple(Name(route.outcome), route.length, route.nodes));
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
  }
  return found;
}

void Bind(py::module_& module) {
  module.attr("__version__") = Version();
  module.attr("MAX_COORDINATE") = kMaxCoordinate;
  py::list statuses;
  for (int i = 0; i <= static_cast<int>(Outcome::kTooFar); ++i)
    statuses.append(Name(static_cast<Outcome>(i)));
  module.attr("STATUSES") = statuses;
  RegisterErrors(module);
  RegisterForkGate();

  py::class_<Request>(module, "Request")
      .def(py::init([](const std::string& op) { return Request{.op = Unwrap(ParseOp(op))}; }))
      .def("set", SetOption)
      .def("units", [](const Request& self, const std::optional<Frame>& frame) {
        const Units units = Unwrap(Units::Of({.frame = frame}, self.in_cells, self.read.lengths));
        return std::pair(units.frame().has_value(), units.cell_size());
      });
  module.def("check_frame", [](const Frame& frame) { Unwrap(frame.Check()); });
  module.def("cells_at", CellsAt);
  module.def("centres_of", CentresOf);
  module.def("array_window",
             [](std::optional<Frame> frame, std::optional<Rect> window, Rect bounds) {
               return Unwrap(Units(frame).ArrayWindow(window, bounds));
             });

  py::class_<RoadGraph>(module, "RoadGraph").def(py::init(&MakeRoads)).def("routes", FindRoutes);
  module.def("read_roads", [](const File& path, const Request& request) {
    return Call([&] { return ReadRoadGraph(path, request.graph); });
  });
  BindMaps(module);
}

}  // namespace
}  // namespace gridreach::python

PYBIND11_MODULE(_core, module) { gridreach::python::Bind(module); }
