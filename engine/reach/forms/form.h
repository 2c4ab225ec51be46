// An index holds its regions in one of three forms, which all give the same answers:
//
//   bits   One bit a cell, where the area is within a small multiple of the obstacles.
//   runs   Each row's free runs, where the obstacles are flat or level with each other.
//   rooms  The room graph, labelled by the BFS core, for everything else.

#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "base/blocks.h"
#include "reach/index_data.h"

namespace gridreach {

class Form {
 public:
  enum class Kind : uint32_t { kRooms, kRuns, kBits };

  // The first cell of a window in an array of rows.
  struct Image {
    int32_t* cells;
    int64_t stride;
  };

  static constexpr size_t kMostPoints = 1024;

  virtual ~Form() = default;

  virtual Kind kind() const = 0;

  // `point` must be inside the bounds.
  virtual Label Locate(Point point) const = 0;
  // Up to kMostPoints, anywhere. Their waits for memory overlap.
  virtual void Locate(std::span<const Point> points, Label* labels) const = 0;

  // The cells of each region, by label.
  virtual absl::StatusOr<std::vector<int64_t>> Sizes(const IndexData& index) const = 0;
  // Fills regions[places[label]], which start empty.
  virtual absl::Status Measure(const IndexData& index, std::span<const int32_t> places,
                               std::span<Region> regions) const = 0;
  // Writes ids[label] for each cell of `window`, which is inside the bounds.
  virtual absl::Status Paint(const IndexData& index, const Rect& window,
                             std::span<const int32_t> ids, Image image) const = 0;

  virtual void Save(BlockWriter& blocks) const = 0;
};

// Each of these sets the index's form and region count. The first two return false, and do nothing,
// if the form would have more runs than the limit on rooms.
absl::StatusOr<bool> BuildBits(IndexData& index, const Bitmap& bitmap);
// It also declines obstacles that it does not suit. They are in order of y1, then x1.
absl::StatusOr<bool> BuildRuns(IndexData& index, std::span<const Rect> obstacles);
// `barriers` are from WithoutSpecks.
absl::Status BuildRooms(IndexData& index, std::vector<Rect> barriers);

// Null unless the blocks are safe to search. The rest of the index must have been set.
std::shared_ptr<const Form> LoadBits(BlockReader& blocks, const IndexData& index);
std::shared_ptr<const Form> LoadRuns(BlockReader& blocks, const IndexData& index);
std::shared_ptr<const Form> LoadRooms(BlockReader& blocks, const IndexData& index);

// Adds a free rectangle to its region. They must come in order of y1, then x1.
inline void AddToRegion(Region& region, const Rect& part) {
  if (region.cells == 0) region = {.bounds = part, .sample = part.low()};
  region.cells += part.area();
  region.bounds = region.bounds.Hull(part);
}

}  // namespace gridreach
