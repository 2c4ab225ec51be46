#include "answers.h"
#include "base/progress.h"
#include "gridreach/draw.h"

namespace gridreach::cli {
namespace {

void PutWaypoints(Text& out, const Units& units, const std::vector<Point>& waypoints) {
  constexpr size_t kShownAtEachEnd = 10;
  const bool shortened = waypoints.size() > 3 * kShownAtEachEnd;
  for (size_t i = 0; i < waypoints.size(); ++i) {
    if (shortened && i == kShownAtEachEnd) {
      out << " -> ...";
      i = waypoints.size() - kShownAtEachEnd;
    }
    units.Put(out << (i == 0 ? "" : " -> "), waypoints[i]);
  }
  out << (shortened ? "  (--json has every waypoint)\n" : "\n");
}

absl::Status PutForPerson(Output& out, const OpenedMap& map, const Query& query, const Path& path,
                          bool cells) {
  if (path.outcome() == Outcome::kReachable) {
    out << "reachable: length ";
  } else {
    PutSentence(out, map, query, path.outcome());
    PutNearestSentence(out << '\n', map.units, path.nearest());
    if (!path.found()) return absl::OkStatus();
    out << "The way there has length ";
  }
  map.units.PutLength(out, path);
  out << (map.units.frame() ? " m (" : " (") << path.straight() << " straight and "
      << path.diagonal() << " diagonal steps, ";
  PutCount(out, std::max<int64_t>(std::ssize(path.waypoints()) - 2, 0), "turn");
  out << ")\n";
  if (cells) return PutCells(out, map.units, path, "", "\n", "");
  PutWaypoints(out, map.units, path.waypoints());
  return absl::OkStatus();
}

absl::StatusOr<Exit> AnswerOne(const Arguments& arguments, const OpenedMap& map,
                               const PathOptions& options, Output& out) {
  GR_ASSIGN(const Query query, QueryOf(arguments, map));
  const Stage stage(Name(options.method));
  GR_ASSIGN(const Path path, PathFinder(map.index, options).Find(query.from, query.to));
  stage.End(1, "query");
  const bool cells = arguments.Has("--cells");
  if (arguments.Has("--json")) {
    GR_TRY(PutPathJson(out, map.units, query, path, cells));
    return ExitFor(path.outcome());
  }
  GR_TRY(PutForPerson(out, map, query, path, cells));
  constexpr int kTallestShown = 100;
  const Rect& bounds = map.index.bounds();
  if (Output::IsTerminal() && bounds.width() <= std::min(Output::Columns(), kTallestShown) &&
      bounds.height() <= kTallestShown) {
    GR_ASSIGN(const Overlays overlays, OverlaysOf(map.index, query, options));
    GR_ASSIGN(const Picture picture,
              Draw(map.index, {.width = bounds.width(), .overlays = overlays}));
    out << picture.ToText();
  }
  return ExitFor(path.outcome());
}

absl::StatusOr<Exit> AnswerMany(const Arguments& arguments, const OpenedMap& map,
                                PathOptions options, Output& out) {
  const bool json = arguments.Has("--json");
  const bool cells = arguments.Has("--cells");
  options.waypoints = json;
  PathBatch batch(map.index, options, map.threads);
  const auto answer = [&](std::span<const Query> queries) -> absl::Status {
    GR_ASSIGN(const std::vector<Path> paths, batch.Find(queries));
    for (size_t i = 0; i < paths.size(); ++i) {
      if (json) {
        GR_TRY(PutPathJson(out, map.units, queries[i], paths[i], cells));
        continue;
      }
      map.units.Put(out, queries[i]);
      out << ',' << Name(paths[i].outcome()) << ',';
      if (paths[i].found()) map.units.PutLength(out, paths[i]);
      if (options.nearest) PutCsvNearest(out, map.units, paths[i].nearest());
      out << '\n';
    }
    return absl::OkStatus();
  };
  const Stage stage(Name(options.method));
  GR_ASSIGN(const int64_t count,
            AnswerFile(arguments, map, out, ",length", json ? 1 << 12 : 1 << 16, answer));
  stage.End(count, "queries");
  return Exit::kYes;
}

absl::StatusOr<Exit> Run(const Arguments& arguments, Output& out) {
  GR_ASSIGN(PathOptions options, PathOptionsOf(arguments));
  GR_ASSIGN(const OpenedMap map, OpenMap(arguments));
  GR_ASSIGN(options.method, ChooseMethod(map.index, options.method));
  return arguments.Has("--queries") ? AnswerMany(arguments, map, options, out)
                                    : AnswerOne(arguments, map, options, out);
}

}  // namespace

Command PathCommand() {
  return {"path",
          "Find an exact shortest path",
          MapArgument(),
          {QueryFlags({{"--cells", "", "Print every cell of the path"},
                       {"--nearest", "", "If the goal cannot be reached, go as near as possible"},
                       JsonFlag()}),
           SearchFlags(), ModelFlags(), MapFlags()},
          {"path map.txt --from 0,0 --to 99999,99999 --diagonal clear",
           "path arena.map --queries arena.map.scen",
           "path level.txt --blocked '#' --costs '~=5' --from 1,1 --to 30,12 --json --cells"},
          Run};
}

}  // namespace gridreach::cli
