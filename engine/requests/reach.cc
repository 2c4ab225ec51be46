#include <deque>

#include "base/parallel.h"
#include "base/progress.h"
#include "gridreach/weak_points.h"
#include "requests/question.h"

namespace gridreach {
namespace {

// What a request may ask beyond the outcome.
struct Reasons {
  std::optional<Point> nearest;
  std::optional<Wall> wall;
  std::optional<Breach> breach;
};

bool NeedsReasons(const Request& request, Outcome outcome) {
  return outcome != Outcome::kReachable &&
         (request.search.nearest || request.why || request.breach);
}

absl::StatusOr<Reasons> FindReasons(const Request& request, const Index& index,
                                    const Query& query) {
  Reasons reasons;
  if (request.search.nearest) {
    GR_ASSIGN(reasons.nearest, index.Nearest(query.from, query.to));
  }
  if (request.why) {
    GR_ASSIGN(reasons.wall, index.FindWall(query.from, query.to));
  }
  if (request.breach) {
    GR_ASSIGN(reasons.breach, FindBreach(index, query.from, query.to));
  }
  return reasons;
}

void PutReachRow(Reply& out, const Request& request, const Asked& asked, Outcome outcome,
                 const Reasons& reasons) {
  out.BeginRecord();
  if (out.is_json()) {
    PutOutcome(out, asked, outcome, reasons.nearest);
    if (reasons.wall) out.Put("wall", reasons.wall->rects);
    if (reasons.breach) {
      out.Put("breach", reasons.breach->rects).Put("breach_cells", reasons.breach->cells);
    }
    PutNames(out, asked);
  } else {
    out << asked.given << ',' << Name(outcome);
    PutLastColumns(out, request, asked, reasons.nearest);
  }
  out.EndRecord();
}

void PutWallSentence(Reply& out, const Wall& wall) {
  out << (wall.encloses_start ? "The start" : "The goal") << " is enclosed in a region of "
      << Counted{wall.enclosed.cells, "cell"} << ", by a wall of " << Counted{wall.cells, "cell"}
      << " (" << Counted{std::ssize(wall.rects), "rectangle"} << ") that lies between "
      << wall.bounds.low() << " and " << wall.bounds.high() << ".\n";
}

void PutBreachSentence(Reply& out, const Breach& breach) {
  constexpr size_t kShown = 5;
  out << "Clearing " << Counted{breach.cells, "cell"} << " would open a way";
  const char* before = ": ";
  for (const Rect& rect : std::span(breach.rects).first(std::min(kShown, breach.rects.size()))) {
    out << std::exchange(before, "; ") << rect.low();
    if (rect.area() > 1) out << " to " << rect.high();
  }
  if (breach.rects.size() > kShown) {
    out << "; and " << breach.rects.size() - kShown << " more places, all between "
        << breach.bounds.low() << " and " << breach.bounds.high();
  }
  out << ".\n";
}

absl::Status PutReachRows(Reply& out, const Request& request, const Index& index,
                          const Chunk& chunk, Slice slice) {
  const std::span<const Query> queries = chunk.ends.subspan(slice.begin, slice.size());
  std::vector<Outcome> outcomes(queries.size());
  GR_TRY(request.straight ? index.Visible(queries, outcomes, 1)
                          : index.Reach(queries, outcomes, 1));
  const Reasons none;
  for (size_t i = 0; i < queries.size(); ++i) {
    if (NeedsReasons(request, outcomes[i])) {
      GR_ASSIGN(const Reasons reasons, FindReasons(request, index, queries[i]));
      PutReachRow(out, request, chunk[slice.begin + i], outcomes[i], reasons);
    } else {
      PutReachRow(out, request, chunk[slice.begin + i], outcomes[i], none);
    }
  }
  return absl::OkStatus();
}

Verdict AnswerManyReaches(const Question& question) {
  const Request& request = question.request;
  Reply& out = question.out;
  GR_ASSIGN(const Index index, question.index());
  // Each thread answers and prints a slice. Walls can be long, so those go a few at a time.
  constexpr size_t kSlices = 32;
  const bool slow = request.why || request.breach;
  const size_t grain = slow ? 1 : 1 << 12;
  std::deque<Reply> texts;
  const auto answer = [&](const Chunk& chunk) -> absl::Status {
    const std::span<const Query> queries = chunk.ends;
    if (out.console() == nullptr)
      return PutReachRows(out, request, index, chunk, {0, queries.size()});
    while (texts.size() * grain < queries.size()) texts.emplace_back(out.style(), out.units());
    GR_TRY(ParallelFor(slow ? "walls" : nullptr, queries.size(), grain, question.threads(),
                       [&](Slice slice) {
                         Reply& text = texts[slice.begin / grain];
                         text.Clear();
                         return PutReachRows(text, request, index, chunk, slice);
                       }));
    GR_TRY(out.Flush());
    for (size_t i = 0; i * grain < queries.size(); ++i) {
      GR_TRY(out.console()->Write(texts[i].text()));
    }
    return absl::OkStatus();
  };
  const Stage stage("answer");
  GR_ASSIGN(const int64_t count, question.AnswerBatch("", kSlices * grain, answer));
  stage.End(count, "queries");
  return true;
}

}  // namespace

Verdict AnswerReach(const Question& question) {
  const Request& request = question.request;
  if (request.is_batch()) return AnswerManyReaches(question);
  const Stage stage("answer");
  GR_ASSIGN(const Question::Ends ends, question.BothEnds());
  GR_ASSIGN(const Query given, question.OneQuery(ends));
  Query query = given;
  if (request.snap) {
    GR_ASSIGN(const Question::Ends moved, question.Snap(ends));
    query = {moved.starts[0], moved.goals[0]};
  }
  GR_ASSIGN(const Outcome outcome, question.Reach(query));
  Reasons reasons;
  if (NeedsReasons(request, outcome)) {
    GR_ASSIGN(const Index index, question.index());
    GR_ASSIGN(reasons, FindReasons(request, index, query));
  }
  stage.End(1, "query");
  Reply& out = question.out;
  if (out.is_json()) {
    PutReachRow(out, request, {given, query}, outcome, reasons);
  } else {
    question.PutSentence(out, query, outcome);
    out << '\n';
    PutSnapSentences(question, {given, query});
    if (reasons.wall) PutWallSentence(out, *reasons.wall);
    if (reasons.breach) PutBreachSentence(out, *reasons.breach);
    PutNearestSentence(out, reasons.nearest);
  }
  return outcome == Outcome::kReachable;
}

}  // namespace gridreach
