#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "draw/viewport.h"
#include "gridreach/draw.h"

namespace gridreach {

// Opacity as a whole number.
inline constexpr int kOpaque = 256;

inline Colour Mix(Colour from, Colour to, int opacity) {
  const auto mix = [opacity](int a, int b) {
    // It fits 16 bits, and saying so doubles the pixels in a vector.
    const auto sum = static_cast<uint16_t>(a * (kOpaque - opacity) + b * opacity + kOpaque / 2);
    return static_cast<uint8_t>(sum / kOpaque);
  };
  return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue)};
}

struct Brush {
  static constexpr char kKeepSymbol = 0;

  Colour colour;
  char symbol = kKeepSymbol;  // It replaces the old one where the paint is over half opaque.
  int opacity = kOpaque;
};

// A picture being painted. It starts as paper, and whatever falls outside it is ignored.
class Canvas {
 public:
  explicit Canvas(const Viewport& viewport);

  const Viewport& viewport() const { return viewport_; }

  // `pixel` is a Viewport::IndexOf.
  void Paint(size_t pixel, const Brush& brush) {
    picture_.colours[pixel] = Mix(picture_.colours[pixel], brush.colour, brush.opacity);
    if (brush.symbol != Brush::kKeepSymbol && brush.opacity > kOpaque / 2) {
      picture_.symbols[pixel] = brush.symbol;
    }
  }
  // The same for every pixel, each with its own opacity. None means nothing to paint.
  void PaintAll(std::span<const uint16_t> opacities, Colour colour, char symbol);

  void Fill(const Rect& pixels, const Brush& brush);
  // Paints each pixel once, however many of the rectangles cover it after growing by `margin`.
  // O(rectangles + pixels).
  void FillUnion(std::span<const Rect> pixels, int32_t margin, const Brush& brush);

  // These have soft edges, but for a dot whose radius is under 1: that is one pixel.
  void Disc(Point centre, float radius, const Brush& brush);
  void Diamond(Point centre, float radius, const Brush& brush);
  void Ring(Point centre, float radius, float thickness, const Brush& brush);

  Picture Finish(bool upside_down) &&;

 private:
  // Paints where depth(dx, dy), the distance inside the shape's edge, is above -0.5.
  template <typename Depth>
  void Shape(Point centre, float reach, const Brush& brush, const Depth& depth);

  Viewport viewport_;
  Picture picture_;
};

}  // namespace gridreach
