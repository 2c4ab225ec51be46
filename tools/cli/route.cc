#include <nlohmann/json.hpp>

#include "absl/strings/match.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "answers.h"
#include "base/progress.h"
#include "text/fields.h"

namespace gridreach::cli {
namespace {

std::string AsJson(const nlohmann::json& value) {
  return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

// A name that a spreadsheet would run as a formula gets an apostrophe, which marks it as text.
std::string AsCsv(std::string name) {
  if (absl::StrContains("=+-@\t\r", name[0]) && !ToNumber(name)) name.insert(0, "'");
  if (name.find_first_of(",;\t\"\r\n") == std::string::npos && name[0] != '#') return name;
  return absl::StrCat("\"", absl::StrReplaceAll(name, {{"\"", "\"\""}}), "\"");
}

void PutJson(Text& out, const RouteQuery& query, const Route& route) {
  out << R"({"from":)" << AsJson(query.from) << R"(,"to":)" << AsJson(query.to) << R"(,"status":")"
      << Name(route.outcome) << '"';
  if (route.outcome == Outcome::kReachable) {
    out << R"(,"length":)" << route.length << R"(,"nodes":)" << AsJson(route.nodes);
  }
  out << "}\n";
}

void PutCsv(Text& out, const RouteQuery& query, const Route& route) {
  out << AsCsv(query.from) << ',' << AsCsv(query.to) << ',' << Name(route.outcome) << ',';
  if (route.outcome == Outcome::kReachable) out << route.length;
  out << '\n';
}

void PutForPerson(Text& out, const RouteQuery& query, const Route& route) {
  out << Name(route.outcome) << ": ";
  if (route.outcome == Outcome::kReachable) {
    out << "length " << route.length << '\n' << absl::StrJoin(route.nodes, " -> ");
  } else if (route.outcome == Outcome::kUnreachable) {
    out << "no road leads from " << Quoted(query.from) << " to " << Quoted(query.to);
  } else {
    out << Quoted(route.outcome == Outcome::kStartOutside ? query.from : query.to)
        << " is not in the graph";
  }
  out << '\n';
}

absl::StatusOr<Exit> Run(const Arguments& arguments, Output& out) {
  GR_TRY(CheckQueryFlags(arguments, "GRAPH"));
  if (!arguments.Has("--queries") && !(arguments.Has("--from") && arguments.Has("--to"))) {
    return Invalid("give --from NAME and --to NAME, or --queries FILE");
  }
  GraphOptions options = {.directed = arguments.Has("--directed")};
  Method method = Method::kAuto;
  GR_TRY(arguments.Read("--format", options.format, ParseGraphFormat));
  GR_TRY(arguments.Read("--columns", options.columns, ParseList));
  GR_TRY(arguments.Read("--method", method, ParseMethod));
  GR_ASSIGN(const int threads, ThreadsOf(arguments));
  GR_ASSIGN(const RoadGraph graph, ReadRoadGraph(arguments.Text("GRAPH"), options));
  GR_ASSIGN(method, graph.ChooseMethod(method));
  const bool json = arguments.Has("--json");

  const Stage stage(Name(method));
  if (!arguments.Has("--queries")) {
    const RouteQuery query = {arguments.Text("--from"), arguments.Text("--to")};
    GR_ASSIGN(const Route route, Router(graph, method).Find(query.from, query.to));
    stage.End(1, "query");
    (json ? PutJson : PutForPerson)(out, query, route);
    return ExitFor(route.outcome);
  }
  GR_ASSIGN(const auto reader, RouteQueryReader::Open(arguments.Text("--queries")));
  constexpr size_t kChunk = 1024;
  std::vector<RouteQuery> queries;
  GR_TRY(reader->Read(kChunk, queries));
  if (!json) out << "from,to,status,length\n";
  size_t count = 0;
  while (!queries.empty()) {
    GR_ASSIGN(const std::vector<Route> routes, graph.FindRoutes(queries, method, threads));
    for (size_t i = 0; i < routes.size(); ++i)
      (json ? PutJson : PutCsv)(out, queries[i], routes[i]);
    GR_TRY(out.Flush());
    count += queries.size();
    GR_TRY(reader->Read(kChunk, queries));
  }
  stage.End(count, "queries");
  return Exit::kYes;
}

}  // namespace

Command RouteCommand() {
  return {"route",
          "Find a shortest route on a road graph",
          {"GRAPH", "", "An edge list of from,to[,weight], or a DIMACS .gr"},
          {{"Query",
            {{"--from", "NAME", "The start"},
             {"--to", "NAME", "The goal"},
             {"--queries", "FILE", "Rows of from,to"},
             {"--method", "NAME", "auto (default), bfs or dijkstra"},
             JsonFlag(),
             ThreadsFlag()}},
           {"Graph",
            {{"--directed", "", "Each edge runs one way"},
             {"--format", "NAME", "edges or dimacs"},
             {"--columns", "NAMES", "The columns to read, such as city1,city2,km"}}}},
          {"route roads.csv --from Aldmoor --to Highwick", "route rome.gr --queries pairs.csv"},
          Run};
}

}  // namespace gridreach::cli
