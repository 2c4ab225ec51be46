// The nearest reachable cell.

#include <numeric>
#include <tuple>

#include "map/floors.h"
#include "reach/index_data.h"
#include "reach/linked_regions.h"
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
  if (Reach(from, to) == Outcome::kReachable) return to;
  GR_ASSIGN(const RegionRooms* rooms, data_->Derived<RegionRooms>());
  const std::optional<Globe> globe = Globe::Of(bounds(), legend());
  const OnItsFloor goal(bounds(), legend(), to);
  const auto rank = [&](Point p) { return std::tuple(Remoteness(globe, p, goal.point), p.y, p.x); };
  std::vector<RegionKey> regions = {label};
  if (data_->linked) regions = data_->linked->Spread(regions, Direction::kOutward);
  std::optional<Point> nearest;
  for (const auto region : regions) {
    const auto own = static_cast<Label>(region);
    if (!goal.floor.Contains(rooms->Of(own).front())) continue;
    Point closest = rooms->tree.Closest(goal.point, rooms->ends[own - 1], rooms->ends[own], globe);
    // The rooms may include the specks. A speck can only be closest to itself, since it has a
    // neighbour nearer to anything else; and then the cell above it wins the tie.
    if (closest == goal.point) --closest.y;
    if (!nearest || rank(closest) < rank(*nearest)) nearest = closest;
  }
  return nearest;
}

}  // namespace gridreach
