#include "bindings.h"

namespace gridreach::python {
namespace {

RoadGraph Make(const py::iterable& edges, bool directed) {
  RoadGraph::Builder builder(directed);
  for (const py::handle edge : edges) {
    const py::tuple fields(py::reinterpret_borrow<py::object>(edge));
    if (py::isinstance<py::str>(edge) || (fields.size() != 2 && fields.size() != 3)) {
      throw py::value_error("an edge is (from, to) or (from, to, weight)");
    }
    const double weight = fields.size() == 3 ? static_cast<double>(py::float_(fields[2])) : 1;
    Unwrap(builder.AddRoad(py::str(fields[0]), py::str(fields[1]), weight));
  }
  return std::move(builder).Build();
}

RoadGraph Read(const std::filesystem::path& path, const std::string& format, bool directed,
               const std::vector<std::string>& columns) {
  const GraphOptions options = {Unwrap(ParseGraphFormat(format)), directed, columns};
  return Call([&] { return ReadRoadGraph(path, options); });
}

using Names = std::pair<py::object, py::object>;

std::vector<Route> FindRoutes(const RoadGraph& graph, const std::vector<Names>& pairs,
                              const std::string& method, int threads) {
  std::vector<RouteQuery> queries;
  queries.reserve(pairs.size());
  for (const auto& [from, to] : pairs) queries.push_back({py::str(from), py::str(to)});
  return Call([&, parsed = Unwrap(ParseMethod(method))] {
    return graph.FindRoutes(queries, parsed, threads);
  });
}

Route FindRoute(const RoadGraph& graph, const py::object& start, const py::object& goal,
                const std::string& method) {
  return FindRoutes(graph, {{start, goal}}, method, 1)[0];
}

}  // namespace

void BindRoads(py::module_& module) {
  py::class_<RoadGraph>(module, "RoadGraph",
                        "A weighted graph. A node is named by the str() of any value.")
      .def(py::init(&Make), "edges"_a, py::kw_only(), "directed"_a = false,
           "From (from, to) or (from, to, weight).")
      .def_static("read", Read, "path"_a, py::kw_only(), "format"_a = "auto", "directed"_a = false,
                  "columns"_a = std::vector<std::string>(), "From an edge list or a DIMACS .gr.")
      .def("route", FindRoute, "start"_a, "goal"_a, py::kw_only(), "method"_a = "auto",
           "A shortest route.")
      .def("routes", FindRoutes, "pairs"_a, py::kw_only(), "method"_a = "auto", "threads"_a = 0,
           "A shortest route for each (start, goal). Faster than one call a pair.");
}

}  // namespace gridreach::python
