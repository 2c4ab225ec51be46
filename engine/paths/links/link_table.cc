#include "paths/links/link_table.h"

#include <algorithm>
#include <utility>

#include "base/parallel.h"
#include "paths/local/part.h"
#include "paths/work.h"

namespace gridreach {

LinkTable::LinkTable(const MapView& map)
    : map_(map), hops_(RegionHops::Of(map, Direction::kOutward).tree().hops) {
  for (const Hop& hop : hops_) {
    const std::array cells = {hop.entrance, hop.exit};
    const std::array regions = RegionsOf(map, hop);
    for (size_t i = 0; i < cells.size(); ++i) {
      const auto [entry, is_new] = numbers_.try_emplace(cells[i], ends_.size());
      if (!is_new) continue;
      ends_.push_back({cells[i]});
      by_region_[regions[i]].push_back(entry->second);
    }
  }
}

bool LinkTable::IsSymmetric() const {
  return !map_.legend().has_terrain() || map_.model().step_cost == StepCost::kMean;
}

double LinkTable::WorkToBuild(double flood_work, int64_t max_bytes) const {
  constexpr size_t kMostEndsPerRegion = 256;
  constexpr double kBytesPerFloodWork = 16;
  constexpr double kBuildsPerFlood = double{kWorkPerObstacle} / kFloodWorkPerEdge;
  double pairs = 0;
  for (const auto& [region, ends] : by_region_) {
    if (ends.size() > kMostEndsPerRegion) return INFINITY;
    pairs += static_cast<double>(ends.size() * ends.size());
  }
  const double floods = static_cast<double>(ends_.size()) * (IsSymmetric() ? 1 : 2) *
                        (flood_work / map_.legend().floor_count() + kWorkOfAnyBuild);
  if (floods * kBytesPerFloodWork > static_cast<double>(max_bytes)) return INFINITY;
  return floods + pairs * kWorkOfEnds + (map_.legend().floors ? kBuildsPerFlood * flood_work : 0);
}

absl::Status LinkTable::FloodEnds(const Searcher& walking, Method method, int64_t max_bytes,
                                  int threads) {
  const Legend& legend = map_.legend();
  if (legend.floors != nullptr) {
    storeys_.resize(legend.floors->size());
    GR_TRY(ParallelFor("links", storeys_.size(), 1, threads, [&](Slice slice) -> absl::Status {
      GR_ASSIGN(Index index, IndexOfWindow(map_, (*legend.floors)[slice.begin].on_grid()));
      GR_ASSIGN(auto searcher, MakeSearcher(index, method, max_bytes));
      storeys_[slice.begin] = {std::move(index), std::move(searcher)};
      return absl::OkStatus();
    }));
  }
  return ParallelFor("links", ends_.size(), 1, threads, [&](Slice slice) -> absl::Status {
    auto& [cell, floods] = ends_[slice.begin];
    const Searcher& searcher =
        storeys_.empty() ? walking : *storeys_[legend.FromGrid(cell).floor]->searcher;
    const std::array source = {Rect::OfCell(cell)};
    GR_ASSIGN(floods[0], searcher.Flood({source}, Direction::kOutward, INFINITY));
    floods[1] = floods[0];
    if (IsSymmetric()) return absl::OkStatus();
    GR_ASSIGN(floods[1], searcher.Flood({source}, Direction::kInward, INFINITY));
    return absl::OkStatus();
  });
}

const Distances& LinkTable::FloodOf(NodeId end, Direction direction) const {
  return *ends_[end].floods[direction == Direction::kOutward ? 0 : 1];
}

std::vector<network::Arc> LinkTable::FindArcs() {
  for (const Hop& hop : hops_) {
    const Hop*& best = shortcuts_[{numbers_[hop.entrance], numbers_[hop.exit]}];
    if (best == nullptr || hop.cost < best->cost) best = &hop;
  }
  std::vector<network::Arc> arcs;
  for (const auto& [region, ends] : by_region_) {
    std::vector<Point> cells;
    for (const NodeId end : ends) cells.push_back(ends_[end].cell);
    std::vector<Distances::Nearest> found(ends.size());
    for (const NodeId from : ends) {
      FloodOf(from, Direction::kOutward).Find(cells, found);
      for (size_t i = 0; i < ends.size(); ++i) {
        const double length = found[i].length.value();
        const auto link = shortcuts_.find({from, ends[i]});
        if (link != shortcuts_.end() && link->second->cost < length) continue;
        if (link != shortcuts_.end()) shortcuts_.erase(link);
        if (ends[i] != from) arcs.push_back({from, ends[i], length});
      }
    }
  }
  for (const auto& [pair, hop] : shortcuts_) arcs.push_back({pair.first, pair.second, hop->cost});
  return arcs;
}

absl::StatusOr<bool> LinkTable::Build(const Searcher& walking, Method method, int64_t max_bytes,
                                      int threads) {
  if (ends_.empty()) return false;
  const absl::Status status = FloodEnds(walking, method, max_bytes, threads);
  if (absl::IsResourceExhausted(status)) return false;
  GR_TRY(status);
  const network::Graph graph(ends_.size(), FindArcs(), network::Direction::kOneWay);
  GR_ASSIGN(hubs_, network::Hubs::Build(graph, {.max_bytes = max_bytes / 4, .tolerance = 1e-14}));
  return hubs_.has_value();
}

void LinkTable::Reader::Join(Point cell, RegionKey region, Direction direction,
                             std::vector<network::Terminal>& terminals) {
  terminals.clear();
  const auto ends = table_.by_region_.find(region);
  if (ends == table_.by_region_.end()) return;
  for (const NodeId end : ends->second) {
    Distances::Nearest nearest;
    table_.FloodOf(end, direction).Find({&cell, 1}, {&nearest, 1});
    terminals.push_back({end, nearest.length.value()});
  }
  work_ += kWorkOfEnds * std::ssize(terminals);
}

absl::StatusOr<double> LinkTable::Reader::FindRoute(Query ends, std::array<RegionKey, 2> regions,
                                                    Hops& route) {
  Join(ends.from, regions[0], Direction::kInward, seeds_);
  Join(ends.to, regions[1], Direction::kOutward, targets_);
  const network::Best best = query_.Find(*table_.hubs_, seeds_, targets_);
  route.clear();
  if (!best.found()) return best.length;
  GR_TRY(query_.Way(*table_.hubs_, nodes_));
  for (size_t i = 1; i < nodes_.size(); ++i) {
    const auto link = table_.shortcuts_.find({nodes_[i - 1], nodes_[i]});
    if (link != table_.shortcuts_.end()) route.push_back(*link->second);
  }
  return best.length;
}

absl::StatusOr<const Way*> LinkTable::Reader::FindWalk(const WalkEnds& ends, bool with_waypoints) {
  constexpr size_t kMostRemembered = 1 << 14;
  const bool is_between_links = with_waypoints && !ends.is_first && !ends.is_last;
  if (const auto known = between_links_.find(ends);
      is_between_links && known != between_links_.end())
    return &known->second;
  const Direction direction = ends.is_first ? Direction::kInward : Direction::kOutward;
  const Point cell = ends.is_first ? ends.from : ends.to;
  const Distances& flood =
      table_.FloodOf(table_.numbers_.at(ends.is_first ? ends.to : ends.from), direction);
  GR_ASSIGN(last_, WayAt(flood, cell, direction, with_waypoints));
  if (!is_between_links) return &last_;
  if (between_links_.size() >= kMostRemembered) between_links_.clear();
  return &(between_links_[ends] = std::move(last_));
}

}  // namespace gridreach
