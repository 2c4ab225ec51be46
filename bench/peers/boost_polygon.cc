#include <boost/polygon/polygon.hpp>

#include "map/obstacles.h"
#include "peers/peers.h"

namespace gridreach::bench {

RegionCounter BoostPolygon(const Map& map) {
  return [bounds = map.bounds(), obstacles = Obstacles::Of(map).AsRects()] {
    namespace polygon = boost::polygon;
    const auto box = [](const Rect& r) {
      return polygon::rectangle_data<int>(r.x1, r.y1, r.x2 + 1, r.y2 + 1);
    };
    polygon::polygon_90_set_data<int> free;
    polygon::polygon_90_set_data<int> blocked;
    free.insert(box(bounds));
    for (const Rect& obstacle : obstacles) blocked.insert(box(obstacle));
    polygon::operators::operator-=(free, blocked);
    std::vector<polygon::polygon_90_with_holes_data<int>> regions;
    free.get(regions);
    return std::ssize(regions);
  };
}

}  // namespace gridreach::bench
