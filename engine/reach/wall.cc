// The wall between two regions, in three sweeps over rooms. Specks touch only one region, so they
// are never part of a wall, and the rooms without them will do.

#include <algorithm>

#include "compress/sweep.h"
#include "map/rects.h"
#include "reach/index_data.h"

namespace gridreach {
namespace {

std::vector<Rect> RoomsOf(Label label, std::span<const Rect> rooms, const Labels& labels) {
  std::vector<Rect> chosen;
  for (size_t i = 0; i < rooms.size(); ++i) {
    if (labels.of_room[i] == label) chosen.push_back(rooms[i]);
  }
  return chosen;
}

// `rooms` and the cells that touch them.
std::vector<Rect> WithFringe(std::span<const Rect> rooms, const IndexData& index) {
  const int corner = index.model.diagonal == Diagonal::kSqueeze ? 1 : 0;
  std::vector<Rect> wider;
  for (const Rect& room : rooms) {
    wider.push_back(Widen(room, 1, corner, index.bounds));
    if (corner == 0) wider.push_back(Widen(room, 0, 1, index.bounds));
  }
  return wider;
}

// What would be the goal's region if only the cells touching the start's were blocked.
absl::StatusOr<std::vector<Rect>> FarSide(const IndexData& index, Label start, Point goal) {
  GR_ASSIGN(const Outline* outline, index.Derived<Outline>());
  const std::vector<Rect> near_side = RoomsOf(start, outline->rooms, outline->labels);
  GR_ASSIGN(const RoomGraph rest,
            Compress(index.bounds, WithFringe(near_side, index), index.model.diagonal));
  const Labels labels = LabelRegions(rest.rooms.size(), rest.doors);
  const auto room = std::ranges::find_if(rest.rooms, [&](Rect r) { return r.Contains(goal); });
  if (room == rest.rooms.end()) return InconsistentIndexError();
  return RoomsOf(labels.of_room[room - rest.rooms.begin()], rest.rooms, labels);
}

// Whether one side of a wall reaches the map's edge, and its cells. The lesser side is enclosed.
std::pair<bool, int64_t> Openness(std::span<const Rect> side, const Rect& bounds) {
  const Rect interior = Widen(bounds, -1, -1, bounds);
  std::pair<bool, int64_t> openness;
  for (const Rect& rect : side) {
    openness = {openness.first || !interior.Contains(rect), openness.second + rect.area()};
  }
  return openness;
}

}  // namespace

absl::StatusOr<std::optional<Wall>> Index::FindWall(Point from, Point to) const {
  const Label start = data_->Locate(from);
  const Label goal = data_->Locate(to);
  if (OutcomeOf(start, goal) != Outcome::kUnreachable) return std::nullopt;

  // Every cell that touches the far side also touches the start's region, or it would have joined
  // the far side. So the wall is the far side's fringe.
  GR_ASSIGN(const std::vector<Rect> far_side, FarSide(*data_, start, to));
  GR_ASSIGN(std::vector<Rect> not_wall, Complement(bounds(), WithFringe(far_side, *data_)));
  const bool encloses_start = Openness(not_wall, bounds()) < Openness(far_side, bounds());
  not_wall.insert(not_wall.end(), far_side.begin(), far_side.end());
  Wall wall = {.encloses_start = encloses_start};
  GR_ASSIGN(wall.rects, Complement(bounds(), std::move(not_wall)));
  if (wall.rects.empty()) return InconsistentIndexError();
  wall.bounds = wall.rects.front();
  for (const Rect& rect : wall.rects) {
    wall.cells += rect.area();
    wall.bounds = wall.bounds.Hull(rect);
  }

  GR_ASSIGN(const RegionStats* stats, data_->Derived<RegionStats>());
  wall.enclosed = stats->Of(wall.encloses_start ? start : goal);
  return wall;
}

}  // namespace gridreach
