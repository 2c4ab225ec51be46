#include "reach/forms/cell_set.h"

#include <algorithm>
#include <bit>
#include <numeric>
#include <vector>

#include "base/cpu.h"
#include "base/search_together.h"

namespace gridreach {
namespace {

// Bands of 2^shift rows, so that there are at most a quarter as many as cells.
class Bands {
 public:
  Bands(const Rect& bounds, size_t cells)
      : top_(bounds.y1),
        shift_(std::bit_width(static_cast<uint64_t>(bounds.height() - 1) / (cells / 4 + 1))),
        count_(Of(bounds.y2) + 1) {}

  size_t Of(int32_t y) const { return static_cast<uint64_t>(y - top_) >> shift_; }
  size_t count() const { return count_; }

 private:
  int32_t top_;
  uint64_t shift_;
  size_t count_;
};

}  // namespace

CellSet CellSet::Build(const Rect& bounds, Array<CellKey> cells) {
  const Bands bands(bounds, cells.size());
  std::vector<uint64_t> filter(std::bit_ceil(cells.size() / 8));
  std::vector<uint32_t> band_starts(bands.count() + 1);
  const auto word = [&](size_t i) { return &filter[Hash(cells[i]) & (filter.size() - 1)]; };
  constexpr size_t kLookAhead = 64;
  for (size_t i = 0; i < cells.size(); ++i) {
    Prefetch(word(std::min(i + kLookAhead, cells.size() - 1)));
    *word(i) |= Bits(Hash(cells[i]));
    ++band_starts[bands.Of(CellOf(cells[i]).y) + 1];
  }
  std::partial_sum(band_starts.begin(), band_starts.end(), band_starts.begin());
  return {std::move(cells), Array(std::move(filter)), Array(std::move(band_starts))};
}

void CellSet::Contains(const Rect& bounds, std::span<const Point> points,
                       std::span<bool> found) const {
  if (points.empty()) return;
  const Bands bands(bounds, cells.size());
  SearchGroup search;
  for (size_t first = 0; first < points.size(); first += SearchGroup::kSize) {
    const auto group = points.subspan(first, std::min(SearchGroup::kSize, points.size() - first));
    for (size_t i = 0; i < group.size(); ++i) {
      const uint32_t* band = &band_starts[bands.Of(group[i].y)];
      search.places[i] = band[0];
      search.lengths[i] = band[1] - band[0];
    }
    search.Run(group.size(), cells.data(),
               [&](size_t i, CellKey cell) { return cell <= KeyOf(group[i]); });
    for (size_t i = 0; i < group.size(); ++i)
      found[first + i] = search.lengths[i] == 1 && cells[search.places[i]] == KeyOf(group[i]);
  }
}

bool CellSet::IsValid(const Rect& bounds) const {
  return std::has_single_bit(filter.size()) &&
         band_starts.size() == Bands(bounds, cells.size()).count() + 1 &&
         std::ranges::is_sorted(band_starts) && band_starts.back() == cells.size();
}

}  // namespace gridreach
