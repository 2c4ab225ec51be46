#pragma once

#include "absl/status/statusor.h"
#include "draw/canvas.h"
#include "gridreach/field.h"

namespace gridreach {

// Paints a field as a ramp of colours, or of the digits 0 to 9. Faint contours, whose spacing
// follows the zoom, show the slope where the ramp is too slow to.
class FieldShade {
 public:
  static absl::StatusOr<FieldShade> Build(const Index& index, const Field& field);

  absl::Status Paint(Canvas& canvas) const;

  // The length at the end of the ramp.
  double range() const { return range_; }

 private:
  FieldShade(Field field, double range) : field_(std::move(field)), range_(range) {}

  Brush BrushFor(double length, double contour_spacing) const;

  Field field_;
  double range_;
};

}  // namespace gridreach
