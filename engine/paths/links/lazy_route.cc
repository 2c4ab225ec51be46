#include "paths/links/lazy_route.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "base/min_heap.h"
#include "base/progress.h"
#include "paths/work.h"

namespace gridreach {
namespace {

class LazyRouter {
 public:
  LazyRouter(const MapView& map, const LeastLengths& least, const LazyQuery& query, Walks& walks)
      : map_(map), least_(least), query_(query), goal_(query.ends.to), walks_(walks) {}

  absl::StatusOr<LazyOutcome> Run() && {
    const auto [start_region, goal_region] = RegionsOf(map_, {query_.ends.from, goal_});
    goal_region_ = goal_region;
    if (query_.by_region == nullptr) ranges_ = AllHops(map_, Direction::kOutward);
    Arrive({query_.ends.from, start_region});
    const int64_t work_before = walks_.work();
    Pacer pacer("links", 1 << 10);
    for (int64_t steps = 0; !queue_.empty() && queue_.top().key < outcome_.length; ++steps) {
      const auto work = static_cast<double>(outcome_.work + walks_.work() - work_before);
      if (steps > query_.budget.steps || work > query_.budget.work ||
          std::cmp_greater(queue_.size() * sizeof(Item), query_.budget.bytes / 2)) {
        return std::move(outcome_);
      }
      const Item item = queue_.top();
      queue_.pop();
      GR_TRY(Take(item));
      GR_TRY(pacer.Add(1));
      outcome_.work += kWorkPerHop;
    }
    outcome_.is_finished = true;
    return std::move(outcome_);
  }

 private:
  // Where a walk starts: the start, or the exit of a link.
  struct Stop {
    Point cell;
    RegionKey region;
    double length = 0;
    const Hop* hop = nullptr;  // That led here,
    uint32_t before = 0;       // from this stop.
  };

  // A node of a range's tree. Level 0 is one hop.
  struct Node {
    uint32_t range;
    uint32_t level;
    uint32_t place;

    uint64_t id(const HopRange& own) const {
      return uint64_t{own.part != nullptr ? range : 0} << 40 | uint64_t{level} << 32 | place;
    }
  };

  struct Item {
    enum class Kind : uint8_t { kWalkToGoal, kWalkToNode, kTakeHop };

    double key;  // The least that a whole path this way could cost.
    Kind kind;
    uint32_t stop;
    Node node = {};
    double length = 0;  // At the entrance of a hop to take.
  };

  const Hop& HopAt(Node node) const { return ranges_[node.range].tree->hops[node.place]; }
  double RestFrom(Point cell) const { return least_.ByAnyWay(Rect::OfCell(cell), cell, goal_); }

  void Offer(const Item& item) {
    if (item.key < outcome_.length) queue_.push(item);
  }

  absl::Status Take(const Item& item) {
    if (item.kind == Item::Kind::kWalkToGoal) return WalkToGoal(item.stop);
    if (IsDone(item.node)) return absl::OkStatus();
    if (item.kind == Item::Kind::kTakeHop) {
      TakeHop(item);
      return absl::OkStatus();
    }
    if (item.node.level == 0) return WalkToHop(item.stop, item.node);
    const size_t first = size_t{item.node.place} << BoxTree::kFanOutBits;
    OfferNodes(item.stop, item.node.range, item.node.level - 1, first, first + BoxTree::kFanOut);
    return absl::OkStatus();
  }

  void Arrive(const Stop& stop) {
    const auto number = static_cast<uint32_t>(stops_.size());
    stops_.push_back(stop);
    // With turns, a link back to the start frees the mover from the heading that it leaves by.
    if (number > 0 || !query_.weighs_turns) reached_.insert(stop.cell);
    if (stop.region == goal_region_) {
      Offer({stop.length + least_.Walking(stop.cell, Rect::OfCell(goal_)), Item::Kind::kWalkToGoal,
             number});
    }
    uint32_t first = 0;
    if (query_.by_region != nullptr) {
      first = static_cast<uint32_t>(ranges_.size());
      ranges_.push_back(query_.by_region->In(stop.region));
    }
    for (uint32_t range = first; range < ranges_.size(); ++range) {
      const size_t count = ranges_[range].end - ranges_[range].begin;
      uint32_t level = 0;
      while (count > size_t{1} << (BoxTree::kFanOutBits * (level + 1))) ++level;
      if (count > 0) OfferNodes(number, range, level, 0, SIZE_MAX);
    }
  }

  // Those from `first` to before `end` that hold some of the range.
  void OfferNodes(uint32_t stop, uint32_t range, uint32_t level, size_t first, size_t end) {
    const Stop& from = stops_[stop];
    const HopRange& own = ranges_[range];
    const size_t shift = BoxTree::kFanOutBits * level;
    end = std::min(end, ((own.end - 1) >> shift) + 1);
    for (size_t place = std::max(first, own.begin >> shift); place < end; ++place) {
      const Node node = {range, level, static_cast<uint32_t>(place)};
      const Rect& box = own.boxes().levels()[level][place];
      const double rest = level == 0 ? HopAt(node).cost + RestFrom(HopAt(node).exit)
                                     : std::max(own.tree->least_costs[level][place],
                                                least_.ByAnyWay(box, from.cell, goal_));
      const double key = from.length + least_.Walking(from.cell, box) + rest;
      if (key < outcome_.length && !IsDone(node))
        queue_.push({key, Item::Kind::kWalkToNode, stop, node});
    }
  }

  absl::Status WalkToGoal(uint32_t stop) {
    // With no link at all it is likely to be the answer, so its waypoints are found at once.
    GR_ASSIGN(const Way* const walk, walks_.Find({stops_[stop].cell, goal_, stop == 0, true},
                                                 stop == 0 && query_.with_waypoints));
    const double length = stops_[stop].length + walk->length.value();
    if (length >= outcome_.length) return absl::OkStatus();
    outcome_.length = length;
    outcome_.route.clear();
    for (; stop != 0; stop = stops_[stop].before) outcome_.route.push_back(*stops_[stop].hop);
    std::ranges::reverse(outcome_.route);
    return absl::OkStatus();
  }

  absl::Status WalkToHop(uint32_t stop, Node node) {
    const Stop& from = stops_[stop];
    const Hop& hop = HopAt(node);
    if (ranges_[node.range].part != nullptr) {
      const auto [entrance, exit] = RegionsOf(map_, hop);
      if (!ranges_[node.range].Has(node.place) || entrance != from.region || !IsRegion(exit))
        return absl::OkStatus();
    }
    if (reached_.contains(hop.exit)) {
      MarkDone(node);
      return absl::OkStatus();
    }
    GR_ASSIGN(const Way* const walk, walks_.Find({from.cell, hop.entrance, stop == 0}, false));
    const double length = from.length + walk->length.value();
    Offer({length + hop.cost + RestFrom(hop.exit), Item::Kind::kTakeHop, stop, node, length});
    return absl::OkStatus();
  }

  // Its key has the link's cost already, so no other way to the exit is shorter.
  void TakeHop(const Item& item) {
    MarkDone(item.node);
    const Hop& hop = HopAt(item.node);
    if (reached_.contains(hop.exit)) return;
    // Walking on from the entrance is in hand, so coming back to it by a link gains nothing.
    if (!query_.weighs_turns) walked_.try_emplace(hop.entrance, item.length);
    const double length = item.length + hop.cost;
    if (const auto known = walked_.find(hop.exit);
        known != walked_.end() && known->second <= length)
      return;
    Arrive({hop.exit, RegionsOf(map_, hop)[1], length, &hop, item.stop});
  }

  size_t HopsUnder(Node node) const {
    const size_t shift = BoxTree::kFanOutBits * node.level;
    const size_t all = ranges_[node.range].tree->hops.size();
    return std::min(size_t{1} << shift, all - (size_t{node.place} << shift));
  }
  bool IsDone(Node node) const {
    const auto done = done_.find(node.id(ranges_[node.range]));
    return done != done_.end() && done->second == HopsUnder(node);
  }
  void MarkDone(Node node) {
    const HopRange& range = ranges_[node.range];
    for (; node.level < range.boxes().levels().size(); ++node.level) {
      ++done_[node.id(range)];
      node.place >>= BoxTree::kFanOutBits;
    }
  }

  const MapView& map_;
  const LeastLengths& least_;
  const LazyQuery& query_;
  const Point goal_;
  Walks& walks_;
  RegionKey goal_region_ = kOutside;

  HopRanges ranges_;  // All the map's, or one for each stop.
  std::vector<Stop> stops_;
  MinHeap<Item> queue_;
  absl::flat_hash_set<Point> reached_;          // The cells of the stops.
  absl::flat_hash_map<Point, double> walked_;   // The lengths at which links were entered.
  absl::flat_hash_map<uint64_t, size_t> done_;  // By node: its hops that need no other walk.
  LazyOutcome outcome_;
};

}  // namespace

absl::StatusOr<LazyOutcome> FindRouteLazily(const MapView& map, const LeastLengths& least,
                                            const LazyQuery& query, Walks& walks) {
  return LazyRouter(map, least, query, walks).Run();
}

}  // namespace gridreach
