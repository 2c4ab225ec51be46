#include "draw/canvas.h"

#include <algorithm>
#include <cmath>

#include "map/rects.h"

namespace gridreach {

Colour Mix(Colour from, Colour to, float share) {
  const auto mix = [weight = static_cast<int>(share * 256)](int a, int b) {
    return static_cast<uint8_t>((a * (256 - weight) + b * weight + 128) / 256);
  };
  return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue)};
}

Canvas::Canvas(const View& view)
    : view_(view),
      picture_{.width = view.pixels().x2 + 1,
               .height = view.pixels().y2 + 1,
               .colours = std::vector<Colour>(view.size()),
               .symbols = std::vector<char>(view.size(), '.')} {}

void Canvas::Paint(size_t pixel, Colour colour, char symbol, float opacity) {
  picture_.colours[pixel] = Mix(picture_.colours[pixel], colour, opacity);
  if (symbol != 0 && opacity >= 0.5F) picture_.symbols[pixel] = symbol;
}

void Canvas::Fill(std::vector<Rect> rects, int32_t margin, Colour colour, char symbol,
                  float opacity) {
  for (Rect& rect : rects) rect = Widen(rect, margin, margin, view_.pixels());
  std::erase_if(rects, [](const Rect& rect) { return rect.empty(); });
  const std::vector<int32_t> counts = view_.Count(rects);
  for (size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] > 0) Paint(i, colour, symbol, opacity);
  }
}

void Canvas::Dot(Point centre, float radius, bool diamond, Colour colour, char symbol) {
  const auto reach = static_cast<int64_t>(1.5F * radius + 1);
  const Rect box = Widen(Rect::OfCell(centre), reach, reach, view_.pixels());
  for (int32_t y = box.y1; y <= box.y2; ++y) {
    for (int32_t x = box.x1; x <= box.x2; ++x) {
      const auto dx = static_cast<float>(std::abs(x - centre.x));
      const auto dy = static_cast<float>(std::abs(y - centre.y));
      const float distance = diamond ? (dx + dy) / 1.25F : std::sqrt(dx * dx + dy * dy);
      // The edge is soft, unless the dot is a single pixel.
      const float opacity = radius < 1 ? (dx + dy == 0 ? 1.0F : 0.0F) : radius + 0.5F - distance;
      if (opacity > 0) Paint(view_.IndexOf({x, y}), colour, symbol, std::min(opacity, 1.0F));
    }
  }
}

Picture Canvas::Finish(bool upside_down) && {
  const auto flip = [&](auto& pixels) {
    const int64_t width = picture_.width;
    for (int64_t y = 0; y < picture_.height / 2; ++y) {
      std::swap_ranges(pixels.begin() + y * width, pixels.begin() + (y + 1) * width,
                       pixels.end() - (y + 1) * width);
    }
  };
  if (upside_down) {
    flip(picture_.colours);
    flip(picture_.symbols);
  }
  return std::move(picture_);
}

}  // namespace gridreach
