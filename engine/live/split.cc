#include "live/split.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

namespace gridreach {
namespace {

// Splits are judged on so many pieces, at most.
constexpr size_t kMostJudged = 1024;

// How a split would part the pieces, in shares of them.
struct Parting {
  Split split;
  double touching = 0;
  double larger_half = 0;

  Parting(const Split& split, std::span<const Zone> pieces) : split(split) {
    const bool by_column = split.low.x1 != split.high.x1;
    const int32_t line = by_column ? split.high.x1 : split.high.y1;
    const size_t stride = pieces.size() / kMostJudged + 1;
    int count = 0;
    int along = 0;
    int low = 0;
    int high = 0;
    for (size_t i = 0; i < pieces.size(); i += stride, ++count) {
      const Rect& r = pieces[i].rect;
      const int32_t first = by_column ? r.x1 : r.y1;
      const int32_t last = by_column ? r.x2 : r.y2;
      along += first <= line && last >= line - 1 ? 1 : 0;
      low += first < line ? 1 : 0;
      high += last >= line ? 1 : 0;
    }
    touching = static_cast<double>(along) / count;
    larger_half = static_cast<double>(std::max(low, high)) / count;
  }

  // Evenly scattered pieces can put about 2√n along any line. Allowing a few times that keeps the
  // boxes of a coast squarish, so that a short wall or path meets few leaves.
  bool IsGoodFor(size_t count) const {
    return larger_half <= 0.75 && touching * std::sqrt(static_cast<double>(count)) <= 8;
  }
  // The lower is better. A split that parts few pieces from the rest is worst, as it adds depth.
  double badness() const { return touching + 8 * std::max(larger_half - 0.75, 0.0); }
};

// The split just before column `line`, or row `line`, moved inside the box. Nothing if the box is
// too thin.
std::optional<Split> SplitAt(const Rect& box, bool by_column, int32_t line) {
  const auto first = by_column ? &Rect::x1 : &Rect::y1;
  const auto last = by_column ? &Rect::x2 : &Rect::y2;
  if (box.*first == box.*last) return std::nullopt;
  Split split = {box, box};
  split.high.*first = std::clamp(line, box.*first + 1, box.*last);
  split.low.*last = split.high.*first - 1;
  return split;
}

}  // namespace

Split ChooseSplit(const Rect& box, std::span<const Zone> pieces) {
  constexpr size_t kSamples = 15;
  const auto sample = [&](size_t i) {
    return pieces[(2 * i + 1) * pieces.size() / (2 * kSamples)].rect;
  };
  std::array<int32_t, kSamples> xs;
  std::array<int32_t, kSamples> ys;
  for (size_t i = 0; i < kSamples; ++i) {
    xs[i] = (sample(i).x1 + sample(i).x2) / 2;
    ys[i] = (sample(i).y1 + sample(i).y2) / 2;
  }
  std::ranges::sort(xs);
  std::ranges::sort(ys);

  std::optional<Parting> best;
  const auto is_enough = [&](bool by_column, int32_t line) {
    const std::optional<Split> split = SplitAt(box, by_column, line);
    if (!split) return false;
    const Parting parting(*split, pieces);
    const bool is_good = parting.IsGoodFor(pieces.size());
    if (is_good || !best || parting.badness() < best->badness()) best = parting;
    return is_good;
  };
  // First the medians, across the longer way and then the shorter.
  const bool wide = xs.back() - xs.front() >= ys.back() - ys.front();
  for (const bool by_column : {wide, !wide}) {
    if (is_enough(by_column, (by_column ? xs : ys)[kSamples / 2])) return best->split;
  }
  // Then lines just past the ends of some pieces.
  for (size_t i = 0; i < kSamples; i += 2) {
    const Rect r = sample(i);
    if (is_enough(true, r.x1) || is_enough(true, r.x2 + 1) || is_enough(false, r.y1) ||
        is_enough(false, r.y2 + 1)) {
      break;
    }
  }
  return best->split;
}

bool IsStillGood(const Split& split, std::span<const Zone> pieces) {
  return Parting(split, pieces).IsGoodFor(pieces.size());
}

}  // namespace gridreach
