// The inside of an Index.

#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "base/cache.h"
#include "gridreach/index.h"
#include "map/obstacles.h"
#include "reach/bfs.h"
#include "spatial/box_tree.h"
#include "spatial/locator.h"

namespace gridreach {

class Form;
class LinkedRegions;

// All that an index is made from.
struct IndexSource {
  Rect bounds;
  Model model;
  Legend legend;
  Obstacles obstacles;

  // Whether the mover fits in every free cell.
  bool has_point_mover() const;
  // Whether the map goes round the globe.
  bool wraps() const;
};

struct IndexData : IndexSource {
  int64_t max_rooms = kDefaultMaxRooms;
  int threads = 1;  // For what is built on first use.

  Obstacles solid;  // Where the mover does not fit. For a point, the same as `obstacles`.
  std::shared_ptr<const Form> form;  // What finds a point's label.
  uint32_t region_count = 0;
  // On the globe: the same, but with regions that stop at the seam. `form` asks it.
  std::shared_ptr<const IndexData> flat;
  std::shared_ptr<const LinkedRegions> linked;  // Null without links.

  Cache cache;

  // Between an Index and its inside.
  static const IndexData& Of(const Index& index) { return *index.data_; }
  static Index Share(std::shared_ptr<const IndexData> data) { return Index(std::move(data)); }

  // The label of each point.
  void Locate(std::span<const Point> points, std::span<Label> labels) const;
  Label Locate(Point point) const;
  void LocateKeys(std::span<const Point> points, std::span<RegionKey> regions) const;

  // Appends the parts of `solid`, or of `obstacles`, that are inside `window`. They may overlap,
  // and come in no order. The first call may build a SolidTree; after that, the cost follows the
  // answer.
  absl::Status SolidIn(const Rect& window, std::vector<Rect>& found) const;
  absl::Status ObstaclesIn(const Rect& window, std::vector<Rect>& found) const;

  // The usable cells. Null unless it keeps them as bits, and lies on the plane.
  const Bitmap* flat_bits() const { return legend.is_globe() ? nullptr : solid.bitmap(); }

  // The T that T::Build(*this) returns, made on first use.
  template <typename T>
  absl::StatusOr<const T*> Derived() const {
    return cache.Get<T>([this] { return T::Build(*this); });
  }
};

// The source's bounds, legend and obstacles must be valid.
absl::StatusOr<Index> BuildIndex(IndexSource source, int64_t max_rooms, int threads = 1);

// Finishes an index whose form has been built or loaded as if the map were flat, and had no links.
std::shared_ptr<IndexData> FinishIndex(std::shared_ptr<IndexData> flat);
// The same map with other links, which may be none. It takes O(links).
Index Relinked(const IndexData& index, std::shared_ptr<const Links> links);
// The first step of FinishIndex.
std::shared_ptr<IndexData> OnItsSurface(std::shared_ptr<IndexData> flat);
// Refuses what is `asked`, such as "a wall", on a map that is more than one sheet: one that wraps,
// or has links or floors.
absl::Status CheckIsOneSheet(const Rect& bounds, const Legend& legend, const char* asked);

// The rooms of the map, perhaps without its specks, and their regions.
struct Outline {
  Array<Rect> rooms;  // In order of y1, then x1.
  Labels labels;

  static absl::StatusOr<Outline> Build(const IndexData& index);
};

// Every room and door of the map, specks and all.
struct MapRooms {
  RoomGraph graph;

  static absl::StatusOr<MapRooms> Build(const IndexData& index);
};

// The rectangles of `solid`, in a tree.
struct SolidTree {
  BoxTree tree;

  static absl::StatusOr<SolidTree> Build(const IndexData& index);
};

// The rooms of the Outline, grouped by region.
struct RegionRooms {
  BoxTree tree;
  std::vector<size_t> ends;  // Label n has the places from ends[n - 1] to before ends[n].

  static absl::StatusOr<RegionRooms> Build(const IndexData& index);

  std::span<const Rect> Of(Label label) const {
    return std::span(tree.boxes()).subspan(ends[label - 1], ends[label] - ends[label - 1]);
  }
};

// Each region's place among them all, largest first.
struct RegionRanks {
  Array<int32_t> by_label;  // kBlocked has -1.

  static absl::StatusOr<RegionRanks> Build(const IndexData& index);
};

// The regions, measured and ranked.
struct RegionStats {
  std::vector<Region> largest_first;
  std::span<const int32_t> rank;  // By label.

  static absl::StatusOr<RegionStats> Build(const IndexData& index);

  const Region& Of(Label label) const { return largest_first[rank[label]]; }
};

// For a saved index whose arrays pass every check of their own, yet disagree with each other.
absl::Status InconsistentIndexError();

}  // namespace gridreach
