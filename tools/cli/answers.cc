#include "answers.h"

namespace gridreach::cli {

void PutCount(Text& out, int64_t count, const char* noun) {
  out << count << ' ' << noun << (count == 1 ? "" : "s");
}

void PutSentence(Text& out, const OpenedMap& map, const Query& query, Outcome outcome) {
  const bool about_goal = outcome == Outcome::kGoalOutside || outcome == Outcome::kGoalBlocked;
  map.units.Put(out << Name(outcome) << ": ", about_goal ? query.to : query.from);
  if (outcome <= Outcome::kGoalOutside) {
    map.units.Put(out << " is outside the map, whose first and last cells are ",
                  map.index.bounds().low());
    map.units.Put(out << " and ", map.index.bounds().high());
  } else if (outcome <= Outcome::kGoalBlocked) {
    const bool has_size = map.index.model().agent > 1 || map.index.model().radius > 0;
    out << (has_size ? " has no room for the mover" : " is blocked");
    if (map.blocks_unknown) out << " (unknown space counts, unless read with --unknown free)";
  } else {
    map.units.Put(out << (outcome == Outcome::kReachable ? " can" : " cannot") << " reach ",
                  query.to);
  }
}

void PutNearestSentence(Text& out, const Units& units, const std::optional<Point>& nearest) {
  if (!nearest) return;
  units.Put(out << "The nearest cell that can be reached is ", *nearest);
  out << ".\n";
}

void PutJsonStart(Text& out, const Units& units, const Query& query, Outcome outcome,
                  const std::optional<Point>& nearest) {
  units.PutJson(out << R"({"from":)", query.from);
  units.PutJson(out << R"(,"to":)", query.to);
  out << R"(,"status":")" << Name(outcome) << '"';
  if (nearest) units.PutJson(out << R"(,"nearest":)", *nearest);
}

absl::Status PutCells(Output& out, const Units& units, const Path& path, const char* open,
                      const char* close, const char* between) {
  absl::Status status;
  const char* before = "";
  path.ForEachCell([&](Point cell) {
    units.Put(out << std::exchange(before, between) << open, cell);
    out << close;
    status = out.FlushIfLong();
    return status.ok();
  });
  return status;
}

absl::Status PutPathJson(Output& out, const Units& units, const Query& query, const Path& path,
                         bool cells) {
  PutJsonStart(out, units, query, path.outcome(), path.nearest());
  if (path.found()) {
    units.PutLength(out << R"(,"length":)", path);
    out << R"(,"straight":)" << path.straight() << R"(,"diagonal":)" << path.diagonal();
    units.PutJson(out << R"(,"waypoints":)", path.waypoints());
    if (cells) {
      out << R"(,"cells":[)";
      GR_TRY(PutCells(out, units, path, "[", "]", ","));
      out << ']';
    }
  }
  out << "}\n";
  return out.FlushIfLong();
}

void PutCsvNearest(Text& out, const Units& units, const std::optional<Point>& nearest) {
  if (nearest) {
    units.Put(out << ',', *nearest);
  } else {
    out << ",,";
  }
}

absl::StatusOr<int64_t> AnswerFile(const Arguments& arguments, const OpenedMap& map, Output& out,
                                   const char* more_columns, size_t chunk,
                                   absl::FunctionRef<absl::Status(std::span<const Query>)> answer) {
  GR_ASSIGN(const auto reader, QueryReader::Open(arguments.Text("--queries"), map.index.bounds(),
                                                 map.units.frame(), map.threads));
  std::vector<Query> queries;
  GR_TRY(reader->Read(chunk, queries));
  if (!arguments.Has("--json")) {
    out << "from_x,from_y,to_x,to_y,status" << more_columns
        << (arguments.Has("--nearest") ? ",nearest_x,nearest_y\n" : "\n");
  }
  int64_t count = 0;
  while (!queries.empty()) {
    GR_TRY(answer(queries));
    GR_TRY(out.Flush());
    count += std::ssize(queries);
    GR_TRY(reader->Read(chunk, queries));
  }
  return count;
}

}  // namespace gridreach::cli
