// Which code answers a request; and those requests that only a session takes.

#include "map/checks.h"
#include "requests/edit.h"
#include "requests/question.h"

namespace gridreach {
namespace {

Verdict AnswerInfo(const Question& question) {
  LiveIndex& map = question.map.live();
  const Legend& legend = map.legend();
  const Model& model = question.model;
  const Rect cells = legend.floors != nullptr ? legend.floors->front().bounds : map.bounds();
  Reply& out = question.out;
  out.Put("bounds", cells).Put("cell_bounds", std::vector{cells.x1, cells.y1, cells.x2, cells.y2});
  if (const std::optional<Frame>& frame = legend.frame) {
    out.Key("frame");
    out.json().StartObject();
    out.Put("resolution", frame->resolution).Put("origin", frame->origin).Put("yaw", frame->yaw);
    out.Put("surface", Name(frame->surface)).Put("cell_size", question.map.units().cell_size());
    if (const char* unit = question.map.units().length_name()) out.Put("unit", unit);
    out.json().EndObject();
  }
  if (legend.floors != nullptr) {
    std::vector<Rect> floors;
    for (const Floor& floor : *legend.floors) floors.push_back(floor.on_grid());
    out.Put("floors", floors);
  }
  if (legend.links != nullptr) out.Put("links", legend.link_count());
  if (legend.start) out.Put("start", *legend.start);
  if (legend.goal) out.Put("goal", *legend.goal);
  if (!legend.goals.empty()) out.Put("goals", legend.goals);
  out.Put("diagonal", Name(model.diagonal)).Put("diagonal_cost", Name(model.diagonal_cost));
  out.Put("agent", model.agent).Put("radius", Measure{model.radius});
  out.Put("step_cost", Name(model.step_cost)).Put("terrain", legend.has_terrain());
  if (const std::vector<std::string> groups = map.Groups(); !groups.empty())
    out.Put("groups", groups);
  out.Put("version", map.version()).Put("undo", map.mark_count());
  return true;
}

absl::Status CheckOutput(const Request& request, const Workspace* map, const Reply& out) {
  if (!request.output) return absl::OkStatus();
  const bool is_text =
      request.op == Op::kGen || request.op == Op::kPairs || request.op == Op::kPath;
  if (*request.output == "-") {
    if (out.console() == nullptr) return Invalid("`output` cannot be standard output here");
    if (is_text || !out.console()->is_terminal) return absl::OkStatus();
    return Invalid("`output` is not text, so it needs a file name or a pipe");
  }
  if (map == nullptr) return absl::OkStatus();
  ReadReport read = map->report();
  for (const Rows* rows : {&request.queries, &request.starts, &request.goals, &request.points}) {
    if (rows->file) read.AddFile(*rows->file, Format::kAuto, map->files());
  }
  const bool saves_map = request.op == Op::kIndex || request.op == Op::kSave;
  return saves_map ? read.CheckMapOutput(*request.output, map->files())
                   : read.CheckOutput(*request.output, map->files());
}

Verdict AnswerAboutMap(const Question& question) {
  const auto done = [&](const absl::Status& status) -> Verdict {
    GR_TRY(status);
    return PutDone(question.out);
  };
  switch (question.request.op) {  // clang-format off
    case Op::kReach:    return AnswerReach(question);
    case Op::kPath:     return AnswerPath(question);
    case Op::kField:    return AnswerField(question);
    case Op::kRegions:  return AnswerRegions(question);
    case Op::kCuts:     return AnswerCuts(question);
    case Op::kPairs:    return AnswerPairs(question);
    case Op::kDraw:     return AnswerDraw(question);
    case Op::kIndex:    return AnswerIndex(question);
    case Op::kInfo:     return AnswerInfo(question);
    case Op::kBlock:
    case Op::kClear:
    case Op::kCost:
    case Op::kSet:
    case Op::kLink:
    case Op::kRemove:   return AnswerEdit(question);
    case Op::kWouldCut: return AnswerWouldCut(question);
    case Op::kMovement: return done(question.map.live().SetModel(question.model));
    case Op::kMark:     return done(question.map.live().Mark());
    case Op::kUndo:     return done(question.map.live().Undo());
    case Op::kSave:     return done(question.map.Save(question.request.output.value_or("")));
    default:            return Invalid(Name(question.request.op), " is a command, and no request");
  }  // clang-format on
}

}  // namespace

Verdict Dispatch(const Request& request, Workspace* map, Reply& out) {
  GR_TRY(CheckOutput(request, map, out));
  if (request.op == Op::kRoute || request.op == Op::kGen) {
    Files& files = map != nullptr ? map->files() : SystemFiles();
    return (request.op == Op::kRoute ? AnswerRoute : AnswerGen)(request, out, files);
  }
  GR_ASSIGN(const Units units, Units::Of(map->legend(), request.in_cells, request.read.lengths));
  out.set_units(units);
  const Model model = MovementOf(request).Over(map->model(), units.cell_size());
  GR_TRY(CheckModel(model));
  return AnswerAboutMap({request, *map, model, out});
}

}  // namespace gridreach
