#include "gridreach/field.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/buffer.h"
#include "base/parallel.h"
#include "base/progress.h"
#include "map/checks.h"
#include "map/obstacles.h"
#include "paths/planner.h"

namespace gridreach {

// Which regions have a source.
class SourceRegions {
 public:
  SourceRegions() = default;
  explicit SourceRegions(std::vector<RegionKey> keys) : regions_(std::move(keys)) {
    constexpr RegionKey kNoRegion = UINT64_MAX;
    const bool any_blocked = std::erase(regions_, kBlocked) > 0;
    const bool any_outside = std::erase(regions_, kOutside) > 0;
    otherwise_ = !regions_.empty() ? kNoRegion
                 : any_blocked     ? kBlocked
                 : any_outside     ? kOutside
                                   : kNoRegion;
    std::ranges::sort(regions_);
    regions_.erase(std::unique(regions_.begin(), regions_.end()), regions_.end());
  }

  // The region of the source that gets furthest with a point that is in this one.
  RegionKey BestFor(RegionKey key) const {
    return std::ranges::binary_search(regions_, key) ? key : otherwise_;
  }

 private:
  std::vector<RegionKey> regions_;
  RegionKey otherwise_ = kOutside;
};

struct FieldData {
  std::unique_ptr<Strategy> strategy;
  FieldOptions options;
  std::vector<Point> sources;
  // The flood gets each usable source once. These are their places in `sources`.
  std::vector<int32_t> flooded;
  std::vector<int32_t> unusable;
  SourceRegions regions;
  std::unique_ptr<const Distances> distances;  // Null if no source is usable.

  static Field Share(std::shared_ptr<const FieldData> data) { return Field(std::move(data)); }

  const MapView& map() const { return strategy->map(); }
  // Sets `flooded`, `unusable` and the regions, and returns the points to flood from.
  std::vector<Point> SortOutSources();
  // Lengths that are within rounding of the limit count as within it.
  double most() const { return options.limit * (1 + 1e-12); }
  Outcome OutcomeFor(RegionKey source, RegionKey point) const {
    return options.direction == Direction::kOutward ? OutcomeBetween(source, point)
                                                    : OutcomeBetween(point, source);
  }
  template <size_t kCapacity>
  void Read(std::span<const Point> points, std::span<Reading> readings) const;
};

std::vector<Point> FieldData::SortOutSources() {
  std::vector<RegionKey> keys(sources.size());
  map().Locate(sources, keys);
  for (int32_t i = 0; i < std::ssize(sources); ++i) {
    (IsRegion(keys[i]) ? flooded : unusable).push_back(i);
  }
  regions = SourceRegions(std::move(keys));
  std::ranges::sort(flooded, {}, [&](int32_t i) { return std::pair(KeyOf(sources[i]), i); });
  const auto same = [&](int32_t a, int32_t b) { return sources[a] == sources[b]; };
  flooded.erase(std::unique(flooded.begin(), flooded.end(), same), flooded.end());
  std::ranges::sort(flooded);
  std::vector<Point> points(flooded.size());
  std::ranges::transform(flooded, points.begin(), [&](int32_t i) { return sources[i]; });
  return points;
}

template <size_t kCapacity>
void FieldData::Read(std::span<const Point> points, std::span<Reading> readings) const {
  std::array<RegionKey, kCapacity> keys;
  map().Locate(points, keys);
  std::array<Point, kCapacity> reachable;
  size_t count = 0;
  for (size_t i = 0; i < points.size(); ++i) {
    readings[i] = {OutcomeFor(regions.BestFor(keys[i]), keys[i])};
    if (readings[i].outcome == Outcome::kReachable) reachable[count++] = points[i];
  }
  std::array<Distances::Nearest, kCapacity> found;
  if (count > 0) distances->Find({reachable.data(), count}, {found.data(), count});
  const Distances::Nearest* next = found.data();
  for (Reading& reading : readings.first(points.size())) {
    if (reading.outcome != Outcome::kReachable) continue;
    const auto [length, source] = *next++;
    reading = source == Distances::Nearest::kNone || length.value() > most()
                  ? Reading{Outcome::kTooFar}
                  : Reading{Outcome::kReachable, flooded[source], length.value()};
  }
}

absl::StatusOr<Field> BuildField(SharedView map, std::span<const Point> sources,
                                 const FieldOptions& options) {
  if (!(options.limit >= 0)) return Invalid("the `limit` must be 0 or more");
  if (std::ssize(sources) > kMaxObstacles)
    return OverLimit("a field is limited to ", kMaxObstacles, " sources");
  const Stage stage("field");
  GR_ASSIGN(auto strategy,
            Strategy::For(std::move(map), options.method, options.max_search_memory));
  const auto data = std::make_shared<FieldData>(
      FieldData{std::move(strategy), options, {sources.begin(), sources.end()}});
  if (const std::vector<Point> usable = data->SortOutSources(); !usable.empty()) {
    GR_ASSIGN(data->distances, data->strategy->Flood(usable, options.direction, data->most()));
  }
  stage.End(sources.size(), "sources");
  return FieldData::Share(data);
}

absl::StatusOr<Field> Field::Build(const Index& index, std::span<const Point> sources,
                                   const FieldOptions& options) {
  return BuildField(ViewOf(index), sources, options);
}

Reading Field::Read(Point point) const {
  Reading reading;
  data_->Read<1>({&point, 1}, {&reading, 1});
  return reading;
}

absl::Status Field::Read(std::span<const Point> points, std::span<Reading> readings,
                         int threads) const {
  if (points.size() != readings.size()) return Invalid("each point needs a place for its reading");
  constexpr size_t kBlock = 256;
  return ParallelFor("field", points.size(), 16 * kBlock, threads, [&](Slice slice) {
    for (size_t first = slice.begin; first < slice.end; first += kBlock) {
      data_->Read<kBlock>(points.subspan(first, std::min(kBlock, slice.end - first)),
                          readings.subspan(first));
    }
    return absl::OkStatus();
  });
}

absl::StatusOr<Path> Field::PathAt(Point point) const {
  const Reading reading = Read(point);
  if (reading.outcome != Outcome::kReachable) return Planner::NotFound(reading.outcome);
  Distances::Nearest nearest;
  data_->distances->Find({&point, 1}, {&nearest, 1});
  GR_ASSIGN(Waypoints waypoints, data_->distances->Trace(point));
  if (options().direction == Direction::kOutward) std::ranges::reverse(waypoints);
  return Planner::PathOf({nearest.length, std::move(waypoints)}, data_->map().model(),
                         /*with_waypoints=*/true, reading.source);
}

absl::Status Field::Fill(const Rect& window, std::span<double> lengths) const {
  if (window.empty() || !bounds().Contains(window)) {
    return Invalid("the window must be inside the map, whose cells are ", ToString(bounds()));
  }
  if (std::ssize(lengths) != window.area())
    return Invalid("each cell needs a place for its length");
  AdviseHugePages(lengths.data(), lengths.size_bytes());
  if (data_->distances == nullptr) {
    std::ranges::fill(lengths, INFINITY);
    return absl::OkStatus();
  }
  GR_TRY(data_->distances->Fill(window, lengths));
  if (const double most = data_->most(); std::isfinite(most)) {
    for (double& length : lengths) length = length > most ? INFINITY : length;
  }
  return absl::OkStatus();
}

const Rect& Field::bounds() const { return data_->map().bounds(); }
const Legend& Field::legend() const { return data_->map().legend(); }
std::span<const Point> Field::sources() const { return data_->sources; }
std::span<const int32_t> Field::unusable_sources() const { return data_->unusable; }
const FieldOptions& Field::options() const { return data_->options; }

}  // namespace gridreach
