#include "gridreach/generate.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "base/names.h"
#include "base/progress.h"
#include "gridreach/limits.h"
#include "map/checks.h"

namespace gridreach {
namespace {

enum class Kind { kScatter, kBlocks, kRings, kClusters, kComb, kSerpentine, kMaze };
constexpr std::array kKinds = {"scatter", "blocks",     "rings", "clusters",
                               "comb",    "serpentine", "maze"};

// Draws patterns on a map. Its random numbers are SplitMix64, and each draw is a statement or a
// braced element of its own: the standard leaves distributions and argument order to the compiler.
class Generator {
 public:
  Generator(int32_t width, int32_t height, uint64_t seed)
      : width_(width), height_(height), state_(seed), map_(Rect::OfSize(width, height)) {}

  absl::Status Draw(Kind kind, std::optional<int64_t> count) {
    const int64_t cells = count.value_or(std::min<int64_t>(1'000'000, area() / 10));
    switch (kind) {
      case Kind::kScatter:
        return Scatter(map_.bounds(), cells);
      case Kind::kBlocks:
        return Blocks(count);
      case Kind::kRings:
        return Rings(count.value_or(cells / (cells < 1'000'000 ? 10 : 1)));
      case Kind::kClusters:
        return Clusters(cells);
      case Kind::kComb:
        return Comb(count.value_or(std::min(100'000, width_ / 8)));
      case Kind::kSerpentine:
        return Serpentine(count.value_or(cells / (cells < 1'000'000 ? 10 : 1)));
      case Kind::kMaze:
        return Maze(count.value_or(std::clamp(side() / 4, 1, 200)));
    }
    return Invalid("unknown kind");
  }

  Map Take() { return std::move(map_); }

 private:
  int32_t side() const { return std::min(width_, height_); }
  int64_t area() const { return map_.bounds().area(); }

  int32_t Between(int32_t least, int32_t most) {
    uint64_t z = state_ += 0x9e37'79b9'7f4a'7c15;
    z = (z ^ z >> 30) * 0xbf58'476d'1ce4'e5b9;
    z = (z ^ z >> 27) * 0x94d0'49bb'1331'11eb;
    const auto range = static_cast<__uint128_t>(most - least) + 1;
    return least + static_cast<int32_t>((z ^ z >> 31) * range >> 64);
  }
  Point Within(const Rect& area) { return {Between(area.x1, area.x2), Between(area.y1, area.y2)}; }

  void Block(const Rect& rect) {
    if (!rect.empty() && !rect.Contains(Point{0, 0}) && !rect.Contains(map_.bounds().high())) {
      map_.Block(rect);
    }
  }

  // Adds `count` obstacles that are new, drawing again after a repeat.
  template <typename Pick>
  absl::Status Repeat(int64_t count, Pick pick) {
    const int64_t target = map_.obstacle_count() + count;
    for (int64_t tries = 1; map_.obstacle_count() < target; ++tries) {
      if (tries > 30 * count + 1000) return Invalid("the map is too small for that count");
      if (tries % (1 << 16) == 0) GR_TRY(Checkpoint("generate", map_.obstacle_count(), target));
      Block(pick());
    }
    return absl::OkStatus();
  }

  absl::Status Scatter(const Rect& area, int64_t count) {
    if (count > area.area()) return Invalid("the map is too small for that count");
    return Repeat(count, [&] { return Rect::OfCell(Within(area)); });
  }

  absl::Status Blocks(std::optional<int64_t> count) {
    const int32_t longest = std::clamp(side() / 10, 1, 300);
    const int64_t usual = std::min<int64_t>(100'000, area() / longest / (longest + 10));
    return Repeat(count.value_or(usual), [&] {
      const Point p = Within(map_.bounds());
      return Rect{p.x, p.y, p.x + Between(0, longest - 1), p.y + Between(0, longest - 1)};
    });
  }

  // Hollow boxes and diamonds among scattered cells. Half of each have a one-cell gap.
  absl::Status Rings(int64_t cells) {
    GR_TRY(Scatter(map_.bounds(), cells));
    if (side() < 9) return absl::OkStatus();
    const int32_t largest = std::clamp(side() / 10, 3, 250);
    const int64_t rings = std::clamp<int64_t>(area() / largest / largest / 8, 1, 2000);
    for (int64_t i = 0; i < rings; ++i) {
      const int32_t r = Between(3, largest);
      const auto [x, y] = Within({r + 1, r + 1, width_ - r - 2, height_ - r - 2});
      const int32_t gap = i % 4 < 2 ? 0 : Between(1, r - 1);
      if (i % 2 == 0) {
        Block({x - r, y - r, gap == 0 ? x + r : x + gap - 1, y - r});
        if (gap != 0) Block({x + gap + 1, y - r, x + r, y - r});
        Block({x - r, y + r, x + r, y + r});
        Block({x - r, y - r + 1, x - r, y + r - 1});
        Block({x + r, y - r + 1, x + r, y + r - 1});
        continue;
      }
      for (int32_t k = 0; k < r; ++k) {
        if (k != gap || gap == 0) map_.Block(Point{x + k, y - r + k});
        map_.Block(Point{x + r - k, y + k});
        map_.Block(Point{x - k, y + r - k});
        map_.Block(Point{x - r + k, y - k});
      }
    }
    return absl::OkStatus();
  }

  // Twenty square blobs, each about a quarter blocked.
  absl::Status Clusters(int64_t cells) {
    constexpr int kBlobs = 20;
    const auto size =
        static_cast<int32_t>(std::sqrt(4.0 * static_cast<double>(cells) / kBlobs)) + 2;
    // On a thin map, a blob makes up in length what it lacks in breadth.
    const int64_t length = int64_t{size} * size / std::min(size, side());
    const auto width = static_cast<int32_t>(std::min<int64_t>(length, width_));
    const auto height = static_cast<int32_t>(std::min<int64_t>(length, height_));
    for (int blob = 0; blob < kBlobs; ++blob) {
      const Point p = Within({0, 0, width_ - width, height_ - height});
      GR_TRY(Scatter({p.x, p.y, p.x + width - 1, p.y + height - 1}, (cells + blob) / kBlobs));
    }
    return absl::OkStatus();
  }

  absl::Status Comb(int64_t walls) {
    if (2 * walls + 1 > width_) return Invalid("a comb needs a width above twice its count");
    for (int64_t i = 1; i <= walls; ++i) {
      const auto x = static_cast<int32_t>(i * (width_ - 1) / (walls + 1));
      Block({x, Between(0, height_ / 4), x, height_ - 1 - Between(0, height_ / 4)});
    }
    return absl::OkStatus();
  }

  // Twenty walls, with gaps at alternate ends, among scattered cells.
  absl::Status Serpentine(int64_t cells) {
    GR_TRY(Scatter(map_.bounds(), cells));
    const int64_t walls = std::min(20, height_ / 6);
    const int32_t gap = std::max(3, width_ / 100);
    for (int64_t i = 1; i <= walls; ++i) {
      const auto y = static_cast<int32_t>(i * height_ / (walls + 1));
      Block(i % 2 == 1 ? Rect{0, y, width_ - 1 - gap, y} : Rect{gap, y, width_ - 1, y});
    }
    return absl::OkStatus();
  }

  // A maze of n by n corridors without loops, by depth-first search, stretched over the map.
  absl::Status Maze(int64_t n) {
    if (n < 1 || 2 * n > side() + 1) return Invalid("a maze needs sides of twice its count");
    GR_TRY(CheckObstacleCount(n * n));
    enum : uint8_t { kSeen = 1, kOpenRight = 2, kOpenDown = 4 };
    std::vector<uint8_t> state(n * n);
    state[0] = kSeen;
    for (std::vector<int64_t> trail = {0}; !trail.empty();) {
      const int64_t at = trail.back();
      std::array<int64_t, 4> ways{};
      int32_t count = 0;
      if (at % n > 0 && state[at - 1] == 0) ways[count++] = at - 1;
      if (at % n < n - 1 && state[at + 1] == 0) ways[count++] = at + 1;
      if (at >= n && state[at - n] == 0) ways[count++] = at - n;
      if (at < n * n - n && state[at + n] == 0) ways[count++] = at + n;
      if (count == 0) {
        trail.pop_back();
        continue;
      }
      const int64_t next = ways[Between(0, count - 1)];
      state[next] |= kSeen;
      state[std::min(at, next)] |= std::abs(at - next) == 1 ? kOpenRight : kOpenDown;
      trail.push_back(next);
    }
    // Line 0 and line n fall just outside the map.
    const auto line = [n](int64_t i, int64_t size) {
      return static_cast<int32_t>(i * (size + 1) / n - 1);
    };
    for (int64_t at = 0; at < n * n; ++at) {
      const Rect box = {line(at % n, width_), line(at / n, height_), line(at % n + 1, width_),
                        line(at / n + 1, height_)};
      if ((state[at] & kOpenRight) == 0) Block({box.x2, box.y1, box.x2, box.y2});
      if ((state[at] & kOpenDown) == 0) Block({box.x1, box.y2, box.x2, box.y2});
    }
    return absl::OkStatus();
  }

  const int32_t width_;
  const int32_t height_;
  uint64_t state_;
  Map map_;
};

Map Transposed(const Map& map) {
  Map turned(Rect{0, 0, map.bounds().y2, map.bounds().x2});
  for (const Point cell : map.cells()) turned.Block(Point{cell.y, cell.x});
  for (const Rect& rect : map.rects()) turned.Block(Rect{rect.y1, rect.x1, rect.y2, rect.x2});
  return turned;
}

}  // namespace

absl::StatusOr<Map> Generate(const std::string& kind, const GenerateOptions& options) {
  GR_ASSIGN(const Kind pattern, ParseName<Kind>(kind, kKinds));
  GR_TRY(BoundsOfSize(options.width, options.height).status());
  if (options.count.value_or(0) < 0) return Invalid("the count must be 0 or more");
  GR_TRY(CheckObstacleCount(options.count.value_or(0)));
  Generator generator(options.transpose ? options.height : options.width,
                      options.transpose ? options.width : options.height, options.seed);
  GR_TRY(generator.Draw(pattern, options.count));
  return options.transpose ? Transposed(generator.Take()) : generator.Take();
}

}  // namespace gridreach
