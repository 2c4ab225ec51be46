#include "gridreach/units.h"

#include <cmath>

#include "absl/strings/str_format.h"
#include "base/status.h"
#include "gridreach/limits.h"
#include "map/checks.h"
#include "text/fields.h"

namespace gridreach {
namespace {

absl::Status PointNeedsFloor() {
  return Invalid("this map has floors, so a point is three numbers, X,Y,FLOOR");
}

absl::Status RectNeedsFloor() {
  return Invalid("this map has floors, so a rectangle is five numbers, X1,Y1,X2,Y2,FLOOR");
}

absl::StatusOr<double> ParseFloor(Units::Row fields, char separator) {
  return At("the floor", ParseNumber(fields.back(), separator));
}

absl::Status NotACoordinate(double value) {
  return ParseCoordinate(absl::StrFormat("%.17g", value)).status();
}

bool IsCoordinate(double value) {
  return std::abs(value) <= kMaxCoordinate && static_cast<int32_t>(value) == value;
}

// An edge that was typed with a few digits may lie a little beyond the map's own.
absl::Status CheckWindowInside(const Rect& window, const Rect& bounds, const Units& units) {
  const int32_t slack = units.frame() ? 1 : 0;
  const Rect allowed = {bounds.x1 - slack, bounds.y1 - slack, bounds.x2 + slack, bounds.y2 + slack};
  if (allowed.Contains(window) && bounds.Overlaps(window)) return absl::OkStatus();
  const Position low = units.PositionOf(bounds.low());
  const Position high = units.PositionOf(bounds.high());
  return Invalid(
      "the `window` must be inside the map, whose first and last cells are ",
      units.frame() ? absl::StrCat(low.x, ",", low.y, ",", high.x, ",", high.y) : ToString(bounds));
}

}  // namespace

absl::StatusOr<Units> Units::Of(const Legend& legend, std::optional<bool> in_cells,
                                std::optional<LengthUnit> lengths) {
  if (in_cells == false && !legend.frame) {
    return Invalid("`units`: this map has no frame, so it counts only cells");
  }
  if (lengths && !legend.is_globe()) {
    return Invalid("`lengths` is for a map on the globe, and this one is a plane");
  }
  Units units(in_cells.value_or(false) ? std::nullopt : legend.frame,
              lengths.value_or(LengthUnit::kKilometre));
  units.floors_.floors = legend.floors;
  return units;
}

absl::StatusOr<Units> Units::OnFloor(double floor) const {
  if (!IsCoordinate(floor)) return At("the floor", NotACoordinate(floor));
  if (floor < 0 || floor >= floors_.floor_count())
    return floors_.ToGrid({{}, static_cast<int32_t>(floor)}).status();
  return Units(frame_ ? (*floors_.floors)[static_cast<size_t>(floor)].frame : std::nullopt);
}

absl::StatusOr<Rect> Units::ToGrid(const Rect& own, double floor) const {
  const auto number = static_cast<int32_t>(floor);
  const Rect inside = own.Intersection((*floors_.floors)[number].bounds);
  GR_ASSIGN(const Point low, floors_.ToGrid({(inside.empty() ? own : inside).low(), number}));
  if (inside.empty()) return Rect::OfCell(low);
  GR_ASSIGN(const Point high, floors_.ToGrid({inside.high(), number}));
  return Rect::OfCorners(low, high);
}

Position Units::PositionOf(Point cell) const {
  const auto [own, floor] = floors_.FromGrid(cell);
  const std::optional<Frame>& frame =
      frame_ && has_floors() ? (*floors_.floors)[floor].frame : frame_;
  if (frame) return frame->CentreOf(own);
  return {static_cast<double>(own.x), static_cast<double>(own.y)};
}

void Units::PlaceOf(Point cell, std::span<double> place) const {
  const Position at = PositionOf(cell);
  place[0] = at.x;
  place[1] = at.y;
  if (has_floors()) place[2] = FloorOf(cell);
}

absl::StatusOr<Point> Units::CellOf(std::span<const double> place) const {
  if (has_floors()) {
    if (place.size() != 3) return PointNeedsFloor();
    GR_ASSIGN(const Units own, OnFloor(place[2]));
    GR_ASSIGN(const Point cell, own.CellOf(place.first(2)));
    return floors_.ToGrid({cell, static_cast<int32_t>(place[2])});
  }
  if (place.size() != 2) return Invalid("a point is two numbers, X,Y");
  if (frame_) return frame_->CellAt({place[0], place[1]});
  for (const double value : place) {
    if (!IsCoordinate(value)) return NotACoordinate(value);
  }
  return Point{static_cast<int32_t>(place[0]), static_cast<int32_t>(place[1])};
}

absl::StatusOr<Rect> Units::RectOf(std::span<const double> place) const {
  if (place.size() == dimensions()) {
    GR_ASSIGN(const Point cell, CellOf(place));
    return Rect::OfCell(cell);
  }
  if (has_floors()) {
    if (place.size() != 5) return RectNeedsFloor();
    GR_ASSIGN(const Units own, OnFloor(place[4]));
    GR_ASSIGN(const Rect rect, own.RectOf(place.first(4)));
    return ToGrid(rect, place[4]);
  }
  if (place.size() != 4) return Invalid("a rectangle is four numbers, X1,Y1,X2,Y2");
  if (frame_) return frame_->RectAt({place[0], place[1]}, {place[2], place[3]});
  GR_ASSIGN(const Point a, CellOf(place.first(2)));
  GR_ASSIGN(const Point b, CellOf(place.last(2)));
  return Rect::OfCorners(a, b);
}

absl::StatusOr<Point> Units::ParseCell(Row fields, char separator) const {
  if (!has_floors()) return ParsePoint(fields, frame_, separator);
  if (fields.size() != 3) return PointNeedsFloor();
  GR_ASSIGN(const double floor, ParseFloor(fields, separator));
  GR_ASSIGN(const Units own, OnFloor(floor));
  GR_ASSIGN(const Point cell, own.ParseCell(fields.first(2), separator));
  return floors_.ToGrid({cell, static_cast<int32_t>(floor)});
}

absl::StatusOr<Rect> Units::ParseRect(Row fields, char separator) const {
  if (fields.size() == dimensions()) {
    GR_ASSIGN(const Point cell, ParseCell(fields, separator));
    return Rect::OfCell(cell);
  }
  if (!has_floors()) return gridreach::ParseRect(fields, frame_, separator);
  if (fields.size() != 5) return RectNeedsFloor();
  GR_ASSIGN(const double floor, ParseFloor(fields, separator));
  GR_ASSIGN(const Units own, OnFloor(floor));
  GR_ASSIGN(const Rect rect, own.ParseRect(fields.first(4), separator));
  return ToGrid(rect, floor);
}

absl::StatusOr<Point> Units::ParseCell(absl::string_view text) const {
  return ParseCell(Words(text), ',');
}

absl::StatusOr<Rect> Units::ParseRect(absl::string_view text) const {
  return ParseRect(Words(text), ',');
}

absl::StatusOr<Rect> Units::ParseWindow(absl::string_view text) const {
  const Fields words = Words(text);
  if (!has_floors()) return ParseCover(words, frame_);
  if (words.size() != 1 && words.size() != 5) return RectNeedsFloor();
  GR_ASSIGN(const double floor, ParseFloor(words, ','));
  GR_ASSIGN(const Units own, OnFloor(floor));
  const Rect& bounds = (*floors_.floors)[static_cast<size_t>(floor)].bounds;
  if (words.size() == 1) return ToGrid(bounds, floor);
  GR_ASSIGN(const Rect window, ParseCover(Row(words).first(4), own.frame()));
  GR_TRY(CheckWindowInside(window, bounds, own));
  return ToGrid(window, floor);
}

absl::StatusOr<Rect> Units::ArrayWindow(const std::optional<Rect>& window,
                                        const Rect& bounds) const {
  if (has_floors() && !window)
    return Invalid("an array is of one floor; choose it, as in `window=0`");
  const Rect asked = window.value_or(bounds);
  GR_TRY(CheckWindowInside(asked, bounds, *this));
  const Rect inside = asked.Intersection(bounds);
  if (inside.area() <= kMaxWrittenCells) return inside;
  return OverLimit("an array is limited to ", kMaxWrittenCells, " cells, and this would have ",
                   inside.area(), "; choose a part with `window`");
}

}  // namespace gridreach
