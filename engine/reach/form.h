#pragma once

#include "reach/cell_set.h"
#include "reach/region_table.h"
#include "spatial/tile_tree.h"

namespace gridreach {

struct Form {
  Rect bounds;
  CellSet cell_set;
  TileTree locator;
  RegionTable table;
};

}  // namespace gridreach
