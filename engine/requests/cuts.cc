#include "gridreach/weak_points.h"
#include "requests/question.h"

namespace gridreach {

Verdict AnswerCuts(const Question& question) {
  Reply& out = question.out;
  GR_ASSIGN(const Index index, question.index());
  std::vector<Rect> cuts;
  Outcome outcome = Outcome::kReachable;
  if (question.request.from.empty() && question.request.to.empty()) {
    GR_ASSIGN(cuts, FindCuts(index));
  } else {
    GR_ASSIGN(const Query query, question.OneQuery());
    GR_ASSIGN(cuts, FindCuts(index, query.from, query.to));
    // An empty list alone would read as "no weak point".
    outcome = index.Reach(query.from, query.to);
    if (out.style() == Reply::Style::kJsonOne) PutOutcome(out, {query, query}, outcome);
    if (outcome != Outcome::kReachable) question.NoteOutcome(query, outcome);
  }
  if (!out.is_json()) out << "x1,y1,x2,y2\n";
  out.BeginList("cuts");
  for (const Rect& rect : cuts) {
    out.BeginRecord();
    if (out.is_json()) {
      out.Put("rect", rect);
    } else {
      out << rect;
    }
    out.EndRecord();
    GR_TRY(out.FlushIfLong());
  }
  out.EndList();
  return outcome == Outcome::kReachable;
}

}  // namespace gridreach
