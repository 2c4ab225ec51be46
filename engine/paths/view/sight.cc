#include "paths/view/sight.h"

#include <array>
#include <utility>

#include "base/cpu.h"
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

// Between two rows, the leg needs every column that it passes over to be free in both.
bool IsClearIn(const Bitmap& bitmap, Point a, Point b) {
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

// Cuts each of the `open` legs into 2^kCuts parts, and keeps those whose odd cuts are at free
// cells. It has no branch that depends on the map, as none could be predicted.
template <int kCuts>
std::span<uint32_t> KeepIfFreeAtCuts(const Bitmap& bitmap, std::span<const Query> legs,
                                     std::span<uint32_t> open) {
  const uint64_t* const words = bitmap.words.data();
  const size_t stride = bitmap.stride();
  const Point origin = bitmap.bounds.low();
  size_t kept = 0;
  for (const uint32_t i : open) {
    const auto [a, b] = legs[i];
    const int64_t dx = b.x - a.x;
    const int64_t dy = b.y - a.y;
    int64_t x = (int64_t{a.x - origin.x} << kCuts) + dx;
    int64_t y = (int64_t{a.y - origin.y} << kCuts) + dy;
    uint64_t are_free = 1;
    for (int cut = 1; cut < 1 << kCuts; cut += 2, x += 2 * dx, y += 2 * dy) {
      const auto column = static_cast<size_t>(x >> kCuts);
      are_free &= words[static_cast<size_t>(y >> kCuts) * stride + column / 64] >> column % 64;
    }
    open[kept] = i;
    kept += are_free;
  }
  return open.first(kept);
}

constexpr size_t kLegsAtOnce = 256;

// A leg that is blocked mostly goes through something thick, which a few cells along it will find.
// So ever finer samples sieve the legs, and only those that pass them all are followed row by row.
void SightsIn(const Bitmap& bitmap, std::span<const Query> legs, Outcome* outcomes) {
  const auto label = [&](Point cell) -> Label {
    return !bitmap.bounds.Contains(cell) ? kOutside : bitmap.IsFree(cell) ? 1 : kBlocked;
  };
  std::array<uint32_t, kLegsAtOnce> places;
  size_t count = 0;
  for (uint32_t i = 0; i < legs.size(); ++i) {
    const Outcome ends = OutcomeOf(label(legs[i].from), label(legs[i].to));
    places[count] = i;
    count += ends == Outcome::kReachable ? 1 : 0;
    outcomes[i] = std::min(ends, Outcome::kUnreachable);
  }
  std::span<uint32_t> open(places.data(), count);
  open = KeepIfFreeAtCuts<1>(bitmap, legs, open);
  open = KeepIfFreeAtCuts<2>(bitmap, legs, open);
  open = KeepIfFreeAtCuts<3>(bitmap, legs, open);
  open = KeepIfFreeAtCuts<4>(bitmap, legs, open);
  open = KeepIfFreeAtCuts<5>(bitmap, legs, open);
  for (const uint32_t i : open) {
    if (IsClearIn(bitmap, legs[i].from, legs[i].to)) outcomes[i] = Outcome::kReachable;
  }
}

Outcome SightIn(const Bitmap& bitmap, Query leg) {
  Outcome outcome = Outcome::kUnreachable;
  SightsIn(bitmap, {&leg, 1}, &outcome);
  return outcome;
}

}  // namespace

Outcome SightBetween(const MapView& map, Point from, Point to) {
  if (const Bitmap* const bitmap = map.flat_bits()) return SightIn(*bitmap, {from, to});
  if (const Outcome ends = map.Reach(from, to); ends != Outcome::kReachable) return ends;
  if (const std::optional<Globe> globe = Globe::Of(map.bounds(), map.legend());
      globe && from.x != to.x) {
    return IsArcClear(map, *globe, from, to) ? Outcome::kReachable : Outcome::kUnreachable;
  }
  std::vector<Rect> found;
  map.SolidAlong(Swath::InTheWay(from, to, Diagonal::kAny), 0, found);
  return found.empty() ? Outcome::kReachable : Outcome::kUnreachable;
}

absl::Status SightsOn(const MapView& map, std::span<const Query> queries,
                      std::span<Outcome> outcomes, int threads) {
  if (queries.size() != outcomes.size()) return Invalid("each query needs a place for its outcome");
  // Between edits, a line of sight costs about what one obstacle adds to a new index.
  if (!map.census().is_indexed && std::ssize(queries) > map.census().obstacles) {
    GR_ASSIGN(const Index index, map.Whole());
    return index.Visible(queries, outcomes, threads);
  }
  const Bitmap* const bitmap = map.flat_bits();
  return ParallelFor("sight", queries.size(), 4096, threads, [&](Slice slice) {
    for (size_t i = slice.begin; i < slice.end && bitmap == nullptr; ++i)
      outcomes[i] = SightBetween(map, queries[i].from, queries[i].to);
    for (size_t i = slice.begin; i < slice.end && bitmap != nullptr; i += kLegsAtOnce) {
      const auto legs = queries.subspan(i, std::min(kLegsAtOnce, slice.end - i));
      WithBestInstructions([&] { SightsIn(*bitmap, legs, &outcomes[i]); });
    }
    return absl::OkStatus();
  });
}

// Making a view would take longer than looking through bits does.
Outcome Index::Visible(Point from, Point to) const {
  const Bitmap* const bitmap = data_->flat_bits();
  return bitmap != nullptr ? SightIn(*bitmap, {from, to}) : SightBetween(*ViewOf(*this), from, to);
}

absl::Status Index::Visible(std::span<const Query> queries, std::span<Outcome> outcomes,
                            int threads) const {
  return SightsOn(*ViewOf(*this), queries, outcomes, threads);
}

}  // namespace gridreach
