// Making the nodes of a live tree.

#include <array>
#include <bitset>
#include <utility>

#include "base/cpu.h"
#include "base/progress.h"
#include "base/status.h"
#include "compress/compress.h"
#include "live/layers.h"
#include "live/split.h"
#include "live/tree.h"
#include "map/obstacles.h"

namespace gridreach {
namespace {

constexpr size_t kLeafPieces = 32;

// Which of them overlap is too random to predict, so each is written, and kept only if it does.
std::vector<Zone> PartsInside(std::span<const Zone> pieces, const Rect& window) {
  std::vector<Zone> inside(pieces.size());
  Zone* end = inside.data();
  for (const auto& [rect, cost] : pieces) {
    *end = {rect.Intersection(window), cost};
    end += int{end->rect.x1 <= end->rect.x2} & int{end->rect.y1 <= end->rect.y2};
  }
  inside.resize(end - inside.data());
  return inside;
}

// Puts last the pieces that touch no other, nor the rim of `box`, and counts them. The others are
// left in order of y1, then x1.
size_t SetIslandsAside(const Rect& box, std::span<Zone> pieces) {
  std::ranges::sort(pieces, {}, [](const Zone& z) { return KeyOf(z.rect.low()); });
  std::bitset<kLeafPieces> touches;
  std::array<Zone, kLeafPieces> islands;
  size_t count = 0;
  for (size_t i = 0; i < pieces.size(); ++i) {
    const Rect& r = pieces[i].rect;
    const Rect round = {r.x1 - 1, r.y1 - 1, r.x2 + 1, r.y2 + 1};
    for (size_t j = i + 1; j < pieces.size() && pieces[j].rect.y1 <= round.y2; ++j) {
      if (round.Overlaps(pieces[j].rect)) touches.set(i).set(j);
    }
    (touches[i] || !box.Contains(round) ? pieces[i - count] : islands[count++]) = pieces[i];
  }
  std::copy_n(islands.begin(), count, pieces.last(count).begin());
  return count;
}

}  // namespace

class LiveTree::Maker {
 public:
  using Made = absl::StatusOr<NodePointer>;

  explicit Maker(const LiveTree& tree) : tree_(tree) {}

  // `pieces` are disjoint.
  Made Build(const Rect& box, std::vector<Zone> pieces, const Node* old_leaf = nullptr) {
    if (pieces.size() <= kLeafPieces) return Leaf(box, std::move(pieces), old_leaf);
    const Split split = ChooseSplit(box, pieces);
    std::vector<Zone> low_pieces = PartsInside(pieces, split.low);
    pieces = PartsInside(pieces, split.high);
    GR_ASSIGN(NodePointer low, Build(split.low, std::move(low_pieces)));
    GR_ASSIGN(NodePointer high, Build(split.high, std::move(pieces)));
    return Join(std::move(low), std::move(high), nullptr);
  }

  // `layers` are inside the node's box.
  Made Edit(const NodePointer& node, std::span<const Zone> layers) {
    if (layers.empty()) return node;
    const auto hides_all = [&](const Zone& layer) { return layer.rect == node->box; };
    if (const auto top = std::find_if(layers.rbegin(), layers.rend(), hides_all);
        top != layers.rend()) {
      return Lay(node->box, nullptr, layers.last(top - layers.rbegin() + 1));
    }
    if (node->is_leaf()) return Lay(node->box, node.get(), layers);
    for (const Node* half : {node->low.get(), node->high.get()}) {
      Prefetch(half);
      Prefetch(&half->pieces);
      Prefetch(&half->totals);
    }
    GR_ASSIGN(NodePointer low, EditHalf(node->low, layers));
    GR_ASSIGN(NodePointer high, EditHalf(node->high, layers));
    return Rebalanced(Join(std::move(low), std::move(high), node.get()));
  }

 private:
  // A small edit lies wholly in one half, for most of the way down.
  Made EditHalf(const NodePointer& half, std::span<const Zone> layers) {
    const auto is_inside = [&](const Zone& layer) { return half->box.Contains(layer.rect); };
    const auto overlaps = [&](const Zone& layer) { return half->box.Overlaps(layer.rect); };
    if (std::ranges::all_of(layers, is_inside)) return Edit(half, layers);
    if (std::ranges::none_of(layers, overlaps)) return half;
    return Edit(half, PartsInside(layers, half->box));
  }

  // What shows of `layers`, in few pieces.
  absl::StatusOr<std::vector<Zone>> Flatten(const Rect& box, std::vector<Zone> layers) const {
    const double cost = layers.empty() ? kHole : layers[0].cost;
    if (cost == kHole || std::ranges::count(layers, cost, &Zone::cost) < std::ssize(layers)) {
      return FlattenZones(box, std::move(layers), tree_.max_rooms_);
    }
    GR_ASSIGN(const std::vector<Rect> rects, Union(box, RectsOfLayers(layers), tree_.max_rooms_));
    layers.resize(rects.size());
    std::ranges::transform(rects, layers.begin(), [&](const Rect& r) { return Zone{r, cost}; });
    return layers;
  }

  Made Lay(const Rect& box, const Node* under, std::span<const Zone> layers) {
    std::vector<Zone> pieces;
    if (under != nullptr) {
      pieces.reserve(under->pieces.size() + layers.size());
      pieces = under->pieces;
    }
    const bool are_few = layers.size() <= kLeafPieces;
    for (const Zone& layer : layers) are_few ? LayOn(pieces, layer) : pieces.push_back(layer);
    // Edits that undo each other leave fragments. It mends those rather than split for them.
    if (!are_few || pieces.size() > kLeafPieces) {
      GR_ASSIGN(std::vector<Zone> flat, Flatten(box, pieces));
      if (!are_few || flat.size() < pieces.size()) pieces = std::move(flat);
    }
    return Build(box, std::move(pieces), under);
  }

  // A node that has dwindled becomes a leaf. One that has grown by half is built afresh, unless its
  // split is still good; so the work of that is shared among the edits that made it grow.
  Made Rebalanced(std::shared_ptr<Node> node) {
    const int64_t count = node->totals.pieces;
    const bool has_dwindled = std::cmp_less_equal(count, kLeafPieces / 2);
    if (!has_dwindled && 2 * count <= 3 * node->pieces_when_split) return node;
    std::vector<Zone> pieces;
    Search(*node, Swath(node->box), [&](const Zone& piece) {
      pieces.push_back(piece);
      return true;
    });
    if (!has_dwindled && IsStillGood({node->low->box, node->high->box}, pieces)) {
      node->pieces_when_split = count;
      return node;
    }
    GR_ASSIGN(std::vector<Zone> flat, Flatten(node->box, pieces));
    return Build(node->box, std::move(flat.size() < pieces.size() ? flat : pieces));
  }

  // `old` is the leaf that this one replaces, or null.
  Made Leaf(const Rect& box, std::vector<Zone> pieces, const Node* old) {
    GR_TRY(pacer_.Add(1));
    auto leaf = std::make_shared<Node>();
    leaf->box = box;
    leaf->islands = SetIslandsAside(box, pieces);
    leaf->pieces = std::move(pieces);
    leaf->pieces.shrink_to_fit();
    leaf->totals.pieces = std::ssize(leaf->pieces);
    for (const Zone& piece : leaf->pieces)
      leaf->totals.sides += static_cast<double>(piece.rect.width() + piece.rect.height());
    if (!tree_.rule_) return leaf;
    if (old != nullptr &&
        std::ranges::equal(leaf->barriers(), old->barriers(), {}, &Zone::rect, &Zone::rect)) {
      ShareLinks(*leaf, *old);
    } else {
      GR_ASSIGN(const RoomGraph graph,
                Compress(box, RectsOfLayers(leaf->barriers()), *tree_.rule_));
      auto links = std::make_shared<Links>(Links{.rooms = graph.rooms});
      links->rim = Rim::OfRooms(box, tree_.bounds_, graph, links->parts);
      SetLinks(*leaf, std::move(links));
    }
    leaf->totals.rooms = static_cast<int64_t>(leaf->links->rooms.size() + 3 * leaf->islands);
    return leaf;
  }

  // `old` is the node that this one replaces, or null. Most edits change no rim far up the tree,
  // and then its links serve again.
  std::shared_ptr<Node> Join(NodePointer low, NodePointer high, const Node* old) const {
    auto node = std::make_shared<Node>();
    node->box = low->box.Hull(high->box);
    node->low_end = low->box.high();
    node->low_open_parts = low->open_parts;
    node->low = std::move(low);
    node->high = std::move(high);
    const Totals& a = node->low->totals;
    const Totals& b = node->high->totals;
    node->totals = {a.pieces + b.pieces, a.rooms + b.rooms, a.sides + b.sides};
    node->pieces_when_split = old != nullptr ? old->pieces_when_split : node->totals.pieces;
    if (!tree_.rule_) return node;
    const auto has_same_rim = [](const Node& now, const Node& before) {
      return now.links == before.links || now.links->rim == before.links->rim;
    };
    if (old != nullptr && has_same_rim(*node->low, *old->low) &&
        has_same_rim(*node->high, *old->high)) {
      ShareLinks(*node, *old);
      return node;
    }
    auto links = std::make_shared<Links>();
    const bool side_by_side = node->low->box.x1 != node->high->box.x1;
    links->rim = Rim::Join(node->low->links->rim, node->high->links->rim, side_by_side,
                           *tree_.rule_, links->parts);
    SetLinks(*node, std::move(links));
    return node;
  }

  static void ShareLinks(Node& node, const Node& old) {
    node.parts = old.parts;
    node.open_parts = old.open_parts;
    node.links = old.links;
  }

  static void SetLinks(Node& node, std::shared_ptr<const Links> links) {
    node.parts = links->parts.data();
    node.open_parts = links->rim.open_parts();
    node.links = std::move(links);
  }

  const LiveTree& tree_;
  Pacer pacer_{"live tree", 256};
};

absl::StatusOr<LiveTree> LiveTree::Over(const Rect& bounds, std::optional<Diagonal> rule,
                                        int64_t max_rooms) {
  LiveTree tree;
  tree.bounds_ = bounds;
  tree.rule_ = rule;
  tree.max_rooms_ = max_rooms;
  GR_ASSIGN(tree.root_, Maker(tree).Build(bounds, {}));
  return tree;
}

absl::StatusOr<LiveTree> LiveTree::With(std::span<const Zone> layers) const {
  LiveTree tree = *this;
  GR_ASSIGN(tree.root_, Maker(tree).Edit(root_, layers));
  return tree;
}

}  // namespace gridreach
