#include "map/groups.h"

#include <memory>

#include "map/obstacles.h"

namespace gridreach {

Legend LegendToBuild(const Map& map) {
  Legend legend = map.legend();
  if (legend.groups == nullptr || (map.cells_.empty() && map.rects_.empty())) return legend;
  std::vector<Rect> added(map.rects_.begin(), map.rects_.end());
  for (const Point cell : map.cells_) added.push_back(Rect::OfCell(cell));
  SortRects(added);
  auto groups = std::make_shared<SavedGroups>(*legend.groups);
  for (const Rect& rect : added) groups->obstacles.push_back({rect});
  legend.groups = std::move(groups);
  return legend;
}

}  // namespace gridreach
