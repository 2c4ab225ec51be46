#include "live/cut.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace gridreach {
namespace {

struct Candidate {
  Cut cut;
  size_t touching = 0;     // Obstacles along the cut.
  size_t larger_half = 0;  // Obstacles in the fuller half.
};

// The cut just before column `at`, or row `at`, if that is inside the box.
std::optional<Candidate> Try(const Rect& box, std::span<const Rect> obstacles, bool by_column,
                             int32_t at) {
  const auto first = by_column ? &Rect::x1 : &Rect::y1;
  const auto last = by_column ? &Rect::x2 : &Rect::y2;
  if (at <= box.*first || at > box.*last) return std::nullopt;
  Candidate candidate = {.cut = {box, box}};
  candidate.cut.low.*last = at - 1;
  candidate.cut.high.*first = at;
  size_t low = 0;
  size_t high = 0;
  for (const Rect& obstacle : obstacles) {
    candidate.touching += obstacle.*first <= at && obstacle.*last >= at - 1 ? 1 : 0;
    low += obstacle.*first < at ? 1 : 0;
    high += obstacle.*last >= at ? 1 : 0;
  }
  candidate.larger_half = std::max(low, high);
  return candidate;
}

}  // namespace

Cut ChooseCut(const Rect& box, std::span<const Rect> obstacles) {
  const auto middle = [&](bool by_column) {
    const int64_t at = by_column ? box.x1 + box.width() / 2 : box.y1 + box.height() / 2;
    return Try(box, obstacles, by_column, static_cast<int32_t>(at));
  };
  const bool wide = box.width() >= box.height();
  Candidate best = middle(wide).value_or(Candidate{});
  // Evenly scattered obstacles can put about this many along any cut.
  const auto usual = static_cast<size_t>(2 * std::sqrt(static_cast<double>(obstacles.size())));
  if (best.touching <= usual) return best.cut;

  if (const auto other = middle(!wide); other && 2 * other->touching < best.touching) best = *other;
  if (best.touching <= usual) return best.cut;

  // Both middles are costly, so look along the edges of some obstacles for a fair, cheap cut.
  constexpr size_t kSamples = 8;
  const size_t fair_half = obstacles.size() * 7 / 8;
  for (size_t sample = 0; sample < kSamples; ++sample) {
    const Rect& r = obstacles[(2 * sample + 1) * obstacles.size() / (2 * kSamples)];
    for (const auto& edge :
         {Try(box, obstacles, true, r.x1 - 1), Try(box, obstacles, true, r.x2 + 2),
          Try(box, obstacles, false, r.y1 - 1), Try(box, obstacles, false, r.y2 + 2)}) {
      if (edge && edge->larger_half <= fair_half && 2 * edge->touching < best.touching) {
        best = *edge;
      }
    }
  }
  return best.cut;
}

}  // namespace gridreach
