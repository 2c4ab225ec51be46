#include "live/claims.h"

#include <algorithm>

#include "absl/container/inlined_vector.h"
#include "base/cpu.h"
#include "base/sort.h"

namespace gridreach {
namespace {

constexpr size_t kNodeSize = 8;

// Along a Z curve through the four coordinates, so that neighbours are alike in place and in shape.
// The coordinate that differs in the highest bit decides.
bool IsEarlierOnCurve(const Rect& a, const Rect& b) {
  uint32_t differing = 0;
  uint32_t is_earlier = 0;
  for (const auto side : {&Rect::x1, &Rect::y1, &Rect::x2, &Rect::y2}) {
    const uint32_t bits = ToOrdered(a.*side) ^ ToOrdered(b.*side);
    const bool has_higher_bit = (bits & ~differing) > differing;
    is_earlier = Select(has_higher_bit, uint32_t{a.*side < b.*side}, is_earlier);
    differing |= bits;
  }
  return is_earlier != 0;
}

bool IsEarlierByPlace(const Claim& a, const Claim& b) {
  if (a.rect != b.rect) return IsEarlierOnCurve(a.rect, b.rect);
  return a.layer != b.layer ? a.layer < b.layer : a.group.Compare(b.group) < 0;
}

bool IsEarlierByGroup(const Claim& a, const Claim& b) {
  const int order = a.group.Compare(b.group);
  return order != 0 ? order < 0 : IsEarlierByPlace(a, b);
}

// Moves those of `windows` that overlap `box` to the front, and returns them.
std::span<Rect> Overlapping(std::span<Rect> windows, const Rect& box) {
  const auto rest = std::ranges::partition(windows, [&](const Rect& r) { return r.Overlaps(box); });
  return windows.first(windows.size() - rest.size());
}

}  // namespace

// A node that grows past kNodeSize is split, and one that is emptied is dropped.
struct Claims::Node {
  using Nodes = absl::InlinedVector<NodePointer, kNodeSize>;

  struct Change {
    const Claim* claim;
    bool adds;
  };

  std::vector<Claim> claims;  // Of a leaf.
  Nodes children;             // Of any other.
  Rect hull;
  const Claim* first = nullptr;
  const Claim* last = nullptr;
  int64_t size = 0;

  static NodePointer Over(std::span<Claim> claims) {
    auto leaf = std::make_shared<Node>();
    leaf->claims.assign(std::move_iterator(claims.begin()), std::move_iterator(claims.end()));
    leaf->first = &leaf->claims.front();
    leaf->last = &leaf->claims.back();
    leaf->size = std::ssize(claims);
    leaf->hull = leaf->first->rect;
    for (const Claim& claim : leaf->claims) leaf->hull = leaf->hull.Hull(claim.rect);
    return leaf;
  }

  static NodePointer Over(std::span<NodePointer> children) {
    auto node = std::make_shared<Node>();
    node->first = children.front()->first;
    node->last = children.back()->last;
    node->hull = children.front()->hull;
    for (NodePointer& child : children) {
      node->hull = node->hull.Hull(child->hull);
      node->size += child->size;
      node->children.push_back(std::move(child));
    }
    return node;
  }

  // Shares `items` evenly among as few new nodes as will hold them.
  template <typename Item>
  static void AddNodesOver(std::span<Item> items, Nodes& nodes) {
    for (size_t left = (items.size() + kNodeSize - 1) / kNodeSize; left > 0; --left) {
      const size_t share = items.size() / left;
      nodes.push_back(Over(items.first(share)));
      items = items.subspan(share);
    }
  }

  template <auto kIsEarlier>
  static std::vector<Claim> Merged(std::span<const Claim> old, std::span<const Change> changes) {
    std::vector<Claim> merged;
    merged.reserve(old.size() + changes.size());
    auto next = old.begin();
    for (const auto& [claim, adds] : changes) {
      while (next != old.end() && kIsEarlier(*next, *claim)) merged.push_back(*next++);
      if (next != old.end() && !kIsEarlier(*claim, *next)) ++next;
      if (adds && (merged.empty() || kIsEarlier(merged.back(), *claim))) merged.push_back(*claim);
    }
    merged.insert(merged.end(), next, old.end());
    return merged;
  }

  // Appends the nodes that replace this one. `changes` are in order.
  template <auto kIsEarlier>
  void AddChanged(std::span<const Change> changes, Nodes& nodes) const {
    if (children.empty()) {
      std::vector<Claim> merged = Merged<kIsEarlier>(claims, changes);
      return AddNodesOver<Claim>(merged, nodes);
    }
    Nodes below;
    for (size_t i = 0; i < children.size(); ++i) {
      const auto end = std::ranges::partition_point(changes, [&](const Change& change) {
        return i + 1 == children.size() || kIsEarlier(*change.claim, *children[i + 1]->first);
      });
      if (end == changes.begin()) {
        below.push_back(children[i]);
      } else {
        children[i]->AddChanged<kIsEarlier>({changes.begin(), end}, below);
      }
      changes = {end, changes.end()};
    }
    AddNodesOver<NodePointer>(below, nodes);
  }

  template <auto kIsEarlier>
  static NodePointer ChangedRoot(const NodePointer& root, std::span<Change> changes) {
    const auto claim_of = [](const Change& c) -> auto& { return *c.claim; };
    // Those that a search found are in order already.
    if (!std::ranges::is_sorted(changes, kIsEarlier, claim_of))
      std::ranges::sort(changes, kIsEarlier, claim_of);
    const Node empty;
    Nodes level;
    (root ? *root : empty).AddChanged<kIsEarlier>(changes, level);
    while (level.size() > 1) {
      Nodes above;
      AddNodesOver<NodePointer>(level, above);
      level = std::move(above);
    }
    if (level.empty()) return nullptr;
    const NodePointer* top = level.data();
    while ((*top)->children.size() == 1) top = (*top)->children.data();
    return *top;
  }

  bool Search(std::span<Rect> windows, Visitor visit) const {
    windows = Overlapping(windows, hull);
    if (windows.empty()) return true;
    for (const Claim& claim : claims) {
      const std::span<Rect> overlapped = Overlapping(windows, claim.rect);
      if (!overlapped.empty() && !visit(claim, overlapped)) return false;
    }
    return std::ranges::all_of(children, [&](auto& node) { return node->Search(windows, visit); });
  }

  // Calls visit(claim), in order, in each leaf that no call of `skips` rules out on the way down.
  template <typename Skips, typename Visit>
  void ForEach(const Skips& skips, const Visit& visit) const {
    if (skips(*this)) return;
    for (const Claim& claim : claims) visit(claim);
    for (const NodePointer& child : children) child->ForEach(skips, visit);
  }

  size_t Bytes() const {
    size_t bytes = sizeof(Node) + claims.capacity() * sizeof(Claim);
    for (const NodePointer& child : children) bytes += child->Bytes();
    return bytes;
  }
};

Claims Claims::With(std::span<const Claim* const> removed, std::span<const Claim> added) const {
  std::vector<Node::Change> changes;
  changes.reserve(removed.size() + added.size());
  for (const Claim* claim : removed) changes.push_back({claim, false});
  for (const Claim& claim : added) changes.push_back({&claim, true});
  if (changes.empty()) return *this;
  Claims next;
  next.by_group_ = Node::ChangedRoot<IsEarlierByGroup>(by_group_, changes);
  next.by_place_ = Node::ChangedRoot<IsEarlierByPlace>(by_place_, changes);
  return next;
}

void Claims::Search(std::span<Rect> windows, Visitor visit) const {
  if (!empty()) by_place_->Search(windows, visit);
}

std::vector<const Claim*> Claims::Of(absl::string_view group) const {
  std::vector<const Claim*> found;
  if (empty()) return found;
  by_group_->ForEach(
      [&](const Node& node) {
        return node.last->group.text() < group || group < node.first->group.text();
      },
      [&](const Claim& claim) {
        if (claim.group.text() == group) found.push_back(&claim);
      });
  return found;
}

std::vector<const Claim*> Claims::All() const {
  std::vector<const Claim*> all;
  if (empty()) return all;
  by_group_->ForEach([](const Node&) { return false; },
                     [&](const Claim& claim) { all.push_back(&claim); });
  return all;
}

void Claims::AddNames(std::vector<std::string>& names) const {
  if (empty()) return;
  absl::string_view latest;
  by_group_->ForEach([&](const Node& node) { return node.last->group.text() == latest; },
                     [&](const Claim& claim) {
                       if (claim.group.text() == latest) return;
                       latest = claim.group.text();
                       names.emplace_back(latest);
                     });
}

int64_t Claims::size() const { return empty() ? 0 : by_place_->size; }

size_t Claims::Bytes() const { return empty() ? 0 : by_group_->Bytes() + by_place_->Bytes(); }

}  // namespace gridreach
