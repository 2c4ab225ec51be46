// A map's obstacles in a form that does not depend on the hash sets: sorted lists, or a bitmap.

#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/array.h"
#include "base/sort.h"
#include "gridreach/map.h"

namespace gridreach {

struct Bitmap;

// A cell as one number, ordered by y, then x.
using CellKey = uint64_t;

inline constexpr CellKey kOneRow = CellKey{1} << 32;

constexpr CellKey KeyOf(Point p) { return CellKey{ToOrdered(p.y)} << 32 | ToOrdered(p.x); }
constexpr Point CellOf(CellKey key) { return {FromOrdered(key), FromOrdered(key >> 32)}; }

// Orders by y1, x1, y2, x2.
void SortRects(std::span<Rect> rects);

// Immutable, cheap to copy, and safe to share between threads.
class Obstacles {
 public:
  Obstacles() : Obstacles({}, {}) {}
  // `cells` ascend, without repeats. `rects` are in the order of SortRects.
  Obstacles(Array<CellKey> cells, Array<Rect> rects);

  static Obstacles Of(const Map& map);
  // The same, on threads and with progress.
  static absl::StatusOr<Obstacles> Of(const Map& map, int threads);
  // From rectangles in the order of SortRects, without repeats.
  static Obstacles OfSorted(std::span<const Rect> sorted);
  // From rectangles in any order, which may repeat.
  static absl::StatusOr<Obstacles> OfRects(std::vector<Rect> rects, int threads);
  // Holds the bitmap, and stands for its outline. `count` saves counting that.
  static Obstacles InBitmap(const Bitmap& bitmap, std::optional<int64_t> count = {});
  // Keeps the bitmap if it IsWorthKeeping, and otherwise only its outline.
  static Obstacles OfBitmap(const Bitmap& bitmap);

  // Whether a bitmap that is there already serves better than the `count` obstacles of its outline.
  static bool IsWorthKeeping(const Rect& bounds, int64_t count);

  size_t size() const;
  // Null if they are held as lists.
  const Bitmap* bitmap() const;

  // For a bitmap, the first call of either makes both lists.
  const Array<CellKey>& cells() const;
  const Array<Rect>& rects() const;
  // Cells and rectangles together, in order of y1, then x1.
  std::vector<Rect> AsRects() const;

  // Whether arrays that came from a file are in order and inside `bounds`.
  bool IsValid(const Rect& bounds) const;
  // O(1): the map shares them.
  Map ToMap(const Rect& bounds, const Legend& legend = {}) const;

 private:
  struct Shared;

  static absl::StatusOr<Obstacles> Collect(const Map& map, const char* stage, int threads);
  const Shared& Listed() const;

  std::shared_ptr<Shared> shared_;
};

}  // namespace gridreach
