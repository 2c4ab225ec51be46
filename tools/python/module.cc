// Options and road graphs.

#include "absl/strings/str_join.h"
#include "bindings.h"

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

  const py::class_<PathOptions> path_options(module, "PathOptions");
  const py::class_<FieldOptions> field_options(module, "FieldOptions");
  py::class_<Request>(module, "Request")
      .def(py::init([](const std::string& op) { return Request{.op = Unwrap(ParseOp(op))}; }))
      .def("set", SetOption)
      .def("path_options", &Request::PathOptionsIn)
      .def("field_options", [](const Request& self, const Units& units, bool inward) {
        return self.FieldOptionsIn(units, inward ? Direction::kInward : Direction::kOutward);
      });

  py::class_<RoadGraph>(module, "RoadGraph").def(py::init(&MakeRoads)).def("routes", FindRoutes);
  module.def("read_roads", [](const File& path, const Request& request) {
    return Call([&] { return ReadRoadGraph(path, request.graph); });
  });
  BindUnits(module);
  BindMaps(module);
}

}  // namespace
}  // namespace gridreach::python

PYBIND11_MODULE(_core, module) { gridreach::python::Bind(module); }
