#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

#include "absl/status/statusor.h"
#include "base/cache.h"
#include "draw/canvas.h"
#include "reach/index_data.h"
#include "spatial/box_tree.h"

namespace gridreach {

// A set of blocked cells, made ready to paint at any zoom.
//
// When a pixel holds many cells, true coverage would lose a thin wall, and marking every touched
// pixel would blacken a scattered map. So obstacles that join up to span a few pixels are inked as
// lines, and the rest are dots, which give a light shade that follows their number. Coverage is the
// floor for both. All three depend on the map and the zoom alone, so neighbouring pictures agree.
class Silhouette {
 public:
  // Where the mover does not fit; and the obstacles themselves, which for a point are the same.
  static absl::StatusOr<const Silhouette*> OfSolid(const IndexData& index);
  static absl::StatusOr<const Silhouette*> OfObstacles(const IndexData& index);

  static absl::StatusOr<Silhouette> Build(const Rect& bounds, const Obstacles& obstacles);

  void Paint(Colour colour, Canvas& canvas) const;

  // The pixels that the hull of the obstacles would take.
  double PixelsInHull(const Viewport& viewport) const {
    return std::max(1.0, static_cast<double>(hull_.area()) * viewport.pixels_per_cell());
  }

 private:
  struct PieceFinder {
    std::atomic<int64_t> windows = 0;
    Cache cache;  // Of a tree.
  };

  template <typename Visit>
  void ForEachPieceIn(const Rect& window, const Visit& visit) const;
  std::vector<uint16_t> Shade(const Viewport& viewport) const;

  std::vector<CellKey> specks_;     // In order.
  std::vector<Rect> pieces_;        // All else, as disjoint rectangles.
  std::vector<float> line_scales_;  // For each piece, the coarsest scale at which it is a line.
  size_t shape_count_ = 0;          // Specks, and groups of pieces that touch.
  Rect hull_;
  std::unique_ptr<PieceFinder> finder_ = std::make_unique<PieceFinder>();
};

}  // namespace gridreach
