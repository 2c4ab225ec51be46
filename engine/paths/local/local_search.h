// The local search looks at only some of a map. It is exact for two reasons.
//
// Obstacles can be left out. If the shortest path among a few is clear of all the others too, none
// can be shorter. If it is not, the search takes in the obstacles along it, and tries again.
//
// Far ground can be left out. Terrain is taken from a window round the ends, which grows until
// going to its border and back would cost more than the path that was found.
//
// With turns, paths that tie lie far apart, so leaving out obstacles takes many rounds unless they
// are scattered. Then plain ground is taken from a window too.

#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "paths/angles/angle_search.h"
#include "paths/local/part.h"
#include "paths/sparse/core_search.h"
#include "paths/turns/beam_search.h"

namespace gridreach {

class LocalSearch {
 public:
  // `map` must outlive it. The method is kAuto or kSparse. With Manner::kStraightFirst, it is lazy
  // about obstacles on terrain too.
  LocalSearch(const MapView& map, Method method, Manner manner, int64_t max_bytes,
              const Turns& turns = {})
      : map_(map), method_(method), manner_(manner), max_bytes_(max_bytes), turns_(turns) {}

  // `from` must be able to reach `to`. It gives up rather than do more work than `budget`. By steps
  // and without terrain or turns, it gives the very path that a search of the whole map would.
  absl::StatusOr<std::optional<Way>> Find(Point from, Point to, int64_t budget);

  // Takes out turns of a shortest path on plain ground, where no obstacle is near the other way.
  absl::Status Straighten(Waypoints& path);

  // In all calls so far.
  int64_t work() const { return work_; }

 private:
  // Nothing if the search gave up. A Way with no waypoints says that a window holds no path.
  using Attempt = absl::StatusOr<std::optional<Way>>;

  // Calls `among_known` until its path is clear.
  Attempt Lazily(absl::FunctionRef<Attempt()> among_known);
  bool TakeInAlong(const Waypoints& path, const Waypoints& last, int32_t margin);
  bool IsClear(std::span<const Point> way);

  Attempt OnPlainGround(Query ends);
  Attempt WithTurns(Query ends, const Rect& window, const Legend& terrain);
  Attempt InGrowingWindows(Query ends);
  double MarginFor(const Way& way, Query ends, const TerrainPart& terrain) const;
  Attempt InWindow(Query ends, const Rect& window, const TerrainPart& terrain);
  Attempt LazilyInWindow(Query ends, const Rect& window, const TerrainPart& terrain);

  // Returns false if that would pass the budget.
  bool Spend(int64_t work);
  size_t MostObstacles() const;

  const MapView& map_;
  const Method method_;
  const Manner manner_;
  const int64_t max_bytes_;
  const Turns turns_;
  std::optional<BeamSearch> beam_search_;
  std::optional<CoreSearch> core_search_;
  std::optional<AngleSearch> angle_search_;
  std::vector<Rect> known_;  // In the order of SortRects.
  std::vector<Rect> found_;
  int64_t work_ = 0;
  int64_t most_work_ = 0;  // What work_ may come to in this call.
};

}  // namespace gridreach
