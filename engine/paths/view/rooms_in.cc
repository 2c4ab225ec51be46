#include "paths/view/rooms_in.h"

#include "compress/compress.h"

namespace gridreach {

absl::StatusOr<std::vector<Rect>> RoomsIn(const MapView& map, const Rect& window) {
  std::vector<Rect> solid;
  map.SolidAlong(Swath(window), SIZE_MAX, solid);
  if (solid.empty()) return std::vector{window};
  for (Rect& obstacle : solid) obstacle = obstacle.Intersection(window);
  return Complement(window, std::move(solid), kDefaultMaxRooms);
}

}  // namespace gridreach
