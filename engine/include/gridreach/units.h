// Between cells and the units in which a user gives and reads places and lengths.

#pragma once

#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gridreach/frame.h"
#include "gridreach/geometry.h"
#include "gridreach/legend.h"
#include "gridreach/shapes.h"

namespace gridreach {

// Those of a frame, such as metres; or without one, cells. On a map with floors, a place ends with
// its floor: X,Y,FLOOR or X1,Y1,X2,Y2,FLOOR. Points and Rects are those of the grid.
class Units {
 public:
  Units() = default;
  explicit Units(const std::optional<Frame>& frame, LengthUnit lengths = LengthUnit::kKilometre)
      : frame_(frame), lengths_(lengths), cell_size_(frame ? frame->CellSize(lengths) : 1) {}

  // The map's own, unless `in_cells` says otherwise. Fails if it asks for a frame that is missing,
  // or if `lengths` is given anywhere but on the globe.
  static absl::StatusOr<Units> Of(const Legend& legend, std::optional<bool> in_cells = {},
                                  std::optional<LengthUnit> lengths = {});

  // Null for cells.
  const std::optional<Frame>& frame() const { return frame_; }
  // A length in cells, times this, is a length in these units.
  double cell_size() const { return cell_size_; }
  // Such as "km". Null off the globe, where a frame does not name its unit.
  const char* length_name() const {
    return frame_ && frame_->surface == Surface::kGlobe ? Name(lengths_) : nullptr;
  }

  bool has_floors() const { return floors_.floors != nullptr; }
  // The numbers in a point: 2, or 3 with floors.
  size_t dimensions() const { return has_floors() ? 3 : 2; }

  // A cell's centre, on its floor.
  Position PositionOf(Point cell) const;
  int32_t FloorOf(Point cell) const { return floors_.FromGrid(cell).floor; }
  // Both of those. `place` has dimensions() numbers.
  void PlaceOf(Point cell, std::span<double> place) const;

  // From the numbers of a point; and from those, or those of a rectangle. A rectangle is cut to its
  // floor.
  absl::StatusOr<Point> CellOf(std::span<const double> place) const;
  absl::StatusOr<Rect> RectOf(std::span<const double> place) const;

  // From "X,Y"; from that or "X1,Y1,X2,Y2"; and from "X1,Y1,X2,Y2", as Frame::CoverOf does. A
  // window may also be a FLOOR alone.
  absl::StatusOr<Point> ParseCell(absl::string_view text) const;
  absl::StatusOr<Rect> ParseRect(absl::string_view text) const;
  absl::StatusOr<Rect> ParseWindow(absl::string_view text) const;
  // The first two, from the fields of a table's row.
  using Row = std::span<const absl::string_view>;
  absl::StatusOr<Point> ParseCell(Row fields, char separator) const;
  absl::StatusOr<Rect> ParseRect(Row fields, char separator) const;

  // A shape, as plain numbers.
  struct Outline {
    enum class Kind : uint8_t { kPolygon, kLine, kDisc };

    Kind kind = Kind::kPolygon;
    // The numbers of each point in turn, all on one floor. Only a polygon has more than one part.
    std::vector<std::span<const double>> parts;
    double size = 0;  // A line's width, or a disc's radius.
    Cover cover = Cover::kTouched;
  };
  // As Rasterize, on a map with these bounds.
  absl::StatusOr<std::vector<Rect>> CellsOf(const Outline& outline, const Rect& bounds) const;
  // The whole cells that the spacing of a wire takes.
  absl::StatusOr<int32_t> SpacingOf(double spacing) const;

  // The cells of an array over `window`, or over the whole map. Fails if it is outside or too big.
  absl::StatusOr<Rect> ArrayWindow(const std::optional<Rect>& window, const Rect& bounds) const;

 private:
  // These fail if there is no such floor. read(frame, bounds) gives a rectangle in the floor's own
  // cells, and the result is that on the grid.
  absl::StatusOr<const Floor*> FloorAt(double number) const;
  template <typename Read>
  absl::StatusOr<Rect> OnFloor(double number, const Read& read) const;

  std::optional<Frame> frame_;
  LengthUnit lengths_ = LengthUnit::kKilometre;
  double cell_size_ = 1;
  Legend floors_;  // It has nothing else.
};

}  // namespace gridreach
