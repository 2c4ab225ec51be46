#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "gridreach/geometry.h"
#include "map/rects.h"

namespace gridreach {

// Which pixels show which cells. Pixels are Points and Rects too.
class Viewport {
 public:
  // Pixel 0,0 starts at the corner of the cell `origin`, and a cell is `zoom_x` by `zoom_y` pixels.
  // No cell outside `limit` is shown.
  Viewport(Point origin, double zoom_x, double zoom_y, const Rect& pixels, const Rect& limit)
      : origin_(origin), zoom_x_(zoom_x), zoom_y_(zoom_y), pixels_(pixels), limit_(limit) {
    window_ = Clamped(origin.x + Floor(pixels.x1 / zoom_x), origin.y + Floor(pixels.y1 / zoom_y),
                      origin.x + LastCell(pixels.x2, zoom_x),
                      origin.y + LastCell(pixels.y2, zoom_y), limit);
  }

  // With `margin` more pixels on every side, for things that reach in from next door.
  Viewport Padded(int32_t margin) const {
    return {origin_, zoom_x_, zoom_y_, Widen(pixels_, margin, margin, Rect::Open()), limit_};
  }

  const Rect& window() const { return window_; }  // The cells that show.
  const Rect& pixels() const { return pixels_; }
  size_t size() const { return pixels_.area(); }
  size_t IndexOf(Point pixel) const { return CellNumber(pixels_, pixel); }

  // Cells along one side of a pixel.
  double scale() const { return 1 / std::min(zoom_x_, zoom_y_); }
  bool is_zoomed_in() const { return scale() <= 1; }
  double pixels_per_cell() const { return zoom_x_ * zoom_y_; }

  // Where a cell starts, in pixels.
  double XOf(int32_t x) const { return (x - origin_.x) * zoom_x_ + kSlack; }
  double YOf(int32_t y) const { return (y - origin_.y) * zoom_y_ + kSlack; }

  // The first pixel of a cell in the window, or of the cell just past its end.
  Point PixelOf(Point cell) const {
    return {static_cast<int32_t>(Floor(XOf(cell.x))), static_cast<int32_t>(Floor(YOf(cell.y)))};
  }

  // Every pixel that shows some of `cells`, which must overlap the window.
  Rect PixelsOf(const Rect& cells) const {
    const Rect shown = cells.Intersection(window_);
    const Point first = PixelOf(shown.low());
    const Point last = is_zoomed_in() ? first : PixelOf(shown.high());
    const Point after = PixelOf({shown.x2 + 1, shown.y2 + 1});
    return Rect{first.x, first.y, std::max(last.x, after.x - 1), std::max(last.y, after.y - 1)}
        .Intersection(pixels_);
  }

  // The pixel in the middle of a cell of the window.
  Point CentreOf(Point cell) const {
    const Point first = PixelOf(cell);
    const Point after = PixelOf({cell.x + 1, cell.y + 1});
    return {first.x + std::max(after.x - 1 - first.x, 0) / 2,
            first.y + std::max(after.y - 1 - first.y, 0) / 2};
  }

  // The one cell that stands for a pixel: the last that it shows.
  Point SampleOf(Point pixel) const {
    return {
        static_cast<int32_t>(std::min<int64_t>(origin_.x + LastCell(pixel.x, zoom_x_), window_.x2)),
        static_cast<int32_t>(
            std::min<int64_t>(origin_.y + LastCell(pixel.y, zoom_y_), window_.y2))};
  }

  // The pixels whose samples are in `cells`, which must overlap the window. There may be none.
  Rect PixelsSampling(const Rect& cells) const {
    const Rect shown = cells.Intersection(window_);
    const Point first = PixelOf(shown.low());
    const Point after = PixelOf({shown.x2 + 1, shown.y2 + 1});
    return Rect{first.x, first.y, shown.x2 == window_.x2 ? pixels_.x2 : after.x - 1,
                shown.y2 == window_.y2 ? pixels_.y2 : after.y - 1}
        .Intersection(pixels_);
  }

 private:
  // In pixels: far more than a product's rounding error, and far less than the smallest cell.
  static constexpr double kSlack = 1e-11;

  // Unlike std::floor, this is a few instructions on every processor.
  static int64_t Floor(double value) {
    const auto whole = static_cast<int64_t>(value);
    return value < static_cast<double>(whole) ? whole - 1 : whole;
  }
  // Counted from the origin.
  static int64_t LastCell(int32_t pixel, double zoom) { return Floor((pixel + 1 - kSlack) / zoom); }

  Point origin_;
  double zoom_x_;
  double zoom_y_;
  Rect pixels_;
  Rect limit_;
  Rect window_;
};

}  // namespace gridreach
