#pragma once

#include <cstdint>
#include <span>

#include "base/array.h"
#include "base/int128.h"
#include "map/obstacles.h"

namespace gridreach {

// Answers "is this one of the map's blocked cells?", which the rooms cannot, as they leave out the
// specks. A Bloom filter of about a byte a cell says no to nearly all others from the cache; the
// rest are looked up in the sorted cells.
struct CellSet {
  Array<CellKey> cells;
  Array<uint64_t> filter;       // Its size is a power of two.
  Array<uint32_t> band_starts;  // Where each band of rows starts in `cells`, and where they end.

  static CellSet Build(const Rect& bounds, Array<CellKey> cells);

  bool MayContain(Point p) const {
    const uint64_t hash = Hash(KeyOf(p));
    return (~filter[hash & (filter.size() - 1)] & Bits(hash)) == 0;
  }

  // Exact. Sets found[i] to whether points[i], which must be inside `bounds`, is in the set.
  void Contains(const Rect& bounds, std::span<const Point> points, std::span<bool> found) const;

  // Whether arrays that came from a file are safe to search.
  bool IsValid(const Rect& bounds) const;

 private:
  static uint64_t Hash(CellKey key) {
    const Uint128 product = static_cast<Uint128>(key) * 0x9e37'79b9'7f4a'7c15;
    return static_cast<uint64_t>(product >> 64) ^ static_cast<uint64_t>(product);
  }
  static uint64_t Bits(uint64_t hash) {
    return uint64_t{1} << (hash >> 58) | uint64_t{1} << (hash >> 52 & 63) |
           uint64_t{1} << (hash >> 46 & 63);
  }
};

}  // namespace gridreach
