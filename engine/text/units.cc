#include "gridreach/units.h"

#include <cmath>
#include <utility>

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

// From two numbers.
absl::StatusOr<Point> CellIn(const std::optional<Frame>& frame, std::span<const double> place) {
  if (frame) return frame->CellAt({place[0], place[1]});
  for (const double value : place) {
    if (!IsCoordinate(value)) return NotACoordinate(value);
  }
  return Point{static_cast<int32_t>(place[0]), static_cast<int32_t>(place[1])};
}

// From those of a point or a rectangle.
absl::StatusOr<Rect> RectIn(const std::optional<Frame>& frame, std::span<const double> place) {
  if (place.size() != 2 && place.size() != 4)
    return Invalid("a rectangle is four numbers, X1,Y1,X2,Y2");
  if (frame && place.size() == 4) return frame->RectAt({place[0], place[1]}, {place[2], place[3]});
  GR_ASSIGN(const Point first, CellIn(frame, place.first(2)));
  if (place.size() == 2) return Rect::OfCell(first);
  GR_ASSIGN(const Point last, CellIn(frame, place.last(2)));
  return Rect::OfCorners(first, last);
}

// The same from text.
absl::StatusOr<Rect> ParsePlace(Units::Row fields, const std::optional<Frame>& frame,
                                char separator) {
  if (fields.size() != 2) return ParseRect(fields, frame, separator);
  GR_ASSIGN(const Point cell, ParsePoint(fields, frame, separator));
  return Rect::OfCell(cell);
}

absl::StatusOr<Shape> ShapeOf(const Units::Outline& outline,
                              std::vector<std::vector<Position>> parts) {
  using Kind = Units::Outline::Kind;
  if (outline.kind == Kind::kPolygon) return Polygon{std::move(parts)};
  if (outline.kind == Kind::kLine && parts.size() == 1) return Line{parts[0], outline.size};
  if (outline.kind == Kind::kDisc && parts.size() == 1 && parts[0].size() == 1)
    return Disc{parts[0][0], outline.size};
  return Invalid("a shape is a polygon, a line of one part, or a disc round one point");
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

absl::StatusOr<const Floor*> Units::FloorAt(double number) const {
  if (!IsCoordinate(number)) return At("the floor", NotACoordinate(number));
  if (number < 0 || number >= floors_.floor_count())
    return floors_.ToGrid({{}, static_cast<int32_t>(number)}).status();
  return &(*floors_.floors)[static_cast<size_t>(number)];
}

template <typename Read>
absl::StatusOr<Rect> Units::OnFloor(double number, const Read& read) const {
  GR_ASSIGN(const Floor* const floor, FloorAt(number));
  GR_ASSIGN(const Rect own, read(frame_ ? floor->frame : frame_, floor->bounds));
  const Rect inside = own.Intersection(floor->bounds);
  if (!inside.empty()) return floor->OnGrid(inside);
  GR_ASSIGN(const Point outside, floors_.ToGrid({own.low(), static_cast<int32_t>(number)}));
  return Rect::OfCell(outside);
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
  if (place.size() != dimensions())
    return has_floors() ? PointNeedsFloor() : Invalid("a point is two numbers, X,Y");
  if (!has_floors()) return CellIn(frame_, place);
  GR_ASSIGN(const Rect cell, RectOf(place));
  return cell.low();
}

absl::StatusOr<Rect> Units::RectOf(std::span<const double> place) const {
  if (!has_floors()) return RectIn(frame_, place);
  if (place.size() != 3 && place.size() != 5) return RectNeedsFloor();
  return OnFloor(place.back(), [&](const std::optional<Frame>& frame, const Rect& /*bounds*/) {
    return RectIn(frame, place.first(place.size() - 1));
  });
}

absl::StatusOr<Point> Units::ParseCell(Row fields, char separator) const {
  if (!has_floors()) return ParsePoint(fields, frame_, separator);
  if (fields.size() != 3) return PointNeedsFloor();
  GR_ASSIGN(const Rect cell, ParseRect(fields, separator));
  return cell.low();
}

absl::StatusOr<Rect> Units::ParseRect(Row fields, char separator) const {
  if (!has_floors()) return ParsePlace(fields, frame_, separator);
  if (fields.size() != 3 && fields.size() != 5) return RectNeedsFloor();
  GR_ASSIGN(const double floor, ParseFloor(fields, separator));
  return OnFloor(floor, [&](const std::optional<Frame>& frame, const Rect& /*bounds*/) {
    return ParsePlace(fields.first(fields.size() - 1), frame, separator);
  });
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
  return OnFloor(floor, [&](const auto& frame, const Rect& bounds) -> absl::StatusOr<Rect> {
    if (words.size() == 1) return bounds;
    GR_ASSIGN(const Rect window, ParseCover(Row(words).first(4), frame));
    GR_TRY(CheckWindowInside(window, bounds, Units(frame)));
    return window;
  });
}

absl::StatusOr<std::vector<Rect>> Units::CellsOf(const Outline& outline, const Rect& bounds) const {
  std::vector<std::vector<Position>> parts;
  std::optional<double> number;
  for (const std::span<const double> numbers : outline.parts) {
    std::vector<Position>& part = parts.emplace_back();
    for (size_t i = 0; i + dimensions() <= numbers.size(); i += dimensions()) {
      part.push_back({numbers[i], numbers[i + 1]});
      const double own = has_floors() ? numbers[i + 2] : 0;
      if (std::exchange(number, own).value_or(own) != own)
        return Invalid("a shape lies on one floor");
    }
  }
  GR_ASSIGN(const Shape shape, ShapeOf(outline, std::move(parts)));
  if (!has_floors() || !number) return Rasterize({&shape, 1}, bounds, frame_, outline.cover);
  GR_ASSIGN(const Floor* const floor, FloorAt(*number));
  GR_ASSIGN(std::vector<Rect> rects,
            Rasterize({&shape, 1}, floor->bounds, frame_ ? floor->frame : frame_, outline.cover));
  for (Rect& rect : rects) rect = floor->OnGrid(rect);
  return rects;
}

absl::StatusOr<int32_t> Units::SpacingOf(double spacing) const {
  // One that is a whole number of cells may come out a little above it.
  const double cells = std::ceil(spacing / cell_size_ - 1e-6);
  if (spacing >= 0 && cells <= kMaxCoordinate) return static_cast<int32_t>(cells);
  return Invalid("the spacing must be from 0 to ", kMaxCoordinate, " cells");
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
