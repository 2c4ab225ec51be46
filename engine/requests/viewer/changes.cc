// Edits and the mover. Each edit has one mark, so one undo takes back one stroke.

#include "gridreach/watcher.h"
#include "requests/edit.h"
#include "requests/viewer/call.h"
#include "text/fields.h"

namespace gridreach::page {
namespace {

absl::Status DrawLink(const Call& call, const Spot& first, const Spot& last, LiveIndex& map) {
  const Sheets& sheets = call.facts.sheets;
  if (!sheets.Contains(first) || !sheets.Contains(last)) {
    return Invalid("an end of the link is outside the map");
  }
  GR_ASSIGN(const double cost, At("cost", ParseNumber(call.Text("cost"))));
  const Link link = {.from = sheets.CellAt(first),
                     .to = sheets.CellAt(last),
                     .cost = cost / call.units().cell_size(),
                     .one_way = call.IsTrue("one_way")};
  if (link.from == link.to) return Invalid("a link needs two different cells");
  return map.AddLinks({&link, 1});
}

absl::Status DrawZones(const Call& call, std::span<const Rect> rects, LiveIndex& map) {
  GR_ASSIGN(const double cost, At("cost", ParseNumber(call.Text("cost"))));
  return EditRects(map, Op::kCost, rects, cost, /*group=*/"");
}

// The picture does not tell groups apart, so neither does the eraser.
absl::Status Erase(std::span<const Rect> rects, LiveIndex& map) {
  for (const std::string& group : map.Groups()) GR_TRY(map.ClearAll(rects, group));
  return map.ClearAll(rects);
}

absl::Status Draw(const Call& call, LiveIndex& map) {
  const absl::string_view tool = call.Text("tool");
  GR_ASSIGN(const Spot first, call.SpotAt("first"));
  GR_ASSIGN(const Spot last, call.SpotAt("last"));
  if (tool == "link") return DrawLink(call, first, last, map);
  const std::vector<Rect> rects = call.facts.sheets.CellsBetween(first, last.at);
  if (rects.empty()) return Invalid("that is outside the map");
  if (tool == "block") return map.BlockAll(rects);
  if (tool == "clear") return Erase(rects, map);
  if (tool == "cost") return DrawZones(call, rects, map);
  return Invalid(Quoted(tool), " is not a tool");
}

}  // namespace

absl::Status MakeEdit(const Call& call, Workspace& map) {
  GR_TRY(map.live().Mark());
  absl::Status drawn = Draw(call, map.live());
  if (drawn.ok()) return drawn;
  const Watcher never_stops;
  GR_TRY(map.live().Undo());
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
