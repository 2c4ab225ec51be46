// Reading a live tree.

#include "live/tree.h"

#include <array>

#include "absl/container/inlined_vector.h"
#include "base/cpu.h"

namespace gridreach {

std::vector<Rect> LiveTree::RectsIn(const Rect& window, std::vector<Rect> found) const {
  Search(Swath(window), [&](const Zone& piece) {
    found.push_back(piece.rect.Intersection(window));
    return true;
  });
  return found;
}

// Goes down to a point's leaf, and then up with its part. On a big map this is all waiting for
// memory, so it asks early for what it will need, and two can take turns.
class LiveTree::Descent {
 public:
  Descent(const Node& root, Point point) : point_(point), at_(&root) {}

  // Returns false once it is at the leaf.
  bool Step() {
    if (at_->is_leaf()) return false;
    Prefetch(at_->parts);
    above_.push_back(at_);
    const int is_high = int{point_.x > at_->low_end.x} | int{point_.y > at_->low_end.y};
    at_ = std::array{at_->low.get(), at_->high.get()}[is_high];
    Prefetch(&at_->islands);
    return true;
  }

  void FetchLeaf() const {
    Prefetch(at_->links.get());
    const std::span<const Zone> islands = std::span(at_->pieces).last(at_->islands);
    for (size_t i = 0; i < islands.size(); i += 2) Prefetch(&islands[i]);
  }

  // A node has no more parts than places in its list of them, so the address that this gives is the
  // region's alone.
  RegionKey Climb() const {
    const Node* node = at_;
    std::optional<Part> part = PartInLeaf();
    if (!part) return kBlocked;
    for (size_t i = above_.size(); i > 0 && *part < node->open_parts; node = above_[--i]) {
      const Node& parent = *above_[i - 1];
      part = parent.parts[*part + Select(parent.low.get() == node, 0U, parent.low_open_parts)];
    }
    return reinterpret_cast<uintptr_t>(node->parts + *part);
  }

 private:
  // Without a branch on each side, as which of them fails is too random to predict.
  bool IsIn(const Rect& r) const {
    return ((point_.x - r.x1) | (r.x2 - point_.x) | (point_.y - r.y1) | (r.y2 - point_.y)) >= 0;
  }

  std::optional<Part> PartInLeaf() const {
    for (const Zone& island : std::span(at_->pieces).last(at_->islands)) {
      if (IsIn(island.rect)) return std::nullopt;
    }
    if (at_->barriers().empty()) return 0;
    const std::vector<Rect>& rooms = at_->links->rooms;
    Prefetch(at_->parts);
    for (size_t i = 0; i < rooms.size(); i += 4) Prefetch(&rooms[i]);
    for (size_t i = 0; i < rooms.size(); ++i) {
      if (IsIn(rooms[i])) return at_->parts[i];
    }
    return std::nullopt;
  }

  const Point point_;
  const Node* at_;
  absl::InlinedVector<const Node*, 40> above_;
};

RegionKey LiveTree::RegionOf(Point point) const {
  if (!bounds_.Contains(point)) return kOutside;
  Descent descent(*root_, point);
  while (descent.Step()) continue;
  descent.FetchLeaf();
  return descent.Climb();
}

std::array<RegionKey, 2> LiveTree::RegionsOf(Point a, Point b) const {
  if (!bounds_.Contains(a) || !bounds_.Contains(b)) return {RegionOf(a), RegionOf(b)};
  Descent to_a(*root_, a);
  Descent to_b(*root_, b);
  while ((int{to_a.Step()} | int{to_b.Step()}) != 0) continue;
  to_a.FetchLeaf();
  to_b.FetchLeaf();
  return {to_a.Climb(), to_b.Climb()};
}

size_t LiveTree::Bytes(const Node& node) {
  size_t bytes = sizeof node + node.pieces.capacity() * sizeof(Zone);
  if (const Links* links = node.links.get()) {
    bytes += sizeof(Links) + links->rim.bytes() + links->parts.capacity() * sizeof(Part) +
             links->rooms.capacity() * sizeof(Rect);
  }
  return bytes + (node.is_leaf() ? 0 : Bytes(*node.low) + Bytes(*node.high));
}

int LiveTree::Depth(const Node& node) {
  return node.is_leaf() ? 0 : 1 + std::max(Depth(*node.low), Depth(*node.high));
}

}  // namespace gridreach
