// An index holds its regions in one of three forms, which all give the same answers:
//
//   bits   One bit a cell, where the area is within a small multiple of the obstacles.
//   runs   Each row's free runs, where the obstacles are flat or level with each other.
//   rooms  The room graph, labelled by the BFS core, for everything else.
//
// On the globe, seam.cc wraps one of them.

#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "base/blocks.h"
#include "base/buffer.h"
#include "reach/index_data.h"

namespace gridreach {

// The cells of each region, by label. Regions can be very many, but only giant maps have any with
// 2^32 cells, so the high halves are kept only once one is needed.
struct RegionSizes {
  explicit RegionSizes(uint32_t region_count) : low(size_t{region_count} + 1, 0) {}

  void Add(Label label, int64_t cells) {
    const int64_t sum = low[label] + cells;
    low[label] = static_cast<uint32_t>(sum);
    if (sum >> 32 != 0) [[unlikely]] {
      high.resize(low.size());
      high[label] += static_cast<uint32_t>(sum >> 32);
    }
  }
  uint64_t operator[](Label label) const {
    return (high.empty() ? 0 : uint64_t{high[label]} << 32) | low[label];
  }

  Buffer<uint32_t> low;
  std::vector<uint32_t> high;
};

class Form {
 public:
  enum class Kind : uint32_t { kRooms, kRuns, kBits, kSeam };

  // The first cell of a window in an array of rows.
  struct Image {
    int32_t* cells;
    int64_t stride;

    int32_t* Row(int64_t number) const { return cells + number * stride; }
  };

  static constexpr size_t kMostPoints = 1024;

  virtual ~Form() = default;

  virtual Kind kind() const = 0;

  // `point` must be inside the bounds.
  virtual Label Locate(Point point) const = 0;
  // Up to kMostPoints, anywhere. Their waits for memory overlap.
  virtual void Locate(std::span<const Point> points, Label* labels) const = 0;

  // Adds up `sizes`, which start at 0. It is far quicker than Measure where regions are many.
  virtual absl::Status Count(const IndexData& index, RegionSizes& sizes) const = 0;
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

// Whether the labels of runs that came from a file are all of regions.
inline bool AreLabelsValid(std::span<const Label> labels, uint32_t region_count) {
  uint32_t stray = 0;
  for (const Label label : labels) stray |= label - 1 >= region_count ? 1 : 0;
  return stray == 0 && region_count <= labels.size();
}

// Adds a free rectangle to its region. They must come in order of y1, then x1.
inline void AddToRegion(Region& region, const Rect& part) {
  if (region.cells == 0) region = {.bounds = part, .sample = part.low()};
  region.cells += part.area();
  region.bounds = region.bounds.Hull(part);
}

}  // namespace gridreach
