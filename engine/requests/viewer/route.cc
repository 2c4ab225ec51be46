// The answer between the start and the goal, as lines and areas on the sheets.

#include <chrono>

#include "gridreach/weak_points.h"
#include "map/rects.h"
#include "requests/question.h"
#include "requests/viewer/call.h"

namespace gridreach::page {
namespace {

absl::StatusOr<Query> EndsOf(const Call& call) {
  GR_ASSIGN(const Point from, call.CellAt("from"));
  GR_ASSIGN(const Point to, call.CellAt("to"));
  return Query{from, to};
}

// For an end that snapped: where to, how far, and the line of its move.
void PutMove(const Call& call, const char* key, Point given, Point moved) {
  if (moved == given) return;
  Reply& out = call.out;
  out.Key(key);
  out.json().StartObject();
  call.PutPlace(moved);
  out.Put("distance", Measure{StraightDistance(call.facts.sheets.globe(), given, moved)});
  call.PutLine(std::array{given, moved}, /*has_steps=*/false);
  out.json().EndObject();
}

void PutWay(const Call& call, const Path& path) {
  const Legend& legend = call.facts.legend;
  Reply& out = call.out;
  out.Put("length", Measure::Of(path));
  if (legend.has_terrain() || path.turns() || !path.links().empty()) {
    out.Put("distance", Measure{path.distance()});
  }
  out.BeginList("walks");
  for (const std::span<const Point> walk : path.Walks()) {
    out.BeginRecord();
    call.PutLine(walk, path.has_steps());
    out.EndRecord();
  }
  out.EndList();
  out.Put("turns", TurnsShown(path));
  out.BeginList("links");
  for (const auto& [link, waypoint] : path.links()) {
    call.PutLink(*legend.FindLink(link), path.waypoints()[waypoint],
                 path.waypoints()[waypoint + 1]);
  }
  out.EndList();
}

// Each as [x1, y1, x2, y2, floor], from its lowest corner on the sheet to its highest.
void PutAreas(const Call& call, const char* key, std::span<const Rect> rects) {
  call.out.BeginList(key);
  for (const Rect& rect : rects) {
    const auto [low, floor] = call.facts.sheets.SpotOf(rect.low());
    const Position high = call.facts.sheets.SpotOf(rect.high()).at;
    call.out.Value(std::vector{low.x - 0.5, low.y - 0.5, high.x + 0.5, high.y + 0.5, 1.0 * floor});
  }
  call.out.EndList();
}

// The hull of each run of rectangles that touch.
std::vector<Rect> CrossingsOf(std::span<const Rect> rects) {
  std::vector<Rect> hulls;
  for (size_t i = 0; i < rects.size(); ++i) {
    if (i > 0 && Widen(rects[i - 1], 1, 1, Rect::Open()).Overlaps(rects[i])) {
      hulls.back() = hulls.back().Hull(rects[i]);
    } else {
      hulls.push_back(rects[i]);
    }
  }
  return hulls;
}

}  // namespace

absl::Status AnswerRoute(const Call& call, Workspace& map) {
  GR_ASSIGN(const Query given, EndsOf(call));
  GR_ASSIGN(Request request, call.OptionsOf(Op::kPath, {"snap", "turn-cost", "leave", "arrive"}));
  request.search.nearest = true;

  const auto start = std::chrono::steady_clock::now();
  Query ends = given;
  if (std::optional<Snapper> snapper = request.SnapperOn(map.live(), call.units())) {
    GR_ASSIGN(ends, snapper->Snap(given));
  }
  GR_ASSIGN(const Path path,
            map.live().FindPath(ends.from, ends.to, request.PathOptionsIn(call.units())));
  const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;

  Reply& out = call.out;
  out.Put("status", path.outcome()).Put("milliseconds", taken.count());
  PutMove(call, "snapped_from", given.from, ends.from);
  PutMove(call, "snapped_to", given.to, ends.to);
  if (path.nearest()) call.PutPlace("nearest", *path.nearest());
  if (path.found()) PutWay(call, path);
  return absl::OkStatus();
}

absl::Status AnswerBreach(const Call& call, Workspace& map) {
  GR_ASSIGN(const Query ends, EndsOf(call));
  GR_ASSIGN(const Index index, map.live().Snapshot());
  GR_ASSIGN(const std::optional<Breach> breach, FindBreach(index, ends.from, ends.to));
  if (!breach) return absl::OkStatus();
  call.out.Put("cells", breach->cells);
  PutAreas(call, "areas", breach->rects);
  PutAreas(call, "places", CrossingsOf(breach->rects));
  return absl::OkStatus();
}

absl::Status AnswerWall(const Call& call, Workspace& map) {
  GR_ASSIGN(const Query ends, EndsOf(call));
  GR_ASSIGN(const Index index, map.live().Snapshot());
  GR_ASSIGN(const std::optional<Wall> wall, index.FindWall(ends.from, ends.to));
  if (!wall) return absl::OkStatus();
  call.out.Put("cells", wall->cells);
  PutAreas(call, "areas", wall->rects);
  PutAreas(call, "places", std::array{wall->bounds});
  return absl::OkStatus();
}

}  // namespace gridreach::page
