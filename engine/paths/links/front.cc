#include "paths/links/front.h"

#include <algorithm>
#include <utility>

namespace gridreach {

Front::Front(const LinkQuery& query, Direction direction)
    : query_(query),
      is_outward_(direction == Direction::kOutward),
      target_(is_outward_ ? query.ends.to : query.ends.from),
      by_region_(query.by_region ? &RegionHops::Of(query.map, direction) : nullptr) {
  const Point own = is_outward_ ? query.ends.from : query.ends.to;
  const auto [own_region, target_region] = RegionsOf(query.map, {own, target_});
  if (is_outward_) goal_region_ = target_region;
  if (by_region_ == nullptr) ranges_ = AllHops(query.map, direction);
  Arrive({own, own_region});
}

absl::Status Front::Step() {
  const Item item = queue_.top();
  queue_.pop();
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

Hops Front::RouteOf(uint32_t stop) const {
  Hops route;
  for (; stop != 0; stop = stops_[stop].before) {
    Hop& hop = route.emplace_back(*stops_[stop].hop);
    if (!is_outward_) std::swap(hop.entrance, hop.exit);
  }
  if (is_outward_) std::ranges::reverse(route);
  return route;
}

double Front::RestFrom(Point cell) const {
  return query_.least.ByAnyWay(Rect::OfCell(cell), cell, target_);
}

void Front::Offer(const Item& item) {
  if (item.key < best_length_) queue_.push(item);
}

void Front::Arrive(const Stop& stop) {
  const auto number = static_cast<uint32_t>(stops_.size());
  stops_.push_back(stop);
  // With turns, a link back to the path's end frees the mover from the heading that it has there.
  if (number > 0 || !query_.walks.weighs_turns()) reached_.insert(stop.cell);
  if (stop.region == goal_region_) {
    Offer({stop.length + query_.least.Walking(stop.cell, Rect::OfCell(target_)),
           Item::Kind::kWalkToGoal, number});
  }
  uint32_t first = 0;
  if (by_region_ != nullptr) {
    first = static_cast<uint32_t>(ranges_.size());
    ranges_.push_back(by_region_->In(stop.region));
  }
  for (uint32_t range = first; range < ranges_.size(); ++range) {
    const size_t count = ranges_[range].end - ranges_[range].begin;
    uint32_t level = 0;
    while (count > size_t{1} << (BoxTree::kFanOutBits * (level + 1))) ++level;
    if (count > 0) OfferNodes(number, range, level, 0, SIZE_MAX);
  }
}

// Those from `first` to before `end` that hold some of the range.
void Front::OfferNodes(uint32_t stop, uint32_t range, uint32_t level, size_t first, size_t end) {
  const Stop& from = stops_[stop];
  const HopRange& own = ranges_[range];
  const size_t shift = BoxTree::kFanOutBits * level;
  end = std::min(end, ((own.end - 1) >> shift) + 1);
  for (size_t place = std::max(first, own.begin >> shift); place < end; ++place) {
    const Node node = {range, level, static_cast<uint32_t>(place)};
    const Rect& box = own.boxes().levels()[level][place];
    const double rest = level == 0 ? HopAt(node).cost + RestFrom(HopAt(node).exit)
                                   : std::max(own.tree->least_costs[level][place],
                                              query_.least.ByAnyWay(box, from.cell, target_));
    const double key = from.length + query_.least.Walking(from.cell, box) + rest;
    if (key < best_length_ && !IsDone(node))
      queue_.push({key, Item::Kind::kWalkToNode, stop, node});
  }
}

absl::Status Front::WalkToGoal(uint32_t stop) {
  // With no link at all it is likely to be the answer, so its waypoints are found at once.
  GR_ASSIGN(const Way* const walk, query_.walks.Find({stops_[stop].cell, target_, stop == 0, true},
                                                     stop == 0 && query_.with_waypoints));
  const double length = stops_[stop].length + walk->length.value();
  if (length < best_length_) std::tie(best_length_, best_stop_) = std::pair(length, stop);
  return absl::OkStatus();
}

absl::Status Front::WalkToHop(uint32_t stop, Node node) {
  const Stop& from = stops_[stop];
  const Hop& hop = HopAt(node);
  if (by_region_ == nullptr) {
    const auto [entrance, exit] = RegionsOf(query_.map, hop);
    if (!ranges_[node.range].Has(node.place) || entrance != from.region || !IsRegion(exit))
      return absl::OkStatus();
  }
  if (reached_.contains(hop.exit)) {
    MarkDone(node);
    return absl::OkStatus();
  }
  const WalkEnds ends = is_outward_ ? WalkEnds{from.cell, hop.entrance, stop == 0, false}
                                    : WalkEnds{hop.entrance, from.cell, false, stop == 0};
  GR_ASSIGN(const Way* const walk, query_.walks.Find(ends, /*with_waypoints=*/false));
  const double length = from.length + walk->length.value();
  Offer({length + hop.cost + RestFrom(hop.exit), Item::Kind::kTakeHop, stop, node, length});
  return absl::OkStatus();
}

// Its key has the link's cost already, so no other way to the exit is shorter.
void Front::TakeHop(const Item& item) {
  MarkDone(item.node);
  const Hop& hop = HopAt(item.node);
  if (reached_.contains(hop.exit)) return;
  // Walking on from the entrance is in hand, so coming back to it by a link gains nothing.
  walked_.try_emplace(hop.entrance, item.length + query_.walks.turning_round());
  const double length = item.length + hop.cost;
  if (const auto known = walked_.find(hop.exit); known != walked_.end() && known->second <= length)
    return;
  Arrive({hop.exit, RegionsOf(query_.map, hop)[1], length, &hop, item.stop});
}

// The ranges of regions are all in one tree.
uint64_t Front::IdOf(Node node) const {
  return uint64_t{by_region_ == nullptr ? node.range : 0} << 40 | uint64_t{node.level} << 32 |
         node.place;
}

bool Front::IsDone(Node node) const {
  const auto done = done_.find(IdOf(node));
  if (done == done_.end()) return false;
  const size_t shift = BoxTree::kFanOutBits * node.level;
  const size_t all = ranges_[node.range].tree->hops.size();
  return done->second == std::min(size_t{1} << shift, all - (size_t{node.place} << shift));
}

void Front::MarkDone(Node node) {
  for (; node.level < ranges_[node.range].boxes().levels().size(); ++node.level) {
    ++done_[IdOf(node)];
    node.place >>= BoxTree::kFanOutBits;
  }
}

}  // namespace gridreach
