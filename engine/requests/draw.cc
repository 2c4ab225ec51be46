#include "gridreach/draw.h"

#include "absl/strings/str_split.h"
#include "gridreach/weak_points.h"
#include "requests/question.h"

namespace gridreach {
namespace {

// The query to draw, if the request or the picture has one. Of several ends it has the closest.
absl::StatusOr<std::optional<Query>> QueryToDraw(const Question& question) {
  const Request& request = question.request;
  const Legend& legend = question.map.legend();
  const bool has_own = legend.start && (legend.goal || !legend.goals.empty());
  if (request.field ||
      (request.from.empty() && request.to.empty() && !request.breach && !has_own)) {
    return std::nullopt;
  }
  GR_ASSIGN(const Question::Ends ends, question.BothEnds());
  if (ends.starts.size() + ends.goals.size() == 2) return Query{ends.starts[0], ends.goals[0]};
  GR_ASSIGN(const Path path, question.FindPath(ends));
  return ends.Of(path);
}

absl::StatusOr<Overlays> FindOverlays(const Question& question, const Index& index) {
  const Request& request = question.request;
  GR_ASSIGN(const std::optional<Query> query, QueryToDraw(question));
  Overlays overlays;
  if (query) {
    GR_ASSIGN(overlays, OverlaysOf(index, *query, question.search()));
    GR_ASSIGN(overlays.starts, question.Starts());
    GR_ASSIGN(overlays.goals, question.Goals());
    // Then the picture has neither a path nor a wall to say why.
    const Outcome outcome = index.Reach(query->from, query->to);
    if (outcome < Outcome::kUnreachable) question.NoteOutcome(*query, outcome);
  }
  if (request.breach && query) {
    GR_ASSIGN(std::optional<Breach> breach, FindBreach(index, query->from, query->to));
    if (breach) overlays.breach = std::move(breach->rects);
  }
  if (request.cuts) {
    const bool between = query && !(request.from.empty() && request.to.empty());
    GR_ASSIGN(overlays.cuts, between ? FindCuts(index, query->from, query->to) : FindCuts(index));
  }
  if (request.field) {
    GR_ASSIGN(const Field field, question.BuildField());
    (field.options().direction == Direction::kOutward ? overlays.starts : overlays.goals)
        .assign(field.sources().begin(), field.sources().end());
    overlays.field = field;
  }
  return overlays;
}

}  // namespace

Verdict AnswerDraw(const Question& question) {
  constexpr int kWidestText = 100;
  const Request& request = question.request;
  Reply& out = question.out;
  DrawOptions options = {.width = request.width, .layers = {.rooms = request.rooms}};
  GR_ASSIGN(options.window, question.Window());
  const Console* console = out.is_json() ? nullptr : out.console();
  const bool in_colour = console != nullptr && console->has_colour;
  if (!request.output) {
    options.fit = std::min(console != nullptr ? console->columns : kWidestText, kWidestText);
    // Plain text is not enlarged: a character is a cell.
    const Rect& bounds = question.map.bounds();
    const Rect shown = options.window.value_or(bounds).Intersection(bounds);
    const int64_t side = std::max(shown.width(), shown.height());
    if (!in_colour) options.fit = static_cast<int32_t>(std::clamp<int64_t>(side, 1, options.fit));
  }
  GR_ASSIGN(const Index index, question.index());
  GR_ASSIGN(options.overlays, FindOverlays(question, index));
  GR_ASSIGN(const Picture picture, Draw(index, options));
  if (request.output) {
    GR_TRY(SavePng(picture, *request.output, question.map.files()));
    return PutDone(out);
  }
  if (out.is_json()) {
    const std::vector<std::string> rows = absl::StrSplit(picture.ToText(), '\n', absl::SkipEmpty());
    out.BeginRecord();
    out.Put("rows", rows).EndRecord();
  } else {
    out << (in_colour ? picture.ToTerminal() : picture.ToText());
  }
  return true;
}

}  // namespace gridreach
