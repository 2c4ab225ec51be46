#include "gridreach/generate.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "base/names.h"
#include "base/progress.h"
#include "generate/landscapes.h"
#include "generate/random.h"
#include "gridreach/limits.h"
#include "map/checks.h"
#include "map/obstacles.h"

namespace gridreach {
namespace {

enum class Kind {
  kScatter,
  kBlocks,
  kRings,
  kClusters,
  kComb,
  kSerpentine,
  kMaze,
  kCaves,
  kCoast,
  kCity,
  kZones
};
constexpr std::array kKinds = {"scatter", "blocks", "rings", "clusters", "comb", "serpentine",
                               "maze",    "caves",  "coast", "city",     "zones"};

// Draws patterns on a map.
class Generator {
 public:
  Generator(int32_t width, int32_t height, uint64_t seed)
      : width_(width), height_(height), random_(seed), map_(Rect::OfSize(width, height)) {}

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
      case Kind::kCaves:
        return Landscape(DrawCaves, count.value_or(area() <= 1 << 28 ? longer_side() : 2048));
      case Kind::kCoast:
        return Landscape(DrawCoast, count.value_or(std::min(longer_side(), 100'000)));
      case Kind::kCity:
        return City(count.value_or(std::min(side() / 10, 1000)));
      case Kind::kZones:
        return Zones(count);
    }
    return Invalid("unknown kind");
  }

  Map Take() { return std::move(map_); }

 private:
  int32_t side() const { return std::min(width_, height_); }
  int32_t longer_side() const { return std::max(width_, height_); }
  int64_t area() const { return map_.bounds().area(); }

  int32_t Between(int32_t least, int32_t most) { return random_.Between(least, most); }
  Point Within(const Rect& area) { return random_.Within(area); }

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

  // Draws on a grid with `detail` cells along its longer side, and stretches that over the map.
  absl::Status Landscape(decltype(&DrawCaves) draw, int64_t detail) {
    if (detail < 1 || detail > longer_side()) {
      return Invalid("for this kind, `count` is from 1 to the map's longer side");
    }
    const auto shrunk = [&](int32_t size) {
      return static_cast<int32_t>(std::max<int64_t>(size * detail / longer_side(), 1));
    };
    GR_ASSIGN(Map small, draw(shrunk(width_), shrunk(height_), random_.Bits()));
    if (detail == longer_side()) {
      map_ = std::move(small);
      return absl::OkStatus();
    }
    const auto corner = [&](int64_t x, int64_t y) {
      return Point{static_cast<int32_t>(x * width_ / small.bounds().width()),
                   static_cast<int32_t>(y * height_ / small.bounds().height())};
    };
    for (const Rect& r : Obstacles::Of(small).AsRects()) {
      const Point low = corner(r.x1, r.y1);
      const Point past = corner(r.x2 + 1, r.y2 + 1);
      Block({low.x, low.y, past.x - 1, past.y - 1});
    }
    return absl::OkStatus();
  }

  // The first and last cell of each of n + 1 streets across `size` cells, with one at each end.
  std::vector<std::array<int32_t, 2>> Streets(int64_t n, int32_t size) {
    const auto pitch = static_cast<int32_t>(size / n);
    std::vector<std::array<int32_t, 2>> streets;
    for (int64_t i = 0; i <= n; ++i) {
      const int32_t shift = i == 0 || i == n ? 0 : Between(-pitch / 5, pitch / 5);
      const auto middle = static_cast<int32_t>(i * (size - 1) / n + shift);
      streets.push_back({middle - Between(0, pitch / 8), middle + Between(0, pitch / 8)});
    }
    return streets;
  }

  // n by n blocks between streets of uneven width and spacing. One block in twenty is a park, and
  // one in ten is built across the next street.
  absl::Status City(int64_t n) {
    if (n == 0) return absl::OkStatus();
    if (4 * n > side()) return Invalid("a city needs sides of four times its count");
    GR_TRY(CheckObstacleCount(n * n));
    const auto avenues = Streets(n, width_);
    const auto streets = Streets(n, height_);
    for (int64_t row = 0; row < n; ++row) {
      GR_TRY(Checkpoint("generate", row, n));
      for (int64_t column = 0; column < n; ++column) {
        Rect block = {avenues[column][1] + 1, streets[row][1] + 1, avenues[column + 1][0] - 1,
                      streets[row + 1][0] - 1};
        const int32_t lot = Between(0, 19);
        if (lot == 1 && column + 1 < n) block.x2 = avenues[column + 1][1];
        if (lot == 2 && row + 1 < n) block.y2 = streets[row + 1][1];
        if (lot != 0) Block(block);
      }
    }
    return absl::OkStatus();
  }

  // Rectangles that cost 2 to 9. The standard count covers about a fifth of the map.
  absl::Status Zones(std::optional<int64_t> count) {
    const int32_t longest = std::max(side() / 100, std::min(side(), 10));
    const int64_t usual = std::clamp<int64_t>(area() / longest / longest, 1, 10'000);
    std::vector<Zone> zones(count.value_or(usual));
    for (Zone& zone : zones) {
      const Point p = Within(map_.bounds());
      const Rect rect = {p.x, p.y, p.x + Between(0, longest - 1), p.y + Between(0, longest - 1)};
      zone = {rect.Intersection(map_.bounds()), static_cast<double>(Between(2, 9))};
    }
    if (!zones.empty()) map_.legend().zones = std::make_shared<std::vector<Zone>>(std::move(zones));
    return absl::OkStatus();
  }

  const int32_t width_;
  const int32_t height_;
  Random random_;
  Map map_;
};

Map Transposed(const Map& map) {
  Map turned(Rect{0, 0, map.bounds().y2, map.bounds().x2});
  const auto turn = [](const Rect& r) { return Rect{r.y1, r.x1, r.y2, r.x2}; };
  for (const Rect& rect : Obstacles::Of(map).AsRects()) turned.Block(turn(rect));
  if (map.legend().zones != nullptr) {
    auto zones = std::make_shared<std::vector<Zone>>(*map.legend().zones);
    for (Zone& zone : *zones) zone.rect = turn(zone.rect);
    turned.legend().zones = std::move(zones);
  }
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
