#include "live/tree.h"

#include <algorithm>
#include <utility>

#include "base/cpu.h"
#include "compress/compress.h"
#include "live/cut.h"
#include "map/rects.h"

namespace gridreach {
namespace {

constexpr size_t kLeafObstacles = 32;

// Appends the parts of `rects` that are outside `window`.
void AddOutside(std::span<const Rect> rects, const Rect& window, std::vector<Rect>& out) {
  for (const Rect& r : rects) {
    const Rect hole = r.Intersection(window);
    if (hole.empty()) {
      out.push_back(r);
      continue;
    }
    for (const Rect& piece :
         {Rect{r.x1, r.y1, r.x2, hole.y1 - 1}, Rect{r.x1, hole.y1, hole.x1 - 1, hole.y2},
          Rect{hole.x2 + 1, hole.y1, r.x2, hole.y2}, Rect{r.x1, hole.y2 + 1, r.x2, r.y2}}) {
      if (!piece.empty()) out.push_back(piece);
    }
  }
}

// Copies `fresh` to `kept` with no spare capacity, and returns whether they differed.
bool Update(Rim& kept, const Rim& fresh) {
  if (kept == fresh) return false;
  kept = Rim(fresh);
  return true;
}

}  // namespace

LiveTree::LiveTree(const Rect& bounds, Diagonal diagonal, std::vector<Rect> obstacles)
    : diagonal_(diagonal), root_(std::make_shared<Node>(Node{.box = bounds})) {
  Fill(*root_, std::move(obstacles));
}

LiveTree::Node& LiveTree::Unshare(std::shared_ptr<Node>& node) {
  // Dropping the temporary copy orders our writes after the reads of owners that have gone.
  if (std::shared_ptr(node).use_count() > 2) node = std::make_shared<Node>(*node);
  return *node;
}

int64_t LiveTree::RoomsUnder(const Node& node) {
  return node.is_leaf() ? std::ssize(node.rooms) : RoomsUnder(*node.low) + RoomsUnder(*node.high);
}

void LiveTree::Empty(Node& node) {
  room_count_ -= RoomsUnder(node);
  node.low = nullptr;
  node.high = nullptr;
  node.obstacles = std::vector<Rect>();
  node.rooms = std::vector<Rect>();
}

bool LiveTree::Fill(Node& node, std::vector<Rect> obstacles) {
  Empty(node);
  if (obstacles.size() > kLeafObstacles) {
    const Cut cut = ChooseCut(node.box, obstacles);
    std::vector<Rect> low;
    std::vector<Rect> high;
    AddInside(obstacles, cut.low, low);
    AddInside(obstacles, cut.high, high);
    obstacles = std::vector<Rect>();
    node.low = std::make_shared<Node>(Node{.box = cut.low});
    node.high = std::make_shared<Node>(Node{.box = cut.high});
    Fill(*node.low, std::move(low));
    Fill(*node.high, std::move(high));
    return JoinHalves(node);
  }
  std::ranges::sort(obstacles, {}, [](const Rect& r) { return std::pair(r.y1, r.x1); });
  node.obstacles = obstacles;
  // So few obstacles can neither pass the room limit nor reach a checkpoint.
  const RoomGraph graph = Compress(node.box, std::move(obstacles), diagonal_).value();
  node.rooms = graph.rooms;
  room_count_ += std::ssize(node.rooms);
  return Update(node.rim, Rim::OfRooms(node.box, root_->box, graph, node.parts));
}

bool LiveTree::JoinHalves(Node& node) const {
  const bool side_by_side = node.low->box.x1 != node.high->box.x1;
  return Update(node.rim,
                Rim::Join(node.low->rim, node.high->rim, side_by_side, diagonal_, node.parts));
}

void LiveTree::Replace(const Rect& window, std::span<const Rect> obstacles) {
  Replace(Unshare(root_), window, obstacles);
}

bool LiveTree::Replace(Node& node, const Rect& window, std::span<const Rect> obstacles) {
  std::vector<Rect> kept;
  if (node.is_leaf() || window.Contains(node.box)) {
    kept.reserve(node.obstacles.size() + 4);
    AddOutside(node.obstacles, window, kept);
    AddInside(obstacles, node.box, kept);
    if (kept.size() > kLeafObstacles && kept.size() <= 2 * kLeafObstacles) {
      // Edits that undo each other leave fragments. Mend those rather than split for them.
      std::vector<Rect> mended = Union(node.box, kept).value();
      if (mended.size() < kept.size()) kept = std::move(mended);
    }
    return Fill(node, std::move(kept));
  }

  bool changed = false;
  for (std::shared_ptr<Node>* shared : {&node.low, &node.high}) {
    if (!(*shared)->box.Overlaps(window)) continue;
    Node* const half = &Unshare(*shared);
    if (half->box.Contains(window)) {
      changed |= Replace(*half, window, obstacles);
      continue;
    }
    std::vector<Rect> inside;
    AddInside(obstacles, half->box, inside);
    changed |= Replace(*half, window, inside);
  }
  if (node.low->is_leaf() && node.high->is_leaf() &&
      node.low->obstacles.size() + node.high->obstacles.size() <= kLeafObstacles / 2) {
    Collect(node, node.box, kept);
    return Fill(node, std::move(kept));
  }
  return changed && JoinHalves(node);
}

void LiveTree::Collect(const Node& node, const Rect& window, std::vector<Rect>& found) {
  if (!node.box.Overlaps(window)) return;
  AddInside(node.obstacles, window, found);
  if (node.is_leaf()) return;
  Collect(*node.low, window, found);
  Collect(*node.high, window, found);
}

std::vector<Rect> LiveTree::ObstaclesIn(const Rect& window) const {
  std::vector<Rect> found;
  Collect(*root_, window, found);
  return found;
}

// The node is null if the point is blocked.
LiveTree::Position LiveTree::Locate(const Node& node, Point point) {
  // On a big map this is all waiting for memory, so it asks early for what it may need.
  Prefetch(node.parts.data());
  Prefetch(node.high.get());
  if (node.is_leaf()) {
    for (size_t i = 0; i < node.rooms.size(); i += 4) Prefetch(&node.rooms[i]);
    for (size_t i = 0; i < node.rooms.size(); ++i) {
      if (node.rooms[i].Contains(point)) return {&node, node.parts[i]};
    }
    return {};
  }
  const bool in_low = node.low->box.Contains(point);
  const Node& half = in_low ? *node.low : *node.high;
  const Position position = Locate(half, point);
  if (position.node != &half || position.part >= half.rim.open_parts()) return position;
  return {&node, node.parts[position.part + (in_low ? 0 : node.low->rim.open_parts())]};
}

Outcome LiveTree::Reach(Point from, Point to) const {
  if (!root_->box.Contains(from)) return Outcome::kStartOutside;
  if (!root_->box.Contains(to)) return Outcome::kGoalOutside;
  const Position start = Locate(*root_, from);
  const Position goal = Locate(*root_, to);
  const Label goal_label = goal == start ? 1 : 2;
  return OutcomeOf(start.node == nullptr ? kBlocked : 1,
                   goal.node == nullptr ? kBlocked : goal_label);
}

size_t LiveTree::Bytes(const Node& node) {
  return sizeof node + node.rim.bytes() + node.parts.capacity() * sizeof(Part) +
         (node.obstacles.capacity() + node.rooms.capacity()) * sizeof(Rect) +
         (node.is_leaf() ? 0 : Bytes(*node.low) + Bytes(*node.high));
}

}  // namespace gridreach
