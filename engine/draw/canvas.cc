#include "draw/canvas.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstring>

#include "base/cpu.h"
#include "draw/palette.h"
#include "map/rects.h"
#include "spatial/buckets.h"

namespace gridreach {
namespace {

// Copies ever longer runs, as a loop over three bytes at a time is several times slower.
void FillColours(Colour* first, size_t count, Colour colour) {
  constexpr size_t kShortRun = 16;
  std::fill_n(first, std::min(count, kShortRun), colour);
  for (size_t done = kShortRun; done < count; done *= 2) {
    std::memcpy(first + done, first, std::min(done, count - done) * sizeof(Colour));
  }
}

}  // namespace

Canvas::Canvas(const Viewport& viewport)
    : viewport_(viewport),
      picture_{.width = static_cast<int32_t>(viewport.pixels().width()),
               .height = static_cast<int32_t>(viewport.pixels().height()),
               .colours = std::vector<Colour>(viewport.size()),
               .symbols = std::vector<char>(viewport.size(), '.')} {
  FillColours(picture_.colours.data(), viewport.size(), palette::kPaper);
}

void Canvas::PaintAll(std::span<const uint16_t> opacities, Colour colour, char symbol) {
  assert(opacities.empty() || opacities.size() == viewport_.size());
  // Local pointers, since a store of a byte might change any member, as far as the compiler knows.
  Colour* const colours = picture_.colours.data();
  char* const symbols = picture_.symbols.data();
  WithBestInstructions([=] {
    constexpr size_t kAtOnce = 64;
    for (size_t first = 0; first < opacities.size(); first += kAtOnce) {
      const size_t end = std::min(first + kAtOnce, opacities.size());
      uint16_t any = 0;
      for (size_t i = first; i < end; ++i) any |= opacities[i];
      if (any == 0) continue;
      for (size_t i = first; i < end; ++i) colours[i] = Mix(colours[i], colour, opacities[i]);
      for (size_t i = first; i < end; ++i)
        symbols[i] = opacities[i] > kOpaque / 2 ? symbol : symbols[i];
    }
  });
}

void Canvas::Fill(const Rect& pixels, const Brush& brush) {
  const Rect inside = pixels.Intersection(viewport_.pixels());
  if (inside.empty()) return;
  const size_t width = inside.width();
  for (int32_t y = inside.y1; y <= inside.y2; ++y) {
    const size_t first = viewport_.IndexOf({inside.x1, y});
    if (brush.opacity < kOpaque) {
      for (size_t i = first; i < first + width; ++i) Paint(i, brush);
      continue;
    }
    FillColours(&picture_.colours[first], width, brush.colour);
    if (brush.symbol != Brush::kKeepSymbol)
      std::fill_n(&picture_.symbols[first], width, brush.symbol);
  }
}

void Canvas::FillUnion(std::span<const Rect> pixels, int32_t margin, const Brush& brush) {
  std::vector<Rect> grown;
  for (const Rect& rect : pixels) {
    const Rect inside = Widen(rect, margin, margin, viewport_.pixels());
    if (!inside.empty()) grown.push_back(inside);
  }
  if (grown.empty()) return;
  const std::vector<int32_t> counts =
      Buckets(viewport_.pixels(), viewport_.size()).CountNear(grown, 0);
  for (size_t i = 0; i < counts.size(); ++i) {
    if (counts[i] > 0) Paint(i, brush);
  }
}

template <typename Depth>
void Canvas::Shape(Point centre, float reach, const Brush& brush, const Depth& depth) {
  const auto margin = static_cast<int64_t>(reach + 1);
  const Rect box = Widen(Rect::OfCell(centre), margin, margin, viewport_.pixels());
  for (int32_t y = box.y1; y <= box.y2; ++y) {
    for (int32_t x = box.x1; x <= box.x2; ++x) {
      const float share = 0.5F + depth(static_cast<float>(std::abs(x - centre.x)),
                                       static_cast<float>(std::abs(y - centre.y)));
      if (share <= 0) continue;
      const auto opacity =
          static_cast<int>(std::min(share, 1.0F) * static_cast<float>(brush.opacity));
      Paint(viewport_.IndexOf({x, y}), {brush.colour, brush.symbol, opacity});
    }
  }
}

void Canvas::Disc(Point centre, float radius, const Brush& brush) {
  if (radius < 1) return Fill(Rect::OfCell(centre), brush);
  Shape(centre, radius, brush,
        [=](float dx, float dy) { return radius - std::sqrt(dx * dx + dy * dy); });
}

void Canvas::Diamond(Point centre, float radius, const Brush& brush) {
  constexpr float kStretch = 1.25F;  // Gives it the area of the disc.
  if (radius < 1) return Fill(Rect::OfCell(centre), brush);
  Shape(centre, kStretch * (radius + 1), brush,
        [=](float dx, float dy) { return radius - (dx + dy) / kStretch; });
}

void Canvas::Ring(Point centre, float radius, float thickness, const Brush& brush) {
  Shape(centre, radius + thickness, brush, [=](float dx, float dy) {
    return thickness / 2 - std::abs(std::sqrt(dx * dx + dy * dy) - radius);
  });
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
