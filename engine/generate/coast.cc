// Continents, bays, islands and lakes: the ground above sea level, in a fractal landscape.
//
// Heights come from midpoint displacement: a square is split in four, and each new corner gets the
// mean of its neighbours and a random nudge, which shrinks with the square. A square whose corners
// are further from sea level than all later nudges together is all land or all sea, and is not
// split. So the work follows the coastline, not the area.

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "base/progress.h"
#include "base/status.h"
#include "generate/landscapes.h"
#include "generate/random.h"
#include "map/checks.h"
#include "map/run_merger.h"

namespace gridreach {
namespace {

constexpr int64_t kFirstNudge = int64_t{1} << 40;
constexpr int64_t kNudgeShrinkPercent = 54;  // A coast of dimension 1.1, as real ones have.
constexpr int64_t kSquaresAcross = 4;        // At least, and fewer than twice as many.

// Part of a band of rows: a stretch that is all land, or a square that the coast may cross.
struct Ground {
  int64_t x1 = 0;
  int64_t x2 = 0;
  bool is_land = false;
  std::array<int64_t, 4> heights{};  // Top left, top right, bottom left, bottom right.
};

class CoastDrawer {
 public:
  CoastDrawer(const Rect& bounds, uint64_t seed) : bounds_(bounds), seed_(Random(seed).Bits()) {}

  absl::StatusOr<Map> Draw() {
    const int64_t longer = std::max(bounds_.width(), bounds_.height());
    const auto side = static_cast<int64_t>(
        std::bit_floor<uint64_t>(std::max<int64_t>(longer / kSquaresAcross, 1)));
    for (int64_t y = 0; y <= bounds_.y2; y += side) {
      std::vector<Ground> band;
      for (int64_t x = 0; x <= bounds_.x2; x += side) {
        Keep(x, side, kFirstNudge,
             {FirstHeight(x, y), FirstHeight(x + side, y), FirstHeight(x, y + side),
              FirstHeight(x + side, y + side)},
             band);
      }
      GR_TRY(DrawBand(band, y, side, kFirstNudge));
    }
    Map map(bounds_);
    map.BlockAll(land_);
    return map;
  }

 private:
  // From -most to most, and the same whenever it is asked for.
  int64_t Nudge(int64_t x, int64_t y, int64_t most) const {
    return Random(seed_ ^ static_cast<uint64_t>(y << 32 | x)).Below(2 * most + 1) - most;
  }

  // The rim is deep, so that an ocean surrounds the land.
  int64_t FirstHeight(int64_t x, int64_t y) const {
    const bool on_rim = x == 0 || y == 0 || x > bounds_.x2 || y > bounds_.y2;
    return on_rim ? -2 * kFirstNudge : Nudge(x, y, 2 * kFirstNudge);
  }

  // Adds a square to `band`, unless it is all sea. `nudge` is the most that its first split adds.
  void Keep(int64_t x, int64_t side, int64_t nudge, const std::array<int64_t, 4>& heights,
            std::vector<Ground>& band) const {
    const int64_t reach = side == 1 ? 0 : nudge * 100 / (100 - kNudgeShrinkPercent);
    const auto [lowest, highest] = std::ranges::minmax(heights);
    if (x > bounds_.x2 || (side == 1 ? heights[0] : highest) + reach <= 0) return;
    Append({x, x + side - 1, side == 1 || lowest > reach, heights}, band);
  }

  static void Append(const Ground& ground, std::vector<Ground>& band) {
    if (ground.is_land && !band.empty() && band.back().is_land && band.back().x2 + 1 == ground.x1) {
      band.back().x2 = ground.x2;
    } else {
      band.push_back(ground);
    }
  }

  // The `side` rows from y.
  absl::Status DrawBand(const std::vector<Ground>& band, int64_t y, int64_t side, int64_t nudge) {
    if (y > bounds_.y2) return absl::OkStatus();
    if (side == 1) return DrawRow(band, static_cast<int32_t>(y));
    const int64_t half = side / 2;
    const int64_t next_nudge = nudge * kNudgeShrinkPercent / 100;
    std::vector<Ground> upper;
    std::vector<Ground> lower;
    for (const Ground& ground : band) {
      if (ground.is_land) {
        Append(ground, upper);
        Append(ground, lower);
        continue;
      }
      const int64_t x = ground.x1;
      const auto [a, b, c, d] = ground.heights;
      const int64_t top = (a + b) / 2 + Nudge(x + half, y, nudge);
      const int64_t left = (a + c) / 2 + Nudge(x, y + half, nudge);
      const int64_t centre = (a + b + c + d) / 4 + Nudge(x + half, y + half, nudge);
      const int64_t right = (b + d) / 2 + Nudge(x + side, y + half, nudge);
      const int64_t bottom = (c + d) / 2 + Nudge(x + half, y + side, nudge);
      Keep(x, half, next_nudge, {a, top, left, centre}, upper);
      Keep(x + half, half, next_nudge, {top, b, centre, right}, upper);
      Keep(x, half, next_nudge, {left, centre, c, bottom}, lower);
      Keep(x + half, half, next_nudge, {centre, right, bottom, d}, lower);
    }
    GR_TRY(DrawBand(upper, y, half, next_nudge));
    return DrawBand(lower, y + half, half, next_nudge);
  }

  absl::Status DrawRow(const std::vector<Ground>& row, int32_t y) {
    const int64_t last = y == bounds_.y2 ? bounds_.x2 - 1 : bounds_.x2;
    for (const Ground& run : row) {
      if (run.x1 > last) break;
      merger_.AddRun(static_cast<int32_t>(run.x1), static_cast<int32_t>(std::min(run.x2, last)));
    }
    merger_.EndRows(y, y);
    if (y % 256 == 0) GR_TRY(Checkpoint("generate", y, bounds_.height()));
    return CheckObstacleCount(std::ssize(land_));
  }

  const Rect bounds_;
  const uint64_t seed_;
  std::vector<Rect> land_;
  RunMerger merger_{land_};
};

}  // namespace

absl::StatusOr<Map> DrawCoast(int32_t width, int32_t height, uint64_t seed) {
  return CoastDrawer(Rect::OfSize(width, height), seed).Draw();
}

}  // namespace gridreach
