#include "gridreach/units.h"

#include <cmath>

#include "base/status.h"
#include "gridreach/limits.h"
#include "map/checks.h"
#include "text/fields.h"

namespace gridreach {

absl::StatusOr<Units> Units::Of(const Legend& legend, std::optional<bool> in_cells,
                                std::optional<LengthUnit> lengths) {
  if (in_cells == false && !legend.frame) {
    return Invalid("`units`: this map has no frame, so it counts only cells");
  }
  if (lengths && !legend.is_globe()) {
    return Invalid("`lengths` is for a map on the globe, and this one is a plane");
  }
  return Units(in_cells.value_or(false) ? std::nullopt : legend.frame,
               lengths.value_or(LengthUnit::kKilometre));
}

Position Units::PositionOf(Point cell) const {
  if (frame_) return frame_->CentreOf(cell);
  return {static_cast<double>(cell.x), static_cast<double>(cell.y)};
}

absl::StatusOr<Point> Units::ParseCell(absl::string_view text) const {
  return ParsePoint(Words(text), frame_);
}

absl::StatusOr<Rect> Units::ParseRect(absl::string_view text) const {
  const Fields words = Words(text);
  if (words.size() != 2) return gridreach::ParseRect(words, frame_);
  GR_ASSIGN(const Point cell, ParsePoint(words, frame_));
  return Rect::OfCell(cell);
}

absl::StatusOr<Rect> Units::ParseWindow(absl::string_view text) const {
  return ParseCover(Words(text), frame_);
}

absl::StatusOr<Rect> Units::ArrayWindow(const std::optional<Rect>& window,
                                        const Rect& bounds) const {
  const Rect asked = window.value_or(bounds);
  // An edge that was typed with a few digits may lie a little beyond the map's own.
  const int32_t slack = frame_ ? 1 : 0;
  const Rect allowed = {bounds.x1 - slack, bounds.y1 - slack, bounds.x2 + slack, bounds.y2 + slack};
  if (!allowed.Contains(asked) || !bounds.Overlaps(asked)) {
    const Position low = PositionOf(bounds.low());
    const Position high = PositionOf(bounds.high());
    return Invalid(
        "the `window` must be inside the map, whose first and last cells are ",
        frame_ ? absl::StrCat(low.x, ",", low.y, ",", high.x, ",", high.y) : ToString(bounds));
  }
  const Rect inside = asked.Intersection(bounds);
  if (inside.area() <= kMaxWrittenCells) return inside;
  return OverLimit("an array is limited to ", kMaxWrittenCells, " cells, and this would have ",
                   inside.area(), "; choose a part with `window`");
}

}  // namespace gridreach
