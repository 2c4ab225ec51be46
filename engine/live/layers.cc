#include "live/layers.h"

#include <algorithm>

#include "base/status.h"
#include "gridreach/limits.h"

namespace gridreach {

void AddLayers(std::span<const Rect> rects, double cost, std::vector<Zone>& layers) {
  for (const Rect& rect : rects) layers.push_back({rect, cost});
}

std::vector<Zone> AsLayers(std::span<const Rect> rects, double cost) {
  std::vector<Zone> layers;
  layers.reserve(rects.size());
  AddLayers(rects, cost, layers);
  return layers;
}

std::vector<Rect> RectsOfLayers(std::span<const Zone> layers) {
  std::vector<Rect> rects(layers.size());
  std::ranges::transform(layers, rects.begin(), &Zone::rect);
  return rects;
}

double LeastCost(std::span<const Zone> layers, double ceiling) {
  for (const Zone& layer : layers) ceiling = std::min(ceiling, layer.cost);
  return ceiling;
}

void LayOn(std::vector<Zone>& pieces, const Zone& layer) {
  for (size_t i = pieces.size(); i-- > 0;) {
    const auto [r, cost] = pieces[i];
    const Rect hole = r.Intersection(layer.rect);
    if (hole.empty()) continue;
    pieces[i] = pieces.back();
    pieces.pop_back();
    for (const Rect& rest :
         {Rect{r.x1, r.y1, r.x2, hole.y1 - 1}, Rect{r.x1, hole.y1, hole.x1 - 1, hole.y2},
          Rect{hole.x2 + 1, hole.y1, r.x2, hole.y2}, Rect{r.x1, hole.y2 + 1, r.x2, r.y2}}) {
      if (!rest.empty()) pieces.push_back({rest, cost});
    }
  }
  if (layer.cost != kHole) pieces.push_back(layer);
}

absl::StatusOr<std::vector<Rect>> Repainted(std::span<const Rect> first,
                                            std::span<const Rect> cleared,
                                            std::span<const Rect> blocked) {
  if (first.empty()) return std::vector(blocked.begin(), blocked.end());
  std::vector<Zone> layers = AsLayers(first, kSolid);
  AddLayers(cleared, kHole, layers);
  AddLayers(blocked, kSolid, layers);
  Rect hull = first[0];
  for (const auto& [rect, cost] : layers) hull = cost == kSolid ? hull.Hull(rect) : hull;
  GR_ASSIGN(const std::vector<Zone> showing, FlattenZones(hull, std::move(layers), kMaxObstacles));
  return RectsOfLayers(showing);
}

absl::StatusOr<std::vector<Rect>> Less(std::vector<Rect> cells, std::span<const Rect> cleared) {
  if (cleared.empty()) return cells;
  return Repainted(cells, cleared, {});
}

absl::StatusOr<std::vector<Rect>> Common(const std::vector<Rect>& a, std::span<const Rect> b) {
  if (b.empty()) return std::vector<Rect>();
  GR_ASSIGN(const std::vector<Rect> only_in_a, Less(a, b));
  return Less(a, only_in_a);
}

}  // namespace gridreach
