#include "absl/strings/str_join.h"
#include "base/progress.h"
#include "requests/question.h"
#include "text/fields.h"

namespace gridreach {
namespace {

void PutRouteRow(Reply& out, const RouteQuery& query, const Route& route) {
  const bool found = route.outcome == Outcome::kReachable;
  out.BeginRecord();
  if (out.is_json()) {
    out.Put("from", query.from).Put("to", query.to).Put("status", route.outcome);
    if (found) out.Put("length", route.length).Put("nodes", route.nodes);
  } else {
    out << AsCsv(query.from) << ',' << AsCsv(query.to) << ',' << Name(route.outcome) << ',';
    if (found) out << route.length;
  }
  out.EndRecord();
}

void PutRouteSentence(Reply& out, const RouteQuery& query, const Route& route) {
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

absl::StatusOr<size_t> AnswerManyRoutes(const Request& request, const RoadGraph& graph, Reply& out,
                                        Files& files) {
  constexpr size_t kChunk = 1024;
  std::unique_ptr<RouteQueryReader> reader;
  std::vector<RouteQuery> queries;
  if (request.queries.file) {
    GR_ASSIGN(reader, RouteQueryReader::Open(*request.queries.file, files));
    GR_TRY(reader->Read(kChunk, queries));
  } else {
    for (const std::vector<std::string>& row : *request.queries.given) {
      if (row.size() != 2) return Invalid("each row of `queries` needs two names");
      queries.push_back({row[0], row[1]});
    }
  }
  if (!out.is_json()) out << "from,to,status,length\n";
  out.BeginList("answers");
  size_t count = 0;
  while (!queries.empty()) {
    GR_ASSIGN(const std::vector<Route> routes,
              graph.FindRoutes(queries, request.search.method, request.read.threads));
    for (size_t i = 0; i < routes.size(); ++i) PutRouteRow(out, queries[i], routes[i]);
    GR_TRY(out.Flush());
    count += queries.size();
    queries.clear();
    if (reader != nullptr) GR_TRY(reader->Read(kChunk, queries));
  }
  out.EndList();
  return count;
}

}  // namespace

Verdict AnswerRoute(const Request& request, Reply& out, Files& files) {
  GR_ASSIGN(const RoadGraph graph, ReadRoadGraph(request.subject, request.graph, files));
  GR_ASSIGN(const Method method, graph.ChooseMethod(request.search.method));
  const Stage stage(Name(method));
  if (request.queries) {
    GR_ASSIGN(const size_t count, AnswerManyRoutes(request, graph, out, files));
    stage.End(count, "queries");
    return true;
  }
  const RouteQuery query = {request.from[0], request.to[0]};
  GR_ASSIGN(const Route route, Router(graph, method).Find(query.from, query.to));
  stage.End(1, "query");
  (out.is_json() ? PutRouteRow : PutRouteSentence)(out, query, route);
  return route.outcome == Outcome::kReachable;
}

}  // namespace gridreach
