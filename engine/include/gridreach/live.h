// Reachability on a map that changes.
//
//   absl::StatusOr<gridreach::LiveIndex> live = gridreach::LiveIndex::Build(map);
//   live->Block(gridreach::Rect::OfCell({99'999, 10}));
//   live->Reach({0, 0}, {0, 99'999});  // Outcome::kUnreachable
//
// A small edit and a query each take microseconds, whatever the size of the map. A big edit's cost
// follows the obstacles that it meets. Queries are several times slower than an Index's.
//
// Any number of threads may call const methods at once. Every other call needs it to itself.

#pragma once

#include <cstdint>
#include <memory>

#include "absl/status/statusor.h"
#include "gridreach/geometry.h"
#include "gridreach/index.h"
#include "gridreach/map.h"
#include "gridreach/model.h"

namespace gridreach {

class LiveIndex {
 public:
  static absl::StatusOr<LiveIndex> Build(const Map& map, const Model& model = {},
                                         int64_t max_rooms = kDefaultMaxRooms);
  LiveIndex(LiveIndex&&) noexcept;
  LiveIndex& operator=(LiveIndex&&) noexcept;
  ~LiveIndex();

  // Edits are to cells, so clearing part of a rectangle leaves the rest. Corners may come in any
  // order, and a part outside the bounds is ignored. An edit that is wholly outside, or that passes
  // a limit, fails and changes nothing.
  absl::Status Block(const Rect& rect);
  absl::Status Clear(const Rect& rect);

  Outcome Reach(Point from, Point to) const;

  // Whether `from` can reach `to` now, and could not if `rect` were blocked. Leaves the map as it
  // was.
  absl::StatusOr<bool> WouldCut(const Rect& rect, Point from, Point to);

  // The map as it is now, for paths, walls, pictures and saving. The first call after any run of
  // edits builds a new Index; later ones return the same.
  absl::StatusOr<Index> Snapshot();

  const Rect& bounds() const;
  const Model& model() const;
  const Legend& legend() const;
  // The memory that it holds, leaving out the snapshot. O(obstacles).
  int64_t Bytes() const;

 private:
  class World;
  explicit LiveIndex(std::unique_ptr<World> world);

  std::unique_ptr<World> world_;
};

}  // namespace gridreach
