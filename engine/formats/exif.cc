#include "formats/exif.h"

#include <cstdint>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "formats/readers.h"

namespace gridreach {

int OrientationIn(absl::string_view exif) {
  constexpr uint64_t kOrientationTag = 0x112;
  constexpr uint64_t kEntrySize = 12;  // A tag, a type, a count and a value.
  const bool big_endian = absl::StartsWith(exif, "MM");
  const auto number_at = [&](uint64_t at, int size) {
    uint64_t number = 0;
    for (int i = 0; i < size && at + size <= exif.size(); ++i) {
      const auto place = static_cast<size_t>(at + (big_endian ? i : size - 1 - i));
      number = number << 8 | static_cast<uint8_t>(exif[place]);
    }
    return number;
  };
  const uint64_t directory = number_at(4, 4);
  for (uint64_t i = 0; i < number_at(directory, 2); ++i) {
    const uint64_t entry = directory + 2 + i * kEntrySize;
    if (number_at(entry, 2) != kOrientationTag) continue;
    const uint64_t value = number_at(entry + 8, 2);
    if (value >= 1 && value <= 8) return static_cast<int>(value);
  }
  return kUpright;
}

absl::StatusOr<Map> TurnedUpright(Map image, int orientation) {
  if (orientation == kUpright) return image;
  const auto is = [&](auto... values) { return ((orientation == values) || ...); };
  const bool swaps_axes = is(5, 6, 7, 8);
  const bool mirrors_x = is(2, 3, 6, 7);  // After any swap.
  const bool mirrors_y = is(3, 4, 7, 8);
  Point last = image.bounds().high();
  if (swaps_axes) std::swap(last.x, last.y);
  const auto turned = [&](Point p) {
    if (swaps_axes) std::swap(p.x, p.y);
    return Point{mirrors_x ? last.x - p.x : p.x, mirrors_y ? last.y - p.y : p.y};
  };
  std::vector<Rect> rects = image.ToRects();
  for (Rect& rect : rects) rect = Rect::OfCorners(turned(rect.low()), turned(rect.high()));
  return MapOfRects(Rect::OfCorners({}, last), std::move(rects), {});
}

}  // namespace gridreach
