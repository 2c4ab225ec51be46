#include "paths/links/link_flood.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "base/cache.h"
#include "base/progress.h"
#include "map/rects.h"
#include "paths/links/walks.h"
#include "reach/index_data.h"

namespace gridreach {
namespace {

// A place that a flood starts from: one of the caller's sources, which come first, or the exit of a
// link. An exit that is brought nearer gets a new one.
struct Spring {
  Rect cells;
  double start = 0;
  const Hop* hop = nullptr;
  size_t before = 0;  // The spring that the entrance was reached from.
};

// A flood of some springs, on foot.
struct SpringFlood {
  std::vector<size_t> springs;
  std::unique_ptr<const Distances> distances;

  // Infinite lengths for points that it did not reach.
  std::vector<std::pair<double, size_t>> Read(std::span<const Point> points) const {
    std::vector<Distances::Nearest> found(points.size());
    distances->Find(points, found);
    std::vector<std::pair<double, size_t>> read(points.size(), {INFINITY, 0});
    for (size_t i = 0; i < points.size(); ++i) {
      if (found[i].source != Distances::Nearest::kNone)
        read[i] = {found[i].length.value(), springs[found[i].source]};
    }
    return read;
  }
};

class Rounds {
 public:
  Rounds(const MapView& map, const Searcher& walking, const Sources& sources, Direction direction,
         double limit)
      : map_(map), walking_(walking), direction_(direction), limit_(limit), count_(sources.size()) {
    for (size_t i = 0; i < count_; ++i) springs_.push_back({sources.rects[i], sources.StartOf(i)});
    fresh_.resize(count_);
    std::iota(fresh_.begin(), fresh_.end(), 0);
  }

  bool is_over() const { return fresh_.empty(); }
  const std::vector<Spring>& springs() const { return springs_; }
  bool took_no_link() const { return springs_.size() == count_; }
  void LowerLimit(double limit) { limit_ = std::min(limit_, limit); }

  absl::StatusOr<SpringFlood> FloodFresh() { return Flood(std::exchange(fresh_, {})); }

  // The caller's sources, and the last spring of each exit.
  absl::StatusOr<SpringFlood> FloodAll() const {
    std::vector<size_t> all(springs_.size());
    std::iota(all.begin(), all.end(), 0);
    std::erase_if(all, [&](size_t i) { return IsOutdone(i); });
    return Flood(std::move(all));
  }

  absl::StatusOr<SpringFlood> Flood(std::vector<size_t> chosen) const {
    std::vector<Rect> rects;
    std::vector<double> starts;
    for (const size_t i : chosen) {
      rects.push_back(springs_[i].cells);
      starts.push_back(springs_[i].start);
    }
    if (std::ranges::max(starts) == 0) starts.clear();
    GR_ASSIGN(auto distances, walking_.Flood({rects, starts}, direction_, limit_));
    return SpringFlood{std::move(chosen), std::move(distances)};
  }

  // Makes a fresh spring of each exit that the flood brings nearer, other than on foot.
  absl::Status TakeLinks(const SpringFlood& flood) {
    GR_TRY(Checkpoint("links", std::ssize(springs_)));
    std::vector<const Hop*> hops = HopsNear(flood.springs);
    std::vector<Point> points(hops.size());
    std::ranges::transform(hops, points.begin(), &Hop::entrance);
    const auto at_entrances = flood.Read(points);
    std::vector<Spring> offers;
    points.clear();
    for (size_t i = 0; i < hops.size(); ++i) {
      const auto [length, spring] = at_entrances[i];
      const Spring offer = {Rect::OfCell(hops[i]->exit), length + hops[i]->cost, hops[i], spring};
      if (offer.start > limit_ || !Gains(offer.start, LengthAt(hops[i]->exit))) continue;
      offers.push_back(offer);
      points.push_back(hops[i]->exit);
    }
    const auto at_exits = flood.Read(points);
    for (size_t i = 0; i < offers.size(); ++i) {
      Exit& exit = exits_[points[i]];
      exit.length = std::min(exit.length, at_exits[i].first);
      if (!Gains(offers[i].start, exit.length)) continue;
      exit = {offers[i].start, springs_.size()};
      fresh_.push_back(springs_.size());
      springs_.push_back(offers[i]);
    }
    std::erase_if(fresh_, [&](size_t i) { return IsOutdone(i); });
    return absl::OkStatus();
  }

 private:
  struct Exit {
    double length = INFINITY;  // The least so far, by a link or on foot.
    size_t spring = 0;
  };

  // Rounding alone must not keep the rounds going.
  static bool Gains(double length, double known) { return length < known * (1 - 1e-14); }

  double LengthAt(Point exit) const {
    const auto known = exits_.find(exit);
    return known == exits_.end() ? INFINITY : known->second.length;
  }
  bool IsOutdone(size_t spring) const {
    return spring >= count_ && exits_.at(springs_[spring].hop->exit).spring != spring;
  }

  // Those that the mover fits, and that a flood of these springs may reach.
  std::vector<const Hop*> HopsNear(std::span<const size_t> springs) const {
    if (std::isfinite(limit_) && !map_.legend().is_globe()) return HopsWithinLimit(springs);
    const RegionHops& by_region = RegionHops::Of(map_, direction_);
    std::vector<const Hop*> hops;
    const auto add = [&](const HopRange& range) {
      for (size_t i = range.begin; i < range.end; ++i) hops.push_back(&range.tree->hops[i]);
    };
    if (springs[0] < count_) {  // A source can lie in many regions.
      add({&by_region.tree(), 0, by_region.tree().hops.size()});
      return hops;
    }
    absl::flat_hash_set<RegionKey> seen;
    for (const size_t i : springs) {
      const RegionKey region = RegionsOf(map_, *springs_[i].hop)[1];
      if (seen.insert(region).second) add(by_region.In(region));
    }
    return hops;
  }

  // Its cost follows the links that are near, so it suits a map that was just edited.
  std::vector<const Hop*> HopsWithinLimit(std::span<const size_t> springs) const {
    std::vector<Rect> windows;
    for (const size_t i : springs) {
      const double cells = std::min((limit_ - springs_[i].start + 1) / per_cell_ + 1, 0x1p32);
      const auto margin = static_cast<int64_t>(std::max(cells, 0.0));
      windows.push_back(Widen(springs_[i].cells, margin, margin, map_.bounds()));
    }
    const BoxTree near = BoxTree::Of(windows);
    const auto is_near = [&](const Rect& box) {
      return !near.Search([&](const Rect& window) { return window.Overlaps(box); },
                          [](size_t /*place*/) { return false; });
    };
    std::vector<const Hop*> hops;
    for (const HopRange& range : AllHops(map_, direction_)) {
      range.boxes().Search(is_near, [&](size_t place) {
        const Hop& hop = range.tree->hops[place];
        if (range.Has(place) && std::ranges::all_of(RegionsOf(map_, hop), IsRegion))
          hops.push_back(&hop);
        return true;
      });
    }
    return hops;
  }

  const MapView& map_;
  const Searcher& walking_;
  const Direction direction_;
  double limit_;
  const size_t count_;  // Of the caller's sources.
  const double per_cell_ = LeastLengths(map_).per_cell();
  std::vector<Spring> springs_;
  std::vector<size_t> fresh_;  // Those that no flood has started from yet.
  absl::flat_hash_map<Point, Exit> exits_;
};

class LinkedDistances : public Distances {
 public:
  LinkedDistances(Rounds rounds, SpringFlood flood)
      : rounds_(std::move(rounds)), springs_(rounds_.springs()), flood_(std::move(flood)) {
    FindWaysBack();
  }

  void Find(std::span<const Point> points, std::span<Nearest> found) const override {
    flood_.distances->Find(points, found);
    for (Nearest& nearest : found) {
      if (nearest.source != Nearest::kNone)
        nearest.source = back_[flood_.springs[nearest.source]].source;
    }
  }

  absl::StatusOr<Waypoints> Trace(Point point) const override {
    GR_ASSIGN(Way way, TraceWay(point));
    return std::move(way.waypoints);
  }

  absl::StatusOr<Way> TraceWay(Point point) const override {
    const auto [length, last] = flood_.Read({&point, 1})[0];
    Way way;
    GR_ASSIGN(way.waypoints, flood_.distances->Trace(point));
    for (size_t i = last; springs_[i].hop != nullptr; i = back_[i].spring) {
      AddHop(way, *springs_[i].hop);
      GR_ASSIGN(const Waypoints* const walk,
                walks_.Get<Waypoints>(i, [&] { return TraceToEntrance(i); }));
      way.waypoints.insert(way.waypoints.end(), walk->begin(), walk->end());
    }
    way.length = {.weighted = length};
    return way;
  }

  absl::Status Fill(const Rect& window, std::span<double> lengths) const override {
    return flood_.distances->Fill(window, lengths);
  }

 private:
  // The way on from a spring's entrance.
  struct Back {
    size_t spring = 0;
    int32_t source = 0;
    bool is_in_flood = false;  // Whether that is the way which the last flood has.
  };

  // The last flood's way is taken where it leads to an earlier spring. Through links that cost
  // nothing it might lead round in a circle, as the way by which a spring was made never does.
  void FindWaysBack() {
    std::vector<Point> entrances;
    for (const Spring& spring : springs_) {
      if (spring.hop != nullptr) entrances.push_back(spring.hop->entrance);
    }
    const auto nearest = flood_.Read(entrances);
    const size_t sources = springs_.size() - entrances.size();
    const auto order_of = [&](size_t i) {
      return std::pair(i < sources ? 0 : springs_[i].start, i);
    };
    std::vector<size_t> order(springs_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::sort(order, {}, order_of);
    back_.resize(springs_.size());
    for (const size_t i : order) {
      if (i < sources) {
        back_[i].source = static_cast<int32_t>(i);
        continue;
      }
      const auto [length, found] = nearest[i - sources];
      const bool is_in_flood = std::isfinite(length) && order_of(found) < order_of(i);
      const size_t next = is_in_flood ? found : springs_[i].before;
      back_[i] = {next, back_[next].source, is_in_flood};
    }
  }

  absl::StatusOr<Waypoints> TraceToEntrance(size_t spring) const {
    const Point entrance = springs_[spring].hop->entrance;
    const Back& back = back_[spring];
    if (back.is_in_flood) return flood_.distances->Trace(entrance);
    if (springs_[back.spring].cells.Contains(entrance)) return Waypoints{entrance};
    GR_ASSIGN(const SpringFlood alone, rounds_.Flood({back.spring}));
    return alone.distances->Trace(entrance);
  }

  const Rounds rounds_;
  const std::vector<Spring>& springs_;
  const SpringFlood flood_;
  std::vector<Back> back_;    // By spring.
  KeyedCache<size_t> walks_;  // Likewise, from its entrance. Many paths share each.
};

}  // namespace

absl::StatusOr<std::unique_ptr<const Distances>> FloodWithLinks(const MapView& map,
                                                                const Searcher& walking,
                                                                const Sources& sources,
                                                                Direction direction, double limit) {
  // Each flood rounds in its own way, and none may lose what another had within the limit.
  Rounds rounds(map, walking, sources, direction, limit * (1 + 1e-10));
  while (!rounds.is_over()) {
    GR_ASSIGN(SpringFlood flood, rounds.FloodFresh());
    GR_TRY(rounds.TakeLinks(flood));
    if (rounds.took_no_link()) return std::move(flood.distances);
  }
  GR_ASSIGN(SpringFlood flood, rounds.FloodAll());
  return std::make_unique<LinkedDistances>(std::move(rounds), std::move(flood));
}

absl::StatusOr<Hops> FindRouteByFloods(const MapView& map, const Searcher& walking, Query ends,
                                       double limit) {
  const Rect start = Rect::OfCell(ends.from);
  Rounds rounds(map, walking, {{&start, 1}}, Direction::kOutward, limit * (1 + 1e-10));
  std::pair<double, size_t> best = {INFINITY, 0};
  while (!rounds.is_over()) {
    GR_ASSIGN(const SpringFlood flood, rounds.FloodFresh());
    best = std::min(best, flood.Read({&ends.to, 1})[0]);
    rounds.LowerLimit(best.first);
    GR_TRY(rounds.TakeLinks(flood));
  }
  if (std::isinf(best.first)) return InconsistentIndexError();
  Hops route;
  for (size_t i = best.second; i != 0; i = rounds.springs()[i].before)
    route.push_back(*rounds.springs()[i].hop);
  std::ranges::reverse(route);
  return route;
}

}  // namespace gridreach
