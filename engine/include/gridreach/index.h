// Reachability on a fixed map.
//
//   absl::StatusOr<gridreach::Index> index = gridreach::Index::Build(map);
//   index->Reach({0, 0}, {0, 99'999});  // Outcome::kReachable
//
// An Index is immutable, cheap to copy, and safe to share between threads. For K obstacles that
// make R rooms, building takes O((K + R) log K) time and a query O(log R), whatever the area. R is
// O(K) unless obstacles cross each other. What only regions, walls, nearest cells or paths need is
// built on first use, once.

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "gridreach/geometry.h"
#include "gridreach/limits.h"
#include "gridreach/map.h"
#include "gridreach/model.h"

namespace gridreach {

struct IndexData;

// A largest set of usable cells that can all reach each other without links.
struct Region {
  int64_t cells = 0;
  Rect bounds;
  Point sample;  // Its cell with the lowest y, then the lowest x.
};

// Why one point cannot reach another.
struct Wall {
  // Disjoint, in order of y1, then x1. These cells alone separate the two points, and without any
  // one of them the rest do not.
  std::vector<Rect> rects;
  int64_t cells = 0;
  Rect bounds;
  // The side of the wall that is shut in: the one away from the map's edge or, failing that, the
  // smaller.
  bool encloses_start = false;
  Region enclosed;  // The region of the point on that side.
};

class Index {
 public:
  // Keeps no reference to `map`. Fails if the map or model is invalid, or past a limit. Here
  // and throughout, 0 `threads` means one a core, and answers do not depend on it. What is built on
  // first use gets the same number.
  static absl::StatusOr<Index> Build(const Map& map, const Model& model = {},
                                     int64_t max_rooms = kDefaultMaxRooms, int threads = 0);

  // It follows links, so the way back may differ.
  Outcome Reach(Point from, Point to) const;

  // Several times faster than one call a query. `outcomes` must be as long as `queries`.
  absl::Status Reach(std::span<const Query> queries, std::span<Outcome> outcomes,
                     int threads = 0) const;

  // A line of sight: as Reach, but kUnreachable unless the one leg between the points is clear, as
  // Diagonal::kAny defines it. The model's own rule does not count.
  Outcome Visible(Point from, Point to) const;
  absl::Status Visible(std::span<const Query> queries, std::span<Outcome> outcomes,
                       int threads = 0) const;

  // Every region, largest first; equals are in the order of their samples. Valid while any copy
  // of this Index lives.
  absl::StatusOr<std::span<const Region>> Regions() const;

  // Each point's place in Regions(), or -1 if it is blocked or outside.
  absl::StatusOr<std::vector<int64_t>> RegionIds(std::span<const Point> points) const;

  // Fills `ids` with RegionIds of every cell of `window`, row by row.
  absl::Status Labels(const Rect& window, std::span<int32_t> ids, int threads = 0) const;

  // Nothing unless the outcome is kUnreachable. The first call from a region costs what its rooms
  // do; later ones cost what their wall does.
  absl::StatusOr<std::optional<Wall>> FindWall(Point from, Point to) const;

  // The cell that `from` can reach with the least straight-line distance to `to`, which may be `to`
  // itself; ties go to the lowest y, then the lowest x. Nothing if `from` is blocked or outside,
  // or cannot reach the floor of `to`.
  absl::StatusOr<std::optional<Point>> Nearest(Point from, Point to) const;

  // The map that this was built from.
  Map ToMap() const;
  const Rect& bounds() const;
  const Model& model() const;
  const Legend& legend() const;
  int64_t obstacle_count() const;
  int64_t region_count() const;

 private:
  friend struct IndexData;

  explicit Index(std::shared_ptr<const IndexData> data) : data_(std::move(data)) {}

  std::shared_ptr<const IndexData> data_;
};

}  // namespace gridreach
