// The wall between two regions, in three sweeps over rooms. Specks touch only one region, so they
// are never part of a wall, and the rooms without them will do.

#include <algorithm>

#include "compress/compress.h"
#include "map/rects.h"
#include "reach/index_data.h"

namespace gridreach {
namespace {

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

// What the regions would be if only the cells that touch one region were blocked.
struct FarSides {
  Locator locator;                       // Its values are the sides' numbers, from 1.
  std::vector<std::vector<Rect>> rooms;  // By number.

  static absl::StatusOr<FarSides> Of(const IndexData& index, Label near) {
    GR_ASSIGN(const RegionRooms* regions, index.Derived<RegionRooms>());
    GR_ASSIGN(const RoomGraph rest,
              Compress(index.bounds, WithFringe(regions->Of(near), index), index.model.diagonal));
    const Labels labels = LabelRegions(rest.rooms.size(), rest.doors);
    FarSides sides = {Locator::Build(index.bounds, rest.rooms, labels.of_room)};
    sides.rooms.resize(labels.count + 1);
    for (size_t i = 0; i < rest.rooms.size(); ++i)
      sides.rooms[labels.of_room[i]].push_back(rest.rooms[i]);
    return sides;
  }
};

// What has been found so far. In all, it is about as big as the map's rooms.
struct KnownWalls {
  std::unique_ptr<KeyedCache<Label>> sides = std::make_unique<KeyedCache<Label>>();
  std::unique_ptr<KeyedCache<std::pair<Label, uint32_t>>> walls =
      std::make_unique<KeyedCache<std::pair<Label, uint32_t>>>();

  static absl::StatusOr<KnownWalls> Build(const IndexData& /*index*/) { return KnownWalls{}; }
};

// Whether one side of a wall reaches the map's edge, and its cells. The lesser side is enclosed.
std::pair<bool, int64_t> Openness(std::span<const Rect> side, const Rect& bounds) {
  const Rect interior = Widen(bounds, -1, -1, bounds);
  std::pair<bool, int64_t> openness;
  for (const Rect& rect : side) {
    openness = {openness.first || !interior.Contains(rect), openness.second + rect.area()};
  }
  return openness;
}

// Every cell that touches a far side also touches the near region, or it would have joined the far
// side. So the wall is the far side's fringe.
absl::StatusOr<Wall> WallRound(const std::vector<Rect>& far_side, const IndexData& index) {
  const Rect& bounds = index.bounds;
  GR_ASSIGN(std::vector<Rect> not_wall, Complement(bounds, WithFringe(far_side, index)));
  Wall wall = {.encloses_start = Openness(not_wall, bounds) < Openness(far_side, bounds)};
  not_wall.insert(not_wall.end(), far_side.begin(), far_side.end());
  GR_ASSIGN(wall.rects, Complement(bounds, std::move(not_wall)));
  if (wall.rects.empty()) return InconsistentIndexError();
  wall.bounds = wall.rects.front();
  for (const Rect& rect : wall.rects) {
    wall.cells += rect.area();
    wall.bounds = wall.bounds.Hull(rect);
  }
  return wall;
}

}  // namespace

absl::StatusOr<std::optional<Wall>> Index::FindWall(Point from, Point to) const {
  const Label start = data_->Locate(from);
  const Label goal = data_->Locate(to);
  if (OutcomeOf(start, goal) != Outcome::kUnreachable) return std::nullopt;
  GR_TRY(CheckIsOneSheet(bounds(), legend(), "a wall"));

  GR_ASSIGN(const KnownWalls* known, data_->Derived<KnownWalls>());
  GR_ASSIGN(const FarSides* sides,
            known->sides->Get<FarSides>(start, [&] { return FarSides::Of(*data_, start); }));
  const uint32_t side = sides->locator.Find(to);
  if (side == 0) return InconsistentIndexError();
  GR_ASSIGN(const Wall* found, known->walls->Get<Wall>({start, side}, [&] {
    return WallRound(sides->rooms[side], *data_);
  }));
  GR_ASSIGN(const RegionStats* stats, data_->Derived<RegionStats>());
  Wall wall = *found;
  wall.enclosed = stats->Of(wall.encloses_start ? start : goal);
  return wall;
}

}  // namespace gridreach
