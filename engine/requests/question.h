// A request about an open map, and what the files that answer each kind have in common.

#pragma once

#include <optional>
#include <span>
#include <vector>

#include "absl/functional/function_ref.h"
#include "base/status.h"
#include "requests/reply.h"
#include "requests/workspace.h"

namespace gridreach {

// False if there was one question, and its answer is no.
using Verdict = absl::StatusOr<bool>;

// One query of a request.
struct Asked {
  Query given;
  Query ends;  // Those that the answer is about. They differ from the given where they snapped.
  // Null unless a table has that column.
  const std::string* from_name = nullptr;
  const std::string* to_name = nullptr;
};

// Some of a batch's queries.
struct Chunk {
  std::span<const Query> given;
  std::span<const Query> ends;
  const QueryNames& names;

  Asked operator[](size_t i) const {
    return {given[i], ends[i], names.from ? &(*names.from)[i] : nullptr,
            names.to ? &(*names.to)[i] : nullptr};
  }
};

struct Question {
  const Request& request;
  Workspace& map;
  const Model model;
  Reply& out;

  const Units& units() const { return out.units(); }
  PathOptions search() const { return request.PathOptionsIn(units()); }
  int threads() const { return request.read.threads; }
  absl::StatusOr<LiveIndex*> live() const { return map.For(model); }
  absl::StatusOr<Index> index() const { return map.IndexFor(model); }

  // As given, or else the picture's own. There may be none.
  absl::StatusOr<std::vector<Point>> Starts() const;
  absl::StatusOr<std::vector<Point>> Goals() const;
  absl::StatusOr<std::vector<Point>> PointsOf(const Rows& rows) const;

  struct Ends {
    std::vector<Point> starts;  // At least one of each.
    std::vector<Point> goals;

    Query Of(const Path& path) const { return {starts[path.start_choice()], goals[path.choice()]}; }
  };
  absl::StatusOr<Ends> BothEnds() const;
  // Between the closest pair of them.
  absl::StatusOr<Path> FindPath(const Ends& ends) const;
  // As the request's `snap` moves them, if it has one.
  absl::StatusOr<Ends> Snap(Ends ends) const;
  // Or with `straight`, whether it is in sight.
  absl::StatusOr<Outcome> Reach(const Query& query) const;
  // With several ends: the first pair of those that get furthest in Outcome's order.
  absl::StatusOr<Query> OneQuery(const Ends& ends) const;
  // Of those that the request gives.
  absl::StatusOr<Query> OneQuery() const {
    GR_ASSIGN(const Ends ends, BothEnds());
    return OneQuery(ends);
  }

  // Hands a batch to `answer`, `chunk` queries at a time, and writes what goes round the rows. The
  // CSV header has `more_columns` after the status, and a list in JSON has `list_key`. Returns the
  // number of queries.
  using ChunkAnswerer = absl::FunctionRef<absl::Status(const Chunk&)>;
  absl::StatusOr<int64_t> AnswerBatch(const char* more_columns, size_t chunk, ChunkAnswerer answer,
                                      const char* list_key = "answers") const;

  // From the request's sources, in their direction and within its limit.
  absl::StatusOr<Field> BuildField() const;
  absl::StatusOr<std::optional<Rect>> Window() const;
  // The cells of the array that the request's output is to hold.
  absl::StatusOr<Rect> ArrayWindow() const;

  // A length for a person, with its unit where that is known.
  void PutWithUnit(const Measure& length) const;
  // A line for a person, without its end: "goal-blocked: 3,4 is blocked".
  void PutSentence(Reply& line, const Query& query, Outcome outcome) const;
  // The same as a note beside an answer that cannot say it.
  void NoteOutcome(const Query& query, Outcome outcome) const;
};

// The names of a point's columns in CSV: "from_x,from_y", and then any "from_floor".
std::string ColumnsOf(absl::string_view prefix, const Units& units);
// A line for each end that snapped.
void PutSnapSentences(const Question& question, const Asked& asked);
void PutNearestSentence(Reply& out, const std::optional<Point>& nearest);
// The members that the record of every query starts with.
void PutOutcome(Reply& out, const Asked& asked, Outcome outcome,
                const std::optional<Point>& nearest = std::nullopt);
// Its quarter turns if they were counted, and otherwise its corners.
int64_t TurnsShown(const Path& path);
// The members of a path that was found: its length, or that with its steps and waypoints.
void PutLength(Reply& out, const Path& path, const Legend& legend);
void PutWay(Reply& out, const Path& path, const Legend& legend);
// The part of that for a map with links.
void PutLinks(Reply& out, const Path& path, const Legend& legend);
// `snapped_from` and `snapped_to`, for the ends that moved.
void PutSnapped(Reply& out, const Asked& asked);
// `from_name` and `to_name`, which a record ends with if it has them.
void PutNames(Reply& out, const Asked& asked);
// The columns of a batch's CSV that follow its status and any length.
void PutLastColumns(Reply& out, const Request& request, const Asked& asked,
                    const std::optional<Point>& nearest);
// The record of a request that has no other answer.
Verdict PutDone(Reply& out);

// Each is in the file of its name.
Verdict AnswerReach(const Question& question);
Verdict AnswerPath(const Question& question);
Verdict AnswerField(const Question& question);
Verdict AnswerRegions(const Question& question);
Verdict AnswerCuts(const Question& question);
Verdict AnswerDraw(const Question& question);
Verdict AnswerRoute(const Request& request, Reply& out, Files& files = SystemFiles());
// In files.cc.
Verdict AnswerPairs(const Question& question);
Verdict AnswerIndex(const Question& question);
Verdict AnswerGen(const Request& request, Reply& out, Files& files = SystemFiles());

// Answers a request that has passed its Check. `map` may be null for those that need none.
Verdict Dispatch(const Request& request, Workspace* map, Reply& out);

}  // namespace gridreach
