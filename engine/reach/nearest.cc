// The nearest reachable cell.

#include <numeric>

#include "reach/index_data.h"
#include "spatial/box_tree.h"

namespace gridreach {

absl::StatusOr<RegionRooms> RegionRooms::Build(const IndexData& index) {
  GR_ASSIGN(const Outline* outline, index.Derived<Outline>());
  std::vector<size_t> next(index.region_count + 1);
  for (const Label label : outline->labels.of_room) ++next[label];
  std::exclusive_scan(next.begin(), next.end(), next.begin(), size_t{0});
  std::vector<Rect> rooms(outline->rooms.size());
  for (const uint32_t i : SpatialOrder(outline->rooms)) {
    rooms[next[outline->labels.of_room[i]]++] = outline->rooms[i];
  }
  return RegionRooms{BoxTree(std::move(rooms)), std::move(next)};
}

absl::StatusOr<std::optional<Point>> Index::Nearest(Point from, Point to) const {
  const Label label = data_->Locate(from);
  if (label == kBlocked || label == kOutside) return std::nullopt;
  if (data_->Locate(to) == label) return to;
  GR_ASSIGN(const RegionRooms* rooms, data_->Derived<RegionRooms>());
  const Point closest = rooms->tree.Closest(to, rooms->ends[label - 1], rooms->ends[label],
                                            Globe::Of(bounds(), legend()));
  // The rooms may include the specks. A speck can only be closest to itself, since it has a
  // neighbour nearer to anything else; and then the cell above it wins the tie.
  return closest == to ? Point{to.x, to.y - 1} : closest;
}

}  // namespace gridreach
