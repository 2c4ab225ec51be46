#include "paths/view/sight.h"

#include <utility>

#include "base/parallel.h"
#include "base/status.h"
#include "map/bitmap.h"
#include "reach/index_data.h"

namespace gridreach {
namespace {

// Whether bits `first` to `last` are set in both rows.
bool AreAllSet(const uint64_t* one, const uint64_t* other, uint32_t first, uint32_t last) {
  uint64_t wanted = BitsFrom(first);
  for (uint32_t word = first / 64; word < last / 64; ++word, wanted = ~uint64_t{0}) {
    if ((wanted & ~(one[word] & other[word])) != 0) return false;
  }
  return (wanted & BitsUpTo(last) & ~(one[last / 64] & other[last / 64])) == 0;
}

// A leg that is blocked mostly goes through something thick, which a few cells along it will find.
bool AreSamplesFree(const Bitmap& bitmap, Point a, Point b) {
  constexpr int64_t kParts = 8;
  bool are_free = true;
  for (int64_t i = 1; i < kParts; ++i) {
    are_free &= bitmap.IsFree({static_cast<int32_t>(a.x + (b.x - a.x) * i / kParts),
                               static_cast<int32_t>(a.y + (b.y - a.y) * i / kParts)});
  }
  return are_free;
}

// Between two rows, the leg needs every column that it passes over to be free in both.
bool IsClearIn(const Bitmap& bitmap, Point a, Point b) {
  if (!AreSamplesFree(bitmap, a, b)) return false;
  if (a.x > b.x) std::swap(a, b);
  const uint64_t* row = bitmap.Row(a.y).data();
  auto column = static_cast<uint32_t>(a.x - bitmap.bounds.x1);
  const auto columns = static_cast<uint32_t>(b.x - a.x);
  const auto rows = static_cast<uint32_t>(std::abs(b.y - a.y));
  if (rows == 0) return AreAllSet(row, row, column, column + columns);
  const ptrdiff_t stride = static_cast<ptrdiff_t>(bitmap.stride()) * (a.y < b.y ? 1 : -1);
  const uint32_t whole = columns / rows;
  const uint32_t part = columns % rows;
  // On each row, the leg is at column + beyond / rows.
  for (uint32_t left = rows, beyond = 0; left > 0; --left, row += stride) {
    const uint32_t first = column;
    beyond += part;
    const bool carries = beyond >= rows;
    beyond -= carries ? rows : 0;
    column += whole + (carries ? 1 : 0);
    if (!AreAllSet(row, row + stride, first, column + (beyond > 0 ? 1 : 0))) return false;
  }
  return true;
}

Outcome SightIn(const Bitmap& bitmap, Point from, Point to) {
  const auto label = [&](Point cell) -> Label {
    return !bitmap.bounds.Contains(cell) ? kOutside : bitmap.IsFree(cell) ? 1 : kBlocked;
  };
  const Outcome ends = OutcomeOf(label(from), label(to));
  return ends == Outcome::kReachable && !IsClearIn(bitmap, from, to) ? Outcome::kUnreachable : ends;
}

}  // namespace

Outcome SightBetween(const MapView& map, Point from, Point to) {
  if (const Outcome ends = map.Reach(from, to); ends != Outcome::kReachable) return ends;
  std::vector<Rect> found;
  map.SolidAlong(Swath::InTheWay(from, to, Diagonal::kAny), 0, found);
  return found.empty() ? Outcome::kReachable : Outcome::kUnreachable;
}

Outcome Index::Visible(Point from, Point to) const {
  const Bitmap* const bitmap = data_->solid.bitmap();
  return bitmap != nullptr ? SightIn(*bitmap, from, to) : SightBetween(*ViewOf(*this), from, to);
}

absl::Status Index::Visible(std::span<const Query> queries, std::span<Outcome> outcomes,
                            int threads) const {
  if (queries.size() != outcomes.size()) return Invalid("each query needs a place for its outcome");
  const Bitmap* const bitmap = data_->solid.bitmap();
  const SharedView view = bitmap != nullptr ? nullptr : ViewOf(*this);
  return ParallelFor("sight", queries.size(), 4096, threads, [&](Slice slice) {
    for (size_t i = slice.begin; i < slice.end; ++i) {
      const auto [from, to] = queries[i];
      outcomes[i] = bitmap != nullptr ? SightIn(*bitmap, from, to) : SightBetween(*view, from, to);
    }
    return absl::OkStatus();
  });
}

}  // namespace gridreach
