// The inside of an Index.

#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/cache.h"
#include "gridreach/index.h"
#include "map/obstacles.h"
#include "reach/bfs.h"
#include "reach/cell_set.h"
#include "reach/region_table.h"
#include "spatial/locator.h"

namespace gridreach {

// All that an index is made from.
struct IndexSource {
  Rect bounds;
  Model model;
  Legend legend;
  Obstacles obstacles;
};

struct IndexData : IndexSource {
  int64_t max_rooms = kDefaultMaxRooms;

  // Flat arrays, which may sit on a mapped file.
  Obstacles solid;  // Where the mover does not fit. For a point, the same arrays as `obstacles`.
  CellSet cell_set;
  Locator locator;
  RegionTable table;
  uint32_t region_count = 0;

  Cache cache;

  // Between an Index and its inside.
  static const IndexData& Of(const Index& index) { return *index.data_; }
  static Index Share(std::shared_ptr<const IndexData> data) { return Index(std::move(data)); }

  // The label of each point.
  void Locate(std::span<const Point> points, std::span<Label> labels) const;
  Label Locate(Point point) const;

  // The T that T::Build(*this) returns, made on first use.
  template <typename T>
  absl::StatusOr<const T*> Derived() const {
    return cache.Get<T>([this] { return T::Build(*this); });
  }
};

// The source's bounds, legend and obstacles must be valid.
absl::StatusOr<Index> BuildIndex(IndexSource source, int64_t max_rooms);

// The rooms of the map without its specks, and their regions.
struct Outline {
  std::vector<Rect> rooms;
  Labels labels;

  static absl::StatusOr<Outline> Build(const IndexData& index);
};

// Every room and door of the map, specks and all.
struct MapRooms {
  RoomGraph graph;

  static absl::StatusOr<MapRooms> Build(const IndexData& index);
};

// The regions, measured and ranked.
struct RegionStats {
  std::vector<Region> largest_first;
  std::vector<uint32_t> rank;  // By label - 1.

  static absl::StatusOr<RegionStats> Build(const IndexData& index);

  const Region& Of(Label label) const { return largest_first[rank[label - 1]]; }
};

// For a saved index whose arrays pass every check of their own, yet disagree with each other.
absl::Status InconsistentIndexError();

}  // namespace gridreach
