#include "store/stable.h"

#include "map/bitmap.h"
#include "map/checks.h"
#include "store/groups.h"
#include "store/links.h"

namespace gridreach {
namespace {

constexpr SectionKind kSettings = {{'S', 'E', 'T', 'T'}, 1, 0};
constexpr SectionKind kObstacles = {{'O', 'B', 'S', 'T'}, 1, 0};
constexpr SectionKind kCosts = {{'C', 'O', 'S', 'T'}, 1, 0};
constexpr SectionKind kFloatCosts = {{'C', 'F', '3', '2'}, 1, 0};
// It is a section, and no flag, so that a reader from before it refuses the file.
constexpr SectionKind kGlobe = {{'G', 'L', 'O', 'B'}, 1, 0};
constexpr SectionKind kZones = {{'Z', 'O', 'N', 'E'}, 1, 0};
constexpr SectionKind kSystem = {{'C', 'R', 'S', ' '}, 1, 0};

struct Settings {
  enum : uint16_t { kHasFrame = 1, kHasStart = 2, kHasGoal = 4, kMeanStepCost = 8 };

  Rect bounds;
  Diagonal diagonal;
  DiagonalCost diagonal_cost;
  uint16_t flags;
  int32_t agent;
  double radius;
  double resolution;
  Position origin;
  double yaw;
  Point start;
  Point goal;
};
static_assert(sizeof(Settings) == 80 && sizeof(Zone) == 24);

Settings SettingsOf(const IndexSource& source) {
  const auto& [bounds, model, legend, obstacles] = source;
  const int flags = (legend.frame ? Settings::kHasFrame : 0) |
                    (legend.start ? Settings::kHasStart : 0) |
                    (legend.goal ? Settings::kHasGoal : 0) |
                    (model.step_cost == StepCost::kMean ? Settings::kMeanStepCost : 0);
  const Frame frame = legend.frame.value_or(Frame{});
  return {bounds,
          model.diagonal,
          model.diagonal_cost,
          static_cast<uint16_t>(flags),
          model.agent,
          model.radius,
          frame.resolution,
          frame.origin,
          frame.yaw,
          legend.start.value_or(Point{}),
          legend.goal.value_or(Point{})};
}

absl::StatusOr<IndexSource> SourceOf(BlockReader& blocks) {
  const auto s = blocks.NextValue<Settings>();
  if (!blocks.ok()) return Damaged("is malformed");
  IndexSource source = {s.bounds, {s.diagonal, s.diagonal_cost, s.agent, s.radius}};
  if ((s.flags & Settings::kHasFrame) != 0)
    source.legend.frame = Frame{s.resolution, s.origin, s.yaw};
  if ((s.flags & Settings::kHasStart) != 0) source.legend.start = s.start;
  if ((s.flags & Settings::kHasGoal) != 0) source.legend.goal = s.goal;
  if ((s.flags & Settings::kMeanStepCost) != 0) source.model.step_cost = StepCost::kMean;
  GR_TRY(CheckBounds(source.bounds));
  GR_TRY(CheckModel(source.model));
  return source;
}

// Null for an empty block.
template <typename T>
absl::StatusOr<std::shared_ptr<const std::vector<T>>> NextList(BlockReader& blocks) {
  const Array<T> items = blocks.Next<T>();
  if (!blocks.ok()) return Damaged("is malformed");
  return items.empty() ? nullptr
                       : std::make_shared<const std::vector<T>>(items.begin(), items.end());
}

// Likewise. It shares the file's bytes.
template <typename Cost>
absl::StatusOr<std::shared_ptr<const CostRaster>> NextCosts(BlockReader& blocks) {
  const auto costs = std::make_shared<const Array<Cost>>(blocks.Next<Cost>());
  if (!blocks.ok()) return Damaged("is malformed");
  return costs->empty() ? nullptr
                        : std::make_shared<const CostRaster>(std::span<const Cost>(*costs), costs);
}

absl::Status CheckObstacles(const Obstacles& obstacles, const BlockReader& blocks,
                            const Rect& bounds) {
  if (!blocks.ok() || !obstacles.IsValid(bounds)) return Damaged("has malformed obstacles");
  return CheckObstacleCount(static_cast<int64_t>(obstacles.size()));
}

}  // namespace

void WriteObstacles(const Obstacles& obstacles, BlockWriter& blocks) {
  const Bitmap* bitmap = obstacles.bitmap();
  blocks.Add<CellKey>(bitmap == nullptr ? obstacles.cells() : Array<CellKey>());
  blocks.Add<Rect>(bitmap == nullptr ? obstacles.rects() : Array<Rect>());
  blocks.Add<uint64_t>(bitmap == nullptr ? Array<uint64_t>() : bitmap->words);
}

absl::StatusOr<Obstacles> ReadObstacles(BlockReader& blocks, const Rect& bounds) {
  Obstacles obstacles = {blocks.Next<CellKey>(), blocks.Next<Rect>()};
  if (const Bitmap bitmap = {bounds, blocks.Next<uint64_t>()}; !bitmap.words.empty()) {
    if (obstacles.size() > 0 || !bitmap.IsValid()) return Damaged("has malformed obstacles");
    obstacles = Obstacles::InBitmap(bitmap);
  }
  GR_TRY(CheckObstacles(obstacles, blocks, bounds));
  return obstacles;
}

void WriteSource(const IndexSource& source, SectionWriter& file) {
  BlockWriter& settings = file.Add(kSettings);
  settings.AddValue(SettingsOf(source));
  settings.Add<Point>(source.legend.goals);
  WriteObstacles(source.obstacles, file.Add(kObstacles));
  if (source.legend.costs != nullptr) {
    source.legend.costs->Visit([&]<typename Cost>(std::span<const Cost> costs) {
      file.Add(std::is_same_v<Cost, float> ? kFloatCosts : kCosts).Add(costs);
    });
  }
  if (source.legend.is_globe()) file.Add(kGlobe);
  if (source.legend.zones != nullptr) file.Add(kZones).Add<Zone>(*source.legend.zones);
  WriteLinks(source.legend, file);
  WriteFloors(source.legend, file);
  if (!source.legend.crs.empty()) file.Add(kSystem).Add<char>(source.legend.crs);
  WriteGroups(source.legend, file);
}

absl::StatusOr<IndexSource> ReadSource(SectionReader& file) {
  std::optional<BlockReader> settings = file.Take(kSettings);
  std::optional<BlockReader> obstacles = file.Take(kObstacles);
  std::optional<BlockReader> costs = file.Take(kCosts);
  std::optional<BlockReader> float_costs = file.Take(kFloatCosts);
  std::optional<BlockReader> zones = file.Take(kZones);
  std::optional<BlockReader> links = file.Take(kLinks);
  std::optional<BlockReader> floors = file.Take(kFloors);
  std::optional<BlockReader> system = file.Take(kSystem);
  std::optional<BlockReader> groups = file.Take(kGroups);
  const bool is_globe = file.Take(kGlobe).has_value();
  GR_TRY(file.CheckNoneLeft());
  if (!settings || !obstacles || (costs && float_costs)) return Damaged("is malformed");
  GR_ASSIGN(IndexSource source, SourceOf(*settings));
  if (is_globe && source.legend.frame) source.legend.frame->surface = Surface::kGlobe;
  GR_ASSIGN(const auto goals, NextList<Point>(*settings));
  if (goals != nullptr) source.legend.goals = *goals;
  GR_ASSIGN(source.obstacles, ReadObstacles(*obstacles, source.bounds));
  if (costs) {
    GR_ASSIGN(source.legend.costs, NextCosts<double>(*costs));
  }
  if (float_costs) {
    GR_ASSIGN(source.legend.costs, NextCosts<float>(*float_costs));
  }
  if (zones) {
    GR_ASSIGN(source.legend.zones, NextList<Zone>(*zones));
  }
  if (links) GR_TRY(ReadLinks(*links, source.legend));
  if (floors) GR_TRY(ReadFloors(*floors, source.legend));
  if (system) {
    GR_ASSIGN(const auto text, NextList<char>(*system));
    if (text != nullptr) source.legend.crs.assign(text->begin(), text->end());
  }
  GR_TRY(CheckLegend(source.bounds, source.legend));
  if (groups) GR_TRY(ReadGroups(*groups, source.bounds, source.legend));
  return source;
}

absl::StatusOr<IndexSource> ReadVersion1(const Array<char>& file) {
  constexpr size_t kHeaderSize = 32;
  BlockReader blocks(file, kHeaderSize);
  GR_ASSIGN(IndexSource source, SourceOf(blocks));
  source.obstacles = {blocks.Next<CellKey>(), blocks.Next<Rect>()};
  GR_ASSIGN(source.legend.costs, NextCosts<double>(blocks));
  GR_TRY(CheckObstacles(source.obstacles, blocks, source.bounds));
  GR_TRY(CheckLegend(source.bounds, source.legend));
  return source;
}

}  // namespace gridreach
