// Edits and the mover. Each edit has one mark, so one undo takes back one stroke.

#include "gridreach/watcher.h"
#include "requests/viewer/call.h"

namespace gridreach::page {
namespace {

absl::Status Draw(const Call& call, LiveIndex& map) {
  GR_ASSIGN(const Op tool, ParseOp(std::string(call.Text("tool"))));
  GR_ASSIGN(const Spot first, call.SpotAt("first"));
  GR_ASSIGN(const Spot last, call.SpotAt("last"));
  const std::vector<Rect> rects = call.facts.sheets.CellsBetween(first, last.at);
  if (rects.empty()) return Invalid("that is outside the map");
  if (tool == Op::kBlock) return map.BlockAll(rects);
  if (tool == Op::kClear) return map.ClearAll(rects);
  if (tool != Op::kCost) return Invalid(Name(tool), " is not a tool");

  GR_ASSIGN(const Request request, call.OptionsOf(Op::kCost, {"cost"}));
  std::vector<Zone> zones;
  for (const Rect& rect : rects) zones.push_back({rect, request.cost.value_or(1)});
  return map.AddZones(zones);
}

}  // namespace

absl::Status MakeEdit(const Call& call, Workspace& map) {
  GR_TRY(map.live().Mark());
  absl::Status drawn = Draw(call, map.live());
  if (drawn.ok()) return drawn;
  const Watcher never_stops;
  GR_TRY(map.live().Undo());  // Only the mark is there to take back.
  return drawn;
}

absl::Status UndoEdit(const Call& /*call*/, Workspace& map) {
  // Another tab may have undone the last.
  return map.live().mark_count() > 0 ? map.live().Undo() : absl::OkStatus();
}

absl::Status ChangeMover(const Call& call, Workspace& map) {
  GR_ASSIGN(const Request request, call.OptionsOf(Op::kMovement, {"diagonal", "agent", "radius"}));
  return map.live().SetModel(request.read.model.Over(map.model(), call.units().cell_size()));
}

}  // namespace gridreach::page
