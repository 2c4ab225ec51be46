#pragma once

#include <optional>

#include "absl/status/statusor.h"
#include "draw/canvas.h"
#include "draw/field_shade.h"
#include "gridreach/draw.h"

namespace gridreach {

// All that pictures and tiles share: the map's layers, and a field. A pixel's colour depends on
// which cells it shows, and not on where the picture ends.
class Scenery {
 public:
  static absl::StatusOr<Scenery> Build(const Index& index, const Layers& layers,
                                       const std::optional<Field>& field);

  // `mark_size` scales the marks: 1 suits a screen, and 0 leaves them at the size of their cells.
  absl::Status Paint(float mark_size, Canvas& canvas) const;

  const Index& index() const { return index_; }
  double field_range() const { return field_ ? field_->range() : 0; }

 private:
  Scenery(Index index, const Layers& layers) : index_(std::move(index)), layers_(layers) {}

  Index index_;
  Layers layers_;
  std::optional<FieldShade> field_;
};

}  // namespace gridreach
