#pragma once

#include <algorithm>
#include <cstdint>

#include "gridreach/geometry.h"
#include "map/rects.h"
#include "spatial/buckets.h"

namespace gridreach {

// Which pixels show which cells. Pixels are Points and Rects too, counted from the window's corner.
class View {
 public:
  View(const Rect& window, int32_t width, int32_t height)
      : window_(window), pixels_(Rect::OfSize(width, height)) {}

  const Rect& window() const { return window_; }
  const Rect& pixels() const { return pixels_; }
  size_t size() const { return pixels_.area(); }
  size_t IndexOf(Point pixel) const { return pixel.y * pixels_.width() + pixel.x; }

  // Cells along one side of a pixel.
  double scale() const {
    return std::max(static_cast<double>(window_.width()) / static_cast<double>(pixels_.width()),
                    static_cast<double>(window_.height()) / static_cast<double>(pixels_.height()));
  }

  // The first pixel of a cell in the window, or of the cell just past its end.
  Point PixelOf(Point cell) const {
    return {static_cast<int32_t>((cell.x - window_.x1) * pixels_.width() / window_.width()),
            static_cast<int32_t>((cell.y - window_.y1) * pixels_.height() / window_.height())};
  }

  // Every pixel that shows some of `cells`, which must be in the window. Never empty.
  Rect PixelsOf(const Rect& cells) const {
    const Point last = PixelOf(cells.high());
    const Point after = PixelOf({cells.x2 + 1, cells.y2 + 1});
    return Rect::OfCorners(PixelOf(cells.low()),
                           {std::max(last.x, after.x - 1), std::max(last.y, after.y - 1)});
  }

  // The last cell that a pixel shows.
  Point CellOf(Point pixel) const {
    return {
        window_.x1 + static_cast<int32_t>(((pixel.x + 1) * window_.width() - 1) / pixels_.width()),
        window_.y1 +
            static_cast<int32_t>(((pixel.y + 1) * window_.height() - 1) / pixels_.height())};
  }

  // For each pixel, how many of these rectangles of pixels cover it. O(rects + pixels).
  std::vector<int32_t> Count(std::span<const Rect> rects) const {
    return Buckets(pixels_, size()).CountNear(rects, 0);
  }

  // The parts of `rects` that are in the window.
  std::vector<Rect> Clip(std::span<const Rect> rects) const {
    std::vector<Rect> clipped;
    AddInside(rects, window_, clipped);
    return clipped;
  }

  // The pixels of each of those parts.
  std::vector<Rect> Project(std::span<const Rect> rects) const {
    std::vector<Rect> projected = Clip(rects);
    for (Rect& rect : projected) rect = PixelsOf(rect);
    return projected;
  }

 private:
  Rect window_;
  Rect pixels_;
};

}  // namespace gridreach
