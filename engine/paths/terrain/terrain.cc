#include "paths/terrain/terrain.h"

#include <algorithm>
#include <utility>

#include "map/rects.h"
#include "reach/index_data.h"

namespace gridreach {

Terrain::Terrain(const Rect& bounds, Legend legend)
    : bounds_(bounds), legend_(std::move(legend)), tree_(std::vector<Rect>()) {
  if (legend_.zones == nullptr) return;
  const std::vector<Zone>& zones = *legend_.zones;
  std::vector<Rect> boxes(zones.size());
  std::ranges::transform(zones, boxes.begin(), &Zone::rect);
  places_ = SpatialOrder(boxes);
  std::ranges::transform(places_, boxes.begin(), [&](uint32_t i) { return zones[i].rect; });
  tree_ = BoxTree(std::move(boxes));
}

absl::StatusOr<Terrain> Terrain::Build(const IndexData& index) {
  return Terrain(index.bounds, index.legend);
}

template <typename Visit>
void Terrain::ForEachZone(const Rect& window, const Visit& visit) const {
  tree_.Search([&](const Rect& box) { return box.Overlaps(window); },
               [&](size_t box) {
                 visit(places_[box]);
                 return true;
               });
}

double Terrain::CostAt(Point cell) const {
  int64_t latest = -1;
  ForEachZone(Rect::OfCell(cell), [&](int64_t place) { latest = std::max(latest, place); });
  if (latest >= 0) return (*legend_.zones)[latest].cost;
  return legend_.costs == nullptr ? 1 : (*legend_.costs)[CellNumber(bounds_, cell)];
}

std::vector<Zone> Terrain::ZonesIn(const Rect& window) const {
  std::vector<uint32_t> places;
  ForEachZone(window, [&](uint32_t place) { places.push_back(place); });
  std::ranges::sort(places);
  std::vector<Zone> zones;
  zones.reserve(places.size());
  for (const uint32_t place : places) {
    const Zone& zone = (*legend_.zones)[place];
    zones.push_back({zone.rect.Intersection(window), zone.cost});
  }
  return zones;
}

}  // namespace gridreach
