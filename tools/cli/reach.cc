#include "answers.h"
#include "base/parallel.h"
#include "base/progress.h"

namespace gridreach::cli {
namespace {

class Answerer {
 public:
  Answerer(const Arguments& arguments, const OpenedMap& map)
      : map_(map),
        json_(arguments.Has("--json")),
        why_(arguments.Has("--why")),
        nearest_(arguments.Has("--nearest")) {}

  absl::Status PutOne(Text& out, const Query& query, Outcome outcome) const {
    if (json_) return PutRow(out, query, outcome);
    PutSentence(out, map_, query, outcome);
    out << '\n';
    GR_ASSIGN(const std::optional<Wall> wall, WallOf(query));
    if (wall) PutWallSentence(out, *wall);
    GR_ASSIGN(const std::optional<Point> nearest, NearestOf(query, outcome));
    PutNearestSentence(out, map_.units, nearest);
    return absl::OkStatus();
  }

  // Each thread answers and prints a slice. Walls can be long, so those go a few at a time.
  absl::Status PutMany(Output& out, std::span<const Query> queries) {
    const size_t grain = why_ ? 1 : 1 << 12;
    const size_t round = 32 * grain;
    texts_.resize(round / grain);
    outcomes_.resize(round);
    for (; !queries.empty(); queries = queries.subspan(std::min(round, queries.size()))) {
      const size_t count = std::min(round, queries.size());
      GR_TRY(ParallelFor(why_ ? "walls" : nullptr, count, grain, map_.threads, [&](Slice slice) {
        return PutSlice(texts_[slice.begin / grain], queries.subspan(slice.begin, slice.size()),
                        std::span(outcomes_).subspan(slice.begin, slice.size()));
      }));
      for (size_t i = 0; i * grain < count; ++i) GR_TRY(out.Write(texts_[i]));
    }
    return absl::OkStatus();
  }

 private:
  absl::Status PutSlice(Text& shared, std::span<const Query> queries,
                        std::span<Outcome> outcomes) const {
    Text text = std::move(shared);  // Off the cache line that its neighbours are on.
    text.Clear();
    GR_TRY(map_.index.Reach(queries, outcomes, 1));
    for (size_t i = 0; i < queries.size(); ++i) GR_TRY(PutRow(text, queries[i], outcomes[i]));
    shared = std::move(text);
    return absl::OkStatus();
  }

  absl::StatusOr<std::optional<Wall>> WallOf(const Query& query) const {
    if (!why_) return std::nullopt;
    return map_.index.FindWall(query.from, query.to);
  }

  absl::StatusOr<std::optional<Point>> NearestOf(const Query& query, Outcome outcome) const {
    if (!nearest_ || outcome == Outcome::kReachable) return std::nullopt;
    return map_.index.Nearest(query.from, query.to);
  }

  absl::Status PutRow(Text& out, const Query& query, Outcome outcome) const {
    GR_ASSIGN(const std::optional<Point> nearest, NearestOf(query, outcome));
    if (json_) {
      PutJsonStart(out, map_.units, query, outcome, nearest);
      GR_ASSIGN(const std::optional<Wall> wall, WallOf(query));
      if (wall) map_.units.PutJson(out << R"(,"wall":)", wall->rects);
      out << '}';
    } else {
      map_.units.Put(out, query);
      out << ',' << Name(outcome);
      if (nearest_) PutCsvNearest(out, map_.units, nearest);
    }
    out << '\n';
    return absl::OkStatus();
  }

  void PutWallSentence(Text& out, const Wall& wall) const {
    PutCount(
        out << (wall.encloses_start ? "The start" : "The goal") << " is enclosed in a region of ",
        wall.enclosed.cells, "cell");
    PutCount(out << ", by a wall of ", wall.cells, "cell");
    PutCount(out << " (", std::ssize(wall.rects), "rectangle");
    map_.units.Put(out << ") that lies between ", wall.bounds.low());
    map_.units.Put(out << " and ", wall.bounds.high());
    out << ".\n";
  }

  const OpenedMap& map_;
  const bool json_;
  const bool why_;
  const bool nearest_;
  std::vector<Text> texts_;
  std::vector<Outcome> outcomes_;
};

absl::StatusOr<Exit> Run(const Arguments& arguments, Output& out) {
  GR_ASSIGN(const OpenedMap map, OpenMap(arguments));
  Answerer answerer(arguments, map);
  const Stage stage("answer");
  if (arguments.Has("--queries")) {
    GR_ASSIGN(const int64_t count,
              AnswerFile(arguments, map, out, "", size_t{1} << 17,
                         [&](auto queries) { return answerer.PutMany(out, queries); }));
    stage.End(count, "queries");
    return Exit::kYes;
  }
  GR_ASSIGN(const Query query, QueryOf(arguments, map));
  const Outcome outcome = map.index.Reach(query.from, query.to);
  Text answer;  // Apart, so that an error prints no part of it.
  GR_TRY(answerer.PutOne(answer, query, outcome));
  stage.End(1, "query");
  GR_TRY(out.Write(answer));
  return ExitFor(outcome);
}

}  // namespace

Command ReachCommand() {
  return {"reach",
          "Say whether one point can reach another",
          MapArgument(),
          {QueryFlags({{"--why", "", "When it cannot, find the wall between them"},
                       {"--nearest", "", "When it cannot, find the nearest cell that it can"},
                       JsonFlag()}),
           ModelFlags(), MapFlags()},
          {"reach map.txt --from 0,0 --to 99999,99999 --why",
           "reach obstacles.csv --size 100000x100000 --queries pairs.csv",
           "reach office.yaml --from 1.5,2 --to 12,-3.25 --radius 0.3 --nearest"},
          Run};
}

}  // namespace gridreach::cli
