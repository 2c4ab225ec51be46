#pragma once

#include <vector>

#include "draw/view.h"
#include "reach/index_data.h"

namespace gridreach {

// How dark the obstacles make each pixel, from 0 to 1, when a pixel holds many cells.
//
// True coverage would lose a thin wall, and marking every touched pixel would blacken a scattered
// map. So obstacles that join up to span a few pixels are inked as lines, and the rest give a
// light shade that follows their number. Coverage is the floor for both.
absl::StatusOr<std::vector<float>> ShadeObstacles(const IndexData& index, const View& view);

}  // namespace gridreach
