#pragma once

#include "reach/cell_set.h"
#include "reach/region_table.h"
#include "spatial/locator.h"

namespace gridreach {

struct Form {
  Rect bounds;
  CellSet cell_set;
  Locator locator;
  RegionTable table;
};

}  // namespace gridreach
