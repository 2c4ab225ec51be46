// Reading a live tree.

#include "live/tree.h"

#include "base/cpu.h"

namespace gridreach {

std::vector<Rect> LiveTree::RectsIn(const Rect& window, std::vector<Rect> found) const {
  Search(Swath(window), [&](const Zone& piece) {
    found.push_back(piece.rect.Intersection(window));
    return true;
  });
  return found;
}

LiveTree::Position LiveTree::Locate(const Node& node, Point point) {
  // On a big map this is all waiting for memory, so it asks early for what it may need.
  Prefetch(node.parts);
  Prefetch(node.high.get());
  if (node.is_leaf()) {
    const std::vector<Rect>& rooms = node.links->rooms;
    for (size_t i = 0; i < rooms.size(); i += 4) Prefetch(&rooms[i]);
    for (size_t i = 0; i < rooms.size(); ++i) {
      if (rooms[i].Contains(point)) return {&node, node.parts[i]};
    }
    return {};
  }
  const bool in_low = node.low->box.Contains(point);
  const Node& half = in_low ? *node.low : *node.high;
  const Position position = Locate(half, point);
  if (position.node != &half || position.part >= half.open_parts) return position;
  return {&node, node.parts[position.part + (in_low ? 0 : node.low->open_parts)]};
}

// A node has no more parts than places in its list of them, so this address is the region's alone.
RegionKey LiveTree::RegionOf(Point point) const {
  if (!bounds_.Contains(point)) return kOutside;
  const auto [node, part] = Locate(*root_, point);
  return node == nullptr ? kBlocked : reinterpret_cast<uintptr_t>(node->parts + part);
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
