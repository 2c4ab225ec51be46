#include "paths/links/hops.h"

#include <algorithm>
#include <cmath>

#include "map/rects.h"
#include "paths/metric.h"

namespace gridreach {
namespace {

// So that a cache can hold one for each direction.
template <typename T>
struct Inward {
  T value;
};

template <typename T, typename Build>
const T& Cached(const Cache& cache, Direction direction, const Build& build) {
  if (direction == Direction::kOutward) return **cache.Get<T>(build);
  return (*cache.Get<Inward<T>>([&] { return Inward<T>{build()}; }))->value;
}

std::vector<Rect> EntrancesOf(std::span<const Hop> hops) {
  std::vector<Rect> cells(hops.size());
  for (size_t i = 0; i < hops.size(); ++i) cells[i] = Rect::OfCell(hops[i].entrance);
  return cells;
}

void AddHops(const Link& link, uint32_t place, Direction direction, std::vector<Hop>& hops) {
  if (direction == Direction::kOutward || !link.one_way)
    hops.push_back({link.from, link.to, link.cost, link.number, place});
  if (direction == Direction::kInward || !link.one_way)
    hops.push_back({link.to, link.from, link.cost, link.number, place});
}

HopTree TreeOf(std::span<const Hop> hops, std::span<const uint32_t> order) {
  HopTree tree;
  tree.hops.reserve(order.size());
  for (const uint32_t i : order) tree.hops.push_back(hops[i]);
  tree.entrances = BoxTree(EntrancesOf(tree.hops));
  for (const std::vector<Rect>& level : tree.entrances.levels()) {
    std::vector<double>& least = tree.least_costs.emplace_back(level.size(), INFINITY);
    const size_t shift = BoxTree::kFanOutBits * (tree.least_costs.size() - 1);
    for (size_t i = 0; i < tree.hops.size(); ++i)
      least[i >> shift] = std::min(least[i >> shift], tree.hops[i].cost);
  }
  return tree;
}

struct LinkPace {
  // The least that a link costs for each cell that it moves the mover, as seen from above.
  double per_cell = INFINITY;
  double dearest = 0;
};

// The links of one batch are on the same floors in every map that shares it.
LinkPace PaceOf(const Links::Batch& batch, const Legend& legend) {
  LinkPace pace;
  for (const Link& link : batch.links) {
    const double cells =
        OpenLength({}, legend.FromGrid(link.from).cell, legend.FromGrid(link.to).cell);
    if (cells > 0) pace.per_cell = std::min(pace.per_cell, link.cost / cells);
    pace.dearest = std::max(pace.dearest, link.cost);
  }
  return pace;
}

}  // namespace

std::array<RegionKey, 2> RegionsOf(const MapView& map, const Hop& hop) {
  std::array<RegionKey, 2> regions{};
  map.Locate(std::array{hop.entrance, hop.exit}, regions);
  return regions;
}

HopRanges AllHops(const MapView& map, Direction direction) {
  HopRanges ranges;
  for (const Links::Part& part : map.legend().links->parts()) {
    const auto& tree = Cached<HopTree>(part.batch->cache, direction, [&] {
      std::vector<Hop> hops;
      for (uint32_t i = 0; const Link& link : part.batch->links)
        AddHops(link, i++, direction, hops);
      return TreeOf(hops, SpatialOrder(EntrancesOf(hops)));
    });
    ranges.push_back({&tree, 0, tree.hops.size(), &part});
  }
  return ranges;
}

const RegionHops& RegionHops::Of(const MapView& map, Direction direction) {
  return Cached<RegionHops>(map.cache(), direction, [&] { return RegionHops(map, direction); });
}

RegionHops::RegionHops(const MapView& map, Direction direction) {
  std::vector<Hop> hops;
  map.legend().links->ForEach([&](const Link& link) { AddHops(link, 0, direction, hops); });
  std::vector<Point> ends;
  for (const Hop& hop : hops) ends.insert(ends.end(), {hop.entrance, hop.exit});
  std::vector<RegionKey> regions(ends.size());
  map.Locate(ends, regions);
  const auto region_of = [&](size_t hop) { return regions[2 * hop]; };

  std::vector<uint32_t> order = SpatialOrder(EntrancesOf(hops));
  std::erase_if(order,
                [&](size_t i) { return !IsRegion(region_of(i)) || !IsRegion(regions[2 * i + 1]); });
  std::ranges::stable_sort(order, {}, region_of);
  tree_ = TreeOf(hops, order);
  for (size_t i = 0; i < order.size(); ++i)
    ranges_.try_emplace(region_of(order[i]), i, i).first->second.second = i + 1;
}

HopRange RegionHops::In(RegionKey region) const {
  const auto range = ranges_.find(region);
  if (range == ranges_.end()) return {&tree_};
  return {&tree_, range->second.first, range->second.second};
}

LeastLengths::LeastLengths(const MapView& map)
    : map_(map), globe_(Globe::Of(map.bounds(), map.legend())) {
  const Legend& legend = map.legend();
  if (legend.costs != nullptr) per_cell_ = legend.costs->least();
  if (legend.zones != nullptr) per_cell_ = std::min(per_cell_, map.census().least_zone_cost);
  if (!globe_) per_cell_by_any_way_ = per_cell_;
  for (const Links::Part& part : legend.links->parts()) {
    const auto pace = part.batch->cache.Get<LinkPace>([&] { return PaceOf(*part.batch, legend); });
    per_cell_by_any_way_ = std::min(per_cell_by_any_way_, (*pace)->per_cell);
    dearest_link_ = std::max(dearest_link_, (*pace)->dearest);
  }
}

double LeastLengths::Walking(Point from, const Rect& box) const {
  return per_cell_ * (globe_ ? globe_->Distance(from, globe_->ClosestIn(box, from))
                             : OpenLength(map_.model(), from, ClosestCellIn(box, from)));
}

double LeastLengths::ByAnyWay(const Rect& box, Point near, Point to) const {
  if (per_cell_by_any_way_ == 0) return 0;
  const Legend& legend = map_.legend();
  const Point target = legend.FromGrid(to).cell;
  const int64_t row = int64_t{target.y} + near.y - legend.FromGrid(near).cell.y;
  const auto gap = [](int64_t low, int64_t high, int64_t at) {
    return static_cast<int32_t>(std::clamp<int64_t>(std::max(low - at, at - high), 0, INT32_MAX));
  };
  return per_cell_by_any_way_ *
         OpenLength(map_.model(), {}, {gap(box.x1, box.x2, target.x), gap(box.y1, box.y2, row)});
}

double LeastLengths::MostMissed() const {
  Rect from_above = map_.bounds();
  if (const auto& floors = map_.legend().floors) {
    from_above = floors->front().bounds;
    for (const Floor& floor : *floors) from_above = from_above.Hull(floor.bounds);
  }
  return dearest_link_ +
         2 * per_cell_by_any_way_ * static_cast<double>(from_above.width() + from_above.height());
}

}  // namespace gridreach
