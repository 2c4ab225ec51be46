#include "base/progress.h"
#include "gridreach/draw.h"
#include "requests/features.h"
#include "requests/question.h"
#include "text/fields.h"

namespace gridreach {
namespace {

// A path may have more cells than memory holds, so they are flushed along the way.
absl::Status PutCells(Reply& out, const Path& path) {
  absl::Status status;
  path.ForEachCell([&](Point cell) {
    if (out.is_json()) {
      out.Value(cell);
    } else {
      out << cell << '\n';
    }
    status = out.FlushIfLong();
    return status.ok();
  });
  return status;
}

absl::Status PutPathRow(const Question& question, const Asked& asked, const Path& path) {
  Reply& out = question.out;
  out.BeginRecord();
  if (out.is_json()) {
    PutOutcome(out, asked, path.outcome(), path.nearest());
    if (path.found()) PutWay(out, path, question.map.legend());
    if (path.found() && question.request.cells) {
      out.Key("cells");
      out.json().StartArray();
      GR_TRY(PutCells(out, path));
      out.json().EndArray();
    }
    PutNames(out, asked);
  } else {
    out << asked.given << ',' << Name(path.outcome()) << ',';
    if (path.found()) out << Measure::Of(path);
    PutLastColumns(out, question.request, asked, path.nearest());
  }
  out.EndRecord();
  return out.FlushIfLong();
}

// A link shows as a double arrow.
void PutWaypoints(Reply& out, const Path& path) {
  constexpr size_t kShownAtEachEnd = 10;
  const std::vector<Point>& waypoints = path.waypoints();
  const bool shortened = waypoints.size() > 3 * kShownAtEachEnd;
  for (size_t i = 0; i < waypoints.size(); ++i) {
    if (shortened && i == kShownAtEachEnd) {
      out << " -> ...";
      i = waypoints.size() - kShownAtEachEnd;
    }
    const bool by_link = std::ranges::binary_search(path.links(), static_cast<int64_t>(i) - 1, {},
                                                    &LinkTaken::waypoint);
    out << (i == 0 ? "" : by_link ? " => " : " -> ") << waypoints[i];
  }
  out << (shortened ? out.Spelled("  (`json` has every waypoint)\n") : "\n");
}

void PutLinkSentence(Reply& out, const Path& path, const Legend& legend) {
  constexpr size_t kShown = 10;
  const std::span<const LinkTaken> links = path.links();
  const char* before = "It takes ";
  for (const LinkTaken& taken : links.first(std::min(kShown, links.size()))) {
    const std::string& name = legend.FindLink(taken.link)->name;
    out << std::exchange(before, ", then ");
    name.empty() ? out << "link " << taken.link : out << Quoted(name);
  }
  if (links.size() > kShown) out << ", and " << links.size() - kShown << " more";
  if (!links.empty()) out << ".\n";
}

absl::Status PutPathSentences(const Question& question, const Asked& asked, const Path& path) {
  Reply& out = question.out;
  if (path.outcome() == Outcome::kReachable) {
    out << "reachable: length ";
  } else {
    question.PutSentence(out, asked.ends, path.outcome());
    PutNearestSentence(out << '\n', path.nearest());
    if (!path.found()) return absl::OkStatus();
    out << "The way there has length ";
  }
  question.PutWithUnit(Measure::Of(path));
  out << " (";
  if (question.map.legend().has_terrain() || !path.links().empty() || path.turns())
    out << "distance " << Measure{path.distance()} << ", ";
  if (path.has_steps()) {
    out << path.straight() << " straight and " << path.diagonal() << " diagonal steps, ";
  }
  out << Counted{TurnsShown(path), "turn"} << ")\n";
  PutLinkSentence(out, path, question.map.legend());
  PutSnapSentences(question, asked);
  if (question.request.cells) return PutCells(out, path);
  PutWaypoints(out, path);
  return absl::OkStatus();
}

absl::Status ShowIfSmall(const Question& question, const Query& query) {
  constexpr int kLargestShown = 100;
  const Console& console = *question.out.console();
  const Rect& bounds = question.map.bounds();
  if (!console.is_terminal || bounds.width() > std::min(console.columns, kLargestShown) ||
      bounds.height() > kLargestShown) {
    return absl::OkStatus();
  }
  GR_ASSIGN(const Index index, question.index());
  DrawOptions options = {.width = bounds.width()};
  GR_ASSIGN(options.overlays, OverlaysOf(index, query, question.search()));
  GR_ASSIGN(const Picture picture, Draw(index, options));
  question.out << picture.ToText();
  return absl::OkStatus();
}

// The method's name, for a stage. A session's map may not be built, so there it goes unnamed.
absl::StatusOr<const char*> NameOfMethod(const Question& question) {
  if (question.out.console() == nullptr) return "paths";
  GR_ASSIGN(const Index index, question.index());
  GR_ASSIGN(const Method method, ChooseMethod(index, question.request.search.method));
  return Name(method);
}

using PathWriter = absl::FunctionRef<absl::Status(const Question&, const Asked&, const Path&)>;

// Returns the number of queries.
absl::StatusOr<int64_t> AnswerManyPaths(const Question& question, const char* list_key,
                                        PathWriter put) {
  GR_ASSIGN(LiveIndex* const map, question.live());
  PathOptions options = question.search();
  options.waypoints = question.out.is_json();
  PathBatch batch = map->NewBatch(options, question.threads());
  const auto answer = [&](const Chunk& queries) -> absl::Status {
    GR_ASSIGN(const std::vector<Path> paths, batch.Find(queries.ends));
    for (size_t i = 0; i < paths.size(); ++i) GR_TRY(put(question, queries[i], paths[i]));
    return absl::OkStatus();
  };
  return question.AnswerBatch(",length", options.waypoints ? 1 << 12 : 1 << 16, answer, list_key);
}

Verdict AnswerPathBatch(const Question& question, const Stage& stage) {
  int64_t count = 0;
  const auto answer = [&](Reply& out, const char* list_key, PathWriter put) -> absl::Status {
    GR_ASSIGN(count, AnswerManyPaths({question.request, question.map, question.model, out},
                                     list_key, put));
    return absl::OkStatus();
  };
  if (question.request.output) {
    GR_TRY(
        SaveFeatures(question, [&](Reply& file) { return answer(file, "features", PutFeature); }));
  } else {
    GR_TRY(answer(question.out, "answers", PutPathRow));
  }
  stage.End(count, "queries");
  return true;
}

absl::Status SaveOnePath(const Question& question, const Asked& asked, const Path& path) {
  GR_TRY(SaveFeatures(question, [&](Reply& file) -> absl::Status {
    file.BeginList("features");
    GR_TRY(PutFeature({question.request, question.map, question.model, file}, asked, path));
    file.EndList();
    return absl::OkStatus();
  }));
  if (path.outcome() != Outcome::kReachable) question.NoteOutcome(asked.ends, path.outcome());
  return absl::OkStatus();
}

}  // namespace

Verdict AnswerPath(const Question& question) {
  if (question.request.output && !question.map.legend().frame) {
    return Invalid(
        "`output` writes GeoJSON, which needs a map with a frame; for cells, use `json`");
  }
  GR_ASSIGN(const char* method, NameOfMethod(question));
  const Stage stage(method);
  if (question.request.is_batch()) return AnswerPathBatch(question, stage);
  GR_ASSIGN(const Question::Ends given, question.BothEnds());
  GR_ASSIGN(const Question::Ends ends, question.Snap(given));
  GR_ASSIGN(const Path path, question.FindPath(ends));
  stage.End(1, "query");
  const Asked asked = {given.Of(path), ends.Of(path)};
  if (question.request.output) {
    GR_TRY(SaveOnePath(question, asked, path));
  } else if (question.out.is_json()) {
    GR_TRY(PutPathRow(question, asked, path));
  } else {
    GR_TRY(PutPathSentences(question, asked, path));
    GR_TRY(ShowIfSmall(question, asked.ends));
  }
  return path.outcome() == Outcome::kReachable;
}

}  // namespace gridreach
