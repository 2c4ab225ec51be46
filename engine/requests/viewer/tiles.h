// The page's tiles, and the layers that it has lately asked for.

#pragma once

#include <deque>
#include <optional>

#include "gridreach/tile_set.h"
#include "requests/viewer/call.h"

namespace gridreach::page {

struct LayerChoice {
  static absl::StatusOr<LayerChoice> Of(const Call& call);

  bool regions = false;
  bool terrain = false;
  bool rooms = false;
  bool cuts = false;
  std::optional<Query> cuts_between;
  std::optional<Point> field_source;

  friend bool operator==(const LayerChoice&, const LayerChoice&) = default;
};

// The tile sets of one version of the map. It keeps a few, as each tab has its own layers.
class TileShelf {
 public:
  TileShelf(Index index, int64_t version) : index_(std::move(index)), version_(version) {}

  int64_t version() const { return version_; }
  absl::StatusOr<TileSet> With(const LayerChoice& layers);

 private:
  Index index_;
  int64_t version_;
  std::deque<std::pair<LayerChoice, TileSet>> recent_;  // The newest first.
};

// The bytes are red, green, blue and alpha, as a browser's ImageData has them.
absl::Status AnswerTile(const Call& call, const TileSet& tiles);

}  // namespace gridreach::page
