#include "live/chunk.h"

#include "base/status.h"
#include "gridreach/map.h"
#include "map/checks.h"
#include "map/floors.h"
#include "map/globe.h"
#include "map/rects.h"

namespace gridreach {

absl::StatusOr<CellEdit> EditOfChunk(std::span<const uint8_t> blocked, int64_t width,
                                     int64_t height, Point origin, const Rect& bounds,
                                     const Legend& legend) {
  GR_ASSIGN(const std::vector<Rect> outline, OutlineOfMask(blocked, width, height));
  const OnItsFloor place(bounds, legend, origin);
  CellEdit edit;
  const auto lay_at = [&](int64_t x) {
    const int64_t y = place.point.y;
    const Rect window = Clamped(x, y, x + width - 1, y + height - 1, place.floor);
    if (window.empty()) return;
    edit.cleared.push_back(window);
    for (const Rect& r : outline) {
      const Rect inside = Clamped(x + r.x1, y + r.y1, x + r.x2, y + r.y2, window);
      if (!inside.empty()) edit.blocked.push_back(inside);
    }
  };
  if (const std::optional<Globe> globe = Globe::Of(bounds, legend); globe && globe->wraps()) {
    if (width > bounds.width()) return Invalid("the chunk goes round the globe more than once");
    lay_at(globe->Wrapped(origin.x));
    lay_at(globe->Wrapped(origin.x) - bounds.width());
  } else {
    lay_at(origin.x);
  }
  if (!edit.cleared.empty()) return edit;
  return Invalid("the chunk at cell ", ToString(legend.FromGrid(origin).cell), " is outside ",
                 legend.floors ? "its floor" : "the map");
}

}  // namespace gridreach
