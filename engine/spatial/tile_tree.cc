#include "spatial/tile_tree.h"

#include <algorithm>
#include <numeric>
#include <vector>

#include "absl/container/btree_map.h"

namespace gridreach {
namespace {

constexpr size_t kWidth = TileNode::kWidth;
// A new tile is at most half full, and takes in a neighbour if it would be under a quarter.
constexpr size_t kMostInNewTile = kWidth / 2;
constexpr size_t kLeastInNewTile = kWidth / 4;

// Packs one level's rectangles, which come in order of y1, into tiles.
class Tiler {
 public:
  struct Tile {
    Rect area;
    uint32_t size = 0;
    std::array<uint32_t, kWidth> items{};
  };

  Tiler(const Rect& bounds, std::span<const Rect> items) : bounds_(bounds), items_(items) {
    tiles_.reserve(items.size() / 4 + 1);
    tiles_.push_back({.area = bounds});
    open_[bounds.x2] = 0;
    for (uint32_t item = 0; item < items.size(); ++item) Insert(item);
    std::erase_if(tiles_, [](const Tile& tile) { return tile.area.empty(); });
  }

  // In order of y1.
  const std::vector<Tile>& tiles() const { return tiles_; }

 private:
  using OpenTiles = absl::btree_map<int32_t, uint32_t>;  // By x2.

  void Insert(uint32_t item) {
    const Rect& rect = items_[item];
    for (auto at = open_.lower_bound(rect.x1); at != open_.end();) {
      Tile& tile = tiles_[at->second];
      if (tile.area.x1 > rect.x2) break;
      if (tile.size > 0 && tile.items[tile.size - 1] == item) {
        ++at;
      } else if (tile.size < kWidth) {
        tile.items[tile.size++] = item;
      } else {
        const int32_t resume = tile.area.x2 + 1;
        Renew(at, item);
        at = open_.lower_bound(resume);
      }
    }
  }

  // Replaces a full tile with new ones, which hold `item` and the others that reach its row.
  void Renew(OpenTiles::iterator at, uint32_t item) {
    const int32_t y = items_[item].y1;
    live_.assign(1, item);
    Rect area = Close(at->second, y);
    at = open_.erase(at);
    if (live_.size() < kLeastInNewTile && !open_.empty()) {
      if (at == open_.end()) --at;
      area = area.Hull(Close(at->second, y));
      at = open_.erase(at);
    }
    std::ranges::sort(live_, {}, [&](uint32_t i) { return items_[i].x1; });
    live_.erase(std::unique(live_.begin(), live_.end()), live_.end());

    const size_t count = (live_.size() + kMostInNewTile - 1) / kMostInNewTile;
    for (size_t i = 0; i < count; ++i) {
      const size_t begin = uint64_t{live_.size()} * i / count;
      const size_t end = uint64_t{live_.size()} * (i + 1) / count;
      Tile tile = {.area = {.x1 = i == 0 ? area.x1 : items_[live_[begin]].x1,
                            .y1 = y,
                            .x2 = i + 1 == count ? area.x2 : items_[live_[end]].x1 - 1,
                            .y2 = bounds_.y2}};
      for (size_t k = begin; k < end; ++k) {
        if (live_[k] != item) tile.items[tile.size++] = live_[k];
      }
      // Insert knows a tile that has the item by finding it last.
      if (tile.size < end - begin) tile.items[tile.size++] = item;
      at = std::next(open_.emplace_hint(at, tile.area.x2, static_cast<uint32_t>(tiles_.size())));
      tiles_.push_back(tile);
    }
  }

  // Ends a tile above row `y`, and adds its items that reach that row to live_.
  Rect Close(uint32_t id, int32_t y) {
    Tile& tile = tiles_[id];
    tile.area.y2 = y - 1;
    for (uint32_t k = 0; k < tile.size; ++k) {
      if (items_[tile.items[k]].y2 >= y) live_.push_back(tile.items[k]);
    }
    return tile.area;
  }

  const Rect bounds_;
  const std::span<const Rect> items_;
  std::vector<Tile> tiles_;
  OpenTiles open_;
  std::vector<uint32_t> live_;
};

}  // namespace

TileTree TileTree::Build(const Rect& bounds, std::span<const Rect> rooms,
                         std::span<const uint32_t> labels) {
  std::vector<TileNode> nodes(1);
  std::vector<uint32_t> level_ends;
  std::vector<Rect> areas;
  std::vector<uint32_t> ids;
  do {
    const Tiler tiler(bounds, rooms);
    const auto first = static_cast<uint32_t>(nodes.size());
    if (first == 1) nodes.reserve(2 * tiler.tiles().size() + kWidth);
    for (const Tiler::Tile& tile : tiler.tiles()) {
      TileNode& node = nodes.emplace_back();
      for (size_t k = 0; k < tile.size; ++k) {
        const Rect& rect = rooms[tile.items[k]];
        node.x1[k] = rect.x1;
        node.y1[k] = rect.y1;
        node.x2[k] = rect.x2;
        node.y2[k] = rect.y2;
        node.value[k] = labels[tile.items[k]];
      }
    }
    level_ends.push_back(static_cast<uint32_t>(nodes.size()));
    areas.resize(tiler.tiles().size());
    std::ranges::transform(tiler.tiles(), areas.begin(), &Tiler::Tile::area);
    ids.resize(areas.size());
    std::iota(ids.begin(), ids.end(), first);
    rooms = areas;
    labels = ids;
  } while (areas.size() > 1);
  return {Array(std::move(nodes)), Array(std::move(level_ends))};
}

uint32_t TileTree::Find(Point point) const {
  uint32_t label = 0;
  Find({&point, 1}, {&label, 1});
  return label;
}

bool TileTree::IsValid(uint32_t max_label) const {
  constexpr size_t kMostLevels = 64;
  if (level_ends.empty() || level_ends.size() > kMostLevels) return false;
  uint32_t begin = 1;
  uint32_t least = 1;
  uint32_t most = max_label;
  for (const uint32_t end : level_ends) {
    if (end <= begin || end > nodes.size()) return false;
    bool stray = false;
    for (const TileNode& node : nodes.subspan(begin, end - begin)) {
      for (const uint32_t value : node.value)
        stray |= value != 0 && (value < least || value > most);
    }
    if (stray) return false;
    least = begin;
    most = end - 1;
    begin = end;
  }
  return begin == nodes.size() && nodes[0].value == TileNode{}.value;
}

}  // namespace gridreach
