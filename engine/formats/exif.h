// The EXIF orientation, by which a camera or an editor says how to turn an image for showing.

#pragma once

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "gridreach/map.h"

namespace gridreach {

inline constexpr int kUpright = 1;

// From EXIF data, which starts as a TIFF file does. From 1 to 8; kUpright if there is none.
int OrientationIn(absl::string_view exif);

// The image as a viewer shows it. Its bounds start at 0,0.
absl::StatusOr<Map> TurnedUpright(Map image, int orientation);

}  // namespace gridreach
